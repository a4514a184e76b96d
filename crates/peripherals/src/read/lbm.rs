//! LBM's filters: a file is one expression, and true means drop.

use limen_policy::{Action, Diagnostic, Expr, MAX_NESTING, Policy, Source, Span, Type, quote};

use super::{Read, add, condition};
use crate::{Kind, schema};

/// LBM's fields whose names differ here. A name that ends with a dot stands for all that start so.
#[rustfmt::skip]
const RENAMED: &[(&str, &str)] = &[
    ("usb.status", "usb.urb_status"), ("usb.number_of_packets", "usb.iso.numdesc"), ("usb.error_count", "usb.iso.error_count"),
    ("usb.devnum", "usb.device_address"), ("usb.busnum", "usb.bus_id"), ("usb.portnum", "usb.port"), ("usb.ifnum", "usb.bInterfaceNumber"),
    ("bt.hci.len", "packet.len"), ("bt.hci.prio", "bt.priority"), ("bt.hci.type", "hci_h4.type"), ("bt.hci.conn.", "bt.conn."),
    ("bt.hci.event.evt", "bthci_evt.code"), ("bt.hci.event.plen", "bthci_evt.param_length"), ("bt.hci.event.data", "bthci_evt.data"),
    ("bt.hci.acl.handle", "bthci_acl.chandle"), ("bt.hci.acl.dlen", "bthci_acl.length"), ("bt.hci.acl.", "bthci_acl."),
    ("bt.hci.sco.handle", "bthci_sco.chandle"), ("bt.hci.sco.dlen", "bthci_sco.length"), ("bt.hci.sco.", "bthci_sco."),
    ("bt.hci.command.plen", "bthci_cmd.param_length"), ("bt.hci.command.data", "bthci_cmd.data"), ("bt.hci.command.", "bthci_cmd.opcode."),
    ("bt.l2cap.skb_len", "packet.len"), ("bt.l2cap.skb_prio", "bt.priority"), ("bt.l2cap.cid", "btl2cap.cid"), ("bt.l2cap.len", "btl2cap.length"),
    ("bt.l2cap.data", "btl2cap.payload"), ("bt.l2cap.conn.", "bt.conn."), ("bt.l2cap.conless.", "btl2cap.connectionless."),
    ("cmd.num", "btl2cap.cmd_count"), ("cmd.id", "btl2cap.cmd_ident"), ("cmd.len", "btl2cap.cmd_length"), ("cmd.", "btl2cap.cmd_"),
    ("nfc.nci.len", "packet.len"), ("nfc.nci.mt", "nci.mt"),
];
/// The fields that are only ever tested for being there.
const PRESENCES: [(&str, &str); 3] =
    [("usb.setup_packet", "usb.transfer_type == 2"), ("bt.hci.conn", "bt.conn"), ("bt.l2cap.conn", "bt.conn")];
const LAYERS: [(&str, Kind); 4] =
    [("usb.", Kind::Usb), ("bt.hci.", Kind::Hci), ("bt.l2cap.", Kind::L2cap), ("nfc.nci.", Kind::Nci)];
/// Each comparison, and the one with its sides the other way about.
const COMPARISONS: [(&str, &str); 6] = [("==", "=="), ("!=", "!="), ("<=", ">="), (">=", "<="), ("<", ">"), (">", "<")];

struct Parser<'a> {
    text: &'a str,
    at: usize,
    policy: Policy,
    kind: Option<Kind>,
}

enum Operand {
    /// A constant, written as in Limen's language.
    Constant(String),
    /// A field: its name in Limen's language, its type, and any other condition that must hold.
    Field(String, Type, Option<&'static str>),
    Presence(&'static str),
}

fn skip(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let ending = if text.starts_with("/*") {
            "*/"
        } else if text.starts_with("//") || text.starts_with('#') {
            "\n"
        } else {
            return text;
        };
        text = match text[1..].split_once(ending) {
            Some((_, rest)) => rest,
            None if ending == "\n" => "",
            None => return text,
        };
    }
}

pub fn recognises(text: &str) -> bool {
    let start =
        std::iter::successors(Some(skip(text)), |rest| rest.strip_prefix('(').map(skip)).last().unwrap_or_default();
    ["usb.", "bt.", "nfc."]
        .iter()
        .any(|prefix| start.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)))
}

