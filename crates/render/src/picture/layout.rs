//! Places a scene's headings, map and legend, from the top down.

use spreadlab_core::internal::fault::Fallible;

use super::body::Body;
use super::legend::Legend;
use super::shape::{Drawing, LETTER, LINE, MARGIN, Picture, Shape, Style};
use crate::palette::PAPER;
use crate::scene::{AT_THE_END, Scene};
use crate::text::summary;
use crate::view::View;
use crate::words::number;

/// The headings and the legend get this much width, however narrow the map is.
const LEAST_WIDTH: f64 = 520.0;
/// The side, in pixels, that a map is enlarged towards, alone and beside another.
const SIDE: usize = 760;
const PAIRED_SIDE: usize = 500;
/// This many lines of the summary head a picture.
const HEADINGS: usize = 2;
/// From the margin to the middle of the headline, and from the headings to the map.
const PADDING: f64 = 8.0;
const CAPTIONS: [&str; 2] = ["Without the plan", "With the plan"];
const CAPTION_WIDTH: f64 = CAPTIONS[0].len() as f64 * LETTER;
const ELLIPSIS: &str = "...";

pub(super) struct Layout<'a> {
    scene: &'a Scene<'a>,
    size: [usize; 2],
    headings: Vec<String>,
    /// The map, or the map without and with the plan, each under a caption.
    bodies: Vec<Body<'a>>,
    legend: Legend,
}

impl<'a> Layout<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Fallible<Self> {
        let subject = scene.subject;
        let without_plan = subject.without_plan();
        let bodies = if scene.top_chance.is_some() && without_plan.walls != subject.spread.walls {
            let before = Body::new(scene, View::new(subject, without_plan), PAIRED_SIDE)?;
            vec![before, Body::new(scene, scene.view.clone(), PAIRED_SIDE)?]
        } else {
            vec![Body::new(scene, scene.view.clone(), SIDE)?]
        };
        let others = (bodies.len() - 1) as f64;
        let [body_width, body_height] = bodies[0].size;
        let width =
            (body_width + others * (MARGIN + body_width.max(CAPTION_WIDTH))).max(LEAST_WIDTH);
        let body_height = body_height + others * LINE;
        let lines = summary::lines(scene.subject).into_iter().take(HEADINGS);
        let headings: Vec<String> = lines.map(|line| shortened(line, width)).collect();
        let legend = Legend::new(scene, width);
        let height = headings.len() as f64 * LINE + PADDING + body_height + legend.height;
        Ok(Self {
            scene,
            size: [width, height].map(|side| (side + 2.0 * MARGIN) as usize),
            headings,
            bodies,
            legend,
        })
    }
}

impl Drawing for Layout<'_> {
    fn end(&self) -> f64 {
        self.scene.view.end
    }

    fn picture(&self, now: Option<f64>) -> Picture {
        let paper = self.size.map(|side| side as f64);
        let mut shapes = vec![Shape::rectangle([0.0; 2], paper, PAPER)];
        for (line, heading) in self.headings.iter().enumerate() {
            let at = [MARGIN, MARGIN + PADDING + line as f64 * LINE];
            shapes.push(if line == 0 {
                Shape::text(at, heading, Style::Headline)
            } else if let Some(now) = now.filter(|_| self.scene.top_chance.is_none()) {
                let clock = format!("Time {} of {}", number(now), number(self.scene.view.end));
                Shape::text(at, clock, Style::Plain)
            } else {
                Shape::text(at, heading, Style::Plain)
            });
        }
        let mut top = MARGIN + self.headings.len() as f64 * LINE + PADDING;
        let [width, height] = self.bodies[0].size;
        let left = |position: usize| MARGIN + position as f64 * (width.max(CAPTION_WIDTH) + MARGIN);
        if self.bodies.len() > 1 {
            for (position, caption) in CAPTIONS.into_iter().enumerate() {
                shapes.push(Shape::text(
                    [left(position), top + PADDING],
                    caption,
                    Style::Plain,
                ));
            }
            top += LINE;
        }
        for (position, body) in self.bodies.iter().enumerate() {
            body.draw(
                [left(position), top],
                now.unwrap_or(AT_THE_END),
                &mut shapes,
            );
        }
        self.legend.draw([MARGIN, top + height], &mut shapes);
        Picture {
            size: self.size,
            shapes,
        }
    }
}

fn shortened(line: String, width: f64) -> String {
    let room = (width / LETTER) as usize;
    if line.chars().count() <= room {
        return line;
    }
    let kept: String = line.chars().take(room - ELLIPSIS.len()).collect();
    kept + ELLIPSIS
}
