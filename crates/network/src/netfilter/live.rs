//! Keeps the kernel's rules in step with a changing set of devices, and reads their counters.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{Seek, Write};
use std::net::IpAddr;
use std::process::Command;

use limen_policy::Refusal;

use super::plan::{BINDING_SECONDS, fingerprint, prefix};
use super::terms::Names;
use super::{Hooks, Inventory, Peer, Tool, iptables, nft, plain_interface};
use crate::address::from_ip;
use crate::advice::reads_peers;
use crate::kernel::{DeviceStatus, Error, Lan, PolicyStatus, Result};
use crate::listen::Lookup;
use crate::{Confinement, Mac, Member, RuleCount, builtin};

pub struct Netfilter {
    tool: Tool,
    burst: Option<u32>,
    devices: BTreeMap<Mac, Loaded>,
    /// Whether the kernel has what `devices` says. If not, the next change replaces everything.
    is_in_step: bool,
    /// The chains that send frames to the devices'.
    hooks: BTreeSet<String>,
}

struct Loaded {
    member: Member,
    reads_peers: bool,
    resolvers: limen_policy::Ranges,
    fingerprint: u64,
    chains: Vec<String>,
    sets: Vec<(String, Names)>,
}

/// Input is a file, so that a tool which outlives its caller never reads half of it.
fn run(program: &str, arguments: &[&str], input: &str) -> Result<String> {
    let start = || {
        let mut file = std::fs::File::from(rustix::fs::memfd_create("rules", rustix::fs::MemfdFlags::CLOEXEC)?);
        file.write_all(input.as_bytes()).and_then(|()| file.rewind())?;
        let path = format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap_or_default());
        Command::new(program).args(arguments).env("PATH", path).stdin(file).output()
    };
    let output = start().map_err(|error| Error::Tool(format!("cannot run {program}: {error}\ninstall it")))?;
    let said = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(Error::Tool(format!(
            "{program} failed: {}\nit needs root, and the kernel's parts that the manual lists for this back end",
            said.lines().take(2).collect::<Vec<_>>().join(" ")
        ))),
    }
}

impl Netfilter {
    pub fn new(tool: Tool, burst: Option<u32>) -> Self {
        Self { tool, burst, devices: BTreeMap::new(), is_in_step: false, hooks: BTreeSet::new() }
    }

    pub fn holds(&self, mac: Mac) -> bool {
        self.devices.contains_key(&mac)
    }

    /// What the kernel has, with counters: one listing for nftables, and one for each version of iptables.
    fn listings(&self) -> Result<Vec<String>> {
        match self.tool {
            Tool::Nftables
                if !run("nft", &["list tables netdev"], "")?.lines().any(|line| line.ends_with(nft::TABLE)) =>
            {
                Ok(vec![String::new()])
            }
            Tool::Nftables => Ok(vec![run("nft", &["--terse", "list table", nft::TABLE], "")?]),
            Tool::Iptables => ["iptables-save", "ip6tables-save"]
                .map(|save| run(save, &["-c", "-t", "mangle"], ""))
                .into_iter()
                .collect(),
        }
    }

    pub fn is_intact(&mut self, lan: &Lan) -> Result<bool> {
        self.is_in_step &= match self.tool {
            Tool::Nftables => {
                let chains = run("nft", &["list chains netdev"], "")?;
                let is_hooked =
                    |(_, port): &(u32, String)| chains.contains(&format!("device \"{port}\" priority -500"));
                lan.ports.iter().all(is_hooked)
            }
            Tool::Iptables => self.listings()?.iter().all(|listing| is_hooked(listing)),
        };
        Ok(self.is_in_step)
    }

    /// `None` lifts a device's policy. One whose policy is refused keeps what it has.
    pub fn enforce(
        &mut self,
        lan: &Lan,
        is_closed: bool,
        changes: Vec<(Mac, Option<Member>)>,
    ) -> Result<Vec<(Mac, Refusal)>> {
        let mut changes: BTreeMap<_, _> = changes.into_iter().collect();
        for (mac, old) in self.devices.iter().filter(|(_, old)| old.reads_peers || !self.is_in_step) {
            changes.entry(*mac).or_insert_with(|| Some(old.member.clone()));
        }
        let unchanged =
            self.devices.iter().filter(|(mac, _)| !changes.contains_key(mac)).map(|(mac, old)| (mac, &old.member));
        let peer = |(mac, member): (&Mac, &Member)| {
            Some(Peer {
                mac: *mac,
                url: member.layer.policy.settings.get("url")?.clone(),
                addresses: member.addresses.clone(),
            })
        };
        let peers: Vec<_> = unchanged
            .chain(changes.iter().filter_map(|(mac, new)| Some((mac, new.as_ref()?))))
            .filter_map(peer)
            .collect();
        let (mut stale, mut text, mut refusals) =
            (Inventory { chains: self.hooks.clone(), ..Inventory::default() }, String::new(), Vec::new());
        for (mac, member) in changes {
            let mut new = member.map(|member| self.load(mac, member, &peers)).transpose();
            let old = self.devices.remove(&mac);
            if let Err(refusal) = new {
                refusals.push((mac, refusal));
                new = Ok(old.as_ref().and_then(|old| self.load(mac, old.member.clone(), &peers).ok()));
            }
            let (new, rules) = new.ok().flatten().unzip();
            if !self.is_in_step || new.as_ref().map(|new| new.fingerprint) != old.as_ref().map(|old| old.fingerprint) {
                stale.sets.extend(old.iter().flat_map(Loaded::kernel_sets));
                stale.chains.extend(old.into_iter().flat_map(|old| old.chains));
                text.extend(rules);
            }
            self.devices.extend(new.map(|new| (mac, new)));
        }
        let was_in_step = std::mem::take(&mut self.is_in_step);
        self.commit(lan, is_closed, was_in_step.then_some(stale), &text)?;
        self.is_in_step = true;
        Ok(refusals)
    }

