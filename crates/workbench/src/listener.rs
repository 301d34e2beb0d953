//! The workbench as the front end of a request: it passes warnings, progress and plans to the page.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::objective::Meaning;
use spreadlab_core::internal::question::{plan_so_far, showing_plans};
use spreadlab_core::internal::replay::outcome_so_far;
use spreadlab_core::{Map, Outcome, Place, Progress, Search, refuse};
use spreadlab_formats::internal::read::Store;
use spreadlab_render::internal::output::running;
use spreadlab_render::internal::page::result_data;
use spreadlab_render::internal::text::{number, value_and_bound};
use spreadlab_request::{Answered, Content, FrontEnd, Warning};

use crate::complaint::Complaint;
use crate::feed::{Event, Feed};

/// After a plan is drawn, the next waits for this many times as long as that took. So the search
/// keeps most of the machine.
const PAUSE_PER_DRAWING: u32 = 5;
const LEAST_PAUSE: Duration = Duration::from_millis(100);
/// A search that has no plan to show after this long takes the last result off the page.
const LIFE_OF_AN_OLD_RESULT: Duration = Duration::from_millis(500);

pub(crate) struct Listener<'a> {
    store: Store,
    feed: &'a Feed,
    /// Whether the page hears of this request.
    is_heard: bool,
    warnings: Vec<Complaint>,
    /// An earlier answer to the same question, in whose place the plans so far are shown.
    pub earlier: Option<&'a Answered>,
    /// The outcome that takes the place of a search.
    pub known: Option<&'a Outcome>,
    /// Whether the search goes through the limits of a curve.
    pub has_curve: bool,
    /// The places where the question allows no wall.
    pub barred: Vec<Place>,
    /// The value of the plan that the page has, and when it may get another.
    drawn: Option<(f64, Instant)>,
    /// Whether the page still shows the result of the job before.
    shows_old_result: bool,
}

impl<'a> Listener<'a> {
    /// For a request that only prepares another.
    pub fn quiet(store: Store, feed: &'a Feed) -> Self {
        Self {
            store,
            feed,
            is_heard: false,
            warnings: Vec::new(),
            earlier: None,
            known: None,
            has_curve: false,
            barred: Vec::new(),
            drawn: None,
            shows_old_result: true,
        }
    }

    pub fn heard(store: Store, feed: &'a Feed) -> Self {
        Self {
            is_heard: true,
            ..Self::quiet(store, feed)
        }
    }

    fn show(&mut self, now: &Progress) {
        self.feed.send(&Event::Progress {
            words: words(now, self.has_curve),
        });
        let is_due = |(value, due)| now.value != Some(value) && Instant::now() >= due;
        if let Some(value) = now.value.filter(|_| self.drawn.is_none_or(is_due)) {
            let began = Instant::now();
            if let Some(event) = self.plan(now) {
                self.feed.send(&event);
                let pause = LEAST_PAUSE.max(PAUSE_PER_DRAWING * began.elapsed());
                self.drawn = Some((value, Instant::now() + pause));
                self.shows_old_result = false;
            }
        }
        if self.shows_old_result && now.elapsed > LIFE_OF_AN_OLD_RESULT {
            self.feed.send(&Event::Walls { walls: Vec::new() });
            self.shows_old_result = false;
        }
    }

    /// `None` if there is none to show. One that cannot be replayed is left to the search to report.
    fn plan(&self, now: &Progress) -> Option<Event> {
        let Some(earlier) = self.earlier else {
            let walls = plan_so_far(now)?.iter().map(|wall| wall.index()).collect();
            return Some(Event::Walls { walls });
        };
        let Content::Search(outcome) = &earlier.content else {
            return None;
        };
        let outcome = outcome_so_far(&earlier.loaded.map, outcome, now).ok()??;
        let result = result_data(&running(earlier.report(), &outcome));
        Some(Event::Plan { result })
    }
}

fn words(now: &Progress, has_curve: bool) -> String {
    let limit = now.limit.filter(|_| has_curve);
    let point = limit.map(|limit| format!(" the curve at {}", number(limit)));
    let [value, bound] = value_and_bound(now.objective, now.value, now.bound);
    let gap = now
        .gap()
        .map_or("-".to_owned(), |gap| format!("{:.1}%", 100.0 * gap));
    let label = Meaning::of(now.objective).label;
    let standing = match now.value {
        Some(_) => format!("{label} {value}, bound {bound}, gap {gap}"),
        None => "No plan found yet".to_owned(),
    };
    let seconds = now.elapsed.as_secs_f64();
    format!(
        "Searching{}. {standing}, {seconds:.0} s",
        point.unwrap_or_default()
    )
}

impl FrontEnd for Listener<'_> {
    fn store(&self) -> Store {
        self.store.clone()
    }

    fn names_layers_by_file(&self) -> bool {
        false
    }

    fn started(&self) -> Option<Instant> {
        None
    }

    fn warn(&mut self, warning: Warning<'_>) -> Fallible<()> {
        if self.is_heard {
            self.warnings.push(warning.into());
            let warnings = self.warnings.clone();
            self.feed.send(&Event::Warnings { warnings });
        }
        Ok(())
    }

    fn has_read(&mut self, option: &'static str, places: &[Place]) {
        if option == "no_wall" {
            self.barred = places.to_vec();
        }
    }

    fn ready(&mut self, _: &Map, _: &[PathBuf]) -> Fallible<()> {
        if self.feed.is_replaced() {
            refuse!("another question has taken its place");
        }
        Ok(())
    }

    fn known_outcome(&self) -> Option<Outcome> {
        self.known.cloned()
    }

    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a> {
        showing_plans(search).on_progress(|now| {
            if self.feed.should_stop() {
                return ControlFlow::Break(());
            }
            if self.is_heard {
                self.show(now);
            }
            ControlFlow::Continue(())
        })
    }
}
