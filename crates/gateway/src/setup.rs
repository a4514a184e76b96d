//! The settings, with every file that they name read and checked. The last that were in force are stored in this form.

use std::collections::BTreeMap;
use std::fs;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use ipnet::IpNet;
use limen_daemon::Config;
use limen_daemon::worker::User;
use limen_datapath::{BackendKind, Digest};
use limen_error::{Error, Result};
use limen_network::{Site, layout};
use limen_trust::Anchors;
use serde::{Deserialize, Serialize};

use crate::certificate;
use crate::course::Pace;
use crate::network::Session;
use crate::policy_files::{PolicyFile, Reader, Texts, Use, invalid};
use crate::settings::{DeviceSettings, Flags, InterfaceSettings, SECTION, Selector, Settings};
use crate::state::{Claim, Via};

const ANCHORS: &str = "/etc/limen/anchors";
const SYSTEM_ANCHORS: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];
const MAX_CERTIFICATES_BYTES: usize = 4 << 20;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// With none, no network is managed, and only `backend` and `user` count.
    pub interfaces: Vec<String>,
    /// The command line named those interfaces.
    pub is_from_flags: bool,
    /// `None` for the best that the kernel has.
    pub backend: Option<BackendKind>,
    pub user: User,
    /// Only what the settings say of it, and without the controllers.
    pub site: Site,
    pub controllers: BTreeMap<String, Vec<Selector>>,
    pub waiting: PolicyFile,
    /// For an interface that is not in `zones`, and for a host whose interface is not known yet.
    #[serde(flatten)]
    pub usual: Zone,
    /// By the interface's name.
    pub zones: BTreeMap<String, Zone>,
    pub pace: Pace,
    pub rules: Option<PolicyFile>,
    pub any_queries: bool,
    pub bindings: Vec<Binding>,
    pub texts: Texts,
    pub max_devices: usize,
    pub burst: Option<u32>,
    pub page: Option<SocketAddr>,
    pub page_tls: Option<Tls>,
    pub lease_files: Vec<PathBuf>,
    pub fetching: Fetching,
    /// A sentence for each file that has no good version, and so allows nothing.
    pub lost: Vec<String>,
}

/// How the hosts of an interface are treated until they have a policy of their own.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Zone {
    pub unknown: PolicyFile,
    pub learns: bool,
    pub confines_when_ready: bool,
}

/// The page's files. The key is read when the page starts, so that it is never stored with the settings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    /// Covers the certificate, so that a renewal is a change of the settings.
    digest: Digest,
}

impl Tls {
    fn find(config: &Config, settings: &Settings) -> Result<Option<Self>> {
        let [certificate, key] = match (&settings.page_certificate, &settings.page_key) {
            (Some(certificate), Some(key)) => [certificate, key].map(|path| config.directory().join(path)),
            (None, None) => return Ok(None),
            _ => return Err(invalid("`page-certificate` and `page-key` go together")),
        };
        let tls = Self { certificate, key, digest: Digest::default() };
        match tls.read() {
            Ok((certificate, _)) => Ok(Some(Self { digest: Digest::of_bytes(certificate), ..tls })),
            // The page then fails to start, and the policies hold.
            Err(_) if config.is_lenient => Ok(Some(tls)),
            Err(error) => Err(invalid(error)),
        }
    }

    /// The certificates and the key, in PEM.
    pub fn read(&self) -> Result<(String, String)> {
        let read = |path: &Path| -> Result<String> {
            Ok(String::from_utf8_lossy(&read_certificates(path)?).trim_start_matches('\u{feff}').into())
        };
        let (certificates, key) = (read(&self.certificate)?, read(&self.key)?);
        limen_trust::server_config(&certificates, &key).map(|_| (certificates, key))
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fetching {
    pub anchors: Vec<PathBuf>,
    pub https_anchors: Vec<PathBuf>,
    /// Covers what those files held, so that a change in one is a change of the settings.
    pub anchors_digest: Digest,
    pub permitted: Vec<IpNet>,
    pub seconds: u64,
    pub each_minute: u64,
}

/// What the administrator says of some devices.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub selector: Selector,
    pub name: Option<String>,
    pub claim: Option<Claim>,
    pub policy: Option<PolicyFile>,
    pub rules: Option<PolicyFile>,
    #[serde(default)]
    pub any_queries: Option<bool>,
}

impl Setup {
    pub fn read(config: &Config, current: &Self) -> Result<Self> {
        let mut settings = Settings::read(config)?;
        let mut flags: Flags =
            config.flags.get(SECTION).and_then(|flags| Flags::deserialize(flags).ok()).unwrap_or_default();
        if flags.interfaces.is_empty() && settings.interfaces.is_empty() && !current.interfaces.is_empty() {
            if current.is_from_flags && Session::load().is_managing {
                // A command may start the daemon again without its flags, and that must free no device.
                flags = Flags { interfaces: current.interfaces.clone(), backend: flags.backend.or(current.backend) };
            } else if !current.is_from_flags && config.is_blank() {
                return Err(Error::input(format!("{} is empty", config.file().display()))
                    .remedy("restore it, or write `interfaces = []` under [network] to manage no network"));
            }
        }
        let is_from_flags = !flags.interfaces.is_empty();
        if is_from_flags {
            settings.interfaces = flags.interfaces;
        }
        settings.backend = flags.backend.or(settings.backend);
        let setup = Self { is_from_flags, ..Self::resolve(config, settings, current)? };
        if setup.interfaces.is_empty() {
            return Ok(Self { backend: setup.backend, user: setup.user, ..Self::default() });
        }
        Ok(setup)
    }

