//! The map, spreading, and the two searches. No input, output or printing.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace and may change at any time.

mod adjacency;
mod contain;
mod control;
mod cover;
mod curve;
mod error;
mod layer;
mod map;
mod outcome;
mod outside;
mod scale;
mod search;
mod simulate;
mod spread;
#[cfg(test)]
mod testing;
mod text;
mod travel;

pub use contain::Contain;
pub use cover::Cover;
pub use error::{Error, Result};
pub use layer::Layer;
pub use map::{Map, Network, Place};
pub use outcome::{CurvePoint, Objective, Outcome, Plan, Site, Status};
pub use search::{Progress, Search};
pub use simulate::Simulate;
pub use spread::Spread;

/// What the readers and the renderers need beyond the public library.
pub mod internal {
    pub use crate::adjacency::threads_for;
    pub use crate::map::{
        About, Defaults, GeoKeys, Grid, Ids, Links, MapData, Position, Projection, data, data_mut, each_link,
        from_data, names, network,
    };
    pub use crate::outside::{proven, run_until_stopped, spread};
    pub use crate::text::{is_blank, printable, quoted};
}
