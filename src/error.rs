//! The one error type. Scripts see its text, after their own file and line.

use opencl3::error_codes::error_text;

/// An `Err` with a formatted message. It is `Error::invalid`, unless an OpenCL status comes first.
macro_rules! fail {
    ($format:literal $($rest:tt)*) => {
        Err($crate::error::Error::invalid(format!($format $($rest)*)))
    };
    ($status:expr, $($message:tt)+) => {
        Err($crate::error::Error::cl($status, format!($($message)+)))
    };
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Boxed, so that a `Result` without an error fits a register.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Kind>);

#[derive(Clone, Debug, thiserror::Error)]
enum Kind {
    /// A mistake or failure that OpenCL has a code for.
    #[error("{message} [{}]", code_name(*code))]
    Cl { code: i32, message: String },
    /// A failed build, with the compiler's log.
    #[error("{message} [{}]\n{log}", code_name(*code))]
    Build { code: i32, message: String, log: String },
    #[error("{0}")]
    Plain(String),
    /// A value that the caller's own code threw, and that the caller keeps under this number.
    #[error("a function raised an error")]
    Thrown(i32),
}

impl Error {
    #[cold]
    pub fn cl(code: i32, message: impl Into<String>) -> Error {
        Error(Box::new(Kind::Cl { code, message: message.into() }))
    }

    /// A bad value that has no code of its own.
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Error {
        Error::cl(cl::CL_INVALID_VALUE, message)
    }

    #[cold]
    pub fn plain(message: impl Into<String>) -> Error {
        Error(Box::new(Kind::Plain(message.into())))
    }

    pub fn build(code: i32, message: String, log: String) -> Error {
        if log.is_empty() {
            Error::cl(code, message)
        } else {
            Error(Box::new(Kind::Build { code, message, log }))
        }
    }

    pub fn thrown(number: i32) -> Error {
        Error(Box::new(Kind::Thrown(number)))
    }

    pub fn as_thrown(&self) -> Option<i32> {
        if let Kind::Thrown(number) = *self.0 { Some(number) } else { None }
    }

    pub fn code(&self) -> Option<i32> {
        match *self.0 {
            Kind::Cl { code, .. } | Kind::Build { code, .. } => Some(code),
            Kind::Plain(_) | Kind::Thrown(_) => None,
        }
    }

    /// The text without the status, for use inside another error.
    pub fn cause(&self) -> String {
        match &*self.0 {
            Kind::Cl { message, .. } => message.clone(),
            other => other.to_string(),
        }
    }

    /// Says where the error arose, ahead of its message.
    #[cold]
    pub fn within(mut self, place: impl std::fmt::Display) -> Error {
        if let Kind::Cl { message, .. } | Kind::Build { message, .. } | Kind::Plain(message) = &mut *self.0 {
            *message = format!("{place}: {message}");
        }
        self
    }

    /// Gives a general bad-value error the more exact code `exact`.
    #[cold]
    pub fn coded(mut self, exact: i32) -> Error {
        if let Kind::Cl { code: code @ cl::CL_INVALID_VALUE, .. } = &mut *self.0 {
            *code = exact;
        }
        self
    }

    /// Whether freeing memory might let the call succeed.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(
            self.code(),
            Some(cl::CL_MEM_OBJECT_ALLOCATION_FAILURE | cl::CL_OUT_OF_RESOURCES | cl::CL_OUT_OF_HOST_MEMORY)
        )
    }
}

fn known_name(code: i32) -> Option<&'static str> {
    Some(error_text(code)).filter(|name| name.starts_with("CL_"))
}

/// The name of an OpenCL status. One without a name, such as a vendor's, becomes `CL_ERROR_9999`.
pub fn code_name(code: i32) -> String {
    known_name(code).map_or_else(|| format!("CL_ERROR_{}", code.unsigned_abs()), String::from)
}

/// The status that `code_name` calls `name`.
pub fn code_of(name: &str) -> Option<i32> {
    match name.strip_prefix("CL_ERROR_").map(str::parse::<u32>) {
        Some(Ok(number)) => 0i32.checked_sub_unsigned(number),
        _ => (-1200..0).rev().find(|code| known_name(*code) == Some(name)),
    }
}

