//! Works out from a table's first rows which columns hold its links.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::Format;

use super::columns::{Chosen, Columns};
use super::direction::{Directions, is_direction};
use super::first_link::Start;
use super::time_column::Candidates;
use crate::reading::Reading;
use crate::text::header::Sampled;
use crate::text::number::digits;

pub(super) struct Layout {
    /// The line of the first link.
    pub first_line: usize,
    pub ends: [usize; 2],
    /// Whether the user or the header named the ends.
    pub has_named_ends: bool,
    pub weight: Option<usize>,
    pub directions: Directions,
    /// The number of fields that no row may exceed.
    pub width: usize,
    /// Whether the header speaks of origins and destinations.
    pub names_trips: bool,
    /// Whether it calls the first end a site, as a distance table does.
    pub names_sites: bool,
}

impl Layout {
    pub fn of(
        rows: &[Sampled],
        start: &Start,
        are_trips: bool,
        reading: &mut Reading,
    ) -> Fallible<Self> {
        let chosen = Chosen::of(reading.options)?;
        note_titles(start.titles(), reading);
        let columns = Columns::new(rows, start)?;
        let named_ends = columns.named_ends(&chosen)?;
        let ends = match named_ends {
            Some(ends) => ends,
            None => unnamed_ends(&columns, reading.options.format)?,
        };
        columns.check_header_fits()?;
        check_whole_trips(&columns, are_trips)?;

        let candidates = Candidates::new(&columns, ends, |column| is_direction(&columns, column));
        let weight = match chosen.weight() {
            Some(name) => Some(columns.find(name)),
            None if chosen.columns.is_empty() => candidates.choose(are_trips, reading)?,
            None => None,
        };
        let directions = if are_trips {
            Directions::Unsaid
        } else {
            Directions::of(&columns, ends, weight, reading)
        };

        reading.provenance.attributes = columns.names(&candidates.numeric);
        reading.provenance.weight = weight.map(|column| columns.name(column));
        let used = [Some(ends[0]), Some(ends[1]), weight, directions.column()];
        let unused = (columns.indent..columns.width).filter(|&at| !used.contains(&Some(at)));
        reading.skipped(unused.count(), "other column");

        let is_open_ended =
            columns.has_dictionary() || !chosen.columns.is_empty() && !start.has_header;
        Ok(Self {
            first_line: columns.links[0].line,
            ends,
            has_named_ends: named_ends.is_some(),
            weight,
            directions,
            width: match weight {
                _ if is_open_ended => usize::MAX,
                Some(column) => columns.width.max(column.saturating_add(1)),
                None => columns.width,
            },
            names_trips: columns
                .heading(ends[0])
                .is_some_and(|name| name.starts_with("origin")),
            names_sites: columns.heading(ends[0]).is_some_and(|name| {
                matches!(
                    name.trim_end_matches("id"),
                    "site" | "facility" | "candidate"
                )
            }),
        })
    }
}

/// The first two columns, unless the table is something else than a list of links.
fn unnamed_ends(columns: &Columns, format: Option<Format>) -> Fallible<[usize; 2]> {
    let first = &columns.links[0];
    let has_corner = first.field(0).is_empty() && columns.indent == 0;
    let is_matrix = columns.is_narrow_matrix() || has_corner || has_zero_diagonal(columns);
    let cause = if is_matrix && format != Some(Format::Edges) {
        "this looks like a matrix, and not a link on each row. If its numbers are the times from \
         each row to each column, say so (--format matrix). If they mark links, list those (in \
         NetworkX: from_pandas_adjacency, then write_graphml). If it is a list after all, name \
         its columns (--columns FROM,TO[,WEIGHT])"
    } else if first
        .fields
        .iter()
        .take(columns.third())
        .any(|field| is_geometry(field))
    {
        "this is a table of shapes in well-known text, and not of links; give points the columns \
         x,y or lon,lat (--format points), or name the ends of each link (--columns FROM,TO)"
    } else {
        return columns.first_two();
    };
    let line = columns.header.unwrap_or(first).line;
    Err(Fault::input(cause).at_line(line).for_option("format"))
}

/// Whether the rows make a square of numbers with 0 from each place to itself.
fn has_zero_diagonal(columns: &Columns) -> bool {
    let is_zero = |field: &str| field.parse() == Ok(0.0);
    let mut rows = columns.links.iter().enumerate();
    columns.width > 1
        && columns.links.len() == columns.width
        && rows.all(|(at, row)| is_zero(row.field(at)))
}

fn is_geometry(field: &str) -> bool {
    let kind = field
        .split_once('(')
        .map(|(kind, _)| kind.trim_end_matches([' ', 'Z']));
    let kind = kind.map(|kind| kind.trim_start_matches("MULTI"));
    matches!(kind, Some("POINT" | "LINESTRING" | "POLYGON"))
}

/// The itineraries of r5py and r5r give each leg of a trip its own row.
fn check_whole_trips(columns: &Columns, are_trips: bool) -> Fallible<()> {
    let Some(header) = columns.header.filter(|_| are_trips) else {
        return Ok(());
    };
    let (Some(_), Some(segment)) = (header.column(&["option"]), header.column(&["segment"])) else {
        return Ok(());
    };
    let first = digits(columns.links[0].field(segment));
    match columns
        .links
        .iter()
        .find(|row| digits(row.field(segment)) > first)
    {
        Some(leg) => Err(Fault::input(
            "this row is one segment of a trip, but a distance table has whole trips; \
             add up the segments of each option first",
        )
        .at_line(leg.line)),
        None => Ok(()),
    }
}

pub(super) fn note_titles(titles: usize, reading: &mut Reading) {
    reading.skipped(titles, "title line");
    match titles {
        0 => {}
        1 => reading.warn("1 line above the links was skipped"),
        _ => reading.warn(format!("{titles} lines above the links were skipped")),
    }
}
