//! The steps of a spread as plain numbers, with which the page's script replays it.

use super::spread::{Spread, travel_of};
use super::travel::Steps;
use crate::map::Map;

/// Steps that chain. A tick is `parts / per_unit` of the user's unit.
pub struct Timing {
    /// See above.
    pub per_unit: f64,
    /// See above.
    pub parts: f64,
    /// Whether each step takes a whole number of ticks. Otherwise it is rounded down.
    pub is_exact: bool,
    /// Whether all steps take the same time.
    pub are_equal: bool,
    /// Where they lead.
    pub ways: Ways,
}

/// The steps from each index, in the direction in which they are walked from the sources.
pub enum Ways {
    /// To the cells around it.
    Grid {
        /// The kinds of step: 2, or 4 with diagonals.
        kinds: usize,
        /// The time of each kind before any delay: once, or for one row after another.
        times: Vec<f64>,
    },
    /// Along links.
    Links {
        /// Where the steps of each index start, and at last their number.
        starts: Vec<usize>,
        /// The end and the ticks of each step.
        steps: Vec<(u32, i64)>,
    },
}

/// The steps that [`again`](super::spread::again) takes for `like`. `None` for a table and points.
pub fn timing(map: &Map, like: &Spread) -> Option<Timing> {
    let travel = travel_of(map, like).ok()?;
    let ways = match &travel.steps {
        Steps::Grid { grid, times, .. } => Ways::Grid {
            kinds: if grid.diagonal.is_some() { 4 } else { 2 },
            times: times.clone(),
        },
        Steps::Links(links) => {
            let mut starts = vec![0];
            let mut steps = Vec::new();
            for from in 0..links.rows() as u32 {
                travel.steps(from, |to, ticks| steps.push((to, ticks)));
                starts.push(steps.len());
            }
            Ways::Links { starts, steps }
        }
        Steps::Table(_) | Steps::Plane(_) | Steps::Sphere(_) => return None,
    };
    let (parts, per_unit) = travel.scale.tick();
    Some(Timing {
        per_unit,
        parts,
        is_exact: travel.scale.resolution().is_none(),
        are_equal: travel.uniform.is_some(),
        ways,
    })
}
