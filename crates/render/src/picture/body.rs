//! The map within a picture: its cells or its nodes, and the marks on them.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Links, data, each_link};

use super::bitmap::Bitmap;
use super::paint;
use super::shape::{LETTER, MARGIN, Point, Shape, Style};
use crate::flat::Flattened;
use crate::marks::SIZES;
use crate::palette::{FAINT_LINK, Ink, LINK, PAPER};
use crate::role::{Mark, Role};
use crate::scene::Scene;
use crate::view::View;
use crate::words::number;

/// A grid with a longer side than this is thinned out.
const LONGEST_SIDE: usize = 2048;
const LARGEST_CELL: usize = 48;
/// Cells from this size on have lines between them.
const LINED_CELL: usize = 14;
/// Cells from this size on show their time, where it fits.
const TIMED_CELL: usize = 20;
/// A network with more shapes than this is painted, lest an SVG file grow with it.
const MOST_SHAPES: usize = 60_000;

/// Among cells smaller than this, a new wall is hard to find, and gets a halo.
const TINY_CELL: f64 = 4.0;
const HALO_RADIUS: f64 = 18.0;
/// A wall this near to the centre of a halo gets none of its own.
const HALO_DISTANCE: f64 = 30.0;
/// Only the first walls are given halos.
const MOST_HALOED: usize = 200;

pub(super) struct Body<'a> {
    scene: &'a Scene<'a>,
    view: View<'a>,
    pub size: Point,
    places: Places,
}

enum Places {
    Cells(Cells),
    Nodes { centres: Vec<Point>, radius: f64 },
}

/// Of a grid, every `step`th row and column is drawn, with cells of `scale` pixels.
#[derive(Clone, Copy)]
struct Cells {
    columns: usize,
    step: usize,
    scale: usize,
}

impl<'a> Body<'a> {
    /// The map is enlarged towards a `side` of so many pixels.
    pub fn new(scene: &'a Scene<'a>, view: View<'a>, side: usize) -> Fallible<Self> {
        let map = scene.subject.map;
        if let Some((rows, columns)) = map.shape() {
            let longer = rows.max(columns).max(1);
            let step = longer.div_ceil(LONGEST_SIDE);
            let scale = ((side + longer / 2) / longer).clamp(1, LARGEST_CELL);
            return Ok(Self {
                scene,
                view,
                size: [columns, rows].map(|cells| (cells.div_ceil(step) * scale) as f64),
                places: Places::Cells(Cells {
                    columns,
                    step,
                    scale,
                }),
            });
        }
        let Flattened { points, size, .. } = Flattened::of(scene.subject);
        let in_pixels = |point: Point| point.map(|share| MARGIN + share * side as f64);
        Ok(Self {
            scene,
            view,
            size: size.map(|share| share * side as f64 + 2.0 * MARGIN),
            places: Places::Nodes {
                centres: points.into_iter().map(in_pixels).collect(),
                radius: SIZES.node_radius(map.places().count()),
            },
        })
    }

    /// The map with its top left at `corner`, once the spread has run for `now`.
    pub fn draw(&self, corner: Point, now: f64, shapes: &mut Vec<Shape>) {
        match self.places {
            Places::Cells(cells) => self.draw_cells(cells, corner, now, shapes),
            Places::Nodes { radius, .. } => self.draw_network(radius, corner, now, shapes),
        }
        for role in Role::ALL {
            self.draw_marks(role, corner, shapes);
        }
    }

    /// The centre of an index of the map.
    fn centre(&self, index: usize, [left, top]: Point) -> Point {
        let [x, y] = match &self.places {
            Places::Cells(Cells {
                columns,
                step,
                scale,
            }) => {
                let middle = |cell: usize| ((cell / step) as f64 + 0.5) * *scale as f64;
                [middle(index % columns), middle(index / columns)]
            }
            Places::Nodes { centres, .. } => centres[index],
        };
        [left + x, top + y]
    }

