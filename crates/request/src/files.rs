//! The one way from a request to the file system.

use std::path::{Path, PathBuf};

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_formats::internal::read::{file_and_part, shapefile_paths};

use crate::front_end::FrontEnd;

/// Lets a request read the files that it names, and remembers them so that no output replaces one.
pub(crate) struct Files {
    allowed: bool,
    pub read: Vec<PathBuf>,
}

impl Files {
    pub fn new(front_end: &dyn FrontEnd) -> Self {
        Self {
            allowed: front_end.may_read_files(),
            read: Vec::new(),
        }
    }

    pub fn are_allowed(&self) -> bool {
        self.allowed
    }

    /// To be called before the file at `path` is read.
    pub fn admit(&mut self, path: &Path) -> Fallible<()> {
        self.check(path)?;
        self.read.extend(input_path(path));
        Ok(())
    }

    /// As [`admit`](Self::admit), for a path that may be `FILE:NAME`.
    pub fn admit_with_part(&mut self, path: &Path) -> Fallible<()> {
        self.check(path)?;
        let (file, _) = file_and_part(path);
        if file
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("shp"))
        {
            self.read.extend(
                shapefile_paths(&file)
                    .iter()
                    .filter_map(|path| input_path(path)),
            );
        }
        self.admit(&file)
    }

    /// Refuses any file, if none may be named.
    pub fn check(&self, path: &Path) -> Fallible<()> {
        if !self.allowed {
            return Err(Fault::input("no file can be read from here").in_file(path));
        }
        Ok(())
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
