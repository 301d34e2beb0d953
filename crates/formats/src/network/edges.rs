//! Edge lists and distance tables: one link or trip a row.

use spreadlab_core::internal::{data, network, quoted};
use spreadlab_core::{Map, Network, Result, refuse};

use super::ids::Numbering;
use super::layout::Layout;
use super::time;
use crate::format::Format;
use crate::input::at_line;
use crate::number::{Numbers, is_missing};
use crate::reader::Reading;
use crate::table::{Row, Table};

/// Reads an edge list, or for [`Format::Od`] a distance table.
pub(crate) fn read(text: &str, format: Format, reading: &mut Reading) -> Result<Map> {
    let (table, limits, is_table) = (Table::new(text), reading.limits(), format == Format::Od);
    // Some lines are not links, so this refuses early only what is far too long.
    limits.check_links(memchr::memchr_iter(b'\n', text.as_bytes()).count().saturating_sub(1000) / 2)?;
    let layout = Layout::of(&table.sample()?, reading)?;
    if is_table && layout.weight.is_none() {
        refuse!("a distance table needs a column of times; name it (--columns FROM,TO,TIME)");
    }
    let (mut ids, mut times, mut numbers) =
        (Numbering::default(), Vec::new(), Numbers::new(reading.decimal(), table.delimiter));
    let mut no_trips = Vec::new();
    let mut read_row = |row: Row| {
        let [from, to] = layout.ends.map(|end| row.text(end));
        if from.is_empty() || to.is_empty() {
            refuse!("a link needs two places, but the row is {}", quoted(&row.fields.join(" ")));
        }
        if row.fields.len() > layout.width {
            refuse!("{} fields, but the rows above have {}", row.fields.len(), layout.width);
        }
        ids.push(from);
        ids.push(to);
        times.push(match layout.weight.map(|column| row.text(column)) {
            None if layout.width == usize::MAX && reading.reader.columns.is_empty() => {
                time(dictionary_weight(row, &mut numbers)?)?
            }
            None => 1.0,
            Some(field) if is_table && (is_missing(field) || field.to_ascii_lowercase().starts_with("inf")) => {
                no_trips.push(times.len());
                0.0
            }
            Some("") => refuse!("the link has no weight, but others have one"),
            Some(field) => time(numbers.read(field, row.line)?)?,
        });
        limits.check_links(times.len()).and_then(|()| limits.check_places(ids.len()))
    };
    let comments = table.each(layout.first_line, |row| read_row(row).map_err(at_line(row.line)))?;
    numbers.finish()?;
    reading.skipped(comments, "comment line");
    reading.skipped(no_trips.len(), "trip without a time");
    let (ids, ends) = ids.finish();
    limits.check_places(ids.len())?;
    let mut links: Vec<(u32, u32, f64)> =
        ends.chunks_exact(2).zip(times).map(|(ends, time)| (ends[0], ends[1], time)).collect();
    no_trips.into_iter().for_each(|row| links[row].2 = f64::INFINITY);
    if reading.reader.format.is_none()
        && reading.reader.directed.is_none()
        && layout.weight.is_some()
        && (layout.names_trips || joins_all_pairs(ids.len(), &links))
    {
        refuse!("this could be a distance table or a network's links; say which (--format od or --format edges)");
    }
    let kind = match (is_table, reading.reader.directed) {
        (true, _) => Network::table(),
        (false, Some(true)) => Network::directed(),
        (false, _) => Network::undirected(),
    };
    let rows = links.len();
    let map = network(kind, ids, links).build()?;
    if !is_table {
        reading.skipped(rows - data(&map).stored_links(), "loop or repeated link");
    }
    Ok(map)
}

/// The weight in `a b {'weight': 2.5}`, as NetworkX writes it, or 1.
fn dictionary_weight(row: Row, numbers: &mut Numbers) -> Result<f64> {
    let dictionary = row.fields.get(2..).unwrap_or_default().join(" ");
    let Some((_, rest)) = dictionary.split_once("'weight':") else { return Ok(1.0) };
    numbers.read(rest.split([',', '}']).next().unwrap_or_default().trim(), row.line)
}

/// Whether the links lead from each of some places to each of some others, as only a distance table's do.
fn joins_all_pairs(places: usize, links: &[(u32, u32, f64)]) -> bool {
    let mut roles = vec![0u8; places];
    for &(from, to, _) in links {
        roles[from as usize] |= 1;
        roles[to as usize] |= 2;
    }
    let [origins, destinations] = [1, 2].map(|role| roles.iter().filter(|&&own| own == role).count());
    origins + destinations == places && origins.min(destinations) >= 3 && links.len() == origins * destinations
}
