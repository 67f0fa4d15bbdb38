//! Tells whether a JPEG file without an end marker has got as far as its last run of coded data.
//!
//! A decoder takes the end of any scan or restart interval for the end of the picture, if a marker says so.

const FRAMES: std::ops::RangeInclusive<u8> = 0xC0..=0xC2;
const START_OF_SCAN: u8 = 0xDA;
const RESTART_INTERVAL: u8 = 0xDD;
const BLOCK_SIDE: usize = 8;

struct Frame<'a> {
    width: usize,
    height: usize,
    /// Each has an id, two sampling factors of four bits, and a table.
    components: &'a [[u8; 3]],
}

fn number(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}

/// The markers that have a length, as far as they are whole, each with its contents and the rest of the file.
fn segments(mut bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8], &[u8])> {
    std::iter::from_fn(move || {
        let at = bytes.windows(2).position(|pair| matches!(pair, [0xFF, 0xC0..=0xCF | 0xDA..=0xFE]))?;
        let (&[_, marker, high, low], rest) = bytes[at..].split_first_chunk()?;
        let (contents, rest) = rest.split_at_checked(number(high, low).checked_sub(2)?)?;
        bytes = rest;
        Some((marker, contents, rest))
    })
}

impl<'a> Frame<'a> {
    fn parse(contents: &'a [u8]) -> Option<Self> {
        let (&[_, h1, h0, w1, w0, _], components) = contents.split_first_chunk()?;
        Some(Frame { width: number(w1, w0), height: number(h1, h0), components: components.as_chunks().0 })
    }

    /// How many minimum coded units a scan has. Those of a scan of one component are its single blocks.
    fn units(&self, scan: &[u8]) -> Option<usize> {
        let alone = self.components.iter().find(|[id, ..]| scan.starts_with(&[1, *id]));
        let along = |pixels: usize, shift: u8| {
            let factor = |component: &[u8; 3]| usize::from(component[1] >> shift & 0x0F);
            let greatest = self.components.iter().map(factor).max().filter(|greatest| *greatest > 0)?;
            Some((pixels * alone.map_or(1, factor)).div_ceil(greatest * BLOCK_SIDE))
        };
        along(self.width, 4)?.checked_mul(along(self.height, 0)?)
    }
}

/// `Some` if the scans bring every coefficient to its last bit, and the last has all its restart markers.
pub fn reach_the_end(bytes: &[u8]) -> Option<()> {
    let (mut frame, mut last_scan, mut interval, mut finished) = (None, None, 0, 0);
    for (marker, contents, rest) in segments(bytes) {
        match (marker, contents) {
            _ if FRAMES.contains(&marker) => frame = Frame::parse(contents),
            (RESTART_INTERVAL, &[high, low]) => interval = number(high, low),
            (START_OF_SCAN, &[components, .., first, last, bits]) => {
                let is_final = bits & 0x0F == 0;
                finished += if is_final { usize::from(components) * (first..=last).len() } else { 0 };
                last_scan = Some((contents, rest));
            }
            _ => {}
        }
    }
    let (frame, (scan, data)) = (frame?, last_scan?);
    let restarts = data.windows(2).filter(|pair| matches!(pair, [0xFF, 0xD0..=0xD7])).count();
    let has_restarts = interval == 0 || restarts + 1 >= frame.units(scan)?.div_ceil(interval);
    (has_restarts && finished == frame.components.len() * BLOCK_SIDE * BLOCK_SIDE).then_some(())
}
