//! Writes shapes as SVG.

use std::fmt::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::bitmap::Bitmap;
use super::shape::{Picture, Point, SMALL_RING, Shape, Style};
use crate::palette::{CssColours, Ink};
use crate::words::escaped;

/// Up to this many cells are drawn as rectangles. More become an embedded image.
const MOST_RECTANGLES: usize = 10_000;
/// How far the baseline lies below the middle of the letters.
const BASELINE: f64 = 4.5;

pub(super) fn write(picture: &Picture) -> String {
    let [width, height] = picture.size;
    let mut svg = Svg {
        text: format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"13\">\n"
        ),
        colours: CssColours::new(),
    };
    for shape in &picture.shapes {
        svg.add(shape);
    }
    svg.text + "</svg>\n"
}

struct Svg {
    text: String,
    colours: CssColours,
}

impl Svg {
    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rectangle { corner, size, ink } => self.rectangle(corner, size, ink),
            Shape::Disc {
                centre,
                radius,
                ink,
            } => {
                let paint = format!(r#"fill="{}""#, self.colours.of(ink));
                self.circle(centre, radius, &paint);
            }
            Shape::Ring {
                centre,
                radius,
                ink,
            } => {
                let colour = self.colours.of(ink);
                let width = radius.min(SMALL_RING) / 2.0;
                let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#);
                self.circle(centre, radius, &paint);
            }
            Shape::Diamond {
                centre,
                radius,
                ink,
            } => self.diamond(centre, radius, ink),
            Shape::Line { ends, width, ink } => self.line(ends, width, ink),
            Shape::Text {
                at,
                ref text,
                style,
                ink,
            } => self.label(at, text, style, ink),
            Shape::Pixels {
                corner,
                ref bitmap,
                scale,
            } => {
                if bitmap.pixels.len() <= MOST_RECTANGLES {
                    self.runs(corner, bitmap, scale as f64);
                } else {
                    self.image(corner, bitmap, scale);
                }
            }
        }
    }

    fn rectangle(&mut self, [x, y]: Point, [width, height]: Point, ink: Ink) {
        let colour = self.colours.of(ink);
        _ = writeln!(
            self.text,
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
             fill=\"{colour}\" shape-rendering=\"crispEdges\"/>"
        );
    }

    fn circle(&mut self, [x, y]: Point, radius: f64, paint: &str) {
        _ = writeln!(
            self.text,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {paint}/>"#
        );
    }

    fn diamond(&mut self, [x, y]: Point, radius: f64, ink: Ink) {
        let colour = self.colours.of(ink);
        let [left, right, top, bottom] = [x - radius, x + radius, y - radius, y + radius];
        _ = writeln!(
            self.text,
            "<path d=\"M{left:.1} {y:.1}L{x:.1} {top:.1}L{right:.1} {y:.1}L{x:.1} {bottom:.1}Z\" \
             fill=\"{colour}\"/>"
        );
    }

    fn line(&mut self, [[x, y], [to_x, to_y]]: [Point; 2], width: f64, ink: Ink) {
        let colour = self.colours.of(ink);
        _ = writeln!(
            self.text,
            "<path d=\"M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}\" \
             stroke=\"{colour}\" stroke-width=\"{width}\"/>"
        );
    }

    fn label(&mut self, [x, middle]: Point, text: &str, style: Style, ink: Ink) {
        let y = middle + BASELINE;
        let colour = self.colours.of(ink);
        let style = match style {
            Style::Headline => r#" font-size="15" font-weight="bold""#,
            Style::Plain => "",
            Style::Centred => r#" text-anchor="middle""#,
        };
        let text = escaped(text);
        _ = writeln!(
            self.text,
            r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}"{style}>{text}</text>"#
        );
    }

    /// One rectangle for each run of equal pixels in a row.
    fn runs(&mut self, [left, top]: Point, bitmap: &Bitmap, side: f64) {
        for (row, pixels) in bitmap.pixels.chunks(bitmap.width.max(1)).enumerate() {
            let mut x = left;
            for run in pixels.chunk_by(|a, b| a == b) {
                let width = run.len() as f64 * side;
                self.rectangle([x, top + row as f64 * side], [width, side], run[0]);
                x += width;
            }
        }
    }

    fn image(&mut self, [x, y]: Point, bitmap: &Bitmap, scale: usize) {
        let width = bitmap.width * scale;
        let height = bitmap.height * scale;
        let png = BASE64_STANDARD.encode(bitmap.png());
        _ = writeln!(
            self.text,
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{png}\"/>"
        );
    }
}
