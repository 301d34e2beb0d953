//! How long and how wide a search runs, and how a caller watches or cancels it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::control::{Control, Signals};
use super::stats::Ledger;
use crate::fault::{Fallible, Fault};
use crate::map::Place;
use crate::result::measure::Measure;
use crate::result::objective::Objective;
use crate::result::outcome::{Outcome, Stat, gap};

/// How long a search may take unless the caller says otherwise.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
/// How often the callback is called.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

type Callback<'a> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + Send + 'a>;

/// The settings of one search: by default 60 seconds, all cores and the seed 0.
///
/// ```
/// # use spreadlab_core as spreadlab;
/// use std::{ops::ControlFlow, time::Duration};
/// use spreadlab::{Cover, Map, Search};
/// let search = Search::new().time_limit(Some(Duration::from_secs(5))).threads(1).seed(7).on_progress(|now| {
///     // Settle for a plan within 2% of the bound.
///     if now.gap().is_some_and(|gap| gap < 0.02) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
/// });
/// let map = Map::grid(9, 9, vec![true; 81])?;
/// assert_eq!(Cover::new(&map).count(1).solve(search)?.value(), Some(8.0));
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[must_use]
pub struct Search<'a> {
    time_limit: Option<Duration>,
    threads: usize,
    seed: u64,
    stats: bool,
    shows_plans: bool,
    callback: Option<Callback<'a>>,
    /// Stops after this many looks at the clock, so that tests can stop a search at any moment.
    pub(crate) fuel: Option<i64>,
}

/// Where a running search stands. [`Search`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What `value` and `bound` measure.
    pub objective: Objective,
    /// The budget, count or time that `value` and `bound` are for. A curve goes from one to another.
    pub limit: Option<f64>,
    /// The value of the best plan so far.
    pub value: Option<f64>,
    /// No plan is better than this.
    pub bound: Option<f64>,
    /// The time since the call began.
    pub elapsed: Duration,
    plan: Option<Arc<[Place]>>,
}

/// Makes each [`Progress`] of a search hold its [`plan_so_far`].
pub fn showing_plans(search: Search<'_>) -> Search<'_> {
    Search {
        shows_plans: true,
        ..search
    }
}

/// The walls or the sites that have the value of `progress`, in any order. They are not yet replayed.
pub fn plan_so_far(progress: &Progress) -> Option<&[Place]> {
    progress.plan.as_deref()
}

impl Progress {
    /// The distance between value and bound, as a share of the larger.
    pub fn gap(&self) -> Option<f64> {
        gap(self.value, self.bound)
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self {
            time_limit: Some(DEFAULT_TIME_LIMIT),
            threads: 0,
            seed: 0,
            stats: false,
            shows_plans: false,
            callback: None,
            fuel: None,
        }
    }
}

impl std::fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            time_limit,
            threads,
            seed,
            ..
        } = self;
        write!(
            f,
            "Search {{ time_limit: {time_limit:?}, threads: {threads}, seed: {seed}, .. }}"
        )
    }
}

impl<'a> Search<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how long `solve` may take. `None` runs until the answer is proven.
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets the number of threads; 0 is one for each core. With 1, a proven plan is the same in every run.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the seed of the search's random choices. A proven value does not depend on it.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Counts what each rule and engine costs and gains, for [`Outcome::stats`].
    ///
    /// ```
    /// # use spreadlab_core as spreadlab;
    /// use spreadlab::{Cover, Map, Search};
    /// let map = Map::grid(9, 9, vec![true; 81])?;
    /// let outcome = Cover::new(&map).count(3).solve(Search::new().stats(true))?;
    /// assert!(outcome.stats.iter().any(|stat| stat.work > 0));
    /// # Ok::<(), spreadlab::Error>(())
    /// ```
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Calls `callback` about 20 times a second, on the thread that called `solve`. If it breaks, the
    /// search stops and reports its best plan so far.
    pub fn on_progress(
        self,
        callback: impl FnMut(&Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        Self {
            callback: Some(Box::new(callback)),
            ..self
        }
    }

    pub(crate) fn given_seed(&self) -> u64 {
        self.seed
    }

    /// Runs `work` for a call that began at `started`.
    pub(crate) fn run<T: Send>(
        self,
        started: Instant,
        measure: Measure,
        work: impl FnOnce(Control) -> Fallible<T> + Send,
    ) -> Run<T> {
        let mut signals = Signals::new(self.fuel);
        signals.shows_plans = self.shows_plans;
        signals.ledger = self.stats.then(Ledger::default);
        let threads = match self.threads {
            0 => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            given => given.min(MOST_THREADS),
        };
        let deadline = self.time_limit.and_then(|limit| started.checked_add(limit));
        let control = Control::new(&signals, deadline, threads, self.seed);
        let (result, cancelled) = match self.callback {
            None => (work(control), false),
            Some(mut callback) => watched(
                &signals,
                || work(control),
                || {
                    let shown = signals.shown();
                    let measure = shown.measure.unwrap_or(measure);
                    callback(&Progress {
                        objective: measure.objective,
                        limit: shown.limit,
                        value: measure.number(shown.score),
                        bound: measure.number(shown.bound),
                        elapsed: started.elapsed(),
                        plan: shown.plan,
                    })
                },
            ),
        };
        let stats = signals.ledger.as_ref().map_or_else(Vec::new, Ledger::stats);
        Run {
            result,
            cancelled,
            stats,
        }
    }
}

/// What a [`Search`] gives back.
pub(crate) struct Run<T> {
    pub result: Fallible<T>,
    /// Whether the callback stopped it.
    pub cancelled: bool,
    pub stats: Vec<Stat>,
}

/// Runs `work` on a thread of its own, and `heartbeat` on this one until either ends the search.
/// Returns the result, and whether it was `heartbeat` that did.
fn watched<T: Send>(
    signals: &Signals,
    work: impl FnOnce() -> Fallible<T> + Send,
    mut heartbeat: impl FnMut() -> ControlFlow<()>,
) -> (Fallible<T>, bool) {
    std::thread::scope(|scope| {
        let (alive, ended) = channel::<()>();
        let spawned = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _alive = alive;
            work()
        });
        let worker = match spawned {
            Ok(worker) => worker,
            Err(error) => return (Err(Fault::io("start a thread", &error)), false),
        };
        let _guard = signals.cancel_on_panic();
        let mut cancelled = false;
        while !cancelled && ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            cancelled = heartbeat().is_break();
        }
        signals.cancel();
        let result = worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (result, cancelled)
    })
}

/// A question that a [`Search`] answers: its public `solve`, with the error's fields kept.
pub trait Answer {
    /// Searches until the best plan is proven or `search` says to stop.
    fn answer(&self, search: Search<'_>) -> Fallible<Outcome>;
}
