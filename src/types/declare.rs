//! Structs that a script declares: their layout and their OpenCL C typedef.

use std::collections::HashSet;
use std::fmt::Write;
use std::rc::Rc;

use super::{Field, MAX_DEPTH, Scalar, Shape, Type};

const MAX_SIZE: usize = 1 << 30;
/// Counted through nested structs, so that walking a type is always quick.
const MAX_FIELDS: usize = 4096;

const KEYWORDS: &str = "auto break case const constant continue default do else enum extern for \
    generic global goto if inline kernel local pipe private read_only read_write register restrict \
    return signed sizeof static struct switch typedef union unsigned void volatile while write_only";

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn check_name(name: &str) -> Result<(), String> {
    if !is_identifier(name) {
        return Err(format!("{name:?} is not a C identifier"));
    }
    if KEYWORDS.split(' ').any(|word| word == name) || Type::builtin(name).is_some() {
        return Err(format!("{name:?} is reserved in OpenCL C"));
    }
    Ok(())
}

impl Type {
    /// Lays `members` out as an OpenCL C compiler does.
    pub fn structure(name: &str, members: Vec<(String, Rc<Type>)>) -> Result<Type, String> {
        check_name(name)?;
        if members.is_empty() {
            return Err(format!("struct {name} has no fields"));
        }
        let (mut end, mut align, mut count) = (0usize, 1, 0);
        let mut seen = HashSet::new();
        let mut fields = Vec::new();
        for (field, ty) in members {
            check_name(&field)?;
            if !seen.insert(field.clone()) {
                return Err(format!("struct {name} has two fields named {field}"));
            }
            let offset = end.next_multiple_of(ty.align);
            end = offset.saturating_add(ty.size);
            align = align.max(ty.align);
            let (depth, inner) = ty.extent();
            count += inner + 1;
            if end > MAX_SIZE || count > MAX_FIELDS || depth >= MAX_DEPTH {
                return Err(format!(
                    "struct {name} is past a limit: {MAX_SIZE} bytes, {MAX_FIELDS} fields or {MAX_DEPTH} levels"
                ));
            }
            fields.push(Field { name: field, offset, ty });
        }
        let size = end.next_multiple_of(align);
        Ok(Type { name: name.into(), size, align, shape: Shape::Struct(fields) })
    }

    /// The depth of nesting, and the number of fields at all depths.
    fn extent(&self) -> (usize, usize) {
        match &self.shape {
            Shape::Array(element, _) => {
                let (depth, count) = element.extent();
                (depth + 1, count)
            }
            Shape::Struct(fields) => fields.iter().fold((1, 0), |(depth, count), field| {
                let inner = field.ty.extent();
                (depth.max(inner.0 + 1), count + inner.1 + 1)
            }),
            _ => (0, 0),
        }
    }

    /// A struct's typedef, after those of the structs inside it. Each has a guard, so that the
    /// sources of structs that share a member can be joined.
    pub fn source(&self) -> Option<String> {
        let mut text = String::new();
        self.declare(&mut HashSet::new(), &mut text);
        (!text.is_empty()).then_some(text)
    }

    /// How a field's elements are declared, if OpenCL C cannot store them under their own name.
    fn stand_in(&self) -> Option<&'static str> {
        match &self.shape {
            Shape::Array(element, _) => element.stand_in(),
            Shape::Scalar(Scalar::Bool) => Some("uchar"),
            Shape::Complex(Scalar::Float) => Some("float2"),
            Shape::Complex(_) => Some("double2"),
            _ => None,
        }
    }

    fn declare<'a>(&'a self, done: &mut HashSet<&'a str>, text: &mut String) {
        match &self.shape {
            Shape::Array(element, _) => element.declare(done, text),
            Shape::Struct(fields) if done.insert(&self.name) => {
                let mut body = String::new();
                for Field { name, ty, .. } in fields {
                    ty.declare(done, text);
                    let (base, lengths) = ty.name.split_at(ty.name.find('[').unwrap_or(ty.name.len()));
                    let base = ty.stand_in().unwrap_or(base);
                    let _ = writeln!(body, "  {base} {name}{lengths};");
                }
                let name = &self.name;
                // The guard holds the layout, so two different structs of one name still clash.
                let guard =
                    format!("LUACL_{name}_{:08X}", xxhash_rust::xxh3::xxh3_64(body.as_bytes()) as u32);
                let _ = write!(
                    text,
                    "#ifndef {guard}\n#define {guard}\ntypedef struct {name} {{\n{body}}} {name};\n#endif\n"
                );
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(list: &[(&str, &str)]) -> Vec<(String, Rc<Type>)> {
        list.iter().map(|(name, ty)| (name.to_string(), Rc::new(Type::builtin(ty).unwrap()))).collect()
    }

    #[test]
    fn pads_as_c_does() {
        let ty = Type::structure("S", members(&[("a", "char"), ("b", "float3"), ("c", "int")])).unwrap();
        let Shape::Struct(fields) = &ty.shape else { panic!("not a struct") };
        assert_eq!(fields.iter().map(|field| field.offset).collect::<Vec<_>>(), [0, 16, 32]);
        assert_eq!((ty.size, ty.align), (48, 16));
    }

    #[test]
    fn names_stay_names() {
        for bad in ["a; int b", "", "1a", "global", "float4"] {
            assert!(Type::structure("S", members(&[(bad, "int")])).is_err(), "{bad}");
            assert!(Type::structure(bad, members(&[("a", "int")])).is_err(), "{bad}");
        }
    }

    #[test]
    fn nesting_is_bounded() {
        let mut ty = Rc::new(Type::builtin("int").unwrap());
        for level in 0..MAX_DEPTH {
            ty = Rc::new(Type::structure(&format!("S{level}"), vec![("a".into(), ty)]).unwrap());
        }
        assert!(Type::structure("Deep", vec![("a".into(), ty)]).is_err());
    }
}
