//! The compiler options that bear on includes.

use std::path::PathBuf;

use super::lex;
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Options {
    /// Everything but `-I`, as it was written.
    pub rest: Vec<String>,
    pub include: Vec<PathBuf>,
    /// The names given to `-D` and `-U`.
    pub macros: Vec<String>,
    /// Whether an option such as `-include` makes the compiler read files.
    pub reads_files: bool,
}

impl Options {
    pub fn parse(text: &str) -> Result<Options> {
        let refuse = |why| Error::cl(cl::CL_INVALID_BUILD_OPTIONS, format!("options: {why}"));
        if text.contains('\0') {
            return Err(refuse("a NUL byte is not allowed"));
        }
        let mut options = Options::default();
        let mut words = split(text).ok_or_else(|| refuse("a quote is never closed"))?.into_iter().peekable();
        while let Some((written, plain)) = words.next() {
            if let Some(folder) = plain.strip_prefix("-I") {
                let folder =
                    if folder.is_empty() { words.next().map(|next| next.1) } else { Some(folder.into()) };
                options.include.push(folder.ok_or_else(|| refuse("-I needs a folder"))?.into());
                continue;
            }
            if let Some(name) = plain.strip_prefix("-D").or(plain.strip_prefix("-U")) {
                let next = words.peek().filter(|_| name.is_empty());
                options.macros.push(lex::word(next.map_or(name, |next| &next.1)).0.into());
            }
            options.reads_files |= ["-i", "--i", "@"].iter().any(|start| plain.starts_with(start));
            options.rest.push(written.into());
        }
        Ok(options)
    }
}

/// Splits at blanks outside quotes, giving each word as written and without its quotes.
/// A backslash escapes only a blank or a quote, so that Windows paths keep theirs.
fn split(text: &str) -> Option<Vec<(&str, String)>> {
    let mut words = Vec::new();
    let mut chars = text.char_indices().peekable();
    while let Some(&(start, _)) = chars.peek() {
        let (mut plain, mut quote, mut end) = (String::new(), None, text.len());
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' => plain.push(chars.next_if(|next| " \"'".contains(next.1)).map_or(c, |next| next.1)),
                _ if quote == Some(c) => quote = None,
                '"' if quote.is_none() => quote = Some(c),
                // An apostrophe inside a word, as in /home/o'neil, is no quote.
                '\'' if quote.is_none() && (matches!(&*plain, "" | "-I") || plain.ends_with('=')) => {
                    quote = Some(c)
                }
                _ if quote.is_none() && c.is_whitespace() => {
                    end = at;
                    break;
                }
                _ => plain.push(c),
            }
        }
        if quote.is_some() {
            return None;
        }
        if start < end {
            words.push((&text[start..end], plain));
        }
    }
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_folders_out() {
        let text = r#" -Ia -I b  -DS="x -Iy" -I"c d" -I 'e f' -I g\ h -D T=1 -IC:\i -Io'neil -w"#;
        let options = Options::parse(text).unwrap();
        assert_eq!(options.include, ["a", "b", "c d", "e f", "g h", r"C:\i", "o'neil"].map(PathBuf::from));
        assert_eq!(options.rest.join(" "), r#"-DS="x -Iy" -D T=1 -w"#);
        assert_eq!(options.macros, ["S", "T"]);
        assert!(!options.reads_files);
    }

    #[test]
    fn refuses_what_drivers_misread() {
        for bad in ["-w -I", "-I \"a", "-w\0"] {
            assert!(Options::parse(bad).is_err(), "{bad}");
        }
    }
}
