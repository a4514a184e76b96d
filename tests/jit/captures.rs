//! `limen filter`.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use limen_capture::{Capture, Error, link};
use serde_json::json;

use crate::harness::*;

const RAW_IP: u32 = 101;
const ARP: &str = "4\n40 0 0 12\n21 0 1 2054\n6 0 0 262144\n6 0 0 0\n";

/// Each frame's microseconds, link type, length and bytes.
fn frames(path: &str) -> Vec<(u64, u32, u32, Vec<u8>)> {
    let mut frames = Vec::new();
    let ending = Capture::open(Path::new(path)).unwrap().read::<Error>(&|_| (), |frame| {
        frames.push((frame.time / 1_000, frame.link_type, frame.length, frame.data.to_vec()));
        Ok(())
    });
    assert_eq!(ending.unwrap(), None);
    frames
}

fn three_frames(files: &Files) -> String {
    let frame = |kind: [u8; 2]| [&[0xff; 12][..], &kind, &[0; 46]].concat();
    files.write("in.pcap", pcap(link::ETHERNET, &[frame([8, 0]), frame([8, 6]), vec![0xff; 13]]))
}

#[test]
fn it_selects_the_same_frames_as_tcpdump_for_fifty_expressions() {
    let Some(corpus) = corpus_of("network").filter(|_| have_tools(&["tcpdump"])) else { return };
    let is_capture = |path: &String| path.ends_with(".pcap") || path.ends_with(".pcapng");
    let captures: Vec<_> =
        files_under(&corpus).iter().map(|path| path.display().to_string()).filter(is_capture).collect();
    let (files, expressions) = (Files::new(), include_str!("expressions.txt").lines());
    let (ours, all) = (files.path("ours"), captures.iter().map(|capture| frames(capture).len()).sum());
    assert_eq!(expressions.clone().count(), 50);
    for (expression, mode) in expressions.zip([&[][..], &[], &["--blind"], &[], &["--interpret"]].into_iter().cycle()) {
        let mut matched = 0;
        for capture in &captures {
            let program = files.write("program", tool("tcpdump", &["-r", capture, "-ddd", expression]));
            limen(&[&["filter", &program, capture, "-o", &ours], mode].concat()).exits(0);
            let theirs = Command::new("tcpdump").args(["-r", capture, "-w", "-", expression]).output().unwrap().stdout;
            let theirs = frames(&files.write("theirs", theirs));
            assert!(frames(&ours) == theirs, "`{expression}` on {capture}");
            if capture == &captures[0] || count(0, 1) == 1 {
                limen(&["filter", expression, capture, "-o", &ours]).exits(0);
                assert!(frames(&ours) == theirs, "`{expression}` itself, on {capture}");
            }
            matched += theirs.len();
        }
        assert!((1..all).contains(&matched), "`{expression}` tells nothing apart: {matched}");
    }
}

#[test]
fn a_program_reads_the_same_however_it_was_printed_or_saved() {
    let files = Files::new();
    let (capture, output) = (three_frames(&files), files.path("out.pcap"));
    let texts = [
        ARP.into(),
        format!("\u{feff}# ARP\r\n{}\r\n", ARP.replace('\n', " \r\n").replace(' ', "\t")),
        ARP.replace('\n', "\r"),
        ARP.trim().replace('\n', ","),
        format!("\"{}\"", ARP.replace('\n', ",")),
        "{ 0x28, 0, 0, 0x0000000c },\n{ 0X15, 0, 1, 0X806 },\n{ 0x6, 0, 0, -1 },\n{ 0x6, 0, 0, 0x00000000 },\n".into(),
    ];
    let utf16 = format!("\u{feff}{ARP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for program in texts.map(String::into_bytes).into_iter().chain([utf16, limen_jit::parse(ARP).unwrap()]) {
        limen(&["filter", &files.write("program", program), &capture, "-o", &output])
            .exits(0)
            .says("1 of 3 frames matched");
        assert_eq!(frames(&output), frames(&capture)[1..2]);
    }
}

