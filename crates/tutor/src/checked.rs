//! The outcome of a check, and the files that it can be saved as.

use std::fmt;
use std::path::{Path, PathBuf};

use spreadlab_core::Result;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_puzzle::Lang;
use spreadlab_puzzle::judge::Verdict;
use spreadlab_render::internal::files::{check_writable, replace_file};
use spreadlab_render::internal::output::{Kind, Output};
use spreadlab_render::internal::text::json_line;

use crate::findings::Findings;
use crate::{json, page, say, text};

/// What a [`Check`](crate::Check) found. It displays as the command's report.
#[derive(Debug)]
pub struct Checked(pub(crate) Findings);

impl Checked {
    /// Whether every program passed.
    pub fn accepted(&self) -> bool {
        self.0
            .entries
            .iter()
            .all(|entry| entry.verdict() == Some(Verdict::Accepted))
    }

    /// The verdicts as one line of JSON.
    pub fn json(&self) -> String {
        json_line(&json::all(&self.0))
    }

    /// Writes the report as `.html` or `.csv`.
    ///
    /// # Errors
    /// If the extension is another, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(self, path.as_ref())?)
    }

    /// Saves each failing board and its answer in `folder`, as `counterexample-N.in` and `.out`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save_counterexamples(&self, folder: impl AsRef<Path>) -> Result<()> {
        Ok(save_failures(self, folder.as_ref()).map(drop)?)
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::terminal(&self.0))
    }
}

/// Whether some program could not be checked.
pub fn has_errors(checked: &Checked) -> bool {
    checked
        .0
        .entries
        .iter()
        .any(|entry| entry.verdict().is_none())
}

fn kind(path: &Path, lang: Lang) -> Fallible<Kind> {
    match Kind::of(Output::Result, path) {
        Ok(kind @ (Kind::Html | Kind::Csv)) => Ok(kind),
        _ => Err(Fault::input(say::bad_report(lang)).in_file(path)),
    }
}

/// Checks, before any time is spent, that `reports` and a `folder` of failures can be written.
pub fn check_output(reports: &[PathBuf], folder: Option<&Path>, lang: Lang) -> Fallible<()> {
    if let Some(folder) = folder {
        check_writable(&free_name(folder)?)?;
    }
    for path in reports {
        kind(path, lang)?;
        check_writable(path)?;
    }
    Ok(())
}

/// [`Checked::save`], with the fields of its error.
pub fn save(Checked(findings): &Checked, path: &Path) -> Fallible<()> {
    match kind(path, findings.lang)? {
        Kind::Csv => replace_file(path, &text::csv(findings)?),
        _ => replace_file(path, page::html(findings).as_bytes()),
    }
}

/// [`Checked::save_counterexamples`]. Returns a line that tells of each.
pub fn save_failures(Checked(findings): &Checked, folder: &Path) -> Fallible<Vec<String>> {
    let mut lines = Vec::new();
    for failure in findings.entries.iter().filter_map(|entry| entry.failure()) {
        let input = free_name(folder)?;
        let answer = format!("{}\n", failure.shown.expected.value);
        replace_file(&input.with_extension("out"), answer.as_bytes())?;
        replace_file(&input, failure.shown.board.to_string().as_bytes())?;
        lines.push(say::saved(findings.lang, input.display()));
    }
    Ok(lines)
}

/// The first `counterexample-N.in` of which neither file exists. It makes the folder.
fn free_name(folder: &Path) -> Fallible<PathBuf> {
    std::fs::create_dir_all(folder).map_err(|error| Fault::io("make", &error).in_file(folder))?;
    let mut names = (1u64..).map(|number| folder.join(format!("counterexample-{number}.in")));
    let is_free = |input: &PathBuf| !input.exists() && !input.with_extension("out").exists();
    Ok(names.find(is_free).unwrap_or_default())
}
