//! A result over scenarios in a few lines. What a plan does in unseen ones comes first.

use spreadlab_core::{Objective, Outcome, Risk, Status};

use super::table::bound_figure;
use crate::subject::Subject;
use crate::words::{about, counted, figure, with_unit};

/// For a simulation, or a search that has a plan.
pub(super) fn lines(subject: &Subject, risk: &Risk) -> Vec<String> {
    let (safe, baseline) = (subject.spread.safe, subject.without_plan().safe);
    let scenarios = counted(risk.scenarios, "scenario");
    let valued = |estimate: f64| with_unit(about(estimate), &subject.units.value);
    let gain = |value: f64, baseline: f64| {
        let words = if value < baseline {
            "against"
        } else {
            "more than"
        };
        format!(
            "Gain: {} {words} building nothing ({})",
            valued(value - baseline),
            about(baseline)
        )
    };
    let Some(outcome) = subject.outcome else {
        let mut lines = vec![format!(
            "Safe: {} on average over {scenarios}",
            valued(safe)
        )];
        lines.extend(
            subject
                .spread
                .without_plan
                .as_ref()
                .map(|_| gain(safe, baseline)),
        );
        lines.extend(risk.test.map(|test| {
            let [value, low, high, baseline] = [test.value, test.low, test.high, test.baseline].map(about);
            let others = counted(test.scenarios, "other scenario");
            format!("Test: {value} over {others} (95% interval {low} to {high}), against {baseline} with nothing built")
        }));
        return lines;
    };
    let mut lines = Vec::new();
    if let Some(test) = risk.test {
        let (value, [low, high]) = (valued(test.value), [test.low, test.high].map(about));
        let unseen = counted(test.scenarios, "unseen scenario");
        lines.push(format!(
            "Safe: {value} on average over {unseen} (95% interval {low} to {high})"
        ));
        lines.push(gain(test.value, test.baseline));
        lines.push(format!(
            "Searched: {} over {scenarios} ({})",
            valued(safe),
            proof(outcome)
        ));
    } else {
        lines.push(format!(
            "Safe: {} on average over the {scenarios} searched ({})",
            valued(safe),
            proof(outcome)
        ));
        lines.push(gain(safe, baseline));
        lines.push("Not tested: a plan looks better than it is on the scenarios that it was made for. Give others (--test-scenarios).".to_owned());
    }
    if risk.overfitted {
        lines.push(
            "More scenarios are needed: the plan does well below its searched value.".to_owned(),
        );
    }
    if let (Objective::Cost, Some(cost)) = (outcome.objective, outcome.value()) {
        lines.insert(
            0,
            format!(
                "Cost: {} to protect in all of the {scenarios} searched",
                figure(cost)
            ),
        );
    }
    lines
}

/// What is safe with no plan, in the scenarios that the headline of the plan is about.
pub(super) fn without_plan(subject: &Subject, risk: &Risk) -> String {
    let test = subject
        .outcome
        .and(subject.spread.risk.as_ref())
        .and_then(|own| own.test);
    let (safe, scenarios) = match test {
        Some(test) => (test.baseline, counted(test.scenarios, "unseen scenario")),
        None => (
            subject.without_plan().safe,
            counted(risk.scenarios, "scenario"),
        ),
    };
    let safe = with_unit(about(safe), &subject.units.value);
    format!("Safe: {safe} on average over {scenarios}")
}

/// What is proven, and for what.
fn proof(outcome: &Outcome) -> String {
    let bound = bound_figure(outcome.objective, outcome.bound.unwrap_or_default());
    match (&outcome.status, outcome.objective) {
        (Status::Optimal(_), Objective::Cost) => "proven cheapest for those".to_owned(),
        (Status::Optimal(_), _) => "proven best for those".to_owned(),
        (_, Objective::Cost) => format!("not proven; for those, no plan costs less than {bound}"),
        _ => format!("not proven; for those, no plan beats {bound}"),
    }
}
