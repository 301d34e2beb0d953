use serde_json::{Value, json};
use spreadlab_core::{Cover, Layer, Map, Search, Simulate, Spread};

use super::{NORTH_UP, rooms_on_the_ground, text_of};
use crate::Report;
use crate::internal::output::Kind;

fn row(cells: usize) -> Map {
    Map::grid(1, cells, vec![true; cells]).unwrap()
}

/// A spread from the left end of a row, with walls on these columns.
fn from_the_left<'a>(map: &'a Map, walls: &[usize]) -> Simulate<'a> {
    let walls = walls.iter().map(|&column| map.cell(0, column).unwrap());
    Simulate::new(map)
        .sources(map.places().take(1))
        .walls(walls)
}

fn json_of(report: &Report) -> Value {
    serde_json::from_str(&report.json()).unwrap()
}

fn text(map: &Map, spread: &Spread) -> String {
    Report::of_spread(map, spread).time_unit("h").to_string()
}

#[test]
fn a_village_that_burns_in_part_does_not_read_like_one_that_is_safe() {
    // S . . V V V
    let map = row(6);
    let village = |walls| from_the_left(&map, walls).targets(map.places().skip(3));
    assert_eq!(
        text(&map, &village(&[4]).run().unwrap()),
        "Targets reached: 1 of 3, against 3 of 3 with no plan\n\
         First arrival: 3 h at 0,3, as with no plan\n\
         Last arrival: 3 h at 0,3, against 5 h at 0,5 with no plan\n\
         Safe: 1, against 0 with no plan\n\
         Plan: 1 wall at 0,4\n"
    );
    assert!(text(&map, &village(&[1]).run().unwrap()).starts_with(
        "Targets reached: 0 of 3, against 3 of 3 with no plan\n\
         First arrival: never, against 3 h at 0,3 with no plan\n"
    ));
}

#[test]
fn the_people_at_a_site_count_and_the_bands_stand_beside_no_plan() {
    // E . . . S, with a clinic at each end.
    let map = row(5);
    let people = Layer::new(vec![50.0, 10.0, 10.0, 20.0, 10.0]);
    let tried = from_the_left(&map, &[]).sites(map.places().skip(4));
    let spread = tried.values(&people).run().unwrap();
    let reach = &json_of(&Report::of_spread(&map, &spread).bands([1.0, 0.0]))["reach"];
    let band =
        |time, value: u32| json!({"time": time, "value": value, "share": f64::from(value) / 100.0});
    assert_eq!(
        (&reach["targets"], &reach["total"]),
        (&json!(5), &json!(100))
    );
    assert_eq!(
        reach["after"],
        json!({"reached": 5, "value": 100, "first": 1, "last": 2, "mean": 0.5,
               "bands": [band(0, 60), band(1, 90)], "time_90": 1, "time_95": 2})
    );
    assert_eq!(
        reach["before"],
        json!({"reached": 5, "value": 100, "first": 1, "last": 4, "mean": 1.3,
               "bands": [band(0, 50), band(1, 60)], "time_90": 3, "time_95": 4})
    );
}

#[test]
fn the_zones_add_up_to_the_whole_and_keep_the_places_that_have_none() {
    let map = row(6);
    let zones = Layer::new(vec![7.0, 7.0, -0.0, 0.0, f64::NAN, -f64::NAN]).labels(["\u{1b}North"]);
    let spread = from_the_left(&map, &[3]).run().unwrap();
    let report = Report::of_spread(&map, &spread).zones(&zones);
    let json = json_of(&report);
    let figures = |zone: &Value| {
        json!([
            zone["zone"],
            zone["after"]["reached"],
            zone["before"]["reached"]
        ])
    };
    let by_zone = Value::from_iter(json["zones"].as_array().unwrap().iter().map(figures));
    assert_eq!(
        by_zone,
        json!([["\u{1b}North", 1, 2], ["7", 2, 2], [null, 0, 2]])
    );
    assert_eq!(figures(&json["reach"]), json!([null, 3, 6]));
    assert!(!report.to_string().contains('\u{1b}'));
}

#[test]
fn a_layer_needs_no_number_under_a_wall_that_is_tried() {
    let map = row(4);
    let gap = Layer::new(vec![1.0, 1.0, f64::NAN, 1.0]);
    let before = |question: Simulate| question.run().unwrap().without_plan.unwrap().reached;
    assert_eq!(before(from_the_left(&map, &[2]).values(&gap)), 4);
    assert_eq!(before(from_the_left(&map, &[2]).delay(&gap)), 2);
    let refused = from_the_left(&map, &[2]).costs(&gap).run().unwrap_err();
    assert!(refused.to_string().contains("0,2 has no cost"));
}

#[test]
fn a_printed_time_is_short_and_can_be_asked_for_again() {
    let map = Map::points([("a", 0.0, 0.0), ("b", 1.0, 1.0)]).unwrap();
    let outcome = Cover::new(&map).count(1).solve(Search::new()).unwrap();
    let text = Report::new(&map, &outcome).time_unit("km").to_string();
    assert!(text.starts_with("Time: 1.415 km (proven best)"), "{text}");
    let again = Cover::new(&map).within(1.415).solve(Search::new());
    assert_eq!(again.unwrap().value(), Some(1.0));
}

#[test]
fn a_plan_that_is_drawn_by_hand_has_its_cost_its_length_and_its_times() {
    let map = rooms_on_the_ground(NORTH_UP);
    let walls = [(0, 3), (1, 3)].map(|(row, column)| map.cell(row, column).unwrap());
    let costs = Layer::new(vec![0.1; 10]);
    let tried = from_the_left(&map, &[]).walls(walls).costs(&costs);
    let spread = tried.run().unwrap();
    let report = Report::of_spread(&map, &spread);
    let json = json_of(&report);
    assert_eq!((&json["cost"], &json["length"]), (&json!(0.2), &json!(200)));
    let lines: Value = serde_json::from_str(&text_of(&report, Kind::Lines)).unwrap();
    let properties = json!({"line": 1, "walls": 2, "length": 200, "cost": 0.2});
    assert_eq!(lines["features"][0]["properties"], properties);
    let times = "0.0 1.0 -9999.0 -9999.0 -9999.0\n1.0 2.0 3.0 -9999.0 -9999.0\n";
    assert!(text_of(&report, Kind::TimesAsc).ends_with(times));
}
