//! Where a result goes.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_render::internal::files::{check_output, save};
use spreadlab_render::internal::output::Output;

use super::terminal;
use crate::{Map, Report};

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Draw the result in the terminal (on standard error with --json)
    #[arg(long)]
    show: bool,
    /// Save the result as .json, .csv, .svg, .png, .gif, .html, .tif, .asc or .geojson; may be
    /// repeated
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Show no progress
    #[arg(long)]
    pub quiet: bool,
}

impl OutputArgs {
    /// Whether the plain text is all that is asked for.
    pub fn is_plain(&self) -> bool {
        !self.json && !self.show && self.out.is_empty()
    }

    /// Refuses files that could not be saved, before any time is spent.
    pub fn check(&self, map: &Map, inputs: &[PathBuf]) -> Fallible<()> {
        for path in &self.out {
            if let Some(doubt) = check_output(map, Output::Result, path, inputs)? {
                terminal::tell(&format!("warning: {}: {doubt}", path.display()));
            }
        }
        Ok(())
    }

    /// Prints `plain` or the JSON, and saves the files. One that fails does not cost the others.
    pub fn deliver(&self, report: &Report, plain: impl FnOnce() -> String) -> Fallible<()> {
        let drawing = if self.show {
            terminal::drawing(report)
        } else {
            String::new()
        };
        let mut delivered = if self.json {
            // If standard error is closed, the result still goes out.
            _ = anstream::stderr().write_all(drawing.as_bytes());
            terminal::print(&(report.json() + "\n"))
        } else {
            terminal::print(&(plain() + &drawing))
        };
        for path in &self.out {
            let saved = save(report, Output::Result, path);
            delivered = delivered.and(saved);
        }
        delivered
    }
}
