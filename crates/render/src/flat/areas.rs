//! A diagram of a cover: a disc for each site, with the places that it reaches first around it.

use std::cmp::Reverse;

use spreadlab_core::{Map, Place, Spread};

/// Turning by this angle from one place to the next fills a disc evenly, as in a sunflower.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// The room that is kept free round a site, in places, and as a share of all places.
const LEAST_CLEARING: f64 = 2.0;
const CLEARING_SHARE: f64 = 0.002;
/// A row of discs is this many times as long as the side of a square that would hold them all.
const ROW_LENGTH: f64 = 1.3;

/// `x` and `y` for each index. What no site reaches forms a last disc.
pub(super) fn positions(map: &Map, spread: &Spread) -> Vec<[f64; 2]> {
    let sites = &spread.sources;
    let mut discs = vec![Vec::new(); sites.len() + 1];
    for place in map.places() {
        let own = |site: Place| sites.binary_search(&site).ok();
        let area = own(place).or_else(|| own(spread.origin(place)?));
        discs[area.unwrap_or(sites.len())].push(place);
    }
    discs[..sites.len()].sort_by_key(|disc| Reverse(disc.len()));
    discs.retain(|disc| !disc.is_empty());
    let clearing = (CLEARING_SHARE * map.layer_len() as f64).max(LEAST_CLEARING);
    let radius = |rank: usize| (rank as f64 + clearing).sqrt();
    let side = |disc: &Vec<Place>| 2.0 * radius(disc.len()) + radius(0);
    let area: f64 = discs.iter().map(|disc| side(disc).powi(2)).sum();
    let mut positions = vec![[0.0; 2]; map.layer_len()];
    let [mut left, mut top, mut bottom] = [0.0_f64; 3];
    for disc in &mut discs {
        let side = side(disc);
        if left > 0.0 && left + side > ROW_LENGTH * area.sqrt() {
            [left, top] = [0.0, bottom];
        }
        let time = |place: &Place| match sites.binary_search(place) {
            Ok(_) => f64::NEG_INFINITY,
            Err(_) => spread.arrival(*place).unwrap_or(f64::INFINITY),
        };
        disc.sort_by(|one, other| time(one).total_cmp(&time(other)));
        for (rank, place) in disc.iter().enumerate() {
            let distance = if rank == 0 { 0.0 } else { radius(rank) };
            let (down, across) = (rank as f64 * GOLDEN_ANGLE).sin_cos();
            let [x, y] = [across, down].map(|share| side / 2.0 + share * distance);
            positions[place.index()] = [left + x, -(top + y)];
        }
        left += side;
        bottom = bottom.max(top + side);
    }
    positions
}
