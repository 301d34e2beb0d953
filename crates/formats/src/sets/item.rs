//! One item of a set: `all`, an id, a cell or a block of cells.

use std::ops::RangeInclusive;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::{printable, quoted};
use spreadlab_core::{Map, refuse};

use super::gathered::Gathered;
use crate::place_columns::{is_id, other_spelling};
use crate::text::decode::composed;

/// The item that stands for every place.
pub(super) const ALL: &str = "all";

/// The places of one item. It opens no file.
pub(super) fn written_set(map: &Map, item: &str) -> Fallible<Gathered> {
    let mut set = Gathered::default();
    add(map, item, &mut set)?;
    Ok(set)
}

/// Adds the places of an item.
pub(super) fn add(map: &Map, item: &str, set: &mut Gathered) -> Fallible<()> {
    if item == ALL {
        if is_id(map, ALL) {
            refuse!(
                "all could be every place, or the one with that id; \
                 name the places in a table with the header id"
            );
        }
        set.places.extend(map.places());
    } else if let Some(shape) = map.shape() {
        add_cells(map, shape, item, set)?;
    } else {
        // The ids of a file have been composed, and those of a map made in memory have not.
        let composed = composed(item.to_owned());
        let Some(id) = [item, &composed].into_iter().find(|id| is_id(map, id)) else {
            refuse!(
                "no place has the id {}{}",
                printable(item),
                other_spelling(map, item)
            )
        };
        set.places.push(map.node(id)?);
    }
    Ok(())
}

/// One cell must be open. A block skips the cells that are not.
fn add_cells(
    map: &Map,
    (height, width): (usize, usize),
    item: &str,
    set: &mut Gathered,
) -> Fallible<()> {
    let halves = item.split_once(',');
    let Some((rows, columns)) = halves.and_then(|(rows, columns)| span(rows).zip(span(columns)))
    else {
        let item = quoted(item);
        refuse!("{item} is no place; on a grid, write ROW,COL or R1-R2,C1-C2, counted from 0");
    };
    if !item.contains('-') {
        set.places.push(map.cell(*rows.start(), *columns.start())?);
        return Ok(());
    }
    if *rows.end() >= height || *columns.end() >= width {
        refuse!(
            "the block {item} runs off the map, which has {height} rows and {width} columns, \
             counted from 0"
        );
    }
    for row in rows {
        for column in columns.clone() {
            set.cover(map, row * width + column);
        }
    }
    Ok(())
}

/// Reads `FIRST-LAST` or one number.
fn span(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let span = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (!span.is_empty()).then_some(span)
}
