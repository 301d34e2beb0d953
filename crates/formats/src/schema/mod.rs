//! The JSON form of a result. [`Record`] both writes and reads it.
//!
//! A saved result must open in every later release, so a field may be added, but none may change or
//! go. Fields are written in the order in which they stand here. A reader skips those that it does
//! not know, and needs none but `schema` and `question`.

mod field;
mod map;
mod places;
mod reach;
mod record;
#[cfg(test)]
mod tests;

pub use field::{Nullable, Number};
pub use map::{MapRecord, Part, Units};
pub use places::{PlaceName, Places, Targets};
pub use reach::{BandRecord, ReachRecord, SideRecord, ZoneRecord};
pub use record::{
    Command, CoverageRecord, GivenPoint, Hectares, PointRecord, Record, SCHEMA, SiteRecord,
    StatRecord, TestRecord,
};
