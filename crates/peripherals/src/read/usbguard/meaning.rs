//! What USBGuard's daemon makes of a rule's attributes.

use limen_policy::{Diagnostic, Expr, Policy, Span, State, quote};

use super::syntax::{self, Attribute, Operator, Rule, Value};
use super::{Read, WRONG_FORMAT_HINT, add, condition};
use crate::Kind;
use crate::layout::VARIABLES;
use crate::recency::{MAX_TIMED_RULES, NEVER, Recency};
use crate::usb::device::trim;

const MAX_WARNINGS: usize = 100;

pub fn add_rule(policy: &mut Policy, rule: &Rule<'_>, warnings: &mut Vec<Diagnostic>) -> Read<()> {
    let mut parts = vec![device(policy, &rule.attributes, warnings)?];
    if warnings.len() < MAX_WARNINGS {
        warnings.extend(spare_interface(rule));
    }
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

/// `equals` asks for as many interfaces as patterns, and that each pattern match one. If one interface can match two,
/// a device has a place left for any other.
fn spare_interface(rule: &Rule<'_>) -> Option<Diagnostic> {
    let attribute = |name| rule.attributes.iter().find(|attribute| attribute.name == name);
    let set = attribute("with-interface").filter(|set| set.operator == Operator::Equals)?;
    // A hash covers the interfaces.
    if !rule.action.permits || attribute("hash").is_some_and(|hash| hash.operator != Operator::NoneOf) {
        return None;
    }
    let named = |value: &Value<'_>| String::from_utf8_lossy(&value.text).trim_end_matches([':', '*']).to_lowercase();
    let mut patterns: Vec<_> = set.values.iter().map(|value| (named(value), value.span)).collect();
    patterns.sort_by(|first, second| first.0.cmp(&second.0));
    let twice = patterns.windows(2).find(|pair| pair[1].0.starts_with(&pair[0].0))?;
    let message = "one interface can match two of these, so a device with a keyboard in the other's place gets in, as it does under USBGuard";
    Some(Diagnostic::warning(twice[1].1, message).hint("write `match-all` or `equals-ordered` before the set"))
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
        ("localtime", argument) => time_of_day(policy, argument.unwrap_or_default().0, value.span)?,
        ("rule-applied", argument) => recently(policy, "rule.applied_ago", argument.unwrap_or_default().0, value.span)?,
        ("rule-evaluated", argument) => {
            recently(policy, "rule.evaluated_ago", argument.unwrap_or_default().0, value.span)?
        }
        _ => {
            return Err(Diagnostic::error(value.span, format!("unknown condition `{name}`"))
                .hint(WRONG_FORMAT_HINT)
                .suggest(name, ["allowed-matches", "localtime", "rule-applied", "rule-evaluated", "true", "false"]));
        }
    };
    Ok(if is_negated { !holds } else { holds })
}

/// Parses `HH:MM` or `HH:MM:SS`.
fn clock_reading(text: &str) -> Option<[u32; 3]> {
    let part = |part: &str| part.parse().ok().filter(|_| part.len() <= 2 && !part.starts_with('+'));
    let parts: Vec<u32> = text.trim().split(':').map(part).collect::<Option<_>>()?;
    let reading = match parts[..] {
        [hours, minutes] => [hours, minutes, 0],
        [hours, minutes, seconds] => [hours, minutes, seconds],
        _ => return None,
    };
    (reading[0] < 24 && reading[1] < 60 && reading[2] < 60).then_some(reading)
}

fn time_of_day(policy: &Policy, range: &str, span: Span) -> Read<Expr> {
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let decimal = |text| clock_reading(text).map(|[hours, minutes, seconds]| 10_000 * hours + 100 * minutes + seconds);
    let Some((first, last)) = decimal(first).zip(decimal(last)) else {
        let error = Diagnostic::error(span, format!("`{range}` is not a time of day, or a range of them"));
        return Err(error.hint("write it as localtime(08:00-17:30), with seconds if you like"));
    };
    if first > last {
        let error = Diagnostic::error(span, "this range ends before it starts, which USBGuard refuses too");
        return Err(error.hint("for a night, negate the day: !localtime(06:00-22:00)"));
    }
    condition(policy, &format!("usb.plugged_at in {{ {first}..{last} }}"), span)
}

/// Returns a condition on the past of the rule that is being read.
fn recently(policy: &Policy, field: &str, duration: &str, span: Span) -> Read<Expr> {
    let seconds = match (duration.trim(), clock_reading(duration)) {
        ("", _) => Some(0),
        (_, Some([hours, minutes, seconds])) => Some(3600 * hours + 60 * minutes + seconds),
        (seconds, None) => seconds.parse().ok().filter(|&seconds| seconds < NEVER),
    };
    let seconds = seconds.ok_or_else(|| {
        Diagnostic::error(span, format!("`{duration}` is not a duration"))
            .hint("write it as HH:MM:SS, HH:MM or seconds")
    })?;
    let place = Recency::new(policy).rule_count();
    if place == MAX_TIMED_RULES {
        let message = format!("at most {MAX_TIMED_RULES} rules can have `rule-applied` or `rule-evaluated`");
        return Err(Diagnostic::error(span, message));
    }
    // To USBGuard a duration of zero is none.
    let test = if seconds == 0 { format!("< {NEVER:#x}") } else { format!("<= {seconds}") };
    condition(policy, &format!("{field}[{}:4] {test}", 4 * place), span)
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
