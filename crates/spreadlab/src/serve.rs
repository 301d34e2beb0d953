//! The workbench, for a program.

use std::fmt;
use std::path::Path;

use spreadlab_request::{MapOptions, Refusal};

use crate::{Error, Result};

/// A running workbench. It ends, and so does its search, when this is dropped.
pub struct Workbench(spreadlab_workbench::Server);

/// Starts the workbench of `spreadlab serve` on loopback, and opens no browser. The port 0 takes a
/// free one. How the `map` is read can be set on the page.
///
/// ```
/// let workbench = spreadlab::serve(None, 0)?;
/// assert!(workbench.address().starts_with("http://127.0.0.1:"));
/// # Ok::<(), spreadlab::Error>(())
/// ```
///
/// # Errors
/// If the map's file cannot be read, or the port is taken.
pub fn serve(map: Option<&Path>, port: u16) -> Result<Workbench> {
    match spreadlab_workbench::start(map, MapOptions::default(), port) {
        Ok(server) => Ok(Workbench(server)),
        Err(Refusal::Fault { fault, .. }) => Err(fault.into()),
        Err(Refusal::Needs(needs)) => Err(Error::Input(format!(
            "{} needs {}",
            needs.option, needs.other
        ))),
    }
}

impl Workbench {
    /// The address of its page. Whoever has it can use the workbench.
    pub fn address(&self) -> &str {
        self.0.address()
    }
}

impl fmt::Debug for Workbench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workbench").finish_non_exhaustive()
    }
}
