//! `limen status`.

use limen_daemon::Status;
use limen_datapath::{DeviceStatus, Hook, InterfaceStatus, NetfilterStatus};
use limen_error::Error;
use limen_gateway::{NetworkStatus, Request};
use limen_network::{Mac, RuleCount};
use serde_json::json;

use crate::output::{Output, counted, listed, warn};
use crate::{Answer, Outcome, boundaries, daemon, managed};

#[derive(clap::Args)]
pub struct Options {
    /// Only this device; can be repeated
    #[arg(long, short, value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// Only the devices that were applied on this interface
    #[arg(long, short, value_name = "IF")]
    interface: Option<String>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let request = Request::Status { devices: options.device.clone(), with_texts: out.json };
    let network: Status<NetworkStatus> = daemon::ask_network(request)?;
    let NetworkStatus { mut kernel, awaited, manager } = network.details;
    kernel.devices.retain(|device| options.interface.as_ref().is_none_or(|name| device.interfaces.contains(name)));
    let is_whole = options.device.is_empty() && options.interface.is_none();
    let mut parts = Vec::new();
    for boundary in boundaries::ALL {
        if let Some(read_status) = boundary.status {
            parts.push((boundary.name, read_status(is_whole)?));
        }
    }

    // The daemon knows of the last settings that it tried, and the file may have changed since.
    let written_problem = daemon::settings_problem()?;
    let settings_problem = network.settings_problem.or(written_problem.clone());
    let mut problems = Vec::new();
    let of_parts = parts.iter().flat_map(|(_, part)| &part.problems);
    for problem in settings_problem.iter().chain(&written_problem).chain(&network.problems).chain(of_parts) {
        if !problems.contains(&problem) {
            warn(problem);
            problems.push(problem);
        }
    }
    let mut warnings = network.warnings;
    warnings.extend(parts.iter().flat_map(|(_, part)| part.warnings.clone()));
    warnings.extend(manager.iter().filter_map(managed::waiting_changes));
    for warning in &warnings {
        warn(warning);
    }
    let answer = if problems.is_empty() { Answer::Done } else { Answer::No };
    if out.json {
        let mut report = json!(kernel);
        for (name, part) in &parts {
            report[*name] = part.json.clone();
        }
        report["awaited"] = json!(awaited);
        report["manager"] = json!(manager);
        report["settings_problem"] = json!(settings_problem);
        report["problems"] = json!(problems);
        report["warnings"] = json!(warnings);
        return out.value(&report).map(|()| answer);
    }
    for (_, part) in &parts {
        out.lines(&part.lines)?;
    }
    if let Some(manager) = &manager {
        out.line(managed::headline(manager))?;
    }
    print_interfaces(&kernel.interfaces, &kernel.netfilter, out)?;
    for device in &kernel.devices {
        print_device(device, out)?;
    }
    if kernel.devices.is_empty() && parts.iter().all(|(_, part)| !part.has_policies) {
        out.line("no policy is in force")?;
    }
    Ok(answer)
}

pub fn print_interfaces(
    interfaces: &[InterfaceStatus],
    netfilter: &[NetfilterStatus],
    out: &mut Output,
) -> Result<(), Error> {
    for NetfilterStatus { name, backend, closed } in netfilter {
        out.line(format!("{name}: {}, {}", backend.name(), if *closed { "closed" } else { "open" }))?;
    }
    let name = |hook: Option<Hook>| hook.map_or("nothing".into(), |hook| hook.to_string());
    for interface in interfaces {
        let strangers = if interface.closed {
            format!("closed, {} refused", counted(interface.refused, "frame"))
        } else {
            "open".into()
        };
        out.line(format!(
            "{}: {} in, {} out, {strangers}",
            interface.name,
            name(interface.ingress),
            name(interface.egress)
        ))?;
    }
    Ok(())
}

pub fn print_rules<'a>(
    rules: impl Iterator<Item = &'a RuleCount>,
    indent: &str,
    out: &mut Output,
) -> Result<(), Error> {
    let row = |rule: &RuleCount| {
        let [packets, bytes, dropped] = [rule.packets, rule.bytes, rule.dropped].map(|count| count.to_string());
        [rule.rule.clone().unwrap_or_else(|| "(default)".into()), rule.action.to_string(), packets, bytes, dropped]
    };
    out.line("")?;
    out.table(indent, ["rule", "action", "packets", "bytes", "dropped"], &rules.map(row).collect::<Vec<_>>())
}

pub fn print_device(device: &DeviceStatus, out: &mut Output) -> Result<(), Error> {
    out.line("")?;
    let addresses = if device.addresses.is_empty() { "no address yet".into() } else { listed(&device.addresses) };
    out.line(format!("{} on {}: {addresses}", device.device, listed(&device.interfaces)))?;
    for name in &device.names {
        out.line(format!("  {} is {}", name.name, listed(&name.addresses)))?;
    }
    for (guard, &packets) in device.guards.iter().filter(|(_, packets)| **packets > 0) {
        out.line(format!("  {guard} caught {}", counted(packets, "packet")))?;
    }
    if device.guards.get("builtin.listed-queries").is_some_and(|&count| count > 0) {
        out.line("  it has looked up names that its policy lacks: add the names, or `any-queries`")?;
    }
    if let Some(lease) = device.lease.filter(|_| device.guards.get("builtin.address").is_some_and(|&count| count > 0)) {
        let mac = device.device;
        out.line(format!("  it was leased {lease}; if you gave it another, run `limen announce {mac} --address IP`, or apply with --address"))?;
    }
    for policy in &device.policies {
        let mode = if policy.monitor { ", only monitored: nothing is really dropped" } else { "" };
        out.line(format!("  policy `{}` from {}{mode}", policy.name, policy.file))?;
        print_rules(policy.rules.iter().filter(|rule| !rule.builtin || rule.packets > 0), "    ", out)?;
        for rule in &policy.rules {
            for limit in &rule.limits {
                if let (Some(name), Some(of), Some(used)) = (&rule.rule, &limit.of, limit.used) {
                    out.line(format!("    `{name}` has used {used} of its {} {of}", limit.amount))?;
                }
            }
        }
    }
    Ok(())
}
