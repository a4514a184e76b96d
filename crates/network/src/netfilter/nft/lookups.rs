//! Sealed DNS in nftables.
//!
//! nftables reads a packet only at fixed offsets. To find where labels start, a chain visits each offset in turn, and
//! keeps in the packet's mark how many bytes of the present label are left. Such a chain returns with a mark of 0 if it
//! found a name.

use super::connections::{PORTS, VERSIONS, Version};
use super::{TABLE, chain};
use crate::netfilter::plan::{Plan, aliases_chain};
use crate::netfilter::questions::{MAX_BYTES_AFTER_NAME, MAX_LABEL, Questions, Seal, Template};
use crate::{Mac, Reason};

/// For the names that every site has.
const LOCAL_CHAIN: &str = "limen-in-local";
/// What it does depends on the kernel, which a device's chains do not.
const REFUSAL_CHAIN: &str = "limen-in-refusal";
pub const SHARED_CHAINS: [&str; 2] = [LOCAL_CHAIN, REFUSAL_CHAIN];
pub const REJECT: &str = "reject with icmpx port-unreachable";
/// Where the question starts, counted from the UDP header.
const QUESTION: usize = 20;
/// Older kernels take no greater offset.
const MAX_OFFSET: usize = 255;
const REGISTER_BYTES: usize = 16;
/// How many bytes the `*` of a pattern can stand for, in a policy and in a local domain.
const MAX_WILDCARD_BYTES: usize = 128;
const MAX_LOCAL_BYTES: usize = 64;
/// A mark that never counts down.
const NOT_FOUND: u8 = u8::MAX;

/// The test that the question has this name from a byte on. `None` if that is out of reach.
fn has(name: &Template, start: usize) -> Option<String> {
    let mut tests = Vec::new();
    for (offset, bytes) in (QUESTION + start..).step_by(REGISTER_BYTES).zip(name.0.chunks(REGISTER_BYTES)) {
        if offset > MAX_OFFSET {
            return None;
        }
        let mask: String = bytes.iter().map(|byte| format!("{:02x}", byte.mask)).collect();
        let value: String = bytes.iter().map(|byte| format!("{:02x}", byte.value)).collect();
        tests.push(format!("@th,{},{} & 0x{mask} == 0x{value}", 8 * offset, 8 * bytes.len()));
    }
    tests.push(ends_soon_after(start + name.0.len()));
    Some(tests.join(" "))
}

/// The test of the datagram's length, for a name of so many bytes.
fn ends_soon_after(name: usize) -> String {
    format!("@th,32,16 <= {}", QUESTION + name + MAX_BYTES_AFTER_NAME)
}

fn whole_names(names: &[Template]) -> Vec<String> {
    names.iter().filter_map(|name| has(name, 0)).map(|test| test + " return").collect()
}

fn walk(endings: &[Template], most: usize) -> Vec<String> {
    let mut rules = Vec::new();
    for at in 0..most {
        rules.push(format!("meta mark 0 meta mark set @th,{},8 map @limen-labels", 8 * (QUESTION + at)));
        rules.push("meta mark set meta mark map @limen-countdown".into());
        let tests = endings.iter().filter_map(|ending| has(ending, at + 1));
        rules.extend(tests.map(|test| format!("meta mark 0 {test} return")));
    }
    rules.push(format!("meta mark set {NOT_FOUND}"));
    rules
}

/// The maps of the walk, and [`SHARED_CHAINS`].
pub fn shared(can_reject: bool) -> String {
    let left = |byte: u8| if (1..=MAX_LABEL).contains(&byte) { byte + 1 } else { NOT_FOUND };
    let labels: Vec<_> = (0..=u8::MAX).map(|byte| format!("{byte} : {}", left(byte))).collect();
    let countdown: Vec<_> = (0..=MAX_LABEL).map(|left| format!("{} : {left}", left + 1)).collect();
    let one_label = |length: u8| {
        let end = 1 + usize::from(length);
        format!("@th,{},8 {length} @th,{},8 0 {} return", 8 * QUESTION, 8 * (QUESTION + end), ends_soon_after(end + 1))
    };
    let mut rules: Vec<_> = (1..=MAX_LABEL).map(one_label).collect();
    rules.extend(walk(&Questions::of_any_site().endings, MAX_LOCAL_BYTES));
    format!(
        "  map limen-labels {{ typeof @th,0,8 : meta mark; elements = {{ {} }} }}\n  \
         map limen-countdown {{ type mark : mark; elements = {{ {} }} }}\n{}",
        labels.join(", "),
        countdown.join(", "),
        chain(LOCAL_CHAIN, &rules) + &chain(REFUSAL_CHAIN, &[if can_reject { REJECT } else { "drop" }.into()])
    )
}

