//! A simulation without scenarios in a few lines.

use super::reach;
use crate::reach::Reach;
use crate::subject::Subject;
use crate::words::figure;

/// The first line is the headline.
pub(super) fn lines(subject: &Subject) -> Vec<String> {
    of_kind(subject, subject.has_sites())
}

/// The same for a spread that is help from sites, or else harm.
pub(super) fn of_kind(subject: &Subject, has_sites: bool) -> Vec<String> {
    let reach = Reach::of(subject);
    let mut lines = reach::counts(subject, &reach);
    lines.extend(reach::arrivals(subject, &reach, has_sites));
    if has_sites {
        return lines;
    }
    let mut safe = format!("Safe: {}", subject.value(subject.spread.safe));
    if let Some(before) = &subject.spread.without_plan {
        safe += &format!(", against {} with no plan", figure(before.safe));
    }
    // What the user singled out comes first.
    match subject.spread.targets {
        Some(_) => lines.push(safe),
        None => lines.insert(0, safe),
    }
    lines
}
