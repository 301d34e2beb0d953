//! What the page shows below its map: the curve, and the sites or the walls.

use std::fmt::Write;

use spreadlab_core::internal::objective::{Meaning, Question};
use spreadlab_core::{Map, Outcome, Plan};

use crate::picture::plot;
use crate::subject::Subject;
use crate::text::table::{self, Table};
use crate::words::{counted, escaped, number};

/// A table stops after this many rows.
const MOST_ROWS: usize = 2000;

pub(super) fn sections(subject: &Subject) -> String {
    let Some(outcome) = subject.outcome else {
        return String::new();
    };
    let mut html = String::new();
    if !outcome.curve.is_empty() {
        let figure = format!("<figure id=\"curve\">{}</figure>", plot::svg(outcome));
        let table = element(&table::curve(subject, outcome));
        _ = writeln!(html, "<h2>Curve</h2>\n{figure}\n{table}");
    }
    html.extend(plan_section(subject, outcome));
    html
}

fn plan_section(subject: &Subject, outcome: &Outcome) -> Option<String> {
    match Meaning::of(outcome.objective).question {
        Question::Contain => {
            let table = element(&walls(subject.map, outcome.status.plan()?));
            Some(format!("<h2>Plan</h2>\n{table}\n"))
        }
        Question::Cover if outcome.sites.is_empty() => None,
        Question::Cover => {
            let table = element(&table::sites(subject));
            Some(format!("<h2>Sites</h2>\n{table}\n"))
        }
    }
}

fn walls(map: &Map, plan: &Plan) -> Table {
    let count = counted(plan.places.len(), "new wall");
    let heading = format!("{count}, costing {}", number(plan.cost));
    Table::new([&heading], plan.places.iter().map(|&wall| [map.name(wall)]))
}

fn element(table: &Table) -> String {
    let mut html = "<div class=\"table\" tabindex=\"0\"><table>\n".to_owned();
    add_row(&mut html, "th", &table.header);
    for row in table.rows.iter().take(MOST_ROWS) {
        add_row(&mut html, "td", row);
    }
    html += "</table></div>";
    if table.rows.len() > MOST_ROWS {
        let more = table.rows.len() - MOST_ROWS;
        _ = write!(html, "<p>And {more} more, which the JSON has.</p>");
    }
    html
}

fn add_row(html: &mut String, tag: &str, cells: &[String]) {
    html.push_str("<tr>");
    for cell in cells {
        _ = write!(html, "<{tag}>{}</{tag}>", escaped(cell));
    }
    html.push_str("</tr>\n");
}
