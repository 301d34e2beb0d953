//! What the commands that read a map share: the command line as the front end of a request.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_render::internal::files::save;
use spreadlab_request::{
    Content, FrontEnd, MapOptions, Question, Request, Source, Subject, Warning, check_distinct,
    flag,
};

use super::exit::{Ended, Exit};
use super::output::OutputArgs;
use super::{interrupt, progress, terminal};
use crate::{Map, Search};

/// The end of a question's help.
pub(super) fn help(example: &str) -> String {
    format!(
        "A SET is ROW,COL (from 0), a block R1-R2,C1-C2, a node id, all, or @FILE (a list, a \
         table, a mask, GeoJSON, a shapefile or a GeoPackage). Each such flag may be repeated.\n\
         A LAYER is a raster with the map's shape, a table of places and numbers, or shapes \
         with numbers. FILE:NAME picks a column or an attribute.\n\n\
         Example:\n  {example}"
    )
}

#[derive(Args)]
pub(super) struct MapArgs {
    /// A raster or a network, or - for standard input
    #[arg(help_heading = None::<&str>)]
    pub map: PathBuf,
    #[command(flatten)]
    pub options: MapOptions,
}

/// Answers `question`, and prints and saves the result.
pub(super) fn ask(
    question: Question,
    map: MapArgs,
    output: &OutputArgs,
    started: Instant,
) -> Ended {
    let MapArgs { map: path, options } = map;
    terminal::announce_wait_for_map(&path);
    let exports = question.report().exports();
    for export in &exports {
        check_distinct(export, &output.out)?;
    }
    let request = Request {
        map: options,
        question,
    };
    let source = Source::File(path.clone());
    let answered = request.answer(source, &mut CommandLine { output, started })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let report = answered.report().named(&name);
    // A file that fails does not cost the others.
    let mut delivered = output.deliver(&report, || report.to_string());
    for export in &exports {
        delivered = delivered.and(save(&report, export.output, &export.path));
    }
    delivered?;
    Ok(match &answered.content {
        _ if interrupt::happened() => Exit::Interrupted,
        Content::Search(outcome) if outcome.value().is_none() => Exit::Negative,
        Content::Search(_) | Content::Simulation(_) => Exit::Success,
    })
}

pub(super) struct CommandLine<'a> {
    pub output: &'a OutputArgs,
    /// The start of the process.
    pub started: Instant,
}

impl FrontEnd for CommandLine<'_> {
    fn names_layers_by_file(&self) -> bool {
        true
    }

    fn started(&self) -> Option<Instant> {
        Some(self.started)
    }

    fn warn(&mut self, warning: Warning<'_>) -> Fallible<()> {
        let option = match warning.subject {
            Some(Subject::Set(option) | Subject::Value(option)) => Some(flag(option)),
            Some(Subject::Map | Subject::Plan) | None => None,
        };
        let file = warning.file.map(|file| file.display().to_string());
        let about = String::from_iter(option.into_iter().chain(file).map(|part| part + ": "));
        terminal::tell(&format!("warning: {about}{}", warning.text));
        Ok(())
    }

    fn ready(&mut self, map: &Map, inputs: &[PathBuf]) -> Fallible<()> {
        self.output.check(map, inputs)
    }

    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a> {
        progress::watched(search, self.output.quiet)
    }
}
