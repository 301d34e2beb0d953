//! Lists of neighbours, packed into one array.

/// For each of a number of rows, a list of items (compressed sparse rows).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Adjacency<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Default for Adjacency<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Adjacency<T> {
    /// Sorts `(row, item)` pairs into `rows` rows, keeping their order within a row.
    pub fn from_pairs(rows: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; rows + 2];
        pairs.clone().for_each(|(row, _)| starts[row as usize + 2] += 1);
        for row in 2..rows + 2 {
            starts[row] += starts[row - 1];
        }
        let mut items = vec![T::default(); starts[rows + 1]];
        pairs.for_each(|(row, item)| {
            let next = &mut starts[row as usize + 1];
            items[*next] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Adds an item to the row that the next [`end_row`](Self::end_row) closes.
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Closes the row that holds the items pushed since the last call.
    pub fn end_row(&mut self) {
        self.starts.push(self.items.len());
    }

    /// Adds a whole row.
    pub fn push_row(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.end_row();
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all rows, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where one row lies in [`items`](Self::items).
    #[inline]
    pub fn span(&self, row: u32) -> std::ops::Range<usize> {
        self.starts[row as usize]..self.starts[row as usize + 1]
    }

    /// The items of one row.
    #[inline]
    pub fn row(&self, row: u32) -> &[T] {
        &self.items[self.span(row)]
    }

    /// Every `(row, item)` pair.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, T)> + Clone {
        (0..self.rows() as u32).flat_map(|row| self.row(row).iter().map(move |&item| (row, item)))
    }
}

impl Adjacency<u32> {
    /// For each of `columns` items, the rows that hold it, in order.
    pub fn transposed(&self, columns: usize) -> Self {
        Self::from_pairs(columns, self.pairs().map(|(row, item)| (item, row)))
    }
}

impl Adjacency<(u32, f64)> {
    /// Like [`from_pairs`](Self::from_pairs), with each row in order, for millions of links in no order at all.
    ///
    /// Sent straight to their rows, they would each miss the cache. So they go to bands of rows first, and then
    /// each band is sorted on its own. Threads take a share of the bands each.
    pub fn from_scattered(rows: usize, pairs: impl Iterator<Item = (u32, (u32, f64))> + Clone + Sync) -> Self {
        const BAND: usize = 2048;
        let mut ends = vec![0; rows.div_ceil(BAND) + 1];
        pairs.clone().for_each(|(row, _)| ends[row as usize / BAND + 1] += 1);
        (1..ends.len()).for_each(|band| ends[band] += ends[band - 1]);
        let (bands, total) = (ends.len() - 1, ends[ends.len() - 1]);
        let sort = |first: usize, starts: &mut [usize], items: &mut [(u32, f64)]| {
            let (ends, mut offsets) = (&ends[first..=first + starts.len().div_ceil(BAND)], vec![0u16; items.len()]);
            let mut next: Vec<usize> = ends[..ends.len() - 1].iter().map(|end| end - ends[0]).collect();
            pairs.clone().for_each(|(row, item)| {
                if let Some(next) = next.get_mut((row as usize / BAND).wrapping_sub(first)) {
                    (items[*next], offsets[*next]) = (item, (row as usize % BAND) as u16);
                    *next += 1;
                }
            });
            for (band, starts) in ends.windows(2).zip(starts.chunks_mut(BAND)) {
                let span = band[0] - ends[0]..band[1] - ends[0];
                let pairs =
                    offsets[span.clone()].iter().map(|&row| u32::from(row)).zip(items[span.clone()].iter().copied());
                let mut own = Self::from_pairs(starts.len(), pairs);
                own.starts.windows(2).for_each(|row| own.items[row[0]..row[1]].sort_unstable_by_key(|link| link.0));
                items[span].copy_from_slice(&own.items);
                starts.iter_mut().zip(&own.starts[1..]).for_each(|(start, own)| *start = band[0] + own);
            }
        };
        let mut whole = Self { starts: vec![0; rows + 1], items: vec![(0, 0.0); total] };
        let share = bands.div_ceil(threads_for(total)).max(1);
        std::thread::scope(|scope| {
            let (mut rest, sort) = (&mut whole.items[..], &sort);
            for (first, starts) in (0..).step_by(share).zip(whole.starts[1..].chunks_mut(share * BAND)) {
                let items;
                (items, rest) = rest.split_at_mut(ends[bands.min(first + share)] - ends[first]);
                if first + share < bands {
                    drop(scope.spawn(move || sort(first, starts, items)))
                } else {
                    sort(first, starts, items)
                }
            }
        });
        whole
    }
}

/// The threads that are worth starting for one pass over this many links.
pub fn threads_for(links: usize) -> usize {
    if links < 200_000 { 1 } else { std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4)) }
}

impl<W: Copy + Default + PartialOrd> Adjacency<(u32, W)> {
    /// The same weighted links, each turned round.
    pub fn reversed(&self) -> Self {
        Self::from_pairs(self.rows(), self.pairs().map(|(from, (to, weight))| (to, (from, weight))))
    }

    /// Sorts each row by neighbour, drops loops, and keeps the shortest of parallel links.
    pub fn simplified(mut self) -> Self {
        let (mut kept, mut start) = (0, 0);
        for row in 0..self.rows() {
            let (first, end) = (kept, self.starts[row + 1]);
            self.items[start..end].sort_unstable_by_key(|link| link.0);
            for at in start..end {
                let (to, weight) = self.items[at];
                if kept > first && self.items[kept - 1].0 == to {
                    if weight < self.items[kept - 1].1 {
                        self.items[kept - 1].1 = weight;
                    }
                } else if to as usize != row {
                    self.items[kept] = (to, weight);
                    kept += 1;
                }
            }
            (start, self.starts[row + 1]) = (end, kept);
        }
        self.items.truncate(kept);
        self
    }
}

#[test]
fn links_sorted_by_bands_equal_those_sorted_by_rows() {
    for (rows, links) in [(0, 0), (1, 5), (2048, 3), (9001, 250_000)] {
        let pairs = (0..links)
            .map(|link: u32| link.wrapping_mul(0x9e37_79b9))
            .map(|mixed| (mixed % rows, ((mixed >> 13) % rows, f64::from(mixed % 7))));
        assert_eq!(
            Adjacency::from_scattered(rows as usize, pairs.clone()).simplified(),
            Adjacency::from_pairs(rows as usize, pairs).simplified()
        );
    }
}
