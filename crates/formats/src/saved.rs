//! Reads back a result that was saved as JSON.

use std::path::{Path, PathBuf};

use serde_json::Value;
use spreadlab_core::internal::quoted;
use spreadlab_core::{Error, Map, Place, Result, Simulate, refuse};

use crate::input::{in_file, read_text};

/// The version of the result format that is written. Every earlier one is read too.
pub const SCHEMA: u64 = 1;

/// A result of `contain`, `cover`, `simulate` or `puzzle solve` that any release saved as JSON.
///
/// ```
/// # mod spreadlab { pub use spreadlab_formats::*; pub use spreadlab_core::*; }
/// # let path = std::env::temp_dir().join(format!("spreadlab-saved-{}.json", std::process::id()));
/// # std::fs::write(&path, r#"{"schema":1,"question":"contain","plan":[[0,2]],"sources":[[0,0]]}"#).unwrap();
/// // S . W . .
/// let map = spreadlab::Map::grid(1, 5, vec![true; 5])?;
/// let saved = spreadlab::Saved::read(&path)?;
/// assert!(!saved.is_cover());
/// assert_eq!(saved.simulate(&map, None, Vec::new())?.run()?.safe, 2.0);
/// # std::fs::remove_file(path).unwrap();
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saved {
    path: PathBuf,
    result: Value,
}

pub(crate) fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map_err(|error| Error::Input(format!("line {}: the JSON is malformed: {error}", error.line())))
}

/// A list of places as results write them. `null` is an empty list.
pub(crate) fn places(map: &Map, list: &Value) -> Result<Vec<Place>> {
    let place = |place: &Value| match (place.as_str(), place[0].as_u64(), place[1].as_u64()) {
        (Some(id), ..) => map.node(id),
        (_, Some(row), Some(column)) if place[2].is_null() => map.cell(row as usize, column as usize),
        _ => refuse!("{} is no place; a place is [row, column] or an id in quotes", quoted(&place.to_string())),
    };
    match list {
        Value::Null => Ok(Vec::new()),
        Value::Array(list) => list.iter().map(place).collect(),
        other => refuse!("{} should be a list of places", quoted(&other.to_string())),
    }
}

impl Saved {
    /// Reads a saved result.
    ///
    /// # Errors
    /// If the file is no result, comes from a newer release, or holds no plan.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let result = checked(&read_text(path)?).map_err(|error| in_file(path, error))?;
        Ok(Self { path: path.to_owned(), result })
    }

    /// Whether its plan is sites, and not walls.
    pub fn is_cover(&self) -> bool {
        self.result["question"] == "cover"
    }

    /// The spread on `map` with the plan carried out. `sources` replace those that the result was given,
    /// and `walls` stand besides its own. Layers are not saved, so they must be set again.
    ///
    /// # Errors
    /// If the result was made on another map.
    pub fn simulate<'a>(&self, map: &'a Map, sources: Option<Vec<Place>>, walls: Vec<Place>) -> Result<Simulate<'a>> {
        self.on(map, sources, walls).map_err(|error| in_file(&self.path, error))
    }

    fn on<'a>(&self, map: &'a Map, sources: Option<Vec<Place>>, mut walls: Vec<Place>) -> Result<Simulate<'a>> {
        let result = &self.result;
        let shape = result["map"]["rows"].as_u64().zip(result["map"]["columns"].as_u64());
        if let Some(((rows, columns), own)) =
            shape.zip(map.shape()).filter(|&((rows, columns), own)| (rows as usize, columns as usize) != own)
        {
            refuse!(
                "it was made on a map of {rows} rows and {columns} columns, and this one has {} and {}",
                own.0,
                own.1
            );
        }
        let mut sources = sources.map_or_else(|| places(map, &result["sources"]), Ok)?;
        walls.extend(places(map, &result["walls"])?);
        if self.is_cover() { &mut sources } else { &mut walls }.extend(places(map, &result["plan"])?);
        let mut question = Simulate::new(map).walls(walls).toward_sites(result["toward_sites"] == true);
        if !sources.is_empty() || self.is_cover() {
            question = question.sources(sources);
        }
        Ok(match (&result["targets"]["only"], &result["targets"]["except"]) {
            (Value::Null, Value::Null) => question,
            (only, Value::Null) => question.targets(places(map, only)?),
            (_, except) => {
                let mut except = places(map, except)?;
                except.sort_unstable();
                question.targets(map.places().filter(|place| except.binary_search(place).is_err()))
            }
        })
    }
}

/// A result whose JSON is in memory.
pub fn saved_from_json(json: &str) -> Result<Saved> {
    let path = PathBuf::from("plan");
    Ok(Saved { result: checked(json).map_err(|error| in_file(&path, error))?, path })
}

/// The JSON of a result that this version can open.
fn checked(text: &str) -> Result<Value> {
    let result = json(text)?;
    match (result["schema"].as_u64(), result["question"].as_str(), result["status"].as_str()) {
        (None, ..) => refuse!("it has no schema, so it is no result of spreadlab"),
        (Some(schema), ..) if !(1..=SCHEMA).contains(&schema) => {
            refuse!("its schema is {schema}, and this version reads up to {SCHEMA}; use a newer spreadlab")
        }
        (.., Some(status @ ("infeasible" | "unknown"))) => refuse!("its status is {status}, so it holds no plan"),
        (_, Some("contain" | "cover"), _) if result["plan"].is_null() => refuse!("it has no plan"),
        (_, Some("contain" | "cover" | "simulate"), _) => Ok(result),
        _ => refuse!("its question is {}, and not contain, cover or simulate", quoted(&result["question"].to_string())),
    }
}
