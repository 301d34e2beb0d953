use std::collections::BTreeSet;

use serde_json::{Value, json};
use spreadlab_core::{Cover, Map, Search};

use super::{contained, covered, line_of, one_wall, rooms};
use crate::Report;
use crate::internal::page::{MapData, result_data};

fn data_of(html: &str) -> Value {
    let (_, rest) = html.split_once(r#"type="application/json">"#).unwrap();
    let (data, _) = rest.split_once("</script>").unwrap();
    serde_json::from_str(data).unwrap()
}

/// The properties of a JSDoc type in `data.js`.
fn properties_of(name: &str) -> BTreeSet<&'static str> {
    let source = include_str!("../page/js/data.js");
    let start = source.find(&format!("@typedef {{object}} {name}")).unwrap();
    let mut names = BTreeSet::new();
    for line in source[start..].lines().skip(1) {
        let Some(property) = line.strip_prefix(" * @property ") else {
            break;
        };
        let (_, after_type) = property.rsplit_once("} ").unwrap();
        names.extend(after_type.split(' ').next());
    }
    names
}

/// The type check sees only the script's side of this.
#[test]
fn the_data_has_the_properties_that_the_script_declares() {
    let map = rooms().build();
    let outcome = one_wall(&map).curve(1.0).solve(Search::new()).unwrap();
    let data = data_of(&Report::new(&map, &outcome).html());
    let (style, result) = (&data["map"]["style"], &data["result"]);
    let (spread, steps) = (&result["withPlan"], &result["curve"]["steps"]);
    for (name, object) in [
        ("PageData", &data),
        ("MapData", &data["map"]),
        ("Style", style),
        ("Sizes", &style["sizes"]),
        ("Role", &style["roles"][0]),
        ("ResultData", result),
        ("SpreadData", spread),
        ("Clock", &spread["clock"]),
        ("Lists", &spread["places"]),
        ("CurveData", &result["curve"]),
        ("StepsData", steps),
        ("GridStepsData", &steps["ways"]),
    ] {
        let keys = object.as_object().unwrap().keys().map(String::as_str);
        assert_eq!(BTreeSet::from_iter(keys), properties_of(name), "{name}");
    }
}

#[test]
fn the_spread_without_the_plan_is_there_only_if_anything_would_spread() {
    let map = rooms().build();
    let without_plan =
        |outcome| data_of(&Report::new(&map, &outcome).html())["result"]["withoutPlan"].take();
    assert!(without_plan(contained(&map)).is_object());
    assert!(without_plan(covered(&map, 1)).is_null());
}

#[test]
fn ids_and_the_name_stay_text() {
    let id = "</script><b>{title}";
    let map = line_of(["a", id, "c"]);
    let html = Report::new(&map, &covered(&map, 1)).named(id).html();
    assert!(!html.contains("<b>"));
    assert!(html.contains("<title>spreadlab cover &lt;/script&gt;&lt;b&gt;{title}</title>"));
    assert_eq!(data_of(&html)["map"]["nodes"]["ids"][1], id);
}

#[test]
fn a_map_with_no_result_has_the_data_that_it_has_with_any() {
    for map in [rooms().build(), line_of(["a", "b", "c"])] {
        let outcome = covered(&map, 1);
        let report = Report::new(&map, &outcome);
        let page = data_of(&report.html());
        assert_eq!(json!(MapData::new(&map).unwrap()), page["map"]);
        assert_eq!(json!(result_data(&report)), page["result"]);
    }
}

#[test]
fn of_a_very_long_curve_the_page_holds_the_points_where_the_value_changes() {
    let map = Map::grid(1, 5, vec![true; 5]).unwrap();
    let question = Cover::new(&map).within(300.0).curve(1.0);
    let outcome = question.solve(Search::new()).unwrap();
    let data = data_of(&Report::new(&map, &outcome).html());
    let html = data["result"]["curve"]["html"].as_str().unwrap();
    // 5 sites, 2 and 1, and then the last point.
    assert_eq!(html.matches("<tr data-plan").count(), 4);
    assert!(html.contains("This page holds 4 of the plans"));
}

#[test]
fn the_page_warns_of_a_plan_that_holds_only_at_a_corner() {
    let map = spreadlab_core::Map::grid(2, 2, vec![true, false, true, true]).unwrap();
    let [source, wall] = [0, 1].map(|row| map.cell(row, 0).unwrap());
    let spread = spreadlab_core::Simulate::new(&map)
        .sources([source])
        .walls([wall]);
    let html = Report::of_spread(&map, &spread.run().unwrap()).html();
    assert!(html.contains("Warning: the plan has walls that close a way only at a corner"));
}