pub fn read(source: &Source, _: &mut Vec<Diagnostic>) -> Read<Policy> {
    let mut parser = Parser { text: &source.text, at: 0, policy: Policy::new(schema()), kind: None };
    let start = parser.start();
    let condition = parser.expression(0)?;
    if !skip(&source.text[parser.at..]).is_empty() {
        return Err(parser.expected("`&&` or `||`"));
    }
    let span = Span { start, end: parser.at };
    let kind = parser.kind.unwrap_or(Kind::Usb);
    let mut policy = parser.policy;
    policy.defaults[kind as usize] = Some(Action::ALLOW);
    add(&mut policy, None, Action::DROP, kind.bit(), condition, Some(span)).map(|()| policy)
}

impl<'a> Parser<'a> {
    fn start(&self) -> usize {
        self.text.len() - skip(&self.text[self.at..]).len()
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.text[self.start()..].starts_with(symbol);
        if found {
            self.at = self.start() + symbol.len();
        }
        found
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(Span { start: self.start(), end: self.start() }, format!("expected {what}"))
    }

    fn word(&mut self) -> &'a str {
        let start = self.start();
        let rest = &self.text[self.start()..];
        self.at = start + rest.find(|c: char| !(c.is_ascii_alphanumeric() || "._-".contains(c))).unwrap_or(rest.len());
        &self.text[start..self.at]
    }

    fn expression(&mut self, depth: usize) -> Read<Expr> {
        let mut alternatives = Vec::new();
        let mut parts = vec![self.part(depth)?];
        loop {
            if self.eat("||") {
                alternatives.push(Expr::all(std::mem::take(&mut parts)));
            } else if !self.eat("&&") {
                alternatives.push(Expr::all(parts));
                return Ok(Expr::any(alternatives));
            }
            parts.push(self.part(depth)?);
        }
    }

    fn part(&mut self, depth: usize) -> Read<Expr> {
        if !self.eat("(") {
            return self.comparison();
        } else if depth == MAX_NESTING {
            return Err(Diagnostic::error(
                Span { start: self.at - 1, end: self.at },
                format!("this is nested deeper than the limit of {MAX_NESTING} levels"),
            ));
        }
        let inner = self.expression(depth + 1)?;
        if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) }
    }

    fn comparison(&mut self) -> Read<Expr> {
        let start = self.start();
        let left = self.operand()?;
        let (sign, mirrored) =
            COMPARISONS.into_iter().find(|sign| self.eat(sign.0)).ok_or_else(|| self.expected("a comparison"))?;
        let right = self.operand()?;
        let span = Span { start, end: self.at };
        let (left, sign, right) =
            if matches!(left, Operand::Constant(_)) { (right, mirrored, left) } else { (left, sign, right) };
        let text = match (left, right) {
            (Operand::Presence(present), Operand::Constant(value)) => match (sign, &*value) {
                ("!=" | ">", "0") | ("==" | ">=", "1") => present.into(),
                ("==", "0") | ("!=" | "<", "1") => format!("not ({present})"),
                _ => return Err(Diagnostic::error(span, "this field can only be compared with 0")),
            },
            // LBM takes a string that is missing for one that differs.
            (Operand::Field(name, Type::Text, _), Operand::Constant(value)) if sign == "!=" => {
                format!("not ({name} == {value})")
            }
            (Operand::Field(name, Type::Mac, _), Operand::Constant(value)) if value.parse::<u64>().is_ok() => {
                format!("{name}[0:6] {sign} {value}")
            }
            (Operand::Field(name, _, guard), Operand::Constant(right) | Operand::Field(right, ..)) => {
                format!("{}{name} {sign} {right}", guard.map(|guard| format!("{guard} and ")).unwrap_or_default())
            }
            _ => return Err(Diagnostic::error(span, "this compares no field")),
        };
        condition(&self.policy, &text, span)
    }

    fn number(&mut self) -> Read<i128> {
        let error = self.expected("a field, a number or a string");
        let word = self.word().to_ascii_lowercase();
        word.strip_prefix("0x")
            .map_or_else(|| word.parse(), |digits| i128::from_str_radix(digits, 16))
            .map_err(|_| error)
    }

    fn operand(&mut self) -> Read<Operand> {
        let start = self.start();
        if self.eat("\"") {
            let (string, _) = self.text[self.at..]
                .split_once(['"', '\n'])
                .filter(|(string, _)| self.text[self.at + string.len()..].starts_with('"'))
                .ok_or_else(|| self.expected("a closing `\"`"))?;
            self.at += string.len() + 1;
            return Ok(Operand::Constant(quote(string.as_bytes())));
        } else if !self.text[start..].starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Ok(Operand::Constant(self.number()?.to_string()));
        }
        let name = self.word().to_ascii_lowercase();
        let span = Span { start, end: self.at };
        let unknown = || {
            Diagnostic::error(span, format!("LBM has no field `{}`", &self.text[span.start..span.end]))
                .suggest(&name, RENAMED.iter().map(|pair| pair.0).filter(|name| !name.ends_with('.')))
        };
        let (_, kind) = LAYERS.into_iter().find(|layer| name.starts_with(layer.0)).ok_or_else(unknown)?;
        if self.kind.replace(kind).is_some_and(|earlier| earlier != kind) {
            return Err(Diagnostic::error(span, "an LBM filter is for one subsystem, and this field is of another"));
        } else if let Some((_, present)) = PRESENCES.into_iter().find(|known| known.0 == name) {
            return Ok(Operand::Presence(present));
        } else if name == "usb.plugtime" {
            return Err(Diagnostic::error(span, "LBM never gave `usb.plugtime` a meaning")
                .hint("Limen's language has `device.age_ms`"));
        }
        let channels = [("bt.l2cap.sig.", "btl2cap.cid == 1"), ("bt.l2cap.le.sig.", "btl2cap.cid == 5")];
        let (short, guard) = channels
            .into_iter()
            .find_map(|(prefix, guard)| Some((name.strip_prefix(prefix)?, Some(guard))))
            .unwrap_or((&name, None));
        let renamed = RENAMED.iter().find_map(|(old, new)| {
            Some(format!("{new}{}", short.strip_prefix(old).filter(|rest| rest.is_empty() || old.ends_with('.'))?))
        });
        let field =
            schema().find(renamed.as_deref().unwrap_or(short)).map(|id| schema().field(id)).ok_or_else(unknown)?;
        Ok(if self.eat("[") {
            Operand::Field(self.slice(field.name)?, Type::Number(64), guard)
        } else {
            Operand::Field(field.name.into(), field.ty, guard)
        })
    }

    /// Parses `[START:LENGTH]`, which LBM reads as a little-endian number.
    fn slice(&mut self, field: &str) -> Read<String> {
        let from = self.at;
        let start = self.number()?;
        let length = if self.eat(":") { self.number()? } else { 1 };
        if !self.eat("]") {
            return Err(self.expected("`]`"));
        } else if !(1..=8).contains(&length) || !(0..1 << 32).contains(&start) {
            return Err(Diagnostic::error(Span { start: from, end: self.at }, "LBM's slices are of 1 to 8 bytes")
                .hint("Limen's language has longer ones"));
        }
        let byte = |index| {
            if index == 0 {
                format!("{field}[{start}]")
            } else {
                format!("{field}[{}] << {}", start + index, 8 * index)
            }
        };
        Ok((0..length).rev().map(byte).collect::<Vec<_>>().join(" | "))
    }
}
