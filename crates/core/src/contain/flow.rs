//! The one flow behind every bound: value drains from the places back to the sources.
//!
//! Value enters at each place's entry. It passes freely from an entry to the exit of any place before
//! it, and from an exit to its own entry up to the place's *capacity*, which is its cost times a rate.
//! Lost nodes swallow what reaches them. A node's *excess* is what came in less what left.
//!
//! Why it bounds: take the safe side of any plan. Flow leaves it through walls only, so its value is at
//! most the capacity of its walls plus the excess of its nodes. The first is at most the budget's
//! *price*. The second is at most the excess of the nodes decided safe plus every positive excess of a
//! free node. This holds for *any* flow within the capacities. So the flow may stop early, and is kept
//! from one node of the search to the next, whatever was decided or undone in between.
//!
//! The flow is improved by push-relabel (Goldberg and Tarjan), highest label first.

use super::instance::{Cut, Instance, NO_WALL, NONE};
use super::sides::{FREE, LOST, SAFE, Sides, entry, exit};
use crate::control::Control;

/// More than any flow.
pub(super) const UNLIMITED: i64 = i64::MAX / 2;

pub(super) struct Flow<'a> {
    pub instance: &'a Instance,
    /// The flow along each item of `instance.before`, from the entry to the earlier place's exit.
    pub along: Vec<i64>,
    /// The flow from each place's exit to its entry.
    pub through: Vec<i64>,
    pub capacity: Vec<i64>,
    pub excess: Vec<i64>,
    /// Each node's distance to a drain; [`FREE`] or [`SAFE`] on the safe side of the cut.
    pub label: Vec<u32>,
    /// A lack of flow this small is rounding, and is not worth draining to.
    pub dust: i64,
    /// Nodes visited so far, the search's measure of effort.
    pub work: u64,
    queue: Vec<u32>,
    /// For each label, a list of the nodes that have excess to pass on, linked by `next`.
    active: Vec<u32>,
    next: Vec<u32>,
}

/// How [`Flow::drain`] ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drained {
    /// The excess fell below the floor.
    Below,
    /// No excess can move: the labels show the minimum cut that is closest to the sources.
    Fully,
    /// It stopped early. The labels still show a cut.
    Partly,
}

impl<'a> Flow<'a> {
    /// No flow, with each wall's cost as its capacity.
    pub fn new(sides: &Sides<'a>) -> Self {
        let (instance, nodes) = (sides.instance, sides.marks.len());
        Self {
            instance,
            along: vec![0; instance.twin.len()],
            through: vec![0; instance.len()],
            capacity: instance.places().map(|place| sides.cost(place).min(UNLIMITED)).collect(),
            excess: vec![0; nodes],
            label: vec![FREE; nodes],
            dust: 0,
            work: 0,
            queue: Vec::new(),
            active: Vec::new(),
            next: vec![NONE; nodes],
        }
    }

    /// Multiplies the flow by `factor`, at most 1, cuts it to the capacities, and recomputes every excess.
    pub fn rescale(&mut self, factor: f64, supply: impl Fn(u32) -> i64) {
        let instance = self.instance;
        for place in instance.places() {
            let through = &mut self.through[place as usize];
            *through = ((*through as f64 * factor) as i64).min(self.capacity[place as usize]);
            (self.excess[entry(place)], self.excess[exit(place)]) = (supply(place) + *through, -*through);
        }
        for place in instance.places() {
            for (along, &from) in self.along[instance.before.span(place)].iter_mut().zip(instance.before.row(place)) {
                if *along != 0 {
                    *along = (*along as f64 * factor) as i64;
                    self.excess[entry(place)] -= *along;
                    self.excess[exit(from)] += *along;
                }
            }
        }
        self.work += instance.len() as u64;
    }

    /// Drains until the most excess that a safe side can hold is below `floor`, or until what can still
    /// move is at most `tolerance` times the distance to it, or for `rounds`. Returns that excess too.
    pub fn drain(&mut self, sides: &Sides, floor: i64, tolerance: f64, rounds: u32, control: &Control) -> (Drained, i64) {
        for round in 0.. {
            let held = self.seed_labels(sides);
            if held < floor {
                return (Drained::Below, held);
            }
            let (moving, highest) = self.label_all(sides);
            if moving == 0 {
                // Labelling may have filled a lack from the safe side, which then drains no more.
                if self.queue.iter().take_while(|&&node| self.label[node as usize] == 0).any(|&node| {
                    sides.marks[node as usize] == FREE && self.excess[node as usize] >= -self.dust
                }) {
                    continue;
                }
                let held = self.held(sides);
                return (if held < floor { Drained::Below } else { Drained::Fully }, held);
            }
            let settled = (moving as f64) < tolerance * (held as f64 - moving as f64 - floor as f64);
            if settled && round > 0 || round >= rounds || control.stopped() {
                let held = self.held(sides);
                return (if held < floor { Drained::Below } else { Drained::Partly }, held);
            }
            self.discharge(sides, highest);
        }
        unreachable!("the rounds have no end")
    }

    /// The most excess that the safe side of any plan holds.
    fn held(&self, sides: &Sides) -> i64 {
        let held = |(&mark, &excess): (&u32, &i64)| if mark == SAFE || mark == FREE && excess > 0 { excess } else { 0 };
        sides.marks.iter().zip(&self.excess).map(held).sum()
    }

