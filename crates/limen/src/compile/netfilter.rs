//! `limen compile --target nft` and `--target iptables`.

use std::collections::BTreeSet;

use limen_datapath::Topology;
use limen_error::Error;
use limen_network::netfilter::{self, Tool};
use limen_network::{Mac, advice};
use serde_json::json;

use crate::destination::Destination;
use crate::input::{LoadedPolicy, SiteOptions};
use crate::output::{Output, diagnose, warn};
use crate::{Answer, Outcome};

#[derive(clap::Args)]
#[command(next_help_heading = "For a network")]
pub struct NetfilterOptions {
    /// Where the devices are: for nft each port, and for iptables the bridge; can be repeated
    #[arg(long, short, value_name = "IF", requires = "device")]
    interface: Vec<String>,
    /// The device to confine; can be repeated
    #[arg(long, short, value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// How many packets a limit lets through at once; by default its whole amount
    #[arg(long, value_name = "PACKETS", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    burst: Option<u32>,
    #[command(flatten)]
    site: SiteOptions,
}

impl NetfilterOptions {
    pub fn is_given(&self) -> bool {
        !self.device.is_empty() || self.burst.is_some() || self.site.is_given()
    }
}

pub fn compile(
    tool: Tool,
    loaded: LoadedPolicy,
    options: &NetfilterOptions,
    destination: Option<Destination>,
    listing: bool,
    out: &mut Output,
) -> Outcome {
    if options.device.len() > 1 && !options.site.address.is_empty() {
        return Err(Error::input("--address is for one device at a time"));
    }
    // The rules may be for another machine, which need not have these interfaces.
    let given = options.site.site()?;
    let topology = Topology::read().unwrap_or_default();
    let site = topology.discover_site(&options.interface, given.clone()).unwrap_or(given);
    let interfaces = match topology.ports(&options.interface) {
        Ok(ports) if tool == Tool::Nftables => ports.iter().map(|port| port.name.clone()).collect(),
        Ok(ports) => {
            let routed = ports.iter().filter_map(|port| topology.routed(port).pop());
            routed.map(|link| link.name.clone()).collect::<BTreeSet<_>>().into_iter().collect()
        }
        Err(_) => options.interface.clone(),
    };
    let layer = options.site.layer_quietly(loaded, site);
    diagnose(&layer.source, &advice::unbound_controllers(&layer));
    let text = netfilter::compile(tool, &layer, &options.device, &interfaces, options.burst)?;

    let differences = netfilter::differences(tool, Some(&layer));
    let mut warnings: Vec<_> = differences.iter().map(|difference| format!("with {tool}, {difference}")).collect();
    if interfaces.is_empty() {
        warnings
            .push("nothing is filtered until frames are sent to these chains; --interface and --device do that".into());
    }
    if tool == Tool::Iptables && layer.addresses.is_empty() {
        warnings.push("nothing to the device is filtered without its --address".into());
    }
    if layer.site.gateways.is_empty() || layer.site.lan.is_empty() {
        warnings.push("without --gateway and --lan, rules about the gateway and the LAN match nothing".into());
    }
    for warning in &warnings {
        warn(warning);
    }
    if let Some(file) = destination {
        file.save(text.as_bytes())?;
    }
    if out.json {
        let target = if tool == Tool::Nftables { "nft" } else { "iptables" };
        out.value(&json!({ "target": target, "warnings": warnings, "listing": listing.then(|| text.lines().collect::<Vec<_>>()) }))?;
    } else if listing {
        out.lines(text.lines())?;
    }
    Ok(Answer::Done)
}
