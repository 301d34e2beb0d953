use serde_json::json;

use crate::Lab;

#[test]
fn a_saved_result_replays_to_its_value() {
    let lab = Lab::new();
    for (question, map, key) in [
        (
            "contain office.txt --budget 3 --wall 2,5",
            "office.txt",
            "safe",
        ),
        (
            "cover office.txt --count 2 --candidate all",
            "office.txt",
            "time",
        ),
        (
            "cover streets.graphml --weight length --count 2 --source E1 --toward-sites",
            "streets.graphml --weight length",
            "time",
        ),
        ("puzzle solve 14502 14502.txt", "14502.txt", "safe"),
        ("puzzle solve 17142 17142.txt", "17142.txt", "time"),
    ] {
        let result = lab
            .run(&format!("{question} --json --out saved.json"))
            .json();
        assert_eq!(
            lab.run(&format!("simulate {map} --plan saved.json --json"))
                .json()[key],
            result["value"],
            "{question}"
        );
    }
}

/// These files stand for what users have saved. They are never to be changed.
#[test]
fn results_of_schema_1_open_whole() {
    const PEOPLE: &str = "schema-1-network.csv --directed --values schema-1-people.csv";
    const DRAWN: &str = "schema-1-grid.txt --chance 0.6 --samples 40";
    let lab = Lab::new();
    for (name, map) in [
        ("schema-1-contain.json", "schema-1-grid.txt"),
        ("schema-1-cover.json", "schema-1-network.csv --directed"),
        ("schema-1-walls.json", "schema-1-grid.txt"),
        ("schema-1-covered.json", PEOPLE),
        ("schema-1-mean.json", PEOPLE),
        ("schema-1-share.json", PEOPLE),
        ("schema-1-site-cost.json", "schema-1-network.csv --directed"),
        ("schema-1-tried.json", PEOPLE),
        (
            "schema-1-scenarios.json",
            &format!("{DRAWN} --any-source all"),
        ),
        ("schema-1-tried-scenarios.json", DRAWN),
    ] {
        let saved: serde_json::Value = serde_json::from_str(&lab.read(name)).unwrap();
        let replayed = lab
            .run(&format!("simulate {map} --plan {name} --json"))
            .json();
        for key in ["safe", "reached", "time", "last", "targets", "toward_sites"] {
            assert_eq!(replayed[key], saved[key], "{name}: {key}");
        }
    }
    lab.write("later.json", r#"{"schema": 99}"#);
    lab.run("simulate office.txt --plan later.json")
        .refused("newer");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let lab = Lab::new();
    lab.write("sources.csv", "row,column\n1,1\n");
    lab.write("net.txt", "a b\n");
    let before = lab.read("valley.asc");
    for (words, cause) in [
        ("office.txt --out plan.docx", "extension is unknown"),
        (
            "office.txt --out nowhere/plan.png",
            "its folder does not exist",
        ),
        (
            "office.txt --source @sources.csv --out ./sources.csv",
            "it is an input",
        ),
        ("valley.asc --out valley.asc", "it is an input"),
        ("office.txt --out plan.geojson", "projection"),
        ("net.txt --out plan.tif", "no grid"),
    ] {
        lab.run(&format!("contain {words} --budget 1"))
            .refused(cause);
    }
    assert_eq!(lab.read("valley.asc"), before);
}

#[test]
fn rasters_and_tables_read_back_with_each_wall_in_place() {
    let lab = Lab::new();
    let map = "valley.asc --blocked 98-99";
    let result = lab.run(&format!("contain {map} --source @ignitions.csv --protect @village.geojson --json --out r.tif --out r.asc --out r.csv")).json();
    let replayed = lab
        .run(&format!(
            "simulate {map} --source @ignitions.csv --wall @r.csv --json"
        ))
        .json();
    assert_eq!(
        (&replayed["walls"], &replayed["hectares"]),
        (&result["plan"], &result["hectares"])
    );
    for raster in ["r.tif", "r.asc"] {
        let facts = lab.run(&format!("inspect {raster} --json")).json();
        assert_eq!(facts["transform"], json!([500000, 30, 0, 4601680, 0, -30]));
        assert_eq!(facts["projection"], "WGS_1984_UTM_Zone_33N");
        let walls = lab
            .run(&format!(
                "simulate {raster} --blocked 0,2-4 --source all --json"
            ))
            .json();
        assert_eq!(walls["sources"], result["plan"]);
    }
}

#[test]
fn the_animation_ends_on_the_colours_of_the_still_picture() {
    let lab = Lab::new();
    assert_eq!(
        lab.run("contain office.txt --budget 4 --out a.gif --out a.png")
            .code,
        0
    );
    let mut png = png::Decoder::new(std::io::BufReader::new(
        std::fs::File::open(lab.path("a.png")).unwrap(),
    ))
    .read_info()
    .unwrap();
    let mut still = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut still).unwrap().width as usize;
    let mut gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(lab.path("a.gif")).unwrap())
        .unwrap();
    let (mut shown, mut frames) = (vec![0; width * usize::from(gif.height())], 0);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        for (shown, &ink) in shown.iter_mut().zip(&*frame.buffer) {
            if Some(ink) != frame.transparent {
                *shown = ink;
            }
        }
        frames += 1;
    }
    // Under the headings, the animation has one more line for its clock.
    assert!(frames > 3 && shown.ends_with(&still[90 * width..]));
}

#[test]
fn a_large_map_is_scaled_to_the_terminal_and_keeps_its_walls() {
    let lab = Lab::new();
    lab.write("field.txt", &format!("{}\n", ".".repeat(500)).repeat(300));
    let drawing = crate::finish(
        lab.command("simulate field.txt --source 0,0 --wall 150,250 --show")
            .env("COLUMNS", "80")
            .spawn()
            .unwrap(),
        "",
    )
    .out;
    assert!(
        drawing.lines().all(|line| line.len() <= 80)
            && drawing.contains("~X~")
            && drawing.contains("14 rows by 7 columns"),
        "{drawing}"
    );
}

#[test]
fn ids_stay_text_everywhere() {
    let lab = Lab::new();
    let ids = [
        "<script>alert(1)</script>",
        "=1+1",
        "\u{1b}[31mred\u{9b}",
        "#tag",
    ];
    let nodes = ids.iter().zip(0..).map(|(id, at)| {
        format!(
            "node [ id {at} label \"{id}\" x {at} y {} ] edge [ source {at} target {} ]",
            at % 2,
            (at + 1) % 4
        )
    });
    lab.write(
        "net.gml",
        &format!("graph [ {} ]", nodes.collect::<String>()),
    );
    let ran = lab.run("cover net.gml --count 4 --out r.html --out r.svg --out r.csv --out r.json");
    for text in [
        ran.out,
        lab.read("r.json"),
        lab.read("r.svg"),
        lab.run("cover net.gml --count 1 --source \u{1b}x").err,
    ] {
        assert!(
            !text.is_empty() && !text.contains(['\u{1b}', '\u{9b}']),
            "{text}"
        );
    }
    assert!(
        !lab.read("r.html").contains("<script>alert") && !lab.read("r.svg").contains("<script")
    );
    assert!(lab.read("r.csv").contains("\n'=1+1,'=1+1,0"));
    assert_eq!(
        lab.run("simulate net.gml --source @r.csv:site --json")
            .json()["sources"],
        json!(ids)
    );
}
