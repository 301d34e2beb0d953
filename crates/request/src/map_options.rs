//! The options that say how a map is read.

use serde::{Deserialize, Serialize};
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::refuse;
use spreadlab_formats::Format;
use spreadlab_formats::internal::read::{DecimalMark, Limits, ReadOptions, Store};

/// How a map is read. The sets and layers of a question are read with the same options.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Reading the map"))]
pub struct MapOptions {
    /// The format, if it is not to be detected
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = format::parser()))]
    #[serde(with = "format")]
    pub format: Option<Format>,
    /// Raster codes that nothing crosses, besides nodata, such as 0,100-105
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "CODES", allow_hyphen_values = true)
    )]
    pub blocked: Vec<String>,
    /// The band of a TIFF, from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub band: Option<usize>,
    /// With 8, the spread also passes between cells that touch at a corner
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value = "4"))]
    #[cfg_attr(feature = "clap", arg(alias = "neighbors"))]
    pub neighbours: Option<Neighbours>,
    /// How many times as long a diagonal step takes [default: 1]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "T", allow_negative_numbers = true)
    )]
    pub diagonal: Option<f64>,
    /// With map, a step on a raster takes its length on the ground
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub units: Units,
    /// The map's projection, such as EPSG:32633, if the file lacks it or has it wrong
    #[cfg_attr(feature = "clap", arg(long))]
    pub crs: Option<String>,
    /// Links work one way
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "undirected"))]
    pub directed: bool,
    /// Links work both ways, whatever the file says
    #[cfg_attr(feature = "clap", arg(long))]
    pub undirected: bool,
    /// The column or attribute that holds a link's time
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub weight: Option<String>,
    /// The columns of an edge list or a distance table, by name or from 1. For points, [ID,]X,Y
    #[cfg_attr(feature = "clap", arg(long, value_name = "FROM,TO[,WEIGHT]"))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ','))]
    pub columns: Vec<String>,
    /// The map's table has a header
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "no_header"))]
    pub header: bool,
    /// The map's table has no header, whatever its first row looks like
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_header: bool,
    /// The encoding of every text file, such as windows-1252, if it is not to be detected
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,
    /// The layer to read, if a GeoPackage has several
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub layer: Option<String>,
    /// The decimal mark, for tables whose numbers leave it open
    #[cfg_attr(feature = "clap", arg(long, value_name = "MARK"))]
    pub decimal: Option<Decimal>,
    /// Keep only the largest connected part
    #[cfg_attr(feature = "clap", arg(long))]
    pub largest_part: bool,
    /// The most cells or nodes in a file [default: 100000000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_places: Option<usize>,
    /// The most links in a file [default: 100000000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_links: Option<usize>,
    /// The deepest nesting in GraphML or GML [default: 1000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_nesting: Option<usize>,
    /// The most bytes in a file, unpacked [default: 1073741824]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_bytes: Option<usize>,
}

impl MapOptions {
    /// What a reader needs of these. [`load`](crate::load) applies those that change a map after it
    /// is read: `neighbours`, `diagonal` and `largest_part`.
    pub fn reading(&self) -> Fallible<ReadOptions> {
        if self.directed && self.undirected {
            refuse!(option: "directed", "links are --directed or --undirected, not both");
        }
        if self.header && self.no_header {
            refuse!(option: "header", "give --header or --no-header, not both");
        }
        Ok(ReadOptions {
            format: self.format,
            blocked: (!self.blocked.is_empty()).then(|| self.blocked.join(",")),
            band: self.band,
            directed: (self.directed || self.undirected).then_some(self.directed),
            header: (self.header || self.no_header).then_some(self.header),
            encoding: self.encoding.clone(),
            layer: self.layer.clone(),
            weight: self.weight.clone(),
            columns: self.columns.clone(),
            decimal: self.decimal.map(DecimalMark::from),
            crs: self.crs.clone(),
            map_units: self.units == Units::Map,
            limits: Limits {
                places: self.max_places.unwrap_or(Limits::DEFAULT.places),
                links: self.max_links.unwrap_or(Limits::DEFAULT.links),
                nesting: self.max_nesting.unwrap_or(Limits::DEFAULT.nesting),
                bytes: self.max_bytes.unwrap_or(Limits::DEFAULT.bytes),
            },
            store: Store::Disk,
            threads: None,
        })
    }
}

/// How many cells of a grid are next to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[expect(missing_docs, reason = "clap would list them in the help")]
pub enum Neighbours {
    #[cfg_attr(feature = "clap", value(name = "4"))]
    Four = 4,
    #[cfg_attr(feature = "clap", value(name = "8"))]
    Eight = 8,
}

impl TryFrom<u8> for Neighbours {
    type Error = String;

    fn try_from(count: u8) -> Result<Self, String> {
        match count {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(format!("neighbours: {count} is neither 4 nor 8")),
        }
    }
}

impl From<Neighbours> for u8 {
    fn from(neighbours: Neighbours) -> Self {
        neighbours as Self
    }
}

/// What the length of a step on a raster is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[expect(missing_docs, reason = "clap would list them in the help")]
pub enum Units {
    #[default]
    Cells,
    Map,
}

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[expect(missing_docs, reason = "clap would list them in the help")]
pub enum Decimal {
    Point,
    Comma,
}

impl From<Decimal> for DecimalMark {
    fn from(mark: Decimal) -> Self {
        match mark {
            Decimal::Point => Self::Point,
            Decimal::Comma => Self::Comma,
        }
    }
}

/// A [`Format`] by its name, in either case.
mod format {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use spreadlab_formats::Format;

    pub fn serialize<S: Serializer>(format: &Option<Format>, to: S) -> Result<S::Ok, S::Error> {
        format.map(|format| format.to_string()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Format>, D::Error> {
        let name = Option::<String>::deserialize(from)?;
        let format = name.map(|name| name.parse()).transpose();
        format.map_err(|error| D::Error::custom(format!("format: {error}")))
    }

    #[cfg(feature = "clap")]
    pub fn parser() -> impl clap::builder::TypedValueParser<Value = Format> {
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        let names = spreadlab_core::internal::map::FORMAT_NAMES;
        PossibleValuesParser::new(names).try_map(|name| name.parse())
    }
}
