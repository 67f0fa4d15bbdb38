//! Writes a matrix, or columns of one length, with the fewest digits that read back as the same values.

use std::fmt::Write;
use std::io;

use ::csv::WriterBuilder;

use super::FORMULA_STARTS;
use super::number::{Kind, Mark, classify};
use crate::codec::archive::{Fetch, Item, Output};
use crate::codec::show_shape;
use crate::error::quote;
use crate::types::{Number, Scalar};

pub struct Style {
    pub separator: u8,
    pub decimal: Mark,
    /// The header, if there is to be one.
    pub names: Option<Vec<String>>,
}

fn format_number(scalar: Scalar, element: &[u8], style: &Style, cell: &mut String) -> std::fmt::Result {
    cell.clear();
    match scalar.decode(element) {
        Number::Int(value) => return write!(cell, "{value}"),
        Number::Big(value) => return write!(cell, "{value}"),
        Number::Float(value) if scalar == Scalar::Double => write!(cell, "{value:?}")?,
        Number::Float(value) => write!(cell, "{:?}", value as f32)?,
    }
    // 1.125 could be read as 1125, and 1.1250 cannot.
    if cell.len() <= "-999.999".len() && classify(cell, &[]) == Kind::Ambiguous {
        cell.push('0');
    }
    if style.decimal == Mark::Comma {
        *cell = cell.replace('.', ",");
    }
    Ok(())
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(FORMULA_STARTS) { format!("'{name}") } else { name.into() }
}

/// The count of rows, and each item's count of columns.
fn measure(items: &[Item]) -> Result<(usize, Vec<usize>), String> {
    let rows = items.first().map_or(0, |first| first.shape[0]);
    let width = |item: &Item| match item.shape[..] {
        [length] if length == rows => Ok(1),
        [_, columns] if item.name.is_empty() => Ok(columns),
        _ if item.name.is_empty() => {
            Err(format!("CSV holds 1 or 2 axes, not shape {}", show_shape(&item.shape)))
        }
        _ => {
            Err(format!("column {} has shape {}, not {{{rows}}}", quote(&item.name), show_shape(&item.shape)))
        }
    };
    Ok((rows, items.iter().map(width).collect::<Result<_, _>>()?))
}

/// `items` is one without a name, or the columns.
pub fn write(out: &mut dyn Output, items: &[Item], fetch: Fetch, style: &Style) -> io::Result<()> {
    let (rows, widths) = measure(items).map_err(io::Error::other)?;
    let width: usize = widths.iter().sum();
    if width == 0 {
        return Err(io::Error::other("CSV needs at least one column"));
    }
    if items.iter().any(|item| item.element.is_complex) {
        return Err(io::Error::other("CSV cannot hold complex numbers; save their real, imag or abs"));
    }
    // A lone column has no separator to show that its commas are none, so they get quotes.
    let separator = if width == 1 { b',' } else { style.separator };
    let mut writer = WriterBuilder::new().delimiter(separator).from_writer(out);
    match &style.names {
        Some(names) if names.len() == width => writer.write_record(names.iter().map(|name| as_text(name)))?,
        Some(names) => {
            let count = names.len();
            return Err(io::Error::other(format!("the option columns has {count} names, and a row {width}")));
        }
        None => {}
    }
    let mut blocks = vec![Vec::new(); items.len()];
    for (index, block) in blocks.iter_mut().enumerate() {
        fetch(index, &mut |bytes| io::Write::write_all(block, bytes))?;
    }
    let mut cell = String::new();
    for row in 0..rows {
        for ((item, block), width) in items.iter().zip(&blocks).zip(&widths) {
            for element in block.chunks_exact(item.element.size()).skip(row * width).take(*width) {
                format_number(item.element.scalar, element, style, &mut cell).map_err(io::Error::other)?;
                writer.write_field(&cell)?;
            }
        }
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}
