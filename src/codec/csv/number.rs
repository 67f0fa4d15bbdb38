//! Numbers as spreadsheets show them: `1.234,5`, `$1,234.50`, `(12)`, `7%` and `TRUE`.

use crate::types::Number;

/// What spreadsheets, R, pandas and databases write for no value. Letter case does not matter.
const MISSING: &[&str] = &["na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none"];
const CURRENCIES: &[char] = &['$', '€', '£', '¥', '₹'];
/// The thousands separators that are never decimal marks.
const GROUPERS: &[char] = &[' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’'];

/// A decimal mark. The other one may separate thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

pub const MARKS: &[(Mark, &str)] = &[(Mark::Point, "."), (Mark::Comma, ",")];

impl Mark {
    /// The decimal mark, and the thousands separator.
    fn signs(self) -> (char, char) {
        if self == Mark::Point { ('.', ',') } else { (',', '.') }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Missing,
    Text,
    /// The same number with either mark.
    Plain,
    /// A number with this mark alone.
    Marked(Mark),
    /// Another number with each mark, as `1,234` is.
    Ambiguous,
}

impl Kind {
    pub fn is_number(self) -> bool {
        !matches!(self, Kind::Missing | Kind::Text)
    }
}

pub fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `whole` is digits in groups of three, or of two and three as India has them.
fn is_grouped(whole: &str, thousands: char) -> bool {
    let grouper = whole.chars().find(|c| *c == thousands || GROUPERS.contains(c));
    let Some(grouper) = grouper.filter(|_| !whole.starts_with('0')) else { return false };
    let groups: Vec<_> = whole.split(grouper).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    groups.iter().all(|group| is_digits(group))
        && (1..=3).contains(&first.len())
        && middle.iter().all(|group| group.len() == 3 || (group.len() == 2 && grouper == ','))
        && last.len() == 3
}

/// Whether the number is negative, and what is left without its sign and its currency.
fn unsigned(cell: &str) -> (bool, &str) {
    fn bare(text: &str) -> &str {
        text.trim().trim_matches(CURRENCIES).trim()
    }
    let cell = bare(cell);
    let in_brackets = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match in_brackets.or_else(|| cell.strip_prefix(['-', '−'])).or_else(|| cell.strip_suffix('-')) {
        Some(rest) => (true, bare(rest)),
        None => (false, bare(cell.strip_prefix('+').unwrap_or(cell))),
    }
}

/// The cell as Rust would write it, if it has the digits of a number.
fn normalize(cell: &str, mark: Mark) -> Option<String> {
    let (decimal, thousands) = mark.signs();
    let (is_negative, body) = unsigned(cell);
    let (mantissa, exponent) = match body.strip_suffix('%') {
        Some(percent) => (percent.trim_end(), Some("-2")),
        None => body.split_once(['e', 'E']).map_or((body, None), |(left, right)| (left, Some(right))),
    };
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let may_group = !body.contains(['e', 'E']);
    let is_whole = is_digits(whole) || (may_group && is_grouped(whole, thousands));
    if !is_whole || !is_digits(fraction) || mantissa.ends_with(',') {
        return None;
    }
    let mut plain = String::with_capacity(cell.len() + 4);
    plain.extend(is_negative.then_some('-'));
    plain.extend(whole.chars().filter(char::is_ascii_digit));
    if !fraction.is_empty() {
        plain.extend([".", fraction]);
    }
    plain.extend(exponent.into_iter().flat_map(|exponent| ["e", exponent]));
    Some(plain)
}

/// Integers stay exact, for the types of 64 bits.
fn parse_plain(text: &str) -> Option<Number> {
    let float: f64 = text.parse().ok()?;
    let is_large = float.abs() >= (1u64 << f64::MANTISSA_DIGITS) as f64;
    is_large.then(|| Number::from_decimal(text)).flatten().or(Some(Number::Float(float)))
}

pub fn parse(cell: &str, mark: Mark) -> Option<Number> {
    let plain = (mark == Mark::Point || !cell.contains('.')).then(|| parse_plain(cell)).flatten();
    plain.or_else(|| parse_plain(&normalize(cell, mark)?)).or_else(|| {
        let truth = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(cell))?;
        Some(Number::Int(truth as i64))
    })
}

/// `markers` are the user's further words for no value.
pub fn is_missing(cell: &str, markers: &[String]) -> bool {
    cell.is_empty()
        || MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
        || markers.iter().any(|marker| marker == cell)
}

pub fn classify(cell: &str, markers: &[String]) -> Kind {
    if is_missing(cell, markers) {
        return Kind::Missing;
    }
    // Most cells are settled here: a point that three digits do not follow separates no thousands.
    if cell.parse::<f64>().is_ok() {
        match cell.bytes().rposition(|byte| byte == b'.') {
            None => return Kind::Plain,
            Some(point) if point + 4 != cell.len() => return Kind::Marked(Mark::Point),
            Some(_) => {}
        }
    }
    match (parse(cell, Mark::Point), parse(cell, Mark::Comma)) {
        (None, None) => Kind::Text,
        (Some(_), None) => Kind::Marked(Mark::Point),
        (None, Some(_)) => Kind::Marked(Mark::Comma),
        (Some(one), Some(other)) if one == other => Kind::Plain,
        _ => Kind::Ambiguous,
    }
}
