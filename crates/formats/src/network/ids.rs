//! Numbers the ids of an edge list in the order in which they first occur.
//!
//! On a large network each lookup is a cache miss. So an id is first packed into a key, and keys are looked
//! up in batches, in a loop so short that the misses overlap.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use spreadlab_core::internal::Ids;

const BATCH: usize = 4096;
/// An id of up to this many bytes is its own key.
const SHORT: usize = 15;

#[derive(Default)]
pub(super) struct Numbering {
    short: HashMap<[u32; 4], u32, RandomState>,
    /// Longer ids have their position here as their key.
    long: Ids,
    waiting: Vec<[u32; 4]>,
    keys: Vec<[u32; 4]>,
    /// The number of each id that was pushed.
    numbers: Vec<u32>,
}

impl Numbering {
    #[inline]
    pub fn push(&mut self, id: &str) {
        let key = if id.len() <= SHORT {
            id.bytes().rev().fold(0, |key, byte| key << 8 | u128::from(byte)) << 8 | id.len() as u128
        } else {
            (self.long.get_index_of(id).unwrap_or_else(|| self.long.insert_full(id.into()).0) as u128) << 8 | 0xff
        };
        self.waiting.push([0, 32, 64, 96].map(|shift| (key >> shift) as u32));
        if self.waiting.len() == BATCH {
            self.look_up();
        }
    }

    fn look_up(&mut self) {
        let first = self.numbers.len();
        self.numbers.extend(self.waiting.iter().map(|key| self.short.get(key).copied().unwrap_or(u32::MAX)));
        for (number, key) in
            self.numbers[first..].iter_mut().zip(self.waiting.drain(..)).filter(|(number, _)| **number == u32::MAX)
        {
            *number = *self.short.entry(key).or_insert_with(|| {
                self.keys.push(key);
                self.keys.len() as u32 - 1
            });
        }
    }

    /// The number of different ids, but for those of the last batch.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The ids, and the number of each one that was pushed.
    pub fn finish(mut self) -> (Ids, Vec<u32>) {
        self.look_up();
        let id = |key: &[u32; 4]| {
            let key = key.iter().rev().fold(0, |key, &word| key << 32 | u128::from(word));
            let bytes = key.to_le_bytes();
            bytes
                .get(1..=usize::from(bytes[0]))
                .map_or_else(|| self.long[(key >> 8) as usize].clone(), |id| String::from_utf8_lossy(id).into())
        };
        (self.keys.iter().map(id).collect(), self.numbers)
    }
}
