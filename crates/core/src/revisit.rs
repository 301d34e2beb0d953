//! An outcome as it would be with the plan of another point of its curve.

use crate::cover::loads;
use crate::fault::Fallible;
use crate::map::Map;
use crate::replay::spread::{again_along, travel_of};
use crate::result::objective::{Meaning, Objective, Question};
use crate::result::outcome::{CurvePoint, Outcome, Plan, Site, Status};
use crate::run::search::{Progress, plan_so_far};

/// The outcome of the same question with the limit of `point`. It must have no scenarios, since it
/// does not keep them.
pub fn outcome_at(map: &Map, outcome: &Outcome, point: &CurvePoint) -> Fallible<Outcome> {
    let before = &outcome.before;
    let plan = point.status.plan();
    let places = plan.map_or(&[][..], |plan| &plan.places);
    let question = Meaning::of(outcome.objective).question;
    let (mut sources, mut walls) = (before.sources.clone(), before.walls.clone());
    match question {
        Question::Contain => walls.extend(places),
        Question::Cover => sources.extend(places),
    }
    let travel = travel_of(map, before)?;
    let spread = again_along(&travel, before, &sources, &walls)?;

    let mut sites = Vec::new();
    let mut coverage = None;
    if question == Question::Cover {
        sites = Site::loads(&spread, &before.sources);
    }
    let is_weighed = outcome.sites.iter().any(|site| site.value.is_some());
    if let Some(plan) = plan.filter(|_| is_weighed) {
        let within = match outcome.objective {
            Objective::Sites | Objective::SiteCost => Some(point.limit),
            Objective::Time => Some(plan.value),
            _ => outcome.coverage.as_ref().map(|coverage| coverage.within),
        };
        let open = map.passable(&spread.walls, &[])?;
        let radius = within.map(|time| travel.scale.ticks_within(time));
        loads::weigh(&travel, &open, &spread, radius, &mut sites);
        if let Some((radius, within)) = radius.zip(within) {
            // The search may have counted in other ticks.
            let before = before.again(&travel);
            coverage = Some(loads::coverage(&before, &spread, radius, within));
        }
    }
    Ok(Outcome {
        limit: Some(point.limit),
        status: point.status.clone(),
        bound: point.bound,
        curve: Vec::new(),
        spread,
        sites,
        coverage,
        ..outcome.clone()
    })
}

/// The outcome of a search that is still running, from that of an earlier search for the same
/// question. `None` if it has no plan for that question's limit yet.
pub fn outcome_so_far(map: &Map, earlier: &Outcome, now: &Progress) -> Fallible<Option<Outcome>> {
    let (Some(places), Some(value)) = (plan_so_far(now), now.value) else {
        return Ok(None);
    };
    if now.limit != earlier.limit {
        return Ok(None);
    }
    let places = map.checked("places of the plan", places)?;
    let costs = places
        .iter()
        .map(|&place| earlier.cost(place).unwrap_or(1.0));
    let cost = costs.fold(0.0, |sum, cost| sum + cost);
    let point = CurvePoint {
        limit: now.limit.unwrap_or(f64::INFINITY),
        status: Status::Feasible(Plan {
            places,
            value,
            cost,
        }),
        bound: now.bound,
    };
    Ok(Some(Outcome {
        limit: now.limit,
        ..outcome_at(map, earlier, &point)?
    }))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::time::Duration;

    use super::*;
    use crate::run::search::showing_plans;
    use crate::{Contain, Cover, Layer, Search};

    /// Stops a search at its first plan that is not the `earlier` one, and returns that.
    fn caught(map: &Map, solve: impl Fn(Search) -> Outcome) -> Outcome {
        let earlier = solve(Search::new().time_limit(Some(Duration::ZERO)));
        let mut seen = None;
        let search = Search::new().threads(1).on_progress(|now| {
            seen = outcome_so_far(map, &earlier, now).unwrap();
            match &seen {
                Some(own) if own.value() != earlier.value() => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        solve(showing_plans(search));
        seen.unwrap()
    }

    #[test]
    fn the_plan_of_a_running_search_replays_to_the_value_that_it_shows() {
        // These questions are far too hard to be proven before a plan is seen.
        let map = Map::grid(100, 100, vec![true; 100 * 100]).unwrap();
        let sources = || map.places().step_by(137);
        let walls = caught(&map, |search| {
            let question = Contain::new(&map).sources(sources()).budget(150.0);
            question.solve(search).unwrap()
        });
        assert_eq!(walls.value(), Some(walls.spread.safe));
        let question = Cover::new(&map).count(150);
        let sites = caught(&map, |search| question.solve(search).unwrap());
        assert_eq!(sites.value(), sites.spread.time);
        let question = question.count(120).within(6.0);
        let people = caught(&map, |search| question.solve(search).unwrap());
        let in_time = |place: &_| {
            people
                .spread
                .arrival(*place)
                .is_some_and(|time| time <= 6.0)
        };
        assert_eq!(
            people.value(),
            Some(map.places().filter(in_time).count() as f64)
        );
    }

    #[test]
    fn a_point_of_a_curve_has_the_loads_that_a_search_for_its_plan_has() {
        let map = Map::grid(1, 9, vec![true; 9]).unwrap();
        let values = Layer::new(vec![1.0, 9.0, 2.0, 0.0, 3.0, 1.0, 4.0, 7.5, 5.0]);
        let question = |count| Cover::new(&map).values(&values).within(1.0).count(count);
        let whole = question(3).curve(1.0).solve(Search::new()).unwrap();
        for count in 1..=2 {
            let alone = question(count).solve(Search::new()).unwrap();
            let point = outcome_at(&map, &whole, &whole.curve[count]).unwrap();
            assert_eq!(point.status, alone.status);
            assert_eq!(point.sites, alone.sites);
            assert_eq!(point.coverage, alone.coverage);
        }
    }
}
