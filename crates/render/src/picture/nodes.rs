//! A network, a table or a set of points in a picture: its nodes, and the lines between them.

use spreadlab_core::internal::map::{Links, data, each_link};
use spreadlab_core::{Map, Place};

use super::bitmap::Bitmap;
use super::paint;
use super::placement::Placement;
use super::shape::Shape;
use crate::palette::{FAINT_LINK, Ink, LINK};
use crate::role::{Mark, Role};
use crate::scene::Scene;
use crate::view::View;

/// A network with more shapes than this is painted, lest an SVG file grow with it.
const MOST_SHAPES: usize = 60_000;
/// More links than this are drawn thin, and a diagram leaves most of them out.
const MANY_LINKS: usize = 1_500;
/// A diagram that shows more links than this draws them faintly, and with more than the next, not at all.
const BUSY_DIAGRAM: usize = 300;
const MOST_DIAGRAM_LINKS: usize = 20_000;
/// Up to so many places of a table or of a set of points are joined to their sites.
const MOST_SPOKES: usize = 1_000;
/// The width of a street that shows its time.
const STREET: f64 = 2.0;
/// Nodes from this radius on have an outline, which keeps the pale ones in sight.
const OUTLINED_NODE: f64 = 1.5;

/// Says so if a diagram of `map` leaves links out.
pub(super) fn note(map: &Map) -> Option<&'static str> {
    (links(map) > MANY_LINKS).then_some("Links that lead to no wall, site or source are left out.")
}

/// The number of links that chain into paths.
fn links(map: &Map) -> usize {
    match data(map).links {
        Links::Network { .. } => data(map).stored_links(),
        _ => 0,
    }
}

pub(super) struct Network<'a> {
    pub scene: &'a Scene<'a>,
    pub view: &'a View<'a>,
    pub placement: &'a Placement,
    pub radius: f64,
}

impl Network<'_> {
    pub fn shapes(&self, now: f64) -> Vec<Shape> {
        let map = self.scene.subject.map;
        let mut shapes = Vec::new();
        if map.layer_len() + self.links() <= MOST_SHAPES {
            self.draw(now, &mut |shape| shapes.push(shape));
            return shapes;
        }
        let mut bitmap = Bitmap::blank(self.placement.size.map(|side| side as usize));
        self.draw(now, &mut |shape| paint::shape(&mut bitmap, &shape));
        vec![Shape::Pixels {
            corner: [0.0; 2],
            bitmap,
            scale: 1,
        }]
    }

    fn links(&self) -> usize {
        links(self.scene.subject.map)
    }

    fn draw(&self, now: f64, add: &mut impl FnMut(Shape)) {
        if self.links() == 0 {
            self.draw_spokes(now, add);
        } else if self.placement.schematic().is_some() {
            self.draw_diagram_links(add);
        } else {
            self.draw_streets(now, add);
        }
        for place in self.scene.subject.map.places() {
            let centre = self.placement.centre(place.index());
            if self.radius >= OUTLINED_NODE {
                add(Shape::mark(Mark::Disc, centre, self.radius + 1.0, LINK));
            }
            let ink = self.scene.ink_in(self.view, place.index(), now);
            add(Shape::mark(Mark::Disc, centre, self.radius, ink));
        }
    }

    fn line(&self, ends: [Place; 2], width: f64, ink: Ink) -> Shape {
        let ends = ends.map(|end| self.placement.centre(end.index()));
        Shape::Line { ends, width, ink }
    }

    fn is_reached(&self, place: Place, now: f64) -> bool {
        self.view.roles[place.index()] != Role::Later
            && self
                .view
                .spread
                .arrival(place)
                .is_some_and(|time| time <= now)
    }

    /// A link within one area takes the ink of an end.
    fn draw_streets(&self, now: f64, add: &mut impl FnMut(Shape)) {
        let width = if self.links() > MANY_LINKS {
            1.0
        } else {
            STREET
        };
        let origin = |place: Place| self.view.spread.origin(place);
        each_link(self.scene.subject.map, |from, to| {
            let ends = [from, to];
            let is_inside = ends.iter().all(|&end| self.is_reached(end, now))
                && (origin(from) == origin(to) || !self.scene.subject.has_sites());
            let timed = ends
                .iter()
                .find(|end| self.view.roles[end.index()] == Role::Reached);
            add(match timed.filter(|_| is_inside) {
                Some(end) => self.line(ends, width, self.scene.ink_in(self.view, end.index(), now)),
                None => self.line(ends, 1.0, LINK),
            });
        });
    }

    /// Of many links, only those near the plan are drawn: at a wall or a site, or at a source.
    fn draw_diagram_links(&self, add: &mut impl FnMut(Shape)) {
        let are_few = self.links() <= MANY_LINKS;
        let is_near = |end: &Place| {
            let role = self.view.roles[end.index()];
            role.is_wall() || role.is_origin()
        };
        let mut shown = Vec::new();
        each_link(self.scene.subject.map, |from, to| {
            if are_few || [from, to].iter().any(is_near) {
                shown.push([from, to]);
            }
        });
        let is_busy = shown.len() > BUSY_DIAGRAM;
        if shown.len() <= MOST_DIAGRAM_LINKS {
            for ends in shown {
                add(self.line(ends, 1.0, if is_busy { FAINT_LINK } else { LINK }));
            }
        }
    }

    fn draw_spokes(&self, now: f64, add: &mut impl FnMut(Shape)) {
        let map = self.scene.subject.map;
        if map.layer_len() > MOST_SPOKES {
            return;
        }
        for place in map.places().filter(|&place| self.is_reached(place, now)) {
            if let Some(site) = self.view.spread.origin(place) {
                add(self.line([site, place], 1.0, LINK));
            }
        }
    }
}
