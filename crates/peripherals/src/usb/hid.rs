//! Report descriptors, read as Linux reads them, and what is active in an input report. `keys` says which keys Linux
//! makes of that.

use std::collections::BTreeMap;

use crate::record::little_endian;

/// This limit and the next three are those of Linux's HID parser.
const MAX_DESCRIPTOR_BYTES: usize = 4096;
pub(super) const MAX_USAGES: u32 = 12_288;
const MAX_PUSHED: usize = 4;
const MAX_REPORT_BITS: u32 = 8 * 16_384;
/// Past these two, what Linux does depends on its release and on the transport.
const MAX_SURE_INPUTS: usize = 256;
const MAX_SURE_REPORT_BITS: u32 = 8 * 4095;

pub(super) const KEYBOARD_PAGE: u32 = 7;
const INPUT: u8 = 0x80;
/// What the boot protocol fixes: eight modifiers, a spare byte and six keys.
const BOOT_KEYBOARD: &[u8] = b"\x05\x07\x19\xe0\x29\xe7\x25\x01\x75\x01\x95\x08\x81\x02\x81\x01\x19\x00\x29\xff\x26\xff\x00\x75\x08\x95\x06\x81\x00";

#[derive(Clone, Copy, Default)]
pub(super) struct Globals {
    page: u32,
    pub logical_min: i64,
    pub logical_max: i64,
    pub size: u32,
    pub count: u32,
    pub report: u8,
}

/// What local items have said since the last main item.
#[derive(Default)]
struct Locals {
    usages: Vec<Usages>,
    minimum: u32,
    /// How many sets of alternative usages have been opened. Only the first counts.
    alternatives: u32,
    is_in_a_set: bool,
}

/// Usages from `first` to `last`. A short one has no page of its own.
#[derive(Clone, Copy)]
struct Usages {
    first: u32,
    last: u32,
    is_short: bool,
}

#[derive(Clone)]
pub(super) struct Input {
    pub globals: Globals,
    /// The offset of the first item in bits, after any report number.
    offset: u32,
    /// Each item is the value of one usage. Otherwise each item is the index of a usage.
    pub is_variable: bool,
    /// A value outside the logical range means nothing, where it would otherwise be brought into that range.
    pub has_null_state: bool,
    usages: Vec<Usages>,
}

#[derive(Clone, Default)]
pub struct Layout {
    pub(super) inputs: Vec<Input>,
    is_numbered: bool,
    /// For each main item's tag and report number, the report's bits and how many fields it has.
    reports: BTreeMap<(u8, u8), (u32, usize)>,
    /// A collection is of a kind for which Linux makes an input device.
    pub(super) is_for_input: bool,
    /// Linux would refuse the descriptor unless a driver mended it, or would read it in a way that no device means.
    pub(super) is_doubtful: bool,
}

#[derive(Default)]
pub struct Report {
    pub number: u8,
    /// A bit for each usage of the keyboard page.
    pub keys: [u8; 32],
    pub others: Vec<u32>,
}

impl Layout {
    pub fn boot_keyboard() -> Self {
        Self::parse(BOOT_KEYBOARD).expect("it is well formed")
    }

