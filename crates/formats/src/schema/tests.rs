use std::fs;
use std::path::Path;

use spreadlab_core::Map;

use super::{Record, Targets};
use crate::Saved;

/// The files stand for what users have saved, so a field that is renamed or dropped fails here.
#[test]
fn a_result_of_each_release_is_read_and_written_to_the_same_bytes() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../spreadlab/tests/cli/fixtures");
    let files = fs::read_dir(fixtures).unwrap().map(|it| it.unwrap().path());
    let results = Vec::from_iter(files.filter(|it| it.extension() == Some("json".as_ref())));
    assert_eq!(results.len(), 10);
    for path in results {
        let saved = fs::read_to_string(path).unwrap();
        let record: Record = serde_json::from_str(&saved).unwrap();
        assert_eq!(serde_json::to_string(&record).unwrap(), saved.trim_end());
    }
}

#[test]
fn fields_and_objectives_of_a_later_release_are_let_through() {
    let map = Map::grid(1, 3, vec![true; 3]).unwrap();
    let text = r#"{"schema":1,"question":"cover","objective":"new","plan":[[0,2]],
        "new":{"a":1},"map":{"new":2},"stats":[{"name":"rule","new":3}]}"#;
    let saved: Saved = text.parse().unwrap();
    assert_eq!(saved.plan(&map).unwrap(), [map.cell(0, 2).unwrap()]);
}

#[test]
fn a_result_that_cannot_be_used_says_what_is_wrong_with_it() {
    for (fields, cause) in [
        (r#""question":"cover""#, "it has no schema"),
        (r#""schema":2,"plan":7"#, "use a newer spreadlab"),
        (r#""schema":1,"question":"find""#, "its question is"),
        (r#""schema":1,"question":"cover""#, "it has no plan"),
        (
            r#""schema":1,"question":"cover","status":"unknown","plan":[]"#,
            "its status is unknown",
        ),
        (
            r#""schema":1,"question":"simulate","walls":[[1]]"#,
            r#"walls: "[1]" is no place"#,
        ),
    ] {
        let error = format!("{{{fields}}}").parse::<Saved>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn targets_are_kept_as_the_shorter_list() {
    let map = Map::grid(1, 5, vec![true; 5]).unwrap();
    let places = Vec::from_iter(map.places());
    for (targets, expected) in [
        (&places[..1], r#"{"only":[[0,0]]}"#),
        (&places[..4], r#"{"except":[[0,4]]}"#),
    ] {
        let record = Targets::of(&map, targets);
        assert_eq!(serde_json::to_string(&record).unwrap(), expected);
        assert_eq!(record.on(&map).unwrap().unwrap(), targets);
    }
}
