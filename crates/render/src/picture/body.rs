//! The map within a picture: its cells or its nodes, and the marks, frames and labels on them.

use super::cells::Grid;
use super::groups;
use super::markers::{self, Marker};
use super::naming::Naming;
use super::nodes::Network;
use super::placement::{Placement, Places};
use super::shape::{Area, Shape};
use crate::role::Role;
use crate::scene::Scene;
use crate::view::View;

/// The roles whose marks are framed where they are too small to find.
const FRAMED: [Role; 3] = [Role::Source, Role::OldWall, Role::NewWall];

pub(super) struct Body<'a> {
    scene: &'a Scene<'a>,
    view: View<'a>,
    markers: Vec<Marker>,
    pub frames: Vec<(Role, Area)>,
    pub naming: Naming,
}

impl<'a> Body<'a> {
    pub fn new(scene: &'a Scene<'a>, view: View<'a>, placement: &Placement) -> Self {
        let markers = markers::markers(&view, placement);
        let mut frames = Vec::new();
        for role in FRAMED {
            let own = groups::frames(&markers, role, placement.size);
            frames.extend(own.into_iter().map(|frame| (role, frame)));
        }
        Self {
            scene,
            view,
            frames,
            naming: Naming::new(scene.subject, placement, &markers),
            markers,
        }
    }

    /// The map, from its own top left corner, once the spread has run for `now`.
    pub fn shapes(&self, placement: &Placement, now: f64) -> Vec<Shape> {
        let (scene, view) = (self.scene, &self.view);
        let mut shapes = match &placement.places {
            &Places::Cells(cells) => Grid {
                scene,
                view,
                placement,
                cells,
            }
            .shapes(now),
            Places::Nodes(nodes) => Network {
                scene,
                view,
                placement,
                radius: nodes.radius,
            }
            .shapes(now),
        };
        for (role, frame) in &self.frames {
            groups::draw(frame, role.look().ink, &mut shapes);
        }
        self.naming.labels.draw_lines(&mut shapes);
        let is_waiting = |index: usize| scene.subject.arrival(index).is_some_and(|time| time > now);
        markers::draw(&self.markers, is_waiting, &mut shapes);
        self.naming.labels.draw(&mut shapes);
        shapes
    }
}
