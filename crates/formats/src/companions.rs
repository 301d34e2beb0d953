//! The files beside a raster or a shapefile that say more about it.

use std::path::{Path, PathBuf};

use crate::store::Store;

/// A kind of such a file.
#[derive(Clone, Copy)]
pub(crate) enum Companion {
    AuxXml,
    Mask,
    Prj,
    World,
    /// MapInfo's `.tab` and Erdas's `.aux`, where GDAL finds a position. They are not read here.
    Foreign,
    Shx,
    Dbf,
    Cpg,
}

/// Every file that is looked for beside the raster at `path`.
pub fn companion_paths(path: &Path) -> Vec<PathBuf> {
    use Companion::{AuxXml, Foreign, Mask, Prj, World};
    [AuxXml, Mask, Prj, World, Foreign]
        .map(|kind| kind.paths(path))
        .concat()
}

/// The same for the shapefile at `path`.
pub fn shapefile_paths(path: &Path) -> Vec<PathBuf> {
    use Companion::{Cpg, Dbf, Prj, Shx};
    [Shx, Dbf, Prj, Cpg].map(|kind| kind.paths(path)).concat()
}

impl Companion {
    /// The file of this kind beside the one at `path`.
    pub fn beside(self, store: &Store, path: &Path) -> Option<PathBuf> {
        self.paths(path).into_iter().find(|path| store.has(path))
    }

    /// Where it is looked for, in order. Standard input has no companions.
    fn paths(self, path: &Path) -> Vec<PathBuf> {
        if path == Path::new("-") || path.file_name().is_none() {
            return Vec::new();
        }
        let mut unpacked = path.to_owned();
        if path.extension().is_some_and(|extension| extension == "gz") {
            unpacked.set_extension("");
        }
        let added = |extension: &str| {
            let cases = both_cases(extension);
            let names = [path, &unpacked]
                .map(|name| cases.each_ref().map(|case| name.with_added_extension(case)));
            names.concat()
        };
        let replaced =
            |extension: &str| both_cases(extension).map(|case| unpacked.with_extension(case));
        match self {
            Self::AuxXml => added("aux.xml"),
            Self::Mask => added("msk"),
            Self::Prj => replaced("prj").into(),
            Self::Shx => replaced("shx").into(),
            Self::Dbf => replaced("dbf").into(),
            Self::Cpg => replaced("cpg").into(),
            Self::World => {
                let extensions = world_extensions(&unpacked);
                Vec::from_iter(extensions.iter().flat_map(|extension| replaced(extension)))
            }
            Self::Foreign => [&replaced("tab")[..], &replaced("aux"), &added("aux")].concat(),
        }
    }
}

fn both_cases(extension: &str) -> [String; 2] {
    [extension.to_lowercase(), extension.to_uppercase()]
}

/// For `.tif`, these are `tfw`, `tifw` and `wld`.
fn world_extensions(path: &Path) -> Vec<String> {
    let own = path.extension().unwrap_or_default().to_string_lossy();
    let mut extensions = Vec::new();
    let mut letters = own.chars();
    if let (Some(first), Some(last)) = (letters.next(), letters.next_back()) {
        extensions.extend([format!("{first}{last}w"), format!("{own}w")]);
    }
    extensions.push("wld".to_owned());
    extensions
}
