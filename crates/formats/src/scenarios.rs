//! Scenarios from a Cell2Fire results folder, and the chances of links from a network's file.

use std::path::{Path, PathBuf};

use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{Links, data};
use spreadlab_core::internal::parallel::{side_by_side, threads_for};
use spreadlab_core::internal::question::MOST_SCENARIOS;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::{Chance, Map, Place, Scenario, refuse};

use crate::files::parse_file;
use crate::foreign::text_of;
use crate::map::read_map;
use crate::options::ReadOptions;
use crate::sets::cell2fire::{fields, index_of};
use crate::store::Store;
use crate::text::fields::is_comment;
use crate::text::lines::filled_lines;

const MESSAGES: &str = "Messages";
/// What Windows leaves in a folder.
const LITTER: [&str; 2] = ["thumbs.db", "desktop.ini"];
/// A row of messages takes about this many bytes.
const BYTES_PER_LINK: u64 = 16;
/// Embers jump, but not in more than one message of this many.
const JUMPS_ONE_IN: usize = 5;

/// The file of each scenario in a results folder, or in its folder of messages, in order.
pub fn message_files(store: &Store, folder: &Path) -> Fallible<Vec<PathBuf>> {
    let entries = |folder: &Path| {
        let paths = store.entries(folder);
        paths.map_err(|error| Fault::io("read", &error).in_file(folder))
    };
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    let refusal = |cause: String| Err(Fault::input(cause).in_file(folder));
    if store.is_file(folder) {
        return refusal(format!(
            "it is a file; give the folder of results that holds {MESSAGES}"
        ));
    }
    let is_messages =
        |path: &Path| store.is_folder(path) && name(path).eq_ignore_ascii_case(MESSAGES);
    let mut files: Vec<PathBuf> = entries(folder)?;
    if let Some(messages) = files.iter().find(|path| is_messages(path)) {
        files = entries(messages)?;
    } else if !store
        .resolved(folder)
        .is_some_and(|folder| is_messages(&folder))
    {
        return refusal(format!(
            "it has no folder {MESSAGES}, which Cell2Fire writes with --output-messages"
        ));
    }
    // Hidden files, and an editor's locks and copies, are no fires.
    let is_litter = |name: String| {
        name.starts_with(['.', '~']) || name.ends_with('~') || LITTER.contains(&&name[..])
    };
    files.retain(|path| !store.is_folder(path) && !is_litter(name(path)));
    files.sort();
    match files.len() {
        0 => refusal(format!(
            "its folder {MESSAGES} has no files, so there is no scenario"
        )),
        count if count > MOST_SCENARIOS => refusal(format!(
            "it has {count} scenarios, and the most is {MOST_SCENARIOS}"
        )),
        _ => Ok(files),
    }
}

/// Reads a scenario from each of the `files`, with a warning if they seem to be of another map.
pub fn read_scenarios(
    options: &ReadOptions,
    map: &Map,
    files: &[PathBuf],
) -> Fallible<(Vec<Scenario>, Option<String>)> {
    if map.shape().is_none() {
        refuse!("the messages of Cell2Fire name cells, but the map is no grid");
    }
    let bytes: u64 = files.iter().map(|file| options.store.size(file)).sum();
    let threads = threads_for((bytes / BYTES_PER_LINK) as usize, options.threads);
    let parts = side_by_side(
        files.chunks(files.len().div_ceil(threads).max(1)),
        |files| {
            let (mut scenarios, mut count, mut jumps) = (Vec::new(), 0, 0);
            for file in files {
                let links = parse_file(file, options, |bytes| {
                    messages(map, &text_of(bytes, options)?)
                })?;
                count += links.len();
                options
                    .limits
                    .check_links(count)
                    .map_err(|fault| fault.in_file(file))?;
                jumps += links.iter().filter(|&&link| is_jump(map, link)).count();
                scenarios.push(Scenario::new(
                    links.first().map(|&(source, _)| source),
                    links,
                ));
            }
            Fallible::Ok((scenarios, count, jumps))
        },
    );
    let (mut scenarios, mut count, mut jumps) = (Vec::new(), 0, 0);
    for part in parts {
        let part = part?;
        scenarios.extend(part.0);
        count += part.1;
        jumps += part.2;
    }
    let doubt = (jumps * JUMPS_ONE_IN > count).then(|| {
        format!("{jumps} of its {count} messages join cells that do not touch; check that the map is the one that Cell2Fire ran on")
    });
    Ok((scenarios, doubt))
}

/// The sender and the receiver of each row.
fn messages(map: &Map, text: &str) -> Fallible<Vec<(Place, Place)>> {
    let mut links = Vec::new();
    let mut may_be_header = true;
    for (number, line) in filled_lines(text, str::trim).filter(|(_, line)| !is_comment(line)) {
        let fields = fields(line);
        let mut words = fields.iter().flat_map(|field| {
            field
                .split_whitespace()
                .chain(field.is_empty().then_some(""))
        });
        let is_header = may_be_header && !line.contains(|c: char| c.is_ascii_digit());
        if is_header || fields.iter().all(|field| field.is_empty()) {
            may_be_header &= !is_header;
            continue;
        }
        may_be_header = false;
        let link = match (words.next(), words.next()) {
            (Some(from), Some(to)) => place(map, from).and_then(|from| Ok((from, place(map, to)?))),
            _ => Err(Fault::input("a message needs a sender and a receiver")),
        };
        links.push(link.map_err(|fault| fault.at_line(number))?);
    }
    Ok(links)
}

fn place(map: &Map, field: &str) -> Fallible<Place> {
    let index = index_of(map, field)?;
    let Some(place) = map.place(index) else {
        let (_, columns) = map.shape().unwrap_or((0, 1));
        let (row, column) = (index / columns, index % columns);
        refuse!(
            "the cell {field} burns, but {row},{column} is blocked, nodata or outside the largest part; \
             read the map as Cell2Fire did, and give breaks that stand as --wall"
        );
    };
    Ok(place)
}

fn is_jump(map: &Map, (from, to): (Place, Place)) -> bool {
    let cells = map.row_column(from).zip(map.row_column(to));
    cells.is_some_and(|(from, to)| from.0.abs_diff(to.0) > 1 || from.1.abs_diff(to.1) > 1)
}

/// The attribute `name` of each link of `map`, which was read from `path`, and a warning if it is in doubt.
pub fn read_chance(
    options: &ReadOptions,
    map: &Map,
    path: &Path,
    name: &str,
) -> Fallible<(Chance, Option<String>)> {
    let Links::Network { .. } = data(map).links else {
        refuse!(
            "{} is no number from 0 to 1, and only the links of a network have attributes",
            quoted(name)
        );
    };
    let options = ReadOptions {
        weight: Some(name.to_owned()),
        columns: options.columns.iter().take(2).cloned().collect(),
        ..options.clone()
    };
    let weighted = read_map(&options, path)?;
    let content = data(&weighted);
    let mut chances = Vec::new();
    if let Links::Network { out, .. } = &content.links {
        let places = Vec::from_iter(content.ids.iter().map(|id| map.node(id).ok()));
        let link = |(from, (to, chance)): (u32, (u32, f64))| {
            Some((places[from as usize]?, places[to as usize]?, chance))
        };
        chances.extend(out.pairs().filter_map(link));
    }
    let has_repeats = content
        .provenance
        .skipped
        .iter()
        .any(|skipped| skipped.what.contains("repeated link"));
    let doubt = has_repeats
        .then(|| "of the links that the file repeats, the least chance counts".to_owned());
    Ok((chances.into(), doubt))
}
