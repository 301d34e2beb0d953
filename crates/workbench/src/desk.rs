//! Runs one job at a time. A new one ends the one that runs, and takes the place of any that waits.
//!
//! Each tab's last result is kept, for its downloads and for a reload.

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

/// The results of this many tabs are kept: those that asked last.
const MOST_TABS: usize = 4;

pub(crate) struct Desk {
    pub shelf: Shelf,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The one that asked last is the last.
    tabs: Vec<Tab>,
    /// The job of that tab, until it is begun.
    waiting: Option<Job>,
    /// The number of the latest job.
    jobs: u64,
    is_closed: bool,
}

/// What a tab asked last.
#[derive(Clone)]
struct Tab {
    name: String,
    /// The number of the job.
    number: u64,
    /// The job as it came.
    body: Bytes,
    /// The files as they were then.
    held: Held,
    feed: Arc<Feed>,
    /// Its last result, with the number of that job. It stays until there is another.
    result: Option<(u64, Arc<Finished>)>,
}

impl Desk {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf,
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    /// The events of the job in `body`. If the tab asked the same last, that goes on undisturbed.
    pub fn submit(&self, name: String, body: Bytes) -> Result<Receiver<Bytes>, Complaint> {
        let held = self.shelf.held();
        let mut state = self.state.lock();
        if let Some(tab) = state.tab(&name)
            && tab.body == body
            && tab.is_current(&held)
        {
            return Ok(tab.feed.attach());
        }
        state.end_search();
        state.waiting = Some(parsed(&body)?);
        state.jobs += 1;
        let result = state.tab(&name).and_then(|tab| tab.result.clone());
        let feed = Arc::new(Feed::default());
        let events = feed.attach();
        state.tabs.retain(|tab| tab.name != name);
        if state.tabs.len() == MOST_TABS {
            state.tabs.remove(0);
        }
        let number = state.jobs;
        state.tabs.push(Tab {
            name,
            number,
            body,
            held,
            feed,
            result,
        });
        self.changed.notify_one();
        Ok(events)
    }

    /// Stops the search of a tab, which keeps its best plan.
    pub fn stop(&self, name: &str) {
        if let Some(tab) = self.state.lock().tab(name) {
            tab.feed.stop();
        }
    }

    /// The result of the job with this number, if that is the last result of a tab.
    pub fn finished(&self, job: u64) -> Option<Arc<Finished>> {
        let state = self.state.lock();
        let mut results = state.tabs.iter().filter_map(|tab| tab.result.as_ref());
        let (_, finished) = results.find(|(number, _)| *number == job)?;
        Some(Arc::clone(finished))
    }

    /// Ends any search, and then [`work`](Self::work).
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.end_search();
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
            let Some((job, tab)) = state.waiting.take().zip(state.tabs.last().cloned()) else {
                return;
            };
            drop(state);
            let last = catch_unwind(AssertUnwindSafe(|| self.run(job, &tab)));
            let bug = |_| {
                Err(Complaint::about(
                    "question",
                    "spreadlab has a bug here; see its terminal",
                ))
            };
            if let Err(error) = last.unwrap_or_else(bug) {
                tab.feed.send(&Event::Error { error });
            }
        }
    }

    fn run(&self, job: Job, tab: &Tab) -> Result<(), Complaint> {
        let version = tab.held.version_of(job.map.name.as_ref());
        if job.map_version.is_some_and(|seen| seen != version) {
            tab.feed.send(&Event::Outdated);
            return Ok(());
        }
        let last = tab.result.as_ref().map(|(_, finished)| &**finished);
        let finished = solve(job, &self.shelf, tab.held.clone(), &tab.feed, last)?;
        if tab.feed.is_replaced() {
            return Ok(());
        }
        let done = done(tab.number, &finished)?;
        // Under this lock no other job can come between the result and its event.
        let mut state = self.state.lock();
        if let Some(own) = state.tabs.last_mut().filter(|_| !tab.feed.is_replaced()) {
            own.result = Some((tab.number, Arc::new(finished)));
            tab.feed.send(&done);
        }
        Ok(())
    }
}

impl Tab {
    /// Whether its job would go the same way with the files as they are `now`.
    fn is_current(&self, now: &Held) -> bool {
        match &self.result {
            Some((number, finished)) if *number == self.number => finished.is_current(now),
            _ => self.held.version == now.version && !self.feed.is_replaced(),
        }
    }
}

impl State {
    fn tab(&self, name: &str) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.name == name)
    }

    /// Ends the job that runs or waits, if there is one.
    fn end_search(&mut self) {
        if let Some(tab) = self.tabs.last().filter(|tab| !tab.feed.has_ended()) {
            tab.feed.replace();
        }
        self.waiting = None;
    }
}
