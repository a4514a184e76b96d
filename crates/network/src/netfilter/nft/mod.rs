//! nftables: one table, hooked on the ports as the BPF datapath is.

mod connections;
mod lookups;

use std::net::{Ipv4Addr, Ipv6Addr};

pub use connections::open_sets;
use limen_policy::{Limit, Period, Ranges, Type, Unit};
pub use lookups::{REJECT, allow_aliases};

use super::plan::{BINDING_SECONDS, Chain, Line, Plan, Side, State, Target, Word, entry};
use super::terms::{Family, Key};
use super::{Hooks, Interface, Inventory, NamedSet, Untestable};
use crate::fields::schema;
use crate::{Direction, Mac};

pub const TABLE: &str = "netdev limen";
pub const MAX_SET_ADDRESSES: usize = 1024;
const MAX_GAPS: usize = 6;

fn chain(name: &str, rules: &[String]) -> String {
    let rules: String = rules.iter().map(|rule| format!("    {rule}\n")).collect();
    format!("  chain {name} {{\n{rules}  }}\n")
}

fn name_sets(list: &NamedSet) -> String {
    let mut text = format!("  # The addresses of {}\n", list.abbreviated());
    let expiry =
        if list.can_drop { String::new() } else { format!(" flags dynamic, timeout; timeout {BINDING_SECONDS}s;") };
    for version in [4, 6] {
        let kind = format!("type ipv{version}_addr;");
        text += &format!("  set {}-{version} {{ {kind}{expiry} size {MAX_SET_ADDRESSES}; }}\n", list.name);
        if list.can_drop {
            text += &format!("  set {}-{version} {{ {kind} }}\n", list.overflow());
        }
    }
    text
}

/// The sets that keep their elements when this plan takes another's place. A device's connections outlast any policy.
pub(super) fn kept_sets(plan: &Plan) -> Vec<String> {
    let mut sets = connections::set_names(&plan.prefix);
    sets.push(lookups::refused_set(&plan.prefix));
    sets.extend(plan.peer_limits.keys().cloned());
    for name in plan.sets.iter().flat_map(|list| [list.name.clone(), list.overflow()]) {
        sets.extend([4, 6].map(|version| format!("{name}-{version}")));
    }
    sets
}

pub(super) fn device(plan: &Plan, burst: Option<u32>) -> Result<String, Untestable> {
    let mut text: String = plan.sets.iter().map(name_sets).collect();
    text.extend(plan.peer_limits.iter().map(|(name, &limit)| connections::peers_set(name, limit)));
    if plan.has_connections {
        text += &connections::sets(&plan.prefix);
    }
    if let Some(seal) = &plan.seal {
        text += &lookups::chains(plan, seal);
    }
    for side in &plan.sides {
        let write = |lines: &[Line], layer| {
            let each = |line: &Line| {
                rules(plan, side, line, burst).map_err(|what| Untestable { layer, span: line.span, what })
            };
            lines.iter().map(each).collect::<Result<Vec<_>, _>>().map(|rules| rules.concat())
        };
        let chains = |chains: &[Chain]| {
            let each = |planned: &Chain| Ok(chain(&planned.name, &write(&planned.lines, planned.layer)?));
            chains.iter().map(each).collect::<Result<String, Untestable>>()
        };
        let is_sealed = |direction| plan.seal.is_some() && side.direction == direction;
        let judge = |name: &str, policies: &[String], then: Vec<String>| {
            let jumps = policies.iter().map(|policy| format!("jump {policy}"));
            let seal = is_sealed(Direction::FromDevice).then(|| lookups::from_device(&plan.prefix));
            chain(name, &jumps.chain(seal).chain(then).chain(["accept".into()]).collect::<Vec<_>>())
        };
        text += &chains(&side.judges)?;
        let mut entry = write(&side.guards, 0)?;
        if is_sealed(Direction::ToDevice) {
            entry.extend(lookups::to_device(&plan.prefix));
        }
        if plan.has_connections {
            text += &judge(&side.other(), &side.for_others, connections::remember(plan, side));
            text += &judge(&side.reply(), &side.for_replies, connections::renew(plan, side));
            text += &chain(&side.barred(), &connections::forget(plan, side));
            text += &chains(&side.openings)?;
            let jumps: Vec<_> = side.openings.iter().map(|policy| format!("jump {}", policy.name)).collect();
            text += &chain(&side.opening(), &jumps);
            let is_local = |line: &Line| {
                let tests =
                    tests(plan, side.direction, line).map_err(|what| Untestable { layer: 0, span: None, what })?;
                Ok((connections::VERSIONS[usize::from(line.family == Some(Family::Ipv6))], tests.join(" ")))
            };
            let local = side.local.iter().map(is_local).collect::<Result<Vec<_>, Untestable>>()?;
            text += &chain(&side.chain("classify"), &connections::classify(plan, side, &local));
            entry.extend(connections::judge_opening(plan, side));
            entry.extend([format!("jump {}", side.chain("classify")), format!("goto {}", side.reply())]);
        } else {
            text += &judge(&side.other(), &side.for_others, Vec::new());
            entry.push(format!("goto {}", side.other()));
        }
        text += &chain(&side.entry(), &entry);
    }
    Ok(text)
}

