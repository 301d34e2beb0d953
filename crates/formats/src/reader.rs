//! The public way to read files.

use std::path::Path;

use spreadlab_core::internal::map::Format;
use spreadlab_core::{Chance, Layer, Map, Place, Result, Scenario};

use crate::layers::Repeats;
use crate::layers::file::{read_layer, read_zones};
use crate::map::read_map;
use crate::options::ReadOptions;
use crate::overlay::Held;
use crate::remarks::Remarks;
use crate::scenarios::{message_files, read_chance, read_scenarios};
use crate::sets::file::read_set;
use crate::text::number::DecimalMark;

/// Reads maps, and the layers and sets that go with them. Any text may be gzipped, and the path `-`
/// is standard input. A file past one of the `max_` limits is refused; `docs/input.md` gives their
/// defaults.
///
/// ```
/// # mod spreadlab { pub use spreadlab_formats::*; pub use spreadlab_core::*; }
/// # let folder = std::env::temp_dir().join(format!("spreadlab-reader-{}", std::process::id()));
/// # std::fs::create_dir_all(&folder).unwrap();
/// let (roads, homes) = (folder.join("roads.csv"), folder.join("homes.csv"));
/// std::fs::write(&roads, "From;To;Minutes\nmill;ford;1,5\nford;keep;2\n").unwrap();
/// std::fs::write(&homes, "id,homes\nmill,4\nford,0\nkeep,12\n").unwrap();
///
/// let reader = spreadlab::Reader::new().directed(true);
/// let map = reader.map(&roads)?;
/// assert_eq!(reader.layer(&map, &homes)?.numbers(), [4.0, 0.0, 12.0]);
/// assert_eq!(reader.places(&map, "ford")?, [map.node("ford")?]);
/// # std::fs::remove_dir_all(folder).unwrap();
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) options: ReadOptions,
    repeats: Repeats,
}

impl Reader {
    /// Detects the format, and takes every other choice from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the map's format instead of detecting it.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Sets the codes of a raster that nothing crosses, besides nodata: a list such as
    /// `0,100-105,-5..-1`.
    pub fn blocked(mut self, codes: &str) -> Self {
        self.options.blocked = Some(codes.to_owned());
        self
    }

    /// Sets the band of a TIFF map, counted from 1.
    pub fn band(mut self, band: usize) -> Self {
        self.options.band = Some(band);
        self
    }

    /// Sets whether links work one way only. An edge list is undirected, and GraphML and GML
    /// say which they are.
    pub fn directed(mut self, directed: bool) -> Self {
        self.options.directed = Some(directed);
        self
    }

    /// Sets the column or attribute that holds a link's time.
    pub fn weight(mut self, name: &str) -> Self {
        self.options.weight = Some(name.to_owned());
        self
    }

    /// Sets the columns of a link's two ends and, if there is a third, of its time: by name, or
    /// counted from 1.
    pub fn columns(mut self, columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = columns.into_iter().map(|name| name.as_ref().to_owned());
        self.options.columns = names.collect();
        self
    }

    /// Sets whether the map's table has a header, instead of detecting it.
    pub fn header(mut self, header: bool) -> Self {
        self.options.header = Some(header);
        self
    }

    /// Sets the encoding of every text file, such as `windows-1252`, instead of detecting it.
    pub fn encoding(mut self, name: &str) -> Self {
        self.options.encoding = Some(name.to_owned());
        self
    }

    /// Sets which layer of a GeoPackage is read, as `--layer` does.
    pub fn layer_name(mut self, name: &str) -> Self {
        self.options.layer = Some(name.to_owned());
        self
    }

    /// Sets whether `1,234` is a decimal (true) or a whole number (false), for tables that leave
    /// it open.
    pub fn decimal_comma(mut self, comma: bool) -> Self {
        self.options.decimal = Some(if comma {
            DecimalMark::Comma
        } else {
            DecimalMark::Point
        });
        self
    }

    /// Sets the map's projection, in place of the file's: `EPSG:CODE`, a PROJ string or
    /// well-known text.
    pub fn crs(mut self, crs: &str) -> Self {
        self.options.crs = Some(crs.to_owned());
        self
    }

    /// Makes a step on a raster take its length on the ground, instead of 1.
    pub fn map_units(mut self, map_units: bool) -> Self {
        self.options.map_units = map_units;
        self
    }

