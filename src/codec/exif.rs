//! The one fact that is wanted from EXIF data.

const ORIENTATION: usize = 0x112;
const ENTRY_SIZE: usize = 12;

/// The orientation in EXIF data. Where it is missing or damaged, the picture counts as upright.
pub fn orientation(data: Option<&[u8]>) -> u16 {
    data.and_then(find).unwrap_or(1) as u16
}

fn find(data: &[u8]) -> Option<usize> {
    let number = |at: usize, size: usize| {
        let (bytes, add) =
            (data.get(at..)?.get(..size)?.iter(), |sum, byte: &u8| sum << 8 | usize::from(*byte));
        Some(if data.starts_with(b"MM") { bytes.fold(0, add) } else { bytes.rfold(0, add) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + entry * ENTRY_SIZE);
    let entry = entries.find(|entry| number(*entry, 2) == Some(ORIENTATION))?;
    // Type 3 is the 16-bit integer that the standard asks for; some programs write 32 bits.
    number(entry + 8, if number(entry + 2, 2)? == 3 { 2 } else { 4 })
}
