//! A file that could be taken for something that its writer did not mean is refused, with its line.

use std::fs;

use crate::harness::*;
use crate::maker::{Authority, mud};

fn check(boundary: &str, rule: &str) -> Run {
    limen(&["check", &Files::new().write("p", format!("policy {boundary}\ndefault allow\n{rule}\n"))])
}

#[test]
fn a_bar_between_values_is_refused_at_every_boundary() {
    for (boundary, test, values) in [
        ("network", "drop if udp.port", ["69", "1900"]),
        ("network", "drop if ip.proto", ["1", "2"]),
        ("network", "drop if icmp.type", ["0", "8"]),
        ("network", "drop if eth.type", ["0x0800", "0x86dd"]),
        ("network", "drop if ip.dst", ["1.1.1.1", "9.9.9.0/24"]),
        ("network", "drop if tcp.flags", ["0x02", "0x12"]),
        ("peripherals", "drop if usb.idVendor", ["1", "2"]),
        ("peripherals", "drop if usb.bInterfaceClass", ["CLASS_HID", "CLASS_STORAGE"]),
        ("peripherals", "drop if usb.interfaces", ["03:*:*", "08:06:*"]),
        ("peripherals", "drop if usb.endpoint_address", ["1", "2"]),
        ("peripherals", "drop if hid.keys", ["KEY_A", "KEY_E"]),
        ("peripherals", "drop if usb.urb_status", ["-2", "-104"]),
        ("syscalls", "kill if nr", ["1", "2"]),
        ("syscalls", "kill if call", ["ptrace", "mount"]),
        ("syscalls", "kill socket if arg0", ["AF_UNIX", "AF_INET"]),
        ("syscalls", "kill socket if arg1 & 0xf", ["SOCK_STREAM", "SOCK_DGRAM"]),
        ("syscalls", "kill ioctl if arg1", ["TIOCSTI", "TIOCLINUX"]),
        ("syscalls", "kill ptrace if arg0", ["PTRACE_ATTACH", "PTRACE_SEIZE"]),
    ] {
        let mended = format!("in {{ {} }}", values.join(", "));
        check(boundary, &format!("{test} == {}", values.join(" | "))).exits(2).says("p:3:").says(&mended);
        check(boundary, &format!("{test} {mended}")).exits(0);
    }
    limen(&["sockets", "sport == 22 | 80"]).exits(2).says("in { 22, 80 }");
}

#[test]
fn a_bar_between_flags_is_not() {
    for (boundary, rule) in [
        ("network", "drop if tcp.flags == 0x02 | 0x10"),
        ("peripherals", "drop if usb.bmRequestType == 0x80 | 0x20 | 1 or usb.endpoint_address == 0x80 | 2"),
        ("peripherals", "drop if hid.modifiers == 1 | 4 or bthci_cmd.opcode == 3 << 10 | 3"),
        ("syscalls", "kill mmap if arg2 == PROT_WRITE | PROT_EXEC and arg3 == MAP_SHARED | MAP_ANONYMOUS"),
        ("syscalls", "kill socket if arg1 == SOCK_RAW | SOCK_CLOEXEC | SOCK_NONBLOCK"),
        ("syscalls", "kill futex if arg1 == FUTEX_WAIT_BITSET | FUTEX_PRIVATE_FLAG"),
        ("syscalls", "kill clone if arg0 == CLONE_VM | CLONE_VFORK | SIGCHLD"),
        ("syscalls", "kill openat if arg2 & (O_WRONLY | O_RDWR)"),
    ] {
        check(boundary, rule).exits(0);
    }
}

#[test]
fn host_bits_are_refused_with_both_readings() {
    for (boundary, rule, address, prefix) in [
        ("network", "drop if ip.addr == 172.16.9.1/12", "172.16.9.1", "172.16.0.0/12"),
        ("network", "drop if ipv6.dst in { ::1, 2001:db8::7/32 }", "2001:db8::7", "2001:db8::/32"),
        ("network", "set s = { \"10.0.0.1/31\" }\ndrop if ip.dst in s", "10.0.0.1", "10.0.0.0/31"),
        ("network", "drop if eth.src == b8:27:eb:00:00:01/24", "b8:27:eb:00:00:01", "b8:27:eb:00:00:00/24"),
        ("peripherals", "drop if bt.conn.dst == 00:1b:63:01:00:00/24", "00:1b:63:01:00:00", "00:1b:63:00:00:00/24"),
    ] {
        let readings = format!("`{address}` for the one address, or `{prefix}` for the whole prefix");
        check(boundary, rule).exits(2).says("p:3:").says("host bits").says(&readings);
    }
    check("network", "drop if ip.dst & 255.255.255.0 == 10.0.0.9").exits(2).says("or write 10.0.0.0");
    check("syscalls", "kill mmap if arg2 & PROT_WRITE | PROT_EXEC == 0").exits(2).says("needs brackets");
    check("syscalls", "allow openat if arg2 & O_RDONLY == O_RDONLY").exits(2).says("`O_RDONLY` is 0");
    check("syscalls", "allow openat if arg2 & O_ACCMODE == O_RDONLY").exits(0);

    let test = |flag| limen(&["test", &example("thermostat.json"), &example("thermostat.pcap"), flag]);
    test("--controller=my-controller=10.0.0.9/24").exits(2).says("host bits");
    assert_eq!(test("--lan=192.168.1.1/24").exits(0).out, test("--lan=192.168.1.0/24").out);
}

