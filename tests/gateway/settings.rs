//! `[network]` in the daemon's file.

use std::process::Command;

use crate::harness::*;

fn check(files: &Files, settings: &str) -> Run {
    Command::new(LIMEN)
        .args(["serve", "--check"])
        .env("LIMEN_CONFIG", files.write("limen.toml", settings))
        .output()
        .unwrap()
        .into()
}

#[test]
fn the_manuals_settings_are_sound_as_people_save_them() {
    let (files, page) = (Files::new(), std::fs::read_to_string(repository().join("docs/gateway.md")).unwrap());
    let blocks: Vec<_> = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    for name in ["local.limen", "printer.limen"] {
        files.write(name, "policy network\ndefault drop");
    }
    files.write("plug.json", crate::maker::mud(&[443]));
    assert!(blocks.len() >= 2);
    blocks.iter().for_each(|block| _ = check(&files, &format!("\u{feff}{}", block.replace('\n', "\r\n"))).exits(0));
    check(&files, "[network]\ninterfaces = 'lan'\nbackend = 'NFT'\nwaiting = 'Local'\nmax-devices = '9'\npage = 80\nlan = '192.168.1.1/24'\n[[network.device]]\nmatch = 'B8-27-EB-*'").exits(0);
}

#[test]
fn a_setting_that_cannot_be_kept_to_is_refused_with_its_cause() {
    let files = Files::new();
    files.write("sums.limen", "policy network\ndefault drop\nallow if ip.ttl * 3 == 9");
    let refusals = [
        ("interface = 'lan'", ":2:1"),
        ("waiting = 'some'", "`some` is not nothing"),
        ("max-devices = 0", "must be from 1"),
        ("user = 'root'", "not an unprivileged user"),
        ("anchors = 'limen.toml'", "not a certificate"),
        ("permit-fetch = ['10.0.0/8']", "not an address"),
        ("permit-fetch = ['10.0.0.5/8']", "`10.0.0.5` for the one address, or `10.0.0.0/8` for"),
        ("[network.controllers]\nmy-controller = 'fd00::5/64'", "has host bits set"),
        ("[[network.device]]\nmatch = '172.16.5.9/24'", "limen.toml:3:9"),
        ("[[network.device]]\nmatch = 'b8:27:eb:00:00:01/24'", "or `b8:27:eb:00:00:00/24` for"),
        ("backend = 'nftables'\nrules = 'sums.limen'", "sums.limen:3"),
        ("[[network.device]]\nmatch = 'ff:ff:ff:ff:ff:ff'", "is not a device's"),
        ("[[network.device]]\nmatch = '10.0.0.0/8'\nurl = 'http://a/'", "is not HTTPS"),
        ("[[network.device]]\nmatch = '10.0.0.0/8'\nurl = 'https://a/'\npolicy = 'local'", "only one of"),
    ];
    for (settings, cause) in refusals {
        check(&files, &format!("[network]\n{settings}")).exits(2).says(cause);
    }
}
