//! Guests with an IOMMU, and pairs of network cards with a link between them.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

use serde_json::Value;

use crate::harness::Files;
use crate::rig::Guest;

/// With a thread for each processor, QEMU 7.2 can crash as the module arms its hook.
pub const INTEL: &str = "-accel tcg,thread=single -device intel-iommu,intremap=on,aw-bits=48,device-iotlb=on";
/// The kernel keeps its bounce buffers only if there is memory above 4 GiB.
pub const BOUNCING: &str = "-M max-ram-below-4g=512M";
pub const KERNEL: &str = "intel_iommu=on iommu.strict=0";
pub const VIRTIO: &str = "virtio-net-pci,disable-legacy=on,iommu_platform=on";
/// The far card's addresses, as `pump` takes them.
pub const FAR: &str = "::ffff:192.0.2.2";
pub const FAR_IPV6: &str = "2001:db8::2";

pub fn words(arguments: &str) -> Vec<&str> {
    arguments.split_whitespace().collect()
}

pub fn sysfs(address: &str) -> String {
    format!("/sys/bus/pci/devices/{address}")
}

/// QEMU's arguments for a port named `externalSLOT`, with an ACPI table that says it faces outwards.
pub fn external_port(files: &Files, slot: u8) -> String {
    // Each of these is an opcode, a length in two bytes, and what it holds.
    let sized = |opcode: u8, parts: &[&[u8]]| {
        let length = parts.concat().len() + 2;
        [&[opcode, 0x40 | length as u8 & 15, (length >> 4) as u8][..], &parts.concat()].concat()
    };
    let package = |parts: &[&[u8]]| sized(0x12, &[&[parts.len() as u8], &parts.concat()]);
    let uuid = sized(0x11, &[b"\x0a\x10\xcc\x06\xcc\xef\xac\x73\xc3\x4b\xbf\xf0\x76\x14\x38\x07\xc3\x89"]);
    let properties = package(&[&uuid, &package(&[&package(&[b"\x0dExternalFacingPort\0", b"\x01"])])]);
    let scope = sized(0x10, &[format!("\\/\x03_SB_PCI0S{:02X}_\x08_DSD", slot << 3).as_bytes(), &properties]);
    let table = files.write(&format!("{slot}.aml"), scope);
    format!(" -acpitable sig=SSDT,data={table} -device pcie-root-port,id=external{slot},chassis={slot},addr={slot:x}")
}

/// Two cards of one model, in this slot and the next.
pub struct Pair {
    pub model: &'static str,
    pub slot: u8,
    /// The slots have the guest's first two ports, from [`external_port`], and the cards are behind those.
    pub is_external: bool,
}

impl Pair {
    pub const fn new(model: &'static str, slot: u8) -> Self {
        Self { model, slot, is_external: false }
    }

    pub fn arguments(&self) -> String {
        let card = |slot| {
            let Self { model, slot: hub, .. } = self;
            let place = if self.is_external { format!("bus=external{slot}") } else { format!("addr={slot:x}") };
            format!(" -netdev hubport,id=n{slot},hubid={hub} -device {model},netdev=n{slot},{place},romfile=")
        };
        card(self.slot) + &card(self.slot + 1)
    }

    /// The near one, and the far one.
    pub fn addresses(&self) -> [String; 2] {
        let places = if self.is_external { [(1, 0), (2, 0)] } else { [(0, self.slot), (0, self.slot + 1)] };
        places.map(|(bus, slot)| format!("0000:{bus:02x}:{slot:02x}.0"))
    }

    pub fn each(&self, guest: &Guest, script: &str) {
        guest.ok(&format!("for card in {}; do {script}; done", self.addresses().join(" ")));
    }

    /// Brings both up, with the far one in the namespace of [`Guest::serve_far`], and gives the near interface.
    pub fn link(&self, guest: &Guest) -> String {
        let [near, far] = self.addresses().map(|card| format!("$(cd {}; cd virtio* || :; ls net)", sysfs(&card)));
        // QEMU 7.2's e1000e makes IP fragments of what it should cut into segments.
        let segments = if self.model == "e1000e" { 1 } else { u16::MAX };
        let near = guest.ok(&format!(
            "near={near} far={far}
            ip link set $far netns far
            up() {{
                echo address add 192.0.2.$1/24 dev $2; echo address add 2001:db8::$1/64 dev $2 nodad
                echo link set $2 gso_max_segs {segments} up
            }}
            up 1 $near | ip -batch -; up 2 $far | ip -n far -batch -; echo $near"
        ));
        guest.until(&format!("grep -qx up /sys/class/net/{near}/operstate; pump {FAR} 1 1 1"));
        near
    }
}

impl Guest {
    pub fn serve_far(&self) {
        self.build("pump");
        self.ok("ip netns add far; ip netns exec far pump &");
    }

    /// Has the kernel's own DMA treat a device as `identity`, `DMA-FQ` or `DMA`.
    pub fn set_domain(&self, address: &str, kind: &str) {
        self.ok(&format!(
            "cd {}; driver=$(readlink -f driver)
            echo {address} >driver/unbind; echo {kind} >iommu_group/type; echo {address} >$driver/bind",
            sysfs(address)
        ));
    }

    /// What `limen dma status` says of each protected device.
    pub fn protected(&self) -> Vec<Value> {
        self.sh("limen dma status --json").exits(0).json()["devices"].as_array().unwrap().clone()
    }

    pub fn audited_mode(&self, address: &str) -> Value {
        let audit = self.sh("limen audit --json").exits(1).json();
        audit["devices"].as_array().unwrap().iter().find(|device| device["address"] == address).unwrap()["mode"].clone()
    }
}

/// One counter, over all the devices of a status.
pub fn total(devices: &[Value], counter: &str) -> u64 {
    devices.iter().map(|device| device[counter].as_u64().unwrap()).sum()
}
