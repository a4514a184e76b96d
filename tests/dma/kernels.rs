//! The kernels that the modules build for, and what they do about one that they cannot serve.

use std::path::Path;
use std::process::Command;

use crate::harness::{count, have_tools, repository, tool};
use crate::rig::in_guest;

/// Renaming a driver's functions gives the code that a compiler would have made by inlining or cloning.
#[test]
fn a_hook_that_traffic_would_go_round_is_refused() {
    in_guest(|guest| {
        guest.files.write("nfc.limen", "policy peripherals\ndefault drop on nci\n");
        guest.ok("modprobe nfc; modprobe crc_ccitt || :; xz -dcf $(modinfo -n nci) >whole.ko
            objcopy --redefine-sym nci_tx_work=other --redefine-sym nci_rx_work=nci_tx_work whole.ko inlined.ko
            objcopy --redefine-sym nci_rx_work=nci_send_frame.part.0 whole.ko cloned.ko");
        for (driver, culprit) in [("inlined.ko", "nci_tx_work"), ("cloned.ko", "a caller")] {
            guest
                .sh(&format!("insmod {driver}; limen apply nfc.limen"))
                .exits(3)
                .says(&format!("cannot hook nci:nci_send_frame, as in this kernel {culprit} goes round it"));
            guest.ok("rmmod nci");
        }
        guest.ok("limen apply nfc.limen");
        guest.sh("insmod inlined.ko || dmesg").exits(0).says("goes round it, so nci cannot be loaded");
        guest.ok("insmod whole.ko");

        let sections = guest.ok("for module in /lib/modules/*/updates/limen*.ko; do readelf -SW $module; done");
        assert!(sections.contains(".text") && !sections.contains(".data..percpu"), "all modules share 8 KiB of that");
    });
}

/// Their guests run only under `LIMEN_FULL`.
#[test]
fn every_module_builds_against_the_other_kernels_headers() {
    if !have_tools(&["apt-get", "make", "unshare"]) {
        return;
    }
    for series in ["6.12", "newest"] {
        let root = tool(repository().join("scripts/guest-kernel").to_str().unwrap(), &["--headers", series]);
        for module in ["", "_usb", "_open", "_scsi", "_bluetooth", "_nfc", "_pci", "_dma"] {
            let path = format!("{}/build/limen/limen{module}.ko", root.trim());
            assert!(Path::new(&path).exists(), "Kbuild left out {path}");
        }
    }
}

#[test]
fn on_preempt_rt_only_the_gate_on_pci_builds() {
    if count(0, 1) == 0 {
        return println!("PREEMPT_RT is tried only under LIMEN_FULL, as it needs another kernel's headers");
    }
    if !have_tools(&["apt-get", "make"]) {
        return;
    }
    let script = r#"cache=${LIMEN_GUEST_CACHE:-$PWD/target/guest}/6.1-rt
        ! scripts/guest-kernel --headers 6.1-rt || exit 1
        cd "$cache/build/limen"; ! sh ./build-modules "$cache"/usr/src/linux-headers-*-rt-amd64 >&2 || exit 1; ls *.ko"#;
    let built = Command::new("sh").args(["-ec", script]).current_dir(repository()).output().unwrap();
    let complaints = String::from_utf8_lossy(&built.stderr);
    assert_eq!(String::from_utf8_lossy(&built.stdout), "limen_pci.ko\n", "{complaints}");
    assert!(complaints.contains("which PREEMPT_RT does not allow"), "{complaints}");
}