#[test]
fn it_works_in_pipes_in_place_and_on_a_capture_that_was_cut_short() {
    let files = Files::new();
    let (capture, program) = (three_frames(&files), files.write("program", ARP));
    let mut piped = Command::new(LIMEN);
    piped.args(["filter", "-", &capture, "-o", "-"]).stdin(Stdio::from(fs::File::open(&program).unwrap()));
    assert_eq!(frames(&files.write("piped", piped.output().unwrap().stdout)), frames(&capture)[1..2]);

    let whole = fs::read(&capture).unwrap();
    let cut = limen(&["filter", &program, &files.write("cut", &whole[..whole.len() - 1]), "--json"]).exits(0);
    assert_eq!(
        cut.says("truncated after frame 2").json(),
        json!({ "frames": 2, "matched": 1, "truncated": true, "engine": "native" })
    );

    limen(&["filter", &program, &files.write("empty", &whole[..24]), "-o", &files.path("none")]).exits(0);
    assert!(frames(&files.path("none")).is_empty());
}

#[test]
fn it_says_when_it_interprets_and_when_a_program_needs_the_kernel() {
    let files = Files::new();
    let (capture, program) = (three_frames(&files), files.write("program", ARP));
    let policy = files.write("policy", "policy syscalls\ndefault allow\nerrno EPERM mprotect if arg2 & PROT_EXEC\n");
    let confined = limen(&["run", &policy, "--", LIMEN, "filter", &program, &capture]).exits(0);
    confined.says("using the proved interpreter, since executable memory was refused").says("1 of 3");
    let live = files.write("live", "2\n48 0 0 4294963248\n6 0 0 1\n");
    limen(&["filter", &live, &capture])
        .exits(0)
        .says("instruction 0 loads what only a live kernel knows")
        .says("0 of 3");
}

#[test]
fn bad_input_is_refused_with_its_place_and_leaves_the_output_alone() {
    let files = Files::new();
    let (capture, output) = (three_frames(&files), files.write("out", "old"));
    let long = format!("4097\n{}", "6 0 0 0\n".repeat(4097));
    let cases: [(&[u8], &str); 10] = [
        (b"", "line 1: there are no instructions"),
        (b"3\n6 0 0 1\n", "line 1: the count of instructions is 3, but 1 follow"),
        (b"2\n40 0 12\n6 0 0 1\n", "line 2: an instruction is four numbers"),
        (b"1\n6 0 256 1\n", "line 2: an opcode is at most 65535, and a jump at most 255"),
        (b"1\n6 0 0 4294967296\n", "line 2: `4294967296` is not a number of 32 bits"),
        (b"(000) ldh [12]\n", "tcpdump -r CAPTURE -ddd"),
        (b"2\n52 0 0 0\n22 0 0 0\n", "instruction 0 divides by zero"),
        (b"\x06\0\0\0\0\0\0", "its length is not from 1 to 4096 instructions"),
        (long.as_bytes(), "its length is not from 1 to 4096 instructions"),
        (&[b' '; 2 << 20], "past the limit of 1 MiB"),
    ];
    for (program, message) in cases {
        limen(&["filter", &files.write("program", program), &capture, "-o", &output]).exits(2).says(message);
    }
    let program = files.write("program", ARP);
    limen(&["filter", &program, &program, "-o", &output]).exits(2).says("is not a pcap");
    assert_eq!(fs::read(&output).unwrap(), b"old");
}

#[test]
fn an_expression_suits_the_link_type_and_a_pipes_frames_come_out_as_they_come() {
    let files = Files::new();
    let packet = |protocol| [&[0x45, 0, 0, 20, 0, 0, 0, 0, 64, protocol][..], &[0; 10]].concat();
    let capture = pcap(RAW_IP, &[packet(17), packet(6), packet(17)]);
    limen(&["filter", "udp", &files.write("raw", &capture)]).exits(0).says("2 of 3 frames");
    limen(&["filter", "ether host 2:0:0:0:0:1", &files.path("raw")]).exits(2).says("there is no file").says("libpcap");

    let mut command = Command::new(LIMEN);
    let mut child =
        command.args(["filter", "udp", "-", "-o", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (header, record) = (24, 36);
    for (part, expected) in
        [(&capture[..header + record + 5], header + record), (&capture[header + record + 5..], record)]
    {
        input.write_all(part).unwrap();
        let mut passed = vec![0; expected];
        output.read_exact(&mut passed).unwrap();
        assert!(passed.ends_with(&packet(17)));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
