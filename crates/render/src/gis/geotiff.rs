//! A result as a GeoTIFF.

use std::io::Cursor;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::internal::map::{GeoKeys, data};
use spreadlab_formats::internal::geo::{Crs, keys_of_code, keys_of_wkt};
use tiff::TiffResult;
use tiff::encoder::colortype::ColorType;
use tiff::encoder::{
    Compression, DeflateLevel, DirectoryEncoder, TiffEncoder, TiffKindStandard, TiffValue,
};
use tiff::tags::Tag;

use super::codes::{NODATA, shape};
use super::wkt;

type Tags<'a, 'b> = DirectoryEncoder<'a, &'b mut Cursor<Vec<u8>>, TiffKindStandard>;

/// The input's own keys if it had any, and otherwise keys for its EPSG code or its well-known text.
pub(crate) fn keys(map: &Map) -> Fallible<Option<GeoKeys>> {
    shape(map)?;
    let Some(projection) = &data(map).position.projection else {
        return Ok(None);
    };
    if let Some(keys) = &projection.geokeys {
        return Ok(Some(keys.clone()));
    }
    if let Some(epsg) = projection.epsg
        && let Ok(crs) = Crs::new(Some(projection))
        && let Some(keys) = keys_of_code(epsg, crs.in_degrees())
    {
        return Ok(Some(keys));
    }
    Ok(Some(keys_of_wkt(&wkt::of(projection)?)))
}

/// A number of the type `C` for each cell of `map`.
pub(crate) fn write<C: ColorType>(map: &Map, cells: &[C::Inner]) -> Fallible<Vec<u8>>
where
    [C::Inner]: TiffValue,
{
    let (rows, columns) = shape(map)?;
    let keys = keys(map)?;
    let mut bytes = Cursor::new(Vec::new());
    let mut encode = || {
        let compression = Compression::Deflate(DeflateLevel::Fast);
        let mut encoder = TiffEncoder::new(&mut bytes)?.with_compression(compression);
        let mut image = encoder.new_image::<C>(columns as u32, rows as u32)?;
        let tags = image.encoder();
        tags.write_tag(Tag::GdalNodata, NODATA.to_string().as_str())?;
        if let Some(transform) = data(map).position.transform {
            write_transform(tags, transform)?;
        }
        if let Some(keys) = &keys {
            write_keys(tags, keys)?;
        }
        image.write_data(cells)
    };
    encode().map_err(|error| Fault::input(format!("the TIFF cannot be written: {error}")))?;
    Ok(bytes.into_inner())
}

/// A map with north up gets a corner and a cell size, which more programs read than a matrix.
fn write_transform(tags: &mut Tags, transform: [f64; 6]) -> TiffResult<()> {
    let [left, dx, skew_x, top, skew_y, dy] = transform;
    if skew_x == 0.0 && skew_y == 0.0 && dy < 0.0 {
        tags.write_tag(Tag::ModelPixelScaleTag, &[dx, -dy, 0.0][..])?;
        return tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, left, top, 0.0][..]);
    }
    let matrix = [
        [dx, skew_x, 0.0, left],
        [skew_y, dy, 0.0, top],
        [0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ];
    tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())
}

fn write_keys(tags: &mut Tags, keys: &GeoKeys) -> TiffResult<()> {
    tags.write_tag(Tag::GeoKeyDirectoryTag, keys.directory.as_slice())?;
    if !keys.doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, keys.doubles.as_slice())?;
    }
    if !keys.text.is_empty() {
        // Keys count bytes, so each byte that is not ASCII is replaced by one that is.
        let ascii = |byte: u8| char::from(if byte.is_ascii() { byte } else { b'?' });
        let text: String = keys.text.bytes().map(ascii).collect();
        tags.write_tag(Tag::GeoAsciiParamsTag, text.as_str())?;
    }
    Ok(())
}
