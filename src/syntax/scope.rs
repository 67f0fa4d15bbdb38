//! Resolves names to their declarations, and each `goto` to its label.

use luck_token::Span;

use super::tree::Id;

/// A local variable, a parameter or a loop's variable.
pub struct Declaration {
    pub table: Id,
    pub name: Span,
    pub attribute: Option<&'static str>,
    pub value: Option<Id>,
    pub is_assigned: bool,
    /// Whether it is the first variable of a `for`, which Lua 5.5 makes a constant.
    pub is_control: bool,
    /// Its initialiser, if Lua may work that out while compiling.
    pub constant: Option<Constant>,
}

pub struct Constant {
    pub expression: Span,
    /// The declarations that the expression names.
    pub operands: Vec<usize>,
}

/// A label of a block that is open. It is known from the start of the block.
pub struct Label<'a> {
    pub name: &'a [u8],
    pub table: Id,
    pub is_passed: bool,
    pub is_backward: bool,
}

/// A function whose end has not been reached.
struct OpenFunction {
    /// Declarations before this one are outside it.
    first_declaration: usize,
    captures: Vec<usize>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    pub declarations: Vec<Declaration>,
    pub labels: Vec<Label<'a>>,
    /// The names in scope, innermost last. One that Lua 5.5's `global` declares has no declaration.
    visible: Vec<(&'a [u8], Option<usize>)>,
    functions: Vec<OpenFunction>,
}

impl<'a> Scopes<'a> {
    /// Gives what `leave_block` needs.
    pub fn enter_block(&self) -> usize {
        self.visible.len()
    }

    pub fn leave_block(&mut self, mark: usize) {
        self.visible.truncate(mark);
    }

    pub fn enter_function(&mut self) {
        self.functions
            .push(OpenFunction { first_declaration: self.declarations.len(), captures: Vec::new() });
    }

    /// Gives the outer declarations that the function uses.
    pub fn leave_function(&mut self) -> Vec<usize> {
        self.functions.pop().expect("an open function").captures
    }

    pub fn declare(&mut self, name: &'a [u8], declaration: Declaration) -> usize {
        self.visible.push((name, Some(self.declarations.len())));
        self.declarations.push(declaration);
        self.declarations.len() - 1
    }

    pub fn declare_global(&mut self, name: &'a [u8]) {
        self.visible.push((name, None));
    }

    /// The declaration that `name` stands for here, which the functions in between now capture.
    pub fn resolve(&mut self, name: &[u8]) -> Option<usize> {
        let found = self.visible.iter().rev().find(|(visible, _)| *visible == name)?.1?;
        for function in self.functions.iter_mut().rev() {
            if found >= function.first_declaration || function.captures.contains(&found) {
                break;
            }
            function.captures.push(found);
        }
        Some(found)
    }

    /// The label that a `goto` here leads to.
    pub fn jump_to(&mut self, name: &[u8]) -> Option<Id> {
        let label = self.labels.iter_mut().rev().find(|label| label.name == name)?;
        label.is_backward |= label.is_passed;
        Some(label.table)
    }
}
