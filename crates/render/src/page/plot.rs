//! The curve as SVG: value and bound against the limit, as steps. `viewer.css` has its look.
//!
//! A higher limit allows every plan of a lower one, whether the value is maximised or minimised.
//! So between two points the plan of the lower limit holds, and only the bound of the higher.

use std::fmt::Write;

use spreadlab_core::Outcome;

use crate::text::table::Table;
use crate::words::{escaped, number};

/// A phone shows it at about this size.
const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 220.0;

// The edges of the plot within the picture. The left one makes room for the labels.
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = HEIGHT - 40.0;

/// About the width of a digit, and the height of a line of text.
const LETTER: f64 = 7.7;
const LINE: f64 = 17.0;
/// From a label to what it belongs to.
const LABEL_GAP: f64 = 8.0;
/// The length of the line in each key.
const KEY_LENGTH: f64 = 22.0;
/// An axis has at most this many steps.
const MOST_STEPS: f64 = 6.0;
const DOT_RADIUS: f64 = 3.5;
/// A point is chosen this far beyond the ends of the curve too.
const OVERHANG: f64 = 10.0;

/// A limit, and a value or a bound.
type Point = [f64; 2];

/// `table` has the words for the axes and the points. Those at the positions `shown` can be chosen.
pub(super) fn svg(outcome: &Outcome, table: &Table, shown: &[usize]) -> String {
    let curve = &outcome.curve;
    let limits = Vec::from_iter(curve.iter().map(|point| point.limit));
    let values = Vec::from_iter(curve.iter().map(|point| Some(point.status.plan()?.value)));
    let bounds = Vec::from_iter(curve.iter().map(|point| point.bound));
    let heights = values.iter().chain(&bounds).flatten().copied();
    let mut plot = Plot::new(
        ticks(limits.iter().copied().fold(0.0, f64::max)),
        ticks(heights.fold(0.0, f64::max)),
    );
    let [across, up] = [0, 1].map(|column| escaped(&table.header[column]));
    plot.draw_axes(&across, &up);
    plot.draw_series("bound", "proven bound", &bound_steps(&limits, &bounds), 1);
    plot.draw_series("value", "best plan", &value_steps(&limits, &values), 0);

    let xs = Vec::from_iter(shown.iter().map(|&at| plot.at([limits[at], 0.0])[0]));
    let radius = DOT_RADIUS.min((RIGHT - plot.left) / xs.len() as f64 / 3.0);
    for (plan, &at) in shown.iter().enumerate() {
        // Each point answers for the strip that is nearer to it than to the next.
        let x = xs[plan];
        let from = xs[..plan].last().map_or(x - OVERHANG, |it| it.midpoint(x));
        let to = xs.get(plan + 1).map_or(x + OVERHANG, |it| it.midpoint(x));
        let [limit, value] = [0, 1].map(|column| escaped(&table.rows[at][column]));
        _ = write!(
            plot.svg,
            "<g data-plan=\"{plan}\" role=\"button\" tabindex=\"-1\" \
             aria-label=\"{across}: {limit}. {up}: {value}\">\
             <rect x=\"{from:.1}\" y=\"{}\" width=\"{:.1}\" height=\"{}\"/>",
            TOP - LABEL_GAP,
            to - from,
            BOTTOM - TOP + 2.0 * LABEL_GAP
        );
        if let Some(value) = values[at] {
            let [_, y] = plot.at([0.0, value]);
            _ = write!(
                plot.svg,
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"/>"
            );
        }
        plot.svg += "</g>\n";
    }
    plot.svg + "</svg>"
}

/// The corners of the line on which each value holds up to the next limit.
fn value_steps(limits: &[f64], values: &[Option<f64>]) -> Vec<Point> {
    let mut corners = Vec::new();
    for (at, &limit) in limits.iter().enumerate() {
        if let Some(value) = values[at] {
            corners.extend([
                [limit, value],
                [*limits.get(at + 1).unwrap_or(&limit), value],
            ]);
        }
    }
    corners
}

/// The corners of the line on which each bound holds down to the limit before.
fn bound_steps(limits: &[f64], bounds: &[Option<f64>]) -> Vec<Point> {
    let mut corners = Vec::new();
    for (at, &limit) in limits.iter().enumerate() {
        if let Some(bound) = bounds[at] {
            corners.extend([[limits[at.saturating_sub(1)], bound], [limit, bound]]);
        }
    }
    corners
}

