//! Files that open in a GIS, where the map lies.

pub(crate) mod geojson;
pub(crate) mod raster;

use spreadlab_core::Map;
use spreadlab_core::internal::data;
use spreadlab_formats::internal::Crs;

/// The area of a cell, if the map's projection measures in metres.
pub(crate) fn hectares_per_cell(map: &Map) -> Option<f64> {
    let position = &data(map).position;
    let t = position.transform?;
    Crs::new(position.projection.as_ref())
        .ok()
        .filter(|crs| crs.in_metres)
        .map(|_| (t[1] * t[5] - t[2] * t[4]).abs() / 10_000.0)
}
