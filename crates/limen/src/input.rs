//! What several verbs take: a policy file, and the flags that describe a site.

use std::fs::File;
use std::io::Read;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

use ipnet::IpNet;
use limen_network::{Layer, Site, parse_prefix};
use limen_peripherals::Rules;
pub use limen_policy::LoadedPolicy;
use limen_policy::document::is_json;
use limen_policy::{Diagnostic, MAX_FILE_BYTES, Refusal, Schema, Source, SourceError};
use limen_syscalls::Profile;

use crate::output::diagnose;
use crate::target::TargetOptions;
use crate::{ONLY_NETWORK, WORKSTATION};
use limen_error::Error;

pub enum AnyPolicy {
    Network(LoadedPolicy),
    Syscalls(Profile),
    Peripherals(Rules),
}

impl AnyPolicy {
    pub fn source(&self) -> &Arc<Source> {
        match self {
            Self::Network(loaded) => &loaded.source,
            Self::Syscalls(profile) => profile.source(),
            Self::Peripherals(rules) => &rules.source,
        }
    }

    /// For a verb that cannot take this kind.
    pub fn refuse(&self, hint: &str) -> Error {
        let boundary = match self {
            Self::Network(_) => "a network",
            Self::Syscalls(_) => "system calls",
            Self::Peripherals(_) => "peripherals",
        };
        wrong_kind(self.source(), boundary, hint).into()
    }
}

pub fn source(path: &Path) -> Result<Arc<Source>, SourceError> {
    limen_peripherals::gather(path).map(Arc::new)
}

/// As they are, of a file that is no larger than a policy may be.
pub fn bytes(path: &Path) -> Result<Vec<u8>, SourceError> {
    let (mut bytes, name) = (Vec::new(), path.display().to_string());
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > MAX_FILE_BYTES => Err(SourceError::TooLarge(name)),
        read => read.map(|_| bytes).map_err(|error| SourceError::Read(name, error)),
    }
}

pub fn is_for_peripherals(source: &Arc<Source>) -> bool {
    WORKSTATION && limen_peripherals::recognises(source) && missing_heading(source).is_none()
}

/// USBGuard's rules start with `allow` too, so a file is taken for whichever of the two languages reads more of it.
pub fn missing_heading(source: &Arc<Source>) -> Option<Diagnostic> {
    let (error, reach) = limen_policy::missing_heading(source, &schemas())?;
    if WORKSTATION && limen_peripherals::recognises(source) {
        let refused_at = limen_peripherals::read(source).err()?.diagnostic.span?.start;
        return (refused_at < reach).then_some(error);
    }
    Some(error)
}

pub fn is_for_syscalls(source: &Source) -> bool {
    WORKSTATION && limen_syscalls::recognises(source)
}

/// Also warns of what is odd in it.
pub fn peripherals(source: &Arc<Source>) -> Result<Rules, Refusal> {
    limen_peripherals::read(source).inspect(|rules| diagnose(source, &rules.warnings))
}

pub fn schemas() -> [&'static Schema; 3] {
    [limen_network::fields::schema(), limen_syscalls::schema(), limen_peripherals::schema()]
}

/// A policy for any boundary, after warning of what is odd in it.
pub fn load_any(path: &Path, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
    let source = source(path)?;
    if is_for_peripherals(&source) {
        machine.forbid(&source, "peripherals")?;
        return Ok(AnyPolicy::Peripherals(peripherals(&source)?));
    } else if is_for_syscalls(&source) {
        return machine.read(&source).map(AnyPolicy::Syscalls);
    }
    Ok(AnyPolicy::Network(warned(parse_without(source, machine)?)))
}

/// A network policy, for which none of these flags may be given.
pub fn parse_without(source: Arc<Source>, machine: &TargetOptions) -> Result<LoadedPolicy, Refusal> {
    let loaded = parse(source)?;
    machine.forbid(&loaded.source, "a network")?;
    Ok(loaded)
}

pub fn wrong_kind(source: &Arc<Source>, boundary: &str, hint: &str) -> Refusal {
    // Only USBGuard's format takes a file with no rules. The usual hint would then lead to blocking every USB device.
    let error = if source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
        Diagnostic::error(None, "this file has no policy in it")
    } else {
        Diagnostic::error(None, format!("this is a policy for {boundary}")).hint(hint)
    };
    Refusal::new(source, error)
}

