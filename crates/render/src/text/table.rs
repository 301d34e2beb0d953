//! The tables of a result, which the text and the page share.

use spreadlab_core::internal::objective::{Direction, Meaning};
use spreadlab_core::{Objective, Outcome, Place, Site, Stat};
use unicode_width::UnicodeWidthStr;

use crate::length::Ruler;
use crate::lines::lines;
use crate::subject::Subject;
use crate::words::{deadline, figure, figure_by, number};

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 60;

/// Words and numbers under a header.
pub struct Table {
    /// The names of the columns.
    pub header: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<String>>,
    /// For a table of sites or walls, the places of each row. Otherwise empty.
    pub(crate) places: Vec<Vec<Place>>,
    /// How many columns at the start hold words.
    pub(crate) labels: usize,
    /// Whether the last column does too.
    pub(crate) ends_in_words: bool,
}

impl Table {
    /// A table with a fixed number of columns.
    pub fn new<const COLUMNS: usize>(
        header: [impl ToString; COLUMNS],
        rows: impl Iterator<Item = [String; COLUMNS]>,
    ) -> Self {
        Self {
            rows: rows.map(Vec::from).collect(),
            ends_in_words: true,
            ..Self::empty(header)
        }
    }

    pub(crate) fn empty(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: Vec::new(),
            places: Vec::new(),
            labels: 1,
            ends_in_words: false,
        }
    }

    /// Adds a column, unless none of its `cells` is known.
    fn column(&mut self, name: String, cells: impl Iterator<Item = Option<String>>) {
        let cells = Vec::from_iter(cells);
        if cells.iter().any(Option::is_some) {
            self.header.push(name);
            for (row, cell) in self.rows.iter_mut().zip(cells) {
                row.push(cell.unwrap_or_else(|| "-".to_owned()));
            }
        }
    }

    /// The header and up to `most` rows as indented lines. Words are aligned to the left, and
    /// numbers to the right.
    pub fn aligned(&self, most: usize) -> Vec<String> {
        let shown = || std::iter::once(&self.header).chain(self.rows.iter().take(most));
        let widths = Vec::from_iter((0..self.header.len()).map(|column| {
            let widest = shown().map(|row| row[column].width()).max();
            widest.unwrap_or(0).min(WIDEST_COLUMN)
        }));
        let mut lines = Vec::new();
        for row in shown() {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                line += &if column + 1 == row.len() && self.ends_in_words {
                    format!("  {cell}")
                } else if column < self.labels {
                    format!("  {cell}{padding}")
                } else {
                    format!("  {padding}{cell}")
                };
            }
            lines.push(line.trim_end().to_owned());
        }
        if self.rows.len() > most {
            let more = self.rows.len() - most;
            lines.push(format!("  and {more} more (see --json)"));
        }
        lines
    }
}

/// The name of a column with its unit, which may be empty.
pub(crate) fn headed(name: &str, unit: &str) -> String {
    if unit.is_empty() {
        name.to_owned()
    } else {
        format!("{name} ({unit})")
    }
}

/// The sites by their numbers, and by the user's names.
pub(crate) fn sites(subject: &Subject) -> Table {
    let sites = subject.sites();
    let units = &subject.units;
    let rows = (1..).zip(sites.iter());
    let rows =
        rows.map(|(number, site): (usize, _)| [number.to_string(), subject.full_label(site.place)]);
    let mut table = Table::new(["No.", "Site"], rows);
    table.labels = 2;
    table.places = sites.iter().map(|site| vec![site.place]).collect();
    let mut add = |name: String, of: &dyn Fn(&Site) -> Option<f64>| {
        table.column(name, sites.iter().map(|site| of(site).map(figure)));
    };
    add("Targets".to_owned(), &|site| {
        site.value.is_none().then_some(site.served as f64)
    });
    add(headed("Value", &units.value), &|site| site.value);
    let gain_unit = match subject.outcome {
        Some(outcome) if outcome.objective == Objective::Mean => &units.time,
        _ => &units.value,
    };
    add(headed("Own gain", gain_unit), &|site| site.gain);
    // Where only some targets must be in time, the others say nothing of a site.
    let has_coverage = subject.outcome.is_some_and(|it| it.coverage.is_some());
    let worst = sites
        .iter()
        .map(|site| (!has_coverage).then(|| deadline(site.time)));
    table.column(headed("Worst time", &units.time), worst);
    let cost = |site: &Site| {
        subject
            .cost(site.place)
            .filter(|_| !site.existing)
            .map(figure)
    };
    table.column("Cost".to_owned(), sites.iter().map(cost));
    let kind = |site: &Site| Some(if site.existing { "existing" } else { "new" }.to_owned());
    table.column("Kind".to_owned(), sites.iter().map(kind));
    table
}

