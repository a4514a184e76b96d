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

use rig::{Guest, in_guest_with};
use serde_json::json;

/// What is in force while the work is done.
#[derive(Clone, Copy)]
enum Setup {
    NoModule,
    /// So many rules, all on other devices.
    Untouched(usize),
    Shipped(&'static str),
    /// So many rules, some of which could match any bulk transfer and any command.
    Judged(usize),
}

/// The last repeats the first, to show the noise.
const SETUPS: [Setup; 6] = [
    Setup::NoModule,
    Setup::Untouched(1000),
    Setup::Shipped("read-only-storage"),
    Setup::Judged(100),
    Setup::Judged(1000),
    Setup::NoModule,
];

impl Setup {
    fn name(self) -> String {
        match self {
            Self::NoModule => "no module".into(),
            Self::Untouched(rules) => format!("{rules} rules, none touches it"),
            Self::Shipped(name) => format!("`{name}`"),
            Self::Judged(rules) => format!("{rules} rules, each event judged"),
        }
    }

    fn install(self, guest: &Guest) {
        match self {
            Self::NoModule => {
                guest.ok("[ ! -e /dev/limen ] || { drive install; rmmod limen_scsi limen_usb limen; }");
            }
            Self::Untouched(rules) => guest.install(&policy(guest, rules, "usb.idVendor == 0x5000 and")),
            Self::Shipped(name) => guest.install(&harness::shipped(name)),
            Self::Judged(rules) => guest.install(&policy(guest, rules, "")),
        }
    }

    /// How many events the module has counted under this setup, and how many of those it did not judge.
    fn events(self, guest: &Guest) -> [u64; 2] {
        if matches!(self, Self::NoModule) {
            return [0, 0];
        }
        let layer = &guest.status()["layers"][0];
        let events = layer["rules"].as_array().unwrap().iter().map(|rule| rule["packets"].as_u64().unwrap());
        [events.sum(), layer["unjudged"].as_u64().unwrap()]
    }
}

/// No rule matches. `scope` starts each condition that names no device.
fn policy(guest: &Guest, rules: usize, scope: &str) -> String {
    let rule = |number: usize| match number % 3 {
        _ if number == 0 => format!("drop if {scope} scsi.opcode == 0xff\n"),
        0 => format!("drop on usb if usb.idVendor == {} and usb.idProduct == {number}\n", 0x5000 + number),
        1 => format!(
            "drop if {scope} usb.transfer_type == 3 and usb.data_len > 4 and usb.data[0:4] == {}\n",
            0x7e57_0000 + number
        ),
        _ => format!("drop if scsi.write and usb.serial == \"drive-{number}\"\n"),
    };
    guest.policy("rules", &(0..rules).map(rule).collect::<String>())
}

/// Millions of instructions.
fn measure(guest: &Guest, script: &str) -> f64 {
    let instructions = || guest.qmp("query-replay", json!({}))["icount"].as_f64().unwrap();
    let before = instructions();
    guest.ok(script);
    (instructions() - before) / 1e6
}

/// The medium is no file, so that the guest waits for the host as little as it can.
fn storage(guest: &Guest) -> String {
    guest.qmp("blockdev-add", json!({ "driver": "null-co", "node-name": "medium", "size": 128 << 20 }));
    guest.plug("usb-storage,serial=stick,drive=medium");
    guest.build("drain");
    // Moving the buffer's pages would change how each transfer is split.
    guest.ok("echo 0 >/proc/sys/vm/compaction_proactiveness");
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

/// The instructions of some rounds, after one to warm the caches.
fn rounds(guest: &Guest, script: &str, count: usize) -> Vec<f64> {
    measure(guest, script);
    (0..count).map(|_| measure(guest, script)).collect()
}

/// The guest's clock runs while it waits for the host, and each tick adds instructions, so a low round is the one to go
/// by. It is the third least, since TCP has a lucky round now and then. The spread is from the second to the fourth.
fn low_and_spread(counts: &[f64]) -> [f64; 2] {
    let mut sorted = counts.to_vec();
    sorted.sort_by(f64::total_cmp);
    [sorted[2], sorted[3] - sorted[1]]
}

/// Each has a guest of its own, since a gadget's timer runs for as long as it is plugged in.
fn compare(title: &str, prepare: fn(&Guest) -> String, count: usize) {
    // With two processors, counting makes the boot take minutes.
    in_guest_with("", &["-icount", "shift=1", "-smp", "1"], |guest| {
        let script = prepare(guest);
        let mut shell = Vec::new();
        let mut results = SETUPS.map(|setup| (setup, Vec::new(), [0, 0]));
        // The setups take turns, so that a busy spell of the host spoils none.
        for _ in 0..harness::count(2, 6) {
            for (setup, counts, events) in &mut results {
                setup.install(guest);
                counts.extend(rounds(guest, &script, count));
                *events = setup.events(guest);
            }
            shell.extend(rounds(guest, "true", 10));
        }
        let [shell, _] = low_and_spread(&shell);
        let bare = results.iter().filter(|result| matches!(result.0, Setup::NoModule));
        let baseline = bare.map(|result| low_and_spread(&result.1)[0] - shell).fold(f64::MAX, f64::min);

        let columns = ["In force", "Instructions (millions)", "Against no module", "Spread", "Events", "Judged"];
        samples::table(&format!("{title}: the third least of {} rounds", results[0].1.len()), &columns);
        for (setup, counts, [events, unjudged]) in results {
            let [low, spread] = low_and_spread(&counts);
            samples::row(&[
                &setup.name(),
                &format!("{:.2}", low - shell),
                &format!("{:+.2}%", 100.0 * ((low - shell) / baseline - 1.0)),
                &format!("{:.2}%", 100.0 * spread / baseline),
                &(events / (count as u64 + 1)),
                &format!("{:.1}%", 100.0 * (events - unjudged) as f64 / events.max(1) as f64),
            ]);
        }
    });
}

fn main() {
    driver::serve();
    samples::run_chosen(&[
        ("storage", || compare("storage, 128 MiB read", storage, 20)),
        ("network", || compare("network, 8 MiB by TCP", network, 3)),
        ("enumeration", || compare("enumeration of a keyboard", enumeration, 3)),
    ]);
}
