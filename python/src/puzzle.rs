//! The puzzles.

use std::path::PathBuf;
use std::str::FromStr;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use spreadlab::puzzle::{Board, Lang, Problem};
use spreadlab::{Error, Search, Status};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_puzzle::internal::{board_from_cells, parse};
use spreadlab_render::internal::files::{check_output, replace_file};
use spreadlab_render::internal::output::Output;
use spreadlab_request::{
    Answered, Content, FrontEnd, PuzzleOptions, Subject, TimeLimit, input_path,
};
use spreadlab_tutor::internal::{lesson_page, read_board};

use crate::front_end::{Call, filled_in, raised};
use crate::solved::Solved;

/// A dictionary whose keys say in which form the board comes.
#[derive(FromPyObject)]
pub enum GivenBoard<'py> {
    File {
        #[pyo3(item)]
        file: PathBuf,
    },
    Text {
        #[pyo3(item)]
        text: String,
    },
    Cells {
        #[pyo3(item)]
        cells: PyReadonlyArray2<'py, f64>,
        #[pyo3(item)]
        count: Option<usize>,
    },
}

/// The value of the argument `keyword`.
pub fn parsed<T: FromStr<Err = Error>>(keyword: &'static str, text: &str) -> PyResult<T> {
    text.parse()
        .map_err(|error: Error| raised(Subject::Value(keyword).refusal(error.into())))
}

impl GivenBoard<'_> {
    /// Errors call a board that has no file by its keyword.
    fn blamed_for(&self, fault: Fault) -> Fault {
        match self {
            Self::File { file } => fault.in_file(file),
            Self::Text { .. } | Self::Cells { .. } => fault.in_file("board"),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        match self {
            Self::File { file } => Vec::from_iter(input_path(file)),
            Self::Text { .. } | Self::Cells { .. } => Vec::new(),
        }
    }

    /// The board, if it passes a `check`.
    fn read<T>(
        &self,
        problem: Problem,
        lang: Lang,
        check: impl Fn(&Board) -> Fallible<T>,
    ) -> PyResult<(Board, T)> {
        let board = match self {
            Self::File { file } => read_board(problem, file, lang),
            Self::Text { text } => parse(problem, text, lang),
            Self::Cells { cells, count } => {
                let shape = cells.shape();
                board_from_cells(problem, shape[0], shape[1], *count, cells.as_slice()?, lang)
            }
        };
        let checked = board.and_then(|board| check(&board).map(|found| (board, found)));
        checked.map_err(|fault| raised(self.blamed_for(fault).into()))
    }
}

/// The answer, or `None` if there was no proof in time.
#[pyfunction]
pub fn solve_puzzle(
    py: Python<'_>,
    problem: &str,
    board: GivenBoard<'_>,
    options: &Bound<'_, PyAny>,
    time_limit: &Bound<'_, PyAny>,
    lang: &str,
) -> PyResult<Option<Solved>> {
    let options: PuzzleOptions = filled_in(options)?;
    let TimeLimit(time_limit) = filled_in(time_limit)?;
    let puzzle = Some((problem.to_owned(), lang.to_owned()));
    let lang = parsed("lang", lang)?;
    let inputs = board.inputs();
    let (board, _) = board.read(parsed("problem", problem)?, lang, |board| {
        options.check(board, lang)
    })?;
    Call::run(py, None, |call| {
        let search = call.watch(Search::new().time_limit(time_limit));
        let outcome = board.outcome_in(lang, options.method.into(), search)?;
        if outcome.status == Status::Unknown {
            return Ok(None);
        }
        let answered = Answered {
            telling: Default::default(),
            loaded: board.map().into(),
            inputs,
            points: Vec::new(),
            content: Content::Search(Box::new(outcome)),
        };
        Ok(Some(Solved { answered, puzzle }))
    })
}

/// The page of the lesson, which is also saved if there is an `out`.
#[pyfunction]
pub fn lesson(
    problem: &str,
    given: GivenBoard<'_>,
    lang: &str,
    out: Option<PathBuf>,
) -> PyResult<String> {
    let lang = parsed("lang", lang)?;
    let (board, page) = given.read(parsed("problem", problem)?, lang, |board| {
        lesson_page(board, lang)
    })?;
    if let Some(out) = out {
        let saved = check_output(&board.map(), Output::Result, &out, &given.inputs());
        let saved = saved.and_then(|_| replace_file(&out, page.as_bytes()));
        saved.map_err(|fault| raised(Subject::Value("out").refusal(fault)))?;
    }
    Ok(page)
}
