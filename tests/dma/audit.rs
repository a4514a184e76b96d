//! `limen audit`, on trees that were never a machine's.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::Value;

use crate::harness::{Files, limen, tool};

struct Machine(Files);

impl Machine {
    /// One on which everything is closed.
    fn sound() -> Self {
        let machine = Self(Files::new());
        for (path, content) in [
            ("proc/cmdline", "quiet intel_iommu=on"),
            ("proc/interrupts", "  0:  7  IR-IO-APIC  2-edge  timer"),
            ("proc/sys/kernel/osrelease", "6.12.0"),
            ("proc/sys/kernel/modules_disabled", "0"),
            ("proc/sys/kernel/seccomp/actions_avail", "kill_process kill_thread errno allow"),
            ("proc/sys/kernel/unprivileged_bpf_disabled", "2"),
            ("proc/sys/net/core/bpf_jit_enable", "1"),
            ("sys/bus/thunderbolt/devices/domain0/security", "user"),
            ("sys/bus/thunderbolt/devices/domain0/iommu_dma_protection", "1"),
            ("sys/bus/usb/devices/usb1/authorized_default", "0"),
            ("sys/firmware/acpi/tables/DMAR", &"\x04".repeat(48)),
            ("sys/module/limen_pci/parameters/closed", "Y"),
            ("sys/module/limen_usb/parameters/judging", "Y"),
            ("usr/lib/os-release", "ID=debian"),
            ("sys/module/module/parameters/sig_enforce", "Y"),
        ] {
            machine.write(path, format!("{content}\n"));
        }
        machine.add(1, Some((1, "DMA")));
        machine.write(&device(1, "limen_dma/copies"), "headers\n");
        machine
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(Path::new(&self.0.path(path)).parent().unwrap()).unwrap();
        self.0.write(path, content);
    }

    fn add(&self, slot: u8, group: Option<(u8, &str)>) {
        for (name, content) in [("vendor", "0x8086\n"), ("device", "0x100e\n"), ("class", "0x020000\n")] {
            self.write(&device(slot, name), content);
        }
        self.write(&device(slot, "config"), [0; 256]);
        symlink("../../drivers/e1000", self.0.path(&device(slot, "driver"))).unwrap();
        if let Some((group, kind)) = group {
            self.write(&format!("sys/kernel/iommu_groups/{group}/type"), kind);
            self.write(&format!("sys/kernel/iommu_groups/{group}/devices/0000:00:{slot:02x}.0"), "");
        }
    }

    fn audit(&self, status: i32) -> Value {
        limen(&["audit", "--json", "--root", &self.0.path("")]).exits(status).json()
    }
}

fn device(slot: u8, name: &str) -> String {
    format!("sys/bus/pci/devices/0000:00:{slot:02x}.0/{name}")
}

fn checks<'a>(audit: &'a Value, state: &str) -> Vec<&'a str> {
    let findings = audit["findings"].as_array().unwrap().iter().filter(|finding| finding["state"] == state);
    findings.map(|finding| finding["check"].as_str().unwrap()).collect()
}

/// Its capabilities start with these, each a header and one more word.
fn express_config(capabilities: &[u32]) -> Vec<u8> {
    let mut config = vec![0; 256];
    config.extend(capabilities.iter().flat_map(|word| word.to_le_bytes()));
    config.resize(4096, 0);
    config
}

#[test]
fn each_mode_is_told_apart_however_its_file_was_saved() {
    let machine = Machine::sound();
    machine.add(2, None);
    let kinds = ["identity\n", "\u{feff}DMA-FQ\r\n", "dma", "DMA\n", "blocked\n", "", "novel\x1b[2J\n"];
    (3..).zip(kinds).for_each(|(slot, kind)| machine.add(slot, Some((slot, kind))));
    machine.write(&device(6, "removable"), "removable\n");
    let modes =
        |audit: Value| audit["devices"].as_array().unwrap().iter().map(|it| it["mode"].clone()).collect::<Vec<_>>();
    let expected = ["protected", "off", "passthrough", "lazy", "strict", "bounced", "blocked", "unknown", "unknown"];
    assert_eq!(modes(machine.audit(1)), expected);

    let text = limen(&["audit", "--root", &machine.0.path("sys")]).exits(1).says("iommu.strict=1");
    assert!(!text.says("/sys/kernel/iommu_groups/4/type is `DMA-FQ`").says("8086:100e  e1000").out.contains('\x1b'));
    machine.write("proc/sys/kernel/osrelease", "5.10.0-9-amd64\n");
    assert_eq!(modes(machine.audit(1))[4], "unknown");
}

