//! A result as JSON. [`Record`] is the format, and this fills it in.

use std::fmt::Write;

use serde::Serialize;
use spreadlab_core::internal::objective::{Meaning, Question};
use spreadlab_core::internal::text::printable;
use spreadlab_core::{Coverage, CurvePoint, Map, Outcome, Site, Stat, Status, Test};
use spreadlab_formats::Point;
use spreadlab_formats::internal::schema::{
    CoverageRecord, GivenPoint, Hectares, MapRecord, Nullable, Number, PlaceName, Places,
    PointRecord, Record, SCHEMA, SiteRecord, StatRecord, Targets, TestRecord,
};
use spreadlab_puzzle::internal::number as problem_number;

use super::report_fields::add_report;
use crate::area::Area;
use crate::subject::Subject;
use crate::words::rounded;

/// What the judge expects of a puzzle that has no plan.
const PUZZLE_WITHOUT_PLAN: Number = Number(-1.0);

/// The first character that JSON leaves as it is but a terminal may act on.
const DELETE: u8 = 0x7f;

/// One line of JSON. Characters that a terminal would act on are written as escapes.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("every key is text");
    if text.bytes().all(|byte| byte < DELETE) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    let mut buffer = [0; 4];
    for c in text.chars() {
        let plain = c.encode_utf8(&mut buffer);
        if printable(plain) == *plain {
            escaped.push(c);
        } else {
            _ = write!(escaped, "\\u{:04x}", u32::from(c));
        }
    }
    escaped
}

pub(crate) fn record(subject: &Subject) -> Record {
    let Subject { map, spread, .. } = *subject;
    let hectares = |area: Area| Hectares {
        safe: Some(Number(area.hectares(subject.safe_places()))),
        reached: Some(Number(area.hectares(subject.reached_places()))),
    };
    let mut record = Record {
        schema: SCHEMA,
        question: subject.command(),
        problem: subject.puzzle.map(|(problem, _)| problem_number(problem)),
        safe: Number(spread.safe),
        reached: spread.reached,
        time: spread.time.map(Number),
        last: spread.last.map(|last| PlaceName::of(map, last)),
        sources: Places::of(map, &subject.before().sources),
        walls: Places::of(map, &subject.before().walls),
        targets: spread.targets.as_ref().map(|all| Targets::of(map, all)),
        toward_sites: spread.toward_sites,
        map: MapRecord::of(map),
        hectares: Area::of(map).map(hectares),
        keep_walls: spread.keeps_walls(),
        points: subject.points.iter().map(|each| given(map, each)).collect(),
        ..Record::default()
    };
    if let Some(risk) = &spread.risk {
        record.scenarios = Some(risk.scenarios);
        record.test = risk.test.map(test).into();
    }
    match subject.outcome {
        Some(outcome) => add_search(&mut record, subject, outcome),
        None => {
            record.cost = Nullable::Given(Number(rounded(subject.cost_of(&subject.plan()))));
            record.baseline = Nullable::Given(Number(subject.without_plan().safe));
        }
    }
    if subject.puzzle.is_none() {
        add_report(&mut record, subject);
    }
    record
}

fn add_search(record: &mut Record, subject: &Subject, outcome: &Outcome) {
    let map = subject.map;
    let nullable = |number: Option<f64>| Nullable::from(number.map(Number));
    record.status = Some(outcome.status.name().to_owned());
    record.value = nullable(outcome.value());
    record.bound = nullable(outcome.bound);
    record.plan = Some(Places::of(map, &subject.plan()));
    record.reason = reason(&outcome.status);
    record.objective = Some(outcome.objective.name().to_owned());
    record.limit = nullable(outcome.limit);
    record.cost = nullable(outcome.status.plan().map(|plan| plan.cost));
    record.gap = nullable(outcome.gap());
    record.baseline = nullable(outcome.baseline);
    record.resolution = outcome.resolution.into();
    record.cancelled = Some(outcome.cancelled);
    record.seconds = Some(Number(outcome.elapsed.as_millis() as f64 / 1e3));
    match Meaning::of(outcome.objective).question {
        Question::Contain => record.protected = Some(Places::of(map, &outcome.protected)),
        Question::Cover => {
            record.sites = Some(
                outcome
                    .sites
                    .iter()
                    .map(|each| site(map, outcome, each))
                    .collect(),
            );
            record.share = outcome.share.map(Number);
            record.coverage = outcome.coverage.as_ref().map(|own| coverage(map, own));
            record.skipped = Some(Places::of(map, &outcome.skipped));
        }
    }
    if !outcome.curve.is_empty() {
        record.curve = Some(outcome.curve.iter().map(|each| point(map, each)).collect());
    }
    if !outcome.stats.is_empty() {
        record.stats = Some(outcome.stats.iter().map(stat).collect());
    }
    if subject.puzzle.is_some() && matches!(outcome.status, Status::Infeasible(_)) {
        record.value = Nullable::Given(PUZZLE_WITHOUT_PLAN);
    }
}

fn test(test: Test) -> TestRecord {
    TestRecord {
        scenarios: test.scenarios,
        value: Number(test.value),
        low: Number(test.low),
        high: Number(test.high),
        baseline: Number(test.baseline),
    }
}

fn reason(status: &Status) -> Option<String> {
    if let Status::Infeasible(reason) = status {
        Some(reason.clone())
    } else {
        None
    }
}

fn given(map: &Map, point: &Point) -> GivenPoint {
    GivenPoint {
        place: PlaceName::of(map, point.place),
        id: point.id.clone(),
        name: point.name.clone(),
        moved: Number(point.moved),
    }
}

fn coverage(map: &Map, coverage: &Coverage) -> CoverageRecord {
    let share = |value: f64| {
        Number(if coverage.total > 0.0 {
            value / coverage.total
        } else {
            1.0
        })
    };
    CoverageRecord {
        within: Number(coverage.within),
        total: Number(coverage.total),
        before: Number(coverage.before),
        after: Number(coverage.after),
        share_before: share(coverage.before),
        share_after: share(coverage.after),
        left_out: Places::of(map, &coverage.left_out),
    }
}

fn site(map: &Map, outcome: &Outcome, site: &Site) -> SiteRecord {
    SiteRecord {
        place: PlaceName::of(map, site.place),
        existing: site.existing,
        served: site.served,
        time: Number(site.time),
        value: site.value.map(Number),
        gain: site
            .value
            .map_or(Nullable::Absent, |_| site.gain.map(Number).into()),
        cost: outcome
            .cost(site.place)
            .filter(|_| !site.existing)
            .map(Number),
    }
}

fn point(map: &Map, point: &CurvePoint) -> PointRecord {
    let plan = point.status.plan();
    PointRecord {
        limit: Some(Number(point.limit)),
        status: point.status.name().to_owned(),
        value: plan.map(|plan| Number(plan.value)),
        bound: point.bound.map(Number),
        plan: Places::of(map, plan.map_or(&[], |plan| &plan.places)),
        reason: reason(&point.status),
    }
}

fn stat(stat: &Stat) -> StatRecord {
    StatRecord {
        name: stat.name.clone(),
        calls: stat.calls,
        work: stat.work,
        seconds: Number(stat.elapsed.as_micros() as f64 / 1e6),
        gain: stat.gain,
        unit: stat.unit.clone(),
    }
}
