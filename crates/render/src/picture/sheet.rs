//! A picture that is filled from the top down, and grows so that no text is cut off.

use spreadlab_core::internal::text::printable;

use super::font;
use super::shape::{LETTER, LINE, MARGIN, Picture, Point, Shape, Style};
use crate::palette::PAPER;

/// The space between two items on a line.
const SPACING: f64 = 3.0 * LETTER;

pub(super) struct Sheet {
    /// Without the margins.
    width: f64,
    /// Where the next thing goes, from the corner within the margins.
    next: Point,
    shapes: Vec<Shape>,
}

impl Sheet {
    pub fn new(width: f64) -> Self {
        Self {
            width,
            next: [0.0; 2],
            shapes: Vec::new(),
        }
    }

    /// Adds shapes that are measured from a point which is `left` along the next line.
    pub fn add(&mut self, left: f64, shapes: Vec<Shape>) {
        let corner = [MARGIN + left, MARGIN + self.next[1]];
        self.shapes
            .extend(shapes.into_iter().map(|shape| shape.moved(corner)));
    }

    /// Ends the line of items, if there is one, and goes down by `height`.
    pub fn skip(&mut self, height: f64) {
        let line = if self.next[0] > 0.0 { LINE } else { 0.0 };
        self.next = [0.0, self.next[1] + line + height];
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        self.skip(0.0);
        self.lines(0.0, text, style);
    }

    fn lines(&mut self, left: f64, text: &str, style: Style) {
        for line in wrapped(text, style, self.width - left) {
            self.add(left, vec![Shape::text([0.0, LINE / 2.0], line, style)]);
            self.next = [0.0, self.next[1] + LINE];
        }
    }

    /// A sample that is `indent` wide with its text, beside the item before it if there is room.
    pub fn item(&mut self, sample: Vec<Shape>, indent: f64, text: &str) {
        let length = indent + font::width(&printable(text), Style::Plain);
        if self.next[0] + length > self.width {
            self.skip(0.0);
        }
        let [left, top] = self.next;
        self.add(left, sample);
        self.lines(left + indent, text, Style::Plain);
        if length <= self.width {
            self.next = [left + length + SPACING, top];
        }
    }

    pub fn finish(mut self) -> Picture {
        self.skip(0.0);
        let size = [self.width, self.next[1]].map(|side| (side + 2.0 * MARGIN).ceil());
        self.shapes
            .insert(0, Shape::rectangle([0.0; 2], size, PAPER));
        Picture {
            size: size.map(|side| side as usize),
            shapes: self.shapes,
        }
    }
}

/// Lines that are at most `width` long. They end at spaces, or else where they are full.
fn wrapped(text: &str, style: Style, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for letter in printable(text).chars() {
        line.push(letter);
        while font::width(line.trim_end(), style) > width && line.chars().nth(1).is_some() {
            let space = line.rfind(' ').map(|at| at + 1);
            let rest = line.split_off(space.unwrap_or(line.len() - letter.len_utf8()));
            lines.push(line.trim_end().to_owned());
            line = rest;
        }
    }
    lines.push(line);
    lines
}
