//! iptables: chains of its own in the mangle table. One text serves both versions of IP.

mod connections;
mod lookups;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use limen_policy::{Limit, Ranges, Type, Unit};
pub use lookups::allow_aliases;

use super::plan::{BINDING_SECONDS, Line, Plan, State, Target, Word, entry, fingerprint};
use super::terms::{Family, Key, MAX_TERMS, Term};
use super::{Hooks, Interface, Inventory, NamedSet, Untestable};
use crate::Direction;
use crate::fields::schema;

/// The rules that lead from the built-in chains to Limen's.
pub const JUMPS: [&str; 2] = ["PREROUTING -j limen-in", "POSTROUTING -j limen-out"];
const FLAGS: [&str; 6] = ["FIN", "SYN", "RST", "PSH", "ACK", "URG"];
/// The largest burst and rate that `hashlimit` accepts.
const MAX_BURST: u64 = 1_000_000;
const MAX_EACH_SECOND: u64 = 1_000_000;
/// The most ranges that one rule leaves out, each with a match of its own.
const MAX_EXCLUDED_RANGES: usize = 16;
/// The chains that are no device's.
const SHARED_CHAINS: [&str; 3] = ["limen-in", "limen-out", "limen-in-taken"];

pub(super) fn chain_names(plan: &Plan) -> Vec<String> {
    let mut names = Vec::new();
    for side in &plan.sides {
        names.extend([side.entry(), side.other(), side.reply()]);
        names.extend(side.judges.iter().chain(&side.openings).map(|chain| chain.name.clone()));
        if !side.openings.is_empty() {
            names.extend(connections::chain_names(side));
        }
    }
    names.extend(plan.seal.iter().flat_map(|_| lookups::chain_names(&plan.prefix)));
    names
}

pub(super) fn device(plan: &Plan, burst: Option<u32>) -> Result<String, Untestable> {
    let mut text: String = chain_names(plan).iter().map(|chain| format!(":{chain} - [0:0]\n")).collect();
    text.extend(
        plan.sets.iter().map(|list| format!("# {} is for the addresses of {}\n", list.name, list.abbreviated())),
    );
    text.extend(plan.seal.iter().map(|seal| lookups::rules(plan, seal)));
    for side in &plan.sides {
        let write = |chain: &str, lines: &[Line], layer| {
            let each = |line: &Line| {
                rules(plan, chain, side.direction, line, burst).map_err(|what| Untestable {
                    layer,
                    span: line.span,
                    what,
                })
            };
            lines.iter().map(each).collect::<Result<String, _>>()
        };
        for chain in side.judges.iter().chain(&side.openings) {
            text += &write(&chain.name, &chain.lines, chain.layer)?;
        }
        for (chain, policies) in [(side.other(), &side.for_others), (side.reply(), &side.for_replies)] {
            text.extend(policies.iter().map(|policy| format!("-A {chain} -j {policy}\n")));
            if plan.seal.is_some() && side.direction == Direction::FromDevice {
                text += &lookups::from_device(&plan.prefix, &chain);
            }
        }
        let entry = side.entry();
        text += &write(&entry, &side.guards, 0)?;
        if side.direction == Direction::FromDevice && plan.has_connections && !plan.only_monitors {
            text += &connections::bound(&side.other());
        }
        if !side.openings.is_empty() {
            text += &connections::classify(side);
        }
        text += &format!("-A {entry} -g {}\n", side.other());
    }
    Ok(text)
}

/// Returns a script for `iptables-restore --noflush`. `jumps` are those of [`JUMPS`] that are to be added.
pub fn script(stale: &Inventory, devices: &str, hooks: &Hooks<'_>, jumps: &[&str]) -> String {
    let is_redeclared = |name: &&String| SHARED_CHAINS.contains(&name.as_str()) || hooks.chains.contains(*name);
    let gone: Vec<_> = stale.chains.iter().filter(|name| !is_redeclared(name)).collect();
    let mut text = String::from("*mangle\n");
    text.extend(SHARED_CHAINS.map(|name| format!(":{name} - [0:0]\n")));
    text.extend(gone.iter().map(|name| format!(":{name} - [0:0]\n")));
    text += devices;
    for address in &hooks.taken {
        text += &format!("-{} -A limen-in-taken -s {address} -j DROP\n", if address.is_ipv4() { 4 } else { 6 });
    }
    for Interface { name: interface, is_closed } in &hooks.interfaces {
        for mac in &hooks.exempt {
            text += &format!("-A limen-in -i {interface} -m mac --mac-source {mac} -j limen-in-taken\n");
        }
        for (mac, addresses) in &hooks.devices {
            text += &format!(
                "-A limen-in -i {interface} -m mac --mac-source {mac} -g {}\n",
                entry(Some(*mac), Direction::FromDevice)
            );
            for address in *addresses {
                let (version, chain) = (if address.is_ipv4() { 4 } else { 6 }, entry(Some(*mac), Direction::ToDevice));
                text += &format!("-{version} -A limen-out -o {interface} -d {address} -g {chain}\n");
            }
        }
        if *is_closed {
            text += &format!("-A limen-in -i {interface} -j DROP\n");
        }
    }
    text.extend(jumps.iter().map(|jump| format!("-I {jump}\n")));
    text.extend(gone.iter().map(|name| format!("-X {name}\n")));
    text + "COMMIT\n"
}

