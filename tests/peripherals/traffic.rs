//! Devices and their traffic, made from the specifications.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use limen_capture::{Writer, link};

use crate::harness::{Files, SECOND};

pub const ISOCHRONOUS: u8 = 0;
pub const INTERRUPT: u8 = 1;
pub const CONTROL: u8 = 2;
pub const BULK: u8 = 3;

pub const KEYBOARD: [u8; 3] = [3, 1, 1];
pub const DRIVE: [u8; 3] = [8, 6, 0x50];

/// Report 1 is eight modifiers and six keys. Report 2 is one usage of the consumer page. Report 3 is a bit for each letter.
pub const REPORTS: &[u8] = &[
    0x05, 0x01, 0x09, 0x06, 0xa1, 0x01, 0x85, 1, 0x05, 0x07, 0x19, 0xe0, 0x29, 0xe7, 0x15, 0, 0x25, 1, 0x75, 1, 0x95,
    8, 0x81, 0x02, 0x19, 0, 0x29, 0x65, 0x25, 0x65, 0x75, 8, 0x95, 6, 0x81, 0x00, //
    0x85, 2, 0x05, 0x0c, 0x19, 0, 0x2a, 0xff, 0x03, 0x26, 0xff, 0x03, 0x75, 16, 0x95, 1, 0x81, 0x00, //
    0x85, 3, 0x19, 4, 0x29, 0x23, 0x05, 0x07, 0x25, 1, 0x75, 1, 0x95, 32, 0x81, 0x02, 0xc0,
];

/// Interface `n` has the endpoints `n + 1`, IN and OUT. A UAS interface has four pipes, from endpoint 1 on.
pub fn descriptors(id: (u16, u16), classes: &[[u8; 3]]) -> Vec<u8> {
    let ([a, b], [c, d]) = (id.0.to_le_bytes(), id.1.to_le_bytes());
    let mut body = Vec::new();
    for (class, number) in classes.iter().zip(0..) {
        let is_uas = *class == [8, 6, 0x62];
        let endpoints = if is_uas { vec![1, 0x82, 0x83, 4] } else { vec![0x80 | (number % 15 + 1), number % 15 + 1] };
        body.extend([9, 4, number, 0, endpoints.len() as u8, class[0], class[1], class[2], 0]);
        for (address, pipe) in endpoints.into_iter().zip(1..) {
            body.extend([7, 5, address, 2, 64, 0, 1]);
            body.extend(is_uas.then_some([4, 0x24, pipe, 0]).into_iter().flatten());
        }
    }
    let [low, high] = (9 + body.len() as u16).to_le_bytes();
    [
        &[18, 1, 0, 2, 0, 0, 0, 64, a, b, c, d, 0, 1, 0, 0, 0, 1][..],
        &[9, 2, low, high, classes.len() as u8, 1, 0, 0x80, 50],
        &body,
    ]
    .concat()
}

/// A capture under way. Frames are a millisecond apart, and what adds one returns its number.
pub struct Recording {
    link_type: u32,
    pub frames: Vec<(u64, Vec<u8>)>,
    time: u64,
    /// The USB address that transfers go to.
    pub address: u8,
}

impl Recording {
    pub fn new(link_type: u32) -> Self {
        Self { link_type, frames: Vec::new(), time: 1_798_156_800 * SECOND, address: 1 }
    }

    pub fn usb() -> Self {
        Self::new(link::USB_LINUX_MMAPPED)
    }

    pub fn bluetooth() -> Self {
        Self::new(link::BLUETOOTH_H4_WITH_DIRECTION)
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.time += milliseconds * 1_000_000;
    }

    pub fn frame(&mut self, bytes: Vec<u8>) -> u64 {
        self.wait(1);
        self.frames.push((self.time, bytes));
        self.frames.len() as u64
    }

    pub fn save(&self, files: &Files) -> String {
        let mut writer = Writer::new(Vec::new(), self.link_type).unwrap();
        self.frames.iter().for_each(|(time, frame)| writer.write(*time, frame, frame.len()).unwrap());
        files.write("capture", writer.finish().unwrap())
    }

    fn urb(
        &mut self,
        event: u8,
        (sort, endpoint): (u8, u8),
        setup: Option<[u8; 8]>,
        length: usize,
        data: &[u8],
    ) -> u64 {
        let flags = [if setup.is_some() { 0 } else { b'-' }, if data.is_empty() { b'<' } else { 0 }];
        let status: i32 = if event == b'S' { -115 } else { 0 };
        let packets = u32::from(sort == ISOCHRONOUS).to_le_bytes();
        let listed = vec![0; 16 * usize::from(packets[0])];
        let lengths = [length, listed.len() + data.len()].map(|length| (length as u32).to_le_bytes()).concat();
        let setup = setup.map_or([[0; 4], packets].concat(), Vec::from);
        let start =
            [&[endpoint; 8][..], &[event, sort, endpoint, self.address, 1, 0], &flags, &[0; 12], &status.to_le_bytes()]
                .concat();
        self.frame([&start[..], &lengths, &setup, &[0; 12], &packets, &listed, data].concat())
    }

