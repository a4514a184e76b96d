//! Every format of text reads the same, however an editor saved it.

use std::fs;

use crate::harness::*;

fn savings(text: &str, is_yaml: bool) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect();
    let mut all =
        vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.trim_end().into(), windows.clone().into()];
    // YAML forbids indenting with tabs.
    all.extend((!is_yaml).then(|| text.replace("  ", "\t").into()));
    all
}

#[test]
fn every_sample_reads_the_same_however_it_was_saved() {
    let (files, samples) = (Files::new(), files_under(&repository().join("tests/samples")));
    let (policy, mut read) = (shipped("malformed-nfc"), 0);
    for sample in samples.iter().filter(|sample| !sample.ends_with("sockets.txt")) {
        let verb = if sample.parent().unwrap().ends_with("descriptors") { vec!["test", &policy] } else { vec!["show"] };
        let choice = if sample.ends_with("kubernetes.yaml") { vec!["--filter", "app"] } else { vec![] };
        let run = |bytes: &[u8]| limen(&[&verb[..], &[&files.write("saved", bytes)], &choice].concat()).exits(0).out;
        println!("{}", sample.display());
        let text = fs::read_to_string(sample).unwrap();
        let clean = run(text.as_bytes());
        savings(&text, !choice.is_empty()).iter().for_each(|saved| assert_eq!(run(saved), clean));
        read += 1;
    }
    assert!(read >= 16);
}

#[test]
fn so_do_the_daemons_settings() {
    let files = Files::new();
    for (settings, status) in [("[network]\n  max-devices = 9\n", 0), ("[network]\n  max-devices = 0\n", 2)] {
        for saved in savings(settings, false) {
            let mut command = std::process::Command::new(LIMEN);
            let command = command.args(["serve", "--check"]).env("LIMEN_CONFIG", files.write("limen.toml", saved));
            let run = Run::from(command.output().unwrap()).exits(status);
            assert_eq!(run.err.contains("must be from 1"), status == 2);
        }
    }
}
