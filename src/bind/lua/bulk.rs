//! Moves large amounts of data between memory and Lua's tables and strings.

use std::ffi::c_int;

use mlua::ffi;

use super::stack::HAS_INTEGERS;
use super::{Index, Kind, Lua};
use crate::error::{Error, Result, codes};
use crate::types::{Number, Scalar};

/// How many values are pushed between two pops.
const BATCH: usize = 16;

/// Expands `$body` once for each scalar type, so that its loop has no choice left to make.
macro_rules! for_scalar {
    ($scalar:ident => $body:expr) => {
        for_scalar!($scalar => $body; Bool Char Uchar Short Ushort Int Uint Long Ulong Half Float Double)
    };
    ($scalar:ident => $body:expr; $($name:ident)*) => {
        match $scalar {
            $(Scalar::$name => {
                let $scalar = Scalar::$name;
                $body
            })*
        }
    };
}

impl Lua {
    /// Calls `make(pointer, size)`, which may run out of memory, and leaves its result on the stack.
    fn allocate(self, make: ffi::lua_CFunction, pointer: *const u8, size: usize, what: &str) -> Result<()> {
        let request = (pointer, size);
        // SAFETY: `make` reads the request before this returns.
        let status = unsafe {
            ffi::lua_pushcfunction(self.0, make);
            self.push_pointer((&raw const request).cast_mut().cast());
            ffi::lua_pcall(self.0, 1, 1, 0)
        };
        if status == 0 {
            return Ok(());
        }
        let cause = self.text(-1).unwrap_or_default();
        Err(Error::cl(
            codes::CL_OUT_OF_HOST_MEMORY,
            format!("Lua cannot make a {what} of length {size}: {cause}"),
        ))
    }

    pub fn push_bytes(self, bytes: &[u8]) -> Result<()> {
        unsafe extern "C-unwind" fn make(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: the argument is `allocate`'s request, which names a live slice.
            unsafe {
                let (pointer, size) = *ffi::lua_touserdata(state, 1).cast::<(*const u8, usize)>();
                ffi::lua_pushlstring(state, pointer.cast(), size);
            }
            1
        }
        self.allocate(make, bytes.as_ptr(), bytes.len(), "string")
    }

    /// Pushes a table with room for a list of `length`, and returns its place.
    pub fn push_sized_table(self, length: usize) -> Result<Index> {
        unsafe extern "C-unwind" fn make(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: the argument is `allocate`'s request.
            unsafe {
                let (_, size) = *ffi::lua_touserdata(state, 1).cast::<(*const u8, usize)>();
                ffi::lua_createtable(state, size as c_int, 0);
            }
            1
        }
        if length >= c_int::MAX as usize {
            return Err(Error::invalid(format!("{length} elements are too many for a Lua table")));
        }
        self.allocate(make, std::ptr::null(), length, "table")?;
        Ok(self.top())
    }

    /// Converts the items of `table` from position `first` into `out`, for as long as they are plain
    /// numbers that fit. Returns how many it did.
    pub fn read_numbers(self, table: Index, first: usize, scalar: Scalar, out: &mut [u8]) -> usize {
        assert!(self.kind(table) == Kind::Table && first + out.len() / scalar.size() <= c_int::MAX as usize);
        let top = self.top();
        let done = for_scalar!(scalar => out.chunks_exact_mut(scalar.size()).enumerate().position(|(at, out)| {
            if at % BATCH == 0 {
                self.set_top(top);
            }
            // SAFETY: the value is a table, and at most `BATCH` values are pushed.
            let number = unsafe {
                if ffi::lua_rawgeti(self.0, table, (first + at) as ffi::lua_Integer) != ffi::LUA_TNUMBER {
                    return true;
                }
                if scalar.is_float() || !HAS_INTEGERS {
                    Number::Float(ffi::lua_tonumber(self.0, -1))
                } else {
                    let mut whole = 0;
                    let value = ffi::lua_tointegerx(self.0, -1, &raw mut whole);
                    if whole == 0 {
                        return true;
                    }
                    Number::Int(value)
                }
            };
            !scalar.encode(number, out)
        }));
        self.set_top(top);
        done.unwrap_or(out.len() / scalar.size())
    }

    /// The plain number at `at` as a `scalar` in the first bytes of a word, if it is one and fits.
    #[inline(always)]
    pub fn word(self, at: Index, scalar: Scalar) -> Option<u64> {
        let mut word = [0; 8];
        for_scalar!(scalar => {
            let number = if scalar.is_float() { Number::Float(self.float(at)?) } else { self.number(at)? };
            scalar.encode(number, &mut word).then(|| u64::from_ne_bytes(word))
        })
    }

    /// Stores the scalars in `bytes` into `table`, from position `first`.
    pub fn write_numbers(self, table: Index, first: usize, scalar: Scalar, bytes: &[u8]) {
        assert!(
            self.kind(table) == Kind::Table && first + bytes.len() / scalar.size() <= c_int::MAX as usize
        );
        for_scalar!(scalar => for (at, bytes) in bytes.chunks_exact(scalar.size()).enumerate() {
            self.push_scalar(scalar, bytes);
            // SAFETY: the value is a table, and the position fits an `int`.
            unsafe { ffi::lua_rawseti(self.0, table, (first + at) as ffi::lua_Integer) };
        });
    }

    #[inline(always)]
    pub fn push_scalar(self, scalar: Scalar, bytes: &[u8]) {
        if scalar == Scalar::Bool {
            self.push_bool(bytes[0] != 0)
        } else {
            self.push_number(scalar.decode(bytes))
        }
    }
}
