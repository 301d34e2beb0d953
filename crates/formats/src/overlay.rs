//! A file that is laid over a map, as a layer or as a set of places.

use std::path::Path;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Format, data};
use spreadlab_core::internal::text::quoted;

use crate::files::{file_and_part, parse_file};
use crate::foreign::text_of;
use crate::options::ReadOptions;
use crate::raster::file::{Band, read_asc, read_png, read_tiff};
use crate::raster::movingai;
use crate::shapes::{Origin, Shapes};
use crate::text::delimiter::DELIMITERS;
use crate::text::fields::is_comment;
use crate::{detect, saved};

/// A long comment is not searched to its end for an id.
const MOST_WORDS_OF_AN_ID: usize = 16;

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
                    _ => {
                        warnings.extend(id_in_a_comment(self.map, &text));
                        return Ok(Content::Text(text));
                    }
                }
            }
        };
        warnings.append(&mut raster.warnings);
        Ok(Content::Cells(raster.codes_for(self.map)?))
    }
}

/// The warning, if a line that is passed over as a comment starts with an id of the map.
fn id_in_a_comment(map: &Map, text: &str) -> Option<String> {
    if data(map).ids.is_empty() {
        return None;
    }
    let ends_a_word = |mark: char| mark == ' ' || DELIMITERS.map(char::from).contains(&mark);
    let mut comments = (1..).zip(text.lines()).filter(|(_, line)| is_comment(line));
    comments.find_map(|(number, line)| {
        let ends = line.match_indices(ends_a_word).map(|(at, _)| at);
        let mut starts = ends
            .chain([line.len()])
            .take(MOST_WORDS_OF_AN_ID)
            .map(|end| &line[..end]);
        let id = quoted(starts.find(|start| data(map).ids.contains(*start))?);
        Some(format!(
            "line {number} is skipped as a comment, but {id} is an id of the map; \
             to name that place, put its id in double quotes"
        ))
    })
}

fn of_json(text: &str, origin: Origin) -> Fallible<Content> {
    let document = saved::document(text)?;
    Ok(match document["schema"].is_null() {
        true => Content::Shapes(Box::new(Shapes::of_json(&document, origin)?)),
        false => Content::Result(document),
    })
}
