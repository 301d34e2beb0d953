//! A question that weighs targets or sites, as a [`Curve`](crate::run::curve::Curve) asks it.

use super::demand::{Demand, Task, weighted};
use super::levels::{Kept, Searcher};
use super::share::{self, Given, time_of_share};
use crate::cover::aim::Aim;
use crate::cover::center::goal::Goal;
use crate::cover::explain::Explainer;
use crate::cover::index::{PlaceId, place_at};
use crate::cover::prices::Prices;
use crate::cover::setting::Setting;
use crate::cover::tuning::Tuning;
use crate::fault::{Fallible, Fault};
use crate::map::Place;
use crate::number::scale::Scale;
use crate::replay::spread::{NEVER, Spread};
use crate::result::measure::{Measure, NO_PLAN};
use crate::result::objective::Objective;
use crate::result::outcome::Plan;
use crate::run::control::Control;
use crate::run::curve::{Limit, Limited, Replayed};
use crate::run::incumbent::Finding;

/// A sum of weighted times has at most this many bits, so that it is exact as a float.
const TOTAL_BITS: u32 = 50;
/// The share by which a product in floating point may exceed what is meant.
const NOISE: f64 = 1e-15;

/// The whole numbers that an aim is searched in.
#[derive(Clone, Copy)]
pub struct Terms {
    pub aim: Aim,
    pub measure: Measure,
    /// The weight of all targets.
    total: i64,
    /// The weight that a plan for a share may miss.
    allowed: i64,
    /// The bits that each weighted time of the mean loses.
    shift: u32,
}

impl Terms {
    pub fn new(aim: Aim, setting: &Setting, prices: &Prices) -> Self {
        let total: i64 = setting
            .targets()
            .iter()
            .map(|&target| weight(aim, setting, target))
            .sum();
        let most = i128::from(total) * i128::from(setting.travel.longest);
        let shift = (i128::BITS - most.leading_zeros()).saturating_sub(TOTAL_BITS);
        let times = setting.travel.scale;
        let (objective, scale) = match aim {
            Aim::Most { .. } => (Objective::Covered, setting.values.scale),
            Aim::Mean => (Objective::Mean, times.of_mean(total.max(1), shift)),
            Aim::Soonest { .. } => (Objective::Time, times),
            Aim::Fewest { .. } if prices.are_given => (Objective::SiteCost, prices.scale),
            Aim::Fewest { .. } => (Objective::Sites, Scale::WHOLE),
        };
        let needed = (aim.share().unwrap_or(1.0) * total as f64 * (1.0 - NOISE)).ceil() as i64;
        let allowed = if aim.share().is_some_and(|share| share < 1.0) {
            // Each rounded value is less than a tick off, which must not take a plan away.
            let rounding = setting
                .values
                .scale
                .resolution()
                .map_or(0, |_| setting.targets().len());
            (total - needed + rounding as i64).min((total - 1).max(0))
        } else {
            0
        };
        Self {
            aim,
            measure: Measure {
                objective,
                scale,
                total,
            },
            total,
            allowed,
            shift,
        }
    }

    /// When a spread has reached as much as it must.
    pub fn time_of_share(&self, setting: &Setting, spread: &Spread) -> i64 {
        let arrival = |&target: &Place| {
            (
                spread.ticks[target.index()],
                weight(self.aim, setting, target),
            )
        };
        time_of_share(
            setting.targets().iter().map(arrival).collect(),
            self.allowed,
        )
    }

    /// What a spread achieves, unless the sites' cost is the objective.
    pub fn value_of(&self, setting: &Setting, spread: &Spread) -> Option<f64> {
        let trips = setting
            .targets()
            .iter()
            .map(|&target| (spread.ticks[target.index()], setting.values.of(target)));
        let mut trips = trips.filter(|&(_, value)| value > 0);
        self.measure.number(match self.aim {
            Aim::Most { within } => {
                let radius = setting.travel.scale.ticks_within(within);
                trips
                    .filter(|&(ticks, _)| ticks > radius)
                    .map(|(_, value)| value)
                    .sum()
            }
            Aim::Mean => trips.try_fold(0, |sum, (ticks, value)| {
                (ticks != NEVER).then(|| sum + weighted(value, ticks, self.shift))
            })?,
            Aim::Soonest { .. } => self.time_of_share(setting, spread),
            Aim::Fewest { .. } => NO_PLAN,
        })
    }
}

/// Where every target must be reached, each counts the same.
fn weight(aim: Aim, setting: &Setting, target: Place) -> i64 {
    if aim.weighs_targets() {
        setting.values.of(target)
    } else {
        1
    }
}

pub struct Asked<'a> {
    terms: Terms,
    demand: Demand<'a>,
    prices: &'a Prices,
    explainer: Explainer<'a>,
    tuning: &'a Tuning,
    kept: Kept,
}

