//! `limen fields`.

use limen_error::Error;
use limen_policy::{Field, Schema, Type};
use serde_json::json;

use crate::output::Output;
use crate::{Answer, Outcome, boundaries};

#[derive(clap::Args)]
pub struct Options {
    /// One kind of policy, with its groups and constants too
    #[arg(value_parser = boundaries::schemas().iter().map(|schema| schema.boundary.name).collect::<Vec<_>>())]
    kind: Option<String>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let chosen =
        boundaries::languages().find(|language| options.kind.as_deref() == Some(language.schema().boundary.name));
    let (schemas, groups, constants) = match chosen {
        Some(language) => (vec![language.schema()], language.groups(), (language.schema().boundary.constant_names)()),
        None => (boundaries::schemas(), Vec::new(), Vec::new()),
    };
    if out.json {
        let when = |field: &Field| field.when.filter(|&when| when != "true");
        let describe = |schema, field: &Field| json!({ "name": field.name, "type": kind(field), "events": events(schema, field), "when": when(field), "meaning": field.doc });
        let each = schemas.iter().map(|&schema| {
            (schema.boundary.name, named(schema).map(|field| describe(schema, field)).collect::<Vec<_>>())
        });
        let mut report: serde_json::Value = each.collect();
        if !groups.is_empty() {
            report["groups"] = groups.into_iter().collect();
        }
        if !constants.is_empty() {
            report["constants"] = constants.into();
        }
        return out.value(&report).map(|()| Answer::Done);
    }
    for (index, schema) in schemas.iter().enumerate() {
        if index > 0 {
            out.line("")?;
        }
        let meaning = |field: &Field| match schema.boundary.kinds.len() {
            1 => field.doc.into(),
            _ => format!("{} (on {})", field.doc, events(schema, field).join(", ")),
        };
        let rows: Vec<_> = named(schema).map(|field| [field.name.into(), kind(field), meaning(field)]).collect();
        out.table("", [&format!("policy {}", schema.boundary.name), "type", "meaning"], &rows)?;
    }
    for (name, members) in &groups {
        paragraph(name, members, out)?;
    }
    if !constants.is_empty() {
        paragraph("constants", &constants, out)?;
    }
    Ok(Answer::Done)
}

/// The fields that have names of their own. The rest are spare, and a policy names those that it uses.
fn named(schema: &Schema) -> impl Iterator<Item = &'static Field> {
    schema.boundary.fields.iter().filter(|field| field.state.is_none())
}

fn events(schema: &Schema, field: &Field) -> Vec<&'static str> {
    schema
        .boundary
        .kinds
        .iter()
        .enumerate()
        .filter(|(kind, _)| field.kinds >> kind & 1 == 1)
        .map(|(_, name)| *name)
        .collect()
}

fn paragraph(title: &str, words: &[&str], out: &mut Output) -> Result<(), Error> {
    out.line("")?;
    out.line(title)?;
    out.lines(words.chunks(6).map(|words| format!("    {}", words.join(" "))))
}

fn kind(field: &Field) -> String {
    let one = match field.ty {
        Type::Flag => "flag".into(),
        Type::Number(bits) | Type::Hex(bits) => format!("{bits} bits"),
        Type::Class => "class".into(),
        Type::Mac => "MAC".into(),
        Type::Ipv4 => "IPv4".into(),
        Type::Ipv6 => "IPv6".into(),
        Type::Text if field.words.is_some() => "word".into(),
        Type::Text => "text".into(),
        Type::Bytes(most) => format!("{most} bytes"),
    };
    if field.list.is_some() { format!("list of {one}") } else { one }
}
