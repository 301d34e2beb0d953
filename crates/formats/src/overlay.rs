//! A file that is laid over a map, as a layer or as a set of places.

use std::path::Path;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::Format;

use crate::files::{file_and_part, parse_file};
use crate::foreign::text_of;
use crate::options::ReadOptions;
use crate::raster::file::{Band, read_asc, read_png, read_tiff};
use crate::raster::movingai;
use crate::shapes::{Origin, Shapes};
use crate::{detect, saved};

/// Where a set or a layer is.
#[derive(Clone, Copy)]
pub enum Held<'a> {
    /// In `FILE`, or in the column, attribute or band of `FILE:NAME`.
    File(&'a Path),
    /// In memory, as a file would hold it.
    Text(&'a str),
}

/// All that is known of such a file but its content.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    pub map: &'a Map,
    pub options: &'a ReadOptions,
    /// Empty if the content was in memory.
    pub path: &'a Path,
    /// The column, attribute or band that the user chose.
    pub part: Option<&'a str>,
}

pub(crate) enum Content {
    /// The cells of a raster that fits the map.
    Cells(Vec<f64>),
    Shapes(Box<Shapes>),
    /// The JSON of a result.
    Result(serde_json::Value),
    /// Any other text.
    Text(String),
}

impl Overlay<'_> {
    /// Hands what is `held` to `parse`, unpacked.
    pub fn read<T>(
        options: &ReadOptions,
        map: &Map,
        held: Held,
        parse: impl FnOnce(Overlay, Vec<u8>) -> Fallible<T>,
    ) -> Fallible<T> {
        let mut overlay = Overlay {
            map,
            options,
            path: Path::new(""),
            part: None,
        };
        match held {
            Held::File(named) => {
                let (file, part) = file_and_part(&options.store, named);
                (overlay.path, overlay.part) = (&file, part.as_deref());
                parse_file(&file, options, |bytes| parse(overlay, bytes))
            }
            Held::Text(text) => {
                options.limits.check_bytes(text.len())?;
                let options = &options.for_held_text();
                parse(Overlay { options, ..overlay }, text.into())
            }
        }
    }

    pub fn content(&self, bytes: Vec<u8>, warnings: &mut Vec<String>) -> Fallible<Content> {
        let Self {
            options,
            path,
            part,
            ..
        } = *self;
        let origin = Origin {
            options,
            path,
            part,
        };
        if let Some(shapes) = Shapes::of_bytes(&bytes, origin)? {
            return Ok(Content::Shapes(Box::new(shapes)));
        }
        let band = Band::OfOverlay(part);
        let mut raster = match detect::of_bytes(&bytes) {
            Some(Format::Png) => read_png(&bytes, path, band, options)?,
            Some(Format::Tiff) => read_tiff(bytes, path, band, options)?,
            _ => {
                let text = text_of(bytes, options)?;
                match detect::announced(&text) {
                    Some(Format::Asc) => read_asc(&text, path, band, options)?,
                    Some(Format::MovingAi) => movingai::read(&text, &options.limits)?,
                    _ if text.trim_start().starts_with('{') => return of_json(&text, origin),
                    _ => return Ok(Content::Text(text)),
                }
            }
        };
        warnings.append(&mut raster.warnings);
        Ok(Content::Cells(raster.codes_for(self.map)?))
    }
}

fn of_json(text: &str, origin: Origin) -> Fallible<Content> {
    let document = saved::document(text)?;
    Ok(match document["schema"].is_null() {
        true => Content::Shapes(Box::new(Shapes::of_json(&document, origin)?)),
        false => Content::Result(document),
    })
}
