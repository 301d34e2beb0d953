//! Requests as a front end without flags makes them: from JSON.

use serde_json::{Value, json};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::{Map, Search};
use spreadlab_formats::internal::read::Store;

use crate::{
    Answered, Content, FrontEnd, Refusal, Request, Source, Subject, Warning, fault_with_keywords,
};

#[derive(Default)]
struct Page {
    may_read_files: bool,
    warnings: Vec<String>,
}

impl FrontEnd for Page {
    fn store(&self) -> Store {
        if self.may_read_files {
            Store::Disk
        } else {
            Store::Memory(Default::default())
        }
    }

    fn names_layers_by_file(&self) -> bool {
        false
    }

    fn started(&self) -> Option<std::time::Instant> {
        None
    }

    fn warn(&mut self, warning: Warning<'_>) -> Fallible<()> {
        self.warnings.push(warning.text.to_owned());
        Ok(())
    }

    fn watch<'a>(&'a mut self, search: Search<'a>) -> Search<'a> {
        search
    }
}

impl Page {
    /// Asks `question` of the map `. . . . . #`.
    fn ask(&mut self, question: Value) -> Result<Answered, Refusal> {
        let map = Map::grid(1, 6, vec![true, true, true, true, true, false]).unwrap();
        let request: Request = serde_json::from_value(json!({"question": question})).unwrap();
        request.answer(Source::Loaded(map.into()), self)
    }
}

fn value(answered: &Answered) -> Option<f64> {
    match &answered.content {
        Content::Search(outcome) => outcome.value(),
        Content::Simulation(spread) => Some(spread.safe),
    }
}

#[track_caller]
fn fault(answer: Result<Answered, Refusal>) -> (Option<Subject>, Fault) {
    match answer {
        Err(Refusal::Fault { subject, fault }) => (subject, fault),
        other => panic!("no fault: {other:?}"),
    }
}

#[test]
fn sets_and_layers_come_as_text_indices_masks_and_arrays() {
    let mut page = Page::default();
    let answered = page.ask(json!({"contain": {
        "budget": 1,
        "source": [{"text": "0,0"}],
        "no_wall": [
            {"indices": [1]},
            {"mask": [false, false, true, false, false, true]},
            {"text": "0-0,5-5"},
        ],
        "values": {"array": [1, 1, 1, 1, null, 1]},
        "fill": 7,
    }}));
    assert_eq!(value(&answered.unwrap()), Some(7.0));
    assert_eq!(page.warnings, ["0-0,5-5 names no open place"]);
}

#[test]
fn a_set_that_does_not_fit_the_map_is_refused_with_its_option() {
    for (set, cause) in [
        (json!({"indices": [5]}), "0,5 is blocked"),
        (json!({"indices": [6]}), "off the map"),
        (json!({"mask": [true]}), "the mask has 1 entries"),
    ] {
        let (subject, fault) = fault(Page::default().ask(json!({"simulate": {"wall": [set]}})));
        assert_eq!(subject, Some(Subject::Set("wall")));
        assert!(fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn a_misspelt_option_is_not_dropped() {
    for request in [
        json!({"question": {"contain": {"no_walls": []}}}),
        json!({"question": {"cover": {"search": {"thread": 1}}}}),
        json!({"question": {"simulate": {}}, "map": {"neighbors": 8}}),
    ] {
        let error = serde_json::from_value::<Request>(request).unwrap_err();
        assert!(error.to_string().starts_with("unknown field"), "{error}");
    }
}

#[test]
fn a_front_end_that_allows_no_files_has_none_read() {
    let folder = tempfile::tempdir().unwrap();
    let [set, layer, plan] =
        ["set.txt", "layer.txt", "plan.json"].map(|name| folder.path().join(name));
    std::fs::write(&set, "row,column\n0,2\n").unwrap();
    std::fs::write(&layer, "2 2 2 2 2 2\n").unwrap();
    std::fs::write(&plan, r#"{"schema":1,"question":"contain","plan":[[0,1]]}"#).unwrap();
    let not_held = |file: &std::path::Path| {
        let cause = "it is none of the files that were added here";
        format!("cannot read {}: {cause}", file.display())
    };
    let source = json!([{"text": "0,0"}]);
    let wall = json!([{"text": format!("@{}", set.display())}]);
    for (simulate, file, safe) in [
        (json!({"source": source, "wall": wall}), &set, 2.0),
        (
            json!({"source": source, "wall": [{"text": "0,2"}], "values": {"file": layer}}),
            &layer,
            4.0,
        ),
        (
            json!({"source": source, "plan": {"file": plan}}),
            &plan,
            3.0,
        ),
    ] {
        let question = json!({"simulate": simulate});
        let mut page = Page::default();
        let (_, fault) = fault(page.ask(question.clone()));
        assert_eq!(fault.to_string(), not_held(file));

        page.may_read_files = true;
        let answered = page.ask(question).unwrap();
        assert_eq!(value(&answered), Some(safe));
        assert_eq!(answered.inputs, std::slice::from_ref(file));
    }

    let map = Source::File(layer.clone());
    let map = crate::load(map, &Default::default(), &mut Page::default());
    let Err(Refusal::Fault { fault, .. }) = map else {
        panic!("the map was read");
    };
    assert_eq!(fault.to_string(), not_held(&layer));
}

#[test]
fn without_files_a_refusal_does_not_tell_whether_one_exists() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let question = json!({"simulate": {"source": [{"text": file.path()}]}});
    let mut page = Page::default();
    let (_, before) = fault(page.ask(question.clone()));
    drop(file);
    let (_, after) = fault(page.ask(question));
    assert_eq!(before.message, after.message);
}

#[test]
fn only_a_fault_that_has_an_option_is_respelt_and_never_its_file() {
    let message = "raise it (--max-places), or keep one part (--largest-part) of \"--big\"";
    let fault = Fault::input(message).in_file("--weight.csv").at_line(3);
    assert_eq!(fault_with_keywords(fault.clone()).message, message);
    assert_eq!(
        fault_with_keywords(fault.for_option("max_places")).to_string(),
        "--weight.csv, line 3: raise it (max_places), or keep one part (largest_part) of \"--big\""
    );
}
