//! Works out from a table's first lines what separates its fields.

use super::fields::is_comment;
use super::header::SAMPLED_ROWS;
use super::number::is_number;

/// In the order in which they are tried: a comma within fields is common, and a tab is not.
pub(crate) const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Only this many bytes of a line are looked at.
const SAMPLED_LINE_LENGTH: usize = 10_000;
/// With fewer lines than this, titles may outnumber the rows, so the last line is enough.
const FEW_LINES: usize = 5;

/// The delimiter, or `None` if runs of spaces and tabs separate the fields.
pub(super) fn guess(text: &str) -> Option<u8> {
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_comment(line));
    let lines: Vec<String> = lines.take(SAMPLED_ROWS).map(bare).collect();
    let is_usual = |&mark: &u8| {
        most(&lines, |line| {
            line.trim_matches(' ').contains(char::from(mark))
        })
    };
    let delimiter = DELIMITERS.into_iter().find(is_usual)?;
    let spaces_separate = match delimiter {
        b'\t' => lines
            .iter()
            .any(|line| line.split('\t').any(is_several_numbers)),
        b',' => {
            most(&lines, |line| line.trim().contains(' '))
                && lines.iter().all(|line| has_commas_only_in_numbers(line))
        }
        _ => false,
    };
    (!spaces_separate).then_some(delimiter)
}

/// A line without what says nothing about the delimiter: the dictionary that NetworkX appends, and
/// text in quotes, for which a letter stands in.
fn bare(line: &str) -> String {
    let line = &line[..line.floor_char_boundary(SAMPLED_LINE_LENGTH)];
    let line = line.split_once(" {").map_or(line, |(before, _)| before);
    Vec::from_iter(line.split('"').step_by(2)).join("q")
}

fn most(lines: &[String], holds: impl Fn(&str) -> bool) -> bool {
    let count = lines.iter().filter(|line| holds(line)).count();
    2 * count > lines.len()
        || lines.len() < FEW_LINES && lines.last().is_some_and(|line| holds(line))
}

fn is_several_numbers(field: &str) -> bool {
    let field = field.trim();
    field.contains(' ') && !is_number(field) && field.split_whitespace().all(is_number)
}

fn has_commas_only_in_numbers(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.all(|word| !word.contains(',') || is_number(word))
}
