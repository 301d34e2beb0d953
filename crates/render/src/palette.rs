//! The one palette of every picture. The hues are Okabe and Ito's, which colour-blind readers can
//! tell apart, and time is shown by lightness, which needs no hue at all.

use spreadlab_puzzle::figure::{Kind, Spot};

/// A colour, as its position in [`colours`].
pub(crate) type Ink = u8;

pub(crate) const PAPER: Ink = 0;
pub(crate) const TEXT: Ink = 1;
pub(crate) const BLOCKED: Ink = 2;
/// Not reached so far, or in a cover, not at all.
pub(crate) const WAITING: Ink = 3;
pub(crate) const SAFE: Ink = 4;
pub(crate) const NEW_WALL: Ink = 5;
pub(crate) const OLD_WALL: Ink = 6;
pub(crate) const SOURCE: Ink = 7;
pub(crate) const PROTECTED: Ink = 8;
pub(crate) const LINK: Ink = 9;
/// Reached, but after the time that matters.
pub(crate) const LATER: Ink = 10;
/// A target or a protected place for which the spread ends badly.
pub(crate) const ALARM: Ink = 11;
/// One of very many links.
pub(crate) const FAINT_LINK: Ink = 12;

/// The colours of the inks above, in their order.
const FIXED: [u32; 13] = [
    0xffffff, 0x1a1a1a, 0x555555, 0xececec, 0xc9e6f8, 0x004c99, 0x000000, 0x7a1400, 0x009e73,
    0xa8a8a8, 0xd6d1cc, 0x5e0a5a, 0xe0e0e0,
];
/// How many of the map's own codes can be told apart.
pub(crate) const TONES: usize = 4;
/// The inks that show those codes, each with its further tones.
const TONED: [(Ink, [u32; TONES - 1]); 3] = [
    (BLOCKED, [0x3f4d5a, 0x615c55, 0x383838]),
    (WAITING, [0xf8f8f8, 0xe2e6e0, 0xf2eee2]),
    (SAFE, [0xe0f0fb, 0xcfe9e6, 0xf1f7fc]),
];

/// The hues of a spread. A cover uses one for each site's area, and the other questions the first.
const SPREADS: [u32; 5] = [0xd55e00, 0x0072b2, 0x009e73, 0xcc79a7, 0xe6b800];
pub(crate) const HUES: u8 = SPREADS.len() as u8;
/// The steps in which a hue fades with time.
pub(crate) const SHADES: u8 = 24;
/// The grey of the first and of the last shade. They are the same for each hue, and darker than
/// what is safe or late, so that a print without colour still shows the times.
const GREYS: [f64; 2] = [105.0, 195.0];

/// The chance of being reached has a hue of its own after those, which fades further.
pub(crate) const CHANCE_HUE: u8 = HUES;
const CHANCE_GREYS: [f64; 2] = [108.0, 210.0];
/// The hue of a band of time that is too late to count.
pub(crate) const GREY_HUE: u8 = HUES + 1;
const GREY: u32 = 0x808080;

/// One shade of a hue, each counted from 0.
pub(crate) const fn shade(hue: u8, shade: u8) -> Ink {
    (FIXED.len() + TONED.len() * (TONES - 1)) as u8 + hue * SHADES + shade
}

/// The ink of a place that is reached after `share` of the whole time.
pub(crate) fn reached(hue: u8, share: f64) -> Ink {
    let last = SHADES - 1;
    shade(hue, ((share * f64::from(last)).round() as u8).min(last))
}

/// The ink of one of `bands` bands of time, counted from 0.
pub(crate) fn band(hue: u8, band: usize, bands: usize) -> Ink {
    reached(hue, band as f64 / (bands.max(2) - 1) as f64)
}

/// An ink in one of its tones, if it has any. The tone 0 is the ink itself.
pub(crate) fn toned(ink: Ink, tone: usize) -> Ink {
    match TONED.iter().position(|&(own, _)| own == ink) {
        Some(row) if tone > 0 => (FIXED.len() + row * (TONES - 1) + tone - 1) as Ink,
        _ => ink,
    }
}

/// The ink of a cell of a puzzle whose clock stops at `end`.
pub(crate) fn of_spot(Spot { kind, second }: Spot, end: u32) -> Ink {
    /// Digits would be hard to read on the shades before this share.
    const DARKEST: f64 = 0.6;
    match (kind, second) {
        (Kind::Wall, _) => BLOCKED,
        (Kind::NewWall, _) => NEW_WALL,
        (Kind::Virus, _) => SOURCE,
        (Kind::Safe, _) => SAFE,
        (Kind::Late | Kind::Missed, _) | (Kind::Inactive, None) => WAITING,
        (Kind::Reached | Kind::Inactive, _) => {
            let share = f64::from(second.unwrap_or(0)) / f64::from(end.max(1));
            reached(0, DARKEST + (1.0 - DARKEST) * share)
        }
    }
}

/// Red, green and blue for each ink.
pub(crate) fn colours() -> Vec<[u8; 3]> {
    let mut colours = Vec::from(FIXED.map(channels));
    colours.extend(TONED.iter().flat_map(|(_, tones)| tones.map(channels)));
    let hues = SPREADS.map(|hue| (hue, GREYS));
    let others = [(SPREADS[0], CHANCE_GREYS), (GREY, GREYS)];
    for (hue, [first, last]) in hues.into_iter().chain(others) {
        for shade in 0..SHADES {
            let share = f64::from(shade) / f64::from(SHADES - 1);
            colours.push(with_grey(channels(hue), first + share * (last - first)));
        }
    }
    colours
}

fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// The grey that a colour prints as, from 0 to 255: its luma.
pub(crate) fn grey([red, green, blue]: [u8; 3]) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

/// A colour, mixed with black or with white until it prints as the `wanted` grey.
fn with_grey(colour: [u8; 3], wanted: f64) -> [u8; 3] {
    let own = grey(colour);
    let towards = if wanted < own { 0.0 } else { 255.0 };
    let share = (wanted - own) / (towards - own);
    colour.map(|channel| (f64::from(channel) * (1.0 - share) + towards * share).round() as u8)
}

/// Each ink as `#rrggbb`.
#[derive(serde::Serialize)]
pub(crate) struct CssColours(Vec<String>);

impl CssColours {
    pub fn new() -> Self {
        let css = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        Self(colours().into_iter().map(css).collect())
    }

    pub fn of(&self, ink: Ink) -> &str {
        &self.0[usize::from(ink)]
    }
}
