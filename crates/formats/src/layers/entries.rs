//! The numbers of a layer while they are read place by place.

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::{Map, refuse};
use spreadlab_shapes::Point;

use super::zones::ZoneNames;
use crate::geo::ground::off_the_map;
use crate::sets::gathered::listed;
use crate::text::number::Numbers;

/// What becomes of several points on one place.
#[derive(Clone, Copy, Debug, Default)]
pub enum Repeats {
    /// They must have the same number, as costs and delays must.
    #[default]
    Agree,
    /// They are added up, as people are.
    Add {
        /// The number of a place that has no point.
        elsewhere: f64,
    },
}

/// What the fields of a layer hold.
pub(crate) enum Meaning {
    Numbers(Repeats),
    Zones(ZoneNames),
}

impl Meaning {
    pub fn repeats(&self) -> Repeats {
        match self {
            Self::Numbers(repeats) => *repeats,
            Self::Zones(_) => Repeats::Agree,
        }
    }

    pub fn is_zones(&self) -> bool {
        matches!(self, Self::Zones(_))
    }

    /// The number that a field of a table stands for.
    pub fn read(&mut self, numbers: &mut Numbers, field: &str, line: usize) -> Fallible<f64> {
        match self {
            Self::Numbers(_) => numbers.read_or_missing(field, line),
            Self::Zones(names) => Ok(names.number(field)),
        }
    }

    /// Refuses a second entry for `what` that differs from the first.
    pub fn check_same(&self, what: &str, earlier: f64, number: f64) -> Fallible<()> {
        if earlier.is_nan() || earlier == number {
            return Ok(());
        }
        let [number, earlier] = [number, earlier].map(|number| match self {
            Self::Numbers(_) => number.to_string(),
            Self::Zones(names) => names.name(number),
        });
        refuse!("{what} has {number} here, and {earlier} earlier")
    }
}

pub(super) struct Entries<'a> {
    map: &'a Map,
    pub meaning: &'a mut Meaning,
    numbers: Vec<f64>,
    points: usize,
    /// How many points are off the map, and the first of them.
    off_map: Option<(usize, Point)>,
    /// The points that were to be added up, and have no number.
    blank: usize,
}

impl<'a> Entries<'a> {
    pub fn new(map: &'a Map, meaning: &'a mut Meaning) -> Self {
        Self {
            map,
            meaning,
            numbers: vec![f64::NAN; map.layer_len()],
            points: 0,
            off_map: None,
            blank: 0,
        }
    }

    pub fn set(&mut self, index: usize, number: f64) -> Fallible<()> {
        let earlier = self.numbers[index];
        self.meaning.check_same("this place", earlier, number)?;
        self.numbers[index] = number;
        Ok(())
    }

    /// Replaces a number. Returns whether there was another.
    pub fn overwrite(&mut self, index: usize, number: f64) -> bool {
        let earlier = std::mem::replace(&mut self.numbers[index], number);
        !earlier.is_nan() && earlier != number
    }

    pub fn point(&mut self, index: usize, number: f64) -> Fallible<()> {
        self.points += 1;
        let sum = &mut self.numbers[index];
        match self.meaning.repeats() {
            Repeats::Agree => return self.set(index, number),
            Repeats::Add { .. } if number < 0.0 => {
                refuse!("{number} cannot be added up, as it is below 0")
            }
            Repeats::Add { .. } if number.is_nan() => self.blank += 1,
            Repeats::Add { .. } if sum.is_nan() => *sum = number,
            Repeats::Add { .. } => *sum = decimal_sum(*sum, number),
        }
        Ok(())
    }

    pub fn point_off_the_map(&mut self, point: Point) {
        self.off_map.get_or_insert((0, point)).0 += 1;
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> Fallible<Vec<f64>> {
        if let Some((count, first @ [x, y])) = self.off_map {
            if self.points == 0 {
                return Err(off_the_map(first));
            }
            let all = count + self.points;
            warnings.push(format!(
                "left out as off the map: {count} of its {all} points, such as {x}, {y}"
            ));
        }
        let Repeats::Add { elsewhere } = self.meaning.repeats() else {
            return Ok(self.numbers);
        };
        if self.blank > 0 {
            warnings.push(format!(
                "left out for lack of a number: {} of its points",
                self.blank
            ));
        }
        let is_lost = |&index: &usize| self.numbers[index] > 0.0 && self.map.place(index).is_none();
        let lost = Vec::from_iter((0..self.numbers.len()).filter(is_lost));
        if !lost.is_empty() {
            let sum = lost
                .iter()
                .map(|&index| self.numbers[index])
                .fold(0.0, decimal_sum);
            warnings.push(format!(
                "left out as blocked, nodata or outside the largest part: a value of {sum} at {}",
                listed(self.map, &lost)
            ));
        }
        if self.points > 0 {
            for number in self.numbers.iter_mut().filter(|number| number.is_nan()) {
                *number = elsewhere;
            }
        }
        Ok(self.numbers)
    }
}

/// A sum to 15 digits, so that 0.1 and 0.2 make 0.3, which needs no rounding later.
fn decimal_sum(first: f64, second: f64) -> f64 {
    let sum = first + second;
    if sum.fract() == 0.0 {
        return sum;
    }
    format!("{sum:.14e}").parse().unwrap_or(sum)
}
