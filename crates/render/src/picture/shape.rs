//! What pictures are made of. Lengths are in pixels.

use super::bitmap::Bitmap;
use crate::palette::{Ink, TEXT};
use crate::role::Mark;

/// The distance from the left and from the top, or a width and a height.
pub(super) type Point = [f64; 2];

/// The width of a character of plain text.
pub(super) const LETTER: f64 = 8.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 22.0;
/// The space round a picture, and round the nodes of a network.
pub(super) const MARGIN: f64 = 16.0;
/// A ring with a smaller radius than this gets a thinner line.
pub(super) const SMALL_RING: f64 = 4.0;
/// A diamond reaches this many times as far as a disc that looks as large.
const DIAMOND: f64 = 1.25;

/// Something that is laid out, and can be drawn at any time of its spread.
pub(super) trait Drawing {
    /// The time at which the clock stops.
    fn end(&self) -> f64;
    /// The whole picture at the end of the spread, or as a frame at the time `now`.
    fn picture(&self, now: Option<f64>) -> Picture;
}

pub(super) struct Picture {
    pub size: [usize; 2],
    /// Later ones cover earlier ones.
    pub shapes: Vec<Shape>,
}

pub(super) enum Shape {
    Rectangle {
        corner: Point,
        size: Point,
        ink: Ink,
    },
    Disc {
        centre: Point,
        radius: f64,
        ink: Ink,
    },
    Ring {
        centre: Point,
        radius: f64,
        ink: Ink,
    },
    Diamond {
        centre: Point,
        radius: f64,
        ink: Ink,
    },
    Line {
        ends: [Point; 2],
        width: f64,
        ink: Ink,
    },
    /// `at` is halfway up the letters.
    Text {
        at: Point,
        text: String,
        style: Style,
        ink: Ink,
    },
    /// Each pixel of the bitmap is drawn `scale` times as large.
    Pixels {
        corner: Point,
        bitmap: Bitmap,
        scale: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Headline,
    Plain,
    Centred,
}

impl Shape {
    pub fn rectangle(corner: Point, size: Point, ink: Ink) -> Self {
        Self::Rectangle { corner, size, ink }
    }

    pub fn mark(mark: Mark, centre: Point, radius: f64, ink: Ink) -> Self {
        match mark {
            Mark::Square => Self::rectangle(centre.map(|at| at - radius), [2.0 * radius; 2], ink),
            Mark::Disc => Self::Disc {
                centre,
                radius,
                ink,
            },
            Mark::Diamond => Self::Diamond {
                centre,
                radius: radius * DIAMOND,
                ink,
            },
            Mark::Ring => Self::Ring {
                centre,
                radius,
                ink,
            },
        }
    }

    /// A line that is one pixel wide.
    pub fn hairline(from: Point, to: Point, ink: Ink) -> Self {
        Self::Line {
            ends: [from, to],
            width: 1.0,
            ink,
        }
    }

    pub fn text(at: Point, text: impl Into<String>, style: Style) -> Self {
        Self::inked_text(at, text, style, TEXT)
    }

    pub fn inked_text(at: Point, text: impl Into<String>, style: Style, ink: Ink) -> Self {
        let text = text.into();
        Self::Text {
            at,
            text,
            style,
            ink,
        }
    }
}
