//! Costs and values that dwarf the others.

use super::case::Case;
use crate::replay::leak::leak;
use crate::testing::{layer, seeds};
use crate::{Contain, Layer, Map, Search, Status};

/// In tenths: a cost of 1e15.
const NEVER_BUILT: i64 = 10_000_000_000_000_000;

fn with_huge_costs(seed: u64) -> Case {
    let mut case = Case::new(seed, 12);
    for place in case.sample.some(3, &[]) {
        case.costs[place.index()] = NEVER_BUILT;
    }
    case.cost_layer = layer(&case.costs, 10.0);
    case
}

#[test]
fn huge_costs_change_no_answer_within_a_budget() {
    for seed in seeds(400) {
        let case = with_huge_costs(seed);
        let outcome = case.question().solve(Search::new()).unwrap();
        assert_eq!(outcome.value(), case.optimum(case.budget), "seed {seed}");
        assert_eq!(outcome.bound, outcome.value(), "seed {seed}");
        let plan = outcome.status.plan().map_or(&[][..], |plan| &plan.places);
        let of_corners = leak(&case.sample.map, &outcome.spread, plan);
        assert_eq!(outcome.warnings, of_corners.as_slice(), "seed {seed}");
        case.check_plan(&outcome);
    }
}

#[test]
fn huge_costs_change_no_protection_that_can_do_without_them() {
    let mut checked = 0;
    for seed in seeds(600) {
        let case = with_huge_costs(seed);
        let plans = case.plans(NEVER_BUILT - 1);
        let least = plans.iter().map(|plan| plan.cost).min();
        if let Some(least) = least.filter(|_| !case.protected.is_empty()) {
            let outcome = case.without_budget().solve(Search::new()).unwrap();
            assert_eq!(outcome.value(), Some(least as f64 / 10.0), "seed {seed}");
            checked += usize::from(least > 0);
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn a_protection_that_needs_a_huge_cost_is_not_said_to_cost_less() {
    let map = Map::grid(1, 5, vec![true; 5]).unwrap();
    let at = Vec::from_iter(map.places());
    let costs = Layer::new(vec![0.0, 1e15, 0.0, 0.9, 0.9]);
    let question = Contain::new(&map).sources([at[0]]).protect([at[2]]);
    let question = question.costs(&costs);
    assert_eq!(question.solve(Search::new()).unwrap().value(), Some(1e15));
    let outcome = question.budget(3.0).solve(Search::new()).unwrap();
    let Status::Infeasible(reason) = outcome.status else {
        panic!("{:?}", outcome.status);
    };
    assert!(reason.contains("a budget of at least 10,"), "{reason}");
}

#[test]
fn a_value_that_blurs_the_others_is_a_warning() {
    let map = Map::grid(1, 5, vec![true; 5]).unwrap();
    let warnings = |greatest: f64| {
        let values = Layer::new(vec![0.0, 0.4, 2f64.sqrt(), 0.4, greatest]);
        let question = Contain::new(&map).sources(map.places().take(1));
        let outcome = question.values(&values).budget(1.0).solve(Search::new());
        outcome.unwrap().warnings
    };
    assert_eq!(warnings(1e6), [""; 0]);
    assert!(warnings(1e15)[0].contains("the values are rounded to a unit of 1,"));
}
