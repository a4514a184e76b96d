//! Bluetooth and NFC, seen from the controller's side.

use crate::harness::shipped;
use crate::rig::in_guest;

/// Echo requests in one frame, which the host answers one by one.
fn echoes(identifiers: &[u8]) -> String {
    identifiers.iter().fold(" signal:".to_owned(), |frame, identifier| format!("{frame}08{identifier:02x}0000"))
}

fn answers(identifiers: &[u8]) -> String {
    identifiers.iter().map(|identifier| format!("signal 09 {identifier:02x}\n")).collect()
}

#[test]
fn bluetooth_is_dropped_in_each_direction_and_goes_on_afterwards() {
    in_guest(|guest| {
        guest.build("controller");
        let session = |steps: &str| guest.sh(&format!("controller {steps}")).exits(0).out;
        let one_by_one: String = [1, 2, 2, 2, 2, 3].map(|identifier| echoes(&[identifier])).concat();
        let commands = "command:0314022a00 command:0114022a00";

        // Its hooks wait for the driver.
        let peer = "bt.conn.dst == 11:22:33:44:55:66";
        let hci = format!(
            "drop if from_device and bthci_acl.data[5] == 1 and {peer}
            drop if to_device and bthci_acl.data[5] == 2
            drop if bthci_cmd.opcode == 0x1403"
        );
        guest.install(&guest.policy("hci", &hci));
        assert_eq!(guest.status()["hooks"]["bluetooth:hci_send_frame"], false);
        guest.ok("modprobe hci_vhci");
        assert_eq!(guest.status()["hooks"]["bluetooth:hci_send_frame"], true);
        assert_eq!(session(&one_by_one), answers(&[3]));
        assert_eq!(session(commands), "command 1401\n");

        let l2cap = format!(
            "drop if from_device and btl2cap.cmd_ident == 1 and {peer}
            drop if to_device and btl2cap.cmd_code == 9 and btl2cap.cmd_ident == 2"
        );
        guest.install(&guest.policy("l2cap", &l2cap));
        assert_eq!(session(&one_by_one), answers(&[3]));
        assert_eq!(session(&echoes(&[4, 1, 5, 1, 1, 6])), answers(&[4, 5, 6]));

        // The second command claims more than there is, which the host would answer with a rejection.
        let overlong = "signal:0807000008082000";
        guest.install(&format!("{} {}", shipped("malformed-bluetooth"), shipped("blueborne")));
        assert_eq!(session(overlong), answers(&[7]));

        guest.install("");
        assert_eq!(session(&one_by_one), answers(&[1, 2, 2, 2, 2, 3]));
        assert_eq!(session(commands), "command 1403\ncommand 1401\n");
        assert_eq!(session(overlong), answers(&[7]) + "signal 01 08\n");
    });
}

#[test]
fn nfc_is_dropped_in_each_direction_and_goes_on_afterwards() {
    in_guest(|guest| {
        let passes = |way: &str, packet: &str| {
            let file = format!("/sys/module/rig_nci/parameters/{way}");
            guest.ok(&format!("before=$(cat {file}); printf {packet} >{file}; echo $(($(cat {file}) - before))")) == "1"
        };
        let packets = [("send", "2f0101aa"), ("send", "2f0101bb"), ("receive", "6f0101aa"), ("receive", "6f0101bb")];
        let all = || packets.map(|(way, packet)| passes(way, packet));
        guest.ok("modprobe rig_nci");
        assert_eq!(all(), [true; 4]);
        guest.install(&guest.policy("out", "drop if to_device and nci.payload[0] == 0xaa"));
        assert_eq!(all(), [false, true, true, true]);
        guest.install(&guest.policy("in", "drop if from_device and nci.payload[0] == 0xaa"));
        assert_eq!(all(), [true, true, false, true]);
        guest.ok("rmmod rig_nci nci; modprobe rig_nci");
        assert_eq!(all(), [true, true, false, true]);

        guest.install(&shipped("malformed-nfc"));
        assert!(!passes("receive", "6f0101aabb") && passes("receive", "6f0101aa"));
        guest.install("");
        assert!(passes("receive", "6f0101aabb"));
    });
}
