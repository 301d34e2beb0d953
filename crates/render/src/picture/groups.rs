//! Frames that point to marks which are too small to find: round every group of them, or round none.

use super::markers::Marker;
use super::shape::{Area, Point, Shape};
use crate::palette::{Ink, PAPER};
use crate::role::Role;

/// From a mark to its frame.
const PADDING: f64 = 8.0;
/// With more frames than this, they would hide the map.
const MOST_FRAMES: usize = 80;
/// Before they have all been merged, there may be this many.
const MOST_UNMERGED: usize = 10 * MOST_FRAMES;
const LINE_WIDTH: f64 = 2.0;

/// The frames for the markers of a role on a map of some `size`. No two of them overlap.
pub(super) fn frames(markers: &[Marker], role: Role, size: Point) -> Vec<Area> {
    let own = || markers.iter().filter(|marker| marker.role == role);
    if !own().any(|marker| marker.is_small) {
        return Vec::new();
    }
    let mut frames: Vec<Area> = Vec::new();
    for marker in own() {
        let mut frame = Area::around(marker.centre, [marker.radius + PADDING; 2]);
        while let Some(at) = frames.iter().position(|other| other.overlaps(&frame)) {
            frame = frame.joined(&frames.swap_remove(at));
        }
        frames.push(frame);
        if frames.len() > MOST_UNMERGED {
            break;
        }
    }
    // A frame round most of the map points to nothing.
    let is_vast = |frame: &Area| (0..2).all(|axis| frame.size()[axis] > size[axis] / 2.0);
    if frames.len() > MOST_FRAMES || frames.iter().any(is_vast) {
        frames.clear();
    }
    frames
}

pub(super) fn draw(frame: &Area, ink: Ink, shapes: &mut Vec<Shape>) {
    let Area {
        low: [left, top],
        high: [right, bottom],
    } = *frame;
    for (half, ink) in [(LINE_WIDTH, PAPER), (LINE_WIDTH / 2.0, ink)] {
        let [width, height] = frame.size().map(|side| side + 2.0 * half);
        for y in [top, bottom] {
            shapes.push(Shape::rectangle(
                [left - half, y - half],
                [width, 2.0 * half],
                ink,
            ));
        }
        for x in [left, right] {
            shapes.push(Shape::rectangle(
                [x - half, top - half],
                [2.0 * half, height],
                ink,
            ));
        }
    }
}
