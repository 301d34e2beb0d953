//! Results and maps as text, for people and for programs.

pub(crate) mod board;
pub(crate) mod csv;
pub(crate) mod inspect;
pub(crate) mod json;
pub(crate) mod reach;
mod report_fields;
mod risk;
mod simulation;
pub(crate) mod summary;
pub(crate) mod table;
pub(crate) mod terminal;
