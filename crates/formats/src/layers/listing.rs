//! A table of places and their numbers.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, refuse};

use super::entries::{Entries, Meaning, Repeats};
use super::number_column::{self, FEWEST_COLUMNS};
use crate::overlay::Overlay;
use crate::place_columns::{Located, PlaceColumns, is_id};
use crate::text::header::{Sampled, TITLE_ROWS};
use crate::text::number::{Numbers, is_missing, is_number};
use crate::text::table::Table;

/// The first rows of such a table.
pub(super) struct Listing<'a> {
    header: Option<&'a Sampled>,
    /// At least one.
    rows: &'a [Sampled],
    places: PlaceColumns<'a>,
}

impl<'a> Listing<'a> {
    /// `header` is a position in `sample`.
    pub fn new(
        sample: &'a [Sampled],
        header: Option<usize>,
        places: PlaceColumns<'a>,
    ) -> Fallible<Self> {
        let rows = &sample[header.map_or(0, |at| at + 1)..];
        if rows.is_empty() {
            refuse!("it has no rows of places and numbers");
        }
        let header = header.map(|at| &sample[at]).filter(|row| row.filled() > 1);
        Ok(Self {
            header,
            rows,
            places,
        })
    }

    /// Rows above the first number are a title or a header, unless they name a place.
    pub fn with_ids_first(map: &Map, sample: &'a [Sampled], are_zones: bool) -> Fallible<Self> {
        let is_data = |row: &Sampled| {
            let others = || row.fields.iter().skip(1).map(String::as_str);
            others().any(is_number)
                || is_id(map, row.field(0)) && (are_zones || others().all(is_missing))
        };
        let first = sample.iter().take(TITLE_ROWS).position(is_data);
        Self::new(
            sample,
            first.and_then(|at| at.checked_sub(1)),
            PlaceColumns::Id(0),
        )
    }

    /// A distance table may bring its targets' values in a column of its own, where each row names a
    /// site too. Values are never those of the sites.
    fn turn_to_targets(&mut self, overlay: Overlay) {
        let (map, rows) = (overlay.map, self.rows);
        let (PlaceColumns::Id(ids), Some(targets), Some(header), Some(chosen)) = (
            &mut self.places,
            &data(map).defaults.targets,
            self.header,
            overlay.part,
        ) else {
            return;
        };
        let targets_in = |column: usize| {
            let places = rows
                .iter()
                .filter_map(|row| map.node(row.field(column)).ok());
            places.filter(|place| targets.contains(place)).count()
        };
        let others =
            (0..header.fields.len()).filter(|&column| header.named(chosen) != Some(column));
        if targets_in(*ids) == 0
            && let [only] =
                Vec::from_iter(others.filter(|&column| targets_in(column) == rows.len()))[..]
        {
            *ids = only;
        }
    }

    pub fn read(
        mut self,
        table: &Table,
        overlay: Overlay,
        meaning: &mut Meaning,
        warnings: &mut Vec<String>,
    ) -> Fallible<Vec<f64>> {
        let width = self
            .header
            .unwrap_or(&self.rows[0])
            .fields
            .len()
            .max(FEWEST_COLUMNS);
        if let Repeats::Add { .. } = meaning.repeats() {
            self.turn_to_targets(overlay);
        }
        let others = (0..width)
            .filter(|&column| !self.places.uses(column))
            .collect();
        let column = number_column::choose(
            self.header,
            self.rows,
            others,
            overlay.part,
            meaning.is_zones(),
        )?;
        let are_scattered = self.places.are_scattered();
        let mut entries = Entries::new(overlay.map, meaning);
        let mut numbers = Numbers::new(overlay.options.decimal, table.delimiter);
        table.each(self.rows[0].line, |row| {
            row.check_width(width)?;
            let located = self
                .places
                .locate(overlay.map, row, ["", ""], &mut numbers)?;
            let number = entries
                .meaning
                .read(&mut numbers, row.text(column), row.line)?;
            match located {
                Located::Point(spot) if are_scattered => entries.point(spot.index, number)?,
                Located::Point(spot) => entries.set(spot.index, number)?,
                Located::Index(index) => entries.set(index, number)?,
                Located::OffTheMap(point) => entries.point_off_the_map(point),
            }
            Ok(())
        })?;
        numbers.finish()?;
        warnings.extend(self.places.warnings());
        entries.finish(warnings)
    }
}
