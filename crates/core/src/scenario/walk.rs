//! The spread in one scenario.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::batch::Course;
use super::given::{Chance, Chances};
use super::options::Uncertainty;
use crate::fault::Fallible;
use crate::graph::adjacency::Adjacency;
use crate::map::{Map, Place, each_link};
use crate::number::layer::Layer;
use crate::refuse;
use crate::replay::arrivals::NEVER;
use crate::replay::travel::Travel;

/// What all scenarios of a question share.
pub struct Terrain<'a> {
    pub map: &'a Map,
    /// The sources of every scenario, in order.
    pub sources: Vec<Place>,
    /// For each index, whether it is a place without a standing wall.
    pub open: Vec<bool>,
    /// For each place, the open ones that it leads to. Given scenarios bring their own.
    links: Adjacency<u32>,
    coin: Coin,
    /// The steps, and the ticks after which a scenario ends.
    horizon: Option<(Travel<'a>, i64)>,
}

/// The chance that a link carries the spread.
enum Coin {
    Certain,
    Same(f64),
    Each(Adjacency<(u32, f64)>),
}

impl<'a> Terrain<'a> {
    pub fn new(
        map: &'a Map,
        sources: Vec<Place>,
        walls: &[Place],
        options: &Uncertainty,
        delay: Option<&Layer>,
    ) -> Fallible<Self> {
        if !map.0.links.chain() {
            refuse!(
                "nothing spreads from place to place in a distance table or a point set; scenarios need a grid or a network"
            );
        }
        let open = map.passable(walls, &sources)?;
        let mut links = Adjacency::default();
        for from in (0..open.len() as u32).take_while(|_| options.scenarios.is_none()) {
            if map.0.open[from as usize] {
                map.neighbours(from, |to| {
                    if open[to as usize] {
                        links.push(to);
                    }
                });
            }
            links.end_row();
        }
        let mut horizon = None;
        if let Some(time) = options.until {
            if time.is_nan() || time < 0.0 {
                refuse!(option: "until", "the time is {time}, but --until must be a number, 0 or more");
            }
            let travel = Travel::new(map, &open, &sources, delay, false)?.fine_up_to(time)?;
            let ticks = travel.scale.ticks_within(time);
            horizon = Some((travel, ticks));
        }
        Ok(Self {
            map,
            sources,
            open,
            links,
            coin: options
                .chance
                .as_ref()
                .map_or(Ok(Coin::Certain), |chance| Coin::new(map, chance))?,
            horizon,
        })
    }

    pub fn has_chance(&self) -> bool {
        !matches!(self.coin, Coin::Certain)
    }

    /// Whether a link carries the spread in the scenario of this `key`. One that works both ways has
    /// one toss for both.
    #[inline]
    fn carries(&self, key: u64, from: u32, to: u32) -> bool {
        let chance = match &self.coin {
            Coin::Certain => return true,
            Coin::Same(chance) => *chance,
            Coin::Each(chances) => listed(chances, from, to).unwrap_or(0.0),
        };
        let is_turned = from > to && self.map.is_symmetric();
        let (first, second) = if is_turned { (to, from) } else { (from, to) };
        toss(key, u64::from(first) << u32::BITS | u64::from(second)) < chance
    }
}

/// The number from 0 up to 1 at `position` of the SplitMix64 sequence of `key` (Steele, Lea and
/// Flood). It needs no earlier one, so a link's toss does not depend on the order of the walk.
#[inline]
fn toss(key: u64, position: u64) -> f64 {
    let mut bits = key.wrapping_add(position.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let digits = (bits ^ bits >> 31) >> (u64::BITS - f64::MANTISSA_DIGITS);
    digits as i64 as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
}

fn listed(chances: &Adjacency<(u32, f64)>, from: u32, to: u32) -> Option<f64> {
    let row = chances.row(from);
    let at = row.binary_search_by_key(&to, |&(to, _)| to).ok()?;
    Some(row[at].1)
}

impl Coin {
    fn new(map: &Map, chance: &Chance) -> Fallible<Self> {
        let is_chance = |chance: f64| (0.0..=1.0).contains(&chance);
        let list = match chance.0 {
            Chances::Same(1.0) => return Ok(Self::Certain),
            Chances::Same(chance) if is_chance(chance) => return Ok(Self::Same(chance)),
            Chances::Same(chance) => {
                refuse!(option: "chance", "the chance is {chance}, but it must be from 0 to 1")
            }
            Chances::Each(ref list) => list,
        };
        let link = |from, to| format!("the link from {} to {}", map.name(from), map.name(to));
        let mut pairs = Vec::new();
        for &(from, to, chance) in list {
            map.checked("ends of the links", &[from, to])?;
            if !is_chance(chance) {
                refuse!(option: "chance", "the chance of {} is {chance}, but it must be from 0 to 1", link(from, to));
            }
            pairs.push((from.0, (to.0, chance)));
            if map.is_symmetric() {
                pairs.push((to.0, (from.0, chance)));
            }
        }
        let chances = Adjacency::from_pairs(map.layer_len(), pairs.into_iter()).simplified();
        for &(from, to, chance) in list {
            if let Some(other) = listed(&chances, from.0, to.0).filter(|&other| other != chance) {
                refuse!(option: "chance", "{} has the chances {other} and {chance}", link(from, to));
            }
        }
        let mut missing = None;
        each_link(map, |from, to| {
            if listed(&chances, from.0, to.0).is_none() {
                missing.get_or_insert((from, to));
            }
        });
        if let Some((from, to)) = missing {
            refuse!(option: "chance", "{} has no chance", link(from, to));
        }
        Ok(Self::Each(chances))
    }
}

/// Walks one scenario after another. Its work follows their size, and not the map's.
pub struct Walker<'a> {
    terrain: &'a Terrain<'a>,
    course: Course<'a>,
    sources: Vec<u32>,
    /// With a horizon, the places within it, and for each index its time.
    within: Vec<u32>,
    ticks: Vec<i64>,
    /// Room for every index, and one more.
    reached: Vec<u32>,
    /// During a walk, whether an index is reached or walled.
    is_closed: Vec<bool>,
}

