//! Notes which rules have dropped a device's traffic, so that `devices` can say why one that is allowed does not work.

use std::collections::BTreeSet;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use limen_daemon::Mailbox;
use limen_peripherals::kernel::{Dropped, Drops, Module, Reason};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::manager::Manager;
use crate::stack::Policy;
use crate::verdicts::describe_rule;

/// A silenced microphone has hundreds of drops a second. They wait in the module's queue, or are lost from it.
const PAUSE: Duration = Duration::from_millis(250);
const MAX_REMEMBERED: usize = 4096;

/// Dropping this ends its thread, which holds the module open.
pub struct DropWatcher {
    _stop: UnixStream,
}

/// A rule that has dropped some of a device's traffic.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Culprit {
    pub policy: String,
    /// That of the policy, whose rule this no longer is once it has been replaced.
    pub digest: String,
    pub why: String,
}

fn watch(mut drops: Drops, stop: &UnixStream, mailbox: &Mailbox<Manager>) {
    let mut reported = BTreeSet::new();
    let mut timeout = None;
    loop {
        let mut both = [PollFd::new(&drops, PollFlags::IN), PollFd::new(stop, PollFlags::IN)];
        let is_idle = poll(&mut both, timeout.as_ref()).unwrap_or(0) == 0;
        if !both[1].revents().is_empty() {
            return;
        } else if is_idle {
            timeout = None;
            let _ = poll(&mut [PollFd::new(stop, PollFlags::IN)], Timespec::try_from(PAUSE).ok().as_ref());
            continue;
        }
        timeout = Some(Timespec::default());
        let Some(Ok(dropped)) = drops.next() else { return };
        let Some(instance) = instance_of(&dropped) else { continue };
        if reported.len() == MAX_REMEMBERED {
            reported.clear();
        }
        if reported.insert((instance.clone(), dropped.layer.clone(), rule_of(&dropped))) {
            mailbox.report(move |manager| manager.note_drop(&instance, &dropped));
        }
    }
}

/// `None` unless some traffic of a USB device was really dropped.
fn instance_of(dropped: &Dropped) -> Option<String> {
    dropped.usb.filter(|_| !dropped.monitor).map(|usb| format!("{}@{}", dropped.device, usb.address))
}

fn rule_of(dropped: &Dropped) -> Option<usize> {
    match dropped.reason {
        Reason::Policy(cause) => cause.rule(),
        Reason::OverLimit(rule) => Some(rule),
        Reason::Filter(_) | Reason::NoMemory => None,
    }
}

impl Manager {
    /// Starts afresh after a swap, since rules' numbers may have changed. A failure costs only the notes.
    pub(crate) fn watch_drops(&mut self) {
        let start = || {
            let drops = Module::open().ok()??.drops(false).ok()?;
            let ((own, stop), mailbox) = (UnixStream::pair().ok()?, self.mailbox.clone());
            thread::Builder::new().spawn(move || watch(drops, &stop, &mailbox)).ok()?;
            Some(DropWatcher { _stop: own })
        };
        let is_needed = self.is_daemon() && self.policies.iter().any(|policy| policy.needs_the_module());
        self.drop_watcher = is_needed.then(start).flatten();
    }

    /// BPF keeps its latest drops, so these can wait until they are wanted.
    pub(crate) fn collect_bpf_drops(&mut self) {
        let mut reader = std::mem::take(&mut self.bpf_drops);
        let take = |(Policy { applied, rules, .. }, layer): (&Policy, _)| reader.take(&layer, rules, &applied.name);
        let all: Vec<_> = self.layers().filter(|_| self.is_daemon()).flat_map(take).collect();
        self.bpf_drops = reader;
        for dropped in &all {
            if let Some(instance) = instance_of(dropped) {
                self.note_drop(&instance, dropped);
            }
        }
    }

    fn note_drop(&mut self, instance: &str, dropped: &Dropped) {
        let Some(policy) = self.policies.iter().find(|policy| policy.applied.name == dropped.layer) else { return };
        let Some(known) = self.known.iter_mut().find(|known| known.instance == instance) else { return };
        let rules = &policy.rules;
        let rule = match dropped.reason {
            Reason::Filter(filter) => policy.applied.filters.get(filter).map(|(name, _)| name.clone()),
            _ => rule_of(dropped).and_then(|rule| Some(rules.policy.rules.get(rule)?.label(&rules.source))),
        };
        let why = describe_rule(rule.as_deref(), &dropped.layer);
        if known.culprits.insert(Culprit {
            policy: dropped.layer.clone(),
            digest: policy.digest.clone(),
            why: why.clone(),
        }) {
            self.trail_drop(instance, &dropped.layer, rule.as_deref(), &why);
        }
    }
}
