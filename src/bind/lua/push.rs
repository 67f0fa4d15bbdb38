//! The Rust values that have one plain form in Lua.

use std::rc::Rc;

use super::{Index, Lua, Object};
use crate::error::Result;
use crate::types::Number;

pub trait Push {
    fn push(self, lua: Lua);
}

macro_rules! pushed_by {
    ($($type:ty $(where $parameter:ident: $bound:ident)? => $push:expr,)*) => {
        $(impl$(<$parameter: $bound>)? Push for $type {
            #[inline(always)]
            fn push(self, lua: Lua) {
                ($push as fn(Lua, Self))(lua, self)
            }
        })*
    };
}

pushed_by! {
    () => |lua, ()| lua.push_nil(),
    bool => Lua::push_bool,
    usize => Lua::push_size,
    u64 => |lua, number| lua.push_number(number.into()),
    i64 => |lua, number| lua.push_number(Number::Int(number)),
    f64 => Lua::push_float,
    *mut std::ffi::c_void => Lua::push_pointer,
    &str => Lua::push_text,
    String => |lua, text| lua.push_text(&text),
    Rc<T> where T: Object => Lua::push_object,
    Option<T> where T: Push => |lua, value| value.map_or_else(|| lua.push_nil(), |value| value.push(lua)),
}

impl Lua {
    /// Pushes `value`. The result suits a property, and is never an error.
    #[inline(always)]
    pub fn push(self, value: impl Push) -> Result<()> {
        value.push(self);
        Ok(())
    }

    /// Ends a function whose one result is `value`.
    #[inline(always)]
    pub fn returns(self, value: impl Push) -> Result<i32> {
        self.push(value).map(|()| 1)
    }

    /// Ends a method that returns its object.
    pub fn return_self(self) -> Result<i32> {
        self.set_top(1);
        Ok(1)
    }

    pub fn set(self, table: Index, name: &str, value: impl Push) {
        value.push(self);
        self.set_field(table, name);
    }

    pub fn push_all(self, values: &[impl Push + Clone]) -> Result<()> {
        self.push_list(values, |value| self.push(value.clone()))
    }
}
