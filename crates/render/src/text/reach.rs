//! Who is reached and when, as lines and as tables.

use spreadlab_core::internal::text::printable;

use super::table::{Table, headed};
use crate::reach::{Reach, SHARES, Side};
use crate::subject::Subject;
use crate::words::{about, counted, figure, percent, with_unit};

/// What stands for a time that never comes.
const NEVER: &str = "never";

/// A figure with the plan and, if there is a plan, the same without it.
fn compared(subject: &Subject, reach: &Reach, words: impl Fn(&Side) -> String) -> String {
    let [after, before] = [&reach.after, &reach.before].map(words);
    if !subject.has_plan() {
        after
    } else if after == before {
        format!("{after}, as with no plan")
    } else {
        format!("{after}, against {before} with no plan")
    }
}

fn time_or_never(subject: &Subject, time: Option<f64>) -> String {
    time.map_or(NEVER.to_owned(), |time| subject.time(time))
}

fn mean(subject: &Subject, side: &Side) -> String {
    let words = |mean: f64| with_unit(figure(mean), &subject.units.time);
    side.mean.map_or("-".to_owned(), words)
}

/// How many targets a simulation reaches, and how much they are worth.
pub(super) fn counts(subject: &Subject, reach: &Reach) -> Vec<String> {
    let noun = match subject.spread.targets {
        Some(_) => "Targets",
        None => "Places",
    };
    let count = |side: &Side| format!("{} of {}", side.reached, reach.targets);
    let mut lines = vec![format!(
        "{noun} reached: {}",
        compared(subject, reach, count)
    )];
    if subject.spread.has_values() {
        let value = |side: &Side| {
            let share = percent(side.value, reach.total);
            format!("{} ({share})", subject.value(side.value))
        };
        lines.push(format!(
            "Value reached: {}",
            compared(subject, reach, value)
        ));
    }
    lines
}

/// When a simulation reaches its first and its last target.
pub(super) fn arrivals(subject: &Subject, reach: &Reach, has_sites: bool) -> Vec<String> {
    let at = |arrival: Option<_>| match arrival {
        Some((place, time)) => format!("{} at {}", subject.time(time), subject.label(place)),
        None => NEVER.to_owned(),
    };
    let first = compared(subject, reach, |side| at(side.first));
    let mut lines = vec![format!("First arrival: {first}")];
    if reach.after.last.is_some() {
        let last = compared(subject, reach, |side| at(side.last));
        lines.push(format!("Last arrival: {last}"));
    }
    if has_sites && subject.bands.is_empty() {
        let mean = match reach.before.mean {
            Some(_) => compared(subject, reach, |side| mean(subject, side)),
            None => mean(subject, &reach.after),
        };
        lines.push(format!("Mean time: {mean}"));
    }
    lines
}

/// What would become of the protected places with no plan.
pub(super) fn protected(subject: &Subject) -> Option<String> {
    let protected = &subject.outcome?.protected;
    let reach = Reach::among(subject, protected.iter().copied());
    let (_, first) = reach.before.first?;
    Some(format!(
        "Protected: {}, of which {} would be reached with no plan, the first at {}",
        counted(reach.targets, "place"),
        reach.before.reached,
        subject.time(first)
    ))
}

/// The tables of the bands and of the zones that were asked for, each with its heading.
pub(crate) fn tables(subject: &Subject) -> Vec<(&'static str, Table)> {
    let mut tables = Vec::new();
    let has_times = subject.spread.risk.is_none();
    if has_times && !subject.bands.is_empty() {
        tables.push(("Reached in time", bands(subject)));
    }
    if let Some(zones) = subject.zones {
        let heading = if has_times {
            "Zones"
        } else {
            "Zones, on average"
        };
        tables.push((heading, by_zone(subject, &Reach::by_zone(subject, zones))));
    }
    tables
}

/// The spreads that get a column or a row, with their names.
fn sides<'a>(subject: &Subject, reach: &'a Reach) -> Vec<(&'static str, &'a Side)> {
    if !subject.has_plan() {
        vec![("Reached", &reach.after)]
    } else {
        vec![
            ("With the plan", &reach.after),
            ("With no plan", &reach.before),
        ]
    }
}

/// The figures of one spread, each under its name.
fn figures(subject: &Subject, side: &Side, total: f64) -> Vec<(String, String)> {
    let of_total = |value: f64| format!("{} ({})", figure(value), percent(value, total));
    if subject.spread.risk.is_some() {
        let mean = format!("{} ({})", about(side.value), percent(side.value, total));
        return vec![("Reached".to_owned(), mean)];
    }
    let band = |(&time, &value)| (format!("By {}", subject.time(time)), of_total(value));
    let mut figures = Vec::from_iter(subject.bands.iter().zip(&side.bands).map(band));
    figures.push(("Ever reached".to_owned(), of_total(side.value)));
    if !subject.has_sites() {
        let first = side.first.map(|(_, time)| time);
        figures.push(("First arrival".to_owned(), time_or_never(subject, first)));
    }
    figures.push(("Mean time".to_owned(), mean(subject, side)));
    for (share, time) in SHARES.into_iter().zip(side.share_times) {
        let name = format!("{:.0}% by", 100.0 * share);
        figures.push((name, time_or_never(subject, time)));
    }
    figures
}

fn bands(subject: &Subject) -> Table {
    let reach = Reach::of(subject);
    let total = with_unit(figure(reach.total), &subject.units.value);
    let mut table = Table::empty([format!("Of {total}")]);
    for (name, side) in sides(subject, &reach) {
        table.header.push(name.to_owned());
        for (at, (label, cell)) in figures(subject, side, reach.total).into_iter().enumerate() {
            match table.rows.get_mut(at) {
                Some(row) => row.push(cell),
                None => table.rows.push(vec![label, cell]),
            }
        }
    }
    table
}

fn by_zone(subject: &Subject, zones: &[(Option<String>, Reach)]) -> Table {
    let mut table = Table::empty(["Zone".to_owned(), headed("Total", &subject.units.value)]);
    let unreached = Side {
        bands: subject.bands.clone(),
        ..Side::default()
    };
    let names = figures(subject, &unreached, 0.0).into_iter();
    table.header.extend(names.map(|(name, _)| name));
    for (zone, reach) in zones {
        for (at, (_, side)) in sides(subject, reach).into_iter().enumerate() {
            let name = zone.as_deref().map_or("(no zone)".to_owned(), printable);
            let mut row = match at {
                0 => vec![name, figure(reach.total)],
                _ => vec!["\u{2026} with no plan".to_owned(), String::new()],
            };
            row.extend(
                figures(subject, side, reach.total)
                    .into_iter()
                    .map(|(_, cell)| cell),
            );
            table.rows.push(row);
        }
    }
    table
}
