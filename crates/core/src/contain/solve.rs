//! The search for one budget: threads take turns at finding plans and at proving bounds.

use std::time::Duration;

use super::closure::{Halt, kernel};
use super::flow::{Drained, Flow};
use super::frontier::Frontier;
use super::improver::Improver;
use super::instance::{Fate, Instance, NO_WALL};
use super::prover::{Prover, root};
use super::sides::{LOST, SAFE, Sides, entry, exit};
use crate::control::{Best, Control, Finding, NO_PLAN};

/// Threads that prove hold two flows each, so together they get at most this many places.
const PROVEN_PLACES: usize = 1_000_000;

/// The cheapest walls that keep the protected places safe. The score is their cost.
pub(super) fn cheapest(instance: &Instance, control: Control) -> Finding {
    let Some(sides) = Sides::new(instance, NO_WALL - 1) else { return Finding { bound: NO_PLAN, ..Finding::NOTHING } };
    let best = Best::new(control, Finding::NOTHING);
    // Walls right round the protected places, or right round the sources, are plans to begin with.
    for is_wall in [|[entry, exit]: [u32; 2]| exit == SAFE && entry != SAFE, |[entry, exit]: [u32; 2]| entry == LOST && exit != LOST] {
        let walls = instance.places().filter(|&place| is_wall([entry(place), exit(place)].map(|node| sides.marks[node])));
        let walls = walls.map(|wall| instance.spot(wall));
        best.offer(walls.clone().map(|spot| spot.cost).sum(), || walls.map(|spot| spot.origin).collect());
    }
    if best.score() > 0 {
        let mut flow = Flow::new(&sides);
        loop {
            let (drained, held) = flow.drain(&sides, i64::MIN, 0.0, 4, &control);
            best.offer(flow.cut().cost, || flow.plan());
            best.prove(-held);
            if drained == Drained::Fully || best.is_over() {
                break;
            }
        }
    }
    let Finding { plan, bound, .. } = best.finding();
    let plan = instance.tidy(&plan, false).0;
    Finding { score: instance.cost_of(&plan), plan, bound }
}

/// Improves `start` for `budget`. The score is the value lost.
pub(super) fn most_safe(whole: &Instance, budget: i64, start: Finding, control: Control) -> Finding {
    let best = Best::new(control, start);
    let round = whole.spots.iter().filter(|spot| spot.fate == Fate::Lost);
    best.prove(round.map(|spot| spot.value).sum());
    if !best.is_over() {
        // Walls cost whole multiples of their common divisor, so the rest of the budget buys nothing.
        let costs = whole.spots.iter().map(|spot| spot.cost).filter(|&cost| cost <= budget);
        let (divisor, all) = costs.fold((0, 0), |(divisor, all), cost| (gcd(divisor, cost), all + cost));
        let budget = (budget - budget % divisor.max(1)).min(all);
        match kernel(whole, budget, &control) {
            Ok(kernel) => search(kernel.as_ref().unwrap_or(whole), budget, &best),
            Err(Halt::Pruned) => best.prove(NO_PLAN),
            Err(Halt::Stopped) => {}
        }
    }
    let mut finding = best.finding();
    if finding.score != NO_PLAN {
        (finding.plan, finding.score) = whole.tidy(&finding.plan, true);
    }
    finding
}

fn gcd(a: i64, b: i64) -> i64 {
    if a == 0 { b } else { gcd(b % a, a) }
}

fn search(instance: &Instance, budget: i64, best: &Best) {
    let control = best.control;
    let frontier = Frontier::new(root(instance, budget, best.bound()), control.threads);
    let provers = (PROVEN_PLACES / instance.len().max(1)).max(1);
    if crate::knob(17, 0.0) > 0.0 { eprintln!("kernel {}", instance.len()); }
    control.on_all_threads(|thread| {
        let mut prover = None;
        let mut improver = Improver::new(instance, budget, control.random(thread));
        let mut proving = 0;
        while !best.is_over() {
            let share = crate::knob(20, 0.5);
            if thread >= provers || (improver.work as f64) < share * (proving as f64 + if instance.len() > 20000 {1e8} else {0.0}) {
                improver.round(best);
                continue;
            }
            let Some(prover) = prover.get_or_insert_with(|| Prover::new(instance, budget)) else { return best.prove(NO_PLAN) };
            best.prove(prover.advance(&frontier, thread, 100_000, best));
            if std::mem::replace(&mut proving, prover.work()) == prover.work() && !best.is_over() {
                std::thread::sleep(Duration::from_micros(50));
            }
        }
        if crate::knob(21, 0.0) > 0.0 { eprint!("[nodes {} work {}M rounds {} work {}M] ", prover.flatten().map_or(0, |p| p.nodes), proving / 1000000, improver.rounds, improver.work / 1000000); }
    });
}
