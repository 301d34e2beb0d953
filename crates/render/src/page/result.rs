//! A result as data for the viewer, without its map.

use serde::Serialize;

use super::curve::CurveData;
use super::spread::{Lists, SpreadData};
use super::tables;
use crate::scene::Scene;
use crate::subject::Subject;
use crate::text::summary;
use crate::view::View;

/// What `decodeResult` takes, as JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResultData {
    words: Words,
    /// Each index that the user calls otherwise than the map does.
    names: Vec<(usize, String)>,
    with_plan: SpreadData<Lists>,
    /// `None` if it would be the same, or if nothing would spread.
    without_plan: Option<SpreadData<Lists>>,
    pub(super) tables: String,
    curve: Option<CurveData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Words {
    plan: &'static str,
    time_unit: String,
}

impl ResultData {
    pub(crate) fn of(scene: &Scene) -> Self {
        let subject = scene.subject;
        let spread = |view: &View, lines: Vec<String>| {
            SpreadData::new(scene, view, &lines, |clock| Lists::of(scene, view, clock))
        };
        let before = subject.without_plan();
        let would_spread = before.risk.is_some() || !before.sources.is_empty();
        let without_plan = (would_spread && subject.has_plan()).then(|| {
            let lines = summary::without_plan_lines(subject);
            spread(&View::new(subject, before), lines)
        });
        let plan = if subject.plan_is_sites() {
            "the new sites"
        } else {
            "the new walls"
        };
        let time_unit = subject.units.time.clone();
        Self {
            words: Words { plan, time_unit },
            names: names(subject),
            with_plan: spread(&scene.view, summary::lines(subject)),
            without_plan,
            tables: tables::sections(subject),
            curve: CurveData::of(scene),
        }
    }

    pub(super) fn headline(&self) -> &str {
        &self.with_plan.headline
    }

    pub(super) fn curve_html(&self) -> &str {
        self.curve.as_ref().map_or("", |curve| &curve.html)
    }
}

fn names(subject: &Subject) -> Vec<(usize, String)> {
    let map = subject.map;
    let named = map
        .places()
        .filter(|&place| subject.id_and_name(place) != (map.id(place), None));
    named
        .map(|place| (place.index(), subject.full_label(place)))
        .collect()
}
