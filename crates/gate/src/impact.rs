//! What works now and would not after a change, and whether that would lock someone out.

use limen_peripherals::gate::{self, Disk, Part, Probe};

use crate::messages::{Impact, Loss};
use crate::stack::Policy;
use crate::verdicts::Verdict;

/// `before` and `after` are of the same devices, under the old policies and under the new.
pub fn assess(before: &[Verdict], after: &[Verdict], policies: &[Policy]) -> Impact {
    let mut impact = Impact::default();
    let mut lost_keyboards = Vec::new();
    let mut kept_keyboards = gate::other_keyboards();
    for (old, new) in before.iter().zip(after).filter(|(_, new)| new.attached.is_authorized()) {
        let mut lose =
            |what: &str, why: String| impact.cut_off.push(Loss { device: new.title(), what: what.into(), why });
        let refused =
            after.iter().find(|other| new.attached.path.starts_with(&other.attached.path) && !other.is_allowed());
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
                if loses(Probe::Key, "typing") { lost_keyboards.push(new.title()) } else { kept_keyboards += 1 }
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
    if let (Some(last), 0) = (lost_keyboards.last(), kept_keyboards) {
        impact.dangers.push(format!("{last} is the last keyboard"));
    }
    impact
}
