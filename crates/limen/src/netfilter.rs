//! `limen compile --target nft` and `--target iptables`.

use limen_datapath::Topology;
use limen_network::netfilter::{self, Tool};
use limen_network::{Layer, Mac, advice};
use serde_json::json;

use crate::destination::Destination;
use crate::input::{LoadedPolicy, SiteOptions};
use crate::output::{Output, warn};
use crate::{Answer, Outcome};
use limen_error::Error;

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
            routed.map(|link| link.name.clone()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
        }
        Err(_) => options.interface.clone(),
    };
    let layer = Layer {
        addresses: options.site.address.clone(),
        listed_queries: options.site.listed_queries,
        ..Layer::new(loaded.source, loaded.policy, site)
    };
    crate::output::diagnose(&layer.source, &advice::unbound_controllers(&layer));
    let text = netfilter::compile(tool, &layer, &options.device, &interfaces, options.burst)?;

    let gaps = [
        (
            interfaces.is_empty(),
            "nothing is filtered until frames are sent to these chains; --interface and --device do that",
        ),
        (
            tool == Tool::Iptables && layer.addresses.is_empty(),
            "nothing to the device is filtered without its --address",
        ),
        (
            layer.site.gateways.is_empty() || layer.site.lan.is_empty(),
            "without --gateway and --lan, rules about the gateway and the LAN match nothing",
        ),
    ];
    let gaps = gaps.into_iter().filter(|gap| gap.0).map(|gap| gap.1.to_owned());
    let differences =
        netfilter::differences(tool, Some(&layer)).into_iter().map(|difference| format!("with {tool}, {difference}"));
    let warnings: Vec<_> = differences.chain(gaps).collect();
    warnings.iter().for_each(|warning| warn(warning));
    destination.iter().try_for_each(|file| file.save(text.as_bytes()))?;
    if out.json {
        let target = if tool == Tool::Nftables { "nft" } else { "iptables" };
        out.value(&json!({ "target": target, "warnings": warnings, "listing": listing.then(|| text.lines().collect::<Vec<_>>()) }))?;
    } else if listing {
        text.lines().try_for_each(|line| out.line(line))?;
    }
    Ok(Answer::Done)
}
