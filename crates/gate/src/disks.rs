//! Marks disks read-only, for the policies that have no module to do it.

use limen_error::Result;
use limen_peripherals::gate::{self, Disk, Means, Part, Probe};

use crate::manager::Manager;
use crate::verdicts::Verdict;

impl Manager {
    /// Each verdict comes with the one before it, which a change of policy or of decision has taken away.
    pub(crate) fn protect_disks(&mut self, verdicts: &[(Verdict, Option<Verdict>)]) -> Result<()> {
        let mut protected = Vec::new();
        for (verdict, previous) in verdicts {
            for part in &verdict.attached.interfaces {
                let means = self.means_against_writing(verdict, part.number);
                if means.is_empty() && self.state.boot.read_only.is_empty() {
                    continue;
                }
                let disks = gate::disks(&part.path);
                let is_unmarked = |disk: &Disk| !self.state.boot.read_only.contains(&disk.instance());
                let was_writable = previous.is_none() && part.is_authorized && disks.iter().any(is_unmarked);
                protected.extend(disks.iter().filter(|disk| self.mark_disk(disk, !means.is_empty())).cloned());
                if was_writable && means.contains(&Means::Bpf) {
                    self.stop_writers(verdict, part, &disks);
                }
            }
        }
        self.state.boot.read_only = protected.iter().map(Disk::instance).collect();
        self.layers().try_for_each(|(_, layer)| layer.note_marked(&protected))
    }

    /// The means, short of the module, of the policies that drop writes to this interface's disks.
    fn means_against_writing(&self, verdict: &Verdict, interface: u8) -> Vec<Means> {
        let all =
            verdict.refusals(Some(interface), Some(Probe::Write)).map(|ruling| self.policies[ruling.policy].means);
        all.filter(|means| !self.runtime.is_off && matches!(means, Means::Bpf | Means::BlockLayer)).collect()
    }

    /// Sets the disk's read-only mark, or clears one that Limen set. Returns whether Limen's mark is on it afterwards.
    fn mark_disk(&self, disk: &Disk, read_only: bool) -> bool {
        let was_marked = self.state.boot.read_only.contains(&disk.instance());
        if read_only == was_marked && (!read_only || disk.is_read_only()) {
            return read_only;
        }
        match disk.set_read_only(read_only) {
            Ok(()) => read_only && disk.is_read_only(),
            Err(error) => {
                self.log_error(format!("cannot change whether {} is read-only: {error}", disk.name));
                !read_only
            }
        }
    }

    /// Neither the mark nor BPF stops what already had the right to write, so that loses the drive.
    fn stop_writers(&self, verdict: &Verdict, part: &Part, disks: &[Disk]) {
        if !disks.iter().any(Disk::is_written_to) && !gate::has_writers(&part.path) {
            return;
        }
        let title = verdict.title();
        match verdict.attached.reattach(part) {
            Ok(()) => self.log(format!("{title} was still open for writing, so it has been attached again")),
            Err(error) => self.log_error(format!("{title} is still open for writing: {error}")),
        }
    }
}
