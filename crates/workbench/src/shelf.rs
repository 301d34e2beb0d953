//! The files that the workbench has, all in memory, and the map that was last read from them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::{printable, quoted};
use spreadlab_core::{Search, refuse};
use spreadlab_formats::internal::read::{HeldFiles, Store, companion_paths, read_stored};
use spreadlab_render::internal::text::json_line;
use spreadlab_request::{FrontEnd, Loaded, MapOptions, Refusal, Source, Warning, load};

/// All files together may be this many times as large as one.
const MOST_FILES_WORTH: usize = 4;
/// What a file takes besides its content, so that empty ones cannot fill the memory either.
const BYTES_PER_NAME: usize = 1024;
const LONGEST_NAME: usize = 255;
/// The name of a map from standard input.
const UNNAMED: &str = "map";

pub(crate) struct Shelf {
    /// The options that the server was started with. Their size limits hold for every request.
    pub options: MapOptions,
    pub most_bytes: usize,
    /// The name of the map that it was started with.
    pub first_map: Option<String>,
    held: Mutex<Held>,
    read: Mutex<Option<(Key, Loaded)>>,
}

#[derive(Clone, Default)]
pub(crate) struct Held {
    pub files: Arc<HeldFiles>,
    /// Rises with each change.
    pub version: u64,
    /// The version at which a file of each [`family`] was last added, replaced or removed.
    changed: Arc<BTreeMap<String, u64>>,
    bytes: usize,
}

impl Held {
    /// The version of the last change that could bear on how the file at `path` is read.
    pub fn version_of(&self, path: &Path) -> u64 {
        self.changed.get(&family(path)).copied().unwrap_or(0)
    }

    fn note_change(&mut self, name: &str) {
        self.version += 1;
        Arc::make_mut(&mut self.changed).insert(family(Path::new(name)), self.version);
    }
}

/// What a file has in common with its companions, or with the others in its folder.
fn family(path: &Path) -> String {
    let name = path.to_string_lossy();
    let mut words = name.split(['.', '/', '\\']);
    words
        .find(|word| !word.is_empty())
        .unwrap_or_default()
        .to_owned()
}

/// The name of a map, how it was read, and the version of its files.
type Key = (String, String, u64);

impl Shelf {
    /// Takes `map` and its companions from the disk.
    pub fn new(map: Option<&Path>, options: MapOptions) -> Fallible<Self> {
        let reading = options.reading()?;
        let mut shelf = Self {
            options,
            most_bytes: reading.limits.bytes,
            first_map: None,
            held: Mutex::default(),
            read: Mutex::default(),
        };
        let Some(map) = map else {
            return Ok(shelf);
        };
        let companions = companion_paths(map)
            .into_iter()
            .filter(|it| Store::Disk.is_file(it));
        for path in [map.to_owned()].into_iter().chain(companions) {
            let bytes = read_stored(&path, &reading).map_err(|fault| fault.in_file(&path))?;
            let name = plain_name(&path);
            shelf.add(&name, bytes.into())?;
            shelf.first_map.get_or_insert(name);
        }
        Ok(shelf)
    }

    pub fn held(&self) -> Held {
        self.held.lock().clone()
    }

    /// Adds a file, or replaces the one of that name.
    pub fn add(&self, name: &str, bytes: Arc<[u8]>) -> Fallible<()> {
        check_name(name)?;
        let mut held = self.held.lock();
        let earlier = held.files.get(Path::new(name));
        // An example brings its files each time that it is opened.
        if earlier == Some(&bytes) {
            return Ok(());
        }
        let total = held.bytes - earlier.map_or(0, |it| weight(it)) + weight(&bytes);
        if total
            > self
                .most_bytes
                .saturating_add(BYTES_PER_NAME)
                .saturating_mul(MOST_FILES_WORTH)
        {
            refuse!(
                "the files together would be over {MOST_FILES_WORTH} times --max-bytes; remove some"
            );
        }
        Arc::make_mut(&mut held.files).insert(name.into(), bytes);
        held.bytes = total;
        held.note_change(name);
        Ok(())
    }

