//! Checks of arguments and option tables, with messages that say what was expected and what came.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::lua::{Index, Kind, Lua, Object};
use crate::error::{Error, Result, quote, suggest_or_list};
use crate::types::Number;

/// The most keys that any table of options may have.
const MAX_KEYS: usize = 12;

pub fn show_number(number: Number) -> String {
    match (number.whole(), number.as_f64()) {
        (Some(whole), _) => whole.to_string(),
        (_, value) if value.is_nan() => "nan".into(),
        (_, value) => format!("{value:?}"),
    }
}

/// `name` after "a" or "an".
pub fn with_article(name: &str) -> String {
    format!("{} {name}", if name.starts_with(['A', 'E', 'I', 'O', 'a', 'e', 'i', 'o']) { "an" } else { "a" })
}

impl Lua {
    /// The value at `at`, in a few words.
    pub fn describe(self, at: Index) -> String {
        let kind = self.kind(at);
        if matches!(kind, Kind::Table | Kind::Userdata) && self.push_metafield(at, c"__name") {
            let name = self.text(-1);
            self.pop(1);
            if let Some(name) = name {
                return with_article(name.strip_prefix("luacl.").unwrap_or(&name));
            }
        }
        match kind {
            Kind::Nil => "nil".into(),
            Kind::Boolean => self.truthy(at).to_string(),
            Kind::Number => self.number(at).map_or_else(String::new, show_number),
            Kind::String if self.length(at) > 40 => format!("a string of {} bytes", self.length(at)),
            Kind::String => format!("the string {}", quote(&self.text(at).unwrap_or_default())),
            Kind::Pointer => "a light userdata".into(),
            Kind::Table => "a table".into(),
            Kind::Function => "a function".into(),
            Kind::Userdata => "a userdata".into(),
            Kind::Thread => "a coroutine".into(),
            Kind::Cdata => "a cdata".into(),
        }
    }

    #[cold]
    pub fn mismatch(self, at: Index, expected: &str) -> Error {
        Error::invalid(format!("expected {expected}, got {}", self.describe(at)))
    }

    /// The object that a method was called on.
    #[inline(always)]
    pub fn this<T: Object>(self) -> Result<Rc<T>> {
        self.object(1).unwrap_or_else(|| {
            let (name, got) = (with_article(T::class().name), self.describe(1));
            Err(Error::invalid(format!("expected {name} as self, got {got}; call methods with ':', not '.'")))
        })
    }

    /// Reads argument `at` with `read`, naming it `what` in an error.
    #[inline(always)]
    pub fn arg<T>(self, at: Index, what: &str, read: impl FnOnce(Lua, Index) -> Result<T>) -> Result<T> {
        read(self, at).map_err(|error| error.within(what))
    }

    #[inline(always)]
    pub fn optional<T>(
        self,
        at: Index,
        what: &str,
        read: impl FnOnce(Lua, Index) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.is_nil(at) { Ok(None) } else { self.arg(at, what, read).map(Some) }
    }

    #[inline(always)]
    pub fn get<T: Object>(self, at: Index) -> Result<Rc<T>> {
        self.object(at).unwrap_or_else(|| Err(self.mismatch(at, &with_article(T::class().name))))
    }

    #[inline(always)]
    pub fn integer(self, at: Index) -> Result<i64> {
        self.number(at).and_then(Number::as_i64).ok_or_else(|| self.mismatch(at, "a whole number"))
    }

    #[inline(always)]
    pub fn size(self, at: Index) -> Result<usize> {
        self.index(at).ok_or_else(|| self.mismatch(at, "a whole number, 0 or more"))
    }

    /// As `size`, without the cost of making an error.
    #[inline(always)]
    pub fn index(self, at: Index) -> Option<usize> {
        self.number(at)?.as_i64()?.try_into().ok()
    }

    #[inline(always)]
    pub fn flag(self, at: Index) -> Result<bool> {
        if self.kind(at) == Kind::Boolean {
            Ok(self.truthy(at))
        } else {
            Err(self.mismatch(at, "true or false"))
        }
    }

    pub fn string(self, at: Index) -> Result<String> {
        self.text(at).ok_or_else(|| self.mismatch(at, "a string"))
    }

    pub fn bytes(self, at: Index) -> Result<Vec<u8>> {
        self.with_bytes(at, <[u8]>::to_vec).ok_or_else(|| self.mismatch(at, "a string"))
    }

    pub fn path(self, at: Index) -> Result<PathBuf> {
        #[cfg(unix)]
        return Ok(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(self.bytes(at)?).into());
        #[cfg(not(unix))]
        return self.string(at).map(PathBuf::from);
    }

