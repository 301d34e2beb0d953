//! The page of the workbench: one file that holds its style, its script and the examples.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use spreadlab_core::internal::map::FORMAT_NAMES;
use spreadlab_render::internal::page::{Page, VIEWER_MODULES, VIEWER_STYLE, scripts};
use spreadlab_request::MapOptions;

use crate::shelf::Shelf;

/// Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("elements.js"),
    include_str!("runs.js"),
    include_str!("questions.js"),
    include_str!("history.js"),
    include_str!("job.js"),
    include_str!("server.js"),
    include_str!("form.js"),
    include_str!("shapes.js"),
    include_str!("brush.js"),
    include_str!("palette.js"),
    include_str!("pane.js"),
    include_str!("stage.js"),
    include_str!("starts.js"),
    include_str!("bench.js"),
    include_str!("main.js"),
];

macro_rules! examples {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../examples/", $name)))),*]
    };
}

/// What `main.js` calls `Start`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Start<'a> {
    map: Option<&'a str>,
    options: &'a MapOptions,
    files: Vec<&'a Path>,
    most_bytes: usize,
    formats: &'a [&'a str],
    examples: BTreeMap<&'static str, &'static str>,
}

pub(crate) fn html(shelf: &Shelf) -> String {
    let held = shelf.held();
    let examples = examples!(
        "valley.asc",
        "valley.prj",
        "valley-costs.asc",
        "valley-values.csv",
        "valley-zones.csv",
        "village.geojson",
        "streets.graphml",
        "town.csv",
        "14502.txt",
        "17142.txt"
    );
    let start = Start {
        map: shelf.first_map.as_deref(),
        options: &shelf.options,
        files: held.files.keys().map(|path| path.as_path()).collect(),
        most_bytes: shelf.most_bytes,
        formats: FORMAT_NAMES,
        examples: examples.into(),
    };
    Page {
        lang: "en",
        title: "spreadlab workbench",
        styles: &[VIEWER_STYLE, include_str!("workbench.css")],
        body: include_str!("workbench.html"),
        scripts: &scripts(&start, &[VIEWER_MODULES, MODULES].concat()),
    }
    .html()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_modules_can_share_one_scope() {
        let mut names = BTreeSet::new();
        for line in VIEWER_MODULES
            .iter()
            .chain(MODULES)
            .flat_map(|it| it.lines())
        {
            assert!(
                !line.starts_with("import ") || line.ends_with("\";"),
                "{line}"
            );
            let declared = line
                .trim_start_matches("export ")
                .trim_start_matches("async ");
            if let Some(("const" | "let" | "class" | "function" | "function*", rest)) =
                declared.split_once(' ')
            {
                let name = rest.split([' ', '(']).next();
                assert!(names.insert(name), "{line}");
            }
        }
    }
}