/// The walls of the plan: on a grid each line of them, and on a network each by itself.
pub(crate) fn walls(subject: &Subject) -> Table {
    let (map, plan) = (subject.map, subject.plan());
    let mut table;
    if map.shape().is_some() {
        let lines = lines(map, &plan);
        let rows = (1..).zip(&lines).map(|(number, line): (usize, _)| {
            let cells = match line.walls[..] {
                [first, .., last] => format!("{} to {}", map.name(first), map.name(last)),
                _ => line.walls.iter().map(|&wall| map.name(wall)).collect(),
            };
            [number.to_string(), cells, line.walls.len().to_string()]
        });
        table = Table::new(["Line", "Cells (row,column)", "Walls"], rows);
        if let Some(ruler) = Ruler::of(map) {
            let lengths = lines.iter().map(|line| ruler.length(&line.bends));
            table.column("Length".to_owned(), lengths.map(|it| Some(ruler.words(it))));
        }
        table.places = lines.into_iter().map(|line| line.walls).collect();
    } else {
        let rows = (1..).zip(plan.iter());
        let rows =
            rows.map(|(number, &wall): (usize, _)| [number.to_string(), subject.full_label(wall)]);
        table = Table::new(["No.", "Wall"], rows);
        table.places = plan.iter().map(|&wall| vec![wall]).collect();
    }
    table.labels = 2;
    let cost = |walls: &Vec<Place>| {
        subject.cost(*walls.first()?)?;
        Some(figure(subject.cost_of(walls)))
    };
    let costs = Vec::from_iter(table.places.iter().map(cost));
    table.column("Cost".to_owned(), costs.into_iter());
    table
}

/// A bound as people read it. It is rounded away from the value, so that it stays a bound.
pub(super) fn bound_figure(objective: Objective, bound: f64) -> String {
    let away = match Meaning::of(objective).direction {
        Direction::More => f64::ceil,
        Direction::Less => f64::floor,
    };
    figure_by(bound, away)
}

/// A value and its bound as people read them. The two look alike only if they are.
pub fn value_and_bound(
    objective: Objective,
    value: Option<f64>,
    bound: Option<f64>,
) -> [String; 2] {
    let mut shown = [
        value.map(if objective == Objective::Time {
            deadline
        } else {
            figure
        }),
        bound.map(|bound| bound_figure(objective, bound)),
    ];
    if value == bound {
        shown[1] = shown[0].clone();
    } else if shown[0] == shown[1] {
        shown = [value, bound].map(|exact| exact.map(number));
    }
    shown.map(|known| known.unwrap_or_else(|| "-".to_owned()))
}

/// What the limits of a curve are. With costs, a budget takes the place of a count.
pub(crate) fn limit_label(outcome: &Outcome) -> &'static str {
    let has_costs = outcome
        .candidates
        .first()
        .is_some_and(|&site| outcome.cost(site).is_some());
    match Meaning::of(outcome.objective).limit_label {
        "Count" if has_costs => "Budget",
        label => label,
    }
}

pub(crate) fn curve(subject: &Subject, outcome: &Outcome) -> Table {
    let objective = outcome.objective;
    let rows = outcome.curve.iter().map(|point| {
        let value = point.status.plan().map(|plan| plan.value);
        let [value, bound] = value_and_bound(objective, value, point.bound);
        [
            number(point.limit),
            value,
            bound,
            point.status.name().to_owned(),
        ]
    });
    let limit = match limit_label(outcome) {
        "Within" => headed("Within", &subject.units.time),
        label => label.to_owned(),
    };
    let value = headed(Meaning::of(objective).label, subject.unit_of(objective));
    Table::new([&limit[..], &value, "Bound", "Status"], rows)
}

pub(crate) fn stats(stats: &[Stat]) -> Table {
    let rows = stats.iter().map(|stat| {
        [
            stat.name.clone(),
            stat.calls.to_string(),
            stat.work.to_string(),
            format!("{:.3}", stat.elapsed.as_secs_f64()),
            stat.gain.to_string(),
            stat.unit.clone(),
        ]
    });
    Table::new(["Rule", "Calls", "Work", "Seconds", "Gain", "Unit"], rows)
}
