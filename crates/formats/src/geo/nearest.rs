//! The node that is nearest to a point.

use std::cell::{Cell, OnceCell};

use rstar::RTree;
use rstar::primitives::GeomWithData;
use spreadlab_core::internal::map::{data, great_circle, in_space};
use spreadlab_core::{Map, Place};
use spreadlab_shapes::Point;

/// This many searches go through all nodes, which together takes as long as building a tree.
const PLAIN_SEARCHES: usize = 16;

type InSpace = [f64; 3];

pub(super) struct Nearest<'a> {
    map: &'a Map,
    in_degrees: bool,
    searches: Cell<usize>,
    tree: OnceCell<RTree<GeomWithData<InSpace, Place>>>,
}

impl<'a> Nearest<'a> {
    pub fn new(map: &'a Map, in_degrees: bool) -> Self {
        Self {
            map,
            in_degrees,
            searches: Cell::new(0),
            tree: OnceCell::new(),
        }
    }

    /// Degrees are put on the sphere, where the shorter chord is the shorter way.
    fn in_space(&self, [x, y]: Point) -> InSpace {
        if self.in_degrees {
            in_space([x, y])
        } else {
            [x, y, 0.0]
        }
    }

    fn position(&self, node: Place) -> InSpace {
        self.in_space(data(self.map).position.coordinates[node.index()])
    }

    /// The distance to a node: in metres if the map is in degrees, and else in its units.
    pub fn distance(&self, point: Point, index: usize) -> f64 {
        let node = data(self.map).position.coordinates[index];
        if self.in_degrees {
            great_circle(point, node)
        } else {
            squared(self.in_space(point), self.in_space(node)).sqrt()
        }
    }

    /// The first of the nearest open nodes.
    pub fn node(&self, point: Point) -> Option<Place> {
        let point = self.in_space(point);
        self.searches.set(self.searches.get() + 1);
        if self.searches.get() <= PLAIN_SEARCHES || !self.fits_a_tree() {
            let away = |node: Place| (node, squared(point, self.position(node)));
            let nearest = self
                .map
                .places()
                .map(away)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            return nearest.map(|(node, _)| node);
        }
        let tree = self.tree.get_or_init(|| {
            let entry = |node: Place| GeomWithData::new(self.position(node), node);
            RTree::bulk_load(self.map.places().map(entry).collect())
        });
        let mut found = tree.nearest_neighbor_iter_with_distance_2(point).peekable();
        let &(_, least) = found.peek()?;
        let tied = found.take_while(|&(_, away)| away == least);
        tied.map(|(entry, _)| entry.data).min()
    }

    /// The tree compares squares of distances, which must be finite.
    fn fits_a_tree(&self) -> bool {
        const LARGEST: f64 = 1e100;
        let coordinates = data(self.map).position.coordinates.as_flattened();
        self.tree.get().is_some() || coordinates.iter().all(|number| number.abs() < LARGEST)
    }
}

fn squared(a: InSpace, b: InSpace) -> f64 {
    (0..a.len()).map(|axis| (a[axis] - b[axis]).powi(2)).sum()
}
