//! What a kernel takes.

use std::fmt;
use std::rc::Rc;

use super::Type;

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub name: String,
    pub params: Vec<Param>,
}

/// One parameter, as the driver reports it. The default stands for one that the driver cannot describe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Param {
    pub name: String,
    pub type_name: String,
    pub space: u32,
    pub access: u32,
    pub qualifiers: u64,
    /// The value's type, or for a pointer the type it points at, with typedefs resolved.
    pub ty: Option<Rc<Type>>,
}

/// The kind of argument that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Value,
    Pointer,
    Local,
    Image,
    Pipe,
    Sampler,
    DeviceQueue,
    Unknown,
}

impl Param {
    pub fn takes(&self) -> Takes {
        let has_access = ![0, cl::CL_KERNEL_ARG_ACCESS_NONE].contains(&self.access);
        match self.space {
            0 => Takes::Unknown,
            _ if self.qualifiers & u64::from(cl::CL_KERNEL_ARG_TYPE_PIPE) != 0 => Takes::Pipe,
            _ if has_access && !self.type_name.ends_with('*') && self.ty.is_none() => Takes::Image,
            _ if self.type_name == "sampler_t" => Takes::Sampler,
            _ if self.type_name == "queue_t" => Takes::DeviceQueue,
            cl::CL_KERNEL_ARG_ADDRESS_LOCAL => Takes::Local,
            cl::CL_KERNEL_ARG_ADDRESS_PRIVATE => Takes::Value,
            _ => Takes::Pointer,
        }
    }

    /// Whether the kernel may write through this parameter.
    #[inline]
    pub fn may_write(&self) -> bool {
        self.qualifiers & u64::from(cl::CL_KERNEL_ARG_TYPE_CONST) == 0
            && self.space != cl::CL_KERNEL_ARG_ADDRESS_CONSTANT
            && self.access != cl::CL_KERNEL_ARG_ACCESS_READ_ONLY
    }

    /// The name of the type that `ty` describes, where there is one to look up.
    pub fn base_name(&self) -> Option<&str> {
        match (self.takes(), self.type_name.strip_suffix('*')) {
            (Takes::Value | Takes::Pipe, None) => Some(&self.type_name),
            (Takes::Pointer | Takes::Local, Some(base)) => {
                Some(base.trim_end()).filter(|base| *base != "void")
            }
            _ => None,
        }
    }
}

/// Prints the declaration, such as `global const float *x`.
impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.takes(), self.space) {
            (Takes::Unknown, _) => return f.write_str("?"),
            (Takes::Local, _) => "local ",
            (Takes::Pointer, cl::CL_KERNEL_ARG_ADDRESS_CONSTANT) => "constant ",
            (Takes::Pointer, _) if self.may_write() => "global ",
            (Takes::Pointer, _) => "global const ",
            (Takes::Pipe, _) => "pipe ",
            _ => "",
        })?;
        match self.type_name.strip_suffix('*') {
            Some(base) => write!(f, "{} *{}", base.trim_end(), self.name),
            None => write!(f, "{} {}", self.type_name, self.name),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let params: Vec<_> = self.params.iter().map(Param::to_string).collect();
        write!(f, "{}({})", self.name, params.join(", "))
    }
}
