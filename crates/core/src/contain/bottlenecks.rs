//! Where walls are likely to pay: the narrow places of a region.
//!
//! These are the natural cuts of Delling, Goldberg, Razenshteyn and Werneck: the minimum cut between a core
//! of places and the rim of a larger ball round it.

use super::flow::Flow;
use super::instance::{Fate, Instance, NONE, Spot};
use super::sides::{FREE, Sides, exit};
use crate::control::Control;

/// Looks round an instance.
pub(super) struct Survey<'a> {
    pub instance: &'a Instance,
    pub budget: i64,
    /// [`NONE`] for every place, between uses.
    pub group: Vec<u32>,
    /// Whether to leave out the parts of cuts that cross open ground.
    pub only_narrows: bool,
    pub work: u64,
}

/// A part of the map to search.
#[derive(Clone, Default)]
pub(super) struct Scope {
    /// The places where a wall may stand.
    pub allowed: Vec<u32>,
    /// The other places that may be saved.
    pub area: Vec<u32>,
}

impl Survey<'_> {
    /// The `size` places nearest to `centres`, nearest first, whatever the direction of the links.
    pub fn ball(&mut self, centres: &[u32], size: usize) -> Vec<u32> {
        let mut ball = centres.to_vec();
        ball.iter().for_each(|&place| self.group[place as usize] = 0);
        let mut next = 0;
        while let Some(&from) = ball.get(next).filter(|_| ball.len() < size) {
            next += 1;
            for &to in self.instance.after.row(from).iter().chain(self.instance.before.row(from)) {
                if std::mem::replace(&mut self.group[to as usize], 0) == NONE {
                    ball.push(to);
                }
            }
        }
        ball.iter().for_each(|&place| self.group[place as usize] = NONE);
        self.work += ball.len() as u64;
        ball
    }

    /// Adds `region` to `scope`, with the natural cuts round pieces of about `size` places as its allowed walls.
    pub fn add_bottlenecks(&mut self, region: &[u32], size: usize, scope: &mut Scope, control: &Control) {
        let instance = self.instance;
        if size < 4 {
            return scope.allowed.extend(region);
        }
        scope.area.extend(region);
        scope.allowed.extend(region.iter().filter(|&&place| instance.spot(place).fate == Fate::Lost));
        let mut covered = vec![false; instance.len()];
        // A large prime stride scatters the centres, and still visits every place.
        for centre in (0..region.len()).map(|at| region[(at as u64 * 1_000_003 % region.len() as u64) as usize]) {
            if !covered[centre as usize] && !control.stopped() {
                let window = self.ball(&[centre], (size as f64 * crate::knob(18, 3.0)) as usize);
                window.iter().take(size).for_each(|&place| covered[place as usize] = true);
                self.add_cut(&window, (window.len() / crate::knob(19, 9.0) as usize).max(1), scope, control);
            }
        }
    }

    /// Adds the minimum cut between the first `core` places of `window` and all that lies outside it.
    fn add_cut(&mut self, window: &[u32], core: usize, scope: &mut Scope, control: &Control) {
        let instance = self.instance;
        window.iter().zip(0..).for_each(|(&place, at)| self.group[place as usize] = at);
        let spot = |(at, &place): (usize, &u32)| {
            let spot = Spot { origin: place, ..*instance.spot(place) };
            let is_inside = || instance.before.row(place).iter().all(|&from| self.group[from as usize] != NONE);
            if at < core && spot.fate == Fate::Free && is_inside() { Spot { fate: Fate::Safe, ..spot } } else { spot }
        };
        let local = instance.derive(window, &self.group, window.iter().enumerate().map(spot).collect());
        window.iter().for_each(|&place| self.group[place as usize] = NONE);
        self.work += 3 * window.len() as u64;
        if let Some(sides) = local.as_ref().and_then(|local| Sides::new(local, self.budget)) {
            let mut flow = Flow::new(&sides);
            flow.drain(&sides.marks, i64::MIN, 0.0, 100, control);
            // A wall that lies against the core or the rim is there because of them, and not because the map is narrow.
            let local = sides.instance;
            let is_natural = |wall: u32| sides.marks[exit(wall)] == FREE && (sides.is_free(wall) || instance.spot(window[wall as usize]).fate == Fate::Lost);
            let walls = local.places().filter(|&at| flow.walls(at) && (!self.only_narrows || is_natural(at)));
            scope.allowed.extend(walls.map(|at| window[at as usize]));
            scope.area.extend(window.iter().zip(0..).filter(|&(_, at)| flow.keeps(at)).map(|(&place, _)| place));
            self.work += flow.work;
        }
    }
}