    pub fn parse(mut descriptor: &[u8]) -> Option<Self> {
        let mut layout = Self::default();
        let mut globals = Globals::default();
        let mut locals = Locals::default();
        let mut pushed = Vec::new();
        let mut depth = 0usize;
        if descriptor.len() > MAX_DESCRIPTOR_BYTES {
            return None;
        }
        while let Some((&prefix, rest)) = descriptor.split_first() {
            let length = match prefix & 3 {
                3 => 4,
                size => usize::from(size),
            };
            let (data, after) = rest.split_at_checked(length)?;
            descriptor = after;
            let (tag, value) = (prefix & 0xfc, little_endian(data) as u32);
            let signed = if data.is_empty() { 0 } else { sign_extend(value, 8 * data.len() as u32) };
            layout.is_doubtful |= tag >= 0xf0 || matches!(tag, 0xc4 | 0xd4 | 0xe4) || (tag == 0x04 && value > 0xffff);
            match tag {
                0xfc => return None,
                0x04 => globals.page = value & 0xffff,
                0x14 => globals.logical_min = signed,
                0x24 => globals.logical_max = if globals.logical_min < 0 { signed } else { value.into() },
                0x74 if value > 256 => return None,
                0x74 => globals.size = value,
                0x84 => globals.report = u8::try_from(value).ok().filter(|&number| number > 0)?,
                0x94 if value > MAX_USAGES => return None,
                0x94 => globals.count = value,
                0xa4 if pushed.len() >= MAX_PUSHED => return None,
                0xa4 => pushed.push(globals),
                0xb4 => globals = pushed.pop()?,
                0x08 | 0x18 | 0x28 | 0xa8 => layout.is_doubtful |= !locals.take(tag, value, length <= 2, globals.page),
                0xa0 => depth += 1,
                0xc0 => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if prefix & 0x0c == 0 {
                layout.take_main_item(tag, value, globals, std::mem::take(&mut locals).settled(globals.page))?;
            }
        }
        layout.is_doubtful |= locals.is_in_a_set;
        (depth == 0).then_some(layout)
    }

    fn take_main_item(&mut self, tag: u8, flags: u32, globals: Globals, usages: Vec<Usages>) -> Option<()> {
        if tag == 0xa0 {
            let is_physical_or_application = flags & 0xff <= 1;
            self.is_for_input |= is_physical_or_application
                && matches!(
                    usages.first().map(|usages| usages.first),
                    Some(0x1_0000..=0x1_0008 | 0x1_000c | 0x1_0080 | 0xc_0001 | 0xd_0002..=0xd_0006)
                );
        }
        if !matches!(tag, INPUT | 0x90 | 0xb0) {
            return Some(());
        }
        let (bits, fields) = self.reports.entry((tag, globals.report)).or_default();
        let offset = *bits;
        *bits = bits.saturating_add(globals.size * globals.count);
        *fields += usize::from(!usages.is_empty());
        let (least, most) = (globals.logical_min as i32, globals.logical_max as i32);
        let is_backwards = if least < 0 { most < least } else { (most as u32) < least as u32 };
        self.is_doubtful |= is_backwards || *bits > MAX_SURE_REPORT_BITS || *fields > MAX_SURE_INPUTS;
        if tag != INPUT {
            return Some(());
        }
        self.is_numbered |= globals.report != 0;
        if flags & 1 == 0 && !usages.is_empty() {
            let (is_variable, has_null_state) = (flags & 2 != 0, flags & 0x40 != 0);
            self.inputs.push(Input { globals, offset, is_variable, has_null_state, usages });
        }
        (*bits <= MAX_REPORT_BITS).then_some(())
    }

    /// Splits an input report into its number and its fields.
    pub(super) fn split<'a>(&self, data: &'a [u8]) -> (u8, &'a [u8]) {
        data.split_first().filter(|_| self.is_numbered).map_or((0, data), |(&number, rest)| (number, rest))
    }

    /// The length of an input report's fields, or `None` if the descriptor has no such report.
    pub(super) fn report_bytes(&self, number: u8) -> Option<usize> {
        self.reports.get(&(INPUT, number)).map(|(bits, _)| bits.div_ceil(8) as usize)
    }

    /// Finds the active usages in an input report. A report that is too short reads as if zeroes followed.
    pub fn read(&self, data: &[u8]) -> Report {
        let (number, data) = self.split(data);
        let mut report = Report { number, ..Report::default() };
        for input in self.inputs.iter().filter(|input| input.globals.report == number) {
            for usage in input.items(data).filter_map(|(index, value)| input.active_usage(index, value)) {
                match (usage >> 16, usage & 0xffff) {
                    (_, 0) => {}
                    (KEYBOARD_PAGE, key @ ..256) => report.keys[key as usize / 8] |= 1 << (key % 8),
                    _ => report.others.push(usage),
                }
            }
        }
        report
    }
}

