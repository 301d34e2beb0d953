//! A result in a few lines that a person can read.

use spreadlab_core::internal::map::names;
use spreadlab_core::internal::objective::{Comparison, Direction, Meaning, Question};
use spreadlab_core::{Coverage, Objective, Outcome, Plan, Status};

use super::{reach, risk, simulation, table};
use crate::area::Area;
use crate::length::Ruler;
use crate::subject::Subject;
use crate::words::{about, counted, figure, percent, with_unit};

/// Lists stop after this many entries. Files have them all.
const MOST_LISTED: usize = 60;
/// This many of the targets that are left out are named.
const MOST_LEFT_OUT: usize = 3;
/// This many of the skipped targets are named.
const MOST_SKIPPED: usize = 8;

/// The answer, whether it is proven, and what it gains. The first line is the headline.
pub(crate) fn lines(subject: &Subject) -> Vec<String> {
    if let Some(own) = &subject.spread.risk
        && subject
            .outcome
            .is_none_or(|outcome| outcome.status.plan().is_some())
    {
        return risk::lines(subject, own)
            .into_iter()
            .chain(area(subject))
            .chain(length(subject))
            .collect();
    }
    let Some(outcome) = subject.outcome else {
        let mut lines = simulation::lines(subject);
        lines.extend(area(subject));
        lines.extend(length(subject));
        return lines;
    };
    let Some(plan) = outcome.status.plan() else {
        return no_plan(&outcome.status);
    };
    let mut lines = verdict(subject, outcome, plan);
    lines.extend(comparison(subject, outcome, plan));
    lines.extend(reach::protected(subject));
    lines.extend(
        outcome
            .coverage
            .iter()
            .flat_map(|own| coverage(subject, own)),
    );
    if subject.has_sites()
        && outcome
            .coverage
            .as_ref()
            .is_none_or(|own| own.left_out.is_empty())
        && outcome.objective != Objective::Covered
        && let Some(last) = subject.spread.last
        && let Some(time) = subject.spread.time
    {
        let last = subject.label(last);
        lines.push(format!("Reached last: {last}, at {}", subject.time(time)));
    }
    lines.extend(area(subject));
    lines.extend(length(subject));
    lines.extend(spare_sites(outcome, plan));
    if !outcome.skipped.is_empty() {
        let count = counted(outcome.skipped.len(), "target");
        let names = names(subject.map, &outcome.skipped, MOST_SKIPPED);
        lines.push(format!("Skipped {count} that no site could reach: {names}"));
    }
    lines
}

/// The share that is reached in time, and who is not.
fn coverage(subject: &Subject, coverage: &Coverage) -> Vec<String> {
    let Coverage {
        within,
        total,
        before,
        after,
        ..
    } = *coverage;
    let mut lines = vec![format!(
        "Within {}: {} of {}, against {} with no new site",
        subject.time(within),
        percent(after, total),
        subject.value(total),
        percent(before, total)
    )];
    if !coverage.left_out.is_empty() {
        let mut largest = coverage.left_out.clone();
        largest.sort_by(|&a, &b| subject.spread.value(b).total_cmp(&subject.spread.value(a)));
        largest.truncate(MOST_LEFT_OUT);
        lines.push(format!(
            "Left out: {} in {}, most of all {}{}",
            subject.value(total - after),
            counted(coverage.left_out.len(), "target"),
            subject.map.shape().map_or("", |_| "at the cells "),
            Vec::from_iter(largest.iter().map(|&target| subject.label(target))).join("; ")
        ));
    }
    lines
}

/// Says so if fewer sites than the count give the best time.
fn spare_sites(outcome: &Outcome, plan: &Plan) -> Option<String> {
    let has_costs = table::limit_label(outcome) == "Budget";
    let is_best_time =
        outcome.objective == Objective::Time && matches!(outcome.status, Status::Optimal(_));
    let spare = (outcome.limit? as usize)
        .min(outcome.candidates.len())
        .saturating_sub(plan.places.len());
    (is_best_time && !has_costs && spare > 0).then(|| {
        format!(
            "This time needs only {}, and {spare} more would not shorten it. To place those where they help most, \
             give these sites as --source, with --count {spare} --mean.",
            counted(plan.places.len(), "new site")
        )
    })
}

/// The same as [`lines`] for the spread without the plan.
pub(crate) fn without_plan_lines(subject: &Subject) -> Vec<String> {
    let mut bare = subject.clone();
    (bare.spread, bare.outcome) = (subject.without_plan(), None);
    let mut lines = match &bare.spread.risk {
        Some(own) => vec![risk::without_plan(subject, own)],
        None if bare.spread.sources.is_empty() => {
            return vec!["With no plan: there is no site".to_owned()];
        }
        None => simulation::of_kind(&bare, subject.has_sites()),
    };
    lines[0] = format!("With no plan. {}", lines[0]);
    lines.extend(reach::protected(subject));
    lines
}

fn no_plan(status: &Status) -> Vec<String> {
    if let Status::Infeasible(reason) = status {
        vec!["No plan exists".to_owned(), format!("Why: {reason}.")]
    } else {
        vec![
            "No plan was found in time".to_owned(),
            "Allow more (--time-limit).".to_owned(),
        ]
    }
}

