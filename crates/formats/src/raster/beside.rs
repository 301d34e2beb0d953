//! Reads the companions of a raster. None that is needed is passed over in silence: one that could
//! change the cells must be readable, and one that only places them costs a warning.

use std::path::{Path, PathBuf};

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{Projection, Transform, check_transform};
use spreadlab_core::internal::text::printable;

use super::cells::Raster;
use super::notes::{Notes, Placement};
use super::tiff::Tiff;
use super::{aux_xml, world};
use crate::companions::Companion;
use crate::files::parse_file;
use crate::geo::projection;
use crate::options::ReadOptions;
use crate::text::decode::decode;

/// The surroundings of the raster at `path`.
pub(super) struct Beside<'a> {
    pub path: &'a Path,
    pub options: &'a ReadOptions,
}

impl Beside<'_> {
    /// What the `.aux.xml` file says.
    pub fn notes(&self) -> Fallible<Notes> {
        let notes = self.read_text(Companion::AuxXml, aux_xml::read);
        Ok(notes.map_err(indispensable)?.unwrap_or_default())
    }

    /// For each cell of a band, whether the `.msk` file hides it, if there is one for that band.
    pub fn masked(&self, raster: &Raster, band: usize) -> Fallible<Option<Vec<bool>>> {
        let read = |bytes| Tiff::open(bytes, &self.options.limits)?.as_mask(raster, band);
        let masked = self.read(Companion::Mask, read);
        Ok(masked.map_err(indispensable)?.flatten())
    }

    /// Gives `raster` the position in its `notes`, and takes what it still lacks from a world file
    /// and a `.prj` file.
    pub fn place(&self, raster: &mut Raster, notes: &Notes) -> Fallible<()> {
        if raster.transform.is_none() {
            raster.transform = self.transform(notes, &mut raster.warnings)?;
        }
        if let Some(noted) = self.noted_projection(notes, &mut raster.warnings) {
            raster.projection = Some(noted);
        }
        if raster.projection.is_none() {
            raster.projection = self.prj(&mut raster.warnings);
        }
        let lacks_projection = raster.projection.is_none() && self.options.crs.is_none();
        if (raster.transform.is_none() || lacks_projection)
            && let Some(foreign) = Companion::Foreign.beside(&self.options.store, self.path)
        {
            raster.warnings.push(format!(
                "{} may say where it lies, but is not read; \
                 convert the raster: gdal_translate FILE new.tif",
                printable(&foreign.to_string_lossy())
            ));
        }
        Ok(())
    }

    /// The projection in the `.prj` file.
    fn prj(&self, warnings: &mut Vec<String>) -> Option<Projection> {
        let read = self.read_text(Companion::Prj, projection::parse);
        self.or_warning(read, warnings)
    }

    fn noted_projection(&self, notes: &Notes, warnings: &mut Vec<String>) -> Option<Projection> {
        let parsed = projection::parse(notes.srs.as_deref()?).map(Some);
        let blamed = |fault: Fault| {
            fault.in_file(
                Companion::AuxXml
                    .beside(&self.options.store, self.path)
                    .unwrap_or_default(),
            )
        };
        self.or_warning(parsed.map_err(blamed), warnings)
    }

    fn or_warning(
        &self,
        read: Fallible<Option<Projection>>,
        warnings: &mut Vec<String>,
    ) -> Option<Projection> {
        read.unwrap_or_else(|fault| {
            if self.options.crs.is_none() {
                warnings.push(format!(
                    "a projection is ignored, so name it with --crs: {fault}"
                ));
            }
            None
        })
    }

    fn transform(&self, notes: &Notes, warnings: &mut Vec<String>) -> Fallible<Option<Transform>> {
        if let Some(Placement::Grid(transform)) = notes.placement {
            check_transform(&transform)?;
            return Ok(Some(transform));
        }
        let read = self.read_text(Companion::World, world::read);
        let transform = read.unwrap_or_else(|fault| {
            warnings.push(format!(
                "its world file is ignored, so it has no position: {fault}"
            ));
            None
        });
        if let Some(Placement::ControlPoints) = notes.placement {
            warnings.push(
                "it is placed by control points, which are ignored; \
                 to apply them, convert it: gdalwarp FILE new.tif"
                    .to_owned(),
            );
        }
        Ok(transform)
    }

    fn read<T>(
        &self,
        kind: Companion,
        parse: impl FnOnce(Vec<u8>) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        let read = |path: PathBuf| parse_file(&path, self.options, parse);
        kind.beside(&self.options.store, self.path)
            .map(read)
            .transpose()
    }

    /// Programs write these files, so `--encoding` is not about them.
    fn read_text<T>(
        &self,
        kind: Companion,
        parse: impl FnOnce(&str) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        self.read(kind, |bytes| parse(&decode(bytes, None)?))
    }
}

/// Adds why the raster is not read without the file at fault, and the way out.
fn indispensable(fault: Fault) -> Fault {
    if fault.option.is_some() {
        return fault;
    }
    let mut advised = Fault::input(format!(
        "{}; this file may say which of the raster's cells are nodata, so repair it or move it away",
        fault.message
    ));
    if let Some(line) = fault.line {
        advised = advised.at_line(line);
    }
    advised.in_file(fault.file.clone().unwrap_or_default())
}
