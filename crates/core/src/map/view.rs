//! The map, and what can be asked of it.

use super::data::MapData;
use super::links::Links;
use super::place::Place;
use crate::error::Result;
use crate::fault::Fallible;
use crate::refuse;
use crate::text::printable;

/// A grid, a network, a distance table or a set of points. Networks and tables come from
/// [`Network`](crate::Network).
///
/// ```
/// # use spreadlab_core as spreadlab;
/// // . # .
/// // . . .
/// let map = spreadlab::Map::grid(2, 3, vec![true, false, true, true, true, true])?;
/// assert_eq!(map.places().count(), 5);
/// assert_eq!(map.link_count(), 4);
/// assert_eq!(map.row_column(map.cell(1, 2)?), Some((1, 2)));
/// assert!(map.cell(0, 1).is_err());
/// assert_eq!(map.with_diagonals(1.5)?.link_count(), 6);
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map(pub(crate) MapData);

impl Map {
    /// The rows and columns, if this is a grid.
    pub fn shape(&self) -> Option<(usize, usize)> {
        let Links::Grid(grid) = &self.0.links else {
            return None;
        };
        Some((grid.rows, grid.columns))
    }

    /// The number of entries in a [`Layer`](crate::Layer) for this map: one for each cell or node,
    /// blocked or not.
    pub fn layer_len(&self) -> usize {
        self.0.open.len()
    }

    /// Every place, in the order of [`Place::index`].
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + '_ {
        (0..self.layer_len()).filter_map(|index| self.place(index))
    }

    /// The place with this [`Place::index`], unless it is blocked or off the map.
    pub fn place(&self, index: usize) -> Option<Place> {
        self.0.open.get(index)?.then_some(Place(index as u32))
    }

    /// The place at a cell, counted from 0 at the top left.
    ///
    /// # Errors
    /// If the cell is blocked or off the map, or the map is no grid.
    pub fn cell(&self, row: usize, column: usize) -> Result<Place> {
        let Some((rows, columns)) = self.shape() else {
            refuse!("{row},{column} is a cell, but the map is no grid")
        };
        if row >= rows || column >= columns {
            refuse!(
                "{row},{column} is off the map, which has {rows} rows and {columns} columns, \
                 counted from 0"
            );
        }
        let Some(place) = self.place(row * columns + column) else {
            if self.0.provenance.largest_part.is_some() {
                refuse!("{row},{column} is a blocked cell, or not in the largest part");
            }
            refuse!("{row},{column} is a blocked cell")
        };
        Ok(place)
    }

    /// The place with an id.
    ///
    /// # Errors
    /// If no place has it.
    pub fn node(&self, id: &str) -> Result<Place> {
        let Some(index) = self.0.ids.get_index_of(id) else {
            refuse!("no place has the id {}", printable(id))
        };
        let Some(place) = self.place(index) else {
            refuse!("{} is not in the largest part", printable(id))
        };
        Ok(place)
    }

    /// The row and column of a place, if this is a grid.
    pub fn row_column(&self, place: Place) -> Option<(usize, usize)> {
        let (_, columns) = self.shape()?;
        Some((place.index().checked_div(columns)?, place.index() % columns))
    }

    /// The id of a place, unless this is a grid.
    pub fn id(&self, place: Place) -> Option<&str> {
        self.0.ids.get_index(place.index()).map(|id| &**id)
    }

    /// A place as messages show it: `ROW,COL`, or its id with control characters escaped.
    pub fn name(&self, place: Place) -> String {
        match self.row_column(place) {
            Some((row, column)) => format!("{row},{column}"),
            None => printable(self.id(place).unwrap_or_default()),
        }
    }

    /// The number of links. One that works both ways counts once.
    pub fn link_count(&self) -> usize {
        match self.0.links {
            Links::Points => (0..self.places().count()).sum(),
            Links::Network { .. } if !self.0.open.contains(&false) => self.0.stored_links(),
            _ => {
                let mut links = 0;
                each_link(self, |_, _| links += 1);
                links
            }
        }
    }

    /// Whether every link has its reverse.
    pub(crate) fn is_symmetric(&self) -> bool {
        !self.0.is_directed()
    }

    /// Calls `visit` with each index, open or not, that a stored link or a grid step leads to.
    #[inline]
    pub(crate) fn neighbours(&self, from: u32, mut visit: impl FnMut(u32)) {
        match &self.0.links {
            Links::Grid(grid) => grid.around(from, |to, _| visit(to)),
            Links::Network { out, .. } | Links::Table(out) => {
                for &(to, _) in out.row(from) {
                    visit(to);
                }
            }
            Links::Points => {}
        }
    }

    /// The first few of some places, for a message.
    pub(crate) fn names(&self, places: &[Place]) -> String {
        const MOST_NAMES: usize = 8;
        names(self, places, MOST_NAMES)
    }

    /// A caller's set, sorted, without repeats, and checked to lie on this map.
    pub(crate) fn checked(&self, role: &str, places: &[Place]) -> Result<Vec<Place>> {
        if places
            .iter()
            .any(|place| self.place(place.index()).is_none())
        {
            refuse!("one of the {role} is not a place of this map");
        }
        let mut places = places.to_vec();
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    /// For each index, whether it is one of `places`.
    pub(crate) fn mask(&self, places: &[Place]) -> Vec<bool> {
        let mut mask = vec![false; self.layer_len()];
        for place in places {
            mask[place.index()] = true;
        }
        mask
    }

    /// For each index, whether the spread can enter it when `walls` stand. No wall may be one of
    /// `sources`.
    pub(crate) fn passable(&self, walls: &[Place], sources: &[Place]) -> Fallible<Vec<bool>> {
        let mut open = self.0.open.clone();
        for wall in walls {
            open[wall.index()] = false;
        }
        if let Some(&both) = sources.iter().find(|source| !open[source.index()]) {
            refuse!(option: "wall", "{} is both a source and a wall", self.name(both));
        }
        Ok(open)
    }
}

/// The content of a map, to read.
pub fn data(map: &Map) -> &MapData {
    &map.0
}

/// The names of the first `most` of some places, and how many more there are.
pub fn names(map: &Map, places: &[Place], most: usize) -> String {
    let names = Vec::from_iter(places.iter().take(most).map(|&place| map.name(place)));
    let names = names.join(if map.shape().is_some() { " " } else { ", " });
    if places.len() > most {
        format!("{names} and {} more", places.len() - most)
    } else {
        names
    }
}

/// Calls `visit` with the ends of each link, once if it works both ways. Points have no links to
/// visit.
pub fn each_link(map: &Map, mut visit: impl FnMut(Place, Place)) {
    let is_symmetric = map.is_symmetric();
    for from in map.places() {
        map.neighbours(from.0, |to| {
            if (to > from.0 || !is_symmetric) && map.0.open[to as usize] {
                visit(from, Place(to));
            }
        });
    }
}
