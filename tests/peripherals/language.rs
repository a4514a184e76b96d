//! State, limits, kinds of event and long strings, as people write them.

use crate::support::*;
use crate::traffic::*;

const ID: (u16, u16) = (0x1209, 1);

#[test]
fn limits_flags_and_counters_are_each_devices_own() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    let policy = files.policy(
        "flag armed\ncounter sent
        drop if usb.data[0] == 9 and armed and sent >= 2 then armed = false
        allow if usb.data[0] == 1 then armed = true
        allow limit 3/second, 20b/second if usb.data[0] == 2 then sent += 1",
    );
    let mut expected = Vec::new();
    for _ in 0..2 {
        usb.plug(&descriptors(ID, &[[0xff, 0, 0]]), &[]);
        let sent = [&[9][..], &[1], &[9], &[2; 21], &[2], &[2], &[2], &[2], &[9], &[9]]
            .map(|data| usb.transfer(BULK, 1, data));
        expected.extend([sent[3], sent[7], sent[8]]);
    }
    usb.wait(1000);
    usb.transfer(BULK, 1, &[2]);
    assert_eq!(dropped(&policy, &usb.save(&files), &[]), expected);
    let (frames, _) = limen(&["test", "--json", &policy, &usb.save(&files)]).replay();
    assert_eq!(frames[expected[0] as usize - 1]["reason"], "limit");
}

#[test]
fn strings_and_slices_reach_their_bounds_and_no_further() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    let (name, payload): (_, Vec<u8>) = ("é".repeat(126), (0..1100).map(|index| index as u8).collect());
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(":");
    let rule = format!("drop if usb.manufacturer == \"{name}\" and usb.data[1:1023] == {}", hex(&payload[1..1024]));
    usb.plug(&descriptors(ID, &[[0xff, 0, 0]]), &[&name]);
    let matching = usb.transfer(BULK, 1, &payload);
    usb.transfer(BULK, 1, &payload[..1023]);
    usb.plug(&descriptors(ID, &[[0xff, 0, 0]]), &[&("é".repeat(125) + "€")]);
    usb.transfer(BULK, 1, &payload);
    assert_eq!(dropped(&files.policy(&rule), &usb.save(&files), &[]), [matching]);
    for (rule, said) in [
        ("usb.data[1024] == 0", "not within the field's 1024 bytes"),
        (&format!("usb.serial == \"{name}x\""), "a hook keeps 252 bytes"),
        ("usb.data[0:9] == usb.data[9:9]", "at most 8 bytes"),
    ] {
        limen(&["compile", &files.policy(&format!("drop if {rule}")), "-o", &files.path("out")])
            .exits(2)
            .says("policy.limen:3:")
            .says(said);
    }
}

#[test]
fn a_refused_device_has_no_traffic_and_other_kinds_are_skipped() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    let refused = usb.plug(&descriptors(ID, &[DRIVE]), &["Maker", "Stick", "42"]);
    let last = usb.scsi(&[0; 6], 1, &[])[0] + 3;
    let allowed = usb.plug(&descriptors(ID, &[DRIVE]), &["Maker", "Stick", "43"]);
    let (frames, _) =
        limen(&["test", "--json", &files.policy("drop on plug if usb.serial == \"42\""), &usb.save(&files)]).replay();
    assert_eq!(
        (frames_with("drop", &frames), frames_with("allow", &frames)),
        ((refused..=last).collect(), vec![allowed])
    );
}

#[test]
fn the_age_of_a_device_counts_from_its_enumeration() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    usb.plug_input(ID, &[]);
    let eager = usb.type_in("ab", 1500);
    usb.type_in("c", 100);
    assert_eq!(dropped(&files.policy("drop if hid.pressed and device.age_ms < 2000"), &usb.save(&files), &[]), eager);
}

#[test]
fn a_dropped_key_does_not_get_in_by_being_held() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    usb.plug_input(ID, &[]);
    let tries = [0; 2].map(|_| usb.transfer(INTERRUPT, 0x81, &[1, 8, 0x15, 0, 0, 0, 0, 0]));
    usb.transfer(INTERRUPT, 0x81, &[1, 2, 0x15, 0, 0, 0, 0, 0]);
    assert_eq!(
        dropped(&files.policy("drop if hid.pressed == KEY_R and hid.modifiers & 0x88"), &usb.save(&files), &[]),
        tries
    );
}

#[test]
fn att_and_the_peer_are_known_after_reassembly() {
    let (files, mut radio) = (Files::new(), Recording::bluetooth());
    let policy =
        files.policy("drop if bt.conn.dst == 02:00:00:00:00:07 and btatt.handle == 0x25 and btatt.value[0:2] == 01:02");
    let writes = [7, 8].map(|peer| {
        radio.connect(peer);
        radio.l2cap(false, 4, &[0x12, 0x26, 0, 1, 2], 2);
        radio.l2cap(false, 4, &[0x12, 0x25, 0, 1, 2], 2)
    });
    assert_eq!(dropped(&policy, &radio.save(&files), &[]), writes[..1]);
    let learned = files.write("learned", limen(&["learn", &radio.save(&files)]).exits(0).out);
    radio.connect(9);
    let stranger = radio.l2cap(true, 4, &[0x0a, 1, 0], 27);
    assert_eq!(dropped(&learned, &radio.save(&files), &[]), [stranger]);
}

