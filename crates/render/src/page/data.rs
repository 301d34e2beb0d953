//! The scene as data for the page's script. `js/decode.js` has the same types.

use serde::Serialize;
use spreadlab_core::Map;
use spreadlab_core::internal::map::{Links, data, each_link};

use super::pack::Packed;
use crate::flat::Flattened;
use crate::marks::{SIZES, Sizes};
use crate::palette::{self, CssColours, Ink};
use crate::role::{Mark, Role};
use crate::scene::{AT_THE_END, Scene};
use crate::view::View;

/// A network with more links is shown without them.
const MOST_LINKS: usize = 300_000;
/// Positions are whole numbers up to this.
const POSITION_UNITS: f64 = 1e6;
/// Times that are not whole keep this many digits of the latest.
const TIME_DIGITS: f64 = 6.0;
/// Stands for no time, and for no origin.
const NONE: i64 = -1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageData<'a> {
    map: MapData<'a>,
    style: Style,
    with_plan: SpreadData,
    /// `None` if it would be the same, or if nothing would spread.
    without_plan: Option<SpreadData>,
}

impl<'a> PageData<'a> {
    /// `None` if the map cannot be drawn.
    pub fn of(scene: &Scene<'a>) -> Option<Self> {
        let subject = scene.subject;
        let before = subject.without_plan();
        let differs = match scene.top_chance {
            Some(_) => before.walls != subject.spread.walls,
            None => !subject.plan().is_empty() && !before.sources.is_empty(),
        };
        Some(Self {
            map: MapData::of(scene)?,
            style: Style::of(subject.map),
            with_plan: SpreadData::of(scene, &scene.view),
            without_plan: differs.then(|| SpreadData::of(scene, &View::new(subject, before))),
        })
    }
}

#[derive(Serialize)]
struct MapData<'a> {
    /// In cells, or in the units of the nodes' positions.
    width: f64,
    height: f64,
    /// `None` on a grid.
    nodes: Option<Nodes<'a>>,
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
    fn of(scene: &Scene<'a>) -> Option<Self> {
        let map = scene.subject.map;
        if let Some((rows, columns)) = map.shape() {
            return Some(Self {
                width: columns as f64,
                height: rows as f64,
                nodes: None,
            });
        }
        let content = data(map);
        let Flattened { points, size, .. } = Flattened::of(scene.subject);
        let mut ends = Vec::new();
        if matches!(content.links, Links::Network { .. }) && content.stored_links() <= MOST_LINKS {
            each_link(map, |from, to| {
                ends.extend([from.index() as i64, to.index() as i64])
            });
        }
        // A node that was cut away may lie outside the picture.
        let whole = |share: f64| (share.clamp(0.0, 1.0) * POSITION_UNITS) as i64;
        let nodes = Nodes {
            ids: content.ids.iter().map(|id| &**id).collect(),
            xs: points.iter().map(|&[x, _]| whole(x)).collect(),
            ys: points.iter().map(|&[_, y]| whole(y)).collect(),
            links: ends.into_iter().collect(),
        };
        let [width, height] = size.map(|share| share * POSITION_UNITS);
        Some(Self {
            width,
            height,
            nodes: Some(nodes),
        })
    }
}

/// All that the script's drawing has in common with the pictures.
#[derive(Serialize)]
struct Style {
    colours: CssColours,
    inks: Inks,
    roles: [RoleData; Role::ALL.len()],
    sizes: Sizes,
}

#[derive(Serialize)]
struct Inks {
    paper: Ink,
    text: Ink,
    waiting: Ink,
    link: Ink,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RoleData {
    name: &'static str,
    ink: Ink,
    mark: Option<Mark>,
    most_marks: usize,
    is_place: bool,
    is_answer: bool,
    /// Whether its name already says that it is reached.
    says_reached: bool,
}

impl Style {
    fn of(map: &Map) -> Self {
        let role_data = |role: Role| {
            let look = role.look();
            RoleData {
                name: look.name,
                ink: look.ink,
                mark: look.mark,
                most_marks: SIZES.most_marks_of(role, map.shape().is_some()),
                is_place: role != Role::Blocked,
                is_answer: role.is_answer(),
                says_reached: role.says_reached(),
            }
        };
        Self {
            colours: CssColours::new(),
            inks: Inks {
                paper: palette::PAPER,
                text: palette::TEXT,
                waiting: palette::WAITING,
                link: palette::LINK,
            },
            roles: Role::ALL.map(role_data),
            sizes: SIZES,
        }
    }
}

/// One spread, with an entry in each list for each index of the map.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SpreadData {
    /// Times are whole numbers of ticks, and this many make a unit.
    ticks_per_unit: f64,
    roles: Packed,
    /// At the end of the spread.
    inks: Packed,
    times: Packed,
    /// The site that gets there first, in a cover.
    origins: Packed,
    /// With scenarios, the chance of being reached in thousandths, rounded up.
    chances: Option<Packed>,
}

impl SpreadData {
    fn of(scene: &Scene, view: &View) -> Self {
        let map = scene.subject.map;
        let indices = || 0..map.layer_len();
        let arrival = |index: usize| view.spread.arrival(map.place(index)?);
        let are_whole = indices()
            .filter_map(arrival)
            .all(|time| time.fract() == 0.0);
        let ticks_per_unit = if are_whole {
            1.0
        } else {
            10f64.powf(TIME_DIGITS - 1.0 - view.end.log10().floor())
        };
        let ink = |index: usize| i64::from(scene.ink_in(view, index, AT_THE_END));
        let ticks = |index: usize| match arrival(index) {
            Some(time) => (time * ticks_per_unit).round() as i64,
            None => NONE,
        };
        let has_sites = scene.subject.has_sites();
        let site = |index: usize| {
            if has_sites
                && let Some(place) = map.place(index)
                && let Some(site) = view.spread.origin(place)
            {
                site.index() as i64
            } else {
                NONE
            }
        };
        Self {
            ticks_per_unit,
            roles: view.roles.iter().map(|&role| role as i64).collect(),
            inks: indices().map(ink).collect(),
            times: indices().map(ticks).collect(),
            origins: indices().map(site).collect(),
            chances: view.spread.risk.as_ref().map(|risk| {
                let chances =
                    indices().map(|index| map.place(index).map_or(0.0, |place| risk.chance(place)));
                chances
                    .map(|chance| (chance * 1000.0 - f64::from(f32::EPSILON)).ceil() as i64)
                    .collect()
            }),
        }
    }
}
