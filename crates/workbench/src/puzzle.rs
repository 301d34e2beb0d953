//! A painted map as the board of a puzzle.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::{Map, refuse};
use spreadlab_puzzle::internal::{board_from_cells, measures};
use spreadlab_puzzle::{Board, Lang, Problem};

use crate::command::Command;
use crate::job::Puzzle;

// The cells, as the judge writes them.
const EMPTY: f64 = 0.0;
const WALL: f64 = 1.0;
const VIRUS: f64 = 2.0;

const BOARD_FILE: &str = "board.txt";

pub(crate) fn board(map: &Map, puzzle: &Puzzle) -> Fallible<Board> {
    let problem: Problem = puzzle
        .problem
        .parse()
        .map_err(|_| Fault::input("there is no such puzzle"))?;
    let Some((rows, columns)) = map.shape() else {
        refuse!(option: "question", "a puzzle needs a grid")
    };
    let (is_virus, is_wall) = (puzzle.viruses.mask(map)?, puzzle.walls.mask(map)?);
    let cell = |index: usize| match map.place(index) {
        Some(_) if is_virus[index] => VIRUS,
        Some(_) if !is_wall[index] => EMPTY,
        _ => WALL,
    };
    let cells = Vec::from_iter((0..map.layer_len()).map(cell));
    board_from_cells(problem, rows, columns, puzzle.count, &cells, Lang::En)
}

pub(crate) fn command(board: &Board) -> Command {
    let problem = board.problem().to_string();
    let mut command = Command::new(&["puzzle", "solve", &problem, BOARD_FILE]);
    command
        .files
        .push((BOARD_FILE.to_owned(), board.to_string().into_bytes()));
    command
}

/// The M on the first line of a file, if that is a board of 17141 or 17142.
pub(crate) fn count_in(file: &[u8]) -> Option<usize> {
    let board = Board::parse(Problem::Boj17142, str::from_utf8(file).ok()?).ok()?;
    let [_, _, count] = measures(&board);
    Some(count)
}
