//! The group sizes that `kernel:tune` found, one file for each kernel and device.

use super::Key;
use super::encoding::{Reader, Writer};
use super::store::DiskStore;

const MAGIC: &[u8] = b"luacl groups";
const VERSION: u64 = 1;
const LIMIT: u64 = 16 << 20;

/// The fastest group for ranges of some dimensions and about `2^class` work-items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub dimensions: usize,
    pub class: usize,
    /// `None` if naming no group was fastest.
    pub group: Option<[usize; 3]>,
}

fn groups() -> Option<DiskStore> {
    Some(DiskStore { folder: super::folder()?.join("groups"), limit: LIMIT })
}

fn encode(choices: &[Choice]) -> Vec<u8> {
    let mut writer = Writer(MAGIC.to_vec());
    writer.number(VERSION);
    writer.list(choices, |writer, choice| {
        let [x, y, z] = choice.group.unwrap_or_default();
        [choice.dimensions, choice.class, x, y, z].into_iter().for_each(|number| writer.size(number));
    });
    writer.0
}

/// There is no checksum, since a group is checked against the kernel's limits before it is used.
fn decode(bytes: &[u8]) -> Option<Vec<Choice>> {
    let mut reader = Reader(bytes.strip_prefix(MAGIC)?);
    reader.number::<u64>().filter(|version| *version == VERSION)?;
    reader.list(|reader| {
        let (dimensions, class) = (reader.number()?, reader.number()?);
        let group = Some([reader.number()?, reader.number()?, reader.number()?]);
        Some(Choice { dimensions, class, group: group.filter(|group| !group.contains(&0)) })
    })
}

/// The choices under `key`. A file that is damaged or of another version has none.
pub fn load(key: &Key) -> Vec<Choice> {
    groups().and_then(|store| decode(&store.read(key).ok()?)).unwrap_or_default()
}

pub fn store(key: &Key, choices: &[Choice]) {
    if let Some(store) = groups() {
        let _ = store.write(key, &encode(choices));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_anything_less_is_not() {
        let numbers = [1u64, 2, 2, 20, 32, 8, 1, 1, 9, 0, 0, 0];
        let mut bytes: Vec<_> =
            MAGIC.iter().copied().chain(numbers.into_iter().flat_map(u64::to_le_bytes)).collect();
        let choices = [
            Choice { dimensions: 2, class: 20, group: Some([32, 8, 1]) },
            Choice { dimensions: 1, class: 9, group: None },
        ];
        assert_eq!(encode(&choices), bytes);
        assert_eq!(decode(&bytes).unwrap(), choices);
        assert!((0..bytes.len()).all(|length| decode(&bytes[..length]).is_none()));
        bytes[MAGIC.len()] = 2;
        assert_eq!(decode(&bytes), None);
    }
}
