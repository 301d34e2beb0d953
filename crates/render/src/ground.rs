//! Where places lie on the ground.

use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, Place};
use spreadlab_formats::internal::geo::to_ground;

/// The area of a cell under a grid's transform. It is negative for the usual grid, whose rows run
/// from north to south, and positive for its mirror image.
pub(crate) fn signed_cell_area(transform: &[f64; 6]) -> f64 {
    let [_, x_per_column, x_per_row, _, y_per_column, y_per_row] = transform;
    x_per_column * y_per_row - x_per_row * y_per_column
}

/// Where a place is on the ground: the centre of its cell, or its node.
pub(crate) fn position(map: &Map, place: Place) -> Option<[f64; 2]> {
    let position = &data(map).position;
    if let Some(transform) = &position.transform
        && let Some((row, column)) = map.row_column(place)
    {
        return Some(to_ground(transform, row as f64 + 0.5, column as f64 + 0.5));
    }
    position.coordinates.get(place.index()).copied()
}

/// Where the first place is. If it has a position, so have all the others.
pub(crate) fn first_position(map: &Map) -> Option<[f64; 2]> {
    position(map, map.places().next()?)
}
