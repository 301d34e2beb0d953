//! Feeds any bytes to every reader, for the seeded test and for the fuzzer.

use std::path::Path;
use std::sync::LazyLock;

use spreadlab_core::{Map, Result, Simulate};

use crate::format::FORMATS;
use crate::reader::{Reading, map_from_bytes};
use crate::{Reader, Saved, input, layer, sets};

/// A small raster and a small network that know where they lie, for layers and sets to go with.
static MAPS: LazyLock<[Map; 2]> = LazyLock::new(|| {
    let texts = [
        "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4600000\ncellsize 10\nNODATA_value -9\n5 -9 5\n5 5 7.5\n",
        "NAME: t\nNODE_COORD_SECTION\n1 500000 4600000\n2 500030 4600040\nEOF\n",
    ];
    let reader = Reader::new().crs("+proj=utm +zone=33 +datum=WGS84");
    texts.map(|text| map_from_bytes(&reader, text.into(), Path::new("")).expect("the samples are sound"))
});

/// Reads `bytes` as a map of the format that is detected and of the one that `choice` picks, and as a layer, a set and
/// a saved result. Returns how many of those readings were accepted.
pub fn read_every_way(bytes: &[u8], choice: usize) -> usize {
    let (reader, path) = (Reader::new().max_places(100_000).max_bytes(1 << 22), Path::new(""));
    let Ok(bytes) = input::unpack(bytes.to_vec(), &reader.limits) else { return 0 };
    let as_map = |reader: &Reader| -> Result<()> {
        let map = map_from_bytes(reader, bytes.clone(), path)?;
        Simulate::new(&map).sources(map.places().take(1)).run().map(drop)
    };
    let mut readings = vec![as_map(&reader), as_map(&reader.clone().format(FORMATS[choice % FORMATS.len()].0))];
    let saved = String::from_utf8_lossy(&bytes).parse::<Saved>();
    for map in MAPS.iter() {
        readings.push(layer::numbers(map, bytes.clone(), path, None, &mut Reading::new(&reader)).map(drop));
        readings.push(sets::from_bytes(map, bytes.clone(), path, None, &mut Reading::new(&reader)).map(drop));
        readings.extend(saved.iter().map(|saved| saved.simulate(map)?.run().map(drop)));
    }
    readings.iter().flatten().count()
}
