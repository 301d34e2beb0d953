//! The first rows of a table, among which its header is sought, and the names that headers use.

use super::number::is_number;

/// The rows that decide a table's delimiter and layout.
pub(crate) const SAMPLED_ROWS: usize = 200;
/// A header is looked for in this many rows.
pub(crate) const TITLE_ROWS: usize = 12;

/// The names of the two ends of a link, simplified. Either may be followed by one of [`SUFFIXES`].
const ENDS: [[&str; 2]; 19] = [
    ["source", "target"],
    ["from", "to"],
    ["origin", "destination"],
    ["source", "destination"],
    ["origin", "dest"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["id1", "id2"],
    ["input", "target"],
    ["parent", "child"],
    ["von", "nach"],
    ["u", "v"],
    ["v1", "v2"],
    ["i", "j"],
];
const SUFFIXES: [&str; 5] = ["", "id", "node", "nodeid", "name"];

/// One of the first rows, kept.
pub(crate) struct Sampled {
    pub line: usize,
    pub fields: Vec<String>,
    /// The fields, [`simplified`].
    names: Vec<String>,
}

impl Sampled {
    pub fn new<'a>(line: usize, fields: impl Iterator<Item = &'a str>) -> Self {
        const MOST_FIELDS: usize = 10_000;
        let fields = Vec::from_iter(fields.take(MOST_FIELDS).map(str::to_owned));
        let names = fields.iter().map(|field| simplified(field)).collect();
        Self {
            line,
            fields,
            names,
        }
    }

    /// The field of a column. Past the end of the row it is empty.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The number of fields that are not empty.
    pub fn filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    /// The column with the earliest of `names`, whatever its case, spaces and punctuation.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let position = |name: &&str| self.names.iter().position(|own| own == name);
        names.iter().find_map(position)
    }

    /// The column that a user calls `name`: exactly so, or else in another case.
    pub fn named(&self, name: &str) -> Option<usize> {
        let exact = self.fields.iter().position(|field| field == name);
        let name = name.to_lowercase();
        exact.or_else(|| {
            self.fields
                .iter()
                .position(|field| field.to_lowercase() == name)
        })
    }

    /// The columns that are named like the two ends of a link.
    pub fn link_ends(&self) -> Option<[usize; 2]> {
        let column = |end: &str| {
            let with_suffix = |suffix: &&str| self.column(&[&format!("{end}{suffix}")]);
            SUFFIXES.iter().find_map(with_suffix)
        };
        ENDS.iter()
            .find_map(|[from, to]| Some([column(from)?, column(to)?]))
    }
}

/// Whether any of `rows` has a number in a column.
pub(crate) fn has_a_number(rows: &[Sampled], column: usize) -> bool {
    rows.iter().any(|row| is_number(row.field(column)))
}

/// A name in lower case, with letters and digits only.
pub(crate) fn simplified(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The words of a name in lower case: `Total_Minutes` and `totalMinutes` have the same two.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() || !letter.is_alphabetic() {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a column or an attribute counts or measures the features, and is no layer unless chosen.
pub(crate) fn is_bookkeeping(name: &str) -> bool {
    matches!(
        &simplified(name)[..],
        "id" | "fid" | "objectid" | "osmid" | "geoid" | "shapearea" | "shapeleng" | "shapelength"
    )
}

/// The columns or attributes that hold the ids and the names of points, simplified.
pub(crate) const POINT_LABELS: [&[&str]; 2] = [POINT_IDS, POINT_NAMES];
const POINT_IDS: &[&str] = &[
    "id",
    "siteid",
    "facilityid",
    "geoid",
    "osmid",
    "stopid",
    "code",
    "objectid",
    "fid",
    "cat",
];
pub(crate) const POINT_NAMES: &[&str] = &[
    "name",
    "sitename",
    "facilityname",
    "stopname",
    "label",
    "title",
    "place",
];
