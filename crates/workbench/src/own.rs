//! A plan of the user's own: what it achieves, and the question for the best at the same cost.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::names;
use spreadlab_core::internal::objective::{Meaning, Question as Asked};
use spreadlab_core::internal::replay::chance;
use spreadlab_core::{Map, Outcome, Place, Risk, Spread, refuse};
use spreadlab_formats::internal::saved::from_record;
use spreadlab_formats::internal::schema::{Places, Record};
use spreadlab_render::internal::text::{Units, about, deadline, figure, with_unit};
use spreadlab_render::internal::timeline::{Arrival, Timeline};
use spreadlab_request::{CoverRequest, Plan, Question, Runs, SimulateRequest};

/// This many of the places that break a rule are named.
const MOST_NAMED: usize = 5;

/// The places of a painted plan.
pub(crate) fn places(map: &Map, painted: &Runs) -> Fallible<Vec<Place>> {
    let is_painted = painted.mask(map)?;
    let indices = (0..is_painted.len()).filter(|&index| is_painted[index]);
    match indices.map(|index| map.place(index)).collect() {
        Some(places) => Ok(places),
        None => {
            refuse!(option: "own", "a part of your plan is blocked, or outside the largest part; erase that")
        }
    }
}

/// Refuses a `plan` that the question behind `outcome` would not allow, since it could beat the best.
pub(crate) fn check(
    map: &Map,
    outcome: &Outcome,
    plan: &[Place],
    no_walls: &[Place],
) -> Fallible<()> {
    let builds_walls = Meaning::of(outcome.objective).question == Asked::Contain;
    let mut is_allowed = vec![builds_walls; map.layer_len()];
    let keeps_walls = outcome.before.keeps_walls();
    let protected = if keeps_walls {
        &[]
    } else {
        &outcome.protected[..]
    };
    for place in [
        no_walls,
        protected,
        &outcome.before.sources,
        &outcome.before.walls,
    ]
    .concat()
    {
        is_allowed[place.index()] = false;
    }
    for place in &outcome.candidates {
        is_allowed[place.index()] = true;
    }
    let broken = Vec::from_iter(plan.iter().copied().filter(|it| !is_allowed[it.index()]));
    if broken.is_empty() {
        return Ok(());
    }
    let named = names(map, &broken, MOST_NAMED);
    if builds_walls {
        refuse!(
            option: "own",
            "your plan has a wall on {named}, but none may be built on a source, a standing wall, \
             a protected place or one that is marked \"No wall here\""
        );
    }
    refuse!(
        option: "own",
        "your plan has a site on {named}, but a new one must stand on a free candidate \
         (in a puzzle, on a source)"
    )
}

/// The same `question` with a limit that is never refused, for want of the cost of the user's plan.
pub(crate) fn with_any_limit(question: &Question) -> Question {
    let mut question = question.clone();
    if let Question::Cover(own) = &mut question {
        own.costs = None;
    }
    at_the_same_cost(&mut question, 1.0);
    question
}

/// The simulation of `plan` on the terms of `question`, of which `record` is any result.
pub(crate) fn simulation(
    map: &Map,
    mut record: Record,
    question: &Question,
    plan: &[Place],
) -> Fallible<Question> {
    record.status = None;
    record.plan = Some(Places::of(map, plan));
    let plan = Some(Plan::Held(Box::new(from_record(record)?)));
    Ok(Question::Simulate(match question.clone() {
        Question::Contain(own) => SimulateRequest {
            plan,
            values: own.values,
            costs: own.costs,
            delay: own.delay,
            fill: own.fill,
            uncertainty: own.uncertainty,
            seed: own.search.seed,
            report: own.report,
            ..SimulateRequest::default()
        },
        Question::Cover(own) => SimulateRequest {
            plan,
            values: own.values,
            costs: own.costs,
            delay: own.delay,
            // The search has checked every number that counts. A simulation also wants a value
            // for the places that are no targets.
            fill: own.fill.or(Some(0.0)),
            report: own.report,
            ..SimulateRequest::default()
        },
        Question::Simulate(own) => own,
    }))
}

/// Makes `question` ask for the best plan that costs no more than `cost`. One for the cheapest plan
/// becomes one for the most that is safe, or reached in time.
pub(crate) fn at_the_same_cost(question: &mut Question, cost: f64) {
    match question {
        Question::Contain(own) => own.budget = Some(cost),
        Question::Cover(own) => {
            (own.count, own.budget) = match own.costs {
                Some(_) => (None, Some(cost)),
                None => (Some(cost as usize), None),
            };
            if own.within.is_some() {
                own.share = None;
            }
        }
        Question::Simulate(_) => {}
    }
}

/// What the plan of `spread` achieves, in the words of the headline of `question`.
pub(crate) fn score(
    question: &Question,
    spread: &Spread,
    protected: &[Place],
    units: &Units,
) -> String {
    if let Question::Cover(own) = question {
        return score_of_sites(own, spread, units);
    }
    let (value, scope) = match &spread.risk {
        Some(Risk {
            test: Some(test), ..
        }) => (about(test.value), " in unseen scenarios"),
        Some(_) => (about(spread.safe), " on average"),
        None => (figure(spread.safe), ""),
    };
    let safe = format!("Safe: {}{scope}", with_unit(value, &units.value));
    // Such a plan may keep more safe than the best that protects.
    match protected
        .iter()
        .filter(|&&place| chance(spread, place) > 0.0)
        .count()
    {
        0 => safe,
        reached => format!(
            "It fails to protect {reached} of {}. {safe}",
            protected.len()
        ),
    }
}

fn score_of_sites(question: &CoverRequest, spread: &Spread, units: &Units) -> String {
    let arrival = |&target: &Place| Arrival {
        time: spread.arrival(target).unwrap_or(f64::INFINITY),
        value: spread.value(target),
    };
    let arrivals = spread.targets.iter().flatten().map(arrival);
    let arrivals = Vec::from_iter(arrivals.filter(|it| it.value > 0.0));
    let total: f64 = arrivals.iter().map(|it| it.value).sum();
    let or_never = |time: Option<f64>, shown: fn(f64) -> String| {
        time.filter(|time| time.is_finite())
            .map_or("some target is never reached".to_owned(), |time| {
                with_unit(shown(time), &units.time)
            })
    };
    if let Some(within) = question.within {
        let covered = Timeline::new(arrivals).value_by(within);
        return format!("Covered: {}", with_unit(figure(covered), &units.value));
    }
    if question.mean {
        let weighted: f64 = arrivals.iter().map(|it| it.time * it.value).sum();
        return format!("Mean time: {}", or_never(Some(weighted / total), figure));
    }
    let time = match question.share {
        Some(share) => Timeline::new(arrivals).time_of(share * total),
        None => spread.time,
    };
    format!("Time: {}", or_never(time, deadline))
}
