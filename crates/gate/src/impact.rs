//! What a change would cut off and what it would let in, and whether that would lock someone out.

use limen_error::Result;
use limen_peripherals::gate::{self, Disk, Gatekeeper, Part, Probe};
use limen_policy::analysis::{ReadFailures, newly_permitted};

use crate::messages::{Effect, Impact};
use crate::stack::Policy;
use crate::verdicts::{Verdict, describe_rule};

/// The keyboards that work now.
#[derive(Default)]
struct Keyboards {
    lost: Vec<String>,
    kept: usize,
    /// Sysfs does not always say which adapter a Bluetooth keyboard talks through, so it may be this one.
    loses_an_adapter: bool,
}

/// `before` and `after` are of the same devices, under the `old` policies and under the `new`.
pub fn assess(before: &[Verdict], after: &[Verdict], old: &[Policy], new: &[Policy]) -> Result<Impact> {
    let mut impact = Impact::default();
    let mut keyboards = Keyboards { kept: gate::other_keyboards(), ..Keyboards::default() };
    for (was, will_be) in before.iter().zip(after) {
        add_gains(was, will_be, old, &mut impact);
        if will_be.attached.is_authorized() {
            add_losses(was, will_be, after, new, &mut impact, &mut keyboards);
        }
    }
    add_bluetooth(old, new, &mut impact, &mut keyboards)?;
    if let (Some(last), 0) = (keyboards.lost.last(), keyboards.kept) {
        impact.dangers.push(format!("{last} is the last keyboard"));
    }
    Ok(impact)
}

fn add_losses(
    old: &Verdict,
    new: &Verdict,
    all: &[Verdict],
    policies: &[Policy],
    impact: &mut Impact,
    keyboards: &mut Keyboards,
) {
    let mut lose =
        |what: &str, why: String| impact.cut_off.push(Effect { device: new.title(), what: what.into(), why });
    let refused = all.iter().find(|other| new.attached.path.starts_with(&other.attached.path) && !other.is_allowed());
    if let Some(refused) = refused {
        let is_itself = refused.attached.port == new.attached.port;
        lose("all of it", if is_itself { new.why(policies) } else { format!("its hub {}", refused.attached.port) });
    }
    for Part { number, path, .. } in new.attached.interfaces.iter().filter(|part| part.is_authorized) {
        let shut = new.refusal(Some(*number), None).filter(|_| refused.is_none());
        if let Some(ruling) = shut {
            lose(&format!("interface {number}"), ruling.describe(policies));
        }
        let is_shut = refused.is_some() || shut.is_some();
        keyboards.loses_an_adapter |= is_shut && path.join("bluetooth").exists();
        let mut loses = |probe, what| {
            let stopped = new
                .refusal(Some(*number), Some(probe))
                .filter(|_| !is_shut && old.refusal(Some(*number), Some(probe)).is_none());
            if let Some(ruling) = stopped {
                lose(what, ruling.describe(policies));
            }
            stopped.is_some() || is_shut
        };
        // A keyboard whose keys are already dropped does not count.
        if gate::is_keyboard(path) && old.refusal(Some(*number), Some(Probe::Key)).is_none() {
            if loses(Probe::Key, "typing") {
                keyboards.lost.push(new.title());
            } else if !new.attached.may_only_pose_as_keyboard() {
                keyboards.kept += 1;
            }
        }
        let disks = gate::disks(path);
        if disks.is_empty() {
            continue;
        }
        let is_harmed: fn(&Disk) -> bool = if loses(Probe::Read, "reading") {
            Disk::is_in_use
        } else if loses(Probe::Write, "writing") {
            Disk::is_written_to
        } else {
            continue;
        };
        if new.rulings.iter().any(|ruling| ruling.bars_writing(*number, policies)) {
            impact.write_protected.extend(disks.iter().cloned());
        }
        if let Some(disk) = disks.iter().find(|disk| is_harmed(disk)) {
            impact.dangers.push(format!("{}, on {}, is in use", disk.name, new.title()));
        }
    }
}

