//! A diagram of what walls cut off. From the left: the reached places in layers by their steps from
//! a source, the walls, and a lane for each safe part. It takes a few passes over the links.

use std::f64::consts::PI;
use std::ops::Range;

use spreadlab_core::internal::map::each_link;
use spreadlab_core::{Map, Spread};

use crate::subject::chance;

/// The diagram is 1 wide and this high.
const HEIGHT: f64 = 0.7;
/// The width of the strip for the walls, and of the space on either side of it.
const WALL_STRIP: f64 = 0.06;
/// Neither the reached nor the safe side gets less of the width than this.
const LEAST_SIDE: f64 = 0.3;
/// The share of a lane's height, and of a layer's width, that its places fill.
const FILLED: f64 = 0.8;
/// Places stand in a line if each then has this much of the height. Otherwise they are strewn.
const LEAST_SPACING: f64 = 0.015;
/// How far such a line bends, as a share of its strip, so that the links along it do not coincide.
const BEND: f64 = 0.25;
/// Stepping by this share of a strip's width strews places evenly.
const GOLDEN_SHARE: f64 = 0.618_033_988_749_895;

/// Indices, by their steps from where a walk began.
type Layers = Vec<Vec<usize>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Reached,
    Wall,
    Safe,
}

struct Walker {
    neighbours: Vec<Vec<u32>>,
    /// `None` for an index that is no place, or that a walk has taken.
    left: Vec<Option<Side>>,
}

impl Walker {
    fn new(map: &Map, spread: &Spread) -> Self {
        let mut neighbours = vec![Vec::new(); map.layer_len()];
        each_link(map, |from, to| {
            neighbours[from.index()].push(to.index() as u32);
            neighbours[to.index()].push(from.index() as u32);
        });
        let mut left = vec![None; map.layer_len()];
        for place in map.places() {
            left[place.index()] = Some(if spread.walls.binary_search(&place).is_ok() {
                Side::Wall
            } else if chance(spread, place) > 0.0 {
                Side::Reached
            } else {
                Side::Safe
            });
        }
        Self { neighbours, left }
    }

    /// Takes those of some indices that are left on a side.
    fn take(&mut self, indices: impl IntoIterator<Item = usize>, side: Side) -> Vec<usize> {
        let is_taken = |&index: &usize| {
            let own = self.left.get_mut(index);
            own.is_some_and(|own| own.take_if(|own| *own == side).is_some())
        };
        indices.into_iter().filter(is_taken).collect()
    }

    fn beside(&self, indices: &[usize]) -> Vec<usize> {
        let all = indices.iter().flat_map(|&index| &self.neighbours[index]);
        all.map(|&index| index as usize).collect()
    }

    /// Breadth first, which keeps each layer in the order of the one before it.
    fn walk(&mut self, starts: impl IntoIterator<Item = usize>, side: Side) -> Layers {
        let mut layers = Vec::new();
        let mut layer = self.take(starts, side);
        while !layer.is_empty() {
            let next = self.take(self.beside(&layer), side);
            layers.push(layer);
            layer = next;
        }
        layers
    }

    /// The safe parts that touch a wall, each by its steps from the walls.
    fn parts_behind(&mut self, walls: &[usize]) -> Vec<Layers> {
        let untouched = self.left.clone();
        let mut part_of = vec![None; self.left.len()];
        let mut starts: Vec<Vec<usize>> = Vec::new();
        for start in self.beside(walls) {
            for index in self.walk([start], Side::Safe).concat() {
                part_of[index] = Some(starts.len());
            }
            match part_of[start] {
                Some(part) if part < starts.len() => starts[part].push(start),
                Some(_) => starts.push(vec![start]),
                None => {}
            }
        }
        self.left = untouched;
        starts
            .into_iter()
            .map(|starts| self.walk(starts, Side::Safe))
            .collect()
    }

    /// All that is left of a side, as one layer in which each part stays together.
    fn rest(&mut self, side: Side) -> Layers {
        let parts = (0..self.left.len()).flat_map(|start| self.walk([start], side));
        let layer: Vec<usize> = parts.flatten().collect();
        Vec::from_iter((!layer.is_empty()).then_some(layer))
    }
}

