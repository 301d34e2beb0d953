//! The legend under the page's map.

use std::fmt::Write;

use spreadlab_core::Map;
use spreadlab_core::internal::map::data;

use crate::backdrop::Backdrop;
use crate::legend::Entry;
use crate::palette::{self, CssColours};
use crate::role::{Mark, Role};
use crate::words::escaped;

/// One list item for each entry.
pub(super) fn items(entries: &[Entry]) -> String {
    let colours = CssColours::new();
    let mut html = String::new();
    for entry in entries {
        let (swatch, label) = (swatch(entry, &colours), escaped(&entry.label));
        _ = write!(html, "<li><i {swatch}></i>{label}</li>");
    }
    html
}

/// The entries of a grid on which nothing spreads.
pub(super) fn bare(map: &Map) -> Vec<Entry> {
    let backdrop = Backdrop::of(map);
    let mut entries = Vec::new();
    for (role, name) in [(Role::Unreached, "open"), (Role::Blocked, "blocked")] {
        let is_open = role != Role::Blocked;
        if map.shape().is_none() || !data(map).open.contains(&is_open) {
            continue;
        }
        let codes = match &backdrop {
            Some(backdrop) if is_open => &backdrop.open.names[..],
            Some(backdrop) => &backdrop.blocked.names,
            None => &[],
        };
        let label = match codes {
            [] | [_] => name.to_owned(),
            _ => format!("{name} (map codes {})", codes.join(", ")),
        };
        let ink = |tone: usize| palette::toned(role.look().ink, tone);
        let inks = (0..codes.len().max(1)).map(ink).collect();
        entries.push(Entry { role, label, inks });
    }
    entries
}

/// The attributes of an entry's swatch.
fn swatch(entry: &Entry, colours: &CssColours) -> String {
    let count = entry.inks.len() as f64;
    let mut stripes = Vec::new();
    for (at, &ink) in entry.inks.iter().enumerate() {
        let end = 100.0 * (at + 1) as f64 / count;
        stripes.push(format!("{} 0 {end:.0}%", colours.of(ink)));
    }
    let colour = colours.of(entry.inks[0]);
    let filled = format!("background:{colour}");
    let (class, style) = match entry.role.look().mark {
        _ if stripes.len() > 1 => (
            "stripes",
            format!("background:linear-gradient(90deg,{})", stripes.join(",")),
        ),
        Some(Mark::Ring) => ("ring", format!("color:{colour}")),
        Some(Mark::Disc) => ("disc", filled),
        Some(Mark::Diamond) => ("diamond", filled),
        Some(Mark::Square) | None => ("square", filled),
    };
    format!("class=\"{class}\" style=\"{style}\"")
}
