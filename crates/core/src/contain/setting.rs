//! A `contain` question checked and in ticks: the way from the map to the search, and back.

use std::time::{Duration, Instant};

use super::Contain;
use super::instance::{Fate, Instance, NO_WALL, NONE, Spot};
use crate::adjacency::Adjacency;
use crate::control::{Finding, NO_PLAN};
use crate::error::{Error, Result};
use crate::map::{Links, Map, Place};
use crate::outcome::{Objective, Plan};
use crate::refuse;
use crate::scale::Scale;
use crate::simulate::required_sources;
use crate::spread::{NEVER, Spread, Values, replay};
use crate::travel::Travel;

pub(super) struct Setting<'a> {
    map: &'a Map,
    travel: Travel<'a>,
    pub values: Values,
    /// The cost of a wall at each index, if walls do not all cost 1.
    costs: Option<Vec<i64>>,
    pub cost_scale: Scale,
    buildable: Vec<bool>,
    pub protected: Vec<Place>,
    pub before: Spread,
    pub replay_time: Duration,
}

impl<'a> Setting<'a> {
    pub fn new(question: &Contain<'a>) -> Result<Self> {
        let map = question.map;
        if matches!(map.0.links, Links::Table(_) | Links::Points) {
            refuse!("walls stop nothing in a distance table or a point set; contain needs a grid or a network");
        }
        let sources = required_sources(map, question.sources.as_deref())?;
        let walls = map.checked("walls", &question.walls)?;
        let protected = map.checked("protected places", &question.protected)?;
        let open = map.passable(&walls, &sources)?;
        if let Some(&both) = protected.iter().find(|place| !open[place.index()]) {
            refuse!("{} is both protected and a wall", map.name(both));
        }
        let values = Values::new(map, question.values, &open, &sources)?;
        let travel = Travel::new(map, &open, &sources, None, false)?;
        let replay_began = Instant::now();
        let before = replay(&travel, &values, sources, walls, None);
        let replay_time = replay_began.elapsed();

        let mut buildable: Vec<bool> = before.ticks.iter().map(|&ticks| ticks != NEVER).collect();
        let forbidden = map.checked("places without walls", &question.no_walls)?;
        forbidden.iter().chain(&protected).chain(&before.sources).for_each(|place| buildable[place.index()] = false);
        let (mut costs, mut cost_scale) = (None, Scale::WHOLE);
        if let Some(layer) = question.costs {
            let numbers = layer.needed(map, "cost", |place| buildable[place.index()])?;
            cost_scale =
                Scale::fit(numbers.iter().copied(), numbers.iter().sum(), &format!("{}the costs", layer.prefix()))?;
            // Costs round down, so that rounding takes no plan away and the bound holds for the real ones.
            costs = Some(numbers.iter().map(|&cost| cost_scale.ticks_within(cost)).collect());
        }
        Ok(Self { map, travel, values, costs, cost_scale, buildable, protected, before, replay_time })
    }

    fn cost(&self, place: Place) -> i64 {
        if self.buildable[place.index()] {
            self.costs.as_ref().map_or(1, |costs| costs[place.index()])
        } else {
            NO_WALL
        }
    }

    /// The places whose fate is at stake: reached if nothing is done, and no source.
    fn threatened(&self) -> impl Iterator<Item = Place> + Clone {
        self.map.places().filter(|place| self.before.ticks[place.index()] != NEVER && !self.is_source(place))
    }

    fn is_source(&self, place: &Place) -> bool {
        self.before.ticks[place.index()] == 0 && self.before.sources.binary_search(place).is_ok()
    }

    /// The ticks that would be safe if no threatened place were lost.
    pub fn total_value(&self) -> i64 {
        self.before.safe_ticks + self.threatened().map(|place| self.values.of(place)).sum::<i64>()
    }

