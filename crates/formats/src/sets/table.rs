//! A table whose header names the columns of its places.

use spreadlab_core::internal::fault::Fallible;

use super::gathered::{Gathered, open_place};
use crate::geo::ground::off_the_map;
use crate::overlay::Overlay;
use crate::place_columns::{Located, PlaceColumns};
use crate::text::header::{POINT_LABELS, Sampled};
use crate::text::number::Numbers;
use crate::text::table::Table;

pub(super) fn read(
    overlay: Overlay,
    table: &Table,
    header: Option<&Sampled>,
    mut columns: PlaceColumns,
) -> Fallible<Gathered> {
    let map = overlay.map;
    let labelled = POINT_LABELS.map(|names| header?.column(names));
    let mut gathered = Gathered::default();
    let mut numbers = Numbers::new(overlay.options.decimal, table.delimiter);
    table.each(header.map_or(1, |header| header.line + 1), |row| {
        let labels = labelled.map(|column| column.map_or("", |column| row.text(column)));
        match columns.locate(map, row, labels, &mut numbers)? {
            Located::Index(index) => {
                let place = open_place(map, index)?;
                // The column that names the node tells nothing new.
                let labels = labels.map(|label| {
                    if map.id(place) == Some(label) {
                        ""
                    } else {
                        label
                    }
                });
                gathered.labelled(place, labels, 0.0);
            }
            Located::Point(spot) => gathered.point(map, spot, labels)?,
            Located::OffTheMap(point) => return Err(off_the_map(point)),
        }
        Ok(())
    })?;
    numbers.finish()?;
    gathered.remarks.warnings.extend(columns.warnings());
    Ok(gathered)
}
