//! From an expression to the conditions that bytecode has, for one protocol and one state.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use limen_jit::diag::{Bound, Condition, MAX_BYTES, Side};
use limen_policy::lower::{Masked, solve};
use limen_policy::{Diagnostic, Expr, Field, Ranges, Relation, Set, Term, Test, Type, ones};
use rustix::net::{AddressFamily, SocketType, netdevice};

use crate::{Protocol, State, schema};

/// A combination of bytecode's conditions. Constants are folded, so only a whole formula can be [`Self::TRUE`] or
/// [`Self::FALSE`].
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Holds(Condition),
    Not(Box<Self>),
    All(Vec<Self>),
}

impl Formula {
    pub const TRUE: Self = Self::Holds(Condition::Always);
    pub const FALSE: Self = Self::Holds(Condition::Never);

    fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    fn min_bytes(&self) -> usize {
        match self {
            Self::Holds(condition) => condition.size().into(),
            Self::Not(inner) => inner.min_bytes(),
            Self::All(parts) => parts.iter().map(Self::min_bytes).sum(),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Holds(Condition::Always) => Self::FALSE,
            Self::Holds(Condition::Never) => Self::TRUE,
            Self::Not(inner) => *inner,
            other => Self::Not(other.into()),
        }
    }

    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        match parts.into_iter().filter(|part| *part != Self::TRUE).collect::<Vec<_>>() {
            parts if parts.contains(&Self::FALSE) => Self::FALSE,
            parts if parts.len() > 1 => Self::All(parts),
            mut parts => parts.pop().unwrap_or(Self::TRUE),
        }
    }

    fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::all(parts.into_iter().map(Self::negated)).negated()
    }
}

type Lowered = Result<Formula, Diagnostic>;

pub fn lower(expr: &Expr, protocol: Protocol, state: State) -> Lowered {
    let inner = |expr| lower(expr, protocol, state);
    let (id, test) = match expr {
        Expr::Const(value) => return Ok(Formula::constant(*value)),
        Expr::Not(part) => return inner(part).map(Formula::negated),
        Expr::And(parts) => return bounded(parts.iter().map(inner)).map(Formula::all),
        Expr::Or(parts) => return bounded(parts.iter().map(inner)).map(Formula::any),
        Expr::Field(id) => (*id, None),
        Expr::Test(test) => (*expr.fields().first().ok_or_else(|| unsupported_test("a constant"))?, Some(&**test)),
    };
    if let Some(meaning) = schema().means(id) {
        return inner(meaning);
    }
    let field = schema().field(id);
    let applies = schema().when(id).map_or(Ok(Formula::TRUE), inner)?;
    let is_set = match field.name {
        "tcp" => Formula::constant(protocol == Protocol::Tcp),
        "udp" => Formula::constant(protocol == Protocol::Udp),
        "autobound" => Formula::Holds(Condition::Autobound),
        "device" => Formula::Holds(Condition::Device(0)).negated(),
        _ if field.ty == Type::Ipv4 => host(field, Ipv4Addr::UNSPECIFIED.into(), 0),
        _ if field.ty == Type::Ipv6 => host(field, Ipv4Addr::UNSPECIFIED.into(), 0).negated(),
        _ => Formula::TRUE,
    };
    let Some(test) = test else { return Ok(Formula::all([applies, is_set])) };
    if field.ty == Type::Text {
        return Ok(Formula::all([is_set, text(field, test, state)?]));
    }
    let masked = solve(schema(), test).ok_or_else(|| unsupported_test(field.name))?;
    Ok(match field.ty {
        Type::Flag => {
            let cases = [is_set.clone().negated(), is_set].into_iter().zip(0..);
            Formula::any(cases.filter(|&(_, value)| masked.set.contains(value & masked.mask)).map(|case| case.0))
        }
        Type::Number(_) => Formula::all([applies, ports(field, &masked)]),
        _ => prefixes(field, &masked, is_set)?,
    })
}

/// Collects lowered parts. It stops as soon as they cannot fit, since one short test may take thousands of conditions.
fn bounded(parts: impl Iterator<Item = Lowered>) -> Result<Vec<Formula>, Diagnostic> {
    let mut bytes = 0;
    let mut fitting = |part: Formula| {
        bytes += part.min_bytes();
        if bytes > MAX_BYTES { Err(too_long()) } else { Ok(part) }
    };
    parts.map(|part| fitting(part?)).collect()
}

pub fn too_long() -> Diagnostic {
    Diagnostic::error(None, "the expression needs more than the kernel's limit of 65,528 bytes of bytecode")
        .hint("use ranges and prefixes")
}

fn unsupported_test(field: &str) -> Diagnostic {
    Diagnostic::error(None, format!("INET-DIAG bytecode cannot make this test of `{field}`"))
        .hint("it compares one field with constants: ports in any way, marks under a mask, and addresses by prefix")
}

fn side(field: &Field) -> Side {
    if field.name == "sport" || field.name.contains(".src") { Side::Source } else { Side::Destination }
}

