//! From a file to a map: each format is handed to its reader here.

use std::path::Path;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{Format, MapBuilder};

use crate::files::parse_file;
use crate::network::{edges, gml, graphml, matrix, pmed, points, tsplib};
use crate::options::ReadOptions;
use crate::raster::board::{self, VIRUS};
use crate::raster::codes::Blocked;
use crate::raster::file::{Band, read_asc, read_png, read_tiff};
use crate::raster::{grid, movingai, png};
use crate::reading::Reading;
use crate::{detect, foreign, placement};

/// Reads the map in a file.
pub fn read_map(options: &ReadOptions, path: &Path) -> Fallible<Map> {
    parse_file(path, options, |bytes| from_bytes(options, bytes, path))
}

/// Reads a map from what a file would hold.
pub fn map_from_text(options: &ReadOptions, text: &str) -> Fallible<Map> {
    options.limits.check_bytes(text.len())?;
    from_bytes(&options.for_held_text(), text.into(), Path::new(""))
}

/// Reads a map from the unpacked content of the file at `path`.
pub(crate) fn from_bytes(options: &ReadOptions, bytes: Vec<u8>, path: &Path) -> Fallible<Map> {
    let blocked = Blocked::new(options)?;
    let (format, content) = Content::of(bytes, options)?;
    let mut reading = Reading::new(options);
    reading.provenance.format = Some(format);
    let builder = read(format, content, path, &blocked, &mut reading)?;
    options.check_for(format)?;
    let position = &builder.data().position;
    let is_placed = position.transform.is_some() || !position.coordinates.is_empty();
    for flag in options.idle_for(format, is_placed) {
        reading.warn(flag);
    }
    placement::finish(builder, reading)
}

/// A file's content, in the form that its format needs. The other form is empty.
#[derive(Default)]
struct Content {
    bytes: Vec<u8>,
    text: String,
}

impl Content {
    fn of(bytes: Vec<u8>, options: &ReadOptions) -> Fallible<(Format, Self)> {
        let known = options.format.or(detect::of_bytes(&bytes));
        if let Some(format @ (Format::Png | Format::Tiff)) = known {
            return Ok((
                format,
                Self {
                    bytes,
                    ..Self::default()
                },
            ));
        }
        foreign::check_not_shapes(&bytes)?;
        let text = foreign::text_of(bytes, options)?;
        foreign::check_map(&text)?;
        let format = match known {
            Some(format) => format,
            None => detect::of_text(&text, options)?,
        };
        Ok((
            format,
            Self {
                text,
                ..Self::default()
            },
        ))
    }
}

fn read(
    format: Format,
    content: Content,
    path: &Path,
    blocked: &Blocked,
    reading: &mut Reading,
) -> Fallible<MapBuilder> {
    let Content { bytes, text } = content;
    let options = reading.options;
    let limits = &options.limits;
    match format {
        Format::Grid => {
            let raster = grid::read(&text, reading)?;
            let is_virus = Vec::from_iter(raster.codes.iter().map(|&code| code == VIRUS));
            let builder = blocked.map_of(raster, board::is_open, reading)?;
            board::with_viruses(builder, &is_virus)
        }
        Format::MovingAi => blocked.map_of(movingai::read(&text, limits)?, board::is_open, reading),
        Format::Asc => blocked.map_of(
            read_asc(&text, path, Band::OfMap, options)?,
            |_| true,
            reading,
        ),
        Format::Png => {
            let raster = read_png(&bytes, path, Band::OfMap, options)?;
            blocked.map_of(raster, png::is_open, reading)
        }
        Format::Tiff => {
            let raster = read_tiff(bytes, path, Band::OfMap, options)?;
            blocked.map_of(raster, |_| true, reading)
        }
        Format::Edges => edges::read_links(&text, reading),
        Format::Od => edges::read_trips(&text, reading),
        Format::Matrix => matrix::read(&text, reading),
        Format::Points => points::read(&text, reading),
        Format::GraphMl => graphml::read(&text, reading),
        Format::Gml => gml::read(&text, reading),
        Format::Pmed => pmed::read(&text, reading),
        Format::Tsplib => tsplib::read(&text, options),
        // `Format` is another crate's, and not exhaustive. A test reads a sample of each format.
        _ => Err(Fault::internal(format!(
            "the format {format} has no reader"
        ))),
    }
}
