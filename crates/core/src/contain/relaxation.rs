//! The bound of the linear relaxation, without an LP solver.
//!
//! For any *rate* of value for cost, no plan keeps more than `rate * budget` plus the most that any cut
//! gains when it pays for its walls at that rate. The [flow](super::flow) bounds the second term. Each cut
//! that it shows is a line below the bound as a function of the rate, so the next rate to try is where
//! the line of a cut within the budget meets that of one beyond it (Newton's method).

use super::closure::Halt;
use super::flow::{Drained, Flow, UNLIMITED};
use super::instance::{Cut, NO_WALL};
use super::sides::Sides;
use crate::control::Best;

/// All capacities together stay below this, and so does all value, so no excess can overflow.
const MOST_FLOW: f64 = (1u64 << 60) as f64;

pub(super) struct Relaxation<'a> {
    pub flow: Flow<'a>,
    /// The units of flow to a tick of value: a power of two, so that multiplying by it is exact.
    per_tick: f64,
    rate: f64,
    highest_rate: f64,
    /// For each place: bit 0 if the last cut beyond the budget keeps it safe, bit 1 if the last within does.
    kept: Vec<u8>,
}

/// What the relaxation says of a node that it could not prune.
pub(super) struct Estimate {
    /// No plan of the node scores below this.
    pub bound: i64,
    /// The rate to start from below the node.
    pub rate: f64,
    /// How much more flow would have pruned the node.
    pub lead: i64,
}

impl<'a> Relaxation<'a> {
    pub fn new(sides: &Sides<'a>) -> Self {
        let instance = sides.instance;
        let value: f64 = instance.spots.iter().map(|spot| spot.value as f64).sum();
        let cost: f64 = instance.places().map(|place| sides.cost(place)).filter(|&cost| cost != NO_WALL).map(|cost| cost as f64).sum();
        let per_tick = (MOST_FLOW / (value + 1.0) / (instance.len() + 1) as f64).log2().floor().exp2();
        let highest_rate = MOST_FLOW / per_tick / (cost + sides.budget as f64 + 1.0);
        let mut flow = Flow::new(sides);
        flow.dust = 64;
        Self { flow, per_tick, rate: f64::INFINITY, highest_rate, kept: vec![0; instance.len()] }
    }

    /// Sets the capacities for `rate`, and returns a price that the walls of no plan exceed.
    fn set_rate(&mut self, sides: &Sides, rate: f64) -> i64 {
        let (instance, per_tick) = (sides.instance, self.per_tick);
        let per_cost = rate * per_tick;
        if rate != self.rate {
            for (capacity, spot) in self.flow.capacity.iter_mut().zip(&instance.spots) {
                *capacity = if spot.cost > sides.budget { UNLIMITED } else { (per_cost * spot.cost as f64) as i64 };
            }
        }
        if rate < self.rate {
            // Rounded up, so that no value is left out.
            let supply = |place: u32| (instance.spot(place).value as f64 * per_tick) as i64 + i64::from(per_tick < 1.0);
            self.flow.rescale(rate / self.rate, supply);
        }
        self.rate = rate;
        (per_cost * sides.budget as f64 * (1.0 + 4.0 * f64::EPSILON)) as i64 + 1
    }

    /// Bounds a node whose safe places have the closest cut `within`. Offers each plan that it meets.
    pub fn estimate(&mut self, sides: &Sides, mut within: Cut, mut rate: f64, best: &Best) -> Result<Estimate, Halt> {
        let (total, budget) = (sides.instance.total, sides.budget);
        let (mut beyond, mut most, mut lead) = (None::<Cut>, i64::MAX, 0);
        self.kept.fill(0);
        for _ in 0..crate::knob(1, 8.0) as u32 {
            let wanted = total - best.score() + 1;
            if beyond.is_none() && within.cost < budget {
                // Above this rate the cut within the budget alone keeps the bound too high.
                let pruning = ((wanted - within.value) as f64 - 0.5) / (budget - within.cost) as f64;
                rate = if most == i64::MAX && crate::knob(6, 1.0) > 0.0 { rate } else { rate.min(pruning) };
            }
            rate = rate.clamp(0.0, self.highest_rate);
            let price = self.set_rate(sides, rate);
            let floor = (wanted as f64 * self.per_tick).min(MOST_FLOW) as i64 - price;
            let (drained, held) = self.flow.drain(sides, floor, crate::knob(2, 0.05), 200, &best.control);
            if drained == Drained::Below {
                return Err(Halt::Pruned);
            }
            lead = held - floor;
            most = most.min((((price + held) as f64 * (1.0 + f64::EPSILON)) / self.per_tick) as i64);
            let cut = self.flow.cut();
            let bit = if cut.cost <= budget { 2 } else { 1 };
            for (kept, place) in self.kept.iter_mut().zip(0..) {
                *kept = *kept & !bit | if self.flow.keeps(place) { bit } else { 0 };
            }
            if cut.cost <= budget {
                best.offer(total - cut.value, || self.flow.plan());
                within = cut;
            } else {
                beyond = Some(cut);
            }
            if best.control.stopped() {
                break;
            }
            let Some(beyond) = beyond else {
                if within.cost == budget {
                    rate *= 0.7;
                }
                continue;
            };
            let meeting = ((beyond.value - within.value) as f64 / (beyond.cost - within.cost) as f64).max(0.0);
            let least = within.value as f64 + meeting * (budget - within.cost) as f64;
            let settled = most as f64 - least <= crate::knob(3, 0.3) * (most - wanted) as f64;
            if std::mem::replace(&mut rate, meeting) == meeting || settled {
                break;
            }
        }
        let bound = total - most.min(total);
        if bound >= best.score() { Err(Halt::Pruned) } else { Ok(Estimate { bound, rate, lead }) }
    }

    /// Whether the relaxation keeps only a fraction of `place` safe.
    #[inline]
    pub fn is_split(&self, place: u32) -> bool {
        self.kept[place as usize] == 1
    }
}
impl Relaxation<'_> {
    pub fn is_within(&self, place: u32) -> bool {
        self.kept[place as usize] >= 2
    }
}
