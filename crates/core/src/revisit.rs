//! An outcome as it would be with the plan of another point of its curve.

use crate::cover::loads;
use crate::fault::Fallible;
use crate::map::Map;
use crate::replay::spread::{again, travel_of};
use crate::result::objective::{Meaning, Objective, Question};
use crate::result::outcome::{CurvePoint, Outcome, Site};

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
    let spread = again(map, before, &sources, &walls)?;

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
        let travel = travel_of(map, before)?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cover, Layer, Search};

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
