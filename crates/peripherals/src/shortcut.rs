//! The program that tells a module, once for an endpoint or a drive, that all its traffic gets one plain `allow`.

use std::ops::Range;

use limen_bpf::extended;
use limen_policy::Cause;
use limen_proved::CheckedShortcut;

use crate::layout::{self as at, Slot};
use crate::statement::{cause, statement};
use crate::{Error, Kind, Rules};

const fn span(first: Slot, last: Slot) -> Range<u16> {
    first.at..last.end()
}

/// The bytes of the record that are the same for all the events that share a decision. `kernel/usb/flow.c` sees to that,
/// so an addition here takes a new version of the modules' interface.
pub const FIXED: [Range<u16>; 9] = [
    span(at::KIND, at::MANUFACTURER),
    span(at::HAS_PORT, at::ROOT_HUB),
    span(at::HAS_LAYOUT, at::SETTING),
    span(at::HAS_DIRECTION, at::PIPE),
    span(at::HAS_SETUP, at::HAS_SETUP),
    span(at::HAS_CHECK, at::HAS_CHECK),
    span(at::HAS_REPORT, at::HAS_REPORT),
    span(at::HAS_USAGES, at::HAS_USAGES),
    span(at::HAS_SCREEN, at::LOCKED),
];

/// Returns twice the policy's verdict, if the [`FIXED`] bytes settle it and it does nothing but allow, or else an odd
/// number. The proved checker has passed it.
pub struct Shortcut(CheckedShortcut);

impl Rules {
    /// Returns `None` if the policy covers neither transfers nor SCSI commands, or its shortcut would be too large.
    pub fn compile_shortcut(&self) -> Result<Option<Shortcut>, Error> {
        if !self.covers(Kind::Usb) && !self.covers(Kind::Scsi) {
            return Ok(None);
        }
        let statement = statement(&self.policy).map_err(|error| self.refuse(error))?;
        let shortcut = extended::compile_shortcut(&statement, &FIXED, |verdict| self.may_only_allow(verdict));
        Ok(shortcut.map_err(|error| Error::Bug(error.to_string()))?.map(Shortcut))
    }

    /// The default depends on the kind. The module looks that up, as it does the outcome of any verdict that it is given.
    fn may_only_allow(&self, verdict: u32) -> bool {
        match cause(&self.policy, verdict) {
            Some(Cause::Rule(rule)) => {
                let outcome = &self.policy.rules[rule].outcome;
                outcome.action.permits && outcome.limits.is_empty() && outcome.updates.is_empty()
            }
            Some(Cause::Default) => true,
            Some(Cause::Unreadable(_)) | None => false,
        }
    }
}

impl Shortcut {
    pub fn bytes(&self) -> &[u8] {
        self.0.program().bytes()
    }

    /// Returns `None` if the program is more than the kernel's verifier follows.
    pub fn load(&self) -> Result<Option<limen_linux::bpf::Program>, Error> {
        match limen_bpf::load_checked(self.0.program()) {
            Err(error) if error.cause.kind() == std::io::ErrorKind::ArgumentListTooLong => Ok(None),
            loaded => Ok(Some(loaded?)),
        }
    }
}
