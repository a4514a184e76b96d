//! JSON as people and generators write it.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::{Read, span, too_deep};
use crate::{Diagnostic, MAX_NESTING, Span};

/// Whether a document is JSON rather than YAML, going by its first character.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}

/// Parses JSON. Comments and trailing commas are let through, since they can mean only one thing.
pub fn json(text: &str) -> Read<Value<'_>> {
    let options =
        ParseOptions { allow_missing_commas: false, allow_loose_object_property_names: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let (start, end) = (boundary(error.range().start), boundary(error.range().end));
        Diagnostic::error(Span { start, end: end.max(start) }, format!("this is not valid JSON: {}", error.kind()))
    })?;
    let value = parsed.value.ok_or_else(|| Diagnostic::error(None, "this file holds no JSON value"))?;
    check_depth(&value, 1)?;
    Ok(value)
}

fn check_depth(value: &Value<'_>, depth: usize) -> Read<()> {
    match value {
        Value::Object(_) | Value::Array(_) if depth > MAX_NESTING => Err(too_deep(span(value.range()))),
        Value::Object(object) => {
            for member in &object.properties {
                check_depth(&member.value, depth + 1)?;
            }
            Ok(())
        }
        Value::Array(array) => {
            for element in &array.elements {
                check_depth(element, depth + 1)?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
