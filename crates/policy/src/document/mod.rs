//! JSON and YAML, with the place of every value. Readers take the members that they know by name.

mod json;
mod yaml;

use std::borrow::Cow;

pub use json::{is_json, json};
pub use jsonc_parser::ast::Value;
use jsonc_parser::common::{Range, Ranged};
pub use yaml::yaml;

use crate::{Diagnostic, MAX_NESTING, Span, closest};

pub type Read<T> = Result<T, Diagnostic>;

fn span(range: Range) -> Span {
    Span { start: range.start, end: range.end }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
}

/// A value, and the name under which it was found.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub name: &'a str,
    pub name_span: Span,
    /// The name without its module.
    key: &'a str,
    value: &'a Value<'a>,
    modules: &'static [&'static str],
}

impl<'a> Node<'a> {
    /// Wraps a document's top value. A member's name may have one of these `modules` and a colon before it, as in YANG.
    pub fn root(value: &'a Value<'a>, modules: &'static [&'static str]) -> Self {
        Self { name: "the file", key: "", name_span: span(value.range()), value, modules }
    }

    pub fn span(&self) -> Span {
        span(self.value.range())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    pub fn object(self) -> Read<Object<'a>> {
        let Value::Object(object) = self.value else {
            return Err(self.error(format!("`{}` must be an object", self.name)));
        };
        let members = object.properties.iter();
        let members = members.map(|member| Node {
            name: member.name.as_str(),
            key: bare(member.name.as_str(), self.modules),
            modules: self.modules,
            name_span: span(member.name.range()),
            value: &member.value,
        });
        Ok(Object { node: self, members: members.collect() })
    }

    /// Returns the items of a list. A lone object stands for a list of one, as converters from XML write it.
    pub fn list(self) -> Read<Vec<Self>> {
        match self.value {
            Value::Array(array) => {
                Ok(array.elements.iter().map(|value| Self { value, name_span: span(value.range()), ..self }).collect())
            }
            Value::Object(_) => Ok(vec![self]),
            _ => Err(self.error(format!("`{}` must be a list", self.name))),
        }
    }

    /// Returns a string, or a number or truth value as it is written.
    pub fn text(self) -> Read<Cow<'a, str>> {
        match self.value {
            Value::StringLit(string) => Ok(string.value.trim().into()),
            Value::NumberLit(number) => Ok(number.value.into()),
            Value::BooleanLit(truth) => Ok(truth.value.to_string().into()),
            _ => Err(self.error(format!("`{}` must be a string or a number", self.name))),
        }
    }

    /// Returns the text in lower case, and without any module before it.
    pub fn keyword(self) -> Read<String> {
        Ok(self.text()?.rsplit(':').next().unwrap_or_default().to_ascii_lowercase())
    }

    /// Reads a number up to `max`. It may be quoted, and is decimal unless it starts with `0x`.
    pub fn number(self, max: u128) -> Read<u128> {
        let text = self.text()?.to_ascii_lowercase();
        let whole = text.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
        let number = match text.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16),
            None => whole.map_or(&*text, |(whole, _)| whole).parse(),
        };
        let message = || format!("`{}` must be a whole number from 0 to {max}", self.name);
        number.ok().filter(|&number| number <= max).ok_or_else(|| self.error(message()))
    }

    /// Whether the node is one of these members, or an item of one.
    pub fn is_named(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.key.eq_ignore_ascii_case(name))
    }

    /// Returns the first node that passes a test: this one, or one at any depth inside it.
    pub fn find(self, test: &impl Fn(Self) -> bool) -> Option<Self> {
        if test(self) {
            return Some(self);
        }
        let inside = match self.value {
            Value::Object(_) => self.object().ok()?.members,
            Value::Array(_) => self.list().ok()?,
            _ => return None,
        };
        inside.into_iter().find_map(|node| node.find(test))
    }

    /// Whether this is `null`, `{}`, `[]` or `[null]`.
    pub fn is_empty(self) -> bool {
        match self.value {
            Value::Array(array) => matches!(array.elements[..], [] | [Value::NullKeyword(_)]),
            Value::Object(object) => object.properties.is_empty(),
            other => matches!(other, Value::NullKeyword(_)),
        }
    }
}

/// The members of an object that have not been taken yet.
pub struct Object<'a> {
    pub node: Node<'a>,
    members: Vec<Node<'a>>,
}

fn bare<'a>(name: &'a str, modules: &[&str]) -> &'a str {
    match name.trim().split_once(':') {
        Some((module, rest)) if modules.iter().any(|known| known.eq_ignore_ascii_case(module)) => rest,
        _ => name.trim(),
    }
}

impl<'a> Object<'a> {
    pub fn take(&mut self, name: &str) -> Read<Option<Node<'a>>> {
        let mut found = self.members.extract_if(.., |member| member.key.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (_, Some(again)) => {
                Err(Diagnostic::error(again.name_span, format!("`{name}` is given twice")).hint("keep one"))
            }
            (first, None) => Ok(first),
        }
    }

    /// Returns a member, unless it is absent or empty.
    pub fn filled(&mut self, name: &str) -> Read<Option<Node<'a>>> {
        Ok(self.take(name)?.filter(|node| !node.is_empty()))
    }

    /// Returns the items of a list that may be absent or empty.
    pub fn items(&mut self, name: &str) -> Read<Vec<Node<'a>>> {
        self.filled(name)?.map_or(Ok(Vec::new()), Node::list)
    }

    pub fn has(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.key.eq_ignore_ascii_case(name))
    }

    pub fn take_object(&mut self, name: &str) -> Read<Option<Self>> {
        self.take(name)?.map(Node::object).transpose()
    }

    pub fn require(&mut self, name: &str) -> Read<Node<'a>> {
        self.take(name)?.ok_or_else(|| {
            let misspelt = self.members.iter().find(|member| closest(member.key, [name]).is_some());
            match misspelt {
                Some(member) => unknown(member, "member").hint(format!("did you mean `{name}`?")),
                None => Diagnostic::error(self.node.name_span, format!("`{name}` is missing here")),
            }
        })
    }

    pub fn rest(&self) -> &[Node<'a>] {
        &self.members
    }

    /// Refuses whatever is left, since passing over it could widen an entry.
    pub fn finish(self, what: &str, known: &[&str]) -> Read<()> {
        let Some(member) = self.members.first() else { return Ok(()) };
        Err(unknown(member, what)
            .hint("ignoring it could allow more than the file means to")
            .suggest(member.key, known.iter().copied()))
    }
}

fn unknown(member: &Node<'_>, what: &str) -> Diagnostic {
    Diagnostic::error(member.name_span, format!("unknown {what} `{}`", member.name))
}
