//! Results as text, JSON, pictures, a web page and GIS files.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace and may change at any time.

mod gis;
mod inspect;
mod json;
mod page;
mod palette;
mod picture;
mod report;
mod save;
mod scene;
mod summary;
mod table;
mod terminal;

pub use inspect::Inspection;
pub use report::Report;

/// What the command line and the Python package need beyond the public library.
pub mod internal {
    pub use crate::json::line as json_line;
    pub use crate::report::of_puzzle;
    pub use crate::save::{check_output, check_writable, replace_file};
    pub use crate::summary::number;
}
