//! Places a scene's headings, map, scale bar, legend and notes, from the top down.

use super::body::Body;
use super::placement::Placement;
use super::scale::ScaleBar;
use super::shape::{Drawing, LINE, MARGIN, Picture, Shape, Style};
use super::sheet::Sheet;
use super::{legend, nodes};
use crate::legend::Entry;
use crate::scene::{AT_THE_END, Scene};
use crate::text::summary;
use crate::view::View;

/// The headings and the legend get this much width, however narrow the map is.
const LEAST_WIDTH: f64 = 520.0;
/// The side, in pixels, that a map is enlarged towards, alone and beside another.
const SIDE: usize = 760;
const PAIRED_SIDE: usize = 500;
/// This many lines of the summary stand under the title.
const HEADINGS: usize = 2;
/// Above and below the map. A frame round a group of walls may reach into it.
const PADDING: f64 = 12.0;
const CAPTIONS: [&str; 2] = ["Without the plan", "With the plan"];
/// Each of two maps has this much width for its caption.
const CAPTION_WIDTH: f64 = 140.0;

pub(super) struct Layout<'a> {
    scene: &'a Scene<'a>,
    headings: Vec<String>,
    placement: Placement,
    /// The map, or the map without and with the plan, each under a caption.
    bodies: Vec<Body<'a>>,
    scale: Option<ScaleBar>,
    legend: Vec<Entry>,
}

impl<'a> Layout<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let subject = scene.subject;
        let without_plan = subject.without_plan();
        let mut views = vec![scene.view.clone()];
        let mut legend = scene.legend(&scene.view);
        let mut side = SIDE;
        if scene.top_chance.is_some() && without_plan.walls != subject.spread.walls {
            views.insert(0, View::new(subject, without_plan));
            side = PAIRED_SIDE;
            let mut others = scene.legend(&views[0]);
            others.retain(|other| legend.iter().all(|entry| entry.role != other.role));
            legend.extend(others);
        }
        let placement = Placement::new(subject, side);
        Self {
            scene,
            headings: summary::lines(subject).into_iter().take(HEADINGS).collect(),
            bodies: views
                .into_iter()
                .map(|view| Body::new(scene, view, &placement))
                .collect(),
            scale: ScaleBar::of(subject.map, &placement),
            placement,
            legend,
        }
    }

    /// How far the map at a position lies from the left.
    fn left(&self, position: usize) -> f64 {
        position as f64 * (self.placement.size[0].max(CAPTION_WIDTH) + MARGIN)
    }

    fn draw_maps(&self, now: f64, sheet: &mut Sheet) {
        sheet.skip(PADDING);
        if self.bodies.len() > 1 {
            for (position, caption) in CAPTIONS.into_iter().enumerate() {
                let caption = Shape::text([0.0, LINE / 2.0], caption, Style::Plain);
                sheet.add(self.left(position), vec![caption]);
            }
            sheet.skip(LINE);
        }
        for (position, body) in self.bodies.iter().enumerate() {
            sheet.add(self.left(position), body.shapes(&self.placement, now));
        }
        sheet.skip(self.placement.size[1] + PADDING);
    }

    fn draw_notes(&self, body: &Body, sheet: &mut Sheet) {
        let mut framed: Vec<&str> = body
            .frames
            .iter()
            .map(|(role, _)| role.look().name)
            .collect();
        framed.dedup();
        if !framed.is_empty() {
            let note = format!(
                "A frame surrounds each group of {}s.",
                framed.join("s, and of ")
            );
            sheet.paragraph(&note, Style::Plain);
        }
        let schematic = self.placement.schematic();
        let links = schematic.and(nodes::note(self.scene.subject.map));
        for note in [schematic, links, body.naming.note].into_iter().flatten() {
            sheet.paragraph(note, Style::Plain);
        }
        for site in &body.naming.sites {
            sheet.item(Vec::new(), 0.0, site);
        }
    }
}

impl Drawing for Layout<'_> {
    fn end(&self) -> f64 {
        self.scene.view.end
    }

    fn picture(&self, now: Option<f64>) -> Picture {
        let subject = self.scene.subject;
        let mut sheet = Sheet::new((self.left(self.bodies.len()) - MARGIN).max(LEAST_WIDTH));
        sheet.paragraph(&subject.heading(), Style::Headline);
        for heading in &self.headings {
            sheet.paragraph(heading, Style::Plain);
        }
        if let Some(now) = now.filter(|_| self.scene.top_chance.is_none()) {
            // It is not wrapped, since all frames must have one size.
            let clock = format!("Time: {}", subject.time(now));
            sheet.add(
                0.0,
                vec![Shape::text([0.0, LINE / 2.0], clock, Style::Plain)],
            );
            sheet.skip(LINE);
        }
        self.draw_maps(now.unwrap_or(AT_THE_END), &mut sheet);
        if let Some(scale) = &self.scale {
            scale.draw(&mut sheet);
        }
        legend::draw(&self.legend, &mut sheet);
        if let Some(body) = self.bodies.last() {
            self.draw_notes(body, &mut sheet);
        }
        sheet.finish()
    }
}
