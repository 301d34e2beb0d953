//! Numbers, counts and users' text as people read them.

/// From here on, the whole part alone has all the significant digits that are shown.
const ALL_WHOLE: f64 = 1e9;

/// `number` to ten significant digits, but with every digit of its whole part. This hides the noise
/// of binary fractions: 3 cells of 0.1 ha are 0.3 ha.
pub(crate) fn rounded(number: f64) -> f64 {
    if number.abs() < ALL_WHOLE {
        // The standard library rounds exactly in base ten only when it formats.
        format!("{number:.9e}").parse().unwrap_or(number)
    } else {
        number.round()
    }
}

/// A number with at most ten significant digits, but every digit of its whole part.
pub fn number(number: f64) -> String {
    rounded(number).to_string()
}

/// A number as people read it. One of a few digits stays as it is, as it may be the user's own. Any
/// other gets four significant digits, but every digit of its whole part.
pub fn figure(exact: f64) -> String {
    figure_by(exact, f64::round)
}

/// The same for a time by which something is reached. It is rounded up, so that it stays true, and
/// can be asked for again.
pub fn deadline(exact: f64) -> String {
    figure_by(exact, f64::ceil)
}

/// A figure that is rounded by `round`, so that a bound can stay one.
pub(crate) fn figure_by(exact: f64, round: fn(f64) -> f64) -> String {
    const DIGITS: i32 = 4;
    let exact = rounded(exact);
    let has_few_digits = format!("{exact:.5e}").parse() == Ok(exact);
    if has_few_digits || !exact.is_normal() {
        return exact.to_string();
    }
    let decimals = (DIGITS - 1 - exact.abs().log10().floor() as i32).clamp(0, f64::MAX_10_EXP);
    let steps = 10f64.powi(decimals);
    number(round(exact * steps) / steps)
}

/// A figure and its unit, which may be empty.
pub fn with_unit(figure: String, unit: &str) -> String {
    if unit.is_empty() {
        figure
    } else {
        format!("{figure} {unit}")
    }
}

/// An estimate, to five significant digits but every digit of its whole part.
pub fn about(estimate: f64) -> String {
    const ALL_WHOLE: f64 = 1e4;
    if estimate.abs() < ALL_WHOLE {
        number(format!("{estimate:.4e}").parse().unwrap_or(estimate))
    } else {
        number(estimate.round())
    }
}

/// A part of a whole, to a tenth of a percent. Only the whole is 100%, and only nothing is 0%.
pub(crate) fn percent(part: f64, whole: f64) -> String {
    // Two sums of the same numbers may differ in their last bits.
    let is_whole = rounded(part) >= rounded(whole);
    if is_whole || part <= 0.0 {
        return if is_whole { "100%" } else { "0%" }.to_owned();
    }
    format!("{:.1}%", (100.0 * part / whole).clamp(0.1, 99.9))
}

/// A count with its noun, such as `1 wall` or `3 walls`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Text that stays text in HTML and XML.
pub fn escaped(text: &str) -> String {
    /// XML allows these neither plain nor escaped.
    const NONCHARACTERS: [char; 2] = ['\u{fffe}', '\u{ffff}'];
    html_escape::encode_double_quoted_attribute(text).replace(NONCHARACTERS, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_ten_digits_and_all_of_its_whole_part() {
        assert_eq!(number(3.0 * 0.1), "0.3");
        assert_eq!(number(200.0 / 3.0), "66.66666667");
        assert_eq!(number(2e-7 / 3.0), "0.00000006666666667");
        assert_eq!(number(123_456_789_012.6), "123456789013");
    }

    #[test]
    fn a_figure_has_four_digits_unless_it_is_short_or_whole() {
        let figures = [641.221_915_1, 1234.56, 1_449_561.37, 2e-7 / 3.0, 0.1 * 3.0].map(figure);
        assert_eq!(
            figures,
            ["641.2", "1234.56", "1449561", "0.00000006667", "0.3"]
        );
        assert_eq!(figure_by(641.221_915_1, f64::ceil), "641.3");
    }

    #[test]
    fn markup_is_escaped_and_what_xml_forbids_is_replaced() {
        assert_eq!(
            escaped("<a b=\"c\">&'\u{ffff}"),
            "&lt;a b=&quot;c&quot;&gt;&amp;'\u{fffd}"
        );
    }
}
