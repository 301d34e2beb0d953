//! The kinds of file that a result can become, and their content. Nothing here needs a disk.

use std::path::Path;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::objective::Question;
use spreadlab_core::{Map, refuse};
use tiff::encoder::colortype::{Gray64Float, GrayI32};

use crate::gis::codes::{codes, times};
use crate::gis::{asc, features, geojson, geotiff, lines, sites};
use crate::scene::Scene;
use crate::subject::Subject;
use crate::text::{csv, json};
use crate::{page, picture};

/// What a file is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The result, as far as its format can.
    Result,
    /// When each cell is reached.
    Times,
    /// A row for each site.
    Sites,
    /// The walls as lines.
    Lines,
}

impl Output {
    /// Checks that a search for the answer to `question` has this to give.
    pub fn check(self, question: Question) -> Fallible<()> {
        match (self, question) {
            (Self::Sites, Question::Contain) => refuse!(
                option: "out_sites",
                "this question has walls, and no sites (--out-sites); for its walls, use --out-lines"
            ),
            (Self::Lines, Question::Cover) => refuse!(
                option: "out_lines",
                "this question has sites, and no walls to make lines of (--out-lines); use --out-sites"
            ),
            _ => Ok(()),
        }
    }
}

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
    /// The times as a GeoTIFF.
    TimesTiff,
    /// The times as an Esri ASCII grid.
    TimesAsc,
    /// The sites as a table.
    SitesCsv,
    /// The sites on the globe.
    SitesGeoJson,
    /// The walls as lines on the globe.
    Lines,
}

impl Kind {
    /// The kind that the extension of `path` asks for.
    pub fn of(output: Output, path: &Path) -> Fallible<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Ok(match (output, &extension.to_ascii_lowercase()[..]) {
            (Output::Result, extension) => Self::of_result(extension)?,
            (Output::Times, "tif" | "tiff") => Self::TimesTiff,
            (Output::Times, "asc") => Self::TimesAsc,
            (Output::Times, _) => refuse!("times are saved as .tif or .asc"),
            (Output::Sites, "csv") => Self::SitesCsv,
            (Output::Sites, "geojson") => Self::SitesGeoJson,
            (Output::Sites, _) => refuse!("sites are saved as .csv or .geojson"),
            (Output::Lines, "geojson") => Self::Lines,
            (Output::Lines, _) => refuse!("lines are saved as .geojson"),
        })
    }

    fn of_result(extension: &str) -> Fallible<Self> {
        Ok(match extension {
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
            Self::Json | Self::Csv | Self::Html | Self::SitesCsv => {}
            Self::Svg | Self::Png | Self::Gif => {}
            Self::Tiff | Self::TimesTiff => _ = geotiff::keys(map)?,
            Self::Asc | Self::TimesAsc => _ = asc::header(map)?,
            Self::GeoJson | Self::SitesGeoJson => _ = features::crs(map)?,
            Self::Lines => lines::check(map)?,
        }
        Ok(())
    }

    /// Why a file of this kind may misplace a result on `map`, if it may.
    pub(crate) fn doubt(self, map: &Map) -> Option<String> {
        match self {
            Self::GeoJson | Self::SitesGeoJson | Self::SitesCsv | Self::Lines => {
                features::doubt(map)
            }
            _ => None,
        }
    }

    /// The content of the `.prj` file that goes beside a file of this kind, if one does.
    pub fn prj(self, map: &Map) -> Fallible<Option<String>> {
        if matches!(self, Self::Asc | Self::TimesAsc) {
            asc::prj(map)
        } else {
            Ok(None)
        }
    }

    pub(crate) fn render(self, subject: &Subject) -> Fallible<Vec<u8>> {
        let map = subject.map;
        let scene = || Scene::new(subject);
        Ok(match self {
            Self::Json => (json::line(&json::record(subject)) + "\n").into_bytes(),
            Self::Csv => csv::write(subject)?,
            Self::Svg => picture::svg(&scene()).into_bytes(),
            Self::Png => picture::png(&scene()),
            Self::Gif => picture::gif(&scene())?,
            Self::Html => page::html(&scene()).into_bytes(),
            Self::Tiff => geotiff::write::<GrayI32>(map, &codes(subject))?,
            Self::Asc => asc::write(map, &codes(subject))?,
            Self::GeoJson => geojson::write(subject)?,
            Self::TimesTiff => geotiff::write::<Gray64Float>(map, &times(subject))?,
            Self::TimesAsc => asc::write(
                map,
                &Vec::from_iter(times(subject).into_iter().map(asc::Float)),
            )?,
            Self::SitesCsv => sites::csv(subject)?,
            Self::SitesGeoJson => sites::geojson(subject)?,
            Self::Lines => lines::write(subject)?,
        })
    }
}
