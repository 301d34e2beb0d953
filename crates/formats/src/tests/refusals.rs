//! What is wrong is refused with its cause, its place and the way out.

use spreadlab_core::internal::fault::FaultKind;

use super::samples::{ASC, GML, OD, gzipped};
use super::support::{assert_warns, fault, links, read, read_with, refusal};
use crate::map::read_map;
use crate::sets::file::read_set;
use crate::{Format, Reader};

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_the_cause() {
    for (text, cause) in [
        ("0 1\n1 2\n", "--format grid or --format edges"),
        ("3 2 1\n1 2 5\n2 3 5\n", "--format edges or --format pmed"),
        (
            "origin,destination,time\ns,a,3\n",
            "--format od or --format edges",
        ),
        ("a\tb\t1,234\n", "line 1: \"1,234\" could be a decimal or"),
        (
            "a;b;1.5\nb;c;2,5\n",
            "line 2: \"2,5\" does not go with \"1.5\"",
        ),
        ("a b 1\nb c\n", "line 2: the link has no weight"),
        ("a b 1\nb c 4 4\n", "line 2: 4 fields"),
        ("a,b,1\nb,c,-3\n", "line 2: the weight is -3"),
        (
            "a,b,1\nb,c,slow\nc,d,1\n",
            "line 2: \"slow\" is not a number",
        ),
        ("a,b\n\"b,c\n", "line 2: a quote is opened"),
        ("2 0 0 0\n0 3 0 0\n0 0 0 0\n", "line 2: \"3\" is no cell"),
        (
            "2 0 0 0\n0 0 0\n",
            "line 2: 3 cells, but the rows above have 4",
        ),
        ("2,0,0,0\n0,,0,0,0\n0,0,0,0\n", "line 2: \",,\" is no cell"),
        ("3 4\n2 0 0 0\n0 0 0 0\n", "line 1: it promises 3 rows"),
        ("31 32 31 31 9\n31 31 31 31 9\n", "5 columns"),
        ("ncols 3\nnrows 2\n1 2 3 4", "ends after 4 cells"),
        ("ncols 99999999\nnrows 99999999\n1", "--max-places"),
        (
            "type octile\nheight 99999999\nwidth 99999999\nmap\n.",
            "--max-places",
        ),
        (
            "<?xml version=\"1.0\"?><graphml><graph><node id=\"a\"/><edge source=\"a\" target=\"b\"/></graph></graphml>",
            "\"b\", which is not declared",
        ),
        ("graph [ node [ id 0 ]", "ends before"),
        ("", "empty"),
    ] {
        let message = refusal(Reader::new(), text);
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(refusal(Reader::new().blocked("1"), "a b").contains("--blocked means nothing"));
    assert!(
        refusal(Reader::new().weight("length"), GML).contains("the numeric ones are \"weight\"")
    );
    assert_eq!(
        links(&read_with(&Reader::new().decimal_comma(false), "a\tb\t1,234\n").unwrap()),
        "a-b:1234"
    );
}

#[test]
fn a_fault_that_names_a_flag_has_that_option_as_a_field() {
    let new = Reader::new;
    let deep = "graph [ ".repeat(2000);
    for (reader, text, option) in [
        (new(), "0 1\n1 2\n", "format"),
        (new(), "3 2 1\n1 2 5\n2 3 5\n", "format"),
        (new(), "origin,destination,time\ns,a,3\n", "format"),
        (new(), "a\tb\t1,234\n", "decimal"),
        (new(), "a b c d e\n", "columns"),
        (new(), "km,min,from,to\n1,2,a,b\n", "weight"),
        (new().format(Format::Od), "a b\n", "columns"),
        (new().format(Format::Od).directed(false), OD, "directed"),
        (
            new().columns(["1", "2", "3"]).weight("4"),
            "a b 1 2",
            "weight",
        ),
        (new().blocked("1"), "a b", "blocked"),
        (new().band(2), ASC, "band"),
        (new().crs("EPSG:1"), ASC, "crs"),
        (new().map_units(true), "a b", "units"),
        (new().map_units(true), "0 0 0 0", "units"),
        (new().max_places(5), ASC, "max_places"),
        (new().max_places(2), "a b\nb c", "max_places"),
        (new().max_links(1), "a b\nb c", "max_links"),
        (new(), &deep, "max_nesting"),
    ] {
        let fault = fault(reader, text);
        assert_eq!(fault.option, Some(option), "{fault}");
        assert!(fault.message.contains(&option.replace('_', "-")), "{fault}");
    }
    let unpacked = fault(new().max_bytes(999), gzipped(&[b'0'; 1000]));
    assert_eq!(unpacked.option, Some("max_bytes"));
}

#[test]
fn the_file_and_the_line_of_a_fault_are_fields() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("places.txt");
    let options = Reader::new().options;
    let missing = read_map(&options, &path).unwrap_err();
    assert!(matches!(missing.kind, FaultKind::Io { action: "read", .. }));
    assert_eq!((missing.file.as_ref(), missing.line), (Some(&path), None));

    // This cause begins with an id that reads like the number of a line.
    let map = read("a,b\nb,c\nline 9: x,d").largest_part();
    std::fs::write(&path, "a\nline 9: x\n").unwrap();
    let fault = read_set(&options, &map, &format!("@{}", path.display())).unwrap_err();
    assert_eq!((fault.file.as_ref(), fault.line), (Some(&path), Some(2)));
    assert_eq!(fault.message, "line 9: x is not in the largest part");
}

#[test]
fn a_header_of_sites_is_a_sign_of_a_distance_table() {
    for (header, warning) in [
        ("site,target,time", "looks like a distance table"),
        ("FacilityID,demand,time", "looks like a distance table"),
        ("from,to,time", ""),
    ] {
        assert_warns(&read(format!("{header}\na,x,1\nb,y,2\nb,x,5\n")), warning);
    }
}
