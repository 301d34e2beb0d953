//! One spread as data for the viewer.

use std::fmt::Write;

use serde::Serialize;

use super::legend;
use super::pack::Packed;
use crate::scene::{AT_THE_END, Scene};
use crate::view::View;
use crate::words::{deadline, escaped, rounded};

/// Times that are not whole keep this many digits of the one at which the clock stops.
const TIME_DIGITS: i32 = 6;
/// A clock that stops at less than this share of the latest time gets no finer ticks for it.
const LEAST_END_SHARE: f64 = 1e-6;
/// Stands for no time, and for no origin.
const NONE: i64 = -1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SpreadData<Places> {
    pub headline: String,
    pub legend: String,
    /// Scenarios have none.
    pub clock: Option<Clock>,
    /// In the order of their table.
    pub sites: Packed,
    pub places: Places,
}

impl<Places> SpreadData<Places> {
    /// `lines` are its headline and what follows that.
    pub fn new(
        scene: &Scene,
        view: &View,
        lines: &[String],
        places: impl FnOnce(Option<&Clock>) -> Places,
    ) -> Self {
        let subject = scene.subject;
        let clock = view.spread.risk.is_none().then(|| Clock::of(scene, view));
        let mut sites = Vec::new();
        if subject.has_sites() {
            sites.extend(subject.sites().iter().map(|site| site.place.index() as i64));
        }
        Self {
            headline: headline(lines),
            legend: legend::items(&scene.legend(view)),
            places: places(clock.as_ref()),
            clock,
            sites: sites.into_iter().collect(),
        }
    }
}

/// The first line as a heading, and the others as paragraphs.
pub(super) fn headline(lines: &[String]) -> String {
    let mut html = String::new();
    for (at, line) in lines.iter().enumerate() {
        let tag = if at == 0 { "h1" } else { "p" };
        _ = writeln!(html, "<{tag}>{}</{tag}>", escaped(line));
    }
    html
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Clock {
    /// Times are whole numbers of ticks, and this many make a unit.
    ticks_per_unit: f64,
    /// Whether no time was rounded to them.
    is_exact: bool,
    /// The tick at which it stops, and that time as the headline has it.
    end: i64,
    end_text: String,
}

impl Clock {
    fn of(scene: &Scene, view: &View) -> Self {
        let places = || scene.subject.map.places();
        let times = || places().filter_map(|place| view.spread.arrival(place));
        let are_whole = times().chain([view.end]).all(|time| time.fract() == 0.0);
        let ticks_per_unit = if are_whole {
            1.0
        } else {
            let latest = times().fold(0.0, f64::max);
            let magnitude = view.end.max(latest * LEAST_END_SHARE).log10().floor() as i32;
            10f64.powi(
                (TIME_DIGITS - 1)
                    .saturating_sub(magnitude)
                    .clamp(0, f64::MAX_10_EXP),
            )
        };
        let is_on_tick = |time: f64| rounded(time * ticks_per_unit).fract() == 0.0;
        Self {
            ticks_per_unit,
            is_exact: are_whole || times().all(is_on_tick),
            end: (view.end * ticks_per_unit).round() as i64,
            end_text: deadline(view.end),
        }
    }
}

/// Each list has an entry for each index of the map.
#[derive(Serialize)]
pub(super) struct Lists {
    roles: Packed,
    /// At the end of the spread.
    inks: Packed,
    times: Packed,
    /// The site that gets there first.
    origins: Packed,
    /// With scenarios, the chance of being reached in thousandths, rounded up.
    chances: Option<Packed>,
}

impl Lists {
    pub fn of(scene: &Scene, view: &View, clock: Option<&Clock>) -> Self {
        let map = scene.subject.map;
        let indices = || 0..map.layer_len();
        let ink = |index: usize| i64::from(scene.ink_in(view, index, AT_THE_END));
        let ticks = |index: usize| {
            let time = view.spread.arrival(map.place(index)?)?;
            Some((time * clock?.ticks_per_unit).round() as i64)
        };
        let has_sites = scene.subject.has_sites();
        let site = |index: usize| {
            let place = map.place(index).filter(|_| has_sites)?;
            Some(view.spread.origin(place)?.index() as i64)
        };
        Self {
            roles: view.roles.iter().map(|&role| role as i64).collect(),
            inks: indices().map(ink).collect(),
            times: indices().map(|at| ticks(at).unwrap_or(NONE)).collect(),
            origins: indices().map(|at| site(at).unwrap_or(NONE)).collect(),
            chances: view.spread.risk.as_ref().map(|risk| {
                let chances =
                    indices().map(|index| map.place(index).map_or(0.0, |place| risk.chance(place)));
                chances
                    .map(|chance| (chance * 1000.0 - f64::from(f32::EPSILON)).ceil() as i64)
                    .collect()
            }),
        }
    }
}
