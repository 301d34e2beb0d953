//! The limits of a running search: its deadline, its threads and its random numbers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::stats::{Ledger, Meter, Rule};
use crate::graph::index::Row;
use crate::map::Place;
use crate::result::measure::{Measure, NO_PLAN};

/// A long pass looks at the clock once in this many steps.
const STEPS_BETWEEN_LOOKS: usize = 1 << 15;

/// The golden ratio in 64 bits, whose multiples lie far apart.
const STREAM_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

/// Where a search stands, for the caller to see.
#[derive(Clone)]
pub(crate) struct Shown {
    /// What the score means, if that is no longer what it meant at the start.
    pub measure: Option<Measure>,
    pub limit: Option<f64>,
    pub score: i64,
    pub bound: i64,
    /// The plan with that score, if the caller wants to see it.
    pub plan: Option<Arc<[Place]>>,
}

/// The place that a search means by each number of a wall or a site.
pub(crate) type Names<'a> = &'a (dyn Fn(usize) -> Place + Sync);

/// What passes between the caller's thread and the search.
pub(crate) struct Signals {
    cancelled: AtomicBool,
    /// The looks at the clock that are left, where a test stops a search at a chosen moment.
    fuel: Option<AtomicI64>,
    shown: Mutex<Shown>,
    pub ledger: Option<Ledger>,
    pub shows_plans: bool,
}

impl Signals {
    pub fn new(fuel: Option<i64>) -> Self {
        Self {
            cancelled: AtomicBool::new(false),
            fuel: fuel.map(AtomicI64::new),
            shown: Mutex::new(Shown {
                measure: None,
                limit: None,
                score: NO_PLAN,
                bound: 0,
                plan: None,
            }),
            ledger: None,
            shows_plans: false,
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// A guard that cancels the search if this thread panics, since others may be waiting for it.
    pub fn cancel_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a Signals);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.cancel();
                }
            }
        }
        Guard(self)
    }

    /// What was last reported.
    pub fn shown(&self) -> Shown {
        self.shown.lock().clone()
    }
}

/// The limits of a running search.
#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    signals: &'a Signals,
    deadline: Option<Instant>,
    /// Set once the question is settled, so that no thread finishes a long step in vain.
    settled: Option<&'a AtomicBool>,
    pub threads: usize,
    seed: u64,
    /// The budget, count or time that this search is for.
    limit: Option<f64>,
    /// Whether the caller sees this search's progress.
    watched: bool,
    /// Without these, the caller sees no plan.
    names: Option<Names<'a>>,
    ledger: Option<&'a Ledger>,
}

impl<'a> Control<'a> {
    pub fn new(signals: &'a Signals, deadline: Option<Instant>, threads: usize, seed: u64) -> Self {
        Self {
            signals,
            deadline,
            settled: None,
            threads,
            seed,
            limit: None,
            watched: true,
            names: None,
            ledger: signals.ledger.as_ref(),
        }
    }

    /// Whether the time is up, the caller has cancelled or the question is settled. Once true, it
    /// stays true.
    pub fn stopped(&self) -> bool {
        let is_out_of_fuel = |fuel: &AtomicI64| fuel.fetch_sub(1, Relaxed) <= 0;
        self.signals.cancelled.load(Relaxed)
            || self.settled.is_some_and(|settled| settled.load(Relaxed))
            || self.signals.fuel.as_ref().is_some_and(is_out_of_fuel)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// For each `step` of a long pass: `None` if it should stop, which is looked at only now and then.
    #[inline]
    pub fn go_on(&self, step: usize) -> Option<()> {
        let is_time_to_look = (step + 1).is_multiple_of(STEPS_BETWEEN_LOOKS);
        if is_time_to_look && self.stopped() {
            None
        } else {
            Some(())
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        let end = self.deadline?;
        Some(end.saturating_duration_since(Instant::now()))
    }

    /// The same limits, ending `reserve` earlier to leave time for the replay.
    pub fn reserving(self, reserve: Duration) -> Self {
        let earlier = |end: Instant| end.checked_sub(reserve).unwrap_or_else(Instant::now);
        Self {
            deadline: self.deadline.map(earlier),
            ..self
        }
    }

    /// The same limits, ending after `time` at the latest. Without a deadline they stay without one.
    pub fn lasting(self, time: Duration) -> Self {
        let sooner = |end: Instant| {
            Instant::now()
                .checked_add(time)
                .map_or(end, |then| then.min(end))
        };
        Self {
            deadline: self.deadline.map(sooner),
            ..self
        }
    }

    /// The same limits, which also stop once `settled` is set. A search inside another keeps the
    /// flag of the outer one.
    pub(super) fn until(self, settled: &'a AtomicBool) -> Self {
        Self {
            settled: self.settled.or(Some(settled)),
            ..self
        }
    }

    /// The same limits for the search of one point of a curve.
    pub(super) fn for_limit(self, limit: Option<f64>) -> Self {
        Self { limit, ..self }
    }

    /// The same limits for a search whose plans mean places by these `names`.
    pub fn naming(self, names: Names<'a>) -> Self {
        Self {
            names: self.signals.shows_plans.then_some(names),
            ..self
        }
    }

    /// The same limits for a step whose scores mean nothing to the caller.
    pub fn unwatched(self) -> Self {
        Self {
            watched: false,
            ..self
        }
    }

    /// The same limits for a step that is counted as a whole, and whose own rules are not.
    pub fn unmetered(self) -> Self {
        Self {
            ledger: None,
            ..self
        }
    }

    /// Starts to count one use of `rule`, if the caller asked for statistics.
    pub fn meter(&self, rule: Rule) -> Meter<'a> {
        Meter::start(self.ledger, rule)
    }

    /// Tells the caller where the search stands.
    pub(super) fn show(&self, score: i64, bound: i64, plan: &[impl Row]) {
        if !self.watched {
            return;
        }
        let mut shown = self.signals.shown.lock();
        if (shown.limit, shown.score) != (self.limit, score) {
            let names = self.names.filter(|_| score != NO_PLAN);
            shown.plan = names.map(|names| plan.iter().map(|it| names(it.position())).collect());
        }
        (shown.limit, shown.score, shown.bound) = (self.limit, score, bound);
    }

    /// Tells the caller what scores mean from now on.
    pub fn measure_by(&self, measure: Measure) {
        let mut shown = self.signals.shown.lock();
        (shown.measure, shown.score, shown.bound) = (Some(measure), NO_PLAN, 0);
        shown.plan = None;
    }

    /// A generator of its own for each `stream`, the same on every platform.
    pub fn random(&self, stream: usize) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.seed ^ (stream as u64).wrapping_mul(STREAM_SPACING))
    }

    /// Runs `work` on every thread, with the thread's number. Number 0 is the calling thread.
    pub fn on_all_threads(&self, work: impl Fn(usize) + Sync) {
        let guarded = |number: usize| {
            let _guard = self.signals.cancel_on_panic();
            work(number);
        };
        std::thread::scope(|scope| {
            for number in 1..self.threads {
                // If the system refuses a thread, the others do its work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || guarded(number));
            }
            guarded(0);
        });
    }
}
