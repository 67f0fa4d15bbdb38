//! An entry as bytes: the magic, the version, the key, the contents, then a checksum of all those.

use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::encoding::{Reader, Writer};
use super::{Description, Entry, Key};
use crate::types::{Field, MAX_DEPTH, Param, Shape, Signature, Type};

const MAGIC: &[u8; 8] = b"luaclprg";
/// Starts a file that only counts tries. To a reader of entries, it is a miss.
const TRIES_MAGIC: &[u8; 8] = b"luacltry";
/// Goes up with any change to the bytes or their meaning.
const VERSION: u64 = 1;

const BUILTIN: u64 = 0;
const ARRAY: u64 = 1;
const STRUCT: u64 = 2;
const OPAQUE: u64 = 3;

fn header(key: &Key) -> Vec<u8> {
    [MAGIC.as_slice(), &VERSION.to_le_bytes(), &key.0.to_le_bytes()].concat()
}

pub fn describe(log: &str, signatures: &[Signature]) -> Description {
    let mut out = Writer(Vec::new());
    out.bytes(log);
    out.list(signatures, |out, signature| {
        out.bytes(&signature.name);
        out.list(&signature.params, write_param);
    });
    Description(out.0)
}

pub fn encode(key: &Key, binaries: &[Vec<u8>], description: &Description) -> Vec<u8> {
    let mut out = Writer(header(key));
    out.list(binaries, |out, binary| out.bytes(binary));
    out.0.extend(&description.0);
    out.number(xxh3_64(&out.0));
    out.0
}

pub fn decode(key: &Key, bytes: &[u8]) -> Option<Entry> {
    let (checked, checksum) = bytes.split_last_chunk()?;
    let mut input = Reader(checked.strip_prefix(header(key).as_slice())?);
    if xxh3_64(checked) != u64::from_le_bytes(*checksum) {
        return None;
    }
    let entry = Entry {
        binaries: input.list(|input| input.bytes().map(Vec::from))?,
        log: input.string()?,
        signatures: input
            .list(|input| Some(Signature { name: input.string()?, params: input.list(read_param)? }))?,
    };
    input.0.is_empty().then_some(entry)
}

pub fn encode_tries(count: u64) -> Vec<u8> {
    [*TRIES_MAGIC, count.to_le_bytes()].concat()
}

pub fn decode_tries(bytes: &[u8]) -> Option<u64> {
    Reader(bytes.strip_prefix(TRIES_MAGIC)?).number()
}

fn write_param(out: &mut Writer, param: &Param) {
    out.bytes(&param.name);
    out.bytes(&param.type_name);
    out.number(param.space.into());
    out.number(param.access.into());
    out.number(param.qualifiers);
    out.list(param.ty.as_slice(), |out, ty| write_type(out, ty));
}

fn read_param(input: &mut Reader) -> Option<Param> {
    Some(Param {
        name: input.string()?,
        type_name: input.string()?,
        space: input.number()?,
        access: input.number()?,
        qualifiers: input.number()?,
        ty: input.list(|input| read_type(input, 0))?.pop(),
    })
}

fn write_type(out: &mut Writer, ty: &Type) {
    out.bytes(&ty.name);
    out.size(ty.size);
    out.size(ty.align);
    match &ty.shape {
        Shape::Scalar(scalar) => {
            out.number(BUILTIN);
            out.bytes(scalar.name());
        }
        Shape::Vector(scalar, lanes) => {
            out.number(BUILTIN);
            out.bytes(Type::vector(*scalar, *lanes).name);
        }
        Shape::Complex(part) => {
            out.number(BUILTIN);
            out.bytes(Type::vector(*part, 2).name);
        }
        Shape::Array(element, length) => {
            out.number(ARRAY);
            write_type(out, element);
            out.size(*length);
        }
        Shape::Struct(fields) => {
            out.number(STRUCT);
            out.list(fields, |out, field| {
                out.bytes(&field.name);
                out.size(field.offset);
                write_type(out, &field.ty);
            });
        }
        Shape::Opaque => out.number(OPAQUE),
    }
}

