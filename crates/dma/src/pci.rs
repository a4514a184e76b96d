//! What sysfs says of a PCI function, and of the IOMMU in front of it.

use serde::Serialize;

use crate::tree::Tree;
use crate::{Error, machine_error};

pub const DEVICES: &str = "/sys/bus/pci/devices";
pub const GROUPS: &str = "/sys/kernel/iommu_groups";
pub const ENABLE_IOMMU: &str = "turn on VT-d or AMD-Vi in the firmware, and boot with `intel_iommu=on` on Intel";

const BRIDGES: u32 = 0x06;
const EXPRESS_CONFIG_BYTES: usize = 4096;
const PLAIN_CONFIG_BYTES: usize = 256;
const ATS: u32 = 0x000f;
/// Without this feature, a virtio device is given physical addresses.
const VIRTIO_ACCESS_PLATFORM: usize = 33;

/// What stands between a device and memory, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Mode {
    Off,
    Passthrough,
    Lazy,
    Strict,
    /// As `Strict`, and the kernel also copies a buffer that does not fill its pages.
    Bounced,
    Protected,
    Blocked,
    Vfio,
    Unknown,
}

impl From<Mode> for &str {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Off => "off",
            Mode::Passthrough => "passthrough",
            Mode::Lazy => "lazy",
            Mode::Strict => "strict",
            Mode::Bounced => "bounced",
            Mode::Protected => "protected",
            Mode::Blocked => "blocked",
            Mode::Vfio => "vfio",
            Mode::Unknown => "unknown",
        }
    }
}

pub struct Function {
    pub address: String,
    /// The vendor and the device, as in `8086:100e`.
    pub id: Option<String>,
    /// The class and the subclass.
    pub class: Option<u32>,
    pub driver: Option<String>,
    pub node: Option<u8>,
    pub group: Option<String>,
    /// The other functions in its IOMMU group.
    pub companions: Vec<String>,
    pub mode: Mode,
    /// What the mode was read from.
    pub evidence: String,
    /// Whether the function may send addresses that it says are translated already. Only root can tell.
    pub uses_ats: Option<bool>,
}

/// What a virtio device's negotiated features say about the IOMMU.
#[derive(Clone, Copy)]
pub enum VirtioIommu {
    Used,
    Bypassed,
    /// The device has had no driver, so it has negotiated no features.
    NotNegotiated,
}

impl Function {
    pub fn all(tree: &Tree) -> Vec<Self> {
        let members = |group: String| (tree.list(&format!("{GROUPS}/{group}/devices")), group);
        let groups: Vec<_> = tree.list(GROUPS).into_iter().map(members).collect();
        tree.list(DEVICES).into_iter().map(|address| Self::read(tree, address, &groups)).collect()
    }

    /// Finds a function by its address, with or without the domain, or by its network interface.
    pub fn named(tree: &Tree, name: &str) -> Result<Self, Error> {
        let card = tree.path(&format!("/sys/class/net/{name}/device")).canonicalize().unwrap_or_default();
        // A virtio interface hangs one step below its function.
        let card = if card.join("config").exists() { card.file_name() } else { card.iter().nth_back(1) };
        let is_match = |function: &Self| {
            let address = function.address.as_str();
            [name, &format!("0000:{name}")].iter().any(|name| name.eq_ignore_ascii_case(address))
                || card.is_some_and(|card| card == address && !function.is_usb_controller())
        };
        Self::all(tree).into_iter().find(is_match).ok_or_else(|| Error::Refused {
            problem: format!("`{name}` is no PCI device, nor the interface of one"),
            remedy: "`limen audit` lists them",
        })
    }

    fn read(tree: &Tree, address: String, groups: &[(Vec<String>, String)]) -> Self {
        let path = |name: &str| format!("{DEVICES}/{address}/{name}");
        let hex = |name| u32::from_str_radix(tree.text(&path(name))?.to_lowercase().trim_start_matches("0x"), 16).ok();
        let in_uevent = || Some(tree.text(&path("uevent"))?.lines().find_map(|it| it.strip_prefix("DRIVER="))?.into());
        let listed = groups.iter().find(|(members, _)| members.contains(&address));
        let mut function = Self {
            id: hex("vendor").zip(hex("device")).map(|(vendor, device)| format!("{vendor:04x}:{device:04x}")),
            class: hex("class").map(|class| class >> 8),
            driver: tree.link(&path("driver")).or_else(in_uevent),
            node: tree.text(&path("numa_node")).and_then(|node| node.parse().ok()),
            group: listed.map(|(_, group)| group.clone()).or_else(|| tree.link(&path("iommu_group"))),
            companions: listed.iter().flat_map(|it| &it.0).filter(|&other| *other != address).cloned().collect(),
            mode: Mode::Unknown,
            evidence: String::new(),
            uses_ats: tree.bytes(&path("config")).ok().and_then(|config| uses_ats(&config)),
            address,
        };
        (function.mode, function.evidence) = function.find_mode(tree);
        function
    }

    pub fn path(&self, name: &str) -> String {
        format!("{DEVICES}/{}/{name}", self.address)
    }

    pub fn is_bridge(&self) -> bool {
        self.class.is_some_and(|class| class >> 8 == BRIDGES)
    }

