//! Reads a SPIR-V module: enough to refuse one that is cut short or not for OpenCL, and to know its
//! constants and its kernels' parameters. Drivers end the process over such mistakes.

mod params;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

use super::MAX_SIZE;
use crate::error::{Error, Result};
use crate::types::{Scalar, Signature};
use params::Types;

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
/// The limit on ids that SPIR-V sets for every module.
const MAX_BOUND: u32 = 4_194_303;

/// Opcodes, then the values of operands.
mod op {
    pub const NAME: u32 = 5;
    pub const MEMORY_MODEL: u32 = 14;
    pub const ENTRY_POINT: u32 = 15;
    pub const BOOL: u32 = 20;
    pub const INT: u32 = 21;
    pub const FLOAT: u32 = 22;
    pub const VECTOR: u32 = 23;
    pub const IMAGE: u32 = 25;
    pub const SAMPLER: u32 = 26;
    pub const ARRAY: u32 = 28;
    pub const STRUCT: u32 = 30;
    pub const POINTER: u32 = 32;
    pub const QUEUE: u32 = 37;
    pub const PIPE: u32 = 38;
    pub const CONSTANT: u32 = 43;
    pub const SPEC_TRUE: u32 = 48;
    pub const SPEC_CONSTANT: u32 = 50;
    pub const FUNCTION: u32 = 54;
    pub const PARAMETER: u32 = 55;
    pub const FUNCTION_END: u32 = 56;
    pub const CALL: u32 = 57;
    pub const VARIABLE: u32 = 59;
    pub const DECORATE: u32 = 71;
    pub const GROUP_DECORATE: u32 = 74;

    pub const OPENCL_MODEL: u32 = 2;
    pub const SPEC_ID: u32 = 1;
    pub const PACKED: u32 = 10;
    pub const PARAMETER_ATTRIBUTE: u32 = 38;
    pub const LINKAGE: u32 = 41;
}

pub struct Module {
    /// In the host's byte order.
    pub words: Vec<u32>,
    pub version: (u32, u32),
    pub address_bits: u64,
    /// The types of the specialisation constants, by id. Integers have no sign, and are given as signed.
    pub constants: BTreeMap<u32, Scalar>,
    pub kernels: Vec<Signature>,
}

fn malformed(why: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the SPIR-V module is damaged or cut short: {why}"))
}

fn string(words: &[u32]) -> String {
    let bytes: Vec<_> =
        words.iter().flat_map(|word| word.to_le_bytes()).take_while(|byte| *byte != 0).collect();
    String::from_utf8_lossy(&bytes).into()
}

fn words(bytes: &[u8]) -> Result<Vec<u32>> {
    let (chunks, rest) = bytes.as_chunks();
    let read = match chunks.first().map(|first| u32::from_le_bytes(*first)) {
        Some(MAGIC) => u32::from_le_bytes,
        Some(other) if other.swap_bytes() == MAGIC => u32::from_be_bytes,
        _ => {
            return fail!(
                "expected the bytes of a SPIR-V module, which start with the number {MAGIC:#010x}; \
                 got {} bytes that do not",
                bytes.len()
            );
        }
    };
    if bytes.len() > MAX_SIZE {
        let (size, limit) = (bytes.len(), MAX_SIZE >> 20);
        return fail!("the module has {size} bytes, past the limit of {limit} MiB");
    } else if !rest.is_empty() || chunks.len() < HEADER_WORDS {
        return Err(malformed(format_args!("its {} bytes are not a header and whole words", bytes.len())));
    }
    Ok(chunks.iter().map(|chunk| read(*chunk)).collect())
}

/// Each instruction's opcode and operands.
fn instructions(words: &[u32]) -> Result<Vec<(u32, &[u32])>> {
    let (mut found, mut at) = (Vec::new(), HEADER_WORDS);
    while let Some(first) = words.get(at) {
        let length = (first >> 16) as usize;
        let operands = words.get(at + 1..at + length).ok_or_else(|| {
            let left = words.len() - at;
            malformed(format_args!(
                "the instruction at byte {} claims {length} words of the {left} left",
                at * 4
            ))
        })?;
        found.push((first & 0xFFFF, operands));
        at += length;
    }
    Ok(found)
}

impl Module {
    pub fn parse(bytes: &[u8]) -> Result<Module> {
        let words = words(bytes)?;
        let bound = words[3];
        if !(1..=MAX_BOUND).contains(&bound) || words[4] != 0 || words[1] & 0xFF00_00FF != 0 {
            return Err(malformed("its header is not valid"));
        }
        let mut types = Types::default();
        let (mut entries, mut specialised, mut needed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut functions, mut variables) = (HashMap::<u32, Vec<(u32, u32)>>::new(), HashSet::new());
        let mut open = None;
        for (opcode, operands) in instructions(&words)? {
            match (opcode, operands) {
                (op::MEMORY_MODEL, &[addressing @ 1..=2, op::OPENCL_MODEL]) => {
                    types.pointer_size = 4 * addressing as usize;
                }
                (op::MEMORY_MODEL, _) => {
                    return fail!("the SPIR-V module is a shader, for Vulkan or OpenGL, not OpenCL");
                }
                (op::ENTRY_POINT, &[_, function, ref name @ ..]) => entries.push((function, string(name))),
                (op::DECORATE, &[target, op::LINKAGE, ..]) | (op::CALL, &[_, _, target, ..]) => {
                    needed.push(target)
                }
                (op::SPEC_TRUE..=op::SPEC_CONSTANT, &[ty, id, ..]) => specialised.push((id, ty)),
                (op::VARIABLE, &[_, id, ..]) => _ = variables.insert(id),
                (op::FUNCTION, &[_, id, _, _]) if open.is_none() && id < bound => {
                    open = Some((id, Vec::new()));
                }
                (op::PARAMETER, &[ty, id]) => open.iter_mut().for_each(|(_, params)| params.push((id, ty))),
                (op::FUNCTION_END, []) if open.is_some() => functions.extend(open.take()),
                (op::FUNCTION | op::PARAMETER | op::FUNCTION_END | op::ENTRY_POINT, _) => {
                    return Err(malformed("a function is not well formed"));
                }
                _ => types.note(opcode, operands),
            }
        }
        if open.is_some() {
            return Err(malformed("its last function has no end"));
        } else if types.pointer_size == 0 || (functions.is_empty() && variables.is_empty()) {
            return Err(malformed("it defines nothing"));
        } else if let Some(id) =
            needed.iter().find(|id| !functions.contains_key(id) && !variables.contains(id))
        {
            return Err(malformed(format_args!("it uses the id {id}, and never defines it")));
        }
        let kernel = |(function, name): (u32, String)| match functions.get(&function) {
            Some(params) => Ok(Signature { name, params: types.params(params) }),
            None => Err(malformed(format_args!("the kernel {name} has no code"))),
        };
        let constant = |(id, ty)| Some((types.decoration(id, op::SPEC_ID)?, types.scalar(ty)?));
        Ok(Module {
            version: (words[1] >> 16, words[1] >> 8 & 0xFF),
            address_bits: 8 * types.pointer_size as u64,
            constants: specialised.into_iter().filter_map(constant).collect(),
            kernels: entries.into_iter().map(kernel).collect::<Result<_>>()?,
            words,
        })
    }
}
