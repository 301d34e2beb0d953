//! A result with its map and the user's words for it: what every kind of output is made from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use spreadlab_core::internal::map::{Links, data};
use spreadlab_core::internal::objective::Meaning;
pub(crate) use spreadlab_core::internal::replay::chance;
use spreadlab_core::internal::replay::{delay, loads};
use spreadlab_core::internal::text::printable;
use spreadlab_core::{Layer, Map, Objective, Outcome, Place, Site, Spread};
use spreadlab_formats::Point;
use spreadlab_formats::internal::geo::Crs;
use spreadlab_formats::internal::schema::Command;
use spreadlab_puzzle::figure::Figure;
use spreadlab_puzzle::{Lang, Problem};

use crate::words::{deadline, figure, with_unit};

#[derive(Clone, Debug)]
pub(crate) struct Subject<'a> {
    pub map: &'a Map,
    /// The spread with the plan carried out.
    pub spread: &'a Spread,
    /// The search, unless this is a simulation.
    pub outcome: Option<&'a Outcome>,
    /// Whether that search is still running.
    pub is_running: bool,
    /// The name of the map in titles.
    pub name: String,
    /// The user's own heading.
    pub title: Option<String>,
    pub units: Units,
    /// The times by which the value is counted, rising.
    pub bands: Vec<f64>,
    pub zones: Option<&'a Layer>,
    /// The puzzle that this is the answer to, and the language to show it in.
    pub puzzle: Option<(Problem, Lang)>,
    /// The user's points that the question's sets came from.
    pub points: &'a [Point],
    /// The first point on each place that has an id or a name.
    named: BTreeMap<Place, &'a Point>,
}

/// What times and values are measured in. Either may be empty.
#[derive(Clone, Debug, Default)]
pub struct Units {
    /// Such as `min`.
    pub time: String,
    /// Such as `people`.
    pub value: String,
}

impl<'a> Subject<'a> {
    pub fn new(map: &'a Map, spread: &'a Spread) -> Self {
        let mut units = Units::default();
        if is_in_metres(map) && delay(spread).is_none() {
            units.time = "metres".to_owned();
        }
        Self {
            map,
            spread,
            outcome: None,
            is_running: false,
            name: String::new(),
            title: None,
            units,
            bands: Vec::new(),
            zones: None,
            puzzle: None,
            points: &[],
            named: BTreeMap::new(),
        }
    }

    pub fn set_points(&mut self, points: &'a [Point]) {
        self.points = points;
        let named = points.iter().rev();
        let named = named.filter(|point| point.id.is_some() || point.name.is_some());
        self.named = named.map(|point| (point.place, point)).collect();
    }

    pub fn command(&self) -> Command {
        match self.outcome {
            Some(outcome) => Meaning::of(outcome.objective).question.into(),
            None => Command::Simulate,
        }
    }

    /// The user's title, or else the command and the map.
    pub fn heading(&self) -> String {
        let command = match self.command() {
            Command::Contain => "contain",
            Command::Cover => "cover",
            Command::Simulate => "simulate",
        };
        let plain = || format!("spreadlab {command} {}", self.name);
        let heading = self.title.clone().unwrap_or_else(plain);
        heading.trim_end().to_owned()
    }

    /// A time as people read it, with its unit.
    pub fn time(&self, time: f64) -> String {
        with_unit(deadline(time), &self.units.time)
    }

    /// A value as people read it, with its unit.
    pub fn value(&self, value: f64) -> String {
        with_unit(figure(value), &self.units.value)
    }

    /// The unit of what an objective measures.
    pub fn unit_of(&self, objective: Objective) -> &str {
        match objective {
            Objective::Safe | Objective::Covered => &self.units.value,
            Objective::Time | Objective::Mean => &self.units.time,
            _ => "",
        }
    }

    /// The id and the name that the user's files give a place.
    pub fn id_and_name(&self, place: Place) -> (Option<&'a str>, Option<&'a str>) {
        let point = self.named.get(&place);
        let id = point.and_then(|point| point.id.as_deref());
        let name = point.and_then(|point| point.name.as_deref());
        let on_map = data(self.map).provenance.names.get(place.index());
        let on_map = on_map.map(String::as_str).filter(|name| !name.is_empty());
        (id.or(self.map.id(place)), name.or(on_map))
    }

    /// What the user calls a place: its name, or its id, or else its cell.
    pub fn label(&self, place: Place) -> String {
        let (id, name) = self.id_and_name(place);
        name.or(id).map_or_else(|| self.map.name(place), printable)
    }

    /// The same, and where that is not how a flag would name the place, that too.
    pub fn full_label(&self, place: Place) -> String {
        let (label, name) = (self.label(place), self.map.name(place));
        if label == name {
            label
        } else {
            format!("{label} ({name})")
        }
    }

    /// Whether bands or zones are asked for.
    pub fn is_detailed(&self) -> bool {
        !self.bands.is_empty() || self.zones.is_some()
    }

    /// The answer to a puzzle in its own terms.
    pub fn figure(&self) -> Option<(Figure, Lang)> {
        let (problem, lang) = self.puzzle?;
        Some((Figure::of_outcome(problem, self.map, self.outcome?)?, lang))
    }

