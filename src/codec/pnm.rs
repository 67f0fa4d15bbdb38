//! PBM, PGM and PPM, as text (P1 to P3) and as binary (P4 to P6).

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};

use super::raster::{self, Raster, check_size};
use super::{CUT_SHORT, Format, LoadOptions, Opened, Result, Source, read_failed, swap_order, wrong_length};
use crate::types::Scalar;

pub fn is_start(start: &[u8]) -> bool {
    matches!(start, [b'P', b'1'..=b'6', next, ..] if is_space(*next) || *next == b'#')
}

/// Whether it is the text form after a byte order mark, as Windows editors and shells write it.
pub fn is_marked_text(start: &[u8]) -> bool {
    matches!(
        start,
        [0xEF, 0xBB, 0xBF, b'P', b'1'..=b'3', ..]
            | [0xFF, 0xFE, b'P', 0, b'1'..=b'3', ..]
            | [0xFE, 0xFF, 0, b'P', 0, b'1'..=b'3', ..]
    )
}

/// UTF-16 without its mark, as ASCII. Other characters can only be in comments.
fn narrow(mut source: Source, unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(read_failed)?;
    Ok(bytes.as_chunks().0.iter().skip(1).map(|pair| u8::try_from(unit(*pair)).unwrap_or(b'?')).collect())
}

pub fn open_text(mut source: Source, length: u64, options: LoadOptions) -> Result<Opened> {
    let text = match source.fill_buf().map_err(read_failed)? {
        [0xEF, ..] => {
            source.consume(3);
            return open(source, length, options);
        }
        [0xFF, ..] => narrow(source, u16::from_le_bytes)?,
        _ => narrow(source, u16::from_be_bytes)?,
    };
    let length = text.len() as u64;
    open(BufReader::new(Box::new(Cursor::new(text))), length, options)
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0B
}

struct Reader(Source);

impl Reader {
    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.0.fill_buf().map_err(read_failed)?.first().copied())
    }

    /// Stops before the end of the comment's line.
    fn skip_comment(&mut self) -> Result<()> {
        if self.peek()? == Some(b'#') {
            while self.peek()?.is_some_and(|byte| byte != b'\n' && byte != b'\r') {
                self.0.consume(1);
            }
        }
        Ok(())
    }

    /// Passes over spaces and comments, and tells what comes next.
    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b'#') => self.skip_comment()?,
                Some(byte) if is_space(byte) => self.0.consume(1),
                next => return Ok(next),
            }
        }
    }

    /// Reads a number of up to `digits` digits.
    fn number(&mut self, what: &str, digits: usize) -> Result<usize> {
        let first = self.skip_blanks()?.ok_or_else(|| format!("{CUT_SHORT}: it ends before {what}"))?;
        if !first.is_ascii_digit() {
            return Err(format!("expected {what}, a whole number, but found '{}'", first.escape_ascii()));
        }
        let mut value = 0u32;
        for _ in 0..digits {
            let Some(digit @ b'0'..=b'9') = self.peek()? else { break };
            let longer = value.checked_mul(10).and_then(|value| value.checked_add((digit - b'0').into()));
            value = longer.ok_or_else(|| format!("{what} is more than {}", u32::MAX))?;
            self.0.consume(1);
        }
        Ok(value as usize)
    }

    /// Passes over the one space that ends a binary header, and checks that `needed` bytes follow.
    fn end_header(&mut self, subject: &str, needed: u64, length: u64) -> Result<()> {
        self.skip_comment()?;
        let space = self.peek()?.ok_or(CUT_SHORT)?;
        if !is_space(space) {
            return Err(format!("expected a space after the header, but found '{}'", space.escape_ascii()));
        }
        self.0.consume(1);
        let rest = length.saturating_sub(self.0.stream_position().map_err(read_failed)?);
        if rest < needed {
            return Err(wrong_length(subject, needed.into(), rest));
        }
        // Only the length tells a header that ends in CRLF from a first sample of 10.
        if space == b'\r' && rest > needed && self.peek()? == Some(b'\n') {
            self.0.consume(1);
        }
        Ok(())
    }

    fn read_bits(&mut self, width: usize, out: &mut [u8]) -> Result<()> {
        let mut bits = vec![0; width.div_ceil(8)];
        for row in out.chunks_exact_mut(width) {
            self.0.read_exact(&mut bits).map_err(read_failed)?;
            row.iter_mut().enumerate().for_each(|(x, out)| *out = bits[x / 8] >> (7 - x % 8) & 1);
        }
        Ok(())
    }
}

