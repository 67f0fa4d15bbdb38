//! The error for a check that failed in a generated kernel.

use std::rc::Rc;

use crate::driver::memory::Doubt;
use crate::error::{Error, Result};

/// The bytes of one launch's record, which `lua/luacl/codegen/ir/fault.lua` lays out.
pub const RECORD_SIZE: usize = 128;

/// What one check reports.
pub struct Site {
    /// `$1` and `$2` stand for its details, and `$$` for a dollar. `$f1` and `$d1` read one as the bits of a
    /// `float` or a `double`.
    pub message: String,
    /// The file and line.
    pub place: String,
    /// The lines that follow the message.
    pub trace: Vec<String>,
}

/// The checks of one kernel, in the order of their numbers.
pub struct Sites(pub Vec<Site>);

/// One axis of a launch's range, whose indices run from `origin + 1` to `origin + count`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub count: u64,
    pub origin: i64,
}

/// What the host keeps of a launch until it has read its record.
pub struct CheckedLaunch {
    pub sites: Rc<Sites>,
    /// `None` stands for one axis with no origin.
    pub axes: Option<Rc<[Axis]>>,
    /// That of its results, if it has any.
    pub doubt: Option<Rc<Doubt>>,
}

impl CheckedLaunch {
    #[inline]
    pub fn verdict(&self, record: &[u8]) -> Result<()> {
        if record[..4] == [0; 4] { Ok(()) } else { Err(self.explain(record)) }
    }

    #[cold]
    fn explain(&self, record: &[u8]) -> Error {
        let word = |index: usize| u32::from_ne_bytes(std::array::from_fn(|byte| record[4 * index + byte]));
        let field = |first: usize, bytes: usize| {
            (first..first + bytes).rev().fold(0, |value, index| value << 8 | u64::from(word(index) & 0xff))
        };
        let Some(site) = self.sites.0.get((field(26, 4) as usize).wrapping_sub(1)) else {
            return Error::plain("a check failed in a kernel, which could not record where");
        };
        let message = fill(&site.message, [field(10, 8), field(18, 8)].map(u64::cast_signed));
        let item = name_item(field(2, 8), self.axes.as_deref().unwrap_or(&[Axis { count: 0, origin: 0 }]));
        let mut lines = vec![format!("{}: {message}{item}", site.place)];
        lines.extend_from_slice(&site.trace);
        Error::plain(lines.join("\n"))
    }
}

fn fill(message: &str, details: [i64; 2]) -> String {
    let fill_part = |part: &str| {
        (1..).zip(details).fold(part.to_owned(), |text, (hole, bits)| {
            text.replace(&format!("${hole}"), &bits.to_string())
                .replace(&format!("$f{hole}"), &format!("{:?}", f32::from_bits(bits as u32)))
                .replace(&format!("$d{hole}"), &format!("{:?}", f64::from_bits(bits.cast_unsigned())))
        })
    };
    message.split("$$").map(fill_part).collect::<Vec<_>>().join("$")
}

/// Ends a message with the indices of the work-item at the row-major place `item`.
fn name_item(mut item: u64, axes: &[Axis]) -> String {
    let mut indices = Vec::new();
    for (number, axis) in axes.iter().enumerate().rev() {
        let place = if number == 0 { item } else { item % axis.count.max(1) };
        item /= axis.count.max(1);
        indices.insert(0, (i128::from(axis.origin) + i128::from(place) + 1).to_string());
    }
    match &*indices {
        [] => String::new(),
        [only] => format!(", in work-item {only}"),
        _ => format!(", in work-item ({})", indices.join(", ")),
    }
}
