//! The map, spreading, and the two searches. No input, output or printing.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace and may change at any time.

mod contain;
mod cover;
mod error;
mod fault;
mod graph;
mod map;
mod number;
mod outside;
mod replay;
mod result;
mod revisit;
mod run;
mod scenario;
#[cfg(test)]
mod testing;
mod text;

pub use contain::Contain;
pub use cover::Cover;
pub use error::{Error, Result};
pub use map::{Map, Network, Place};
pub use number::layer::Layer;
pub use replay::risk::{Risk, Test};
pub use replay::simulate::Simulate;
pub use replay::spread::Spread;
pub use result::objective::Objective;
pub use result::outcome::{Coverage, CurvePoint, Outcome, Plan, Site, Stat, Status};
pub use run::search::{Progress, Search};
pub use scenario::given::{Chance, Scenario};

pub mod internal;
