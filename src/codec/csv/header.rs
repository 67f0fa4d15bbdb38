//! Tells titles, the header and the data apart.

use super::Options;
use super::number::{Kind, is_digits};
use super::rows::Row;
use super::sample::Sampled;
use crate::codec::Result;
use crate::error::quote;

const YEARS: std::ops::RangeInclusive<i64> = 1800..=2200;

/// What the rows with numbers have in common.
struct Body {
    width: usize,
    /// Whether all but the first column are empty.
    is_one_column: bool,
    /// The columns that have numbers at least as often as text.
    numeric: Vec<usize>,
}

impl Body {
    fn of(sample: &[Sampled]) -> Option<Body> {
        let data: Vec<_> = sample.iter().filter(|sampled| sampled.has_number()).collect();
        let mut widths: Vec<_> = data.iter().map(|sampled| sampled.row.width()).collect();
        widths.sort_unstable();
        let width = *widths.get(widths.len() / 2)?;
        let is_numeric = |column: &usize| {
            let kinds = data.iter().filter_map(|sampled| sampled.kinds.get(*column));
            let numbers = kinds.clone().filter(|kind| kind.is_number()).count();
            numbers > 0 && numbers >= kinds.filter(|kind| **kind == Kind::Text).count()
        };
        let is_one_column = data.iter().all(|sampled| sampled.row.cells().skip(1).all(str::is_empty));
        Some(Body { width, is_one_column, numeric: (0..width).filter(is_numeric).collect() })
    }

    /// What a row has in the numeric columns.
    fn kinds(&self, sampled: &Sampled) -> impl Iterator<Item = Kind> {
        self.numeric.iter().filter_map(|column| sampled.kinds.get(*column).copied())
    }

    fn fits(&self, sampled: &Sampled) -> bool {
        self.kinds(sampled).count() == self.numeric.len()
            && self.kinds(sampled).all(|kind| kind != Kind::Text)
            && (self.kinds(sampled).any(Kind::is_number) || !sampled.kinds.contains(&Kind::Text))
    }

    /// Whether a row has a word over each numeric column.
    fn is_named_by(&self, sampled: &Sampled) -> bool {
        self.numeric.iter().all(|column| is_word(sampled, *column))
    }

    /// Whether a row is one cell of text where a wider one could be, or a comment that names no columns.
    fn is_title(&self, sampled: &Sampled) -> bool {
        let Sampled { row, kinds } = sampled;
        let mut filled = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        let is_alone = filled.next().is_some_and(|(column, _)| column == 0) && filled.next().is_none();
        // A spreadsheet pads a title with empty cells, and then it may also be a row that has no values.
        let is_no_row = row.width() != self.width || (self.numeric.contains(&0) && kinds[0] == Kind::Text);
        (is_alone && !self.is_one_column && is_no_row)
            || (row.cell(0).starts_with('#') && row.width() != self.width)
    }

    /// How much a row looks like the header.
    fn rank(&self, Sampled { row, kinds }: &Sampled) -> (usize, bool, bool) {
        let cells = row.cells().zip(kinds).take(self.width);
        let names = cells.filter(|(cell, kind)| !cell.is_empty() && !kind.is_number()).count();
        (names, row.width() == self.width, !row.cell(0).starts_with('#'))
    }
}

/// `?`, `-` and `#DIV/0!` are text, but likelier in data than in a header.
fn is_word(Sampled { row, kinds }: &Sampled, column: usize) -> bool {
    let cell = row.cell(column);
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    kinds.get(column) == Some(&Kind::Text) && cell.contains(char::is_alphabetic) && !is_error
}

fn show(row: &Row) -> String {
    format!("line {} ({})", row.line, quote(&row.cells().take(20).collect::<Vec<_>>().join(", ")))
}

fn header_or_data(row: &Row) -> String {
    format!("{} may be a header or data; pass header = true or false, or skip = {}", show(row), row.line)
}

/// Whether a row of numbers may name the columns: years, or a count such as pandas writes for no names.
fn may_be_labels(first: &Sampled, next: &Sampled) -> bool {
    let labels =
        first.cells_of(Kind::is_number).map(|cell| cell.parse::<i64>().ok().filter(|_| is_digits(cell)));
    let Some(labels) = labels.collect::<Option<Vec<_>>>() else { return false };
    let [start, second, ..] = labels[..] else { return false };
    let is_series = start < second && labels.windows(2).all(|pair| pair[1] - pair[0] == second - start);
    let are_years = |sampled: &Sampled| {
        sampled.cells_of(Kind::is_number).all(|cell| cell.parse().is_ok_and(|year| YEARS.contains(&year)))
    };
    let is_over_index = first.row.cell(0).is_empty() && !next.row.cell(0).is_empty();
    let is_over_fractions = next.cells_of(Kind::is_number).all(|cell| cell.contains(['.', ',']));
    let is_count = (start == 0 || labels.len() > 2) && (is_over_index || is_over_fractions);
    is_series && (is_count || (are_years(first) && !are_years(next)))
}

/// The likeliest header among the rows `above` the data.
fn likeliest<'a>(body: &Body, above: &'a [Sampled]) -> Result<Option<&'a Sampled>> {
    let candidates = || above.iter().filter(|sampled| !body.is_title(sampled));
    let Some(best) = candidates().max_by_key(|sampled| body.rank(sampled)) else { return Ok(None) };
    // Units or a row of mistakes may lie under the header. An empty line sets a title apart.
    let is_rival = |other: &&Sampled| {
        let (rank, best_rank) = (body.rank(other), body.rank(best));
        let is_as_fit = (rank.1, rank.2) == (best_rank.1, best_rank.2);
        other.row.line + 1 == best.row.line && is_as_fit && (rank.0 == best_rank.0 || body.is_named_by(other))
    };
    match candidates().find(is_rival) {
        None => Ok(Some(best)),
        Some(rival) => Err(format!(
            "{} and {} may each be the header; pass skip = {} or skip = {{{}}} to leave one out",
            show(&rival.row),
            show(&best.row),
            rival.row.line,
            best.row.line,
        )),
    }
}

/// The index of the header, if there is one, and that of the first row of data.
pub fn find(sample: &[Sampled], options: &Options) -> Result<(Option<usize>, usize)> {
    let wanted = options.header.or(options.chooses_by_name().then_some(true));
    let Some(body) = Body::of(sample) else {
        return Ok(if wanted == Some(false) { (None, 0) } else { (Some(0), 1) });
    };
    let start = sample.iter().position(|sampled| body.fits(sampled)).unwrap_or(sample.len());
    let titles = sample[..start].iter().take_while(|sampled| body.is_title(sampled)).count();
    if wanted == Some(false) {
        return Ok((None, titles));
    }
    let header = match (likeliest(&body, &sample[..start])?, &sample[start..]) {
        (Some(header), _) => header,
        (None, [first, ..]) if wanted == Some(true) => first,
        (None, [first, next, ..]) if may_be_labels(first, next) => return Err(header_or_data(&first.row)),
        (None, _) => return Ok((None, titles)),
    };
    let names_numbers = body.numeric.iter().any(|column| is_word(header, *column));
    if wanted.is_none() && (!names_numbers || body.kinds(header).any(Kind::is_number)) {
        return Err(header_or_data(&header.row));
    }
    let index = sample.partition_point(|sampled| sampled.row.line < header.row.line);
    Ok((Some(index), index + 1))
}
