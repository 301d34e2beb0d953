//! A request's answer with its map.

use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use spreadlab::{Place, Report, Spread};
use spreadlab_core::internal::replay::chance;
use spreadlab_formats::internal::saved::from_record;
use spreadlab_render::internal::files::{check_output, save};
use spreadlab_render::internal::output::{Output, record};
use spreadlab_request::{
    Answered, Content, Plan, Question, Request, Source, Subject, with_keywords,
};

use crate::front_end::{Call, filled_in, raised};
use crate::map::Map;
use crate::pickle;

#[pyclass(frozen, module = "spreadlab._native")]
pub struct Solved {
    pub answered: Answered,
    /// The number of the puzzle that it answers, if any, and the code of the language to show it in.
    pub puzzle: Option<(String, String)>,
}

/// Answers a request. `plan` is the result that a simulation starts from, if that is in no file.
#[pyfunction]
pub fn answer(
    map: &Map,
    request: &Bound<'_, PyAny>,
    plan: Option<&Solved>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Solved> {
    let py = request.py();
    let mut request: Request = filled_in(request)?;
    if let Question::Simulate(simulation) = &mut request.question
        && let Some(plan) = plan
    {
        let saved = from_record(record(&plan.report()));
        let saved = saved.map_err(|fault| raised(Subject::Plan.refusal(fault)))?;
        simulation.plan = Some(Plan::Held(Box::new(saved)));
    }
    let source = Source::Loaded(map.0.clone());
    let exports = request.question.report().exports();
    let answered = Call::run(py, progress, |call| request.answer(source, call))?;
    for export in exports {
        let saved = py.detach(|| save(&answered.report(), export.output, &export.path));
        saved.map_err(|fault| raised(Subject::Value(export.option).refusal(fault)))?;
    }
    Ok(Solved {
        answered,
        puzzle: None,
    })
}

/// [`Content`] in a pickle: borrowed on the way in, and owned on the way out.
#[derive(Serialize, Deserialize)]
enum Pickled<O, S> {
    Search(O, Option<(String, String)>),
    Simulation(S),
}

impl Solved {
    fn report(&self) -> Report<'_> {
        let puzzle = self.puzzle.as_ref();
        match puzzle.and_then(|(problem, lang)| problem.parse().ok().zip(lang.parse().ok())) {
            Some((problem, lang)) => self.answered.report().puzzle(problem, lang),
            None => self.answered.report(),
        }
    }

    fn spread(&self) -> &Spread {
        match &self.answered.content {
            Content::Search(outcome) => &outcome.spread,
            Content::Simulation(spread) => spread,
        }
    }

    /// For each index of the map, its place if it is open.
    fn places(&self) -> impl Iterator<Item = Option<Place>> {
        let map = &self.answered.loaded.map;
        (0..map.layer_len()).map(|index| map.place(index))
    }
}

#[pymethods]
impl Solved {
    #[new]
    fn unpickled(map: &Map, version: &str, bytes: &[u8]) -> PyResult<Self> {
        let ((pickled, points, telling), inputs) = pickle::load(version, bytes)?;
        let (content, puzzle) = match pickled {
            Pickled::Search(outcome, puzzle) => (Content::Search(outcome), puzzle),
            Pickled::Simulation(spread) => (Content::Simulation(spread), None),
        };
        let answered = Answered {
            loaded: map.0.clone(),
            inputs,
            points,
            telling,
            content,
        };
        Ok(Self { answered, puzzle })
    }

    fn __getnewargs__(&self) -> PyResult<(Map, &'static str, Vec<u8>)> {
        let pickled = match &self.answered.content {
            Content::Search(outcome) => Pickled::Search(outcome, self.puzzle.clone()),
            Content::Simulation(spread) => Pickled::Simulation(spread),
        };
        let Answered {
            points,
            telling,
            inputs,
            ..
        } = &self.answered;
        let bytes = pickle::dump((pickled, points, telling), inputs)?;
        Ok((self.map(), pickle::VERSION, bytes))
    }

    fn map(&self) -> Map {
        Map(self.answered.loaded.clone())
    }

    /// The fields of the JSON, as a dictionary.
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &record(&self.report()))?)
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> String {
        self.report().to_string()
    }

    fn svg(&self) -> Option<String> {
        self.report().svg().ok()
    }

    /// The arrival time of each index, and infinity where there is none.
    fn arrival<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let times = self.places().map(|place| self.spread().arrival(place?));
        PyArray1::from_iter(py, times.map(|time| time.unwrap_or(f64::INFINITY)))
    }

    /// The chance that each index is reached, with the plan or without it.
    fn chance<'py>(&self, py: Python<'py>, with_plan: bool) -> Bound<'py, PyArray1<f64>> {
        let spread = match &self.answered.content {
            _ if with_plan => self.spread(),
            Content::Search(outcome) => &outcome.before,
            Content::Simulation(spread) => spread.without_plan.as_ref().unwrap_or(spread),
        };
        let chances = self
            .places()
            .map(|place| place.map_or(0.0, |place| chance(spread, place)));
        PyArray1::from_iter(py, chances)
    }

    /// The index of the source that reaches each index first, or -1.
    fn origin<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let origins = self.places().map(|place| self.spread().origin(place?));
        let index = |origin: Option<Place>| origin.map_or(-1, |origin| origin.index() as i64);
        PyArray1::from_iter(py, origins.map(index))
    }

    /// Returns a warning, if the file is in doubt.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<Option<String>> {
        let saved = py.detach(|| {
            let Answered { loaded, inputs, .. } = &self.answered;
            let doubt = check_output(&loaded.map, Output::Result, &path, inputs)?;
            save(&self.report(), Output::Result, &path).map(|()| doubt)
        });
        let doubt = saved.map_err(|fault| raised(Subject::Value("path").refusal(fault)))?;
        Ok(doubt.map(|doubt| format!("{}: {}", path.display(), with_keywords(&doubt))))
    }
}
