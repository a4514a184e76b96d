//! `limen fmt`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::*;

const UNTIDY: &str = "\u{feff}\r\n\r\n# Heading\r\nPOLICY   network\r\nDefault\tDROP   #why\r\n\r\n\r\n\r\nset s={1,2 ,3}\r\n\
    Web :ALLOW if(TCP.DstPort==443)AND peer.name==\"ab.example\"  \r\n# within\r\n  \t and not(tcp.port in s)\r\n\r\n";
const TIDY: &str = "# Heading\npolicy network\ndefault drop  #why\n\nset s = { 1, 2, 3 }\n\
    Web: allow if (tcp.dstport == 443) and peer.name == \"ab.example\"\n    # within\n    and not (tcp.port in s)\n";

#[test]
fn it_keeps_comments_meaning_and_mode_and_then_has_nothing_to_do() {
    let files = Files::new();
    let path = files.write("policy", UNTIDY);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let meaning = limen(&["show", &path]).exits(0).out;
    limen(&["fmt", "--check", &path]).exits(1).says("would change");
    limen(&["fmt", &path]).exits(0).says("changed");
    assert_eq!(fs::read_to_string(&path).unwrap(), TIDY);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(limen(&["show", &path]).out, meaning);
    assert_eq!(limen(&["fmt", "--check", &path]).exits(0).out, "");
}

#[test]
fn strings_are_left_as_they_are() {
    let text = "policy peripherals\ndefault allow\ndrop if usb.serial == \"A  #\\\"=={ AND\"  # note\n";
    let files = Files::new();
    assert_eq!(tool("sh", &["-c", "\"$0\" fmt - <\"$1\"", LIMEN, &files.write("policy", text)]), text);
}

#[test]
fn a_fault_in_one_file_changes_none() {
    let (files, untidy) = (Files::new(), "policy  network\ndefault drop");
    let first = files.write("first", untidy);
    limen(&["fmt", &first, &files.write("second", "policy network\ndefault perhaps")]).exits(2).says("second:2");
    limen(&["fmt", &first, &example("thermostat.json")]).exits(2).says("not in Limen's language");
    assert_eq!(fs::read_to_string(first).unwrap(), untidy);
}

#[test]
fn every_shipped_policy_is_tidy() {
    let all = ["policies", "examples", "crates"].map(|directory| files_under(&repository().join(directory))).concat();
    let policies = all.iter().filter(|path| path.extension().is_some_and(|ending| ending == "limen"));
    let is_whole = |path: &&std::path::PathBuf| fs::read_to_string(path).unwrap().contains("\ndefault ");
    let paths: Vec<_> = policies.filter(is_whole).map(|path| path.to_str().unwrap()).collect();
    assert!(paths.len() > 20);
    limen(&[&["fmt", "--check"], &paths[..]].concat()).exits(0);
}
