//! Tells which kind of file holds a set, and hands it to that kind's reader.

use std::path::Path;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::{Map, refuse};

use super::gathered::Gathered;
use super::item::written_set;
use super::{cell2fire, list, shapes, table};
use crate::options::ReadOptions;
use crate::overlay::{Content, Held, Overlay};
use crate::place_columns::{PlaceColumns, is_id};
use crate::raster::{grid, numbers};
use crate::reading::Reading;
use crate::saved;
use crate::text::header::Sampled;
use crate::text::table::Table;

/// Reads a set as the command line writes it: one item, or `@FILE`.
pub fn read_set(options: &ReadOptions, map: &Map, set: &str) -> Fallible<Gathered> {
    match set.strip_prefix('@') {
        Some(path) if !is_id(map, set) => read_held_set(options, map, Held::File(Path::new(path))),
        _ => item_or_advice(options, map, set),
    }
}

/// Reads the set in a file, or in what a file would hold.
pub fn read_held_set(options: &ReadOptions, map: &Map, held: Held) -> Fallible<Gathered> {
    Overlay::read(options, map, held, from_bytes)
}

/// The places of an item. If it has none, the fault says what the user may have meant.
fn item_or_advice(options: &ReadOptions, map: &Map, item: &str) -> Fallible<Gathered> {
    match written_set(map, item) {
        Err(fault) if options.store.is_file(Path::new(item)) => {
            refuse!("{fault}; for the places in that file, put @ before it")
        }
        Err(fault) if item.contains(',') && item.split(',').all(|id| map.node(id).is_ok()) => {
            refuse!("{fault}; for several places, repeat the flag")
        }
        read => read,
    }
}

pub(crate) fn from_bytes(overlay: Overlay, bytes: Vec<u8>) -> Fallible<Gathered> {
    let map = overlay.map;
    let mut warnings = Vec::new();
    let mut set = Gathered::default();
    match overlay.content(bytes, &mut warnings)? {
        Content::Cells(mask) => set = masked(map, &mask),
        Content::Shapes(shapes) => set = shapes::read(map, &shapes)?,
        Content::Result(json) => set.places = saved::plan(&saved::from_document(json)?, map)?,
        Content::Text(text) => set = from_text(overlay, &text)?,
    }
    set.remarks.warnings.append(&mut warnings);
    Ok(set)
}

/// The places whose cells are neither 0 nor NaN.
fn masked(map: &Map, mask: &[f64]) -> Gathered {
    let mut set = Gathered::of_mask(map, mask.iter().map(|code| code.abs() > 0.0));
    set.has_fractions = mask.iter().any(|code| code.fract() > 0.0);
    set
}

fn from_text(overlay: Overlay, text: &str) -> Fallible<Gathered> {
    let Overlay {
        map, options, part, ..
    } = overlay;
    if let Some(cells) = cell2fire::read(map, text)? {
        return Ok(cells);
    }
    let table = Table::new(text);
    let sample = table.sample()?;
    if part.is_none() && sample.first().is_some_and(is_header_of_targets) {
        refuse!(
            "this is a result's table of targets; \
             for its plan, save the result as .json and give that"
        );
    }
    if let Some((header, columns)) = PlaceColumns::find(overlay, &sample, part)? {
        return table::read(overlay, &table, header.map(|at| &sample[at]), columns);
    }
    if let Some(part) = part {
        refuse!("no header has the column {}", quoted(part));
    }
    let Some(shape) = map.shape() else {
        return list::ids(map, text, &table);
    };
    // Any numbers, or else the marks of a grid. The fault to report is that of the numbers.
    let mask = numbers::read(&table, shape, options).and_then(|mask| mask.codes_for(map));
    let drawn = || grid::read(text, &mut Reading::new(options))?.codes_for(map);
    let mask = mask.or_else(|fault| drawn().or(Err(fault)));
    mask_or_list(map, mask, list::cells(map, text), &sample)
}

/// Whether a row is the header that `cover` and `simulate` write into a `.csv`.
fn is_header_of_targets(row: &Sampled) -> bool {
    matches!(
        (row.field(1), row.field(2)),
        ("site" | "source", "time") | (_, "site_row" | "source_row")
    )
}

/// Chooses between two readings of a text without a header, or between their faults.
fn mask_or_list(
    map: &Map,
    mask: Fallible<Vec<f64>>,
    list: Fallible<Gathered>,
    sample: &[Sampled],
) -> Fallible<Gathered> {
    /// A row with more fields than this was meant as a row of a mask.
    const WIDEST_LIST: usize = 3;
    let is_wide = sample
        .last()
        .is_some_and(|row| row.fields.len() > WIDEST_LIST);
    match (mask, list) {
        // On a map of two columns, a list of as many cells as it has rows also has its shape.
        (Ok(mask), Ok(places)) if mask.iter().any(|&code| code > 1.0) => Ok(places),
        (Ok(mask), _) => Ok(masked(map, &mask)),
        (Err(fault), Err(_)) if is_wide => Err(fault),
        (Err(_), list) => list,
    }
}
