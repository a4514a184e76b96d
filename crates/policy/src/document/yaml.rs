//! YAML, read into the same tree as JSON. Every scalar but a null is kept as text.

use std::collections::HashMap;

use jsonc_parser::ast::{Array, NullKeyword, Object, ObjectProp, ObjectPropName, StringLit, Value};
use jsonc_parser::common::{Range, Ranged};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::{Read, span, too_deep};
use crate::{Diagnostic, MAX_FILE_BYTES, MAX_NESTING, MAX_VALUES};

/// Parses every document of a stream.
pub fn yaml(text: &str) -> Read<Vec<Value<'_>>> {
    let offsets = if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at).collect() };
    let mut reader = Reader { events: Parser::new_from_str(text), text, offsets, anchors: HashMap::new(), size: 0 };
    let mut documents = Vec::new();
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return Ok(documents),
            (Event::DocumentStart(_), _) => documents.extend(reader.value(1)?),
            _ => {}
        }
    }
}

struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    text: &'a str,
    /// The byte offset of each character. This is empty for ASCII, where the offset is the character's index.
    offsets: Vec<usize>,
    anchors: HashMap<usize, Anchored<'a>>,
    /// Roughly the bytes that the tree holds, with aliases written out.
    size: usize,
}

struct Anchored<'a> {
    value: Value<'a>,
    size: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn range(&self, start: Marker, end: Marker) -> Range {
        let offset = |marker: Marker| match self.offsets.as_slice() {
            [] => marker.index().min(self.text.len()),
            offsets => offsets.get(marker.index()).copied().unwrap_or(self.text.len()),
        };
        Range { start: offset(start), end: offset(end).max(offset(start)) }
    }

    fn next(&mut self) -> Read<(Event<'a>, Range)> {
        match self.events.next() {
            Some(Ok((event, place))) => Ok((event, self.range(place.start, place.end))),
            Some(Err(error)) => Err(Diagnostic::error(
                span(self.range(*error.marker(), *error.marker())),
                format!("this is not valid YAML: {}", error.info()),
            )),
            None => Ok((Event::StreamEnd, Range { start: 0, end: 0 })),
        }
    }

    fn grow(&mut self, bytes: usize, range: Range) -> Read<()> {
        self.size += bytes;
        if self.size > MAX_FILE_BYTES + MAX_VALUES * size_of::<Value<'_>>() {
            let message = format!("with its aliases written out, this is past the limit of {MAX_VALUES} values");
            return Err(Diagnostic::error(span(range), message));
        }
        Ok(())
    }

    /// Returns the next value, or `None` at the end of a list or a mapping.
    fn value(&mut self, depth: usize) -> Read<Option<Value<'a>>> {
        let (event, range) = self.next()?;
        let before = self.size;
        self.grow(size_of::<Value<'_>>(), range)?;
        let (value, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _)
                if matches!(&*text, "" | "~" | "null" | "Null" | "NULL") =>
            {
                (Value::NullKeyword(NullKeyword { range }), anchor)
            }
            Event::Scalar(value, _, anchor, _) => {
                self.grow(value.len(), range)?;
                (Value::StringLit(StringLit { range, value }), anchor)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if depth > MAX_NESTING => {
                return Err(too_deep(span(range)));
            }
            Event::SequenceStart(anchor, _) => {
                let (elements, range) = self.items(depth, range)?;
                (Value::Array(Array { range, elements }), anchor)
            }
            Event::MappingStart(anchor, _) => {
                let (items, range) = self.items(depth, range)?;
                (Value::Object(Object { range, properties: properties(items)? }), anchor)
            }
            Event::Alias(anchor) => return self.alias(anchor, depth, range).map(Some),
            _ => return Ok(None),
        };
        if anchor != 0 {
            let size = self.size - before;
            self.grow(size, range)?;
            self.anchors.insert(anchor, Anchored { depth: nesting(&value), value: value.clone(), size });
        }
        Ok(Some(value))
    }

    fn items(&mut self, depth: usize, start: Range) -> Read<(Vec<Value<'a>>, Range)> {
        let items: Vec<_> = std::iter::from_fn(|| self.value(depth + 1).transpose()).collect::<Read<_>>()?;
        let end = items.last().map_or(start.end, |last| last.range().end.max(start.end));
        Ok((items, Range { end, ..start }))
    }

    fn alias(&mut self, anchor: usize, depth: usize, range: Range) -> Read<Value<'a>> {
        let found =
            self.anchors.get(&anchor).ok_or_else(|| Diagnostic::error(span(range), "this alias holds itself"))?;
        if depth + found.depth > MAX_NESTING + 1 {
            return Err(too_deep(span(range)));
        }
        self.grow(found.size, range)?;
        Ok(self.anchors[&anchor].value.clone())
    }
}

fn nesting(value: &Value<'_>) -> usize {
    match value {
        Value::Array(array) => 1 + array.elements.iter().map(nesting).max().unwrap_or(0),
        Value::Object(object) => 1 + object.properties.iter().map(|member| nesting(&member.value)).max().unwrap_or(0),
        _ => 0,
    }
}

/// Pairs up a mapping's keys and values, which alternate.
fn properties(items: Vec<Value<'_>>) -> Read<Vec<ObjectProp<'_>>> {
    let mut items = items.into_iter();
    let mut properties = Vec::new();
    while let (Some(key), Some(value)) = (items.next(), items.next()) {
        match key {
            Value::StringLit(name) if name.value != "<<" => {
                properties.push(ObjectProp { range: name.range, name: ObjectPropName::String(name), value });
            }
            other => return Err(Diagnostic::error(span(other.range()), "only plain names can be keys, and not `<<`")),
        }
    }
    Ok(properties)
}
