//! What the GeoJSON files share: features in longitude and latitude on WGS 84.

use serde::Serialize;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, refuse};
use spreadlab_formats::internal::geo::Crs;

use crate::ground::first_position;
use crate::text::json;

/// Positions are rounded to this part of a degree, which is about a tenth of a millimetre.
const STEPS_PER_DEGREE: f64 = 1e9;

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<P> {
    features: Vec<Feature<P>>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
pub(super) struct Feature<P> {
    pub properties: P,
    pub geometry: Geometry,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub(super) enum Geometry {
    Point([f64; 2]),
    LineString(Vec<[f64; 2]>),
    Polygon([Vec<[f64; 2]>; 1]),
}

pub(super) fn collection<P: Serialize>(features: Vec<Feature<P>>) -> Vec<u8> {
    (json::line(&FeatureCollection { features }) + "\n").into_bytes()
}

/// The map's projection, if it is known well enough to place the map on the globe.
pub(crate) fn crs(map: &Map) -> Fallible<Crs> {
    let Some(point) = first_position(map) else {
        refuse!(
            "GeoJSON needs longitudes and latitudes, \
             but the map's position and projection are unknown"
        );
    };
    let crs = Crs::new(data(map).position.projection.as_ref())?;
    crs.to_wgs84(point)?;
    Ok(crs)
}

/// Why the longitudes and latitudes may be off, if they may.
pub(crate) fn doubt(map: &Map) -> Option<String> {
    let crs = crs(map).ok()?;
    crs.doubt(crs.to_wgs84(first_position(map)?).ok()?)
}

/// The longitude and the latitude of a point of the map.
pub(super) fn in_degrees(crs: &Crs, point: [f64; 2]) -> Fallible<[f64; 2]> {
    let rounded = |degrees: f64| (degrees * STEPS_PER_DEGREE).round() / STEPS_PER_DEGREE;
    Ok(crs.to_wgs84(point)?.map(rounded))
}
