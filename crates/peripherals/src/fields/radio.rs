//! Bluetooth and NFC.

use limen_policy::Kinds;
use limen_policy::Type::{Flag, Hex, Mac, Number};

use super::{Entry, Kind, RADIO, group};
use crate::layout as at;

const HCI: Kinds = Kind::Hci.bit();
const L2CAP: Kinds = Kind::L2cap.bit();

#[rustfmt::skip]
pub fn declare(all: &mut Vec<Entry>) {
    group(all, RADIO, None)
        .number("packet.len", Number(32), at::LENGTH, "the bytes that really are in the HCI packet, L2CAP frame or NCI packet, with its header")
        .payload("packet", 0, "those bytes; of a signalling frame, its header and the one command");
    connection(all);
    hci(all);
    l2cap(all);
    group(all, Kind::Nci.bit(), None)
        .inside("nci.mt", Number(3), (0, 5), "0 data, 1 command, 2 response, 3 notification")
        .inside("nci.pbf", Flag, (0, 4), "more segments follow")
        .inside("nci.plen", Number(8), (2, 0), "the length that the header gives")
        .payload("nci.payload", 3, "what follows the header");
    group(all, Kind::Nci.bit(), None).when("nci.mt == 0").inside("nci.conn_id", Number(4), (0, 0), "the connection");
    group(all, Kind::Nci.bit(), None).when("nci.mt != 0")
        .inside("nci.gid", Hex(4), (0, 0), "the group")
        .inside("nci.oid", Hex(6), (1, 0), "the operation");
}

#[rustfmt::skip]
fn connection(all: &mut Vec<Entry>) {
    group(all, HCI | L2CAP, at::HAS_DIRECTION).number("hci_h4.direction", Number(1), at::FROM_DEVICE, "Wireshark's name for `from_device`");
    group(all, HCI | L2CAP, at::HAS_PRIORITY).number("bt.priority", Number(32), at::PRIORITY, "Linux's priority of the packet");
    group(all, HCI | L2CAP, at::HAS_PEER)
        .number("bt.conn.dst", Mac, at::PEER, "the peer; like the rest of `bt.conn`, absent from commands and events")
        .number("bt.conn.dst_type", Number(8), at::PEER_TYPE, "0 for a public address, 1 for a random one")
        .number("bt.conn.type", Hex(8), at::LINK_TYPE, "0 SCO, 1 ACL, 2 eSCO, 0x80 LE")
        .means("bt.conn", "bt.conn.dst", "it belongs to a connection");
    group(all, HCI | L2CAP, at::HAS_LINK)
        .number("bt.conn.src", Mac, at::OWN, "this end")
        .number("bt.conn.src_type", Number(8), at::OWN_TYPE, "the type of that address")
        .number("bt.conn.role", Number(8), at::ROLE, "0 central, 1 peripheral")
        .number("bt.conn.state", Number(16), at::LINK_STATE, "Linux's state of the connection; 1 is connected")
        .number("bt.conn.mode", Number(8), at::MODE, "0 active, 1 hold, 2 sniff")
        .number("bt.conn.key_type", Hex(8), at::KEY_TYPE, "the type of its link key")
        .number("bt.conn.auth_type", Hex(8), at::AUTH_TYPE, "the authentication asked for")
        .number("bt.conn.sec_level", Number(8), at::SECURITY, "from 1, low, to 4, FIPS")
        .number("bt.conn.io_capability", Number(8), at::CAPABILITY, "this end's means of pairing");
}

