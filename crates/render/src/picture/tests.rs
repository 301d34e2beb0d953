//! What a picture holds, read from its shapes.

use spreadlab_core::internal::map::{MapBuilder, Projection, Transform};
use spreadlab_core::{Cover, Map, Search, Simulate, Spread};

use super::body::Body;
use super::font;
use super::layout::Layout;
use super::markers::markers;
use super::placement::Placement;
use super::scale::ScaleBar;
use super::shape::{Area, Drawing, MARGIN, Shape};
use crate::role::Role;
use crate::scene::Scene;
use crate::subject::Subject;
use crate::tests::network;

const SIDE: usize = 760;

fn field(side: usize) -> Map {
    Map::grid(side, side, vec![true; side * side]).unwrap()
}

fn walled(map: &Map, walls: impl IntoIterator<Item = (usize, usize)>) -> Spread {
    let walls = walls
        .into_iter()
        .map(|(row, column)| map.cell(row, column).unwrap());
    Simulate::new(map)
        .sources([map.cell(0, 0).unwrap()])
        .walls(walls)
        .run()
        .unwrap()
}

/// Each text of the picture. All of them must lie within its margins.
fn texts(subject: &Subject) -> Vec<String> {
    let picture = Layout::new(&Scene::new(subject)).picture(None);
    let mut texts = Vec::new();
    for shape in picture.shapes {
        if let Shape::Text {
            at: [x, y],
            text,
            style,
            ..
        } = shape
        {
            let corner = [x + font::width(&text, style), y + font::HEIGHT as f64 / 2.0];
            assert!(
                (0..2).all(|axis| corner[axis] <= picture.size[axis] as f64 - MARGIN),
                "{text}"
            );
            texts.push(text);
        }
    }
    texts
}

#[test]
fn a_long_title_is_wrapped_and_loses_no_letter() {
    let map = field(2);
    let spread = walled(&map, []);
    let mut subject = Subject::new(&map, &spread);
    subject.units.time = "very long minutes ".repeat(9);
    for title in [
        "防火帯の計画".repeat(30),
        "산불 방화선 계획 ".repeat(20),
        format!("A {}", "x".repeat(300)),
    ] {
        subject.title = Some(title.clone());
        assert!(
            texts(&subject)
                .concat()
                .replace(' ', "")
                .starts_with(&title.replace(' ', ""))
        );
    }
}

#[test]
fn crowded_sites_have_the_numbers_of_the_table_and_no_label_covers_another_or_a_site() {
    let map = field(200);
    let sites = (0..12).map(|at| map.cell(100 + at / 4 * 3, 100 + at % 4 * 3).unwrap());
    let outcome = Cover::new(&map)
        .sources(sites)
        .count(0)
        .solve(Search::new())
        .unwrap();
    let mut subject = Subject::new(&map, &outcome.spread);
    subject.outcome = Some(&outcome);
    let scene = Scene::new(&subject);
    let placement = Placement::new(&subject, SIDE);
    let naming = Body::new(&scene, scene.view.clone(), &placement).naming;
    let labels = &naming.labels.placed;
    assert_eq!(labels.len(), 12);
    for (at, label) in labels.iter().enumerate() {
        assert_eq!(label.text, (at + 1).to_string());
        assert_eq!(
            naming.sites[at],
            format!("{}: {}", at + 1, map.name(outcome.sites[at].place))
        );
        assert!(
            labels[..at]
                .iter()
                .all(|other| !other.area.overlaps(&label.area))
        );
        let mark = Area::around(placement.centre(outcome.sites[at].place.index()), [3.0; 2]);
        assert!(labels.iter().all(|other| !other.area.overlaps(&mark)));
    }
}

#[test]
fn no_mark_covers_its_neighbour() {
    let map = field(150);
    let spread = walled(&map, [(0, 1), (1, 0), (1, 1), (1, 2)]);
    let subject = Subject::new(&map, &spread);
    let markers = markers(&Scene::new(&subject).view, &Placement::new(&subject, SIDE));
    let areas = Vec::from_iter(
        markers
            .iter()
            .map(|own| Area::around(own.centre, [own.radius; 2])),
    );
    assert_eq!(areas.len(), 5);
    for (at, area) in areas.iter().enumerate() {
        assert!(areas[..at].iter().all(|other| !other.overlaps(area)));
    }
}

#[test]
fn every_group_of_walls_is_framed_or_none_is() {
    let map = field(400);
    let frames = |spread: &Spread| {
        let subject = Subject::new(&map, spread);
        let scene = Scene::new(&subject);
        let body = Body::new(&scene, scene.view.clone(), &Placement::new(&subject, SIDE));
        body.frames
            .iter()
            .filter(|(role, _)| *role == Role::NewWall)
            .count()
    };
    let line_and_dot = (0..300).map(|column| (50, column)).chain([(390, 390)]);
    assert_eq!(frames(&walled(&map, line_and_dot)), 2);
    let dots = (0..144).map(|at| (30 + at / 12 * 30, 30 + at % 12 * 30));
    assert_eq!(frames(&walled(&map, dots)), 0);
}

#[test]
fn the_scale_bar_measures_the_ground() {
    let bar = |epsg: Option<u32>, transform: Transform| {
        let projection = epsg.map(|_| Projection {
            epsg,
            ..Projection::default()
        });
        let grid = MapBuilder::grid(76, 76, vec![true; 76 * 76]).unwrap();
        let map = grid
            .transform(transform)
            .unwrap()
            .projection(projection)
            .build();
        let spread = walled(&map, []);
        let bar = ScaleBar::of(&map, &Placement::new(&Subject::new(&map, &spread), SIDE))?;
        Some((bar.pixels, bar.label))
    };
    // A cell is 10 pixels wide. At 60 degrees north, a degree and Mercator's metre are half as long.
    let utm = [500_000.0, 100.0, 0.0, 0.0, 0.0, -100.0];
    assert_eq!(bar(Some(32633), utm), Some((100.0, "1 km".to_owned())));
    let across = "500 m, across the middle of the map".to_owned();
    let mercator = [0.0, 100.0, 0.0, 8_403_538.0, 0.0, -100.0];
    assert_eq!(bar(Some(3857), mercator), Some((100.0, across.clone())));
    assert_eq!(
        bar(Some(4326), [0.0, 0.001, 0.0, 60.038, 0.0, -0.001]),
        Some((90.0, across))
    );
    assert_eq!(bar(None, utm), None);
}

#[test]
fn a_small_network_without_coordinates_names_its_places_and_says_that_it_is_schematic() {
    let map = network(&[("mill", "ford"), ("ford", "farm")]);
    let [mill, ford] = ["mill", "ford"].map(|id| map.node(id).unwrap());
    let spread = Simulate::new(&map)
        .sources([mill])
        .walls([ford])
        .run()
        .unwrap();
    let texts = texts(&Subject::new(&map, &spread));
    for id in ["mill", "ford", "farm"] {
        assert!(texts.iter().any(|text| text == id), "{texts:?}");
    }
    assert!(
        texts
            .iter()
            .any(|text| text.starts_with("Positions are schematic"))
    );
}
