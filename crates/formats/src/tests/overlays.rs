//! Layers and sets of places.

use std::path::Path;

use spreadlab_core::Map;
use spreadlab_core::internal::fault::Fallible;

use super::samples::{ASC, POLYGON};
use super::support::{read, read_with};
use crate::layers::entries::Meaning;
use crate::options::ReadOptions;
use crate::overlay::Overlay;
use crate::{Reader, layers, sets};

fn over<T>(map: &Map, text: &str, read: impl Fn(Overlay, Vec<u8>) -> T) -> T {
    let overlay = Overlay {
        map,
        options: &ReadOptions::default(),
        path: Path::new(""),
        part: None,
    };
    read(overlay, text.into())
}

fn layer_of(map: &Map, text: &str) -> Fallible<Vec<f64>> {
    over(map, text, |overlay, bytes| {
        layers::file::from_bytes(
            overlay,
            bytes,
            &mut Meaning::Numbers(Default::default()),
            &mut Vec::new(),
        )
    })
}

fn set_of(map: &Map, text: &str) -> Fallible<String> {
    let places = over(map, text, sets::file::from_bytes)?.places;
    Ok(Vec::from_iter(places.iter().map(|&place| map.name(place))).join(" "))
}

#[test]
fn layers_come_from_rasters_and_tables() {
    let (grid, network) = (read(ASC), read("a b\nb c"));
    let known = |layer: Vec<f64>| {
        Vec::from_iter(
            layer
                .into_iter()
                .map(|number| if number.is_nan() { -1.0 } else { number }),
        )
    };
    for text in [
        ASC,
        "Fuel\n5;;5\n5;5;7,5",
        "row,col,fuel\n0,0,5\n0,2,5\n1,0,5\n1,1,5\n1,2,7.5",
    ] {
        assert_eq!(
            known(layer_of(&grid, text).unwrap()),
            [5.0, -1.0, 5.0, 5.0, 5.0, 7.5],
            "{text}"
        );
    }
    for text in [
        "c 2.5\na 1",
        "Homes\nNode;Homes\na;1\nb;\nc;2,5",
        "town,homes\na,1\nb,NA\nc,2.5",
        "homes,id\n1,a\n2.5,c",
    ] {
        assert_eq!(
            known(layer_of(&network, text).unwrap()),
            [1.0, -1.0, 2.5],
            "{text}"
        );
    }
    for (map, text, cause) in [
        (
            &grid,
            &*ASC.replace("500000", "500010"),
            "top left at 500010, 4600020, but the map has 2 rows and 3 columns of 10 by 10, top left at 500000",
        ),
        (&grid, "1 2\n3 4", "it has 2 rows and 2 columns, but"),
        (&network, "a,1\nz,2", "line 2: no place has the id \"z\""),
        (&network, "a,1\na,2", "line 2: this place has 2 here, and 1"),
        (&network, "id,homes,shops\na,1,2", "FILE:COLUMN"),
    ] {
        let message = layer_of(map, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn sets_come_from_lists_tables_masks_and_shapes() {
    let grid = read_with(&Reader::new().crs("EPSG:32633"), ASC).unwrap();
    let line = r#"{"type":"LineString","crs":{"properties":{"name":"EPSG:32633"}},"coordinates":[[500005,4600015],[500015,4600002]]}"#;
    let points = "name;X;Y\na;500005;4600015\nb;500005;4600005\nc;500015,5;4600005";
    for text in [
        "0,0 1,0\n1 1",
        "0-1,0-1",
        "Row,Column\n0,0\n1,0\n1,1",
        "1 0 0\n1 1 0",
        "\"0,0\"\n\"1,0-1\"",
        points,
        POLYGON,
        line,
    ] {
        assert_eq!(set_of(&grid, text).unwrap(), "0,0 1,0 1,1", "{text}");
    }
    // By GDAL, 500025, 4600015 in EPSG:32633 is at these degrees.
    assert_eq!(
        set_of(&grid, "lat,lon\n41.551800,15.000300").unwrap(),
        "0,2"
    );
    assert!(
        set_of(&grid, "row,column\n#REF!,0")
            .unwrap_err()
            .to_string()
            .contains("line 2: \"#REF!\"")
    );
    assert!(
        set_of(&grid, "0,1")
            .unwrap_err()
            .to_string()
            .contains("line 1: 0,1 is a blocked cell")
    );
    assert!(
        set_of(&grid, "x,y\n4600015,500005")
            .unwrap_err()
            .to_string()
            .contains("off the map")
    );
    assert!(
        set_of(&read(ASC), "lon,lat\n15,41.55")
            .unwrap_err()
            .to_string()
            .contains("projection is unknown")
    );
    for text in ["New Town\nc", "id,note\nNew Town,x\nc,y", "New Town,c"] {
        assert_eq!(
            set_of(&read("New Town,b\nb,c"), text).unwrap(),
            "New Town c",
            "{text}"
        );
    }
}

#[test]
fn values_are_found_by_the_column_that_holds_the_targets() {
    let trips = "distance,name,to,people\n4,S,x,7\n5,S,y,9\n6,T,x,7\n";
    let reader = Reader::new()
        .format(crate::Format::Od)
        .columns(["name", "to", "distance"]);
    let map = read_with(&reader, trips).unwrap();
    for text in [trips, "ID,NAME,people,long,lat\n11,x,7,1,2\n12,y,9,1,3\n"] {
        let repeats = crate::internal::read::Repeats::Add { elsewhere: 0.0 };
        let values = over(&map, text, |overlay, bytes| {
            let part = Some("people");
            layers::file::from_bytes(
                Overlay { part, ..overlay },
                bytes,
                &mut Meaning::Numbers(repeats),
                &mut Vec::new(),
            )
        });
        let values = values.unwrap();
        assert_eq!(
            ["x", "y"].map(|id| values[map.node(id).unwrap().index()]),
            [7.0, 9.0]
        );
    }
}

#[test]
fn an_id_that_is_skipped_as_a_comment_is_a_warning() {
    let map = read("from,to\na,#b\nc,%d e\n");
    for (text, warning) in [
        (
            "id\na\n#b\n",
            "line 3 is skipped as a comment, but \"#b\" is",
        ),
        (
            "%d e;1\na\n",
            "line 1 is skipped as a comment, but \"%d e\" is",
        ),
        ("# a comment\n#bb\na\n", ""),
    ] {
        let set = over(&map, text, sets::file::from_bytes).unwrap();
        let warnings = set.remarks.warnings.concat();
        assert!(warnings.starts_with(warning), "{warnings}");
        assert_eq!(warnings.is_empty(), warning.is_empty(), "{warnings}");
    }
    assert_eq!(set_of(&map, "id\n\"#b\"\n\"%d e\"\n").unwrap(), "#b %d e");
}
