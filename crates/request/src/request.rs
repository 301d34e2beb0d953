//! The request as a whole.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use crate::answered::Answered;
use crate::files::Files;
use crate::front_end::FrontEnd;
use crate::inputs::Unread;
use crate::load::Source;
use crate::map_options::MapOptions;
use crate::question::{ContainRequest, CoverRequest, SimulateRequest};
use crate::refusal::Refusal;
use crate::report_options::ReportOptions;

/// A question, and how to read the map that it is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// How to read the map.
    #[serde(default)]
    pub map: MapOptions,
    /// What to ask of it.
    pub question: Question,
}

/// What can be asked of a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Where to build walls.
    Contain(ContainRequest),
    /// Where to put sites.
    Cover(CoverRequest),
    /// What happens without a search.
    Simulate(SimulateRequest),
}

impl Question {
    /// How its result is to be told.
    pub fn report(&self) -> &ReportOptions {
        match self {
            Self::Contain(question) => &question.report,
            Self::Cover(question) => &question.report,
            Self::Simulate(question) => &question.report,
        }
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        match self {
            Self::Contain(question) => question.search.threads,
            Self::Cover(question) => question.search.threads,
            Self::Simulate(_) => None,
        }
    }
}

impl Request {
    /// Reads the map and all that the question names, and answers it.
    pub fn answer(self, source: Source, front_end: &mut dyn FrontEnd) -> Result<Answered, Refusal> {
        let unread = Unread {
            source,
            options: &self.map,
            threads: self.question.threads(),
            files: Files::new(front_end),
            front_end,
        };
        match self.question {
            Question::Contain(question) => question.answer(unread),
            Question::Cover(question) => question.answer(unread),
            Question::Simulate(question) => question.answer(unread),
        }
    }
}
