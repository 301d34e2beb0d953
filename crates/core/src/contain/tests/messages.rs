//! What is said when there is no plan, or the question is wrong.

use super::case::Case;
use crate::run::search::Answer;
use crate::testing::seeds;
use crate::{Contain, Layer, Map, Place, Search, Status};

/// ```text
/// S 1 2 3 4
/// 5 6 7 8 9
/// ```
fn corridor() -> (Map, Vec<Place>) {
    let map = Map::grid(2, 5, vec![true; 10]).unwrap();
    let places = map.places().collect();
    (map, places)
}

#[test]
fn no_plan_says_why() {
    let (map, at) = corridor();
    let reason = |question: Contain| match question.solve(Search::new()).unwrap().status {
        Status::Infeasible(reason) => reason,
        other => panic!("{other:?}"),
    };
    let protect = |place: usize| Contain::new(&map).sources([at[0]]).protect([at[place]]);
    assert!(reason(protect(0)).contains("0,0 is a source"));
    assert!(reason(protect(1).budget(9.0)).contains("0,1 touches a source"));
    let without_walls = reason(protect(2).no_walls([at[1]]));
    assert!(without_walls.contains("0,2 is reached along places where no wall may stand"));
    let too_poor = "protecting 0,4 needs a budget of 2, and the budget is 1";
    assert_eq!(reason(protect(4).budget(1.0)), too_poor);
}

#[test]
fn every_reason_names_a_protected_place() {
    let mut reasons = 0;
    for seed in seeds(400) {
        let case = Case::new(seed, 18);
        let status = case.question().solve(Search::new()).unwrap().status;
        if let Status::Infeasible(reason) = status {
            let mut names = case
                .protected
                .iter()
                .map(|&place| case.sample.map.name(place));
            assert!(names.any(|name| reason.contains(&name)), "{reason}");
            reasons += 1;
        }
    }
    assert!(reasons > 40, "{reasons}");
}

#[test]
fn bad_numbers_are_refused_with_the_file_the_place_and_the_option() {
    let (map, at) = corridor();
    let fault = |question: Contain| question.answer(Search::new()).unwrap_err();
    let question = || Contain::new(&map).sources([at[0]]).budget(1.0);
    let with = |number: f64| {
        let mut numbers = vec![1.0; 10];
        numbers[7] = number;
        Layer::new(numbers).named("v.csv")
    };
    assert_eq!(fault(Contain::new(&map).budget(1.0)).option, Some("source"));
    assert_eq!(fault(question().budget(f64::NAN)).option, Some("budget"));
    assert_eq!(fault(question().walls([at[0]])).option, Some("wall"));

    let negative = fault(question().values(&with(-2.0))).to_string();
    assert!(negative.starts_with("v.csv: the value of 1,2 is -2"));
    let too_large = fault(question().values(&with(1e300))).to_string();
    assert!(too_large.starts_with("v.csv: the values can add up to 1e300"));

    let missing = fault(question().costs(&with(f64::NAN)));
    assert!(missing.message.starts_with("1,2 has no cost"));
    assert_eq!(missing.file, Some("v.csv".into()));
    assert_eq!(missing.option, Some("fill"));
}
