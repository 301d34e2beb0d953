//! Exact answers to two questions about anything that spreads over a map or a network:
//!
//! - [`Contain`]: with a budget of walls, what is the most that can be kept safe?
//! - [`Cover`]: with a number of sites, how soon can everything be reached?
//!
//! A [`Map`] is built in memory or read by a [`Reader`]. A question is solved under the limits of a
//! [`Search`], and its [`Outcome`] holds a plan and a proven bound. [`Simulate`] spreads without
//! searching, a [`Report`] shows or saves a result, and [`puzzle`] solves the Laboratory puzzles.
//!
//! ```
//! use spreadlab::{Contain, Network, Report, Search};
//! // well - mill - ford - keep
//! let mut roads = Network::undirected();
//! let places = ["well", "mill", "ford", "keep"].map(|id| roads.place(id));
//! for pair in places.windows(2) {
//!     roads.link(pair[0], pair[1], 1.0);
//! }
//! let map = roads.build()?;
//!
//! let outcome = Contain::new(&map).sources([map.node("well")?]).budget(1.0).solve(Search::new())?;
//! assert_eq!((outcome.value(), outcome.bound), (Some(2.0), Some(2.0)));
//! assert!(Report::new(&map, &outcome).to_string().contains("1 wall at mill"));
//! # Ok::<(), spreadlab::Error>(())
//! ```
//!
//! The model is connectivity and travel time. It is not a forecast of fire or disease.

// The binary and the Python package share these two. They are not part of the library.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod allocator;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod serve;

#[cfg(feature = "cli")]
pub use serve::{Workbench, serve};
pub use spreadlab_core::{
    Chance, Contain, Cover, Coverage, CurvePoint, Error, Layer, Map, Network, Objective, Outcome,
    Place, Plan, Progress, Result, Risk, Scenario, Search, Simulate, Site, Spread, Stat, Status,
    Test,
};
pub use spreadlab_formats::{Format, Point, Reader, Remarks, Saved};
pub use spreadlab_render::{Inspection, Report};

/// The Laboratory puzzles of the Baekjoon Online Judge. [`Board`](puzzle::Board) has an example.
pub mod puzzle {
    pub use spreadlab_puzzle::{Answer, Board, Lang, Method, Problem, Shape};
    pub use spreadlab_tutor::{Check, Checked, lesson};
}

/// Runs the Rust samples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
