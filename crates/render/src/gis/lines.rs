//! The new walls of a result as GeoJSON lines.

use serde::Serialize;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, refuse};
use spreadlab_formats::internal::geo::to_ground;
use spreadlab_formats::internal::schema::Number;

use super::features::{Feature, Geometry, collection, crs, in_degrees};
use crate::length::Ruler;
use crate::lines::lines;
use crate::subject::Subject;
use crate::words::rounded;

#[derive(Serialize)]
struct Properties {
    /// Its number, from 1, as on the page.
    line: usize,
    walls: usize,
    /// In metres.
    length: Number,
    cost: Number,
}

pub(crate) fn check(map: &Map) -> Fallible<()> {
    if map.shape().is_none() {
        refuse!(
            "only the walls of a grid make lines; for those of a network, use --out FILE.geojson"
        );
    }
    crs(map).map(|_| ())
}

pub(crate) fn write(subject: &Subject) -> Fallible<Vec<u8>> {
    let map = subject.map;
    let crs = crs(map)?;
    let mut features = Vec::new();
    if let (Some(transform), Some(ruler)) = (&data(map).position.transform, Ruler::of(map)) {
        let on_globe =
            |&[row, column]: &[f64; 2]| in_degrees(&crs, to_ground(transform, row, column));
        for (number, line) in (1..).zip(lines(map, &subject.new_walls())) {
            let bends = line.bends.iter().map(on_globe);
            features.push(Feature {
                geometry: Geometry::LineString(bends.collect::<Fallible<_>>()?),
                properties: Properties {
                    line: number,
                    walls: line.walls.len(),
                    length: Number(rounded(ruler.length(&line.bends))),
                    cost: Number(rounded(subject.cost_of(&line.walls))),
                },
            });
        }
    }
    Ok(collection(features))
}
