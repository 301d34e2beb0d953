//! How the places of a map are joined, and what they are called.

use super::grid::Grid;
use crate::graph::adjacency::Adjacency;

/// The ids of a network's places, in the order of their indices.
pub type Ids = indexmap::IndexSet<Box<str>, foldhash::fast::RandomState>;

/// How places are joined. Times are finite and not negative. Each row of an adjacency is sorted
/// by neighbour, and has no loop and no neighbour twice.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Links {
    /// Each cell is joined to those around it.
    Grid(Grid),
    /// Links that chain into paths.
    Network {
        /// `(to, time)` for each place. An undirected link stands here in both directions.
        out: Adjacency<(u32, f64)>,
        /// Whether a link may lack its reverse.
        directed: bool,
    },
    /// A distance table: `(destination, time)` for each origin. Times do not chain.
    Table(Adjacency<(u32, f64)>),
    /// Points a straight line or a great circle apart, at the coordinates of the map's position.
    Points,
}

impl Links {
    /// Whether a trip passes through other places on its way, so that a wall can stop it.
    pub fn chain(&self) -> bool {
        !matches!(self, Self::Table(_) | Self::Points)
    }
}