/// `x` and `y` for each index.
pub(super) fn positions(map: &Map, spread: &Spread) -> Vec<[f64; 2]> {
    let mut walker = Walker::new(map, spread);
    // Scenarios may each have a source of their own.
    let likeliest = map
        .places()
        .max_by(|&one, &other| chance(spread, one).total_cmp(&chance(spread, other)));
    let stand_in = likeliest.filter(|_| spread.sources.is_empty());
    let sources = spread
        .sources
        .iter()
        .chain(&stand_in)
        .map(|place| place.index());
    let mut reached = walker.walk(sources, Side::Reached);
    reached.extend(walker.rest(Side::Reached));
    let mut walls = walker.take(walker.beside(&reached.concat()), Side::Wall);
    walls.extend(walker.rest(Side::Wall).concat());
    let mut parts = walker.parts_behind(&walls);
    parts.push(walker.rest(Side::Safe));
    parts.pop_if(|part| part.is_empty());

    let safe: usize = parts.iter().map(count).sum();
    let share = count(&reached) as f64 / (count(&reached) + safe).max(1) as f64;
    let most = if safe == 0 { 1.0 } else { 1.0 - LEAST_SIDE };
    let middle = share.clamp(LEAST_SIDE, most);
    let [before, after] = [-0.5, 0.5].map(|side| middle + side * WALL_STRIP);
    let mut diagram = Diagram(vec![[0.0; 2]; map.layer_len()]);
    diagram.fill(&reached, 0.0..before - WALL_STRIP, &(0.0..HEIGHT));
    diagram.strew(&walls, &(before..after), &(0.0..HEIGHT));
    let lanes = strips(parts.iter().map(count).collect(), 0.0..HEIGHT);
    for (part, lane) in parts.iter().zip(lanes) {
        diagram.fill(part, after + WALL_STRIP..1.0, &lane);
    }
    diagram.0
}

fn count(layers: &Layers) -> usize {
    layers.iter().map(Vec::len).sum()
}

/// Shares a length among groups by the roots of their sizes, with space between them.
fn strips(sizes: Vec<usize>, whole: Range<f64>) -> Vec<Range<f64>> {
    let weights: Vec<f64> = sizes.iter().map(|&size| (size as f64).sqrt()).collect();
    let unit = (whole.end - whole.start) / weights.iter().sum::<f64>();
    let mut start = whole.start;
    let mut strips = Vec::new();
    for weight in weights {
        let length = weight * unit;
        let space = length * (1.0 - FILLED) / 2.0;
        strips.push(start + space..start + length - space);
        start += length;
    }
    strips
}

struct Diagram(Vec<[f64; 2]>);

impl Diagram {
    fn fill(&mut self, layers: &Layers, across: Range<f64>, down: &Range<f64>) {
        let strips = strips(layers.iter().map(Vec::len).collect(), across);
        for (step, (layer, strip)) in layers.iter().zip(strips).enumerate() {
            // The layers follow an arch, so that a path hides no link that passes it by.
            let arch = (PI * step as f64 / layers.len() as f64).sin();
            let lift = arch * (down.end - down.start) / (2 * layer.len()) as f64 * FILLED;
            self.strew(layer, &strip, &(down.start - lift..down.end - lift));
        }
    }

    /// Puts indices into a box, in their order from the top.
    fn strew(&mut self, indices: &[usize], across: &Range<f64>, down: &Range<f64>) {
        let at = |range: &Range<f64>, share: f64| range.start + share * (range.end - range.start);
        let count = indices.len() as f64;
        let is_line = count * LEAST_SPACING <= down.end - down.start;
        for (rank, &index) in indices.iter().enumerate() {
            let y = (rank as f64 + 0.5) / count;
            let x = if is_line {
                0.5 - BEND * (2.0 * y - 1.0).powi(2)
            } else {
                (0.5 + rank as f64 * GOLDEN_SHARE).fract()
            };
            self.0[index] = [at(across, x), -at(down, y)];
        }
    }
}
