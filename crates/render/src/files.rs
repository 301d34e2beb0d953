//! Writes files whole or not at all.

use std::fs::Permissions;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::objective::Meaning;
use spreadlab_core::{Map, refuse};
use tempfile::NamedTempFile;

use crate::output::{Kind, Output};
use crate::subject::Subject;

/// What saving a result under some name writes.
struct Destination {
    kind: Kind,
    /// The content of the `.prj` file beside it.
    prj: Option<String>,
}

impl Destination {
    fn of(map: &Map, output: Output, path: &Path) -> Fallible<Self> {
        let find = || -> Fallible<Self> {
            let kind = Kind::of(output, path)?;
            kind.check(map)?;
            let prj = kind.prj(map)?;
            Ok(Self { kind, prj })
        };
        find().map_err(|fault| fault.in_file(path))
    }
}

pub(crate) fn save(subject: &Subject, output: Output, path: &Path) -> Fallible<()> {
    if let Some(outcome) = subject.outcome {
        output.check(Meaning::of(outcome.objective).question)?;
    }
    let Destination { kind, prj } = Destination::of(subject.map, output, path)?;
    let bytes = kind.render(subject).map_err(|fault| fault.in_file(path))?;
    replace_file(path, &bytes)?;
    if let Some(prj) = prj {
        replace_file(&path.with_extension("prj"), prj.as_bytes())?;
    }
    Ok(())
}

/// Checks, before any search, that a result on `map` can be saved at `path` and overwrites none of
/// the `inputs`.
/// Returns a warning, if the file will be in doubt.
pub fn check_output(
    map: &Map,
    output: Output,
    path: &Path,
    inputs: &[PathBuf],
) -> Fallible<Option<String>> {
    if path == Path::new("-") {
        refuse!(
            option: "json",
            "a result is saved to a named file; to print it, ask for JSON (--json)"
        );
    }
    let mut files = vec![path.to_owned()];
    let destination = Destination::of(map, output, path)?;
    if destination.prj.is_some() {
        files.push(path.with_extension("prj"));
    }
    for file in files {
        if inputs.iter().any(|input| is_same_file(input, &file)) {
            let cause = "it is an input, and would be overwritten; choose another name";
            return Err(Fault::input(cause).in_file(file));
        }
        check_writable(&file)?;
    }
    Ok(destination.kind.doubt(map))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// Checks that [`replace_file`] could write `path`.
pub fn check_writable(path: &Path) -> Fallible<()> {
    match Draft::beside(path) {
        Ok(_) => Ok(()),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Writes a file beside `path` and renames it, so that `path` is never half written.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Fallible<()> {
    Draft::beside(path)
        .and_then(|draft| draft.finish(bytes))
        .map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Fault {
    // The system's own words name the temporary file, which means nothing to the user.
    let cause = if error.kind() == ErrorKind::NotFound {
        io::Error::new(ErrorKind::NotFound, "its folder does not exist")
    } else {
        error.kind().into()
    };
    Fault::io("write", &cause).in_file(path)
}

/// A temporary file that is to take the place of another.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// An empty file beside the one that `path` leads to, with the permissions that it will need.
    fn beside(path: &Path) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut builder = tempfile::Builder::new();
        if let Some(permissions) = permissions_for(&target)? {
            builder.permissions(permissions);
        }
        let file = builder.tempfile_in(target.parent().unwrap_or(&target))?;
        Ok(Self { file, target })
    }

    fn finish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.as_file().sync_data()?;
        self.file.persist(self.target)?;
        Ok(())
    }
}

/// The permissions of the file that is replaced, or those of a new one.
fn permissions_for(target: &Path) -> io::Result<Option<Permissions>> {
    match target.metadata() {
        Ok(existing) if existing.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() || existing.permissions().readonly() => {
            Err(ErrorKind::PermissionDenied.into())
        }
        Ok(existing) => Ok(Some(existing.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(new_file_permissions()),
        Err(error) => Err(error),
    }
}

/// A temporary file is private by default. A result is as open as the user's umask allows.
#[cfg(unix)]
fn new_file_permissions() -> Option<Permissions> {
    Some(std::os::unix::fs::PermissionsExt::from_mode(0o666))
}

#[cfg(not(unix))]
fn new_file_permissions() -> Option<Permissions> {
    None
}
