//! The legend under a picture's map.

use super::shape::{LETTER, LINE, Point, Shape, Style};
use crate::legend::Entry;
use crate::palette::{Ink, SHADES};
use crate::role::Role;
use crate::scene::Scene;

/// The side of a swatch.
const SWATCH: f64 = 14.0;
/// The radius of a mark in a swatch's place.
const MARK_RADIUS: f64 = 6.0;
/// The width of each shade in the swatch for the times.
const SHADE_WIDTH: f64 = 2.0;
/// From a swatch to its label.
const LABEL_GAP: f64 = 6.0;
/// The letters' worth of space that an entry takes besides its swatch and its label.
const SPACING: usize = 3;
/// How much of that space may lie beyond the end of a line.
const OVERHANG: f64 = 2.0 * LETTER;

pub(super) struct Legend {
    /// Each entry, with the middle of its left edge.
    entries: Vec<(Point, Entry)>,
    pub height: f64,
}

impl Legend {
    /// Fills lines that are `width` long.
    pub fn new(scene: &Scene, width: f64) -> Self {
        let mut entries = Vec::new();
        let mut x = 0.0;
        let mut y = LINE;
        for entry in scene.legend(&scene.view) {
            let length = swatch_width(entry.role) + LETTER * (entry.label.len() + SPACING) as f64;
            if x > 0.0 && x + length > width + OVERHANG {
                x = 0.0;
                y += LINE;
            }
            entries.push(([x, y], entry));
            x += length;
        }
        Self { entries, height: y }
    }

    pub fn draw(&self, [left, top]: Point, shapes: &mut Vec<Shape>) {
        for ([across, down], Entry { role, label, inks }) in &self.entries {
            let [x, y] = [left + across, top + down];
            draw_swatch(*role, inks, [x, y], shapes);
            let at = [x + swatch_width(*role) + LABEL_GAP, y];
            shapes.push(Shape::text(at, label, Style::Plain));
        }
    }
}

fn swatch_width(role: Role) -> f64 {
    if role == Role::Reached {
        SHADE_WIDTH * f64::from(SHADES)
    } else {
        SWATCH
    }
}

fn draw_swatch(role: Role, inks: &[Ink], [left, middle]: Point, shapes: &mut Vec<Shape>) {
    let look = role.look();
    let top = middle - SWATCH / 2.0;
    if let Some(mark) = look.mark {
        let centre = [left + SWATCH / 2.0, middle];
        shapes.push(Shape::mark(mark, centre, MARK_RADIUS, look.ink));
    } else {
        let width = swatch_width(role) / inks.len() as f64;
        for (at, &ink) in inks.iter().enumerate() {
            shapes.push(Shape::rectangle(
                [left + width * at as f64, top],
                [width.ceil(), SWATCH],
                ink,
            ));
        }
    }
}
