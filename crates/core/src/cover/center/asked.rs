//! A question in which every target must be reached and every site counts the same, as a
//! [`Curve`](crate::run::curve::Curve) asks it.

use super::goal::Goal;
use super::instance::Instance;
use super::schedule::solve;
use crate::cover::explain::Explainer;
use crate::cover::index::{PlaceId, place_at};
use crate::cover::setting::Setting;
use crate::cover::tuning::Tuning;
use crate::fault::Fallible;
use crate::result::outcome::Plan;
use crate::run::control::Control;
use crate::run::curve::{Limit, Limited, Replayed};
use crate::run::incumbent::Finding;

pub struct Asked<'a> {
    /// Whether the limit is a time, and not a count.
    is_within: bool,
    setting: &'a Setting<'a>,
    instance: Instance,
    explainer: Explainer<'a>,
    tuning: &'a Tuning,
}

impl<'a> Asked<'a> {
    pub fn new(is_within: bool, setting: &'a Setting<'a>, tuning: &'a Tuning) -> Self {
        let explainer = Explainer::new(setting, setting.targets().to_vec());
        Self {
            is_within,
            setting,
            instance: setting.instance(),
            explainer,
            tuning,
        }
    }

    fn goal(&self, limit: i64) -> Goal {
        if self.is_within {
            Goal::Fewest { radius: limit }
        } else {
            Goal::Soonest {
                count: limit as usize,
            }
        }
    }
}

impl Limited for Asked<'_> {
    type Item = PlaceId;

    fn search(&self, limit: i64, start: Finding<PlaceId>, control: Control) -> Finding<PlaceId> {
        let goal = self.goal(limit);
        solve(
            &self.instance,
            goal,
            start,
            self.tuning,
            control.naming(&place_at),
        )
    }

    fn replay(&self, plan: &[PlaceId]) -> Fallible<Replayed> {
        let trial = self.setting.replay(plan)?;
        let count = trial.places.len();
        let (value, needs) = if self.is_within {
            (count as f64, trial.ticks)
        } else {
            (trial.time, count as i64)
        };
        Ok(Replayed {
            plan: Plan {
                places: trial.places,
                value,
                cost: count as f64,
            },
            spread: Some(trial.spread),
            needs,
        })
    }

    fn why_no_plan(&self, limit: Limit) -> String {
        self.explainer.why_no_plan(self.goal(limit.ticks))
    }
}
