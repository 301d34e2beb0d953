//! One typed [`Request`], and the one place where it becomes a map, a question and an answer.
//!
//! A front end fills the request in, through clap or through serde, and implements [`FrontEnd`] to
//! hear of warnings and progress. A field's name is its flag and its Python keyword, and its doc
//! comment is the flag's help.
//!
//! This crate is internal, and may change at any time.

mod answered;
mod files;
mod front_end;
mod given;
mod inputs;
mod keywords;
mod load;
mod map_options;
mod puzzle;
mod question;
mod refusal;
mod report_options;
mod request;
mod scenario_options;
mod search_options;
#[cfg(test)]
mod tests;

pub use answered::{Answered, Content};
pub use files::input_path;
pub use front_end::{FrontEnd, Warning};
pub use given::{Chances, HeldScenario, Numbers, Plan, Runs, Scenarios, Set};
pub use keywords::{fault_with_keywords, flag, with_keywords};
pub use load::{Loaded, Source, load};
pub use map_options::{Decimal, MapOptions, Neighbours, Units};
pub use puzzle::{Method, PuzzleOptions};
pub use question::{ContainRequest, CoverRequest, SimulateRequest};
pub use refusal::{Needs, Refusal, Subject};
pub use report_options::{Export, ReportOptions, Telling, check_distinct};
pub use request::{Question, Request};
pub use scenario_options::ScenarioOptions;
pub use search_options::{SearchOptions, TimeLimit};
