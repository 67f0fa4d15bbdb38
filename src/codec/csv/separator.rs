//! Tells which character separates the cells: the one that finds numbers in the most rows.

use super::Options;
use super::number::{Kind, Mark};
use super::rows::NO_SEPARATOR;
use super::sample::{Sampled, sample};
use crate::codec::Result;
use crate::error::quote;

/// Of two that do equally well, the later one wins.
const CANDIDATES: [u8; 5] = *b" |,;\t";

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
struct Score {
    /// The rows that are split and have a number, and the header if it is as wide as they are.
    rows: usize,
    /// The bytes of those numbers. Semicolons find more in `1,5;2,5` than commas do.
    digits: usize,
}

fn score(sample: &[Sampled], separator: u8) -> Score {
    // Spaces are also found inside the cells that other separators divide.
    let is_misread = |sampled: &Sampled| {
        let mut texts = sampled.cells_of(|kind| kind == Kind::Text);
        separator == b' ' && texts.any(|cell| cell.contains([',', ';', '\t', '|']))
    };
    let is_data =
        |sampled: &&Sampled| sampled.row.width() > 1 && sampled.has_number() && !is_misread(sampled);
    let data: Vec<_> = sample.iter().filter(is_data).collect();
    let Some(middle) = data.get(data.len() / 2) else { return Score::default() };
    let has_header =
        sample.iter().any(|other| !other.has_number() && other.row.width() == middle.row.width());
    Score {
        rows: data.len() + usize::from(has_header),
        digits: data.iter().flat_map(|sampled| sampled.cells_of(Kind::is_number)).map(str::len).sum(),
    }
}

/// Excel takes a first line such as `sep=;` as the separator, so exporters write one.
pub fn declared(text: &str) -> Option<u8> {
    match text.as_bytes().strip_prefix(b"\"").unwrap_or(text.as_bytes()) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, b'\r' | b'\n' | b'"', ..] => {
            Some(*separator)
        }
        _ => None,
    }
}

pub fn detect(text: &str, first_line: usize, options: &Options) -> Result<u8> {
    let mut failure = None;
    let mut read = |separator| {
        sample(text, separator, first_line, options)
            .map_err(|cause| failure = Some(cause))
            .unwrap_or_default()
    };
    let scores = CANDIDATES.map(|separator| (score(&read(separator), separator), separator));
    let (best, separator) = scores.into_iter().max_by_key(|(score, _)| *score).unwrap_or_default();
    let lines = read(NO_SEPARATOR);
    let numbers: Vec<_> = lines.iter().filter(|line| line.has_number()).map(|line| &line.row).collect();
    if best.rows > numbers.len() {
        return Ok(separator);
    }
    if numbers.is_empty() {
        // A header may be all that there is.
        let splits =
            |separator: &&u8| lines.iter().any(|line| line.row.cell(0).contains(**separator as char));
        return failure.map_or(Ok(*CANDIDATES[1..].iter().rfind(splits).unwrap_or(&NO_SEPARATOR)), Err);
    }
    match numbers.iter().find(|row| best.rows > 0 && row.cell(0).contains(separator as char)) {
        None => Ok(NO_SEPARATOR),
        Some(_) if separator == b',' && options.decimal == Some(Mark::Comma) => Ok(NO_SEPARATOR),
        Some(_) if best.rows == lines.len() => Ok(separator),
        Some(row) => Err(format!(
            "line {}: {} may be one number or several; pass separator = \";\" for one, or \"{}\" for several",
            row.line,
            quote(row.cell(0)),
            separator as char,
        )),
    }
}
