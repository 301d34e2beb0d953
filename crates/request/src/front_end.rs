//! What a request needs from whoever made it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, Outcome, Place, Search};
use spreadlab_formats::internal::read::Store;

use crate::refusal::Subject;

/// What the user should know before trusting a result.
#[derive(Clone, Copy, Debug)]
pub struct Warning<'a> {
    /// The part of the request that it is about. `None` for the question as a whole.
    pub subject: Option<Subject>,
    /// The file that has just been read for that part, if any.
    pub file: Option<&'a Path>,
    /// What to know.
    pub text: &'a str,
}

/// The command line, Python, or anything else that asks questions for a user.
pub trait FrontEnd {
    /// Where the files that the request names are. Unless that is the disk, the request gets no
    /// look at the file system, and can write nothing.
    fn store(&self) -> Store {
        Store::Disk
    }

    /// Whether messages call a layer that comes from a file by that file, and not by its option.
    fn names_layers_by_file(&self) -> bool;

    /// When the time limit began to run, if that was before the search.
    fn started(&self) -> Option<Instant>;

    /// Passes a warning on. An error ends the request.
    fn warn(&mut self, warning: Warning<'_>) -> Fallible<()>;

    /// Called with the places of each set that the request gives.
    fn has_read(&mut self, _option: &'static str, _places: &[Place]) {}

    /// Called once all is read and before any time is spent on the question, with the files that
    /// were read. An error ends the request.
    fn ready(&mut self, _map: &Map, _inputs: &[PathBuf]) -> Fallible<()> {
        Ok(())
    }

    /// The outcome of this very search, if it was run before and is only to be told anew.
    fn known_outcome(&self) -> Option<Outcome> {
        None
    }

    /// Makes `search` report its progress, and stop when the user says so.
    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a>;
}
