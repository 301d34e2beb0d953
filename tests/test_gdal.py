"""GDAL finds each wall of a result on the right cell, and spreadlab reads what GDAL writes."""

import json
import subprocess
from pathlib import Path

import pytest


def gdal(words, text=""):
    return subprocess.run(words.split(), input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def cells(raster, points):
    """The row, column and code that GDAL finds at each longitude and latitude."""
    text = "".join(f"{x} {y}\n" for x, y in points)
    pixels = gdal(f"gdaltransform -i -t_srs OGC:CRS84 -output_xy {raster}", text).splitlines()
    codes = gdal(f"gdallocationinfo -valonly -wgs84 {raster}", text).split()
    return [
        [[int(float(part)) for part in reversed(pixel.split())], int(code)]
        for pixel, code in zip(pixels, codes, strict=True)
    ]


PLACED = [
    ("utm.asc", ""),
    ("utm.tif", "-a_srs EPSG:32633 -co COMPRESS=LZW -co TILED=YES -mo AREA_OR_POINT=Point"),
    ("degrees.tif", "-a_srs EPSG:4326 -a_ullr 10 50 10.084 49.944 -co COMPRESS=ZSTD -ot Float32"),
    ("mercator.tif", "-a_srs EPSG:3857 -co BIGTIFF=YES -co ENDIANNESS=BIG -ot Int16"),
    ("lambert.asc", "-a_srs EPSG:3812 -a_ullr 700000 600000 702520 598320"),
    ("britain.asc", "-a_srs EPSG:27700 -a_ullr 400000 300000 402520 298320"),
]


@pytest.mark.parametrize(("name", "options"), PLACED)
def test_every_wall_lies_on_its_cell(lab, name, options):
    gdal(f"gdal_translate -q {options} examples/valley.asc {name}".replace("  ", " "))
    result = lab(
        f"contain {name} --blocked 98-99 --source 12,12 --protect 36,70 --out r.tif --out r.asc --out r.geojson"
    )
    gdal("ogr2ogr -f GeoJSON copy.geojson r.geojson")
    features = json.loads(Path("copy.geojson").read_text())["features"]
    rings = [
        feature["geometry"]["coordinates"][0] for feature in features if feature["properties"]["role"] == "new wall"
    ]
    centres = [[(ring[0][axis] + ring[2][axis]) / 2 for axis in (0, 1)] for ring in rings]
    assert result["plan"] and [cell for cell, _ in cells(name, centres)] == result["plan"]
    for raster in "r.tif", "r.asc":
        assert cells(raster, centres) == [[wall, 1] for wall in result["plan"]]


def test_a_rotated_raster_keeps_its_place(lab):
    gdal("gdal_translate -q -of VRT examples/valley.asc map.vrt")
    before, rest = Path("map.vrt").read_text().split("<GeoTransform>")
    Path("map.vrt").write_text(f"{before}<GeoTransform>500000,24,18,4600000,18,-24{rest[rest.index('</Geo') :]}")
    gdal("gdal_translate -q map.vrt map.tif")
    lab("simulate map.tif --source 12,12 --out r.tif")
    assert json.loads(gdal("gdalinfo -json r.tif"))["geoTransform"] == [500000, 24, 18, 4600000, 18, -24]


@pytest.mark.parametrize(
    "options",
    [
        "-co INTERLEAVE=BAND -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=32",
        "-co INTERLEAVE=BAND",
        "-co COMPRESS=DEFLATE -co PREDICTOR=2",
    ],
)
def test_the_band_that_is_asked_for_is_read(lab, options):
    Path("examples/valley.prj").unlink()
    gdal("gdalbuildvrt -q -separate both.vrt examples/valley-costs.asc examples/valley.asc")
    gdal(f"gdal_translate -q -ot Int16 {options} both.vrt both.tif")
    assert lab("inspect both.tif --band 2")["codes"] == lab("inspect examples/valley.asc")["codes"]


def test_a_raster_of_single_bits_is_read(lab):
    gdal("gdal_translate -q -ot Byte -scale 1 99 0 1 -a_nodata none -co NBITS=1 examples/valley.asc bits.tif")
    assert lab("inspect bits.tif --blocked 1")["links"] == lab("inspect examples/valley.asc --blocked 98-99")["links"]
