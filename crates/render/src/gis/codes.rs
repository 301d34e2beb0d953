//! What each place is in the GIS files of a result, and those codes as a raster.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, Place, refuse};
use spreadlab_formats::internal::schema::Command;

use crate::subject::{Subject, chance};

pub(super) const NODATA: i32 = -9999;
const UNREACHED: i32 = 0;
const NEW_WALL: i32 = 1;
const SOURCE: i32 = 2;
const REACHED: i32 = 3;
const OLD_WALL: i32 = 4;

/// What stands on a place. These are a part of the files' format, whatever the pictures show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    NewWall,
    OldWall,
    Source,
    NewSite,
    OldSite,
}

impl Standing {
    pub fn on(subject: &Subject, place: Place) -> Option<Self> {
        let has = |places: &[Place]| places.binary_search(&place).is_ok();
        let (spread, before) = (subject.spread, subject.before());
        // Without scenarios, a simulation's files call all its walls standing.
        let stood = spread
            .risk
            .as_ref()
            .map_or(before, |_| subject.without_plan());
        Some(match subject.command() {
            Command::Cover if has(&before.sources) => Self::OldSite,
            _ if has(&before.sources) => Self::Source,
            _ if has(&spread.sources) => Self::NewSite,
            _ if has(&stood.walls) => Self::OldWall,
            _ if has(&spread.walls) => Self::NewWall,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NewWall => "new wall",
            Self::OldWall => "standing wall",
            Self::Source => "source",
            Self::NewSite => "new site",
            Self::OldSite => "existing site",
        }
    }
}

/// The rows and the columns of a map that has a raster.
pub(crate) fn shape(map: &Map) -> Fallible<(usize, usize)> {
    match map.shape() {
        Some(shape) => Ok(shape),
        None => refuse!("the map is no grid, so it has no raster; use .csv or .geojson"),
    }
}

/// The code of each cell. In a cover it is the number, from 1, of the site that serves it.
pub(crate) fn codes(subject: &Subject) -> Vec<i32> {
    let Subject { map, spread, .. } = *subject;
    let is_cover = subject.command() == Command::Cover;
    let site_of = |place| spread.sources.binary_search(&spread.origin(place)?).ok();
    let mut codes = vec![NODATA; map.layer_len()];
    for place in map.places() {
        codes[place.index()] = if is_cover {
            site_of(place).map_or(UNREACHED, |site| site as i32 + 1)
        } else {
            match Standing::on(subject, place) {
                Some(Standing::NewWall) => NEW_WALL,
                Some(Standing::Source) => SOURCE,
                Some(Standing::OldWall) => OLD_WALL,
                _ if chance(spread, place) > 0.0 => REACHED,
                _ => UNREACHED,
            }
        };
    }
    codes
}

/// When each cell is reached, or with scenarios its chance of that.
pub(crate) fn times(subject: &Subject) -> Vec<f64> {
    let Subject { map, spread, .. } = *subject;
    let time = |index: usize| match &spread.risk {
        Some(risk) => Some(risk.chance(map.place(index)?)),
        None => subject.arrival(index),
    };
    let times = (0..map.layer_len()).map(time);
    times.map(|time| time.unwrap_or(NODATA.into())).collect()
}
