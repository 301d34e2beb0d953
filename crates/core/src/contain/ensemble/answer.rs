//! From a question of scenarios to its outcome.

use std::cell::OnceCell;
use std::time::Instant;

use super::model::{Ensemble, Problem, legal};
use super::reach::Reach;
use super::schedule::least_lost;
use super::setting::{QUICK_REPLAY, Setting};
use crate::contain::question::Contain;
use crate::contain::tuning::Tuning;
use crate::contain::{certain, setting};
use crate::fault::{Fallible, Fault};
use crate::map::Place;
use crate::number::scale::MOST_TICKS;
use crate::replay::leak::leak;
use crate::result::measure::{Measure, NO_PLAN};
use crate::result::objective::Objective;
use crate::result::outcome::{CurvePoint, Outcome};
use crate::run::control::Control;
use crate::run::curve::{Curve, Limit, Limited, Replayed};
use crate::run::incumbent::Finding;
use crate::run::search::Search;
use crate::scenario::trials::{Trials, Tried};
use crate::scenario::walk::Walker;

pub fn solve(
    question: &Contain,
    budgets: &[f64],
    search: Search,
    tuning: &Tuning,
) -> Fallible<Outcome> {
    let started = Instant::now();
    let trials = question.trials(search.given_seed())?;
    let (scale, total) = trials.scale(&trials.searched);
    let objective = if question.budget.is_some() {
        Objective::Safe
    } else {
        Objective::Cost
    };
    let run = search.run(
        started,
        Measure {
            objective,
            scale,
            total,
        },
        |control| {
            let setting = Setting::new(question, trials, control)?;
            // The answer of a curve may not be the last plan to be replayed.
            let again = setting.replay_time * u32::from(budgets.len() > 1);
            let searching = control.reserving(setting.test_time + again);
            let mut warnings = Vec::new();
            let points = match beyond_the_only_scenario(&setting.trials) {
                Some((sources, beyond)) => as_certain(
                    question, &setting, sources, &beyond, budgets, tuning, searching,
                )?,
                None => Asked::answer(&setting, budgets, tuning, searching, &mut warnings)?,
            };
            outcome(question, &setting, points, warnings, control)
        },
    );
    Ok(Outcome {
        cancelled: run.cancelled,
        stats: run.stats,
        elapsed: started.elapsed(),
        ..run.result?
    })
}

/// If there is one scenario, and it has all of the map's links between its places: its sources, and
/// the open places that it never reaches.
fn beyond_the_only_scenario(trials: &Trials) -> Option<(Vec<Place>, Vec<Place>)> {
    let ([case], terrain) = (&trials.searched.0[..], &trials.terrain) else {
        return None;
    };
    let mut walker = Walker::new(terrain);
    walker.enter(case.course);
    let reached = Vec::from_iter(walker.reach(&[]).iter().copied().map(Place));
    let is_inside = terrain.map.mask(&reached);
    let has_the_maps_links = |place: &Place| {
        let (mut own, mut of_map) = (Vec::new(), Vec::new());
        walker.links(place.0, |to| own.push(to));
        terrain.map.neighbours(place.0, |to| {
            of_map.extend(is_inside[to as usize].then_some(to))
        });
        own.sort_unstable();
        of_map.sort_unstable();
        own == of_map && terrain.open[place.index()]
    };
    let beyond = terrain
        .map
        .places()
        .filter(|place| terrain.open[place.index()] && !is_inside[place.index()]);
    let sources = walker.sources().iter().copied().map(Place);
    (trials.has_plain_ticks() && !reached.is_empty() && reached.iter().all(has_the_maps_links))
        .then(|| (sources.collect(), beyond.collect()))
}

/// Such a scenario is a question without any, whose search is stronger.
fn as_certain(
    question: &Contain,
    setting: &Setting,
    sources: Vec<Place>,
    beyond: &[Place],
    budgets: &[f64],
    tuning: &Tuning,
    control: Control,
) -> Fallible<Vec<CurvePoint>> {
    let mut plain = question.clone().walls(beyond.iter().copied());
    plain
        .protected
        .retain(|place| beyond.binary_search(place).is_err());
    plain.sources = Some(sources);
    let mut plain = setting::Setting::valued(&plain, Some(setting.trials.values.clone()))?;
    plain.add_to_safe(if question.keep_walls { &[] } else { beyond });
    control.measure_by(plain.measure());
    Ok(certain::answer(&plain, budgets, tuning, control)?.points)
}

