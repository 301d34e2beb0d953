//! Works out from a table's first rows which columns hold its points.

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use super::columns::by_position;
use super::first_link::header_with_names;
use super::labels::counts;
use super::meaning::{Meaning, is_index};
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::text::fields::is_comment;
use crate::text::header::{POINT_NAMES, Sampled, TITLE_ROWS, has_a_number, simplified, words};
use crate::text::number::{digits, is_number};
use crate::text::table::Table;

pub(crate) struct PointColumns {
    /// The line of the first point.
    pub first_line: usize,
    /// East, then north.
    pub coordinates: [usize; 2],
    pub in_degrees: bool,
    /// The ids are in the first of these columns that tells all points apart.
    pub ids: Vec<usize>,
    /// Whether it is a fault if none does.
    pub needs_ids: bool,
    /// The column of the points' names.
    pub name: Option<usize>,
    /// The number of fields that no row may exceed.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
    Longitude,
    Latitude,
}

const PLANE: [Axis; 2] = [Axis::X, Axis::Y];
const DEGREES: [Axis; 2] = [Axis::Longitude, Axis::Latitude];

fn axis_of_word(word: &str) -> Option<Axis> {
    match word {
        "x" | "easting" | "xcoord" | "coordx" => Some(Axis::X),
        "y" | "northing" | "ycoord" | "coordy" => Some(Axis::Y),
        "lon" | "long" | "lng" | "longitude" | "intptlon" | "intptlong" => Some(Axis::Longitude),
        "lat" | "latitude" | "intptlat" => Some(Axis::Latitude),
        _ => None,
    }
}

/// The axis that a name has among its words, as `stop_lat` and `POINT_X` do.
fn axis_within(name: &str) -> Option<Axis> {
    words(name).iter().rev().find_map(|word| axis_of_word(word))
}

/// The columns of two axes: those with just their names, or else the only ones that have them.
fn pair(header: &Sampled, axes: [Axis; 2]) -> Option<[usize; 2]> {
    let column = |axis: Axis| {
        let names = &header.fields;
        let exact = names
            .iter()
            .position(|name| axis_of_word(&simplified(name)) == Some(axis));
        let mut within = (0..names.len()).filter(|&at| axis_within(&names[at]) == Some(axis));
        exact.or_else(|| within.next().filter(|_| within.next().is_none()))
    };
    Some([column(axes[0])?, column(axes[1])?])
}

/// The columns of the coordinates that a header names, and whether they are in degrees.
pub(crate) fn named(header: &Sampled) -> Option<([usize; 2], bool)> {
    let in_plane = pair(header, PLANE).map(|columns| (columns, false));
    in_plane.or_else(|| Some((pair(header, DEGREES)?, true)))
}

/// The position of the first row that names coordinates above numbers, and their columns.
fn usual_header(rows: &[Sampled]) -> Option<(usize, [usize; 2])> {
    (0..rows.len().min(TITLE_ROWS)).find_map(|at| {
        let is_numeric = |columns: &[usize; 2]| {
            columns
                .iter()
                .all(|&column| has_a_number(&rows[at + 1..], column))
        };
        let mut pairs = [PLANE, DEGREES]
            .into_iter()
            .filter_map(|axes| pair(&rows[at], axes));
        Some((at, pairs.find(is_numeric)?))
    })
}

/// Whether the user or a header names coordinates, and not the ends of links.
pub(crate) fn is_likely(text: &str, options: &ReadOptions) -> bool {
    match &options.columns[..] {
        [] => {}
        [.., x, y] => {
            let axes = [x, y].map(|name| axis_within(name));
            let is_pair = axes == PLANE.map(Some) || axes == DEGREES.map(Some);
            return is_pair && options.weight.is_none() && options.directed.is_none();
        }
        [_] => return false,
    }
    // A grid or a list of numbers is let through without being split.
    let top = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_comment(line));
    let could_name = |line: &str| line.contains(char::is_alphabetic);
    if options.header == Some(false) || !top.take(TITLE_ROWS).any(could_name) {
        return false;
    }
    let Ok(rows) = Table::new(text).sample() else {
        return false;
    };
    // Nodes may be called `x` and `y`, and then they occur again.
    usual_header(&rows).is_some_and(|(at, columns)| {
        let header = &rows[at];
        let is_node = |&column: &usize| {
            let mut fields = rows[at + 1..]
                .iter()
                .flat_map(|row| row.fields.iter().take(2));
            column < 2 && fields.any(|field| field == header.field(column))
        };
        header.link_ends().is_none()
            && !columns.iter().any(is_node)
            && !rows[..at].iter().any(|above| above.link_ends().is_some())
    })
}