    pub fn instance(&self) -> Instance {
        let (mut number, mut spots) = (vec![NONE; self.map.layer_len()], Vec::new());
        for place in self.threatened() {
            number[place.index()] = spots.len() as u32;
            spots.push(Spot {
                value: self.values.of(place),
                cost: self.cost(place),
                fate: Fate::Free,
                origin: place.0,
            });
        }
        for source in &self.before.sources {
            self.map.neighbours(source.0, |to| {
                spots.get_mut(number[to as usize] as usize).into_iter().for_each(|spot| spot.fate = Fate::Lost)
            });
        }
        let mut after = Adjacency::default();
        for spot in &spots {
            self.map.neighbours(spot.origin, |to| {
                Some(number[to as usize]).filter(|&to| to != NONE).into_iter().for_each(|to| after.push(to))
            });
            after.end_row();
        }
        let mut before = if self.map.is_symmetric() { after } else { after.transposed(spots.len()) };
        let mut hopeless = self.protected.iter().any(|place| self.is_source(place));
        for place in &self.protected {
            if let Some(spot) = spots.get_mut(number[place.index()] as usize) {
                hopeless |= std::mem::replace(&mut spot.fate, Fate::Safe) == Fate::Lost;
            }
        }
        if hopeless {
            // No plan exists. The smallest instance that says so: a safe place right behind a source.
            let spot = |fate| Spot { value: 0, cost: NO_WALL, fate, origin: NONE };
            (spots, before) =
                (vec![spot(Fate::Lost), spot(Fate::Safe)], Adjacency::from_pairs(2, [(1, 0)].into_iter()));
        }
        let total = spots.iter().map(|spot| spot.value).sum();
        Instance::new(spots, before, total)
    }

    /// Checks the plan of a finding against the question, and spreads round it.
    pub fn replay(&self, finding: &Finding, budget: f64, objective: Objective) -> Result<Option<(Plan, Spread)>> {
        if finding.score == NO_PLAN {
            return Ok(None);
        }
        let places = Vec::from_iter(finding.plan.iter().copied().map(Place));
        let places = self.map.checked("new walls", &places)?;
        let cost = places.iter().map(|&wall| self.cost(wall)).fold(0, i64::saturating_add);
        let spread = self.spread_round(&places);
        if cost > self.cost_scale.ticks_within(budget)
            || self.protected.iter().any(|&place| spread.arrival(place).is_some())
        {
            return Err(Error::Internal(format!("the walls {} break a rule of the question", self.map.names(&places))));
        }
        let cost = self.cost_scale.number(cost);
        Ok(Some((Plan { places, value: if objective == Objective::Safe { spread.safe } else { cost }, cost }, spread)))
    }

    fn spread_round(&self, new_walls: &[Place]) -> Spread {
        let mut walls = [&self.before.walls, new_walls].concat();
        walls.sort_unstable();
        replay(&self.travel, &self.values, self.before.sources.clone(), walls, None)
    }

    /// Why the protected places cannot be kept safe, given the cheapest `protection`.
    pub fn why_no_plan(&self, protection: &Finding, budget: f64) -> String {
        let map = self.map;
        if protection.bound != NO_PLAN {
            let (names, needed) = (map.names(&self.protected), self.cost_scale.number(protection.bound));
            let least = if protection.is_settled() { "" } else { "at least " };
            return format!("protecting {names} needs a budget of {least}{needed}, and the budget is {budget}");
        }
        let mut touched = vec![false; map.layer_len()];
        self.before.sources.iter().for_each(|source| map.neighbours(source.0, |to| touched[to as usize] = true));
        let spread = self.spread_round(&Vec::from_iter(map.places().filter(|place| self.buildable[place.index()])));
        let explain = |applies: &dyn Fn(&Place) -> bool, cause: &str| {
            let places = Vec::from_iter(self.protected.iter().copied().filter(applies));
            let which = if places.len() == 1 { "the protected place" } else { "each of the protected places" };
            (!places.is_empty()).then(|| format!("{which} {} {cause}", map.names(&places)))
        };
        let is_reached = |place: &Place| spread.arrival(*place).is_some();
        explain(&|place| self.is_source(place), "is a source itself; leave it out of the protected places")
            .or_else(|| {
                explain(&|place| touched[place.index()], "touches a source, so no wall fits between; leave it out")
            })
            .or_else(|| {
                explain(&is_reached, "is reached along places where no wall may stand; allow walls on that way")
            })
            .unwrap_or_default()
    }
}
