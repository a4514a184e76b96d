//! Takes in what the first release stored: its files, and its tables in the kernel.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use limen_daemon::Store;
use limen_daemon::store::{Batch, version1};
use limen_datapath::{BackendKind, Digest, Hook, Topology, Version1, Version1Device, Version1Layer};
use limen_network::Mac;
use limen_trust::Url;
use serde::Deserialize;

use crate::applied::{AppliedDevice, AppliedInterface, AppliedLayer, MANAGED};
use crate::state::{self, File, Host, State};

/// Under [`BACKEND`], the back end of netfilter that still has the rules of the first release's daemon.
pub const TABLE: &str = "version-1";
pub const BACKEND: &str = "backend";
const FILES_DIRECTORY: &str = "network-files";

#[derive(Deserialize)]
struct Managed {
    backend: Option<BackendKind>,
    devices: BTreeMap<Mac, NamedHost>,
    files: BTreeMap<Url, File>,
}

#[derive(Deserialize)]
struct NamedHost {
    name: Option<String>,
    #[serde(flatten)]
    host: Host,
}

#[derive(Deserialize)]
struct Applied {
    interfaces: BTreeMap<String, Interface>,
    groups: Vec<Group>,
}

#[derive(Deserialize)]
struct Interface {
    hook: Option<Hook>,
    is_closed: bool,
}

#[derive(Deserialize)]
struct Group {
    devices: BTreeSet<Mac>,
    #[serde(flatten)]
    policies: Version1Device,
}

pub fn files(store: &Store) {
    store.import("network.json", &[FILES_DIRECTORY, "settings.json"], managed);
    store.import("network-applied.json", &[], applied);
}

fn managed(old: Managed, directory: &Path, batch: &mut Batch) {
    if let Some(backend) = old.backend.filter(|&backend| backend != BackendKind::Bpf) {
        batch.put(TABLE, BACKEND, &backend);
    }
    for (mac, NamedHost { name, host }) in old.devices {
        batch.put(state::HOSTS, mac, &Host { is_pinned: host.is_quarantined, ..host });
        if let Some(name) = name {
            batch.put(state::NAMES, mac, &name);
        }
    }
    for (url, file) in old.files {
        for version in file.accepted.iter().chain(&file.offered) {
            // A text that is missing or damaged is fetched again.
            let path = directory.join(FILES_DIRECTORY).join(version.digest.to_string());
            if let Ok(Some((text, _))) = version1::read::<String>(&path)
                && Digest::of_bytes(&text) == version.digest
            {
                batch.put(state::FILE_TEXTS, version.digest, &text);
            }
        }
        // The first release read `direction-initiated` more loosely, so the next fetch must get the file itself.
        batch.put(state::FILES, url, &state::File { validators: Default::default(), ..file });
    }
}

fn applied(old: Applied, _: &Path, batch: &mut Batch) {
    for (name, Interface { hook, is_closed }) in old.interfaces {
        batch.put(state::APPLIED_INTERFACES, name, &AppliedInterface { hook, is_closed, ..interface() });
    }
    for Group { devices, policies } in old.groups {
        let mut device = device(&policies);
        for (layer, old) in device.layers.iter_mut().zip(&policies.layers) {
            batch.put(state::APPLIED_TEXTS, layer.text, &old.policy);
            if layer.name == MANAGED {
                layer.name += " (applied)";
            }
        }
        for mac in devices {
            batch.put(state::APPLIED_DEVICES, mac, &device);
        }
    }
}

/// The first release applied with BPF alone.
fn interface() -> AppliedInterface {
    AppliedInterface {
        backend: BackendKind::Bpf,
        keeps_backend: true,
        hook: None,
        is_closed: false,
        was_managed: false,
    }
}

fn device(old: &Version1Device) -> AppliedDevice {
    let layer = |layer: &Version1Layer| AppliedLayer {
        name: layer.name.clone(),
        file: layer.file.clone(),
        text: Digest::of_bytes(&layer.policy),
        url: url_of(&layer.policy),
        site: layer.site.clone(),
        interfaces: old.interfaces.iter().cloned().collect(),
        addresses: layer.addresses.clone(),
        monitor: layer.monitor,
        listed_queries: layer.listed_queries,
        has_whole_site: true,
    };
    AppliedDevice { interfaces: old.interfaces.clone(), layers: old.layers.iter().map(layer).collect() }
}

fn url_of(policy: &str) -> Option<String> {
    let heading = policy.split("\n\n").next()?;
    let (policy, _) = limen_network::read(&limen_policy::Source::stored("", heading, &[])).ok()?;
    policy.settings.get("url").cloned()
}

/// Adds the policies that only the kernel has. Those of the daemon count as applied until it manages their interface.
pub fn kernel(found: Version1, topology: &Topology, state: &mut State) {
    let mut applied = state.applied();
    let mut managed = BTreeSet::new();
    for (mac, old) in found.devices {
        let known = applied.devices.entry(mac).or_default();
        for (layer, old) in device(&old).layers.into_iter().zip(old.layers) {
            if layer.name == MANAGED {
                managed.extend(layer.interfaces.iter().cloned());
            }
            if known.layers.iter().all(|other| other.name != layer.name) {
                state.applied_texts.add(old.policy.into());
                known.layers.push(layer);
            }
        }
        for name in old.interfaces {
            applied.interfaces.entry(name.clone()).or_insert_with(interface);
            known.interfaces.insert(name);
        }
    }
    let mut unclaimed = found.closed_ports.clone();
    for (name, interface) in &mut applied.interfaces {
        let ports = topology.ports(std::slice::from_ref(name)).unwrap_or_default();
        if ports.is_empty() || !ports.iter().all(|port| found.closed_ports.contains(&port.name)) {
            continue;
        }
        unclaimed.retain(|closed| ports.iter().all(|port| port.name != *closed));
        if !interface.is_closed {
            interface.is_closed = true;
            interface.was_managed = managed.contains(name);
        }
    }
    for port in unclaimed {
        applied.interfaces.insert(port, AppliedInterface { is_closed: true, ..interface() });
    }
    state.set_applied(applied);
}
