//! The settings, with every file that they name read and checked.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_network::{Backend, BackendKind, Layer, Site, layout};
use limen_policy::{Policy, Refusal, Source};
use limen_trust::Anchors;

use super::named::{NamedFiles, Reader};
use super::settings::{Selector, Settings};
use super::state::{Claim, Via};
use super::workers::User;
use crate::{Config, Error};

const ANCHORS: &str = "/etc/limen/anchors";
const SYSTEM_ANCHORS: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

pub struct Setup {
    pub settings: Settings,
    pub user: User,
    /// Without the controllers, which may follow devices.
    pub site: Site,
    pub nothing: Written,
    pub anything: Written,
    pub waiting: Written,
    /// `None` leaves such hosts alone.
    pub unknown: Option<Written>,
    pub rules: Option<Written>,
    pub bindings: Vec<Bound>,
    pub anchors: Vec<PathBuf>,
    pub https_anchors: Vec<PathBuf>,
    /// What was read, for the last good copy.
    pub files: NamedFiles,
    /// The files that have no good version, and so allow nothing.
    pub lost: Vec<String>,
}

pub struct Bound {
    pub selector: Selector,
    pub name: Option<String>,
    pub claim: Option<Claim>,
    pub policy: Option<Written>,
    pub rules: Option<Written>,
}

/// A policy, and where it is from.
#[derive(Clone)]
pub struct Written {
    pub source: Arc<Source>,
    pub policy: Policy,
}

impl Written {
    pub fn parse(source: Source) -> Result<Self, Refusal> {
        let source = Arc::new(source);
        let (policy, _) = limen_network::read(&source).map_err(|error| Refusal::new(&source, error))?;
        Ok(Self { source, policy })
    }

    /// With the administrator's rules first. Their files' defaults play no part.
    pub fn layer(mut self, above: &[&Self], site: &Site) -> Result<Layer, Refusal> {
        if !above.is_empty() {
            let mut rules = Vec::new();
            for (written, prefix) in above.iter().map(|written| (*written, "local.")).chain([(&self, "")]) {
                let named = |rule: &limen_policy::Rule| Some(format!("{prefix}{}", rule.label(&written.source)));
                rules.extend(
                    written.policy.rules.iter().map(|rule| limen_policy::Rule { name: named(rule), ..rule.clone() }),
                );
            }
            self = Self::parse(Source::new(&self.source.name, &Policy { rules, ..self.policy }.to_string()))?;
        }
        Ok(Layer { name: Backend::LAYER.into(), ..Layer::new(self.source, self.policy, site.clone()) })
    }
}

impl Setup {
    /// Refuses what `backend` could not enforce.
    pub fn read(config: &Config, backend: BackendKind) -> Result<Self, Error> {
        let settings = config.network.clone();
        let ranges = [
            ("max-devices", settings.max_devices, 1, layout::MAX_DEVICES as u64),
            ("fetch-seconds", settings.fetch_seconds, 1, 600),
            ("fetches-per-minute", settings.fetches_per_minute, 1, 1_000_000),
            ("burst", settings.burst, 0, 1_000_000),
        ];
        if let Some((name, _, least, most)) =
            ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value))
        {
            return Err(invalid(format!("`{name}` must be from {least} to {most}")));
        }
        let user = User::find(&settings.user).map_err(invalid)?;
        let (mut reader, mut bindings) = (Reader::new(config, backend, user), Vec::new());
        for binding in &settings.device {
            let (claim, policy) = match (&binding.url, &binding.certificate, &binding.policy) {
                (url, None, None) => {
                    (url.clone().map(|url| Claim { url, via: Via::Configuration, signer: None }), None)
                }
                (None, Some(path), None) => match reader.certificate(path) {
                    Ok(claim) => (Some(claim), None),
                    Err(error) => (None, Some(reader.stand_in(path, error)?)),
                },
                (None, None, Some(name)) => (None, Some(reader.policy(name)?)),
                _ => return Err(invalid("a device takes only one of `url`, `certificate` and `policy`")),
            };
            let rules = binding.rules.as_ref().map(|path| reader.file(path)).transpose()?;
            bindings.push(Bound { selector: binding.selector, name: binding.name.clone(), claim, policy, rules });
        }
        let lan = settings.lan.iter().map(|prefix| prefix.0).collect();
        let [gateways, dns, ntp, dhcp] =
            [&settings.gateway, &settings.dns, &settings.ntp, &settings.dhcp].map(Vec::clone);
        if let Some(urn) =
            settings.controllers.keys().find(|url| url.to_lowercase().starts_with("urn:ietf:params:mud:"))
        {
            return Err(invalid(format!("`{urn}` is not a controller: set `gateway`, `dns` or `ntp`")));
        }
        Ok(Self {
            site: Site { lan, gateways, dns, ntp, dhcp, ..Site::default() },
            nothing: reader.policy("nothing")?,
            anything: reader.policy("anything")?,
            waiting: reader.policy(&settings.waiting)?,
            unknown: (!settings.unknown.trim().eq_ignore_ascii_case("anything"))
                .then(|| reader.policy(&settings.unknown))
                .transpose()?,
            rules: settings.rules.as_ref().map(|path| reader.file(path)).transpose()?,
            anchors: anchors(config, &settings.anchors, &[ANCHORS]).map_err(invalid)?,
            https_anchors: anchors(config, &settings.https_anchors, &SYSTEM_ANCHORS).map_err(invalid)?,
            files: reader.files,
            lost: reader.lost,
            user,
            bindings,
            settings,
        })
    }
}

pub fn invalid(cause: impl Display) -> Error {
    Error::Input(format!("in [network]: {cause}"))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path)
        .and_then(|file| std::io::Read::read_to_end(&mut std::io::Read::take(file, 4 << 20), &mut bytes));
    read.map(|_| bytes).map_err(|error| Error::Input(format!("cannot read {}: {error}", path.display())))
}

/// The files that are named, or in the directories that are, or else in the first of the usual places that is there.
fn anchors(config: &Config, given: &[PathBuf], usual: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let usual = usual.iter().map(PathBuf::from).find(|path| given.is_empty() && path.exists());
    let mut files = Vec::new();
    for path in given.iter().map(|path| config.directory().join(path)).chain(usual) {
        match fs::read_dir(&path) {
            Ok(entries) => files.extend(entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file())),
            Err(_) => files.push(path),
        }
    }
    let check = |path: &PathBuf| {
        Anchors::default().add(&read(path)?).map_err(|error| Error::Input(format!("{}: {error}", path.display())))
    };
    if config.fallback.is_some() {
        // The last good settings must hold, and with fewer anchors they only trust less.
        files.retain(|path| check(path).is_ok());
    } else {
        for path in &files {
            check(path)?;
        }
    }
    Ok(files)
}
