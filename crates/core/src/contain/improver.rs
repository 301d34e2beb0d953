//! Finds good plans by solving small versions of the question exactly.
//!
//! A round allows walls on a few places only: near those of a plan, or on the bottlenecks of a random region.
//! All other places merge into blobs that share one fate, which leaves a map on which piercing and branch
//! and bound are quick. Its plans are plans of the real map; its bounds say nothing and are dropped.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::closure::kernel;
use super::instance::{Fate, Instance, NONE};
use super::piercing::pierce;
use super::prover::search_alone;
use super::survey::{Scope, Survey};
use crate::control::{Best, Finding};

pub(super) struct Improver<'a> {
    survey: Survey<'a>,
    random: Pcg64Mcg,
    /// A round looks at no more places than this, which bounds its time and its memory.
    largest_region: usize,
    /// The places next to the sources.
    lost: Vec<u32>,
    /// The walls of the plan with the score `known`, and what they keep safe.
    leader: Scope,
    known: i64,
    /// How often that plan has been refined in vain.
    refinements: u32,
    /// The work spent on refining, on exploring and on rivals.
    spent: [u64; 3],
}

impl<'a> Improver<'a> {
    pub fn new(instance: &'a Instance, budget: i64, largest_region: usize, random: Pcg64Mcg) -> Self {
        let survey = Survey { instance, budget, group: vec![NONE; instance.len()], work: 0 };
        Self {
            survey,
            random,
            largest_region,
            lost: instance.with_fate(Fate::Lost).collect(),
            leader: Scope::default(),
            known: -1,
            refinements: 0,
            spent: [0; 3],
        }
    }

    pub fn work(&self) -> u64 {
        self.survey.work
    }

    /// A number between `low` and `high`, as likely to be in any one order of magnitude as in another.
    fn between(&mut self, low: usize, high: usize) -> usize {
        let (low, high) = (low.min(high).max(1) as f64, high.max(1) as f64);
        (low * (high / low).powf(self.random.random())).round() as usize
    }

    /// The walls of a plan, and what they keep safe.
    fn scope_of(&mut self, plan: &[u32]) -> Scope {
        let instance = self.survey.instance;
        let allowed: Vec<u32> = instance.find(plan).collect();
        self.survey.work += instance.len() as u64 / 2;
        Scope {
            area: instance.safe_behind(&allowed).into_iter().chain(instance.with_fate(Fate::Safe)).collect(),
            allowed,
            narrows: Vec::new(),
        }
    }

    pub fn round(&mut self, best: &Best) {
        let finding = best.finding();
        if std::mem::replace(&mut self.known, finding.score) != finding.score {
            (self.leader, self.refinements) = (self.scope_of(&finding.plan), 0);
        }
        // Each kind of round gets its share of the work. Refining a plan that stays the same pays less and less.
        let has_walls = f64::from(u8::from(!self.leader.allowed.is_empty()));
        let shares = [has_walls * 0.4 / f64::from(1 + self.refinements / 20), 1.0, 0.15];
        let debt = |kind: &usize| self.spent[*kind] as f64 / shares[*kind];
        let kind = (0..3).filter(|&kind| shares[kind] > 0.0).min_by(|a, b| debt(a).total_cmp(&debt(b))).unwrap_or(1);
        let (mut scope, before) = (self.leader.clone(), self.work());
        match kind {
            0 => {
                self.refinements += 1;
                self.refine(scope, best);
            }
            1 => {
                self.explore(&mut scope, best);
                self.search(&scope, best);
            }
            _ => self.find_rival(best),
        }
        self.spent[kind] += self.work() - before + 1;
    }

    /// Lets the walls of a plan move within a band round them.
    fn refine(&mut self, mut scope: Scope, best: &Best) {
        // The longer a plan has stood, the further its walls must move to better it.
        let reach = (20 + 15 * self.refinements as usize).min(250);
        let size = self.between(reach / 8 * scope.allowed.len(), reach * scope.allowed.len()).min(self.largest_region);
        scope.allowed = self.survey.ball(&scope.allowed, size);
        self.search(&scope, best);
    }

    /// Adds the bottlenecks of a region: near a wall of the best plan, near a source, or anywhere.
    fn explore(&mut self, scope: &mut Scope, best: &Best) {
        let (instance, kind) = (self.survey.instance, self.random.random_range(0..8));
        let near = match kind {
            0..=1 => self.leader.allowed.choose(&mut self.random),
            2 => self.lost.choose(&mut self.random),
            _ => None,
        };
        let centre = near.copied().unwrap_or_else(|| self.random.random_range(instance.places()));
        // Regions grow with the work done, so that the first plans come early.
        let most =
            (self.work() as usize / 15 + 2000 + instance.len() / 40).min(3 * instance.len()).min(self.largest_region);
        let size = self.between(most / 10 + 100, most);
        let (region, pieces) = (self.survey.ball(&[centre], size), self.between(15, 120));
        self.survey.add_bottlenecks(&region, region.len() / pieces, scope, best);
        if kind == 2 && 100 * region.len() > instance.len() {
            // Walls round a source save what lies outside them.
            scope.area = instance.places().collect();
        }
    }

    /// Looks for a plan that owes nothing to the best one, and may at first be worse. If there is one, it is
    /// refined on its own, and then the two are merged.
    fn find_rival(&mut self, best: &Best) {
        let instance = self.survey.instance;
        let fair = best.score().saturating_add(((instance.total - best.score()).max(0) as f64 * 0.25) as i64);
        let rival = Best::new(best.control.unwatched(), Finding { score: fair, ..Finding::NOTHING });
        let mut scope = Scope { area: instance.with_fate(Fate::Safe).collect(), ..Scope::default() };
        self.explore(&mut scope, best);
        self.search(&scope, &rival);
        let (mut known, mut steps) = (fair, 0);
        while std::mem::replace(&mut known, rival.score()) > rival.score() {
            best.offer(known, || rival.finding().plan);
            scope = self.scope_of(&rival.finding().plan);
            steps += 1;
            if steps <= 4 && known > best.score() {
                self.refine(scope.clone(), &rival);
            }
        }
        if known < fair {
            scope.allowed.extend(&self.leader.allowed);
            scope.area.extend(&self.leader.area);
            scope.allowed.sort_unstable();
            scope.allowed.dedup();
            self.refine(scope, best);
        }
    }

    fn search(&mut self, scope: &Scope, best: &Best) {
        let (Some(small), budget) = (self.survey.restrict(scope), self.survey.budget) else { return };
        // Many blobs are too wide for the budget, and need not be branched on.
        let Ok(kernel) = kernel(&small, budget, &best.control) else { return };
        let (work, small) = (20 * small.twin.len() as u64, kernel.as_ref().unwrap_or(&small));
        let size = small.len() as u64;
        self.survey.work += work + pierce(small, budget, 300 * size, &mut self.random, best);
        self.survey.work += search_alone(small, budget, (700 * size).min(4_000_000), best).1;
    }
}
