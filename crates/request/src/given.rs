//! The forms in which a request gives a set, a layer, scenarios or a plan.

use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, Place, refuse};
use spreadlab_formats::Saved;

/// Some places. An option takes a list of these, and means their union.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Set {
    /// As the command line writes it: a cell, a block, an id, `all` or `@FILE`.
    Text(String),
    /// What such a file would hold, as CSV or GeoJSON.
    Content(String),
    /// The index of each. All must be open.
    Indices(#[serde(deserialize_with = "array")] Vec<u64>),
    /// For each index of the map, whether it belongs. Those that are not open are left out.
    Mask(#[serde(deserialize_with = "array")] Vec<bool>),
    /// The same in short.
    Runs(Runs),
}

/// Some indices, as the first of each run of them and its length, in turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Runs(Vec<usize>);

impl Runs {
    /// The runs of some places, which are in order.
    pub fn of(places: &[Place]) -> Self {
        let runs = places.chunk_by(|one, next| one.index() + 1 == next.index());
        Self(runs.flat_map(|run| [run[0].index(), run.len()]).collect())
    }

    /// For each index of `map`, whether it is one of these.
    pub fn mask(&self, map: &Map) -> Fallible<Vec<bool>> {
        let mut mask = vec![false; map.layer_len()];
        let mut end = 0;
        for &[first, length] in self.0.as_chunks().0 {
            let run = mask.get_mut(first..first.saturating_add(length));
            match run.filter(|_| first >= end) {
                Some(run) => run.fill(true),
                None => refuse!("the run from {first} is off the map, or out of order"),
            }
            end = first + length;
        }
        Ok(mask)
    }
}

impl From<String> for Set {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// The numbers of a layer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Numbers {
    /// `FILE`, or `FILE:NAME` for one column or band.
    File(#[serde(deserialize_with = "path")] PathBuf),
    /// What such a file would hold, as CSV or GeoJSON.
    Content(String),
    /// One for each index of the map. A missing one is NaN, or `null` in JSON.
    Array(#[serde(deserialize_with = "array")] Vec<f64>),
    /// The same for zones, with the names of the numbers from 0.
    Labelled(#[serde(deserialize_with = "array")] Vec<f64>, Vec<String>),
}

/// A result to start a simulation from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plan {
    /// One that was saved as JSON.
    File(#[serde(deserialize_with = "path")] PathBuf),
    /// One that the front end holds.
    #[serde(skip)]
    Held(Box<Saved>),
}

/// Some scenarios.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scenarios {
    /// The results of Cell2Fire.
    Folder(#[serde(deserialize_with = "path")] PathBuf),
    /// Some that the front end holds.
    Held(Vec<HeldScenario>),
}

/// A scenario by the indices of its places.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldScenario {
    /// Where it starts.
    #[serde(deserialize_with = "array")]
    pub sources: Vec<u64>,
    /// The two ends of each of its links in turn.
    #[serde(deserialize_with = "array")]
    pub ends: Vec<u64>,
    /// How much it counts.
    pub weight: f64,
}

/// The probability that a link carries the spread.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chances {
    /// One for all links.
    Same(f64),
    /// The column or attribute of the map's file that holds it.
    Attribute(String),
    /// One for each link.
    Each {
        /// The indices of the two ends of each link in turn.
        #[serde(deserialize_with = "array")]
        ends: Vec<u64>,
        /// Their chances.
        #[serde(deserialize_with = "array")]
        chances: Vec<f64>,
    },
}

#[cfg(feature = "clap")]
impl From<String> for Chances {
    fn from(text: String) -> Self {
        fraction(&text).map_or(Self::Attribute(text), Self::Same)
    }
}

/// A number, or a percentage.
#[cfg(feature = "clap")]
pub(crate) fn fraction(text: &str) -> Result<f64, std::num::ParseFloatError> {
    match text.strip_suffix('%') {
        Some(percent) => format!("{}e-2", percent.trim()).parse(),
        None => text.parse(),
    }
}

#[cfg(feature = "clap")]
mod flags {
    use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};

    impl ValueParserFactory for super::Numbers {
        type Parser = ValueParser;

        fn value_parser() -> ValueParser {
            PathBufValueParser::new().map(Self::File).into()
        }
    }

    impl ValueParserFactory for super::Scenarios {
        type Parser = ValueParser;

        fn value_parser() -> ValueParser {
            PathBufValueParser::new().map(Self::Folder).into()
        }
    }

    impl ValueParserFactory for super::Plan {
        type Parser = ValueParser;

        fn value_parser() -> ValueParser {
            PathBufValueParser::new().map(Self::File).into()
        }
    }
}

/// An entry of an array.
trait Entry: Sized + for<'de> Deserialize<'de> {
    /// What `null` stands for, if anything.
    const MISSING: Option<Self> = None;

    /// The entries that lie in memory as these bytes. `None` if some bytes are left over.
    fn unpack(bytes: &[u8]) -> Option<Vec<Self>>;
}

fn unpack_words<T>(bytes: &[u8], entry: impl Fn([u8; 8]) -> T) -> Option<Vec<T>> {
    let (words, []) = bytes.as_chunks() else {
        return None;
    };
    Some(words.iter().copied().map(entry).collect())
}

impl Entry for u64 {
    fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        unpack_words(bytes, Self::from_ne_bytes)
    }
}

impl Entry for f64 {
    const MISSING: Option<Self> = Some(Self::NAN);

    fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        unpack_words(bytes, Self::from_ne_bytes)
    }
}

impl Entry for bool {
    fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        Some(bytes.iter().map(|&byte| byte != 0).collect())
    }
}

/// Reads a list, or the bytes of an array in memory, which spares Python an object for each entry.
fn array<'de, D: Deserializer<'de>, T: Entry>(from: D) -> Result<Vec<T>, D::Error> {
    struct Array<T>(PhantomData<T>);

    impl<'de, T: Entry> Visitor<'de> for Array<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list, or the bytes of an array")
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<T>, E> {
            T::unpack(bytes).ok_or_else(|| E::invalid_length(bytes.len(), &self))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut entries = Vec::new();
            while let Some(entry) = list.next_element::<Option<T>>()? {
                let entry = entry.or(T::MISSING);
                entries.push(entry.ok_or_else(|| Error::custom("an entry is null"))?);
            }
            Ok(entries)
        }
    }

    from.deserialize_any(Array(PhantomData))
}

/// Reads a path as text or as the system's bytes, which on Unix need not be UTF-8.
fn path<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
    struct AnyPath;

    impl Visitor<'_> for AnyPath {
        type Value = PathBuf;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a path")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<PathBuf, E> {
            Ok(text.into())
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<PathBuf, E> {
            #[cfg(unix)]
            let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
            #[cfg(not(unix))]
            let path = str::from_utf8(bytes).map_err(E::custom)?;
            Ok(path.into())
        }
    }

    from.deserialize_any(AnyPath)
}

/// The same for a path that may be `null`.
pub(crate) fn optional_path<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    struct Given(#[serde(deserialize_with = "path")] PathBuf);

    Ok(Option::deserialize(from)?.map(|Given(path)| path))
}
