//! Fields, slices and arithmetic: the sides of a comparison.

use super::condition::Parser;
use super::literal::Target;
use super::mistakes::Fold;
use super::{OPERATORS, Parsed, parse_value};
use crate::{Diagnostic, FieldId, Operator, Span, Term, Type};

impl Parser<'_> {
    /// Reads one side of a comparison. Also gives its place, and the arithmetic on constants that it had.
    pub(super) fn side(&mut self) -> Parsed<(Term, Span, Vec<Fold>)> {
        let start = self.cursor.start();
        self.folds.clear();
        let term = self.term(0)?;
        Ok((term, self.cursor.since(start), std::mem::take(&mut self.folds)))
    }

    /// Reads a term whose operators bind at least this tightly.
    pub(super) fn term(&mut self, min_precedence: u8) -> Parsed<Term> {
        let start = self.cursor.start();
        let mut term = self.primary()?;
        let mut levels = 0;
        while let Some((operator, precedence)) = self.operator(min_precedence) {
            // A chain of operators is as deep as it is long.
            self.cursor.descend()?;
            levels += 1;
            let ty = term.ty(self.schema);
            let is_address = matches!(ty, Type::Mac | Type::Ipv4 | Type::Ipv6 | Type::Class);
            let right = if is_address && operator == Operator::And {
                let literal = self.cursor.literal()?;
                Term::Const(Target { ty, slice: None, field: None, parser: self }.range(&literal)?.0)
            } else {
                let right_start = self.cursor.start();
                let right = self.term(precedence + 1)?;
                if operator == Operator::And && !matches!(term, Term::Const(_)) {
                    self.refuse_empty_mask(&right, self.cursor.since(right_start))?;
                }
                right
            };
            term = self.combine(operator, term, right, self.cursor.since(start))?;
        }
        self.cursor.ascend(levels);
        Ok(term)
    }

    fn operator(&mut self, min_precedence: u8) -> Option<(Operator, u8)> {
        let rest = self.cursor.rest();
        if rest.starts_with("&&") || rest.starts_with("||") {
            return None;
        }
        let (operator, symbol, precedence) = OPERATORS.into_iter().find(|(_, symbol, _)| rest.starts_with(symbol))?;
        (precedence >= min_precedence && self.cursor.eat(symbol)).then_some((operator, precedence))
    }

    fn combine(&mut self, operator: Operator, left: Term, right: Term, span: Span) -> Parsed<Term> {
        for side in [&left, &right] {
            let is_mask = operator == Operator::And && matches!(right, Term::Const(_));
            match side.ty(self.schema) {
                Type::Number(..=64) | Type::Hex(..=64) => {}
                Type::Hex(_) | Type::Mac | Type::Ipv4 | Type::Ipv6 | Type::Class if is_mask => {}
                _ => {
                    return Err(Diagnostic::error(span, "arithmetic needs numbers of at most 64 bits"));
                }
            }
        }
        match (operator, &left, &right) {
            (Operator::Divide | Operator::Remainder, _, right) if !matches!(right, Term::Const(1..)) => {
                Err(Diagnostic::error(span, "a divisor must be a number other than zero"))
            }
            (Operator::ShiftLeft | Operator::ShiftRight, _, right) if !matches!(right, Term::Const(..64)) => {
                Err(Diagnostic::error(span, "a shift must be a number from 0 to 63"))
            }
            (_, &Term::Const(left), &Term::Const(right)) => {
                self.folds.push(Fold { operator, left, right });
                Ok(Term::Const(operator.apply(left, right)))
            }
            _ => Ok(Term::Binary(operator, Box::new(left), Box::new(right))),
        }
    }

    fn primary(&mut self) -> Parsed<Term> {
        if self.cursor.open("(")? {
            let term = self.term(0)?;
            self.cursor.close(")")?;
            return Ok(term);
        }
        if self.cursor.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.number().map(Term::Const);
        }
        if let Some(sign) = ["-", "~"].into_iter().find(|sign| self.cursor.eat(sign)) {
            return self.signed(sign);
        }
        let mut ahead = self.cursor;
        let (word, span) = ahead.word();
        if let Some(value) = self.constant(word, span) {
            self.cursor = ahead;
            return value.map(Term::Const);
        }
        if self.cursor.keyword("count") {
            let bracket = self.cursor.open("(")?;
            let (field, span) = self.field()?;
            if bracket {
                self.cursor.close(")")?;
            }
            return match self.schema.field(field).list {
                Some(_) => Ok(Term::Count(field)),
                None => Err(Diagnostic::error(span, "only a list can be counted")),
            };
        }
        let (field, span) = self.field()?;
        if self.cursor.open("[")? { self.slice(field, span.start) } else { Ok(Term::Field(field)) }
    }

    /// Parses what follows `-` or `~`, negated or complemented in 64 bits.
    fn signed(&mut self, sign: &str) -> Parsed<Term> {
        let start = self.cursor.at - sign.len();
        self.cursor.descend()?;
        let Term::Const(value) = self.primary()? else {
            return Err(Diagnostic::error(self.cursor.since(start), format!("`{sign}` applies only to a number")));
        };
        self.cursor.ascend(1);
        Ok(Term::Const(if sign == "-" { (value as u64).wrapping_neg() } else { !(value as u64) }.into()))
    }

    pub(super) fn constant(&self, name: &str, span: Span) -> Option<Parsed<u128>> {
        let value = (self.schema.boundary.constants)(name, &self.settings)?;
        Some(value.map(u128::from).map_err(|error| error.at(span)))
    }

    fn number(&mut self) -> Parsed<u128> {
        match self.cursor.word() {
            ("", _) => Err(self.cursor.expected("a number")),
            (word, span) => match parse_value(Type::Number(64), word) {
                Ok((value, _)) => Ok(value),
                Err(message) => Err(Diagnostic::error(span, message)),
            },
        }
    }

    fn field(&mut self) -> Parsed<(FieldId, Span)> {
        let (name, span) = self.cursor.word();
        if name.is_empty() {
            return Err(self.cursor.expected("a field"));
        }
        let field = self.schema.find(name).ok_or_else(|| {
            let constants = (self.schema.boundary.constant_names)();
            let what = if constants.is_empty() { "field" } else { "field or constant" };
            Diagnostic::error(span, format!("unknown {what} `{name}`"))
                .hint("`limen fields` lists them")
                .suggest(name, self.schema.boundary.fields.iter().map(|field| field.name).chain(constants))
        })?;
        Ok((field, span))
    }

    /// Parses the rest of `field[start:length]` or `field[start]`.
    fn slice(&mut self, field: FieldId, from: usize) -> Parsed<Term> {
        let start = self.number()?;
        let length = if self.cursor.eat(":") { self.number()? } else { 1 };
        self.cursor.close("]")?;
        let span = self.cursor.since(from);
        let size = match self.schema.field(field).ty {
            Type::Bytes(max) => max,
            ty @ (Type::Mac | Type::Ipv4 | Type::Ipv6) => ty.bits().unwrap_or(0) / 8,
            _ => return Err(Diagnostic::error(span, "only payloads and addresses can be sliced")),
        };
        if length == 0 || start + length > u128::from(size) {
            return Err(Diagnostic::error(span, format!("this slice is not within the field's {size} bytes"))
                .hint("a slice is [START:LENGTH], counted from 0"));
        }
        Ok(Term::Slice { field, start: start as u32, length: length as u32 })
    }
}
