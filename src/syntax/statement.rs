//! Lowers statements and blocks.

use luck_ast::expr::Var;
use luck_ast::stmt::*;
use luck_ast::{Block, Expression};
use luck_token::Span;

use super::lower::{Heading, Lowering};
use super::scope::{Constant, Label};
use super::tree::{Id, Value};

impl Lowering<'_> {
    pub fn block(&mut self, block: &Block) -> Value {
        let mark = self.scopes.enter_block();
        let statements = self.statements(block);
        self.scopes.leave_block(mark);
        self.tree.list(statements)
    }

    /// Lowers a block, and leaves its locals in scope.
    pub fn statements(&mut self, block: &Block) -> Vec<Id> {
        let labels = block.stmts.iter().filter_map(|statement| match statement {
            Statement::Label(label) => Some(label),
            _ => None,
        });
        let outer_labels = self.scopes.labels.len();
        for label in labels.clone() {
            let name = self.text.slice(label.name.span);
            self.scopes.labels.push(Label {
                name,
                table: self.tree.reserve(),
                is_passed: false,
                is_backward: false,
            });
        }
        let mut statements: Vec<_> = block.stmts.iter().filter_map(|it| self.statement(it)).collect();
        statements.extend(block.last_stmt.as_deref().map(|last| self.last_statement(last)));
        for (label, statement) in self.scopes.labels.drain(outer_labels..).zip(labels) {
            let fields = [
                ("tag", Value::Word("label")),
                ("line", self.text.line_at(statement.span.start).into()),
                ("name", self.tree.text(label.name)),
                ("backward", label.is_backward.into()),
            ];
            self.tree.fill(label.table, fields);
        }
        statements
    }

    fn statement(&mut self, statement: &Statement) -> Option<Id> {
        let start = statement.span().start;
        Some(match statement {
            Statement::EmptyStatement(_) | Statement::GlobalStar(_) => return None,
            Statement::GlobalDeclaration(global) => return self.global(global),
            Statement::Label(label) => return self.pass_label(label.name.span),
            Statement::LocalAssignment(local) => self.local(local),
            Statement::LocalFunction(local) => self.local_function(local),
            Statement::Assignment(assignment) => self.assignment(assignment),
            Statement::FunctionDecl(function) => self.function_statement(function),
            Statement::GlobalFunction(global) => self.global_function(global),
            Statement::FunctionCall(call) => self.call(call),
            Statement::IfStatement(branch) => self.branch(branch),
            Statement::RepeatLoop(repeat) => self.repeat(repeat),
            Statement::NumericFor(numeric) => self.numeric_for(numeric),
            Statement::GenericFor(generic) => self.generic_for(generic),
            Statement::Break(_) => self.node("break", start, &[]),
            Statement::DoBlock(inner) => {
                let body = self.block(&inner.block);
                self.node("do", start, &[("body", body)])
            }
            Statement::WhileLoop(it) => {
                let fields = [("condition", self.expression(&it.condition)), ("body", self.block(&it.block))];
                self.node("while", start, &fields)
            }
            Statement::Goto(jump) => {
                let label = self.scopes.jump_to(self.text.slice(jump.name.span));
                self.node("goto", start, &[("label", label.into())])
            }
            _ => self.unsupported("this statement", start),
        })
    }

    fn last_statement(&mut self, statement: &LastStatement) -> Id {
        let start = statement.span().start;
        match statement {
            LastStatement::Return(it) => {
                let values = self.expressions(&it.exprs.items);
                self.node("return", start, &[("values", values)])
            }
            LastStatement::Break(_) => self.node("break", start, &[]),
            _ => self.unsupported("this statement", start),
        }
    }

    fn pass_label(&mut self, name: Span) -> Option<Id> {
        let name = self.text.slice(name);
        let label = self.scopes.labels.iter_mut().rev().find(|label| label.name == name)?;
        label.is_passed = true;
        Some(label.table)
    }

    fn local(&mut self, local: &LocalAssignment) -> Id {
        let names = &local.names.items;
        let expressions = local.exprs.as_ref().map_or(&[][..], |expressions| &expressions.items);
        let values = self.named_expressions(expressions, names.iter().map(|name| Some(name.name.span)));
        let constant = self.constant(names, expressions);
        let first = self.scopes.declarations.len();
        let declarations = self.declare_all(names.iter().map(|name| name.name.span));
        // The last expression is shared if it is to give several values.
        let is_open = matches!(expressions.last(), Some(Expression::FunctionCall(_) | Expression::VarArg(_)));
        let own_values = &values[..values.len() - usize::from(is_open && names.len() > values.len())];
        for (position, name) in names.iter().enumerate() {
            let attribute = self.attribute(name);
            let declaration = &mut self.scopes.declarations[first + position];
            declaration.attribute = attribute;
            declaration.value = own_values.get(position).copied();
        }
        self.scopes.declarations[first + names.len() - 1].constant = constant;
        let values = self.tree.list(values);
        self.node("local", local.span.start, &[("declarations", declarations), ("values", values)])
    }

    fn attribute(&self, name: &AttributedName) -> Option<&'static str> {
        let word = self.text.slice(name.attrib.as_ref()?.name.span);
        ["const", "close"].into_iter().find(|attribute| attribute.as_bytes() == word)
    }

    /// Lua folds only the last variable of a statement, and only if each has a value.
    fn constant(&mut self, names: &[AttributedName], expressions: &[Expression]) -> Option<Constant> {
        if names.len() != expressions.len() || self.attribute(names.last()?) != Some("const") {
            return None;
        }
        let expression = expressions.last()?;
        Some(Constant { expression: expression.span(), operands: self.constant_operands(expression)? })
    }

    fn local_function(&mut self, local: &LocalFunction) -> Id {
        let declaration = self.declare(local.name.span);
        let name = Some(self.text.slice(local.name.span));
        let value =
            self.function(Heading { start: local.body.span.start, name, is_method: false }, &local.body);
        self.scopes.declarations[declaration].value = Some(value);
        let fields =
            [("declaration", Value::Table(self.table_of(declaration))), ("value", Value::Table(value))];
        self.node("local_function", local.span.start, &fields)
    }

    fn assign(&mut self, span: Span, targets: Vec<Id>, values: Vec<Id>) -> Id {
        let fields = [("targets", self.tree.list(targets)), ("values", self.tree.list(values))];
        self.node("assign", span.start, &fields)
    }

    fn mark_assigned(&mut self, name: Span) {
        if let Some(declaration) = self.scopes.resolve(self.text.slice(name)) {
            self.scopes.declarations[declaration].is_assigned = true;
        }
    }

    fn assignment(&mut self, assignment: &Assignment) -> Id {
        let mut targets = Vec::new();
        for target in assignment.targets.iter() {
            if let Var::Name(name) = target {
                self.mark_assigned(name.span);
            }
            targets.push(self.variable(target));
        }
        let names = assignment.targets.iter().map(dotted_name);
        let values = self.named_expressions(&assignment.values.items, names);
        self.assign(assignment.span, targets, values)
    }

    fn function_statement(&mut self, function: &FunctionDecl) -> Id {
        let FuncName { names, method, .. } = &function.name;
        let mut target = self.name(names[0].span);
        let mut name = self.text.slice(names[0].span).to_vec();
        let fields = names[1..].iter().map(|field| (b'.', field));
        for (separator, field) in fields.chain(method.iter().map(|method| (b':', method))) {
            target = self.field(Value::Table(target), field.span);
            name.push(separator);
            name.extend(self.text.slice(field.span));
        }
        if names.len() == 1 && method.is_none() {
            self.mark_assigned(names[0].span);
        }
        let heading = Heading { start: function.span.start, name: Some(&name), is_method: method.is_some() };
        let value = self.function(heading, &function.body);
        self.assign(function.span, vec![target], vec![value])
    }

    fn global_target(&mut self, name: Span) -> Id {
        self.scopes.declare_global(self.text.slice(name));
        self.name(name)
    }

    fn global(&mut self, global: &GlobalDeclaration) -> Option<Id> {
        let names = global.names.items.iter().map(|name| name.name.span);
        let values =
            global.exprs.as_ref().map(|it| self.named_expressions(&it.items, names.clone().map(Some)));
        let targets = names.map(|name| self.global_target(name)).collect();
        Some(self.assign(global.span, targets, values?))
    }

    fn global_function(&mut self, global: &GlobalFunction) -> Id {
        let target = self.global_target(global.name.span);
        let name = Some(self.text.slice(global.name.span));
        let value =
            self.function(Heading { start: global.body.span.start, name, is_method: false }, &global.body);
        self.assign(global.span, vec![target], vec![value])
    }

    fn branch(&mut self, branch: &IfStatement) -> Id {
        let mut clauses = vec![self.clause(&branch.condition, &branch.block)];
        clauses
            .extend(branch.elseif_clauses.iter().map(|clause| self.clause(&clause.condition, &clause.block)));
        let otherwise = branch.else_clause.as_ref().map_or(Value::Nil, |clause| self.block(&clause.block));
        let clauses = self.tree.list(clauses);
        self.node("if", branch.span.start, &[("clauses", clauses), ("otherwise", otherwise)])
    }

    fn clause(&mut self, condition: &Expression, block: &Block) -> Id {
        let fields = [("condition", self.expression(condition)), ("body", self.block(block))];
        self.tree.record(fields)
    }

    fn repeat(&mut self, repeat: &RepeatLoop) -> Id {
        let mark = self.scopes.enter_block();
        let body = self.statements(&repeat.block);
        let fields = [("body", self.tree.list(body)), ("condition", self.expression(&repeat.condition))];
        self.scopes.leave_block(mark);
        self.node("repeat", repeat.span.start, &fields)
    }

    fn numeric_for(&mut self, numeric: &NumericFor) -> Id {
        let first = self.expression(&numeric.start);
        let last = self.expression(&numeric.limit);
        let step = numeric.step.as_ref().map_or(Value::Nil, |step| self.expression(step));
        let mark = self.scopes.enter_block();
        let declaration = self.declare(numeric.name.span);
        self.scopes.declarations[declaration].is_control = true;
        let declaration = Value::Table(self.table_of(declaration));
        let body = self.block(&numeric.block);
        self.scopes.leave_block(mark);
        let fields =
            [("declaration", declaration), ("first", first), ("last", last), ("step", step), ("body", body)];
        self.node("for", numeric.span.start, &fields)
    }

    fn generic_for(&mut self, generic: &GenericFor) -> Id {
        let values = self.expressions(&generic.exprs.items);
        let mark = self.scopes.enter_block();
        let control = self.scopes.declarations.len();
        let declarations = self.declare_all(generic.names.iter().map(|name| name.name.span));
        self.scopes.declarations[control].is_control = true;
        let body = self.block(&generic.block);
        self.scopes.leave_block(mark);
        self.node(
            "for_in",
            generic.span.start,
            &[("declarations", declarations), ("values", values), ("body", body)],
        )
    }
}

/// The text of a target such as `a.b.c`, or else its last name.
fn dotted_name(target: &Var) -> Option<Span> {
    match target {
        Var::Name(name) => Some(name.span),
        Var::Index(_) => None,
        Var::FieldAccess(access) => {
            let name = access.name.span;
            let Expression::Var(object) = &access.prefix else { return Some(name) };
            let adjacent = dotted_name(object).filter(|object| object.end + 1 == name.start);
            Some(adjacent.map_or(name, |object| object.merge(name)))
        }
    }
}
