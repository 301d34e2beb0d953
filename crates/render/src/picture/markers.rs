//! The marks on a map. A mark is made easy to find only as far as it then covers no other.

use std::collections::BTreeMap;

use super::placement::{Placement, Places};
use super::shape::{Point, Shape};
use crate::marks::SIZES;
use crate::palette::PAPER;
use crate::role::{Mark, Role};
use crate::view::View;

/// Marks that lie further apart than this never touch.
const REACH: f64 = 24.0;
/// A mark with less than this radius has no shape, and is left to the ink of its place.
const LEAST_SHAPE: f64 = 3.0;
/// The radius of a wall on the smallest cells.
const LEAST_WALL: f64 = 1.5;
/// The pale rim that sets a mark off from its ground.
const RIM: f64 = 1.0;
/// How much larger than its node a mark is.
const NODE_MARGIN: f64 = 1.0;

pub(super) struct Marker {
    pub index: usize,
    pub role: Role,
    pub centre: Point,
    pub radius: f64,
    /// Whether a neighbour left it too little room to be found at a glance.
    pub is_small: bool,
}

/// The markers of a view, the topmost last.
pub(super) fn markers(view: &View, placement: &Placement) -> Vec<Marker> {
    let mut of_role = vec![Vec::new(); Role::ALL.len()];
    for (index, &role) in view.roles.iter().enumerate() {
        if role.look().mark.is_some() {
            of_role[role as usize].push(index);
        }
    }
    let crowd = Crowd::new(
        of_role
            .iter()
            .flatten()
            .map(|&index| placement.centre(index)),
    );
    let mut markers = Vec::new();
    for (role, indices) in Role::ALL.into_iter().zip(&of_role) {
        let Some(mark) = role.look().mark else {
            continue;
        };
        if indices.len() > SIZES.most_marks_of(role, false) {
            continue;
        }
        let [least, wanted] = radii(role, mark, indices.len(), placement);
        for &index in indices {
            let centre = placement.centre(index);
            let room = if wanted > least {
                crowd.nearest(centre) / 2.0 - RIM
            } else {
                least
            };
            let radius = room.min(wanted).max(least);
            // A village of small cells shows better by its ink alone.
            if role.matters() && radius < wanted && matches!(placement.places, Places::Cells(_)) {
                continue;
            }
            markers.push(Marker {
                index,
                role,
                centre,
                radius,
                is_small: radius < LEAST_SHAPE,
            });
        }
    }
    markers
}

/// The radius of a mark in a crowd, and that of one which stands alone.
fn radii(role: Role, mark: Mark, count: usize, placement: &Placement) -> [f64; 2] {
    let [own, wanted] = match &placement.places {
        Places::Cells(cells) => {
            let cell = cells.scale as f64;
            let wanted = SIZES.mark_radius(mark, count, cell);
            if role.is_wall() {
                // A larger wall would hide the gap that it closes.
                return [(cell / 2.0).clamp(LEAST_WALL, wanted); 2];
            }
            [cell * SIZES.mark_share, wanted]
        }
        Places::Nodes(nodes) => {
            let own = nodes.radius + NODE_MARGIN;
            [own, SIZES.mark_radius(mark, count, 0.0).max(own)]
        }
    };
    // A site has no ink of its own.
    let is_site = matches!(role, Role::NewSite | Role::OldSite);
    [
        if is_site {
            own.max(LEAST_SHAPE.min(wanted))
        } else {
            own
        },
        wanted,
    ]
}

/// `is_waiting` says of an index whether the spread is still on its way there.
pub(super) fn draw(
    markers: &[Marker],
    is_waiting: impl Fn(usize) -> bool,
    shapes: &mut Vec<Shape>,
) {
    // All rims come first, so that none cuts into the mark beside it.
    let mut marks = Vec::new();
    for marker in markers {
        let Marker {
            role,
            centre,
            radius,
            ..
        } = *marker;
        let look = role.so_far(is_waiting(marker.index)).look();
        let is_needed = role.is_wall() || role.is_origin() || role == Role::Candidate;
        let Some(mark) = look.mark.filter(|_| is_needed || !marker.is_small) else {
            continue;
        };
        if mark != Mark::Ring && (role.is_answer() || !marker.is_small) {
            shapes.push(Shape::mark(mark, centre, radius + RIM, PAPER));
        }
        marks.push(Shape::mark(mark, centre, radius.max(RIM), look.ink));
    }
    shapes.extend(marks);
}

/// The marked pixels, by squares of the side [`REACH`], each with the number of marks on it.
struct Crowd(BTreeMap<[i64; 2], BTreeMap<[i64; 2], usize>>);

impl Crowd {
    fn new(centres: impl Iterator<Item = Point>) -> Self {
        let mut crowd = Self(BTreeMap::new());
        for centre in centres {
            let square = crowd
                .0
                .entry(centre.map(|at| (at / REACH) as i64))
                .or_default();
            *square.entry(centre.map(|at| at as i64)).or_default() += 1;
        }
        crowd
    }

    /// The distance from one of the marks to the nearest other, or infinity if that is far.
    fn nearest(&self, centre: Point) -> f64 {
        let [column, row] = centre.map(|at| (at / REACH) as i64);
        let own = centre.map(|at| at as i64);
        let mut nearest = f64::INFINITY;
        for down in [0, -1, 1] {
            for across in [0, -1, 1] {
                for (&pixel, &count) in self
                    .0
                    .get(&[column + across, row + down])
                    .into_iter()
                    .flatten()
                {
                    if pixel != own || count > 1 {
                        let [x, y] = [0, 1].map(|axis| (pixel[axis] - own[axis]) as f64);
                        nearest = nearest.min(x.hypot(y));
                    }
                }
                // Nothing nearer would make the mark any smaller.
                if nearest <= LEAST_SHAPE {
                    return nearest;
                }
            }
        }
        nearest
    }
}
