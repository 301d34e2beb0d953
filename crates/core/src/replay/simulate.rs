//! The question without a search: what happens with these sources and walls?

use crate::error::Result;
use crate::fault::Fallible;
use crate::graph::parallel::threads_for;
use crate::map::{Map, Place};
use crate::number::layer::Layer;
use crate::refuse;
use crate::replay::leak::leak;
use crate::replay::spread::{Spread, Values, replay};
use crate::replay::travel::Travel;
use crate::scenario::options::{Uncertainty, scenario_options};
use crate::scenario::trials::{Ground, Trials, Tried};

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
    costs: Option<&'a Layer>,
    delay: Option<&'a Layer>,
    toward_sites: bool,
    planned: Planned,
    uncertainty: Uncertainty<'a>,
    keep_walls: bool,
    seed: u64,
}

/// What a saved result brings to a simulation besides its walls.
#[derive(Clone, Debug, Default)]
pub struct Planned {
    /// The default sources, in place of the map's.
    pub sources: Option<Vec<Place>>,
    /// New sites, which spread whatever the sources are.
    pub sites: Vec<Place>,
    /// The default targets.
    pub targets: Option<Vec<Place>>,
    /// Those of its walls that stood before its search, in order. Scenarios are drawn round them.
    pub standing: Vec<Place>,
}

impl Planned {
    /// The spread on `map`.
    pub fn simulate(self, map: &Map) -> Simulate<'_> {
        Simulate {
            planned: self,
            ..Simulate::new(map)
        }
    }
}

