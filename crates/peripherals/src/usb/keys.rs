//! The keys that Linux makes of an input report. The tests hold this to the kernel, through uhid.
//!
//! Where the report alone does not settle that, it is unreadable. Live, the input layer has the last word instead.

use std::sync::LazyLock;

use super::hid::{Input, KEYBOARD_PAGE, Layout, MAX_USAGES, Report};

const LOGITECH: u16 = 0x046d;
/// An array with this usage in it says nothing of which keys are down.
const ROLL_OVER: u32 = 0x7_0001;

/// The vendors for some of whose USB devices Linux has a driver of its own, which can make keys of anything.
#[rustfmt::skip]
pub const VENDORS_WITH_DRIVERS: &[u16] = &[
    0x0079, 0x0306, 0x03eb, 0x03fc, 0x0403, 0x0408, 0x0419, 0x041e, 0x044f, 0x0458, 0x045b, 0x045e, 0x0461, 0x046a,
    0x046d, 0x046e, 0x047d, 0x047f, 0x0483, 0x0486, 0x048d, 0x04b3, 0x04b4, 0x04d8, 0x04d9, 0x04da, 0x04e7, 0x04f2,
    0x04f3, 0x04fc, 0x050d, 0x0518, 0x0543, 0x054c, 0x0566, 0x056a, 0x056e, 0x057e, 0x058f, 0x0596, 0x05a4, 0x05ac,
    0x0603, 0x060b, 0x062a, 0x06a3, 0x06cb, 0x0738, 0x0755, 0x0757, 0x0766, 0x0810, 0x0925, 0x0926, 0x093a, 0x09da,
    0x0b05, 0x0b0e, 0x0b43, 0x0b8c, 0x0c12, 0x0c16, 0x0c45, 0x0c70, 0x0d8c, 0x0dfc, 0x0e6f, 0x0e8f, 0x0eef, 0x0f30,
    0x0fb8, 0x0fc5, 0x1020, 0x1038, 0x10c4, 0x10f5, 0x1130, 0x11c0, 0x11c2, 0x11ff, 0x1223, 0x1241, 0x1294, 0x12ba,
    0x1345, 0x13ec, 0x1430, 0x145f, 0x146b, 0x1477, 0x14e1, 0x150a, 0x1532, 0x16c0, 0x172f, 0x1770, 0x1784, 0x17ef,
    0x18b1, 0x18d1, 0x1a34, 0x1aad, 0x1ae7, 0x1b1c, 0x1b96, 0x1bad, 0x1d34, 0x1e5e, 0x1e7d, 0x1ea7, 0x1fd2, 0x1ff7,
    0x2006, 0x2087, 0x20a0, 0x20bc, 0x20d6, 0x2133, 0x2179, 0x222a, 0x2247, 0x227d, 0x22d4, 0x22ed, 0x2433, 0x2453,
    0x24b8, 0x2505, 0x256c, 0x258a, 0x25b5, 0x27b8, 0x28bd, 0x28de, 0x3416, 0x346e, 0x3651, 0x3904, 0x5543, 0x6253,
    0x6666, 0x8380,
];

/// Logitech's receivers wrap a paired keyboard's report, which their driver unwraps and reads by this layout.
static PAIRED_KEYBOARD: LazyLock<Layout> = LazyLock::new(|| {
    let modifiers = b"\x05\x01\x09\x06\xa1\x01\x05\x07\x19\xe0\x29\xe7\x25\x01\x75\x01\x95\x08\x81\x02";
    let keys = b"\x19\x00\x29\xff\x26\xff\x00\x75\x08\x95\x06\x81\x00\xc0";
    Layout::parse(&[&modifiers[..], keys].concat()).expect("it is well formed")
});

/// Returns the key that Linux makes of a usage, by its place on the keyboard page. Media keys and buttons are none.
fn key_of(usage: u32) -> Option<u8> {
    Some(match (usage >> 16, usage & 0xffff) {
        (KEYBOARD_PAGE, 0x32) => 0x31,
        (KEYBOARD_PAGE, 0x9c | 0xd8) | (0x0c, 0x26a) => 0x4c,
        (KEYBOARD_PAGE, 0xf3) | (0x0c, 0x226) => 0x78,
        (KEYBOARD_PAGE, 0xf4) | (0x0c, 0x21f) => 0x7e,
        (KEYBOARD_PAGE, key @ (4..=0x7e | 0x85 | 0x87..=0x8c | 0x90..=0x94 | 0xb6 | 0xb7 | 0xe0..=0xe7)) => key as u8,
        // Linux minds only the low byte of a system control.
        (0x01, control) => match control & 0xff {
            0x81 => 0x66,
            0x87 => 0x75,
            0x8a => 0x4f,
            0x8b => 0x50,
            0x8c => 0x52,
            0x8d => 0x51,
            _ => return None,
        },
        (0x0c, control) => match control {
            0x30 => 0x66,
            0x42 => 0x52,
            0x43 => 0x51,
            0x44 => 0x50,
            0x45 => 0x4f,
            0x46 => 0x29,
            0x47 => 0x57,
            0x48 => 0x56,
            0x84 => 0x28,
            0x95 | 0x1a6 => 0x75,
            0xb1 => 0x48,
            0x202 => 0x74,
            0x209 => 0x76,
            0x21a => 0x7a,
            0x21b => 0x7c,
            0x21c => 0x7b,
            0x21d => 0x7d,
            0x269 => 0x49,
            _ => return None,
        },
        _ => return None,
    })
}

