//! A result as an Esri ASCII grid.

use std::fmt::{self, Display, Write};

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, refuse};

use super::codes::{NODATA, shape};
use super::wkt;

/// The header, if the format can say where the map lies.
pub(crate) fn header(map: &Map) -> Fallible<String> {
    let (rows, columns) = shape(map)?;
    let unit_cells_at_the_origin = [0.0, 1.0, 0.0, rows as f64, 0.0, -1.0];
    let transform = data(map).position.transform;
    let [left, dx, skew_x, top, skew_y, dy] = transform.unwrap_or(unit_cells_at_the_origin);
    if skew_x != 0.0 || skew_y != 0.0 || dx < 0.0 || dy > 0.0 {
        refuse!("the map is rotated or mirrored, which an ASCII grid cannot say; use .tif");
    }
    let bottom = top + rows as f64 * dy;
    let size = if dx == -dy {
        format!("cellsize {dx}")
    } else {
        format!("dx {dx}\ndy {}", -dy)
    };
    Ok(format!(
        "ncols {columns}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}\n\
         {size}\nNODATA_value {NODATA}\n"
    ))
}

/// A number that is written with a fraction even if it is whole, by which a GIS knows a grid of floats.
pub(crate) struct Float(pub f64);

impl Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// A number for each cell of `map`.
pub(crate) fn write(map: &Map, cells: &[impl Display]) -> Fallible<Vec<u8>> {
    let (_, columns) = shape(map)?;
    let mut text = header(map)?;
    for (index, cell) in cells.iter().enumerate() {
        let ends_row = (index + 1).is_multiple_of(columns);
        _ = write!(text, "{cell}{}", if ends_row { '\n' } else { ' ' });
    }
    Ok(text.into_bytes())
}

/// The content of the `.prj` file, if the map has a projection.
pub(crate) fn prj(map: &Map) -> Fallible<Option<String>> {
    let projection = data(map).position.projection.as_ref();
    projection.map(wkt::of).transpose()
}
