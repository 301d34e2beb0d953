//! What a request gives back.

use std::path::PathBuf;

use spreadlab_core::{Outcome, Spread};
use spreadlab_formats::Point;
use spreadlab_render::Report;

use crate::load::Loaded;
use crate::report_options::Telling;

/// An answer with its map.
#[derive(Clone, Debug)]
pub struct Answered {
    /// The map that the question was asked of.
    pub loaded: Loaded,
    /// Every file that was read, those of the map too.
    pub inputs: Vec<PathBuf>,
    /// The points that its sets came from.
    pub points: Vec<Point>,
    /// How it is to be told.
    pub telling: Telling,
    /// The answer.
    pub content: Content,
}

/// An answer.
#[derive(Clone, Debug)]
pub enum Content {
    /// Of `contain` or `cover`.
    Search(Box<Outcome>),
    /// Of `simulate`.
    Simulation(Box<Spread>),
}

impl Answered {
    /// The way to show or save it.
    pub fn report(&self) -> Report<'_> {
        let report = match &self.content {
            Content::Search(outcome) => Report::new(&self.loaded.map, outcome),
            Content::Simulation(spread) => Report::of_spread(&self.loaded.map, spread),
        };
        self.telling.applied_to(report.points(&self.points))
    }
}
