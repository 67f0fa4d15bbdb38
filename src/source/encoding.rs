//! Source files as people save them, turned into UTF-8 with `\n` line ends.

use std::io::Read;
use std::path::Path;

use super::MAX_SIZE;
use crate::file;

/// Reads and decodes a file. The error is the cause alone, without the path.
pub fn read(path: &Path) -> Result<String, String> {
    let (file, length) = file::open(path)?;
    if length > MAX_SIZE as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes).map_err(file::cause)?;
    text(&bytes)
}

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", MAX_SIZE >> 20)
}

pub fn text(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_SIZE {
        return Err(too_large());
    }
    let damaged = |encoding| format!("it starts as {encoding} but is cut short or damaged");
    let mut text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes).ok_or_else(|| damaged("UTF-32"))?,
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes).ok_or_else(|| damaged("UTF-32"))?,
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes).ok_or_else(|| damaged("UTF-16"))?,
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes).ok_or_else(|| damaged("UTF-16"))?,
        _ if bytes.contains(&0) => unmarked_utf16(bytes).unwrap_or_else(|| utf8_or_latin1(bytes)),
        _ => utf8_or_latin1(bytes),
    };
    // Files that were joined have byte order marks in the middle too.
    if text.contains('\u{FEFF}') {
        text = text.replace('\u{FEFF}', "");
    }
    if text.contains('\r') {
        text = unix_lines(&text);
    }
    if text.contains('\u{A0}') {
        text = plain_spaces(&text);
    }
    if let Some((before, _)) = text.split_once('\0') {
        let line = before.matches('\n').count() + 1;
        return Err(format!("it is binary data, not OpenCL C text (a NUL byte on line {line})"));
    }
    // Ctrl-Z is how DOS tools end a file.
    text.truncate(text.trim_end_matches('\x1A').len());
    Ok(text)
}

/// CR CR LF is what converting a file to CRLF twice leaves.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Code that was pasted from a web page has no-break spaces, which compilers refuse. Literals keep theirs.
fn plain_spaces(text: &str) -> String {
    let (mut quote, mut escaped) = (None, false);
    let plain = |c| {
        match c {
            _ if escaped => {}
            '\n' => quote = None,
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        if c == '\u{A0}' && quote.is_none() { ' ' } else { c }
    };
    text.chars().map(plain).collect()
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (quads, []) = bytes.as_chunks() else { return None };
    quads.iter().copied().map(unit).map(char::from_u32).collect()
}

/// Takes the byte order that gives more ASCII, if the result looks like source code.
fn unmarked_utf16(bytes: &[u8]) -> Option<String> {
    let ascii = |text: &String| text.bytes().filter(u8::is_ascii).count();
    let orders = [utf16(bytes, u16::from_le_bytes), utf16(bytes, u16::from_be_bytes)];
    let text = orders.into_iter().flatten().max_by_key(ascii)?;
    let printable = text.chars().all(|c| !c.is_control() || c.is_whitespace() || c == '\x1A');
    (printable && ascii(&text) * 3 > bytes.len() / 2).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "// café\nint x;\n";

    #[test]
    fn every_way_of_saving_reads_alike() {
        let marked = format!("\u{FEFF}{SAMPLE}");
        let mut files: Vec<Vec<u8>> = vec![
            marked.clone().into(),
            SAMPLE.replace('\n', "\r\n").into(),
            SAMPLE.replace('\n', "\r\r\n").into(),
            SAMPLE.replace('\n', "\r").into(),
            b"// caf\xE9\nint x;\n\x1A".into(),
            marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        ];
        for source in [SAMPLE, &marked] {
            files.push(source.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(source.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for file in files {
            assert_eq!(text(&file).as_deref(), Ok(SAMPLE), "{file:?}");
        }
    }

    #[test]
    fn no_break_spaces_are_spaces_outside_literals() {
        let file = "// it's\n~f('\"',~\"a\\\"~\\\\\",~1);".replace('~', "\u{A0}");
        assert_eq!(text(file.as_bytes()).unwrap(), "// it's\n f('\"', \"a\\\"\u{A0}\\\\\", 1);");
    }

    #[test]
    fn binary_data_is_refused() {
        for file in [&b"\x7FELF\x02\x01\x01\0\0\0\0\0"[..], b"int x;\nint\0 y;", b"\0", b"x;\0\0"] {
            assert!(text(file).unwrap_err().contains("NUL byte"), "{file:?}");
        }
        assert!(text(b"\xFF\xFEa\0b").unwrap_err().contains("cut short"));
    }

    #[test]
    fn only_regular_files_are_opened() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read(folder.path()).unwrap_err().contains("folder"));
        assert_eq!(read(&folder.path().join("absent.cl")).unwrap_err(), "no such file");
        if cfg!(unix) {
            let fifo = folder.path().join("fifo");
            assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
            assert!(read(&fifo).unwrap_err().contains("not a regular file"));
        }
    }
}
