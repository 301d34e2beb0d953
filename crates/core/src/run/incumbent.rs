//! The best plan so far (the *incumbent*) and the proven bound (the *dual bound*).
//!
//! Only code that holds the [`Incumbent`] can record a bound. A heuristic gets [`Plans`], which has
//! no way back to it. Nor can a heuristic spoil a proof with a score that is too good: a bound only
//! ever says that no plan scores below it, and the replay refuses the plan.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::control::Control;
use crate::graph::index::Row;
use crate::result::measure::NO_PLAN;

/// The best plan for one limit, and a proven lower bound on the score of every plan. `T` is how
/// the search names a wall or a site.
#[derive(Clone, Debug)]
pub(crate) struct Finding<T> {
    pub plan: Vec<T>,
    pub score: i64,
    pub bound: i64,
}

impl<T> Finding<T> {
    /// No plan, and no bound.
    pub const NOTHING: Self = Self {
        plan: Vec::new(),
        score: NO_PLAN,
        bound: 0,
    };

    /// The proof that no plan exists.
    pub const IMPOSSIBLE: Self = Self {
        plan: Vec::new(),
        score: NO_PLAN,
        bound: NO_PLAN,
    };

    pub fn is_settled(&self) -> bool {
        self.bound >= self.score
    }
}

/// A [`Finding`] that threads improve together. The search is over when its bound meets its score.
pub(crate) struct Incumbent<'a, T> {
    control: Control<'a>,
    finding: Mutex<Finding<T>>,
    /// Copies of the finding's numbers, to be read without the lock.
    score: AtomicI64,
    bound: AtomicI64,
    settled: AtomicBool,
}

impl<'a, T: Row> Incumbent<'a, T> {
    pub fn new(control: Control<'a>, start: Finding<T>) -> Self {
        let incumbent = Self {
            control,
            finding: Mutex::new(Finding::NOTHING),
            score: AtomicI64::new(NO_PLAN),
            bound: AtomicI64::new(0),
            settled: AtomicBool::new(false),
        };
        incumbent.update(|finding| *finding = start);
        incumbent
    }

    fn update(&self, change: impl FnOnce(&mut Finding<T>)) {
        let mut finding = self.finding.lock();
        change(&mut finding);
        self.score.store(finding.score, Relaxed);
        self.bound.store(finding.bound, Relaxed);
        self.settled.store(finding.is_settled(), Relaxed);
        self.control
            .show(finding.score, finding.bound, &finding.plan);
    }

    /// The handle through which plans are offered. Its control stops once the question is settled.
    pub fn plans(&self) -> Plans<'_, T> {
        Plans {
            incumbent: self,
            control: self.control.until(&self.settled),
        }
    }

    pub fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.bound.load(Relaxed)
    }

    /// Records that no plan that is better than the best so far scores below `bound`. Returns
    /// whether that is news.
    pub fn prove(&self, bound: i64) -> bool {
        let is_news = bound > self.bound();
        if is_news {
            self.update(|finding| finding.bound = finding.bound.max(bound.min(finding.score)));
        }
        is_news
    }

    /// Takes `plan` in place of the best, if it has the same `score` with fewer places.
    pub fn simplify(&self, score: i64, plan: &[T]) {
        self.update(|finding| {
            if score == finding.score && score != NO_PLAN && plan.len() < finding.plan.len() {
                finding.plan = plan.to_vec();
            }
        });
    }

    pub fn into_finding(self) -> Finding<T> {
        self.finding.into_inner()
    }
}

/// What a search for plans may do with the [`Incumbent`]: look at it and offer a better plan.
pub(crate) struct Plans<'a, T> {
    incumbent: &'a Incumbent<'a, T>,
    pub control: Control<'a>,
}

/// A heuristic's own best plan, which the caller does not see. It too can record no bound.
pub(crate) struct Trial<'a, T>(Incumbent<'a, T>);

impl<'a, T: Row> Trial<'a, T> {
    /// Takes only plans that score below `score`.
    pub fn to_beat(score: i64, control: Control<'a>) -> Self {
        let start = Finding {
            score,
            ..Finding::NOTHING
        };
        Self(Incumbent::new(control.unwatched(), start))
    }

    pub fn plans(&self) -> Plans<'_, T> {
        self.0.plans()
    }
}

impl<T> Clone for Plans<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Plans<'_, T> {}

impl<T: Row> Plans<'_, T> {
    /// The score to beat.
    pub fn score(&self) -> i64 {
        self.incumbent.score()
    }

    /// No plan scores below this.
    pub fn bound(&self) -> i64 {
        self.incumbent.bound()
    }

    /// A copy of the best plan, with its score and the bound.
    pub fn best(&self) -> Finding<T> {
        self.incumbent.finding.lock().clone()
    }

    /// Keeps a plan if it is the best so far, and returns whether it is.
    pub fn offer(&self, score: i64, plan: impl FnOnce() -> Vec<T>) -> bool {
        if score >= self.score() {
            return false;
        }
        let plan = plan();
        let mut is_best = false;
        self.incumbent.update(|finding| {
            is_best = score < finding.score;
            if is_best {
                finding.score = score;
                finding.plan = plan;
            }
        });
        is_best
    }

    /// Whether the answer is proven or the search must stop.
    pub fn is_over(&self) -> bool {
        self.bound() >= self.score() || self.control.stopped()
    }

    /// The same handle for a step that is counted as a whole, and whose own rules are not.
    pub fn unmetered(self) -> Self {
        Self {
            control: self.control.unmetered(),
            ..self
        }
    }
}
