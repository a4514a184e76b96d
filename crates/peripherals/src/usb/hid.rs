//! Report descriptors, read as Linux reads them, and what is active in an input report.

use crate::record::little_endian;

/// This limit and the next three are those of Linux's HID parser.
const MAX_DESCRIPTOR_BYTES: usize = 4096;
const MAX_USAGES: u32 = 12_288;
const MAX_PUSHED: usize = 4;
const MAX_REPORT_BITS: u32 = 8 * 16_384;

const KEYBOARD_PAGE: u32 = 7;
/// What the boot protocol fixes: eight modifiers, a spare byte and six keys.
const BOOT_KEYBOARD: &[u8] = b"\x05\x07\x19\xe0\x29\xe7\x25\x01\x75\x01\x95\x08\x81\x02\x81\x01\x19\x00\x29\xff\x26\xff\x00\x75\x08\x95\x06\x81\x00";

#[derive(Clone, Copy, Default)]
struct Globals {
    page: u32,
    logical_min: i64,
    logical_max: i64,
    size: u32,
    count: u32,
    report: u8,
}

/// Usages from `first` to `last`. A short one has no page of its own.
#[derive(Clone, Copy)]
struct Usages {
    first: u32,
    last: u32,
    is_short: bool,
}

#[derive(Clone)]
struct Input {
    globals: Globals,
    /// The offset of the first item in bits, after any report number.
    offset: u32,
    /// Each item is the value of one usage. Otherwise each item is the index of a usage.
    is_variable: bool,
    usages: Vec<Usages>,
}

#[derive(Clone, Default)]
pub struct Layout {
    inputs: Vec<Input>,
    is_numbered: bool,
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
        let mut pushed = Vec::new();
        let mut usages = Vec::new();
        let mut first = 0;
        let mut depth = 0usize;
        let mut offsets = [0u32; 256];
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
            let value = little_endian(data) as u32;
            let is_short = data.len() <= 2;
            let signed = if data.is_empty() { 0 } else { sign_extend(value, 8 * data.len() as u32) };
            let paged = |usage: u32| if is_short { globals.page << 16 | usage & 0xffff } else { usage };
            match prefix & 0xfc {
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
                0x08 => usages.push(Usages { first: paged(value), last: paged(value), is_short }),
                0x18 => first = value,
                0x28 if first <= value => usages.push(Usages {
                    first: paged(first),
                    last: paged(first) + (value - first).min(MAX_USAGES).min(!paged(first)),
                    is_short,
                }),
                0xa0 => depth += 1,
                0xc0 => depth = depth.checked_sub(1)?,
                0x80 => {
                    let offset = &mut offsets[usize::from(globals.report)];
                    layout.add(globals, *offset, value, std::mem::take(&mut usages));
                    *offset += globals.size * globals.count;
                    if *offset > MAX_REPORT_BITS {
                        return None;
                    }
                }
                _ => {}
            }
            if prefix & 0x0c == 0 {
                usages = Vec::new();
                first = 0;
            }
        }
        (depth == 0).then_some(layout)
    }

    fn add(&mut self, globals: Globals, offset: u32, flags: u32, mut usages: Vec<Usages>) {
        // A page that is given after its usages still applies to them.
        for usage in
            usages.iter_mut().rev().filter(|usage| usage.is_short).take_while(|usage| usage.first >> 16 != globals.page)
        {
            let first = globals.page << 16 | usage.first & 0xffff;
            usage.last = first.saturating_add(usage.last - usage.first);
            usage.first = first;
        }
        self.is_numbered |= globals.report != 0;
        if flags & 1 == 0 && !usages.is_empty() {
            self.inputs.push(Input { globals, offset, is_variable: flags & 2 != 0, usages });
        }
    }

    /// Finds the active usages in an input report. A report that is too short reads as if zeroes followed.
    pub fn read(&self, data: &[u8]) -> Report {
        let (number, data) = if self.is_numbered {
            data.split_first().map_or((0, data), |(&number, rest)| (number, rest))
        } else {
            (0, data)
        };
        let mut report = Report { number, ..Report::default() };
        for input in self.inputs.iter().filter(|input| input.globals.report == number) {
            let Globals { size, count, .. } = input.globals;
            let within = (8 * data.len() as u32).saturating_sub(input.offset).checked_div(size).unwrap_or(0);
            for usage in (0..count.min(within + 2))
                .filter_map(|index| input.usage(index, bits(data, input.offset + index * size, size.min(32))))
            {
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

impl Input {
    /// Returns the usage that an item with this value makes active.
    fn usage(&self, index: u32, value: u32) -> Option<u32> {
        let Globals { logical_min, logical_max, size, .. } = self.globals;
        if self.is_variable {
            if value == 0 {
                return None;
            }
            return self.nth(index.into()).or(self.usages.last().map(|usages| usages.last));
        }
        let value = if logical_min < 0 && size > 0 { sign_extend(value, size.min(32)) } else { value.into() };
        if (logical_min..=logical_max).contains(&value) { self.nth(value - logical_min) } else { None }
    }

    fn nth(&self, mut index: i64) -> Option<u32> {
        for usages in &self.usages {
            let count = i64::from(usages.last - usages.first) + 1;
            if index < count {
                return Some(usages.first + index as u32);
            }
            index -= count;
        }
        None
    }
}

fn sign_extend(value: u32, bits: u32) -> i64 {
    i64::from((value << (32 - bits)) as i32 >> (32 - bits))
}

fn bits(data: &[u8], offset: u32, size: u32) -> u32 {
    let from = data.get(offset as usize / 8..).unwrap_or_default();
    (little_endian(&from[..from.len().min(5)]) >> (offset % 8) & ((1 << size) - 1)) as u32
}
