//! From a question to its outcome: the limits that it asks for, and a search for each.

use std::time::Instant;

use super::aim::Aim;
use super::audit::Audit;
use super::people::asked::Terms;
use super::prices::Prices;
use super::question::Cover;
use super::setting::Setting;
use super::tuning::Tuning;
use super::{center, loads, people};
use crate::error::Result;
use crate::fault::Fallible;
use crate::number::coarse::ceiling_above;
use crate::result::outcome::{Outcome, Site, Status};
use crate::run::control::Control;
use crate::run::curve::{Answers, Curve, Limit};
use crate::run::search::{Answer, Search};

impl Cover<'_> {
    /// Searches until the best plan is proven or `search` says to stop.
    ///
    /// # Errors
    /// If the map has no place, the sets contradict each other, or a number is missing, negative or too large.
    pub fn solve(&self, search: Search<'_>) -> Result<Outcome> {
        Ok(self.answer(search)?)
    }
}

#[doc(hidden)]
impl Answer for Cover<'_> {
    fn answer(&self, search: Search<'_>) -> Fallible<Outcome> {
        answer(self, search, &Tuning::DEFAULT)
    }
}

pub fn answer(question: &Cover, search: Search, tuning: &Tuning) -> Fallible<Outcome> {
    let started = Instant::now();
    let (aim, numbers) = Aim::of(question)?;
    let rounded = Rounded::new(question, aim, Setting::new(question)?, None)?;
    let run = search.run(started, rounded.terms.measure, |control| {
        let (answers, audit) = rounded.solve(&numbers, tuning, control)?;
        if let Some(finer) = rounded.finer(question, &audit, control)? {
            control.measure_by(finer.terms.measure);
            let (answers, audit) = finer.solve(&numbers, tuning, control)?;
            if answers
                .points
                .iter()
                .all(|point| point.status != Status::Unknown)
            {
                return Ok(finer.outcome(question, answers, audit));
            }
        }
        Ok(rounded.outcome(question, answers, audit))
    });
    Ok(Outcome {
        cancelled: run.cancelled,
        stats: run.stats,
        elapsed: started.elapsed(),
        ..run.result?
    })
}

/// The question in whole ticks.
struct Rounded<'a> {
    setting: Setting<'a>,
    prices: Prices,
    terms: Terms,
}

impl<'a> Rounded<'a> {
    fn new(
        question: &Cover,
        aim: Aim,
        setting: Setting<'a>,
        most_cost: Option<f64>,
    ) -> Fallible<Self> {
        let prices = Prices::new(question, &setting, most_cost)?;
        Ok(Self {
            terms: Terms::new(aim, &setting, &prices),
            setting,
            prices,
        })
    }

    fn is_weighed(&self) -> bool {
        self.terms.aim.weighs_targets() || self.prices.are_given
    }

    /// Answers for each of the counts, budgets or times in `numbers`.
    fn solve(
        &self,
        numbers: &[f64],
        tuning: &Tuning,
        control: Control,
    ) -> Fallible<(Answers, Audit)> {
        let Self {
            setting,
            prices,
            terms,
        } = self;
        let is_within = matches!(terms.aim, Aim::Fewest { .. });
        let scale = if is_within {
            setting.travel.scale
        } else {
            prices.scale
        };
        let limits = Vec::from_iter(numbers.iter().map(|&number| Limit {
            number,
            ticks: scale.ticks_within(number),
        }));
        // A replay takes about as long as the instance took to build.
        let began = Instant::now();
        if !self.is_weighed() {
            let asked = center::asked::Asked::new(is_within, setting, tuning);
            let curve = Curve::new(&asked, &limits, terms.measure, began.elapsed(), control);
            return Ok((curve.solve()?, Audit::default()));
        }
        let asked = people::asked::Asked::new(*terms, setting, prices, tuning);
        let control = control.reserving(began.elapsed());
        let answers =
            Curve::new(&asked, &limits, terms.measure, began.elapsed(), control).solve()?;
        let audit = Audit::new(terms, setting, prices, &answers.points);
        Ok((answers, audit))
    }

    /// The question in finer ticks, if the `audit` asks for them and there is time for another search.
    fn finer(&self, question: &Cover, audit: &Audit, control: Control) -> Fallible<Option<Self>> {
        let longest_step = || {
            self.setting
                .travel
                .step_range()
                .map_or(0.0, |(_, longest)| longest)
        };
        let ceiling = audit
            .hidden_time
            .as_ref()
            .map(|_| ceiling_above(audit.longest));
        let ceiling = ceiling.filter(|&ceiling| ceiling < longest_step());
        let most_cost = audit.hidden_cost.as_ref().map(|_| audit.dearest);
        if ceiling.is_none() && most_cost.is_none() || control.stopped() {
            return Ok(None);
        }
        let mut setting = self.setting.clone();
        if let Some(ceiling) = ceiling {
            setting.cap(ceiling)?;
        }
        Self::new(question, self.terms.aim, setting, most_cost).map(Some)
    }

    fn outcome(self, question: &Cover, answers: Answers, audit: Audit) -> Outcome {
        let is_weighed = self.is_weighed();
        let Self {
            setting,
            prices,
            terms,
        } = self;
        let (aim, times, measure) = (terms.aim, setting.travel.scale, terms.measure);
        let last = answers.points[answers.points.len() - 1].clone();
        let mut outcome = Outcome::new(
            measure.objective,
            last,
            setting.before.clone(),
            answers.spread,
        );
        outcome.baseline = match aim {
            Aim::Soonest { share: None } => outcome.before.time,
            _ => terms.value_of(&setting, &outcome.before),
        };
        let rounded = [times, prices.scale, setting.values.scale, measure.scale];
        outcome.resolution = rounded
            .iter()
            .filter_map(|scale| scale.resolution())
            .reduce(f64::max);
        outcome.warnings = audit.warnings().collect();
        if !is_weighed {
            outcome
                .warnings
                .extend(outcome.spread.hidden_time(&setting.travel));
        }
        outcome.warnings.extend(setting.values.warning.clone());
        if question.step.is_some() {
            outcome.curve = answers.points;
        }
        outcome.sites = Site::loads(&outcome.spread, &outcome.before.sources);
        if let Some(plan) = outcome
            .status
            .plan()
            .filter(|_| is_weighed || question.values.is_some())
        {
            let within = question.within.or((aim != Aim::Mean).then_some(plan.value));
            let radius = question.within.map(|time| times.ticks_within(time));
            let radius = radius.or(within.map(|_| terms.time_of_share(&setting, &outcome.spread)));
            let Setting {
                travel,
                open,
                before,
                ..
            } = &setting;
            loads::weigh(travel, open, &outcome.spread, radius, &mut outcome.sites);
            outcome.coverage = radius
                .zip(within)
                .map(|(radius, within)| loads::coverage(before, &outcome.spread, radius, within));
        }
        outcome.share = question.share;
        outcome.costs = prices.numbers;
        outcome.candidates = setting.candidates;
        outcome.skipped = setting.skipped;
        outcome
    }
}
