//! Reads back a result that was saved as JSON.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::data;
use spreadlab_core::internal::question::Planned;
use spreadlab_core::internal::text::{printable, quoted};
use spreadlab_core::{Error, Map, Place, Result, Simulate, refuse};

use crate::files::read_text_in;
use crate::schema::{Command, MapRecord, Nullable, Part, Record, SCHEMA};
use crate::store::Store;

/// A result of `contain`, `cover`, `simulate` or `puzzle solve` that any release saved as JSON.
/// It is read from a file, or parsed from a string.
///
/// ```
/// # mod spreadlab { pub use spreadlab_formats::*; pub use spreadlab_core::*; }
/// # let path = std::env::temp_dir().join(format!("spreadlab-saved-{}.json", std::process::id()));
/// # std::fs::write(&path, r#"{"schema":1,"question":"contain","plan":[[0,2]],"sources":[[0,0]]}"#).unwrap();
/// // S . W . .
/// let map = spreadlab::Map::grid(1, 5, vec![true; 5])?;
/// let saved = spreadlab::Saved::read(&path)?;
/// assert_eq!(saved.plan(&map)?, [map.cell(0, 2)?]);
/// assert_eq!(saved.simulate(&map)?.run()?.safe, 2.0);
/// assert_eq!(saved.simulate(&map)?.walls([map.cell(0, 4)?]).run()?.safe, 1.0);
/// # std::fs::remove_file(path).unwrap();
/// # Ok::<(), spreadlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saved {
    path: Option<PathBuf>,
    record: Record,
}

impl Saved {
    /// Reads a saved result.
    ///
    /// # Errors
    /// If the file is no result, comes from a newer release, or holds no plan.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Ok(read(&Store::Disk, path.as_ref())?)
    }

    /// Its new walls or sites on `map`.
    ///
    /// # Errors
    /// If the result was made on another map, or is a simulation.
    pub fn plan(&self, map: &Map) -> Result<Vec<Place>> {
        Ok(plan(self, map)?)
    }

    /// The spread on `map` with the plan carried out. The result's own sources and targets are the
    /// defaults, and its walls stand besides any that are added. Layers are not saved, so they must
    /// be set again.
    ///
    /// # Errors
    /// If the result was made on another map.
    pub fn simulate<'a>(&self, map: &'a Map) -> Result<Simulate<'a>> {
        Ok(simulate(self, map)?)
    }

    /// How `map` was read differently from the one that the result was made on.
    pub fn warnings(&self, map: &Map) -> Vec<String> {
        let then = &self.record.map;
        let mut now = MapRecord::of(map);
        // Only a file names its weight.
        if data(map).provenance.format.is_none() {
            now.weight = Nullable::Absent;
        }
        let changes = [
            change("places", &then.places, &now.places),
            change("rows", &then.rows, &now.rows),
            change("columns", &then.columns, &now.columns),
            change("largest_part", &then.largest_part, &now.largest_part),
            change("neighbours", &then.neighbours, &now.neighbours),
            change("diagonal", &then.diagonal, &now.diagonal),
            change("units", &then.units, &now.units),
            change("directed", &then.directed, &now.directed),
            change("weight", &then.weight, &now.weight),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if changes.is_empty() {
            return Vec::new();
        }
        let changes = changes.join("; ");
        vec![format!(
            "the map was read differently for this result ({changes})"
        )]
    }

    /// What `find` makes of the record, if that was made on a map of this shape.
    fn on<T>(&self, map: &Map, find: impl FnOnce(&Record) -> Fallible<T>) -> Fallible<T> {
        let found = check_shape(&self.record.map, map).and_then(|()| find(&self.record));
        match &self.path {
            Some(path) => found.map_err(|fault| fault.in_file(path)),
            None => found,
        }
    }
}

impl FromStr for Saved {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(parse(text)?)
    }
}

/// [`Saved::read`], with a [`Fault`].
pub fn read(store: &Store, path: &Path) -> Fallible<Saved> {
    let mut saved = parse(&read_text_in(store, path)?).map_err(|fault| fault.in_file(path))?;
    saved.path = Some(path.to_owned());
    Ok(saved)
}

/// The result that `text` holds as JSON.
pub fn parse(text: &str) -> Fallible<Saved> {
    from_document(document(text)?)
}

