//! Formats that list nodes, links or points.

mod attributed;
pub(crate) mod edges;
pub(crate) mod gml;
pub(crate) mod graphml;
mod ids;
pub(crate) mod layout;
pub(crate) mod pmed;
pub(crate) mod tsplib;

use spreadlab_core::{Result, refuse};

/// Refuses a time below 0.
#[inline]
fn time(weight: f64) -> Result<f64> {
    if weight < 0.0 {
        refuse!("the weight is {weight}, but a link cannot take less than no time");
    }
    Ok(weight + 0.0)
}
