//! `puzzle lesson`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_formats::internal::read::read_text;
use spreadlab_puzzle::internal::parse;
use spreadlab_render::internal::files::{check_output, replace_file};
use spreadlab_render::internal::output::{Kind, Output};
use spreadlab_tutor::internal::{example, lesson_page, read_board};

use super::say;
use crate::cli::exit::{Ended, Exit};
use crate::cli::terminal;
use crate::puzzle::{Board, Lang, Problem};

#[derive(Args)]
pub(super) struct LessonArgs {
    /// 14502, 17141 or 17142
    problem: Problem,
    /// The board, or - for standard input [default: what is piped in, or else a small example]
    file: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "lesson.html")]
    out: PathBuf,
}

impl LessonArgs {
    pub fn run(self, lang: Lang) -> Ended {
        if Kind::of(Output::Result, &self.out).ok() != Some(Kind::Html) {
            return Err(Fault::input(say::no_page(lang)).in_file(&self.out).into());
        }
        let board = self.board(lang)?;
        check_output(
            &board.map(),
            Output::Result,
            &self.out,
            self.file.as_slice(),
        )?;
        let page = lesson_page(&board, lang);
        let page = page.map_err(|fault| fault.in_file(self.file.unwrap_or("-".into())))?;
        replace_file(&self.out, page.as_bytes())?;
        terminal::tell(&say::saved_lesson(lang, self.out.display()));
        Ok(Exit::Success)
    }

    fn board(&self, lang: Lang) -> Fallible<Board> {
        if let Some(file) = &self.file {
            terminal::announce_wait(file, || say::waiting(lang));
            return read_board(self.problem, file, lang);
        }
        let pipe = Path::new("-");
        let text = if io::stdin().is_terminal() {
            String::new()
        } else {
            read_text(pipe)?
        };
        if text.trim().is_empty() {
            return Ok(example(self.problem));
        }
        parse(self.problem, &text, lang).map_err(|fault| fault.in_file(pipe))
    }
}
