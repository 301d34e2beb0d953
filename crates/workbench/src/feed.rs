//! The events of one job on their way to the page, as a line of JSON each.
//!
//! A page that is reloaded asks for the same job again. It then gets what it has missed, and the
//! search goes on. If no page comes back, the search ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use parking_lot::Mutex;
use serde::Serialize;
use spreadlab_render::internal::page::ResultData;
use spreadlab_render::internal::text::json_line;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::complaint::Complaint;

/// How long a search outlives its page, so that a reload does not end it.
const GRACE: Duration = Duration::from_secs(2);
/// The events that can wait for a page.
const ROOM: usize = 64;
// The kinds of event of which the latest is kept for a page that comes back.
const WARNINGS: usize = 0;
const OWN: usize = 1;
const RESULT: usize = 2;

#[derive(Serialize)]
#[serde(
    rename_all = "camelCase",
    rename_all_fields = "camelCase",
    tag = "kind"
)]
pub(crate) enum Event {
    /// All of the job's warnings so far.
    Warnings {
        warnings: Vec<Complaint>,
    },
    /// The user's own plan.
    Own {
        words: String,
        result: ResultData,
    },
    Progress {
        words: String,
    },
    /// The best plan so far.
    Plan {
        result: ResultData,
    },
    /// The same in scenarios, where only its walls are known; or no walls, while there is no plan.
    Walls {
        walls: Vec<usize>,
    },
    Done {
        /// What its files are asked for by.
        job: u64,
        words: String,
        result: ResultData,
        command: String,
        downloads: Vec<&'static str>,
        is_proven: bool,
    },
    Error {
        error: Complaint,
    },
    /// Another job has taken its place.
    Replaced,
    /// Another tab has changed the map's files since this page read it.
    Outdated,
}

impl Event {
    fn is_last(&self) -> bool {
        matches!(
            self,
            Self::Done { .. } | Self::Error { .. } | Self::Replaced | Self::Outdated
        )
    }
}

#[derive(Default)]
struct Line {
    page: Option<Sender<Bytes>>,
    gone_since: Option<Instant>,
    kept: [Option<Bytes>; RESULT + 1],
    has_ended: bool,
}

#[derive(Default)]
pub(crate) struct Feed {
    line: Mutex<Line>,
    is_stopped: AtomicBool,
    is_replaced: AtomicBool,
}

impl Feed {
    /// From now on the events go to this page alone, after those that still hold.
    pub fn attach(&self) -> Receiver<Bytes> {
        let (page, events) = channel(ROOM);
        let mut line = self.line.lock();
        for event in line.kept.iter().flatten() {
            _ = page.try_send(event.clone());
        }
        line.page = (!line.has_ended).then_some(page);
        line.gone_since = None;
        events
    }

    pub fn send(&self, event: &Event) {
        let bytes = Bytes::from(json_line(event) + "\n");
        let mut line = self.line.lock();
        // A page that does not keep up misses its progress first, then plans, and never the end.
        let (slot, most_waiting) = match event {
            Event::Progress { .. } => (None, 1),
            Event::Plan { .. } | Event::Walls { .. } => (Some(RESULT), ROOM / 8),
            Event::Warnings { .. } => (Some(WARNINGS), ROOM / 2),
            Event::Own { .. } => (Some(OWN), ROOM - 1),
            Event::Done { .. } | Event::Error { .. } | Event::Replaced | Event::Outdated => {
                (Some(RESULT), ROOM)
            }
        };
        if let Some(slot) = slot {
            line.kept[slot] = Some(bytes.clone());
        }
        if let Some(page) = &line.page
            && ROOM - page.capacity() < most_waiting
        {
            _ = page.try_send(bytes);
        }
        if event.is_last() {
            (line.has_ended, line.page) = (true, None);
        }
    }

    /// Ends the search, which still reports its best plan.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Ends the search, whose result nobody wants.
    pub fn replace(&self) {
        self.is_replaced.store(true, Relaxed);
        self.send(&Event::Replaced);
    }

    /// Whether its last event is sent.
    pub fn has_ended(&self) -> bool {
        self.line.lock().has_ended
    }

    pub fn is_replaced(&self) -> bool {
        self.is_replaced.load(Relaxed)
    }

    /// Whether the search should end: by the user's word, or for want of a page.
    pub fn should_stop(&self) -> bool {
        let mut line = self.line.lock();
        let is_gone = line.page.as_ref().is_none_or(Sender::is_closed);
        let is_abandoned =
            is_gone && line.gone_since.get_or_insert_with(Instant::now).elapsed() > GRACE;
        is_abandoned || self.is_stopped.load(Relaxed) || self.is_replaced()
    }
}
