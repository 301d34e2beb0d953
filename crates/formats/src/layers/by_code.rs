//! A table with the header `code,NAME`: a number for each code of a raster.

use std::collections::HashMap;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::refuse;

use super::entries::Meaning;
use super::number_column;
use crate::overlay::Overlay;
use crate::text::header::{Sampled, TITLE_ROWS};
use crate::text::number::Numbers;
use crate::text::table::Table;

const CODE: &[&str] = &["code"];

/// The position of the header, if the rows have one.
pub(super) fn header(rows: &[Sampled]) -> Option<usize> {
    let is_header = |row: &Sampled| row.filled() > 1 && row.column(CODE).is_some();
    rows.iter().take(TITLE_ROWS).position(is_header)
}

/// `rows` are the first ones from the header on.
pub(super) fn read(
    overlay: Overlay,
    table: &Table,
    rows: &[Sampled],
    meaning: &mut Meaning,
    warnings: &mut Vec<String>,
) -> Fallible<Vec<f64>> {
    const MOST_NAMED: usize = 8;
    let map = overlay.map;
    let Some(classes) = &data(map).provenance.codes.classes else {
        refuse!(
            "it gives a number for each code, but the map has no codes, or too many to be classes"
        )
    };
    let by_code = numbers_by_code(overlay, table, rows, meaning)?;
    let number_of = |code: &f64| by_code.get(&key(*code)).copied().unwrap_or(f64::NAN);
    let by_class = Vec::from_iter(classes.codes.iter().map(number_of));
    let mut is_used = vec![false; by_class.len()];
    for place in map.places() {
        if let Some(is_used) = classes
            .of_cell
            .get(place.index())
            .and_then(|&class| is_used.get_mut(usize::from(class)))
        {
            *is_used = true;
        }
    }
    let lacks = |&class: &usize| is_used[class] && by_class[class].is_nan();
    let mut lacking = Vec::from_iter(
        (0..by_class.len())
            .filter(lacks)
            .map(|class| classes.codes[class]),
    );
    if !lacking.is_empty() && !meaning.is_zones() {
        lacking.sort_by(f64::total_cmp);
        let named = Vec::from_iter(lacking.iter().take(MOST_NAMED).map(f64::to_string)).join(", ");
        let more = if lacking.len() > MOST_NAMED {
            " and more"
        } else {
            ""
        };
        warnings.push(format!(
            "it has no number for these codes of the map: {named}{more}"
        ));
    }
    let number = |&class: &u16| {
        by_class
            .get(usize::from(class))
            .copied()
            .unwrap_or(f64::NAN)
    };
    Ok(classes.of_cell.iter().map(number).collect())
}

/// Adding 0 turns -0 into 0.
fn key(code: f64) -> u64 {
    (code + 0.0).to_bits()
}

fn numbers_by_code(
    overlay: Overlay,
    table: &Table,
    rows: &[Sampled],
    meaning: &mut Meaning,
) -> Fallible<HashMap<u64, f64>> {
    let (Some(codes), [header, _, ..]) = (rows[0].column(CODE), rows) else {
        refuse!("it has no rows of codes and numbers")
    };
    let width = header.fields.len();
    let others = (0..width).filter(|&column| column != codes).collect();
    let column = number_column::choose(
        Some(header),
        &rows[1..],
        others,
        overlay.part,
        meaning.is_zones(),
    )?;
    let mut numbers = Numbers::new(overlay.options.decimal, table.delimiter);
    let mut by_code = HashMap::new();
    table.each(header.line + 1, |row| {
        row.check_width(width)?;
        let code = numbers.read(row.text(codes), row.line)?;
        let number = meaning.read(&mut numbers, row.text(column), row.line)?;
        match by_code.insert(key(code), number) {
            Some(earlier) => meaning.check_same(&format!("the code {code}"), earlier, number),
            None => Ok(()),
        }
    })?;
    numbers.finish()?;
    Ok(by_code)
}
