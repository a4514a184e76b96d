//! What USBGuard's daemon makes of a rule's attributes.

use limen_policy::{Diagnostic, Expr, Policy, Span, State, quote};

use super::syntax::{self, Attribute, Operator, Rule, Value};
use super::{Read, WRONG_FORMAT_HINT, add, condition};
use crate::Kind;
use crate::layout::VARIABLES;
use crate::usb::device::trim;

const MAX_WARNINGS: usize = 100;

pub fn add_rule(policy: &mut Policy, rule: &Rule<'_>, warnings: &mut Vec<Diagnostic>) -> Read<()> {
    let mut parts = vec![device(policy, &rule.attributes, warnings)?];
    for attribute in rule.attributes.iter().filter(|attribute| attribute.name == "if") {
        let each =
            attribute.values.iter().map(|value| if_condition(policy, value, warnings)).collect::<Read<Vec<_>>>()?;
        parts.push(match attribute.operator {
            Operator::OneOf => Expr::any(each),
            Operator::NoneOf => !Expr::any(each),
            _ => Expr::all(each),
        });
    }
    let label = rule.attributes.iter().find(|attribute| attribute.name == "label");
    let name =
        label.map(|label| String::from_utf8_lossy(&label.values[0].text).into_owned()).filter(|name| !name.is_empty());
    add(policy, name, rule.action, Kind::Plug.bit(), Expr::all(parts), Some(rule.span))
}