    /// Checks that the value at `at` can be called.
    pub fn function(self, at: Index) -> Result<Index> {
        match self.kind(at) {
            Kind::Function => return Ok(at),
            Kind::Table if self.push_metafield(at, c"__call") => self.pop(1),
            _ => return Err(self.mismatch(at, "a function")),
        }
        Ok(at)
    }

    /// A time in seconds. One too long to count is for ever.
    pub fn seconds(self, at: Index) -> Result<Duration> {
        match self.number(at).map(Number::as_f64) {
            Some(seconds) if seconds >= 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            _ => Err(self.mismatch(at, "a number of seconds, 0 or more")),
        }
    }

    /// One of the names in `choices`.
    pub fn choice<T: Copy>(self, at: Index, choices: &[(T, &str)]) -> Result<T> {
        let name = self.text(at);
        choices.iter().find(|(_, known)| Some(*known) == name.as_deref()).map(|(value, _)| *value).ok_or_else(
            || {
                let names: Vec<_> = choices.iter().map(|(_, name)| format!("'{name}'")).collect();
                self.mismatch(at, &format!("one of {}", names.join(", ")))
            },
        )
    }

    /// The length of the table at `at`, which must be a list without holes or other keys.
    pub fn list_length(self, at: Index) -> Result<usize> {
        if self.kind(at) != Kind::Table {
            return Err(self.mismatch(at, "a list"));
        }
        let length = self.length(at);
        self.each(at, |key, _| match self.size(key) {
            Ok(position) if (1..=length).contains(&position) => Ok(()),
            _ => Err(Error::invalid(format!(
                "expected a list, got a table with a hole or with {} as a key",
                self.describe(key)
            ))),
        })?;
        Ok(length)
    }

    pub fn list<T>(self, at: Index, mut read: impl FnMut(Lua, Index) -> Result<T>) -> Result<Vec<T>> {
        let item = |position| {
            let value = read(self, self.push_item(at, position));
            self.pop(1);
            value.map_err(|error| error.within(format_args!("item {position}")))
        };
        (1..=self.list_length(at)?).map(item).collect()
    }

    /// A list, or one value standing for a list of one.
    pub fn one_or_list<T>(self, at: Index, mut read: impl FnMut(Lua, Index) -> Result<T>) -> Result<Vec<T>> {
        if self.kind(at) == Kind::Table { self.list(at, read) } else { Ok(vec![read(self, at)?]) }
    }

    /// Reads the table of options at `at`, if there is one. It must be the last argument.
    #[inline]
    pub fn options(self, at: Index, keys: &'static [&'static str]) -> Result<Options> {
        if self.top() > at && !self.is_nil(at + 1) {
            return Err(Error::invalid(format!(
                "too many arguments: did not expect {}",
                self.describe(at + 1)
            )));
        }
        let mut options = Options { lua: self, keys, places: [None; MAX_KEYS] };
        match self.kind(at) {
            Kind::Nil => return Ok(options),
            Kind::Table => {}
            _ => return Err(self.mismatch(at, "a table of options")),
        }
        // Each option's value is left on the stack, in a place of its own.
        self.reserve(keys.len())?;
        let first = self.top() + 1;
        self.set_top(first + keys.len() as Index - 1);
        self.each(at, |key, _| {
            let known = self.with_bytes(key, |name| keys.iter().position(|known| known.as_bytes() == name));
            let known = known.flatten().ok_or_else(|| self.unknown_option(key, keys))?;
            self.replace(*options.places[known].insert(first + known as Index));
            Ok(())
        })?;
        Ok(options)
    }

    #[cold]
    pub fn unknown_option(self, key: Index, keys: &[&str]) -> Error {
        Error::invalid(match self.text(key) {
            Some(name) => format!("unknown option {}{}", quote(&name), suggest_or_list(&name, keys)),
            None => format!(
                "options go by name ({}), but one has {} as its key",
                keys.join(", "),
                self.describe(key)
            ),
        })
    }
}

pub struct Options {
    lua: Lua,
    keys: &'static [&'static str],
    places: [Option<Index>; MAX_KEYS],
}

impl Options {
    #[inline(always)]
    pub fn get<T>(&self, key: &str, read: impl FnOnce(Lua, Index) -> Result<T>) -> Result<Option<T>> {
        let place = self.keys.iter().position(|known| *known == key).and_then(|known| self.places[known]);
        place.map(|place| self.lua.arg(place, key, read)).transpose()
    }
}