pub fn open(mut source: Source, length: u64, options: LoadOptions) -> Result<Opened> {
    let mut magic = [0; 2];
    source.read_exact(&mut magic).map_err(read_failed)?;
    let (is_text, is_bitmap) = (magic[1] <= b'3', matches!(magic[1], b'1' | b'4'));
    let mut reader = Reader(source);
    let (width, height) = (reader.number("the width", usize::MAX)?, reader.number("the height", usize::MAX)?);
    let maxval = if is_bitmap { 1 } else { reader.number("the maxval", usize::MAX)? };
    let (sample, white) = match maxval {
        1..=255 => (Scalar::Uchar, 255),
        256..=65535 => (Scalar::Ushort, 65535),
        _ => return Err(format!("its maxval is {maxval}, not 1 to 65535")),
    };
    check_size(width, height, length, if magic[1] == b'4' { 8 } else { 1 }, options)?;
    let picture =
        Raster { height, width, channels: if matches!(magic[1], b'3' | b'6') { 3 } else { 1 }, sample };
    let (subject, size) = (raster::show(width, height), sample.size());
    if !is_text {
        let needed = if is_bitmap { width.div_ceil(8) * height } else { picture.count() * size };
        reader.end_header(&subject, needed as u64, length)?;
    }

    let fill = move |out: &mut [u8]| {
        if !is_text && is_bitmap {
            reader.read_bits(width, out)?;
        } else if !is_text {
            reader.0.read_exact(out).map_err(read_failed)?;
            swap_order(out, size, true);
        }
        if is_text || maxval != white {
            for out in out.chunks_exact_mut(size) {
                let value = match *out {
                    _ if is_text => reader.number("a sample", if is_bitmap { 1 } else { usize::MAX })?,
                    [first, second] => u16::from_ne_bytes([first, second]).into(),
                    _ => out[0].into(),
                };
                if value > maxval {
                    return Err(format!("it has a sample of {value}, but its maxval is {maxval}"));
                }
                // In a bitmap, 1 is black.
                let scaled = ((value ^ usize::from(is_bitmap)) * white + maxval / 2) / maxval;
                sample.encode((scaled as u64).into(), out);
            }
        }
        // A file may hold several pictures, and DOS tools end one with Ctrl-Z.
        match reader.skip_blanks()? {
            None | Some(b'P' | 0x1A) => Ok(()),
            _ => Err(format!("the file is too long, or its header is wrong: more follows {subject}")),
        }
    };
    Ok(picture.opened(1, Box::new(fill)))
}

/// The header and the body of a binary file. `samples` are big-endian.
pub fn encode(format: Format, picture: Raster, samples: &[u8]) -> Result<(String, Cow<'_, [u8]>)> {
    let Raster { height, width, channels, sample } = picture;
    let name = format!("{format:?}").to_uppercase();
    picture.check_opaque(&name)?;
    let pack = |pixels: &[u8]| (0..8).zip(pixels).map(|(x, grey)| u8::from(*grey < 128) << (7 - x)).sum();
    let (kind, body): (_, Cow<[u8]>) = match (format, channels) {
        (Format::Pbm, 1) => (4, samples.chunks(width).flat_map(|row| row.chunks(8).map(pack)).collect()),
        (Format::Pgm | Format::Pnm, 1) => (5, samples.into()),
        (Format::Ppm, 1) => {
            (6, samples.chunks(sample.size()).flat_map(|grey| [grey; 3]).flatten().copied().collect())
        }
        (Format::Ppm | Format::Pnm, _) => (6, samples.into()),
        _ => return Err(format!("{name} has no colour, but the picture has 3 channels; save a PPM")),
    };
    let maxval = match sample {
        _ if format == Format::Pbm => "",
        Scalar::Ushort => "65535\n",
        _ => "255\n",
    };
    Ok((format!("P{kind}\n{width} {height}\n{maxval}"), body))
}
