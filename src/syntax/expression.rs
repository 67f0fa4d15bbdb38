//! Lowers expressions.

use luck_ast::expr::{BinaryOp, FunctionArgs, FunctionCall, TableConstructor, Var};
use luck_ast::{Expression, Field};
use luck_lexer::Lexer;
use luck_token::Span;

use super::literal;
use super::lower::{Heading, Lowering};
use super::tree::{Id, Value};
use crate::types::Number;

impl Lowering<'_> {
    pub fn expression(&mut self, expression: &Expression) -> Value {
        Value::Table(self.named_expression(expression, None))
    }

    /// Lowers an expression. If it is a function, that takes the `name` of what it is assigned to.
    pub fn named_expression(&mut self, expression: &Expression, name: Option<Span>) -> Id {
        let start = expression.span().start;
        match expression {
            Expression::Nil(_) => self.node("nil", start, &[]),
            Expression::True(_) => self.node("true", start, &[]),
            Expression::False(_) => self.node("false", start, &[]),
            Expression::VarArg(_) => self.node("vararg", start, &[]),
            Expression::Number(numeral) => self.number(numeral.span),
            Expression::StringLiteral(string) => self.string(string.span),
            Expression::Var(variable) => self.variable(variable),
            Expression::FunctionCall(call) => self.call(call),
            Expression::TableConstructor(table) => self.table(table),
            Expression::BinaryOp(binary) => self.binary(binary),
            Expression::FunctionDef(function) => {
                let name = name.map(|name| self.text.slice(name));
                self.function(
                    Heading { start: function.body.span.start, name, is_method: false },
                    &function.body,
                )
            }
            Expression::Parenthesized(paren) => {
                let inner = self.expression(&paren.expr);
                self.node("paren", start, &[("inner", inner)])
            }
            Expression::UnaryOp(unary) => {
                let operator = Value::Word(unary.op.static_text());
                let operand = self.expression(&unary.operand);
                self.node("unary", start, &[("operator", operator), ("operand", operand)])
            }
            _ => self.unsupported("this expression", start),
        }
    }

    pub fn expressions(&mut self, expressions: &[Expression]) -> Value {
        let items = self.named_expressions(expressions, std::iter::empty());
        self.tree.list(items)
    }

    pub fn named_expressions(
        &mut self,
        expressions: &[Expression],
        mut names: impl Iterator<Item = Option<Span>>,
    ) -> Vec<Id> {
        expressions
            .iter()
            .map(|expression| self.named_expression(expression, names.next().flatten()))
            .collect()
    }

    fn number(&mut self, numeral: Span) -> Id {
        self.numerals.push(numeral);
        let (tag, value) = match literal::number(self.text.slice(numeral)) {
            None => return self.unsupported("an imaginary number", numeral.start),
            Some(Number::Int(value)) if value.unsigned_abs() > 1 << f64::MANTISSA_DIGITS => {
                ("integer", self.tree.text(value.to_string().as_bytes()))
            }
            Some(value @ Number::Float(_)) => ("float", Value::Number(value)),
            Some(value) => ("integer", Value::Number(value)),
        };
        self.node(tag, numeral.start, &[("value", value)])
    }

    fn string(&mut self, string: Span) -> Id {
        match literal::string(self.text.slice(string), self.version) {
            Some(bytes) => self.string_node(&bytes, string.start),
            None => self.unsupported("an escape in this string", string.start),
        }
    }

    fn string_node(&mut self, bytes: &[u8], offset: u32) -> Id {
        let value = self.tree.text(bytes);
        self.node("string", offset, &[("value", value)])
    }

    /// A name that stands for a string, as in `a.name`.
    fn key(&mut self, name: Span) -> Value {
        Value::Table(self.string_node(self.text.slice(name), name.start))
    }

    pub fn name(&mut self, name: Span) -> Id {
        let bytes = self.text.slice(name);
        let declaration = self.scopes.resolve(bytes);
        let is_in_environment = declaration.is_none() && self.version.has_env_upvalue();
        let environment = if is_in_environment { self.scopes.resolve(b"_ENV") } else { None };
        let fields = [
            ("name", self.tree.text(bytes)),
            ("declaration", declaration.map(|index| self.table_of(index)).into()),
            ("environment", environment.map(|index| self.table_of(index)).into()),
        ];
        self.node("name", name.start, &fields)
    }

    pub fn field(&mut self, object: Value, name: Span) -> Id {
        let key = self.key(name);
        self.node("index", name.start, &[("object", object), ("key", key)])
    }

    pub fn variable(&mut self, variable: &Var) -> Id {
        match variable {
            Var::Name(name) => self.name(name.span),
            Var::FieldAccess(access) => {
                let object = self.expression(&access.prefix);
                self.field(object, access.name.span)
            }
            Var::Index(index) => {
                let fields =
                    [("object", self.expression(&index.prefix)), ("key", self.expression(&index.index))];
                self.node("index", index.span.end - 1, &fields)
            }
        }
    }

    pub fn call(&mut self, call: &FunctionCall) -> Id {
        let callee = self.expression(&call.callee);
        let (span, items) = match &call.args {
            FunctionArgs::Parenthesized { span, args } => {
                (*span, self.named_expressions(&args.items, std::iter::empty()))
            }
            FunctionArgs::TableConstructor(table) => (table.span, vec![self.table(table)]),
            FunctionArgs::StringLiteral(string) => (string.span, vec![self.string(string.span)]),
        };
        let arguments = ("arguments", self.tree.list(items));
        match &call.method {
            None => self.node("call", span.start, &[("callee", callee), arguments]),
            Some(method) => {
                let name = self.tree.text(self.text.slice(method.span));
                self.node("method", span.start, &[("object", callee), ("name", name), arguments])
            }
        }
    }

    fn table(&mut self, table: &TableConstructor) -> Id {
        let items: Vec<_> = table.fields.iter().map(|field| self.item(field)).collect();
        let items = self.tree.list(items);
        self.node("table", table.span.start, &[("items", items)])
    }

    fn item(&mut self, field: &Field) -> Id {
        let (key, value) = match field {
            Field::Positional { value, .. } => (Value::Nil, self.expression(value)),
            Field::Bracketed { key, value, .. } => (self.expression(key), self.expression(value)),
            Field::Named { name, value, .. } => {
                (self.key(name.span), Value::Table(self.named_expression(value, Some(name.span))))
            }
        };
        self.tree.record([("key", key), ("value", value)])
    }

    fn binary(&mut self, binary: &BinaryOp) -> Id {
        let fields = [
            ("operator", Value::Word(binary.op.static_text())),
            ("left", self.expression(&binary.left)),
            ("right", self.expression(&binary.right)),
        ];
        self.node("binary", self.operator_offset(binary), &fields)
    }

    /// An offset on the operator's line. The crate keeps none, but only comments can be beside it.
    fn operator_offset(&self, binary: &BinaryOp) -> u32 {
        let start = binary.left.span().end;
        let between = &self.masked[start as usize..binary.right.span().start as usize];
        if between.contains('\n') {
            start + Lexer::new(between, self.version).next_token().span.start
        } else {
            start
        }
    }

    /// The constants that `expression` names, if it has nothing else but literals and operators.
    pub fn constant_operands(&mut self, expression: &Expression) -> Option<Vec<usize>> {
        use Expression::*;
        match expression {
            Nil(_) | True(_) | False(_) | Number(_) | StringLiteral(_) => Some(Vec::new()),
            Parenthesized(paren) => self.constant_operands(&paren.expr),
            UnaryOp(unary) => self.constant_operands(&unary.operand),
            BinaryOp(binary) => {
                Some([self.constant_operands(&binary.left)?, self.constant_operands(&binary.right)?].concat())
            }
            Var(self::Var::Name(name)) => {
                let index = self.scopes.resolve(self.text.slice(name.span))?;
                self.scopes.declarations[index].constant.is_some().then(|| vec![index])
            }
            _ => None,
        }
    }
}
