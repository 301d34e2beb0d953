//! Python as the front end of a request: its options, warnings, progress and exceptions.

use std::ops::ControlFlow;
use std::time::Instant;

use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use spreadlab::{Error, Progress, Search};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_request::{FrontEnd, Refusal, Subject, Warning, fault_with_keywords, with_keywords};

/// A warning points past the package's public function and its helper, at their caller.
const CALLERS_FRAME: u32 = 3;

/// The request, or the part of one, that a dictionary fills in.
pub fn filled_in<T: DeserializeOwned>(fields: &Bound<'_, PyAny>) -> PyResult<T> {
    pythonize::depythonize(fields).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// One call from Python.
pub struct Call {
    /// Takes the fields of `Progress`, and says whether to stop.
    progress: Option<Py<PyAny>>,
    /// What a signal, the callback or a warning raised. It ends the call.
    exception: Option<PyErr>,
}

impl Call {
    /// Does `work` without the GIL.
    pub fn run<T: Send>(
        py: Python<'_>,
        progress: Option<Py<PyAny>>,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let mut call = Self {
            progress,
            exception: None,
        };
        let done = py.detach(|| work(&mut call));
        match call.exception {
            Some(exception) => Err(exception),
            None => done.map_err(raised),
        }
    }

    fn should_stop(&self, py: Python<'_>, now: &Progress) -> PyResult<bool> {
        py.check_signals()?;
        let Some(progress) = &self.progress else {
            return Ok(false);
        };
        let (objective, seconds) = (now.objective.name(), now.elapsed.as_secs_f64());
        let fields = (
            objective,
            now.value,
            now.bound,
            now.gap(),
            seconds,
            now.limit,
        );
        progress.call1(py, fields)?.is_truthy(py)
    }
}

impl FrontEnd for Call {
    fn names_layers_by_file(&self) -> bool {
        false
    }

    fn started(&self) -> Option<Instant> {
        None
    }

    fn warn(
        &mut self,
        Warning {
            subject,
            file,
            text,
        }: Warning<'_>,
    ) -> Fallible<()> {
        let text = with_keywords(text);
        let message = match (subject, file) {
            (Some(Subject::Map), Some(file)) => format!("{}: {text}", file.display()),
            (Some(subject), _) => format!("{}: {text}", keyword(subject)),
            (None, _) => text,
        };
        let warned = Python::attach(|py| {
            let arguments = (&message, py.get_type::<PyUserWarning>(), CALLERS_FRAME);
            py.import("warnings")?.call_method1("warn", arguments)?;
            Ok(())
        });
        // A filter can make a warning an exception.
        warned.map_err(|exception| {
            self.exception = Some(exception);
            Fault::input(message)
        })
    }

    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a> {
        search.on_progress(|now| match Python::attach(|py| self.should_stop(py, now)) {
            Ok(false) => ControlFlow::Continue(()),
            Ok(true) => ControlFlow::Break(()),
            Err(exception) => {
                self.exception = Some(exception);
                ControlFlow::Break(())
            }
        })
    }
}

fn keyword(subject: Subject) -> &'static str {
    match subject {
        Subject::Map => "map",
        Subject::Plan => "plan",
        Subject::Set(option) | Subject::Value(option) => option,
    }
}

/// The exception for a refusal. That of a bad argument starts with the argument's name.
pub fn raised(refusal: Refusal) -> PyErr {
    let (subject, fault) = match refusal {
        Refusal::Fault { subject, fault } => (subject, fault),
        Refusal::Needs(needs) => {
            let keyword = format!("{}={}", needs.other, needs.value.unwrap_or("True"));
            return PyValueError::new_err(format!("{}: it needs {keyword}", needs.option));
        }
    };
    match (fault_with_keywords(fault).into(), subject) {
        (Error::Input(cause), None) => PyValueError::new_err(cause),
        (Error::Input(cause), Some(subject)) => {
            PyValueError::new_err(format!("{}: {cause}", keyword(subject)))
        }
        (Error::Io(error), _) => error.into(),
        (bug, _) => PyRuntimeError::new_err(bug.to_string()),
    }
}
