//! `[network]` in the daemon's file, as it is written.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use ipnet::IpNet;
use limen_daemon::Config;
use limen_daemon::config::{list, number};
use limen_datapath::BackendKind;
use limen_error::Result;
use limen_network::fields::dns_name;
use limen_network::{Mac, parse_interface_address, refuse_host_bits};
use limen_policy::{Type, parse_value};
use limen_trust::Url;
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Spanned;
use toml::de::DeValue;

use crate::clock::parse_time;
use crate::course::Pace;

pub const SECTION: &str = "network";
/// Where dnsmasq keeps its leases on Debian, and on OpenWrt.
const LEASE_FILES: [&str; 2] = ["/var/lib/misc/dnsmasq.leases", "/tmp/dhcp.leases"];

/// What `limen serve` is told in place of the file.
#[derive(Default, Serialize, Deserialize)]
pub struct Flags {
    pub interfaces: Vec<String>,
    pub backend: Option<BackendKind>,
}

/// The back end that the file names, if it can be read and names one.
pub fn configured_backend(config: &Config) -> Option<BackendKind> {
    Settings::read(config).ok()?.backend
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// With none, no network is managed.
    #[serde(deserialize_with = "list")]
    pub interfaces: Vec<String>,
    /// `None` for the best that the kernel has.
    #[serde(deserialize_with = "backend")]
    pub backend: Option<BackendKind>,
    pub waiting: String,
    pub unknown: String,
    pub rules: Option<PathBuf>,
    #[serde(deserialize_with = "flag")]
    pub learn: bool,
    #[serde(deserialize_with = "time")]
    pub learn_for: Duration,
    #[serde(deserialize_with = "time")]
    pub trial_for: Duration,
    #[serde(deserialize_with = "flag")]
    pub confine_when_ready: bool,
    pub interface: BTreeMap<String, InterfaceSettings>,
    #[serde(deserialize_with = "list")]
    pub anchors: Vec<PathBuf>,
    #[serde(deserialize_with = "list")]
    pub https_anchors: Vec<PathBuf>,
    #[serde(deserialize_with = "list")]
    pub permit_fetch: Vec<Prefix>,
    #[serde(deserialize_with = "number")]
    pub fetch_seconds: u64,
    #[serde(deserialize_with = "number")]
    pub fetches_per_minute: u64,
    #[serde(deserialize_with = "number")]
    pub max_devices: u64,
    /// 0 for a limit's whole amount.
    #[serde(deserialize_with = "number")]
    pub burst: u64,
    pub user: String,
    #[serde(deserialize_with = "page")]
    pub page: Option<SocketAddr>,
    pub page_certificate: Option<PathBuf>,
    pub page_key: Option<PathBuf>,
    #[serde(deserialize_with = "list")]
    pub lan: Vec<Prefix>,
    #[serde(deserialize_with = "list")]
    pub gateway: Vec<IpAddr>,
    #[serde(deserialize_with = "list")]
    pub dns: Vec<IpAddr>,
    #[serde(deserialize_with = "list")]
    pub ntp: Vec<IpAddr>,
    #[serde(deserialize_with = "list")]
    pub dhcp: Vec<IpAddr>,
    #[serde(deserialize_with = "list")]
    pub domains: Vec<Domain>,
    #[serde(deserialize_with = "flag")]
    pub any_queries: bool,
    #[serde(deserialize_with = "list")]
    pub lease_files: Vec<PathBuf>,
    pub controllers: BTreeMap<String, Hosts>,
    pub device: Vec<DeviceSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            interfaces: Vec::new(),
            backend: None,
            waiting: "gateway".into(),
            unknown: "anything".into(),
            rules: None,
            learn: true,
            learn_for: Pace::default().learning,
            trial_for: Pace::default().trial,
            confine_when_ready: false,
            interface: BTreeMap::new(),
            anchors: Vec::new(),
            https_anchors: Vec::new(),
            permit_fetch: Vec::new(),
            fetch_seconds: 20,
            fetches_per_minute: 1200,
            max_devices: 2048,
            burst: 0,
            user: "nobody".into(),
            page: Some(([127, 0, 0, 1], 8520).into()),
            page_certificate: None,
            page_key: None,
            lan: Vec::new(),
            gateway: Vec::new(),
            dns: Vec::new(),
            ntp: Vec::new(),
            dhcp: Vec::new(),
            domains: Vec::new(),
            any_queries: false,
            lease_files: LEASE_FILES.map(PathBuf::from).into(),
            controllers: BTreeMap::new(),
            device: Vec::new(),
        }
    }
}

impl Settings {
    pub fn read(config: &Config) -> Result<Self> {
        config.section(SECTION, find_host_bits)
    }
}

/// What holds on one interface in place of the settings of the same names.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct InterfaceSettings {
    pub unknown: Option<String>,
    #[serde(deserialize_with = "optional_flag")]
    pub learn: Option<bool>,
    #[serde(deserialize_with = "optional_flag")]
    pub confine_when_ready: Option<bool>,
}

