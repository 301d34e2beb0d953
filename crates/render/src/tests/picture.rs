use std::io::Cursor;

use spreadlab_core::{Cover, Map, Search, Simulate};

use super::{contained, covered, line_of, rooms};
use crate::Report;
use crate::internal::output::{Kind, render};
use crate::palette::{self, Ink};
use crate::scene::{AT_THE_END, Scene};
use crate::subject::Subject;

/// The width of a report's PNG, and its inks.
fn painted(report: &Report) -> (usize, Vec<Ink>) {
    let bytes = render(report, Kind::Png).unwrap();
    let mut png = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut inks = vec![0; png.output_buffer_size().unwrap()];
    let frame = png.next_frame(&mut inks).unwrap();
    (frame.width as usize, inks)
}

#[test]
fn each_cell_is_painted_in_the_ink_of_its_role() {
    // The map's corner lies below the title and two headings, and a cell is 48 pixels wide.
    let [left, top, side] = [16, 94, 48];
    let map = rooms().build();
    let (width, inks) = painted(&Report::new(&map, &contained(&map)));
    let near_corner_of =
        |row: usize, column: usize| inks[(top + row * side + 2) * width + left + column * side + 2];
    assert_eq!(near_corner_of(0, 0), palette::SOURCE);
    assert_eq!(near_corner_of(0, 1), palette::reached(0, 0.5));
    assert_eq!(near_corner_of(1, 1), palette::reached(0, 1.0));
    assert_eq!(near_corner_of(0, 2), palette::BLOCKED);
    assert_eq!(near_corner_of(1, 2), palette::NEW_WALL);
    assert_eq!(near_corner_of(1, 4), palette::SAFE);
}

#[test]
fn a_grid_that_is_thinned_out_keeps_a_wall_in_a_column_that_is_left_out() {
    let map = Map::grid(1, 4000, vec![true; 4000]).unwrap();
    let question = Simulate::new(&map).sources([map.cell(0, 0).unwrap()]);
    let spread = question.walls([map.cell(0, 3001).unwrap()]).run().unwrap();
    let (width, inks) = painted(&Report::of_spread(&map, &spread));
    let [left, top] = [16, 94];
    assert_eq!(width, 2000 + 2 * left);
    assert_eq!(inks[top * width + left + 1500], palette::NEW_WALL);
}

#[test]
fn the_animation_has_a_frame_for_each_whole_time() {
    let map = rooms().build();
    let outcome = contained(&map);
    let bytes = render(&Report::of_spread(&map, &outcome.before), Kind::Gif).unwrap();
    let frames = gif::Decoder::new(bytes.as_slice()).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 7);
}

#[test]
fn an_id_stays_text_in_a_heading() {
    let map = line_of(["a", "b", "<c>&"]);
    let svg = Report::new(&map, &covered(&map, 1)).svg().unwrap();
    assert!(svg.contains("Reached last: &lt;c&gt;&amp;, at 4<"), "{svg}");
}

#[test]
fn areas_that_touch_differ_in_hue() {
    // . . . . . 1    Six hues that were merely dealt in turn would be the same
    // 2 3 4 5 6 7    for the sites 1 and 7.
    // . . . . . .
    let map = Map::grid(3, 6, vec![true; 18]).unwrap();
    let cell = |row, column| map.cell(row, column).unwrap();
    let mut sites = vec![cell(0, 5)];
    sites.extend((0..6).map(|column| cell(1, column)));
    let question = Cover::new(&map).sources(sites).count(0);
    let outcome = question.solve(Search::new()).unwrap();
    let mut subject = Subject::new(&map, &outcome.spread);
    subject.outcome = Some(&outcome);
    let scene = Scene::new(&subject);
    let ink = |row, column| scene.ink(cell(row, column).index(), AT_THE_END);
    assert_ne!(ink(0, 5), ink(1, 5));
    for column in 1..6 {
        assert_ne!(ink(1, column - 1), ink(1, column));
    }
}
