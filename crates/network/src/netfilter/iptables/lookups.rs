//! Sealed DNS in iptables. `u32` can skip a label by its length, as many times as its tests have room for.

use crate::netfilter::plan::{Plan, aliases_chain};
use crate::netfilter::questions::{Byte, MAX_BYTES_AFTER_NAME, MAX_LABEL, Questions, Seal, Template};
use crate::{Mac, Reason};

/// How many labels the `*` of a pattern can stand for.
const MAX_WILDCARD_LABELS: usize = 4;
const MAX_TESTS_IN_A_MATCH: usize = 10;
const DNS_HEADER_BYTES: usize = 12;

#[derive(Clone, Copy)]
struct Version {
    number: u8,
    /// Holds for a whole UDP datagram with no options or extension headers, which would move the offsets.
    is_plain: &'static str,
    question: usize,
}

const VERSIONS: [Version; 2] = [
    Version { number: 4, is_plain: "0>>24=0x45&&4&0x3fff=0&&6&0xff=17", question: 40 },
    Version { number: 6, is_plain: "4>>8&0xff=17", question: 60 },
];

impl Version {
    /// Where a byte is, counted from the end of the question's first labels.
    fn after(self, labels: usize, byte: usize) -> String {
        let skips: String = (0..labels).map(|label| format!("{}>>24@", self.question + label)).collect();
        format!("{skips}{}", self.question + labels + byte)
    }

    /// The matches for a question that has this name after so many labels.
    fn has(self, labels: usize, name: &[Byte]) -> String {
        let mut tests: Vec<_> =
            (0..labels).map(|label| format!("{}>>24=1:{MAX_LABEL}", self.after(label, 0))).collect();
        for (index, bytes) in name.chunks(4).enumerate() {
            let word = |part: fn(&Byte) -> u8| u32::from_be_bytes([0, 1, 2, 3].map(|at| bytes.get(at).map_or(0, part)));
            let (mask, value) = (word(|byte| byte.mask), word(|byte| byte.value));
            tests.push(format!("{}&{mask:#x}={value:#x}", self.after(labels, 4 * index)));
        }
        tests.chunks(MAX_TESTS_IN_A_MATCH).map(|tests| format!(" -m u32 --u32 {}", tests.join("&&"))).collect()
    }

    fn allow(self, chain: &str, labels: usize, name: &[Byte]) -> String {
        // This word ends with the first byte that is too many, and can be read only if that is there.
        let too_far = self.after(labels, name.len() + MAX_BYTES_AFTER_NAME - 3);
        format!("-{} -A {chain}{} -m u32 ! --u32 {too_far}&0=0 -j RETURN\n", self.number, self.has(labels, name))
    }
}

fn allow(chain: &str, questions: &Questions) -> String {
    let whole = questions.whole.iter().map(|name| (0, name));
    let endings = questions.endings.iter().flat_map(|name| (1..=MAX_WILDCARD_LABELS).map(move |labels| (labels, name)));
    whole
        .chain(endings)
        .flat_map(|(labels, name)| VERSIONS.map(|version| version.allow(chain, labels, &name.0)))
        .collect()
}

pub fn chain_names(prefix: &str) -> [String; 4] {
    [format!("{prefix}-lookups"), format!("{prefix}-local"), aliases_chain(prefix), format!("{prefix}-refuse")]
}

/// The rules of the chains behind [`from_device`].
pub fn rules(plan: &Plan, seal: &Seal) -> String {
    let [lookups, local, aliases, refuse] = chain_names(&plan.prefix);
    let mut text = String::new();
    for Version { number, is_plain, question } in VERSIONS {
        // A plain query, with one question and at most one more record.
        let header = question - DNS_HEADER_BYTES;
        let is_query = format!("{header}&0xf800=0&&{}=0x10000&&{}=0:1", header + 4, header + 8);
        text += &format!("-{number} -A {lookups} -m u32 ! --u32 {is_plain}&&{is_query} -g {refuse}\n");
    }
    text += &allow(&lookups, &seal.own);
    for resolver in &seal.resolvers {
        text += &format!("-{} -A {lookups} -d {resolver} -g {local}\n", if resolver.is_ipv4() { 4 } else { 6 });
    }
    text += &format!("-A {lookups} -g {aliases}\n");

    text.extend(VERSIONS.map(|version| version.allow(&local, 1, &[Byte { value: 0, mask: u8::MAX }])));
    text += &allow(&local, &seal.local);
    text += &allow(&local, &Questions::of_any_site());
    text += &format!("-A {local} -g {aliases}\n-A {aliases} -g {refuse}\n");
    let (guard, target) =
        (Reason::Query.guard().unwrap_or_default(), if plan.only_monitors { "RETURN" } else { "DROP" });
    text + &format!("-A {refuse} -m comment --comment \"guard {guard}\" -j {target}\n")
}

pub fn from_device(prefix: &str, chain: &str) -> String {
    let [lookups, ..] = chain_names(prefix);
    ["udp", "tcp"].map(|protocol| format!("-A {chain} -p {protocol} --dport 53 -j {lookups}\n")).concat()
}

/// Lines for the mangle table that let a sealed device look up these aliases, and no others.
pub fn allow_aliases(device: Mac, names: &[String]) -> String {
    let [_, _, aliases, refuse] = chain_names(&crate::netfilter::prefix(Some(device), 0));
    let whole = names.iter().map(|name| Template::of(name.as_bytes())).collect();
    format!("-F {aliases}\n{}-A {aliases} -g {refuse}\n", allow(&aliases, &Questions { whole, endings: Vec::new() }))
}