    /// Removes a file, or all in a folder.
    pub fn remove(&self, name: &str) {
        let mut held = self.held.lock();
        if check_name(name).is_err() {
            return;
        }
        Arc::make_mut(&mut held.files).retain(|path, _| !path.starts_with(name));
        held.bytes = held.files.values().map(|bytes| weight(bytes)).sum();
        held.note_change(name);
    }

    /// Adds a map. If it replaces another, the companions of that go too, and their names are returned.
    pub fn add_map(&self, name: &str, bytes: Arc<[u8]>) -> Fallible<Vec<String>> {
        let held = self.held();
        let replaces = held
            .files
            .get(Path::new(name))
            .is_some_and(|it| *it != bytes);
        self.add(name, bytes)?;
        let paths = companion_paths(Path::new(name)).into_iter();
        let paths = paths.filter(|path| replaces && held.files.contains_key(path));
        let names = Vec::from_iter(paths.map(|path| path.to_string_lossy().into_owned()));
        for name in &names {
            self.remove(name);
        }
        Ok(names)
    }

    /// The page's `options` under the server's size limits.
    pub fn limited(&self, options: MapOptions) -> MapOptions {
        MapOptions {
            max_places: self.options.max_places,
            max_links: self.options.max_links,
            max_nesting: self.options.max_nesting,
            max_bytes: self.options.max_bytes,
            ..options
        }
    }

    /// The whole map in a file. Which part of it is the largest depends on the question.
    pub fn map(&self, held: &Held, name: &str, options: &MapOptions) -> Result<Loaded, Refusal> {
        let options = MapOptions {
            largest_part: false,
            ..options.clone()
        };
        let key = (
            name.to_owned(),
            json_line(&options),
            held.version_of(Path::new(name)),
        );
        let mut read = self.read.lock();
        if let Some((_, loaded)) = read.as_ref().filter(|(own, _)| *own == key) {
            return Ok(loaded.clone());
        }
        *read = None;
        let loaded = load(
            Source::File(PathBuf::from(name)),
            &options,
            &mut held.clone(),
        )?;
        *read = Some((key, loaded.clone()));
        Ok(loaded)
    }
}

/// Reads a map in silence. Its warnings are a part of its inspection.
impl FrontEnd for Held {
    fn store(&self) -> Store {
        Store::Memory(Arc::clone(&self.files))
    }

    fn names_layers_by_file(&self) -> bool {
        false
    }

    fn started(&self) -> Option<Instant> {
        None
    }

    fn warn(&mut self, _: Warning<'_>) -> Fallible<()> {
        Ok(())
    }

    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a> {
        search
    }
}

fn weight(bytes: &[u8]) -> usize {
    bytes.len() + BYTES_PER_NAME
}

/// A name goes into an archive and a command, so it must stay within their folder on any system.
fn check_name(name: &str) -> Fallible<()> {
    let is_plain =
        |part: &str| !part.trim_matches(['.', ' ']).is_empty() && part.len() <= LONGEST_NAME;
    let has_odd_letter = name.contains(['\\', ':']) || printable(name) != name;
    if has_odd_letter
        || name.starts_with(['-', '@'])
        || !name.split('/').all(is_plain)
        || name.len() > BYTES_PER_NAME
    {
        refuse!(
            "{} cannot be the name of a file here: it must be short, lead to no other folder, \
             have no colon, and start with no - or @",
            quoted(name)
        );
    }
    Ok(())
}

/// The name of a file on the disk, with `_` for what a name here cannot have.
fn plain_name(path: &Path) -> String {
    if path == Path::new("-") {
        return UNNAMED.to_owned();
    }
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let guard = if name.starts_with(['-', '@']) {
        "_"
    } else {
        ""
    };
    guard.to_owned() + &name.replace(['\\', ':'], "_")
}
