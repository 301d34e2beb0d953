//! From a path to the bytes or the text of a file. The path `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use spreadlab_core::internal::fault::{Fallible, Fault};

use crate::limits::{Limits, filled};
use crate::options::ReadOptions;
use crate::store::{Store, not_held};
use crate::text::decode::decode;

/// Hands the unpacked content of a file to `parse`, and names the file in any fault.
pub(crate) fn parse_file<T>(
    path: &Path,
    options: &ReadOptions,
    parse: impl FnOnce(Vec<u8>) -> Fallible<T>,
) -> Fallible<T> {
    let bytes = read_stored(path, options).and_then(|stored| unpack(stored, &options.limits));
    bytes.and_then(parse).map_err(|fault| fault.in_file(path))
}

/// Reads a text file, with `\n` for every line break, plain spaces, and nothing invisible.
pub fn read_text(path: &Path) -> Fallible<String> {
    read_text_in(&Store::Disk, path)
}

pub(crate) fn read_text_in(store: &Store, path: &Path) -> Fallible<String> {
    let options = ReadOptions {
        store: store.clone(),
        ..ReadOptions::default()
    };
    parse_file(path, &options, |bytes| decode(bytes, None))
}

/// Splits `FILE:NAME` or `@FILE:NAME`, unless a file has that whole name.
pub fn file_and_part(store: &Store, path: &Path) -> (PathBuf, Option<String>) {
    let path = match path.to_str().and_then(|text| text.strip_prefix('@')) {
        Some(rest) if !store.has(path) => Path::new(rest),
        _ => path,
    };
    match path.to_str().and_then(|text| text.rsplit_once(':')) {
        Some((file, part)) if !store.has(path) && store.is_file(Path::new(file)) => {
            (file.into(), Some(part.to_owned()))
        }
        _ => (path.to_owned(), None),
    }
}

/// One byte more than the limit allows is enough to see that a stream is too long.
fn limited(stream: impl Read, limits: &Limits) -> io::Take<impl Read> {
    stream.take((limits.bytes as u64).saturating_add(1))
}

/// The bytes of a file as they are stored.
pub fn read_stored(path: &Path, options: &ReadOptions) -> Fallible<Vec<u8>> {
    let limits = &options.limits;
    let unreadable = |error: io::Error| Fault::io("read", &error);
    let mut bytes = Vec::new();
    if let Store::Memory(files) = &options.store {
        let held = files.get(path).ok_or_else(|| unreadable(not_held()))?;
        bytes.extend_from_slice(held);
    } else if path == Path::new("-") {
        let mut input = limited(io::stdin().lock(), limits);
        input.read_to_end(&mut bytes).map_err(unreadable)?;
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_or(0, |about| about.len() as usize);
        limits.check_bytes(size)?;
        let room = bytes.try_reserve_exact(size);
        room.map_err(|error| unreadable(error.into()))?;
        limited(file, limits)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
    }
    limits.check_bytes(bytes.len())?;
    Ok(bytes)
}

/// The content of a file that may be gzipped.
pub(crate) fn unpack(stored: Vec<u8>, limits: &Limits) -> Fallible<Vec<u8>> {
    const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
    /// Up to here the output is kept as it comes. Longer output is first only counted, and then
    /// unpacked again, so that a small file past the limit cannot take the limit's worth of memory.
    const KEPT_UNCOUNTED: u64 = (256 << 20) - 1;
    if !stored.starts_with(&GZIP_SIGNATURE) {
        return Ok(stored);
    }
    let damaged = |error| Fault::input(format!("the gzip data cannot be unpacked: {error}"));
    let mut stream = limited(MultiGzDecoder::new(&stored[..]), limits);
    let mut bytes = Vec::new();
    let mut head = stream.by_ref().take(KEPT_UNCOUNTED);
    head.read_to_end(&mut bytes).map_err(damaged)?;
    let counted = io::copy(&mut stream, &mut io::sink()).map_err(damaged)? as usize;
    let size = bytes.len() + counted;
    limits.check_bytes(size)?;
    if counted > 0 {
        drop(bytes);
        bytes = filled(0, size)?;
        let mut again = MultiGzDecoder::new(&stored[..]);
        again.read_exact(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}
