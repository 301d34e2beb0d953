//! Who is reached and when, with the plan and without it: in all, by time band and by zone.

use std::collections::BTreeMap;

use spreadlab_core::internal::replay::chance;
use spreadlab_core::{Layer, Place, Spread};

use crate::subject::Subject;
use crate::timeline::{Arrival, Timeline};
use crate::words::number;

/// The shares of the value whose times are given beside the bands.
pub(crate) const SHARES: [f64; 2] = [0.9, 0.95];

/// The figures of some targets.
pub(crate) struct Reach {
    pub targets: usize,
    /// Their value.
    pub total: f64,
    pub after: Side,
    /// Without the plan.
    pub before: Side,
}

/// What one spread reaches of them. With scenarios, counts and values are means, and times are absent.
#[derive(Clone, Default)]
pub(crate) struct Side {
    pub reached: f64,
    pub value: f64,
    /// The target that is reached first, and when. A source counts only if it was named as a target.
    pub first: Option<(Place, f64)>,
    /// Likewise the last.
    pub last: Option<(Place, f64)>,
    /// The mean time of what is reached, weighted by value.
    pub mean: Option<f64>,
    /// The value that is reached by each time of the bands.
    pub bands: Vec<f64>,
    /// With bands or zones, when each of the [`SHARES`] of the total is reached, if it ever is.
    pub share_times: [Option<f64>; 2],
}

impl Reach {
    /// That of the question's targets. Without any, every place counts that has no standing wall.
    pub fn of(subject: &Subject) -> Self {
        match &subject.without_plan().targets {
            Some(targets) => Self::among(subject, targets.iter().copied()),
            None => Self::among(subject, unwalled(subject)),
        }
    }

    pub fn among(subject: &Subject, targets: impl Iterator<Item = Place> + Clone) -> Self {
        let before = subject.without_plan();
        let (mut count, mut total) = (0, 0.0);
        for target in targets.clone() {
            count += 1;
            total += before.value(target);
        }
        let after = Side::of(subject, subject.spread, targets.clone(), total);
        Self {
            targets: count,
            total,
            before: if !subject.has_plan() {
                after.clone()
            } else {
                Side::of(subject, before, targets, total)
            },
            after,
        }
    }

    /// The same for each zone that has a target, with its name, in the order of the zones' numbers.
    pub fn by_zone(subject: &Subject, zones: &Layer) -> Vec<(Option<String>, Self)> {
        let targets = match &subject.without_plan().targets {
            Some(targets) => targets.clone(),
            None => unwalled(subject).collect(),
        };
        // Adding 0 turns -0 into 0. Every NaN is the one zone of the places that have none.
        let zone_of = |target: Place| match zones.numbers().get(target.index()) {
            Some(zone) if !zone.is_nan() => zone + 0.0,
            _ => f64::NAN,
        };
        let mut members = BTreeMap::<u64, Vec<Place>>::new();
        for target in targets {
            let zone = zone_of(target).to_bits();
            members.entry(zone).or_default().push(target);
        }
        let mut members = Vec::from_iter(members.into_values());
        members.sort_by(|a, b| zone_of(a[0]).total_cmp(&zone_of(b[0])));
        let figures = |places: Vec<Place>| {
            let zone = Some(zone_of(places[0])).filter(|zone| !zone.is_nan());
            let name = zone.map(|zone| {
                zones
                    .label(zone)
                    .map_or_else(|| number(zone), str::to_owned)
            });
            (name, Self::among(subject, places.iter().copied()))
        };
        members.into_iter().map(figures).collect()
    }
}

fn unwalled<'a>(subject: &Subject<'a>) -> impl Iterator<Item = Place> + Clone + 'a {
    let standing = &subject.without_plan().walls;
    let places = subject.map.places();
    places.filter(|place| standing.binary_search(place).is_err())
}

impl Side {
    fn of(
        subject: &Subject,
        spread: &Spread,
        targets: impl Iterator<Item = Place>,
        total: f64,
    ) -> Self {
        let worth = subject.without_plan();
        let mut side = Self::default();
        if spread.risk.is_some() {
            for target in targets {
                side.reached += chance(spread, target);
                side.value += chance(spread, target) * worth.value(target);
            }
            return side;
        }
        let is_detailed = subject.is_detailed();
        let is_start = |place| spread.targets.is_none() && spread.origin(place) == Some(place);
        let mut arrivals = Vec::new();
        let mut weighted_times = 0.0;
        for target in targets {
            let Some(time) = spread.arrival(target) else {
                continue;
            };
            let value = worth.value(target);
            side.reached += 1.0;
            side.value += value;
            weighted_times += value * time;
            if side.first.is_none_or(|(_, first)| time < first) && !is_start(target) {
                side.first = Some((target, time));
            }
            if side.last.is_none_or(|(_, last)| time > last) {
                side.last = Some((target, time));
            }
            if is_detailed && value > 0.0 {
                arrivals.push(Arrival { time, value });
            }
        }
        side.mean = (side.value > 0.0).then(|| weighted_times / side.value);
        let timeline = Timeline::new(arrivals);
        side.bands = Vec::from_iter(subject.bands.iter().map(|&time| timeline.value_by(time)));
        side.share_times = SHARES.map(|share| timeline.time_of(share * total));
        side
    }
}
