//! What each column holds, and which ones the user means.

use std::collections::HashMap;

use super::number::{Kind, Mark, classify};
use super::rows::{Row, Rows};
use super::{Key, Options};
use crate::codec::Result;
use crate::error::{quote, suggest_or_list};

/// The labels of a row of sums, in lower case.
const TOTALS: &[&str] = &["total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal"];

/// A cell that shows something about its column.
#[derive(Clone)]
struct Witness {
    line: usize,
    cell: String,
}

#[derive(Clone, Default)]
pub struct Column {
    /// Empty if it has none.
    pub name: String,
    position: usize,
    has_content: bool,
    has_number: bool,
    text: Option<Witness>,
    ambiguous: Option<Witness>,
    /// That of the first number which allows only one.
    mark: Option<Mark>,
}

impl Column {
    fn note(&mut self, cell: &str, kind: Kind, line: usize) {
        let witness = || Witness { line, cell: cell.into() };
        self.has_content |= !cell.is_empty();
        self.has_number |= kind.is_number();
        match kind {
            Kind::Text if self.text.is_none() => self.text = Some(witness()),
            Kind::Marked(mark) => self.mark = self.mark.or(Some(mark)),
            // One with a comma is kept, since a point can be settled by the separator.
            Kind::Ambiguous if self.ambiguous.is_none() => self.ambiguous = Some(witness()),
            Kind::Ambiguous if cell.contains(',') => {
                self.ambiguous.take_if(|known| !known.cell.contains(','));
                self.ambiguous.get_or_insert_with(witness);
            }
            _ => {}
        }
    }

    fn is_blank(&self) -> bool {
        self.name.is_empty() && !self.has_content
    }

    fn is_text(&self) -> bool {
        self.text.is_some() && !self.has_number
    }

    /// Where a cell is, for an error.
    pub fn place(&self, line: usize) -> String {
        let name = if self.name.is_empty() { self.position.to_string() } else { quote(&self.name) };
        format!("line {line}, column {name}")
    }

    pub fn check_numeric(&self) -> Result<()> {
        let Some(Witness { line, cell }) = &self.text else { return Ok(()) };
        Err(format!(
            "{}: {} is not a number; list it in the option missing, the line in skip, or the column in text",
            self.place(*line),
            quote(cell)
        ))
    }

    /// The column's decimal mark. `usual` is that of the file's other columns.
    pub fn decimal_mark(&self, usual: Option<Mark>, separator: u8) -> Result<Mark> {
        match (self.mark.or(usual), &self.ambiguous) {
            (Some(mark), _) => Ok(mark),
            (None, None) => Ok(Mark::Point),
            // Where a comma is the decimal mark, these are not the separators.
            (None, Some(witness)) if b", ".contains(&separator) && !witness.cell.contains(',') => {
                Ok(Mark::Point)
            }
            (None, Some(Witness { line, cell })) => Err(format!(
                "{}: {} may have a decimal mark or a thousands separator; pass decimal = \".\" or \",\"",
                self.place(*line),
                quote(cell)
            )),
        }
    }
}

/// The decimal mark of the numeric columns, if they agree.
pub fn usual_mark(columns: &[Column]) -> Option<Mark> {
    let mut marks = columns.iter().filter(|column| column.text.is_none()).filter_map(|column| column.mark);
    marks.next().filter(|first| marks.all(|mark| mark == *first))
}

/// Drops NumPy's `# `, the quotes that follow a space, and the apostrophe that disarms a formula.
fn name_of(cell: &str) -> String {
    let name = cell.strip_prefix("# ").unwrap_or(cell);
    let name = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(name);
    name.strip_prefix('\'').filter(|rest| rest.starts_with(super::FORMULA_STARTS)).unwrap_or(name).into()
}

fn wrong_width(line: usize, width: usize, first: &Row) -> String {
    let cells = if width == 1 { "cell" } else { "cells" };
    let (other, expected) = (first.line, first.width());
    format!(
        "line {line} has {width} {cells}, and line {other} has {expected}; the option skip leaves lines out"
    )
}

/// The row's label, if it is that of a row of sums.
fn total_label(row: &Row) -> Option<Witness> {
    let label = row.cells().find(|cell| !cell.is_empty())?.trim_end_matches(':');
    let is_total = TOTALS.iter().any(|word| word.eq_ignore_ascii_case(label));
    is_total.then(|| Witness { line: row.line, cell: label.into() })
}

