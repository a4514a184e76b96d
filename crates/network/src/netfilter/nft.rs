//! nftables: one table, hooked on the ports as the BPF datapath is.

use std::net::{Ipv4Addr, Ipv6Addr};

use limen_policy::{Limit, Period, Ranges, Type, Unit};

use super::plan::{BINDING_SECONDS, Line, Plan, Target, Word, entry};
use super::terms::{Family, Key};
use super::{Hooks, Interface, Inventory, Untestable};
use crate::fields::schema;
use crate::{Direction, Mac};

pub const TABLE: &str = "netdev limen";
const MAX_SET_ADDRESSES: usize = 1024;

pub(super) fn device(plan: &Plan, burst: Option<u32>) -> Result<String, Untestable> {
    let mut text = String::new();
    for (name, names) in &plan.sets {
        text += &format!("  # The addresses of {}\n", super::abbreviated(names));
        for version in [4, 6] {
            let kind = format!(
                "type ipv{version}_addr; flags dynamic, timeout; timeout {BINDING_SECONDS}s; size {MAX_SET_ADDRESSES};"
            );
            text += &format!("  set {name}-{version} {{ {kind} }}\n");
        }
    }
    for chain in &plan.chains {
        text += &format!("  chain {} {{\n", chain.name);
        for line in &chain.lines {
            text += &rule(plan, chain.direction, line, burst).map_err(|what| (line.span, what))?;
        }
        text += "  }\n";
    }
    Ok(text)
}

/// Returns one transaction, which first deletes what is `stale`. With `attach`, it also makes the chains on the ports.
pub fn script(stale: &Inventory, devices: &str, hooks: &Hooks<'_>, attach: bool) -> String {
    let mut text = format!("add table {TABLE}\n");
    if !attach {
        text += &format!("flush chain {TABLE} limen-in\nflush chain {TABLE} limen-out\n");
    }
    for (command, names) in
        [("flush chain", &stale.chains), ("delete chain", &stale.chains), ("delete set", &stale.sets)]
    {
        text.extend(names.iter().map(|name| format!("{command} {TABLE} {name}\n")));
    }
    text += &format!("table {TABLE} {{\n{devices}");
    for (direction, chain, end, hook) in
        [(Direction::FromDevice, "limen-in", "saddr", "ingress"), (Direction::ToDevice, "limen-out", "daddr", "egress")]
    {
        let jumps: Vec<_> =
            hooks.devices.iter().map(|(mac, _)| format!("{mac} : goto {}", entry(Some(*mac), 0, direction))).collect();
        text += &format!("  chain {chain} {{\n");
        if !jumps.is_empty() {
            text += &format!("    ether {end} vmap {{ {} }}\n", jumps.join(", "));
            // A transaction empties the old map under a packet that is on its way through the old rules. A set stays whole.
            let devices: Vec<_> = hooks.devices.iter().map(|(mac, _)| mac.to_string()).collect();
            text += &format!("    ether {end} {{ {} }} drop\n", devices.join(", "));
        }
        text += "  }\n";
        if !attach {
            continue;
        }
        for (number, Interface { name, is_closed }) in hooks.interfaces.iter().enumerate() {
            let otherwise = match (is_closed, direction) {
                (false, _) => "",
                (true, Direction::FromDevice) => " counter drop;",
                (true, Direction::ToDevice) => " @ll,0,8 & 1 == 0 counter drop;",
            };
            let base = format!("type filter hook {hook} device \"{name}\" priority -500");
            text += &format!("  chain {chain}-{number} {{ {base}; jump {chain};{otherwise} }}\n");
        }
    }
    text + "}\n"
}

fn rule(plan: &Plan, direction: Direction, line: &Line, burst: Option<u32>) -> Result<String, String> {
    let (ip, version) = if line.family == Some(Family::Ipv6) { ("ip6", 6) } else { ("ip", 4) };
    let mut parts = Vec::new();
    if matches!(line.family, Some(Family::Ipv4 | Family::Ipv6)) {
        parts.push(format!("meta protocol {ip}"));
    }
    let mut renewals = Vec::new();
    for (&key, values) in &line.term {
        let Key::Named(set) = key else {
            parts.push(test(key, values, line.family)?);
            continue;
        };
        let peer = format!("{ip} {}", if direction == Direction::FromDevice { "daddr" } else { "saddr" });
        let set = format!("@{}-{version}", plan.sets[set].0);
        match (values.contains(0), values.contains(1)) {
            (true, true) => {}
            (true, false) => parts.push(format!("{peer} != {set}")),
            (false, _) => {
                parts.push(format!("{peer} {set}"));
                if direction == Direction::FromDevice {
                    renewals.push(format!("update {set} {{ {peer} }}"));
                }
            }
        }
    }
    let target = match &line.target {
        Target::Allow => "accept".into(),
        Target::Drop => "drop".into(),
        Target::Chain(name) => format!("goto {name}"),
    };
    parts.extend(renewals.into_iter().chain(line.over.map(|limit| over(limit, burst))));
    Ok(format!("    {} comment \"{}\"\n", [parts, vec!["counter".into(), target]].concat().join(" "), line.comment))
}

