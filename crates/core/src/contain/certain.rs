//! The question without scenarios: the cheapest protection first, and then each budget.

use std::cell::OnceCell;

use super::exact::protection::cheapest;
use super::explain::why_no_plan;
use super::model::instance::Origin;
use super::model::problem::Problem;
use super::model::shelter::{Tidy, tidy};
use super::numbering::Numbering;
use super::planar::engine::Planar;
use super::schedule::most_safe;
use super::setting::Setting;
use super::tuning::Tuning;
use crate::fault::Fallible;
use crate::result::measure::{Measure, NO_PLAN};
use crate::run::control::Control;
use crate::run::curve::{Answers, Curve, Limit, Limited, Replayed};
use crate::run::incumbent::Finding;

/// Answers for each of the `budgets`, which rise.
pub fn answer(
    setting: &Setting,
    budgets: &[f64],
    tuning: &Tuning,
    control: Control,
) -> Fallible<Answers> {
    let limits = setting.costs.limits(budgets);
    let numbering = OnceCell::new();
    let most = limits[limits.len() - 1].ticks;
    Asked::new(setting, &numbering, tuning, most, control).answer(
        &limits,
        setting.measure(),
        control,
    )
}

/// The question, ready to be asked for any budget.
struct Asked<'a> {
    setting: &'a Setting<'a>,
    tuning: &'a Tuning,
    /// Built only once it is needed, which it is not if the budget buys no wall.
    numbering: &'a OnceCell<Numbering>,
    /// The largest budget.
    most: i64,
    /// One engine serves all budgets.
    planar: OnceCell<Option<Planar<'a>>>,
    /// The cheapest walls that keep the protected places safe. The score is their cost.
    protection: Finding<Origin>,
}

impl<'a> Asked<'a> {
    fn new(
        setting: &'a Setting,
        numbering: &'a OnceCell<Numbering>,
        tuning: &'a Tuning,
        most: i64,
        control: Control,
    ) -> Self {
        let mut asked = Self {
            setting,
            tuning,
            numbering,
            most,
            planar: OnceCell::new(),
            protection: Finding {
                score: 0,
                ..Finding::NOTHING
            },
        };
        if !setting.protected.is_empty() {
            let mut control = control.reserving(setting.replay_time);
            if setting.has_budget {
                // The caller expects values, and this step's scores are costs.
                control = control.unwatched();
            }
            let Numbering { instance, places } = asked.numbering();
            let names = |origin: usize| places.raw[origin];
            asked.protection = cheapest(instance, tuning, control.naming(&names));
        }
        asked
    }

    fn numbering(&self) -> &'a Numbering {
        self.numbering.get_or_init(|| Numbering::new(self.setting))
    }

    fn answer(&self, limits: &[Limit], measure: Measure, control: Control) -> Fallible<Answers> {
        let setting = self.setting;
        let protection = &self.protection;
        let mut curve = Curve::new(self, limits, measure, setting.replay_time, control);
        if setting.has_budget {
            // A budget below the cost of every protection allows no plan.
            curve.prove(protection.bound - 1, NO_PLAN);
        } else {
            curve.prove(NO_PLAN, protection.bound);
        }
        if protection.score != NO_PLAN {
            let Tidy { plan, score } = self.first_plan();
            curve.offer(plan, score)?;
        }
        curve.solve()
    }

    /// The protection as a plan of the question.
    fn first_plan(&self) -> Tidy {
        let plan = self.protection.plan.clone();
        if !self.setting.has_budget {
            let score = self.protection.score;
            Tidy { plan, score }
        } else if plan.is_empty() {
            let score = self.setting.at_stake;
            Tidy { plan, score }
        } else {
            tidy(&self.numbering().instance, &plan)
        }
    }
}

impl Limited for Asked<'_> {
    type Item = Origin;

    fn search(&self, budget: i64, start: Finding<Origin>, control: Control) -> Finding<Origin> {
        if !self.setting.has_budget {
            // The protection was the whole search.
            return start;
        }
        if start.score != NO_PLAN && !self.setting.affords_a_wall(budget) {
            let bound = start.score;
            return Finding { bound, ..start };
        }
        let problem = Problem {
            instance: &self.numbering().instance,
            budget,
            tuning: self.tuning,
        };
        let planar = self.planar.get_or_init(|| {
            let largest = Problem {
                budget: self.most,
                ..problem
            };
            // Its bound counts a wall's own value as lost.
            let applies = !self.setting.values.keeps_walls;
            applies.then(|| Planar::new(self.setting, self.numbering(), largest))?
        });
        let places = &self.numbering().places;
        let names = |origin: usize| places.raw[origin];
        most_safe(problem, planar.as_ref(), start, control.naming(&names))
    }

    fn replay(&self, plan: &[Origin]) -> Fallible<Replayed> {
        let walls = plan.iter().map(|&wall| self.numbering().places[wall]);
        self.setting.replay(&Vec::from_iter(walls))
    }

    fn why_no_plan(&self, limit: Limit) -> String {
        why_no_plan(self.setting, &self.protection, limit.number)
    }
}
