//! The spread as it grows, as a GIF.

use gif::{Encoder, EncodingError, Frame, Repeat};
use spreadlab_core::internal::fault::{Fallible, Fault};
use spreadlab_core::refuse;

use super::paint;
use super::shape::Drawing;
use crate::palette::{self, Ink};

/// The most steps of an animation.
const MOST_STEPS: f64 = 40.0;

// Times of play, in hundredths of a second.
/// All the steps together, unless they are few.
const PLAY: u16 = 400;
const LONGEST_STEP: u16 = 50;
/// The rest on the last frame.
const REST: u16 = 250;

pub(super) fn gif(layout: &dyn Drawing) -> Fallible<Vec<u8>> {
    let [Ok(width), Ok(height)] = layout.picture(Some(0.0)).size.map(u16::try_from) else {
        refuse!("the title and the names are too long for a GIF; use .svg or .png");
    };
    encode(layout, [width, height], &moments(layout.end()))
        .map_err(|error| Fault::internal(error.to_string()))
}

/// The time of each frame, from 0 to `end`. They are whole if `end` is.
fn moments(end: f64) -> Vec<f64> {
    let mut step = end / MOST_STEPS;
    if end.fract() == 0.0 {
        step = step.ceil().max(1.0);
    }
    let steps = (end / step).ceil() as usize;
    let before_the_end = (0..steps).map(|count| count as f64 * step);
    before_the_end.chain([end]).collect()
}

fn encode(
    layout: &dyn Drawing,
    [width, height]: [u16; 2],
    moments: &[f64],
) -> Result<Vec<u8>, EncodingError> {
    let colours = palette::colours();
    let mut encoder = Encoder::new(Vec::new(), width, height, colours.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    // Pixels that stay as they were are transparent, which keeps the file small.
    let transparent = colours.len() as Ink;
    let mut shown = Vec::new();
    let steps = moments.len() - 1;
    for (step, &now) in moments.iter().enumerate() {
        let pixels = paint::picture(&layout.picture(Some(now))).pixels;
        let mut changes = pixels.clone();
        for (pixel, before) in changes.iter_mut().zip(&shown) {
            if pixel == before {
                *pixel = transparent;
            }
        }
        shown = pixels;
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(transparent));
        frame.delay = if step == steps {
            REST
        } else {
            (PLAY / steps as u16).min(LONGEST_STEP)
        };
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_fall_on_whole_times_and_end_with_the_spread() {
        assert_eq!(moments(0.0), [0.0]);
        assert_eq!(moments(3.0), [0.0, 1.0, 2.0, 3.0]);
        assert_eq!(moments(100.0)[32..], [96.0, 99.0, 100.0]);
        assert_eq!(moments(2.5)[39..], [2.4375, 2.5]);
    }
}
