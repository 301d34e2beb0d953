"""Shapefiles, GeoPackages and GeoJSON, as GDAL writes them, give the places that GDAL burns."""

import json
import subprocess
from pathlib import Path

import geopandas as gpd
import numpy as np
import pytest
import rasterio
import rasterio.features
import shapely
import spreadlab

SIDE, CELL, LEFT, TOP = 20, 30, 500_000, 4_600_600
TRANSFORM = rasterio.Affine(CELL, 0, LEFT, 0, -CELL, TOP)
UTM = "EPSG:32633"
KINDS = ["shp", "gpkg", "geojson"]


@pytest.fixture
def land(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with rasterio.open("land.tif", "w", "GTiff", SIDE, SIDE, 1, UTM, TRANSFORM, "uint8") as raster:
        raster.write(np.ones((1, SIDE, SIDE), np.uint8))
    return spreadlab.read("land.tif")


def at(row, column):
    return shapely.Point(LEFT + (column + 0.5) * CELL, TOP - (row + 0.5) * CELL)


def sources(land, given, **options):
    return spreadlab.simulate(land, source=given, **options).arrival == 0


def command(words):
    return subprocess.run(["spreadlab", *words.split()], capture_output=True, text=True)


def blob(random):
    """An area with a hole, which may reach off the map."""
    centre = at(*random.uniform(0, SIDE, 2))
    return centre.buffer(random.uniform(120, 250), 3).difference(centre.buffer(random.uniform(10, 70), 2))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("crs", [UTM, "EPSG:4326", "EPSG:3035"])
def test_polygons_cover_the_cells_that_gdal_burns(land, kind, crs):
    for seed in range(8):
        random = np.random.default_rng(seed)
        areas = [shapely.union(blob(random), blob(random)), blob(random)]
        frame = gpd.GeoDataFrame({"delay": [2.5, 7]}, geometry=areas, crs=UTM).to_crs(crs)
        frame.to_file(path := Path(f"areas{seed}.{kind}"))
        burnt = rasterio.features.rasterize(zip(areas, frame.delay, strict=True), (SIDE, SIDE), 1, transform=TRANSFORM)
        for given in path, frame:
            assert (sources(land, given) == (burnt != 1)).all()
            with np.testing.suppress_warnings() as quiet:
                quiet.filter(UserWarning, ".*overlap")
                timed = spreadlab.simulate(land, source=(0, 0), delay=given, fill=1)
            assert (timed.arrival == spreadlab.simulate(land, source=(0, 0), delay=burnt).arrival).all()


@pytest.mark.parametrize("kind", KINDS)
def test_points_keep_their_names_and_add_up(land, kind):
    columns = {"id": [7, 8, 9], "name": ["Höhe", "서울", "<b>"], "people": [1, 2, 4], "open": [True, False, True]}
    frame = gpd.GeoDataFrame(columns, geometry=[at(2, 3), at(2, 3), at(9, 9)], crs=UTM).to_crs(4326)
    frame.to_file(path := f"homes.{kind}")
    result = spreadlab.cover(land, count=1, candidate=f"@{path}")
    assert [(point.place, point.id, point.name) for point in result.points] == [
        ((2, 3), "7", "Höhe"),
        ((2, 3), "8", "서울"),
        ((9, 9), "9", "<b>"),
    ]
    assert "<b> (9,9)" in repr(result)
    assert [point.id for point in spreadlab.simulate(land, source=f"@{path}:open").points] == ["7", "9"]
    assert spreadlab.simulate(land, source=(19, 19), wall="5-5,0-19", values=f"{path}:people").safe == 3
    with pytest.raises(ValueError, match="people, open"):
        spreadlab.simulate(land, source=(0, 0), values=path)


def test_a_layer_of_a_geopackage_is_chosen(land):
    for name, cell in ("fires", (1, 1)), ("homes", (5, 5)):
        gpd.GeoDataFrame({"n": [3], "m": [4]}, geometry=[at(*cell)], crs=UTM).to_file("both.gpkg", layer=name)
    assert "--layer NAME" in command("simulate land.tif --source @both.gpkg").stderr
    assert json.loads(command("simulate land.tif --source @both.gpkg --layer homes --json").stdout)["sources"] == [
        [5, 5]
    ]
    assert sources("land.tif", "@both.gpkg", layer="fires")[1, 1]
    assert spreadlab.simulate(land, source="@both.gpkg:fires", wall="3-3,0-19", values="both.gpkg:homes.m").safe == 4
    assert "no effect" in command("simulate land.tif --source 0,0 --layer homes").stderr


def test_a_shapefile_may_lack_its_companions_and_none_is_overwritten(land):
    frame = gpd.GeoDataFrame({"name": ["Höhe"]}, geometry=[at(4, 5)], crs=UTM)
    frame.to_file("fire.shp", encoding="cp1252")
    assert spreadlab.simulate(land, source="@fire.shp").points[0].name == "Höhe"
    assert "is an input" in command("simulate land.tif --source @fire.shp --out fire.asc").stderr
    for extension in "cpg", "prj", "dbf", "shx":
        Path(f"fire.{extension}").unlink()
        assert sources(land, "@fire.shp")[4, 5]
    frame.to_crs(4326).to_file("fire.shp")
    Path("fire.prj").unlink()
    with pytest.warns(UserWarning, match="read as longitudes and latitudes"):
        assert sources(land, "@fire.shp")[4, 5]


def test_geometries_in_memory_are_in_the_projection_of_the_map(land):
    for given in at(4, 5), [at(4, 5)], at(4, 5).__geo_interface__, gpd.GeoSeries([at(4, 5)], crs=UTM).to_crs(4326):
        assert np.argwhere(sources(land, given)).tolist() == [[4, 5]]


def test_a_frame_of_points_is_a_map():
    ends = gpd.points_from_xy([0, 1, 3], [0, 0, 0])
    towns = gpd.GeoDataFrame({"people": [5, 6, 7]}, geometry=ends, index=["a", "b", "c"], crs=4326)
    result = spreadlab.cover(towns, count=1)
    assert result.plan == ["b"] and result.value == pytest.approx(2 * 111_195.08)
    assert spreadlab.simulate(towns, source="a", wall="c", values=towns.people).reached == 2
