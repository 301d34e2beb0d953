//! The options that say how a result is told, which all questions share.

use std::path::{Path, PathBuf};

#[cfg(feature = "clap")]
use clap::ValueHint::{AnyPath, FilePath};
use serde::{Deserialize, Serialize};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::{Layer, Map, refuse};
use spreadlab_render::Report;
use spreadlab_render::internal::output::Output;

use crate::given::{Numbers, optional_path};

/// The user's words, the figures to add, and the files for the next tool.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Report"))]
pub struct ReportOptions {
    /// The heading of the text, the pictures and the page
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    /// What times are measured in, such as min. It converts nothing
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub time_unit: Option<String>,
    /// What values are measured in, such as people
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub value_unit: Option<String>,
    /// Count the value that is reached by each of these times, with the plan and without
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "T1,T2,...", value_delimiter = ',')
    )]
    pub bands: Vec<f64>,
    /// Give the figures for each zone of this layer, which may hold names
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", value_hint = AnyPath))]
    pub zones: Option<Numbers>,
    /// Save when each cell is reached, or with scenarios its chance, as .tif or .asc
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = FilePath))]
    #[serde(deserialize_with = "optional_path")]
    pub out_times: Option<PathBuf>,
    /// Save a row for each site, with its id and name, as .csv or .geojson
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = FilePath))]
    #[serde(deserialize_with = "optional_path")]
    pub out_sites: Option<PathBuf>,
    /// Save the walls as .geojson lines, with their length and cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = FilePath))]
    #[serde(deserialize_with = "optional_path")]
    pub out_lines: Option<PathBuf>,
}

/// A file for the next tool.
#[derive(Clone, Debug)]
pub struct Export {
    /// The option that names it.
    pub option: &'static str,
    /// What it is to hold.
    pub output: Output,
    /// Where it goes.
    pub path: PathBuf,
}

impl ReportOptions {
    /// The files that are asked for.
    pub fn exports(&self) -> Vec<Export> {
        let options = [
            ("out_times", Output::Times, &self.out_times),
            ("out_sites", Output::Sites, &self.out_sites),
            ("out_lines", Output::Lines, &self.out_lines),
        ];
        let export = |(option, output, path): (_, _, &Option<PathBuf>)| {
            let path = path.clone()?;
            Some(Export {
                option,
                output,
                path,
            })
        };
        options.into_iter().filter_map(export).collect()
    }

    pub(crate) fn check_bands(&self, has_scenarios: bool) -> Fallible<()> {
        if let Some(time) = self
            .bands
            .iter()
            .find(|time| !(0.0..f64::INFINITY).contains(*time))
        {
            refuse!(option: "bands", "a band (--bands) ends at {time}, but that must be a number, 0 or more");
        }
        if has_scenarios && !self.bands.is_empty() {
            refuse!(
                option: "bands",
                "scenarios have no one time for a place, so they take no --bands; \
                 to see what is reached by some time, end them there (--until)"
            );
        }
        Ok(())
    }
}

/// Refuses zones that say nothing of `map`.
pub(crate) fn check_zones(map: &Map, zones: &Layer) -> Fallible<()> {
    let (numbers, size) = (zones.numbers(), map.layer_len());
    if numbers.len() != size {
        refuse!(
            "the zones have {} entries, but the map has {size}",
            numbers.len()
        );
    }
    if map.places().all(|place| numbers[place.index()].is_nan()) {
        refuse!(option: "zones", "no place of the map lies in any of the zones (--zones)");
    }
    Ok(())
}

/// Refuses an export whose file is one of the `others` that are written.
pub fn check_distinct<'a>(
    export: &Export,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> Fallible<()> {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_real_folder)
    };
    let own = resolved(&export.path);
    if own.is_some() && others.into_iter().any(|other| resolved(other) == own) {
        let fault = Fault::input("two outputs have this name, and one would replace the other");
        return Err(fault.in_file(&export.path));
    }
    Ok(())
}

/// The words and the figures of a report, with the zones read.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "pickle", derive(Serialize, Deserialize))]
pub struct Telling {
    pub(crate) title: Option<String>,
    pub(crate) time_unit: Option<String>,
    pub(crate) value_unit: Option<String>,
    pub(crate) bands: Vec<f64>,
    pub(crate) zones: Option<Layer>,
}

impl Telling {
    pub(crate) fn applied_to<'a>(&'a self, mut report: Report<'a>) -> Report<'a> {
        if let Some(title) = &self.title {
            report = report.title(title);
        }
        if let Some(name) = &self.time_unit {
            report = report.time_unit(name);
        }
        if let Some(name) = &self.value_unit {
            report = report.value_unit(name);
        }
        if let Some(layer) = &self.zones {
            report = report.zones(layer);
        }
        report.bands(self.bands.iter().copied())
    }
}
