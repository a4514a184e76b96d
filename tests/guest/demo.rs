//! `scripts/demo peripherals`: a write-protected stick and a stopped fake keyboard, in a guest.

#![allow(clippy::print_stdout, reason = "the story is the output")]
#![allow(dead_code, reason = "it uses a part of the rig")]

mod gadget;
#[path = "../harness.rs"]
mod harness;
mod rig;

use harness::{Run, shipped};
use rig::{Guest, Transport, in_guest};

fn show(guest: &Guest, command: &str) -> Run {
    let run = guest.sh(command);
    print!("\n# {command}\n{}{}", run.out, run.err);
    run
}

fn apply(guest: &Guest, name: &str) {
    std::fs::copy(shipped(name), guest.files.path(&format!("{name}.limen"))).unwrap();
    show(guest, &format!("limen apply {name}.limen --name {name}")).exits(0);
}

fn stick(guest: &Guest) {
    guest.plug_drive("stick", Transport::BulkOnly);
    let disk = guest.disk("stick");
    let write = format!("dd if=/dev/urandom of={disk} count=1 oflag=direct status=none && echo written");
    println!("\nA stick is plugged in.");
    show(guest, &write).exits(0);
    apply(guest, "read-only-storage");
    let before = guest.ok("sha256sum <stick.img");
    show(guest, &write).exits(1);
    assert_eq!(show(guest, &format!("sha256sum <{disk}")).out.trim(), before);
    println!("\nIt can be read, and has not changed.");
}

fn keyboard(guest: &Guest) {
    guest.build("typist");
    let events = guest.until(&format!("ls {}/*/*/input/*/ | grep ^event", guest.plug_gadget(&["hid"])));
    let type_fast = || guest.ok(&format!("typist /dev/input/{events} 0{}", " 4 5".repeat(50))).parse::<u32>().unwrap();
    println!("\nA fake keyboard types 100 keys at once, and {} arrive.", type_fast());
    apply(guest, "fast-typing");
    let through = type_fast();
    println!("\nIt does so again, and is cut off after {through}.");
    assert!(through < 50);
}

fn main() {
    in_guest(|guest| {
        stick(guest);
        keyboard(guest);
        show(guest, "limen status").exits(0);
    });
}
