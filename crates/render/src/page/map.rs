//! A map as data for the viewer, which needs it once for any number of results.

use serde::Serialize;
use spreadlab_core::Map;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Links, data, each_link};
use spreadlab_core::internal::outside;
use spreadlab_formats::internal::geo::to_ground;

use super::legend;
use super::pack::Packed;
use super::style::Style;
use crate::backdrop::Backdrop;
use crate::flat::Flattened;
use crate::length::metres_between;
use crate::palette::{self, Ink};
use crate::role::Role;
use crate::subject::Subject;

/// A network with more links is shown without them.
pub(super) const MOST_LINKS: usize = 300_000;
/// Positions are whole numbers up to this.
const POSITION_UNITS: f64 = 1e6;
/// The scale of a network is measured over this share of its size.
const MEASURED_SHARE: f64 = 1e-3;

/// The role and the ink of each index of a map while nothing spreads.
pub(super) struct Bare {
    pub roles: Vec<Role>,
    pub inks: Vec<Ink>,
}

impl Bare {
    pub fn of(map: &Map) -> Self {
        let open = &data(map).open;
        let backdrop = Backdrop::of(map);
        let role = |&is_open: &bool| {
            if is_open {
                Role::Unreached
            } else {
                Role::Blocked
            }
        };
        let ink = |(index, is_open): (usize, &bool)| {
            let tone = backdrop.as_ref().map_or(0, |it| it.tone(index, *is_open));
            palette::toned(role(is_open).look().ink, tone)
        };
        Self {
            roles: open.iter().map(role).collect(),
            inks: open.iter().enumerate().map(ink).collect(),
        }
    }
}

/// What `decodeMap` takes, as JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MapData<'a> {
    /// In cells, or in the units of the nodes' positions.
    width: f64,
    height: f64,
    /// `None` on a grid.
    nodes: Option<Nodes<'a>>,
    roles: Packed,
    inks: Packed,
    legend: String,
    metres_per_unit: Option<f64>,
    note: Option<String>,
    style: Style,
}

#[derive(Serialize)]
struct Nodes<'a> {
    ids: Vec<&'a str>,
    xs: Packed,
    ys: Packed,
    /// The two ends of each link in turn.
    links: Packed,
}

impl<'a> MapData<'a> {
    /// For a map that has no result yet. Without coordinates, it is laid out from its first place.
    pub fn new(map: &'a Map) -> Fallible<Self> {
        let needs_layout = map.shape().is_none() && data(map).position.coordinates.is_empty();
        let first = Vec::from_iter(map.places().next().filter(|_| needs_layout));
        let spread = outside::spread(map, &first, &[], None)?;
        let mut own = Self::laid_out(map, &Subject::new(map, &spread));
        own.note = needs_layout.then(|| "Positions are schematic.".to_owned());
        Ok(own)
    }

    /// Without coordinates, the map is laid out to show the subject's plan.
    pub(crate) fn of(subject: &Subject<'a>) -> Self {
        let mut own = Self::laid_out(subject.map, subject);
        if let Some(note) = &mut own.note
            && subject.outcome.is_some_and(|it| it.curve.len() > 1)
        {
            note.push_str(
                " That holds for the last plan of the curve, and the others keep its positions.",
            );
        }
        own
    }

    fn laid_out(map: &'a Map, subject: &Subject) -> Self {
        let bare = Bare::of(map);
        let (rows, columns) = map.shape().unwrap_or_default();
        let mut own = Self {
            width: columns as f64,
            height: rows as f64,
            nodes: None,
            roles: bare.roles.iter().map(|&role| role as i64).collect(),
            inks: bare.inks.iter().map(|&ink| ink.into()).collect(),
            legend: legend::items(&legend::bare(map)),
            metres_per_unit: metres_per_cell(map),
            note: None,
            style: Style::of(map),
        };
        if map.shape().is_none() {
            let flat = Flattened::of(subject);
            [own.width, own.height] = flat.size.map(|share| share * POSITION_UNITS);
            own.nodes = Some(Nodes::of(map, &flat));
            own.note = flat.schematic.map(str::to_owned);
            own.metres_per_unit = metres_per_side(map, &flat).map(|side| side / POSITION_UNITS);
        }
        own
    }
}

impl<'a> Nodes<'a> {
    fn of(map: &'a Map, Flattened { points, .. }: &Flattened) -> Self {
        let content = data(map);
        let mut ends = Vec::new();
        if matches!(content.links, Links::Network { .. }) && content.stored_links() <= MOST_LINKS {
            each_link(map, |from, to| {
                ends.extend([from.index() as i64, to.index() as i64])
            });
        }
        // A node that was cut away may lie outside the picture.
        let whole = |share: f64| (share.clamp(0.0, 1.0) * POSITION_UNITS) as i64;
        Self {
            ids: content.ids.iter().map(|id| &**id).collect(),
            xs: points.iter().map(|&[x, _]| whole(x)).collect(),
            ys: points.iter().map(|&[_, y]| whole(y)).collect(),
            links: ends.into_iter().collect(),
        }
    }
}

/// The width on the ground of the cell in the middle of a grid.
fn metres_per_cell(map: &Map) -> Option<f64> {
    let (rows, columns) = map.shape()?;
    let transform = data(map).position.transform?;
    let edge = |side: f64| to_ground(&transform, rows as f64 / 2.0, (columns as f64 + side) / 2.0);
    metres_between(map, edge(-1.0), edge(1.0))
}

/// The longer side of a network's picture on the ground, at the scale of its middle.
fn metres_per_side(map: &Map, flat: &Flattened) -> Option<f64> {
    if flat.schematic.is_some() {
        return None;
    }
    let [low, high] = flat.corners;
    let axis = usize::from(flat.size[0] < flat.size[1]);
    let middle = [low[0].midpoint(high[0]), low[1].midpoint(high[1])];
    let mut beside = middle;
    beside[axis] += (high[axis] - low[axis]) * MEASURED_SHARE;
    Some(metres_between(map, middle, beside)? / MEASURED_SHARE)
}
