//! The steps of a map as data, with which `js/replay.js` spreads as the core does.

use serde::Serialize;
use spreadlab_core::internal::map::data;
use spreadlab_core::internal::replay::{Timing, Ways, delay, timing};
use spreadlab_core::{Map, Spread};

use super::map::MOST_LINKS;
use super::pack::Packed;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StepsData {
    per_unit: f64,
    parts: f64,
    is_exact: bool,
    are_equal: bool,
    ways: WaysData,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WaysData {
    Grid {
        rows: usize,
        columns: usize,
        kinds: usize,
        backward: bool,
        times: Packed,
        delay: Option<Packed>,
    },
    Links {
        starts: Packed,
        ends: Packed,
        ticks: Packed,
    },
}

impl StepsData {
    /// The steps that `like` took. `None` for a table, for points and for very many links: they
    /// would take more room than the spreads themselves.
    pub fn of(map: &Map, like: &Spread) -> Option<Self> {
        if data(map).stored_links() > MOST_LINKS {
            return None;
        }
        let Timing {
            per_unit,
            parts,
            is_exact,
            are_equal,
            ways,
        } = timing(map, like)?;
        let ways = match ways {
            Ways::Grid { kinds, times } => {
                let (rows, columns) = map.shape()?;
                WaysData::Grid {
                    rows,
                    columns,
                    kinds,
                    backward: like.toward_sites,
                    times: Packed::floats(&times),
                    delay: delay(like).map(Packed::floats),
                }
            }
            Ways::Links { starts, steps } => WaysData::Links {
                starts: starts.iter().map(|&start| start as i64).collect(),
                ends: steps.iter().map(|&(to, _)| to.into()).collect(),
                ticks: steps.iter().map(|&(_, ticks)| ticks).collect(),
            },
        };
        Some(Self {
            per_unit,
            parts,
            is_exact,
            are_equal,
            ways,
        })
    }
}
