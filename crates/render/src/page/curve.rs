//! A curve for the viewer: its plot and its table, and what to show for each of its points.

use serde::Serialize;
use spreadlab_core::internal::parallel::{side_by_side, threads_for};
use spreadlab_core::internal::replay::outcome_at;
use spreadlab_core::{CurvePoint, Outcome, Place, Plan, Status};

use super::map::Bare;
use super::pack::Packed;
use super::recipe::Recipe;
use super::spread::{Lists, SpreadData, headline};
use super::steps::StepsData;
use super::{legend, plot, tables};
use crate::legend::Entry;
use crate::role::Role;
use crate::scene::Scene;
use crate::subject::Subject;
use crate::text::{summary, table};
use crate::words::{counted, escaped, number};

/// A page holds the plans of at most this many points.
const MOST_PLANS: usize = 250;
/// Each plan is replayed for its words, so their number times the map's size stays below this.
const MOST_REPLAYED: usize = 1 << 26;
/// The same where the page cannot replay, and so holds each spread in full.
const MOST_HELD: usize = 1 << 20;

#[derive(Serialize)]
pub(super) struct CurveData {
    pub html: String,
    steps: Option<StepsData>,
    /// Each a [`PointData`]. The last point is the result itself, and is not among them.
    plans: Vec<Packed>,
}

#[derive(Serialize)]
struct PointData<Places> {
    spread: SpreadData<Places>,
    tables: String,
}

impl CurveData {
    pub fn of(scene: &Scene) -> Option<Self> {
        let subject = scene.subject;
        let (map, outcome) = (subject.map, subject.outcome?);
        let last = outcome.curve.len().checked_sub(1)?;
        let has_scenarios = subject.spread.risk.is_some();
        let steps = StepsData::of(map, &outcome.before).filter(|_| !has_scenarios);
        let room = if steps.is_some() || has_scenarios {
            MOST_REPLAYED
        } else {
            MOST_HELD
        };
        let most = (room / map.layer_len().max(1)).min(MOST_PLANS - 1);
        let wanted = chosen(&outcome.curve[..last], most);

        let bare = Bare::of(map);
        let plan_at = |&at: &usize| {
            let point = &outcome.curve[at];
            let plan = if has_scenarios {
                in_scenarios(scene, outcome, point)
            } else {
                replayed(subject, outcome, point, steps.as_ref().map(|_| &bare))?
            };
            Some((at, plan))
        };
        let threads = threads_for(map.layer_len() * wanted.len(), None);
        let shares = wanted.chunks(wanted.len().div_ceil(threads).max(1));
        let made = side_by_side(shares, |share| {
            Vec::from_iter(share.iter().filter_map(plan_at))
        });
        let (mut shown, plans): (Vec<usize>, _) = made.into_iter().flatten().unzip();
        shown.push(last);
        Some(Self {
            html: html(subject, outcome, &shown),
            steps,
            plans,
        })
    }
}

/// The positions of at most `most` points: all, or those with a new value, or an even share of those.
fn chosen(points: &[CurvePoint], most: usize) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..points.len());
    if positions.len() > most {
        positions.dedup_by_key(|&mut at| points[at].status.plan().map(|plan| plan.value));
    }
    let count = positions.len().min(most);
    Vec::from_iter((0..count).map(|turn| positions[turn * positions.len() / count]))
}

/// With the `bare` map, the script replays the spread. `None` if the outcome is not this map's.
fn replayed(
    subject: &Subject,
    outcome: &Outcome,
    point: &CurvePoint,
    bare: Option<&Bare>,
) -> Option<Packed> {
    let outcome = outcome_at(subject.map, outcome, point).ok()?;
    let mut subject = subject.clone();
    (subject.spread, subject.outcome) = (&outcome.spread, Some(&outcome));
    let scene = Scene::new(&subject);
    let (view, tables) = (&scene.view, tables::sections(&subject));
    let mut lines = summary::lines(&subject);
    lines.insert(1, one_point(&subject, &outcome, point));
    Some(match bare {
        Some(bare) => {
            let spread = SpreadData::new(&scene, view, &lines, |_| Recipe::of(&scene, bare));
            Packed::json(&PointData { spread, tables })
        }
        None => {
            let spread = SpreadData::new(&scene, view, &lines, |it| Lists::of(&scene, view, it));
            Packed::json(&PointData { spread, tables })
        }
    })
}

