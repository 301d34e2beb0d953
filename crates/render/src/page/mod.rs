//! The web page: one file that holds its style, its script and its data.
//!
//! | Modules | Job |
//! |---|---|
//! | `pack`, `style`, `legend`, `tables`, `plot` | Compact lists, the look, and pieces of HTML |
//! | `map` | The data of a map, whatever its result |
//! | `spread`, `steps`, `recipe`, `curve`, `result` | The data of a result, and of each plan of its curve |
//! | `script`, `js/` | The viewer. `js/viewer.js` is the way in, and `js/data.js` has the data's types |
//! | `frame`, `board` | What every page has round it, and the page of a puzzle |

pub(crate) mod board;
mod curve;
pub(crate) mod frame;
mod legend;
pub(crate) mod map;
mod pack;
mod plot;
mod recipe;
pub(crate) mod result;
pub(crate) mod script;
mod spread;
mod steps;
mod style;
pub(crate) mod tables;

use serde::Serialize;

use crate::scene::Scene;
use crate::subject::Subject;
use crate::words::escaped;
use frame::Page;
use map::MapData;
use result::ResultData;
use script::{VIEWER_MODULES, VIEWER_STYLE};

#[derive(Serialize)]
struct PageData<'a> {
    map: MapData<'a>,
    result: ResultData,
}

pub(crate) fn html(scene: &Scene) -> String {
    let subject = scene.subject;
    if let Some((figure, lang)) = subject.figure() {
        return board::page(scene, &figure, lang);
    }
    let title = subject.heading();
    let data = PageData {
        map: MapData::of(subject),
        result: ResultData::of(scene),
    };
    // The words and the tables also stand in the page itself, for readers that run no script.
    let body = format!(
        include_str!("result.html"),
        title = escaped(&title),
        headline = data.result.headline(),
        curve = data.result.curve_html(),
        tables = data.result.tables,
        warnings = warnings(subject),
    );
    let modules = [VIEWER_MODULES, &[script::PAGE_MODULE]].concat();
    Page {
        lang: "en",
        title: &title,
        styles: &[VIEWER_STYLE],
        body: &body,
        scripts: &frame::scripts(&data, &modules),
    }
    .html()
}

/// What the search or the simulation warned of, for a reader who never saw the terminal.
fn warnings(subject: &Subject) -> String {
    let warnings = subject
        .outcome
        .map_or(&subject.spread.warnings, |it| &it.warnings);
    let note = |text: &String| format!("<p class=\"note\">Warning: {}.</p>\n", escaped(text));
    warnings.iter().map(note).collect()
}
