//! The first rows of a text, from which its separator and its header are told.

use super::Options;
use super::number::{Kind, classify};
use super::rows::{Row, Rows};
use crate::codec::Result;

const MAX_ROWS: usize = 200;
/// Wide rows end the sample sooner, but not before it has `MIN_ROWS`.
const MAX_CELLS: usize = 1 << 16;
const MIN_ROWS: usize = 16;

/// A row, and what each of its cells holds.
pub struct Sampled {
    pub row: Row,
    pub kinds: Vec<Kind>,
}

impl Sampled {
    pub fn has_number(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_number())
    }

    /// The cells whose kind passes `test`.
    pub fn cells_of(&self, test: impl Fn(Kind) -> bool) -> impl Iterator<Item = &str> {
        self.row.cells().zip(&self.kinds).filter(move |(_, kind)| test(**kind)).map(|(cell, _)| cell)
    }
}

pub fn sample(text: &str, separator: u8, first_line: usize, options: &Options) -> Result<Vec<Sampled>> {
    let mut rows = Rows::new(text, separator, first_line, options);
    let (mut sample, mut cells) = (Vec::new(), 0);
    while sample.len() < if cells < MAX_CELLS { MAX_ROWS } else { MIN_ROWS } {
        let Some(row) = rows.read()? else { break };
        let kinds = row.cells().map(|cell| classify(cell, &options.missing)).collect();
        cells += row.width();
        sample.push(Sampled { row: row.clone(), kinds });
    }
    Ok(sample)
}
