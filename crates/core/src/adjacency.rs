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
