//! The kinds of file that a result can become, and their content. Nothing here needs a disk.

use std::path::Path;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, refuse};

use crate::gis::{asc, geojson, geotiff};
use crate::scene::Scene;
use crate::subject::Subject;
use crate::text::{csv, json};
use crate::{page, picture};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The whole result.
    Json,
    /// The walls, or the targets with their times.
    Csv,
    /// A picture of shapes.
    Svg,
    /// A picture of pixels.
    Png,
    /// The spread as it grows.
    Gif,
    /// The web page.
    Html,
    /// A GeoTIFF.
    Tiff,
    /// An Esri ASCII grid.
    Asc,
    /// The walls, sources and sites on the globe.
    GeoJson,
}

impl Kind {
    /// The kind that the extension of `path` asks for.
    pub fn of(path: &Path) -> Fallible<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Ok(match extension.to_ascii_lowercase().as_str() {
            "json" => Self::Json,
            "csv" => Self::Csv,
            "svg" => Self::Svg,
            "png" => Self::Png,
            "gif" => Self::Gif,
            "html" | "htm" => Self::Html,
            "tif" | "tiff" => Self::Tiff,
            "asc" => Self::Asc,
            "geojson" => Self::GeoJson,
            _ => refuse!(
                "its extension is unknown; \
                 use .json, .csv, .svg, .png, .gif, .html, .tif, .asc or .geojson"
            ),
        })
    }

    /// Checks that a result on `map` can be of this kind.
    pub fn check(self, map: &Map) -> Fallible<()> {
        match self {
            Self::Json | Self::Csv | Self::Html | Self::Svg | Self::Png | Self::Gif => {}
            Self::Tiff => _ = geotiff::keys(map)?,
            Self::Asc => _ = asc::header(map)?,
            Self::GeoJson => _ = geojson::crs(map)?,
        }
        Ok(())
    }

    /// Why a file of this kind may misplace a result on `map`, if it may.
    pub(crate) fn doubt(self, map: &Map) -> Option<String> {
        match self {
            Self::GeoJson => geojson::doubt(map),
            _ => None,
        }
    }

    /// The content of the `.prj` file that goes beside a file of this kind, if one does.
    pub fn prj(self, map: &Map) -> Fallible<Option<String>> {
        if self == Self::Asc {
            asc::prj(map)
        } else {
            Ok(None)
        }
    }

    pub(crate) fn render(self, subject: &Subject) -> Fallible<Vec<u8>> {
        let scene = || Scene::new(subject);
        Ok(match self {
            Self::Json => (json::line(&json::record(subject)) + "\n").into_bytes(),
            Self::Csv => csv::write(subject)?,
            Self::Svg => picture::svg(&scene())?.into_bytes(),
            Self::Png => picture::png(&scene())?,
            Self::Gif => picture::gif(&scene())?,
            Self::Html => page::html(&scene()).into_bytes(),
            Self::Tiff => geotiff::write(&scene())?,
            Self::Asc => asc::write(&scene())?.into_bytes(),
            Self::GeoJson => geojson::write(&scene())?.into_bytes(),
        })
    }
}
