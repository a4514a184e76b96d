//! LBM's filters and `usbtables` commands mean what they do to those tools.

use crate::support::*;
use crate::traffic::*;

#[test]
fn every_field_of_lbm_has_an_equivalent() {
    let connection = "dst dst_type src src_type state mode type role key_type auth_type sec_level io_capability";
    let groups = [
        (
            "usb.",
            "pipe stream_id status transfer_flags transfer_buffer_length actual_length setup_packet start_frame number_of_packets",
        ),
        (
            "usb.",
            "interval error_count devnum bcdUSB bDeviceClass bDeviceSubClass bDeviceProtocol bMaxPacketSize0 idVendor idProduct",
        ),
        (
            "usb.",
            "bcdDevice iManufacturer iProduct iSerialNumber bNumConfigurations busnum portnum ifnum data[0:8] request[6:2]",
        ),
        (
            "bt.hci.",
            "len prio type event.evt event.plen event.data[0] acl.handle acl.flags acl.dlen acl.data[0] sco.handle sco.flags",
        ),
        ("bt.hci.", "sco.dlen sco.data[0] command.ogf command.ocf command.plen command.data[0] conn"),
        (
            "bt.l2cap.",
            "skb_len skb_prio cid len data[0] sig.cmd.num sig.cmd.code sig.cmd.id sig.cmd.len sig.cmd.data[0] conless.psm",
        ),
        ("bt.l2cap.", "conless.data[0] le.sig.cmd.code le.sig.cmd.id le.sig.cmd.len le.sig.cmd.data[0]"),
        ("bt.hci.conn.", connection),
        ("bt.l2cap.conn.", connection),
        ("nfc.nci.", "len mt"),
    ];
    let numbers =
        groups.iter().flat_map(|(prefix, names)| names.split(' ').map(move |name| format!("{prefix}{name} == 1")));
    for filter in
        numbers.chain(["devpath", "manufacturer", "product", "serial"].map(|name| format!("usb.{name} == \"x\"")))
    {
        let read = rules(&filter);
        assert!(read.compile().is_ok() && rules(&read.policy.to_string()).policy == read.policy, "{filter}");
    }
}

#[test]
fn an_lbm_filter_drops_where_it_is_true_and_its_slices_are_little_endian() {
    let (files, mut radio) = (Files::new(), Recording::bluetooth());
    let filter = "// pending\n((bt.l2cap.cid == 0x1) && # signalling\n (5 == bt.l2cap.data[0]) && /* long */ (bt.l2cap.data[2:2] >= 0x100)\n && bt.l2cap.data[8:2] == 4)";
    let frames = [(4, 250), (4, 20), (0, 250)].map(|(result, options)| {
        radio.l2cap(true, 1, &signal(5, &[&[0, 0, 0, 0, result, 0][..], &vec![0; options]].concat()), 500)
    });
    assert_eq!(dropped(&files.write("filter", filter), &radio.save(&files), &[]), frames[..1]);

    let mut usb = Recording::usb();
    let replies = [&[1][..], &[1, 0]].map(|status| usb.control([0x80, 0, 0, 0, 0, 0], 2, status));
    let filter = "usb.setup_packet != 0 && usb.request[0:2] == 0x80 && usb.actual_length != 2 || usb.devnum == 9";
    assert_eq!(dropped(&files.write("filter", filter), &usb.save(&files), &[]), replies[..1]);
}

#[test]
fn usbtables_rules_match_in_order_and_in_any_letter_case() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    let commands = "#!/bin/sh
        sudo ./usbtables -a mine -v product=\"my keyboard\",manufacturer=MAKER -k type=1 -t allow
        usbtables -a old -k type=3 -t drop
        usbtables --add ducky --pkt=type=1,direction=1 \\\n --act drop  # any other
        usbtables -r old
        usbtables -a leak -v serial=s1 -l name=block_scsi_write -t drop";
    let mut expected = Vec::new();
    for product in ["My Keyboard", "My Keyboard 2", "My\0Keyboard"] {
        usb.plug(&descriptors((0x1209, 1), &[DRIVE, KEYBOARD]), &["Maker", product, "S1"]);
        usb.transfer(INTERRUPT, 2, &[1]);
        let report = usb.transfer(INTERRUPT, 0x82, &[0; 8]);
        expected.extend([report - 1, report].into_iter().filter(|_| product != "My Keyboard"));
        usb.scsi(&[0x28; 10], 0x81, &[0; 512]);
        expected.extend(usb.scsi(&[0x2a; 10], 1, &[0; 512]));
    }
    assert_eq!(dropped(&files.write("rules", commands), &usb.save(&files), &[]), expected);
    let every_key = "usbtables -b drop\nusbtables -a all -o pid=1,ppid=1,pgid=1,uid=1,euid=1,gid=1,egid=1,comm=x \
        -v busnum=1,devnum=1,portnum=1,ifnum=1,devpath=1.2 -k endpoint=1,address=1 -t allow";
    limen(&["show", &files.write("rules", every_key)]).exits(0).says("default drop on usb").says("process.egid == 1");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let files = Files::new();
    for (text, said) in [
        ("usb.idVendor == 1 && bt.hci.len == 2", "one subsystem"),
        ("usb.plugtime > 5", "device.age_ms"),
        ("(usb.idVendor == 1", "expected `)`"),
        ("usb.vendor == 1", "no field `usb.vendor`"),
        ("usbtables -a x -l name=mine -t drop", "`name=mine` cannot be honoured"),
        ("usbtables -a x -v prodct=x -t drop", "did you mean `product`?"),
        ("usbtables -a x -k type=1", "needs `-t allow` or `-t drop`"),
        ("usbtables -a x -k \"type=1 or true\" -t drop", "`type` needs a number"),
        ("usbtables -q", "`-q` is not an option"),
    ] {
        limen(&["check", &files.write("p", text)]).exits(2).says("p:1:").says(said);
    }
}