/// The value, and how far it is from proven.
fn verdict(subject: &Subject, outcome: &Outcome, plan: &Plan) -> Vec<String> {
    let Meaning {
        label, question, ..
    } = Meaning::of(outcome.objective);
    let shown = table::value_and_bound(outcome.objective, Some(plan.value), outcome.bound);
    let [value, bound] = shown.map(|shown| with_unit(shown, subject.unit_of(outcome.objective)));
    if let Status::Optimal(_) = outcome.status {
        return vec![format!("{label}: {value} (proven best)")];
    }
    if subject.is_running {
        return vec![format!("{label}: {value} (the best so far)")];
    }
    let percent = 100.0 * outcome.gap().unwrap_or_default();
    let why = match question {
        _ if outcome.cancelled => "The search was interrupted",
        Question::Contain => "The time ran out",
        // It ends early when its matrices would be too large, even with no time limit.
        Question::Cover => "The search reached its time or memory limit",
    };
    vec![
        format!("{label}: {value} (not proven; the bound is {bound})"),
        format!("{why} with a gap of {percent:.1}%: no plan is better than {bound}."),
    ]
}

/// The plan beside doing nothing.
fn comparison(subject: &Subject, outcome: &Outcome, plan: &Plan) -> Option<String> {
    let meaning = Meaning::of(outcome.objective);
    match meaning.comparison {
        Comparison::Gain { better, worse } => {
            let baseline = outcome.baseline?;
            let gain = match meaning.direction {
                Direction::More => plan.value - baseline,
                Direction::Less => baseline - plan.value,
            };
            let words = if gain < 0.0 { worse } else { better };
            Some(format!(
                "Gain: {} {words} ({})",
                with_unit(figure(gain), subject.unit_of(outcome.objective)),
                figure(baseline)
            ))
        }
        Comparison::SafeValue => Some(format!(
            "Safe: {}, against {} with nothing built",
            subject.value(outcome.spread.safe),
            figure(outcome.before.safe)
        )),
        Comparison::None => None,
    }
}

fn area(subject: &Subject) -> Option<String> {
    let area = Area::of(subject.map)?;
    let reached = area.hectares(subject.reached_places());
    if subject.has_sites() {
        return Some(format!("Area: {} ha reached", figure(reached)));
    }
    let safe = area.hectares(subject.safe_places());
    Some(match subject.spread.risk {
        Some(_) => format!(
            "Area: {} ha safe and {} ha reached on average",
            about(safe),
            about(reached)
        ),
        None => format!(
            "Area: {} ha safe, {} ha reached",
            figure(safe),
            figure(reached)
        ),
    })
}

/// How long the walls of the plan are, if the map has a scale.
fn length(subject: &Subject) -> Option<String> {
    let ruler = Ruler::of(subject.map)?;
    let (lines, length) = ruler.of_plan(subject)?;
    let (length, lines) = (ruler.words(length), counted(lines, "line"));
    Some(format!("Length: {length} of wall in {lines}"))
}

/// The plan, the bands and the zones, the curve, and what the search's rules cost and gained.
pub(crate) fn details(subject: &Subject) -> Vec<String> {
    let mut lines = Vec::from_iter(plan(subject));
    let has_answer = subject.outcome.is_none_or(|it| it.status.plan().is_some());
    if has_answer && subject.has_sites() {
        lines.extend(table::sites(subject).aligned(MOST_LISTED));
    }
    for (heading, table) in reach::tables(subject) {
        lines.push(format!("{heading}:"));
        lines.extend(table.aligned(MOST_LISTED));
    }
    let Some(outcome) = subject.outcome else {
        return lines;
    };
    if !outcome.curve.is_empty() {
        lines.extend(curve(subject, outcome));
    }
    if !outcome.stats.is_empty() {
        lines.push("Stats:".to_owned());
        lines.extend(table::stats(&outcome.stats).aligned(MOST_LISTED));
    }
    lines
}

fn plan(subject: &Subject) -> Option<String> {
    let places = subject.plan();
    let cost = match subject.outcome {
        Some(outcome) => outcome.status.plan()?.cost,
        None if places.is_empty() => return None,
        None => subject.cost_of(&places),
    };
    let is_sites = subject.plan_is_sites();
    let noun = if is_sites { "new site" } else { "wall" };
    let mut line = format!("Plan: {}", counted(places.len(), noun));
    if cost != places.len() as f64 {
        line += &format!(" costing {}", figure(cost));
    }
    if !is_sites && !places.is_empty() {
        line += &format!(" at {}", names(subject.map, &places, MOST_LISTED));
    }
    Some(line)
}

fn curve(subject: &Subject, outcome: &Outcome) -> Vec<String> {
    let mut table = table::curve(subject, outcome);
    if table.rows.len() >= MOST_LISTED {
        // Where it changes, and of that an even sample that ends with the last.
        table.rows.dedup_by(|row, above| row[1..] == above[1..]);
        let stride = (table.rows.len() + 1).div_ceil(MOST_LISTED);
        table.rows = table.rows.into_iter().rev().step_by(stride).collect();
        table.rows.reverse();
    }
    let part = if table.rows.len() == outcome.curve.len() {
        ""
    } else {
        ", in part (see --json)"
    };
    let scope = if outcome.spread.risk.is_some() {
        " for the scenarios searched"
    } else {
        ""
    };
    let mut lines = vec![format!("Curve{scope}{part}:")];
    lines.extend(table.aligned(MOST_LISTED));
    lines
}
