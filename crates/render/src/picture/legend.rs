//! The legend under a picture's map.

use super::shape::{LINE, Shape};
use super::sheet::Sheet;
use crate::legend::Entry;
use crate::palette::LINK;

/// The height of a swatch, and its least width.
const SWATCH: f64 = 14.0;
/// The width of each stripe of a swatch, as long as the swatch is no wider than the next.
const STRIPE: f64 = 10.0;
const WIDEST_SWATCH: f64 = 48.0;
/// The radius of a mark in a swatch's place.
const MARK_RADIUS: f64 = 6.0;
/// From a swatch to its label.
const LABEL_GAP: f64 = 6.0;

pub(super) fn draw(entries: &[Entry], sheet: &mut Sheet) {
    for Entry { role, label, inks } in entries {
        let look = role.look();
        if let Some(mark) = look.mark {
            let sample = Shape::mark(mark, [SWATCH / 2.0, LINE / 2.0], MARK_RADIUS, look.ink);
            sheet.item(vec![sample], SWATCH + LABEL_GAP, label);
            continue;
        }
        let count = inks.len() as f64;
        let stripe = ((STRIPE * count).clamp(SWATCH, WIDEST_SWATCH) / count).round();
        let width = stripe * count + 2.0;
        let top = (LINE - SWATCH) / 2.0;
        let mut sample = vec![Shape::rectangle(
            [0.0, top - 1.0],
            [width, SWATCH + 2.0],
            LINK,
        )];
        for (at, &ink) in inks.iter().enumerate() {
            sample.push(Shape::rectangle(
                [1.0 + stripe * at as f64, top],
                [stripe, SWATCH],
                ink,
            ));
        }
        sheet.item(sample, width + LABEL_GAP, label);
    }
}
