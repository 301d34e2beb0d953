//! Numbers as whole ticks, so that the searches add and compare exactly.

use super::fraction::{common_denominator, greatest_common_divisor};
use crate::fault::Fallible;
use crate::refuse;

/// No total exceeds this many ticks, so every total is exact as an `f64` too.
pub(crate) const MOST_TICKS: f64 = 9e15;
/// Digits are added only while a total stays below this, where a tick is still above `f64` noise.
const FINEST_TICKS: f64 = 1e15;
/// More digits than this would overflow the power of ten.
const MOST_DIGITS: i32 = 300;
/// Reports print this many significant digits, and all of the whole part.
const PRINTED_DIGITS: i32 = 10;
/// The share by which a limit that was worked out in floating point may fall short of what is meant.
const NOISE: f64 = 1e-13;

/// Turns numbers into ticks. A tick is `parts / per_unit` of the user's unit.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Scale {
    per_unit: f64,
    exact: bool,
    #[cfg_attr(feature = "serde", serde(default = "one_part"))]
    parts: f64,
}

#[cfg(feature = "serde")]
fn one_part() -> f64 {
    1.0
}

/// Whether `ticks` is whole, but for the error of having been a decimal and of a product or two.
fn is_whole(ticks: f64) -> bool {
    (ticks - ticks.round()).abs() <= ticks * 2.0 * f64::EPSILON
}

fn floor(ticks: f64) -> i64 {
    if is_whole(ticks) {
        ticks.round() as i64
    } else {
        ticks as i64
    }
}

/// How far above `limit` a number may be that the user means by it: one that prints as `limit`.
fn allowance(limit: f64) -> f64 {
    if limit == 0.0 {
        return 0.0;
    }
    let last_digit = 10f64.powi(limit.log10().floor() as i32 + 1 - PRINTED_DIGITS);
    let allowance = if is_whole(limit / last_digit.min(1.0)) {
        last_digit / 2.0
    } else {
        limit * NOISE
    };
    allowance.min(0.5)
}

impl Scale {
    pub const WHOLE: Self = Self {
        per_unit: 1.0,
        exact: true,
        parts: 1.0,
    };

    /// A scale that holds all `numbers` exactly, as fractions or as decimals, or else the finest
    /// decimal one at which `total` fits. `what` names the numbers in the error.
    pub fn fit(
        numbers: impl Iterator<Item = f64> + Clone,
        total: f64,
        what: &str,
    ) -> Fallible<Self> {
        if total.is_nan() || total > MOST_TICKS {
            refuse!(
                "{what} can add up to {total:e}, which would overflow: \
                 totals go up to {MOST_TICKS:e}, so use a larger unit"
            );
        }
        let mut scale = Self::WHOLE;
        if let Some(per_unit) = common_denominator(numbers.clone(), total) {
            return Ok(Self { per_unit, ..scale });
        }
        let mut digits = 0;
        for number in numbers {
            while !is_whole(number * scale.per_unit) {
                digits += 1;
                let finer = 10f64.powi(digits);
                if total * finer > FINEST_TICKS || digits > MOST_DIGITS {
                    scale.exact = false;
                    return Ok(scale);
                }
                scale.per_unit = finer;
            }
        }
        Ok(scale)
    }

    /// The finest scale at which `total` fits, for numbers that are known to need rounding.
    pub fn finest(total: f64, what: &str) -> Fallible<Self> {
        let least = std::iter::once(f64::MIN_POSITIVE);
        let scale = Self::fit(least, total.max(f64::EPSILON), what)?;
        Ok(Self {
            exact: false,
            ..scale
        })
    }

    /// This scale, which was fitted to `numbers`, with the largest tick that holds them. They then
    /// have the same ticks in whatever unit they were given, so a search takes the same course.
    pub fn in_lowest_terms(self, numbers: impl Iterator<Item = f64>) -> Self {
        if !self.exact {
            return self;
        }
        let mut divisor = 0;
        for number in numbers {
            divisor = greatest_common_divisor(self.ticks(number), divisor);
            if divisor == 1 {
                break;
            }
        }
        Self {
            parts: divisor.max(1) as f64,
            ..self
        }
    }

    /// The scale of a mean of numbers in this one: of their sum, each times a weight and without its
    /// lowest `shift` bits, if the weights add up to `total`.
    pub fn of_mean(self, total: i64, shift: u32) -> Self {
        Self {
            per_unit: self.per_unit * total as f64,
            parts: self.parts * f64::from(shift).exp2(),
            exact: self.exact && shift == 0,
        }
    }

