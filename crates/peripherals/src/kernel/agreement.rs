//! The parsers in `kernel/parse` agree with this crate's on seeded random input, and stay within their buffers.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::Record;
use crate::layout::{self as at, Presence};
use crate::replay::bluetooth::{advert_length, commands};
use crate::usb::{hid, validity};

/// A line for `selftest.c`, and the answer that it must give.
type Case = (String, String);

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn case(letter: char, first: &[u8], second: &[u8], answer: String) -> Case {
    (format!("{letter} {} {}\n", hex(first), hex(second)), answer)
}

/// Asserts that the C parsers give the expected answer to each case, and returns the answers.
fn assert_agree(make: fn(&mut Rng) -> Case) -> Vec<String> {
    let count = if std::env::var_os("LIMEN_FULL").is_some() { 1_000_000 } else { 30_000 };
    let (questions, expected): (Vec<_>, Vec<_>) = (0..count).map(|seed| make(&mut Rng::with_seed(seed))).unzip();
    let kernel = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../kernel");
    let directory = tempfile::tempdir().unwrap();
    let [program, input] = ["selftest", "input"].map(|name| directory.path().join(name));
    let mut build = Command::new("cc");
    build.args("-O1 -Wall -Werror -fsanitize=address,undefined -fno-sanitize-recover=all -Iinclude".split(' '));
    build.args(["selftest", "bluetooth", "descriptors", "report"].map(|name| format!("parse/{name}.c")));
    assert!(build.arg("-o").arg(&program).current_dir(kernel).status().unwrap().success());

    fs::write(&input, questions.concat()).unwrap();
    let output = Command::new(program).stdin(File::open(input).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), expected.len());
    for ((question, expected), answer) in questions.iter().zip(&expected).zip(answers.lines()) {
        assert_eq!(answer, expected, "{question}");
    }
    expected
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Returns mostly small bytes, which make sense as lengths, types and counts.
fn noise(rng: &mut Rng, max_length: usize) -> Vec<u8> {
    (0..rng.usize(..=max_length))
        .map(|_| if rng.u8(..4) == 0 { rng.u8(..) } else { pick(rng, &[0, 0, 1, 2, 4, 5, 9]) })
        .collect()
}

fn damaged(rng: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    for value in noise(rng, 2) {
        let at = rng.usize(..=bytes.len());
        match bytes.get_mut(at) {
            Some(byte) if rng.u8(..8) != 0 => *byte = value,
            _ => bytes.truncate(at),
        }
    }
    bytes
}

fn configuration(rng: &mut Rng, descriptor_type: u8) -> Vec<u8> {
    let interfaces = rng.u8(..4);
    let mut bytes = vec![9, descriptor_type, 0, 0, interfaces, 1, 0, 0x80, 50];
    for number in 0..interfaces {
        let endpoints = rng.u8(..3);
        bytes.extend([9, 4, number, 0, endpoints, pick(rng, &[3, 8]), 0, 0, 0]);
        bytes.extend(pick::<&[u8]>(
            rng,
            &[b"", b"\x09\x21\0\0\0\x01\x22\0\0", b"\x08\x0b\0\0\0\0\0\0", b"\x05\x21\0\0\0"],
        ));
        for _ in 0..endpoints {
            bytes.extend([7, 5, pick(rng, &[1, 2, 0x81, 0x8f]), 2, 64, 0, 0]);
        }
    }
    bytes[2] = bytes.len() as u8;
    bytes
}

