//! The command that repeats a result, and the files that it needs beside the user's own.

use serde::Serialize;
use serde_json::{Value, json};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::data;
use spreadlab_core::{Map, Place, refuse};
use spreadlab_formats::internal::read::Store;
use spreadlab_render::internal::text::{guarded, sheet};
use spreadlab_request::{ContainRequest, CoverRequest, MapOptions, Question, Runs, flag};

/// The option whose list is one argument, and not a flag for each entry.
const JOINED: [&str; 2] = ["columns", "bands"];
/// Options that hold further options.
const GROUPS: [&str; 3] = ["uncertainty", "search", "report"];

pub(crate) struct Command {
    words: Vec<String>,
    /// What was painted, as files with their names.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Command {
    /// The command for a question about the `map` in the file `name`. Its own files get names that
    /// are not in the `store`.
    pub fn of_question(
        (name, map): (&str, &Map),
        options: &MapOptions,
        question: &Question,
        store: &Store,
    ) -> Fallible<Self> {
        let (verb, given, default) = match question {
            Question::Contain(own) => ("contain", json!(own), json!(ContainRequest::default())),
            Question::Cover(own) => ("cover", json!(own), json!(CoverRequest::default())),
            Question::Simulate(_) => refuse!("the workbench asks contain or cover"),
        };
        let mut writer = Writer {
            command: Self::new(&[verb, name]),
            map,
            store,
        };
        writer.add_changed(&json!(options), &json!(MapOptions::default()))?;
        writer.add_changed(&given, &default)?;
        Ok(writer.command)
    }

    pub fn new(words: &[&str]) -> Self {
        let words = ["spreadlab"].iter().chain(words);
        Self {
            words: words.map(|&word| word.to_owned()).collect(),
            files: Vec::new(),
        }
    }

    /// As a POSIX shell reads it.
    pub fn line(&self) -> Fallible<String> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "@,=./:_-".contains(c);
        let quoted = |word: &String| match word.chars().all(is_plain) && !word.is_empty() {
            true => Ok(word.clone()),
            false => shlex::try_quote(word).map(String::from),
        };
        let words: Result<Vec<_>, _> = self.words.iter().map(quoted).collect();
        let words =
            words.map_err(|_| Fault::input("no command can hold a text with a zero byte"))?;
        Ok(words.join(" "))
    }
}

struct Writer<'a> {
    command: Command,
    map: &'a Map,
    store: &'a Store,
}

impl Writer<'_> {
    /// Adds a flag for each option that is not at its default.
    fn add_changed(&mut self, given: &Value, default: &Value) -> Fallible<()> {
        for (option, value) in given.as_object().into_iter().flatten() {
            match value {
                _ if *value == default[option] => {}
                _ if GROUPS.contains(&&option[..]) => self.add_changed(value, &default[option])?,
                Value::Bool(_) => self.command.words.push(flag(option)),
                Value::Array(entries) => {
                    let arguments = entries.iter().map(|entry| self.argument(option, entry));
                    let mut arguments: Vec<_> = arguments.collect::<Fallible<_>>()?;
                    if JOINED.contains(&&option[..]) {
                        arguments = vec![arguments.join(",")];
                    }
                    for argument in arguments {
                        self.add(option, argument);
                    }
                }
                _ => {
                    let argument = self.argument(option, value)?;
                    self.add(option, argument);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, option: &str, argument: String) {
        if argument.starts_with('-') {
            self.command
                .words
                .push(format!("{}={argument}", flag(option)));
        } else {
            self.command.words.extend([flag(option), argument]);
        }
    }

    fn argument(&mut self, option: &str, value: &Value) -> Fallible<String> {
        let form = value.as_object().and_then(|form| form.iter().next());
        Ok(
            match (value, form.map(|(form, inner)| (&form[..], inner))) {
                (Value::Null, _) => "none".to_owned(),
                (Value::String(text), _) => text.clone(),
                (Value::Number(number), _) => number.to_string().trim_end_matches(".0").to_owned(),
                (_, Some(("text" | "file" | "folder" | "same" | "attribute", inner))) => {
                    self.argument(option, inner)?
                }
                (_, Some(("runs", runs))) => format!("@{}", self.painted(option, runs)?),
                _ => refuse!("{} has a form that no command can repeat", flag(option)),
            },
        )
    }

    /// Adds the file of a painted set, and returns its name.
    fn painted(&mut self, option: &str, runs: &impl Serialize) -> Fallible<String> {
        let map = self.map;
        let runs: Runs =
            serde_json::from_value(json!(runs)).map_err(|it| Fault::internal(it.to_string()))?;
        let is_painted = runs.mask(map)?;
        let row = |place: Place| match map.row_column(place) {
            Some((row, column)) => vec![row.to_string(), column.to_string()],
            None => vec![guarded(map.id(place).unwrap_or_default())],
        };
        let rows = map
            .places()
            .filter(|place| is_painted[place.index()])
            .map(row);
        let mut name = format!("painted-{}.csv", option.replace('_', "-"));
        let files = &mut self.command.files;
        while self.store.has(name.as_ref()) || files.iter().any(|(taken, _)| *taken == name) {
            name.insert_str(0, "new-");
        }
        files.push((name.clone(), sheet([header(map)].into_iter().chain(rows))?));
        Ok(name)
    }
}

/// The header of a table of places.
fn header(map: &Map) -> Vec<String> {
    if map.shape().is_some() {
        return vec!["row".to_owned(), "column".to_owned()];
    }
    // The reader would take a node's own id for a place, and ignores marks in a header.
    let mut name = "id".to_owned();
    while data(map).ids.contains(name.as_str()) {
        name.push('_');
    }
    vec![name]
}