    fn resolve(config: &Config, settings: Settings, current: &Self) -> Result<Self> {
        check_ranges(&settings)?;
        if let Some(urn) =
            settings.controllers.keys().find(|url| url.to_lowercase().starts_with("urn:ietf:params:mud:"))
        {
            return Err(invalid(format!("`{urn}` is not a controller: set `gateway`, `dns` or `ntp`")));
        }
        let user = User::find(&settings.user).map_err(invalid)?;
        let backend = settings.backend.unwrap_or(BackendKind::Bpf);
        let mut reader = Reader::new(config, backend, current.policy_files().collect(), &current.texts);
        let bindings = settings.device.iter().map(|device| binding(config, device, user, &mut reader));
        let bindings = bindings.collect::<Result<_>>()?;
        let mut certificates = Vec::new();
        let anchors = anchors(config, &settings.anchors, &[ANCHORS], &mut certificates)?;
        let https_anchors = self::anchors(config, &settings.https_anchors, &SYSTEM_ANCHORS, &mut certificates)?;
        let usual = zone(&settings, &InterfaceSettings::default(), &mut reader)?;
        let mut zones = BTreeMap::new();
        for (name, own) in &settings.interface {
            if !settings.interfaces.is_empty() && !settings.interfaces.contains(name) {
                return Err(invalid(format!("[network.interface.{name}] is for no interface that is managed")));
            }
            zones.insert(name.clone(), zone(&settings, own, &mut reader)?);
        }
        let page_tls = Tls::find(config, &settings)?;
        let mut controllers = BTreeMap::new();
        for (url, hosts) in settings.controllers {
            controllers.insert(url, hosts.0.iter().map(|host| host.0).collect());
        }
        Ok(Self {
            interfaces: settings.interfaces,
            is_from_flags: false,
            backend: settings.backend,
            user,
            site: Site {
                lan: settings.lan.iter().map(|prefix| prefix.0).collect(),
                gateways: settings.gateway,
                dns: settings.dns,
                ntp: settings.ntp,
                dhcp: settings.dhcp,
                controllers: BTreeMap::new(),
                domains: settings.domains.into_iter().map(|domain| domain.0).collect(),
            },
            controllers,
            waiting: reader.policy(&settings.waiting)?,
            usual,
            zones,
            pace: Pace { learning: settings.learn_for, trial: settings.trial_for },
            rules: settings.rules.map(|path| reader.file(&path, Use::Above)).transpose()?,
            any_queries: settings.any_queries,
            bindings,
            texts: reader.texts,
            max_devices: settings.max_devices as usize,
            burst: u32::try_from(settings.burst).ok().filter(|&burst| burst > 0),
            page: settings.page,
            page_tls,
            lease_files: settings.lease_files.iter().map(|path| config.directory().join(path)).collect(),
            fetching: Fetching {
                anchors,
                https_anchors,
                anchors_digest: Digest::of_bytes(certificates),
                permitted: settings.permit_fetch.iter().map(|prefix| prefix.0).collect(),
                seconds: settings.fetch_seconds,
                each_minute: settings.fetches_per_minute,
            },
            lost: reader.lost,
        })
    }

    fn policy_files(&self) -> impl Iterator<Item = &PolicyFile> {
        let bound = self.bindings.iter().flat_map(|binding| binding.policy.iter().chain(&binding.rules));
        let unknown = self.zones.values().chain([&self.usual]).map(|zone| &zone.unknown);
        unknown.chain([&self.waiting]).chain(&self.rules).chain(bound)
    }

