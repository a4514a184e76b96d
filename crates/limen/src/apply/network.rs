//! `limen apply`, on a network.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_datapath::{BackendKind, Hook, Topology};
use limen_error::{Class, Error};
use limen_gateway::{Application, ApplyOutcome, NewPolicy, Request, configured_backend};
use limen_network::listen::{NameService, ask_for_name_service};
use limen_network::{Mac, Site, advice};
use limen_policy::{Diagnostic, Source};
use serde_json::json;

use super::Options;
use crate::input::{self, SiteOptions};
use crate::output::{Output, counted, diagnose, listed, note, warn};
use crate::serve::Backend;
use crate::{Answer, Outcome, daemon};

/// More devices than this are counted rather than listed.
const LISTED: usize = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "For a network")]
pub struct NetworkOptions {
    /// The LAN interface; a bridge means its ports; can be repeated
    #[arg(long, short, value_name = "IF")]
    interface: Vec<String>,
    /// The device to confine; can be repeated
    #[arg(long, short, value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// Drop everything from and to hosts on this interface that have no policy
    #[arg(long, conflicts_with_all = ["open", "monitor"])]
    closed: bool,
    /// Let hosts without a policy pass again
    #[arg(long)]
    open: bool,
    /// Where to judge frames from devices; by default, whichever is fastest
    #[arg(long, value_enum)]
    hook: Option<HookName>,
    /// What enforces it; by default the one in the settings, or else the first of these that works
    #[arg(long, value_enum)]
    backend: Option<Backend>,
    #[command(flatten)]
    site: SiteOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HookName {
    Xdp,
    XdpGeneric,
    #[value(alias = "tcx")]
    Tc,
    Clsact,
}

impl From<HookName> for Hook {
    fn from(name: HookName) -> Self {
        match name {
            HookName::Xdp => Self::Xdp,
            HookName::XdpGeneric => Self::XdpGeneric,
            HookName::Tc => Self::Tcx,
            HookName::Clsact => Self::Clsact,
        }
    }
}

/// What is printed of each policy.
struct Description {
    source: Arc<Source>,
    warnings: Vec<Diagnostic>,
    rules: usize,
}

impl NetworkOptions {
    pub fn is_given(&self) -> bool {
        !self.interface.is_empty()
            || !self.device.is_empty()
            || self.closed
            || self.open
            || self.hook.is_some()
            || self.backend.is_some()
            || self.site.is_given()
    }
}

pub fn run(Options { policy: paths, name, monitor, network: options, .. }: Options, out: &mut Output) -> Outcome {
    let (policies, devices) = (paths.len(), options.device.len());
    if devices == 0 || options.interface.is_empty() {
        return Err(Error::input("a policy for a network needs --interface IF and --device MAC"));
    } else if policies != 1 && policies != devices {
        return Err(Error::input(format!(
            "{policies} policies for {}: give one policy, or one for each",
            counted(devices, "device")
        )));
    }
    if devices > 1 && !options.site.address.is_empty() {
        return Err(Error::input("--address is for one device at a time"));
    }
    let given = options.site.site()?;
    let mut new_policies = Vec::new();
    let mut described = Vec::new();
    for read in limen_network::in_parallel(&paths, |(), path| read(path, &options.site, &given)) {
        let (policy, description) = read?;
        diagnose(&description.source, &description.warnings);
        new_policies.push(policy);
        described.push(description);
    }
    let config = daemon::config()?;
    let topology = Topology::read()?;
    let backend = options.backend.map(BackendKind::from);
    let application = Application {
        interfaces: options.interface.clone(),
        policies: new_policies,
        devices: options.device.clone(),
        name: name.clone(),
        addresses: options.site.address.clone(),
        monitor,
        listed_queries: options.site.listed_queries,
        hook: options.hook.map(Hook::from),
        closed: (options.closed || options.open).then_some(options.closed),
        backend,
        configured_backend: configured_backend(config),
        name_services: ask_dhcp(&topology, &options.interface),
    };
    let outcome: ApplyOutcome = daemon::ask_network(Request::Apply(application)).map_err(|error| {
        // The daemon has only the policy's text, so the file and the line of a refusal are found here.
        let backend = backend.or(configured_backend(config)).unwrap_or(BackendKind::Bpf);
        let site = topology.discover_site(&options.interface, given.clone()).ok();
        let located = site.filter(|_| error.class == Class::Input && error.report.is_none());
        located.and_then(|site| find_refusal(&paths, &options.site, &site, backend)).unwrap_or(error)
    })?;
    advise(&outcome);

    let each = options.device.iter().zip(described.iter().cycle());
    if out.json {
        let each = each.map(|(mac, Description { source, rules, .. })| {
            let replaced = outcome.replaced.contains(mac);
            json!({ "device": mac, "policy": name, "file": source.name, "rules": rules, "monitor": monitor, "replaced": replaced })
        });
        let ApplyOutcome { interfaces, netfilter, site, .. } = &outcome;
        let devices: Vec<_> = each.collect();
        out.value(&json!({ "devices": devices, "interfaces": interfaces, "netfilter": netfilter, "site": site }))?;
        return Ok(Answer::Done);
    }
    let verb = if monitor { "monitored under" } else { "confined to" };
    for (mac, Description { source, rules, .. }) in each.take(LISTED) {
        let swapped = if outcome.replaced.contains(mac) { ", in place of its former policy" } else { "" };
        out.line(format!("{mac} is {verb} {} ({}){swapped}", source.name, counted(*rules, "rule")))?;
    }
    if devices > LISTED {
        out.line(format!("and {}", counted(devices - LISTED, "more device")))?;
    }
    crate::status::print_interfaces(&outcome.interfaces, &outcome.netfilter, out)?;
    out.line(format!("LAN {}; gateway {}", listed(&outcome.site.lan), listed(&outcome.site.gateways)))?;
    Ok(Answer::Done)
}

fn read(path: &Path, options: &SiteOptions, site: &Site) -> Result<(NewPolicy, Description), Error> {
    let mut loaded = input::load(path)?;
    let mut warnings = std::mem::take(&mut loaded.warnings);
    let layer = options.layer_quietly(loaded, site.clone());
    warnings.extend(advice::unbound_controllers(&layer));
    let description = Description { source: layer.source.clone(), warnings, rules: layer.policy.rules.len() };
    Ok((NewPolicy::new(layer), description))
}

/// The DNS servers and the domain that this machine's own DHCP server names on each interface.
fn ask_dhcp(topology: &Topology, interfaces: &[String]) -> BTreeMap<String, NameService> {
    let ask = |name: &String| {
        let site = topology.discover_site(std::slice::from_ref(name), Site::default()).ok()?;
        let own = site.gateways.iter().find_map(|address| match address {
            IpAddr::V4(own) => Some(*own),
            IpAddr::V6(_) => None,
        });
        Some((name.clone(), ask_for_name_service(own?)?))
    };
    let mut named = BTreeMap::new();
    named.extend(interfaces.iter().filter_map(ask));
    named
}

fn find_refusal(paths: &[PathBuf], options: &SiteOptions, site: &Site, backend: BackendKind) -> Option<Error> {
    let refusal = paths.iter().find_map(|path| {
        let layer = options.layer_quietly(input::load(path).ok()?, site.clone());
        limen_datapath::check(backend, layer).err()
    });
    refusal.map(Error::from)
}

/// Says what the policy, now in force, does not stop.
fn advise(outcome: &ApplyOutcome) {
    if outcome.is_lasting && !outcome.has_daemon {
        note("the policy comes back after a restart only if `limen serve` runs at boot");
    }
    if let Some(cause) = &outcome.fallback {
        warn(&format!("BPF cannot be used, so netfilter is: {cause}"));
    }
    let bpf = outcome.interfaces.iter().map(|interface| (&interface.name, interface.closed));
    let all = bpf.chain(outcome.netfilter.iter().map(|interface| (&interface.name, interface.closed)));
    let open: Vec<_> = all.filter(|(_, is_closed)| !is_closed).map(|(name, _)| name).collect();
    if open.is_empty() {
        note(
            "a device can still copy the MAC address of another known one; only port authentication (802.1X) stops that",
        );
    } else {
        note(&format!(
            "{} is open to unknown hosts, so a device escapes by changing its MAC address; --closed stops that",
            listed(open)
        ));
    }
    if outcome.has_unbound_names && !outcome.netfilter.is_empty() && !outcome.has_daemon {
        warn("with netfilter only `limen serve` binds names, so rules about names match nothing until it runs");
    } else if outcome.has_unbound_names {
        warn(
            "a name is bound from the device's next DNS lookup on; connections to it that are open now are dropped until then",
        );
    }
    if outcome.site.gateways.is_empty() {
        warn("no gateway is known, so the device gets no DHCP, DNS or NTP by default; give --gateway IP");
    }
}
