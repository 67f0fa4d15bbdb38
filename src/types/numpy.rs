//! The names that NumPy and other libraries have for OpenCL C's scalar types.

use super::{Scalar, Type};

/// NumPy's name for each type, then those of Torch, Rust, C and Lua.
const NAMES: [(Scalar, &[&str]); 12] = [
    (Scalar::Bool, &["bool_", "boolean"]),
    (Scalar::Char, &["int8", "i8"]),
    (Scalar::Uchar, &["uint8", "u8", "byte", "ubyte"]),
    (Scalar::Short, &["int16", "i16"]),
    (Scalar::Ushort, &["uint16", "u16"]),
    (Scalar::Int, &["int32", "i32", "intc"]),
    (Scalar::Uint, &["uint32", "u32", "uintc"]),
    (Scalar::Long, &["int64", "i64", "intp", "longlong", "integer"]),
    (Scalar::Ulong, &["uint64", "u64", "uintp", "ulonglong", "size_t"]),
    (Scalar::Half, &["float16", "f16", "fp16"]),
    (Scalar::Float, &["float32", "f32", "fp32", "single"]),
    (Scalar::Double, &["float64", "f64", "fp64", "number"]),
];

/// The type that another library calls `name`, which may be written as `np.int8`, `int8_t` or
/// `torch.FloatTensor`.
pub fn scalar(name: &str) -> Option<Scalar> {
    let name = name.rsplit('.').next()?.to_lowercase();
    let bare = name.strip_suffix("_t").or_else(|| name.strip_suffix("tensor")).unwrap_or(&name);
    let fits = |(scalar, names): &(Scalar, &[&str])| {
        scalar.name() == bare || names.contains(&bare) || names.contains(&name.as_str())
    };
    NAMES.into_iter().find(fits).map(|(scalar, _)| scalar)
}

/// Ends a message about the types with these `names`, if one is a vector that NumPy has as a scalar.
pub fn caveat(names: &[&str]) -> String {
    let explain = |name: &&str| {
        let (vector, meant) = (Type::builtin(name)?, scalar(name)?);
        let lane = vector.lane().filter(|lane| *lane != meant)?;
        let (lanes, lane, meant) = (vector.size / lane.size(), lane.name(), meant.name());
        Some(format!("; in OpenCL C, {name} is a vector of {lanes} {lane}s, and NumPy's {name} is '{meant}'"))
    };
    names.iter().find_map(explain).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_usual_spelling() {
        for name in ["uint8", "np.uint8", "uint8_t", "torch.ByteTensor", "UChar"] {
            assert_eq!(scalar(name), Some(Scalar::Uchar), "{name}");
        }
        assert_eq!(scalar("size_t"), Some(Scalar::Ulong));
        assert_eq!(scalar("complex64"), None);
    }

    #[test]
    fn only_shared_names_have_a_caveat() {
        assert!(
            caveat(&["float", "int8"]).ends_with("int8 is a vector of 8 ints, and NumPy's int8 is 'char'")
        );
        assert_eq!(caveat(&["float", "float8", "char16", "float32", "Body"]), "");
    }
}