    /// Makes a layer of points add up those on one place, and be 0 where there is none, as for
    /// `--values`. Otherwise they must agree.
    pub fn add_points(mut self, add: bool) -> Self {
        self.repeats = if add {
            Repeats::Add { elsewhere: 0.0 }
        } else {
            Repeats::Agree
        };
        self
    }

    /// Sets the most cells or nodes that a file may have.
    pub fn max_places(mut self, places: usize) -> Self {
        self.options.limits.places = places;
        self
    }

    /// Sets the most links that a file may have.
    pub fn max_links(mut self, links: usize) -> Self {
        self.options.limits.links = links;
        self
    }

    /// Sets how deep GraphML and GML may nest.
    pub fn max_nesting(mut self, nesting: usize) -> Self {
        self.options.limits.nesting = nesting;
        self
    }

    /// Sets the most bytes that a file may have when unpacked.
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.options.limits.bytes = bytes;
        self
    }

    /// Reads a map.
    ///
    /// # Errors
    /// If the file cannot be read, is ambiguous or damaged, or does not go with an option.
    pub fn map(&self, path: impl AsRef<Path>) -> Result<Map> {
        Ok(read_map(&self.options, path.as_ref())?)
    }

    /// Reads a layer for `map`: a raster with its shape, a table of places or codes with their
    /// numbers, or shapes. `FILE:NAME` picks a column, an attribute or a band.
    ///
    /// # Errors
    /// If the file cannot be read, does not fit the map, or names a place that the map does not
    /// have.
    pub fn layer(&self, map: &Map, path: impl AsRef<Path>) -> Result<Layer> {
        Ok(self.layer_with_remarks(map, path)?.0)
    }

    /// [`layer`](Self::layer), with the warnings that the command line would print.
    ///
    /// # Errors
    /// The same.
    pub fn layer_with_remarks(
        &self,
        map: &Map,
        path: impl AsRef<Path>,
    ) -> Result<(Layer, Remarks)> {
        Ok(read_layer(
            &self.options,
            map,
            Held::File(path.as_ref()),
            self.repeats,
        )?)
    }

    /// Reads a layer of zones, as `--zones` does, with any warning. In a table or in shapes, the
    /// zones may have names.
    ///
    /// # Errors
    /// As for [`layer`](Self::layer).
    pub fn zones(&self, map: &Map, path: impl AsRef<Path>) -> Result<(Layer, Remarks)> {
        Ok(read_zones(&self.options, map, Held::File(path.as_ref()))?)
    }

    /// Reads a set of places as the command line writes it: `ROW,COL`, `R1-R2,C1-C2`, an id, `all`
    /// or `@FILE`.
    ///
    /// # Errors
    /// If a place that it names is blocked, unknown or off the map, or the file cannot be read.
    pub fn places(&self, map: &Map, set: &str) -> Result<Vec<Place>> {
        Ok(read_set(&self.options, map, set)?.places)
    }

    /// [`places`](Self::places), with the warnings that the command line would print, and the ids
    /// and names of the points.
    ///
    /// # Errors
    /// The same.
    pub fn places_with_remarks(&self, map: &Map, set: &str) -> Result<(Vec<Place>, Remarks)> {
        let mut set = read_set(&self.options, map, set)?;
        let left_out = set.left_out(map);
        set.remarks.warnings.extend(left_out);
        Ok((set.places, set.remarks))
    }

    /// Reads the fires in a Cell2Fire results folder, as `--scenarios` does, with any warning.
    ///
    /// # Errors
    /// If the folder has no messages, or one names a cell that is blocked or off the map.
    pub fn scenarios(
        &self,
        map: &Map,
        folder: impl AsRef<Path>,
    ) -> Result<(Vec<Scenario>, Remarks)> {
        let (scenarios, doubt) = read_scenarios(
            &self.options,
            map,
            &message_files(&self.options.store, folder.as_ref())?,
        )?;
        Ok((
            scenarios,
            Remarks {
                warnings: Vec::from_iter(doubt),
                ..Remarks::default()
            },
        ))
    }

    /// Reads each link's chance from the attribute `name` in the file that `map` came from, with any warning.
    ///
    /// # Errors
    /// If the map is no network, or a link lacks the attribute.
    pub fn chance(
        &self,
        map: &Map,
        path: impl AsRef<Path>,
        name: &str,
    ) -> Result<(Chance, Remarks)> {
        let (chance, doubt) = read_chance(&self.options, map, path.as_ref(), name)?;
        Ok((
            chance,
            Remarks {
                warnings: Vec::from_iter(doubt),
                ..Remarks::default()
            },
        ))
    }
}
