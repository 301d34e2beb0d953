//! The sites of a result, each with the user's own id and name, as a table or as GeoJSON points.

use serde_json::{Map as Fields, Value, json};
use spreadlab_core::Site;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_formats::internal::schema::Number;

use super::features::{Feature, Geometry, collection, crs, in_degrees};
use crate::ground::position;
use crate::subject::Subject;
use crate::text::csv::{guarded, sheet};
use crate::words::rounded;

/// The columns that every site has. Those of its place and its position follow.
const COLUMNS: [&str; 9] = [
    "site", "id", "name", "kind", "targets", "time", "value", "gain", "cost",
];

fn header(subject: &Subject) -> Vec<&'static str> {
    let place: &[&str] = match subject.map.shape() {
        Some(_) => &["row", "column"],
        None => &["node"],
    };
    [&COLUMNS, place].concat()
}

/// What stands under the [`header`] for the site with this `number`.
fn row(subject: &Subject, number: usize, site: &Site) -> Vec<Value> {
    let (id, name) = subject.id_and_name(site.place);
    let cost = subject.cost(site.place).filter(|_| !site.existing);
    let kind = if site.existing { "existing" } else { "new" };
    let mut row = vec![
        json!(number),
        json!(id),
        json!(name),
        json!(kind),
        json!(site.served),
    ];
    let figures = [Some(site.time), site.value.map(rounded), site.gain, cost];
    row.extend(figures.map(|figure| json!(figure.map(Number))));
    match subject.map.row_column(site.place) {
        Some((down, across)) => row.extend([json!(down), json!(across)]),
        None => row.push(json!(subject.map.id(site.place))),
    }
    row
}

/// A site also gets `x` and `y`, and `lon` and `lat`, as far as they are known.
pub(crate) fn csv(subject: &Subject) -> Fallible<Vec<u8>> {
    let sites = subject.sites();
    let crs = crs(subject.map).ok();
    let mut header = header(subject);
    if sites
        .iter()
        .any(|it| position(subject.map, it.place).is_some())
    {
        header.extend(["x", "y"]);
        header.extend(crs.iter().flat_map(|_| ["lon", "lat"]));
    }
    let mut rows = vec![Vec::from_iter(header.into_iter().map(str::to_owned))];
    for (number, site) in (1..).zip(sites.iter()) {
        let mut fields = Vec::from_iter(row(subject, number, site).iter().map(field));
        if let Some(point) = position(subject.map, site.place) {
            fields.extend(point.map(|it| it.to_string()));
            if let Some(crs) = &crs {
                fields.extend(in_degrees(crs, point)?.map(|it| it.to_string()));
            }
        }
        rows.push(fields);
    }
    sheet(rows)
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => guarded(text),
        number => number.to_string(),
    }
}

pub(crate) fn geojson(subject: &Subject) -> Fallible<Vec<u8>> {
    let crs = crs(subject.map)?;
    let mut features = Vec::new();
    for (number, site) in (1..).zip(subject.sites().iter()) {
        let names = header(subject).into_iter().map(str::to_owned);
        let point = position(subject.map, site.place).unwrap_or_default();
        features.push(Feature {
            properties: Fields::from_iter(names.zip(row(subject, number, site))),
            geometry: Geometry::Point(in_degrees(&crs, point)?),
        });
    }
    Ok(collection(features))
}
