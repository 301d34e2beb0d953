//! Letters as pixels, from GNU Unifont, which has them for every living script.

use unicode_width::UnicodeWidthChar;
use unifont::Glyph;

use super::shape::{LETTER, Style};

/// The height of every letter.
pub(super) const HEIGHT: usize = 16;

/// Each letter with its width, which for one that the font lacks is that in SVG.
fn glyphs(text: &str) -> impl Iterator<Item = (&'static Glyph, usize)> {
    text.chars().filter_map(|letter| {
        let glyph =
            unifont::get_glyph(letter).or(unifont::get_glyph(char::REPLACEMENT_CHARACTER))?;
        let columns = letter.width().unwrap_or(0);
        Some((glyph, glyph.get_width().max(columns * LETTER as usize)))
    })
}

/// A headline's letters are struck twice, a pixel apart.
fn strikes(style: Style) -> usize {
    if style == Style::Headline { 2 } else { 1 }
}

/// The width of a text in pixels. In SVG it is no wider.
pub(super) fn width(text: &str, style: Style) -> f64 {
    let letters = glyphs(text).map(|(_, width)| width + strikes(style) - 1);
    letters.sum::<usize>() as f64
}

/// Calls `set` with each pixel of a text, counted from its top left corner.
pub(super) fn each_pixel(text: &str, style: Style, mut set: impl FnMut(usize, usize)) {
    let mut left = 0;
    for (glyph, width) in glyphs(text) {
        for y in 0..HEIGHT {
            for x in (0..glyph.get_width()).filter(|&x| glyph.get_pixel(x, y)) {
                for strike in 0..strikes(style) {
                    set(left + x + strike, y);
                }
            }
        }
        left += width + strikes(style) - 1;
    }
}
