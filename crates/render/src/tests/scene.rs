//! What the pictures and the page share: roles, inks, the legend and the diagrams.

use spreadlab_core::internal::map::{Classes, MapBuilder, Provenance};
use spreadlab_core::{Contain, Cover, Map, Outcome, Place, Search, Simulate};

use super::network;
use crate::flat::Flattened;
use crate::palette::{self, Ink};
use crate::role::Role;
use crate::scene::{AT_THE_END, Scene};
use crate::subject::Subject;
use crate::view::View;

fn corridor(length: usize) -> Map {
    Map::grid(1, length, vec![true; length]).unwrap()
}

fn at<const N: usize>(map: &Map, indices: [usize; N]) -> [Place; N] {
    indices.map(|index| map.place(index).unwrap())
}

fn subject_of<'a>(map: &'a Map, outcome: &'a Outcome) -> Subject<'a> {
    let mut subject = Subject::new(map, &outcome.spread);
    subject.outcome = Some(outcome);
    subject
}

fn labels(scene: &Scene, view: &View) -> Vec<String> {
    scene
        .legend(view)
        .into_iter()
        .map(|entry| entry.label)
        .collect()
}

fn grey(ink: Ink) -> f64 {
    palette::grey(palette::colours()[usize::from(ink)])
}

#[test]
fn without_the_plan_a_protected_place_looks_reached_and_the_legend_has_no_wall() {
    // S W P
    let map = corridor(3);
    let question = Contain::new(&map)
        .sources(at(&map, [0]))
        .protect(at(&map, [2]));
    let outcome = question.solve(Search::new()).unwrap();
    let subject = subject_of(&map, &outcome);
    let scene = Scene::new(&subject);
    let before = View::new(&subject, subject.without_plan());
    assert_eq!(
        labels(&scene, &scene.view),
        ["new wall", "source", "protected"]
    );
    assert_eq!(
        labels(&scene, &before),
        ["source", "protected, but reached", "reached, time 0 to 2"]
    );
    assert_eq!(scene.ink_in(&before, 2, 1.0), palette::PROTECTED);
    assert_eq!(scene.ink_in(&before, 2, 2.0), palette::ALARM);
}

#[test]
fn the_clock_stops_at_the_last_target_that_is_reached() {
    // S ~ T - W T
    let map = corridor(6);
    let question = Simulate::new(&map)
        .sources(at(&map, [0]))
        .walls(at(&map, [4]));
    let spread = question.targets(at(&map, [2, 5])).run().unwrap();
    let subject = Subject::new(&map, &spread);
    let scene = Scene::new(&subject);
    assert_eq!(scene.view.end, 2.0);
    let roles = [2, 3, 5].map(|index| scene.view.roles[index]);
    assert_eq!(roles, [Role::ReachedTarget, Role::Later, Role::SafeTarget]);
    assert_eq!(scene.ink(3, 2.0), palette::LATER);
}

#[test]
fn each_band_is_one_step_lighter_and_has_its_own_entry() {
    let map = corridor(9);
    let spread = Simulate::new(&map).sources(at(&map, [0])).run().unwrap();
    let mut subject = Subject::new(&map, &spread);
    subject.bands = vec![2.0, 4.0, 6.0];
    subject.units.time = "min".to_owned();
    let scene = Scene::new(&subject);
    let bands = [
        "within 2 min",
        "2 to 4 min",
        "4 to 6 min",
        "later than 6 min",
    ];
    assert_eq!(labels(&scene, &scene.view)[1..], bands);
    let greys: Vec<f64> = (1..9)
        .map(|index| grey(scene.ink(index, AT_THE_END)))
        .collect();
    assert!(greys.chunks(2).all(|band| band[0] == band[1]), "{greys:?}");
    assert!(
        greys.windows(3).all(|two| two[0] + 10.0 < two[2]),
        "{greys:?}"
    );
}

