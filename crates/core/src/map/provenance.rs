//! Where a map came from and how it was read. Reports show this, and no search looks at it.

use super::format::Format;

/// What was learnt of a map's source besides the map.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Provenance {
    /// The format of its file. `None` for a map that was made in memory.
    pub format: Option<Format>,
    /// The codes of a raster.
    pub codes: CodeSummary,
    /// The columns or attributes that could be the weight.
    pub attributes: Vec<String>,
    /// The one that is.
    pub weight: Option<String>,
    /// The name of each index, where the file has names beside its ids. Otherwise empty.
    #[cfg_attr(feature = "serde", serde(default))]
    pub names: Vec<String>,
    /// What was left out.
    pub skipped: Vec<Skipped>,
    /// What the user should know before trusting a result.
    pub warnings: Vec<String>,
    /// If only the largest part was kept, which kind.
    pub largest_part: Option<Connection>,
    /// The indices that were closed for lying outside it, in order.
    pub cut_away: Vec<u32>,
}

/// The codes that the cells of a raster had.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CodeSummary {
    /// Each code, from the least. Empty if there are very many.
    pub counts: Vec<CodeCount>,
    /// The least and the greatest code.
    pub range: Option<(f64, f64)>,
    /// The number of cells without data.
    pub nodata: usize,
    /// The code of each cell, unless there are too many codes to be classes.
    pub classes: Option<Classes>,
}

/// The code of each cell of a raster.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Classes {
    /// The code of each class.
    pub codes: Vec<f64>,
    /// The class of each cell, row by row.
    pub of_cell: Vec<u16>,
}

impl Classes {
    /// The class of a cell without data.
    pub const NODATA: u16 = u16::MAX;
}

/// One code of a raster.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CodeCount {
    /// The code.
    pub code: f64,
    /// The number of cells that have it.
    pub cells: usize,
    /// Whether those cells are places.
    pub is_open: bool,
}

/// Things of one kind that a reader left out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Skipped {
    /// The kind, in the singular, such as `comment line`.
    pub what: String,
    /// How many.
    pub count: usize,
}

/// What holds a part of a map together. The two differ on a directed network alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Connection {
    /// Links, whatever their direction.
    Weak,
    /// Every place can reach every other.
    Strong,
}
