//! The question without a search: what happens with these sources and walls?

use crate::error::Result;
use crate::layer::Layer;
use crate::map::{Map, Place};
use crate::refuse;
use crate::spread::{Spread, Values, replay};
use crate::travel::Travel;

/// Spreads from given sources round given walls.
///
/// ```
/// # use spreadlab_core as spreadlab;
/// use spreadlab::{Map, Simulate};
/// // S . . W .
/// let map = Map::grid(1, 5, vec![true; 5])?;
/// let spread = Simulate::new(&map).sources([map.cell(0, 0)?]).walls([map.cell(0, 3)?]).run()?;
/// assert_eq!((spread.safe, spread.reached, spread.time), (1.0, 3, Some(2.0)));
/// assert_eq!(spread.arrival(map.cell(0, 1)?), Some(1.0));
/// assert_eq!(spread.origin(map.cell(0, 4)?), None);
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulate<'a> {
    map: &'a Map,
    sources: Option<Vec<Place>>,
    walls: Vec<Place>,
    targets: Option<Vec<Place>>,
    values: Option<&'a Layer>,
    delay: Option<&'a Layer>,
    toward_sites: bool,
}

impl<'a> Simulate<'a> {
    /// A spread on `map`.
    pub fn new(map: &'a Map) -> Self {
        Self { map, sources: None, walls: Vec::new(), targets: None, values: None, delay: None, toward_sites: false }
    }

    /// Sets where the spread starts. The default is the 2-cells of a map read from a 0/1/2 grid.
    pub fn sources(self, places: impl IntoIterator<Item = Place>) -> Self {
        Self { sources: Some(Vec::from_iter(places)), ..self }
    }

    /// Sets the walls.
    pub fn walls(self, places: impl IntoIterator<Item = Place>) -> Self {
        Self { walls: Vec::from_iter(places), ..self }
    }

    /// Sets the places that [`Spread::time`] waits for. A wall is no target.
    pub fn targets(self, places: impl IntoIterator<Item = Place>) -> Self {
        Self { targets: Some(Vec::from_iter(places)), ..self }
    }

    /// Sets what each place is worth. The default is 1.
    pub fn values(self, layer: &'a Layer) -> Self {
        Self { values: Some(layer), ..self }
    }

    /// Sets how long it takes to enter each cell of a grid. The default is 1.
    pub fn delay(self, layer: &'a Layer) -> Self {
        Self { delay: Some(layer), ..self }
    }

    /// Times the trip from each place to a source instead, as [`Cover::toward_sites`](crate::Cover::toward_sites) does.
    pub fn toward_sites(self, toward_sites: bool) -> Self {
        Self { toward_sites, ..self }
    }

    /// Runs the spread.
    ///
    /// # Errors
    /// If there is no source, a source is a wall, or a layer lacks a number that is needed.
    pub fn run(&self) -> Result<Spread> {
        let map = self.map;
        let sources = required_sources(map, self.sources.as_deref())?;
        let walls = map.checked("walls", &self.walls)?;
        let open = map.passable(&walls, &sources)?;
        let mut targets = self.targets.as_ref().map(|targets| map.checked("targets", targets)).transpose()?;
        targets.iter_mut().for_each(|targets| targets.retain(|target| open[target.index()]));
        let values = Values::new(map, self.values, &open, &sources)?;
        let travel = Travel::new(map, &open, &sources, self.delay, self.toward_sites)?;
        Ok(replay(&travel, &values, sources, walls, targets))
    }
}

/// The sources that were given, or else the map's own; at least one.
pub(crate) fn required_sources(map: &Map, given: Option<&[Place]>) -> Result<Vec<Place>> {
    let sources = map.checked("sources", given.unwrap_or(&map.0.defaults.sources))?;
    if sources.is_empty() {
        refuse!("there is no source: say where the spread starts (--source)");
    }
    Ok(sources)
}
