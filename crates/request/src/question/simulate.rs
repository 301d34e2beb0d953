//! The request for `simulate`.

use std::path::PathBuf;

#[cfg(feature = "clap")]
use clap::ValueHint::AnyPath;
use serde::{Deserialize, Serialize};
use spreadlab_core::Simulate;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_formats::Saved;
use spreadlab_formats::internal::saved;

use crate::answered::Answered;
use crate::files::Files;
use crate::front_end::Warning;
use crate::given::{Numbers, Plan, Set};
use crate::inputs::Unread;
use crate::load::Part;
use crate::refusal::{Refusal, Subject};
use crate::report_options::ReportOptions;
use crate::scenario_options::{ScenarioOptions, with_scenarios};

/// What happens with these sources and walls?
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct SimulateRequest {
    /// Where the spread starts [default: those of --plan, or the 2-cells of a 0/1/2 grid]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub source: Vec<Set>,
    /// Walls to try, besides those of --plan
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub wall: Vec<Set>,
    /// New sites to try, besides those of --plan. The sources are then the sites that exist
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub site: Vec<Set>,
    /// A saved result, whose walls and sites are used
    #[cfg_attr(feature = "clap", arg(long, value_name = "RESULT.json", value_hint = AnyPath))]
    pub plan: Option<Plan>,
    /// The places that the time waits for [default: those of --plan, or whatever is reached]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub target: Vec<Set>,
    /// What each place is worth [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub values: Option<Numbers>,
    /// What a wall or a site costs on each place [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub costs: Option<Numbers>,
    /// How long it takes to enter each cell of a grid [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub delay: Option<Numbers>,
    /// The number for entries that a layer lacks
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub fill: Option<f64>,
    /// Time the trip from each place to a source
    // If it is not given, the plan's direction holds.
    #[cfg_attr(
        feature = "clap",
        arg(long, num_args = 0, default_missing_value = "true")
    )]
    pub toward_sites: Option<bool>,
    /// A place with a wall keeps its value, as a vaccinated person does
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_walls: bool,
    /// What is uncertain.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub uncertainty: ScenarioOptions,
    /// The seed that scenarios are drawn by
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "N", default_value_t, help_heading = "Scenarios")
    )]
    pub seed: u64,
    /// How to tell the result.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub report: ReportOptions,
}

impl SimulateRequest {
    pub(crate) fn answer(self, mut unread: Unread<'_>) -> Result<Answered, Refusal> {
        let in_plan = |fault| Subject::Plan.refusal(fault);
        let plan = self.plan.map(|plan| Opened::new(plan, &mut unread.files));
        let plan = plan.transpose().map_err(in_plan)?;
        let mut inputs = unread.load(match &plan {
            Some(plan) if saved::has_strong_part(&plan.saved) => Part::Strong,
            _ => Part::Weak,
        })?;
        let map = inputs.map();
        let mut question = Simulate::new(&map);
        if let Some(Opened { saved, file }) = &plan {
            question = saved::simulate(saved, &map).map_err(in_plan)?;
            for text in saved.warnings(&map) {
                inputs.warn(Warning {
                    subject: Some(Subject::Plan),
                    file: file.as_deref(),
                    text: &text,
                })?;
            }
        }
        if let Some(toward_sites) = self.toward_sites {
            question = question.toward_sites(toward_sites);
        }
        if let Some(places) = inputs.sources("source", &self.source)? {
            question = question.sources(places);
        }
        if let Some(places) = inputs.set("wall", &self.wall)? {
            question = question.walls(places);
        }
        if let Some(places) = inputs.set("site", &self.site)? {
            question = question.sites(places);
        }
        if let Some(places) = inputs.set("target", &self.target)? {
            question = question.targets(places);
        }
        let values = inputs.layer("values", self.values, self.fill)?;
        if let Some(layer) = &values {
            question = question.values(layer);
        }
        let costs = inputs.layer("costs", self.costs, self.fill)?;
        if let Some(layer) = &costs {
            question = question.costs(layer);
        }
        let delay = inputs.layer("delay", self.delay, self.fill)?;
        if let Some(layer) = &delay {
            question = question.delay(layer);
        }
        if self.keep_walls {
            question = question.keep_walls(true);
        }
        inputs.report(self.report, self.uncertainty.is_asked())?;
        let scenarios = self.uncertainty.read(&mut inputs, self.fill)?;
        inputs.check_fill(self.fill, &[&values, &costs, &delay, &scenarios.odds])?;
        if self.toward_sites == Some(true) && delay.is_none() {
            inputs.check_toward_sites()?;
        }
        inputs.simulate(&with_scenarios!(question.seed(self.seed), scenarios))
    }
}

/// A plan, and the file that it was read from.
struct Opened {
    saved: Saved,
    file: Option<PathBuf>,
}

impl Opened {
    fn new(plan: Plan, files: &mut Files) -> Fallible<Self> {
        Ok(match plan {
            Plan::Held(saved) => Self {
                saved: *saved,
                file: None,
            },
            Plan::File(path) => {
                files.note(&path);
                Self {
                    saved: saved::read(&files.store, &path)?,
                    file: Some(path),
                }
            }
        })
    }
}