fn report_descriptor(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = b"\x05\x07\x25\x7f\x75\x04\x95\x08".to_vec();
    for _ in 0..rng.usize(..24) {
        let (tag, value): (u8, u32) = match rng.u8(..40) {
            0..3 => (0x04, pick(rng, &[7, 7, 9, 0xffff])),
            3..6 => (pick(rng, &[0x14, 0x24]), pick(rng, &[0, 1, 0x7f, 0xff, 0x8000, u32::MAX])),
            6..10 => (pick(rng, &[0x74, 0x94]), pick(rng, &[0, 1, 3, 8, 32, 33, 256, 12_288])),
            10 => (0x84, rng.u32(1..3)),
            11..29 => (pick(rng, &[0x08, 0x18, 0x28]), pick(rng, &[0, 4, 9, 0xe0, 0x1ff, 0xfffe, 0x7_0005, u32::MAX])),
            29 => (pick(rng, &[0xa4, 0xa4, 0xb4, 0xa0, 0xc0, 0x90, 0xfc]), 0),
            _ => (0x80, pick(rng, &[0, 0, 1, 2, 2])),
        };
        let size = pick(rng, &[0, 1, 1, 1, 1, 2, 3]);
        bytes.push(tag | size);
        let length = if size == 3 { 4 } else { usize::from(size) };
        bytes.extend(&value.to_le_bytes()[..length]);
    }
    bytes
}

#[test]
fn on_whether_a_reply_is_valid() {
    let answers = assert_agree(|rng| {
        let descriptor_type = pick(rng, &[1, 2, 2, 2, 2, 3, 6, 7, 15, 0x22]);
        let whole = match descriptor_type {
            1 => vec![18, 1, 0, 2, 0, 0, 0, pick(rng, &[8, 16, 64]), 1, 2, 3, 4, 0, 1, 0, 0, 0, 1],
            3 | 6 => vec![10, descriptor_type, 0, 0, 0, 0, 0, 0, 0, 0],
            0x22 => report_descriptor(rng),
            _ => configuration(rng, descriptor_type),
        };
        let size = whole.len();
        let any = rng.usize(..20);
        let asked = pick(rng, &[size, size, 255, any]);
        let mut recipient = if descriptor_type == 0x22 { 1 } else { 0 };
        if rng.u8(..16) == 0 {
            recipient += 1;
        }
        let setup = [0x80 + recipient, pick(rng, &[6, 6, 6, 6, 6, 0, 8, 10]), 0, descriptor_type, 0, 0, asked as u8, 0];
        let sent = if rng.u8(..16) == 0 { any } else { asked }.min(size);
        let data = damaged(rng, whole[..sent].to_vec());
        case('v', &setup, &data, u8::from(validity::reply(&setup, &data).is_ok()).to_string())
    });
    let valid = answers.iter().filter(|&answer| answer == "1").count();
    assert!((answers.len() / 5..answers.len() * 4 / 5).contains(&valid), "{valid}");
}

#[test]
fn on_what_is_active_in_a_report() {
    let answers = assert_agree(|rng| {
        let whole = report_descriptor(rng);
        let descriptor = damaged(rng, whole);
        let data = noise(rng, 40);
        let answer = hid::Layout::parse(&descriptor).map(|layout| {
            let report = layout.read(&data);
            let mut record = Record::default();
            record.set_members(at::KEYS, &report.keys);
            record.set_list(at::HAS_USAGES, at::USAGES, report.others);
            let usages =
                if record.presence(at::HAS_USAGES) == Presence::Present { record.slot(at::USAGES) } else { &[] };
            format!("{} {}{}", report.number, hex(record.slot(at::KEYS)), hex(usages))
        });
        case('h', &descriptor, &data, answer.unwrap_or_else(|| "unreadable".into()))
    });
    assert!(answers.iter().collect::<HashSet<_>>().len() > 1000);
}

#[test]
fn on_advertisements_and_signalling_commands() {
    let answers = assert_agree(|rng| {
        let whole = [vec![0x3e, 0, 2], noise(rng, 60)].concat();
        let event = damaged(rng, whole);
        let frame = noise(rng, 60);
        let sizes: String = commands(&frame).iter().map(|command| format!(" {}", command.len())).collect();
        case('b', &event, &frame, format!("{}{sizes}", advert_length(&event)))
    });
    assert!(answers.iter().collect::<HashSet<_>>().len() > 1000);
}
