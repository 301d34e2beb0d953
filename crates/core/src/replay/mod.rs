//! The plain spread that every reported plan passes through. It shares no code with the searches.

pub(crate) mod arrivals;
pub(crate) mod leak;
pub(crate) mod points;
pub(crate) mod risk;
pub(crate) mod simulate;
pub(crate) mod spread;
pub(crate) mod timing;
pub(crate) mod travel;
