//! A painted map as the board of a puzzle.

use std::cmp::Ordering;

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::outside::spread;
use spreadlab_core::{Map, Outcome, refuse};
use spreadlab_puzzle::internal::{board_from_cells, measures};
use spreadlab_puzzle::{Board, Lang, Problem};
use spreadlab_render::Report;
use spreadlab_render::internal::page::result_data;
use spreadlab_request::Runs;

use crate::command::Command;
use crate::feed::Event;
use crate::job::Puzzle;
use crate::own;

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

/// The user's `own` choice on a `board` whose answer is `best`. It may be only a part of one yet.
pub(crate) fn tried(board: &Board, best: &Outcome, own: &Runs) -> Fallible<Event> {
    let (map, before) = (board.map(), &best.before);
    let chosen = own::places(&map, own)?;
    own::check(&map, best, &chosen, &[])?;
    let builds_walls = board.problem() == Problem::Boj14502;
    let (mut tried, pieces) = if builds_walls {
        (spread(&map, &before.sources, &chosen, None)?, "walls")
    } else {
        (
            spread(&map, &chosen, &[], before.targets.as_deref())?,
            "viruses",
        )
    };
    tried.without_plan = Some(Box::new(before.clone()));
    let score = match tried.time {
        _ if builds_walls => format!("Safe: {}", tried.safe),
        Some(time) => format!("Time: {time}"),
        None => "Some cell is never reached".to_owned(),
    };
    let [_, _, count] = measures(board);
    let words = match chosen.len().cmp(&count) {
        Ordering::Less => format!(
            "{score}, with only {} of the {count} {pieces}",
            chosen.len()
        ),
        Ordering::Equal => score,
        Ordering::Greater => refuse!(
            option: "own",
            "your plan has {} {pieces}, but the puzzle allows {count}; erase some",
            chosen.len()
        ),
    };
    let result = result_data(&Report::of_spread(&map, &tried).puzzle(board.problem(), Lang::En));
    Ok(Event::Own { words, result })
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
