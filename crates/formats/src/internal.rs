//! What the other crates of the workspace need beyond the public library.

/// Maps, layers and sets from files, with errors that keep their file, line and option.
pub mod read {
    pub use crate::companions::{companion_paths, shapefile_paths};
    pub use crate::files::{file_and_part, read_stored, read_text};
    pub use crate::layers::Repeats;
    pub use crate::layers::file::{read_layer, read_zones};
    pub use crate::limits::Limits;
    pub use crate::map::{map_from_text, read_map};
    pub use crate::options::ReadOptions;
    pub use crate::overlay::Held;
    pub use crate::scenarios::{message_files, read_chance, read_scenarios};
    pub use crate::sets::file::{read_held_set, read_set};
    pub use crate::sets::gathered::Gathered;
    pub use crate::store::{HeldFiles, Store};
    pub use crate::text::number::DecimalMark;
}

/// Maps from what is already in memory, by the same rules as from files.
pub mod array {
    pub use crate::array::{map_from_cells, map_from_codes, map_from_network, map_from_times};
    pub use crate::raster::float32::widened;
}

/// Where a map lies on the ground.
pub mod geo {
    pub use crate::geo::crs::Crs;
    pub use crate::geo::geokeys::{keys_of_code, keys_of_wkt};
    pub use crate::geo::transform::to_ground;
}

/// Saved results, with the fields of their errors.
pub mod saved {
    pub use crate::saved::{from_record, has_strong_part, parse, plan, read, simulate};
}

/// The JSON form of a result.
pub mod schema {
    pub use crate::schema::*;
}

/// What a writer of CSV must know of the reader.
pub mod table {
    pub use crate::text::fields::looks_like_formula;
}

#[cfg(any(test, feature = "fuzzing"))]
pub use crate::damage::read_somehow;
