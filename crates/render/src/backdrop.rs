//! A raster's own codes, such as fuels or land cover, as tones of the places that show no time.

use spreadlab_core::Map;
use spreadlab_core::internal::map::{Classes, data};

use crate::palette::TONES;
use crate::words::number;

/// More codes than this, or any with a fraction, are measurements, and not classes.
const MOST_CLASSES: usize = 40;

pub(crate) struct Backdrop<'a> {
    of_cell: &'a [u16],
    pub open: Tones,
    pub blocked: Tones,
}

/// The commonest classes each have a tone, and the others share the last.
pub(crate) struct Tones {
    /// For each class, and then for the cells without data.
    of_class: Vec<usize>,
    /// What each tone stands for.
    pub names: Vec<String>,
}

impl<'a> Backdrop<'a> {
    /// `None` if the map has no classes.
    pub fn of(map: &'a Map) -> Option<Self> {
        let Classes { codes, of_cell } = data(map).provenance.codes.classes.as_ref()?;
        let are_whole = codes.iter().all(|code| code.fract() == 0.0);
        if !are_whole || codes.len() > MOST_CLASSES || of_cell.len() != map.layer_len() {
            return None;
        }
        let mut open = vec![0; codes.len() + 1];
        let mut blocked = open.clone();
        for (&class, &is_open) in of_cell.iter().zip(&data(map).open) {
            let counts = if is_open { &mut open } else { &mut blocked };
            counts[usize::from(class).min(codes.len())] += 1;
        }
        Some(Self {
            of_cell,
            open: Tones::new(codes, &open),
            blocked: Tones::new(codes, &blocked),
        })
    }

    /// The tone of an index of the map.
    pub fn tone(&self, index: usize, is_open: bool) -> usize {
        let Tones { of_class, .. } = if is_open { &self.open } else { &self.blocked };
        of_class[usize::from(self.of_cell[index]).min(of_class.len() - 1)]
    }
}

impl Tones {
    fn new(codes: &[f64], counts: &[usize]) -> Self {
        let mut classes: Vec<usize> = (0..counts.len()).filter(|&at| counts[at] > 0).collect();
        classes.sort_by_key(|&class| std::cmp::Reverse(counts[class]));
        let mut of_class = vec![TONES - 1; counts.len()];
        let mut names = Vec::new();
        for (tone, &class) in classes.iter().take(TONES).enumerate() {
            of_class[class] = tone;
            names.push(match codes.get(class) {
                _ if tone == TONES - 1 && classes.len() > TONES => "others".to_owned(),
                Some(&code) => number(code),
                None => "no data".to_owned(),
            });
        }
        Self { of_class, names }
    }
}
