//! `limen fields`.

use limen_policy::{Field, Type};
use serde_json::json;

use crate::output::Output;
use crate::{Answer, Outcome};

pub fn run(out: &mut Output) -> Outcome {
    let fields = limen_network::fields::schema().boundary.fields;
    let when = |field: &Field| field.when.filter(|&when| when != "true");
    if out.json {
        let each = fields
            .iter()
            .map(|field| json!({ "name": field.name, "type": kind(field), "when": when(field), "meaning": field.doc }));
        out.value(&json!({ "network": each.collect::<Vec<_>>() }))?;
    } else {
        let rows: Vec<_> = fields.iter().map(|field| [field.name.into(), kind(field), field.doc.into()]).collect();
        out.table("", ["field", "type", "meaning"], &rows)?;
    }
    Ok(Answer::Done)
}

fn kind(field: &Field) -> String {
    let one = match field.ty {
        Type::Flag => "flag".into(),
        Type::Number(bits) | Type::Hex(bits) => format!("{bits} bits"),
        Type::Mac => "MAC".into(),
        Type::Ipv4 => "IPv4".into(),
        Type::Ipv6 => "IPv6".into(),
        Type::Text => "text".into(),
        Type::Bytes(most) => format!("{most} bytes"),
    };
    if field.list.is_some() { format!("list of {one}") } else { one }
}
