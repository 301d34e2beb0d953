//! The native part of the Python package. `python/spreadlab` checks the types of the arguments and
//! fills in a request as a dictionary. Here it is answered, without the GIL.

mod check;
mod front_end;
mod map;
mod pickle;
mod puzzle;
mod serve;
mod solved;

use std::ffi::OsString;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use spreadlab::allocator::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| spreadlab::cli::run(arguments))
}

/// The short decimals that these narrow numbers stand for, by the rule for a raster's file.
#[pyfunction]
fn widened<'py>(numbers: PyReadonlyArray1<'py, f32>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let narrow = numbers.as_slice()?.iter().copied();
    let wide = narrow.map(spreadlab_formats::internal::array::widened);
    Ok(PyArray1::from_iter(numbers.py(), wide))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        check::{Checked, check_puzzle},
        map::{Map, load},
        puzzle::{lesson, solve_puzzle},
        run,
        serve::Workbench,
        solved::{Solved, answer},
        widened,
    };

    #[pymodule_export]
    const VERSION: &str = super::pickle::VERSION;
}
