//! What was last loaded into netfilter, and the digest that the kernel gave it then.
//!
//! netfilter has no room for this, so it is kept in files that last as long as the boot. A receipt counts only while the
//! kernel's digest still matches, so one that is lost or stale only makes the rules load again.

use std::fs;
use std::path::PathBuf;

use limen_network::Mac;
use limen_network::netfilter::Naming;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::backend::Identity;
use crate::digest::Digest;
use crate::status::{NetfilterStatus, PolicyStatus};

const HOOKS: &str = "hooks";
/// The version is in each file's name, so a release reads only the receipts that it knows.
const SUFFIX: &str = ".v2";

#[derive(Serialize, Deserialize)]
pub struct DeviceReceipt {
    pub identity: Identity,
    /// Of all its chains but that of its aliases.
    pub digest: Digest,
    /// Of that chain. `None` while it is being changed.
    pub aliases: Option<Digest>,
    pub naming: Naming,
    pub is_exempt: bool,
    pub trusted_resolvers: Vec<(u128, u128)>,
    pub policies: Vec<PolicyStatus>,
}

/// For the chains that lead to the devices'.
#[derive(Serialize, Deserialize)]
pub struct HooksReceipt {
    pub interfaces: Vec<NetfilterStatus>,
    /// The ports' indices, since a port that is made again under its old name needs its chains again.
    pub indices: Vec<u32>,
    /// The devices that are led to, with their addresses.
    pub devices: Digest,
    pub digest: Digest,
}

pub struct Receipts(pub PathBuf);

impl Receipts {
    fn path(&self, name: impl ToString) -> PathBuf {
        self.0.join(name.to_string() + SUFFIX)
    }

    fn load<T: DeserializeOwned>(&self, name: impl ToString) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path(name)).ok()?).ok()
    }

    fn save(&self, name: impl ToString, receipt: &impl Serialize) {
        let _ = fs::write(self.path(name), serde_json::to_vec(receipt).unwrap_or_default());
    }

    /// From now on, the next process knows to look at this back end.
    pub fn mark_used(&self) {
        let _ = fs::create_dir_all(&self.0);
    }

    pub fn device(&self, mac: Mac) -> Option<DeviceReceipt> {
        self.load(mac)
    }

    pub fn hooks(&self) -> Option<HooksReceipt> {
        self.load(HOOKS)
    }

    pub fn save_device(&self, mac: Mac, receipt: &DeviceReceipt) {
        self.save(mac, receipt);
    }

    pub fn save_hooks(&self, receipt: &HooksReceipt) {
        self.save(HOOKS, receipt);
    }

    pub fn remove_device(&self, mac: Mac) {
        let _ = fs::remove_file(self.path(mac));
    }

    pub fn remove_all(&self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
