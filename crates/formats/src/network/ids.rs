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
/// Plain numbers of up to this many digits, the commonest ids, are looked up in a list instead.
const DIGITS: usize = 7;
/// The first word of such an id's key. The second is the number.
const PLAIN: u32 = 0xfe;

#[derive(Default)]
pub(super) struct Numbering {
    short: HashMap<[u32; 4], u32, RandomState>,
    /// Longer ids have their position here as their key.
    long: Ids,
    /// For each plain number, 1 more than its id's number, or 0.
    plain: Vec<u32>,
    waiting: Vec<[u32; 4]>,
    keys: Vec<[u32; 4]>,
    /// The number of each id that was pushed.
    numbers: Vec<u32>,
}

impl Numbering {
    #[inline]
    pub fn push(&mut self, id: &str) {
        let is_plain =
            (1..=DIGITS).contains(&id.len()) && !id.starts_with('0') && id.bytes().all(|byte| byte.is_ascii_digit());
        let key = if is_plain {
            u128::from(id.bytes().fold(0, |number, digit| 10 * number + u32::from(digit - b'0'))) << 32
                | u128::from(PLAIN)
        } else if id.len() <= SHORT {
            let pack = |bytes: &[u8]| u128::from(bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            let (low, high) = id.as_bytes().split_at(id.len().min(7));
            pack(high) << 64 | pack(low) << 8 | id.len() as u128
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
        let known = |key: &[u32; 4]| match key[0] {
            PLAIN => self.plain.get(key[1] as usize).unwrap_or(&0).wrapping_sub(1),
            _ => self.short.get(key).copied().unwrap_or(u32::MAX),
        };
        self.numbers.extend(self.waiting.iter().map(known));
        for (number, key) in
            self.numbers[first..].iter_mut().zip(self.waiting.drain(..)).filter(|(number, _)| **number == u32::MAX)
        {
            let next = self.keys.len() as u32;
            *number = if key[0] == PLAIN {
                self.plain.resize(self.plain.len().max(key[1] as usize + 1), 0);
                let slot = &mut self.plain[key[1] as usize];
                *slot = if *slot == 0 { next + 1 } else { *slot };
                *slot - 1
            } else {
                *self.short.entry(key).or_insert(next)
            };
            self.keys.extend((*number == next).then_some(key));
        }
    }

    /// Pushes all the ids of `later`, in their order.
    pub fn append(&mut self, mut later: Self) {
        self.look_up();
        later.look_up();
        let first = self.numbers.len();
        later.keys.iter().for_each(|key| later.with_id(key, |id| self.push(id)));
        self.look_up();
        let renumbered = self.numbers.split_off(first);
        self.numbers.extend(later.numbers.iter().map(|&number| renumbered[number as usize]));
    }

    fn with_id<T>(&self, key: &[u32; 4], take: impl FnOnce(&str) -> T) -> T {
        if key[0] == PLAIN {
            return take(&key[1].to_string());
        }
        let key = key.iter().rfold(0, |key, &word| key << 32 | u128::from(word));
        let bytes = key.to_le_bytes();
        match bytes.get(1..=usize::from(bytes[0])) {
            Some(id) => take(str::from_utf8(id).unwrap_or_default()),
            None => take(&self.long[(key >> 8) as usize]),
        }
    }

    /// The number of different ids, but for those of the last batch.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The ids, and the number of each one that was pushed.
    pub fn finish(mut self) -> (Ids, Vec<u32>) {
        self.look_up();
        (self.keys.iter().map(|key| self.with_id(key, |id| id.into())).collect(), self.numbers)
    }
}
