//! The public way into every kind of output.

use std::fmt;
use std::path::Path;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::printable;
use spreadlab_core::{Layer, Map, Outcome, Result, Spread};
use spreadlab_formats::Point;
use spreadlab_formats::internal::schema::Record;
use spreadlab_puzzle::{Lang, Problem};

use crate::output::{Kind, Output};
use crate::scene::Scene;
use crate::subject::{Subject, Units};
use crate::text::{board, json, summary, terminal};
use crate::{files, page, picture};

/// Shows or saves a result. It displays as the few lines that the command line prints.
///
/// ```
/// # mod spreadlab { pub use spreadlab_render::*; pub use spreadlab_core::*; }
/// use spreadlab::{Contain, Map, Report, Search};
/// let map = Map::grid(1, 5, vec![true; 5])?;
/// let question = Contain::new(&map).sources([map.cell(0, 0)?]).budget(1.0);
/// let outcome = question.solve(Search::new())?;
/// let report = Report::new(&map, &outcome).named("corridor");
/// assert!(report.to_string().starts_with("Safe: 3 (proven best)"));
/// assert!(report.json().contains(r#""plan":[[0,1]]"#));
/// assert!(report.drawing(80, false).starts_with("S W . . ."));
/// assert!(report.svg()?.starts_with("<svg") && report.html().contains("corridor"));
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a>(Subject<'a>);

impl<'a> Report<'a> {
    /// The report of a search on `map`.
    pub fn new(map: &'a Map, outcome: &'a Outcome) -> Self {
        let mut report = Self::of_spread(map, &outcome.spread);
        report.0.outcome = Some(outcome);
        report
    }

    /// The report of a simulation on `map`.
    pub fn of_spread(map: &'a Map, spread: &'a Spread) -> Self {
        Self(Subject::new(map, spread))
    }

    /// Names the map in titles.
    pub fn named(mut self, name: &str) -> Self {
        self.0.name = printable(name);
        self
    }

    /// Gives the report the points that the question's sets were read from, so that it can call
    /// sites by their names.
    pub fn points(mut self, points: &'a [Point]) -> Self {
        self.0.set_points(points);
        self
    }

    /// Sets the heading of the text, the pictures and the page.
    pub fn title(mut self, title: &str) -> Self {
        self.0.title = Some(printable(title.trim())).filter(|title| !title.is_empty());
        self
    }

    /// Names the unit of the times, such as `min`. It converts nothing.
    pub fn time_unit(mut self, name: &str) -> Self {
        self.0.units.time = printable(name.trim());
        self
    }

    /// Names the unit of the values, such as `people`.
    pub fn value_unit(mut self, name: &str) -> Self {
        self.0.units.value = printable(name.trim());
        self
    }

    /// Counts the value that is reached by each of these times, with the plan and without it.
    /// Scenarios have no times, and so no bands. A time that is not a number, 0 or more, is left out.
    ///
    /// ```
    /// # mod spreadlab { pub use spreadlab_render::*; pub use spreadlab_core::*; }
    /// use spreadlab::{Layer, Map, Report, Simulate};
    /// // S . . W .
    /// let map = Map::grid(1, 5, vec![true; 5])?;
    /// let spread = Simulate::new(&map).sources([map.cell(0, 0)?]).walls([map.cell(0, 3)?]).run()?;
    /// let zones = Layer::new(vec![0.0, 0.0, 1.0, 1.0, 1.0]).labels(["West", "East"]);
    /// let text = Report::of_spread(&map, &spread).bands([1.0, 3.0]).zones(&zones).time_unit("h").to_string();
    /// let row = text.lines().find(|line| line.trim().starts_with("By 3 h")).unwrap();
    /// assert!(row.contains("3 (60.0%)") && row.ends_with("4 (80.0%)") && text.contains("East"));
    /// # Ok::<(), spreadlab::Error>(())
    /// ```
    pub fn bands(mut self, times: impl IntoIterator<Item = f64>) -> Self {
        let is_time = |time: &f64| (0.0..f64::INFINITY).contains(time);
        let mut bands = Vec::from_iter(times.into_iter().filter(is_time));
        bands.sort_by(f64::total_cmp);
        bands.dedup();
        if self.0.spread.risk.is_none() {
            self.0.bands = bands;
        }
        self
    }

    /// Gives the figures for each zone: the places that have one number in this layer.
    pub fn zones(mut self, layer: &'a Layer) -> Self {
        self.0.zones = Some(layer);
        self
    }

    /// Shows the outcome of a board of `problem` in the puzzle's own words.
    pub fn puzzle(mut self, problem: Problem, lang: Lang) -> Self {
        self.0.puzzle = Some((problem, lang));
        self
    }

    /// The result as one line of JSON.
    pub fn json(&self) -> String {
        json::line(&json::record(&self.0))
    }

    /// A drawing of a grid for a terminal that is `width` characters wide, with a legend. It is
    /// readable without `colour`.
    pub fn drawing(&self, width: usize, colour: bool) -> String {
        match self.0.figure() {
            Some((figure, lang)) => board::draw(&figure, lang, width, colour),
            None => terminal::draw(&Scene::new(&self.0), width, colour),
        }
    }

    /// A picture as SVG. A map without coordinates gets a diagram.
    ///
    /// # Errors
    /// None: every map can be drawn.
    pub fn svg(&self) -> Result<String> {
        Ok(picture::svg(&Scene::new(&self.0)))
    }

    /// A web page in one file that works offline.
    pub fn html(&self) -> String {
        page::html(&Scene::new(&self.0))
    }

    /// Writes the file that the extension of `path` asks for: `.json`, `.csv`, `.svg`, `.png`,
    /// `.gif`, `.html`, `.tif`, `.asc` or `.geojson`. An existing file is replaced whole or not at
    /// all.
    ///
    /// # Errors
    /// If the extension is unknown or does not go with the map, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(self, Output::Result, path.as_ref())?)
    }

    /// Writes when each cell is reached, or with scenarios its chance of that, as `.tif` or `.asc`.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn out_times(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(self, Output::Times, path.as_ref())?)
    }

    /// Writes a row for each site, as `.csv` or `.geojson`. Those of a simulation are its sources.
    ///
    /// # Errors
    /// As for [`save`](Self::save), and if this is the result of `contain`.
    pub fn out_sites(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(self, Output::Sites, path.as_ref())?)
    }

    /// Writes the plan's walls as `.geojson` lines, each with its length and its cost.
    ///
    /// # Errors
    /// As for [`save`](Self::save), and if this is the result of `cover`.
    pub fn out_lines(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(self, Output::Lines, path.as_ref())?)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.0.title {
            writeln!(f, "{title}")?;
        }
        for line in summary::lines(&self.0)
            .iter()
            .chain(&summary::details(&self.0))
        {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

/// What [`Report::json`] writes.
pub fn record(report: &Report) -> Record {
    json::record(&report.0)
}

/// The content of a file of this `kind`.
pub fn render(report: &Report, kind: Kind) -> Fallible<Vec<u8>> {
    kind.render(&report.0)
}

/// [`Report::save`] and its kin, with the fields of their errors.
pub fn save(report: &Report, output: Output, path: &Path) -> Fallible<()> {
    files::save(&report.0, output, path)
}

/// The report for a viewer that has its map: the spreads, the words, the tables and the curve.
pub fn result_data(report: &Report) -> page::result::ResultData {
    page::result::ResultData::of(&Scene::new(&report.0))
}

/// What the report's times and values are measured in.
pub fn units<'a>(report: &'a Report) -> &'a Units {
    &report.0.units
}

/// The same report about the `outcome` so far of a search that is still running.
pub fn running<'a>(mut report: Report<'a>, outcome: &'a Outcome) -> Report<'a> {
    (report.0.spread, report.0.outcome) = (&outcome.spread, Some(outcome));
    report.0.is_running = true;
    report
}
