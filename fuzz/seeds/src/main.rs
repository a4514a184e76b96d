//! Writes the binary inputs that each target starts from, into a directory for each under the one given.

mod captures;
mod messages;
#[path = "../../../tests/peripherals/traffic.rs"]
mod traffic;

use harness::Files;
use limen_capture::link;
use traffic::*;

/// What `traffic` needs of the tests' harness.
mod harness {
    use std::cell::Cell;
    use std::fs;
    use std::path::PathBuf;

    pub const SECOND: u64 = 1_000_000_000;

    pub struct Files(PathBuf, Cell<usize>);

    impl Files {
        pub fn of(target: &str) -> Self {
            Self(PathBuf::from(std::env::args_os().nth(1).expect("a directory")).join(target), Cell::new(0))
        }

        pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
            let path = self.0.join(format!("{name}-{}", self.1.replace(self.1.get() + 1)));
            fs::create_dir_all(&self.0).and_then(|()| fs::write(&path, content)).expect("a seed is written");
            path.display().to_string()
        }
    }
}

fn main() {
    for (target, seeds) in [
        ("bpf", programs()),
        ("captures", captures::all()),
        ("dhcp", messages::dhcp()),
        ("dns", messages::dns()),
        ("lldp", vec![messages::LLDP.into()]),
        ("modules", for_modules()),
    ] {
        let files = Files::of(target);
        seeds.iter().for_each(|seed| drop(files.write("seed", seed)));
    }
    let files = Files::of("descriptors");
    files.write("device", descriptors((0x1209, 1), &[KEYBOARD, DRIVE, UAS]));
    recordings().iter().for_each(|recording| drop(recording.save(&files)));
}

const UAS: [u8; 3] = [8, 6, 0x62];
const ADVERTISEMENT: &[u8] = &[2, 2, 0, 0, 1, 2, 3, 4, 5, 6, 1, 0, 0];

/// Each starts with the letter that `targets/bpf.rs` chooses by.
fn programs() -> Vec<Vec<u8>> {
    let classic = |letter, steps: &[(u64, u64, u64, u64)]| {
        let bytes = steps.iter().flat_map(|(code, jt, jf, k)| (code | jt << 16 | jf << 24 | k << 32).to_le_bytes());
        [letter].into_iter().chain(bytes).collect()
    };
    vec![
        classic(
            b'p',
            &[(0x28, 0, 0, 12), (0xb1, 0, 0, 14), (0x02, 0, 0, 1), (0x2d, 0, 1, 0), (0x3c, 0, 0, 0), (0x16, 0, 0, 0)],
        ),
        classic(
            b's',
            &[(0x20, 0, 0, 4), (0x15, 0, 2, 0xc000_003e), (0x20, 0, 0, 0), (0x06, 0, 0, 0x7fff_0000), (0x06, 0, 0, 0)],
        ),
        b"t4\n40 0 0 12\n21 0 1 2054\n6 0 0 262144\n6 0 0 0\n".into(),
        b"t{ 0x28, 0, 0, 0x0000000c },\n{ 0x6, 0, 0, -1 }, # all\n".into(),
        b"d\x02\x08\x1c\0\0\0\x16\0\x07\x10\x14\0\x02\x08\0\0\xff\xff\xff\xff\x0a\0\0\0".into(),
    ]
}

/// As `kernel/parse/fuzz.c` takes them.
fn for_modules() -> Vec<Vec<u8>> {
    let pair = |first: &[u8], second: &[u8]| [&(first.len() as u16).to_le_bytes(), first, second].concat();
    let device = descriptors((0x1209, 1), &[KEYBOARD, UAS]);
    vec![
        pair(&device[..18], &[0x80, 6, 0, 1, 0, 0, 18, 0]),
        pair(&device[18..], &[0x80, 6, 0, 2, 0, 0, 255, 0]),
        pair(REPORTS, &[0x81, 6, 0, 0x22, 0, 0, 255, 0]),
        pair(REPORTS, &[1, 2, 4, 5, 0, 0, 0]),
        pair(&[&[0x3e, 13], ADVERTISEMENT].concat(), &[]),
        pair(&signal(2, &[1, 0, 0x40, 0]).repeat(2), &[]),
    ]
}

fn recordings() -> Vec<Recording> {
    let [mut keyboard, mut drive, mut queued] = [(); 3].map(|()| Recording::usb());
    keyboard.plug_input((0x1209, 1), &[]);
    keyboard.type_in("a", 1);
    drive.plug(&descriptors((0x1209, 2), &[DRIVE]), &["a", "b", "c"]);
    drive.scsi(&[0x2a; 10], 1, &[0; 16]);
    queued.plug(&descriptors((0x1209, 3), &[UAS]), &[]);
    queued.transfer(BULK, 1, &[1; 32]);
    queued.transfer(ISOCHRONOUS, 0x82, &[1; 8]);

    let mut radio = Recording::bluetooth();
    radio.connect(1);
    radio.event(0x3e, ADVERTISEMENT);
    radio.l2cap(true, 1, &signal(2, &[1, 0, 0x40, 0]).repeat(2), 9);
    let [mut monitor, mut windows, mut nfc] = [link::BLUETOOTH_MONITOR, link::USBPCAP, link::NFC].map(Recording::new);
    for (_, frame) in &radio.frames {
        monitor.frame([&[0, 0, 0, if frame[4] == 4 { 3 } else { 5 }], &frame[5..]].concat());
    }
    for (_, frame) in &drive.frames {
        let stage = if frame[14] == 0 { [&[0], &frame[40..48]].concat() } else { vec![3] };
        let pipe = [u8::from(frame[8] == b'C'), 1, 0, frame[11], 0, frame[10], frame[9]];
        windows.frame([&[28, 0][..], &frame[..8], &[0; 6], &pipe, &frame[36..40], &stage, &frame[64..]].concat());
    }
    nfc.frame(vec![0, 3, 0x20, 0, 1, 1]);
    vec![keyboard, drive, queued, radio, monitor, windows, nfc]
}