impl<'a> Walker<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let size = terrain.map.layer_len();
        Self {
            terrain,
            course: Course::Drawn {
                source: None,
                key: 0,
            },
            sources: Vec::new(),
            within: Vec::new(),
            ticks: vec![NEVER; if terrain.horizon.is_some() { size } else { 0 }],
            reached: vec![0; size + 1],
            is_closed: vec![false; size],
        }
    }

    /// Turns to another scenario.
    pub fn enter(&mut self, course: Course<'a>) {
        self.course = course;
        let sources = self.terrain.sources.iter().chain(course.sources());
        self.sources = sources.map(|source| source.0).collect();
        self.sources.sort_unstable();
        self.sources.dedup();
        if let (Some((travel, horizon)), Course::Drawn { key, .. }) =
            (&self.terrain.horizon, course)
        {
            self.find_horizon(travel, *horizon, key);
        }
    }

    /// Dijkstra's algorithm, up to `horizon`.
    fn find_horizon(&mut self, travel: &Travel, horizon: i64, key: u64) {
        let Self {
            terrain,
            within,
            ticks,
            ..
        } = self;
        for index in within.drain(..) {
            ticks[index as usize] = NEVER;
        }
        for &source in &self.sources {
            ticks[source as usize] = 0;
            within.push(source);
        }
        // When all steps are equal, places come up in the order in which they are first seen.
        let mut heap = BinaryHeap::new();
        let mut next = 0;
        loop {
            let is_in_order = next < self.sources.len() || travel.uniform.is_some();
            let in_order = within.get(next).filter(|_| is_in_order);
            let in_order = in_order.map(|&index| Reverse((ticks[index as usize], index)));
            let Some(Reverse((now, from))) = in_order.or_else(|| heap.pop()) else {
                return;
            };
            next += 1;
            if now > ticks[from as usize] {
                continue;
            }
            travel.steps(from, |to, step| {
                let (then, known) = (now + step, &mut ticks[to as usize]);
                if then < *known
                    && then <= horizon
                    && terrain.open[to as usize]
                    && terrain.carries(key, from, to)
                {
                    if std::mem::replace(known, then) == NEVER {
                        within.push(to);
                    }
                    if travel.uniform.is_none() {
                        heap.push(Reverse((then, to)));
                    }
                }
            });
        }
    }

    /// The sources of this scenario, in order.
    pub fn sources(&self) -> &[u32] {
        &self.sources
    }

    /// Calls `visit` with each index that this scenario goes on to from `from`.
    #[inline]
    pub fn links(&self, from: u32, mut visit: impl FnMut(u32)) {
        self.each_link(from, |to, is_live| {
            if is_live {
                visit(to);
            }
        });
    }

    /// The same with some more indices, each with whether it counts. A toss cannot be predicted, so
    /// the replay is faster without a branch on it.
    #[inline(always)]
    fn each_link(&self, from: u32, mut visit: impl FnMut(u32, bool)) {
        let terrain = self.terrain;
        match self.course {
            Course::Given(scenario) => {
                let start = scenario.links.partition_point(|link| link.0.0 < from);
                let links = scenario.links[start..]
                    .iter()
                    .take_while(|link| link.0.0 == from);
                for &(_, to) in links {
                    visit(to.0, to.0 != from && terrain.open[to.index()]);
                }
            }
            Course::Drawn { key, .. } => {
                for &to in terrain.links.row(from) {
                    let is_within = self.ticks.get(to as usize) != Some(&NEVER);
                    visit(to, is_within & terrain.carries(key, from, to));
                }
            }
        }
    }

    /// The indices that are reached round the new `walls`, the sources first. A source spreads even
    /// from under a wall.
    pub fn reach(&mut self, walls: &[Place]) -> &[u32] {
        let is_drawn = matches!(self.course, Course::Drawn { .. });
        if walls.is_empty() && is_drawn && self.terrain.horizon.is_some() {
            return &self.within;
        }
        let mut is_closed = std::mem::take(&mut self.is_closed);
        let mut reached = std::mem::take(&mut self.reached);
        let mut count = self.sources.len();
        reached[..count].copy_from_slice(&self.sources);
        for index in walls.iter().map(|wall| &wall.0).chain(&self.sources) {
            is_closed[*index as usize] = true;
        }
        let mut next = 0;
        while next < count {
            self.each_link(reached[next], |to, is_live| {
                reached[count] = to;
                count += usize::from(is_live & !is_closed[to as usize]);
                is_closed[to as usize] |= is_live;
            });
            next += 1;
        }
        for index in walls.iter().map(|wall| &wall.0).chain(&reached[..count]) {
            is_closed[*index as usize] = false;
        }
        (self.reached, self.is_closed) = (reached, is_closed);
        &self.reached[..count]
    }
}
