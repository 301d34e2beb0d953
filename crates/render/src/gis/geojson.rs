//! The walls, sources and sites of a result as GeoJSON, in longitude and latitude on WGS 84.

use serde::Serialize;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, Place};
use spreadlab_formats::internal::geo::{Crs, to_ground};
use spreadlab_formats::internal::schema::Number;

use super::codes::Standing;
use super::features::{Feature, Geometry, collection, crs, in_degrees};
use crate::ground::{position, signed_cell_area};
use crate::subject::Subject;

/// The corners of a cell as steps down and across, anticlockwise on a map with north up.
const RING: [(usize, usize); 5] = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];

#[derive(Serialize)]
struct Properties<'a> {
    #[serde(flatten)]
    name: Name<'a>,
    role: &'static str,
    #[serde(flatten)]
    load: Option<Load>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Name<'a> {
    Cell { row: usize, column: usize },
    Node { id: Option<&'a str> },
}

#[derive(Serialize)]
struct Load {
    /// The site's number, from 1, as in a raster of the result.
    site: usize,
    served: usize,
    time: Number,
}

pub(crate) fn write(subject: &Subject) -> Fallible<Vec<u8>> {
    let map = subject.map;
    let crs = crs(map)?;
    let mut features = Vec::new();
    for place in map.places() {
        if let Some(role) = Standing::on(subject, place) {
            features.push(Feature {
                properties: properties(subject, place, role),
                geometry: geometry(map, &crs, place, role)?,
            });
        }
    }
    Ok(collection(features))
}

fn properties<'a>(subject: &Subject<'a>, place: Place, role: Standing) -> Properties<'a> {
    let name = match subject.map.row_column(place) {
        Some((row, column)) => Name::Cell { row, column },
        None => Name::Node {
            id: subject.map.id(place),
        },
    };
    let sites = subject.outcome.map_or(&[][..], |outcome| &outcome.sites);
    let found = sites.binary_search_by_key(&place, |site| site.place);
    let load = found.ok().map(|at| Load {
        site: at + 1,
        served: sites[at].served,
        time: Number(sites[at].time),
    });
    Properties {
        name,
        role: role.name(),
        load,
    }
}

/// A wall on a grid is its cell. Everything else is a point.
fn geometry(map: &Map, crs: &Crs, place: Place, role: Standing) -> Fallible<Geometry> {
    if matches!(role, Standing::NewWall | Standing::OldWall)
        && let Some(transform) = &data(map).position.transform
        && let Some((row, column)) = map.row_column(place)
    {
        let mut ring = Vec::new();
        for (down, across) in RING {
            let corner = to_ground(transform, (row + down) as f64, (column + across) as f64);
            ring.push(in_degrees(crs, corner)?);
        }
        // The ring must run anticlockwise on a mirrored map too.
        if signed_cell_area(transform) > 0.0 {
            ring.reverse();
        }
        return Ok(Geometry::Polygon([ring]));
    }
    let point = position(map, place).unwrap_or_default();
    Ok(Geometry::Point(in_degrees(crs, point)?))
}