impl PointColumns {
    pub fn of(rows: &[Sampled], reading: &mut Reading) -> Fallible<Self> {
        if rows.is_empty() {
            refuse!("it is empty");
        }
        let options = reading.options;
        let chosen = Vec::from_iter(options.columns.iter().map(|name| name.trim()));
        let (header, first) = start(rows, &chosen, options.header)?;
        let below = &rows[first..];
        let Some(first_point) = below.first() else {
            refuse!("it has a header, but no points")
        };
        let titles = first - usize::from(header.is_some());
        reading.skipped(titles, "title line");
        if titles > 0 {
            reading.warn(format!(
                "the table starts on line {}, and what is above is skipped",
                rows[titles].line
            ));
        }
        // The header was found by having every chosen name.
        let find = |name: &str| {
            by_position(name)
                .or_else(|| header?.named(name))
                .unwrap_or(0)
        };
        let (id, coordinates) = match chosen[..] {
            [] => unchosen(rows, header, below)?,
            [x, y] => (None, [find(x), find(y)]),
            [id, x, y] => (Some(find(id)), [find(x), find(y)]),
            _ => refuse!(option: "columns", "name two or three columns: X,Y or ID,X,Y"),
        };
        let axes = coordinates.map(|column| axis_within(header?.field(column)));
        if axes == [Some(Axis::Latitude), Some(Axis::Longitude)] {
            refuse!(option: "columns", "name the longitude before the latitude (--columns LON,LAT)");
        }
        let in_degrees = axes == DEGREES.map(Some);
        if chosen.is_empty()
            && !in_degrees
            && let Some(header) = header
        {
            warn_of_rivals(header, below, reading);
        }
        let id = id.or_else(|| header?.column(&["id", "node", "nodeid", "osmid"]));
        let ids = match (id, header) {
            (Some(id), _) => vec![id],
            (None, Some(header)) => likely_ids(header, below, coordinates),
            (None, None) => Vec::new(),
        };
        Ok(Self {
            first_line: first_point.line,
            coordinates,
            in_degrees,
            ids,
            name: header.and_then(|header| header.column(POINT_NAMES)),
            needs_ids: id.is_some(),
            width: match header {
                Some(header) => header.fields.len(),
                None if chosen.is_empty() => first_point.fields.len(),
                None => usize::MAX,
            },
        })
    }
}

/// The header, and the position of the first point.
fn start<'a>(
    rows: &'a [Sampled],
    chosen: &[&str],
    has_header: Option<bool>,
) -> Fallible<(Option<&'a Sampled>, usize)> {
    let mut names = chosen.to_vec();
    names.retain(|name| by_position(name).is_none());
    let has_numbers =
        |row: &Sampled| row.fields.iter().filter(|field| is_number(field)).count() > 1;
    let first = rows
        .iter()
        .take(TITLE_ROWS)
        .position(has_numbers)
        .unwrap_or(0);
    let fits = first > 0 && rows[first - 1].filled() > 1;
    let header = match (has_header, usual_header(rows)) {
        (Some(false), _) if names.is_empty() => None,
        (Some(false), _) => refuse!(
            option: "header",
            "with --no-header no column is called {}; count the columns from 1",
            quoted(names[0])
        ),
        _ if !names.is_empty() => Some(header_with_names(rows, &names)?),
        (_, Some((at, _))) => Some(at),
        _ if fits => Some(first - 1),
        (Some(true), None) => Some(first),
        (None, None) => None,
    };
    Ok(match header {
        Some(at) => (Some(&rows[at]), at + 1),
        None => (None, first),
    })
}

/// The columns of the id and of the coordinates, if the user names none.
fn unchosen(
    rows: &[Sampled],
    header: Option<&Sampled>,
    below: &[Sampled],
) -> Fallible<(Option<usize>, [usize; 2])> {
    if header.is_some()
        && let Some((_, coordinates)) = usual_header(rows)
    {
        return Ok((None, coordinates));
    }
    let first_column = below.iter().map(|row| row.field(0));
    let starts_with_ids = counts(first_column.clone()) || !has_a_number(below, 0);
    match below[0].fields.len() {
        2 if header.is_none() => Ok((None, [0, 1])),
        3 if header.is_none() && starts_with_ids => Ok((Some(0), [1, 2])),
        _ => {
            let cause = "no header says x,y or lon,lat; \
                         name the columns (--columns [ID,]X,Y, by name or from 1)";
            let line = header.unwrap_or(&below[0]).line;
            Err(Fault::input(cause).at_line(line).for_option("columns"))
        }
    }
}

/// Warns if a table with `x,y` could be read in another way.
fn warn_of_rivals(header: &Sampled, below: &[Sampled], reading: &mut Reading) {
    if let Some(degrees) = pair(header, DEGREES) {
        let [lon, lat] = degrees.map(|column| header.field(column));
        reading.warn(format!(
            "distances are straight lines in x and y; for metres along great circles, \
             name the other columns (--columns {})",
            quoted(&format!("{lon},{lat}"))
        ));
    }
    let is_whole = |row: &Sampled| digits(row.field(0)).and(digits(row.field(1))).is_some();
    let could_be_links = pair(header, PLANE) == Some([0, 1])
        && header.fields.len() == 3
        && Meaning::of(header.field(2)) == Meaning::Time
        && below.iter().all(is_whole);
    if could_be_links && reading.options.format.is_none() {
        reading.warn("x and y are read as coordinates; say which they are (--format points or --format edges)");
    }
}

/// The columns that could be ids, the likeliest first: `GEOID` or `stop_id`, a name, words at the
/// left, and an index of pandas.
fn likely_ids(header: &Sampled, below: &[Sampled], coordinates: [usize; 2]) -> Vec<usize> {
    /// Each candidate's ids are kept until it fails.
    const MOST_CANDIDATES: usize = 4;
    let rank = |column: usize| {
        let name = header.field(column);
        let words = words(name);
        match words.last().map(String::as_str) {
            _ if coordinates.contains(&column) => None,
            Some("id" | "geoid" | "fips" | "fid" | "objectid") => Some(0),
            Some("name" | "place" | "label") => Some(1),
            Some(_) if column == 0 && !has_a_number(below, 0) => Some(2),
            _ if column == 0 && is_index(&simplified(name)) => Some(3),
            _ => None,
        }
    };
    let mut columns = Vec::from_iter((0..header.fields.len()).filter(|&at| rank(at).is_some()));
    columns.sort_by_key(|&column| rank(column));
    columns.truncate(MOST_CANDIDATES);
    columns
}