fn host(field: &Field, address: IpAddr, bits: u32) -> Formula {
    Formula::Holds(Condition::Host { side: side(field), port: None, prefix: Some((address, bits as u8)) })
}

fn ports(field: &Field, masked: &Masked) -> Formula {
    let last = ones(16);
    let bound = |bound, port| Formula::Holds(Condition::Port(side(field), bound, port as u16));
    let ports: Ranges = match masked.mask {
        0xffff => masked.set.window(0, last),
        mask => (0..=last).filter(|port| masked.set.contains(port & mask)).collect(),
    };
    Formula::any(ports.as_slice().iter().map(|&(low, high)| {
        if low == high {
            return bound(Bound::Exactly, low);
        }
        let mut bounds = Vec::new();
        if low > 0 {
            bounds.push(bound(Bound::AtLeast, low));
        }
        if high < last {
            bounds.push(bound(Bound::AtMost, high));
        }
        Formula::all(bounds)
    }))
}

/// Lowers a test of a mark or an address. A set with few gaps is tested by its gaps.
fn prefixes(field: &Field, &Masked { bits, mask, ref set, .. }: &Masked, is_set: Formula) -> Lowered {
    let possible = |set: &Ranges| -> Vec<_> {
        let blocks = set.as_slice().iter().flat_map(|&(low, high)| blocks(low, high));
        blocks.filter(|(value, _)| value & !mask == 0).map(|(value, free)| (value, mask & !ones(free))).collect()
    };
    let (inside, outside) = (possible(&set.window(0, ones(bits))), possible(&set.complement(ones(bits))));
    let test = |&(value, mask): &(u128, u128)| match (field.ty, mask.count_ones()) {
        (Type::Hex(_), _) => Ok(Formula::Holds(Condition::Mark { value: value as u32, mask: mask as u32 })),
        (_, length) if mask != ones(bits) & !ones(bits - length) => Err(unsupported_test(field.name)),
        (Type::Ipv4, length) => Ok(host(field, Ipv4Addr::from(value as u32).into(), length)),
        (_, length) => Ok(host(field, Ipv6Addr::from(value).into(), length)),
    };
    let any = |blocks: &[_]| blocks.iter().map(test).collect::<Result<Vec<_>, _>>().map(Formula::any);
    Ok(if inside.len() > outside.len() {
        Formula::all([is_set, any(&outside)?.negated()])
    } else if field.ty == Type::Ipv4 {
        // Only an IPv4 address can match an IPv4 prefix.
        any(&inside)?
    } else {
        Formula::all([is_set, any(&inside)?])
    })
}

/// Covers a range with aligned blocks: the start of each, and how many low bits are free in it.
fn blocks(low: u128, high: u128) -> impl Iterator<Item = (u128, u32)> {
    let block = move |start: u128| {
        (start, (0..=start.trailing_zeros()).rfind(|&free| start | ones(free) <= high).unwrap_or_default())
    };
    std::iter::successors(Some(block(low)), move |&(start, free)| {
        (start | ones(free)).checked_add(1).filter(|&next| next <= high).map(block)
    })
}

fn text(field: &Field, test: &Test, state: State) -> Lowered {
    let (Term::Field(_), Relation::In(set) | Relation::NotIn(set)) = (&test.term, &test.relation) else {
        return Err(unsupported_test(field.name));
    };
    let Set::Strings(names) = &**set else { return Err(unsupported_test(field.name)) };
    let is = |name: &Vec<u8>| match (field.name, String::from_utf8_lossy(name)) {
        ("state", name) => Ok(Formula::constant(name == state.name())),
        ("device", name) => interface(&name).map(Condition::Device).map(Formula::Holds),
        (_, path) => cgroup(&path).map(Condition::Cgroup).map(Formula::Holds),
    };
    let any = Formula::any(names.iter().map(is).collect::<Result<Vec<_>, _>>()?);
    Ok(if matches!(test.relation, Relation::In(_)) { any } else { any.negated() })
}

fn interface(name: &str) -> Result<u32, Diagnostic> {
    rustix::net::socket(AddressFamily::UNIX, SocketType::DGRAM, None)
        .and_then(|socket| netdevice::name_to_index(socket, name))
        .map_err(|_| Diagnostic::error(None, format!("there is no interface `{name}`")).hint("`ip link` lists them"))
}

/// Returns a cgroup's identifier, which is the inode of its directory.
fn cgroup(path: &str) -> Result<u64, Diagnostic> {
    let directories =
        ["/sys/fs/cgroup", "/sys/fs/cgroup/unified"].map(|root| Path::new(root).join(path.trim_matches('/')));
    let found = directories.iter().find(|directory| directory.join("cgroup.controllers").exists());
    found.and_then(|directory| Some(directory.metadata().ok()?.ino())).ok_or_else(|| {
        Diagnostic::error(None, format!("there is no cgroup `{path}`")).hint("give its path under /sys/fs/cgroup")
    })
}
