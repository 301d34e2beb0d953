//! Which column of a table holds a layer's numbers.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use super::zones;
use crate::text::header::{Sampled, has_a_number, is_bookkeeping, simplified};

/// A place and its number.
pub(super) const FEWEST_COLUMNS: usize = 2;

/// The `chosen` one of `columns`, or else the only one with numbers in `rows`.
pub(super) fn choose(
    header: Option<&Sampled>,
    rows: &[Sampled],
    mut columns: Vec<usize>,
    chosen: Option<&str>,
    are_zones: bool,
) -> Fallible<usize> {
    let name = |column: usize| match header {
        Some(header) => header.field(column).to_owned(),
        None => (column + 1).to_string(),
    };
    columns.retain(|&column| !simplified(&name(column)).is_empty());
    let names = Vec::from_iter(columns.iter().map(|&column| name(column)));
    let listed = quoted(&names.join(", "));
    if let Some(chosen) = chosen {
        let lower = chosen.to_lowercase();
        let Some(at) = names.iter().position(|name| name.to_lowercase() == lower) else {
            refuse!("it has no column {}, only {listed}", quoted(chosen))
        };
        return Ok(columns[at]);
    }
    if are_zones {
        return Ok(columns[zones::choose(&Vec::from_iter(names.iter().map(String::as_str)))?]);
    }
    columns.retain(|&column| !is_bookkeeping(&name(column)));
    let mut numeric = columns.clone();
    numeric.retain(|&column| has_a_number(rows, column));
    let cause = match (&numeric[..], columns.first()) {
        (_, None) => "it has no column of numbers besides those of its places".to_owned(),
        // The first rows lack their numbers, or the error will say that they are none.
        ([], Some(&first)) => return Ok(first),
        (&[only], _) if header.is_some() || columns.len() == 1 => return Ok(only),
        _ => format!(
            "the numbers could be any of the columns {listed}; choose one, as in FILE:COLUMN, or drop the others"
        ),
    };
    Err(Fault::input(cause).at_line(rows[0].line))
}
