//! `verify --native` on Debian's kernels, whose JITs differ from each other.

use crate::harness::count;
use crate::rig::in_guest;

#[path = "../jit/mutants.rs"]
mod mutants;

#[test]
fn the_kernels_code_for_each_shipped_policy_is_accepted_and_no_change_to_it_is() {
    in_guest(|guest| {
        for policy in mutants::policies().into_iter().take(count(2, usize::MAX)) {
            guest.ok(&format!("limen compile {policy} --target x86-64 -o code"));
            mutants::assert_only_the_original_passes(&policy, &guest.files.path("code"));
        }
        let verify = format!("limen verify --native {}", mutants::policies()[0]);
        guest.sh(&verify).exits(0).says("equal");
        guest.sh(&format!("echo 2 >/proc/sys/kernel/kptr_restrict; {verify}")).exits(3).says("hides it");
        guest.sh(&format!("echo 2 >/proc/sys/net/core/bpf_jit_harden; {verify}")).exits(3).says("blinds its constants");
    });
}