/// Round numbers from 0 to at least `most`. They are whole if `most` is.
fn ticks(most: f64) -> Vec<f64> {
    let most = if most > 0.0 { most } else { 1.0 };
    let unit = 10f64.powf((most / MOST_STEPS).log10().floor());
    let mut round_steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit);
    let mut step = round_steps
        .find(|step| most / step <= MOST_STEPS)
        .unwrap_or(10.0 * unit);
    if most.fract() == 0.0 {
        step = step.max(1.0);
    }
    let steps = (most / step).ceil() as u32;
    (0..=steps).map(|count| f64::from(count) * step).collect()
}

struct Plot {
    /// The ticks of each axis.
    across: Vec<f64>,
    up: Vec<f64>,
    left: f64,
    svg: String,
}

impl Plot {
    fn new(across: Vec<f64>, up: Vec<f64>) -> Self {
        Self {
            left: (widest_label(&up) + 2.0 * LABEL_GAP).min(WIDTH / 2.0),
            across,
            up,
            svg: format!("<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"group\">\n"),
        }
    }

    /// Where a point lies in the picture.
    fn at(&self, [limit, height]: Point) -> [f64; 2] {
        let last = |ticks: &[f64]| ticks[ticks.len() - 1];
        [
            self.left + (RIGHT - self.left) * limit / last(&self.across),
            BOTTOM - (BOTTOM - TOP) * height / last(&self.up),
        ]
    }

    /// The titles are HTML.
    fn draw_axes(&mut self, across_title: &str, up_title: &str) {
        let left = self.left;
        for tick in self.up.clone() {
            let [_, y] = self.at([0.0, tick]);
            _ = writeln!(self.svg, "<path d=\"M{left:.1} {y:.1}H{RIGHT}\"/>");
            self.write([left - LABEL_GAP, y], "end", &number(tick));
        }
        // Long labels are thinned out, and the last would stand out of the picture.
        let room = (RIGHT - left) / (self.across.len() - 1) as f64;
        let stride = ((widest_label(&self.across) + LABEL_GAP) / room).ceil() as usize;
        for tick in self.across.clone().into_iter().step_by(stride) {
            let half = widest_label(&[tick]) / 2.0;
            let x = self.at([tick, 0.0])[0].min(WIDTH - half);
            self.write([x, BOTTOM + LINE], "middle", &number(tick));
        }
        self.write(
            [left.midpoint(RIGHT), HEIGHT - LINE / 2.0],
            "middle",
            across_title,
        );
        self.write([0.0, LINE / 2.0], "start", up_title);
    }

    fn draw_series(&mut self, class: &str, name: &str, corners: &[Point], position: u8) {
        let mut path = String::new();
        for &corner in corners {
            let [x, y] = self.at(corner);
            let command = if path.is_empty() { 'M' } else { 'L' };
            _ = write!(path, "{command}{x:.1} {y:.1}");
        }
        let [x, y] = [
            WIDTH * f64::from(1 + position) / 3.0 - KEY_LENGTH,
            1.5 * LINE,
        ];
        _ = writeln!(
            self.svg,
            "<path class=\"{class}\" d=\"{path}\"/><path class=\"{class}\" d=\"M{x} {y}h{KEY_LENGTH}\"/>"
        );
        self.write([x + KEY_LENGTH + LABEL_GAP, y], "start", name);
    }

    /// `y` is halfway up the letters.
    fn write(&mut self, [x, y]: [f64; 2], anchor: &str, html: &str) {
        _ = writeln!(
            self.svg,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" dy=\"0.35em\" text-anchor=\"{anchor}\">{html}</text>"
        );
    }
}

fn widest_label(ticks: &[f64]) -> f64 {
    let letters = ticks.iter().map(|&tick| number(tick).len()).max();
    LETTER * letters.unwrap_or(0) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_pass_the_largest_number() {
        assert_eq!(ticks(0.0), [0.0, 1.0]);
        assert_eq!(ticks(2.0), [0.0, 1.0, 2.0]);
        assert_eq!(ticks(2.2), [0.0, 0.5, 1.0, 1.5, 2.0, 2.5]);
        assert_eq!(ticks(670.0), [0.0, 200.0, 400.0, 600.0, 800.0]);
    }

    #[test]
    fn between_two_points_the_lower_limit_gives_the_value_and_the_higher_the_bound() {
        let (limits, heights) = ([0.0, 2.0, 4.0], [None, Some(39.0), Some(670.0)]);
        assert_eq!(
            value_steps(&limits, &heights),
            [[2.0, 39.0], [4.0, 39.0], [4.0, 670.0], [4.0, 670.0]]
        );
        assert_eq!(
            bound_steps(&limits, &heights),
            [[0.0, 39.0], [2.0, 39.0], [2.0, 670.0], [4.0, 670.0]]
        );
    }
}