    /// Whether the spread is help on its way from sites, and not harm from sources.
    pub fn has_sites(&self) -> bool {
        match self.command() {
            Command::Cover => true,
            Command::Contain => false,
            Command::Simulate => self.spread.toward_sites || self.plan_is_sites(),
        }
    }

    /// Whether the places of the plan are sites, and not walls.
    pub fn plan_is_sites(&self) -> bool {
        self.command() == Command::Cover
            || self.spread.sources.len() > self.without_plan().sources.len()
    }

    /// The new walls or sites, in order: those that were found, or those that are tried.
    pub fn plan(&self) -> Cow<'a, [Place]> {
        if let Some(outcome) = self.outcome {
            let plan = outcome.status.plan();
            return Cow::Borrowed(plan.map_or(&[], |plan| &plan.places));
        }
        let before = self.without_plan();
        let (all, old) = if self.plan_is_sites() {
            (&self.spread.sources, &before.sources)
        } else {
            (&self.spread.walls, &before.walls)
        };
        let is_new = |place: &Place| old.binary_search(place).is_err();
        all.iter().copied().filter(is_new).collect()
    }

    /// Whether there is any new wall or site.
    pub fn has_plan(&self) -> bool {
        let count = |spread: &Spread| spread.sources.len() + spread.walls.len();
        match self.outcome {
            Some(_) => !self.plan().is_empty(),
            None => count(self.spread) > count(self.without_plan()),
        }
    }

    /// The plan, unless it is of sites.
    pub fn new_walls(&self) -> Cow<'a, [Place]> {
        if self.plan_is_sites() {
            Cow::Borrowed(&[])
        } else {
            self.plan()
        }
    }

    /// What a wall or a site of the plan costs, if there are costs.
    pub fn cost(&self, place: Place) -> Option<f64> {
        match self.outcome {
            Some(outcome) => outcome.cost(place),
            None => self.spread.cost(place),
        }
    }

    /// What some walls or sites of the plan cost together. Without costs, each costs 1.
    pub fn cost_of(&self, places: &[Place]) -> f64 {
        let costs = places.iter().map(|&place| self.cost(place).unwrap_or(1.0));
        costs.fold(0.0, |sum, cost| sum + cost)
    }

    /// The new and the existing sites, in the order of their numbers, which count from 1. Those of a
    /// simulation are its sources.
    pub fn sites(&self) -> Cow<'a, [Site]> {
        match self.outcome {
            Some(outcome) => Cow::Borrowed(&outcome.sites),
            None => loads(self.map, self.spread, &self.without_plan().sources).into(),
        }
    }

    /// The targets, if the user singled some out. They are not marked if they are all that is left
    /// beside the sites and the candidates, as in a puzzle.
    pub fn marked_targets(&self) -> &'a [Place] {
        let before = self.without_plan();
        let Some(targets) = before.targets.as_deref().filter(|_| self.puzzle.is_none()) else {
            return &[];
        };
        let mut is_named = vec![false; self.map.layer_len()];
        let mut name = |places: &[Place]| {
            for place in places {
                if let Some(is_named) = is_named.get_mut(place.index()) {
                    *is_named = true;
                }
            }
        };
        for places in [targets, &self.spread.sources, &self.spread.walls] {
            name(places);
        }
        if let Some(outcome) = self.outcome {
            name(&outcome.skipped);
            if outcome.candidates.len() < targets.len() {
                name(&outcome.candidates);
            }
        }
        if self.map.places().all(|place| is_named[place.index()]) {
            &[]
        } else {
            targets
        }
    }

    /// The spread whose sources and walls a saved result lists as standing. In a simulation, that is
    /// the spread itself.
    pub fn before(&self) -> &'a Spread {
        self.outcome.map_or(self.spread, |outcome| &outcome.before)
    }

    /// The spread without the plan: in a simulation, without the walls or sites that are tried.
    pub fn without_plan(&self) -> &'a Spread {
        self.spread.without_plan.as_deref().unwrap_or(self.before())
    }

    /// Each place, with the chance that it is neither reached nor lost to a wall.
    pub fn safe_places(&self) -> impl Iterator<Item = (Place, f64)> {
        let spread = self.spread;
        let is_lost =
            |place: &Place| !spread.keeps_walls() && spread.walls.binary_search(place).is_ok();
        let places = self.map.places().filter(move |place| !is_lost(place));
        places.map(|place| (place, 1.0 - chance(spread, place)))
    }

    /// Each place, with the chance that it is reached.
    pub fn reached_places(&self) -> impl Iterator<Item = (Place, f64)> {
        self.map
            .places()
            .map(|place| (place, chance(self.spread, place)))
    }

    /// When an index of the map is reached, if it is a place and ever is.
    pub fn arrival(&self, index: usize) -> Option<f64> {
        self.spread.arrival(self.map.place(index)?)
    }
}

/// Whether the map's own steps are known to be metres on the ground.
fn is_in_metres(map: &Map) -> bool {
    let content = data(map);
    let crs = || Crs::new(content.position.projection.as_ref()).ok();
    match &content.links {
        Links::Points if content.position.on_sphere => true,
        Links::Points => crs().is_some_and(|crs| crs.metres_per_unit() == Some(1.0)),
        Links::Grid(grid) if !grid.is_in_cells() => {
            crs().is_some_and(|crs| crs.metres_per_unit().is_none_or(|metres| metres == 1.0))
        }
        _ => false,
    }
}