    /// Gives label 0 to the lost nodes and to those that lack flow. Returns [`held`](Self::held).
    fn seed_labels(&mut self, sides: &Sides) -> i64 {
        self.label.copy_from_slice(&sides.marks);
        self.queue.clear();
        let mut held = 0;
        for (node, (label, &excess)) in self.label.iter_mut().zip(&self.excess).enumerate() {
            held += if *label == SAFE { excess } else { excess.max(0) };
            if *label == LOST || excess < -self.dust && *label == FREE {
                held -= excess.max(0);
                *label = 0;
                self.queue.push(node as u32);
            }
        }
        self.work += self.label.len() as u64 / 8;
        held
    }

    /// Labels every node that can drain, by breadth-first search, and fills the links that lead to it
    /// from safe nodes. Returns the excess that can move and the highest label.
    fn label_all(&mut self, sides: &Sides) -> (i64, u32) {
        let Self { instance, along, through, capacity, excess, label, queue, active, next, .. } = self;
        let (mut head, mut moving, mut highest) = (0, 0i64, 0);
        active.clear();
        while let Some(&node) = queue.get(head) {
            head += 1;
            let (place, node) = (node / 2, node as usize);
            let (at, above) = (place as usize, label[node] + 1);
            let mut reach = |other: usize| {
                let mark = label[other];
                if mark == FREE {
                    label[other] = above;
                    queue.push(other as u32);
                }
                mark == SAFE
            };
            if node == entry(place) {
                let spare = capacity[at] - through[at];
                if spare > 0 && reach(node + 1) {
                    through[at] += spare;
                    excess[node + 1] -= spare;
                    excess[node] += spare;
                }
                for (along, &from) in along[instance.before.span(place)].iter_mut().zip(instance.before.row(place)) {
                    if *along > 0 && reach(exit(from)) {
                        excess[exit(from)] -= *along;
                        excess[node] += std::mem::take(along);
                    }
                }
            } else {
                instance.after.row(place).iter().for_each(|&to| _ = reach(entry(to)));
                if through[at] > 0 {
                    reach(node - 1);
                }
            }
            if above as usize > active.len() {
                active.push(NONE);
            }
            if excess[node] > 0 && (above > 1 || sides.marks[node] == FREE) {
                highest = above - 1;
                moving += excess[node];
                next[node] = std::mem::replace(&mut active[highest as usize], node as u32);
            }
        }
        self.work += self.queue.len() as u64;
        (moving, highest)
    }

    /// Passes excess down the labels. Nodes that get stuck are raised, for as long as that is cheaper
    /// than labelling afresh.
    fn discharge(&mut self, sides: &Sides, mut highest: u32) {
        let Self { instance, along, through, capacity, excess, label, active, next, .. } = self;
        let mut raises = (self.queue.len() as f64 * crate::knob(0, 0.25)) as u32 + 4;
        loop {
            let node = active[highest as usize];
            if node == NONE {
                if highest == 0 {
                    return;
                }
                highest -= 1;
                continue;
            }
            active[highest as usize] = next[node as usize];
            self.work += 1;
            let (place, node) = (node / 2, node as usize);
            let (at, mut left) = (place as usize, excess[node]);
            let mut level = label[node];
            loop {
                let mut lowest = FREE;
                // Sends what fits down one link, and returns the amount.
                let mut send = |to: usize, room: i64, left: &mut i64| {
                    if *left == 0 || room <= 0 {
                        return 0;
                    }
                    if label[to] >= level {
                        lowest = lowest.min(label[to]);
                        return 0;
                    }
                    let (amount, had) = (room.min(*left), excess[to]);
                    *left -= amount;
                    excess[to] += amount;
                    if had <= 0 && had + amount > 0 && (label[to] > 0 || sides.marks[to] == FREE) {
                        next[to] = std::mem::replace(&mut active[label[to] as usize], to as u32);
                        highest = highest.max(label[to]);
                    }
                    amount
                };
                if node == entry(place) {
                    through[at] -= send(node + 1, through[at], &mut left);
                    for (along, &from) in along[instance.before.span(place)].iter_mut().zip(instance.before.row(place)) {
                        *along += send(exit(from), UNLIMITED, &mut left);
                    }
                } else {
                    through[at] += send(node - 1, capacity[at] - through[at], &mut left);
                    if left > 0 {
                        for (&link, &to) in instance.twin[instance.after.span(place)].iter().zip(instance.after.row(place)) {
                            along[link as usize] -= send(entry(to), along[link as usize], &mut left);
                        }
                    }
                }
                if left == 0 || lowest == FREE || raises == 0 {
                    break;
                }
                (raises, level) = (raises - 1, lowest + 1);
                if level as usize >= active.len() {
                    active.resize(level as usize + 1, NONE);
                }
            }
            (excess[node], label[node]) = (left, if left > 0 { FREE } else { level });
        }
    }

    /// Whether `place` is on the safe side of the cut that the labels show.
    #[inline]
    pub fn keeps(&self, place: u32) -> bool {
        self.label[entry(place)] >= FREE
    }

    /// Whether `place` is a wall of the cut that the labels show.
    #[inline]
    pub fn walls(&self, place: u32) -> bool {
        !self.keeps(place) && self.label[exit(place)] >= FREE
    }

    /// The cut that the labels show.
    pub fn cut(&self) -> Cut {
        let mut cut = Cut { value: 0, cost: 0 };
        for (labels, spot) in self.label.chunks_exact(2).zip(&self.instance.spots) {
            if labels[0] >= FREE {
                cut.value += spot.value;
            } else if labels[1] >= FREE {
                debug_assert_ne!(spot.cost, NO_WALL);
                cut.cost += spot.cost;
            }
        }
        cut
    }

    /// The walls of the cut that the labels show, as indices on the map.
    pub fn plan(&self) -> Vec<u32> {
        self.instance.places().filter(|&place| self.walls(place)).map(|wall| self.instance.spot(wall).origin).collect()
    }
}
