//! The legend under the page's map.

use std::fmt::Write;

use crate::legend::Entry;
use crate::palette::{CssColours, Ink};
use crate::role::{Mark, Role};
use crate::scene::Scene;
use crate::words::escaped;

/// One list item for each role that occurs.
pub(super) fn items(scene: &Scene, colours: &CssColours) -> String {
    let mut html = String::new();
    for Entry { role, label, inks } in scene.legend(&scene.view) {
        let style = swatch_style(role, &inks, colours);
        _ = write!(
            html,
            "<li><i style=\"{style}\"></i>{}</li>",
            escaped(&label)
        );
    }
    html
}

fn swatch_style(role: Role, inks: &[Ink], colours: &CssColours) -> String {
    if let [first, .., last] = *inks {
        let [first, last] = [first, last].map(|ink| colours.of(ink));
        return format!("width:3em;background:linear-gradient(90deg,{first},{last})");
    }
    let look = role.look();
    let colour = colours.of(inks[0]);
    match look.mark {
        Some(Mark::Disc | Mark::Diamond) => format!("border-radius:50%;background:{colour}"),
        Some(Mark::Ring) => format!("border-radius:50%;border:2px solid {colour}"),
        Some(Mark::Square) | None => format!("background:{colour}"),
    }
}
