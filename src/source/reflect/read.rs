//! Turns the words that a probe kernel wrote into types.

use std::rc::Rc;

use crate::types::{Field, LANES, Scalar, Shape, Type};

/// The alignment of the largest built-in type.
const MAX_ALIGN: usize = 128;

/// A type, or a part of one, that the kernel measured.
pub struct Node {
    pub name: String,
    /// The first of four words: size, alignment, kind, and offset in the outermost type.
    pub word: usize,
    /// What the scan took it for, each with the word that is set if that definition is active.
    pub forms: Vec<(usize, Form)>,
}

pub enum Form {
    Array(Node),
    Struct { members: Vec<Member>, has_attributes: bool },
    Unknown,
}

pub struct Member {
    pub name: String,
    pub node: Node,
}

struct Measures {
    size: usize,
    align: usize,
    kind: usize,
    offset: usize,
}

/// Every scalar and vector type, in the order that kinds count them.
pub fn builtins() -> impl Iterator<Item = Type> {
    let lanes = Scalar::ALL.into_iter().filter(|scalar| *scalar != Scalar::Bool);
    let vectors = lanes.flat_map(|scalar| LANES.map(|lanes| Type::vector(scalar, lanes)));
    Scalar::ALL.into_iter().map(Type::scalar).chain(vectors)
}

impl Node {
    fn measures(&self, words: &[u64]) -> Option<Measures> {
        let [size, align, kind, offset] = words.get(self.word..)?.first_chunk()?.map(usize::try_from);
        Some(Measures { size: size.ok()?, align: align.ok()?, kind: kind.ok()?, offset: offset.ok()? })
    }

    /// `None` if the type takes no room, or the kernel did not write its words.
    pub fn read(&self, words: &[u64]) -> Option<Type> {
        let own = self.measures(words).filter(|own| own.size > 0)?;
        let builtin = own.kind.checked_sub(1).and_then(|index| builtins().nth(index));
        let size = own.size;
        // Where the alignment was not measured, the largest that the size allows is safe.
        let align =
            if own.align.is_power_of_two() { own.align } else { MAX_ALIGN.min(1 << size.trailing_zeros()) };
        let opaque = || Type { name: self.name.clone(), size, align, shape: Shape::Opaque };
        Some(
            builtin
                .filter(|ty| ty.size == size)
                .or_else(|| self.compound(words, &own, opaque()))
                .unwrap_or_else(opaque),
        )
    }

    fn compound(&self, words: &[u64], own: &Measures, opaque: Type) -> Option<Type> {
        let (_, form) = self.forms.iter().find(|(word, _)| words.get(*word) == Some(&1))?;
        match form {
            Form::Array(element) => {
                let element = element.read(words)?;
                let length = own.size / element.size;
                Type::array(Rc::new(element), length).filter(|array| array.size == own.size)
            }
            Form::Struct { members, has_attributes } => {
                Some(Type { shape: Shape::Struct(fields(members, words, own, *has_attributes)?), ..opaque })
            }
            Form::Unknown => None,
        }
    }
}

/// `None` unless the members fill the struct, leaving only the gaps that alignment explains.
fn fields(members: &[Member], words: &[u64], whole: &Measures, has_attributes: bool) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    let mut end = 0usize;
    let follows = |end: usize, start: usize, align: usize| {
        start.checked_sub(end).is_some_and(|gap| has_attributes || gap < align)
    };
    for Member { name, node } in members {
        let Some(ty) = node.read(words) else { continue };
        let measures = node.measures(words)?;
        let offset = measures.offset.checked_sub(whole.offset)?;
        follows(end, offset, measures.align).then_some(())?;
        end = offset.checked_add(ty.size)?;
        fields.push(Field { name: name.clone(), offset, ty: Rc::new(ty) });
    }
    (!fields.is_empty() && follows(end, whole.size, whole.align)).then_some(fields)
}
