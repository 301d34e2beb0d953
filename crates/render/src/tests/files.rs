use std::fs;
use std::path::Path;

use super::{NORTH_UP, contained, covered, line_of, rooms_on_the_ground};
use crate::Report;
use crate::internal::files::{check_output, save};
use crate::internal::output::{Kind, render};
use crate::output::Output;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_file_holds_what_its_kind_renders_and_an_ascii_grid_gets_its_projection() {
    let folder = tempfile::tempdir().unwrap();
    let map = rooms_on_the_ground(NORTH_UP);
    let outcome = contained(&map);
    let report = Report::new(&map, &outcome);
    for (name, kind) in [("a.ASC", Kind::Asc), ("b.tiff", Kind::Tiff)] {
        let path = folder.path().join(name);
        fs::write(&path, "an earlier result").unwrap();
        save(&report, Output::Result, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), render(&report, kind).unwrap());
    }
    assert_eq!(names_in(folder.path()), ["a.ASC", "a.prj", "b.tiff"]);
}

#[test]
fn a_result_that_cannot_be_rendered_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.tif");
    fs::write(&path, "an earlier result").unwrap();
    let map = line_of(["a", "b", "c"]);
    let fault = save(&Report::new(&map, &covered(&map, 1)), Output::Result, &path).unwrap_err();
    assert_eq!(fault.file.as_ref(), Some(&path));
    assert_eq!(fs::read_to_string(&path).unwrap(), "an earlier result");
    assert_eq!(names_in(folder.path()), ["plan.tif"]);
}

#[test]
fn the_projection_beside_an_output_may_not_replace_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [folder.path().join("map.prj")];
    fs::write(&inputs[0], "").unwrap();
    let map = rooms_on_the_ground(NORTH_UP);
    check_output(
        &map,
        Output::Result,
        &folder.path().join("map.tif"),
        &inputs,
    )
    .unwrap();
    let fault = check_output(
        &map,
        Output::Result,
        &folder.path().join("map.asc"),
        &inputs,
    )
    .unwrap_err();
    assert_eq!(fault.file.as_ref(), Some(&inputs[0]));
    assert_eq!(names_in(folder.path()), ["map.prj"]);
}