fn outcome(
    question: &Contain,
    setting: &Setting,
    points: Vec<CurvePoint>,
    mut warnings: Vec<String>,
    control: Control,
) -> Fallible<Outcome> {
    let trials = &setting.trials;
    let answer = points[points.len() - 1].clone();
    let plan = answer.status.plan();
    let walls = plan.map_or(&[][..], |plan| &plan.places);
    let began = Instant::now();
    let is_late = || began.elapsed() > 2 * QUICK_REPLAY && control.stopped();
    let tried = trials.test(
        walls,
        [&setting.before, &setting.tally(walls)],
        control.threads,
        is_late,
    );
    let Tried { before, after } = tried;
    if let Some(plan) = plan.filter(|plan| setting.has_budget && plan.value != after.safe) {
        return Err(Fault::internal(format!(
            "a plan of {} replays to {}",
            plan.value, after.safe
        )));
    }
    if setting.left_out > 0 {
        let count = trials.searched.count();
        let asked = count + setting.left_out;
        warnings.push(format!(
            "there was time for only {count} of the {asked} scenarios; allow more (--time-limit)"
        ));
    }
    let risk = after.risk.as_ref().filter(|_| plan.is_some());
    if risk.is_some_and(|risk| risk.overfitted) {
        let advice = if question.uncertainty.scenarios.is_some() {
            "--scenarios"
        } else {
            "--samples"
        };
        warnings.push(format!(
            "the plan does well below its searched value on scenarios that it has not seen; more scenarios are needed ({advice})"
        ));
    }
    let mut exposed = setting.protected.clone();
    exposed.retain(|place| risk.is_some_and(|risk| risk.chance(*place) > 0.0));
    if !exposed.is_empty() {
        let names = question.map.names(&exposed);
        warnings.push(format!(
            "{names} is protected in the scenarios searched, but reached in some that the search has not seen; more scenarios are needed"
        ));
    }
    if question.uncertainty.scenarios.is_none() {
        warnings.extend(leak(question.map, &after, walls));
    }
    warnings.extend(setting.costs.warning(&points, question.costs));
    warnings.extend(trials.warnings.iter().cloned());
    let resolutions = [trials.resolution(), setting.costs.scale.resolution()];
    Ok(Outcome {
        baseline: setting.has_budget.then_some(before.safe),
        resolution: resolutions.into_iter().flatten().reduce(f64::max),
        warnings,
        curve: question.step.map_or_else(Vec::new, |_| points),
        protected: setting.protected.clone(),
        costs: question.costs.map(|layer| layer.numbers().to_vec()),
        ..Outcome::new(setting.measure().objective, answer, before, Some(after))
    })
}

/// The question, ready to be asked for any budget.
struct Asked<'a> {
    setting: &'a Setting<'a>,
    tuning: &'a Tuning,
    /// That of the whole question, of which the graph takes a share.
    control: Control<'a>,
    /// Built only once it is needed, which it is not if the budget buys no wall.
    ensemble: OnceCell<Ensemble>,
    why_no_protection: Option<String>,
}

impl Asked<'_> {
    fn answer(
        setting: &Setting,
        budgets: &[f64],
        tuning: &Tuning,
        control: Control,
        warnings: &mut Vec<String>,
    ) -> Fallible<Vec<CurvePoint>> {
        let measure = setting.measure();
        control.measure_by(measure);
        let asked = Asked {
            setting,
            tuning,
            control,
            ensemble: OnceCell::new(),
            why_no_protection: setting.why_no_protection(),
        };
        let limits = setting.costs.limits(budgets);
        let mut curve = Curve::new(&asked, &limits, measure, setting.replay_time, control);
        if asked.why_no_protection.is_some() {
            curve.prove(NO_PLAN, NO_PLAN);
        } else if let Some(score) = setting.score(&[]) {
            curve.offer(Vec::new(), score)?;
        }
        let points = curve.solve()?.points;
        if let Some(sample) = asked.ensemble.get().filter(|ensemble| !ensemble.is_whole) {
            let (searched, all) = (sample.scenarios.len(), setting.trials.searched.0.len());
            warnings.push(format!(
                "time and memory let the search use only {searched} of the {all} different scenarios, so it has no \
                 useful bound; the value is that of all of them. Smaller scenarios (--until) or more time may fit"
            ));
        }
        Ok(points)
    }

    fn ensemble(&self) -> &Ensemble {
        self.ensemble
            .get_or_init(|| Ensemble::new(self.setting, &self.tuning.ensemble, self.control))
    }
}

impl Limited for Asked<'_> {
    type Item = Place;

    fn search(&self, budget: i64, start: Finding<Place>, control: Control) -> Finding<Place> {
        let setting = self.setting;
        if !setting
            .trials
            .terrain
            .map
            .places()
            .any(|place| setting.costs.of(place) <= budget)
        {
            return Finding {
                bound: start.score,
                ..start
            };
        }
        let ensemble = self.ensemble();
        let problem = Problem {
            ensemble,
            budget: budget.min(MOST_TICKS as i64),
            tuning: &self.tuning.ensemble,
        };
        let is_whole = ensemble.is_whole;
        let mut first = Finding {
            plan: ensemble.find(&start.plan),
            score: start.score,
            bound: start.bound,
        };
        if !is_whole {
            first.plan.sort_unstable();
            let score = ensemble.score(|spot| first.plan.binary_search(&spot).is_ok(), |_| {});
            (first.score, first.bound) = (legal(score).unwrap_or(NO_PLAN), 0);
        }
        let names = |spot: usize| ensemble.spots.raw[spot].place;
        let mut found = least_lost(
            problem,
            self.tuning,
            first,
            if is_whole {
                control.naming(&names)
            } else {
                control.unwatched()
            },
        );
        if found.is_settled() && found.score != NO_PLAN {
            let mut reach = Reach::new(ensemble);
            if reach.follow(&found.plan, || control.stopped()) {
                reach.tidy(|| control.stopped());
                found.plan = reach.walls().to_vec();
            }
        }
        let mut plan = ensemble.places(&found.plan);
        plan.sort_unstable();
        let score = if is_whole {
            found.score
        } else {
            setting.score(&plan).unwrap_or(NO_PLAN)
        };
        Finding {
            plan,
            score,
            bound: if is_whole { found.bound } else { start.bound },
        }
    }

    fn replay(&self, plan: &[Place]) -> Fallible<Replayed> {
        self.setting.replay(plan)
    }

    fn why_no_plan(&self, limit: Limit) -> String {
        self.why_no_protection.clone().unwrap_or_else(|| {
            let names = self.setting.trials.terrain.map.names(&self.setting.protected);
            format!(
                "protecting {names} in every scenario needs a budget above {}; leave out --budget to find the least",
                limit.number
            )
        })
    }
}
