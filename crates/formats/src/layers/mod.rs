//! Layers: a raster with the map's shape, a table of places or of codes, or shapes with a number.

mod by_code;
pub(crate) mod entries;
pub(crate) mod file;
mod listing;
mod number_column;
mod shapes;
mod zones;

pub use entries::Repeats;