    #[inline]
    fn unrounded(self, number: f64) -> f64 {
        number * self.per_unit / self.parts
    }

    /// The nearest number of ticks.
    #[inline]
    pub fn ticks(self, number: f64) -> i64 {
        self.unrounded(number).round() as i64
    }

    /// The ticks of a cost or a time that the scale was fitted to. They round down, so that rounding
    /// takes no plan away, and a bound holds for the real numbers.
    #[inline]
    pub fn ticks_down(self, number: f64) -> i64 {
        if self.exact {
            self.ticks(number)
        } else {
            floor(self.unrounded(number))
        }
    }

    /// Like [`ticks_down`](Self::ticks_down), but rounded up.
    pub fn ticks_up(self, number: f64) -> i64 {
        let is_rounded = !self.exact && !is_whole(self.unrounded(number));
        self.ticks_down(number) + i64::from(is_rounded)
    }

    /// The most ticks that a budget or a deadline allows, and never more than any total. A total
    /// that prints as `limit` is allowed.
    pub fn ticks_within(self, limit: f64) -> i64 {
        let ticks = self.unrounded(limit);
        if ticks >= MOST_TICKS {
            return MOST_TICKS as i64;
        }
        // Added to the whole number, the allowance could be rounded up to a tick.
        let more = (ticks.fract() + self.unrounded(allowance(limit))) as i64;
        floor(ticks).max(ticks as i64 + more)
    }

    pub fn number(self, ticks: i64) -> f64 {
        ticks as f64 * self.parts / self.per_unit
    }

    /// The size of a tick, as a numerator and a denominator.
    pub fn tick(self) -> (f64, f64) {
        (self.parts, self.per_unit)
    }

    /// The size of a tick, if numbers had to be rounded to it.
    pub fn resolution(self) -> Option<f64> {
        (!self.exact).then(|| self.number(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(numbers: &[f64], total: f64) -> Fallible<Scale> {
        Scale::fit(numbers.iter().copied(), total, "the numbers")
    }

    #[test]
    fn three_tenths_fit_a_budget_of_three_tenths() {
        let scale = fitted(&[0.1, 5.0], 5.1).unwrap();
        assert_eq!(3 * scale.ticks(0.1), scale.ticks_within(0.3));
        assert_eq!(scale.ticks_within(0.299), 2);
        assert_eq!(scale.resolution(), None);
    }

    #[test]
    fn seconds_and_minutes_have_the_same_ticks() {
        let seconds = [40.0, 100.0, 20.0, 340.0];
        for per_second in [1.0, 1.0 / 60.0, 1.0 / 3600.0, 1000.0] {
            let times = seconds.map(|time| time * per_second);
            let scale = fitted(&times, times.iter().sum()).unwrap();
            let scale = scale.in_lowest_terms(times.into_iter());
            assert_eq!(times.map(|time| scale.ticks_down(time)), [2, 5, 1, 17]);
            assert_eq!(scale.ticks_within(120.0 * per_second), 6);
            assert_eq!(scale.resolution(), None);
        }
    }

    #[test]
    fn a_limit_allows_what_prints_as_it_and_no_more() {
        let thirds = fitted(&[1.0 / 3.0], 9.0).unwrap();
        assert_eq!(thirds.ticks_within(1.333_333_333), 4);
        assert_eq!(thirds.ticks_within(1.333_333_332), 3);
        assert_eq!(thirds.ticks_within(1.333_333_333_1), 3);
        assert_eq!(thirds.ticks_within(0.0), 0);
        for whole in [1_999_999_999, 8_999_999_999_999_999] {
            assert_eq!(Scale::WHOLE.ticks_within(whole as f64), whole);
        }
        assert_eq!(thirds.ticks_within(f64::INFINITY), MOST_TICKS as i64);
        assert_eq!(thirds.ticks_within(f64::MAX), MOST_TICKS as i64);
    }

    #[test]
    fn numbers_without_end_are_rounded_and_say_so() {
        let root = 3f64.sqrt();
        let scale = fitted(&[root], 1e6).unwrap();
        assert_eq!(scale.resolution(), Some(1e-9));
        assert_eq!(scale.ticks(root), 1_732_050_808);
        assert_eq!(scale.ticks_down(root), 1_732_050_807);
        assert_eq!(scale.ticks_up(root), 1_732_050_808);
        assert_eq!(scale.ticks_down(0.3), scale.ticks_up(0.3));
    }

    #[test]
    fn a_total_that_would_overflow_is_refused() {
        let fault = fitted(&[1e300], 1e300).unwrap_err();
        assert!(fault.message.contains("totals go up to 9e15"));
    }
}