#[test]
fn each_opening_is_found_by_itself_with_its_evidence_and_its_change() {
    let sound = Machine::sound().audit(0);
    assert!(checks(&sound, "unknown").is_empty() && checks(&sound, "closed").len() == 15, "{sound}");
    let ats = express_config(&[0x1081_0001, 0, 0x0001_000f, 1 << 31]);
    let openings: [(&str, &str, &[u8]); 15] = [
        ("dma.ats", &device(1, "config"), &ats),
        ("dma.groups", "sys/kernel/iommu_groups/1/devices/0000:00:01.1", b""),
        ("dma.acs", "proc/cmdline", b"ro pcie_acs_override=downstream"),
        ("dma.interrupts", "proc/interrupts", b"0: 7 IO-APIC 2-edge timer"),
        ("dma.firmware", "sys/firmware/acpi/tables/DMAR", &[1; 48]),
        ("pci.hotplug", "sys/module/limen_pci/parameters/closed", b"N"),
        ("thunderbolt.security", "sys/bus/thunderbolt/devices/domain0/security", b"none"),
        ("thunderbolt.security", "usr/libexec/boltd", b""),
        ("usb.traffic", "sys/module/limen_usb/parameters/judging", b"N"),
        ("thunderbolt.iommu", "sys/bus/thunderbolt/devices/domain0/iommu_dma_protection", b"0"),
        ("usb.authorization", "sys/bus/usb/devices/usb2/authorized_default", b"1"),
        ("modules.signatures", "sys/module/module/parameters/sig_enforce", b"N"),
        ("syscalls.seccomp", "proc/sys/kernel/seccomp/actions_avail", b"kill trap allow"),
        ("bpf.unprivileged", "proc/sys/kernel/unprivileged_bpf_disabled", b"0"),
        ("bpf.jit", "proc/sys/net/core/bpf_jit_enable", b"0"),
    ];
    for (check, path, content) in openings {
        let machine = Machine::sound();
        machine.write(path, content);
        let audit = machine.audit(1);
        let (finding, source) = (&audit["findings"][0], if check == "dma.groups" { "0000:00:01.1" } else { path });
        assert_eq!(checks(&audit, "open"), [check]);
        assert!(
            finding["change"].is_string() && finding["evidence"][0].as_str().unwrap().contains(source),
            "{finding}"
        );
    }
}

#[test]
fn what_cannot_be_read_is_unknown_and_what_is_no_tree_is_refused() {
    let machine = Machine(Files::new());
    limen(&["audit", "--root", &machine.0.path("")]).exits(2).says("is no copy of /sys");
    limen(&["audit", "--root", &machine.0.path("missing")]).exits(2).says("cannot read");
    machine.add(1, None);
    let audit = machine.audit(0);
    assert!(checks(&audit, "closed").is_empty() && checks(&audit, "unknown").contains(&"dma.unknown"), "{audit}");

    let machine = Machine::sound();
    machine.write("sys/firmware/acpi/tables/DMAR", "DMAR");
    machine.write(&device(1, "config"), express_config(&[0x1001_0001]));
    fs::remove_file(machine.0.path("proc/cmdline")).unwrap();
    tool("mkfifo", &[&machine.0.path("proc/cmdline")]);
    assert_eq!(checks(&machine.audit(0), "unknown"), ["dma.acs", "dma.firmware"]);
    machine.write(&device(1, "config"), [0; 64]);
    assert_eq!(checks(&machine.audit(0), "unknown")[0], "dma.ats");
}

#[test]
fn this_machine_can_be_audited() {
    let run = limen(&["audit", "--json"]);
    assert_eq!(run.status, i32::from(!checks(&run.json(), "open").is_empty()), "{}", run.err);
}
