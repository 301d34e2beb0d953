//! A layer from an attribute of some points, lines and polygons.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;
use spreadlab_shapes::{Feature, Shape, Value};

use super::entries::{Entries, Meaning, Repeats};
use super::zones;
use crate::geo::moves::Moves;
use crate::overlay::Overlay;
use crate::place_columns::point_name;
use crate::shapes::Shapes;
use crate::text::header::is_bookkeeping;
use crate::text::number::{is_missing, plain};

/// A line or a polygon gives its number to each place that it covers, as `gdal_rasterize` does.
pub(super) fn read(
    overlay: Overlay,
    shapes: &Shapes,
    meaning: &mut Meaning,
    warnings: &mut Vec<String>,
) -> Fallible<Vec<f64>> {
    let map = overlay.map;
    let attribute = match shapes.chosen {
        Some(chosen) => chosen,
        None if meaning.is_zones() => zones::choose(&Vec::from_iter(
            shapes.all.attributes.iter().map(String::as_str),
        ))?,
        None => only_numeric(shapes)?,
    };
    let adds_up = matches!(meaning.repeats(), Repeats::Add { .. });
    let ground = shapes.ground(map, warnings)?;
    let mut entries = Entries::new(map, meaning);
    let mut moves = Moves::default();
    let (mut is_spread, mut overlaps) = (false, false);
    shapes.each(|at, feature| {
        let number = match entries.meaning {
            Meaning::Numbers(_) => number_of(feature, attribute)?,
            Meaning::Zones(names) => names.number(feature.text(attribute)),
        };
        let is_point = |shape: &&Shape| matches!(shape, Shape::Point(_));
        if adds_up && feature.shapes.iter().filter(is_point).count() > 1 {
            refuse!("it has one value for several points; give each point a feature of its own");
        }
        for shape in &feature.shapes {
            if let &Shape::Point(point) = shape {
                let Some(spot) = ground.find(point)? else {
                    entries.point_off_the_map(point);
                    continue;
                };
                moves.add(spot, || point_name(["", ""], "feature", at));
                entries.point(spot.index, number)?;
                continue;
            }
            let mut paint = |index: usize| {
                if map.place(index).is_some() && !number.is_nan() {
                    is_spread = true;
                    overlaps |= entries.overwrite(index, number);
                }
            };
            match shape {
                Shape::Line(corners) => ground.line(corners, &mut paint)?,
                Shape::Polygon(rings) => ground.polygon(rings, &mut paint)?,
                Shape::Point(_) => {}
            }
        }
        Ok(())
    })?;
    warnings.extend(moves.warnings(&ground));
    if overlaps {
        warnings.push("its features overlap, and there the later one counts".to_owned());
    }
    if is_spread && adds_up {
        warnings.push(
            "each place under a line or a polygon gets its whole value; \
             for a total, such as a population, give points"
                .to_owned(),
        );
    }
    entries.finish(warnings)
}

fn number_of(feature: &Feature, attribute: usize) -> Fallible<f64> {
    match feature.text(attribute) {
        text if is_missing(text) => Ok(f64::NAN),
        text => match plain(text) {
            Some(number) => Ok(number),
            None => refuse!("{} is not a number", quoted(text)),
        },
    }
}

fn only_numeric(shapes: &Shapes) -> Fallible<usize> {
    let attributes = &shapes.all.attributes;
    let mut is_numeric = vec![false; attributes.len()];
    for (at, value) in shapes
        .all
        .features
        .iter()
        .flat_map(|feature| &feature.values)
    {
        is_numeric[*at] |= matches!(value, Value::Number(_));
    }
    let could_be = |&at: &usize| is_numeric[at] && !is_bookkeeping(&attributes[at]);
    match Vec::from_iter((0..attributes.len()).filter(could_be))[..] {
        [only] => Ok(only),
        [] => refuse!(
            "no attribute holds numbers; if one holds them as text, name it, as in FILE:NAME"
        ),
        ref several => {
            let names = Vec::from_iter(several.iter().map(|&at| attributes[at].as_str()));
            refuse!(
                "the numbers could be any of the attributes {}; choose one, as in FILE:NAME, or drop the others",
                quoted(&names.join(", "))
            )
        }
    }
}
