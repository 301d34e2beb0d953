//! The last step for every map, from a file or from memory: the options about where it lies.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Format, Links, MapBuilder, MapData, Transform, great_circle};
use spreadlab_core::{Map, refuse};

use crate::geo::crs::{Crs, MOST_LATITUDE, MOST_LONGITUDE};
use crate::geo::projection;
use crate::geo::transform::{step_lengths, to_ground};
use crate::reading::Reading;

/// Applies the projection and the units that the user gave, and attaches what was learnt.
pub(crate) fn finish(mut builder: MapBuilder, mut reading: Reading) -> Fallible<Map> {
    if let Some(crs) = &reading.options.crs {
        let given = projection::parse(crs).map_err(|fault| fault.for_option("crs"))?;
        // One that cannot be used is refused now, and not when a result is saved.
        Crs::new(Some(&given))?;
        builder = builder.projection(Some(given));
    }
    if exceeds_degrees(builder.data()) && says_degrees(builder.data()) {
        reading.warn(
            "its projection says degrees, but its coordinates cannot be, so it is ignored; \
             name the right one with --crs",
        );
        builder = builder.projection(None);
    }
    if reading.provenance.format == Some(Format::Points) && says_degrees(builder.data()) {
        builder = builder.on_sphere()?;
    }
    if reading.options.map_units {
        builder = in_map_units(builder)?;
    }
    Ok(builder.provenance(reading.provenance).build())
}

fn says_degrees(map: &MapData) -> bool {
    Crs::new(map.position.projection.as_ref()).is_ok_and(|crs| crs.in_degrees())
}

/// Whether a node, or a corner of the grid, lies where no longitude and latitude do.
fn exceeds_degrees(map: &MapData) -> bool {
    /// In degrees. The edge of a global grid may lie half a cell beyond the pole.
    const SLACK: f64 = 1.0;
    let exceeds =
        |&[x, y]: &[f64; 2]| x.abs() > MOST_LONGITUDE + SLACK || y.abs() > MOST_LATITUDE + SLACK;
    if let (Links::Grid(grid), Some(transform)) = (&map.links, &map.position.transform) {
        let first = to_ground(transform, 0.0, 0.0);
        let last = to_ground(transform, grid.rows as f64, grid.columns as f64);
        return exceeds(&first) || exceeds(&last);
    }
    map.position.coordinates.iter().any(exceeds)
}

fn in_map_units(builder: MapBuilder) -> Fallible<MapBuilder> {
    let map = builder.data();
    let Links::Grid(grid) = &map.links else {
        refuse!(option: "units", "--units map is for rasters; a link takes its weight (--weight)")
    };
    let Some(transform) = map.position.transform else {
        refuse!(option: "units", "it does not say how large its cells are, which --units map needs")
    };
    let crs = Crs::new(map.position.projection.as_ref()).ok();
    let Some(crs) = crs.filter(|crs| crs.in_degrees() || crs.is_mercator()) else {
        return builder.step_lengths(step_lengths(&transform));
    };
    let [.., y_per_column, _] = transform;
    if y_per_column != 0.0 {
        refuse!(
            option: "units",
            "its rows do not run from west to east, which --units map needs in this projection; \
             project it to metres (gdalwarp -t_srs)"
        );
    }
    let of_row = |row: usize| steps_in_metres(&crs, &transform, row, grid.rows);
    let lengths = (0..grid.rows).map(of_row).collect::<Fallible<_>>()?;
    builder.step_lengths_by_row(lengths)
}

/// The great circles from the centre of a cell to the right, down, down to the right and down to the
/// left. The last row has nothing below it, so it repeats the first of these.
fn steps_in_metres(
    crs: &Crs,
    transform: &Transform,
    row: usize,
    rows: usize,
) -> Fallible<[f64; 4]> {
    /// In metres. At a pole, the cells of a row meet in one point, but no step may be free.
    const SHORTEST: f64 = 1e-3;
    let centre = |down: usize, across: f64| {
        let point = to_ground(transform, (row + down) as f64 + 0.5, across + 0.5);
        crs.to_wgs84(point)
    };
    let from = centre(0, 0.0)?;
    let to = |down: usize, across: f64| {
        Fallible::Ok(great_circle(from, centre(down, across)?).max(SHORTEST))
    };
    let along = to(0, 1.0)?;
    if row + 1 == rows {
        return Ok([along; 4]);
    }
    Ok([along, to(1, 0.0)?, to(1, 1.0)?, to(1, -1.0)?])
}
