//! OpenCL's info queries as tables of data, and the one decoder that reads their replies.

mod decode;
pub mod names;
mod queries;

pub use decode::text;
pub use names::Names;
pub use queries::*;

/// A decoded reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Number(u64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(&'static str, Value)>),
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub name: &'static str,
    pub id: u32,
    pub kind: decode::Kind,
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn tables() -> [&'static [Query]; 14] {
        [
            PLATFORM, DEVICE, CONTEXT, QUEUE, MEM, IMAGE, PIPE, SAMPLER, PROGRAM, BUILD, KERNEL, WORK_GROUP,
            EVENT, PROFILE,
        ]
    }

    #[test]
    fn names_are_unique_in_each_table() {
        for table in tables() {
            let mut seen = HashSet::new();
            for query in table {
                assert!(seen.insert(query.name), "{}", query.name);
            }
        }
    }

    #[test]
    fn no_reply_panics() {
        for query in tables().into_iter().flatten() {
            for length in 0..140 {
                for byte in [0, 1, b' ', 0x86, 0xFF] {
                    query.kind.decode(&vec![byte; length]);
                }
            }
        }
    }

    #[test]
    fn values_have_names() {
        assert_eq!(names::COMMAND.name(0x11F0), Some("ndrange_kernel"));
        assert_eq!(names::CHANNEL_ORDER.name(0x10B5), Some("rgba"));
        assert_eq!(names::FILTER.all().collect::<Vec<_>>(), ["nearest", "linear"]);
        assert_eq!(names::TYPE_QUALIFIER.flags(0b101 | 1 << 40), ["const", "volatile"]);
    }
}
