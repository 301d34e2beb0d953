//! The request for `cover`.

#[cfg(feature = "clap")]
use clap::ValueHint::AnyPath;
use serde::{Deserialize, Serialize};
use spreadlab_core::Cover;
use spreadlab_core::internal::objective::Question as Asked;

use crate::answered::Answered;
#[cfg(feature = "clap")]
use crate::given::fraction;
use crate::given::{Numbers, Set};
use crate::inputs::Unread;
use crate::load::Part;
use crate::refusal::Refusal;
use crate::report_options::ReportOptions;
use crate::search_options::SearchOptions;

/// From which sites is everything reached soonest?
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct CoverRequest {
    /// The most new sites. Alone, it asks for the least time
    #[cfg_attr(feature = "clap", arg(long, value_name = "M"))]
    pub count: Option<usize>,
    /// The time to reach targets in. Alone, it asks for the fewest sites; with --count, for the most value
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    pub within: Option<f64>,
    /// Ask for the least mean time, weighted by value
    #[cfg_attr(feature = "clap", arg(long))]
    pub mean: bool,
    /// Reach only this share of the value, such as 0.95 or 95%
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", value_parser = fraction))]
    pub share: Option<f64>,
    /// What each target is worth, such as its people [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub values: Option<Numbers>,
    /// What a site costs on each candidate [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub costs: Option<Numbers>,
    /// The most that the new sites may cost, in place of --count
    #[cfg_attr(feature = "clap", arg(long, value_name = "B"))]
    pub budget: Option<f64>,
    /// Where new sites may stand [default: everywhere, or the 2-cells of a 0/1/2 grid]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub candidate: Vec<Set>,
    /// Places that are taken out of the candidates
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub no_site: Vec<Set>,
    /// What must be reached [default: everything, or the 0-cells of a 0/1/2 grid]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub target: Vec<Set>,
    /// Sites that exist already and are not counted
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub source: Vec<Set>,
    /// Places that nothing crosses
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub wall: Vec<Set>,
    /// How long it takes to enter each cell of a grid [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub delay: Option<Numbers>,
    /// The number for entries that a layer lacks
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub fill: Option<f64>,
    /// Time the trip from each target to its site, as for a clinic
    #[cfg_attr(feature = "clap", arg(long))]
    pub toward_sites: bool,
    /// Drop the targets that no site could reach, and report them
    #[cfg_attr(feature = "clap", arg(long))]
    pub skip_unreachable: bool,
    /// How to search.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: SearchOptions,
    /// How to tell the result.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub report: ReportOptions,
}

impl CoverRequest {
    pub(crate) fn answer(self, unread: Unread<'_>) -> Result<Answered, Refusal> {
        for export in self.report.exports() {
            export.output.check(Asked::Cover)?;
        }
        let mut inputs = unread.load(Part::Strong)?;
        let map = inputs.map();
        let mut question = Cover::new(&map)
            .mean(self.mean)
            .toward_sites(self.toward_sites)
            .skip_unreachable(self.skip_unreachable);
        if let Some(count) = self.count {
            question = question.count(count);
        }
        if let Some(within) = self.within {
            question = question.within(within);
        }
        if let Some(share) = self.share {
            question = question.share(share);
        }
        if let Some(budget) = self.budget {
            question = question.budget(budget);
        }
        if let Some(step) = self.search.curve_step()? {
            question = question.curve(step);
        }
        if let Some(places) = inputs.set("candidate", &self.candidate)? {
            question = question.candidates(places);
        }
        if let Some(places) = inputs.set("no_site", &self.no_site)? {
            question = question.no_sites(places);
        }
        if let Some(places) = inputs.set("target", &self.target)? {
            question = question.targets(places);
        }
        if let Some(places) = inputs.set("source", &self.source)? {
            question = question.sources(places);
        }
        if let Some(places) = inputs.set("wall", &self.wall)? {
            question = question.walls(places);
        }
        let delay = inputs.layer("delay", self.delay, self.fill)?;
        if let Some(layer) = &delay {
            question = question.delay(layer);
        }
        let values = inputs.layer("values", self.values, self.fill)?;
        if let Some(layer) = &values {
            question = question.values(layer);
        }
        let costs = inputs.layer("costs", self.costs, self.fill)?;
        if let Some(layer) = &costs {
            question = question.costs(layer);
        }
        inputs.report(self.report, false)?;
        inputs.check_fill(self.fill, &[&delay, &values, &costs])?;
        if self.toward_sites && delay.is_none() {
            inputs.check_toward_sites()?;
        }
        inputs.search(&question, &self.search)
    }
}
