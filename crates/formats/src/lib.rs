//! Reads maps, layers and sets of places from the files that people have.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace and may change at any time.

mod crs;
#[cfg(any(test, feature = "fuzzing"))]
mod damage;
mod format;
mod input;
mod layer;
mod network;
mod number;
mod raster;
mod reader;
mod saved;
mod sets;
mod table;
#[cfg(test)]
mod tests;

pub use format::Format;
pub use reader::Reader;
pub use saved::Saved;

/// What the renderers, the command line and the Python package need beyond the public library.
pub mod internal {
    pub use crate::crs::Crs;
    #[cfg(any(test, feature = "fuzzing"))]
    pub use crate::damage::read_somehow;
    pub use crate::format::FORMATS;
    pub use crate::input::{in_file, read_text};
    pub use crate::layer::file_and_part;
    pub use crate::raster::{Raster, to_ground};
    pub use crate::reader::{Reading, finish, map_from_raster, set_viruses};
    pub use crate::saved::{SCHEMA, described, has_strong_part, json_number};
    pub use crate::table::looks_like_formula;
}
