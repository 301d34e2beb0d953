//! The tables of a result as HTML. A row of sites or walls lists its indices in `data-places`.

use std::fmt::Write;

use crate::subject::Subject;
use crate::text::reach;
use crate::text::table::{self, Table};
use crate::words::{counted, escaped, figure};

/// A table stops after this many rows.
const MOST_ROWS: usize = 2000;
/// A label with more characters may wrap between its words. No other cell does.
const LONG_LABEL: usize = 20;

/// The sites or the walls, the bands and the zones, each under its heading.
pub(crate) fn sections(subject: &Subject) -> String {
    let mut html = plan_section(subject);
    for (heading, table) in reach::tables(subject) {
        _ = writeln!(html, "<h2>{heading}</h2>\n{}", element(&table, |_| None));
    }
    html
}

pub(super) fn plan_section(subject: &Subject) -> String {
    let mut html = String::new();
    if subject.outcome.is_some_and(|it| it.status.plan().is_none()) {
        return html;
    }
    let plan = subject.plan();
    let cost = subject.cost_of(&plan);
    let heading = |noun: &str| {
        let count = counted(plan.len(), noun);
        if cost == plan.len() as f64 {
            format!("Plan: {count}")
        } else {
            format!("Plan: {count}, costing {}", figure(cost))
        }
    };
    if subject.plan_is_sites() {
        html += &linked_section(&heading("new site"), &table::sites(subject));
        return html;
    }
    if subject.outcome.is_some() || !plan.is_empty() {
        html += &linked_section(&heading("new wall"), &table::walls(subject));
    }
    if subject.has_sites() {
        html += &linked_section("Sites", &table::sites(subject));
    }
    html
}

fn linked_section(heading: &str, table: &Table) -> String {
    if table.rows.is_empty() {
        return format!("<h2>{heading}</h2>\n");
    }
    let rows = element(table, |at| {
        let indices = table.places[at].iter().map(|it| it.index().to_string());
        let indices = Vec::from_iter(indices).join(" ");
        Some(format!("data-places=\"{indices}\""))
    });
    format!("<h2>{heading}</h2>\n{rows}\n")
}

/// `link` gives the attribute of each row that can be chosen, by its position.
pub(super) fn element(table: &Table, link: impl Fn(usize) -> Option<String>) -> String {
    let mut html = "<div class=\"table figures\"><table>\n<thead><tr>".to_owned();
    for name in &table.header {
        _ = write!(html, "<th>{}</th>", escaped(name));
    }
    html += "</tr></thead>\n<tbody>\n";
    // The Tab key stops at one row, and the arrow keys go on from there.
    let mut tab_index = 0;
    for (at, row) in table.rows.iter().take(MOST_ROWS).enumerate() {
        match link(at) {
            Some(link) => {
                _ = write!(html, "<tr {link} tabindex=\"{tab_index}\">");
                tab_index = -1;
            }
            None => html += "<tr>",
        }
        for (column, cell) in row.iter().enumerate() {
            let wraps = column < table.labels && cell.chars().count() > LONG_LABEL;
            let class = if wraps { " class=\"long\"" } else { "" };
            _ = write!(html, "<td{class}>{}</td>", escaped(cell));
        }
        html += "</tr>\n";
    }
    html += "</tbody></table></div>";
    if table.rows.len() > MOST_ROWS {
        let more = table.rows.len() - MOST_ROWS;
        _ = write!(html, "<p>And {more} more, which the JSON has.</p>");
    }
    html
}
