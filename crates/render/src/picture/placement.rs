//! Where each place lies within the map of a picture, in pixels from its top left corner.

use super::shape::{MARGIN, Point};
use crate::flat::Flattened;
use crate::marks::SIZES;
use crate::subject::Subject;

/// A grid with a longer side than this is thinned out.
const LONGEST_SIDE: usize = 2048;
const LARGEST_CELL: usize = 48;
/// A diagram is this many pixels wide for the root of its number of nodes, but no less than the next.
const DIAGRAM_SCALE: f64 = 100.0;
const SMALLEST_DIAGRAM: f64 = 480.0;
/// A diagram spreads its nodes evenly, so that up to this many have room for the next radius.
const MOST_ROOMY_NODES: usize = 12_000;
const ROOMY_RADIUS: f64 = 2.0;
/// The space round the nodes of a network, where their labels can go.
const BORDER: f64 = 1.5 * MARGIN;

pub(super) struct Placement {
    pub size: Point,
    pub places: Places,
}

pub(super) enum Places {
    Cells(Cells),
    Nodes(Nodes),
}

/// Of a grid, every `step`th row and column is drawn, with cells of `scale` pixels.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub columns: usize,
    pub step: usize,
    pub scale: usize,
}

pub(super) struct Nodes {
    pub flat: Flattened,
    /// The pixels that its longer side takes.
    pub side: f64,
    pub radius: f64,
}

impl Placement {
    /// The map is enlarged towards a `side` of so many pixels.
    pub fn new(subject: &Subject, side: usize) -> Self {
        if let Some((rows, columns)) = subject.map.shape() {
            let longer = rows.max(columns).max(1);
            let step = longer.div_ceil(LONGEST_SIDE);
            let scale = ((side + longer / 2) / longer).clamp(1, LARGEST_CELL);
            return Self {
                size: [columns, rows].map(|cells| (cells.div_ceil(step) * scale) as f64),
                places: Places::Cells(Cells {
                    columns,
                    step,
                    scale,
                }),
            };
        }
        let flat = Flattened::of(subject);
        let count = subject.map.places().count();
        let mut side = side as f64;
        let mut radius = SIZES.node_radius(count);
        if flat.schematic.is_some() {
            side = side.min((DIAGRAM_SCALE * (count as f64).sqrt()).max(SMALLEST_DIAGRAM));
            if count <= MOST_ROOMY_NODES {
                radius = radius.max(ROOMY_RADIUS);
            }
        }
        Self {
            size: flat.size.map(|share| (share * side + 2.0 * BORDER).ceil()),
            places: Places::Nodes(Nodes { flat, side, radius }),
        }
    }

    /// The centre of an index of the map.
    pub fn centre(&self, index: usize) -> Point {
        match &self.places {
            Places::Cells(Cells {
                columns,
                step,
                scale,
            }) => {
                let middle = |cell: usize| ((cell / step) as f64 + 0.5) * *scale as f64;
                [middle(index % columns), middle(index / columns)]
            }
            Places::Nodes(Nodes { flat, side, .. }) => {
                flat.points[index].map(|share| BORDER + share * side)
            }
        }
    }

    /// If the positions are made up, the sentence that says so.
    pub fn schematic(&self) -> Option<&'static str> {
        match &self.places {
            Places::Cells(_) => None,
            Places::Nodes(nodes) => nodes.flat.schematic,
        }
    }
}
