//! Policies for peripherals.

use std::sync::Arc;

use limen_error::Error;
use limen_policy::{Schema, Source};
#[cfg(feature = "peripherals")]
use {
    crate::check::{Report, Reports},
    crate::input::{self, AnyPolicy},
    crate::target::TargetOptions,
    limen_policy::{Refusal, SourceError, analysis},
};

use super::Language;

pub struct Peripherals;

impl Language for Peripherals {
    fn schema(&self) -> &'static Schema {
        limen_peripherals::schema()
    }

    fn subject(&self) -> &'static str {
        "peripherals"
    }

    fn hint_if_not_network(&self) -> &'static str {
        "leave out the flags that describe a network"
    }

    fn recognises(&self, source: &Arc<Source>) -> bool {
        limen_peripherals::recognises(source) && super::missing_heading(source).is_none()
    }

    #[cfg(feature = "peripherals")]
    fn foreign_reach(&self, source: &Arc<Source>) -> Option<usize> {
        if !limen_peripherals::recognises(source) {
            return None;
        }
        let fault = limen_peripherals::read(source).err().and_then(|refusal| refusal.diagnostic.span);
        Some(fault.map_or(source.text.len(), |span| span.start))
    }

    #[cfg(feature = "peripherals")]
    fn load(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
        machine.forbid(source, self.subject())?;
        Ok(AnyPolicy::Peripherals(input::peripherals(source)?))
    }

    #[cfg(feature = "peripherals")]
    fn check(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<Reports, Refusal> {
        machine.forbid(source, self.subject())?;
        let rules = limen_peripherals::read(source)?;
        // Who may do what is in files that only root can read, and is left to `apply`.
        if let Err(SourceError::Refused(refusal)) = limen_peripherals::daemon_settings(source) {
            return Err(refusal);
        }
        match rules.compile() {
            Ok(_) => {}
            Err(limen_peripherals::Error::Policy(refusal)) => return Err(refusal),
            Err(other) => return Ok(vec![Err(other.into())]),
        }
        let warnings = [rules.warnings, analysis::check(&rules.policy, &rules.source)].concat();
        Ok(vec![Ok(Report::accepted(rules.source, &rules.policy, warnings))])
    }
}

/// The part of `limen status` in a build without the service. Reports in JSON have the same keys in every build.
#[cfg(not(feature = "peripherals"))]
pub fn empty_status(_is_wanted: bool) -> Result<super::StatusPart, Error> {
    let json =
        serde_json::json!({ "policies": [], "seconds_to_confirm": null, "hooks": [], "daemon": false, "problems": [] });
    Ok(super::StatusPart { json, ..Default::default() })
}