#[test]
fn show_reads_back_the_same() {
    let files = Files::new();
    for policy in files_under(&repository().join("policies/peripherals")) {
        let shown = limen(&["show", policy.to_str().unwrap()]).exits(0).out;
        assert!(rules(&shown).policy == rules(&std::fs::read_to_string(&policy).unwrap()).policy, "{shown}");
        limen(&["diff", policy.to_str().unwrap(), &files.write("shown", shown)]).exits(0);
    }
}

#[test]
fn diff_sees_a_change_of_state_and_of_a_census() {
    let files = Files::new();
    let version = |name, class, step| {
        let rules = format!(
            "counter n\ncensus others if usb.interfaces == {class}\nallow on plug if others == 0 then n += {step}"
        );
        files.write(name, format!("policy peripherals\ndefault drop\n{rules}"))
    };
    limen(&["diff", &version("old", "03:*:*", 1), &version("new", "03:*:*", 2)])
        .exits(1)
        .says("state changed")
        .says("n += 2");
    limen(&["diff", &version("old", "03:*:*", 1), &version("new", "08:*:*", 1)])
        .exits(1)
        .says("a census of usb.interfaces == 08:*:*");
}

#[test]
fn mistakes_are_refused_with_their_line_and_a_way_out() {
    let files = Files::new();
    let seventeen = (0..17).map(|index| format!("f{index}")).collect::<Vec<_>>().join(", ");
    for (rule, said) in [
        ("drop if usb.idvendr == 1", "did you mean `usb.idVendor`?"),
        ("drop if hid.keys == KEY_ENTR", "did you mean `KEY_ENTER`?"),
        ("drop if usb.interface == 08:*:50", "is not a class"),
        ("drop if scsi.write and nci.mt == 1", "no kind of event"),
        ("allow if hid.keys then seen = 1", "declare it above this line"),
        ("flag to_device", "is taken"),
        ("census others if hid.keys", "cannot read `hid.keys`"),
        (&format!("flag {seventeen}"), "at most 16"),
    ] {
        limen(&["check", &files.policy(rule)]).exits(2).says("policy.limen:3:").says(said);
    }
    limen(&["check", &files.policy("drop if usb.serial != \"X\"")]).exits(0).says("gets past this rule");
    limen(&["test", &files.policy("drop if hid.keys"), &example("thermostat.pcap")]).exits(2).says("link type 1");
    limen(&["run", &files.policy("drop if hid.keys"), "--", "true"]).exits(2).says("a policy for peripherals");
}

#[test]
fn the_order_of_interfaces_reaches_its_bound_and_no_further() {
    let files = Files::new();
    let policy = |place: usize| files.policy(&format!("drop if usb.interface_order[{}:3] == 08:06:50", 3 * place));
    for after in [0, 1] {
        let classes = [vec![KEYBOARD; 83], vec![DRIVE], vec![KEYBOARD; after]].concat();
        assert!(!admits(&policy(83), &descriptors(ID, &classes), &[]));
    }
    limen(&["compile", &policy(84), "-o", &files.path("out")]).exits(2).says("252 bytes");
}

#[test]
fn past_the_most_devices_or_connections_the_oldest_are_forgotten() {
    let files = Files::new();
    let policy = files.policy("flag seen\ndrop on usb, hci if seen\nallow on usb, hci then seen = true");
    let transfer: fn(&mut Recording, u16) -> u64 = |usb, device| {
        usb.address = 2 + (device % 100) as u8;
        let frame = usb.transfer(BULK, 1, &[0]);
        // Only the submission is kept, and its bus is set.
        usb.frames.pop();
        usb.frames.last_mut().unwrap().1[12] = 1 + (device / 100) as u8;
        frame
    };
    let voice: fn(&mut Recording, u16) -> u64 =
        |radio, handle| radio.hci(true, 3, &[&handle.to_le_bytes()[..], &[1, 0]].concat());
    for (start, send) in [(Recording::usb as fn() -> Recording, transfer), (Recording::bluetooth, voice)] {
        for (count, probe, is_known) in [(1024, 1, true), (1025, 1, false), (1026, 3, true), (1026, 1025, true)] {
            let mut recording = start();
            (1..=count).for_each(|subject| _ = send(&mut recording, subject));
            let again = send(&mut recording, probe);
            let found = dropped(&policy, &recording.save(&files), &[]);
            assert_eq!(found, Vec::from_iter(is_known.then_some(again)), "{probe} of {count}");
        }
    }
}
