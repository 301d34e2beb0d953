//! The first links of a table under their header, and which columns are their ends.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::refuse;

use super::first_link::Start;
use super::link::is_no_trip;
use super::meaning::{Meaning, is_counter, is_index};
use crate::options::ReadOptions;
use crate::text::header::{Sampled, simplified};
use crate::text::number::{is_missing, is_number};

/// The two ends of a link, and its weight.
const WIDEST_LINK: usize = 3;

/// The columns that the user chose, each by its name or by its position from 1.
pub(super) struct Chosen<'a> {
    pub columns: Vec<&'a str>,
    weight: Option<&'a str>,
}

impl<'a> Chosen<'a> {
    pub fn of(options: &'a ReadOptions) -> Fallible<Self> {
        let columns = Vec::from_iter(options.columns.iter().map(|name| name.trim()));
        let weight = options.weight.as_deref();
        if let [_, _, third] = columns[..]
            && weight.is_some_and(|weight| weight != third)
        {
            refuse!(
                option: "weight",
                "the third of --columns and --weight name different weights; give one"
            );
        }
        Ok(Self { columns, weight })
    }

    /// Those that are chosen by name.
    pub fn names(&self) -> Vec<&'a str> {
        let all = self.columns.iter().copied().chain(self.weight);
        all.filter(|name| by_position(name).is_none()).collect()
    }

    pub fn weight(&self) -> Option<&'a str> {
        self.weight.or(self.columns.get(2).copied())
    }
}

pub(super) fn by_position(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}

pub(super) struct Columns<'a> {
    pub header: Option<&'a Sampled>,
    /// At least one row.
    pub links: &'a [Sampled],
    pub width: usize,
    /// The number of columns at the left that are empty, or an index of pandas.
    pub indent: usize,
}

impl<'a> Columns<'a> {
    pub fn new(rows: &'a [Sampled], start: &Start) -> Fallible<Self> {
        let header = start.has_header.then(|| &rows[start.first_link - 1]);
        let links = &rows[start.first_link..];
        let Some(first) = links.first() else {
            refuse!("it has a header, but no links")
        };
        let width = header.unwrap_or(first).fields.len();
        let is_blank = |&column: &usize| {
            let names_index = |header: &Sampled| {
                let name = header.field(column);
                name.is_empty() || is_index(&simplified(name)) && width - column > WIDEST_LINK
            };
            links.iter().all(|row| row.field(column).is_empty()) || header.is_some_and(names_index)
        };
        let indent = (0..width).take_while(is_blank).count();
        Ok(Self {
            header,
            links,
            width,
            indent,
        })
    }

    /// The column of a chosen name or position. The header was found by having every such name.
    pub fn find(&self, chosen: &str) -> usize {
        by_position(chosen)
            .or_else(|| self.header?.named(chosen))
            .unwrap_or(0)
    }

    /// A column as messages name it.
    pub fn name(&self, column: usize) -> String {
        match self.header {
            Some(header) => header.field(column).to_owned(),
            None => format!("column {}", column + 1),
        }
    }

    pub fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.name(column)).collect()
    }

    /// What the header calls a column, simplified.
    pub fn heading(&self, column: usize) -> Option<String> {
        Some(simplified(self.header?.field(column)))
    }

    pub fn meaning(&self, column: usize) -> Meaning {
        match self.header {
            Some(header) => Meaning::of(header.field(column)),
            None => Meaning::Unknown,
        }
    }

    /// The sampled fields of a column.
    pub fn fields(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.links.iter().map(move |row| row.field(column))
    }

    /// The column after the first two, where a weight usually stands.
    pub fn third(&self) -> usize {
        self.indent + 2
    }

    /// Whether a dictionary of NetworkX follows the ends.
    pub fn has_dictionary(&self) -> bool {
        self.links[0].field(self.third()).starts_with('{')
    }

    /// The ends that the user or the header names.
    pub fn named_ends(&self, chosen: &Chosen) -> Fallible<Option<[usize; 2]>> {
        match chosen.columns[..] {
            [] => Ok(self.header.and_then(Sampled::link_ends)),
            [from, to] | [from, to, _] => Ok(Some([self.find(from), self.find(to)])),
            _ => refuse!(option: "columns", "name two or three columns: FROM,TO or FROM,TO,WEIGHT"),
        }
    }

    /// The first two columns, unless there are more than a weight would explain.
    pub fn first_two(&self) -> Fallible<[usize; 2]> {
        let count = self.width - self.indent;
        let starts_with_counter = self
            .heading(self.indent)
            .is_some_and(|name| is_counter(&name));
        let is_unclear = count > WIDEST_LINK
            || count == WIDEST_LINK && (starts_with_counter || self.third_holds_places());
        if is_unclear && !self.has_dictionary() {
            let fault = Fault::input(format!(
                "{count} columns, and no header says which are the ends of a link; \
                 name them (--columns FROM,TO[,WEIGHT], by name or from 1). \
                 For a distance table, add --format od. \
                 A row for each site and a column for each target is --format matrix, \
                 and coordinates are --format points. If this is a grid, its cells must be 0, 1 or 2"
            ));
            return Err(fault.at_line(self.links[0].line).for_option("columns"));
        }
        Ok([self.indent, self.indent + 1])
    }

    /// As in `0,a,b` or `a binds b`: most words of the third column are ids in the first two.
    fn third_holds_places(&self) -> bool {
        let ids = self.fields(self.indent).chain(self.fields(self.indent + 1));
        let is_place = |field: &&str| {
            !is_missing(field) && !is_number(field) && ids.clone().any(|id| id == *field)
        };
        let places = self.fields(self.third()).filter(is_place).count();
        places > 0 && 3 * places >= self.links.len()
    }

    /// Whether this is a distance table in wide form that is narrow enough to pass for links:
    /// labels at the left, each once, and nothing but numbers beside them.
    pub fn is_narrow_matrix(&self) -> bool {
        let Some(header) = self.header else {
            return false;
        };
        let is_cell = |field: &str| is_number(field) || is_no_trip(field);
        let labels = Vec::from_iter(self.fields(0));
        let is_new = |at: usize| !labels[at].is_empty() && !labels[..at].contains(&labels[at]);
        if self.width < WIDEST_LINK
            || !(1..self.width).all(|column| self.fields(column).all(is_cell))
            || !(0..labels.len()).all(is_new)
        {
            return false;
        }
        let has_same_labels = header.fields[1..] == labels;
        let has_names = labels.iter().all(|label| !is_number(label));
        has_same_labels || has_names && self.meaning(self.width - 1) != Meaning::Time
    }

    /// R writes row names without a header for them, which shifts every name by one.
    pub fn check_header_fits(&self) -> Fallible<()> {
        let width = self.width;
        if self.header.is_some() && self.links.iter().all(|row| row.fields.len() > width) {
            let first = &self.links[0];
            let message = format!("{} fields, but the header has {width}", first.fields.len());
            return Err(Fault::input(message).at_line(first.line));
        }
        Ok(())
    }
}