#[test]
fn what_is_not_text_is_refused_with_its_line() {
    let files = Files::new();
    let utf16 = |units: &[u16]| units.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<_>>();
    let cases: [(Vec<u8>, &str); 6] = [
        (b"policy peripherals\r\ndefault allow # \xef\xbf\xbd\r\n# caf\xe9\r\n".into(), "p:3:6"),
        (b"allow id 1209:0001\nblock name \"\xc4\"".into(), "p:2:13"),
        (b"[Service]\n\nDescription=\xff\nSystemCallFilter=~@mount".into(), "p:3:13"),
        (b"{\n\"defaultAction\": \"SCMP_ACT_ALLOW\0\"}".into(), "p:2:"),
        (utf16(&[0xfeff, 0x23, 0x0a, 0x23, 0xd800, 0x0a]), "p:2:2"),
        (utf16(&"policy network".encode_utf16().collect::<Vec<_>>()), "p:1:2"),
    ];
    for (bytes, place) in cases {
        for verb in ["check", "show", "fmt"] {
            limen(&[verb, &files.write("p", &bytes)]).exits(2).says(place).says("save text as UTF-8");
        }
        assert_eq!(fs::read(files.path("p")).unwrap(), bytes);
    }
    assert_eq!(limen(&["check", "--json", &files.write("p", b"\n\n\x80")]).json()["files"][0]["errors"][0]["line"], 3);
    limen(&["learn", &files.write("p", b"Device Descriptor:\n  iProduct 1 \xdcber")]).exits(2).says("p:2: not a text");
    limen(&["filter", &files.write("p", b"1\n6 0 0 1 \xa0"), &example("thermostat.pcap")]).exits(2).says("p:2:9");
    let policy = files.write("p", "policy peripherals\ndefault allow\ndrop if usb.product == \"Größe\"");
    limen(&["show", &policy]).exits(0).says("\"Größe\"");
}

#[test]
fn certificates_and_keys_are_text_like_any_other() {
    if !have_tools(&["openssl"]) {
        return;
    }
    let authority = Authority::new();
    let [certificate, key] = ["signer.pem", "signer.key"].map(|name| {
        let text = format!("\u{feff}{}", fs::read_to_string(authority.0.path(name)).unwrap().replace('\n', "\r\n"));
        authority.0.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
    });
    limen(&["sign", &authority.0.write("m.json", mud(&[443])), "--cert", &certificate, "--key", &key]).exits(0);
}

#[test]
fn a_missing_heading_is_named() {
    let files = Files::new();
    for (text, said) in [
        ("# mine\nallow if udp.dstport == 53", "`policy network` is missing"),
        ("default drop\nallow if ip", "`policy network` is missing"),
        ("allow limit 5/second if arp\ndrop if nonsense", "`policy network` is missing"),
        ("allow on plug if usb.root_hub", "`policy peripherals` is missing"),
        ("reject if usb.idVendor == 1", "`policy peripherals` is missing"),
        ("allow read, write\ndefault kill", "`policy syscalls` is missing"),
    ] {
        for verb in ["check", "show", "fmt"] {
            limen(&[verb, &files.write("p", text)]).exits(2).says(said);
        }
    }
    limen(&["test", &files.write("p", "allow if tcp"), &example("thermostat.pcap")]).exits(2).says("is missing");
    limen(&["check", &files.write("p", "allow if tcp.prot == 1")]).exits(2).says("starts with `policy network`");
    // These are USBGuard's.
    limen(&["show", &files.write("p", "allow if true\nreject")]).exits(0).says("on plug");
    limen(&["check", &files.write("p", "allow\nblock idd 1209:*")]).exits(2).says("did you mean `id`?");
}

#[test]
fn a_capture_that_is_not_read_says_why_in_every_verb() {
    let (files, network, usb) = (Files::new(), example("thermostat.json"), shipped("read-only-storage"));
    for (link_type, cause) in [
        (101, "(raw IP); it has no MAC addresses"),
        (229, "(raw IP); it has no MAC addresses"),
        (0, "no MAC addresses"),
        (127, "monitor mode"),
        (266, "(macOS's USB captures); those are not read"),
        (251, "capture HCI"),
        (147, "link type 147, which is not read"),
    ] {
        let capture = files.write("capture", pcap(link_type, &[vec![0x45; 60]]));
        for verb in [&["learn"][..], &["learn", "--format=mud"], &["test", &network], &["test", &usb]] {
            limen(&[verb, &[&capture]].concat()).exits(2).says(cause);
        }
    }
    limen(&["test", &network, &files.write("usb", pcap(220, &[vec![0; 64]]))]).exits(2).says("for peripherals");
    limen(&["test", &usb, &example("thermostat.pcap")]).exits(2).says("for a network");
    let tunnel = [&[0, 0, 0xff, 0xfe][..], &[0; 10], &[8, 0], &[0x45; 40]].concat();
    limen(&["learn", &files.write("any", pcap(113, &[tunnel]))]).exits(2).says("no MAC addresses");
    limen(&["learn", &files.write("h5", b"btsnoop\0\0\0\0\x01\0\0\x03\xec")]).exits(2).says("BCSP or H5");
}
