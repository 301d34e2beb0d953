//! The workbench.

use std::path::PathBuf;

use pyo3::prelude::*;
use spreadlab_workbench::{Server, start};

use crate::front_end::{filled_in, raised};

#[pyclass(module = "spreadlab._native")]
pub struct Workbench {
    #[pyo3(get)]
    address: String,
    server: Option<Server>,
}

#[pymethods]
impl Workbench {
    #[new]
    fn new(map: Option<PathBuf>, options: &Bound<'_, PyAny>, port: u16) -> PyResult<Self> {
        let server = start(map.as_deref(), filled_in(options)?, port).map_err(raised)?;
        Ok(Self {
            address: server.address().to_owned(),
            server: Some(server),
        })
    }

    fn close(&mut self) {
        self.server = None;
    }
}
