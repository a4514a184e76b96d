//! The record, in C.

use sha2::{Digest, Sha256};

use super::KINDS;
use crate::layout::{self as at, Presence, SLOTS, Slot};

/// Returns a digest of the record's layout, which reveals a module that was built for another layout.
pub fn fingerprint() -> u32 {
    let digest = Sha256::digest(format!("{} {}", at::VERSION, members()));
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}

/// Returns the text of `kernel/include/limen/record.h`.
pub fn header() -> String {
    let upper = |name: &str| name.to_uppercase();
    let kinds = KINDS.map(|kind| format!("\tLIMEN_KIND_{} = {},\n", upper(kind.name()), kind as u8)).concat();
    let presences = [Presence::Absent, Presence::Present, Presence::Unreadable]
        .map(|presence| format!("\tLIMEN_{} = {},\n", upper(&format!("{presence:?}")), presence as u8))
        .concat();
    let states = SLOTS.iter().filter(|(name, _)| name.starts_with("HAS_"));
    let states: String = states.map(|(name, _)| format!(" \\\n\tapply({})", name.to_lowercase())).collect();
    format!(
        "/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * What a hook tells programs about one event. Generated from
 * crates/peripherals/src/layout.rs by the tests, with LIMEN_UPDATE=1.
 *
 * A member named has_* says whether those after it are there. Members that an
 * event's kind lacks, and bytes past a count, hold leftovers.
 */
#ifndef LIMEN_RECORD_H
#define LIMEN_RECORD_H

#include <linux/types.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error \"The record is little-endian\"
#endif

#define LIMEN_RECORD_FINGERPRINT {:#010x}
#define LIMEN_LIST_ITEMS {}
#define LIMEN_VARIABLES {}

enum limen_kind {{
{kinds}}};

enum limen_presence {{
{presences}}};

typedef __s64 limen_s64 __attribute__((aligned(4)));

/* Spare places repeat the first item. */
struct limen_list {{
\t__u32 count;
\t__u32 items[LIMEN_LIST_ITEMS];
}};

struct limen_set {{
\t__u32 count;
\t__u8 bits[32];
}};

struct limen_record {{
{}}};

_Static_assert(sizeof(struct limen_record) == {}, \"the record has no hidden padding\");

#define LIMEN_EACH_PRESENCE(apply){states}

#endif
",
        fingerprint(),
        at::LIST_ITEMS,
        at::VARIABLES,
        members(),
        at::SIZE.next_multiple_of(4),
    )
}

fn members() -> String {
    let mut end = 0;
    let line = |&(name, slot): &(&str, Slot)| {
        let gap = slot.at - std::mem::replace(&mut end, slot.end());
        let padding = if gap == 0 { String::new() } else { format!("\t__u8 before_{}[{gap}];\n", slot.at) };
        format!("{padding}\t{};\n", member(&name.to_lowercase(), slot))
    };
    SLOTS.iter().map(line).collect()
}

fn member(name: &str, slot: Slot) -> String {
    match slot {
        at::DEVICE | at::PEER | at::OWN | at::FLAGS => format!("__u8 {name}[{}]", slot.size),
        at::COUNTERS => format!("__u32 {name}[LIMEN_VARIABLES]"),
        at::CENSUSES => format!("__u16 {name}[LIMEN_VARIABLES]"),
        at::INTERFACES | at::USAGES => format!("struct limen_list {name}"),
        at::KEYS | at::PRESSED => format!("struct limen_set {name}"),
        Slot { size: size @ (1 | 2 | 4), .. } => format!("__u{} {name}", 8 * size),
        Slot { size: 8, .. } => format!("limen_s64 {name}"),
        Slot { size, .. } => format!("struct {{ __u32 count; __u8 bytes[{}]; }} {name}", size - 4),
    }
}
