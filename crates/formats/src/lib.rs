//! Reads maps, layers and sets of places from the files that people have.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace, and may change at any
//! time.
//!
//! Each row uses only those above it:
//!
//! | Files | Job |
//! |---|---|
//! | `text` | From bytes to text, rows, fields and numbers. |
//! | `limits`, `store`, `options`, `reading`, `remarks` | What the user says of a file, and what is learnt of it. |
//! | `files`, `companions`, `foreign` | From a path to its bytes, and the formats that are not read. |
//! | `geo` | Projections, and the way from coordinates to places. |
//! | `raster`, `network` | A reader for each format. |
//! | `schema`, `saved` | A result as JSON. |
//! | `detect` | Which format a file has. |
//! | `placement`, `map`, `array` | Maps, from files and from memory. |
//! | `shapes`, `overlay`, `place_columns`, `sets`, `layers`, `scenarios` | What goes with a map. |
//! | `reader` | The public face of all this. |

mod array;
mod companions;
#[cfg(any(test, feature = "fuzzing"))]
mod damage;
mod detect;
mod files;
mod foreign;
mod geo;
mod layers;
mod limits;
mod map;
mod network;
mod options;
mod overlay;
mod place_columns;
mod placement;
mod raster;
mod reader;
mod reading;
mod remarks;
mod saved;
mod scenarios;
mod schema;
mod sets;
mod shapes;
mod store;
#[cfg(test)]
mod tests;
mod text;

pub use reader::Reader;
pub use remarks::{Point, Remarks};
pub use saved::Saved;
pub use spreadlab_core::internal::map::Format;

pub mod internal;
