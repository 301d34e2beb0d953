//! The walls of a plan on a grid, joined into lines that a crew can follow.
//!
//! Each wall lies on one line, so the lines' costs add up to the plan's. A line runs through the
//! centres of its cells and on to the rim of the two at its ends: ten cells of 30 m in a row are
//! 300 m long.

use std::collections::BTreeSet;

use spreadlab_core::{Map, Place};

/// A row and a column, or a step down and across.
type Cell = [isize; 2];

/// The steps to the cells round a cell. Those along a side come first, so that a line cuts no
/// corner that has a wall on it.
const SIDES: [Cell; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const CORNERS: [Cell; 4] = [[1, 1], [1, -1], [-1, -1], [-1, 1]];
/// Fewer walls than this enclose nothing, so their line is no ring.
const FEWEST_IN_RING: usize = 4;

pub(crate) struct Line {
    /// From one end to the other.
    pub walls: Vec<Place>,
    /// Its ends and bends, as rows and columns from the top left corner of the map.
    pub bends: Vec<[f64; 2]>,
}

/// The lines through the sorted `walls`. A network has none.
pub(crate) fn lines(map: &Map, walls: &[Place]) -> Vec<Line> {
    let cells = walls.iter().filter_map(|&wall| map.row_column(wall));
    let all = BTreeSet::from_iter(cells.map(|(row, column)| [row as isize, column as isize]));
    let mut left = all.clone();
    let mut lines = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut cells = vec![first];
        extend(&mut cells, &mut left);
        cells.reverse();
        extend(&mut cells, &mut left);
        cells.reverse();
        let is_closed = |cell: Cell| place(map, cell).is_none() || all.contains(&cell);
        lines.push(Line {
            walls: cells.iter().filter_map(|&cell| place(map, cell)).collect(),
            bends: bends(&cells, is_closed),
        });
    }
    lines
}

fn place(map: &Map, [row, column]: Cell) -> Option<Place> {
    let (rows, columns) = map.shape()?;
    let row = usize::try_from(row).ok().filter(|&row| row < rows)?;
    let column = usize::try_from(column).ok().filter(|&it| it < columns)?;
    map.place(row * columns + column)
}

fn moved(cell: Cell, step: Cell) -> Cell {
    [cell[0] + step[0], cell[1] + step[1]]
}

fn step_between(from: Cell, to: Cell) -> Cell {
    [to[0] - from[0], to[1] - from[1]]
}

/// Goes on from the last of `cells` over those that are `left`, straight ahead where it can.
fn extend(cells: &mut Vec<Cell>, left: &mut BTreeSet<Cell>) {
    while let Some(&end) = cells.last() {
        let ahead = match cells[..] {
            [.., before, _] => step_between(before, end),
            _ => SIDES[0],
        };
        let best_of = |steps: [Cell; 4]| {
            let open = steps
                .into_iter()
                .filter(|&it| left.contains(&moved(end, it)));
            open.min_by_key(|&step| step != ahead)
        };
        let Some(step) = best_of(SIDES).or_else(|| best_of(CORNERS)) else {
            return;
        };
        left.remove(&moved(end, step));
        cells.push(moved(end, step));
    }
}

fn bends(cells: &[Cell], is_closed: impl Fn(Cell) -> bool) -> Vec<[f64; 2]> {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let is_ring = cells.len() >= FEWEST_IN_RING
        && step_between(last, first).iter().all(|step| step.abs() <= 1);
    let mut steps = Vec::from_iter(cells.windows(2).map(|it| step_between(it[0], it[1])));
    if is_ring {
        steps.push(step_between(last, first));
    } else if steps.is_empty() {
        steps.push(lone_direction(first, is_closed));
    }
    let beyond = |cell: Cell, step: Cell, share: f64| {
        [0, 1].map(|axis| cell[axis] as f64 + 0.5 + share * step[axis] as f64)
    };
    let overhang = if is_ring { 0.0 } else { 0.5 };
    let mut bends = vec![beyond(first, steps[0], -overhang)];
    for (&cell, pair) in cells[1..].iter().zip(steps.windows(2)) {
        if pair[0] != pair[1] {
            bends.push(beyond(cell, pair[0], 0.0));
        }
    }
    let end = if is_ring { first } else { last };
    bends.push(beyond(end, steps[steps.len() - 1], overhang));
    bends
}

/// A wall that touches no other closes a gap, so its line runs from one side of that to the other.
fn lone_direction(cell: Cell, is_closed: impl Fn(Cell) -> bool) -> Cell {
    let open_ends = |&[down, across]: &Cell| {
        let ends = [[down, across], [-down, -across]];
        ends.iter()
            .filter(|&&it| !is_closed(moved(cell, it)))
            .count()
    };
    let directions = [SIDES[0], SIDES[1], CORNERS[0], CORNERS[1]];
    directions
        .into_iter()
        .min_by_key(open_ends)
        .unwrap_or(SIDES[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traced(rows: &[&str]) -> Vec<Line> {
        let cells = Vec::from_iter(rows.concat().chars());
        let open = cells.iter().map(|&cell| cell != '#').collect();
        let map = Map::grid(rows.len(), rows[0].len(), open).unwrap();
        let walls = Vec::from_iter(map.places().filter(|it| cells[it.index()] == 'W'));
        let lines = lines(&map, &walls);
        let mut on_lines = Vec::from_iter(lines.iter().flat_map(|line| line.walls.clone()));
        on_lines.sort_unstable();
        assert_eq!(on_lines, walls);
        lines
    }

    fn bends_of(rows: &[&str]) -> Vec<Vec<[f64; 2]>> {
        traced(rows).into_iter().map(|line| line.bends).collect()
    }

    #[test]
    fn a_row_of_walls_is_one_line_from_rim_to_rim() {
        assert_eq!(bends_of(&[".WWW."]), [[[0.5, 1.0], [0.5, 4.0]]]);
    }

    #[test]
    fn a_line_runs_both_ways_from_its_top_and_bends_there() {
        let bends = bends_of(&["..W..", ".W.W.", "W...W"]);
        assert_eq!(bends, [[[3.0, 0.0], [0.5, 2.5], [3.0, 5.0]]]);
    }

    #[test]
    fn a_ring_closes() {
        let ring = [[0.5, 1.5], [1.5, 2.5], [2.5, 1.5], [1.5, 0.5], [0.5, 1.5]];
        assert_eq!(bends_of(&[".W.", "W.W", ".W."]), [ring]);
    }

    #[test]
    fn a_lone_wall_spans_its_gap() {
        assert_eq!(bends_of(&[".#.", ".W.", ".#."]), [[[1.0, 1.5], [2.0, 1.5]]]);
    }

    #[test]
    fn a_branch_is_a_line_of_its_own_and_a_block_leaves_no_wall_out() {
        let sizes = |rows| Vec::from_iter(traced(rows).iter().map(|line| line.walls.len()));
        assert_eq!(sizes(&["WWWWW", "..W..", "..W.."]), [5, 2]);
        assert_eq!(sizes(&["WWW", "WWW", "WWW"]), [9]);
    }
}