#[rustfmt::skip]
fn hci(all: &mut Vec<Entry>) {
    group(all, HCI, None).number("hci_h4.type", Number(8), at::HCI_TYPE, "1 command, 2 ACL, 3 SCO, 4 event, 5 ISO");
    group(all, HCI, None).when("hci_h4.type == 1")
        .inside("bthci_cmd.opcode", Hex(16), (0, 0), "the command")
        .inside("bthci_cmd.opcode.ogf", Hex(6), (1, 2), "its group")
        .inside("bthci_cmd.opcode.ocf", Hex(10), (0, 0), "its number in that group")
        .inside("bthci_cmd.param_length", Number(8), (2, 0), "the length that the header gives")
        .payload("bthci_cmd.data", 3, "the parameters");
    group(all, HCI, None).when("hci_h4.type == 4")
        .inside("bthci_evt.code", Hex(8), (0, 0), "the event")
        .inside("bthci_evt.param_length", Number(8), (1, 0), "the length that the header gives")
        .payload("bthci_evt.data", 2, "the parameters");
    group(all, HCI, None).when("bthci_evt.code == 0x3e").inside("bthci_evt.le_meta_subevent", Hex(8), (2, 0), "the LE event");
    group(all, HCI, None).when("bthci_evt.le_meta_subevent == 2")
        .number("bthci_evt.advert_length", Number(8), at::ADVERT_LENGTH, "the greatest length of data that any of its advertising reports gives");
    group(all, HCI, None).when("hci_h4.type == 2")
        .inside("bthci_acl.chandle", Hex(12), (0, 0), "the connection")
        .inside("bthci_acl.flags", Hex(4), (1, 4), "both of the next two").bitmask()
        .inside("bthci_acl.pb_flag", Number(2), (1, 4), "1 continues a frame")
        .inside("bthci_acl.bc_flag", Number(2), (1, 6), "1 is a broadcast")
        .inside("bthci_acl.length", Number(16), (2, 0), "the length that the header gives")
        .payload("bthci_acl.data", 4, "the fragment");
    group(all, HCI, None).when("hci_h4.type == 3")
        .inside("bthci_sco.chandle", Hex(12), (0, 0), "the connection")
        .inside("bthci_sco.flags", Hex(4), (1, 4), "the packet's status, and two reserved bits").bitmask()
        .inside("bthci_sco.length", Number(8), (2, 0), "the length that the header gives")
        .payload("bthci_sco.data", 3, "the sound");
    group(all, HCI, None).when("hci_h4.type == 5")
        .inside("bthci_iso.chandle", Hex(12), (0, 0), "the connection")
        .inside("bthci_iso.data_length", Number(14), (2, 0), "the length that the header gives")
        .payload("bthci_iso.data", 4, "the fragment");
}

#[rustfmt::skip]
fn l2cap(all: &mut Vec<Entry>) {
    let when = |all, condition| group(all, L2CAP, None).when(condition);
    let all = group(all, L2CAP, None)
        .inside("btl2cap.cid", Hex(16), (2, 0), "the channel of a whole, reassembled frame")
        .inside("btl2cap.length", Number(16), (0, 0), "the length that its header gives")
        .payload("btl2cap.payload", 4, "what follows that header; of a signalling frame, each command in turn")
        .entries;
    let all = when(all, "btl2cap.cid in { 1, 5 }")
        .inside("btl2cap.cmd_code", Hex(8), (4, 0), "the command; each in a frame is an event of its own")
        .inside("btl2cap.cmd_ident", Hex(8), (5, 0), "its identifier")
        .inside("btl2cap.cmd_length", Number(16), (6, 0), "the length that its header gives")
        .payload("btl2cap.cmd_data", 8, "what follows that header")
        .number("btl2cap.cmd_size", Number(32), at::COMMAND_BYTES, "the bytes that it really has, with its header")
        .number("btl2cap.cmd_index", Number(16), at::COMMAND_INDEX, "its place in the frame, from 0")
        .number("btl2cap.cmd_count", Number(16), at::COMMANDS, "the commands in the frame")
        .entries;
    let all = when(all, "btl2cap.cmd_code in { 0x02, 0x0c, 0x14, 0x17 }").inside("btl2cap.psm", Hex(16), (8, 0), "the protocol that a connection request asks for").entries;
    let all = when(all, "btl2cap.cmd_code == 5").inside("btl2cap.conf_result", Hex(16), (12, 0), "the result in a configuration response; 4 is pending").entries;
    let all = when(all, "btl2cap.cid == 2")
        .inside("btl2cap.connectionless.psm", Hex(16), (4, 0), "the protocol of a connectionless frame")
        .payload("btl2cap.connectionless.data", 6, "its data")
        .entries;
    let all = when(all, "btl2cap.cid == 4").inside("btatt.opcode", Hex(8), (4, 0), "the ATT operation").entries;
    let all = when(all, "btatt.opcode in { 0x0a, 0x0c, 0x12, 0x16, 0x17, 0x1b, 0x1d, 0x52, 0xd2 }").inside("btatt.handle", Hex(16), (5, 0), "the attribute").entries;
    when(all, "btatt.opcode in { 0x12, 0x1b, 0x1d, 0x52, 0xd2 }").payload("btatt.value", 7, "the value that is written or notified");
}
