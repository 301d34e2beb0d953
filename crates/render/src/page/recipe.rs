//! A spread in few bytes: its sources and walls, which the script replays, and how to colour that.
//!
//! The script knows no rule of the scene. Most reached places look as their source's hue and their
//! time say, and most others as their tone says. Those two tables are read off the finished scene,
//! and each place that they would get wrong is listed. `js/rebuild.js` follows the same steps.

use std::collections::BTreeMap;

use serde::Serialize;
use spreadlab_core::Place;

use super::map::Bare;
use super::pack::Packed;
use crate::palette::Ink;
use crate::role::Role;
use crate::scene::{AT_THE_END, Scene};

/// A role, as its number, and an ink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Look {
    role: u8,
    ink: Ink,
}

#[derive(Serialize)]
pub(super) struct Recipe {
    /// Without it, the map is bare but for the others.
    replay: Option<Replay>,
    others: Others,
}

#[derive(Serialize)]
struct Replay {
    sources: Packed,
    walls: Packed,
    /// For each source, its own ink. Sources of one ink colour their areas alike.
    groups: Packed,
    /// For each group, the looks of its areas, each with its first time, in order.
    reached: BTreeMap<Ink, Vec<(f64, Look)>>,
    /// By the ink on the bare map.
    unreached: BTreeMap<Ink, Look>,
}

#[derive(Serialize)]
struct Others {
    indices: Packed,
    roles: Packed,
    inks: Packed,
}

impl Others {
    fn new(looks: &[(usize, Look)]) -> Self {
        Self {
            indices: looks.iter().map(|&(index, _)| index as i64).collect(),
            roles: looks.iter().map(|(_, look)| look.role.into()).collect(),
            inks: looks.iter().map(|(_, look)| look.ink.into()).collect(),
        }
    }
}

impl Recipe {
    /// Some marks on the bare map, and no spread.
    pub fn of_marks(marks: &[(Place, Role)]) -> Self {
        let look = |&(place, role): &(Place, Role)| {
            let (role, ink) = (role as u8, role.look().ink);
            (place.index(), Look { role, ink })
        };
        Self {
            replay: None,
            others: Others::new(&Vec::from_iter(marks.iter().map(look))),
        }
    }

    pub fn of(scene: &Scene, bare: &Bare) -> Self {
        let (map, spread, roles) = (scene.subject.map, scene.view.spread, &scene.view.roles);
        let inks = Vec::from_iter((0..roles.len()).map(|index| scene.ink(index, AT_THE_END)));
        let look_at = |index: usize| Look {
            role: roles[index] as u8,
            ink: inks[index],
        };
        let group_and_time = |place: Place| {
            let group = inks[spread.origin(place)?.index()];
            Some((group, spread.arrival(place)?))
        };

        let mut firsts = BTreeMap::new();
        let mut unreached = BTreeMap::new();
        for place in map.places() {
            let index = place.index();
            if roles[index].look().mark.is_some() {
                continue;
            }
            if let Some((group, time)) = group_and_time(place) {
                let first = firsts.entry((group, look_at(index))).or_insert(time);
                *first = time.min(*first);
            } else {
                unreached.entry(bare.inks[index]).or_insert(look_at(index));
            }
        }
        let reached = in_order_of_time(firsts);

        let expected = |place: Place| match group_and_time(place) {
            Some((group, time)) => {
                let looks = reached.get(&group)?;
                let begun = looks.partition_point(|&(first, _)| first <= time);
                Some(looks[..begun].last()?.1)
            }
            None => unreached.get(&bare.inks[place.index()]).copied(),
        };
        let others = map
            .places()
            .filter(|&place| expected(place) != Some(look_at(place.index())))
            .map(|place| (place.index(), look_at(place.index())));
        let others = Others::new(&Vec::from_iter(others));
        let indices = |places: &[Place]| places.iter().map(|it| it.index() as i64).collect();
        let groups = spread.sources.iter().map(|it| inks[it.index()].into());
        Self {
            others,
            replay: Some(Replay {
                sources: indices(&spread.sources),
                walls: indices(&spread.walls),
                groups: groups.collect(),
                reached,
                unreached,
            }),
        }
    }
}

fn in_order_of_time(firsts: BTreeMap<(Ink, Look), f64>) -> BTreeMap<Ink, Vec<(f64, Look)>> {
    let mut groups = BTreeMap::<Ink, Vec<(f64, Look)>>::new();
    for ((group, look), first) in firsts {
        groups.entry(group).or_default().push((first, look));
    }
    for looks in groups.values_mut() {
        looks.sort_by(|one, other| one.0.total_cmp(&other.0));
    }
    groups
}