impl<'a> Simulate<'a> {
    /// A spread on `map`.
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            sources: None,
            walls: Vec::new(),
            targets: None,
            values: None,
            costs: None,
            delay: None,
            toward_sites: false,
            planned: Planned::default(),
            uncertainty: Uncertainty::default(),
            keep_walls: false,
            seed: 0,
        }
    }

    scenario_options!();

    /// Sets the seed that scenarios are drawn by. They are those of a search with that seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds places where the spread starts. The default is the 2-cells of a map read from a 0/1/2 grid.
    pub fn sources(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.sources.get_or_insert_default().extend(places);
        self
    }

    /// Adds new sites to try. They spread beside the sources, which then stand for the sites that exist.
    ///
    /// ```
    /// # use spreadlab_core as spreadlab;
    /// use spreadlab::{Layer, Map, Simulate};
    /// // E . . . S
    /// let map = Map::grid(1, 5, vec![true; 5])?;
    /// let (site, costs) = (map.cell(0, 4)?, Layer::new(vec![7.0; 5]));
    /// let spread = Simulate::new(&map).sources([map.cell(0, 0)?]).sites([site]).costs(&costs).run()?;
    /// assert_eq!((spread.time, spread.cost(site)), (Some(2.0), Some(7.0)));
    /// assert_eq!(spread.without_plan.unwrap().time, Some(4.0));
    /// # Ok::<(), spreadlab::Error>(())
    /// ```
    pub fn sites(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.planned.sites.extend(places);
        self
    }

    /// Sets what a wall or a site of the plan costs on each place, for [`Spread::cost`].
    pub fn costs(self, layer: &'a Layer) -> Self {
        Self {
            costs: Some(layer),
            ..self
        }
    }

    /// Adds walls. Unless there are new sites, they are the plan that is tried.
    pub fn walls(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.walls.extend(places);
        self
    }

    /// Adds places that [`Spread::time`] waits for. A wall is no target.
    pub fn targets(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.targets.get_or_insert_default().extend(places);
        self
    }

    /// Sets what each place is worth. The default is 1.
    pub fn values(self, layer: &'a Layer) -> Self {
        Self {
            values: Some(layer),
            ..self
        }
    }

    /// Sets how long it takes to enter each cell of a grid. The default is 1.
    pub fn delay(self, layer: &'a Layer) -> Self {
        Self {
            delay: Some(layer),
            ..self
        }
    }

    /// Times the trip from each place to a source instead, as [`Cover::toward_sites`](crate::Cover::toward_sites) does.
    pub fn toward_sites(self, toward_sites: bool) -> Self {
        Self {
            toward_sites,
            ..self
        }
    }

    /// Runs the spread.
    ///
    /// # Errors
    /// If there is no source, a source is a wall, or a layer lacks a number that is needed.
    pub fn run(&self) -> Result<Spread> {
        Ok(self.spread()?)
    }

    fn spread(&self) -> Fallible<Spread> {
        if self.uncertainty.is_asked()? {
            return self.in_scenarios();
        }
        let map = self.map;
        let planned = &self.planned;
        let given = self.sources.as_ref().or(planned.sources.as_ref());
        // Where sites are tried, the 2-cells of a board are candidates, as they are for a cover.
        let default = match planned.sites[..] {
            [] => map.0.defaults.sources.as_slice(),
            _ => &[],
        };
        let existing = map.checked("sources", given.map_or(default, Vec::as_slice))?;
        let sources = required_sources(map, Some(&[&existing[..], &planned.sites].concat()))?;
        let walls = map.checked("walls", &self.walls)?;
        let is_wall = |site: &&Place| walls.binary_search(site).is_ok();
        if let Some(&site) = planned.sites.iter().find(is_wall) {
            let name = map.name(site);
            refuse!(option: "wall", "{name} is a site of the plan, so it cannot be a wall");
        }
        let open = map.passable(&walls, &sources)?;
        let targets = self.targets.as_ref().or(planned.targets.as_ref());
        let targets = targets.map(|given| map.checked("targets", given));
        let targets = targets.transpose()?;
        let has_sites = !planned.sites.is_empty();
        let plan = if has_sites {
            without(&sources, &existing)
        } else {
            without(&walls, &map.checked("walls", &planned.standing)?)
        };
        let mut spread = self.run_with(self.values, &open, sources, walls, targets.clone())?;
        spread.costs = self.costs_of(&plan)?;
        if !has_sites && !self.toward_sites {
            spread.warnings.extend(leak(map, &spread, &plan));
        }
        if !plan.is_empty() {
            // A layer need not have a number where the plan stands. Without a value the place is
            // worth nothing, and without a delay it cannot be entered.
            let values = self.values.map(|layer| layer.zero_where_lacking(&plan));
            let lacks = |place: &Place| self.delay.is_some_and(|it| it.usable(*place).is_none());
            let mut standing = without(&spread.walls, &plan);
            standing.extend(plan.iter().copied().filter(lacks));
            standing.sort_unstable();
            let open = map.passable(&standing, &existing)?;
            let before = self.run_with(values.as_deref(), &open, existing, standing, targets)?;
            spread.without_plan = Some(Box::new(before));
        }
        Ok(spread)
    }

    /// One spread. `open` is false where `walls` stand.
    fn run_with(
        &self,
        values: Option<&Layer>,
        open: &[bool],
        sources: Vec<Place>,
        walls: Vec<Place>,
        mut targets: Option<Vec<Place>>,
    ) -> Fallible<Spread> {
        if let Some(targets) = &mut targets {
            targets.retain(|target| open[target.index()]);
        }
        let values = Values::of_walls(self.map, values, open, &sources, self.keep_walls)?;
        let travel = Travel::new(self.map, open, &sources, self.delay, self.toward_sites)?;
        let mut spread = replay(&travel, &values, sources, walls, targets);
        spread.warnings = Vec::from_iter(spread.hidden_time(&travel));
        spread.warnings.extend(values.warning);
        Ok(spread)
    }

    /// The cost of each place of the sorted `plan`, if there are costs.
    fn costs_of(&self, plan: &[Place]) -> Fallible<Option<Vec<(Place, f64)>>> {
        let Some(layer) = self.costs else {
            return Ok(None);
        };
        let costs = layer.needed(self.map, "cost", |place| plan.binary_search(&place).is_ok())?;
        let priced = |&place: &Place| (place, costs[place.index()]);
        Ok(Some(plan.iter().map(priced).collect()))
    }

    /// The walls are the plan, but for those that stood before a saved one.
    fn in_scenarios(&self) -> Fallible<Spread> {
        let (map, planned) = (self.map, &self.planned);
        if self.targets.is_some() || self.toward_sites || !planned.sites.is_empty() {
            refuse!(
                option: "target",
                "scenarios have no one time for a trip, so they take no --target, --toward-sites or sites; \
                 to count some places alone, give only those a value (--values)"
            );
        }
        let ground = Ground {
            sources: self.sources.as_deref().or(planned.sources.as_deref()),
            standing: &planned.standing,
            values: self.values,
            delay: self.delay,
            keep_walls: self.keep_walls,
        };
        let trials = Trials::new(map, &self.uncertainty, ground, self.seed)?;
        let mut plan = map.checked("walls", &self.walls)?;
        map.passable(&plan, &trials.terrain.sources)?;
        plan.retain(|wall| trials.terrain.open[wall.index()]);
        let threads = threads_for(map.layer_len() * trials.searched.0.len(), None);
        let tallies = trials.tally([&[], &plan], threads);
        let Tried {
            before,
            after: mut spread,
        } = trials.test(&plan, tallies.each_ref(), threads, || false);
        spread.without_plan = (!plan.is_empty()).then(|| Box::new(before));
        spread.costs = self.costs_of(&plan)?;
        spread.warnings.extend(trials.warnings);
        if self.uncertainty.scenarios.is_none() {
            spread.warnings.extend(leak(map, &spread, &plan));
        }
        Ok(spread)
    }
}

/// Those of `places` that are not among the sorted `others`.
fn without(places: &[Place], others: &[Place]) -> Vec<Place> {
    let is_own = |place: &Place| others.binary_search(place).is_err();
    places.iter().copied().filter(is_own).collect()
}

/// [`Simulate::run`], with the error's fields kept.
pub fn simulate(question: &Simulate<'_>) -> Fallible<Spread> {
    question.spread()
}

/// The sources that were given, or else the map's own; at least one.
pub(crate) fn required_sources(map: &Map, given: Option<&[Place]>) -> Fallible<Vec<Place>> {
    let sources = map.checked("sources", given.unwrap_or(&map.0.defaults.sources))?;
    if sources.is_empty() {
        refuse!(option: "source", "there is no source: say where the spread starts (--source)");
    }
    Ok(sources)
}