    fn load(&self, mac: Mac, member: Member, peers: &[Peer]) -> std::result::Result<(Loaded, String), Refusal> {
        let (plan, text) = self.tool.device(&member.layer, Some(mac), peers, self.burst)?;
        let loaded = Loaded {
            reads_peers: reads_peers(&member.layer.policy),
            resolvers: Confinement::new(vec![(*member.layer).clone()])?.resolvers,
            fingerprint: fingerprint([&text]),
            chains: plan.chains.into_iter().map(|chain| chain.name).collect(),
            sets: plan.sets,
            member,
        };
        Ok((loaded, text))
    }

    /// With nothing known to be `stale`, all that the kernel has is. Sets that are still wanted keep their addresses.
    fn commit(&mut self, lan: &Lan, is_closed: bool, stale: Option<Inventory>, text: &str) -> Result<()> {
        let interfaces = if self.tool == Tool::Nftables { &lan.ports } else { &lan.routed };
        let hooks = Hooks {
            interfaces: interfaces.iter().map(|(_, name)| plain_interface(name)).collect::<Result<_>>()?,
            devices: self.devices.iter().map(|(mac, loaded)| (*mac, &loaded.member.addresses[..])).collect(),
            chains: self.devices.values().flat_map(|loaded| loaded.chains.clone()).collect(),
            is_closed,
        };
        let listings = if stale.is_none() { self.listings()? } else { Vec::new() };
        if self.tool == Tool::Iptables {
            let script = |version: usize| match &stale {
                Some(stale) => iptables::script(stale, text, &hooks, true),
                None => iptables::script(&inventory(&listings[version]), text, &hooks, is_hooked(&listings[version])),
            };
            let scripts = [("iptables-restore", script(0)), ("ip6tables-restore", script(1))];
            // The second must not fail once the first is in force.
            run(scripts[1].0, &["--noflush", "--wait", "--test"], &scripts[1].1)?;
            return scripts
                .iter()
                .try_for_each(|(restore, script)| run(restore, &["--noflush", "--wait"], script).map(drop));
        }
        let mut stale = stale.unwrap_or_else(|| inventory(&listings[0]));
        self.devices.values().flat_map(Loaded::kernel_sets).for_each(|kept| _ = stale.sets.remove(&kept));
        run("nft", &["-f", "-"], &nft::script(&stale, text, &hooks))?;
        let numbered =
            |chain| (0..interfaces.len()).map(move |number| format!("{chain}-{number}")).chain([String::from(chain)]);
        self.hooks = ["limen-in", "limen-out"].into_iter().flat_map(numbered).collect();
        Ok(())
    }

    /// Takes everything of Limen's out of the kernel.
    pub fn clear(&self) -> Result<()> {
        if self.tool == Tool::Nftables {
            return run("nft", &["-f", "-"], &format!("add table {0}\ndelete table {0}\n", nft::TABLE)).map(drop);
        }
        for (restore, listing) in ["iptables-restore", "ip6tables-restore"].into_iter().zip(self.listings()?) {
            let unhook =
                if is_hooked(&listing) { "-D PREROUTING -j limen-in\n-D POSTROUTING -j limen-out\n" } else { "" };
            let each =
                |verb| inventory(&listing).chains.iter().map(|chain| format!("{verb} {chain}\n")).collect::<String>();
            run(restore, &["--noflush", "--wait"], &format!("*mangle\n{unhook}{}{}COMMIT\n", each("-F"), each("-X")))?;
        }
        Ok(())
    }

