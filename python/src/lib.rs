//! The native part of the Python package. `python/spreadlab` checks and converts the arguments; here places are
//! indices, and every call is one call of the library.

mod map;
mod question;
mod solved;

use std::ffi::OsString;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// The Python exception for an error of the library.
fn raised(error: spreadlab::Error) -> PyErr {
    match error {
        spreadlab::Error::Input(message) => PyValueError::new_err(message),
        spreadlab::Error::Io(error) => error.into(),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| spreadlab::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        map::{Map, Reader},
        question::{Search, contain, cover, is_cover, simulate, solve_puzzle},
        run,
        solved::Solved,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
