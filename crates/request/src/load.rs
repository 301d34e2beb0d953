//! From a file, or a map in memory, to the map that a question is asked of.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{Links, MapBuilder, data};
use spreadlab_formats::internal::read::{ReadOptions, companion_paths, read_map};
use spreadlab_render::Inspection;

use crate::files::Files;
use crate::front_end::{FrontEnd, Warning};
use crate::map_options::{MapOptions, Neighbours};
use crate::refusal::{Needs, Refusal, Subject};

/// Where the map of a request comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, or `-` for standard input.
    File(PathBuf),
    /// A map that has just been built in memory.
    Built(Loaded),
    /// A map that was loaded earlier.
    Loaded(Loaded),
}

/// A map that is ready for questions.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The map.
    pub map: Arc<Map>,
    /// The files that it was read from.
    pub inputs: Vec<PathBuf>,
}

impl From<Map> for Loaded {
    fn from(map: Map) -> Self {
        Self {
            map: Arc::new(map),
            inputs: Vec::new(),
        }
    }
}

/// What holds the largest part of a directed map together.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// Links, in either direction.
    Weak,
    /// That every place reaches every other.
    Strong,
}

/// Reads a map to be inspected, or kept for later questions.
pub fn load(
    source: Source,
    options: &MapOptions,
    front_end: &mut dyn FrontEnd,
) -> Result<Loaded, Refusal> {
    let mut reading = options.reading()?;
    reading.store = front_end.store();
    load_part(source, options, &reading, Part::Weak, front_end)
}

/// Reads a map. If `options` ask for its largest part, that is of the kind `part`.
pub(crate) fn load_part(
    source: Source,
    options: &MapOptions,
    reading: &ReadOptions,
    part: Part,
    front_end: &mut dyn FrontEnd,
) -> Result<Loaded, Refusal> {
    if options.diagonal.is_some() && options.neighbours != Some(Neighbours::Eight) {
        return Err(Refusal::Needs(Needs {
            option: "diagonal",
            other: "neighbours",
            value: Some("8"),
        }));
    }
    let mut file = None;
    // The warnings of a map that was read earlier have been passed on already.
    let mut told = Vec::new();
    let Loaded { map, inputs } = match source {
        Source::File(path) => {
            let loaded = read(&path, reading, front_end);
            file = Some(path);
            loaded.map_err(|fault| Subject::Map.refusal(fault))?
        }
        Source::Built(loaded) => loaded,
        Source::Loaded(loaded) => {
            told = Inspection::new(&loaded.map).warnings();
            loaded
        }
    };
    let mut map = with_neighbours(map, options)?;
    if options.largest_part {
        let whole = Arc::unwrap_or_clone(map);
        map = Arc::new(match part {
            Part::Weak => whole.largest_part(),
            Part::Strong => whole.largest_strong_part(),
        });
    }
    for text in Inspection::new(&map).warnings() {
        if !told.contains(&text) {
            front_end.warn(Warning {
                subject: Some(Subject::Map),
                file: file.as_deref(),
                text: &text,
            })?;
        }
    }
    Ok(Loaded { map, inputs })
}

fn read(path: &Path, reading: &ReadOptions, front_end: &dyn FrontEnd) -> Fallible<Loaded> {
    let mut files = Files::new(front_end);
    files.note(path);
    for companion in companion_paths(path) {
        files.note(&companion);
    }
    Ok(Loaded {
        map: Arc::new(read_map(reading, path)?),
        inputs: files.read,
    })
}

fn with_neighbours(map: Arc<Map>, options: &MapOptions) -> Result<Arc<Map>, Refusal> {
    let has_diagonals = matches!(&data(&map).links, Links::Grid(grid) if grid.diagonal.is_some());
    match options.neighbours {
        Some(Neighbours::Four) if has_diagonals => {
            let fault = Fault::input("the map has been read with 8");
            Err(Subject::Value("neighbours").refusal(fault))
        }
        Some(Neighbours::Four) | None => Ok(map),
        Some(Neighbours::Eight) => {
            let time = options.diagonal.unwrap_or(1.0);
            match MapBuilder::from(Arc::unwrap_or_clone(map)).diagonals(time) {
                Ok(builder) => Ok(Arc::new(builder.build())),
                Err(fault) => {
                    Err(Subject::Value(fault.option.unwrap_or("neighbours")).refusal(fault))
                }
            }
        }
    }
}
