//! A module's types, as kernel parameters.

use std::collections::HashMap;
use std::rc::Rc;

use super::{op, string};
use crate::types::{Param, Scalar, Shape, Type};

/// The parameter attribute of a pointer that is only read.
const NO_WRITE: u32 = 6;

#[derive(Default)]
pub struct Types<'a> {
    pub pointer_size: usize,
    /// The opcode and further operands of each type and plain constant.
    declared: HashMap<u32, (u32, &'a [u32])>,
    /// Sizes and alignments, worked out as types are declared, since their parts come first.
    layouts: HashMap<u32, (usize, usize)>,
    names: HashMap<u32, &'a [u32]>,
    decorations: HashMap<u32, Vec<(u32, u32)>>,
}

impl<'a> Types<'a> {
    pub fn note(&mut self, opcode: u32, operands: &'a [u32]) {
        match (opcode, operands) {
            (op::NAME, [id, name @ ..]) => _ = self.names.insert(*id, name),
            (op::DECORATE, [id, kind, rest @ ..]) => {
                self.decorate(*id, *kind, rest.first().copied().unwrap_or(0))
            }
            (op::GROUP_DECORATE, [group, targets @ ..]) => {
                for (kind, value) in self.decorations.get(group).cloned().unwrap_or_default() {
                    targets.iter().for_each(|id| self.decorate(*id, kind, value));
                }
            }
            (op::CONSTANT, [_, id, value @ ..]) => _ = self.declared.insert(*id, (opcode, value)),
            (op::BOOL..=op::PIPE, [id, rest @ ..]) => {
                self.declared.insert(*id, (opcode, rest));
                self.layouts.extend(self.lay_out(*id).map(|layout| (*id, layout)));
            }
            _ => {}
        }
    }

    /// Keeps only what is read here, which bounds what decoration groups can multiply.
    fn decorate(&mut self, id: u32, kind: u32, value: u32) {
        if matches!((kind, value), (op::SPEC_ID | op::PACKED, _) | (op::PARAMETER_ATTRIBUTE, NO_WRITE))
            && self.decoration(id, kind).is_none()
        {
            self.decorations.entry(id).or_default().push((kind, value));
        }
    }

    pub fn decoration(&self, id: u32, kind: u32) -> Option<u32> {
        Some(self.decorations.get(&id)?.iter().find(|found| found.0 == kind)?.1)
    }

    pub fn scalar(&self, id: u32) -> Option<Scalar> {
        Some(match self.declared.get(&id)? {
            (op::BOOL, _) => Scalar::Bool,
            (op::INT, [8, ..]) => Scalar::Char,
            (op::INT, [16, ..]) => Scalar::Short,
            (op::INT, [32, ..]) => Scalar::Int,
            (op::INT, [64, ..]) => Scalar::Long,
            (op::FLOAT, [16]) => Scalar::Half,
            (op::FLOAT, [32]) => Scalar::Float,
            (op::FLOAT, [64]) => Scalar::Double,
            _ => return None,
        })
    }

    fn builtin(&self, id: u32) -> Option<Type> {
        match *self.declared.get(&id)? {
            (op::VECTOR, &[lane, lanes @ 2..=16]) => Some(Type::vector(self.scalar(lane)?, lanes as usize)),
            _ => self.scalar(id).map(Type::scalar),
        }
    }

    fn lay_out(&self, id: u32) -> Option<(usize, usize)> {
        match *self.declared.get(&id)? {
            (op::POINTER, _) => Some((self.pointer_size, self.pointer_size.max(1))),
            (op::ARRAY, [element, length]) => {
                let (op::CONSTANT, &[length] | &[length, 0]) = *self.declared.get(length)? else {
                    return None;
                };
                let (size, align) = *self.layouts.get(element)?;
                Some((size.checked_mul(length as usize)?, align))
            }
            (op::STRUCT, members) => {
                let (packed, mut end, mut widest) = (self.decoration(id, op::PACKED).is_some(), 0usize, 1);
                for member in members {
                    let (size, align) = *self.layouts.get(member)?;
                    let align = if packed { 1 } else { align };
                    (end, widest) =
                        (end.checked_next_multiple_of(align)?.checked_add(size)?, widest.max(align));
                }
                Some((end.checked_next_multiple_of(widest)?, widest))
            }
            _ => self.builtin(id).map(|ty| (ty.size, ty.align)),
        }
    }

