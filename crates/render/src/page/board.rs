//! A puzzle's board as HTML, and the page of its answer.

use std::fmt::Write;

use serde_json::json;
use spreadlab_puzzle::figure::{Figure, Kind};
use spreadlab_puzzle::internal::lang_code;
use spreadlab_puzzle::{Lang, Problem, say};

use super::frame::{self, DOM_MODULE, Page};
use crate::picture;
use crate::scene::Scene;

/// The style of a board and its legend.
pub const BOARD_STYLE: &str = include_str!("board.css");
/// A board with more cells than this is shown as a picture.
const MOST_CELLS: usize = 10_000;

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::NewWall => "new-wall",
        Kind::Virus => "virus",
        Kind::Inactive => "inactive",
        Kind::Late => "late",
        Kind::Missed => "missed",
        Kind::Safe => "safe",
        Kind::Reached => "reached",
        Kind::Wall => "wall",
    }
}

/// A board as a table, with numbered rows and columns.
pub fn board_table(figure: &Figure) -> String {
    let mut html =
        "<div class=\"scroll\" tabindex=\"0\"><table class=\"board\">\n<tr><th></th>".to_owned();
    for column in 0..figure.columns {
        _ = write!(html, "<th>{column}</th>");
    }
    for (row, spots) in figure.spots.chunks(figure.columns).enumerate() {
        _ = write!(html, "</tr>\n<tr><th>{row}</th>");
        for spot in spots {
            let second = spot
                .second
                .map(|second| second.to_string())
                .unwrap_or_default();
            _ = write!(html, "<td class=\"{}\">{second}</td>", class(spot.kind));
        }
    }
    html + "</tr>\n</table></div>\n"
}

/// The legend of some kinds of cell.
pub fn board_legend(kinds: &[Kind], problem: Problem, lang: Lang) -> String {
    let mut html = "<ul class=\"legend board\">".to_owned();
    for &kind in kinds {
        let sample = if kind == Kind::Reached { "1" } else { "" };
        let label = kind.label(problem, lang);
        _ = write!(
            html,
            "<li><span class=\"{}\">{sample}</span>{label}</li>",
            class(kind)
        );
    }
    html + "</ul>\n"
}

pub(super) fn page(scene: &Scene, figure: &Figure, lang: Lang) -> String {
    let title = say::problem_title(lang, figure.problem);
    let mut body = format!(
        "<p class=\"question\">{title}</p>\n<h1>{}</h1>\n",
        figure.headline(lang)
    );
    let mut scripts = String::new();
    if figure.spots.len() > MOST_CELLS {
        _ = writeln!(body, "<figure>{}</figure>", picture::svg(scene));
    } else {
        let (end, play, second) = (figure.end(), say::play(lang), say::second(lang));
        _ = writeln!(
            body,
            "<div class=\"controls\"><button id=\"play\" class=\"play\" type=\"button\">{play}</button>\
             <input id=\"time\" class=\"slider\" type=\"range\" min=\"0\" max=\"{end}\" aria-label=\"{second}\">\
             <output id=\"clock\" class=\"clock\" for=\"time\"></output></div>"
        );
        body += &(board_table(figure) + &board_legend(&figure.kinds(), figure.problem, lang));
        let words = json!({"play": play, "pause": say::pause(lang), "clock": say::clock(lang, "{now}", end)});
        scripts = frame::scripts(&words, &[DOM_MODULE, include_str!("board.js")]);
    }
    Page {
        lang: lang_code(lang),
        title: &title,
        styles: &[BOARD_STYLE],
        body: &body,
        scripts: &scripts,
    }
    .html()
}
