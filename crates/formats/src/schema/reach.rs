//! The fields that say who is reached and when.

use serde::{Deserialize, Serialize};

use super::field::{Nullable, Number};

/// The figures of some targets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReachRecord {
    /// Their number.
    pub targets: usize,
    /// Their value.
    pub total: Number,
    /// With the plan.
    pub after: SideRecord,
    /// Without it.
    pub before: SideRecord,
}

/// The same for the targets of one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ZoneRecord {
    /// Its name. `None` for the targets that lie in no zone.
    pub zone: Option<String>,
    /// Its figures.
    #[serde(flatten)]
    pub reach: ReachRecord,
}

/// What one spread reaches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideRecord {
    /// The number of targets. With scenarios, its mean.
    pub reached: Number,
    /// Their value.
    pub value: Number,
    /// When the first of them is reached.
    pub first: Option<Number>,
    /// When the last of them is.
    pub last: Option<Number>,
    /// Their mean time, weighted by value.
    pub mean: Option<Number>,
    /// What is reached by each time that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<BandRecord>,
    /// With bands or zones, when 90% of the total is reached.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub time_90: Nullable<Number>,
    /// The same for 95%.
    #[serde(skip_serializing_if = "Nullable::is_absent")]
    pub time_95: Nullable<Number>,
}

/// What is reached by some time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BandRecord {
    /// That time.
    pub time: Number,
    /// The value.
    pub value: Number,
    /// Its share of the total, unless that is 0.
    pub share: Option<Number>,
}
