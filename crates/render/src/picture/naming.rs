//! Which places of a picture get a number or a name.

use spreadlab_core::Place;

use super::labels::{Labels, Wish};
use super::markers::Marker;
use super::placement::{Placement, Places};
use super::shape::Area;
use crate::role::Role;
use crate::subject::Subject;

/// More sites than this are not numbered.
const MOST_NUMBERS: usize = 300;
/// More sites than this are not listed with their names.
const MOST_LISTED: usize = 30;
/// Up to so many walls, sources or targets are named beside their marks.
const MOST_NAMES: usize = 20;
/// Up to so many nodes are all named.
const MOST_NAMED_NODES: usize = 40;
/// Labels keep clear of up to so many nodes.
const MOST_AVOIDED_NODES: usize = 2_000;

pub(super) struct Naming {
    pub labels: Labels,
    /// The number and the name of the sites that the legend lists.
    pub sites: Vec<String>,
    /// Says what the numbers are, or why there are none.
    pub note: Option<&'static str>,
}

impl Naming {
    pub fn new(subject: &Subject, placement: &Placement, markers: &[Marker]) -> Self {
        let mut naming = Self {
            labels: Labels::new(placement.size, markers, node_areas(subject, placement)),
            sites: Vec::new(),
            note: None,
        };
        naming.number_sites(subject, markers);
        let is_grid = matches!(placement.places, Places::Cells(_));
        let kinds: [fn(Role) -> bool; 3] =
            [Role::is_wall, |role| role == Role::Source, Role::matters];
        for is_of_kind in kinds {
            let own = markers.iter().filter(|marker| is_of_kind(marker.role));
            let named = own.filter_map(|marker| {
                let place = subject.map.place(marker.index)?;
                let text = subject.label(place);
                // A row and a column say nothing that the picture does not.
                (!is_grid || text != subject.map.name(place)).then(|| wish(marker, text))
            });
            let wishes: Vec<Wish> = named.take(MOST_NAMES + 1).collect();
            if wishes.len() <= MOST_NAMES {
                naming.labels.place_all(wishes);
            }
        }
        if let Places::Nodes(nodes) = &placement.places
            && subject.map.layer_len() <= MOST_NAMED_NODES
        {
            let is_named = |marker: &Marker| marker.role != Role::Candidate;
            let is_plain = |place: &Place| {
                !markers
                    .iter()
                    .any(|marker| marker.index == place.index() && is_named(marker))
            };
            let wishes = subject.map.places().filter(is_plain).map(|place| Wish {
                text: subject.label(place),
                centre: placement.centre(place.index()),
                radius: nodes.radius + 1.0,
            });
            naming.labels.place_all(wishes.collect());
        }
        naming
    }

    /// All sites if they fit, and failing that the new ones.
    fn number_sites(&mut self, subject: &Subject, markers: &[Marker]) {
        let sites = subject.sites();
        if sites.is_empty() || !subject.has_sites() {
            return;
        }
        let all: Vec<usize> = (0..sites.len()).collect();
        let new: Vec<usize> = (0..sites.len()).filter(|&at| !sites[at].existing).collect();
        self.note = Some("The sites are too many to number.");
        for (chosen, note) in [
            (&all, "The sites are numbered as in the table."),
            (&new, "The new sites are numbered as in the table."),
        ] {
            let wishes = chosen.iter().filter_map(|&at| {
                let marker = markers
                    .iter()
                    .find(|marker| marker.index == sites[at].place.index())?;
                Some(wish(marker, (at + 1).to_string()))
            });
            if (1..=MOST_NUMBERS).contains(&chosen.len()) && self.labels.place_all(wishes.collect())
            {
                self.note = Some(note);
                let listed = [chosen, &new]
                    .into_iter()
                    .find(|list| list.len() <= MOST_LISTED);
                let entry = |&at: &usize| format!("{}: {}", at + 1, subject.label(sites[at].place));
                self.sites = listed.into_iter().flatten().map(entry).collect();
                return;
            }
        }
    }
}

fn node_areas(subject: &Subject, placement: &Placement) -> Vec<Area> {
    match &placement.places {
        Places::Nodes(nodes) if subject.map.layer_len() <= MOST_AVOIDED_NODES => {
            let area =
                |place: Place| Area::around(placement.centre(place.index()), [nodes.radius; 2]);
            subject.map.places().map(area).collect()
        }
        _ => Vec::new(),
    }
}

fn wish(marker: &Marker, text: String) -> Wish {
    Wish {
        text,
        centre: marker.centre,
        radius: marker.radius + 1.0,
    }
}
