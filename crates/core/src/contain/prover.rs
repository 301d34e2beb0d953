//! Branch and bound: each branch decides that one place is safe, or lost.
//!
//! The scheme follows the exact graph bisection of Delling, Fleischman, Goldberg, Razenshteyn and Werneck.

use super::branching::Chooser;
use super::closure::{Closure, Halt, front};
use super::frontier::{Frontier, Task};
use super::instance::Instance;
use super::probe::Prober;
use super::relaxation::Relaxation;
use super::sides::{LOST, SAFE, Sides};
use crate::control::Best;

/// One thread's share of a search.
pub(super) struct Prover<'a> {
    sides: Sides<'a>,
    closure: Closure<'a>,
    relaxation: Relaxation<'a>,
    prober: Prober,
    chooser: Chooser,
    /// The decisions that `sides` holds, each with the checkpoint before it.
    path: Vec<(u32, usize)>,
    tasks: Vec<Task>,
    pub nodes: u64,
}

/// The whole search as one task.
pub(super) fn root(instance: &Instance, budget: i64, bound: i64) -> Task {
    // The relaxation's best rate is seldom far from that of walling in every source.
    let value: f64 = instance.spots.iter().map(|spot| spot.value as f64).sum();
    let round = instance.spots.iter().filter(|spot| spot.fate == super::instance::Fate::Lost);
    let cost: f64 = round.map(|spot| spot.cost.min(budget) as f64).sum();
    Task { bound, rate: value / (cost + 1.0), path: Vec::new() }
}

impl<'a> Prover<'a> {
    /// `None` if the instance has no plan.
    pub fn new(instance: &'a Instance, budget: i64) -> Option<Self> {
        let sides = Sides::new(instance, budget)?;
        let (closure, relaxation) = (Closure::new(&sides), Relaxation::new(&sides));
        let (prober, chooser) = Default::default();
        Some(Self { sides, closure, relaxation, prober, chooser, path: Vec::new(), tasks: Vec::new(), nodes: 0 })
    }

    pub fn work(&self) -> u64 {
        self.closure.flow.work + self.relaxation.flow.work
    }

    /// Searches for about `work`, or until no task is free. Returns the bound of the whole search.
    pub fn advance(&mut self, frontier: &Frontier, thread: usize, work: u64, best: &Best) -> i64 {
        let until = self.work().saturating_add(work);
        loop {
            let wants_more = self.work() < until && !best.is_over();
            let bound = frontier.exchange(thread, &mut self.tasks, wants_more);
            if !wants_more || self.tasks.is_empty() || bound >= best.score() {
                return frontier.exchange(thread, &mut self.tasks, false);
            }
            // A short dive keeps the flows close to what the next node needs.
            for _ in 0..(self.nodes / 8).clamp(1, crate::knob(9, 16.0) as u64) {
                let Some(task) = self.tasks.pop() else { break };
                if task.bound < best.score() && self.expand(&task, best) == Err(Halt::Stopped) {
                    self.tasks.push(task);
                    break;
                }
            }
        }
    }

    /// Bounds one node, and replaces it by its two branches.
    fn expand(&mut self, task: &Task, best: &Best) -> Result<(), Halt> {
        self.nodes += 1;
        self.follow(&task.path)?;
        let Self { sides, closure, relaxation, prober, .. } = self;
        let control = &best.control;
        let cut = closure.close(sides, control)?;
        best.offer(sides.instance.total - cut.value, || closure.flow.plan());
        if crate::knob(10, 1.0) > 0.0 {
            let seeds = front(sides);
            prober.sweep(&mut closure.flow, sides, sides.budget - cut.cost, seeds, 0, control).ok_or(Halt::Pruned)?;
        }
        let estimate = relaxation.estimate(sides, cut, task.rate, best)?;
        let checkpoint = sides.checkpoint();
        if crate::knob(11, 1.0) > 0.0 {
            let seeds = front(sides);
            prober.sweep(&mut relaxation.flow, sides, estimate.lead, seeds, 0, control).ok_or(Halt::Pruned)?;
        }
        let _ = checkpoint;
        let (bound, rate) = (task.bound.max(estimate.bound), estimate.rate);
        let Some(place) = self.chooser.choose(sides, relaxation) else {
            // Nothing is free, so the closest cut was the node's best plan.
            return Ok(());
        };
        let order = if crate::knob(12, 0.0) > 0.0 { [1, 0] } else { [0, 1] };
        self.tasks.extend(order.map(|safe| Task { bound, rate, path: [&task.path[..], &[2 * place + safe]].concat() }));
        Ok(())
    }

    /// Makes `sides` hold the decisions of `path`, keeping what was deduced on the way that is shared.
    fn follow(&mut self, path: &[u32]) -> Result<(), Halt> {
        let shared = self.path.iter().zip(path).take_while(|(held, wanted)| held.0 == **wanted).count();
        if let Some(&(_, checkpoint)) = self.path.get(shared) {
            self.sides.undo(checkpoint);
            self.path.truncate(shared);
        }
        for &decision in &path[shared..] {
            let checkpoint = self.sides.checkpoint();
            if !self.sides.decide(decision / 2, if decision % 2 == 1 { SAFE } else { LOST }) {
                self.sides.undo(checkpoint);
                return Err(Halt::Pruned);
            }
            self.path.push((decision, checkpoint));
        }
        Ok(())
    }
}
