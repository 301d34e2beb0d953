//! What the user says about a file.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::Format;
use spreadlab_core::refuse;

use crate::limits::Limits;
use crate::store::Store;
use crate::text::number::DecimalMark;

/// The options of reading. The default detects the format, and takes all else from the file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The map's format.
    pub format: Option<Format>,
    /// The codes of a raster that nothing crosses, as a list such as `0,100-105,-5..-1`.
    pub blocked: Option<String>,
    /// The band of a TIFF map, from 1.
    pub band: Option<usize>,
    /// Whether links work one way only.
    pub directed: Option<bool>,
    /// The column or attribute that holds a link's time.
    pub weight: Option<String>,
    /// The columns of a link's two ends and perhaps of its time, or those of a point: by name, or
    /// counted from 1.
    pub columns: Vec<String>,
    /// Whether the map's table has a header, if that is not to be detected.
    pub header: Option<bool>,
    /// The encoding of every text file, if it is not to be detected.
    pub encoding: Option<String>,
    /// Which layer of a GeoPackage to read.
    pub layer: Option<String>,
    /// The decimal mark, for tables that leave it open.
    pub decimal: Option<DecimalMark>,
    /// The map's projection, in place of the file's.
    pub crs: Option<String>,
    /// Whether a step on a raster takes its length on the ground, instead of 1.
    pub map_units: bool,
    /// The sizes past which a file is refused.
    pub limits: Limits,
    /// Where files are looked for.
    pub store: Store,
    /// The most threads that read a large network. `None` or 0 allows one for each core.
    pub threads: Option<usize>,
}

impl ReadOptions {
    /// The options for text that a program has just written, and not a user.
    pub(crate) fn for_held_text(&self) -> Self {
        Self {
            encoding: None,
            decimal: Some(DecimalMark::Point),
            ..self.clone()
        }
    }

    /// Refuses an option that means nothing for `format`, lest the user think that it was applied.
    pub(crate) fn check_for(&self, format: Format) -> Fallible<()> {
        use Format::{Asc, Edges, Gml, GraphMl, Grid, Matrix, MovingAi, Od, Png, Points, Tiff};
        let is_raster = matches!(format, Grid | MovingAi | Asc | Tiff | Png);
        let has_attributes = matches!(format, Edges | GraphMl | Gml | Od);
        let misplaced = if self.blocked.is_some() && !is_raster {
            "blocked"
        } else if self.band.is_some_and(|band| band != 1) && format != Tiff {
            "band"
        } else if self.directed == Some(true) && !has_attributes && format != Matrix {
            "directed"
        } else if self.directed == Some(false) && format == Od {
            refuse!(option: "directed", "it is read as {format}, where --undirected means nothing")
        } else if self.weight.is_some() && !has_attributes {
            "weight"
        } else if !self.columns.is_empty() && !matches!(format, Edges | Od | Points) {
            "columns"
        } else {
            return Ok(());
        };
        refuse!(option: misplaced, "it is read as {format}, where --{misplaced} means nothing")
    }

    /// A warning for each option that does no harm to such a map, but has no effect either.
    /// `is_placed` says whether the map has coordinates.
    pub(crate) fn idle_for(&self, format: Format, is_placed: bool) -> Vec<String> {
        use Format::{Edges, Gml, GraphMl, Matrix, Od, Points, Tiff};
        let is_table = matches!(format, Edges | Od | Matrix | Points);
        let has_directions = matches!(format, Edges | GraphMl | Gml | Matrix);
        let flags = [
            ("header", self.header == Some(true) && !is_table),
            ("no-header", self.header == Some(false) && !is_table),
            (
                "undirected",
                self.directed == Some(false) && !has_directions,
            ),
            ("band", self.band.is_some() && format != Tiff),
        ];
        let mut warnings = Vec::new();
        for (flag, _) in flags.into_iter().filter(|&(_, is_idle)| is_idle) {
            warnings.push(format!(
                "it is read as {format}, where --{flag} has no effect"
            ));
        }
        if self.crs.is_some() && !is_placed {
            warnings.push("it has no coordinates, so --crs has no effect".to_owned());
        }
        warnings
    }
}