    pub fn bind(&self, lookups: &[Lookup]) -> Result<()> {
        let mut wanted: BTreeSet<(&str, IpAddr)> = BTreeSet::new();
        for Lookup { device, answer } in lookups {
            let trusting = self.devices.get(device).filter(|loaded| loaded.resolvers.contains(from_ip(answer.server)));
            for (set, names) in trusting.into_iter().flat_map(|loaded| &loaded.sets) {
                let is_named = answer.names.iter().any(|name| names.contains(name.as_bytes()));
                wanted.extend(answer.addresses.iter().filter(|_| is_named).map(|(address, _)| (&**set, *address)));
            }
        }
        if self.tool == Tool::Iptables {
            // A list exists only while some rule uses it, and a rule that cannot match is left out.
            wanted.iter().for_each(|(set, address)| {
                _ = std::fs::write(format!("/proc/thread-self/net/xt_recent/{set}"), format!("+{address}\n"))
            });
            return Ok(());
        }
        // Adding an element that is there would leave it its old time. One set that is full must not fail the others.
        let commands = |(set, address): &(&str, IpAddr)| {
            let element =
                format!("element {} {set}-{} {{ {address}", nft::TABLE, if address.is_ipv4() { 4 } else { 6 });
            format!("add {element} }}\ndelete {element} }}\nadd {element} timeout {BINDING_SECONDS}s }}\n")
        };
        let wanted = Vec::from_iter(wanted);
        let add = |elements: &[(&str, IpAddr)]| {
            run("nft", &["-f", "-"], &elements.iter().map(commands).collect::<String>()).map(drop)
        };
        if wanted.is_empty() || add(&wanted).is_ok() {
            return Ok(());
        }
        wanted.chunk_by(|first, second| first.0 == second.0).map(add).fold(Ok(()), Result::and)
    }

    pub fn status(&self, interfaces: &[String], only: &[Mac]) -> Result<Vec<DeviceStatus>> {
        let listings = self.listings()?;
        let mut counters: HashMap<&str, Vec<Counter<'_>>> = HashMap::new();
        for (chain, counter) in listings.iter().flat_map(|listing| self::counters(listing)) {
            counters.entry(chain.rsplit_once('-').unwrap_or_default().0).or_default().push(counter);
        }
        let described = |(mac, Loaded { member, .. }): (&Mac, &Loaded)| {
            let layer = &member.layer;
            let (mut rules, mut guards) = (RuleCount::blanks(&builtin::effective(&layer.policy)), BTreeMap::new());
            for &Counter { kind, subject, packets, bytes } in counters.get(&*prefix(Some(*mac))).into_iter().flatten() {
                match (kind, subject.parse().ok().and_then(|number: usize| rules.get_mut(number))) {
                    ("guard", _) => *guards.entry(subject.into()).or_default() += packets,
                    ("over", Some(rule)) => rule.dropped += packets,
                    ("rule", Some(rule)) => {
                        (rule.packets, rule.bytes) = (rule.packets + packets, rule.bytes + bytes);
                        rule.dropped += if rule.action == "drop" { packets } else { 0 };
                    }
                    _ => {}
                }
            }
            let (name, file, site, text) =
                (layer.name.clone(), layer.source.name.clone(), layer.site.clone(), layer.policy.to_string());
            let policies = vec![PolicyStatus { name, file, monitor: false, site, text, rules }];
            DeviceStatus {
                device: *mac,
                interfaces: interfaces.to_vec(),
                addresses: member.addresses.clone(),
                policies,
                guards,
                names: Vec::new(),
            }
        };
        Ok(only.iter().filter_map(|mac| self.devices.get_key_value(mac)).map(described).collect())
    }
}

impl Loaded {
    fn kernel_sets(&self) -> impl Iterator<Item = String> {
        self.sets.iter().flat_map(|(name, _)| [4, 6].map(|version| format!("{name}-{version}")))
    }
}

fn is_hooked(listing: &str) -> bool {
    ["-A PREROUTING -j limen-in\n", "-A POSTROUTING -j limen-out\n"].iter().all(|jump| listing.contains(jump))
}

fn inventory(listing: &str) -> Inventory {
    let named = |starts: &[&str]| {
        let rests =
            listing.lines().filter_map(|line| starts.iter().find_map(|start| line.trim_start().strip_prefix(start)));
        rests
            .filter_map(|rest| rest.split(' ').next())
            .filter(|name| name.starts_with("limen-"))
            .map(String::from)
            .collect()
    };
    Inventory { chains: named(&["chain ", ":"]), sets: named(&["set "]) }
}

struct Counter<'a> {
    kind: &'a str,
    subject: &'a str,
    packets: u64,
    bytes: u64,
}

/// With its chain, each rule that has a comment, from either tool's listing.
fn counters(listing: &str) -> impl Iterator<Item = (&str, Counter<'_>)> {
    let mut chain = "";
    listing.lines().filter_map(move |line| {
        let (rule, comment) = line.split_once("comment \"").unwrap_or((line, ""));
        let words: Vec<_> = rule.split([' ', '\t', '[', ':', ']']).filter(|word| !word.is_empty()).collect();
        let after = |word| words.iter().position(|found| *found == word).and_then(|at| words.get(at + 1..));
        chain = after("chain").or(after("-A")).and_then(<[_]>::first).copied().unwrap_or(chain);
        let (packets, bytes) = match after("counter") {
            Some([_, packets, _, bytes, ..]) => (packets, bytes),
            _ => (words.first()?, words.get(1)?),
        };
        let mut comment = comment.split([' ', '"']);
        Some((
            chain,
            Counter {
                kind: comment.next()?,
                subject: comment.next()?,
                packets: packets.parse().ok()?,
                bytes: bytes.parse().ok()?,
            },
        ))
    })
}