/// iptables has no sets, so a line becomes a rule for each combination of its ranges.
fn rules(plan: &Plan, chain: &str, direction: Direction, line: &Line, burst: Option<u32>) -> Result<String, String> {
    let version = line.family.map_or("", |family| if family == Family::Ipv4 { "-4 " } else { "-6 " });
    let mut starts = vec![format!("{version}-A {chain}")];
    let is_ipv4 = line.family == Some(Family::Ipv4);
    for (&key, values) in line.term.iter().filter(|(key, values)| values.as_slice() != [(0, key.mask())]) {
        let choices = match key {
            Key::Named(set) => vec![named(&plan.sets[set], direction, values.contains(1))],
            Key::Overflowed(set) => vec![overflowed(&plan.sets[set], is_ipv4, values.contains(1))],
            Key::Field(..) => tests(key, values, &line.term, is_ipv4)?,
        };
        if starts.len() * choices.len() > MAX_TERMS {
            return Err(format!("this in {MAX_TERMS} rules"));
        }
        starts =
            starts.iter().flat_map(|start| choices.iter().map(move |choice| format!("{start} {choice}"))).collect();
    }
    // In the entry, which a goto leads to, RETURN leaves all of Limen's chains, and the table's other rules still run.
    let target = match &line.target {
        Target::Accept | Target::Return => "-j RETURN".into(),
        Target::Drop => "-j DROP".into(),
        Target::Chain(name) => format!("-g {name}"),
    };
    let end = match &line.comment {
        Some(comment) => format!("-m comment --comment \"{comment}\" {target}"),
        None => target,
    };
    Ok(match &line.state {
        None => starts.iter().map(|start| format!("{start} {end}\n")).collect(),
        Some(State::IsKnown) => format!("-A {chain} {} {end}\n", connections::IS_KNOWN),
        Some(State::Exceeds(limit)) => format!("-A {chain}{} {end}\n", over(chain, *limit, burst)),
        Some(State::ExceedsPeers(limit, set)) => {
            let list = format!("--name {set} {}", peer_end(direction));
            let is_new = format!("-A {chain} -m recent ! --rcheck --seconds {} {list}", limit.period as u64);
            format!("{is_new}{} {end}\n{is_new} -m recent --set {list}\n", over(chain, *limit, burst))
        }
    })
}

fn peer_end(direction: Direction) -> &'static str {
    if direction == Direction::FromDevice { "--rdest" } else { "--rsource" }
}

fn named(list: &NamedSet, direction: Direction, is_inside: bool) -> String {
    let verb = match is_inside {
        true if direction == Direction::FromDevice && !list.can_drop => "--update",
        true => "--rcheck",
        false => "! --rcheck",
    };
    let expiry = if list.can_drop { String::new() } else { format!(" --seconds {BINDING_SECONDS}") };
    format!("-m recent {verb}{expiry} --name {} {}", list.name, peer_end(direction))
}

/// Under an empty mask, every address is the unspecified one.
fn overflowed(list: &NamedSet, is_ipv4: bool, holds: bool) -> String {
    let (not, mask) = (if holds { "" } else { "! " }, if is_ipv4 { "0.0.0.0" } else { "::" });
    format!("-m recent {not}--rcheck --name {} --mask {mask}", list.overflow())
}

