//! How large nodes and marks are drawn, and when marks are left out. The page's script is handed
//! [`SIZES`] and each role's limit, so that it draws by the same numbers as the pictures.

use serde::Serialize;

use crate::role::{Mark, Role};

/// Lengths are in pixels.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sizes {
    /// The radius of a node is this over the root of the number of nodes, within the next two.
    pub node_scale: f64,
    pub least_node_radius: f64,
    pub most_node_radius: f64,
    /// A node takes the room of a cell that is this many times its radius wide.
    pub cell_per_node_radius: f64,
    /// The radius of a mark, as a share of a cell's width.
    pub mark_share: f64,
    /// A mark never shrinks below a radius that is easy to find.
    pub least_mark_radius: f64,
    /// The same for a ring, and for the marks of a crowd.
    pub least_small_mark_radius: f64,
    /// More marks of one role than this are a crowd.
    pub crowd: usize,
    /// The pale rim that sets a mark off from any ground.
    pub rim: f64,
    /// A role with more places than this is not marked.
    #[serde(skip)]
    most_marks: usize,
    /// The same on a grid for a role that shows by its ink too, and is not the answer.
    #[serde(skip)]
    pub most_minor_marks: usize,
}

pub(crate) const SIZES: Sizes = Sizes {
    node_scale: 80.0,
    least_node_radius: 1.0,
    most_node_radius: 6.0,
    cell_per_node_radius: 4.0,
    mark_share: 0.34,
    least_mark_radius: 5.0,
    least_small_mark_radius: 2.5,
    crowd: 200,
    rim: 2.0,
    most_marks: 60_000,
    most_minor_marks: 60,
};

impl Sizes {
    pub fn node_radius(&self, nodes: usize) -> f64 {
        let radius = self.node_scale / (nodes as f64).sqrt();
        radius.clamp(self.least_node_radius, self.most_node_radius)
    }

    /// The radius of each of `count` marks on cells that are `cell` wide.
    pub fn mark_radius(&self, mark: Mark, count: usize, cell: f64) -> f64 {
        let least = if mark == Mark::Ring || count > self.crowd {
            self.least_small_mark_radius
        } else {
            self.least_mark_radius
        };
        (cell * self.mark_share).max(least)
    }

    /// With more places than this, `role` is not marked.
    pub fn most_marks_of(&self, role: Role, is_grid: bool) -> usize {
        if is_grid && !role.is_answer() && role != Role::Candidate {
            self.most_minor_marks
        } else {
            self.most_marks
        }
    }
}
