//! The Laboratory puzzles: boards, two ways to solve them, a generator and a judge.
//!
//! This crate is internal: use `spreadlab::puzzle`, which re-exports what stands at this crate's root
//! and keeps it stable. [`judge`] serves the command line and may change at any time.

mod board;
mod exhaustive;
mod general;
mod generate;
pub mod judge;
mod parse;
mod problem;
mod shifts;
mod solve;
#[cfg(test)]
mod tests;
mod viruses;
mod walls;

pub use board::Board;
pub use generate::Shape;
pub use problem::Problem;
pub use solve::{Answer, Method};
