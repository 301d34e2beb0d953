//! What a search reports.

use std::time::Duration;

use super::objective::Objective;
use crate::map::{Map, Place};
use crate::replay::spread::Spread;

/// New walls or new sites, replayed to their value. [`Status`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    /// The walls or sites, in order.
    pub places: Vec<Place>,
    /// What they achieve, by the question's [`Objective`].
    pub value: f64,
    /// The cost of the walls or the sites. Without costs, their number.
    pub cost: f64,
}

/// How a search ended.
///
/// ```
/// # use spreadlab_core as spreadlab;
/// use spreadlab::{Cover, Map, Search, Status};
/// let map = Map::grid(1, 5, vec![true; 5])?;
/// match Cover::new(&map).count(1).solve(Search::new())?.status {
///     Status::Optimal(plan) => assert_eq!((plan.value, plan.places), (2.0, vec![map.cell(0, 2)?])),
///     other => panic!("{}", other.name()),
/// }
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// No plan is better than this one.
    Optimal(Plan),
    /// The search was stopped, and this is the best plan that it found.
    Feasible(Plan),
    /// No plan exists. The text says why, and what would help.
    Infeasible(String),
    /// The search was stopped before it found any plan.
    Unknown,
}

impl Status {
    /// `optimal`, `feasible`, `infeasible` or `unknown`, as in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Optimal(_) => "optimal",
            Self::Feasible(_) => "feasible",
            Self::Infeasible(_) => "infeasible",
            Self::Unknown => "unknown",
        }
    }

    /// The plan, proven or not.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Optimal(plan) | Self::Feasible(plan) => Some(plan),
            Self::Infeasible(_) | Self::Unknown => None,
        }
    }
}

/// The answer for one budget, count or time. [`Contain::curve`](crate::Contain::curve) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CurvePoint {
    /// The budget, count or time.
    pub limit: f64,
    /// How the search for it ended.
    pub status: Status,
    /// No plan within this limit is better. `None` if no plan exists.
    pub bound: Option<f64>,
}

/// One site of a cover and its load. [`Cover`](crate::Cover) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Site {
    /// Where it is.
    pub place: Place,
    /// Whether it existed already, and so is no part of the plan.
    pub existing: bool,
    /// The number of targets that it reaches first.
    pub served: usize,
    /// When it reaches the last of them; 0 without any.
    pub time: f64,
    /// Where the question weighs targets or sites: the value of those that it reaches first and in time.
    pub value: Option<f64>,
    /// In such a question, what would be lost without it alone: the value that no other site reaches in
    /// time, or the rise of the mean. `None` if some target would then have no time at all.
    pub gain: Option<f64>,
}

/// How much of the targets' value a cover reaches in time. [`Cover::values`](crate::Cover::values) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Coverage {
    /// The time that was given, or else the one that was found.
    pub within: f64,
    /// The value of all targets.
    pub total: f64,
    /// The value that the existing sites reach by then.
    pub before: f64,
    /// The same with the plan.
    pub after: f64,
    /// The targets with a value that are not reached by then.
    pub left_out: Vec<Place>,
}

impl Site {
    /// The load of each source of a spread. `existing` is sorted.
    pub(crate) fn loads(spread: &Spread, existing: &[Place]) -> Vec<Self> {
        Self::loads_of(
            spread,
            existing,
            spread.targets.as_deref().unwrap_or_default(),
        )
    }

    fn loads_of(spread: &Spread, existing: &[Place], targets: &[Place]) -> Vec<Self> {
        let idle = |&place: &Place| Self {
            place,
            existing: existing.binary_search(&place).is_ok(),
            served: 0,
            time: 0.0,
            value: None,
            gain: None,
        };
        let mut sites: Vec<Self> = spread.sources.iter().map(idle).collect();
        for &target in targets {
            if let Some(origin) = spread.origin(target)
                && let Some(time) = spread.arrival(target)
                && let Ok(at) = spread.sources.binary_search(&origin)
            {
                sites[at].served += 1;
                sites[at].time = sites[at].time.max(time);
            }
        }
        sites
    }
}

/// The load of each source of a simulation, of which the sorted `existing` are no part of its plan.
/// Without targets, every place that is reached counts.
pub fn loads(map: &Map, spread: &Spread, existing: &[Place]) -> Vec<Site> {
    let targets = spread.targets.clone();
    let targets = targets.unwrap_or_else(|| map.places().collect());
    let mut sites = Site::loads_of(spread, existing, &targets);
    if spread.has_values() {
        let mut values = vec![0.0; sites.len()];
        for target in targets {
            if let Some(origin) = spread.origin(target)
                && let Ok(at) = spread.sources.binary_search(&origin)
            {
                values[at] += spread.value(target);
            }
        }
        for (site, value) in sites.iter_mut().zip(values) {
            site.value = Some(value);
        }
    }
    sites
}