/// A network policy.
pub fn load(path: &Path) -> Result<LoadedPolicy, Error> {
    Ok(parse(source(path)?)?)
}

pub fn parse(source: Arc<Source>) -> Result<LoadedPolicy, Refusal> {
    let other = |boundary, hint| wrong_kind(&source, boundary, if WORKSTATION { hint } else { ONLY_NETWORK });
    match limen_network::read(&source) {
        Ok((policy, warnings)) => Ok(LoadedPolicy { source, policy, warnings }),
        Err(_) if limen_peripherals::recognises(&source) && missing_heading(&source).is_none() => {
            Err(other("peripherals", "leave out the flags that describe a network"))
        }
        Err(_) if limen_syscalls::recognises(&source) => Err(other("system calls", "`limen run` enforces it")),
        Err(error) if is_json(&source.text) => Err(Refusal::new(&source, error)),
        // Once more with every boundary, so that a fault in the heading names them all.
        Err(error) => Err(Refusal::new(&source, limen_policy::parse(&source, &schemas()).err().unwrap_or(error))),
    }
}

/// Prints what is odd in it.
pub fn warned(loaded: LoadedPolicy) -> LoadedPolicy {
    diagnose(&loaded.source, &loaded.warnings);
    loaded
}

#[derive(clap::Args)]
#[command(next_help_heading = "The site (each flag can be repeated)")]
pub struct SiteOptions {
    /// The gateway's address
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    gateway: Vec<IpAddr>,
    /// A prefix of the local network, or an address on it with its length
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    lan: Vec<IpNet>,
    /// A DNS server, in place of the gateway
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    dns: Vec<IpAddr>,
    /// An NTP server, in place of the gateway
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    ntp: Vec<IpAddr>,
    /// A DHCP server, in place of the gateway
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    dhcp: Vec<IpAddr>,
    /// Bind a controller's URL, or `my-controller`, to addresses or prefixes
    #[arg(long, value_name = "URL=ADDRESS", value_parser = binding)]
    controller: Vec<(String, Vec<IpNet>)>,
    /// An address that is the device's; it may then use no other of that IP version
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    pub address: Vec<IpAddr>,
    /// Drop the device's DNS queries for names that its policy lacks
    #[arg(long)]
    pub listed_queries: bool,
}

fn binding(text: &str) -> Result<(String, Vec<IpNet>), String> {
    let (url, addresses) = text.rsplit_once('=').ok_or("write it as URL=ADDRESS")?;
    Ok((url.trim().into(), addresses.split(',').map(parse_prefix).collect::<Result<_, _>>()?))
}

impl SiteOptions {
    pub fn is_given(&self) -> bool {
        let addresses = [&self.gateway, &self.dns, &self.ntp, &self.dhcp, &self.address];
        addresses.iter().any(|given| !given.is_empty())
            || !self.lan.is_empty()
            || !self.controller.is_empty()
            || self.listed_queries
    }

    /// Only what the flags say.
    pub fn site(&self) -> Result<Site, Error> {
        let mut site = Site {
            lan: self.lan.iter().map(IpNet::trunc).collect(),
            gateways: self.gateway.clone(),
            dns: self.dns.clone(),
            ntp: self.ntp.clone(),
            dhcp: self.dhcp.clone(),
            ..Site::default()
        };
        for (url, networks) in &self.controller {
            site.bind(url, networks).map_err(Error::input)?;
        }
        Ok(site)
    }

    /// Also warns of what is odd in the file, and of controllers that nobody has bound.
    pub fn layer(&self, loaded: LoadedPolicy, site: Site) -> Layer {
        let layer = self.layer_quietly(warned(loaded), site);
        diagnose(&layer.source, &limen_network::advice::unbound_controllers(&layer));
        layer
    }

    pub fn layer_quietly(&self, LoadedPolicy { source, policy, .. }: LoadedPolicy, site: Site) -> Layer {
        Layer {
            addresses: self.address.clone(),
            listed_queries: self.listed_queries,
            ..Layer::new(source, policy, site)
        }
    }
}
