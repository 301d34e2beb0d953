//! Reads back a result that was saved as JSON.

use std::path::Path;

use serde_json::Value;
use spreadlab_core::internal::quoted;
use spreadlab_core::{Error, Map, Place, Result, refuse};

use crate::input::{in_file, read_text};

/// The version of the result format that is written. Every earlier one is read too.
pub const SCHEMA: u64 = 1;

/// The spread that a saved result describes, with its plan carried out.
pub struct Saved {
    /// The sources, with the new sites of a `cover`.
    pub sources: Vec<Place>,
    /// The walls, with the new walls of a `contain`.
    pub walls: Vec<Place>,
    /// The targets, if the result had any.
    pub targets: Option<Vec<Place>>,
    /// Whether trips were timed towards the sites.
    pub toward_sites: bool,
}

pub(crate) fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| Error::Input(format!("line {}: the JSON is malformed: {error}", error.line())))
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

/// Reads a result of `contain`, `cover`, `simulate` or `puzzle solve` that was made on `map`.
pub fn read_saved(map: &Map, path: &Path) -> Result<Saved> {
    from_text(map, &read_text(path)?).map_err(|error| in_file(path, error))
}

pub(crate) fn from_text(map: &Map, text: &str) -> Result<Saved> {
    let result = json(text)?;
    match result["schema"].as_u64() {
        Some(1..=SCHEMA) => {}
        Some(schema) => refuse!("its schema is {schema}, and this version reads up to {SCHEMA}; use a newer spreadlab"),
        None => refuse!("it has no schema, so it is no result of spreadlab"),
    }
    let shape = result["map"]["rows"].as_u64().zip(result["map"]["columns"].as_u64());
    if let Some(((rows, columns), own)) = shape.zip(map.shape()).filter(|&((rows, columns), own)| (rows as usize, columns as usize) != own) {
        refuse!("it was made on a map of {rows} rows and {columns} columns, and this one has {} and {}", own.0, own.1);
    }
    if let Some(status @ ("infeasible" | "unknown")) = result["status"].as_str() {
        refuse!("its status is {status}, so it holds no plan");
    }
    let (mut sources, mut walls) = (places(map, &result["sources"])?, places(map, &result["walls"])?);
    match result["question"].as_str() {
        Some("contain") => walls.extend(places(map, &result["plan"])?),
        Some("cover") => sources.extend(places(map, &result["plan"])?),
        Some("simulate") => {}
        _ => refuse!("its question is {}, and not contain, cover or simulate", quoted(&result["question"].to_string())),
    }
    let targets = match (&result["targets"]["only"], &result["targets"]["except"]) {
        (Value::Null, Value::Null) => None,
        (only, Value::Null) => Some(places(map, only)?),
        (_, except) => {
            let mut except = places(map, except)?;
            except.sort_unstable();
            Some(map.places().filter(|place| except.binary_search(place).is_err()).collect())
        }
    };
    Ok(Saved { sources, walls, targets, toward_sites: result["toward_sites"] == true })
}
