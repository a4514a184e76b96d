//! Keys under lockdown: HID-BPF takes them out of a device, on a kernel that has it.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::gadget::BOOT_KEYBOARD;
use crate::harness::{count, shipped};
use crate::keys::{self, LISTED, STRANGER, emitted, hex};
use crate::lockdown::{LOCKED_DOWN, has_hid_bpf, means, signal_daemon};
use crate::pretender::{INTERRUPT_IN, KEYBOARD, Pretender};
use crate::rig::{Guest, in_guest_with};
use crate::usb::typed;

const KEY_A: u16 = 30;
const LEFT_BUTTON: u16 = 0x110;
const VOLUME_UP: u16 = 115;
/// A mouse whose one report is a byte of buttons, a byte with volume up in it, and a key.
const TYPING_MOUSE: &[u8] = b"\x05\x01\x09\x02\xa1\x01\x05\x09\x19\x01\x29\x08\x25\x01\x75\x01\x95\x08\x81\x02\
    \x05\x0c\x09\xe9\x95\x01\x81\x02\x95\x07\x81\x01\x05\x07\x19\x00\x29\x65\x25\x65\x75\x08\x95\x01\x81\x00\xc0";

/// The codes that go down when the mouse sends all that it has.
fn pressed_on_the_mouse(guest: &Guest) -> BTreeSet<u16> {
    let events = guest.until(&format!("ls {}/*/*/input/*/ | grep ^event", guest.usb_device("mouse")));
    let codes = guest.ok(&format!(
        "exec 4</dev/input/{events}; sleep 0.3
        for report in '\\1\\1\\4' '\\0\\0\\0'; do printf $report >/run/mouse/input; sleep 0.3; done
        dd iflag=nonblock bs=2400 count=1 <&4 2>/dev/null | od -An -tu2 -w24 | while read -r a b c d e f g h type code value i
        do [ $type$value != 11 ] || echo $code; done"
    ));
    codes.lines().map(|code| code.parse().unwrap()).collect()
}

fn no_descriptor_has_keys_left(guest: &Guest, cases: &[keys::Case], free: &[BTreeSet<u16>], all_keys: &BTreeSet<u16>) {
    let guarded = emitted(guest, &format!("{STRANGER} judged"), cases);
    assert!(guarded.iter().all(|codes| codes.is_disjoint(all_keys)));
    let typing = free.iter().filter(|codes| !codes.is_disjoint(all_keys)).count();
    let clicking = guarded.iter().filter(|codes| !codes.is_empty()).count();
    println!("of {}, {typing} typed before; none does now, and {clicking} still press something else", cases.len());
    assert!(typing > cases.len() / 5 && clicking > 0);
    // The daemon would have caught what HID-BPF left, but only once it could type.
    guest.ok("! grep 'has left it some' log");
}

#[test]
#[ignore = "only the newest kernel has HID-BPF"]
fn with_no_module_an_unknown_keyboard_types_nothing_and_a_mouse_still_clicks() {
    in_guest_with(LOCKED_DOWN, &[], |guest| {
        let apply = format!("limen apply {} --name keys --force", shipped("known-keyboards"));
        if !has_hid_bpf(guest) {
            guest.sh(&apply).exits(3).says("known-keyboards.limen:9: this kernel has no HID-BPF");
            return;
        }
        keys::prepare(guest);
        let all_keys = keys::codes_of_keys(guest);
        let cases: Vec<_> = (0..count(120, 1_000) as u64).map(keys::case).collect();
        let free = emitted(guest, STRANGER, &cases);
        guest.ok("echo 1 >/sys/bus/hid/drivers_autoprobe; limen serve 2>log &");
        guest.build("typist");
        let mouse = Pretender::new("mouse", (0x1209, 2), &[([3, 0, 0], INTERRUPT_IN)]);
        let mouse = Pretender { report_descriptor: TYPING_MOUSE, ..mouse };
        guest.pretend(&mouse);
        guest.plug_gadget(&["hid"]);
        assert_eq!((typed(guest, 0, "abc"), pressed_on_the_mouse(guest)), (3, [KEY_A, VOLUME_UP, LEFT_BUTTON].into()));

        guest.sh(&apply).exits(0).says("(typing)");
        assert_eq!(means(guest, "keys"), ["HID-BPF"; 2]);
        assert_eq!(pressed_on_the_mouse(guest), [VOLUME_UP, LEFT_BUTTON].into());
        guest.stop_pretending("mouse");
        guest.pretend(&mouse);
        assert_eq!(pressed_on_the_mouse(guest), [VOLUME_UP, LEFT_BUTTON].into());

        // Every input device feeds the console, where a key would show whatever node it came through.
        guest.ok("exec 4</dev/tty1; stty raw <&4; cat <&4 >>/run/console &");
        let console_has_keys = || {
            guest.type_keys(&["a"; 5], Duration::from_millis(200));
            guest.ok("sleep 1; cat /run/console").contains('a')
        };
        guest.plug_keyboard("stranger");
        guest.until(&format!("ls {}/*/*/hidraw", guest.usb_device("stranger")));
        assert!(!console_has_keys());
        signal_daemon(guest, "KILL");
        assert!(!console_has_keys());
        guest.ok("limen serve 2>>log &");
        guest.until("limen status");
        guest.ok(&format!("limen allow {} --overrule keys", guest.judged("stranger")["port"]));
        guest.until(&format!("grep -L '^0$' {}/*/*/input/*/capabilities/key | grep .", guest.usb_device("stranger")));
        assert!(console_has_keys());

        // Its driver would make a keyboard of a vendor's reports.
        guest.pretend(&Pretender::new("receiver", (0x046d, 0xc52b), &[KEYBOARD]));
        assert!(guest.judged("receiver")["interfaces"][0]["why"].to_string().contains("no module enforces"));

        no_descriptor_has_keys_left(guest, &cases, &free, &all_keys);
        let press = (BOOT_KEYBOARD.to_vec(), vec![0, 0, 4, 0, 0, 0, 0, 0]);
        assert_eq!(emitted(guest, LISTED, &[press]), [[KEY_A].into()]);
        guest.ok(&format!("echo {} 00 | uhid 5 05ac 0239 stay &", hex(BOOT_KEYBOARD)));
        guest.until("limen status 2>&1 | grep '05AC:0239.* gets no driver'; ! ls /sys/bus/hid/devices/*05AC*/driver");

        guest.build("remote");
        guest.ok("modprobe uinput; remote &");
        guest.until("limen status 2>&1 | grep 'Headset (AVRCP) is silenced'");
        guest.ok("sleep 1; : >/run/console; sleep 1; test ! -s /run/console");

        guest.ok("limen remove --peripherals; grep -x 1 /sys/bus/hid/drivers_autoprobe");
        guest.until(&format!("grep -vx 0 {}/*/*/input/*/capabilities/key", guest.usb_device("gadget")));
        assert_eq!(typed(guest, 0, "abc"), 3);
        guest.until("grep 1 /run/console");
    });
}
