//! Arguments in, one request, a report out.
//!
//! The flags of a question are the fields of its request, in `spreadlab_request`. A file here adds
//! what a command has besides: its map's name, its output and its help.

mod contain;
mod cover;
mod exit;
mod inspect;
mod interrupt;
mod output;
mod progress;
mod puzzle;
mod question;
mod serve;
mod simulate;
mod terminal;

use std::ffi::OsString;
use std::time::Instant;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::puzzle::Lang;
use exit::{Ended, Exit};
use puzzle::korean;

/// Exact answers about anything that spreads over a map or a network.
#[derive(Parser)]
#[command(name = "spreadlab", bin_name = "spreadlab", version)]
#[command(max_term_width = 110)]
#[command(after_help = "Example:\n  spreadlab contain examples/office.txt --budget 4 --show")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open the workbench: paint a question on a map in the browser, and watch it solved
    Serve(serve::ServeArgs),
    /// Find the walls that keep the most safe
    Contain(contain::ContainArgs),
    /// Find the sites from which everything is reached soonest
    Cover(cover::CoverArgs),
    /// Spread from given sources round given walls
    Simulate(simulate::SimulateArgs),
    /// Tell how a map's file is understood
    Inspect(inspect::InspectArgs),
    /// Solve the Laboratory puzzles, generate boards, check a program, or learn the method
    #[command(arg_required_else_help = true)]
    #[command(after_help = "Example:\n  spreadlab puzzle solve 14502 examples/14502.txt")]
    Puzzle(puzzle::PuzzleArgs),
    /// Print a script that completes spreadlab's arguments in a shell
    #[command(after_help = "Example:\n  spreadlab completions bash > spreadlab.bash")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command with these arguments, the first of which is its own name. Returns the exit
/// code.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let started = Instant::now();
    crate::allocator::on_exhaustion(exit::out_of_memory);
    let lang = korean::lang_of(&arguments);
    // On a board of the judge, building the full parser would take longer than the search.
    let ended = match puzzle::SolveArgs::plain(&arguments) {
        Some(solve) => solve.run(lang, started),
        None => parse_and_run(arguments, lang, started),
    };
    ended.unwrap_or_else(|refusal| exit::refused(refusal, lang)) as u8
}

fn parse_and_run(arguments: Vec<OsString>, lang: Lang, started: Instant) -> Ended {
    let mut parser = Cli::command();
    if lang == Lang::Ko {
        parser = parser.mut_subcommand("puzzle", korean::translated);
    }
    let matches = parser.try_get_matches_from(arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        Err(error) if error.use_stderr() => {
            let words = if lang == Lang::Ko {
                korean::usage_error(&error)
            } else {
                error.render().to_string()
            };
            terminal::tell(words.trim_end());
            return Ok(Exit::BadInput);
        }
        Err(help) => return Ok(help.print().map_or(Exit::BadInput, |()| Exit::Success)),
    };
    match command {
        Command::Serve(args) => args.run(),
        Command::Contain(args) => args.run(started),
        Command::Cover(args) => args.run(started),
        Command::Simulate(args) => args.run(started),
        Command::Inspect(args) => args.run(started),
        Command::Puzzle(args) => args.run(lang, started),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "spreadlab", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))?;
            Ok(Exit::Success)
        }
    }
}
