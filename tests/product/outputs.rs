//! No verb destroys its input, or an earlier output.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;

use crate::harness::*;
use crate::maker::{Authority, mud};

/// Runs a line of shell among the files, where `limen` is the program.
fn shell(files: &Files, line: &str) -> Run {
    let script = format!("limen() {{ {LIMEN} \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(files.path("")).env("TMPDIR", files.path("")).output().unwrap().into()
}

fn inputs() -> Files {
    let files = Files::new();
    for directory in ["rules.d", "1-1"] {
        fs::create_dir(files.path(directory)).unwrap();
    }
    fs::copy(example("thermostat.pcap"), files.path("lan.pcap")).unwrap();
    fs::copy(shipped("compute"), files.path("calls")).unwrap();
    fs::copy(repository().join("tests/samples/descriptors/lsusb.txt"), files.path("lsusb")).unwrap();
    files.write("mud.json", mud(&[443]));
    files.write("program", "1\n6 0 0 65535\n");
    files.write("rules.d/10.conf", "allow id 1209:0001");
    files.write("1-1/descriptors", [18, 1, 0, 2, 0, 0, 0, 64, 9, 0x12, 1, 0, 0, 1, 0, 0, 0, 0]);
    fs::set_permissions(files.write("script", "#!/bin/sh\n"), Permissions::from_mode(0o755)).unwrap();
    files
}

#[track_caller]
fn assert_spares(files: &Files, command: &str, input: &str) {
    let before = fs::read(files.path(input)).unwrap();
    shell(files, &format!("ln -f {input} hard && ln -sf {input} soft")).exits(0);
    for name in [input, &format!("rules.d/../{input}"), &files.path(input), "hard", "soft"] {
        shell(files, &command.replace("OUT", name)).exits(2).says("would destroy the input");
        assert_eq!(fs::read(files.path(input)).unwrap(), before, "{command}");
    }
    shell(files, &command.replace("OUT", "fresh")).exits(0);
    fs::remove_file(files.path("fresh")).unwrap();
}

#[test]
fn an_input_is_not_written_over_under_any_name() {
    let files = inputs();
    for (command, input) in [
        ("limen learn lan.pcap -o OUT", "lan.pcap"),
        ("limen learn - -o OUT <lan.pcap", "lan.pcap"),
        ("limen learn lsusb -o OUT", "lsusb"),
        ("limen learn 1-1 -o OUT", "1-1/descriptors"),
        ("limen learn --attached . -o OUT", "1-1/descriptors"),
        ("limen learn -o OUT -- ./script", "script"),
        ("PATH=.:$PATH; limen learn -o OUT -- script", "script"),
        ("limen learn -o OUT -- cat calls", "calls"),
        ("limen compile calls -o OUT", "calls"),
        ("limen compile calls --target x86-64 -o OUT", "calls"),
        ("limen compile mud.json --target nft -o OUT", "mud.json"),
        ("limen compile rules.d -o OUT", "rules.d/10.conf"),
        ("limen filter program lan.pcap -o OUT", "lan.pcap"),
        ("limen filter program lan.pcap -o OUT", "program"),
        ("limen filter program lan.pcap -o - >>OUT", "lan.pcap"),
        ("limen test mud.json lan.pcap --report OUT", "lan.pcap"),
        ("limen test mud.json lan.pcap --report OUT", "mud.json"),
    ] {
        assert_spares(&files, command, input);
    }
}

#[test]
fn nor_is_a_signed_file_its_certificate_or_its_key() {
    if !have_tools(&["openssl"]) {
        return;
    }
    let (files, authority) = (inputs(), Authority::new());
    for name in ["signer.pem", "signer.key"] {
        fs::copy(authority.0.path(name), files.path(name)).unwrap();
    }
    for input in ["mud.json", "signer.pem", "signer.key"] {
        assert_spares(&files, "limen sign mud.json --cert signer.pem --key signer.key -o OUT", input);
    }
}

#[test]
fn a_file_behind_a_link_is_replaced_whole_and_only_on_success() {
    let files = inputs();
    let old = files.write("old", "earlier");
    fs::set_permissions(&old, Permissions::from_mode(0o640)).unwrap();
    symlink("../old", files.path("rules.d/link")).unwrap();
    let inode = fs::metadata(&old).unwrap().ino();
    shell(&files, "limen filter program calls -o rules.d/link").exits(2).says("is not a pcap");
    assert_eq!(fs::read(&old).unwrap(), b"earlier");

    shell(&files, "limen learn lsusb -o rules.d/link && test -L rules.d/link && cat old").exits(0).says("0x1209");
    let new = fs::metadata(&old).unwrap();
    assert!(new.ino() != inode && new.mode() & 0o777 == 0o640);
    shell(&files, "ln -s new dangling && limen learn lsusb -o dangling && cat new").exits(0).says("0x1209");
    shell(&files, "ln -s loop loop && limen learn lsusb -o loop").exits(2).says("cannot write loop");
}

#[test]
fn pipes_devices_and_open_files_are_written_to() {
    let files = inputs();
    let policy = shell(&files, "limen learn lsusb").exits(0).out;
    for line in [
        "limen learn lsusb -o /dev/stdout | cat",
        "limen learn lsusb -o /dev/fd/3 3>three; cat three",
        "mkfifo pipe; cat pipe & limen learn lsusb -o pipe; wait",
        "limen learn lsusb -o /dev/null && limen learn lsusb -o -",
    ] {
        assert_eq!(shell(&files, line).exits(0).out, policy, "{line}");
    }
    let appended = shell(&files, "echo first >log; limen learn lsusb -o /dev/stdout >>log; cat log").exits(0).out;
    assert_eq!(appended, format!("first\n{policy}"));
}

#[test]
fn a_command_that_fails_leaves_the_earlier_policy() {
    let files = Files::new();
    let learn = |command: &str| {
        files.write("app.limen", "earlier");
        let run = shell(&files, &format!("limen learn -o app.limen -- {command}"));
        (run, fs::read_to_string(files.path("app.limen")).unwrap())
    };
    for command in ["false", "sh -c 'exec /missing'", "sh -c 'kill -KILL $$'"] {
        let (run, kept) = learn(command);
        let run = run.exits(2).says("app.limen is kept");
        assert_eq!(kept, "earlier");
        limen(&["check", run.err.split_whitespace().last().unwrap()]).exits(0);
    }
    assert_eq!(learn("/missing").1, "earlier");
    for command in ["true", "sh -c 'kill -TERM $$'", "sh -c 'exit 130'"] {
        let (run, learned) = learn(command);
        assert!(run.status == 0 && learned.contains("policy syscalls"), "{command}");
    }
    shell(&files, "limen learn -o first.limen -- false && limen check first.limen").exits(0);
    shell(&files, "limen learn -o . -- touch ran; test ! -e ran").exits(0).says("is a directory");
}
