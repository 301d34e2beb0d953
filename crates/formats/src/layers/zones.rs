//! The names in a layer of zones, while they are read.

use indexmap::IndexSet;
use spreadlab_core::Layer;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use crate::text::header::{is_bookkeeping, simplified};
use crate::text::number::plain;

/// Each name stands for a number: its position among those that have been met.
#[derive(Default)]
pub(crate) struct ZoneNames(IndexSet<String>);

impl ZoneNames {
    /// The number of a zone. An empty field names none. `NA` may well be a region.
    pub fn number(&mut self, name: &str) -> f64 {
        match name.trim() {
            "" => f64::NAN,
            name => self.0.insert_full(name.to_owned()).0 as f64,
        }
    }

    /// The name of a number, for a message.
    pub fn name(&self, number: f64) -> String {
        let name = self
            .0
            .get_index(number as usize)
            .filter(|_| !number.is_nan());
        name.map_or("no zone".to_owned(), |name| quoted(name))
    }

    /// The layer of these `numbers`, with the zones in the order of their names. A raster has none.
    pub fn layer(self, mut numbers: Vec<f64>) -> Layer {
        let mut sorted = self.0.clone();
        let key = |name: &str| (plain(name).unwrap_or(f64::INFINITY), name.to_lowercase());
        sorted.sort_by(|a, b| {
            let (a, b) = (key(a), key(b));
            a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
        });
        let ranks = Vec::from_iter(self.0.iter().filter_map(|name| sorted.get_index_of(name)));
        if !ranks.is_empty() {
            for number in numbers.iter_mut().filter(|number| !number.is_nan()) {
                *number = ranks[*number as usize] as f64;
            }
        }
        Layer::new(numbers).labels(sorted)
    }
}

/// Which of some columns or attributes holds the zones, if the user names none.
pub(super) fn choose(names: &[&str]) -> Fallible<usize> {
    let among = |fits: &dyn Fn(&str) -> bool| match Vec::from_iter(
        (0..names.len()).filter(|&at| fits(names[at])),
    )[..]
    {
        [only] => Some(only),
        _ => None,
    };
    let chosen = among(&|_| true)
        .or_else(|| among(&|name| !is_bookkeeping(name)))
        .or_else(|| among(&|name| simplified(name) == "zone"));
    match (chosen, names) {
        (Some(at), _) => Ok(at),
        (None, []) => refuse!("it has nothing to call its zones by"),
        (None, _) => refuse!(
            "the zones could be any of {}; choose one, as in FILE:NAME",
            quoted(&names.join(", "))
        ),
    }
}
