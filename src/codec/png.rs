//! PNG, through the `png` crate.

use std::io::{self, Read, Seek};

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};

use super::raster::{Raster, check_size};
use super::{LoadOptions, Opened, Result, Source, exif, read_failed, swap_order};
use crate::types::Scalar;

/// The most bytes that deflate can make of one.
const MAX_RATIO: u64 = 1032;
const SIGNATURE_LENGTH: i64 = 8;
const MAX_EXIF_LENGTH: u32 = 64 << 20;

fn damaged(error: DecodingError) -> String {
    match error {
        DecodingError::IoError(error) => read_failed(error),
        DecodingError::LimitsExceeded => "a row or chunk of the PNG passes the limit of 64 MiB".into(),
        other => format!("the PNG is damaged: {other}"),
    }
}

/// The first `eXIf` chunk, unless it is damaged. It may follow the pixels, where the decoder would find it
/// only after the Array's shape is settled.
fn find_exif(source: &mut Source) -> io::Result<Option<Vec<u8>>> {
    let word = |source: &mut Source| {
        let mut bytes = [0; 4];
        source.read_exact(&mut bytes).map(|()| bytes)
    };
    source.seek_relative(SIGNATURE_LENGTH)?;
    loop {
        let (length, kind) = (u32::from_be_bytes(word(source)?), word(source)?);
        match &kind {
            b"IEND" => return Ok(None),
            b"eXIf" if length <= MAX_EXIF_LENGTH => {
                let mut chunk = kind.to_vec();
                source.take(length.into()).read_to_end(&mut chunk)?;
                let is_whole = crc32fast::hash(&chunk) == u32::from_be_bytes(word(source)?);
                return Ok(is_whole.then(|| chunk.split_off(kind.len())));
            }
            _ => source.seek_relative(i64::from(length) + 4)?,
        }
    }
}

pub fn open(mut source: Source, length: u64, options: LoadOptions) -> Result<Opened> {
    // What is wrong with the chunks is the decoder's to say.
    let exif = if options.orient { find_exif(&mut source).unwrap_or_default() } else { None };
    source.rewind().map_err(read_failed)?;
    let mut decoder = Decoder::new(source);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height, length, MAX_RATIO * 8 / header.bits_per_pixel() as u64, options)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, depth) = reader.output_color_type();
    let sample = if depth == BitDepth::Sixteen { Scalar::Ushort } else { Scalar::Uchar };
    let orientation = exif::orientation(exif.as_deref());
    let fill = move |out: &mut [u8]| {
        reader.next_frame(out).and_then(|_| reader.finish()).map_err(damaged)?;
        swap_order(out, sample.size(), true);
        Ok(())
    };
    Ok(Raster { height, width, channels: colour.samples(), sample }.opened(orientation, Box::new(fill)))
}

/// `samples` are big-endian.
pub fn encode(picture: Raster, samples: &[u8]) -> Result<Vec<u8>> {
    picture.check_sides("PNG", i32::MAX as usize)?;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, picture.width as u32, picture.height as u32);
    let colours = [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];
    encoder.set_color(colours[picture.channels - 1]);
    encoder.set_depth(if picture.sample == Scalar::Ushort { BitDepth::Sixteen } else { BitDepth::Eight });
    let failed = |error: EncodingError| error.to_string();
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(samples).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}
