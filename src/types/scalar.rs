//! OpenCL C's scalar types, and exact conversion between numbers and their bytes.

use half::f16;

/// A scalar type. `Bool` is one byte, read as true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    Long,
    Ulong,
    Half,
    Float,
    Double,
}

/// A scalar's value, wide enough for every type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    /// Only for values above `i64::MAX`.
    Big(u64),
    Float(f64),
}

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or(Number::Big(value), Number::Int)
    }
}

impl Number {
    /// Reads a decimal integer, the form that 64-bit values take where Lua cannot hold them.
    pub fn from_decimal(text: &str) -> Option<Number> {
        let signed = text.parse().map(Number::Int);
        signed.or_else(|_| text.parse().map(Number::Big)).ok()
    }

    /// The value as an integer, if it is a whole number that 64 bits can hold.
    #[inline(always)]
    pub fn whole(self) -> Option<i128> {
        const TWO_TO_63: f64 = 9_223_372_036_854_775_808.0;
        match self {
            Number::Int(value) => Some(value.into()),
            Number::Big(value) => Some(value.into()),
            Number::Float(value) if (-TWO_TO_63..TWO_TO_63).contains(&value) => {
                (value as i64 as f64 == value).then_some((value as i64).into())
            }
            Number::Float(value) if (TWO_TO_63..2.0 * TWO_TO_63).contains(&value) => {
                Some((value as u64).into())
            }
            Number::Float(_) => None,
        }
    }

    #[inline(always)]
    pub fn as_i64(self) -> Option<i64> {
        match self {
            Number::Int(value) => Some(value),
            _ => self.whole()?.try_into().ok(),
        }
    }

    #[inline(always)]
    pub fn as_f64(self) -> f64 {
        match self {
            Number::Int(value) => value as f64,
            Number::Big(value) => value as f64,
            Number::Float(value) => value,
        }
    }
}

/// Stores `value` in `out` if `fits`, and says whether it did.
#[inline(always)]
fn put<const N: usize>(out: &mut [u8], value: [u8; N], fits: bool) -> bool {
    if fits {
        out[..N].copy_from_slice(&value);
    }
    fits
}

#[inline(always)]
fn take<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut value = [0; N];
    value.copy_from_slice(&bytes[..N]);
    value
}

impl Scalar {
    pub const ALL: [Scalar; 12] = [
        Scalar::Bool,
        Scalar::Char,
        Scalar::Uchar,
        Scalar::Short,
        Scalar::Ushort,
        Scalar::Int,
        Scalar::Uint,
        Scalar::Long,
        Scalar::Ulong,
        Scalar::Half,
        Scalar::Float,
        Scalar::Double,
    ];