fn test(key: Key, values: &Ranges, family: Option<Family>) -> Result<String, String> {
    let Key::Field(field, mask) = key else { return Ok(String::new()) };
    let field = schema().field(field);
    let name = match field.name {
        "eth.type" => "meta protocol",
        "eth.src" => "ether saddr",
        "eth.dst" => "ether daddr",
        "ip.src" if family == Some(Family::Other) => "arp saddr ip",
        "ip.src" => "ip saddr",
        "ip.dst" => "ip daddr",
        "ipv6.src" => "ip6 saddr",
        "ipv6.dst" => "ip6 daddr",
        "ip.proto" | "ipv6.nxt" => "meta l4proto",
        "tcp.srcport" | "udp.srcport" => "th sport",
        "tcp.dstport" | "udp.dstport" => "th dport",
        "icmp.type" => "icmp type",
        "icmpv6.type" => "icmpv6 type",
        "ipv6.hopopts" => return Ok(extension("hbh", values)),
        "ipv6.routing" => return Ok(extension("rt", values)),
        "ipv6.fraghdr" => return Ok(extension("frag", values)),
        "ipv6.dstopts" => return Ok(extension("dst", values)),
        _ => {
            let word = Word::new(key, values).ok_or_else(|| format!("`{}`", field.name))?;
            let name =
                format!("@{},{},32 & {:#x}", if word.is_transport { "th" } else { "nh" }, 8 * word.offset, word.mask);
            return Ok(compared(&name, &word.values, word.mask, &|value| format!("{value:#x}")));
        }
    };
    let show = |value: u128| match field.ty {
        Type::Mac => Mac(value as u64).to_string(),
        Type::Ipv4 => Ipv4Addr::from_bits(value as u32).to_string(),
        // The usual form of an IPv4-mapped address has dots, which nft misreads in a range.
        Type::Ipv6 if value >> 48 == 0 && value >> 16 != 0 => {
            Ipv6Addr::from_bits(value).segments().map(|part| format!("{part:x}")).join(":")
        }
        Type::Ipv6 => Ipv6Addr::from_bits(value).to_string(),
        Type::Hex(_) => format!("{value:#06x}"),
        _ => value.to_string(),
    };
    let name = if mask == field.ty.max() { name.into() } else { format!("{name} & {}", show(mask)) };
    Ok(compared(&name, values, mask, &show))
}

fn extension(header: &str, values: &Ranges) -> String {
    match values.as_slice() {
        [(0, 1)] => String::new(),
        _ => format!("exthdr {header} {}", if values.contains(1) { "exists" } else { "missing" }),
    }
}

/// Narrows each range to ends that a masked value can have.
fn attainable(values: &Ranges, mask: u128) -> Ranges {
    let bits = (0..128).rev().map(|bit| mask & 1 << bit);
    let at_most = |bound| bits.clone().fold(0, |value, bit| if value | bit <= bound { value | bit } else { value });
    values.as_slice().iter().map(|&(low, high)| (mask - at_most(mask - low), at_most(high))).collect()
}

/// Writes a comparison as `==` with the values or as `!=` with their complement, whichever is shorter.
fn compared(name: &str, values: &Ranges, mask: u128, show: &dyn Fn(u128) -> String) -> String {
    let (values, others) = (attainable(values, mask), attainable(&values.complement(mask), mask));
    let (relation, ranges) = match (values.as_slice(), others.as_slice()) {
        ([], others) => ("!=", others),
        // nft 1.0.6 joins `!=` on two neighbouring fields into one `!=` on both, which means something else.
        (values, [(low, high)]) if low == high && !name.contains('&') => ("==", values),
        (values, others) if (1..values.len()).contains(&others.len()) => ("!=", others),
        (values, _) => ("==", values),
    };
    let range =
        |&(low, high): &(u128, u128)| if low == high { show(low) } else { format!("{} - {}", show(low), show(high)) };
    match ranges {
        [only] => format!("{name} {relation} {}", range(only)),
        _ => format!("{name} {relation} {{ {} }}", ranges.iter().map(range).collect::<Vec<_>>().join(", ")),
    }
}

fn over(Limit { unit, amount, period }: Limit, burst: Option<u32>) -> String {
    let per = format!("{period:?}").to_lowercase();
    let most = u64::from(u32::MAX);
    // The kernel multiplies the size of a bucket by its period in nanoseconds.
    let fits = (period as u64 * 1_000_000_000).checked_mul(amount).is_some();
    let each_second = amount.div_ceil(period as u64).min(most);
    match unit {
        Unit::Events | Unit::Connections | Unit::Peers => {
            format!("limit rate over {amount}/{per} burst {} packets", burst.map_or(amount.min(most), u64::from))
        }
        Unit::Bytes if fits => format!("limit rate over {amount} bytes/{per}"),
        Unit::Bytes if period == Period::Second => format!("limit rate over {each_second} bytes/second"),
        Unit::Bytes => {
            format!("limit rate over {each_second} bytes/second burst {} bytes", (amount - each_second).min(most))
        }
    }
}
