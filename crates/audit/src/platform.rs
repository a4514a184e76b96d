//! What the firmware and the ports leave open to DMA.

use limen_dma::pci::GROUPS;
use limen_dma::tree::Tree;

use crate::{Check, Finding, Observation, setting, unreadable};

const THUNDERBOLT: &str = "/sys/bus/thunderbolt/devices";
const SLOTS: &str = "/sys/bus/pci/slots";
const GATE: &str = "/sys/module/limen_pci";

const ACS: Check = Check {
    name: "dma.acs",
    closed: "IOMMU groups follow what the ports really keep apart",
    open: "IOMMU groups part devices that can reach each other",
    change: "boot without `pcie_acs_override` and `pci=disable_acs_redir`",
};
const INTERRUPTS: Check = Check {
    name: "dma.interrupts",
    closed: "interrupts are remapped",
    open: "interrupts are not remapped, so a device can raise any of them",
    change: "turn on VT-d or AMD-Vi in the firmware, and boot without `intremap=off`",
};
const BEFORE_BOOT: Check = Check {
    name: "dma.firmware",
    closed: "the firmware says that it guards memory until the kernel does",
    open: "the firmware does not say that it guards memory until the kernel does",
    change: "turn on pre-boot or kernel DMA protection in the firmware",
};
const HOT_PLUG: Check = Check {
    name: "pci.hotplug",
    closed: "a PCI device that is plugged in waits for a verdict",
    open: "any PCI device that is plugged in gets a driver",
    change: "apply a policy for peripherals that has `default drop on pci`",
};
const SECURITY: Check = Check {
    name: "thunderbolt.security",
    closed: "a Thunderbolt device gets no PCIe tunnel unasked",
    open: "any Thunderbolt device gets a PCIe tunnel",
    change: "set Thunderbolt's security level to `user` or `secure` in the firmware, and turn off boltd's `AuthMode`",
};
const TUNNELS: Check = Check {
    name: "thunderbolt.iommu",
    closed: "the IOMMU confines what comes through Thunderbolt",
    open: "the IOMMU is not known to confine what comes through Thunderbolt",
    change: "turn on kernel DMA protection in the firmware",
};

pub fn findings(tree: &Tree) -> impl Iterator<Item = Finding> {
    let domains: Vec<_> = tree.list(THUNDERBOLT).into_iter().filter(|name| name.starts_with("domain")).collect();
    let each_domain = |name: &str, closed: &[&str], open: &str| -> Vec<_> {
        domains.iter().map(|domain| setting(tree, &format!("{THUNDERBOLT}/{domain}/{name}"), closed, &[open])).collect()
    };
    let findings = [
        ACS.judge(tree.list(GROUPS).first().map(|_| acs(tree))),
        INTERRUPTS.judge([interrupts(tree)]),
        BEFORE_BOOT.judge([before_boot(tree)]),
        HOT_PLUG.judge(hot_plug(tree, !domains.is_empty())),
        SECURITY.judge(domains.iter().map(|domain| tunnels_wait(tree, domain))),
        TUNNELS.judge(each_domain("iommu_dma_protection", &["1"], "0")),
    ];
    findings.into_iter().flatten()
}

/// Where the IOMMU protects a domain, boltd enrols each new device by itself, whatever the firmware would ask.
fn tunnels_wait(tree: &Tree, domain: &str) -> Observation {
    let path = |name| format!("{THUNDERBOLT}/{domain}/{name}");
    let level = setting(tree, &path("security"), &["user", "secure", "dponly", "usbonly", "nopcie"], &["none"]);
    let can_be_asked = setting(tree, &path("security"), &["user", "secure"], &[]).0 == Some(true);
    let (is_protected, evidence) = setting(tree, &path("iommu_dma_protection"), &["1"], &["0"]);
    let boltd = ["/usr/libexec/boltd", "/usr/lib/boltd", "/usr/lib/bolt/boltd"].into_iter().find(|path| tree.has(path));
    let is_told_not_to = tree.text("/var/lib/boltd/boltd.conf").is_some_and(|text| text.contains("AuthMode=disabled"));
    // A copy of /sys alone does not show that there is no boltd, which most desktops have.
    let may_enrol = (boltd.is_some() || !tree.has("/usr/lib")) && !is_told_not_to;
    if can_be_asked && is_protected == Some(true) && may_enrol {
        return (Some(false), format!("{evidence}, so {} enrols any device", boltd.unwrap_or("boltd, where it runs,")));
    }
    level
}

/// Observes whether the kernel was told to override ACS. Otherwise it makes its groups from each port's ACS.
fn acs(tree: &Tree) -> Observation {
    let Some(line) = tree.text("/proc/cmdline") else { return unreadable(tree, "/proc/cmdline") };
    match line
        .split_whitespace()
        .find(|word| word.starts_with("pcie_acs_override") || word.contains("disable_acs_redir"))
    {
        Some(word) => (Some(false), format!("/proc/cmdline has `{word:.80}`")),
        None => (Some(true), "/proc/cmdline does not override ACS".into()),
    }
}

/// Observes whether interrupts are remapped. Only x86 shows that, in its controllers' names.
fn interrupts(tree: &Tree) -> Observation {
    let path = "/proc/interrupts";
    let Some(table) = tree.text(path) else { return unreadable(tree, path) };
    if table.contains(" IR-") {
        return (Some(true), format!("{path} has controllers named `IR-`"));
    }
    let is_x86 = table.contains("APIC");
    (is_x86.then_some(false), format!("{path} has no controller named `IR-`"))
}

/// Observes whether the firmware guards memory before boot. Intel's table has `DMA_CTRL_PLATFORM_OPT_IN_FLAG`, and
/// AMD's a bit for DMA remapping in `IVinfo`.
fn before_boot(tree: &Tree) -> Observation {
    let tables = "/sys/firmware/acpi/tables";
    let flags =
        [("DMAR", 37, 1 << 2), ("IVRS", 36, 1 << 1)].map(|(name, at, bit)| (format!("{tables}/{name}"), at, bit));
    let Some((path, at, bit)) = flags.into_iter().find(|(path, ..)| tree.has(path)) else {
        return (None, format!("{tables} has neither DMAR nor IVRS"));
    };
    match tree.bytes(&path).ok().and_then(|table| Some(table.get(at)? & bit != 0)) {
        Some(is_set) => (Some(is_set), format!("{path} has that flag {}", if is_set { "set" } else { "clear" })),
        None => unreadable(tree, &path),
    }
}

fn hot_plug(tree: &Tree, has_thunderbolt: bool) -> Option<Observation> {
    let slots = tree.list(SLOTS).into_iter().filter(|slot| tree.has(&format!("{SLOTS}/{slot}/adapter"))).count();
    if tree.has(GATE) {
        return Some(setting(tree, &format!("{GATE}/parameters/closed"), &["Y"], &["N"]));
    }
    let way_in =
        if has_thunderbolt { format!("{THUNDERBOLT} has a port") } else { format!("{SLOTS} has {slots} for hot-plug") };
    let is_closed = tree.has("/sys/module").then_some(false);
    (has_thunderbolt || slots > 0).then(|| (is_closed, format!("{way_in}, and there is no {GATE}")))
}
