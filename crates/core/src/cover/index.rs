//! The things that `cover` numbers, each with a type of its own.

use crate::graph::index::index_type;
use crate::map::Place;

index_type! {
    /// An index of the map, open or not.
    pub struct PlaceId;
}

index_type! {
    /// A candidate's position among the candidates.
    pub struct Rank;
}

index_type! {
    /// A ball's position among those that have been built.
    pub struct BallId;
}

impl From<Place> for PlaceId {
    fn from(place: Place) -> Self {
        Self::from_raw(place.0)
    }
}

impl From<PlaceId> for Place {
    fn from(place: PlaceId) -> Self {
        Self(place.raw())
    }
}

/// The place that has a [`PlaceId`] of this number.
pub fn place_at(index: usize) -> Place {
    PlaceId::new(index).into()
}
