//! Numbers and names beside places, each where it covers no mark and no other label.

use spreadlab_core::internal::text::printable;

use super::font;
use super::markers::Marker;
use super::shape::{Area, Point, Shape, Style};
use crate::palette::{PAPER, TEXT};

/// The space between a label's letters and its edge.
const PADDING: f64 = 2.0;
const HEIGHT: f64 = 15.0;
/// The gaps between a mark and its label that are tried. From the second on, a line joins them.
const GAPS: [f64; 6] = [1.0, 8.0, 16.0, 26.0, 40.0, 60.0];
/// The sides of a mark that are tried, the best first.
const SIDES: [Point; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];

pub(super) struct Label {
    pub text: String,
    pub area: Area,
    /// The place that it names, if that is too far off to go without a line.
    leads_to: Option<Point>,
}

/// A text for the place at `centre`, whose mark or node has a `radius`.
pub(super) struct Wish {
    pub text: String,
    pub centre: Point,
    pub radius: f64,
}

pub(super) struct Labels {
    size: Point,
    /// What no label may cover.
    obstacles: Vec<Area>,
    /// What a label covers only if it has no other place.
    nodes: Vec<Area>,
    pub placed: Vec<Label>,
}

impl Labels {
    /// For a map of some `size`.
    pub fn new(size: Point, markers: &[Marker], nodes: Vec<Area>) -> Self {
        let area = |marker: &Marker| Area::around(marker.centre, [marker.radius; 2]);
        Self {
            size,
            obstacles: markers.iter().map(area).collect(),
            nodes,
            placed: Vec::new(),
        }
    }

    /// Places all the wishes, or none of them.
    pub fn place_all(&mut self, wishes: Vec<Wish>) -> bool {
        let before = self.placed.len();
        let own = |wish: &Wish| Area::around(wish.centre, [wish.radius; 2]);
        self.obstacles.extend(wishes.iter().map(own));
        for wish in wishes {
            let Some(label) = self.free_spot(wish) else {
                self.placed.truncate(before);
                return false;
            };
            self.placed.push(label);
        }
        true
    }

    fn free_spot(
        &self,
        Wish {
            text,
            centre,
            radius,
        }: Wish,
    ) -> Option<Label> {
        let text = printable(&text);
        let half = [
            font::width(&text, Style::Plain) / 2.0 + PADDING,
            HEIGHT / 2.0,
        ];
        let gaps = |nodes| GAPS.map(|gap| (gap, nodes));
        for (gap, nodes) in [&self.nodes[..], &[]].into_iter().flat_map(gaps) {
            for side in SIDES {
                let middle =
                    [0, 1].map(|axis| centre[axis] + side[axis] * (radius + gap + half[axis]));
                let area = Area::around(middle, half);
                if self.is_free(&area) && !nodes.iter().any(|node| node.overlaps(&area)) {
                    let leads_to = (gap > GAPS[0]).then_some(centre);
                    return Some(Label {
                        text,
                        area,
                        leads_to,
                    });
                }
            }
        }
        None
    }

    fn is_free(&self, area: &Area) -> bool {
        let is_inside =
            (0..2).all(|axis| area.low[axis] >= 0.0 && area.high[axis] <= self.size[axis]);
        let labels = self.placed.iter().map(|label| &label.area);
        is_inside
            && !labels
                .chain(&self.obstacles)
                .any(|other| other.overlaps(area))
    }

    /// The lines, which go under the marks.
    pub fn draw_lines(&self, shapes: &mut Vec<Shape>) {
        for label in &self.placed {
            if let Some(place) = label.leads_to {
                shapes.push(Shape::hairline(place, label.area.centre(), TEXT));
            }
        }
    }

    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        for Label { text, area, .. } in &self.placed {
            shapes.push(Shape::rectangle(area.low, area.size(), PAPER));
            shapes.push(Shape::text(area.centre(), text, Style::Centred));
        }
    }
}
