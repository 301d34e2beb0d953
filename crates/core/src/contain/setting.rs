//! The question checked and in ticks, and the replay of its plans on the map.

use std::time::{Duration, Instant};

use super::costs::Costs;
use super::model::instance::NO_WALL;
use super::question::Contain;
use crate::fault::{Fallible, Fault};
use crate::map::{Map, Place};
use crate::refuse;
use crate::replay::simulate::required_sources;
use crate::replay::spread::{NEVER, Spread, Values, replay};
use crate::replay::travel::Travel;
use crate::result::measure::Measure;
use crate::result::objective::Objective;
use crate::result::outcome::Plan;
use crate::run::curve::Replayed;

pub struct Setting<'a> {
    pub map: &'a Map,
    travel: Travel<'a>,
    /// Without one, the question is the cheapest protection.
    pub has_budget: bool,
    pub values: Values,
    pub costs: Costs,
    pub protected: Vec<Place>,
    /// The spread if nothing is done.
    pub before: Spread,
    /// The score of building nothing.
    pub at_stake: i64,
    pub replay_time: Duration,
    /// The value of places that count as safe, though they stand here as walls.
    beyond: i64,
}

impl<'a> Setting<'a> {
    pub fn new(question: &Contain<'a>) -> Fallible<Self> {
        Self::valued(question, None)
    }

    /// The same with `values` that are in ticks already.
    pub fn valued(question: &Contain<'a>, values: Option<Values>) -> Fallible<Self> {
        let map = question.map;
        if !map.0.links.chain() {
            refuse!(
                "walls stop nothing in a distance table or a point set; \
                 contain needs a grid or a network"
            );
        }
        let sources = required_sources(map, question.sources.as_deref())?;
        let walls = map.checked("walls", &question.walls)?;
        let open = map.passable(&walls, &sources)?;
        let protected = question.checked_protected(&open)?;
        let own_values =
            || Values::of_walls(map, question.values, &open, &sources, question.keep_walls);
        let values = values.map_or_else(own_values, Ok)?;
        let travel = Travel::new(map, &open, &sources, None, false)?;
        let replay_began = Instant::now();
        let before = replay(&travel, &values, sources, walls, None);
        let replay_time = replay_began.elapsed();

        let mut buildable: Vec<bool> = before.ticks.iter().map(|&ticks| ticks != NEVER).collect();
        for place in question.barred(&protected, &before.sources)? {
            buildable[place.index()] = false;
        }
        let protects =
            |walls: &[Place]| is_safe(&protected, &round(&travel, &values, &before, walls));
        let protects = (!protected.is_empty()).then_some(protects);
        let mut setting = Self {
            map,
            has_budget: question.budget.is_some(),
            costs: Costs::new(map, buildable, question.costs, question.budget, protects)?,
            travel,
            values,
            protected,
            before,
            at_stake: 0,
            replay_time,
            beyond: 0,
        };
        let threatened = setting.threatened();
        setting.at_stake = threatened.map(|place| setting.values.of(place)).sum();
        Ok(setting)
    }

    /// Counts some of the standing walls as safe: they only stand for the end of a scenario.
    pub fn add_to_safe(&mut self, places: &[Place]) {
        self.beyond += places
            .iter()
            .map(|&place| self.values.of(place))
            .sum::<i64>();
    }

    /// What the question's scores mean.
    pub fn measure(&self) -> Measure {
        if self.has_budget {
            Measure {
                objective: Objective::Safe,
                scale: self.values.scale,
                total: self.before.safe_ticks + self.beyond + self.at_stake,
            }
        } else {
            self.costs.measure()
        }
    }

    /// Whether the fate of `place` is at stake: it is reached if nothing is done, and is no source.
    pub fn is_threatened(&self, place: Place) -> bool {
        self.before.ticks[place.index()] != NEVER && !self.is_source(place)
    }

    /// The value of a reached place, or 0 for a source.
    pub fn value_at_stake(&self, place: Place) -> i64 {
        if self.is_source(place) {
            0
        } else {
            self.values.of(place)
        }
    }

    fn threatened(&self) -> impl Iterator<Item = Place> {
        self.map.places().filter(|&place| self.is_threatened(place))
    }

    pub fn is_source(&self, place: Place) -> bool {
        self.before.ticks[place.index()] == 0 && self.before.sources.binary_search(&place).is_ok()
    }

    /// Whether `budget` pays for any wall that could matter.
    pub fn affords_a_wall(&self, budget: i64) -> bool {
        self.threatened()
            .any(|place| self.costs.of(place) <= budget)
    }

    /// Checks new walls against every rule but the budget, and spreads round them.
    pub fn replay(&self, walls: &[Place]) -> Fallible<Replayed> {
        let places = self.map.checked("new walls", walls)?;
        let needs = self.costs.of_all(&places);
        let spread = (!places.is_empty()).then(|| self.spread_round(&places));
        let after = spread.as_ref().unwrap_or(&self.before);
        if needs == NO_WALL || !is_safe(&self.protected, after) {
            let names = self.map.names(&places);
            return Err(Fault::internal(format!(
                "the walls {names} break a rule of the question"
            )));
        }
        let cost = self.costs.scale.number(needs);
        let safe = self.values.scale.number(after.safe_ticks + self.beyond);
        let plan = Plan {
            places,
            value: if self.has_budget { safe } else { cost },
            cost,
        };
        Ok(Replayed {
            plan,
            spread,
            needs,
        })
    }

    /// The spread round the standing walls and `new_walls`.
    pub fn spread_round(&self, new_walls: &[Place]) -> Spread {
        round(&self.travel, &self.values, &self.before, new_walls)
    }
}

fn round(travel: &Travel, values: &Values, before: &Spread, new_walls: &[Place]) -> Spread {
    let mut walls = [&before.walls, new_walls].concat();
    walls.sort_unstable();
    replay(travel, values, before.sources.clone(), walls, None)
}

fn is_safe(protected: &[Place], spread: &Spread) -> bool {
    protected
        .iter()
        .all(|&place| spread.arrival(place).is_none())
}
