//! A scene as characters. Letters carry all the meaning, and colour only helps.

use std::fmt::Write;
use std::ops::Range;

use spreadlab_formats::internal::schema::Command;

use crate::legend::Entry;
use crate::palette::{self, Ink};
use crate::role::Role;
use crate::scene::{AT_THE_END, Scene};
use crate::words::number;

/// No terminal is taken to be narrower than this.
const LEAST_WIDTH: usize = 8;
/// A map with more rows than this is scaled down, however narrow it is.
const MOST_ROWS: usize = 256;
/// A map that is scaled down is at most this many lines tall.
const MOST_LINES: usize = 64;
/// A character is about this many times as tall as it is wide.
const ASPECT: usize = 2;

/// A ground is dark if its red and twice its green are less than this.
const DARK: u32 = 330;
/// The terminal's codes for the colour of letters.
const WHITE_LETTERS: u8 = 97;
const BLACK_LETTERS: u8 = 30;

pub(crate) fn draw(scene: &Scene, width: usize, colour: bool) -> String {
    let Some((rows, columns)) = scene.subject.map.shape() else {
        return "Only a grid can be drawn in the terminal; --out FILE.html shows any map.\n"
            .to_owned();
    };
    let fit = Fit::new(scene, rows, columns, width.max(LEAST_WIDTH));
    let brush = Brush(colour.then(palette::colours));
    let mut text = String::new();
    for top in (0..rows).step_by(fit.down) {
        let mut line = String::new();
        for left in (0..columns).step_by(fit.across) {
            let block = Block {
                rows: top..rows.min(top + fit.down),
                columns: left..columns.min(left + fit.across),
            };
            let index = block.representative(&scene.view.roles, columns);
            line += &brush.paint(&fit.cell(scene, index), scene.ink(index, AT_THE_END));
        }
        _ = writeln!(text, "{}", line.trim_end());
    }
    _ = writeln!(text, "{}", legend(scene, &fit, &brush));
    let Fit { down, across, .. } = fit;
    if down > 1 {
        _ = writeln!(text, "Each character is {down} rows by {across} columns.");
    }
    text
}

/// The walls of a simulation without scenarios all have the letter of one that stands.
fn shown_as(scene: &Scene, role: Role) -> Role {
    let is_replay = scene.subject.outcome.is_none() && scene.top_chance.is_none();
    if is_replay && role.is_wall() {
        Role::OldWall
    } else {
        role
    }
}

/// How a grid fits the terminal. Times are written out if they fit. Failing that a cell gets a
/// letter, and failing that, a share of one.
struct Fit {
    /// The rows that one character stands for.
    down: usize,
    /// The columns that it stands for.
    across: usize,
    /// The width of the longest time, if times are written out.
    digits: Option<usize>,
    /// What follows each cell.
    gap: &'static str,
}

impl Fit {
    fn new(scene: &Scene, rows: usize, columns: usize, width: usize) -> Self {
        if columns > width || rows > MOST_ROWS {
            let across = columns
                .div_ceil(width)
                .max(rows.div_ceil(ASPECT * MOST_LINES));
            return Self {
                down: ASPECT * across,
                across,
                digits: None,
                gap: "",
            };
        }
        let mut fit = Self {
            down: 1,
            across: 1,
            digits: None,
            gap: "",
        };
        if 2 * columns > width {
            return fit;
        }
        fit.gap = " ";
        let times_matter = match scene.subject.command() {
            Command::Contain => false,
            Command::Cover | Command::Simulate => true,
        };
        if times_matter {
            let times = (0..rows * columns).filter_map(|index| scene.subject.arrival(index));
            let digits = times.map(|time| number(time).len()).max().unwrap_or(1);
            if columns * (digits + fit.gap.len()) <= width {
                fit.digits = Some(digits);
            }
        }
        fit
    }

    fn cell(&self, scene: &Scene, index: usize) -> String {
        let role = shown_as(scene, scene.view.roles[index]);
        let place = scene
            .subject
            .map
            .place(index)
            .filter(|_| role == Role::Reached);
        let shown = match scene.subject.arrival(index) {
            _ if let Some((risk, place)) = scene.view.spread.risk.as_ref().zip(place) => {
                ((risk.chance(place) * 10.0) as u8).min(9).to_string()
            }
            Some(time) if role.says_reached() && self.digits.is_some() => number(time),
            _ => role.look().letter.to_string(),
        };
        let width = self.digits.unwrap_or(1);
        format!("{shown:>width$}{}", self.gap)
    }
}

/// The cells that one character stands for.
struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Block {
    /// A cell with a mark if there is one, and otherwise one of the commonest role.
    fn representative(&self, roles: &[Role], map_columns: usize) -> usize {
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        struct Tally {
            count: usize,
            last: usize,
        }
        let mut tallies = [Tally::default(); Role::ALL.len()];
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                let index = row * map_columns + column;
                let tally = &mut tallies[roles[index] as usize];
                tally.count += 1;
                tally.last = index;
            }
        }
        for role in Role::ALL.into_iter().rev() {
            let tally = tallies[role as usize];
            if tally.count > 0 && role.look().mark.is_some() {
                return tally.last;
            }
        }
        tallies.iter().max().map_or(0, |commonest| commonest.last)
    }
}

/// The palette, if colour is wanted.
pub(super) struct Brush(pub Option<Vec<[u8; 3]>>);

impl Brush {
    pub fn paint(&self, text: &str, ground: Ink) -> String {
        let Some(colours) = &self.0 else {
            return text.to_owned();
        };
        let [red, green, blue] = colours[usize::from(ground)];
        let is_dark = u32::from(red) + 2 * u32::from(green) < DARK;
        let letters = if is_dark {
            WHITE_LETTERS
        } else {
            BLACK_LETTERS
        };
        format!("\x1b[{letters};48;2;{red};{green};{blue}m{text}\x1b[0m")
    }
}

fn legend(scene: &Scene, fit: &Fit, brush: &Brush) -> String {
    let mut entries = Vec::new();
    for Entry { role, label, .. } in scene.legend(&scene.view) {
        let role = if fit.digits.is_some() && role.says_reached() {
            Role::Reached
        } else {
            shown_as(scene, role)
        };
        let look = role.look();
        let (sample, label) = match role {
            Role::Reached if scene.top_chance.is_some() => {
                ('7', "the chance of being reached, in whole tenths")
            }
            Role::Reached if fit.digits.is_some() => ('7', "the time of arrival"),
            Role::Reached | Role::Later | Role::Unreached | Role::Blocked => {
                (look.letter, look.name)
            }
            Role::Safe if scene.top_chance.is_none() => (look.letter, look.name),
            Role::OldWall => (look.letter, look.name),
            _ => (look.letter, label.as_str()),
        };
        let sample = brush.paint(&sample.to_string(), look.ink);
        let entry = format!("{sample} {label}");
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries.join("   ")
}