/// Returns one transaction, which first deletes what is `stale`. With `attach`, it also makes the chains on the ports.
pub fn script(stale: &Inventory, devices: &str, hooks: &Hooks<'_>, attach: bool) -> String {
    let mut text = format!("add table {TABLE}\n");
    if !attach {
        text += &format!("flush chain {TABLE} limen-in\nflush chain {TABLE} limen-out\n");
    }
    text.extend(stale.chains.iter().map(|name| format!("flush chain {TABLE} {name}\n")));
    // The devices that do not change still lead to the shared chains.
    let gone = stale.chains.iter().filter(|name| !lookups::SHARED_CHAINS.contains(&name.as_str()));
    text.extend(gone.map(|name| format!("delete chain {TABLE} {name}\n")));
    text.extend(stale.sets.iter().map(|name| format!("delete set {TABLE} {name}\n")));
    text += &format!("table {TABLE} {{\n");
    if attach {
        text += &(connections::shared() + &lookups::shared(hooks.can_reject));
    }
    text += devices;
    for (direction, chain, end, hook) in
        [(Direction::FromDevice, "limen-in", "saddr", "ingress"), (Direction::ToDevice, "limen-out", "daddr", "egress")]
    {
        let jumps: Vec<_> =
            hooks.devices.iter().map(|(mac, _)| format!("{mac} : goto {}", entry(Some(*mac), direction))).collect();
        text += &format!("  chain {chain} {{\n");
        let first =
            if direction == Direction::FromDevice { guard_addresses(hooks) } else { connections::note_question() };
        text.extend(first.iter().map(|rule| format!("    {rule}\n")));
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

/// Keeps exempt hosts from using confined devices' addresses.
fn guard_addresses(hooks: &Hooks<'_>) -> Vec<String> {
    let exempt: Vec<_> = hooks.exempt.iter().map(Mac::to_string).collect();
    let rule = |(field, is_ipv4): (&str, bool)| {
        let taken: Vec<_> = hooks.taken.iter().filter(|ip| ip.is_ipv4() == is_ipv4).map(ToString::to_string).collect();
        let rule = format!("ether saddr {{ {} }} {field} {{ {} }} counter drop", exempt.join(", "), taken.join(", "));
        (!exempt.is_empty() && !taken.is_empty()).then_some(rule)
    };
    let fields = [
        ("meta protocol ip ip saddr", true),
        ("meta protocol ip6 ip6 saddr", false),
        ("meta protocol arp arp saddr ip", true),
    ];
    fields.into_iter().filter_map(rule).collect()
}

fn rules(plan: &Plan, side: &Side, line: &Line, burst: Option<u32>) -> Result<Vec<String>, String> {
    let target = match &line.target {
        Target::Accept => "accept".into(),
        Target::Return => "return".into(),
        Target::Drop => "drop".into(),
        Target::Chain(name) => format!("goto {name}"),
    };
    let end = match &line.comment {
        Some(comment) => format!("counter {target} comment \"{comment}\""),
        None => target,
    };
    Ok(match &line.state {
        None => vec![[tests(plan, side.direction, line)?, vec![end]].concat().join(" ")],
        Some(State::IsKnown) => connections::is_known(plan, side).iter().map(|test| format!("{test} {end}")).collect(),
        Some(State::Exceeds(limit)) => vec![format!("{} {end}", over(*limit, burst))],
        Some(State::ExceedsPeers(_, set)) => connections::admit_peer(set, side.direction, &end),
    })
}

fn tests(plan: &Plan, direction: Direction, line: &Line) -> Result<Vec<String>, String> {
    let (ip, version, nothing) =
        if line.family == Some(Family::Ipv6) { ("ip6", 6, "::") } else { ("ip", 4, "0.0.0.0") };
    let peer = format!("{ip} {}", if direction == Direction::FromDevice { "daddr" } else { "saddr" });
    let mut parts = Vec::new();
    if matches!(line.family, Some(Family::Ipv4 | Family::Ipv6)) {
        parts.push(format!("meta protocol {ip}"));
    }
    let mut renewals = Vec::new();
    for (&key, values) in &line.term {
        let relation = if values.contains(1) { "==" } else { "!=" };
        match key {
            Key::Field(..) => parts.push(test(key, values, line.family)?),
            _ if values.contains(0) && values.contains(1) => {}
            Key::Named(set) => {
                let NamedSet { name, can_drop, .. } = &plan.sets[set];
                parts.push(format!("{peer} {relation} @{name}-{version}"));
                if values.contains(1) && !can_drop && direction == Direction::FromDevice {
                    renewals.push(format!("update @{name}-{version} {{ {peer} }}"));
                }
            }
            Key::Overflowed(set) => {
                parts.push(format!("{peer} & {nothing} {relation} @{}-{version}", plan.sets[set].overflow()));
            }
        }
    }
    Ok([parts, renewals].concat())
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

/// Writes a few ranges as their span less its gaps. Each set in the table slows every command of `nft` down.
fn between_gaps(name: &str, values: &Ranges, others: &Ranges, show: &dyn Fn(u128) -> String) -> Option<String> {
    let [(low, _), .., (_, high)] = *values.as_slice() else { return None };
    let gaps: Vec<_> = others.as_slice().iter().filter(|gap| low < gap.0 && gap.1 < high).collect();
    // See below for `!=` on one value of a header's field.
    let is_safe = name == "meta l4proto" || name.contains('&') || gaps.iter().all(|gap| gap.0 != gap.1);
    let span =
        |(low, high): (u128, u128)| if low == high { show(low) } else { format!("{} - {}", show(low), show(high)) };
    let excluded: String = gaps.iter().map(|&&gap| format!(" {name} != {}", span(gap))).collect();
    (is_safe && gaps.len() <= MAX_GAPS).then(|| format!("{name} == {}{excluded}", span((low, high))))
}

/// Writes a comparison as `==` with the values or as `!=` with their complement, whichever is shorter.
fn compared(name: &str, values: &Ranges, mask: u128, show: &dyn Fn(u128) -> String) -> String {
    let (values, others) = (attainable(values, mask), attainable(&values.complement(mask), mask));
    if let Some(tests) = between_gaps(name, &values, &others, show) {
        return tests;
    }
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
        Unit::Events => {
            format!("limit rate over {amount}/{per} burst {} packets", burst.map_or(amount.min(most), u64::from))
        }
        Unit::Connections | Unit::Peers => format!("limit rate over {amount}/{per} burst {} packets", amount.min(most)),
        Unit::Bytes if fits => format!("limit rate over {amount} bytes/{per}"),
        Unit::Bytes if period == Period::Second => format!("limit rate over {each_second} bytes/second"),
        Unit::Bytes => {
            format!("limit rate over {each_second} bytes/second burst {} bytes", (amount - each_second).min(most))
        }
    }
}
