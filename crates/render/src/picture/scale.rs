//! The scale bar, for a map whose size on the ground is known.

use spreadlab_core::Map;
use spreadlab_core::internal::map::data;
use spreadlab_formats::internal::geo::{Crs, to_ground};

use super::placement::{Nodes, Placement, Places};
use super::shape::{LETTER, LINE, Point, Shape};
use super::sheet::Sheet;
use crate::length::metres_between;
use crate::palette::TEXT;
use crate::words::number;

/// In pixels.
const LONGEST_BAR: f64 = 160.0;
const THICKNESS: f64 = 2.0;
const END_HEIGHT: f64 = 10.0;
const METRES_PER_KILOMETRE: f64 = 1000.0;
/// Cells whose sides differ by a larger share are not square.
const TOLERANCE: f64 = 0.02;

pub(super) struct ScaleBar {
    pub pixels: f64,
    pub label: String,
}

impl ScaleBar {
    pub fn of(map: &Map, placement: &Placement) -> Option<Self> {
        let position = &data(map).position;
        let [centre, right, below] = middle_pixels(map, placement)?;
        let crs = Crs::new(position.projection.as_ref()).ok();
        let is_curved = position.on_sphere
            || crs
                .as_ref()
                .is_some_and(|crs| crs.in_degrees() || crs.is_mercator());
        let metres_to = |other: Point| metres_between(map, centre, other);
        let per_pixel = metres_to(right).filter(|metres| metres.is_normal())?;
        let metres = round_length(per_pixel * LONGEST_BAR)?;
        let mut label = if metres < METRES_PER_KILOMETRE {
            format!("{} m", number(metres))
        } else {
            format!("{} km", number(metres / METRES_PER_KILOMETRE))
        };
        if is_curved || (metres_to(below)? / per_pixel - 1.0).abs() > TOLERANCE {
            label += ", across the middle of the map";
        }
        Some(Self {
            pixels: (metres / per_pixel).round(),
            label,
        })
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        let mut bar = vec![Shape::rectangle(
            [0.0, (LINE - THICKNESS) / 2.0],
            [self.pixels, THICKNESS],
            TEXT,
        )];
        for left in [0.0, self.pixels - THICKNESS] {
            bar.push(Shape::rectangle(
                [left, (LINE - END_HEIGHT) / 2.0],
                [THICKNESS, END_HEIGHT],
                TEXT,
            ));
        }
        sheet.item(bar, self.pixels + LETTER, &self.label);
        sheet.skip(0.0);
    }
}

/// In the map's coordinates: the middle of the picture, the next pixel to its right, and that below.
fn middle_pixels(map: &Map, placement: &Placement) -> Option<[Point; 3]> {
    let steps = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    match &placement.places {
        Places::Cells(cells) => {
            let transform = data(map).position.transform?;
            let [x, y] = placement.size.map(|side| side / 2.0);
            let per_pixel = cells.step as f64 / cells.scale as f64;
            Some(steps.map(|[across, down]| {
                to_ground(&transform, (y + down) * per_pixel, (x + across) * per_pixel)
            }))
        }
        Places::Nodes(Nodes { flat, side, .. }) => {
            let [low, high] = flat.corners;
            let [x, y] = [0, 1].map(|axis| f64::midpoint(low[axis], high[axis]));
            let per_pixel = flat.units.map(|units| units / side);
            let pixels =
                steps.map(|[across, down]| [x + across * per_pixel[0], y - down * per_pixel[1]]);
            (flat.schematic.is_none() && low != high).then_some(pixels)
        }
    }
}

/// The greatest length up to `most` that is 1, 2 or 5 times a power of ten.
fn round_length(most: f64) -> Option<f64> {
    let power = 10f64.powf(most.log10().floor());
    let lengths = [5.0, 2.0, 1.0, 0.5].map(|factor| factor * power);
    lengths
        .into_iter()
        .find(|&length| length.is_normal() && length <= most)
}
