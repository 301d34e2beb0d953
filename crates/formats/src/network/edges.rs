//! Edge lists and distance tables: one link or trip a row.

use spreadlab_core::internal::{data, network, quoted, threads_for};
use spreadlab_core::{Map, Network, Result, refuse};

use super::ids::Numbering;
use super::layout::Layout;
use super::time;
use crate::format::Format;
use crate::input::at_line;
use crate::number::{Numbers, is_missing};
use crate::reader::{Reader, Reading};
use crate::table::{Row, Table};

/// Reads an edge list, or for [`Format::Od`] a distance table.
pub(crate) fn read(text: &str, format: Format, reading: &mut Reading) -> Result<Map> {
    let (table, limits, is_table) = (Table::new(text), reading.limits(), format == Format::Od);
    // Some lines are not links, so this refuses early only what is far too long.
    let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    limits.check_links(lines.saturating_sub(1000) / 2)?;
    let layout = Layout::of(&table.sample()?, reading)?;
    if is_table && layout.weight.is_none() {
        refuse!("a distance table needs a column of times; name it (--columns FROM,TO,TIME)");
    }
    let (pieces, reader) = (table.pieces(threads_for(lines)), reading.reader);
    let read_piece = |piece: &Table| Rows::read(piece, &layout, reader, is_table);
    let Rows { ids, times, numbers, comments } = std::thread::scope(|scope| {
        let later = Vec::from_iter(pieces[1..].iter().map(|piece| scope.spawn(|| read_piece(piece))));
        let mut later =
            later.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        later.try_fold(read_piece(&pieces[0])?, |rows, more| more.map(|more| rows.followed_by(more)))
    })?;
    limits.check_links(times.len())?;
    numbers.finish()?;
    reading.skipped(comments, "comment line");
    reading.skipped(times.iter().filter(|time| time.is_infinite()).count(), "trip without a time");
    let (ids, ends) = ids.finish();
    limits.check_places(ids.len())?;
    let links: Vec<(u32, u32, f64)> =
        ends.chunks_exact(2).zip(times).map(|(ends, time)| (ends[0], ends[1], time)).collect();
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

/// What a run of rows holds.
struct Rows {
    ids: Numbering,
    /// Infinite for a trip that a distance table does not have.
    times: Vec<f64>,
    numbers: Numbers,
    comments: usize,
}

impl Rows {
    fn read(table: &Table, layout: &Layout, reader: &Reader, is_table: bool) -> Result<Self> {
        let (mut ids, mut times, mut numbers) =
            (Numbering::default(), Vec::new(), Numbers::new(reader.decimal, table.delimiter));
        let is_no_trip =
            |field: &str| is_missing(field) || field.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("inf"));
        let mut read_row = |row: Row| {
            let (from, to) = (row.text(layout.ends[0]), row.text(layout.ends[1]));
            if from.is_empty() || to.is_empty() {
                refuse!("a link needs two places, but the row is {}", quoted(&row.fields.join(" ")));
            }
            if row.fields.len() > layout.width {
                refuse!("{} fields, but the rows above have {}", row.fields.len(), layout.width);
            }
            ids.push(from);
            ids.push(to);
            times.push(match layout.weight.map(|column| row.text(column)) {
                None if layout.width == usize::MAX && reader.columns.is_empty() => {
                    time(dictionary_weight(row, &mut numbers)?)?
                }
                None => 1.0,
                Some(field) if is_table && is_no_trip(field) => f64::INFINITY,
                Some("") => refuse!("the link has no weight, but others have one"),
                Some(field) => time(numbers.read(field, row.line)?)?,
            });
            if times.len() % 4096 == 0 {
                reader.limits.check_links(times.len())?;
                reader.limits.check_places(ids.len())?;
            }
            Ok(())
        };
        let comments = table.each(layout.first_line, |row| read_row(row).map_err(at_line(row.line)))?;
        Ok(Self { ids, times, numbers, comments })
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.ids.append(later.ids);
        self.times.extend(later.times);
        self.numbers.append(later.numbers);
        Self { comments: self.comments + later.comments, ..self }
    }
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
        if roles[to as usize] == 3 {
            return false;
        }
    }
    let [origins, destinations] = [1, 2].map(|role| roles.iter().filter(|&&own| own == role).count());
    origins + destinations == places && origins.min(destinations) >= 3 && links.len() == origins * destinations
}
