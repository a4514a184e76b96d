//! What is open at the other boundaries, and whether the kernel has what Limen needs there.

use limen_dma::tree::Tree;

use crate::{Check, Finding, Observation, any_of, setting, unreadable};

const USB: &str = "/sys/bus/usb/devices";
const MODULE: &str = "/sys/module/limen_usb";

const AUTHORIZATION: Check = Check {
    name: "usb.authorization",
    closed: "a USB device that is plugged in waits for a verdict",
    open: "any USB device that is plugged in gets a driver",
    change: "apply what `limen learn --attached` prints",
};
const TRAFFIC: Check = Check {
    name: "usb.traffic",
    closed: "Limen's module is enforcing rules on what USB devices send",
    open: "nothing judges what a USB device sends once it is in",
    change: "install limen-dkms, and apply a policy with rules on `usb`",
};
const SIGNATURES: Check = Check {
    name: "modules.signatures",
    closed: "the kernel loads no unsigned module",
    open: "the kernel loads unsigned modules",
    change: "turn on Secure Boot, or boot with `module.sig_enforce=1`; sign Limen's modules first",
};
const SECCOMP: Check = Check {
    name: "syscalls.seccomp",
    closed: "seccomp filters can confine a program",
    open: "seccomp cannot kill a whole process",
    change: "use Linux 6.1 or later, with CONFIG_SECCOMP_FILTER",
};
const UNPRIVILEGED_BPF: Check = Check {
    name: "bpf.unprivileged",
    closed: "the kernel has eBPF, and only privileged programs can load it",
    open: "any user can load eBPF",
    change: "run `sysctl kernel.unprivileged_bpf_disabled=2`",
};
const JIT: Check = Check {
    name: "bpf.jit",
    closed: "BPF is compiled to machine code",
    open: "BPF is interpreted, which is slow and lends itself to speculative attacks",
    change: "run `sysctl net.core.bpf_jit_enable=1`",
};

pub fn findings(tree: &Tree) -> impl Iterator<Item = Finding> {
    let buses: Vec<_> = tree.list(USB).into_iter().filter(|name| name.starts_with("usb")).collect();
    // 2 lets in only what the firmware calls internal.
    let authorization = |bus| setting(tree, &format!("{USB}/{bus}/authorized_default"), &["0", "2"], &["1"]);
    let unsaved = (!tree.has("/sys/bus/platform") && buses.is_empty()).then(|| unreadable(tree, USB));
    let findings = [
        AUTHORIZATION.judge(buses.iter().map(authorization).chain(unsaved)),
        TRAFFIC.judge(buses.first().map(|_| judges_transfers(tree))),
        SIGNATURES.judge(signatures(tree)),
        SECCOMP.judge([mentions(tree, "/proc/sys/kernel/seccomp/actions_avail", "kill_process")]),
        UNPRIVILEGED_BPF.judge([setting(tree, "/proc/sys/kernel/unprivileged_bpf_disabled", &["1", "2"], &["0"])]),
        JIT.judge([setting(tree, "/proc/sys/net/core/bpf_jit_enable", &["1", "2"], &["0"])]),
    ];
    findings.into_iter().flatten()
}

/// The module stays loaded when its policies are lifted, so it is asked.
fn judges_transfers(tree: &Tree) -> Observation {
    if tree.has(MODULE) {
        return setting(tree, &format!("{MODULE}/parameters/judging"), &["Y"], &["N"]);
    }
    (tree.has("/sys/module").then_some(false), format!("{MODULE} does not exist"))
}

fn mentions(tree: &Tree, path: &str, word: &str) -> Observation {
    let found = |text: String| (Some(text.contains(word)), format!("{path} is `{text:.120}`"));
    tree.text(path).map_or_else(|| unreadable(tree, path), found)
}

fn signatures(tree: &Tree) -> Vec<Observation> {
    let mut ways = vec![
        setting(tree, "/sys/module/module/parameters/sig_enforce", &["Y"], &["N"]),
        setting(tree, "/proc/sys/kernel/modules_disabled", &["1"], &["0"]),
    ];
    let lockdown = "/sys/kernel/security/lockdown";
    let (is_off, evidence) = mentions(tree, lockdown, "[none]");
    if tree.has(lockdown) {
        ways.push((is_off.map(|is_off| !is_off), evidence));
    }
    // Securityfs need not be mounted. Lockdown cannot be lifted once the command line has asked for it.
    let line = tree.text("/proc/cmdline").unwrap_or_default();
    let asked = line.split_whitespace().find(|word| ["lockdown=integrity", "lockdown=confidentiality"].contains(word));
    if let Some(word) = asked.filter(|_| !tree.has(lockdown)) {
        ways.push((Some(true), format!("/proc/cmdline has `{word}`")));
    }
    any_of(ways)
}
