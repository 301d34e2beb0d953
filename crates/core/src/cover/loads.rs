//! What each site of a plan does for the targets, and who is left out.

use crate::map::Place;
use crate::replay::arrivals::{NEVER, second_arrivals};
use crate::replay::spread::Spread;
use crate::replay::travel::Travel;
use crate::result::outcome::{Coverage, Site};

/// Fills in each site's value and gain. Targets count up to `radius`; the mean has none.
pub fn weigh(
    travel: &Travel,
    open: &[bool],
    spread: &Spread,
    radius: Option<i64>,
    sites: &mut [Site],
) {
    let second = second_arrivals(
        travel,
        open,
        &spread.sources,
        &spread.ticks,
        &spread.origins,
    );
    let values = &spread.values;
    let mut held = vec![0; sites.len()];
    let mut alone = vec![0; sites.len()];
    let mut delay = vec![0.0; sites.len()];
    for &target in spread.targets.iter().flatten() {
        let (first, second, value) = (
            spread.ticks[target.index()],
            second[target.index()],
            values.of(target),
        );
        let site = spread
            .origin(target)
            .and_then(|origin| spread.sources.binary_search(&origin).ok());
        if let Some(site) =
            site.filter(|_| value > 0 && radius.is_none_or(|radius| first <= radius))
        {
            held[site] += value;
            alone[site] += if Some(second) > radius { value } else { 0 };
            let later = if second == NEVER {
                f64::INFINITY
            } else {
                travel.scale.number(second - first)
            };
            delay[site] += value as f64 * later;
        }
    }
    let total = held.iter().sum::<i64>().max(1) as f64;
    for (at, site) in sites.iter_mut().enumerate() {
        site.value = Some(values.scale.number(held[at]));
        site.gain = match radius {
            Some(_) => Some(values.scale.number(alone[at])),
            None => Some(delay[at] / total).filter(|gain| gain.is_finite()),
        };
    }
}

/// The value within `radius` ticks, which is the time `within`.
pub fn coverage(before: &Spread, spread: &Spread, radius: i64, within: f64) -> Coverage {
    let values = &spread.values;
    let targets = || spread.targets.iter().flatten().copied();
    let is_in = |spread: &Spread, target: &Place| spread.ticks[target.index()] <= radius;
    let sum = |targets: &mut dyn Iterator<Item = Place>| {
        values
            .scale
            .number(targets.map(|target| values.of(target)).sum())
    };
    Coverage {
        within,
        total: sum(&mut targets()),
        before: sum(&mut targets().filter(|target| is_in(before, target))),
        after: sum(&mut targets().filter(|target| is_in(spread, target))),
        left_out: targets()
            .filter(|target| values.of(*target) > 0 && !is_in(spread, target))
            .collect(),
    }
}
