//! Long lists as short text. `js/unpack.js` undoes it.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

use crate::text::json;

/// A varint has this many bits of its number in each byte, the lowest first.
const BITS: u32 = 7;
/// The bit that says that another byte follows.
const MORE: u8 = 1 << BITS;
/// How hard to deflate, from 0 to 9.
const EFFORT: u32 = 3;

/// Bytes, deflated, in base 64.
#[derive(Serialize)]
pub(super) struct Packed(String);

/// The differences of the numbers, as zigzag varints.
impl FromIterator<i64> for Packed {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        Self::bytes(&varints(numbers))
    }
}

impl Packed {
    /// Each number bit for bit, with its lowest byte first.
    pub fn floats(numbers: &[f64]) -> Self {
        Self::bytes(&Vec::from_iter(
            numbers.iter().flat_map(|number| number.to_le_bytes()),
        ))
    }

    pub fn json(data: &impl Serialize) -> Self {
        Self::bytes(json::line(data).as_bytes())
    }

    fn bytes(bytes: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(EFFORT));
        let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
        Self(BASE64_STANDARD.encode(deflated.expect("writing to memory does not fail")))
    }
}

fn varints(numbers: impl IntoIterator<Item = i64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut previous = 0;
    for number in numbers {
        let mut rest = zigzag(number.wrapping_sub(previous));
        previous = number;
        while rest >= u64::from(MORE) {
            bytes.push(rest as u8 | MORE);
            rest >>= BITS;
        }
        bytes.push(rest as u8);
    }
    bytes
}

/// Turns 0, -1, 1, -2 and so on into 0, 1, 2, 3 and so on.
fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> (i64::BITS - 1))) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_step_either_way_takes_one_byte() {
        assert_eq!(varints([0, -1, 62, 212]), [0, 1, 126, 0xac, 0x02]);
    }
}
