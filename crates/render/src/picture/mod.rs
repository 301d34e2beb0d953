//! Still and moving pictures. A scene is laid out once as shapes, which are then written as SVG or
//! painted.

mod animation;
mod bitmap;
mod board;
mod body;
mod cells;
mod font;
mod groups;
mod labels;
mod layout;
mod legend;
mod markers;
mod naming;
mod nodes;
mod paint;
mod placement;
mod scale;
mod shape;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;

use spreadlab_core::internal::fault::Fallible;

use crate::scene::Scene;
use board::BoardLayout;
use layout::Layout;
use shape::Drawing;

fn laid_out<'a>(scene: &'a Scene<'a>) -> Box<dyn Drawing + 'a> {
    match scene.subject.figure() {
        Some((figure, lang)) => Box::new(BoardLayout::new(figure, lang)),
        None => Box::new(Layout::new(scene)),
    }
}

pub(crate) fn svg(scene: &Scene) -> String {
    svg::write(&laid_out(scene).picture(None))
}

pub(crate) fn png(scene: &Scene) -> Vec<u8> {
    paint::picture(&laid_out(scene).picture(None)).png()
}

pub(crate) fn gif(scene: &Scene) -> Fallible<Vec<u8>> {
    animation::gif(&*laid_out(scene))
}
