//! Reads the replies of OpenCL's queries.

use std::ptr::null_mut;

use smallvec::SmallVec;

use super::Raw;
use crate::error::Result;
pub use crate::info::text;

pub type Reply = SmallVec<[u8; 32]>;

pub fn fetch_with(query: impl Fn(usize, Raw, *mut usize) -> Result<()>) -> Result<Reply> {
    let mut size = 0;
    query(0, null_mut(), &raw mut size)?;
    // Words, because drivers store through the pointer as if it were aligned.
    let mut words = SmallVec::<[u64; 4]>::from_elem(0, size.div_ceil(8));
    if size > 0 {
        query(size, words.as_mut_ptr().cast(), null_mut())?;
    }
    Ok(words.iter().flat_map(|word| word.to_ne_bytes()).take(size).collect())
}

/// A reply that is one unsigned integer of any width.
pub fn number(reply: &[u8]) -> u64 {
    match reply.len() {
        4 => reply.first_chunk().map_or(0, |bytes| u32::from_ne_bytes(*bytes).into()),
        _ => reply.first_chunk().map_or(0, |bytes| u64::from_ne_bytes(*bytes)),
    }
}

/// A reply that is a list of sizes or handles.
pub fn sizes(reply: &[u8]) -> Vec<usize> {
    reply.as_chunks().0.iter().map(|bytes| usize::from_ne_bytes(*bytes)).collect()
}

/// The major and minor number of a version such as `1.2`.
pub fn version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// The version in a platform's or a device's reply, such as `OpenCL 1.2 CUDA`.
pub fn opencl_version(reply: &[u8]) -> Option<(u32, u32)> {
    text(reply).split_whitespace().nth(1).and_then(version)
}

/// Runs a `clGet…IDs`-style function twice: for the count, then for the items.
pub fn fetch_list<T: Clone + Default>(get: impl Fn(u32, *mut T, *mut u32) -> Result<()>) -> Result<Vec<T>> {
    let mut count = 0;
    get(0, null_mut(), &raw mut count)?;
    let mut found = vec![T::default(); count as usize];
    if count > 0 {
        get(count, found.as_mut_ptr(), null_mut())?;
    }
    Ok(found)
}