impl Locals {
    /// Returns false if Linux would refuse the item, or make thousands of usages of it by accident.
    fn take(&mut self, tag: u8, value: u32, is_short: bool, page: u32) -> bool {
        let paged = |usage: u32| if is_short { page << 16 | usage & 0xffff } else { usage };
        let has_room = usage_count(&self.usages) < MAX_USAGES.into();
        match tag {
            0xa8 => {
                let opens = value != 0;
                self.alternatives += u32::from(opens);
                return std::mem::replace(&mut self.is_in_a_set, opens) != opens;
            }
            _ if self.alternatives > 1 => return true,
            0x18 => {
                self.minimum = value;
                return true;
            }
            0x08 => self.usages.push(Usages { first: paged(value), last: paged(value), is_short }),
            _ if value < self.minimum => return false,
            _ => {
                let first = paged(self.minimum);
                let last = first.saturating_add((value - self.minimum).min(MAX_USAGES));
                self.usages.push(Usages { first, last, is_short });
                return has_room && value < u32::MAX - MAX_USAGES;
            }
        }
        has_room
    }

    /// A page that is given after its usages still applies to them.
    fn settled(mut self, page: u32) -> Vec<Usages> {
        let short = self.usages.iter_mut().rev().filter(|usage| usage.is_short);
        for usage in short.take_while(|usage| usage.first >> 16 != page) {
            let first = page << 16 | usage.first & 0xffff;
            usage.last = first.saturating_add(usage.last - usage.first);
            usage.first = first;
        }
        self.usages
    }
}

fn usage_count(usages: &[Usages]) -> i64 {
    usages.iter().map(|usages| i64::from(usages.last - usages.first) + 1).sum()
}

impl Input {
    /// Returns each item's index and value, as far as the report reaches and a little further.
    pub(super) fn items<'a>(&'a self, data: &'a [u8]) -> impl Iterator<Item = (u32, i64)> + 'a {
        let Globals { logical_min, size, count, .. } = self.globals;
        let within = (8 * data.len() as u32).saturating_sub(self.offset).checked_div(size).unwrap_or(0);
        (0..count.min(within + 2)).map(move |index| {
            let value = bits(data, self.offset + index * size, size.min(32));
            (index, if logical_min < 0 && size > 0 { sign_extend(value, size.min(32)) } else { value.into() })
        })
    }

    /// Returns the usage that an item with this value makes active.
    fn active_usage(&self, index: u32, value: i64) -> Option<u32> {
        let Globals { logical_min, logical_max, .. } = self.globals;
        if self.is_variable {
            self.usage(index.into()).filter(|_| value != 0)
        } else if (logical_min..=logical_max).contains(&value) {
            self.usage(value - logical_min)
        } else {
            None
        }
    }

    /// An input has as many usages as items, if need be by repeating its last.
    pub(super) fn usage(&self, index: i64) -> Option<u32> {
        let mut left = index;
        for usages in &self.usages {
            let count = i64::from(usages.last - usages.first) + 1;
            if left < count {
                return Some(usages.first + left as u32);
            }
            left -= count;
        }
        self.usages.last().map(|usages| usages.last).filter(|_| index < self.globals.count.into())
    }
}

fn sign_extend(value: u32, bits: u32) -> i64 {
    i64::from((value << (32 - bits)) as i32 >> (32 - bits))
}

fn bits(data: &[u8], offset: u32, size: u32) -> u32 {
    let from = data.get(offset as usize / 8..).unwrap_or_default();
    (little_endian(&from[..from.len().min(5)]) >> (offset % 8) & ((1 << size) - 1)) as u32
}
