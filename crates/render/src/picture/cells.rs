//! A grid in a picture: its cells, the borders between the sites' areas, and the times that fit.

use super::bitmap::Bitmap;
use super::placement::{Cells, Placement};
use super::shape::{LETTER, Shape, Style};
use crate::palette::{self, PAPER, TEXT};
use crate::role::Role;
use crate::scene::Scene;
use crate::view::View;
use crate::words::number;

/// Cells from this size on have lines between them.
const LINED_CELL: usize = 14;
/// Cells from this size on show their time, where it fits.
const TIMED_CELL: usize = 20;
/// On a ground that is darker than this grey, digits are white.
const DARK: f64 = 135.0;
/// Borders with more pieces than this would cover the areas, and are left out.
const MOST_BORDER_PIECES: usize = 20_000;

pub(super) struct Grid<'a> {
    pub scene: &'a Scene<'a>,
    pub view: &'a View<'a>,
    pub placement: &'a Placement,
    pub cells: Cells,
}

impl Grid<'_> {
    pub fn shapes(&self, now: f64) -> Vec<Shape> {
        let scale = self.cells.scale;
        let [width, height] = self.counts();
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| self.scene.ink_in(self.view, self.index(x, y), now)));
        }
        let bitmap = Bitmap {
            width,
            height,
            pixels,
        };
        let mut shapes = vec![Shape::Pixels {
            corner: [0.0; 2],
            bitmap,
            scale,
        }];
        if scale >= LINED_CELL {
            self.draw_lines(&mut shapes);
        }
        if self.scene.subject.has_sites() && now >= self.view.end {
            shapes.extend(self.borders());
        }
        if scale >= TIMED_CELL {
            self.draw_times(now, &mut shapes);
        }
        shapes
    }

    /// The columns and the rows that are drawn.
    fn counts(&self) -> [usize; 2] {
        self.placement
            .size
            .map(|side| side as usize / self.cells.scale)
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y * self.cells.columns + x) * self.cells.step
    }

    fn draw_lines(&self, shapes: &mut Vec<Shape>) {
        let scale = self.cells.scale;
        let [width, height] = self.placement.size;
        for x in (scale..width as usize).step_by(scale) {
            shapes.push(Shape::rectangle([x as f64, 0.0], [1.0, height], PAPER));
        }
        for y in (scale..height as usize).step_by(scale) {
            shapes.push(Shape::rectangle([0.0, y as f64], [width, 1.0], PAPER));
        }
    }

    /// These tell the areas apart where there is no colour.
    fn borders(&self) -> Vec<Shape> {
        let area = |x: usize, y: usize| {
            let index = self.index(x, y);
            let place = self.scene.subject.map.place(index)?;
            self.view
                .spread
                .origin(place)
                .filter(|_| self.view.roles[index] != Role::Later)
        };
        let ink = if self.cells.scale >= LINED_CELL {
            TEXT
        } else {
            PAPER
        };
        let side = self.cells.scale as f64;
        let [width, height] = self.counts();
        let mut pieces = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let Some(own) = area(x, y) else { continue };
                let corner = [x as f64 * side, y as f64 * side];
                if x > 0 && area(x - 1, y).is_some_and(|other| other != own) {
                    pieces.push(Shape::rectangle(corner, [1.0, side], ink));
                }
                if y > 0 && area(x, y - 1).is_some_and(|other| other != own) {
                    pieces.push(Shape::rectangle(corner, [side, 1.0], ink));
                }
            }
            if pieces.len() > MOST_BORDER_PIECES {
                return Vec::new();
            }
        }
        pieces
    }

    fn draw_times(&self, now: f64, shapes: &mut Vec<Shape>) {
        let colours = palette::colours();
        for (index, &role) in self.view.roles.iter().enumerate() {
            if matches!(role, Role::Reached | Role::Later)
                && let Some(time) = self.scene.subject.arrival(index)
                && time <= now
                && (number(time).len() as f64) * LETTER < self.cells.scale as f64
            {
                let ground = colours[usize::from(self.scene.ink_in(self.view, index, now))];
                let ink = if palette::grey(ground) < DARK {
                    PAPER
                } else {
                    TEXT
                };
                let at = self.placement.centre(index);
                shapes.push(Shape::inked_text(at, number(time), Style::Centred, ink));
            }
        }
    }
}