/// What one rule or engine of a search cost and gained. [`Search::stats`](crate::Search::stats) has
/// an example.
///
/// Which rules there are follows the search, and changes from release to release.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stat {
    /// The rule or engine.
    pub name: String,
    /// How often it ran.
    pub calls: u64,
    /// Its steps, by the search's own count. On one thread, a proof always takes the same.
    pub work: u64,
    /// Its time, added up over the threads.
    pub elapsed: Duration,
    /// What it gained, counted in `unit`.
    pub gain: u64,
    /// What `gain` counts, such as `better plans`.
    pub unit: String,
}

impl Stat {
    pub(crate) fn unused(name: &str, unit: &str) -> Self {
        Self {
            name: name.to_owned(),
            calls: 0,
            work: 0,
            elapsed: Duration::ZERO,
            gain: 0,
            unit: unit.to_owned(),
        }
    }
}

/// The result of [`Contain`](crate::Contain) or [`Cover`](crate::Cover), which have examples.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// What values and bounds measure.
    pub objective: Objective,
    /// The budget, count or time that was given.
    pub limit: Option<f64>,
    /// How the search ended, with the plan.
    pub status: Status,
    /// Proven: no plan is better than this. `None` if no plan exists.
    pub bound: Option<f64>,
    /// The value of doing nothing, if it has one. A cost or a number of sites has none.
    pub baseline: Option<f64>,
    /// If values, costs or times had too many digits to be added exactly, the coarsest unit that any of
    /// them was rounded to. The plan and the bound are exact for the rounded numbers.
    pub resolution: Option<f64>,
    /// Where that unit is coarse enough to matter.
    #[cfg_attr(feature = "serde", serde(default))]
    pub warnings: Vec<String>,
    /// The answer for each limit, if a curve was asked for.
    pub curve: Vec<CurvePoint>,
    /// The spread with the plan carried out. Without a plan it equals `before`.
    pub spread: Spread,
    /// The spread if nothing is done.
    pub before: Spread,
    /// The places that `contain` had to protect.
    pub protected: Vec<Place>,
    /// The places where `cover` could put a new site.
    pub candidates: Vec<Place>,
    /// The new and the existing sites of a `cover`, in order.
    pub sites: Vec<Site>,
    /// The targets that `cover` dropped because no site could reach them.
    pub skipped: Vec<Place>,
    /// For a `cover` that weighs targets or sites, and has a time: what is reached by then.
    pub coverage: Option<Coverage>,
    /// The share of the value that a `cover` had to reach.
    pub share: Option<f64>,
    /// What each index of the map would cost, if the question had costs.
    pub(crate) costs: Option<Vec<f64>>,
    /// Whether the progress callback stopped the search.
    pub cancelled: bool,
    /// How long the call took.
    pub elapsed: Duration,
    /// What each rule and engine cost and gained, if [`Search::stats`](crate::Search::stats) asked.
    pub stats: Vec<Stat>,
}

impl Outcome {
    /// The outcome that `answer` alone makes. Each question fills in the fields that are its own.
    pub(crate) fn new(
        objective: Objective,
        answer: CurvePoint,
        before: Spread,
        spread: Option<Spread>,
    ) -> Self {
        Self {
            objective,
            limit: answer.limit.is_finite().then_some(answer.limit),
            status: answer.status,
            bound: answer.bound,
            baseline: None,
            resolution: None,
            warnings: Vec::new(),
            curve: Vec::new(),
            spread: spread.unwrap_or_else(|| before.clone()),
            before,
            protected: Vec::new(),
            candidates: Vec::new(),
            sites: Vec::new(),
            skipped: Vec::new(),
            coverage: None,
            share: None,
            costs: None,
            cancelled: false,
            elapsed: Duration::ZERO,
            stats: Vec::new(),
        }
    }

    /// What a wall or a site costs on a place, if the question had costs.
    pub fn cost(&self, place: Place) -> Option<f64> {
        let cost = self.costs.as_ref()?.get(place.index()).copied();
        cost.filter(|cost| !cost.is_nan())
    }

    /// The value of the plan, if there is one.
    pub fn value(&self) -> Option<f64> {
        self.status.plan().map(|plan| plan.value)
    }

    /// How far the plan is from proven: the distance between value and bound, as a share of the larger.
    pub fn gap(&self) -> Option<f64> {
        gap(self.value(), self.bound)
    }
}

pub(crate) fn gap(value: Option<f64>, bound: Option<f64>) -> Option<f64> {
    let (value, bound) = (value?, bound?);
    Some(if value == bound {
        0.0
    } else {
        (value - bound).abs() / value.max(bound)
    })
}