    pub const fn name(self) -> &'static str {
        [
            "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
            "double",
        ][self as usize]
    }

    #[inline(always)]
    pub const fn size(self) -> usize {
        [1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8][self as usize]
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Scalar::Half | Scalar::Float | Scalar::Double)
    }

    /// OpenCL C gives `bool` no fixed size, so kernels see ours as `uchar`.
    pub(super) fn stored_as(self) -> Scalar {
        if self == Scalar::Bool { Scalar::Uchar } else { self }
    }

    /// The least and greatest value of an integer type.
    pub const fn range(self) -> Option<(i128, i128)> {
        let bits = 8 * self.size();
        match self {
            Scalar::Bool => Some((0, 1)),
            Scalar::Char | Scalar::Short | Scalar::Int | Scalar::Long => {
                Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1))
            }
            Scalar::Uchar | Scalar::Ushort | Scalar::Uint | Scalar::Ulong => Some((0, (1 << bits) - 1)),
            Scalar::Half | Scalar::Float | Scalar::Double => None,
        }
    }

    /// Writes `number` at the start of `out`. Returns false, and writes nothing, if it does not fit.
    /// Floats round to nearest, but a finite number never becomes infinite.
    #[inline(always)]
    pub fn encode(self, number: Number, out: &mut [u8]) -> bool {
        macro_rules! integer {
            ($int:ty) => {
                match number.whole().and_then(|whole| <$int>::try_from(whole).ok()) {
                    Some(value) => put(out, value.to_ne_bytes(), true),
                    None => false,
                }
            };
        }
        macro_rules! float {
            ($narrow:expr) => {{
                let narrow = $narrow;
                let fits = narrow.is_finite() || !number.as_f64().is_finite();
                put(out, narrow.to_ne_bytes(), fits)
            }};
        }
        match self {
            Scalar::Bool => matches!(number.whole(), Some(0 | 1)) && integer!(u8),
            Scalar::Char => integer!(i8),
            Scalar::Uchar => integer!(u8),
            Scalar::Short => integer!(i16),
            Scalar::Ushort => integer!(u16),
            Scalar::Int => integer!(i32),
            Scalar::Uint => integer!(u32),
            Scalar::Long => integer!(i64),
            Scalar::Ulong => integer!(u64),
            Scalar::Half => float!(f16::from_f32(round_to_odd(number.as_f64()))),
            Scalar::Float => float!(number.as_f64() as f32),
            Scalar::Double => put(out, number.as_f64().to_ne_bytes(), true),
        }
    }

    /// Reads the value at the start of `bytes`.
    #[inline(always)]
    pub fn decode(self, bytes: &[u8]) -> Number {
        match self {
            Scalar::Bool => Number::Int((bytes[0] != 0).into()),
            Scalar::Char => Number::Int(i8::from_ne_bytes(take(bytes)).into()),
            Scalar::Uchar => Number::Int(bytes[0].into()),
            Scalar::Short => Number::Int(i16::from_ne_bytes(take(bytes)).into()),
            Scalar::Ushort => Number::Int(u16::from_ne_bytes(take(bytes)).into()),
            Scalar::Int => Number::Int(i32::from_ne_bytes(take(bytes)).into()),
            Scalar::Uint => Number::Int(u32::from_ne_bytes(take(bytes)).into()),
            Scalar::Long => Number::Int(i64::from_ne_bytes(take(bytes))),
            Scalar::Ulong => u64::from_ne_bytes(take(bytes)).into(),
            Scalar::Half => Number::Float(f16::from_ne_bytes(take(bytes)).to_f64()),
            Scalar::Float => Number::Float(f32::from_ne_bytes(take(bytes)).into()),
            Scalar::Double => Number::Float(f64::from_ne_bytes(take(bytes))),
        }
    }
}

/// Narrows so that a second rounding, to half, gives what one rounding would have.
/// The `half` crate rounds twice when it starts from a double.
fn round_to_odd(value: f64) -> f32 {
    let near = value as f32;
    if !near.is_finite() || f64::from(near) == value || near.to_bits() & 1 == 1 {
        return near;
    }
    let overshot = f64::from(near).abs() > value.abs();
    f32::from_bits(if overshot { near.to_bits() - 1 } else { near.to_bits() + 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trip(scalar: Scalar, number: Number) -> Option<Number> {
        let mut bytes = [0; 8];
        scalar.encode(number, &mut bytes).then(|| scalar.decode(&bytes))
    }

    #[test]
    fn integers_hold_their_range_and_no_more() {
        for scalar in Scalar::ALL {
            let Some((least, greatest)) = scalar.range() else { continue };
            for (value, fits) in [(least, true), (greatest, true), (least - 1, false), (greatest + 1, false)]
            {
                let number = Number::from_decimal(&value.to_string());
                let back = number.and_then(|number| round_trip(scalar, number));
                assert_eq!(back.and_then(Number::whole), fits.then_some(value), "{scalar:?}");
            }
            for bad in [0.5, f64::NAN, f64::INFINITY, 2f64.powi(64)] {
                assert_eq!(round_trip(scalar, Number::Float(bad)), None);
            }
        }
    }

    #[test]
    fn floats_do_not_overflow_silently() {
        assert_eq!(round_trip(Scalar::Float, Number::Float(1e39)), None);
        assert_eq!(round_trip(Scalar::Half, Number::Int(70000)), None);
        let infinity = Number::Float(f64::INFINITY);
        assert_eq!(round_trip(Scalar::Half, infinity), Some(infinity));
    }

    #[test]
    fn half_rounds_once() {
        let step = 2f64.powi(-10);
        let above_tie = Number::Float(1.0 + step / 2.0 + 2f64.powi(-40));
        assert_eq!(round_trip(Scalar::Half, above_tie), Some(Number::Float(1.0 + step)));
        let tie = Number::Float(1.0 + step / 2.0);
        assert_eq!(round_trip(Scalar::Half, tie), Some(Number::Float(1.0)));
    }
}
