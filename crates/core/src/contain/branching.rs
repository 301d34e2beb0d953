//! Chooses the place to branch on. Any free place is correct; a good one makes both branches hurt.

use super::instance::{NO_WALL, NONE};
use super::relaxation::Relaxation;
use super::sides::{SAFE, Sides, entry, exit};

#[derive(Default)]
pub(super) struct Chooser {
    order: Vec<u32>,
    parent: Vec<u32>,
    weight: Vec<i64>,
    depth: Vec<u32>,
}

impl Chooser {
    pub fn choose(&mut self, sides: &Sides, relaxation: &Relaxation) -> Option<u32> {
        let instance = sides.instance;
        let split = |place: u32| relaxation.is_split(place) && sides.is_free(place);
        let Self { order, parent, weight, depth } = self;
        order.clear();
        parent.clear();
        parent.resize(instance.len(), NONE);
        weight.resize(instance.len(), 0);
        depth.resize(instance.len(), 0);
        for place in instance.places().filter(|&place| split(place)) {
            if instance.before.row(place).iter().any(|&from| !split(from) && (crate::knob(7, 0.0) > 0.0 || sides.marks[entry(from)] != SAFE && !relaxation.is_within(from))) {
                parent[place as usize] = place;
                depth[place as usize] = 1;
                order.push(place);
            }
        }
        let mut next = 0;
        while let Some(&from) = order.get(next) {
            next += 1;
            weight[from as usize] = instance.spot(from).value;
            for &to in instance.after.row(from) {
                if parent[to as usize] == NONE && split(to) {
                    parent[to as usize] = from;
                    depth[to as usize] = depth[from as usize] + 1;
                    order.push(to);
                }
            }
        }
        let (a, b, c) = (crate::knob(4, 1.0), crate::knob(5, 2.0), crate::knob(8, 1.0));
        let mut chosen = (0.0, None);
        let powers: Vec<f64> = Vec::new();
        let _ = powers;
        for &place in order.iter().rev() {
            let at = place as usize;
            if parent[at] != place {
                weight[parent[at] as usize] += weight[at];
            }
            if weight[at] < 3 && chosen.1.is_some() && instance.len() > 2000 { continue; }
            let width = instance.before.row(place).iter().filter(|&&from| sides.marks[exit(from)] != SAFE).count();
            let width = width as f64 * if sides.cost(place) == NO_WALL { 2.0 } else { 1.0 };
            let score = ((weight[at] + 1) as f64).powf(c) * f64::from(depth[at]).powf(a) * (width + 0.5).powf(b);
            if score > chosen.0 {
                chosen = (score, Some(place));
            }
        }
        let free = || instance.places().filter(|&place| sides.is_free(place));
        chosen.1.or_else(|| free().find(|&place| relaxation.flow.walls(place))).or_else(|| free().max_by_key(|&place| instance.spot(place).value))
    }
}
