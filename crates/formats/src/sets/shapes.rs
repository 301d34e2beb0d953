//! The places under some points, lines and polygons.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, refuse};
use spreadlab_shapes::{Feature, Shape};

use super::gathered::Gathered;
use crate::geo::moves::Moves;
use crate::place_columns::point_name;
use crate::shapes::Shapes;
use crate::text::header::POINT_LABELS;

/// A chosen attribute gives the ids of nodes. On a grid it keeps the features where it is not 0.
pub(super) fn read(map: &Map, shapes: &Shapes) -> Fallible<Gathered> {
    let mut gathered = Gathered::default();
    if let (Some(ids), None) = (shapes.chosen, map.shape()) {
        shapes.each(|_, feature| {
            gathered.places.push(map.node(feature.text(ids))?);
            Ok(())
        })?;
        return Ok(gathered);
    }
    check_roles(shapes)?;
    let is_kept = |feature: &Feature| {
        let mark = shapes.chosen.map(|attribute| feature.text(attribute));
        mark.is_none_or(|mark| !mark.is_empty() && mark.parse() != Ok(0.0))
    };
    let ground = shapes.ground(map, &mut gathered.remarks.warnings)?;
    let attributes = POINT_LABELS.map(|names| shapes.attribute(names));
    let mut moves = Moves::default();
    let (mut kept, mut idle) = (0, Vec::new());
    shapes.each(|number, feature| {
        if !is_kept(feature) {
            return Ok(());
        }
        let before = gathered.places.len();
        for shape in &feature.shapes {
            match shape {
                &Shape::Point(point) => {
                    let labels = attributes.map(|at| at.map_or("", |at| feature.text(at)));
                    let spot = ground.locate(point)?;
                    moves.add(spot, || point_name(labels, "feature", number));
                    gathered.point(map, spot, labels)?;
                }
                Shape::Line(corners) => ground.line(corners, &mut |at| gathered.cover(map, at))?,
                Shape::Polygon(rings) => {
                    ground.polygon(rings, &mut |at| gathered.cover(map, at))?
                }
            }
        }
        kept += 1;
        if gathered.places.len() == before {
            idle.push(number);
        }
        Ok(())
    })?;
    gathered.remarks.warnings.extend(moves.warnings(&ground));
    match idle[..] {
        [] => {}
        _ if idle.len() == kept => refuse!("its shapes cover no open place of the map"),
        [only] => gathered
            .remarks
            .warnings
            .push(format!("feature {only} covers no open place")),
        [first, ..] => gathered.remarks.warnings.push(format!(
            "{} of its {kept} features cover no open place; the first is feature {first}",
            idle.len()
        )),
    }
    Ok(gathered)
}

/// In a result's own GeoJSON, the roles `new wall` and `new site` mark the plan.
fn check_roles(shapes: &Shapes) -> Fallible<()> {
    let Some(attribute) = shapes.all.attributes.get_index_of("role") else {
        return Ok(());
    };
    let roles = shapes
        .all
        .features
        .iter()
        .map(|feature| feature.text(attribute));
    let mut roles = roles.filter(|role| !role.is_empty());
    let is_plan = |role: &str| role.starts_with("new ");
    if roles.clone().any(is_plan) && !roles.all(is_plan) {
        refuse!(
            "it holds a result's plan and more; \
             keep only the features that you mean, or give the result's .json"
        );
    }
    Ok(())
}
