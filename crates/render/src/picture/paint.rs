//! Paints shapes on a bitmap.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::{
    DrawTarget, Drawable, GrayColor, OriginDimensions, Pixel, Point as Spot, Primitive, Size,
};
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle};

use super::bitmap::Bitmap;
use super::font;
use super::shape::{Picture, Point, SMALL_RING, Shape, Style};
use crate::palette::Ink;

impl OriginDimensions for Bitmap {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

/// A grey level stands for the ink with that number.
impl DrawTarget for Bitmap {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Gray8>>,
    {
        for Pixel(Spot { x, y }, ink) in pixels {
            if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
                self.pixels[y as usize * self.width + x as usize] = ink.luma();
            }
        }
        Ok(())
    }
}

pub(super) fn picture(picture: &Picture) -> Bitmap {
    let mut bitmap = Bitmap::blank(picture.size);
    for each in &picture.shapes {
        shape(&mut bitmap, each);
    }
    bitmap
}

pub(super) fn shape(target: &mut Bitmap, shape: &Shape) {
    let fill = |ink: Ink| PrimitiveStyle::with_fill(Gray8::new(ink));
    let stroke = |ink: Ink, width: u32| PrimitiveStyle::with_stroke(Gray8::new(ink), width);
    match *shape {
        Shape::Rectangle { corner, size, ink } => {
            let size = Size::from(size.map(|side| side.round() as u32));
            let rectangle = Rectangle::new(spot(corner), size);
            draw(target, rectangle.into_styled(fill(ink)));
        }
        Shape::Disc {
            centre,
            radius,
            ink,
        } => {
            draw(target, circle(centre, radius).into_styled(fill(ink)));
        }
        Shape::Ring {
            centre,
            radius,
            ink,
        } => {
            let stroke = stroke(ink, if radius < SMALL_RING { 1 } else { 2 });
            draw(target, circle(centre, radius).into_styled(stroke));
        }
        Shape::Diamond {
            centre,
            radius,
            ink,
        } => {
            let (centre, reach) = (spot(centre), radius.round() as i32);
            let across = Spot::new(reach, 0);
            for tip in [-reach, reach] {
                let half =
                    Triangle::new(centre - across, centre + across, centre + Spot::new(0, tip));
                draw(target, half.into_styled(fill(ink)));
            }
        }
        Shape::Line { ends, width, ink } => {
            let [from, to] = ends.map(spot);
            let line = Line::new(from, to);
            draw(target, line.into_styled(stroke(ink, width as u32)));
        }
        Shape::Text {
            at,
            ref text,
            style,
            ink,
        } => {
            let [x, y] = at;
            let left = if style == Style::Centred {
                x - font::width(text, style) / 2.0
            } else {
                x
            };
            let corner = spot([left, y - font::HEIGHT as f64 / 2.0]);
            font::each_pixel(text, style, |x, y| {
                draw(
                    target,
                    Pixel(corner + Spot::new(x as i32, y as i32), Gray8::new(ink)),
                );
            });
        }
        Shape::Pixels {
            corner,
            ref bitmap,
            scale,
        } => {
            target.copy(bitmap, corner.map(|at| at as usize), scale);
        }
    }
}

fn draw(target: &mut Bitmap, drawable: impl Drawable<Color = Gray8>) {
    let Ok(_) = drawable.draw(target);
}

/// The pixel nearest to a point.
fn spot(point: Point) -> Spot {
    Spot::from(point.map(|at| at.round() as i32))
}

fn circle(centre: Point, radius: f64) -> Circle {
    let corner = centre.map(|at| at - radius);
    Circle::new(spot(corner), (2.0 * radius).round() as u32)
}
