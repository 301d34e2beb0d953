//! Runs one job at a time. A new one ends the one that runs, and takes the place of any that waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hyper::body::Bytes;
use parking_lot::{Condvar, Mutex};
use tokio::sync::mpsc::Receiver;

use crate::complaint::Complaint;
use crate::downloads::Finished;
use crate::feed::{Event, Feed};
use crate::job::{Job, parsed};
use crate::shelf::{Held, Shelf};
use crate::solve::{done, solve};

pub(crate) struct Desk {
    pub shelf: Shelf,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    latest: Option<Latest>,
    /// The latest job, until it is begun.
    waiting: Option<(Job, Held, Arc<Feed>)>,
    /// The number of the latest job.
    jobs: u64,
    is_closed: bool,
}

struct Latest {
    /// The job as it came, and the version of the files.
    key: (Bytes, u64),
    feed: Arc<Feed>,
    finished: Option<Arc<Finished>>,
}

impl Desk {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf,
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    /// The events of the job in `body`. If that is the latest job again, it goes on undisturbed.
    pub fn submit(&self, body: Bytes) -> Result<Receiver<Bytes>, Complaint> {
        let held = self.shelf.held();
        let key = (body, held.version);
        let mut state = self.state.lock();
        if let Some(latest) = state.latest.as_ref().filter(|latest| latest.key == key) {
            return Ok(latest.feed.attach());
        }
        state.clear();
        let job = parsed(&key.0)?;
        let feed = Arc::new(Feed::default());
        let events = feed.attach();
        state.jobs += 1;
        state.waiting = Some((job, held, Arc::clone(&feed)));
        state.latest = Some(Latest {
            key,
            feed,
            finished: None,
        });
        self.changed.notify_one();
        Ok(events)
    }

    /// Stops the search, which keeps its best plan.
    pub fn stop(&self) {
        if let Some(latest) = &self.state.lock().latest {
            latest.feed.stop();
        }
    }

    /// The result of the job with this number, if that is the latest and has one.
    pub fn finished(&self, job: u64) -> Option<Arc<Finished>> {
        let state = self.state.lock();
        state
            .latest
            .as_ref()
            .filter(|_| state.jobs == job)?
            .finished
            .clone()
    }

    /// Ends any search, and then [`work`](Self::work).
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.clear();
        state.is_closed = true;
        self.changed.notify_one();
    }

    /// Does each job in turn, until the desk is closed.
    pub fn work(&self) {
        loop {
            let mut state = self.state.lock();
            self.changed.wait_while(&mut state, |state| {
                state.waiting.is_none() && !state.is_closed
            });
            let Some((job, held, feed)) = state.waiting.take() else {
                return;
            };
            let number = state.jobs;
            drop(state);
            let last = catch_unwind(AssertUnwindSafe(|| self.run(number, job, held, &feed)));
            let bug = |_| {
                Err(Complaint::about(
                    "question",
                    "spreadlab has a bug here; see its terminal",
                ))
            };
            feed.send(
                &last
                    .unwrap_or_else(bug)
                    .unwrap_or_else(|error| Event::Error { error }),
            );
        }
    }

    fn run(&self, number: u64, job: Job, held: Held, feed: &Arc<Feed>) -> Result<Event, Complaint> {
        let finished = Arc::new(solve(job, &self.shelf, held, feed)?);
        match &mut self.state.lock().latest {
            Some(latest) if Arc::ptr_eq(&latest.feed, feed) => {
                latest.finished = Some(Arc::clone(&finished))
            }
            _ => return Ok(Event::Replaced),
        }
        done(number, &finished)
    }
}

impl State {
    fn clear(&mut self) {
        if let Some(latest) = self.latest.take() {
            latest.feed.replace();
        }
        self.waiting = None;
    }
}
