//! Which devices can reach which memory.

use std::collections::BTreeMap;

use limen_dma::Mode;
use limen_dma::pci::{DEVICES, ENABLE_IOMMU, Function, GROUPS};
use limen_dma::tree::Tree;

use crate::{Check, Device, Finding, Observation, State};

const GROUPING: Check = Check {
    name: "dma.groups",
    closed: "each device has an IOMMU group to itself",
    open: "devices that share an IOMMU group can reach each other's memory",
    change: "move each card to a slot whose port has ACS; the functions of one chip often cannot be parted",
};
const ATS: Check = Check {
    name: "dma.ats",
    closed: "every address that a device sends is translated by the IOMMU",
    open: "a device that uses ATS can call any address translated, and so reach all memory",
    change: "boot with `pci=noats`",
};

/// Returns what a device can reach, whether that is too much, and what to change.
fn meaning(mode: Mode) -> (&'static str, State, Option<&'static str>) {
    let protect = "run `limen dma protect` on each network card or disk";
    let be_strict = "boot with `iommu.strict=1`; `limen dma protect` also closes the shared pages";
    match mode {
        Mode::Off => ("all memory", State::Open, Some(ENABLE_IOMMU)),
        Mode::Passthrough => {
            ("all memory", State::Open, Some("boot with `iommu.passthrough=0`, and without `iommu=pt`"))
        }
        Mode::Lazy => ("the whole pages of its buffers, even after they are unmapped", State::Open, Some(be_strict)),
        Mode::Strict => ("the whole pages of its buffers", State::Open, Some(protect)),
        Mode::Bounced => ("its buffers, or copies of them", State::Closed, None),
        Mode::Protected => ("its own pools", State::Closed, None),
        Mode::Blocked => ("no memory", State::Closed, None),
        Mode::Vfio => ("what a program or a virtual machine maps for it", State::Closed, None),
        _ => ("unknown", State::Unknown, None),
    }
}

pub fn describe(Function { address, id, driver, group, mode, uses_ats, .. }: Function) -> Device {
    let reach = if uses_ats == Some(true) { "all memory, through ATS" } else { meaning(mode).0 };
    Device { address, id, driver, group, mode, reach }
}

pub fn findings(tree: &Tree, functions: &[Function], bridges: &[Function]) -> Vec<Finding> {
    let mut modes = BTreeMap::<_, Vec<_>>::new();
    for function in functions {
        modes.entry(function.mode).or_default().push(function.evidence.clone());
    }
    if !tree.has(DEVICES) {
        modes.insert(Mode::Unknown, vec![format!("{DEVICES} cannot be read")]);
    }
    let by_mode = modes.into_iter().map(|(mode, mut evidence)| {
        let (reach, state, change) = meaning(mode);
        let name = <&str>::from(mode);
        let summary = match mode {
            Mode::Unknown => "cannot tell what some devices can reach".into(),
            _ => format!("a device whose mode is `{name}` can reach {reach}"),
        };
        evidence.dedup();
        let has_virtio = evidence.iter().any(|line| line.contains("ACCESS_PLATFORM"));
        let for_virtio = if has_virtio { "; give each virtio device `iommu_platform=on` in the host" } else { "" };
        Finding {
            check: format!("dma.{name}"),
            state,
            summary,
            evidence,
            change: change.map(|it| format!("{it}{for_virtio}")),
        }
    });
    let translated = || functions.iter().filter(|function| function.group.is_some());
    let sharing = translated().map(|function| sharing(tree, function, bridges));
    let ats = translated().map(|function| {
        let description = match function.uses_ats {
            Some(true) => "has ATS enabled",
            Some(false) => "does not have ATS enabled",
            None => "cannot be read to its end, which takes root",
        };
        (function.uses_ats.map(|uses| !uses), format!("{} {description}", function.path("config")))
    });
    by_mode.chain(GROUPING.judge(sharing)).chain(ATS.judge(ats)).collect()
}

fn sharing(tree: &Tree, function: &Function, bridges: &[Function]) -> Observation {
    let address = &function.address;
    let group = function.group.as_deref().unwrap_or_default();
    let is_device = |other: &&String| bridges.iter().all(|bridge| bridge.address != **other);
    let others: Vec<_> = function.companions.iter().filter(is_device).map(String::as_str).collect();
    if !tree.has(&format!("{GROUPS}/{group}/devices")) {
        (None, format!("{GROUPS}/{group}/devices cannot be read"))
    } else if others.is_empty() {
        (Some(true), format!("{address} is the only device in group {group}"))
    } else {
        (Some(false), format!("{address} shares group {group} with {}", others.join(", ")))
    }
}
