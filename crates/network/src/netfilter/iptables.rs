//! iptables: chains of its own in the mangle table. One text serves both versions of IP.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use limen_policy::{Limit, Ranges, Type, Unit};

use super::plan::{BINDING_SECONDS, Chain, Line, Plan, Target, Word, entry, fingerprint};
use super::terms::{Family, Key, MAX_TERMS, Term};
use super::{Hooks, Interface, Inventory, Untestable};
use crate::Direction;
use crate::fields::schema;

/// The rules that lead from the built-in chains to Limen's.
pub const JUMPS: [&str; 2] = ["PREROUTING -j limen-in", "POSTROUTING -j limen-out"];
const FLAGS: [&str; 6] = ["FIN", "SYN", "RST", "PSH", "ACK", "URG"];
/// The largest burst and rate that `hashlimit` accepts.
const MAX_BURST: u64 = 1_000_000;
const MAX_EACH_SECOND: u64 = 1_000_000;

pub(super) fn device(plan: &Plan, burst: Option<u32>) -> Result<String, Untestable> {
    let mut text: String = plan.chains.iter().map(|chain| format!(":{} - [0:0]\n", chain.name)).collect();
    text.extend(
        plan.sets.iter().map(|(set, names)| format!("# {set} is for the addresses of {}\n", super::abbreviated(names))),
    );
    for chain in &plan.chains {
        for line in &chain.lines {
            text += &rules(plan, chain, line, burst).map_err(|what| (line.span, what))?;
        }
    }
    Ok(text)
}

/// Returns a script for `iptables-restore --noflush`. `jumps` are those of [`JUMPS`] that are to be added.
pub fn script(stale: &Inventory, devices: &str, hooks: &Hooks<'_>, jumps: &[&str]) -> String {
    let is_redeclared =
        |name: &&String| ["limen-in", "limen-out"].contains(&name.as_str()) || hooks.chains.contains(*name);
    let gone: Vec<_> = stale.chains.iter().filter(|name| !is_redeclared(name)).collect();
    let mut text = String::from("*mangle\n:limen-in - [0:0]\n:limen-out - [0:0]\n");
    text.extend(gone.iter().map(|name| format!(":{name} - [0:0]\n")));
    text += devices;
    for Interface { name: interface, is_closed } in &hooks.interfaces {
        for (mac, addresses) in &hooks.devices {
            text += &format!(
                "-A limen-in -i {interface} -m mac --mac-source {mac} -g {}\n",
                entry(Some(*mac), 0, Direction::FromDevice)
            );
            for address in *addresses {
                let (version, chain) =
                    (if address.is_ipv4() { 4 } else { 6 }, entry(Some(*mac), 0, Direction::ToDevice));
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
fn rules(plan: &Plan, chain: &Chain, line: &Line, burst: Option<u32>) -> Result<String, String> {
    let version = line.family.map_or("", |family| if family == Family::Ipv4 { "-4 " } else { "-6 " });
    let mut starts = vec![format!("{version}-A {}", chain.name)];
    for (&key, values) in line.term.iter().filter(|(key, values)| values.as_slice() != [(0, key.mask())]) {
        let choices = match key {
            Key::Named(set) => vec![recent(&plan.sets[set].0, chain.direction, values.contains(1))],
            Key::Field(..) => tests(key, values, &line.term, line.family == Some(Family::Ipv4))?,
        };
        if starts.len() * choices.len() > MAX_TERMS {
            return Err(format!("this in {MAX_TERMS} rules"));
        }
        starts =
            starts.iter().flat_map(|start| choices.iter().map(move |choice| format!("{start} {choice}"))).collect();
    }
    // After a goto, RETURN leaves all of Limen's chains, and the table's other rules still run.
    let target = match &line.target {
        Target::Allow => "-j RETURN".into(),
        Target::Drop => "-j DROP".into(),
        Target::Chain(name) => format!("-g {name}"),
    };
    let limit = line.over.map(|limit| over(&chain.name, limit, burst)).unwrap_or_default();
    Ok(starts
        .iter()
        .map(|start| format!("{start}{limit} -m comment --comment \"{}\" {target}\n", line.comment))
        .collect())
}

fn recent(set: &str, direction: Direction, is_inside: bool) -> String {
    let (verb, end) = match (direction, is_inside) {
        (Direction::FromDevice, true) => ("--update", "--rdest"),
        (Direction::FromDevice, false) => ("! --rcheck", "--rdest"),
        (Direction::ToDevice, true) => ("--rcheck", "--rsource"),
        (Direction::ToDevice, false) => ("! --rcheck", "--rsource"),
    };
    format!("-m recent {verb} --seconds {BINDING_SECONDS} --name {set} {end}")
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
            let burst = burst.map_or(amount, u64::from).min(MAX_BURST);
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
    let name = fingerprint([chain, &rate]) >> 16;
    format!(" -m hashlimit --hashlimit-above {rate} --hashlimit-htable-size 1 --hashlimit-name lmn{name:012x}")
}
