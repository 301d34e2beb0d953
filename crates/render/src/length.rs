//! How long a line on a grid is on the ground.

use spreadlab_core::Map;
use spreadlab_core::internal::map::{Transform, data, great_circle};
use spreadlab_formats::internal::geo::{Crs, to_ground};

use crate::lines::lines;
use crate::subject::Subject;
use crate::words::figure;

/// A projection that changes a length by no larger a share is taken at its word, as a GIS takes it.
const TOLERANCE: f64 = 0.01;
const METRES_PER_KILOMETRE: f64 = 1000.0;

/// Measures in metres, or in the map's own units if its projection is unknown.
pub(crate) struct Ruler {
    transform: Transform,
    crs: Option<Crs>,
}

impl Ruler {
    /// `None` unless the map is a grid with a cell size.
    pub fn of(map: &Map) -> Option<Self> {
        let position = &data(map).position;
        Some(Self {
            transform: position.transform?,
            crs: Crs::new(position.projection.as_ref()).ok(),
        })
    }

    /// The length of a line through some rows and columns.
    pub fn length(&self, bends: &[[f64; 2]]) -> f64 {
        let on_ground = |[row, column]: [f64; 2]| to_ground(&self.transform, row, column);
        let part = |ends: &[[f64; 2]]| self.between(on_ground(ends[0]), on_ground(ends[1]));
        bends.windows(2).map(part).sum()
    }

    /// The number of lines that the plan's walls make, and their length. `None` without walls.
    pub fn of_plan(&self, subject: &Subject) -> Option<(usize, f64)> {
        let plan = subject.new_walls();
        if plan.is_empty() {
            return None;
        }
        let lines = lines(subject.map, &plan);
        let length = lines.iter().map(|line| self.length(&line.bends)).sum();
        Some((lines.len(), length))
    }

    fn between(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let flat = (to[0] - from[0]).hypot(to[1] - from[1]);
        let Some(crs) = &self.crs else {
            return flat;
        };
        let stated = crs.metres_per_unit().map(|metres| flat * metres);
        let ends = crs.to_wgs84(from).ok().zip(crs.to_wgs84(to).ok());
        match (stated, ends.map(|(from, to)| great_circle(from, to))) {
            (Some(stated), Some(real)) if (stated - real).abs() <= TOLERANCE * real => stated,
            (stated, real) => real.or(stated).unwrap_or(0.0),
        }
    }

    /// A length with its unit.
    pub fn words(&self, length: f64) -> String {
        match self.crs {
            None => format!("{} map units", figure(length)),
            Some(_) if length < METRES_PER_KILOMETRE => format!("{length:.0} m"),
            Some(_) => format!("{:.2} km", length / METRES_PER_KILOMETRE),
        }
    }
}

/// The metres between two points in a map's coordinates. `None` if its projection is unknown.
pub(crate) fn metres_between(map: &Map, from: [f64; 2], to: [f64; 2]) -> Option<f64> {
    let position = &data(map).position;
    if position.on_sphere {
        return Some(great_circle(from, to));
    }
    let ruler = Ruler {
        transform: Transform::default(),
        crs: Some(Crs::new(position.projection.as_ref()).ok()?),
    };
    Some(ruler.between(from, to))
}
