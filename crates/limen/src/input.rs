//! What several verbs take: a policy file, and the flags that describe a site.

use std::io;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

use ipnet::IpNet;
use limen_error::Error;
use limen_network::fields::{ANY_QUERIES, dns_name};
use limen_network::{Layer, Site, parse_prefix};
#[cfg(feature = "peripherals")]
use limen_peripherals::Rules;
pub use limen_policy::LoadedPolicy;
use limen_policy::document::is_json;
use limen_policy::{Diagnostic, MAX_FILE_BYTES, Refusal, Source, SourceError};
#[cfg(feature = "syscalls")]
use limen_syscalls::Profile;

use crate::boundaries::{self, LEFT_OUT};
use crate::output::diagnose;
use crate::target::TargetOptions;

pub enum AnyPolicy {
    Network(LoadedPolicy),
    #[cfg(feature = "syscalls")]
    Syscalls(Box<Profile>),
    #[cfg(feature = "peripherals")]
    Peripherals(Rules),
    /// A policy for a boundary that needs only what `limen_policy` offers.
    Other {
        subject: &'static str,
        loaded: LoadedPolicy,
    },
}

impl AnyPolicy {
    pub fn source(&self) -> &Arc<Source> {
        match self {
            Self::Network(loaded) | Self::Other { loaded, .. } => &loaded.source,
            #[cfg(feature = "syscalls")]
            Self::Syscalls(profile) => profile.source(),
            #[cfg(feature = "peripherals")]
            Self::Peripherals(rules) => &rules.source,
        }
    }

    /// The error of a verb that cannot take a policy for this boundary.
    pub fn refuse(&self, hint: &str) -> Error {
        let boundary = match self {
            Self::Network(_) => "a network",
            #[cfg(feature = "syscalls")]
            Self::Syscalls(_) => "system calls",
            #[cfg(feature = "peripherals")]
            Self::Peripherals(_) => "peripherals",
            Self::Other { subject, .. } => subject,
        };
        wrong_kind(self.source(), boundary, hint).into()
    }
}

/// Reads a file's bytes without decoding them. It may be no larger than a policy.
pub fn bytes(path: &Path) -> Result<Vec<u8>, SourceError> {
    let name = path.display().to_string();
    limen_linux::file::read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => SourceError::TooLarge(name),
        _ => SourceError::Read(name, error),
    })
}

/// Reads a policy for peripherals, and prints its warnings.
#[cfg(feature = "peripherals")]
pub fn peripherals(source: &Arc<Source>) -> Result<Rules, Refusal> {
    limen_peripherals::read(source).inspect(|rules| diagnose(source, &rules.warnings))
}

/// Does what [`load_any`] does, and also takes a compiled seccomp filter.
pub fn load_for_review(path: &Path, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
    #[cfg(feature = "syscalls")]
    if let Some(filter) =
        path.is_file().then(|| limen_linux::file::read(path, 8 * limen_syscalls::MAX_INSTRUCTIONS).ok()).flatten()
        && limen_syscalls::is_program(&filter)
    {
        return Ok(AnyPolicy::Syscalls(
            limen_syscalls::decompile(&path.display().to_string(), &[&filter], &machine.target())?.into(),
        ));
    }
    load_any(path, &machine.for_review())
}

/// Reads a policy for any boundary, and prints its warnings.
pub fn load_any(path: &Path, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
    let source = boundaries::read_source(path)?;
    boundaries::language_of(&source).load(&source, machine)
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

/// Reads a policy for a network.
pub fn load(path: &Path) -> Result<LoadedPolicy, Error> {
    Ok(parse(boundaries::read_source(path)?)?)
}

/// Parses a policy for a network. The error for any other policy says which boundary it is for.
pub fn parse(source: Arc<Source>) -> Result<LoadedPolicy, Refusal> {
    let error = match limen_network::read(&source) {
        Ok((policy, warnings)) => return Ok(LoadedPolicy { source, policy, warnings }),
        Err(error) => error,
    };
    if let Some((boundary, language)) = boundaries::claimant(&source) {
        let hint = if boundary.is_guarded { language.hint_if_not_network() } else { LEFT_OUT };
        return Err(wrong_kind(&source, language.subject(), hint));
    }
    if is_json(&source.text) {
        return Err(Refusal::new(&source, error));
    }
    // Parsing again with every boundary's schema makes a fault in the heading name them all.
    Err(Refusal::new(&source, limen_policy::parse(&source, &boundaries::schemas()).err().unwrap_or(error)))
}

/// Prints a policy's warnings, and hands it back.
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
    /// A domain of the site's own names, besides the usual ones such as `lan`
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = dns_name)]
    domain: Vec<String>,
    /// Let the device look up any name, and not only those in its policy
    #[arg(long, conflicts_with = "listed_queries")]
    any_queries: bool,
    /// Hold the device's lookups to its policy's names, even if the policy lets it reach any host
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
            || !self.domain.is_empty()
            || self.any_queries
            || self.listed_queries
    }

    /// The site as the flags describe it, with nothing discovered.
    pub fn site(&self) -> Result<Site, Error> {
        let mut site = Site {
            lan: self.lan.iter().map(IpNet::trunc).collect(),
            gateways: self.gateway.clone(),
            dns: self.dns.clone(),
            ntp: self.ntp.clone(),
            dhcp: self.dhcp.clone(),
            domains: self.domain.clone(),
            ..Site::default()
        };
        for (url, networks) in &self.controller {
            site.bind(url, networks).map_err(Error::input)?;
        }
        Ok(site)
    }

    /// Makes a layer of a policy. It prints the file's warnings, and warns of controllers that nobody has bound.
    pub fn layer(&self, loaded: LoadedPolicy, site: Site) -> Layer {
        let layer = self.layer_quietly(warned(loaded), site);
        diagnose(&layer.source, &limen_network::advice::unbound_controllers(&layer));
        layer
    }

    pub fn layer_quietly(&self, LoadedPolicy { source, mut policy, .. }: LoadedPolicy, site: Site) -> Layer {
        if self.any_queries {
            policy.settings.insert(ANY_QUERIES, String::new());
        }
        Layer {
            addresses: self.address.clone(),
            listed_queries: self.listed_queries,
            ..Layer::new(source, policy, site)
        }
    }
}
