//! The options for scenarios, which `contain` and `simulate` share.

use std::path::{Path, PathBuf};

#[cfg(feature = "clap")]
use clap::ValueHint::{AnyPath, DirPath};
use serde::{Deserialize, Serialize};
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::{Chance, Layer, Map, Place, Scenario, refuse};
use spreadlab_formats::internal::read::{message_files, read_chance, read_scenarios};

use crate::given::{Chances, HeldScenario, Numbers, Scenarios, Set};
use crate::inputs::{Inputs, indexed};
use crate::refusal::{Refusal, Subject};

/// What is uncertain.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Scenarios"))]
pub struct ScenarioOptions {
    /// A folder of Cell2Fire results, whose fires are the scenarios
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR", value_hint = DirPath))]
    pub scenarios: Option<Scenarios>,
    /// Other fires, to test the plan on [default: a fresh draw, if scenarios are drawn]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR", value_hint = DirPath))]
    pub test_scenarios: Option<Scenarios>,
    /// Draw scenarios that each start at one of these places
    #[cfg_attr(feature = "clap", arg(long, value_name = "SET"))]
    pub any_source: Vec<Set>,
    /// Draw each scenario's source in proportion to this
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub odds: Option<Numbers>,
    /// The probability that a link carries the spread, or the attribute that holds it
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub chance: Option<Chances>,
    /// A scenario holds only what it reaches by this time with no new wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    pub until: Option<f64>,
    /// How many scenarios to draw, up to 100000 [default: 500]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub samples: Option<usize>,
}

/// The same, with all files read.
pub(crate) struct ScenarioInputs {
    pub scenarios: Option<Vec<Scenario>>,
    pub test_scenarios: Option<Vec<Scenario>>,
    pub any_source: Option<Vec<Place>>,
    pub odds: Option<Layer>,
    pub chance: Option<Chance>,
    pub until: Option<f64>,
    pub samples: Option<usize>,
}

/// Hands some [`ScenarioInputs`] to a `Contain` or a `Simulate`, whose methods have the same names.
macro_rules! with_scenarios {
    ($question:expr, $inputs:expr) => {{
        let mut question = $question;
        if let Some(scenarios) = &$inputs.scenarios {
            question = question.scenarios(scenarios);
        }
        if let Some(scenarios) = &$inputs.test_scenarios {
            question = question.test_scenarios(scenarios);
        }
        if let Some(places) = &$inputs.any_source {
            question = question.any_source(places.iter().copied());
        }
        if let Some(layer) = &$inputs.odds {
            question = question.odds(layer);
        }
        if let Some(chance) = &$inputs.chance {
            question = question.chance(chance.clone());
        }
        if let Some(time) = $inputs.until {
            question = question.until(time);
        }
        if let Some(samples) = $inputs.samples {
            question = question.samples(samples);
        }
        question
    }};
}

pub(crate) use with_scenarios;

impl ScenarioOptions {
    /// Whether anything is uncertain.
    pub fn is_asked(&self) -> bool {
        let draws = !self.any_source.is_empty() || self.odds.is_some() || self.chance.is_some();
        draws || self.scenarios.is_some() || self.until.is_some()
    }

    pub(crate) fn read(
        self,
        inputs: &mut Inputs,
        fill: Option<f64>,
    ) -> Result<ScenarioInputs, Refusal> {
        let chance = self
            .chance
            .map(|given| chance(inputs, given, self.until.is_some()));
        Ok(ScenarioInputs {
            chance: chance
                .transpose()
                .map_err(|fault| Subject::Value("chance").refusal(fault))?,
            scenarios: scenarios(inputs, "scenarios", self.scenarios)?,
            test_scenarios: scenarios(inputs, "test_scenarios", self.test_scenarios)?,
            any_source: inputs.sources("any_source", &self.any_source)?,
            odds: inputs.layer("odds", self.odds, fill)?,
            until: self.until,
            samples: self.samples,
        })
    }
}

fn scenarios(
    inputs: &mut Inputs,
    option: &'static str,
    given: Option<Scenarios>,
) -> Result<Option<Vec<Scenario>>, Refusal> {
    let (map, subject) = (inputs.map(), Subject::Value(option));
    let scenarios = given.map(|given| match given {
        Scenarios::Folder(folder) => in_folder(inputs, subject, &folder),
        Scenarios::Held(list) => {
            let numbered = |(number, own)| {
                held(&map, own).map_err(|fault| fault.within(format_args!("scenario {number}")))
            };
            (1..).zip(&list).map(numbered).collect()
        }
    });
    scenarios
        .transpose()
        .map_err(|fault| subject.refusal(fault))
}

fn in_folder(inputs: &mut Inputs, subject: Subject, folder: &Path) -> Fallible<Vec<Scenario>> {
    inputs.files.note(folder);
    let files = message_files(&inputs.files.store, folder)?;
    for file in &files {
        inputs.files.note(file);
    }
    let (scenarios, doubt) = read_scenarios(&inputs.reading, &inputs.map(), &files)?;
    inputs.warn_all(Some(subject), Some(folder), doubt.as_slice())?;
    Ok(scenarios)
}

fn held(map: &Map, scenario: &HeldScenario) -> Fallible<Scenario> {
    let sources = indexed(map, &scenario.sources)?.places;
    Ok(Scenario::new(sources, links(map, &scenario.ends)?).weight(scenario.weight))
}

/// The links with these `ends`, two in turn.
fn links(map: &Map, ends: &[u64]) -> Fallible<Vec<(Place, Place)>> {
    let ends = indexed(map, ends)?.places;
    Ok(ends
        .as_chunks()
        .0
        .iter()
        .map(|&[from, to]| (from, to))
        .collect())
}

fn chance(inputs: &mut Inputs, given: Chances, has_horizon: bool) -> Fallible<Chance> {
    let map = inputs.map();
    let name = match given {
        Chances::Same(chance) => return Ok(chance.into()),
        Chances::Each { ends, chances } => {
            // A link outside the largest part is none of the map's.
            let place = |index: u64| map.place(usize::try_from(index).ok()?);
            let link =
                |(&[from, to], chance): (&[u64; 2], f64)| Some((place(from)?, place(to)?, chance));
            return Ok(
                Vec::from_iter(ends.as_chunks().0.iter().zip(chances).filter_map(link)).into(),
            );
        }
        Chances::Attribute(name) => name,
    };
    let file: Option<PathBuf> = inputs.loaded.inputs.first().cloned();
    let Some(file) =
        file.filter(|file| inputs.files.store.is_file(file) && !file.starts_with("/dev"))
    else {
        refuse!(
            "{} is no number from 0 to 1, and an attribute can only be read if the map is a file",
            quoted(&name)
        );
    };
    inputs.files.note(&file);
    let (chance, doubt) = read_chance(&inputs.reading, &map, &file, &name)?;
    let is_time = data(&map)
        .provenance
        .weight
        .as_ref()
        .is_some_and(|weight| weight.eq_ignore_ascii_case(&name));
    let as_time = (has_horizon && is_time).then(|| {
        format!("{} is also taken for the links' times; name those (--weight), or only the ends (--columns)", quoted(&name))
    });
    let warnings = Vec::from_iter(doubt.into_iter().chain(as_time));
    inputs.warn_all(Some(Subject::Value("chance")), None, &warnings)?;
    Ok(chance)
}
