//! Boxes of bytes or pixels, and where they lie in linear memory.

use crate::error::{Error, Result};

/// Sizes or positions along x, y and z.
pub type Triple = [usize; 3];

pub fn show([x, y, z]: Triple) -> String {
    format!("{{{x}, {y}, {z}}}")
}

/// Where a box lies in linear memory, in bytes. A pitch that is not given is the least that holds the box.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub origin: Triple,
    pub row_pitch: Option<usize>,
    pub slice_pitch: Option<usize>,
}

/// A checked `Placement` of one box.
#[derive(Clone, Copy)]
pub struct Extent {
    pub(in crate::driver) origin: Triple,
    pub row: usize,
    pub slice: usize,
    /// The first byte, and the count from there to the last.
    pub offset: usize,
    pub size: usize,
}

impl Placement {
    pub(in crate::driver) fn fit(&self, region: Triple) -> Result<Extent> {
        let too_large = || {
            Error::invalid(format!("region {} at origin {} is too large", show(region), show(self.origin)))
        };
        let [width, height, depth] = region;
        let row = self.row_pitch.unwrap_or(width);
        let rows = row.checked_mul(height).ok_or_else(too_large)?;
        let slice = self.slice_pitch.unwrap_or(rows);
        if row < width {
            return fail!("a row pitch of {row} is less than a row's {width} bytes");
        } else if slice < rows || !slice.is_multiple_of(row.max(1)) {
            return fail!(
                "a slice pitch of {slice} must be a multiple of the row pitch, {row}, and hold {height} rows"
            );
        }
        let offset_of =
            |[x, y, z]: Triple| z.checked_mul(slice)?.checked_add(y.checked_mul(row)?)?.checked_add(x);
        let offset = offset_of(self.origin).ok_or_else(too_large)?;
        let size = if region.contains(&0) { Some(0) } else { offset_of([width, height - 1, depth - 1]) };
        Ok(Extent { origin: self.origin, row, slice, offset, size: size.ok_or_else(too_large)? })
    }
}

impl Extent {
    /// The same box, in memory that starts `base` bytes earlier.
    pub(in crate::driver) fn after(self, base: usize) -> Extent {
        if base == 0 {
            return self;
        }
        let offset = self.offset + base;
        Extent {
            origin: [offset % self.row, offset % self.slice / self.row, offset / self.slice],
            offset,
            ..self
        }
    }

    /// Whether `size` bytes also hold the padding of the box's last row and slice, as NVIDIA demands.
    pub(in crate::driver) fn is_padded_in(&self, [_, height, depth]: Triple, size: usize) -> bool {
        let [_, y, z] = self.origin;
        let end = |start: usize, count, pitch| start.saturating_add(count).saturating_mul(pitch);
        end(y, height, self.row).max(end(z, depth, self.slice)) <= size
    }

    /// The part `region` that starts `y` rows and `z` slices in, with no more padding than it spans.
    pub(in crate::driver) fn part(&self, [y, z]: [usize; 2], [width, height, depth]: Triple) -> Extent {
        let offset = self.offset + y * self.row + z * self.slice;
        let row = if height * depth == 1 { width } else { self.row };
        Extent {
            origin: [offset, 0, 0],
            row,
            slice: if depth > 1 { self.slice } else { row * height },
            offset,
            ..*self
        }
    }

    /// Whether the box `region` shares a byte here with the same box `shift` bytes on.
    pub(in crate::driver) fn overlaps(&self, [width, height, depth]: Triple, shift: usize) -> bool {
        let near = |shift: usize, pitch: usize, count: usize| {
            let steps = [shift / pitch, shift / pitch + 1];
            steps.into_iter().filter(move |step| *step < count).map(move |step| shift.abs_diff(step * pitch))
        };
        near(shift, self.slice, depth).flat_map(|rest| near(rest, self.row, height)).any(|rest| rest < width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_agrees_with_marking_each_byte() {
        for region in [[1, 1, 1], [2, 2, 2], [3, 1, 2], [5, 2, 1], [2, 3, 3], [4, 3, 2]] {
            let extent =
                Placement { origin: [0; 3], row_pitch: Some(5), slice_pitch: Some(15) }.fit(region).unwrap();
            let inside =
                |index: usize| index % 5 < region[0] && index % 15 / 5 < region[1] && index / 15 < region[2];
            for shift in 0..60 {
                let expected = (0..45).any(|index| inside(index) && inside(index + shift));
                assert_eq!(extent.overlaps(region, shift), expected, "{region:?} {shift}");
            }
        }
    }
}
