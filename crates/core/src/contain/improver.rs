//! Finds good plans by solving small versions of the question exactly.
//!
//! A round allows walls on a few places only: near those of the best plan, and on the bottlenecks of a
//! random region. All other places merge into blobs that share one fate, which leaves a map on which
//! branch and bound is quick. Its plans are plans of the real map; its bounds say nothing and are dropped.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::flow::Flow;
use super::frontier::Frontier;
use super::instance::{Fate, Instance, NO_WALL, NONE, Spot};
use super::prover::{Prover, root};
use super::sides::Sides;
use crate::control::Best;

pub(super) struct Improver<'a> {
    instance: &'a Instance,
    budget: i64,
    random: Pcg64Mcg,
    /// [`NONE`] for every place, between uses.
    group: Vec<u32>,
    allowed: Vec<bool>,
    pub work: u64,
    pub rounds: u64,
    refined: i64,
}

impl<'a> Improver<'a> {
    pub fn new(instance: &'a Instance, budget: i64, random: Pcg64Mcg) -> Self {
        let (group, allowed) = (vec![NONE; instance.len()], vec![false; instance.len()]);
        Self { instance, budget, random, group, allowed, work: 0, rounds: 0, refined: -1 }
    }

    fn between(&mut self, low: usize, high: usize) -> usize {
        let (low, high) = (low.min(high).max(1) as f64, high.max(1) as f64);
        (low * (high / low).powf(self.random.random())).round() as usize
    }

    pub fn round(&mut self, best: &Best) {
        self.rounds += 1;
        let instance = self.instance;
        let finding = best.finding();
        let walls: Vec<u32> = instance.find(&finding.plan).collect();
        let mut allowed = walls.clone();
        let refine = self.refined != finding.score && !walls.is_empty();
        self.refined = finding.score;
        let kind = if refine { 0 } else { self.random.random_range(1..8) };
        let mut size = 0;
        if kind <= 1 {
            size = self.between(3 * walls.len(), 40 * walls.len());
            allowed = self.ball(&walls, size);
        } else {
            let near = kind <= 3 && !walls.is_empty();
            let centre = if near { walls[self.random.random_range(0..walls.len())] } else { self.random.random_range(instance.places()) };
            let most = (self.work as usize / 50 + 2000).min(4 * instance.len());
            size += self.between(most / crate::knob(13, 100.0) as usize + 100, most).min(instance.len());
            let region = self.ball(&[centre], size);
            let pieces = self.between(crate::knob(14, 8.0) as usize, crate::knob(15, 100.0) as usize);
            self.bottlenecks(&region, region.len() / pieces, &mut allowed, best);
        }
        let count = allowed.len();
        let before = self.work;
        let Some(small) = self.restrict(&allowed) else { return };
        let frontier = Frontier::new(root(&small, self.budget, 0), 1);
        let Some(mut prover) = Prover::new(&small, self.budget) else { return };
        let bound = prover.advance(&frontier, 0, crate::knob(16, 1000.0) as u64 * small.len() as u64, best);
        self.work += prover.work();
        if crate::knob(17, 0.0) > 1.0 || crate::knob(17, 0.0) > 0.0 && best.score() < finding.score {
            eprintln!("round {} kind {kind} size {size} allowed {count} small {} nodes {} done {} work {} +{} value {}", self.rounds, small.len(), prover.nodes, bound >= best.score(), before / 1000, prover.work() / 1000, instance.total - best.score());
        }
    }

    /// The `size` places nearest to `centres`, nearest first, whatever the direction of the links.
    fn ball(&mut self, centres: &[u32], size: usize) -> Vec<u32> {
        let mut ball = centres.to_vec();
        ball.iter().for_each(|&place| self.group[place as usize] = 0);
        let mut next = 0;
        while let Some(&from) = ball.get(next).filter(|_| ball.len() < size) {
            next += 1;
            for &to in self.instance.after.row(from).iter().chain(self.instance.before.row(from)) {
                if std::mem::replace(&mut self.group[to as usize], 0) == NONE {
                    ball.push(to);
                }
            }
        }
        ball.iter().for_each(|&place| self.group[place as usize] = NONE);
        self.work += ball.len() as u64;
        ball
    }

    /// Covers `region` with cores of about `size` places, and adds the minimum cut between each core and
    /// the rim of a larger ball round it: the natural cuts of Delling, Goldberg, Razenshteyn and Werneck.
    fn bottlenecks(&mut self, region: &[u32], size: usize, found: &mut Vec<u32>, best: &Best) {
        let instance = self.instance;
        if size < 4 {
            return found.extend(region);
        }
        found.extend(region.iter().filter(|&&place| instance.spot(place).fate == Fate::Lost));
        let mut covered = vec![false; instance.len()];
        let start = self.random.random_range(0..region.len());
        for at in 0..region.len() {
            let centre = region[(start + at * 7919) % region.len()];
            if covered[centre as usize] || best.is_over() {
                continue;
            }
            let window = self.ball(&[centre], size * crate::knob(18, 3.0) as usize);
            let core = (size / crate::knob(19, 3.0) as usize).min(window.len() / 4).max(1);
            window.iter().take(size).for_each(|&place| covered[place as usize] = true);
            window.iter().zip(0..).for_each(|(&place, at)| self.group[place as usize] = at);
            let spot = |(at, &place): (usize, &u32)| {
                let spot = *instance.spot(place);
                let inside = instance.before.row(place).iter().all(|&from| self.group[from as usize] != NONE);
                Spot { fate: if at < core && inside && spot.fate == Fate::Free { Fate::Safe } else { spot.fate }, origin: place, ..spot }
            };
            let local = instance.derive(&window, &self.group, window.iter().enumerate().map(spot).collect());
            window.iter().for_each(|&place| self.group[place as usize] = NONE);
            self.work += 3 * window.len() as u64;
            if let Some(sides) = local.as_ref().and_then(|local| Sides::new(local, self.budget)) {
                let mut flow = Flow::new(&sides);
                flow.drain(&sides, i64::MIN, 0.0, 100, &best.control);
                found.extend(flow.plan());
                flow.keeps(0);
                self.work += flow.work;
            }
        }
    }

    /// The instance in which walls may stand on `allowed` alone.
    fn restrict(&mut self, allowed: &[u32]) -> Option<Instance> {
        let instance = self.instance;
        let mut members: Vec<u32> = allowed.iter().copied().filter(|&place| instance.spot(place).cost <= self.budget).collect();
        members.sort_unstable();
        members.dedup();
        let mut spots: Vec<Spot> = members.iter().map(|&place| *instance.spot(place)).collect();
        members.iter().zip(0..).for_each(|(&place, at)| self.group[place as usize] = at);
        for start in instance.places() {
            if self.group[start as usize] != NONE {
                continue;
            }
            let (blob, mut next) = (spots.len() as u32, members.len());
            spots.push(Spot { value: 0, cost: NO_WALL, fate: Fate::Free, origin: NONE });
            self.group[start as usize] = blob;
            members.push(start);
            while let Some(&to) = members.get(next) {
                next += 1;
                for &from in instance.before.row(to) {
                    // Places that reach each other without a wall between them share their fate anyway.
                    if self.group[from as usize] == NONE && instance.after.row(to).binary_search(&from).is_ok() {
                        self.group[from as usize] = blob;
                        members.push(from);
                    }
                }
            }
        }
        let merged = instance.derive(&members, &self.group, spots);
        self.group.fill(NONE);
        self.work += 3 * instance.len() as u64;
        Some(Sides::new(&merged?, self.budget)?.compact())
    }
}
