//! Conditions: comparisons joined by `and`, `or` and `not`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cursor::{Cursor, Member};
use super::literal::Target;
use super::mistakes::Fold;
use super::{COMPARISONS, Parsed, is_name_char};
use crate::{
    Comparison, Diagnostic, Expr, FieldId, Operator, Quantifier, Ranges, Relation, Schema, Set, Settings, Span, Term,
    Test, Type,
};

pub(super) struct Parser<'a> {
    pub schema: &'a Schema,
    pub cursor: Cursor<'a>,
    /// The named sets, keyed by their names in lower case.
    pub sets: HashMap<String, NamedSet>,
    pub settings: Settings,
    /// The constants that were folded since the present side of a comparison began.
    pub folds: Vec<Fold>,
    /// The text was accepted before, so what looks like a mistake in it keeps its meaning.
    pub is_stored: bool,
}

/// A `set` has no type until it is used, and is read once for each way of using it.
pub(super) struct NamedSet {
    pub members: Vec<Member>,
    pub uses: HashMap<Use, Arc<Set>>,
}

/// A type, the length of a slice, and the name of a field.
type Use = (Type, Option<u32>, Option<&'static str>);

/// Reads a condition that stands alone.
pub fn parse_condition(schema: &Schema, text: &str) -> Parsed<Expr> {
    let mut parser = Parser::new(schema, Cursor::new(text));
    let condition = parser.condition()?;
    parser.cursor.skip_lines();
    if parser.cursor.rest().is_empty() { Ok(condition) } else { Err(parser.cursor.expected("`and` or `or`")) }
}

impl<'a> Parser<'a> {
    pub(super) fn new(schema: &'a Schema, cursor: Cursor<'a>) -> Self {
        Self { schema, cursor, sets: HashMap::new(), settings: Settings::new(), folds: Vec::new(), is_stored: false }
    }

    /// Parses the values that follow an action directly, among which a named set stands for its members.
    pub(super) fn subjects(&mut self) -> Parsed<Option<Expr>> {
        let Some(field) = self.schema.subject() else { return Ok(None) };
        if self.cursor.at_line_end() || self.cursor.at_keyword("if") {
            return Ok(Some(Expr::Const(true)));
        }
        let listed = match self.cursor.members()? {
            Some(members) => members,
            None => self.cursor.list()?.into_iter().map(|literal| (literal, None)).collect(),
        };
        let mut members = Vec::new();
        let mut used = HashSet::new();
        for member in listed {
            let name = String::from_utf8_lossy(&member.0.bytes).to_lowercase();
            match self.sets.get(&name) {
                Some(set) if used.insert(name) => members.extend(set.members.iter().cloned()),
                Some(_) => {}
                None => members.push(member),
            }
        }
        let term = Term::Field(field);
        let set = self.target(&term).set(&members)?;
        Ok(Some(Expr::test(term, Relation::In(Arc::new(set)))))
    }

    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let mut parts = vec![self.conjunction()?];
        while self.cursor.connective("or", "||") {
            parts.push(self.conjunction()?);
        }
        Ok(Expr::any(parts))
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        let mut parts = vec![self.unary()?];
        while self.cursor.connective("and", "&&") {
            parts.push(self.unary()?);
        }
        Ok(Expr::all(parts))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        if self.cursor.keyword("not") || self.cursor.eat("!") {
            self.cursor.descend()?;
            let inner = self.unary()?;
            self.cursor.ascend(1);
            return Ok(!inner);
        }
        for (word, value) in [("true", true), ("false", false)] {
            if self.cursor.keyword(word) {
                return Ok(Expr::Const(value));
            }
        }
        // A bracket opens a term if what it holds is one, and a condition otherwise.
        let before = self.cursor;
        let mut ahead = before;
        while ahead.eat("(") {}
        let is_negation = ahead.keyword("not");
        let is_group = before.rest().starts_with('(') && (is_negation || self.term(0).is_err());
        self.cursor = before;
        if is_group && self.cursor.open("(")? {
            let inner = self.condition()?;
            self.cursor.close(")")?;
            return Ok(inner);
        }
        self.test()
    }

    fn test(&mut self) -> Parsed<Expr> {
        let start = self.cursor.start();
        let quantifier = [("any", Quantifier::Any), ("all", Quantifier::All)]
            .into_iter()
            .find_map(|(word, quantifier)| self.cursor.keyword(word).then_some(quantifier));
        let (term, term_span, folds) = self.side()?;
        let relation = match (self.relation(&term)?, &term) {
            (Some(relation), _) => relation,
            (None, &Term::Field(field)) if quantifier.is_none() => {
                return Ok(Expr::Field(self.sides(field).map_or(field, |[first, _]| first)));
            }
            (None, Term::Binary(Operator::And, ..)) => Relation::NotIn(Arc::new(Set::Numbers(Ranges::one(0)))),
            (None, _) => return Err(self.cursor.expected("a comparison")),
        };
        let test = Test { quantifier: quantifier.unwrap_or(Quantifier::Any), term, relation };
        let span = self.cursor.since(start);
        if quantifier.is_some() && test.list(self.schema).is_none() {
            return Err(Diagnostic::error(span, "`any` and `all` apply to lists").hint("leave the word out"));
        }
        match (&test.term, &test.relation) {
            (Term::Const(_), Relation::Compare(comparison, subject)) => {
                self.refuse_false_list(subject, &folds, term_span, *comparison == Comparison::NotEqual)?
            }
            (Term::Binary(..), Relation::In(set) | Relation::NotIn(set)) => {
                self.refuse_masked_out(&test.term, set, span)?
            }
            _ => {}
        }
        self.finish(test, span)
    }

    /// Checks which fields a test mixes, and spells out the fields that stand for others.
    fn finish(&self, test: Test, span: Span) -> Parsed<Expr> {
        let mut fields = Vec::new();
        let mut reads_items = false;
        test.each_leaf(&mut |leaf| {
            fields.extend(leaf.field());
            reads_items |= !matches!(leaf, Term::Count(_)) && leaf.field().is_some_and(|id| self.is_list(id));
        });
        let Some(&first) = fields.first() else {
            return Err(Diagnostic::error(span, "this compares no field"));
        };
        let stands_alone = reads_items || fields.iter().any(|&field| self.sides(field).is_some());
        if stands_alone && (fields.len() > 1 || matches!(test.term, Term::Const(_))) {
            return Err(Diagnostic::error(span, "a field with several values can only be compared with constants")
                .hint("put it first, and name no other field"));
        }
        if let Some(sides) = self.sides(first) {
            let each = sides.map(|side| Expr::Test(Box::new(test.renamed(first, side))));
            return Ok(if matches!(test.relation, Relation::NotIn(_)) { Expr::all(each) } else { Expr::any(each) });
        }
        if self.schema.field(first).ty != Type::Flag {
            return Ok(Expr::Test(Box::new(test)));
        }
        let holds_for = |value| test.holds(self.schema, &|_| crate::Value::Number(value)) == crate::Truth::True;
        let holds_when_set = holds_for(1);
        if holds_when_set == holds_for(0) {
            Err(Diagnostic::error(span, "compare a flag with true or with false"))
        } else if holds_when_set {
            Ok(Expr::Field(first))
        } else if self.schema.field(first).means.is_none() {
            Ok(Expr::number_in(first, Ranges::one(0)))
        } else {
            Ok(Expr::all(self.schema.when(first).cloned().into_iter().chain([!Expr::Field(first)])))
        }
    }

    fn is_list(&self, field: FieldId) -> bool {
        self.schema.field(field).list.is_some()
    }

    fn sides(&self, field: FieldId) -> Option<[FieldId; 2]> {
        let [first, second] = self.schema.field(field).either?;
        Some([self.schema.find(first)?, self.schema.find(second)?])
    }

    pub(super) fn target(&self, left: &Term) -> Target<'_> {
        Target {
            ty: left.ty(self.schema),
            slice: if let Term::Slice { length, .. } = *left { Some(length) } else { None },
            field: if let Term::Field(field) = *left { Some(self.schema.field(field)) } else { None },
            parser: self,
        }
    }

    fn relation(&mut self, left: &Term) -> Parsed<Option<Relation>> {
        let ty = left.ty(self.schema);
        let start = self.cursor.start();
        if self.cursor.keyword("in") {
            return Ok(Some(Relation::In(self.set(left, false)?)));
        }
        let mut ahead = self.cursor;
        if ahead.keyword("not") && ahead.keyword("in") {
            self.cursor = ahead;
            return Ok(Some(Relation::NotIn(self.set(left, true)?)));
        }
        let found = COMPARISONS.into_iter().find(|(_, sign, word)| self.cursor.eat(sign) || self.cursor.keyword(word));
        let Some((comparison, ..)) = found else {
            if self.cursor.eat("=") {
                return Err(Diagnostic::error(self.cursor.since(start), "`=` does not compare").hint("write `==`"));
            }
            return Ok(None);
        };
        let right_start = self.cursor.start();
        let is_negated = comparison == Comparison::NotEqual;
        let set = if self.at_term(ty) {
            let (right, span, folds) = self.side()?;
            if let Term::Const(_) = right {
                self.refuse_false_list(left, &folds, span, is_negated)?;
            }
            match right {
                Term::Const(value) if value > ty.max() => {
                    let message = format!("{value} is out of range: the largest value here is {}", ty.max());
                    return Err(Diagnostic::error(self.cursor.since(right_start), message));
                }
                Term::Const(value) => Set::Numbers(Ranges::one(value)),
                right if comparable(ty, right.ty(self.schema)) => {
                    return Ok(Some(Relation::Compare(comparison, right)));
                }
                _ => {
                    return Err(Diagnostic::error(self.cursor.since(right_start), "the two sides differ in type"));
                }
            }
        } else {
            let literal = self.cursor.literal()?;
            self.refuse_bar(right_start, is_negated)?;
            self.target(left).set(&[(literal, None)])?
        };
        match (comparison, &set) {
            (Comparison::Equal, _) => Ok(Some(Relation::In(Arc::new(set)))),
            (Comparison::NotEqual, _) => Ok(Some(Relation::NotIn(Arc::new(set)))),
            (_, Set::Numbers(ranges)) if ranges.as_slice()[0].0 == ranges.as_slice()[0].1 => {
                Ok(Some(Relation::Compare(comparison, Term::Const(ranges.as_slice()[0].0))))
            }
            _ => Err(Diagnostic::error(self.cursor.since(start), "prefixes and strings have no order")
                .hint("use `==`, `!=` or `in`")),
        }
    }

    /// Whether the right side of a comparison is a term, rather than one literal.
    fn at_term(&self, ty: Type) -> bool {
        let mut ahead = self.cursor;
        let word = ahead.word().0;
        let is_bytes = ahead.rest().starts_with(':');
        match ty {
            Type::Number(..=64) | Type::Hex(..=64) => !is_bytes && !self.cursor.rest().starts_with('"'),
            Type::Flag | Type::Text | Type::Bytes(_) => false,
            _ => !is_bytes && self.schema.find(word).is_some(),
        }
    }

    /// Parses what follows `in`: braces, the name of a set, or one prefix or range.
    fn set(&mut self, left: &Term, is_negated: bool) -> Parsed<Arc<Set>> {
        if let Some(members) = self.cursor.members()? {
            return self.target(left).set(&members).map(Arc::new);
        }
        let mut ahead = self.cursor;
        let (name, span) = ahead.take(is_name_char);
        let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_') && !ahead.rest().starts_with(':');
        if !is_name || ahead.rest().starts_with("..") || name.contains("..") {
            let member = self.cursor.member()?;
            self.refuse_bar(member.0.span.start, is_negated)?;
            return self.target(left).set(&[member]).map(Arc::new);
        }
        self.cursor = ahead;
        let target = self.target(left);
        let lower_case = name.to_lowercase();
        let Some(named) = self.sets.get(&lower_case) else {
            return Err(Diagnostic::error(span, format!("unknown set `{name}`"))
                .hint(format!("define it above this line: set {name} = {{ … }}"))
                .suggest(name, self.sets.keys().map(String::as_str)));
        };
        let key = (target.ty, target.slice, target.field.map(|field| field.name));
        let set = named.uses.get(&key).cloned().map_or_else(|| target.set(&named.members).map(Arc::new), Ok)?;
        if let Some(named) = self.sets.get_mut(&lower_case) {
            named.uses.insert(key, set.clone());
        }
        Ok(set)
    }
}

fn comparable(left: Type, right: Type) -> bool {
    let is_number = |ty| matches!(ty, Type::Number(_) | Type::Hex(_));
    left == right || (is_number(left) && is_number(right))
}
