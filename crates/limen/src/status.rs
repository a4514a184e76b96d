//! `limen status`.

use limen_daemon::applied;
use limen_daemon::network::{self, Detail, Query};
use limen_daemon::peripherals::{Request, Status};
use limen_network::kernel::{self, DeviceStatus, Hook, InterfaceStatus};
use limen_network::{BackendKind, Mac, RuleCount};

use crate::failure::Failure;
use crate::output::{Output, counted, listed, warn};
use crate::{Answer, Outcome, daemon, managed};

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
    let (config, manager) = (daemon::config()?, daemon::network()?);
    let mut status = match &manager {
        Some(manager) if manager.backend != BackendKind::Bpf => {
            let all = || manager.devices.iter().map(|summary| summary.device).collect();
            let wanted = if options.device.is_empty() { all() } else { options.device.clone() };
            let details: Vec<Detail> = daemon::ask_network(network::Request::Query(Query::Details(wanted)))?;
            // This kernel may well have no BPF.
            let mut status = kernel::status(&options.device).unwrap_or_default();
            status.devices.extend(details.into_iter().filter_map(|detail| detail.enforced));
            status
        }
        _ => kernel::status(&options.device)?,
    };
    let settings_problem = daemon::settings_problem()?.or(config.problem().map(String::from));
    if let Some(problem) = &settings_problem
        && config.problem() != Some(problem)
    {
        warn(problem);
    }
    let answer = if settings_problem.is_some() { Answer::No } else { Answer::Done };
    if let Some(manager) = &manager {
        managed::warn_of(manager, settings_problem.as_ref());
    }
    status.devices.retain(|device| options.interface.as_ref().is_none_or(|name| device.interfaces.contains(name)));
    if !status.unfiltered.is_empty() {
        warn(&format!(
            "{} is new or was made again, and is not filtered: apply a policy on it again",
            listed(&status.unfiltered)
        ));
    }
    let is_in_use = |name: &String| {
        status.interfaces.iter().any(|own| own.name == *name)
            || status.devices.iter().any(|device| device.interfaces.contains(name))
    };
    if !applied::are_copied_for_boot(config)? {
        warn(
            "the next boot may begin without the network's current policies: make /etc/limen/boot writable, and restart the daemon",
        );
    }
    let mut awaited = applied::interfaces(config)?;
    awaited.retain(|name| options.device.is_empty() && options.interface.is_none() && !is_in_use(name));
    if !awaited.is_empty() {
        warn(&format!(
            "the policies for {} are stored, and not in force: `limen restore` puts back those of interfaces that are there",
            listed(&awaited)
        ));
    }
    let is_whole = options.device.is_empty() && options.interface.is_none();
    let peripherals: Status =
        if is_whole && daemon::has_state()? { daemon::ask(Request::Status)? } else { Status::default() };
    peripherals.problems.iter().for_each(|problem| warn(&problem.replace('\n', "; ")));
    if out.json {
        let mut report = serde_json::json!(status);
        report["peripherals"] = serde_json::json!(peripherals);
        report["awaited"] = serde_json::json!(awaited);
        report["manager"] = serde_json::json!(manager);
        report["settings_problem"] = serde_json::json!(settings_problem);
        return out.value(&report).map(|()| answer);
    }
    print_peripherals(&peripherals, out)?;
    manager.iter().try_for_each(|manager| out.line(managed::headline(manager)))?;
    print_interfaces(&status.interfaces, out)?;
    status.devices.iter().try_for_each(|device| print_device(device, out))?;
    if status.devices.is_empty() && peripherals.policies.is_empty() {
        out.line("no policy is in force")?;
    }
    Ok(answer)
}

fn print_peripherals(status: &Status, out: &mut Output) -> Result<(), Failure> {
    for policy in &status.policies {
        let mode = if policy.monitor { ", only monitored: nothing is really dropped" } else { "" };
        out.line(format!("peripherals: policy `{}` from {}{mode}", policy.name, policy.file))?;
        let rows = policy.rules.iter().map(|rule| {
            let name = rule.rule.clone().unwrap_or_else(|| "(default)".into());
            [name, rule.action.clone(), listed(&rule.enforced_by), rule.events.to_string(), rule.dropped.to_string()]
        });
        out.table("  ", ["rule", "action", "enforced by", "events", "dropped"], &rows.collect::<Vec<_>>())?;
        out.line("")?;
    }
    status.seconds_to_confirm.into_iter().try_for_each(|left| {
        out.line(format!("the last change is undone in {}, unless you run `limen confirm`", counted(left, "second")))
    })
}

pub fn print_interfaces(interfaces: &[InterfaceStatus], out: &mut Output) -> Result<(), Failure> {
    let name = |hook: Option<Hook>| hook.map_or("nothing".into(), |hook| hook.to_string());
    interfaces.iter().try_for_each(|interface| {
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
        ))
    })
}

pub fn print_rules<'a>(
    rules: impl Iterator<Item = &'a RuleCount>,
    indent: &str,
    out: &mut Output,
) -> Result<(), Failure> {
    let row = |rule: &RuleCount| {
        let [packets, bytes, dropped] = [rule.packets, rule.bytes, rule.dropped].map(|count| count.to_string());
        [rule.rule.clone().unwrap_or_else(|| "(default)".into()), rule.action.to_string(), packets, bytes, dropped]
    };
    out.line("")?;
    out.table(indent, ["rule", "action", "packets", "bytes", "dropped"], &rules.map(row).collect::<Vec<_>>())
}

pub fn print_device(device: &DeviceStatus, out: &mut Output) -> Result<(), Failure> {
    out.line("")?;
    let addresses = if device.addresses.is_empty() { "no address yet".into() } else { listed(&device.addresses) };
    out.line(format!("{} on {}: {addresses}", device.device, listed(&device.interfaces)))?;
    for name in &device.names {
        out.line(format!("  {} is {}", name.name, listed(&name.addresses)))?;
    }
    for (guard, &packets) in device.guards.iter().filter(|(_, packets)| **packets > 0) {
        out.line(format!("  {guard} caught {}", counted(packets, "packet")))?;
    }
    for policy in &device.policies {
        let mode = if policy.monitor { ", only monitored: nothing is really dropped" } else { "" };
        out.line(format!("  policy `{}` from {}{mode}", policy.name, policy.file))?;
        print_rules(policy.rules.iter().filter(|rule| !rule.builtin || rule.packets > 0), "    ", out)?;
    }
    Ok(())
}
