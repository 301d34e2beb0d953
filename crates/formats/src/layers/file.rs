//! Tells which kind of file holds a layer, and hands it to that kind's reader.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Layer, Map, refuse};

use super::entries::{Meaning, Repeats};
use super::zones::ZoneNames;
use super::{by_code, listing, shapes};
use crate::options::ReadOptions;
use crate::overlay::{Content, Held, Overlay};
use crate::place_columns::PlaceColumns;
use crate::raster::numbers;
use crate::remarks::Remarks;
use crate::text::table::Table;

/// Reads a layer for `map`.
pub fn read_layer(
    options: &ReadOptions,
    map: &Map,
    held: Held,
    repeats: Repeats,
) -> Fallible<(Layer, Remarks)> {
    read(options, map, held, Meaning::Numbers(repeats))
}

/// Reads a layer of zones, in which tables and shapes may hold names.
pub fn read_zones(options: &ReadOptions, map: &Map, held: Held) -> Fallible<(Layer, Remarks)> {
    read(options, map, held, Meaning::Zones(ZoneNames::default()))
}

fn read(
    options: &ReadOptions,
    map: &Map,
    held: Held,
    mut meaning: Meaning,
) -> Fallible<(Layer, Remarks)> {
    let mut remarks = Remarks::default();
    let parse =
        |overlay: Overlay, bytes| from_bytes(overlay, bytes, &mut meaning, &mut remarks.warnings);
    let numbers = Overlay::read(options, map, held, parse)?;
    let mut layer = match meaning {
        Meaning::Numbers(_) => Layer::new(numbers),
        Meaning::Zones(names) => names.layer(numbers),
    };
    if let Held::File(path) = held {
        layer = layer.named(&path.to_string_lossy());
    }
    Ok((layer, remarks))
}

/// A number for each index of the map. It is NaN where the file gives none.
pub(crate) fn from_bytes(
    overlay: Overlay,
    bytes: Vec<u8>,
    meaning: &mut Meaning,
    warnings: &mut Vec<String>,
) -> Fallible<Vec<f64>> {
    let map = overlay.map;
    let text = match overlay.content(bytes, warnings)? {
        Content::Cells(numbers) => return Ok(numbers),
        Content::Shapes(shapes) => return shapes::read(overlay, &shapes, meaning, warnings),
        Content::Result(_) => refuse!("this is a result, and not a number for each place"),
        Content::Text(text) => text,
    };
    let table = Table::new(&text);
    let sample = table.sample()?;
    let listing = if let Some((header, places)) = PlaceColumns::find(overlay, &sample, None)? {
        listing::Listing::new(&sample, header, places)?
    } else if let Some(shape) = map.shape() {
        return match by_code::header(&sample) {
            Some(header) => by_code::read(overlay, &table, &sample[header..], meaning, warnings),
            None => numbers::read(&table, shape, overlay.options)?.codes_for(map),
        };
    } else {
        listing::Listing::with_ids_first(map, &sample, meaning.is_zones())?
    };
    listing.read(&table, overlay, meaning, warnings)
}