    fn draw_cells(&self, cells: Cells, corner: Point, now: f64, shapes: &mut Vec<Shape>) {
        let Cells {
            columns,
            step,
            scale,
        } = cells;
        let [width, height] = self.size.map(|side| side as usize / scale);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend(
                (0..width).map(|x| self.scene.ink_in(&self.view, (y * columns + x) * step, now)),
            );
        }
        let bitmap = Bitmap {
            width,
            height,
            pixels,
        };
        shapes.push(Shape::Pixels {
            corner,
            bitmap,
            scale,
        });
        if scale >= LINED_CELL {
            self.draw_lines(scale, corner, shapes);
        }
        if scale >= TIMED_CELL {
            self.draw_times(scale, corner, now, shapes);
        }
    }

    fn draw_lines(&self, scale: usize, [left, top]: Point, shapes: &mut Vec<Shape>) {
        let [width, height] = self.size;
        for across in (scale..width as usize).step_by(scale) {
            let x = left + across as f64;
            shapes.push(Shape::hairline([x, top], [x, top + height], PAPER));
        }
        for down in (scale..height as usize).step_by(scale) {
            let y = top + down as f64;
            shapes.push(Shape::hairline([left, y], [left + width, y], PAPER));
        }
    }

    fn draw_times(&self, scale: usize, corner: Point, now: f64, shapes: &mut Vec<Shape>) {
        for (index, &role) in self.view.roles.iter().enumerate() {
            if role == Role::Reached
                && let Some(time) = self.scene.subject.arrival(index)
                && time <= now
            {
                let time = number(time);
                if time.len() as f64 * LETTER < scale as f64 {
                    shapes.push(Shape::text(
                        self.centre(index, corner),
                        time,
                        Style::Centred,
                    ));
                }
            }
        }
    }

    fn draw_network(&self, radius: f64, corner: Point, now: f64, shapes: &mut Vec<Shape>) {
        let map = self.scene.subject.map;
        if map.layer_len() + data(map).stored_links() <= MOST_SHAPES {
            self.links_and_nodes(radius, corner, now, |shape| shapes.push(shape));
            return;
        }
        let mut bitmap = Bitmap::blank(self.size.map(|side| side as usize));
        self.links_and_nodes(radius, [0.0; 2], now, |shape| {
            paint::shape(&mut bitmap, &shape)
        });
        shapes.push(Shape::Pixels {
            corner,
            bitmap,
            scale: 1,
        });
    }

    fn links_and_nodes(&self, radius: f64, corner: Point, now: f64, mut add: impl FnMut(Shape)) {
        let map = self.scene.subject.map;
        if let Links::Network { .. } = data(map).links {
            let ink = if data(map).stored_links() > 2000 {
                FAINT_LINK
            } else {
                LINK
            };
            each_link(map, |from, to| {
                let [from, to] = [from, to].map(|end| self.centre(end.index(), corner));
                add(Shape::hairline(from, to, ink));
            });
        }
        for place in map.places() {
            let centre = self.centre(place.index(), corner);
            let ink = self.scene.ink_in(&self.view, place.index(), now);
            add(Shape::mark(Mark::Disc, centre, radius, ink));
        }
    }

    fn draw_marks(&self, role: Role, corner: Point, shapes: &mut Vec<Shape>) {
        let look = role.look();
        let Some(mark) = look.mark else {
            return;
        };
        let mut centres = Vec::new();
        for (index, &own) in self.view.roles.iter().enumerate() {
            if own == role {
                centres.push(self.centre(index, corner));
            }
        }
        centres.dedup();
        let is_grid = matches!(self.places, Places::Cells(_));
        if centres.len() > SIZES.most_marks_of(role, is_grid) {
            return;
        }
        let cell = match self.places {
            Places::Cells(cells) => cells.scale as f64,
            Places::Nodes { radius, .. } => SIZES.cell_per_node_radius * radius,
        };
        let radius = SIZES.mark_radius(mark, centres.len(), cell);
        // All rims come first, so that none cuts into the mark beside it.
        if mark != Mark::Ring {
            for &centre in &centres {
                shapes.push(Shape::mark(mark, centre, radius + SIZES.rim, PAPER));
            }
        }
        for &centre in &centres {
            shapes.push(Shape::mark(mark, centre, radius, look.ink));
        }
        if role == Role::NewWall && cell < TINY_CELL {
            draw_halos(&centres, look.ink, shapes);
        }
    }
}

fn draw_halos(walls: &[Point], ink: Ink, shapes: &mut Vec<Shape>) {
    let mut haloed: Vec<Point> = Vec::new();
    for &[x, y] in walls.iter().take(MOST_HALOED) {
        let is_far = |[other_x, other_y]: &Point| (other_x - x).hypot(other_y - y) > HALO_DISTANCE;
        if haloed.iter().all(is_far) {
            haloed.push([x, y]);
            shapes.push(Shape::mark(
                Mark::Ring,
                [x, y],
                HALO_RADIUS + SIZES.rim,
                PAPER,
            ));
            shapes.push(Shape::mark(Mark::Ring, [x, y], HALO_RADIUS, ink));
        }
    }
}
