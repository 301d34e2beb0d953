//! A result as CSV: the walls of a `contain`, and otherwise each target with its site and time.

use csv::{QuoteStyle, WriterBuilder};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, Place};
use spreadlab_formats::internal::schema::Command;
use spreadlab_formats::internal::table::looks_like_formula;

use crate::ground::{first_position, position};
use crate::subject::{Subject, chance};

pub(crate) fn write(subject: &Subject) -> Fallible<Vec<u8>> {
    let Subject { map, spread, .. } = *subject;
    let header = header(subject);
    match subject.command() {
        Command::Contain => {
            let plan = subject.plan();
            let rows = plan.iter().map(|&wall| {
                let mut row = name_fields(map, Some(wall));
                row.extend(position_fields(map, wall));
                row
            });
            encode(map, &header, rows)
        }
        Command::Simulate if spread.risk.is_some() => {
            let rows = map.places().map(|place| {
                let mut row = name_fields(map, Some(place));
                row.extend(
                    [spread, subject.without_plan()]
                        .map(|spread| chance(spread, place).to_string()),
                );
                row.extend(position_fields(map, place));
                row
            });
            encode(map, &header, rows)
        }
        Command::Cover | Command::Simulate => {
            let targets = match &spread.targets {
                Some(targets) => targets.clone(),
                None => map.places().collect(),
            };
            let rows = targets.into_iter().map(|target| {
                let time = spread.arrival(target).map(|time| time.to_string());
                let mut row = name_fields(map, Some(target));
                row.extend(name_fields(map, spread.origin(target)));
                row.push(time.unwrap_or_default());
                row.extend(position_fields(map, target));
                row
            });
            encode(map, &header, rows)
        }
    }
}

fn header(subject: &Subject) -> Vec<&'static str> {
    let has_chances = subject.spread.risk.is_some();
    let mut header = if subject.map.shape().is_some() {
        match subject.command() {
            Command::Contain => vec!["row", "column"],
            Command::Cover => vec!["row", "column", "site_row", "site_column", "time"],
            Command::Simulate if has_chances => vec!["row", "column", "chance", "chance_before"],
            Command::Simulate => vec!["row", "column", "source_row", "source_column", "time"],
        }
    } else {
        match subject.command() {
            Command::Contain => vec!["id"],
            Command::Cover => vec!["target", "site", "time"],
            Command::Simulate if has_chances => vec!["id", "chance", "chance_before"],
            Command::Simulate => vec!["id", "source", "time"],
        }
    };
    if first_position(subject.map).is_some() {
        header.extend(["x", "y"]);
    }
    header
}

/// The row and the column of a place, or its id. For no place, as many empty fields.
fn name_fields(map: &Map, place: Option<Place>) -> Vec<String> {
    if map.shape().is_some() {
        return match place.and_then(|place| map.row_column(place)) {
            Some((row, column)) => vec![row.to_string(), column.to_string()],
            None => vec![String::new(); 2],
        };
    }
    let id = place.and_then(|place| map.id(place)).unwrap_or_default();
    vec![guarded(id)]
}

/// A user's text as a field that no spreadsheet takes for a formula.
pub fn guarded(text: &str) -> String {
    if looks_like_formula(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Rows of equal length, the header first, as a spreadsheet opens them in any language.
pub fn sheet(rows: impl IntoIterator<Item = Vec<String>>) -> Fallible<Vec<u8>> {
    const BYTE_ORDER_MARK: &str = "\u{feff}";
    let rows = Vec::from_iter(rows);
    // A lone column shows no delimiter, so a reader could split it at a space too.
    let is_lone = rows.first().is_some_and(|header| header.len() == 1);
    let quotes_all = is_lone || rows.iter().flatten().any(|field| needs_quotes(field));
    written(Vec::from(BYTE_ORDER_MARK), rows.into_iter(), quotes_all)
}

fn position_fields(map: &Map, place: Place) -> impl Iterator<Item = String> {
    let coordinates = position(map, place).into_iter().flatten();
    coordinates.map(|coordinate| coordinate.to_string())
}

fn encode(
    map: &Map,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Fallible<Vec<u8>> {
    let header = Vec::from_iter(header.iter().map(|&name| name.to_owned()));
    let quotes_all = data(map).ids.iter().any(|id| needs_quotes(id));
    written(Vec::new(), [header].into_iter().chain(rows), quotes_all)
}

/// Whether a reader could take a field for a comment, or split it at another delimiter. The writer
/// knows only one comment mark and one delimiter, so for the others it must quote all text.
fn needs_quotes(field: &str) -> bool {
    field.starts_with('%') || field.contains([';', '\t', '|'])
}

fn written(
    start: Vec<u8>,
    rows: impl Iterator<Item = Vec<String>>,
    quotes_all: bool,
) -> Fallible<Vec<u8>> {
    let quotes = if quotes_all {
        QuoteStyle::NonNumeric
    } else {
        QuoteStyle::Necessary
    };
    let mut writer = WriterBuilder::new()
        .comment(Some(b'#'))
        .quote_style(quotes)
        .from_writer(start);
    for row in rows {
        writer.write_record(row).map_err(bug)?;
    }
    writer.into_inner().map_err(bug)
}

/// Memory takes any bytes, so only rows of unequal length could fail.
fn bug(error: impl ToString) -> Fault {
    Fault::internal(error.to_string())
}
