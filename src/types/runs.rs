//! Compares types by the scalars in them, however those are grouped.

use super::{Scalar, Shape, Type};

/// Scalars of one type that lie side by side, from byte `start` up to `end`.
#[derive(PartialEq)]
struct Run {
    scalar: Scalar,
    start: usize,
    end: usize,
}

fn add_run(runs: &mut Vec<Run>, scalar: Scalar, start: usize, size: usize) {
    match runs.last_mut() {
        Some(last) if last.scalar == scalar.stored_as() && last.end == start => last.end += size,
        _ => runs.push(Run { scalar: scalar.stored_as(), start, end: start + size }),
    }
}

impl Type {
    /// Adds the runs of a value at `start`, or gives `None` if a part's layout is unknown.
    fn add_runs(&self, start: usize, runs: &mut Vec<Run>) -> Option<()> {
        match &self.shape {
            Shape::Scalar(scalar) | Shape::Complex(scalar) => add_run(runs, *scalar, start, self.size),
            Shape::Vector(scalar, lanes) => add_run(runs, *scalar, start, lanes * scalar.size()),
            Shape::Array(element, length) => match element.sole_scalar() {
                Some(scalar) => add_run(runs, scalar, start, self.size),
                None => (0..*length).try_for_each(|at| element.add_runs(start + at * element.size, runs))?,
            },
            Shape::Struct(fields) => {
                fields.iter().try_for_each(|field| field.ty.add_runs(start + field.offset, runs))?
            }
            Shape::Opaque => return None,
        }
        Some(())
    }

    fn runs(&self) -> Option<Vec<Run>> {
        let mut runs = Vec::new();
        self.add_runs(0, &mut runs).map(|()| runs)
    }

    /// The one scalar that fills the type, if there is no other and no padding.
    pub fn sole_scalar(&self) -> Option<Scalar> {
        match self.runs()?[..] {
            [Run { scalar, start: 0, end }] if end == self.size => Some(scalar),
            _ => None,
        }
    }

    /// Whether memory full of this type has the same scalars, in the same places, as memory full of `other`.
    pub fn has_scalars_of(&self, other: &Type) -> bool {
        self.same_layout(other)
            || self.sole_scalar().is_some_and(|scalar| other.sole_scalar() == Some(scalar))
            || self.size == other.size && self.runs().is_some_and(|runs| other.runs() == Some(runs))
    }
}
