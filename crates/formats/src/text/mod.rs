//! From bytes to text, and from text to rows, fields and numbers. Nothing here knows of maps.

pub(crate) mod decode;
pub(crate) mod delimiter;
pub(crate) mod fields;
pub(crate) mod header;
pub(crate) mod lines;
pub(crate) mod number;
pub(crate) mod table;
