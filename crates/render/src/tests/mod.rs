//! Each format, from a result on a map that is small enough to check by eye.

mod files;
mod gis;
mod page;
mod picture;
mod reach;
mod scene;
mod text;

use spreadlab_core::internal::map::{MapBuilder, Projection, Transform};
use spreadlab_core::{Contain, Cover, Map, Outcome, Search};

use crate::Report;
use crate::internal::output::{Kind, render};

/// Cells of 100 m, whose top left corner is on the equator at 15 degrees east in UTM zone 33.
const NORTH_UP: Transform = [500_000.0, 100.0, 0.0, 0.0, 0.0, -100.0];
const UTM_33_NORTH: u32 = 32633;

/// With a source at 0,0 and one wall, the best plan is:
///
/// ```text
/// S ~ # . .
/// ~ ~ W . .
/// ```
///
/// The cells beside the source may not be walled.
fn rooms() -> MapBuilder {
    let open = "..#.......".chars().map(|cell| cell == '.').collect();
    MapBuilder::grid(2, 5, open).unwrap()
}

fn rooms_on_the_ground(transform: Transform) -> Map {
    let projection = Projection {
        epsg: Some(UTM_33_NORTH),
        ..Projection::default()
    };
    let placed = rooms().transform(transform).unwrap();
    placed.projection(Some(projection)).build()
}

fn one_wall(map: &Map) -> Contain<'_> {
    let cell = |row, column| map.cell(row, column).unwrap();
    Contain::new(map)
        .sources([cell(0, 0)])
        .no_walls([cell(0, 1), cell(1, 0), cell(1, 1)])
        .budget(1.0)
}

fn contained(map: &Map) -> Outcome {
    one_wall(map).solve(Search::new()).unwrap()
}

/// Three points in a line, at 0, 3 and 7.
fn line_of(ids: [&str; 3]) -> Map {
    let points = ids.into_iter().zip([0.0, 3.0, 7.0]);
    Map::points(points.map(|(id, x)| (id, x, 0.0))).unwrap()
}

/// Links that work both ways, between nodes without coordinates.
pub(crate) fn network(links: &[(&str, &str)]) -> Map {
    let mut network = spreadlab_core::Network::undirected();
    for (from, to) in links {
        let ends = [network.place(from), network.place(to)];
        network.link(ends[0], ends[1], 1.0);
    }
    network.build().unwrap()
}

fn covered(map: &Map, count: usize) -> Outcome {
    Cover::new(map).count(count).solve(Search::new()).unwrap()
}

fn text_of(report: &Report, kind: Kind) -> String {
    String::from_utf8(render(report, kind).unwrap()).unwrap()
}
