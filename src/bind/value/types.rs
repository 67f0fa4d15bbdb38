//! Type, typed values and local memory.

use std::rc::Rc;

use super::convert::show;
use crate::bind::lua::{Index, Kind, Lua};
use crate::error::{Error, Result, quote, suggest};
use crate::types::{LANES, Scalar, Shape, Type, numpy};

/// A value with its type, as `type(value)` makes it.
pub struct Value {
    pub ty: Rc<Type>,
    pub bytes: Vec<u8>,
}

/// A request for local memory, in bytes.
pub struct LocalMemory(pub usize);

class!(Type, "Type", |ty| ty.name.clone(),
    identity: Some(|ty| std::ptr::from_ref(ty).cast_mut().cast()),
    properties: &[
        ("name", |lua, ty| lua.push(ty.name.as_str())),
        ("size", |lua, ty| lua.push(ty.size)),
        ("align", |lua, ty| lua.push(ty.align)),
        ("offsets", push_offsets),
        ("fields", push_fields),
        ("source", |lua, ty| ty.source().map_or_else(|| lua.push(()), |source| lua.push_bytes(source.as_bytes()))),
    ],
    // Every user of a type shares its userdata, and there is nothing to free.
    methods: &[("release", |_| Ok(0))],
    metamethods: &[("__call", make_value), ("__close", |_| Ok(0))],
);

class!(Value, "Value", |value| format!("{}({})", value.ty.name, show(&value.ty, &value.bytes)),
    properties: &[
        ("type", |lua, value| lua.push_type(&value.ty)),
        ("value", |lua, value| { lua.push_value(&value.ty, &value.bytes); Ok(()) }),
    ],
    methods: &[("bytes", |lua| lua.push_bytes(&lua.this::<Value>()?.bytes).map(|()| 1))],
);

class!(LocalMemory, "LocalMemory", |memory| format!("LocalMemory of {} bytes", memory.0),
    properties: &[("nbytes", |lua, memory| lua.push(memory.0))],
);

fn push_offsets(lua: Lua, ty: &Rc<Type>) -> Result<()> {
    let Shape::Struct(fields) = &ty.shape else { return lua.push(()) };
    let table = lua.push_table();
    for field in fields {
        lua.set(table, &field.name, field.offset);
    }
    Ok(())
}

fn push_fields(lua: Lua, ty: &Rc<Type>) -> Result<()> {
    let Shape::Struct(fields) = &ty.shape else { return lua.push(()) };
    lua.push_list(fields, |field| {
        let pair = lua.push_table();
        lua.push_text(&field.name);
        lua.set_item(pair, 1);
        lua.push_type(&field.ty)?;
        lua.set_item(pair, 2);
        Ok(())
    })
}

fn make_value(lua: Lua) -> Result<i32> {
    let ty = lua.this::<Type>()?;
    if lua.top() > 2 {
        return fail!("{}: expected one value, got {}; a vector is a list", ty.name, lua.top() - 1);
    }
    let mut bytes = vec![0; ty.size];
    lua.encode(2, &ty, &mut bytes).map_err(|error| error.within(&ty.name))?;
    lua.returns(Rc::new(Value { ty, bytes }))
}

#[cold]
fn unknown_type(name: &str) -> Error {
    let hint = match numpy::scalar(name) {
        Some(scalar) => format!("; did you mean '{}'?", scalar.name()),
        None if name.ends_with("complex64") => "; did you mean 'cfloat'?".into(),
        None if name.ends_with("complex128") => "; did you mean 'cdouble'?".into(),
        None if name.contains("complex") => "; the complex types are 'cfloat' and 'cdouble'".into(),
        None => {
            let vectors = Scalar::ALL[1..]
                .iter()
                .flat_map(|scalar| LANES.map(|lanes| Type::vector(*scalar, lanes).name));
            let names: Vec<String> =
                Scalar::ALL.iter().map(|scalar| scalar.name().into()).chain(vectors).collect();
            suggest(name, names.iter().map(String::as_str))
        }
    };
    Error::invalid(format!("{} is not the name of an OpenCL C type{hint}", quote(name)))
}

impl Lua {
    pub fn builtin_type(self, name: &str) -> Result<Rc<Type>> {
        let state = self.state()?;
        if let Some(ty) = state.types.borrow().get(name) {
            return Ok(ty.clone());
        }
        let ty = Type::named(name).ok_or_else(|| unknown_type(name))?;
        if let Shape::Complex(_) = ty.shape {
            // The module registers the metatable that this type's values get.
            self.push_scripted("complex")?;
            self.pop(1);
        }
        let mut types = state.types.borrow_mut();
        Ok(types.entry(ty.name.clone()).or_insert_with(|| Rc::new(ty)).clone())
    }

    /// A Type, or the name of one.
    pub fn ty(self, idx: Index) -> Result<Rc<Type>> {
        match self.text(idx) {
            Some(name) => self.builtin_type(&name),
            None => self.object(idx).unwrap_or_else(|| Err(self.mismatch(idx, "a Type or a type's name"))),
        }
    }

    pub fn push_type(self, ty: &Rc<Type>) -> Result<()> {
        self.push_object(if ty.lane().is_some() { self.builtin_type(&ty.name)? } else { ty.clone() });
        Ok(())
    }
}

/// `internal.type_caveat(name)` ends a message about a type, which may be a vector with a name of NumPy's.
pub fn caveat(lua: Lua) -> Result<i32> {
    lua.returns(numpy::caveat(&[&lua.text(1).unwrap_or_default()]))
}

/// A field is `{name, type}`, or `{name, type, length}` for an array.
fn read_field(lua: Lua, idx: Index) -> Result<(String, Rc<Type>)> {
    if lua.kind(idx) != Kind::Table || !(2..=3).contains(&lua.list_length(idx)?) {
        return Err(lua.mismatch(idx, "a field, as {name, type} or {name, type, length}"));
    }
    let name = lua.arg(lua.push_item(idx, 1), "name", Lua::string)?;
    let mut ty = lua.arg(lua.push_item(idx, 2), &name, Lua::ty)?;
    if let Some(length) = lua.optional(lua.push_item(idx, 3), "length", Lua::size)? {
        let array = Type::array(ty, length).filter(|_| length > 0);
        ty = Rc::new(array.ok_or_else(|| Error::invalid(format!("{name} cannot have length {length}")))?);
    }
    lua.pop(3);
    Ok((name, ty))
}

pub fn declare(lua: Lua) -> Result<i32> {
    let name = lua.arg(1, "name", Lua::string)?;
    let fields = lua.arg(2, "fields", |lua, idx| lua.list(idx, read_field))?;
    lua.returns(Rc::new(Type::structure(&name, fields).map_err(Error::invalid)?))
}

pub fn local_memory(lua: Lua) -> Result<i32> {
    match lua.arg(1, "bytes", Lua::size)? {
        0 => Err(lua.mismatch(1, "at least 1 byte")),
        bytes => lua.returns(Rc::new(LocalMemory(bytes))),
    }
}
