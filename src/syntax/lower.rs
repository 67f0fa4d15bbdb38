//! Turns the parser crate's tree into luacl's. This file has functions and what all nodes share.

use luck_ast::{Block, FunctionBody};
use luck_token::{LuaVersion, Span};

use super::Function;
use super::scope::{Declaration, Scopes};
use super::text::Text;
use super::tree::{CHUNK, Field, Id, Tree, Value};

pub struct Lowering<'a> {
    pub text: &'a Text,
    /// The text that the crate parsed.
    pub masked: &'a str,
    pub version: LuaVersion,
    pub tree: Tree,
    pub scopes: Scopes<'a>,
    pub functions: Vec<Function>,
    pub numerals: Vec<Span>,
}

/// What the text before a function's `(` says of it.
pub struct Heading<'a> {
    /// The offset on whose line Lua takes it to be defined.
    pub start: u32,
    pub name: Option<&'a [u8]>,
    pub is_method: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(text: &'a Text, masked: &'a str, version: LuaVersion) -> Self {
        Self {
            text,
            masked,
            version,
            tree: Tree::default(),
            scopes: Scopes::default(),
            functions: Vec::new(),
            numerals: Vec::new(),
        }
    }

    /// Comes last, since only then is it known which variables are assigned.
    pub fn fill_declarations(&mut self) {
        for declaration in &self.scopes.declarations {
            let name = name_of(self.text, declaration.name);
            let fields = [
                ("name", self.tree.text(name)),
                ("line", self.text.line_at(declaration.name.start).into()),
                ("assigned", declaration.is_assigned.into()),
                ("attribute", declaration.attribute.map_or(Value::Nil, Value::Word)),
                // A number and not a link, or every function would bring along all that its upvalues hold.
                ("value_id", declaration.value.map_or(Value::Nil, Value::from)),
            ];
            self.tree.fill(declaration.table, fields);
        }
    }

    /// Makes a node on the line of the byte at `offset`.
    pub fn node(&mut self, tag: &'static str, offset: u32, fields: &[Field]) -> Id {
        let head = [("tag", Value::Word(tag)), ("line", self.text.line_at(offset).into())];
        self.tree.record(head.into_iter().chain(fields.iter().copied()))
    }

    pub fn unsupported(&mut self, what: &'static str, offset: u32) -> Id {
        self.node("unsupported", offset, &[("what", Value::Word(what))])
    }

    /// Brings a local into scope, and gives its index.
    pub fn declare(&mut self, name: Span) -> usize {
        let table = self.tree.reserve();
        let declaration = Declaration {
            table,
            name,
            attribute: None,
            value: None,
            is_assigned: false,
            is_control: false,
            constant: None,
        };
        self.scopes.declare(name_of(self.text, name), declaration)
    }

    pub fn table_of(&self, declaration: usize) -> Id {
        self.scopes.declarations[declaration].table
    }

    /// Declares each name, and gives the list of the declarations.
    pub fn declare_all(&mut self, names: impl Iterator<Item = Span>) -> Value {
        let first = self.scopes.declarations.len();
        for name in names {
            self.declare(name);
        }
        self.tree.list(self.scopes.declarations[first..].iter().map(|declaration| declaration.table))
    }

    pub fn main(&mut self, block: &Block) -> Id {
        let fields = [
            ("parameters", self.tree.list([])),
            ("vararg", Value::True),
            ("body", self.block(block)),
            ("last_line", self.text.line_at(self.text.bytes.len() as u32).into()),
            ("chunk", Value::Table(CHUNK)),
        ];
        self.node("function", 0, &fields)
    }

    pub fn function(&mut self, heading: Heading, function: &FunctionBody) -> Id {
        let mark = self.scopes.enter_block();
        self.scopes.enter_function();
        let first_numeral = self.numerals.len();
        let receiver = heading.is_method.then_some(Span::new(function.span.start, function.span.start));
        let names = function.params.iter().map(|parameter| parameter.name.span);
        let parameters = self.declare_all(receiver.into_iter().chain(names));
        let vararg_name = function.vararg.as_ref().and_then(|vararg| vararg.name.as_ref());
        let mut body = Vec::from_iter(vararg_name.map(|name| self.vararg_table(name.span)));
        body.extend(self.statements(&function.block));
        let captures = self.scopes.leave_function();
        self.scopes.leave_block(mark);

        let lines = (self.text.line_at(heading.start), self.text.line_at(function.span.end - 1));
        let fields = [
            ("parameters", parameters),
            ("vararg", function.vararg.is_some().into()),
            ("body", self.tree.list(body)),
            ("last_line", lines.1.into()),
            ("name", heading.name.map_or(Value::Nil, |name| self.tree.text(name))),
            ("chunk", Value::Table(CHUNK)),
        ];
        let table = self.node("function", heading.start, &fields);
        self.functions.push(Function {
            table,
            lines,
            body: function.span,
            is_method: heading.is_method,
            captures,
            numerals: first_numeral..self.numerals.len(),
        });
        table
    }

    /// The statement that stands for Lua 5.5's `...name`.
    fn vararg_table(&mut self, name: Span) -> Id {
        let value = self.unsupported("a named vararg table", name.start);
        let fields =
            [("declarations", self.declare_all([name].into_iter())), ("values", self.tree.list([value]))];
        self.node("local", name.start, &fields)
    }
}

/// A declaration's name. That of a method's receiver takes no room in the text.
pub fn name_of(text: &Text, name: Span) -> &[u8] {
    if name.is_empty() { b"self" } else { text.slice(name) }
}
