//! Where the nodes of a map stand in a picture: by their coordinates, or else in a diagram.

mod areas;
mod layers;

use spreadlab_core::internal::map::{data, extent};
use spreadlab_formats::internal::geo::Crs;

use crate::subject::Subject;

/// What a picture of a diagram says about itself.
const LAYERS_NOTE: &str = "Positions are schematic: from the left, the reached places step by step, the \
                           walls, and a row for each safe part. Parts that touch no wall share the lowest.";
const AREAS_NOTE: &str = "Positions are schematic: each site stands among the places that it reaches \
                          first, the soonest nearest.";

/// The nodes of a map in a picture whose longer side is 1. With coordinates, north is up.
pub(crate) struct Flattened {
    /// For each index, its distance from the left and from the top.
    pub points: Vec<[f64; 2]>,
    /// The width and the height of the picture.
    pub size: [f64; 2],
    /// If the map has no coordinates, the sentence that says how to read the positions.
    pub schematic: Option<&'static str>,
    /// The lowest and the highest corner of the coordinates that are shown.
    pub corners: [[f64; 2]; 2],
    /// How far `x` and `y` go in a length of 1.
    pub units: [f64; 2],
}

impl Flattened {
    /// The map must be no grid.
    pub fn of(subject: &Subject) -> Self {
        let map = subject.map;
        let position = &data(map).position;
        let schematic = position.coordinates.is_empty();
        let diagram;
        let (coordinates, note) = match (schematic, subject.has_sites()) {
            (false, _) => (&position.coordinates, None),
            (true, true) => {
                diagram = areas::positions(map, subject.spread);
                (&diagram, Some(AREAS_NOTE))
            }
            (true, false) => {
                diagram = layers::positions(map, subject.spread);
                (&diagram, Some(LAYERS_NOTE))
            }
        };
        let shown = map.places().map(|place| coordinates[place.index()]);
        let corners = extent(shown).unwrap_or_default();
        let [[west, south], [east, north]] = corners;
        // A degree of longitude is shorter than one of latitude.
        let crs = Crs::new(position.projection.as_ref())
            .ok()
            .filter(|_| !schematic);
        let squeeze = crs.map_or(1.0, |crs| crs.squeeze(corners));
        let width = (east - west) * squeeze;
        let height = north - south;
        let side = width.max(height).max(f64::MIN_POSITIVE);
        let point = |&[x, y]: &[f64; 2]| [(x - west) * squeeze / side, (north - y) / side];
        Self {
            points: coordinates.iter().map(point).collect(),
            size: [width / side, height / side],
            schematic: note,
            corners,
            units: [side / squeeze, side],
        }
    }
}
