//! This suite's own live cases, on Debian's kernels.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

#[path = "../guest/rig.rs"]
mod guests;

use crate::support::{count, have_root};

#[test]
fn the_datapath_confines_on_debians_kernels() {
    if !have_root() {
        return;
    }
    guests::in_guest_with("", &[], |guest| {
        guest.patience *= 10;
        guest.ok("modprobe -a veth bridge sch_ingress cls_bpf crc32c_generic nft_masq nft_chain_nat");
        let cases = ["live::every_hook", "live::every_hook live::a_ live::policies live::classes live::segmented"];
        let program = std::env::current_exe().unwrap();
        let run = guest.sh(&format!("CI=true {} --test-threads 1 {}", program.display(), cases[count(0, 1)]));
        run.exits(0).says(&format!("ok. {} passed", count(1, 7)));
    });
}
