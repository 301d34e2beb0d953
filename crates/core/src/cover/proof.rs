//! Settles whether a matrix has a cover of a given size, by branch and bound that threads can share.
//!
//! Every such cover lies below a node that waits or that a thread holds. So when there is neither, and
//! no cover was found, none exists.

use std::sync::{Arc, Mutex};

use super::matrix::Matrix;
use super::relaxation::{MARGIN, relax};
use crate::control::{Control, lock};

/// The waiting nodes keep their parents' matrices, of at most about this many entries together.
const MOST_ENTRIES: usize = 30_000_000;

/// What is known of a set cover.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Verdict {
    Open,
    Cover(Vec<u32>),
    Impossible,
    /// It cannot be settled within the memory that the search allows itself.
    TooLarge,
}

/// A matrix with one more decision about some of its columns.
struct Node {
    parent: Arc<Matrix>,
    decision: Decision,
}

enum Decision {
    Nothing,
    /// The row is covered by one of these columns.
    Among(u32, Vec<u32>),
    /// None of these columns is chosen.
    Without(Vec<u32>),
}

pub(super) struct Proof {
    size: usize,
    state: Mutex<State>,
}

struct State {
    waiting: Vec<Node>,
    held: usize,
    verdict: Verdict,
    nodes: u64,
}

impl Proof {
    pub fn new(matrix: Arc<Matrix>, size: usize) -> Self {
        let waiting = vec![Node { parent: matrix, decision: Decision::Nothing }];
        Self { size, state: Mutex::new(State { waiting, held: 0, verdict: Verdict::Open, nodes: 0 }) }
    }

    pub fn nodes(&self) -> u64 {
        lock(&self.state).nodes
    }

    /// Searches depth first until `work` reaches `until`, or no node is free.
    pub fn advance(&self, work: &mut u64, until: u64, control: &Control) -> Verdict {
        let mut state = lock(&self.state);
        while state.verdict == Verdict::Open && *work < until && !control.stopped() {
            let Some(node) = state.waiting.pop() else { break };
            state.held += 1;
            state.nodes += 1;
            drop(state);
            let expanded = self.expand(node, work, control);
            state = lock(&self.state);
            state.held -= 1;
            match expanded {
                Ok(children) => state.waiting.extend(children),
                Err(cover) => state.verdict = Verdict::Cover(cover),
            }
            if state.verdict == Verdict::Open {
                if state.waiting.is_empty() && state.held == 0 {
                    state.verdict = Verdict::Impossible;
                } else if state.waiting.iter().map(|node| node.parent.entries()).sum::<usize>() > MOST_ENTRIES {
                    (state.verdict, state.waiting) = (Verdict::TooLarge, Vec::new());
                }
            }
        }
        state.verdict.clone()
    }

    /// The children of a node, or the cover that it turned out to be.
    fn expand(&self, Node { parent, decision }: Node, work: &mut u64, control: &Control) -> Result<Vec<Node>, Vec<u32>> {
        let everything = |count: usize| vec![true; count];
        let mut passes = crate::knob(41, 64.0) as u32;
        let mut matrix = match decision {
            Decision::Nothing => {
                passes = crate::knob(42, 400.0) as u32;
                Arc::unwrap_or_clone(parent)
            }
            Decision::Among(row, columns) => parent.narrowed(row, &columns).reduced(work, control),
            Decision::Without(columns) => {
                let mut keep = everything(parent.columns.len());
                columns.iter().for_each(|&column| keep[column as usize] = false);
                parent.restricted(everything(parent.rows.len()), &keep, &[]).reduced(work, control)
            }
        };
        loop {
            let Some(room) = self.size.checked_sub(matrix.taken.len()) else { return Ok(Vec::new()) };
            if matrix.rows.is_empty() {
                return Err(matrix.taken);
            }
            if room == 0 || matrix.is_hopeless() {
                return Ok(Vec::new());
            }
            let bound = relax(&mut matrix, room, passes, work, control);
            let lead = room as f64 + MARGIN - bound.size;
            if lead < 0.0 {
                return Ok(Vec::new());
            }
            let keep: Vec<bool> = bound.surplus.iter().map(|&surplus| surplus <= lead).collect();
            let take: Vec<u32> = (0..keep.len() as u32).filter(|&column| -bound.surplus[column as usize] > lead).collect();
            let dropped = keep.iter().filter(|&&keep| !keep).count();
            if dropped == 0 && take.is_empty() {
                break;
            }
            matrix = matrix.restricted(everything(matrix.rows.len()), &keep, &take).reduced(work, control);
            if (dropped as f64) < crate::knob(43, 0.1) * keep.len() as f64 && !matrix.rows.is_empty() && !matrix.is_hopeless() {
                break;
            }
        }
        let (row, columns) = split(&matrix);
        let parent = Arc::new(matrix);
        let decisions = [Decision::Without(columns.clone()), Decision::Among(row, columns)];
        Ok(decisions.map(|decision| Node { parent: Arc::clone(&parent), decision }).into())
    }
}

/// A row and some of its columns. Either one of those is chosen, or none.
fn split(matrix: &Matrix) -> (u32, Vec<u32>) {
    let mode = crate::knob(44, 0.0);
    let share = |column: u32| matrix.columns[column as usize].share;
    if mode == 0.0 {
        let (a, b) = (crate::knob(45, 1.0) as f32, crate::knob(46, 1.0) as f32);
        let weight = |column: u32| {
            let x = share(column);
            let pull: f32 = matrix.by_column.row(column).iter().map(|&row| (matrix.rows[row as usize].price + crate::knob(47, 0.1) as f32) / (matrix.by_row.row(row).len() as f32).powf(b)).sum();
            (x * (1.0 - x) + 1e-3).powf(crate::knob(48, 1.0) as f32) * pull.powf(a)
        };
        let column = (0..matrix.columns.len() as u32).map(|column| (weight(column), column)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
        return (matrix.by_column.row(column)[0], vec![column]);
    }
    let weight = |row: u32| {
        let columns = matrix.by_row.row(row);
        let top = columns.iter().map(|&column| share(column)).fold(0.0, f32::max);
        (matrix.rows[row as usize].price + 0.01) * (1.01 - top) / (columns.len() as f32).powf(crate::knob(46, 1.0) as f32)
    };
    let row = (0..matrix.rows.len() as u32).map(|row| (weight(row), row)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1);
    let columns = matrix.by_row.row(row);
    let mut together = vec![0f32; matrix.rows.len()];
    for &column in columns {
        matrix.by_column.row(column).iter().for_each(|&other| together[other as usize] += share(column));
    }
    let balance = |other: usize| { let t = together[other] / together[row as usize].max(1e-6); t * (1.0 - t) * (matrix.rows[other].price + crate::knob(47, 0.1) as f32) };
    let other = (0..matrix.rows.len()).max_by(|&a, &b| balance(a).total_cmp(&balance(b))).unwrap_or(0) as u32;
    let both: Vec<u32> = columns.iter().copied().filter(|column| matrix.by_row.row(other).binary_search(column).is_ok()).collect();
    (row, if both.is_empty() || both.len() == columns.len() { vec![columns[0]] } else { both })
}
