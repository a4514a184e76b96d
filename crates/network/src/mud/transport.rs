//! An entry's matches on TCP, UDP and ICMP.

use std::sync::Arc;

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Comparison, Diagnostic, Expr, Ranges, Relation, Set, Term};

use super::matches::{Entry, equals, flag, masked};
use crate::Direction;
use crate::fields::id;

#[rustfmt::skip]
const TCP_FLAGS: [(&str, &str); 8] = [
    ("fin", "tcp.flags.fin"), ("syn", "tcp.flags.syn"), ("rst", "tcp.flags.reset"), ("psh", "tcp.flags.push"),
    ("ack", "tcp.flags.ack"), ("urg", "tcp.flags.urg"), ("ece", "tcp.flags.ece"), ("cwr", "tcp.flags.cwr"),
];

impl Entry<'_> {
    pub fn transport(&mut self, matches: &mut Object<'_>) -> Read<()> {
        if let Some(header) = matches.take_object("tcp")? {
            self.tcp(header)?;
        }
        if let Some(header) = matches.take_object("udp")? {
            self.udp(header)?;
        }
        if let Some(header) = matches.take_object("icmp")? {
            self.icmp(header)?;
        }
        Ok(())
    }

    fn tcp(&mut self, mut header: Object<'_>) -> Read<()> {
        self.ports(&mut header, "tcp")?;
        if let Some(node) = header.take("direction-initiated")? {
            let opener = match &*node.keyword()? {
                "from-device" => Direction::FromDevice,
                "to-device" => Direction::ToDevice,
                other => {
                    return Err(node
                        .error(format!("unknown direction `{other}`"))
                        .hint("use from-device or to-device"));
                }
            };
            self.parts.push(if opener == self.direction { !flag("reply") } else { flag("reply") });
        }
        self.bits(&mut header, &TCP_FLAGS)?;
        self.numbers(&mut header, &[("sequence-number", "tcp.seq_raw"), ("acknowledgement-number", "tcp.ack_raw")])?;
        self.numbers(&mut header, &[("data-offset", "tcp.hdr_len"), ("window-size", "tcp.window_size_value")])?;
        self.numbers(&mut header, &[("urgent-pointer", "tcp.urgent_pointer")])?;
        if let Some(reserved) = header.take("reserved")? {
            self.parts.push(masked("tcp.flags", 0xf00, reserved.number(15)? << 8));
        }
        refuse(&mut header, "options", "the datapath does not read TCP options")?;
        header.finish("match", &["source-port", "destination-port", "direction-initiated", "flags"])
    }

    fn udp(&mut self, mut header: Object<'_>) -> Read<()> {
        self.ports(&mut header, "udp")?;
        self.numbers(&mut header, &[("length", "udp.length")])?;
        refuse(&mut header, "direction-initiated", "RFC 8520 has it for TCP only; Limen's language has `reply`")?;
        header.finish("match", &["source-port", "destination-port", "length"])
    }

    /// Reads an `icmp` match. The same container serves both versions of IP.
    fn icmp(&mut self, mut header: Object<'_>) -> Read<()> {
        let mut values = Vec::new();
        for member in ["type", "code"] {
            if let Some(node) = header.take(member)? {
                values.push((member, node.number(255)?));
            }
        }
        let tests = |protocol: &str| -> Vec<Expr> {
            let tests = values.iter().map(|(member, value)| equals(&format!("{protocol}.{member}"), *value));
            if values.is_empty() { vec![flag(protocol)] } else { tests.collect() }
        };
        if self.family.ipv4 && self.family.ipv6 {
            self.parts.push(Expr::any(["icmp", "icmpv6"].map(|protocol| Expr::all(tests(protocol)))));
        } else {
            self.parts.extend(tests(if self.family.ipv4 { "icmp" } else { "icmpv6" }));
        }
        refuse(&mut header, "rest-of-header", "it has no fixed length; Limen's language has `icmp.rest`")?;
        header.finish("match", &["type", "code"])
    }

    fn ports(&mut self, header: &mut Object<'_>, protocol: &str) -> Read<()> {
        self.parts.push(flag(protocol));
        for (member, end) in [("source-port", "srcport"), ("destination-port", "dstport")] {
            if let Some(node) = header.take(member)? {
                let relation = self.port(node)?;
                self.parts.push(Expr::test(Term::Field(id(&format!("{protocol}.{end}"))), relation));
            }
        }
        Ok(())
    }

    fn port(&mut self, node: Node<'_>) -> Read<Relation> {
        let set = |low, high| Arc::new(Set::Numbers(Ranges::between(low, high)));
        let Ok(mut port) = node.object() else {
            return node.number(0xffff).map(|port| Relation::In(set(port, port)));
        };
        let operator = port.take("operator")?;
        let word = operator.map_or(Ok("eq".into()), Node::keyword)?;
        let mut number = |name| port.take(name)?.map(|node| node.number(0xffff)).transpose();
        let values = (number("port")?, number("lower-port")?, number("upper-port")?);
        port.finish("match", &["operator", "port", "lower-port", "upper-port"])?;
        Ok(match (&*word, values) {
            ("eq", (Some(port), None, None)) => Relation::In(set(port, port)),
            ("neq", (Some(port), None, None)) => Relation::NotIn(set(port, port)),
            ("lte", (Some(port), None, None)) => Relation::Compare(Comparison::LessOrEqual, Term::Const(port)),
            ("gte", (Some(port), None, None)) => Relation::Compare(Comparison::GreaterOrEqual, Term::Const(port)),
            (_, (None, Some(low), Some(high))) if low > high => {
                return Err(node.error("`lower-port` is above `upper-port`"));
            }
            ("eq" | "range", (None, Some(low), Some(high))) => {
                if let Some(operator) = operator {
                    self.warnings.add(
                        operator.span(),
                        "an operator stands beside a range of ports",
                        "the range is used",
                    );
                }
                Relation::In(set(low, high))
            }
            (_, (Some(_), None, None)) => {
                return Err(operator
                    .unwrap_or(node)
                    .error(format!("unknown operator `{word}`"))
                    .hint("use eq, neq, lte or gte"));
            }
            _ => {
                let error =
                    Diagnostic::error(node.name_span, format!("`{}` is neither one port nor a range", node.name));
                return Err(error.hint("give `port` and an `operator`, or else `lower-port` and `upper-port`"));
            }
        })
    }
}

fn refuse(header: &mut Object<'_>, member: &str, why: &str) -> Read<()> {
    let Some(node) = header.take(member)? else { return Ok(()) };
    Err(Diagnostic::error(node.name_span, format!("`{member}` cannot be enforced here")).hint(why))
}
