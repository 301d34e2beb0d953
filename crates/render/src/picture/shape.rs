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
/// The space round a picture.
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

/// An upright rectangle, by its top left and its bottom right corner.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub low: Point,
    pub high: Point,
}

impl Area {
    pub fn around(centre: Point, half: Point) -> Self {
        Self {
            low: [0, 1].map(|axis| centre[axis] - half[axis]),
            high: [0, 1].map(|axis| centre[axis] + half[axis]),
        }
    }

    pub fn size(&self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub fn centre(&self) -> Point {
        [0, 1].map(|axis| f64::midpoint(self.low[axis], self.high[axis]))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    /// The least area that holds both.
    pub fn joined(&self, other: &Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }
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

    /// The same shape, further to the right and down.
    pub fn moved(mut self, [right, down]: Point) -> Self {
        let points = match &mut self {
            Self::Line { ends, .. } => ends,
            Self::Rectangle { corner: at, .. }
            | Self::Pixels { corner: at, .. }
            | Self::Disc { centre: at, .. }
            | Self::Ring { centre: at, .. }
            | Self::Diamond { centre: at, .. }
            | Self::Text { at, .. } => std::slice::from_mut(at),
        };
        for [x, y] in points {
            *x += right;
            *y += down;
        }
        self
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
