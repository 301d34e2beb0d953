//! The request for `contain`.

#[cfg(feature = "clap")]
use clap::ValueHint::AnyPath;
use serde::{Deserialize, Serialize};
use spreadlab_core::Contain;
use spreadlab_core::internal::objective::Question as Asked;

use crate::answered::Answered;
use crate::given::{Numbers, Set};
use crate::inputs::Unread;
use crate::load::Part;
use crate::refusal::Refusal;
use crate::report_options::ReportOptions;
use crate::scenario_options::{ScenarioOptions, with_scenarios};
use crate::search_options::SearchOptions;

/// Which walls keep the most safe?
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ContainRequest {
    /// The most that the new walls may cost. Without it: the cheapest walls for --protect
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub budget: Option<f64>,
    /// Where the spread starts [default: the 2-cells of a 0/1/2 grid]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub source: Vec<Set>,
    /// What each place is worth [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub values: Option<Numbers>,
    /// What a wall costs on each place [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub costs: Option<Numbers>,
    /// The number for entries that a layer lacks
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub fill: Option<f64>,
    /// Places where no wall may be built
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub no_wall: Vec<Set>,
    /// Walls that stand already and cost nothing
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub wall: Vec<Set>,
    /// Places that must stay safe
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub protect: Vec<Set>,
    /// A place with a wall keeps its value, as a vaccinated person does
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_walls: bool,
    /// How long it takes to enter each cell of a grid, for --until [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub delay: Option<Numbers>,
    /// What is uncertain.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub uncertainty: ScenarioOptions,
    /// How to search.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: SearchOptions,
    /// How to tell the result.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub report: ReportOptions,
}

impl ContainRequest {
    pub(crate) fn answer(self, unread: Unread<'_>) -> Result<Answered, Refusal> {
        for export in self.report.exports() {
            export.output.check(Asked::Contain)?;
        }
        let mut inputs = unread.load(Part::Weak)?;
        let map = inputs.map();
        let mut question = Contain::new(&map).keep_walls(self.keep_walls);
        if let Some(budget) = self.budget {
            question = question.budget(budget);
        }
        if let Some(step) = self.search.curve_step()? {
            question = question.curve(step);
        }
        if let Some(places) = inputs.sources("source", &self.source)? {
            question = question.sources(places);
        }
        if let Some(places) = inputs.set("wall", &self.wall)? {
            question = question.walls(places);
        }
        if let Some(places) = inputs.set("no_wall", &self.no_wall)? {
            question = question.no_walls(places);
        }
        if let Some(places) = inputs.set("protect", &self.protect)? {
            question = question.protect(places);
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
        inputs.report(self.report, self.uncertainty.is_asked())?;
        let scenarios = self.uncertainty.read(&mut inputs, self.fill)?;
        inputs.check_fill(self.fill, &[&values, &costs, &delay, &scenarios.odds])?;
        inputs.search(&with_scenarios!(question, scenarios), &self.search)
    }
}