    fn is_usb_controller(&self) -> bool {
        self.class == Some(0x0c03)
    }

    /// Returns the path of a virtio device's features and what they say, or `None` for any other device.
    pub fn virtio_features(&self, tree: &Tree) -> Option<(String, VirtioIommu)> {
        let name = tree.list(&self.path("")).into_iter().find(|name| name.starts_with("virtio"))?;
        let path = self.path(&format!("{name}/features"));
        let iommu = match tree.text(&path).filter(|bits| bits.contains('1')) {
            Some(bits) if bits.chars().nth(VIRTIO_ACCESS_PLATFORM) == Some('1') => VirtioIommu::Used,
            Some(_) => VirtioIommu::Bypassed,
            None => VirtioIommu::NotNegotiated,
        };
        Some((path, iommu))
    }

    fn find_mode(&self, tree: &Tree) -> (Mode, String) {
        let Some(group) = &self.group else {
            return if tree.has(GROUPS) || tree.has("/sys/kernel/mm") {
                (Mode::Off, format!("{} is in none of {GROUPS}", self.address))
            } else {
                (Mode::Unknown, format!("{GROUPS} cannot be read"))
            };
        };
        let virtio = self.virtio_features(tree);
        if let Some((path, VirtioIommu::Bypassed)) = &virtio {
            return (Mode::Off, format!("{path} lacks ACCESS_PLATFORM, so the device goes round the IOMMU"));
        } else if tree.has(&self.path("limen_dma")) {
            return (Mode::Protected, format!("{} exists", self.path("limen_dma")));
        } else if let Some((path, VirtioIommu::NotNegotiated)) = &virtio {
            return (Mode::Unknown, format!("{path} says whether it uses the IOMMU only once it has a driver"));
        } else if let Some(driver) = self.driver.as_ref().filter(|driver| driver.contains("vfio")) {
            return (Mode::Vfio, format!("{} is bound to {driver}", self.address));
        }
        let path = format!("{GROUPS}/{group}/type");
        let Some(kind) = tree.text(&path) else { return (Mode::Unknown, format!("{path} cannot be read")) };
        let evidence = format!("{path} is `{kind}`");
        let removable = self.path("removable");
        match kind.to_lowercase().as_str() {
            "identity" => (Mode::Passthrough, evidence),
            "dma-fq" => (Mode::Lazy, evidence),
            "dma" if reports_lazy_as_strict(tree) => {
                (Mode::Unknown, format!("{evidence}, lazy or not, before Linux 5.15"))
            }
            // The kernel distrusts exactly those that it calls removable.
            "dma" if tree.text(&removable).is_some_and(|it| it == "removable") => {
                (Mode::Bounced, format!("{evidence}, and {removable} is `removable`"))
            }
            "dma" => (Mode::Strict, evidence),
            "blocked" => (Mode::Blocked, evidence),
            _ => (Mode::Unknown, evidence),
        }
    }

    /// Returns the function's IOMMU group, if an address space of its own would confine the function and nothing else.
    pub fn isolated_group(&self) -> Result<&str, Error> {
        let address = &self.address;
        match &self.group {
            None => Err(machine_error(format!("no IOMMU stands before {address}"), ENABLE_IOMMU)),
            Some(_) if self.mode == Mode::Off => {
                Err(machine_error(&self.evidence, "give it `iommu_platform=on` in the host"))
            }
            Some(group) if !self.companions.is_empty() => Err(machine_error(
                format!("{address} shares IOMMU group {group} with {}", self.companions.join(", ")),
                "move it to a slot whose port has ACS",
            )),
            Some(_) if self.uses_ats == Some(true) => Err(machine_error(
                format!("{address} uses ATS, with which a device can get round the IOMMU"),
                "boot with `pci=noats`",
            )),
            Some(group) => Ok(group),
        }
    }
}

fn reports_lazy_as_strict(tree: &Tree) -> bool {
    let release = tree.text("/proc/sys/kernel/osrelease").unwrap_or_default();
    let numbers: Vec<u32> = release.split(['.', '-']).map_while(|part| part.parse().ok()).take(2).collect();
    numbers.len() == 2 && numbers < vec![5, 15]
}

/// Returns whether a configuration space has ATS enabled. The device supplies the list of capabilities, so it may loop
/// or lead anywhere.
fn uses_ats(config: &[u8]) -> Option<bool> {
    if ![PLAIN_CONFIG_BYTES, EXPRESS_CONFIG_BYTES].contains(&config.len()) {
        return None;
    }
    let word = |at: usize| Some(u32::from_le_bytes(*config.get(at..)?.first_chunk()?));
    let next = |&at: &usize| Some((word(at)? >> 20) as usize & !3).filter(|&next| next >= PLAIN_CONFIG_BYTES);
    let capabilities = std::iter::successors(Some(PLAIN_CONFIG_BYTES), next).take(EXPRESS_CONFIG_BYTES / 4);
    let mut found = capabilities.filter(|&at| word(at).is_some_and(|header| header & 0xffff == ATS));
    Some(found.any(|at| word(at + 4).is_some_and(|control| control >> 31 == 1)))
}
