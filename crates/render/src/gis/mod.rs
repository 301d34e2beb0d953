//! Files that open in a GIS, where the map lies.

pub(crate) mod asc;
pub(crate) mod codes;
pub(crate) mod features;
pub(crate) mod geojson;
pub(crate) mod geotiff;
pub(crate) mod lines;
pub(crate) mod sites;
mod wkt;