/// Any JSON.
pub(crate) fn document(text: &str) -> Fallible<Value> {
    serde_json::from_str(text).map_err(|error| {
        Fault::input(format!("the JSON is malformed: {error}")).at_line(error.line())
    })
}

/// The fields that say whether the others can be understood, whatever they hold.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    schema: Value,
    question: Value,
}

/// The result that `document` holds, if this version can open it.
pub(crate) fn from_document(document: Value) -> Fallible<Saved> {
    let heading = Heading::deserialize(&document).unwrap_or_default();
    let (true, Some(schema)) = (document.is_object(), heading.schema.as_u64()) else {
        refuse!("it has no schema, so it is no result of spreadlab");
    };
    if !(1..=SCHEMA).contains(&schema) {
        refuse!(
            "its schema is {schema}, and this version reads up to {SCHEMA}; use a newer spreadlab"
        );
    }
    if Command::deserialize(&heading.question).is_err() {
        let question = quoted(&heading.question.to_string());
        refuse!("its question is {question}, and not contain, cover or simulate");
    }
    match serde_path_to_error::deserialize(document) {
        Ok(record) => from_record(record),
        Err(error) => refuse!("{}", printable(&error.to_string())),
    }
}

/// A result that is still in memory, if it holds a plan or is a simulation.
pub fn from_record(record: Record) -> Fallible<Saved> {
    if let Some(status @ ("infeasible" | "unknown")) = record.status.as_deref() {
        refuse!("its status is {status}, so it holds no plan");
    }
    if record.question != Command::Simulate && record.plan.is_none() {
        refuse!("it has no plan");
    }
    Ok(Saved { path: None, record })
}

/// [`Saved::plan`], with a [`Fault`].
pub fn plan(saved: &Saved, map: &Map) -> Fallible<Vec<Place>> {
    saved.on(map, |record| match &record.plan {
        Some(plan) => plan.on(map),
        None => refuse!("it is a simulation, so it holds no plan"),
    })
}

/// [`Saved::simulate`], with a [`Fault`].
pub fn simulate<'a>(saved: &Saved, map: &'a Map) -> Fallible<Simulate<'a>> {
    saved.on(map, |record| {
        let sources = record.sources.on(map)?;
        let mut walls = record.walls.on(map)?;
        let plan = match &record.plan {
            Some(plan) => plan.on(map)?,
            None => Vec::new(),
        };
        let mut planned = Planned::default();
        if let Some(targets) = &record.targets {
            planned.targets = targets.on(map)?;
        }
        match record.question {
            // Even with no existing site, the map's own sources must not start.
            Command::Cover => {
                planned.sources = Some(sources);
                planned.sites = plan;
                planned.standing.clone_from(&walls);
            }
            Command::Contain | Command::Simulate => {
                planned.sources = (!sources.is_empty()).then_some(sources);
                if record.question == Command::Contain {
                    planned.standing.clone_from(&walls);
                }
                walls.extend(plan);
            }
        }
        let simulation = planned.simulate(map).walls(walls);
        Ok(simulation
            .toward_sites(record.toward_sites)
            .keep_walls(record.keep_walls))
    })
}

/// Whether the largest part of a result's map is the strongly connected one.
pub fn has_strong_part(saved: &Saved) -> bool {
    match saved.record.map.largest_part.given() {
        Some(part) => part == Part::Strong,
        None => saved.record.question == Command::Cover,
    }
}

fn check_shape(record: &MapRecord, map: &Map) -> Fallible<()> {
    if let Some((rows, columns)) = record.rows.given().zip(record.columns.given())
        && let Some((own_rows, own_columns)) = map.shape()
        && (rows, columns) != (own_rows, own_columns)
    {
        refuse!(
            "it was made on a map of {rows} rows and {columns} columns, \
             and this one has {own_rows} and {own_columns}"
        );
    }
    Ok(())
}

/// How a fact of the map has changed, if both readings have that fact.
fn change<T>(key: &str, then: &Nullable<T>, now: &Nullable<T>) -> Option<String>
where
    T: PartialEq + Serialize,
{
    let shown = |fact: &Nullable<T>| match fact {
        Nullable::Absent => None,
        Nullable::Null => Some("none".to_owned()),
        Nullable::Given(value) => Some(printable(&serde_json::to_string(value).ok()?)),
    };
    if then == now {
        return None;
    }
    Some(format!("{key}: {} then, {} now", shown(then)?, shown(now)?))
}
