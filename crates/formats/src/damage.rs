//! Feeds any bytes to every reader, for the seeded test and for the fuzzer.

use std::path::Path;
use std::sync::LazyLock;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::Format;
use spreadlab_core::{Map, Simulate};
use strum::VariantArray;

use crate::files::unpack;
use crate::geo::crs::Crs;
use crate::geo::projection;
use crate::layers::entries::Meaning;
use crate::options::ReadOptions;
use crate::overlay::Overlay;
use crate::raster::{aux_xml, world};
use crate::text::decode::decode;
use crate::{layers, map, saved, sets};

/// A small raster and a small network that know where they lie, for layers and sets to go with.
pub(crate) static MAPS: LazyLock<[Map; 2]> = LazyLock::new(|| {
    let texts = [
        "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4600000\ncellsize 10\n\
         NODATA_value -9\n5 -9 5\n5 5 7.5\n",
        "NAME: t\nNODE_COORD_SECTION\n1 500000 4600000\n2 500030 4600040\nEOF\n",
    ];
    let options = ReadOptions {
        crs: Some("+proj=utm +zone=33 +datum=WGS84".to_owned()),
        ..ReadOptions::default()
    };
    let read = |text: &str| map::from_bytes(&options, text.into(), Path::new(""));
    texts.map(|text| read(text).expect("the samples are sound"))
});

/// What some bytes are taken for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Use {
    /// A map of a given format, or of the detected one.
    Map(Option<Format>),
    Layer(&'static Map),
    Set(&'static Map),
    Result(&'static Map),
    /// The attributes of a shapefile.
    Dbf,
    Projection,
    AuxXml,
    World,
}

/// Reads `bytes` in the way that `choice` picks. Returns whether they were accepted.
pub fn read_somehow(bytes: &[u8], choice: u8) -> bool {
    /// The uses beyond the first five all detect a map's format, which has the most ways to go.
    const USES: u8 = 8;
    let variant = usize::from(choice / USES);
    let map = &MAPS[variant % MAPS.len()];
    let taken_for = match choice % USES {
        0 => Use::Map(Some(Format::VARIANTS[variant % Format::VARIANTS.len()])),
        1 => Use::Layer(map),
        2 => Use::Set(map),
        3 => Use::Result(map),
        4 => [Use::AuxXml, Use::World, Use::Dbf, Use::Projection][variant % 4],
        _ => Use::Map(None),
    };
    read_as(bytes, taken_for).is_ok()
}

/// Reads `bytes` under small limits, and runs a spread on what comes of them.
pub(crate) fn read_as(bytes: &[u8], taken_for: Use) -> Fallible<()> {
    const MOST_PLACES: usize = 100_000;
    const MOST_BYTES: usize = 4 << 20;
    let mut options = ReadOptions::default();
    options.limits.places = MOST_PLACES;
    options.limits.bytes = MOST_BYTES;
    if let Use::Map(format) = taken_for {
        options.format = format;
    }
    let bytes = unpack(bytes.to_vec(), &options.limits)?;
    let path = Path::new("");
    let over = |map| Overlay {
        map,
        options: &options,
        path,
        part: None,
    };
    match taken_for {
        Use::Map(_) => {
            let map = map::from_bytes(&options, bytes, path)?;
            let in_parts: usize = map.part_sizes().iter().sum();
            assert_eq!(in_parts, map.places().count());
            Simulate::new(&map).sources(map.places().take(1)).run()?;
        }
        Use::Layer(map) => {
            let repeats = layers::Repeats::Add { elsewhere: 0.0 };
            let mut meaning = match bytes.len() % 3 {
                0 => Meaning::Zones(Default::default()),
                _ => Meaning::Numbers(repeats),
            };
            let numbers =
                layers::file::from_bytes(over(map), bytes, &mut meaning, &mut Vec::new())?;
            assert_eq!(numbers.len(), map.layer_len());
        }
        Use::Set(map) => {
            let set = sets::file::from_bytes(over(map), bytes)?;
            set.left_out(map);
            let places = set.places;
            assert!(
                places
                    .iter()
                    .all(|place| map.place(place.index()).is_some())
            );
        }
        Use::Dbf => _ = spreadlab_shapes::dbf::read(&bytes, None, &decode)?,
        Use::Projection => {
            let crs = Crs::new(Some(&projection::parse(&String::from_utf8_lossy(&bytes))?))?;
            crs.doubt(crs.to_wgs84([1.0, 1.0])?);
        }
        Use::AuxXml => _ = aux_xml::read(&String::from_utf8_lossy(&bytes))?,
        Use::World => _ = world::read(&String::from_utf8_lossy(&bytes))?,
        Use::Result(map) => {
            let result = saved::parse(&String::from_utf8_lossy(&bytes))?;
            saved::simulate(&result, map)?.run()?;
        }
    }
    Ok(())
}
