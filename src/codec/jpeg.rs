//! JPEG, through the `zune-jpeg` and `jpeg-encoder` crates.

use std::io::Read;

use jpeg_encoder::{ChromaSubsamplingMethod, Encoder, ImageBuffer, JpegColorType, rgb_to_ycbcr};
use xxhash_rust::xxh3::xxh3_128;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::raster::{Raster, check_size};
use super::{CUT_SHORT, LoadOptions, Opened, Result, Source, exif, read_failed, scans};
use crate::types::Scalar;

/// The decoder wants the whole file in memory.
const MAX_LENGTH: u64 = 1 << 30;
/// A block of 64 samples takes at least a bit, and all channels together have at least half a sample a pixel.
const MAX_DENSITY: u64 = 64 * 8 * 2;
/// The format allows 65535, but libjpeg, and so most programs, read no more than this.
const MAX_SIDE: usize = 65500;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

fn damaged(error: DecodeErrors) -> String {
    if error.is_recoverable_eof() {
        return CUT_SHORT.into();
    }
    let cause = error.to_string().replace('\n', " ");
    format!("the JPEG is damaged, or of a kind that is not supported: {}", cause.trim().trim_matches('"'))
}

/// A decoder that has read the headers.
fn start(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>> {
    // Cameras leave stray bytes between headers, which only the lenient mode passes over.
    let lenient =
        DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX).set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), lenient);
    decoder.decode_headers().map_err(damaged)?;
    // The lenient mode would make up the pixels that a cut file lacks.
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(colours(&decoder)));
    Ok(decoder)
}

fn colours(decoder: &JpegDecoder<ZCursor<&[u8]>>) -> ColorSpace {
    if decoder.input_colorspace() == Some(ColorSpace::Luma) { ColorSpace::Luma } else { ColorSpace::RGB }
}

/// Decodes a file that may lack only its end marker. Its last scan is whole if the pixels are the same
/// whether zeros or ones follow it.
fn decode_unterminated(bytes: &[u8], out: &mut [u8]) -> Option<()> {
    let bytes = bytes.strip_suffix(&[0xFF]).unwrap_or(bytes);
    scans::reach_the_end(bytes)?;
    let decode = |filler: &[u8], out: &mut [u8]| {
        start(&[bytes, filler, &END_OF_IMAGE].concat()).ok()?.decode_into(out).ok()
    };
    decode(&[0xFF, 0].repeat(2), out)?;
    let with_ones = xxh3_128(out);
    decode(&[0, 0], out).filter(|()| xxh3_128(out) == with_ones)
}

pub fn open(mut source: Source, length: u64, options: LoadOptions) -> Result<Opened> {
    if length > MAX_LENGTH {
        return Err(format!("it has {length} bytes, and the limit for a JPEG is {MAX_LENGTH}"));
    }
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(read_failed)?;
    let decoder = start(&bytes)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width, height, length, MAX_DENSITY, options)?;

    let orientation = exif::orientation(decoder.exif().map(Vec::as_slice).filter(|_| options.orient));
    let picture =
        Raster { height, width, channels: colours(&decoder).num_components(), sample: Scalar::Uchar };
    drop(decoder);
    let fill = move |out: &mut [u8]| match start(&bytes)?.decode_into(out) {
        Err(error) if error.is_recoverable_eof() && !bytes.ends_with(&END_OF_IMAGE) => {
            decode_unterminated(&bytes, out).ok_or_else(|| damaged(error))
        }
        decoded => decoded.map_err(damaged),
    };
    Ok(picture.opened(orientation, Box::new(fill)))
}

/// The crate's own `encode` would compile the encoder once for each of its nine pixel layouts.
struct Rows<'a>(Raster, &'a [u8]);

impl ImageBuffer for Rows<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        if self.0.channels == 1 { JpegColorType::Luma } else { JpegColorType::Ycbcr }
    }

    fn width(&self) -> u16 {
        self.0.width as u16
    }

    fn height(&self) -> u16 {
        self.0.height as u16
    }

    fn fill_buffers(&self, y: u16, [luma, blue, red, _]: &mut [Vec<u8>; 4]) {
        let length = self.0.width * self.0.channels;
        let row = &self.1[usize::from(y) * length..][..length];
        if self.0.channels == 1 {
            return luma.extend_from_slice(row);
        }
        for &[r, g, b] in row.as_chunks().0 {
            let (y, cb, cr) = rgb_to_ycbcr(r, g, b);
            luma.push(y);
            blue.push(cb);
            red.push(cr);
        }
    }
}

pub fn encode(picture: Raster, samples: &[u8], quality: u8) -> Result<Vec<u8>> {
    picture.check_opaque("JPEG")?;
    picture.check_sides("JPEG", MAX_SIDE)?;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
    encoder.encode_image(Rows(picture, samples)).map_err(|error| error.to_string())?;
    Ok(file)
}