    /// A submission and its completion. The number is that of the one with the data.
    pub fn transfer(&mut self, sort: u8, endpoint: u8, data: &[u8]) -> u64 {
        self.exchange((sort, endpoint), None, data.len(), data)
    }

    pub fn control(&mut self, [sort, request, a, b, c, d]: [u8; 6], asked: usize, data: &[u8]) -> u64 {
        let [low, high] = (asked as u16).to_le_bytes();
        self.exchange((CONTROL, sort & 0x80), Some([sort, request, a, b, c, d, low, high]), asked, data)
    }

    fn exchange(&mut self, pipe: (u8, u8), setup: Option<[u8; 8]>, asked: usize, data: &[u8]) -> u64 {
        let is_in = pipe.1 & 0x80 != 0;
        let submitted = self.urb(b'S', pipe, setup, asked, if is_in { &[] } else { data });
        self.urb(b'C', pipe, None, data.len(), if is_in { data } else { &[] });
        submitted + u64::from(is_in)
    }

    /// Enumerates a device at the next address. Returns the frame that sets its configuration.
    pub fn plug(&mut self, descriptors: &[u8], strings: &[&str]) -> u64 {
        let mut device = descriptors[..18].to_vec();
        (0..strings.len()).for_each(|index| device[14 + index] = index as u8 + 1);
        self.address += 1;
        self.control([0x80, 6, 0, 1, 0, 0], 18, &device);
        self.control([0x80, 6, 0, 2, 0, 0], 9, &descriptors[18..27]);
        self.control([0x80, 6, 0, 2, 0, 0], descriptors.len() - 18, &descriptors[18..]);
        for (string, index) in strings.iter().zip(1..) {
            let units: Vec<u8> = string.encode_utf16().flat_map(u16::to_le_bytes).collect();
            self.control([0x80, 6, index, 3, 9, 4], 255, &[&[units.len() as u8 + 2, 3], &units[..]].concat());
        }
        self.control([0, 9, 1, 0, 0, 0], 0, &[])
    }

    /// A device whose first interface is HID, with [`REPORTS`].
    pub fn plug_input(&mut self, id: (u16, u16), others: &[[u8; 3]]) {
        self.plug(&descriptors(id, &[&[[3, 0, 0]], others].concat()), &[]);
        self.control([0x81, 6, 0, 0x22, 0, 0], REPORTS.len(), REPORTS);
    }

    /// Presses and releases each letter. Returns the frames that press them.
    pub fn type_in(&mut self, text: &str, milliseconds: u64) -> Vec<u64> {
        let mut press = |letter: u8| {
            let pressed = self.transfer(INTERRUPT, 0x81, &[1, 0, letter - b'a' + 4, 0, 0, 0, 0, 0]);
            self.transfer(INTERRUPT, 0x81, &[1, 0, 0, 0, 0, 0, 0, 0]);
            self.wait(milliseconds);
            pressed
        };
        text.bytes().map(&mut press).collect()
    }

    /// A bulk-only command, its data and its status. Returns the frames of the first two.
    pub fn scsi(&mut self, block: &[u8], endpoint: u8, data: &[u8]) -> Vec<u64> {
        let mut wrapper = [
            b"USBC\x01\0\0\0",
            &(data.len() as u32).to_le_bytes()[..],
            &[endpoint & 0x80, 0, block.len() as u8],
            block,
        ]
        .concat();
        wrapper.resize(31, 0);
        let mut frames = vec![self.transfer(BULK, 1, &wrapper)];
        frames.extend((!data.is_empty()).then(|| self.transfer(BULK, endpoint, data)));
        self.transfer(BULK, 0x81, b"USBS\x01\0\0\0\0\0\0\0\0");
        frames
    }

    pub fn hci(&mut self, received: bool, sort: u8, packet: &[u8]) -> u64 {
        self.frame([&[0, 0, 0, received.into(), sort], packet].concat())
    }

    pub fn event(&mut self, code: u8, parameters: &[u8]) -> u64 {
        self.hci(true, 4, &[&[code, parameters.len() as u8], parameters].concat())
    }

    /// Connection 1, to the peer whose address ends in this byte.
    pub fn connect(&mut self, peer: u8) {
        self.event(0x03, &[0, 1, 0, peer, 0, 0, 0, 0, 2, 1, 0]);
    }

    /// A frame on connection 1, in fragments of this size. Returns the last.
    pub fn l2cap(&mut self, received: bool, channel: u16, payload: &[u8], fragment: usize) -> u64 {
        let frame = [&(payload.len() as u16).to_le_bytes(), &channel.to_le_bytes(), payload].concat();
        for (index, part) in frame.chunks(fragment).enumerate() {
            self.hci(
                received,
                2,
                &[&[1, if index == 0 { 0x20 } else { 0x10 }], &(part.len() as u16).to_le_bytes(), part].concat(),
            );
        }
        self.frames.len() as u64
    }
}

/// A signalling command.
pub fn signal(code: u8, data: &[u8]) -> Vec<u8> {
    [&[code, 1], &(data.len() as u16).to_le_bytes(), data].concat()
}
