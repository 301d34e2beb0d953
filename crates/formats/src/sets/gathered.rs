//! The places of a set while it is read, and what it names that is no place.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::internal::text::printable;
use spreadlab_core::{Map, Place};

use crate::geo::ground::Spot;
use crate::remarks::{Point, Remarks};

/// A set, and what there is to say of it.
#[derive(Debug, Default)]
pub struct Gathered {
    /// The open places that it names.
    pub places: Vec<Place>,
    /// Its warnings and its points.
    pub remarks: Remarks,
    /// Whether it is a mask with fractions, which may have been meant as odds.
    pub has_fractions: bool,
    /// The indices that it names but that are closed.
    closed: Vec<usize>,
}

impl Gathered {
    /// The places of the indices that are `named`.
    pub fn of_mask(map: &Map, named: impl Iterator<Item = bool>) -> Self {
        let mut gathered = Self::default();
        for (index, _) in named.enumerate().filter(|&(_, is_named)| is_named) {
            gathered.name(map, index);
        }
        gathered
    }

    /// Adds an index that the user singled out.
    pub(super) fn name(&mut self, map: &Map, index: usize) {
        match map.place(index) {
            Some(place) => self.places.push(place),
            None => self.closed.push(index),
        }
    }

    /// Adds an index that lies within an area, where blocked cells are to be expected.
    pub(super) fn cover(&mut self, map: &Map, index: usize) {
        if map.place(index).is_some() || is_cut_away(map, index) {
            self.name(map, index);
        }
    }

    /// Adds a point, which must lie on an open place.
    pub(super) fn point(&mut self, map: &Map, spot: Spot, labels: [&str; 2]) -> Fallible<()> {
        self.labelled(open_place(map, spot.index)?, labels, spot.moved);
        Ok(())
    }

    /// Adds a place with the id and the name that the file gives it, which may be empty.
    pub(super) fn labelled(&mut self, place: Place, labels: [&str; 2], moved: f64) {
        self.places.push(place);
        let [id, name] = labels.map(|label| (!label.is_empty()).then(|| label.to_owned()));
        if id.is_some() || name.is_some() || moved > 0.0 {
            self.remarks.points.push(Point {
                place,
                id,
                name,
                moved,
            });
        }
    }

    /// A warning for each kind of index that the set names, and that is no place.
    pub fn left_out(&self, map: &Map) -> Vec<String> {
        let mut closed = self.closed.clone();
        closed.sort_unstable();
        closed.dedup();
        let (cut, blocked): (Vec<_>, Vec<_>) = closed.iter().partition(|&&at| is_cut_away(map, at));
        let kinds = [
            (blocked, "blocked or nodata"),
            (cut, "outside the largest part"),
        ];
        let filled = kinds.iter().filter(|(indices, _)| !indices.is_empty());
        let warning = |(indices, why): &(Vec<usize>, &str)| {
            format!("left out as {why}: {}", listed(map, indices))
        };
        filled.map(warning).collect()
    }
}

fn is_cut_away(map: &Map, index: usize) -> bool {
    data(map)
        .provenance
        .cut_away
        .binary_search(&(index as u32))
        .is_ok()
}

/// The first few of some indices, open or not, as the user would write them.
pub(crate) fn listed(map: &Map, indices: &[usize]) -> String {
    const MOST_NAMED: usize = 5;
    let name = |&index: &usize| match map.shape() {
        Some((_, columns)) => format!("{},{}", index / columns, index % columns),
        None => printable(&data(map).ids[index]),
    };
    let names = Vec::from_iter(indices.iter().take(MOST_NAMED).map(name)).join(" ");
    match indices.len().saturating_sub(MOST_NAMED) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// The place at an index of the map, or the map's own refusal of one that is not open.
pub(super) fn open_place(map: &Map, index: usize) -> Fallible<Place> {
    Ok(match map.shape() {
        Some((_, columns)) => map.cell(index / columns, index % columns)?,
        None => map.node(&data(map).ids[index])?,
    })
}
