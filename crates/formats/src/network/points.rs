//! A table of points: `x,y` or `lon,lat`, and perhaps an id. Points without one are numbered from 0.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{Ids, MapBuilder};
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use super::point_columns::PointColumns;
use super::spellings;
use crate::geo::projection::{self, LON_LAT};
use crate::reading::Reading;
use crate::text::number::{Numbers, is_missing};
use crate::text::table::{Row, Table};

const MOST_LONGITUDE: f64 = 360.0;
const MOST_LATITUDE: f64 = 90.0;

pub(crate) fn read(text: &str, reading: &mut Reading) -> Fallible<MapBuilder> {
    let options = reading.options;
    let table = Table::new(text);
    let columns = PointColumns::of(&table.sample()?, reading)?;
    let mut numbers = Numbers::new(options.decimal, table.delimiter);
    let mut points = Vec::new();
    let mut names = Vec::new();
    // The columns that could still be the ids, each with its fields so far.
    let mut namings = Vec::from_iter(columns.ids.iter().map(|&column| (column, Ids::default())));
    let comments = table.each(columns.first_line, |row| {
        row.check_width(columns.width)?;
        points.push(point(row, &columns, &mut numbers)?);
        names.extend(columns.name.map(|column| row.text(column).to_owned()));
        namings.retain_mut(|(column, ids)| {
            let id = row.text(*column);
            !id.is_empty() && ids.insert(id.into())
        });
        if namings.is_empty() && columns.needs_ids {
            match row.text(columns.ids[0]) {
                "" => refuse!("this point has no id"),
                id => refuse!("two points have the id {}", quoted(id)),
            }
        }
        options.limits.check_places(points.len())
    })?;
    numbers.finish()?;
    reading.skipped(comments, "comment line");

    let ids = match namings.into_iter().next() {
        Some((_, ids)) => ids,
        None => (0..points.len()).map(|at| at.to_string().into()).collect(),
    };
    spellings::warn(&ids, reading);
    reading.provenance.names = names;
    if !columns.in_degrees && options.crs.is_none() && seem_degrees(&points) {
        reading.warn(
            "its coordinates look like degrees, but distances are straight lines in their units; \
             for metres, name the projection (--crs EPSG:4326)",
        );
    }
    let named = ids.iter().zip(points).map(|(id, [x, y])| (id, x, y));
    let lon_lat = columns.in_degrees.then(|| projection::parse(LON_LAT));
    Ok(MapBuilder::points(named)?.projection(lon_lat.transpose()?))
}

fn point(row: Row, columns: &PointColumns, numbers: &mut Numbers) -> Fallible<[f64; 2]> {
    let [x, y] = columns.coordinates.map(|column| row.text(column));
    if is_missing(x) || is_missing(y) {
        refuse!("this point lacks a coordinate");
    }
    let (x, y) = (numbers.read(x, row.line)?, numbers.read(y, row.line)?);
    if columns.in_degrees && (x.abs() > MOST_LONGITUDE || y.abs() > MOST_LATITUDE) {
        return Err(Fault::input(format!(
            "{x}, {y} is no longitude and latitude; if the columns are swapped or in metres, \
             rename them"
        )));
    }
    Ok([x, y])
}

/// Whether points lie close together, far from 0 and within the range of degrees.
fn seem_degrees(points: &[[f64; 2]]) -> bool {
    /// In degrees: the width of a large country.
    const WIDEST: f64 = 15.0;
    let range = |axis: usize| {
        let all = points.iter().map(move |point| point[axis]);
        (
            all.clone().fold(f64::MAX, f64::min),
            all.fold(f64::MIN, f64::max),
        )
    };
    let ((west, east), (south, north)) = (range(0), range(1));
    let span = (east - west).max(north - south);
    let farthest = [west.abs().max(east.abs()), south.abs().max(north.abs())];
    points.iter().flatten().any(|number| number.fract() != 0.0)
        && span <= WIDEST
        && farthest[0] <= MOST_LONGITUDE / 2.0
        && farthest[1] <= MOST_LATITUDE
        && farthest[0].max(farthest[1]) > 3.0 * span
}