/// Finds the status in an error's text: the first name in brackets that ends a line.
pub fn parse(text: &str) -> Option<(&str, i32)> {
    text.lines().find_map(|line| {
        let name = line.strip_suffix(']')?.rsplit_once('[')?.1;
        Some((name, code_of(name.starts_with("CL_").then_some(name)?)?))
    })
}

/// A user's text in quotes, on one line and cut short if it is long.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("'{}{}'", shown.escape_debug(), if shown.len() < text.len() { "..." } else { "" })
}

/// How many slips of the hand lead from `name` to `typed`, if it is few enough to be that and not another word.
fn typos(typed: &str, name: &str) -> Option<usize> {
    let letters = |text: &str| -> Vec<char> { text.to_lowercase().chars().filter(|c| *c != '_').collect() };
    let (typed, name) = (letters(typed), letters(name));
    let edits = strsim::generic_damerau_levenshtein(&typed, &name);
    let is_swap = typed.len() == name.len() && typed.iter().zip(&name).filter(|(a, b)| a != b).count() == 2;
    // Short words lie close together: `svd` is no slip for `std`, nor `rand` for `band`.
    let allowed = match typed.len().max(name.len()) {
        9.. => 2,
        6.. => 1,
        4.. if typed.first() == name.first() => 1,
        3.. if is_swap => 1,
        _ => 0,
    };
    (edits <= allowed).then_some(edits)
}

/// The one name that has all the words of `typed` in a row, as `max_compute_units` has `compute_units`.
fn only_longer<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let words = format!("_{}_", typed.to_lowercase());
    let mut longer = known.iter().filter(|name| typed.contains('_') && format!("_{name}_").contains(&words));
    let first = longer.next()?;
    longer.all(|other| other == first).then_some(first)
}

/// Ends a message about the unknown name `wrong` with the `known` name that it misspells, if there is one.
pub fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong: String = wrong.chars().take(64).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let near = known.iter().filter_map(|name| Some((typos(&wrong, name)?, *name)));
    let meant = near.min_by_key(|(edits, _)| *edits).map(|(_, name)| name);
    meant
        .or_else(|| only_longer(&wrong, &known))
        .map_or_else(String::new, |name| format!("; did you mean '{name}'?"))
}

/// As `suggest`, but a name that misspells none is answered with all the `known` ones, if they are few.
pub fn suggest_or_list(wrong: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 12;
    match suggest(wrong, known.iter().copied()) {
        hint if hint.is_empty() && (1..=MOST_LISTED).contains(&known.len()) => {
            format!(" (known: '{}')", known.join("', '"))
        }
        hint => hint,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_read_back() {
        for code in [-1, -50, -72, -1001, -9999, i32::MIN] {
            let text = Error::cl(code, "key [CL_INVALID_VALUE] is bad").within("f").to_string();
            assert_eq!(parse(&text).map(|found| found.1), Some(code), "{text}");
        }
        assert_eq!(parse("t[1]"), None);
    }

    #[test]
    fn suggests_the_nearest() {
        assert_eq!(suggest("ofset", ["size", "offset"]), "; did you mean 'offset'?");
        assert_eq!(
            suggest("compute_units", ["name", "max_compute_units"]),
            "; did you mean 'max_compute_units'?"
        );
    }

    #[test]
    fn suggests_nothing_for_another_word() {
        let known = ["ceil", "max", "std", "band", "linspace", "index_add", "max_work_size", "min_work_size"];
        for wrong in ["clip", "softmax", "svd", "rand", "logspace", "index", "work_size", "", "_"] {
            assert_eq!(suggest(wrong, known), "", "{wrong}");
        }
    }

    #[test]
    fn lists_a_few_names() {
        assert_eq!(suggest_or_list("axis", &["ddof", "keep"]), " (known: 'ddof', 'keep')");
        assert_eq!(suggest_or_list("kepe", &["ddof", "keep"]), "; did you mean 'keep'?");
        assert_eq!(suggest_or_list("axis", &[]), "");
    }
}