    pub fn zone(&self, interface: Option<&String>) -> &Zone {
        interface.and_then(|name| self.zones.get(name)).unwrap_or(&self.usual)
    }

    /// Whether hosts that name no file have a policy too. The interface is then closed.
    pub fn restricts_unknown_hosts(&self, interface: Option<&String>) -> bool {
        !self.interfaces.is_empty() && (!self.zone(interface).unknown.is_anything() || self.rules.is_some())
    }
}

fn zone(settings: &Settings, own: &InterfaceSettings, reader: &mut Reader<'_>) -> Result<Zone> {
    let zone = Zone {
        unknown: reader.policy(own.unknown.as_ref().unwrap_or(&settings.unknown))?,
        learns: own.learn.unwrap_or(settings.learn),
        confines_when_ready: own.confine_when_ready.unwrap_or(settings.confine_when_ready),
    };
    if zone.confines_when_ready && !zone.learns {
        Err(invalid("`confine-when-ready` needs `learn`"))
    } else if zone.confines_when_ready && !zone.unknown.is_anything() {
        Err(invalid(
            "`confine-when-ready` needs `unknown = \"anything\"`, or a host could learn its way out of that policy",
        ))
    } else {
        Ok(zone)
    }
}

fn check_ranges(settings: &Settings) -> Result<()> {
    let ranges = [
        ("max-devices", settings.max_devices, 1..=layout::MAX_DEVICES as u64),
        ("fetch-seconds", settings.fetch_seconds, 1..=600),
        ("fetches-per-minute", settings.fetches_per_minute, 1..=1_000_000),
        ("burst", settings.burst, 0..=1_000_000),
    ];
    match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
        Some((name, _, range)) => Err(invalid(format!("`{name}` must be from {} to {}", range.start(), range.end()))),
        None => Ok(()),
    }
}

fn binding(config: &Config, device: &DeviceSettings, user: User, reader: &mut Reader<'_>) -> Result<Binding> {
    let mut binding = Binding {
        selector: device.selector.0,
        name: device.name.clone(),
        claim: None,
        policy: None,
        rules: None,
        any_queries: device.any_queries,
    };
    match (&device.url, &device.certificate, &device.policy) {
        (url, None, None) => {
            binding.claim = url.clone().map(|url| Claim { url, via: Via::Configuration, signer: None })
        }
        (None, Some(path), None) => {
            let claim =
                read_certificates(&config.directory().join(path)).and_then(|file| certificate::read(user, &file));
            match claim {
                Ok(claim) => binding.claim = Some(Claim { via: Via::Configuration, ..claim }),
                Err(error) => {
                    let error = invalid(format!("{}: {}", path.display(), error.one_line()));
                    binding.policy = Some(reader.stand_in(path, Use::Whole, error)?);
                }
            }
        }
        (None, None, Some(name)) => binding.policy = Some(reader.policy(name)?),
        _ => return Err(invalid("a device takes only one of `url`, `certificate` and `policy`")),
    }
    binding.rules = device.rules.as_ref().map(|path| reader.file(path, Use::Above)).transpose()?;
    Ok(binding)
}

pub fn read_certificates(path: &Path) -> Result<Vec<u8>> {
    limen_linux::file::read(path, MAX_CERTIFICATES_BYTES)
        .map_err(|error| Error::input(format!("cannot read {}: {error}", path.display())))
}

/// The files that are named, or in the directories that are, or else in the first of the usual places that is there.
/// What they hold is added to `contents`.
fn anchors(config: &Config, given: &[PathBuf], usual: &[&str], contents: &mut Vec<u8>) -> Result<Vec<PathBuf>> {
    let usual = usual.iter().map(PathBuf::from).find(|path| given.is_empty() && path.exists());
    let mut paths = Vec::new();
    for path in given.iter().map(|path| config.directory().join(path)).chain(usual) {
        match fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file())),
            Err(_) => paths.push(path),
        }
    }
    paths.sort();
    let mut sound = Vec::new();
    for path in paths {
        let checked = read_certificates(&path).and_then(|file| match Anchors::default().add(&file) {
            Ok(()) => Ok(file),
            Err(error) => Err(Error::input(format!("{}: {error}", path.display()))),
        });
        match checked {
            Ok(file) => {
                contents.extend(file);
                sound.push(path);
            }
            // Settings that were in force must hold, and with fewer anchors they only trust less.
            Err(_) if config.is_lenient => {}
            Err(error) => return Err(invalid(error)),
        }
    }
    Ok(sound)
}
