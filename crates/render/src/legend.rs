//! What the inks and the marks of a view mean.

use std::collections::BTreeMap;

use crate::palette::{self, Ink, SHADES};
use crate::role::Role;
use crate::scene::Scene;
use crate::view::{View, is_by, time_to_cover};
use crate::words::{figure, percent};

/// One line of the legend.
pub(crate) struct Entry {
    pub role: Role,
    pub label: String,
    /// The stripes of its swatch, from the left. A role with a mark shows that instead.
    pub inks: Vec<Ink>,
}

impl Scene<'_> {
    /// The roles that occur in a view, the topmost first, with an entry for each band of time.
    pub fn legend(&self, view: &View) -> Vec<Entry> {
        let mut occurs = [false; Role::ALL.len()];
        for &role in &view.roles {
            occurs[role as usize] = true;
        }
        // Only a grid draws what is no place.
        occurs[Role::Blocked as usize] &= self.subject.map.shape().is_some();
        let mut entries = Vec::new();
        for role in Role::ALL.into_iter().rev() {
            match role {
                Role::Reached if !self.bands.is_empty() => entries.extend(self.band_entries(view)),
                _ if !occurs[role as usize] => {}
                Role::Reached => entries.push(self.ramp(view)),
                Role::Later => entries.extend(self.later(view)),
                _ => entries.push(self.plain(view, role)),
            }
        }
        entries
    }

    fn band_entries(&self, view: &View) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (band, &end) in self.bands.iter().enumerate() {
            let time = self.subject.time(end);
            let label = match band.checked_sub(1) {
                Some(before) => format!("{} to {time}", figure(self.bands[before])),
                None => format!("within {time}"),
            };
            let ink = |hue: u8| palette::band(hue, band, self.bands.len());
            entries.push(if is_by(end, view.limit) {
                Entry {
                    role: Role::Reached,
                    label,
                    inks: self.hues_in_use().into_iter().map(ink).collect(),
                }
            } else {
                Entry {
                    role: Role::Later,
                    label: label + ", not covered",
                    inks: vec![ink(palette::GREY_HUE)],
                }
            });
        }
        entries
    }

    fn ramp(&self, view: &View) -> Entry {
        let end = self.subject.time(view.end.min(view.limit));
        let label = match self.top_chance {
            Some(top) => format!("chance of being reached, {} down to 0", percent(top, 1.0)),
            None if self.hues_in_use().len() > 1 => {
                format!("reached, time 0 to {end} (one colour a site)")
            }
            None => format!("reached, time 0 to {end}"),
        };
        let hue = self.top_chance.map_or(0, |_| palette::CHANCE_HUE);
        Entry {
            role: Role::Reached,
            label,
            inks: (0..SHADES).map(|at| palette::shade(hue, at)).collect(),
        }
    }

    /// `None` if the bands hold all that is late.
    fn later(&self, view: &View) -> Option<Entry> {
        let after = self.bands.last().copied().unwrap_or(view.limit);
        let mut times = self
            .subject
            .map
            .places()
            .filter_map(|place| view.spread.arrival(place));
        if times.all(|time| is_by(time, after)) {
            return None;
        }
        let mut label = format!("later than {}", self.subject.time(after));
        if time_to_cover(self.subject).is_some() {
            label += ", not covered";
        }
        Some(Entry {
            role: Role::Later,
            label,
            inks: vec![palette::LATER],
        })
    }

    fn plain(&self, view: &View, role: Role) -> Entry {
        let look = role.look();
        let mut label = match role {
            Role::Safe if self.top_chance.is_some() => "reached in no scenario",
            Role::MissedTarget if time_to_cover(self.subject).is_some() => "target, not covered",
            _ => look.name,
        }
        .to_owned();
        let mut inks = vec![look.ink];
        let tones = self.tones_of(view, role);
        if !tones.is_empty() {
            inks = tones
                .keys()
                .map(|&tone| palette::toned(look.ink, tone))
                .collect();
        }
        if tones.len() > 1 {
            label += &format!(
                " (map codes {})",
                Vec::from_iter(tones.into_values()).join(", ")
            );
        }
        Entry { role, label, inks }
    }

    /// The tones that the places of a role have, each with the codes that it stands for.
    fn tones_of(&self, view: &View, role: Role) -> BTreeMap<usize, &str> {
        let (backdrop, tones) = match (&self.backdrop, role) {
            (Some(backdrop), Role::Blocked) => (backdrop, &backdrop.blocked),
            (Some(backdrop), Role::Safe | Role::Unreached) => (backdrop, &backdrop.open),
            _ => return BTreeMap::new(),
        };
        let mut occurs = [false; palette::TONES];
        for index in (0..view.roles.len()).filter(|&index| view.roles[index] == role) {
            occurs[backdrop.tone(index, role != Role::Blocked)] = true;
        }
        let named = tones.names.iter().map(String::as_str).enumerate();
        named.filter(|&(tone, _)| occurs[tone]).collect()
    }
}
