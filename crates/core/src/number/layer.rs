//! A number for each place: its value, the cost of a wall on it, or its delay.

use std::borrow::Cow;

use crate::fault::{Fallible, Fault};
use crate::map::{Map, Place};
use crate::refuse;

/// A number for each cell or node of a map, in the order of [`Place::index`]. NaN marks a missing
/// entry, which is an error only where a question needs it.
///
/// ```
/// # use spreadlab_core as spreadlab;
/// let values = spreadlab::Layer::new(vec![5.0, f64::NAN]).named("homes").fill(0.0);
/// assert_eq!(values.numbers(), [5.0, 0.0]);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layer {
    name: Option<String>,
    numbers: Vec<f64>,
    labels: Vec<String>,
}

impl Layer {
    /// A layer of [`Map::layer_len`] numbers.
    pub fn new(numbers: Vec<f64>) -> Self {
        Self {
            name: None,
            numbers,
            labels: Vec::new(),
        }
    }

    /// Names the layer in error messages, for instance after its file.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.to_owned());
        self
    }

    /// Names the numbers 0, 1, 2 and so on, for a layer of zones.
    ///
    /// ```
    /// # use spreadlab_core as spreadlab;
    /// let zones = spreadlab::Layer::new(vec![0.0, 0.0, 1.0]).labels(["North", "South"]);
    /// assert_eq!(zones.label(1.0), Some("South"));
    /// ```
    #[must_use]
    pub fn labels(mut self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.labels = labels.into_iter().map(Into::into).collect();
        self
    }

    /// The name that [`labels`](Self::labels) gave a number.
    pub fn label(&self, number: f64) -> Option<&str> {
        let at = number as usize;
        let label = self.labels.get(at).filter(|_| at as f64 == number);
        label.map(String::as_str)
    }

    /// Gives every missing entry this number.
    #[must_use]
    pub fn fill(mut self, number: f64) -> Self {
        for entry in &mut self.numbers {
            if entry.is_nan() {
                *entry = number;
            }
        }
        self
    }

    /// The entries.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// The entry of a place, if it is a number, 0 or more.
    pub(crate) fn usable(&self, place: Place) -> Option<f64> {
        let number = self.numbers.get(place.index()).copied();
        number.filter(|number| (0.0..f64::INFINITY).contains(number))
    }

    /// The same layer with 0 for each of `places` that has no usable entry.
    pub(crate) fn zero_where_lacking(&self, places: &[Place]) -> Cow<'_, Self> {
        let mut layer = Cow::Borrowed(self);
        for &place in places {
            if self.usable(place).is_none() && place.index() < self.numbers.len() {
                layer.to_mut().numbers[place.index()] = 0.0;
            }
        }
        layer
    }

    /// `fault` with this layer's name as its file.
    pub(crate) fn blamed_for(&self, fault: Fault) -> Fault {
        match &self.name {
            Some(name) => fault.in_file(name),
            None => fault,
        }
    }

    /// The entries of the places that are `needed`, checked, and 0 elsewhere. `what` is one entry's
    /// name.
    pub(crate) fn needed(
        &self,
        map: &Map,
        what: &str,
        needed: impl Fn(Place) -> bool,
    ) -> Fallible<Vec<f64>> {
        let numbers = checked(&self.numbers, map, what, needed);
        numbers.map_err(|fault| self.blamed_for(fault))
    }
}

fn checked(
    given: &[f64],
    map: &Map,
    what: &str,
    needed: impl Fn(Place) -> bool,
) -> Fallible<Vec<f64>> {
    let size = map.layer_len();
    if given.len() != size {
        refuse!(
            "the {what}s have {} entries, but the map has {size}",
            given.len()
        );
    }
    let mut numbers = vec![0.0; size];
    for place in map.places().filter(|&place| needed(place)) {
        let number = given[place.index()];
        if number.is_nan() {
            let name = map.name(place);
            refuse!(option: "fill", "{name} has no {what}; add one, or fill the gaps (--fill N)");
        }
        if number < 0.0 || number.is_infinite() {
            let name = map.name(place);
            refuse!("the {what} of {name} is {number}, but it must be a number, 0 or more");
        }
        numbers[place.index()] = number;
    }
    Ok(numbers)
}