/// Conversions index by these sizes and offsets, so a type that does not hold together is refused.
fn read_type(input: &mut Reader, depth: usize) -> Option<Rc<Type>> {
    let (name, size, align): (_, usize, usize) = (input.string()?, input.number()?, input.number()?);
    let shape = match input.number()? {
        BUILTIN => Type::builtin(&input.string()?).filter(|ty| ty.size == size)?.shape,
        ARRAY if depth < MAX_DEPTH => {
            Type::array(read_type(input, depth + 1)?, input.number()?).filter(|ty| ty.size == size)?.shape
        }
        STRUCT if depth < MAX_DEPTH => Shape::Struct(input.list(|input| {
            let field =
                Field { name: input.string()?, offset: input.number()?, ty: read_type(input, depth + 1)? };
            (field.offset.checked_add(field.ty.size)? <= size).then_some(field)
        })?),
        OPAQUE => Shape::Opaque,
        _ => return None,
    };
    align.is_power_of_two().then(|| Rc::new(Type { name, size, align, shape }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] = include_bytes!("version1.bin");

    fn sample() -> (Key, Entry) {
        let builtin = |name| Rc::new(Type::builtin(name).unwrap());
        let members = vec![
            ("pos".into(), builtin("float3")),
            ("ids".into(), Rc::new(Type::array(builtin("int"), 3).unwrap())),
            ("u".into(), Rc::new(Type { name: "union U".into(), size: 8, align: 8, shape: Shape::Opaque })),
        ];
        let param = |name: &str, type_name: &str, ty| Param {
            name: name.into(),
            type_name: type_name.into(),
            space: 0x119B,
            access: 0x11A3,
            qualifiers: 1,
            ty,
        };
        let body = Rc::new(Type::structure("Body", members).unwrap());
        let params = vec![param("bodies", "Body*", Some(body)), param("picture", "image2d_t", None)];
        let signatures = vec![Signature { name: "step".into(), params }];
        let entry = Entry { binaries: vec![vec![0, 1, 255], vec![]], log: "é".into(), signatures };
        (Key::new([b"source".as_slice(), b"device"]), entry)
    }

    #[test]
    fn version_1_is_pinned() {
        let (key, entry) = sample();
        assert_eq!(encode(&key, &entry.binaries, &describe(&entry.log, &entry.signatures)), VERSION_1);
        assert_eq!(decode(&key, VERSION_1), Some(entry));
    }

    #[test]
    fn a_count_of_tries_is_no_entry() {
        let bytes = b"luacltry\x03\0\0\0\0\0\0\0";
        assert_eq!((encode_tries(3).as_slice(), decode_tries(bytes)), (bytes.as_slice(), Some(3)));
        assert_eq!((decode(&sample().0, bytes), decode_tries(VERSION_1)), (None, None));
    }

    #[test]
    fn any_damage_is_a_miss() {
        let key = sample().0;
        assert_eq!(decode(&Key::new([]), VERSION_1), None);
        for at in 0..VERSION_1.len() {
            assert_eq!(decode(&key, &VERSION_1[..at]), None);
            let mut bytes = VERSION_1.to_vec();
            bytes[at] ^= 0x40;
            assert_eq!(decode(&key, &bytes), None);
        }
    }

    #[test]
    fn a_right_checksum_excuses_nothing() {
        let key = sample().0;
        for at in 0..VERSION_1.len() - 8 {
            let mut out = Writer(VERSION_1[..VERSION_1.len() - 8].to_vec());
            out.0[at] ^= 0xFF;
            out.number(xxh3_64(&out.0));
            assert!(decode(&key, &out.0).is_none() || at >= header(&key).len());
        }
    }
}
