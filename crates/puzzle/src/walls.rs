//! 14502 on a bitboard: a board of up to 8 by 8 is one `u64`, and a step of the virus is four shifts.
//!
//! In a best plan with as few walls as possible, each wall has the virus on one side and a safe cell on
//! another. So its open neighbours cannot be joined through the eight cells round it: it *pinches* the
//! board. Only sets in which every wall pinches are flooded, which on open ground is almost none.

use crate::board::{Board, Cell};

/// The longest side that fits.
pub(crate) const SIDE: usize = 8;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells whose left neighbour is in `set`.
fn right_of(set: u64) -> u64 {
    set << 1 & !FIRST_COLUMN
}

/// The cells whose right neighbour is in `set`.
fn left_of(set: u64) -> u64 {
    (set & !FIRST_COLUMN) >> 1
}

/// The cells, open or not, whose `open` neighbours fall into two or more groups within the ring round them.
fn pinches(open: u64) -> u64 {
    let (north, south, west, east) = (open << 8, open >> 8, right_of(open), left_of(open));
    // Going round clockwise, a group starts at a neighbour that no corner joins to the one before.
    let a = north & !(west & west << 8);
    let b = east & !(north & east << 8);
    let c = south & !(east & east >> 8);
    let d = west & !(south & west >> 8);
    a & b | c & d | (a | b) & (c | d)
}

/// The `open` cells that `viruses` never reach.
fn unreached(open: u64, viruses: u64) -> u64 {
    let (mut left, mut front) = (open & !viruses, viruses);
    while front != 0 {
        front = (front << 8 | front >> 8 | right_of(front) | left_of(front)) & left;
        left ^= front;
    }
    left
}

/// Each bit of `set`, lowest first, with the bits above it.
fn each(mut set: u64) -> impl Iterator<Item = (u64, u64)> {
    std::iter::from_fn(move || {
        let bit = set & set.wrapping_neg();
        set ^= bit;
        (bit != 0).then_some((bit, set))
    })
}

/// The most cells that at most `most` walls keep safe, and those walls. `most` is 3 or less.
pub(crate) fn solve(board: &Board, most: u32) -> (u32, Vec<usize>) {
    let bit = |at: usize| 1u64 << (at / board.columns * SIDE + at % board.columns);
    let set = |kind: Cell| board.all(kind).into_iter().map(bit).sum::<u64>();
    let (viruses, empty) = (set(Cell::Virus), set(Cell::Empty));
    let open = viruses | empty;
    let sealed = unreached(open, viruses);
    let mut best = (sealed.count_ones(), 0);
    // Tries `walls` with one more from `options`.
    let mut complete = |walls: u64, options: u64| {
        for (last, _) in each(options & pinches(open ^ walls)) {
            let rest = open ^ walls ^ last;
            if walls & !pinches(rest) == 0 {
                let safe = unreached(rest, viruses).count_ones();
                if safe > best.0 {
                    best = (safe, walls | last);
                }
            }
        }
    };
    let options = empty ^ sealed;
    if most >= 1 {
        complete(0, options);
    }
    for (first, later) in each(options).filter(|_| most >= 2) {
        complete(first, later);
        each(later).filter(|_| most >= 3).for_each(|(second, later)| complete(first | second, later));
    }
    (best.0, (0..board.cells.len()).filter(|&at| best.1 & bit(at) != 0).collect())
}