/// Returns the alternative matches for one key: the test holds if any of them does.
fn tests(key: Key, values: &Ranges, term: &Term, is_ipv4: bool) -> Result<Vec<String>, String> {
    let Key::Field(field, mask) = key else { return Ok(Vec::new()) };
    let (field, others) = (schema().field(field), values.complement(mask));
    let (is_whole, (header, part)) = (mask == field.ty.max(), field.name.split_once('.').unwrap_or_default());
    let each = |values: &Ranges| {
        (0..=mask.min(255)).filter(|value| value & mask == *value && values.contains(*value)).collect::<Vec<_>>()
    };
    let (not, ranges) = if others.as_slice().len() == 1 && values.as_slice().len() > 1 {
        ("! ", others.as_slice())
    } else {
        ("", values.as_slice())
    };
    let ip = |bits: u128| {
        if field.ty == Type::Ipv4 {
            IpAddr::from(Ipv4Addr::from_bits(bits as u32))
        } else {
            Ipv6Addr::from_bits(bits).into()
        }
    };
    let flags = |bits: u128| match (0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| FLAGS[bit]).collect::<Vec<_>>() {
        names if names.is_empty() => "NONE".into(),
        names => names.join(","),
    };
    Ok(match (header, part) {
        (_, "proto" | "nxt") => match (&each(values)[..], &each(&others)[..]) {
            (_, [other @ 1..=255]) if is_whole => vec![format!("! -p {other}")],
            _ => {
                let all = (0..=255).filter(|protocol| values.contains(protocol & mask) && (is_ipv4 || *protocol > 0));
                all.map(
                    |protocol| if protocol == 0 { "-m u32 --u32 6&0xff=0".into() } else { format!("-p {protocol}") },
                )
                .collect()
            }
        },
        (_, "src" | "dst") if is_whole && ranges.len() > 1 && others.as_slice().len() <= MAX_EXCLUDED_RANGES => {
            let outside = |&(low, high): &(u128, u128)| format!("-m iprange ! --{part}-range {}-{}", ip(low), ip(high));
            vec![others.as_slice().iter().map(outside).collect::<Vec<_>>().join(" ")]
        }
        (_, "src" | "dst") if is_whole => ranges
            .iter()
            .map(|&(low, high)| format!("-m iprange {not}--{part}-range {}-{}", ip(low), ip(high)))
            .collect(),
        (_, "src" | "dst") => match ranges {
            &[(value, last)] if value == last => vec![format!("{not}-{} {}/{}", &part[..1], ip(value), ip(mask))],
            _ => return Err(format!("part of `{}` against several values", field.name)),
        },
        (_, "srcport" | "dstport") if is_whole => {
            let ports =
                |&(low, high): &(u128, u128)| if low == high { low.to_string() } else { format!("{low}:{high}") };
            ranges.iter().map(|range| format!("-m {header} {not}--{}port {}", &part[..1], ports(range))).collect()
        }
        ("tcp", "flags") if mask < 64 => match each(&others)[..] {
            [other] => vec![format!("-m tcp ! --tcp-flags {} {}", flags(mask), flags(other))],
            _ => each(values)
                .into_iter()
                .map(|set| format!("-m tcp --tcp-flags {} {}", flags(mask), flags(set)))
                .collect(),
        },
        // To iptables, type 255 is any type.
        ("icmp", "type") if is_whole && !values.contains(255) => {
            each(values).iter().map(|kind| format!("-m icmp --icmp-type {kind}")).collect()
        }
        ("icmpv6", "type") if is_whole => {
            each(values).iter().map(|kind| format!("-m icmp6 --icmpv6-type {kind}")).collect()
        }
        ("icmpv6", "code") if is_whole => {
            let kinds = each(term.get(&Key::whole("icmpv6.type")).unwrap_or(&Ranges::between(0, 255)));
            let pairs = kinds.iter().flat_map(|kind| each(values).into_iter().map(move |code| (kind, code)));
            pairs.map(|(kind, code)| format!("-m icmp6 --icmpv6-type {kind}/{code}")).collect()
        }
        ("ipv6", "hopopts" | "routing" | "fraghdr" | "dstopts") => {
            let name = match part {
                "hopopts" => "hop",
                "routing" => "route",
                "fraghdr" => "frag",
                _ => "dst",
            };
            let not = if values.contains(1) { "" } else { "! " };
            vec![format!("-m ipv6header {not}--header {name} --soft")]
        }
        _ => {
            // Nothing tells u32 where the extension headers of IPv6 end.
            let word = Word::new(key, values).filter(|word| is_ipv4 || !word.is_transport);
            let Word { is_transport, offset, mask, values } =
                word.ok_or_else(|| format!("`{}` over IPv6", field.name))?;
            let start = if is_transport { "4&0x1fff=0&&0>>22&0x3c@" } else { "" };
            values
                .as_slice()
                .iter()
                .map(|(low, high)| format!("-m u32 --u32 {start}{offset}&{mask:#x}={low:#x}:{high:#x}"))
                .collect()
        }
    })
}

fn over(chain: &str, Limit { unit, amount, period }: Limit, burst: Option<u32>) -> String {
    let each_second = amount.div_ceil(period as u64);
    let rate = match unit {
        Unit::Events | Unit::Connections | Unit::Peers if each_second > MAX_EACH_SECOND => {
            format!("{MAX_EACH_SECOND}/second --hashlimit-burst {MAX_BURST}")
        }
        Unit::Events | Unit::Connections | Unit::Peers => {
            let burst = burst.filter(|_| unit == Unit::Events).map_or(amount, u64::from).min(MAX_BURST);
            format!("{amount}/{} --hashlimit-burst {burst}", format!("{period:?}").to_lowercase())
        }
        Unit::Bytes => {
            let [each_second, amount] = [each_second, amount].map(|bytes| bytes.clamp(16, i32::MAX as u64));
            format!(
                "{each_second}b/s --hashlimit-burst {}b --hashlimit-htable-expire {}",
                amount.max(each_second + 16),
                period as u64 * 1000
            )
        }
    };
    // The kernel keeps the first rate that it is given for a name.
    let name = fingerprint([chain, &rate, &format!("{unit:?}")]) >> 16;
    format!(" -m hashlimit --hashlimit-above {rate} --hashlimit-htable-size 1 --hashlimit-name lmn{name:012x}")
}