fn device(policy: &Policy, attributes: &[Attribute<'_>], warnings: &mut Vec<Diagnostic>) -> Read<Expr> {
    let mut parts = Vec::new();
    for attribute in attributes {
        let field = match attribute.name {
            "label" | "if" => continue,
            "with-interface" => {
                parts.push(interfaces(policy, attribute)?);
                continue;
            }
            "name" => "usb.product",
            "hash" => "usb.hash",
            "parent-hash" => "usb.parent_hash",
            "serial" => "usb.serial",
            "via-port" => "usb.port_name",
            "with-connect-type" => "usb.connect_type",
            _ => "",
        };
        let mut each = Vec::new();
        for value in &attribute.values {
            let text = match attribute.name {
                "id" => id(value, attribute.operator, warnings)?,
                "name" | "serial" => string(field, value, warnings),
                _ => format!("{field} == {}", quote(&value.text)),
            };
            each.push(condition(policy, &text, value.span)?);
        }
        // A device has one value of each of these.
        parts.push(match attribute.operator {
            Operator::AllOf => Expr::all(each),
            Operator::OneOf | Operator::MatchAll => Expr::any(each),
            Operator::NoneOf => !Expr::any(each),
            Operator::Equals | Operator::EqualsOrdered if each.len() == 1 => Expr::all(each),
            Operator::Equals | Operator::EqualsOrdered => Expr::Const(false),
        });
    }
    Ok(Expr::all(parts))
}

/// Writes a comparison with a string that the device gives, which USBGuard trims.
fn string(field: &str, value: &Value<'_>, warnings: &mut Vec<Diagnostic>) -> String {
    if value.text.is_empty() {
        return format!("not {field}.trimmed");
    } else if trim(&value.text) == value.text {
        return format!("{field}.trimmed == {}", quote(&value.text));
    }
    if warnings.len() < MAX_WARNINGS {
        warnings.push(
            Diagnostic::warning(value.span, "USBGuard matches no device with a string that ends so, but Limen does")
                .hint("leave out the tab, line end, backspace or NUL at its end"),
        );
    }
    format!("{field} == {}", quote(&value.text))
}

fn id(value: &Value<'_>, operator: Operator, warnings: &mut Vec<Diagnostic>) -> Read<String> {
    let text = String::from_utf8_lossy(&value.text);
    let is_number = |part: &str| part.len() == 4 && part.bytes().all(|digit| digit.is_ascii_hexdigit());
    let spelt = match text.split_once(':') {
        Some(("*", "*")) => "true".into(),
        Some((vendor, "*")) if is_number(vendor) => format!("usb.idVendor == 0x{vendor}"),
        Some((vendor, product)) if is_number(vendor) && is_number(product) => {
            format!("usb.idVendor == 0x{vendor} and usb.idProduct == 0x{product}")
        }
        _ => {
            return Err(Diagnostic::error(value.span, format!("`{text}` is not an id"))
                .hint("write it as 1d6b:0002, 1d6b:* or *:*"));
        }
    };
    if text.contains(char::is_uppercase) && warnings.len() < MAX_WARNINGS {
        warnings.push(
            Diagnostic::warning(value.span, "USBGuard matches no device with an id in capitals, but Limen does")
                .hint("write it in lower case"),
        );
    }
    // With `match-all`, USBGuard takes a `*` literally.
    Ok(if operator == Operator::MatchAll && text.contains('*') { "false".into() } else { spelt })
}

fn interfaces(policy: &Policy, attribute: &Attribute<'_>) -> Read<Expr> {
    let mut each = Vec::new();
    for (index, value) in attribute.values.iter().enumerate() {
        let class = String::from_utf8_lossy(&value.text);
        if class.starts_with('*') || limen_policy::parse_value(limen_policy::Type::Class, &class).is_err() {
            return Err(Diagnostic::error(value.span, format!("`{class}` is not an interface"))
                .hint("write it as 08:06:50, 08:06:* or 08:*:*"));
        }
        let named = class.trim_end_matches([':', '*']).replace(':', "");
        each.push(match attribute.operator {
            Operator::EqualsOrdered => format!("usb.interface_order[{}:{}] == 0x{named}", 3 * index, named.len() / 2),
            Operator::AllOf | Operator::Equals => format!("usb.interfaces == {class}"),
            _ => class.into_owned(),
        });
    }
    let text = match attribute.operator {
        Operator::OneOf => format!("usb.interfaces in {{ {} }}", each.join(", ")),
        Operator::NoneOf => format!("not (usb.interfaces in {{ {} }})", each.join(", ")),
        Operator::MatchAll => format!("not (usb.interfaces not in {{ {} }})", each.join(", ")),
        Operator::AllOf => each.join(" and "),
        Operator::Equals | Operator::EqualsOrdered => {
            format!("usb.interface_count == {} and {}", each.len(), each.join(" and "))
        }
    };
    condition(
        policy,
        &text,
        Span { start: attribute.values[0].span.start, end: attribute.values[each.len() - 1].span.end },
    )
}

fn if_condition(policy: &mut Policy, value: &Value<'_>, warnings: &mut Vec<Diagnostic>) -> Read<Expr> {
    let text = String::from_utf8_lossy(&value.text).to_ascii_lowercase();
    let (is_negated, name) = text.strip_prefix('!').map_or((false, &*text), |name| (true, name));
    let refuse =
        |reason| Diagnostic::error(value.span, format!("the condition `{name}` cannot be honoured")).hint(reason);
    let holds = match (name, value.argument) {
        ("true" | "false", _) => Expr::Const(name == "true"),
        ("allowed-matches", argument) => {
            let (query, start) = argument.unwrap_or_default();
            census(policy, device(policy, &syntax::query(query, start)?, warnings)?, value.span)?
        }
        ("random", _) => return Err(refuse("a verdict here depends on the device alone, never on chance")),
        ("localtime", _) => return Err(refuse("rules cannot read the clock: apply another policy from a timer")),
        ("rule-applied" | "rule-evaluated", _) => {
            return Err(refuse("rules keep no history of their own: `allowed-matches` can ask what is attached"));
        }
        _ => {
            return Err(Diagnostic::error(value.span, format!("unknown condition `{name}`"))
                .hint(WRONG_FORMAT_HINT)
                .suggest(name, ["allowed-matches", "true", "false"]));
        }
    };
    Ok(if is_negated { !holds } else { holds })
}

/// Returns a condition that is true if another device that was let in meets `counted`.
fn census(policy: &mut Policy, counted: Expr, span: Span) -> Read<Expr> {
    let index = policy.censuses.iter().position(|known| known.1 == counted).unwrap_or(policy.censuses.len());
    let name = format!("allowed_matches_{}", index + 1);
    if index == policy.censuses.len() {
        let too_many = || {
            Diagnostic::error(
                span,
                format!("`allowed-matches` can ask at most {VARIABLES} different questions in a policy"),
            )
        };
        let (schema, field) = policy.schema.declaring(State::Census, &name).ok_or_else(too_many)?;
        policy.schema = schema;
        policy.censuses.push((field, counted));
    }
    condition(policy, &format!("{name} > 0"), span)
}
