//! The fields of a result.

use serde::{Deserialize, Serialize};
use spreadlab_core::internal::objective::Question;

use super::field::{Nullable, Number};
use super::map::MapRecord;
use super::places::{PlaceName, Places, Targets};
use super::reach::{ReachRecord, ZoneRecord};

/// The version of the result format that is written. Every earlier one is read too.
pub const SCHEMA: u64 = 1;

/// A result of `contain`, `cover`, `simulate` or `puzzle solve`. A simulation has no search, and so
/// of the fields from `status` to `problem` has only `cost` and `baseline`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The version of the format.
    pub schema: u64,
    /// What was asked.
    pub question: Command,
    /// How the search ended, as [`Status::name`](spreadlab_core::Status::name) says it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// What the plan achieves.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub value: Nullable<Number>,
    /// No plan is better than this.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub bound: Nullable<Number>,
    /// The new walls or sites.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Places>,
    /// Why no plan exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the value measures. It is text, since a later release may know more objectives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<String>,
    /// The budget, count or time that was given.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub limit: Nullable<Number>,
    /// The cost of the walls, or the number of new sites.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub cost: Nullable<Number>,
    /// The distance from the value to the bound, as a share of the larger.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub gap: Nullable<Number>,
    /// The value of doing nothing.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub baseline: Nullable<Number>,
    /// The unit that numbers were rounded to. It is written with a fraction even if it is whole.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub resolution: Nullable<f64>,
    /// Whether the user stopped the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cancelled: Option<bool>,
    /// How long the search took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Number>,
    /// For `cover`, the new and the existing sites.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sites: Option<Vec<SiteRecord>>,
    /// For `cover`, the targets that no site could reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Places>,
    /// For `cover`, the share of the value that had to be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Number>,
    /// For a `cover` that weighs targets or sites, what is reached in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<CoverageRecord>,
    /// For `contain`, the places that had to stay safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protected: Option<Places>,
    /// The answer for each limit, if a curve was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Vec<PointRecord>>,
    /// What each rule and engine cost and gained, if that was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Vec<StatRecord>>,
    /// The number of the puzzle that this answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<u32>,
    /// The number of scenarios that `value`, `bound`, `safe` and `reached` are means over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenarios: Option<usize>,
    /// With scenarios, the plan on some that were not searched.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub test: Nullable<TestRecord>,
    /// Whether a place with a wall keeps its value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keep_walls: bool,
    /// The value of the places that are neither reached nor walled.
    pub safe: Number,
    /// The number of places reached.
    pub reached: usize,
    /// When the last target is reached, if it ever is.
    pub time: Option<Number>,
    /// The target that is reached last, or the first that never is.
    pub last: Option<PlaceName>,
    /// The sources, or the existing sites.
    pub sources: Places,
    /// The walls that stood before the plan.
    pub walls: Places,
    /// The places that `time` waits for. Without them it waits for whatever is reached.
    pub targets: Option<Targets>,
    /// Whether times are those of the trip to a source.
    pub toward_sites: bool,
    /// How the map was read.
    pub map: MapRecord,
    /// The areas, if the map's projection measures lengths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hectares: Option<Hectares>,
    /// The points of the question's sets that have an id or a name, or were moved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<GivenPoint>,
    /// How long the plan's walls are, if the map is a grid with a cell size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Number>,
    /// Who is reached and when.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<ReachRecord>,
    /// The same for each zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<ZoneRecord>,
    /// The user's heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What times are measured in, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<String>,
    /// The same for values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_unit: Option<String>,
}

/// A plan on scenarios that its search has not seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestRecord {
    /// Their number.
    pub scenarios: usize,
    /// The mean safe value.
    pub value: Number,
    /// The lower end of its 95% confidence interval.
    pub low: Number,
    /// The upper end.
    pub high: Number,
    /// The mean safe value without the plan.
    pub baseline: Number,
}

/// A point of the user's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenPoint {
    /// The place that stands for it.
    pub place: PlaceName,
    /// Its id in that file.
    pub id: Option<String>,
    /// Its name in that file.
    pub name: Option<String>,
    /// How far it was moved.
    pub moved: Number,
}

/// What a result answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// A search for walls.
    Contain,
    /// A search for sites.
    Cover,
    /// No search.
    #[default]
    Simulate,
}

impl From<Question> for Command {
    fn from(question: Question) -> Self {
        match question {
            Question::Contain => Self::Contain,
            Question::Cover => Self::Cover,
        }
    }
}

/// One point of a curve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PointRecord {
    /// The budget, count or time.
    pub limit: Option<Number>,
    /// How the search for it ended.
    pub status: String,
    /// What its plan achieves.
    pub value: Option<Number>,
    /// No plan within the limit is better than this.
    pub bound: Option<Number>,
    /// The new walls or sites.
    pub plan: Places,
    /// Why no plan exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// One site of a cover, with its load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteRecord {
    /// Where it is.
    pub place: PlaceName,
    /// Whether it existed already.
    pub existing: bool,
    /// The number of targets that it reaches first.
    pub served: usize,
    /// When it reaches the last of them.
    pub time: Number,
    /// The value of those that it reaches in time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Number>,
    /// What would be lost without it alone.
    #[serde(default, skip_serializing_if = "Nullable::is_absent")]
    pub gain: Nullable<Number>,
    /// What it costs, if it is new and there are costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Number>,
}

/// How much of the targets' value is reached in time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CoverageRecord {
    /// That time.
    pub within: Number,
    /// The value of all targets.
    pub total: Number,
    /// What the existing sites reach.
    pub before: Number,
    /// What is reached with the plan.
    pub after: Number,
    /// `before` as a share of the total.
    pub share_before: Number,
    /// `after` as a share of the total.
    pub share_after: Number,
    /// The targets with a value that are not reached in time.
    pub left_out: Places,
}

/// What one rule or engine cost and gained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatRecord {
    /// The rule or engine.
    pub name: String,
    /// How often it ran.
    pub calls: u64,
    /// Its steps, by the search's own count.
    pub work: u64,
    /// Its time, added up over the threads.
    pub seconds: Number,
    /// What it gained, counted in `unit`.
    pub gain: u64,
    /// What `gain` counts.
    pub unit: String,
}

/// The areas under the plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hectares {
    /// What is neither reached nor walled.
    pub safe: Option<Number>,
    /// What is reached.
    pub reached: Option<Number>,
}
