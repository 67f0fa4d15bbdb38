//! Writes one function as a chunk of its own, so that Lua can compile it again.

use std::collections::BTreeSet;

use super::lower::name_of;
use super::{Chunk, Function, LuaVersion};

impl Chunk {
    /// A chunk that returns `function`, defined on its own line among locals like those around it. It runs
    /// none of the user's code but arithmetic on constants.
    pub fn standalone(&self, function: &Function) -> Vec<u8> {
        let mut code = Vec::new();
        if self.version.has_global() {
            code.extend(b"global * ");
        }
        if self.version.has_env_upvalue() {
            code.extend(b"local _ENV ");
        }
        for declaration in self.outer_declarations(function) {
            self.write_declaration(declaration, &mut code);
        }
        code.extend(b"local __luacl = {} ");
        let breaks = code.iter().filter(|byte| **byte == b'\n').count();
        code.extend(b"\n".repeat((function.lines.0 as usize).saturating_sub(1 + breaks)));
        code.extend(if function.is_method { b"function __luacl:f" } else { b"function __luacl.f" });
        code.extend(b"\n".repeat((self.text.line_at(function.body.start) - function.lines.0) as usize));
        code.extend(self.text.slice(function.body));
        code.extend(b" return __luacl.f");
        code
    }

    /// What the function captures, and what those of them that are constants are made of, in order.
    fn outer_declarations(&self, function: &Function) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut pending = function.captures.clone();
        while let Some(index) = pending.pop() {
            if found.insert(index) {
                pending.extend(self.declarations[index].constant.iter().flat_map(|it| &it.operands));
            }
        }
        found
    }

    fn write_declaration(&self, index: usize, code: &mut Vec<u8>) {
        let declaration = &self.declarations[index];
        code.extend(b"local ");
        code.extend(name_of(&self.text, declaration.name));
        let implied = (declaration.is_control && self.version == LuaVersion::Lua55).then_some("const");
        if let Some(attribute) = declaration.attribute.or(implied) {
            code.extend(format!(" <{attribute}>").bytes());
        }
        if let Some(constant) = &declaration.constant {
            code.extend(b" = ");
            code.extend(self.text.slice(constant.expression));
        }
        code.extend(b"; ");
    }
}
