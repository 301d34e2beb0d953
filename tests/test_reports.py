"""The files for the next tool, as GDAL opens them, and zones and names as people's files have them."""

import csv
import json
import subprocess
from pathlib import Path

import pytest
from test_gdal import PLACED, cells, gdal

VALLEY = "examples/valley.asc --blocked 98-99 --source @examples/ignitions.csv"


def features(name):
    gdal(f"ogr2ogr -f GeoJSON copy-{name} {name}")
    return json.loads(Path(f"copy-{name}").read_text())["features"]


def rows(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def ran(words):
    return subprocess.run(["spreadlab", *words.split()], capture_output=True, text=True)


@pytest.mark.parametrize(("name", "options"), PLACED)
def test_every_line_and_site_lies_on_its_cells(lab, name, options):
    gdal(f"gdal_translate -q {options} examples/valley.asc {name}")
    result = lab(f"contain {name} --blocked 98-99 --source 12,12 --protect 36,70 --budget 8 --out-lines l.geojson")
    lines = features("l.geojson")
    gdal("ogr2ogr -segmentize 0.00001 fine.geojson l.geojson")
    along = [point for line in features("fine.geojson") for point in line["geometry"]["coordinates"][1:-1]]
    crossed = [cell for cell, _ in cells(name, along)]
    # A diagonal line may graze a cell at its corner.
    assert {tuple(cell) for cell in crossed if crossed.count(cell) > 3} == set(map(tuple, result["plan"]))
    assert sum(line["properties"]["cost"] for line in lines) == result["cost"]
    measured = gdal_length("l.geojson")
    assert measured == pytest.approx(result["length"], rel=0.01)
    assert measured == pytest.approx(sum(line["properties"]["length"] for line in lines), rel=0.01)

    result = lab(f"cover {name} --blocked 98-99 --largest-part --count 2 --time-limit 0.1 --out-sites s.geojson")
    points = [site["geometry"]["coordinates"] for site in features("s.geojson")]
    assert [cell for cell, _ in cells(name, points)] == result["plan"]


def gdal_length(name):
    """The metres of all lines on the ellipsoid."""
    query = f"select sum(ST_Length(geometry, 1)) from {Path(name).stem}"
    words = ["ogr2ogr", "-f", "CSV", "/vsistdout/", name, "-dialect", "sqlite", "-sql", query]
    return float(subprocess.check_output(words, text=True).split()[-1])


@pytest.mark.parametrize("name", ["times.tif", "times.asc"])
def test_gdal_reads_the_times_as_floats_where_the_map_lies(lab, name):
    result = lab(f"simulate {VALLEY} --units map --neighbours 8 --target 36,70 --out-times {name}")
    info, own = (json.loads(gdal(f"gdalinfo -json {raster}")) for raster in (name, "examples/valley.asc"))
    assert info["geoTransform"] == own["geoTransform"] and "33N" in info["coordinateSystem"]["wkt"]
    assert info["bands"][0]["type"].startswith("Float") and info["bands"][0]["noDataValue"] == -9999
    assert float(gdal(f"gdallocationinfo -valonly {name} 70 36")) == pytest.approx(result["time"])
    assert result["time"] % 1 and result["time_unit"] == "metres"


def test_with_scenarios_the_raster_and_the_zones_hold_chances(lab):
    Path("row.txt").write_text("0 0 0 0\n")
    Path("odds.txt").write_text("1 0 0 1\n")
    Path("zones.txt").write_text("1 1 2 2\n")
    result = lab("simulate row.txt --odds odds.txt --until 1 --zones zones.txt --out-times t.asc")
    chances = list(map(float, Path("t.asc").read_text().splitlines()[-1].split()))
    assert chances == pytest.approx([0.5] * 4, abs=0.08) and chances[0] + chances[3] == pytest.approx(1)
    assert [zone["after"]["reached"] for zone in result["zones"]] == pytest.approx([2 * chances[0], 2 * chances[3]])


@pytest.mark.parametrize(
    ("map", "sites", "told"),
    [
        ("row.txt", "row,column,id,name\n0,1,H7,=Queen's <b>\n", ["H7", "'=Queen's <b>"]),
        ("links.csv", "id,name\nb,St Luke\n", ["b", "St Luke"]),
        ("points.csv", "b\n", ["b", "Mill"]),
    ],
)
def test_a_site_has_the_id_and_the_name_that_its_file_gave_it(lab, map, sites, told):
    Path("row.txt").write_text("0 0 0\n")
    Path("links.csv").write_text("from,to\na,b\nb,c\n")
    Path("points.csv").write_text("id,name,x,y\na,Ford,0,0\nb,Mill,1,0\n")
    Path("sites.csv").write_text(sites)
    said = ran(f"cover {map} --count 1 --candidate @sites.csv --out-sites out.csv").stdout
    assert [[row["site"], row["id"], row["name"]] for row in rows("out.csv")] == [["1", *told]]
    assert told[1].lstrip("'") in said


@pytest.mark.parametrize("name", ["zones.geojson", "zones.gpkg", "zones.shp:district"])
def test_zones_may_be_named_polygons(lab, name):
    village = json.loads(Path("examples/village.geojson").read_text())
    geometry = village["features"][0]["geometry"] if "features" in village else village.get("geometry", village)
    feature = {"type": "Feature", "properties": {"district": "Saint-Léger"}, "geometry": geometry}
    Path("in.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [feature]}))
    gdal(f"ogr2ogr {name.split(':')[0]} in.geojson")
    zones = lab(f"simulate {VALLEY} --zones {name}")["zones"]
    village = lab(f"simulate {VALLEY} --target @examples/village.geojson")["reach"]
    assert [zone["zone"] for zone in zones] == ["Saint-Léger", None]
    assert (zones[0]["targets"], zones[0]["after"]["mean"]) == (village["targets"], village["after"]["mean"])


@pytest.mark.parametrize(
    "table", ["id,ward\na,10\nb,NA\nc,9\n", "a,10\nb,NA\nc,9\n", "Node;Ward\r\na;10\r\nb;NA\r\nc;9"]
)
def test_zones_in_a_table_keep_their_names_and_come_in_order(lab, table):
    Path("links.csv").write_text("from,to\na,b\nb,c\n")
    Path("zones.csv").write_text(table)
    zones = lab("simulate links.csv --source a --zones zones.csv")["zones"]
    assert [(zone["zone"], zone["after"]["last"]) for zone in zones] == [("9", 2), ("10", 0), ("NA", 1)]


def test_a_plan_that_rests_on_corners_is_warned_of_until_they_are_allowed_for(lab):
    assert "only at a corner" in ran(f"contain {VALLEY} --budget 8").stderr
    assert ran(f"contain {VALLEY} --budget 8 --neighbours 8").stderr == ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"contain {VALLEY} --budget 1 --out-sites s.csv", "no sites"),
        (f"cover {VALLEY} --count 1 --out-lines l.geojson", "no walls"),
        (f"simulate {VALLEY} --out-times t.png", "t.png: times are saved as .tif or .asc"),
        (f"simulate {VALLEY} --out-times examples/valley.asc", "it is an input"),
        (f"simulate {VALLEY} --out a.geojson --out-lines ./a.geojson", "two outputs"),
        (f"simulate {VALLEY} --out-sites a.geojson --out-lines a.geojson", "two outputs"),
        (f"simulate {VALLEY} --zones unnamed.csv", "no place of the map lies in any"),
        (f"simulate {VALLEY} --bands 5,-1", "0 or more"),
        (f"simulate {VALLEY} --bands 5 --chance 0.5", "take no --bands"),
        ("simulate examples/streets.graphml --weight length --source A4 --out-lines l.geojson", "walls of a grid"),
        ("simulate examples/town.csv --source all --zones examples/valley.asc", "valley.asc"),
    ],
)
def test_what_cannot_be_told_is_refused_before_anything_is_written(lab, words, cause):
    Path("unnamed.csv").write_text("code,zone\n1,\n")
    before = sorted(Path().iterdir())
    result = ran(words)
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr
    assert sorted(Path().iterdir()) == before
