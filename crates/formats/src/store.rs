//! Where the files that a user names are looked for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

/// Some files by their relative paths.
pub type HeldFiles = BTreeMap<PathBuf, Arc<[u8]>>;

/// Every look that a reader takes at a file goes through this.
#[derive(Clone, Debug, Default)]
pub enum Store {
    /// The file system, with `-` for standard input.
    #[default]
    Disk,
    /// These files, and no others.
    Memory(Arc<HeldFiles>),
}

impl Store {
    /// Whether anything has this name. A broken link counts, and fails when it is read.
    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.symlink_metadata().is_ok(),
            Self::Memory(_) => self.is_file(path) || self.is_folder(path),
        }
    }

    /// Whether it is a plain file.
    pub fn is_file(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(files) => files.contains_key(path),
        }
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_dir(),
            Self::Memory(files) => within(files, path).next().is_some(),
        }
    }

    /// The name of a folder, also if the path is `.` or a link.
    pub(crate) fn resolved(&self, folder: &Path) -> Option<PathBuf> {
        match self {
            Self::Disk => folder.canonicalize().ok(),
            Self::Memory(_) => Some(folder.to_owned()),
        }
    }

    /// The files and folders in a folder.
    pub(crate) fn entries(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match self {
            Self::Disk => fs::read_dir(folder)?
                .map(|entry| Ok(entry?.path()))
                .collect(),
            Self::Memory(_) if !self.is_folder(folder) => Err(not_held()),
            Self::Memory(files) => {
                let names = within(files, folder).filter_map(|rest| rest.iter().next());
                let names = BTreeSet::from_iter(names);
                Ok(names.into_iter().map(|name| folder.join(name)).collect())
            }
        }
    }

    /// The bytes in a file, or 0 if that is not known.
    pub(crate) fn size(&self, path: &Path) -> u64 {
        match self {
            Self::Disk => fs::metadata(path).map_or(0, |about| about.len()),
            Self::Memory(files) => files.get(path).map_or(0, |bytes| bytes.len() as u64),
        }
    }
}

/// The paths from `folder` to each file below it.
fn within<'a>(files: &'a HeldFiles, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
    let from_there = files.range(folder.to_owned()..).map(|(path, _)| path);
    let below = from_there.map_while(move |path| path.strip_prefix(folder).ok());
    below.filter(|rest| !rest.as_os_str().is_empty())
}

pub(crate) fn not_held() -> io::Error {
    let cause = "it is none of the files that were added here";
    io::Error::new(io::ErrorKind::NotFound, cause)
}
