use std::time::Duration;

use serde_json::{Value, json};
use spreadlab_core::{Contain, Cover, Map, Search, Status};
use spreadlab_formats::Saved;
use spreadlab_formats::internal::schema::Record;

use super::{NORTH_UP, contained, covered, line_of, one_wall, rooms, rooms_on_the_ground, text_of};
use crate::Report;
use crate::internal::output::{Kind, record};

#[test]
fn a_contain_says_its_gain_its_area_and_its_walls() {
    let map = rooms_on_the_ground(NORTH_UP);
    assert_eq!(
        Report::new(&map, &contained(&map)).to_string(),
        "Safe: 4 (proven best)\n\
         Gain: 4 more than building nothing (0)\n\
         Area: 4 ha safe, 4 ha reached\n\
         Length: 100 m of wall in 1 line\n\
         Plan: 1 wall at 1,2\n"
    );
}

#[test]
fn each_objective_has_its_own_headline_and_question() {
    let grid = rooms().build();
    let line = line_of(["a", "b", "c"]);
    let source = grid.cell(0, 0).unwrap();
    let protection = Contain::new(&grid)
        .sources([source])
        .protect([grid.cell(0, 4).unwrap()]);
    let cheapest = protection.solve(Search::new()).unwrap();
    let fewest = Cover::new(&line).within(3.0).solve(Search::new()).unwrap();
    for (map, outcome, headline, question) in [
        (&grid, contained(&grid), "Safe: 4 ", "contain"),
        (&grid, cheapest, "Cost: 1 ", "contain"),
        (&line, covered(&line, 1), "Time: 4 ", "cover"),
        (&line, fewest, "Sites: 2 ", "cover"),
    ] {
        let report = Report::new(map, &outcome);
        assert!(report.to_string().starts_with(headline), "{report}");
        let saved: Value = serde_json::from_str(&report.json()).unwrap();
        assert_eq!(saved["question"], question);
    }
}

#[test]
fn a_plan_that_is_not_proven_says_its_bound_and_why_the_search_ended() {
    let map = rooms().build();
    let mut outcome = contained(&map);
    outcome.status = Status::Feasible(outcome.status.plan().unwrap().clone());
    outcome.bound = Some(5.0);
    let text = Report::new(&map, &outcome).to_string();
    assert!(text.starts_with("Safe: 4 (not proven; the bound is 5)\nThe time ran out"));
    assert!(text.contains("a gap of 20.0%"), "{text}");
    outcome.cancelled = true;
    let text = Report::new(&map, &outcome).to_string();
    assert!(text.contains("\nThe search was interrupted"), "{text}");
}

#[test]
fn a_cover_that_is_not_proven_may_have_ended_for_its_size() {
    let map = line_of(["a", "b", "c"]);
    let mut outcome = covered(&map, 1);
    outcome.status = Status::Feasible(outcome.status.plan().unwrap().clone());
    outcome.bound = Some(3.0);
    let text = Report::new(&map, &outcome).to_string();
    let verdict = "time or memory limit with a gap of 25.0%: no plan is better than 3.";
    assert!(text.contains(verdict), "{text}");
}

#[test]
fn the_json_has_its_fields_in_the_order_of_schema_1() {
    let map = rooms().build();
    let mut outcome = contained(&map);
    outcome.elapsed = Duration::from_micros(1_234_567);
    let expected = json!({
        "schema": 1, "question": "contain", "status": "optimal", "value": 4, "bound": 4,
        "plan": [[1, 2]], "objective": "safe", "limit": 1, "cost": 1, "gap": 0, "baseline": 0,
        "resolution": null, "cancelled": false, "seconds": 1.234, "protected": [],
        "safe": 4, "reached": 4, "time": 2, "last": [1, 1], "sources": [[0, 0]], "walls": [],
        "targets": null, "toward_sites": false,
        "map": {
            "places": 9, "rows": 2, "columns": 5, "largest_part": null, "neighbours": 4,
            "diagonal": null, "units": "cells",
        },
        "reach": {
            "targets": 9, "total": 9,
            "after": { "reached": 4, "value": 4, "first": 1, "last": 2, "mean": 1 },
            "before": { "reached": 9, "value": 9, "first": 1, "last": 6, "mean": 3 },
        },
    });
    assert_eq!(Report::new(&map, &outcome).json(), expected.to_string());
}

