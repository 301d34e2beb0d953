//! What the page asks for.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spreadlab_request::{MapOptions, Question, ReportOptions, Runs};

use crate::complaint::Complaint;

/// A map among the workbench's files.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapChoice {
    pub name: String,
    #[serde(default)]
    pub options: MapOptions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Job {
    pub map: MapChoice,
    /// The version of the map that the page shows, which its paint belongs to.
    pub map_version: Option<u64>,
    pub task: Task,
    /// The page counts this up to have the same question searched again.
    #[serde(default)]
    attempt: u64,
}

impl Job {
    /// All that its search depends on, besides the files: not how the result is told.
    pub fn search_key(&self) -> Result<String, Complaint> {
        let mut task = self.task.clone();
        if let Task::Search { question, .. } = &mut task {
            match &mut **question {
                Question::Contain(own) => own.report = ReportOptions::default(),
                Question::Cover(own) => own.report = ReportOptions::default(),
                Question::Simulate(_) => {}
            }
        }
        let key = serde_json::to_string(&(&self.map, task, self.attempt));
        key.map_err(|error| Complaint::about("question", error))
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(crate) enum Task {
    Search {
        question: Box<Question>,
        /// Walls or sites of the user's own. Their cost then takes the place of the question's limit.
        own: Option<Runs>,
    },
    Puzzle(Puzzle),
}

/// A board: the map, with what is painted on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Puzzle {
    pub problem: String,
    pub count: Option<usize>,
    pub viruses: Runs,
    pub walls: Runs,
    /// The walls or the viruses that the user would choose.
    pub own: Option<Runs>,
}

/// Reads the JSON of a request. A value that does not fit is blamed on its field.
pub(crate) fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, Complaint> {
    let json = &mut serde_json::Deserializer::from_slice(body);
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().to_string();
        let field = path.rsplit('.').next().unwrap_or_default();
        let text = error.inner().to_string();
        let cause = text
            .rsplit_once(" at line ")
            .map_or(&text[..], |(cause, _)| cause);
        let plain = match cause.rsplit_once(", expected ") {
            Some((_, "usize" | "u64")) => "it must be a whole number, 0 or more",
            Some((_, "f64")) => "it takes only numbers",
            _ => cause,
        };
        Complaint::about(field.split('[').next().unwrap_or_default(), plain)
    })
}
