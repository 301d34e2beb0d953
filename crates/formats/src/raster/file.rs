//! From the file of a raster, and its companions, to its cells.

use std::path::Path;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use super::asc;
use super::beside::Beside;
use super::cells::Raster;
use super::notes::BandNotes;
use super::png::{self, Wanted};
use super::scale::Scale;
use super::tiff::Tiff;
use crate::companions::Companion;
use crate::options::ReadOptions;

/// Which band of a file is wanted.
#[derive(Clone, Copy)]
pub(crate) enum Band<'a> {
    /// That of `--band`.
    OfMap,
    /// That of `FILE:BAND`.
    OfOverlay(Option<&'a str>),
}

impl Band<'_> {
    /// The band's number, if the user gave one.
    fn chosen(self, options: &ReadOptions) -> Fallible<Option<usize>> {
        match self {
            Self::OfMap => Ok(options.band),
            Self::OfOverlay(None) => Ok(None),
            Self::OfOverlay(Some(part)) => match part.parse() {
                Ok(number) => Ok(Some(number)),
                Err(_) => refuse!("{} is no band number", quoted(part)),
            },
        }
    }

    /// Turns stored numbers into those that they stand for.
    fn unscale(self, raster: &mut Raster, notes: BandNotes, options: &ReadOptions) -> Fallible<()> {
        let Some(scale) = Scale::of(notes)? else {
            return Ok(());
        };
        scale.apply(&mut raster.codes);
        if matches!(self, Self::OfMap) && options.blocked.is_some() {
            raster.warnings.push(format!(
                "its codes are the stored numbers times {} plus {}, and --blocked names those codes",
                scale.factor, scale.offset
            ));
        }
        Ok(())
    }
}

pub(crate) fn read_asc(
    text: &str,
    path: &Path,
    band: Band,
    options: &ReadOptions,
) -> Fallible<Raster> {
    if let Band::OfOverlay(_) = band
        && let Some(number) = band.chosen(options)?.filter(|&number| number != 1)
    {
        refuse!("there is no band {number}; an ASCII grid has one");
    }
    let beside = Beside { path, options };
    let mut notes = beside.notes()?;
    let mut raster = asc::read(text, notes.band(1).nodata, &options.limits)?;
    if let Some(masked) = beside.masked(&raster, 1)? {
        raster.hide(&masked);
    }
    band.unscale(&mut raster, notes.band(1), options)?;
    // The `.prj` file is part of this format, and so comes first.
    if Companion::Prj.beside(&options.store, path).is_some() {
        notes.srs = None;
    }
    beside.place(&mut raster, &notes)?;
    Ok(raster)
}

pub(crate) fn read_png(
    bytes: &[u8],
    path: &Path,
    band: Band,
    options: &ReadOptions,
) -> Fallible<Raster> {
    let (wanted, number) = match (band, band.chosen(options)?) {
        (Band::OfMap, _) => (Wanted::Map, 1),
        (_, None) => (Wanted::Brightness, 1),
        (_, Some(number)) => (Wanted::Band(number), number),
    };
    let beside = Beside { path, options };
    let notes = beside.notes()?;
    let mut raster = png::read(bytes, wanted, &notes, &options.limits)?;
    if let Some(masked) = beside.masked(&raster, number)? {
        raster.hide(&masked);
    }
    if wanted != Wanted::Map {
        band.unscale(&mut raster, notes.band(number), options)?;
    }
    beside.place(&mut raster, &notes)?;
    Ok(raster)
}

pub(crate) fn read_tiff(
    bytes: Vec<u8>,
    path: &Path,
    band: Band,
    options: &ReadOptions,
) -> Fallible<Raster> {
    let chosen = band.chosen(options)?;
    let number = chosen.unwrap_or(1);
    let beside = Beside { path, options };
    let mut tiff = Tiff::open(bytes, &options.limits)?;
    tiff.notes.overrule(beside.notes()?);
    let mut raster = tiff.band(number)?;
    let bands = tiff.bands_to_choose_from();
    if bands > 1 && chosen.is_none() {
        if let Band::OfOverlay(_) = band {
            refuse!("it has {bands} bands; choose one, as in FILE:1");
        }
        raster.warnings.push(format!(
            "the file has {bands} bands, and the first was read; choose one with --band"
        ));
    }
    apply_mask(&mut raster, &tiff, number, &beside)?;
    band.unscale(&mut raster, tiff.notes.band(number), options)?;
    beside.place(&mut raster, &tiff.notes)?;
    Ok(raster)
}

/// GDAL heeds only the first that a band has of: the file's own mask, a `.msk` file, nodata and
/// alpha. So does this, except that nodata has been taken out in any case.
fn apply_mask(raster: &mut Raster, tiff: &Tiff, band: usize, beside: &Beside) -> Fallible<()> {
    let mut masked = tiff.masked(band)?;
    if masked.is_none() {
        masked = beside.masked(raster, band)?;
    }
    let has_nodata = tiff.notes.band(band).nodata.is_some();
    if let Some(masked) = &masked {
        let mut cells = raster.codes.iter().zip(masked);
        if has_nodata && cells.any(|(code, &is_masked)| code.is_nan() && !is_masked) {
            raster.warnings.push(
                "its mask shows some cells that have the nodata value, and they stay nodata; \
                 to keep them, convert it: gdal_translate -a_nodata none FILE new.tif"
                    .to_owned(),
            );
        }
        raster.hide(masked);
    }
    let Some(transparent) = tiff.transparent(band)? else {
        return Ok(());
    };
    if masked.is_none() && !has_nodata {
        raster.hide(&transparent);
    }
    let mut cells = raster.codes.iter().zip(transparent);
    if cells.any(|(code, is_transparent)| is_transparent && !code.is_nan()) {
        raster.warnings.push(
            "some of its cells are transparent, but have data by its mask or nodata value, \
             which comes first as in GDAL"
                .to_owned(),
        );
    }
    Ok(())
}
