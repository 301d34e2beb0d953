//! Results as text, JSON, pictures, a web page and GIS files.
//!
//! This crate is internal: use `spreadlab`, which re-exports what stands at this crate's root and
//! keeps it stable. [`internal`] serves the other crates of the workspace and may change at any
//! time.
//!
//! Each layer imports only from those above it:
//!
//! | Modules | Job |
//! |---|---|
//! | `subject`, `words`, `ground`, `area` | A result, its numbers, its position and its hectares |
//! | `timeline`, `reach`, `lines`, `length` | Who is reached and when; and the walls as lines on the ground |
//! | `palette`, `role`, `marks` | The look that all pictures share |
//! | `view`, `backdrop`, `flat` | The role of each place, its tone, and where a node is drawn |
//! | `scene`, then `legend` | The ink of each place, and what the inks mean |
//! | `text`, then `picture`, `gis` and `page` | Each format, as a string or as bytes |
//! | `output` | The format that a name asks for |
//! | `files` | The disk, which nothing else touches |
//! | `report` | The public way in |

mod area;
mod backdrop;
mod files;
mod flat;
mod gis;
mod ground;
mod legend;
mod length;
mod lines;
mod marks;
mod output;
mod page;
mod palette;
mod picture;
mod reach;
mod report;
mod role;
mod scene;
mod subject;
#[cfg(test)]
mod tests;
mod text;
mod timeline;
mod view;
mod words;

pub use report::Report;
pub use text::inspect::Inspection;

/// What the command line and the Python package need beyond the public library.
pub mod internal {
    /// Files that are written whole or not at all.
    pub mod files {
        pub use crate::files::{check_output, check_writable, replace_file};
        pub use crate::report::save;
    }

    /// A result in any format, in memory.
    pub mod output {
        pub use crate::output::{Kind, Output};
        pub use crate::report::{record, render, running};
    }

    /// The parts of a web page.
    pub mod page {
        pub use crate::page::board::{BOARD_STYLE, board_legend, board_table};
        pub use crate::page::frame::{DOM_MODULE, Page, scripts};
        pub use crate::page::map::MapData;
        pub use crate::page::result::ResultData;
        pub use crate::page::script::{VIEWER_MODULES, VIEWER_STYLE};
        pub use crate::report::result_data;
        pub use crate::words::escaped;
    }

    /// How much value is reached by when.
    pub mod timeline {
        pub use crate::timeline::{Arrival, Timeline};
    }

    /// Numbers, tables, boards and JSON as text.
    pub mod text {
        pub use crate::report::units;
        pub use crate::subject::Units;
        pub use crate::text::board::side_by_side;
        pub use crate::text::csv::{guarded, sheet};
        pub use crate::text::json::line as json_line;
        pub use crate::text::table::{Table, value_and_bound};
        pub use crate::words::{about, deadline, figure, number, with_unit};
    }
}
