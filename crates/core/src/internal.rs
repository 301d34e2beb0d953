//! What the other crates of the workspace need beyond the public library.

/// Errors with their file, line and option.
pub mod fault {
    pub use crate::fault::{Fallible, Fault, FaultKind, Fields};
}

/// What a map is made of, and how a reader builds one.
pub mod map {
    pub use crate::graph::bulk::Link;
    pub use crate::map::{
        Classes, CodeCount, CodeSummary, Connection, Defaults, FORMAT_NAMES, Format, GeoKeys, Grid,
        Ids, Links, MapBuilder, MapData, NetworkKind, Position, Projection, Provenance, Skipped,
        Transform, check_transform, data, each_link, extent, names,
    };
    pub use crate::replay::points::{great_circle, in_space};
}

/// What an objective means.
pub mod objective {
    pub use crate::result::objective::{Comparison, Direction, Meaning, Question};
}

/// For answers that are found outside this crate, as those of the puzzles are.
pub mod outside {
    pub use crate::outside::{Ending, Solved, run_until_stopped, spread};
}

/// Passes over a large file on several threads.
pub mod parallel {
    pub use crate::graph::parallel::{side_by_side, threads_for};
}

/// Asking a question without losing the fields of its errors.
pub mod question {
    pub use crate::replay::simulate::{Planned, simulate};
    pub use crate::run::search::{Answer, DEFAULT_TIME_LIMIT, plan_so_far, showing_plans};
    pub use crate::scenario::batch::MOST_SCENARIOS;
}

/// What a report needs to spread again.
pub mod replay {
    pub use crate::replay::spread::{chance, delay};
    pub use crate::replay::timing::{Timing, Ways, timing};
    pub use crate::result::outcome::loads;
    pub use crate::revisit::{outcome_at, outcome_so_far};
}

/// Users' text in messages.
pub mod text {
    pub use crate::text::{is_blank, printable, quoted};
}
