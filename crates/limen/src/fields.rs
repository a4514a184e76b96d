//! `limen fields`.

use limen_policy::{Field, Schema, Type};
use serde_json::json;

use crate::failure::Failure;
use crate::output::Output;
use crate::{Answer, Outcome, input};

#[derive(clap::Args)]
pub struct Options {
    /// One kind of policy; `syscalls` also lists its groups and constants
    #[arg(value_parser = input::schemas().map(|schema| schema.boundary.name))]
    kind: Option<String>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_wanted = |schema: &&Schema| options.kind.as_ref().is_none_or(|kind| kind == schema.boundary.name);
    let schemas: Vec<_> = input::schemas().into_iter().filter(is_wanted).collect();
    let with_words = options.kind.as_deref() == Some(limen_syscalls::schema().boundary.name);
    if out.json {
        let when = |field: &Field| field.when.filter(|&when| when != "true");
        let describe = |field: &Field| json!({ "name": field.name, "type": kind(field), "when": when(field), "meaning": field.doc });
        let each = schemas
            .iter()
            .map(|schema| (schema.boundary.name, schema.boundary.fields.iter().map(describe).collect::<Vec<_>>()));
        let mut report: serde_json::Value = each.collect();
        if with_words {
            report["groups"] = groups().collect();
            report["constants"] = limen_syscalls::constant_names().into();
        }
        return out.value(&report).map(|()| Answer::Done);
    }
    for (index, schema) in schemas.iter().enumerate() {
        if index > 0 {
            out.line("")?;
        }
        let rows: Vec<_> =
            schema.boundary.fields.iter().map(|field| [field.name.into(), kind(field), field.doc.into()]).collect();
        out.table("", [&format!("policy {}", schema.boundary.name), "type", "meaning"], &rows)?;
    }
    if with_words {
        groups().try_for_each(|(name, calls)| paragraph(name, &calls, out))?;
        paragraph("constants", &limen_syscalls::constant_names(), out)?;
    }
    Ok(Answer::Done)
}

fn groups() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    limen_syscalls::group_names().map(|name| {
        let calls: std::collections::BTreeSet<_> = limen_syscalls::members(name).into_iter().flatten().collect();
        (name, calls.into_iter().collect())
    })
}

fn paragraph(title: &str, words: &[&str], out: &mut Output) -> Result<(), Failure> {
    out.line("")?;
    out.line(title)?;
    words.chunks(6).try_for_each(|words| out.line(format!("    {}", words.join(" "))))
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