/// The set of the ports of queries that have just been refused.
pub fn refused_set(prefix: &str) -> String {
    format!("{prefix}-refused")
}

/// The set and the chains behind [`from_device`].
pub fn chains(plan: &Plan, seal: &Seal) -> String {
    let (prefix, refused, aliases) = (&plan.prefix, refused_set(&plan.prefix), aliases_chain(&plan.prefix));
    let mut text = format!("  set {refused} {{ typeof @th,0,32; flags dynamic, timeout; timeout 1s; size 256; }}\n");
    let mut refusal = vec![format!("counter comment \"guard {}\"", Reason::Query.guard().unwrap_or_default())];
    if !plan.only_monitors {
        refusal.push(format!("update @{refused} {{ @th,0,32 }} jump {REFUSAL_CHAIN}"));
        refusal.push("drop".into());
    }
    text += &chain(&format!("{prefix}-refuse"), &refusal);
    text += &chain(&aliases, &[format!("goto {prefix}-refuse")]);

    let search = |name: &str| [format!("jump {name}"), "meta mark 0 return".into(), "meta mark set 0".into()];
    let mut search_own = |suffix: &str, endings: &[Template], most| {
        if endings.is_empty() {
            return Vec::new();
        }
        text += &chain(&format!("{prefix}-{suffix}"), &walk(endings, most));
        search(&format!("{prefix}-{suffix}")).into()
    };
    let unreadable = [
        "meta l4proto tcp",
        "meta protocol ip ip frag-off & 0x3fff != 0",
        "meta protocol ip6 exthdr frag exists",
        // Anything but a plain query, with one question and at most one more record.
        "@th,80,8 & 0xf8 != 0",
        "@th,96,64 & 0xfffffffffffffffe != 0x0001000000000000",
    ];
    let mut rules: Vec<_> = unreadable.iter().map(|test| format!("{test} goto {prefix}-refuse")).collect();
    rules.extend(whole_names(&seal.own.whole));
    rules.push(format!("meta mark != 0 goto {aliases}"));
    rules.extend(search_own("patterns", &seal.own.endings, MAX_WILDCARD_BYTES));
    for Version { ip, number, .. } in VERSIONS {
        let resolvers = seal.resolvers.iter().filter(|resolver| resolver.is_ipv4() == (number == 4));
        let others: String = resolvers.map(|resolver| format!(" {ip} daddr != {resolver}")).collect();
        rules.push(format!("meta protocol {ip}{others} goto {aliases}"));
    }
    rules.extend(whole_names(&seal.local.whole));
    rules.extend(search_own("domains", &seal.local.endings, MAX_LOCAL_BYTES));
    rules.extend(search(LOCAL_CHAIN));
    rules.push(format!("goto {aliases}"));
    text + &chain(&format!("{prefix}-lookups"), &rules)
}

pub fn from_device(prefix: &str) -> String {
    format!("{PORTS} th dport 53 jump {prefix}-lookups")
}

/// Lets the refusals through, which leave by the device's own port.
pub fn to_device(prefix: &str) -> Vec<String> {
    let rule = |version: Version| {
        format!("{} {} @{} accept", version.port_unreachable(), version.quoted_ports(), refused_set(prefix))
    };
    VERSIONS.map(rule).into()
}

/// Commands that let a sealed device look up these aliases, and no others.
pub fn allow_aliases(device: Mac, names: &[String]) -> String {
    let prefix = crate::netfilter::prefix(Some(device), 0);
    let templates: Vec<_> = names.iter().map(|name| Template::of(name.as_bytes())).collect();
    let mut rules = whole_names(&templates);
    rules.push(format!("goto {prefix}-refuse"));
    let aliases = aliases_chain(&prefix);
    format!("flush chain {TABLE} {aliases}\ntable {TABLE} {{\n{}}}\n", chain(&aliases, &rules))
}