/// Reads all rows, and gives the columns and the count of rows. `first` is the header, or the first row.
pub fn survey(
    mut rows: Rows,
    first: &Row,
    is_header: bool,
    options: &Options,
) -> Result<(Vec<Column>, usize)> {
    let column = |(position, cell)| Column {
        name: if is_header { name_of(cell) } else { String::new() },
        position,
        ..Column::default()
    };
    let mut columns: Vec<_> = (1..).zip(first.cells()).map(column).collect();
    let (mut count, mut shortest) = (0, (first.width(), first.line));
    let mut total = None;
    while let Some(row) = rows.read()? {
        if row.width() > columns.len() && row.cells().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(wrong_width(row.line, row.width(), first));
        }
        for (column, cell) in columns.iter_mut().zip(row.cells()) {
            column.note(cell, classify(cell, &options.missing), row.line);
        }
        count += 1;
        total = total_label(row);
        shortest = shortest.min((row.width(), row.line));
    }
    if let Some(Witness { line, cell }) = total.filter(|_| options.skipped_lines.is_none()) {
        let advice = format!("pass skip = {{{line}}} to leave it out, or skip = {{}} to keep it");
        return Err(format!("line {line} ({}) may be the sum of the others; {advice}", quote(&cell)));
    }
    // Nothing tells which cell a short row lacks, or whether the file was cut there.
    let (width, line) = shortest;
    if !columns[width..].iter().all(Column::is_blank) {
        return Err(wrong_width(line, width, first));
    }
    Ok((columns, count))
}

/// A name without what people vary when they type it.
fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The columns of each folded name.
type Names = HashMap<String, Vec<usize>>;

fn find(columns: &[Column], names: &Names, key: &Key) -> Result<usize> {
    let name = match key {
        Key::Position(position) if (1..=columns.len()).contains(position) => return Ok(position - 1),
        Key::Position(position) => {
            return Err(format!("it has no column {position}, only {}", columns.len()));
        }
        Key::Name(name) => name,
    };
    let alike = names.get(&folded(name)).map_or(&[][..], Vec::as_slice);
    let exact: Vec<_> = alike.iter().copied().filter(|index| columns[*index].name == *name).collect();
    match if exact.is_empty() { alike } else { &exact } {
        [index] => Ok(*index),
        [one, other, ..] => {
            Err(format!("columns {} and {} are both {}; choose by position", one + 1, other + 1, quote(name)))
        }
        [] => {
            let known: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
            Err(format!("it has no column {}{}", quote(name), suggest_or_list(name, &known)))
        }
    }
}

/// The indices of columns, each with the key that it goes by.
pub type Chosen = Vec<(usize, Key)>;

/// The columns to load as numbers, and those to load as text.
pub fn choose(columns: &[Column], has_header: bool, options: &Options) -> Result<(Chosen, Chosen)> {
    let mut names = Names::new();
    columns
        .iter()
        .enumerate()
        .for_each(|(index, column)| names.entry(folded(&column.name)).or_default().push(index));
    let listed = |keys: &[Key]| -> Result<Chosen> {
        keys.iter().map(|key| Ok((find(columns, &names, key)?, key.clone()))).collect()
    };
    let mut text = listed(options.text.as_deref().unwrap_or_default())?;
    if let Some(keys) = &options.columns {
        return Ok((listed(keys)?, text));
    }
    let mut is_listed = vec![false; columns.len()];
    text.iter().for_each(|(index, _)| is_listed[*index] = true);
    let first = columns.iter().position(|column| !column.is_blank()).unwrap_or(0);
    let last = columns.iter().rposition(|column| !column.is_blank()).unwrap_or(0);
    let mut numeric = Chosen::new();
    for (index, column) in columns.iter().enumerate().take(last + 1).skip(first) {
        // Without a header, the columns after an empty one are known only by their positions.
        if is_listed[index] || (has_header && column.is_blank()) {
            continue;
        }
        let is_unique = !column.name.is_empty() && names[&folded(&column.name)].len() == 1;
        let key = if is_unique { Key::Name(column.name.clone()) } else { Key::Position(column.position) };
        if column.is_text() { text.push((index, key)) } else { numeric.push((index, key)) }
    }
    Ok((numeric, text))
}