/// `policies` are the old ones, which say what kept each thing out.
fn add_gains(old: &Verdict, new: &Verdict, policies: &[Policy], impact: &mut Impact) {
    let mut gain =
        |what: &str, why: String| impact.lets_in.push(Effect { device: new.title(), what: what.into(), why });
    if !new.is_allowed() {
        return;
    } else if !old.is_allowed() {
        return gain("all of it", old.why(policies));
    }
    for Part { number, path, .. } in &new.attached.interfaces {
        let lifted = |probe| old.refusal(Some(*number), probe).filter(|_| new.refusal(Some(*number), probe).is_none());
        let has_disks = !gate::disks(path).is_empty();
        let kinds = [
            (None, format!("interface {number}"), true),
            (Some(Probe::Key), "typing".into(), gate::is_keyboard(path)),
            (Some(Probe::Read), "reading".into(), has_disks),
            (Some(Probe::Write), "writing".into(), has_disks),
        ];
        for (probe, what, _) in kinds.into_iter().filter(|kind| kind.2) {
            if let Some(ruling) = lifted(probe) {
                gain(&what, ruling.describe(policies));
            }
        }
    }
}

fn add_bluetooth(old: &[Policy], new: &[Policy], impact: &mut Impact, keyboards: &mut Keyboards) -> Result<()> {
    for keyboard in gate::bluetooth_keyboards() {
        let refusal = |policies: &[Policy]| -> Result<Option<String>> {
            for Policy { applied, rules, .. } in policies.iter().filter(|policy| !policy.applied.monitor) {
                if let Some(judgement) = Gatekeeper::new(rules).probe_bluetooth(&keyboard)? {
                    let rule = judgement.cause.rule().map(|rule| rules.policy.rules[rule].label(&rules.source));
                    return Ok(Some(describe_rule(rule.as_deref(), &applied.name)));
                }
            }
            Ok(None)
        };
        let device = format!("Bluetooth {} {}", keyboard.id(), keyboard.name());
        match (refusal(old)?, refusal(new)?) {
            (None, Some(why)) => {
                keyboards.lost.push(device.clone());
                impact.cut_off.push(Effect { device, what: "typing".into(), why });
            }
            (Some(why), None) => impact.lets_in.push(Effect { device, what: "typing".into(), why }),
            (None, None) if keyboards.loses_an_adapter => keyboards.lost.push(device),
            (None, None) => keyboards.kept += 1,
            (Some(_), Some(_)) => {}
        }
    }
    Ok(())
}

/// What `old` drops and `new` would not, whether or not any such device is attached.
pub fn lifted_rules(old: &Policy, new: &Policy) -> Vec<Effect> {
    if old.applied.monitor || old.read_error.is_some() {
        return Vec::new();
    }
    let (rules, name) = (&old.rules, &old.applied.name);
    let nothing = limen_policy::Policy::new(new.rules.policy.schema);
    let successor = if new.applied.monitor { &nothing } else { &new.rules.policy };
    let effect = |what: &str, why| Effect { device: "any device".into(), what: what.into(), why };
    let mut effects = Vec::new();
    match newly_permitted(&rules.policy, successor, ReadFailures::Included) {
        Ok(changes) => {
            for change in changes {
                let rule = change.old.cause.rule().map(|rule| rules.policy.rules[rule].label(&rules.source));
                let why = describe_rule(rule.as_deref(), name);
                if effects.iter().all(|known: &Effect| known.why != why) {
                    effects.push(effect("attached or not", why));
                }
            }
        }
        Err(_) => effects.push(effect("perhaps", format!("the policy `{name}`, which is too involved to compare"))),
    }
    let is_kept = |filter: &&(String, String)| !new.applied.monitor && new.applied.filters.contains(filter);
    for (filter, _) in old.applied.filters.iter().filter(|filter| !is_kept(filter)) {
        effects.push(effect("attached or not", describe_rule(Some(filter), name)));
    }
    effects
}
