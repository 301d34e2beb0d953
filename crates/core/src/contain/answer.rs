//! From the question to its outcome.

use std::time::Instant;

use super::question::Contain;
use super::setting::Setting;
use super::tuning::Tuning;
use super::{certain, ensemble};
use crate::error::Result;
use crate::fault::Fallible;
use crate::refuse;
use crate::replay::leak::leak;
use crate::result::outcome::Outcome;
use crate::run::curve::{Answers, limits};
use crate::run::search::{Answer, Search};

impl Contain<'_> {
    /// Searches until the best plan is proven or `search` says to stop.
    ///
    /// # Errors
    /// If there is no source, the sets contradict each other, or a number is missing, negative or
    /// too large.
    pub fn solve(&self, search: Search<'_>) -> Result<Outcome> {
        Ok(self.answer(search)?)
    }
}

#[doc(hidden)]
impl Answer for Contain<'_> {
    fn answer(&self, search: Search<'_>) -> Fallible<Outcome> {
        solve_tuned(self, search, &Tuning::DEFAULT)
    }
}

pub fn solve_tuned(question: &Contain, search: Search, tuning: &Tuning) -> Fallible<Outcome> {
    let started = Instant::now();
    let budgets = budgets(question)?;
    if question.delay.is_some() && question.uncertainty.until.is_none() {
        refuse!(option: "until", "a delay (--delay) bears on walls only where the spread ends at some time (--until)");
    }
    if question.uncertainty.is_asked()? {
        return ensemble::answer::solve(question, &budgets, search, tuning);
    }
    let setting = Setting::new(question)?;
    let measure = setting.measure();
    let run = search.run(started, measure, |control| {
        certain::answer(&setting, &budgets, tuning, control)
    });
    let Answers { points, spread } = run.result?;
    let answer = points[budgets.len() - 1].clone();
    let resolutions = [setting.values.scale, setting.costs.scale].map(|scale| scale.resolution());
    let plan = answer.status.plan().zip(spread.as_ref());
    let warnings = [
        plan.and_then(|(plan, spread)| leak(question.map, spread, &plan.places)),
        setting.costs.warning(&points, question.costs),
        setting.values.warning,
    ];
    Ok(Outcome {
        baseline: setting.has_budget.then_some(setting.before.safe),
        resolution: resolutions.into_iter().flatten().reduce(f64::max),
        warnings: warnings.into_iter().flatten().collect(),
        curve: question.step.map_or_else(Vec::new, |_| points),
        protected: setting.protected,
        costs: question.costs.map(|layer| layer.numbers().to_vec()),
        cancelled: run.cancelled,
        elapsed: started.elapsed(),
        stats: run.stats,
        ..Outcome::new(measure.objective, answer, setting.before, spread)
    })
}

/// The budgets to answer for, rising. Without a budget, one that is infinite.
fn budgets(question: &Contain) -> Fallible<Vec<f64>> {
    match question.budget {
        Some(budget) if budget.is_finite() && budget >= 0.0 => limits(budget, question.step),
        Some(budget) => {
            refuse!(option: "budget", "the budget is {budget}, but it must be a number, 0 or more")
        }
        None if question.protected.is_empty() => {
            refuse!(option: "budget", "give a budget (--budget), or places to protect (--protect)")
        }
        None if question.step.is_some() => {
            refuse!(option: "budget", "a curve needs a budget to go up to (--budget)")
        }
        None => Ok(vec![f64::INFINITY]),
    }
}