#[test]
fn what_is_written_is_read_back_whole() {
    let grid = rooms_on_the_ground(NORTH_UP);
    let line = line_of(["a", "b", "c"]);
    let curve = one_wall(&grid).curve(1.0).solve(Search::new()).unwrap();
    let cover = covered(&line, 2);
    for report in [
        Report::new(&grid, &curve),
        Report::new(&line, &cover),
        Report::of_spread(&line, &cover.spread),
    ] {
        let read: Record = serde_json::from_str(&report.json()).unwrap();
        assert_eq!(read, record(&report));
    }
}

#[test]
fn stats_show_only_when_asked_for_and_their_result_opens_again() {
    let map = Map::grid(9, 9, vec![true; 81]).unwrap();
    let plain = covered(&map, 3);
    let report = Report::new(&map, &plain);
    assert!(!report.to_string().contains("Stats") && !report.json().contains("stats"));

    let search = Search::new().stats(true);
    let counted = Cover::new(&map).count(3).solve(search).unwrap();
    let report = Report::new(&map, &counted);
    let text = report.to_string();
    let (_, table) = text.split_once("Stats:\n").unwrap();
    let json: Value = serde_json::from_str(&report.json()).unwrap();
    assert_eq!(table.lines().count(), 1 + counted.stats.len());
    for (at, (stat, line)) in counted.stats.iter().zip(table.lines().skip(1)).enumerate() {
        assert!(line.contains(&stat.name) && line.ends_with(&stat.unit));
        assert_eq!(json["stats"][at]["name"], stat.name);
        assert_eq!(json["stats"][at]["work"], stat.work);
    }
    let saved: Saved = report.json().parse().unwrap();
    let plan = counted.status.plan().unwrap();
    assert_eq!(saved.plan(&map).unwrap(), plan.places);
}

#[test]
fn a_long_curve_is_printed_where_it_changes() {
    let map = rooms().build();
    let question = one_wall(&map).budget(100.0).curve(1.0);
    let text = Report::new(&map, &question.solve(Search::new()).unwrap()).to_string();
    let (_, curve) = text.split_once("Curve, in part (see --json):\n").unwrap();
    assert_eq!(
        Vec::from_iter(curve.lines()),
        [
            "  Budget  Safe  Bound  Status",
            "  0          0      0  optimal",
            "  1          4      4  optimal",
        ]
    );
}

#[test]
fn the_csv_lists_the_walls_of_a_contain_and_the_targets_of_a_cover() {
    let grid = rooms_on_the_ground(NORTH_UP);
    assert_eq!(
        text_of(&Report::new(&grid, &contained(&grid)), Kind::Csv),
        "row,column,x,y\n1,2,500250,-150\n"
    );
    let line = line_of(["#a", "=b", "c,d"]);
    assert_eq!(
        text_of(&Report::new(&line, &covered(&line, 1)), Kind::Csv),
        "target,site,time,x,y\n\"#a\",'=b,3,0,0\n'=b,'=b,0,3,0\n\"c,d\",'=b,4,7,0\n"
    );
}

#[test]
fn an_id_cannot_act_on_a_terminal_and_the_json_keeps_it_whole() {
    let id = "\u{1b}[2J\u{9b}\u{202e}é";
    let map = line_of(["a", id, "c"]);
    let outcome = covered(&map, 1);
    let report = Report::new(&map, &outcome);
    for text in [report.to_string(), report.json()] {
        assert!(text.contains('é') && !text.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    }
    let saved: Value = serde_json::from_str(&report.json()).unwrap();
    assert_eq!(saved["plan"], json!([id]));
}

#[test]
fn the_terminal_shows_letters_for_a_contain_and_times_for_a_simulation() {
    let map = rooms().build();
    let outcome = contained(&map);
    let drawing = Report::new(&map, &outcome).drawing(80, false);
    assert_eq!(
        drawing,
        "S ~ # . .\n~ ~ W . .\nW new wall   S source   . safe   ~ reached   # blocked\n"
    );
    let simulation = Report::of_spread(&map, &outcome.before);
    let drawing = simulation.drawing(80, false);
    assert!(drawing.starts_with("S 1 # 5 6\n1 2 3 4 5\n"), "{drawing}");
    assert!(simulation.drawing(8, false).starts_with("S~#~~\n"));
    assert!(simulation.drawing(80, true).starts_with("\x1b["));
}
