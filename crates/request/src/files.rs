//! The files that a request names.

use std::path::{Path, PathBuf};

use spreadlab_formats::internal::read::{Store, file_and_part, shapefile_paths};

use crate::front_end::FrontEnd;

/// The files that a request has read, so that no output replaces one.
pub(crate) struct Files {
    pub store: Store,
    pub read: Vec<PathBuf>,
}

impl Files {
    pub fn new(front_end: &dyn FrontEnd) -> Self {
        Self {
            store: front_end.store(),
            read: Vec::new(),
        }
    }

    /// To be called before the file at `path` is read.
    pub fn note(&mut self, path: &Path) {
        match self.store {
            Store::Disk => self.read.extend(input_path(path)),
            Store::Memory(_) => self.read.push(path.to_owned()),
        }
    }

    /// As [`note`](Self::note), for a path that may be `FILE:NAME`. Returns the file.
    pub fn note_with_part(&mut self, path: &Path) -> PathBuf {
        let (file, _) = file_and_part(&self.store, path);
        if file
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("shp"))
        {
            for companion in shapefile_paths(&file) {
                self.note(&companion);
            }
        }
        self.note(&file);
        file
    }
}

/// The file that reading `path` reads, for a later check that no output replaces it. It is
/// absolute, since the working folder may change meanwhile. An empty path names none.
pub fn input_path(path: &Path) -> Option<PathBuf> {
    if path == Path::new("-") {
        Some("/dev/stdin".into())
    } else {
        std::path::absolute(path).ok()
    }
}
