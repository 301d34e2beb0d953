//! With a number of starting points, how soon can everything be reached?
//!
//! Each part uses only those above it, so this is also an order to read them in:
//!
//! | Part | What it does | A fault in it can |
//! |---|---|---|
//! | [`index`], [`effort`] | number things, count steps and look at the clock | break a proof |
//! | [`distance`] | find travel times, and the candidates near a target | break a proof |
//! | [`set_cover::exact`] | reduce, bound and branch on a set cover | break a proof |
//! | [`set_cover::heuristic`] | propose covers | only miss a plan |
//! | [`center::exact`] | decide one score by row generation, and record every bound | break a proof |
//! | `center::heuristic`, [`center::schedule`] | choose the scores, and share the threads' work | only waste time |
//! | [`service`], [`people`] | the same for values and costs; each has a table of its own | break a proof |
//! | [`question`], [`aim`], [`setting`], [`prices`] | check the question, and replay each plan on the map | misread the question |
//! | [`explain`], [`loads`], [`audit`], [`answer`] | say why there is no plan, what each site does or what rounding hides, and answer for each limit | misread the question |
//!
//! No number in [`tuning`] can change a proven value.

mod aim;
mod answer;
mod audit;
mod center;
mod distance;
mod effort;
mod explain;
mod index;
pub(crate) mod loads;
mod people;
mod prices;
mod question;
mod service;
mod set_cover;
mod setting;
#[cfg(test)]
mod tests;
mod tuning;

pub use question::Cover;
