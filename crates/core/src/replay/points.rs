//! Trips between the points of a point set: straight in the plane, or along a great circle.
//!
//! A point on the sphere has three coordinates. The straight line between two of them goes through
//! the Earth, and the longer it is, the longer is the trip. So either kind is searched by its lines.

/// The mean radius of the Earth, in metres.
pub(crate) const EARTH_RADIUS: f64 = 6_371_008.8;
/// The number of coordinates of a point on the sphere.
pub(crate) const SPHERE: usize = 3;

/// The length of the straight line between two points.
#[inline]
pub(crate) fn line<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    let squares = (0..N).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis]));
    squares.sum::<f64>().sqrt()
}

/// The length of the trip between two points that are a `line` apart.
#[inline]
pub(crate) fn trip<const N: usize>(line: f64) -> f64 {
    if N == SPHERE {
        2.0 * EARTH_RADIUS * (line / (2.0 * EARTH_RADIUS)).min(1.0).asin()
    } else {
        line
    }
}

/// The sides of the box round some points.
pub(crate) fn sides<const N: usize>(points: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|axis| {
        let along = points.iter().map(|point| point[axis]);
        let side = along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min);
        side.max(0.0)
    })
}

/// A longitude and a latitude as a point on the sphere.
pub fn in_space(degrees: [f64; 2]) -> [f64; SPHERE] {
    let [(east, toward), (north, out)] = degrees.map(|angle| angle.to_radians().sin_cos());
    [out * toward, out * east, north].map(|share| share * EARTH_RADIUS)
}

/// The metres between two longitudes and latitudes. The haversine formula keeps its digits for
/// points that are as close as two cells.
pub fn great_circle(from: [f64; 2], to: [f64; 2]) -> f64 {
    let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
    let narrowing = from[1].to_radians().cos() * to[1].to_radians().cos();
    let angle = haversine(to[1] - from[1]) + narrowing * haversine(to[0] - from[0]);
    2.0 * EARTH_RADIUS * angle.sqrt().min(1.0).asin()
}

/// Longitudes and latitudes as points on the sphere, spread most widely along their first axis.
pub(crate) fn on_sphere(degrees: &[[f64; 2]]) -> Vec<[f64; SPHERE]> {
    let mut points = Vec::from_iter(degrees.iter().copied().map(in_space));
    let sides = sides(&points);
    let widest = (0..SPHERE).max_by(|&a, &b| sides[a].total_cmp(&sides[b]));
    for point in &mut points {
        point.swap(0, widest.unwrap_or(0));
    }
    points
}