/// Says which point is shown, since the question as it was asked is the last.
fn one_point(subject: &Subject, outcome: &Outcome, point: &CurvePoint) -> String {
    let label = table::limit_label(outcome);
    let limit = match label {
        "Within" => subject.time(point.limit),
        _ => number(point.limit),
    };
    format!("{label}: {limit}, a point of the curve")
}

/// An outcome does not keep its scenarios, so such a point has its walls and its value alone.
fn in_scenarios(scene: &Scene, outcome: &Outcome, point: &CurvePoint) -> Packed {
    let mut own = outcome.clone();
    own.status = point.status.clone();
    let mut subject = scene.subject.clone();
    subject.outcome = Some(&own);

    let mut marks = Vec::new();
    let mut entries = Vec::new();
    let plan = subject.plan();
    let groups: [(&[Place], Role); 4] = [
        (&outcome.protected, Role::Protected),
        (&outcome.before.walls, Role::OldWall),
        (&outcome.before.sources, Role::Source),
        (&plan, Role::NewWall),
    ];
    for (places, role) in groups.into_iter().filter(|(places, _)| !places.is_empty()) {
        marks.extend(places.iter().map(|&place| (place, role)));
        let (label, inks) = (role.look().name.to_owned(), vec![role.look().ink]);
        entries.insert(0, Entry { role, label, inks });
    }
    entries.extend(legend::bare(subject.map));

    let mut lines = match point.status.plan() {
        Some(plan) => vec![searched_value(&subject, point, plan)],
        None => summary::lines(&subject),
    };
    lines.insert(1, one_point(&subject, outcome, point));
    lines.push(
        "The map shows only this point's walls. The chances of being reached, and any test on \
         unseen scenarios, are known for the last point alone."
            .to_owned(),
    );
    let spread = SpreadData {
        headline: headline(&lines),
        legend: legend::items(&entries),
        clock: None,
        sites: Packed::from_iter([]),
        places: Recipe::of_marks(&marks),
    };
    let tables = tables::plan_section(&subject);
    Packed::json(&PointData { spread, tables })
}

fn searched_value(subject: &Subject, point: &CurvePoint, plan: &Plan) -> String {
    let count = subject.spread.risk.as_ref().map_or(0, |it| it.scenarios);
    let proof = match point.status {
        Status::Optimal(_) => "proven best for those",
        _ => "not proven",
    };
    let (value, scenarios) = (subject.value(plan.value), counted(count, "scenario"));
    format!("Safe: {value} on average over the {scenarios} searched ({proof})")
}

/// `shown` are the positions of the points that can be chosen.
fn html(subject: &Subject, outcome: &Outcome, shown: &[usize]) -> String {
    let table = table::curve(subject, outcome);
    let plot = plot::svg(outcome, &table, shown);
    let rows = tables::element(&table, |at| {
        Some(format!("data-plan=\"{}\"", shown.binary_search(&at).ok()?))
    });
    let (limit, last) = (escaped(&table.header[0]), shown.len() - 1);
    let scope = match subject.spread.risk {
        Some(_) => " for the scenarios searched",
        None => "",
    };
    let part = if shown.len() < outcome.curve.len() {
        format!(
            " This page holds {} of the plans, and the JSON all.",
            shown.len()
        )
    } else {
        String::new()
    };
    format!(
        "<h2>Curve{scope}</h2>\n<figure>{plot}</figure>\n\
         <div class=\"controls\"><input class=\"slider\" type=\"range\" min=\"0\" max=\"{last}\" \
         value=\"{last}\" aria-label=\"{limit}\"><output aria-live=\"off\"></output></div>\n\
         <p class=\"note\">Choose a point or a row to see its plan. Between two points, the best \
         that can be done lies between the two lines.{part}</p>\n{rows}\n"
    )
}
