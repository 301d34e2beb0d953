//! For answers that are found outside this crate, as those of the puzzles are.

use std::time::{Duration, Instant};

use crate::control::Measure;
use crate::cover::sites;
use crate::error::Result;
use crate::map::{Map, Place};
use crate::outcome::{Objective, Outcome, Plan, Status};
use crate::scale::Scale;
use crate::search::Search;
use crate::spread::{Spread, Values, replay};
use crate::travel::Travel;

/// Runs `work`, which asks its argument whether to stop. `None` if it was ever told to.
pub fn run_until_stopped<T: Send>(search: Search<'_>, work: impl FnOnce(&dyn Fn() -> bool) -> T + Send) -> Option<T> {
    let measure = Measure { objective: Objective::Time, scale: Scale::WHOLE, total: 0 };
    let (result, _) = search.threads(1).run(Instant::now(), measure, |control| {
        let told = std::cell::Cell::new(false);
        let result = work(&|| {
            told.set(control.stopped());
            told.get()
        });
        (!told.get()).then_some(result)
    });
    result
}

/// The spread from any number of sources, none included.
pub fn spread(map: &Map, sources: &[Place], walls: &[Place], targets: Option<&[Place]>) -> Result<Spread> {
    let (sources, walls) = (map.checked("sources", sources)?, map.checked("walls", walls)?);
    let travel = Travel::new(map, &map.passable(&walls, &sources)?, &sources, None, false)?;
    Ok(replay(&travel, &Values::ONE_EACH, sources, walls, targets.map(<[Place]>::to_vec)))
}

/// The outcome of a proven plan and its value, or of the reason that there is none.
pub fn proven(
    objective: Objective,
    limit: f64,
    plan: std::result::Result<(Vec<Place>, f64), String>,
    candidates: Vec<Place>,
    before: Spread,
    spread: Spread,
) -> Outcome {
    Outcome {
        objective,
        limit: Some(limit),
        bound: plan.as_ref().ok().map(|plan| plan.1),
        status: plan.map_or_else(Status::Infeasible, |(places, value)| {
            Status::Optimal(Plan { cost: places.len() as f64, places, value })
        }),
        baseline: if objective == Objective::Safe { Some(before.safe) } else { before.time },
        resolution: None,
        curve: Vec::new(),
        sites: if objective == Objective::Safe { Vec::new() } else { sites(&spread, &[]) },
        spread,
        before,
        protected: Vec::new(),
        candidates,
        skipped: Vec::new(),
        cancelled: false,
        elapsed: Duration::ZERO,
    }
}
