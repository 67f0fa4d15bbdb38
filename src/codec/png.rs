//! PNG, through the `png` crate.

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};

use super::picture::{Picture, check_size};
use super::{LoadOptions, Opened, Result, Source, exif, read_failed, swap_order};
use crate::types::Scalar;

/// The most bytes that deflate can make of one.
const MAX_RATIO: u64 = 1032;

fn damaged(error: DecodingError) -> String {
    match error {
        DecodingError::IoError(error) => read_failed(error),
        DecodingError::LimitsExceeded => "a row or chunk of the PNG passes the limit of 64 MiB".into(),
        other => format!("the PNG is damaged: {other}"),
    }
}

pub fn open(source: Source, length: u64, options: LoadOptions) -> Result<Opened> {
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
    let orientation = exif::orientation(reader.info().exif_metadata.as_deref().filter(|_| options.orient));
    let fill = move |out: &mut [u8]| {
        reader.next_frame(out).and_then(|_| reader.finish()).map_err(damaged)?;
        swap_order(out, sample.size(), true);
        Ok(())
    };
    Ok(Picture { height, width, channels: colour.samples(), sample }.opened(orientation, Box::new(fill)))
}

/// `samples` are big-endian.
pub fn encode(picture: Picture, samples: &[u8]) -> Result<Vec<u8>> {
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