#[test]
fn what_lies_beyond_the_time_of_a_cover_looks_not_covered() {
    let map = corridor(6);
    let question = Cover::new(&map)
        .candidates(at(&map, [0]))
        .count(1)
        .within(2.0);
    let outcome = question.solve(Search::new()).unwrap();
    let mut subject = subject_of(&map, &outcome);
    let scene = Scene::new(&subject);
    assert_eq!(scene.ink(2, AT_THE_END), palette::reached(0, 1.0));
    assert_eq!(scene.ink(3, AT_THE_END), palette::LATER);
    subject.bands = vec![1.0, 4.0];
    let scene = Scene::new(&subject);
    let bands = [
        "within 1",
        "1 to 2",
        "2 to 4, not covered",
        "later than 4, not covered",
    ];
    assert_eq!(labels(&scene, &scene.view)[1..], bands);
    assert_eq!(
        scene.ink(3, AT_THE_END),
        palette::band(palette::GREY_HUE, 2, 3)
    );
}

#[test]
fn the_codes_of_a_map_tone_what_is_safe() {
    let classes = Classes {
        codes: vec![7.0, 31.0],
        of_cell: vec![0, 0, 0, 1, 0],
    };
    let mut provenance = Provenance::default();
    provenance.codes.classes = Some(classes);
    let grid = MapBuilder::grid(1, 5, vec![true; 5]).unwrap();
    let map = grid.provenance(provenance).build();
    let question = Simulate::new(&map)
        .sources(at(&map, [0]))
        .walls(at(&map, [1]));
    let spread = question.run().unwrap();
    let subject = Subject::new(&map, &spread);
    let scene = Scene::new(&subject);
    let inks = [2, 3].map(|index| scene.ink(index, AT_THE_END));
    let safe = scene.legend(&scene.view).pop().unwrap();
    assert_ne!(inks[0], inks[1]);
    assert_eq!(safe.inks, inks);
    assert_eq!(safe.label, "safe (map codes 7, 31)");
}

#[test]
fn in_grey_what_is_reached_is_lighter_than_the_blocked_and_darker_than_the_safe() {
    assert!(
        palette::colours().len() < 256,
        "a GIF needs one more, for no change"
    );
    for (tone, hue) in
        (0..palette::TONES).flat_map(|tone| (0..palette::HUES).map(move |hue| (tone, hue)))
    {
        let order = [
            palette::toned(palette::BLOCKED, tone),
            palette::reached(hue, 0.0),
            palette::reached(hue, 1.0),
            palette::LATER,
            palette::toned(palette::SAFE, tone),
        ];
        let greys = order.map(grey);
        assert!(
            greys.windows(2).all(|two| two[0] + 10.0 < two[1]),
            "{greys:?}"
        );
    }
}

/// Two triangles that `c` and `d` join.
fn two_triangles() -> Map {
    network(&[
        ("a", "b"),
        ("b", "c"),
        ("a", "c"),
        ("c", "d"),
        ("d", "e"),
        ("e", "f"),
        ("d", "f"),
    ])
}

#[test]
fn a_diagram_has_the_walls_between_what_is_reached_and_what_is_safe() {
    let map = two_triangles();
    let question = Contain::new(&map)
        .sources([map.node("a").unwrap()])
        .budget(1.0);
    let outcome = question.solve(Search::new()).unwrap();
    let flat = Flattened::of(&subject_of(&map, &outcome));
    let xs = ["a", "b", "c", "d", "e"].map(|id| flat.points[map.node(id).unwrap().index()][0]);
    assert!(xs.windows(2).all(|two| two[0] < two[1]), "{xs:?}");
    assert!(flat.schematic.is_some());
}

#[test]
fn a_diagram_of_a_cover_has_each_place_nearest_to_its_own_site() {
    let map = two_triangles();
    let sites = ["a", "f"].map(|id| map.node(id).unwrap());
    let outcome = Cover::new(&map)
        .sources(sites)
        .count(0)
        .solve(Search::new())
        .unwrap();
    let points = Flattened::of(&subject_of(&map, &outcome)).points;
    for place in map.places() {
        let [x, y] = points[place.index()];
        let [first, second] =
            sites.map(|site| (points[site.index()][0] - x).hypot(points[site.index()][1] - y));
        assert_eq!(
            outcome.spread.origin(place),
            Some(sites[usize::from(second < first)])
        );
    }
}