impl<'a> Asked<'a> {
    pub fn new(
        terms: Terms,
        setting: &'a Setting<'a>,
        prices: &'a Prices,
        tuning: &'a Tuning,
    ) -> Self {
        let demand = Demand::new(setting, &prices.ticks, |target| {
            weight(terms.aim, setting, target.into())
        });
        let targets = demand.targets.iter().map(|&target| target.into());
        Self {
            explainer: Explainer::new(setting, targets.collect()),
            terms,
            demand,
            prices,
            tuning,
            kept: Kept::default(),
        }
    }

    fn task(&self, limit: i64) -> Option<Task> {
        let times = self.demand.setting.travel.scale;
        match self.terms.aim {
            Aim::Most { within } => Some(Task::Missed {
                radius: times.ticks_within(within),
                budget: limit,
            }),
            Aim::Mean => Some(Task::Total {
                shift: self.terms.shift,
                budget: limit,
            }),
            Aim::Fewest { .. } if self.terms.allowed == 0 => Some(Task::Cost { radius: limit }),
            Aim::Fewest { .. } | Aim::Soonest { .. } => None,
        }
    }
}

impl Limited for Asked<'_> {
    type Item = PlaceId;

    fn search(
        &self,
        limit: i64,
        mut start: Finding<PlaceId>,
        control: Control,
    ) -> Finding<PlaceId> {
        let control = control.naming(&place_at);
        let searcher = Searcher {
            demand: &self.demand,
            tuning: self.tuning,
            kept: &self.kept,
        };
        let allowed = self.terms.allowed;
        let Some(task) = self.task(limit) else {
            let is_time = matches!(self.terms.aim, Aim::Soonest { .. });
            let given = if is_time {
                Given::Budget(limit)
            } else {
                Given::Radius(limit)
            };
            return share::solve(searcher, given, allowed, start, control);
        };
        let mut hint = start.plan.clone();
        if self.terms.aim == Aim::Mean && start.score == NO_PLAN {
            // Whether any plan reaches every target is a covering problem.
            let reaching = Task::Missed {
                radius: self.demand.setting.travel.longest,
                budget: limit,
            };
            let any = Finding {
                score: 1,
                ..Finding::NOTHING
            };
            let (found, _) = searcher.solve(reaching, any, &[], u64::MAX, control.unwatched());
            if found.score > 0 {
                start.bound = if found.is_settled() {
                    NO_PLAN
                } else {
                    start.bound
                };
                return start;
            }
            hint = found.plan;
        }
        searcher.solve(task, start, &hint, u64::MAX, control).0
    }

    fn replay(&self, plan: &[PlaceId]) -> Fallible<Replayed> {
        let (places, spread) = self.demand.setting.spread_with(plan)?;
        let cost = self.demand.cost(plan);
        let setting = self.demand.setting;
        let (value, needs) = match self.terms.aim {
            Aim::Fewest { .. } => (
                self.terms.measure.number(cost),
                self.terms.time_of_share(setting, &spread),
            ),
            _ => (self.terms.value_of(setting, &spread), cost),
        };
        let value = value.filter(|_| places.len() == plan.len());
        let value =
            value.ok_or_else(|| Fault::internal("a plan repeats a site, or misses a target"))?;
        Ok(Replayed {
            plan: Plan {
                places,
                value,
                cost: self.prices.scale.number(cost),
            },
            spread: Some(spread),
            needs,
        })
    }

    fn why_no_plan(&self, limit: Limit) -> String {
        let setting = self.demand.setting;
        let soonest = self.terms.time_of_share(setting, &setting.utmost);
        let limit_name = if self.prices.is_budget {
            "budget"
        } else {
            "count"
        };
        match (self.terms.aim, self.terms.allowed) {
            (Aim::Fewest { .. }, 0) => self.explainer.why_no_plan(Goal::Fewest {
                radius: limit.ticks,
            }),
            (_, 0) if soonest == NEVER || !self.prices.is_budget => {
                self.explainer.why_no_plan(Goal::Soonest {
                    count: limit.ticks as usize,
                })
            }
            _ if soonest == NEVER => {
                let is_reached = |target: &&PlaceId| self.demand.soonest(**target) != NEVER;
                let reached: i64 = self
                    .demand
                    .targets
                    .iter()
                    .filter(is_reached)
                    .map(|&target| self.demand.weights[target])
                    .sum();
                let percent = (1000.0 * reached as f64 / self.terms.total as f64).floor() / 10.0;
                format!(
                    "all candidates together reach only {percent}% of the value; lower the share, or add candidates"
                )
            }
            (Aim::Fewest { .. }, _) => format!(
                "even all candidates together reach that share only by {}; allow that time, or lower the share",
                setting.travel.scale.number(soonest)
            ),
            (_, 0) => format!(
                "no sites within a budget of {} reach every target between them; raise the budget",
                limit.number
            ),
            _ => format!(
                "no sites within a {limit_name} of {} reach that share at all; raise the {limit_name}, or lower the share",
                limit.number
            ),
        }
    }
}
