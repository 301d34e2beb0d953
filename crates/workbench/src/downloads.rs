//! A finished result, and the files that can be taken away from it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::objective::Meaning;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;
use spreadlab_puzzle::{Lang, Problem};
use spreadlab_render::Report;
use spreadlab_render::internal::output::{Kind, Output, render};
use spreadlab_request::{Answered, Content};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::command::Command;
use crate::shelf::Held;

/// The command with all its input files.
const ARCHIVE: &str = "repeat.zip";
/// The projection that goes beside an ASCII grid.
const PROJECTIONS: [&str; 2] = ["result.prj", "times.prj"];
const OUTPUTS: [(&str, Output); 14] = [
    ("result.html", Output::Result),
    ("result.png", Output::Result),
    ("result.svg", Output::Result),
    ("result.gif", Output::Result),
    ("result.json", Output::Result),
    ("result.csv", Output::Result),
    ("result.tif", Output::Result),
    ("result.asc", Output::Result),
    ("result.geojson", Output::Result),
    ("times.tif", Output::Times),
    ("times.asc", Output::Times),
    ("sites.csv", Output::Sites),
    ("sites.geojson", Output::Sites),
    ("lines.geojson", Output::Lines),
];

pub(crate) struct Finished {
    pub answered: Answered,
    /// The name of its map.
    pub name: String,
    /// The [`search_key`](crate::job::Job::search_key) of its job.
    pub search_key: String,
    pub puzzle: Option<Problem>,
    pub command: Command,
    /// The files as they were when it was asked for.
    pub held: Held,
}

impl Finished {
    pub fn report(&self) -> Report<'_> {
        let report = self.answered.report().named(&self.name);
        match self.puzzle {
            Some(problem) => report.puzzle(problem, Lang::En),
            None => report,
        }
    }

    /// Whether the files that it came from would be read the same `now`.
    pub fn is_current(&self, now: &Held) -> bool {
        let inputs = self.answered.inputs.iter().map(PathBuf::as_path);
        let mut paths = inputs.chain([Path::new(&self.name)]);
        paths.all(|path| now.version_of(path) <= self.held.version)
    }

    /// The names of the files that go with its question and its map.
    pub fn names(&self) -> Vec<&'static str> {
        let outputs = OUTPUTS.into_iter().map(|(name, _)| name);
        let mut names = Vec::from_iter(outputs.filter(|name| self.kind(name).is_ok()));
        if self.projection().is_some() {
            names.extend(PROJECTIONS);
        }
        names.push(ARCHIVE);
        names
    }

    pub fn file(&self, name: &str) -> Fallible<Vec<u8>> {
        match self.projection() {
            Some(projection) if PROJECTIONS.contains(&name) => Ok(projection.into_bytes()),
            _ if name == ARCHIVE => self.archive(),
            _ => render(&self.report(), self.kind(name)?),
        }
    }

    fn kind(&self, name: &str) -> Fallible<Kind> {
        let Some(&(_, output)) = OUTPUTS.iter().find(|&&(own, _)| own == name) else {
            refuse!("a result has no file {}", quoted(name))
        };
        if let Content::Search(outcome) = &self.answered.content {
            output.check(Meaning::of(outcome.objective).question)?;
        }
        let kind = Kind::of(output, Path::new(name))?;
        kind.check(&self.answered.loaded.map)?;
        Ok(kind)
    }

    fn projection(&self) -> Option<String> {
        let kind = self.kind("result.asc").ok()?;
        kind.prj(&self.answered.loaded.map).ok()?
    }

    fn archive(&self) -> Fallible<Vec<u8>> {
        let mut entries = BTreeMap::<String, &[u8]>::new();
        for (path, bytes) in self
            .answered
            .inputs
            .iter()
            .filter_map(|it| self.held.files.get_key_value(it))
        {
            entries.insert(path.to_string_lossy().into_owned(), bytes);
        }
        entries.extend(
            self.command
                .files
                .iter()
                .map(|(name, bytes)| (name.clone(), &bytes[..])),
        );
        let script = format!(
            "# Run this in its own folder, as `sh repeat.sh`. Further flags are passed on.\n\
             # A proven value comes out the same. The plan itself is in result.json.\n\
             {} \"$@\"\n",
            self.command.line()?
        );
        let result = render(&self.report(), Kind::Json)?;
        for (name, bytes) in [("repeat.sh", script.as_bytes()), ("result.json", &result)] {
            let mut name = name.to_owned();
            while entries.contains_key(&name) {
                name.insert_str(0, "new-");
            }
            entries.insert(name, bytes);
        }
        zipped(entries).map_err(|error| Fault::io("make the archive", &error))
    }
}

fn zipped(entries: BTreeMap<String, &[u8]>) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let is_large = u32::try_from(bytes.len()).is_err();
        archive.start_file(name, SimpleFileOptions::default().large_file(is_large))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