    fn name(&self, id: u32) -> Option<String> {
        self.names.get(&id).map(|name| string(name)).filter(|name| !name.is_empty())
    }

    fn type_name(&self, id: u32) -> String {
        let named = || self.name(id).map(|name| name.replacen('.', " ", 1));
        self.builtin(id).map(|ty| ty.name).or_else(named).unwrap_or_else(|| "void".into())
    }

    /// SPIR-V keeps no signs and no names of fields, so a value is known only by its size.
    fn value(&self, id: u32) -> Param {
        /// Far more than any device lets a kernel take.
        const MAX_SIZE: usize = 1 << 20;
        let name = self.type_name(id);
        let layout = self.layouts.get(&id).filter(|layout| (1..=MAX_SIZE).contains(&layout.0));
        let ty = layout
            .map(|&(size, align)| Rc::new(Type { name: name.clone(), size, align, shape: Shape::Opaque }));
        Param { ty, ..param(name, cl::CL_KERNEL_ARG_ADDRESS_PRIVATE, None) }
    }

    fn describe(&self, id: u32, ty: u32) -> Option<Param> {
        const GLOBAL: u32 = cl::CL_KERNEL_ARG_ADDRESS_GLOBAL;
        let pointer = |to, space| {
            let only_read = self.decoration(id, op::PARAMETER_ATTRIBUTE).is_some();
            let qualifiers = if only_read { cl::CL_KERNEL_ARG_TYPE_CONST.into() } else { 0 };
            Param { qualifiers, ..param(self.type_name(to) + "*", space, None) }
        };
        Some(match *self.declared.get(&ty)? {
            // By storage class: UniformConstant, Workgroup, CrossWorkgroup, and Function for a struct by value.
            (op::POINTER, &[0, to]) => pointer(to, cl::CL_KERNEL_ARG_ADDRESS_CONSTANT),
            (op::POINTER, &[4, to]) => pointer(to, cl::CL_KERNEL_ARG_ADDRESS_LOCAL),
            (op::POINTER, &[5, to]) => pointer(to, GLOBAL),
            (op::POINTER, &[7, to]) => self.value(to),
            (op::INT | op::FLOAT | op::VECTOR | op::STRUCT, _) => self.value(ty),
            (op::IMAGE, &[_, dimensions, depth, arrayed, _, _, _, access]) => {
                let shape = ["1d", "2d", "3d", "", "", "1d_buffer"].get(dimensions as usize)?;
                let (array, depth) =
                    (if arrayed == 1 { "_array" } else { "" }, if depth == 1 { "_depth" } else { "" });
                param(format!("image{shape}{array}{depth}_t"), GLOBAL, Some(access))
            }
            (op::PIPE, &[access]) => Param {
                qualifiers: cl::CL_KERNEL_ARG_TYPE_PIPE.into(),
                ..param("void".into(), GLOBAL, Some(access))
            },
            (op::SAMPLER, _) => param("sampler_t".into(), cl::CL_KERNEL_ARG_ADDRESS_PRIVATE, None),
            (op::QUEUE, _) => param("queue_t".into(), cl::CL_KERNEL_ARG_ADDRESS_PRIVATE, None),
            _ => return None,
        })
    }

    /// The parameters that have these ids and types.
    pub fn params(&self, params: &[(u32, u32)]) -> Vec<Param> {
        let named = |(index, &(id, ty)): (usize, &(u32, u32))| Param {
            name: self.name(id).unwrap_or_else(|| format!("arg{}", index + 1)),
            ..self.describe(id, ty).unwrap_or_default()
        };
        params.iter().enumerate().map(named).collect()
    }
}

/// SPIR-V counts read-only, write-only and read-write from 0, in OpenCL's order.
fn param(type_name: String, space: u32, access: Option<u32>) -> Param {
    let access =
        access.map_or(cl::CL_KERNEL_ARG_ACCESS_NONE, |at| cl::CL_KERNEL_ARG_ACCESS_READ_ONLY + at.min(2));
    Param { type_name, space, access, ..Param::default() }
}