/// Returns the usages that Linux takes an input to press, or `None` if that depends on the report before.
fn pressed_usages(input: &Input, data: &[u8]) -> Option<Vec<u32>> {
    // Linux keeps all of these in signed words.
    let (least, most) = (input.globals.logical_min as i32, input.globals.logical_max as i32);
    let items = input.items(data).map(|(index, value)| (index, value as i32));
    if input.is_variable {
        let is_set = |value: i32| match value {
            _ if least >= most => value != 0,
            _ if input.has_null_state && !(least..=most).contains(&value) => false,
            _ => value.clamp(least, most) != 0,
        };
        let mut usages: Vec<_> =
            items.filter(|item| is_set(item.1)).filter_map(|(index, _)| input.usage(index.into())).collect();
        // Items of no width are all zero, and `items` gives only the first of them.
        if input.globals.size == 0 && is_set(0) {
            usages.extend((0..input.globals.count).filter_map(|index| input.usage(index.into())));
        }
        return Some(usages);
    }
    let usage = |value: i32| {
        let index = i64::from(value) - i64::from(least);
        ((least..=most).contains(&value) && index < MAX_USAGES.into()).then(|| input.usage(index)).flatten()
    };
    let found: Vec<_> = items.filter_map(|(_, value)| Some((value, usage(value)?))).collect();
    if found.iter().any(|&(_, usage)| usage == ROLL_OVER) {
        return Some(Vec::new());
    }
    // Linux starts out as if the last report had been all zeroes.
    let is_ambiguous = found.iter().any(|&(value, usage)| value == 0 && key_of(usage).is_some());
    (!is_ambiguous).then(|| found.into_iter().map(|(_, usage)| usage).collect())
}

/// Reads a report as Linux's generic driver does.
fn read_generic(layout: &Layout, data: &[u8]) -> Option<Report> {
    let mut report = layout.read(data);
    let (number, fields) = layout.split(data);
    // What is on the keyboard page and is no key to Linux stays, as the modules see it in the transfer.
    for usage in (0..256).filter(|usage| key_of(KEYBOARD_PAGE << 16 | usage).is_some()) {
        report.keys[usage as usize / 8] &= !(1 << (usage % 8));
    }
    let mut has_keys = false;
    for input in layout.inputs.iter().filter(|input| input.globals.report == number) {
        for usage in pressed_usages(input, fields)? {
            let Some(key) = key_of(usage) else { continue };
            let alias = (usage >> 16 == KEYBOARD_PAGE).then_some(usage as u8);
            for key in alias.into_iter().chain([key]) {
                report.keys[usize::from(key / 8)] |= 1 << (key % 8);
            }
            has_keys = true;
        }
    }
    // Some kernels pad a short report, and some drop it. A quirk can make an input device of any collection.
    let is_sure = layout.is_for_input && layout.report_bytes(number).is_some_and(|bytes| bytes <= fields.len());
    let is_short_and_clamped = |input: &Input| {
        input.globals.report == number && input.is_variable && input.globals.logical_min > 0 && !is_sure
    };
    let is_unreadable = layout.is_doubtful || (has_keys && !is_sure) || layout.inputs.iter().any(is_short_and_clamped);
    (!is_unreadable).then_some(report)
}

/// Reads an input report of the device with this vendor and product. Returns `None` if it is unreadable.
pub fn read(layout: &Layout, (vendor, product): (u16, u16), data: &[u8]) -> Option<Report> {
    let is_receiver = vendor == LOGITECH && matches!(product >> 8, 0xc5 | 0xc7);
    match *data {
        // Each paired keyboard has keys of its own down.
        [0x20 | 0x21, paired, 1, ref keys @ ..] if is_receiver && keys.len() >= 7 => {
            return Some(Report { number: 0x80 | paired, ..read_generic(&PAIRED_KEYBOARD, keys)? });
        }
        // A paired mouse, and the receiver's own news.
        [0x20 | 0x21, _, 2 | 0x40.., ..] if is_receiver => return read_generic(layout, data),
        _ => {}
    }
    let report = read_generic(layout, data)?;
    let is_standard = |usage: &u32| matches!(usage >> 16, 0x01 | 0x02 | 0x06..=0x09 | 0x0b..=0x0d);
    let is_plain = layout.report_bytes(report.number).is_some() && report.others.iter().all(is_standard);
    (is_plain || !VENDORS_WITH_DRIVERS.contains(&vendor)).then_some(report)
}

/// Returns `hid.keys` as `test` finds it in a report, or `None` if that is unreadable.
pub fn keys_in(descriptor: &[u8], id: (u16, u16), report: &[u8]) -> Option<Vec<u8>> {
    let keys = read(&Layout::parse(descriptor)?, id, report)?.keys;
    Some((0..=255).filter(|&key: &u8| keys[usize::from(key / 8)] >> (key % 8) & 1 == 1).collect())
}
