//! `limen apply`, on a network.

use std::sync::Arc;

use limen_daemon::applied;
use limen_network::kernel::{self, Application, Applied, Hook};
use limen_network::{Layer, Mac};
use serde_json::json;

use super::Options;
use crate::failure::Failure;
use crate::input::{self, SiteOptions};
use crate::output::{Output, counted, listed, note, warn};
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

impl NetworkOptions {
    pub fn is_given(&self) -> bool {
        !self.interface.is_empty()
            || !self.device.is_empty()
            || self.closed
            || self.open
            || self.hook.is_some()
            || self.site.is_given()
    }
}

pub fn run(Options { policy: paths, name, monitor, network: options, .. }: Options, out: &mut Output) -> Outcome {
    let (policies, devices) = (paths.len(), options.device.len());
    if devices == 0 || options.interface.is_empty() {
        return Err(Failure::Input("a policy for a network needs --interface IF and --device MAC".into()));
    } else if policies != 1 && policies != devices {
        return Err(Failure::Input(format!(
            "{policies} policies for {}: give one policy, or one for each",
            counted(devices, "device")
        )));
    }
    if devices > 1 && !options.site.address.is_empty() {
        return Err(Failure::Input("--address is for one device at a time".into()));
    }
    let loaded: Vec<_> =
        limen_network::in_parallel(&paths, |(), path| input::load(path)).into_iter().collect::<Result<_, _>>()?;
    let site = kernel::discover_site(&options.interface, options.site.site()?)?;
    let layer = |loaded| Layer { name: name.clone(), monitor, ..options.site.layer(loaded, site.clone()) };
    let layers: Vec<_> = loaded.into_iter().map(layer).map(Arc::new).collect();
    let application = Application {
        vouched: Vec::new(),
        interfaces: options.interface,
        devices: options.device.into_iter().zip(layers.into_iter().cycle()).collect(),
        hook: options.hook.map(|name| [Hook::Xdp, Hook::XdpGeneric, Hook::Tcx, Hook::Clsact][name as usize]),
        closed: (options.closed || options.open).then_some(options.closed),
    };
    // The process is about to end, and freeing thousands of rules one by one would only delay that.
    let application = &*Box::leak(Box::new(application));
    let config = daemon::config()?;
    let applied = applied::apply(config, application)?;
    if applied::are_kept(config) && !limen_daemon::is_running(config) {
        note("the policy comes back after a restart only if `limen serve` runs at boot");
    }
    advise(&applied, site.gateways.is_empty());

    let described = application.devices.iter().map(|(mac, layer)| (mac, layer, applied.replaced.contains(mac)));
    if out.json {
        let each = described.map(|(mac, layer, replaced)| {
            json!({ "device": mac, "policy": layer.name, "file": layer.source.name, "rules": layer.policy.rules.len(), "monitor": layer.monitor, "replaced": replaced })
        });
        out.value(&json!({ "devices": each.collect::<Vec<_>>(), "interfaces": applied.interfaces, "site": site }))?;
        return Ok(Answer::Done);
    }
    let verb = if monitor { "monitored under" } else { "confined to" };
    for (mac, layer, replaced) in described.take(LISTED) {
        let swapped = if replaced { ", in place of its former policy" } else { "" };
        out.line(format!(
            "{mac} is {verb} {} ({}){swapped}",
            layer.source.name,
            counted(layer.policy.rules.len(), "rule")
        ))?;
    }
    if devices > LISTED {
        out.line(format!("and {}", counted(devices - LISTED, "more device")))?;
    }
    crate::status::print_interfaces(&applied.interfaces, out)?;
    out.line(format!("LAN {}; gateway {}", listed(&site.lan), listed(&site.gateways)))?;
    Ok(Answer::Done)
}

/// Says what the policy, now in force, does not stop.
fn advise(applied: &Applied, lacks_gateway: bool) {
    let open: Vec<_> =
        applied.interfaces.iter().filter(|interface| !interface.closed).map(|interface| &interface.name).collect();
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
    if !applied.with_new_names.is_empty() {
        warn(
            "a name is bound from the device's next DNS lookup on; connections to it that are open now are dropped until then",
        );
    }
    if lacks_gateway {
        warn("no gateway is known, so the device gets no DHCP, DNS or NTP by default; give --gateway IP");
    }
}