/// What the administrator says of some devices.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct DeviceSettings {
    #[serde(rename = "match")]
    pub selector: Match,
    pub name: Option<String>,
    pub url: Option<Url>,
    pub certificate: Option<PathBuf>,
    pub policy: Option<String>,
    pub rules: Option<PathBuf>,
    /// `None` to go by the setting for all devices.
    #[serde(default, deserialize_with = "optional_flag")]
    pub any_queries: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Domain(pub String);

impl TryFrom<String> for Domain {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        dns_name(&text).map(Self)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Hosts(#[serde(deserialize_with = "list")] pub Vec<Match>);

/// A prefix, or one address.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Prefix(pub IpNet);

impl TryFrom<String> for Prefix {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_interface_address(&text).map(|address| Self(address.trunc()))
    }
}

/// Some hosts, by their addresses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selector {
    Macs { first: u64, last: u64 },
    Prefix(IpNet),
}

/// A [`Selector`] as it is written.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Match(pub Selector);

impl TryFrom<String> for Match {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = text.trim().trim_end_matches(['*', ':', '-']).replace('-', ":");
        let whole = match bytes.split(':').count() {
            count @ 1..6 if bytes.len() == 3 * count - 1 => format!("{bytes}{}/{}", ":00".repeat(6 - count), 8 * count),
            _ => text.trim().into(),
        };
        match (Prefix::try_from(text.clone()), parse_value(Type::Mac, &whole)) {
            (Ok(prefix), _) => Ok(Self(Selector::Prefix(prefix.0))),
            (_, Ok((first, last))) if first != last || Mac(first as u64).is_individual() => {
                Ok(Self(Selector::Macs { first: first as u64, last: last as u64 }))
            }
            _ => Err(format!("`{text}` is not a device's MAC or IP address, or a prefix of either")),
        }
    }
}

impl Selector {
    /// The one host that it names by its MAC address, if that is what it does.
    pub fn single(self) -> Option<Mac> {
        match self {
            Self::Macs { first, last } if first == last => Some(Mac(first)),
            _ => None,
        }
    }

    pub fn covers(self, address: &IpAddr) -> bool {
        matches!(self, Self::Prefix(prefix) if prefix.contains(address))
    }

    pub fn matches(self, mac: Mac, addresses: &[IpAddr]) -> bool {
        matches!(self, Self::Macs { first, last } if (first..=last).contains(&mac.0))
            || addresses.iter().any(|address| self.covers(address))
    }
}

/// The first prefix in the daemon's file that could also mean one address: its place, and the message.
///
/// `lan` may have one, since there `192.168.1.1/24` can only mean the network that this address is on.
fn find_host_bits(network: &DeValue<'_>) -> Option<(Range<usize>, String)> {
    fn search(value: &Spanned<DeValue<'_>>) -> Option<(Range<usize>, String)> {
        match value.get_ref() {
            DeValue::String(text) => Some((value.span(), refuse_host_bits(text).err()?)),
            DeValue::Array(items) => items.iter().find_map(search),
            DeValue::Table(table) => table.values().find_map(search),
            _ => None,
        }
    }
    let devices = network.get("device").and_then(|devices| devices.get_ref().as_array());
    let matches = devices.into_iter().flatten().filter_map(|device| device.get_ref().get("match"));
    ["permit-fetch", "controllers"].into_iter().filter_map(|key| network.get(key)).chain(matches).find_map(search)
}

fn backend<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<BackendKind>, D::Error> {
    match &*String::deserialize(deserializer)?.trim().to_lowercase() {
        "auto" => Ok(None),
        name => BackendKind::deserialize(de::value::StrDeserializer::new(name)).map(Some),
    }
}

fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let quoted = || value.as_str()?.trim().to_lowercase().parse().ok();
    value.as_bool().or_else(quoted).ok_or_else(|| de::Error::custom("expected true or false"))
}

fn optional_flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    flag(deserializer).map(Some)
}

fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let text = value.as_str().map(String::from).or_else(|| Some(value.as_integer()?.to_string()));
    parse_time(&text.unwrap_or_else(|| value.type_str().into())).map_err(de::Error::custom)
}

fn page<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<SocketAddr>, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::Boolean(false) => "off".into(),
        toml::Value::Integer(port) => port.to_string(),
        other => other.as_str().unwrap_or("?").trim().to_lowercase(),
    };
    let address =
        if text.parse::<u16>().is_ok() { format!("127.0.0.1:{text}") } else { text.replace("localhost", "127.0.0.1") };
    let parsed = (!["off", ""].contains(&&*text)).then(|| address.parse()).transpose();
    parsed.map_err(|_| de::Error::custom("expected an address and a port, such as \"127.0.0.1:8520\", or \"off\""))
}
