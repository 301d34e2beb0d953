//! What every page has round its own content.

use serde::Serialize;

use crate::palette::{self, CssColours, Ink};
use crate::text::json;
use crate::words::escaped;

/// The outline of the control that has the keyboard: the blue among the hues.
pub(super) const FOCUS: Ink = palette::shade(1, 0);

/// A page in one file.
#[derive(Default)]
pub struct Page<'a> {
    /// The code of its language.
    pub lang: &'a str,
    /// Its title, as text.
    pub title: &'a str,
    /// Its style sheets, after the common one.
    pub styles: &'a [&'a str],
    /// Its content, as HTML.
    pub body: &'a str,
    /// Its `script` elements.
    pub scripts: &'a str,
}

impl Page<'_> {
    /// The file.
    pub fn html(&self) -> String {
        let colours = CssColours::new();
        let inks = [
            ("paper", palette::PAPER),
            ("text", palette::TEXT),
            ("focus", FOCUS),
            ("wall", palette::BLOCKED),
            ("new-wall", palette::NEW_WALL),
            ("source", palette::SOURCE),
            ("safe", palette::SAFE),
            ("waiting", palette::WAITING),
            ("bound", palette::reached(0, 0.0)),
            ("line", palette::LINK),
            ("reached", palette::reached(0, 0.8)),
        ];
        format!(
            include_str!("index.html"),
            lang = self.lang,
            inks =
                String::from_iter(inks.map(|(name, ink)| format!("--{name}:{};", colours.of(ink)))),
            title = escaped(self.title),
            style = include_str!("page.css").to_owned() + &self.styles.concat(),
            body = self.body,
            scripts = self.scripts,
        )
    }
}

/// Two `script` elements: some `data`, and the `modules` that show it, joined into one so that
/// building needs no bundler.
///
/// The modules then share one scope. So each comes after those that it imports, each `import`
/// stands on one line and renames nothing, and no two modules define the same name.
pub fn scripts(data: &impl Serialize, modules: &[&str]) -> String {
    // With no `<` in it, no id can end the element.
    let data = json::line(data).replace('<', "\\u003c");
    let mut program = String::new();
    for line in modules.iter().flat_map(|module| module.lines()) {
        if !line.starts_with("import ") {
            program.push_str(line);
            program.push('\n');
        }
    }
    format!(
        "<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script type=\"module\">\n{program}</script>\n"
    )
}

/// The module that finds a page's elements and its data.
pub const DOM_MODULE: &str = include_str!("js/dom.js");
