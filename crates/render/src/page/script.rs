//! The modules of the viewer.

use super::frame::DOM_MODULE;

/// Each comes after those that it imports. A page adds its own, and joins them with `scripts`.
pub const VIEWER_MODULES: &[&str] = &[
    DOM_MODULE,
    include_str!("js/data.js"),
    include_str!("js/unpack.js"),
    include_str!("js/places.js"),
    include_str!("js/decode.js"),
    include_str!("js/steps.js"),
    include_str!("js/replay.js"),
    include_str!("js/rebuild.js"),
    include_str!("js/camera.js"),
    include_str!("js/view.js"),
    include_str!("js/marks.js"),
    include_str!("js/cells.js"),
    include_str!("js/draw.js"),
    include_str!("js/words.js"),
    include_str!("js/keys.js"),
    include_str!("js/pointer.js"),
    include_str!("js/controls.js"),
    include_str!("js/viewer.js"),
    include_str!("js/items.js"),
    include_str!("js/rows.js"),
    include_str!("js/curve.js"),
    include_str!("js/report.js"),
];

/// The viewer's style sheet.
pub const VIEWER_STYLE: &str = include_str!("viewer.css");

/// Starts the viewer of a saved page.
pub(super) const PAGE_MODULE: &str = include_str!("js/page.js");

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::{PAGE_MODULE, VIEWER_MODULES};

    #[test]
    fn every_module_is_joined_after_those_that_it_imports() {
        let modules = [VIEWER_MODULES, &[PAGE_MODULE]].concat();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/page/js");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), modules.len());
        for (at, module) in modules.iter().enumerate() {
            for line in module.lines().filter(|line| line.starts_with("import ")) {
                assert!(line.ends_with("\";") && !line.contains(" as "), "{line}");
                let file = line.split('"').nth(1).unwrap();
                let imported = fs::read_to_string(folder.join(file)).unwrap();
                assert!(modules[..at].contains(&imported.as_str()), "{line}");
            }
        }
    }
}
