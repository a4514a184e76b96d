//! `limen test` against tshark, on one capture.

use crate::harness::{Files, LIMEN, tool};
use crate::samples::{interleaved, milliseconds, table, target};
use crate::traffic::{DRIVE, Recording, descriptors};

pub fn run() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    usb.plug_input((0x1209, 1), &[]);
    usb.plug(&descriptors((0x1209, 2), &[DRIVE]), &[]);
    for round in 0..20_000 {
        usb.address = 3;
        let (opcode, endpoint) = if round % 4 == 0 { (0x2a, 1) } else { (0x28, 0x81) };
        usb.scsi(&[opcode, 0, 0, 0, 0, 9, 0, 0, 1, 0], endpoint, &[7; 512]);
        usb.address = 2;
        usb.type_in("a", 1);
    }
    let filter = "usb.transfer_type == 3 && usb.data_len == 31 && usb.data[0:4] == 55:53:42:43 && usb.data[15] == 0x2a";
    let (capture, policy) =
        (usb.save(&files), files.write("policy", format!("policy peripherals\ndefault allow\ndrop if {filter}")));
    let theirs = filter.replace("usb.data[0:4]", "frame[64:4]").replace("usb.data[15]", "frame[79]");
    let commands = [
        vec![LIMEN, "test", &policy, &capture],
        vec![LIMEN, "test", "--json", &policy, &capture],
        vec!["tshark", "-n", "-r", &capture, "-Y", &theirs],
    ];
    let run = |index: usize| tool(commands[index][0], &commands[index][1..]);
    assert!(run(0).contains(" 5000 dropped") && run(2).lines().count() == 5_000);
    let times = interleaved(3, 3, |index| milliseconds(|| drop(run(index))));
    table(
        &format!("{} frames of a drive and a keyboard, in ms", usb.frames.len()),
        &["`limen test`", "with `--json`", "tshark"],
    );
    println!("| {} | {} | {} |\n", times[0], times[1], times[2]);
    target("Against tshark", times[0].median() / times[2].median(), 0.05);
}
