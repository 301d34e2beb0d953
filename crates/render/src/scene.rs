//! What every picture shows: the ink of each place at each time.

use std::collections::BTreeSet;

use spreadlab_core::Place;
use spreadlab_core::internal::map::each_link;

use crate::backdrop::Backdrop;
use crate::palette::{self, HUES, Ink};
use crate::role::Role;
use crate::subject::{Subject, chance};
use crate::view::{View, is_by, time_to_cover};

/// A time by which every spread has ended.
pub(crate) const AT_THE_END: f64 = f64::MAX;

pub(crate) struct Scene<'a> {
    pub subject: &'a Subject<'a>,
    /// The spread with the plan.
    pub view: View<'a>,
    /// The hue of each source of that spread.
    hues: Vec<u8>,
    /// With scenarios, the greatest chance of being reached, which gets the darkest ink.
    pub top_chance: Option<f64>,
    /// Where each band of time ends, rising. Empty if time is shown as a ramp.
    pub bands: Vec<f64>,
    pub backdrop: Option<Backdrop<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let chances = || {
            subject
                .map
                .places()
                .map(|place| chance(subject.without_plan(), place))
        };
        let mut scene = Self {
            subject,
            top_chance: subject
                .spread
                .risk
                .as_ref()
                .map(|_| chances().fold(0.0, f64::max)),
            bands: bands(subject),
            backdrop: Backdrop::of(subject.map),
            view: View::new(subject, subject.spread),
            hues: vec![0; subject.spread.sources.len()],
        };
        if subject.has_sites() {
            scene.tell_areas_apart();
        }
        scene
    }

    /// The area that `place` lies in: the position among the sources of the one that reaches it.
    pub fn area(&self, place: Place) -> Option<usize> {
        self.area_of_source(self.view.spread.origin(place)?)
    }

    fn area_of_source(&self, source: Place) -> Option<usize> {
        self.view.spread.sources.binary_search(&source).ok()
    }

    /// Gives each area a hue that its neighbours do not have, as far as the hues last.
    fn tell_areas_apart(&mut self) {
        let spread = self.view.spread;
        let mut earlier_neighbours = vec![BTreeSet::new(); self.hues.len()];
        each_link(self.subject.map, |from, to| {
            if spread.origin(from) != spread.origin(to)
                && let Some((one, other)) = self.area(from).zip(self.area(to))
            {
                earlier_neighbours[one.max(other)].insert(one.min(other));
            }
        });
        for (area, neighbours) in earlier_neighbours.iter().enumerate() {
            let mut uses = [0; HUES as usize];
            for &neighbour in neighbours {
                uses[usize::from(self.hues[neighbour])] += 1;
            }
            // Each area starts at another hue, so that all of them get used.
            let in_turn = (area..area + uses.len()).map(|turn| turn % uses.len());
            self.hues[area] = in_turn.min_by_key(|&hue| uses[hue]).unwrap_or(0) as u8;
        }
    }

    /// The ink of an index of the map once the spread with the plan has run for `now`.
    pub fn ink(&self, index: usize, now: f64) -> Ink {
        self.ink_in(&self.view, index, now)
    }

    /// The same for any view. A site has one hue in all of them.
    pub fn ink_in(&self, view: &View, index: usize, now: f64) -> Ink {
        let Some(place) = self.subject.map.place(index) else {
            return self.toned(palette::BLOCKED, index);
        };
        let role = view.roles[index];
        // What comes after the clock has stopped appears at its last moment.
        let arrival = view.spread.arrival(place);
        let time = arrival.filter(|time| time.min(view.end) <= now);
        let is_waiting = arrival.is_some() && time.is_none();
        match role {
            Role::Safe => self.toned(palette::SAFE, index),
            Role::Reached if let Some(top) = self.top_chance => {
                palette::reached(palette::CHANCE_HUE, 1.0 - chance(view.spread, place) / top)
            }
            Role::Reached
            | Role::Later
            | Role::Unreached
            | Role::Candidate
            | Role::OldSite
            | Role::NewSite => match time {
                Some(time) => self.ink_of_time(view, place, time),
                None => self.toned(palette::WAITING, index),
            },
            _ => role.so_far(is_waiting).look().ink,
        }
    }

    fn ink_of_time(&self, view: &View, place: Place, time: f64) -> Ink {
        let is_in_time = is_by(time, view.limit);
        let hue = if is_in_time {
            let source = view.spread.origin(place);
            let area = source.and_then(|source| self.area_of_source(source));
            area.map_or(0, |area| self.hues[area])
        } else {
            palette::GREY_HUE
        };
        let band = self.bands.partition_point(|&end| !is_by(time, end));
        if band < self.bands.len() {
            palette::band(hue, band, self.bands.len())
        } else if is_in_time {
            palette::reached(hue, time / view.end.min(view.limit).max(f64::MIN_POSITIVE))
        } else {
            palette::LATER
        }
    }

    fn toned(&self, ink: Ink, index: usize) -> Ink {
        match &self.backdrop {
            Some(backdrop) => palette::toned(ink, backdrop.tone(index, ink != palette::BLOCKED)),
            None => ink,
        }
    }

    /// Each hue that some area has.
    pub fn hues_in_use(&self) -> BTreeSet<u8> {
        self.hues.iter().copied().chain([0]).collect()
    }
}

/// The user's bands, among which a cover's own time ends one too.
fn bands(subject: &Subject) -> Vec<f64> {
    if subject.bands.is_empty() {
        return Vec::new();
    }
    let mut bands = subject.bands.clone();
    bands.extend(time_to_cover(subject));
    bands.sort_by(f64::total_cmp);
    bands.dedup();
    bands
}
