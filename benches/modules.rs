//! What the kernel modules cost, in a guest. Emulation makes times noisy, so QEMU also counts instructions.
//! `LIMEN_FULL=1` takes more rounds, on each kernel.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[path = "../tests/guest/driver.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod driver;
#[path = "../tests/guest/gadget.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod gadget;
#[path = "../tests/harness.rs"]
mod harness;
#[path = "../tests/guest/rig.rs"]
mod rig;
mod samples;

use rig::{Guest, Transport, in_guest_with};
use samples::Samples;
use serde_json::json;

/// `None` is no module at all.
const RULES: [Option<usize>; 4] = [None, Some(0), Some(100), Some(1000)];

/// None matches, and each is about what the traffic has.
fn policy(guest: &Guest, rules: usize) -> String {
    let rule = |number: usize| match number % 3 {
        0 => format!("drop on usb if usb.idVendor == {} and usb.idProduct == {number}\n", 0x5000 + number),
        1 => format!(
            "drop if usb.transfer_type == 3 and usb.data_len > 4 and usb.data[0:4] == {}\n",
            0x7e57_0000 + number
        ),
        _ => format!("drop if scsi.write and usb.serial == \"drive-{number}\"\n"),
    };
    let covering = "default allow on usb, scsi\n";
    guest.policy("rules", &(0..rules).map(rule).fold(covering.to_owned(), |all, rule| all + &rule))
}

/// Millions of instructions, and the host's milliseconds.
fn measure(guest: &Guest, script: &str) -> [f64; 2] {
    let instructions = || guest.qmp("query-replay", json!({}))["icount"].as_f64().unwrap();
    let before = instructions();
    let time = samples::milliseconds(|| drop(guest.ok(script)));
    [(instructions() - before) / 1e6, time]
}

fn storage(guest: &Guest) -> String {
    guest.files.write("stick.img", vec![1; 128 << 20]);
    guest.plug_drive("stick", Transport::BulkOnly);
    guest.build("drain");
    format!("drain {} /tmp/buffer", guest.disk("stick"))
}

fn network(guest: &Guest) -> String {
    guest.build("stream");
    guest.ok("modprobe cdc_ether");
    let adapter = guest.plug_gadget(&["ecm"]);
    let near = guest.until(&format!("ls {adapter}/*/net"));
    guest.ok(&format!(
        "far=$(cat /sys/kernel/config/usb_gadget/rig/functions/ecm.0/ifname)
        ip netns add far; ip link set $far netns far
        ip -n far address add 192.0.2.2/24 dev $far; ip -n far link set $far up
        ip address add 192.0.2.1/24 dev {near}; ip link set {near} up
        ip netns exec far stream &"
    ));
    guest.until("stream 1");
    "stream 128".into()
}

fn enumeration(guest: &Guest) -> String {
    guest.plug("usb-kbd,serial=keys");
    let port = guest.ok(&format!("readlink -f {}/port", guest.usb_device("keys")));
    format!("echo 1 >{port}/disable; echo 0 >{port}/disable; sleep 2; test -e {port}/device/ep_00")
}

/// The instructions and the times of several rounds, after one to warm the caches.
fn rounds(guest: &Guest, script: &str) -> [Samples; 2] {
    let rounds: Vec<_> = (0..=harness::count(3, 11)).map(|_| measure(guest, script)).collect();
    [0, 1].map(|figure| Samples(rounds[1..].iter().map(|round| round[figure]).collect()))
}

/// Each has a guest of its own, since a gadget's timer runs for as long as it is plugged in.
fn compare(title: &str, prepare: fn(&Guest) -> String) {
    // With two processors, counting makes the boot take minutes.
    in_guest_with("", &["-icount", "shift=1", "-smp", "1"], |guest| {
        let (script, shell) = (prepare(guest), rounds(guest, "true")[0].median());
        let figures = RULES.map(|rules| {
            rules.into_iter().for_each(|rules| guest.install(&policy(guest, rules)));
            let [instructions, time] = rounds(guest, &script);
            [Samples(instructions.0.iter().map(|count| count - shell).collect()), time]
        });
        samples::table(title, &["Rules", "Instructions (millions)", "Against no module", "Emulated time (ms)"]);
        for (rules, [instructions, time]) in RULES.iter().zip(&figures) {
            let more = 100.0 * (instructions.median() / figures[0][0].median() - 1.0);
            let rules = rules.map_or("no module".into(), |rules| rules.to_string());
            println!("| {rules} | {instructions} | {more:+.1}% | {time} |");
        }
    });
}

fn main() {
    driver::serve();
    compare("storage, 128 MiB read", storage);
    compare("network, 8 MiB by TCP", network);
    compare("enumeration of a keyboard", enumeration);
}
