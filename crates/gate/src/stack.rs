//! The applied policies, read and ready, and their way into the module.

use std::sync::Arc;

use base64::Engine;
use limen_error::{Error, Result};
use limen_peripherals::gate::Means;
use limen_peripherals::kernel::{self, Filter, Layer, MAX_LAYERS, Module};
use limen_peripherals::{Kind, Rules};
use limen_policy::{Kinds, Source};

use crate::state::Applied;

#[derive(Clone)]
pub struct Policy {
    pub applied: Applied,
    pub rules: Rules,
    pub digest: String,
    /// What enforces its rules on traffic. It is the module for a policy that has none.
    pub means: Means,
    /// Why its text cannot be read, if it cannot. The rules are then those of [`FALLBACK`].
    pub read_error: Option<Error>,
}

const FALLBACK: &str = include_str!("fallback.limen");

impl Applied {
    pub fn rules(&self) -> Result<Rules> {
        Ok(limen_peripherals::read(&Arc::new(Source::stored(&self.file, &self.text, &self.parts)))?)
    }

    pub fn digest(&self) -> String {
        format!("{:08x}", crc32fast::hash(&serde_json::to_vec(self).expect("a policy is plain data")))
    }
}

impl Policy {
    fn read_or_fall_back(applied: &Applied) -> Self {
        Self::read(applied).unwrap_or_else(|error| {
            let source = Arc::new(Source::new("the fallback policy", FALLBACK));
            let rules = limen_peripherals::read(&source).expect("the fallback policy is tested");
            Self {
                applied: applied.clone(),
                rules,
                digest: applied.digest(),
                means: Means::Module,
                read_error: Some(error),
            }
        })
    }

    fn read(applied: &Applied) -> Result<Self> {
        let rules = applied.rules()?;
        rules.keeps_its_state_apart()?;
        if applied.block_layer {
            rules.suits_the_block_layer()?;
        }
        Ok(Self { applied: applied.clone(), rules, digest: applied.digest(), means: Means::Module, read_error: None })
    }

    pub fn closes_the_gate(&self) -> bool {
        let may_hold_back = match self.means {
            Means::Module => false,
            Means::BlockLayer => self.enforces(Kind::Usb),
            Means::Bpf | Means::Nothing => !self.applied.monitor,
        };
        may_hold_back || self.enforces(Kind::Plug) || self.enforces(Kind::Interface)
    }

    pub fn enforces(&self, kind: Kind) -> bool {
        !self.applied.monitor && self.rules.covers(kind)
    }

    pub fn has_traffic(&self) -> bool {
        !self.applied.filters.is_empty() || kernel::kinds(&self.rules) != 0
    }

    pub fn needs_the_module(&self) -> bool {
        self.means == Means::Module && self.has_traffic()
    }

    fn filters(&self) -> Result<Vec<Filter>> {
        let load = |(name, object): &(String, String)| {
            let bytes = base64::engine::general_purpose::STANDARD
                .decode(object)
                .map_err(|error| Error::input(format!("the filter {name} is damaged: {error}")))?;
            Ok(Filter::from_object(name, &bytes)?)
        };
        self.applied.filters.iter().map(load).collect()
    }
}

/// Reads the stored policies, and sees which of them BPF holds. The fallback stands in for each that cannot be read.
pub fn read_stored(applied: &[Applied]) -> Vec<Policy> {
    let observe = |policy: Policy| Policy { means: policy.layer().map_or(policy.means, |_| Means::Bpf), ..policy };
    applied.iter().map(Policy::read_or_fall_back).map(observe).collect()
}

/// Fails on a policy that cannot be read, unless it is one of those `in_force`.
pub fn read(applied: &[Applied], in_force: &[Policy]) -> Result<Vec<Policy>> {
    if applied.len() > MAX_LAYERS {
        return Err(Error::input(format!("at most {MAX_LAYERS} policies for peripherals can be in force"))
            .remedy("remove one, or join two"));
    }
    let reuse = |applied: &Applied| match in_force.iter().find(|old| old.applied == *applied) {
        Some(old) => old.clone(),
        None => Policy::read_or_fall_back(applied),
    };
    let policies: Vec<_> = applied.iter().map(reuse).collect();
    let mut new = policies.iter().filter(|policy| in_force.iter().all(|old| old.applied != policy.applied));
    new.find_map(|policy| policy.read_error.clone()).map_or(Ok(policies), Err)
}

/// Makes these the module's policies, all at once. After an error it has the old ones.
pub fn install(policies: &[&Policy]) -> Result<()> {
    with_layers(policies, Module::install)
}

/// Fails as [`install`] would, for want of a module or of a program that the verifier passes. It loads the modules,
/// since only that shows whether the kernel takes them.
pub fn check(policies: &[&Policy]) -> Result<()> {
    with_layers(policies, Module::check)
}

fn with_layers(policies: &[&Policy], act: fn(&Module, &[Layer<'_>]) -> Result<(), kernel::Error>) -> Result<()> {
    let filters = policies.iter().map(|policy| policy.filters()).collect::<Result<Vec<_>, _>>()?;
    let layers: Vec<_> = policies
        .iter()
        .zip(&filters)
        .map(|(policy, filters)| Layer {
            name: &policy.applied.name,
            rules: &policy.rules,
            monitor: policy.applied.monitor,
            filters,
            note: policy.digest.as_bytes(),
        })
        .collect();
    let kinds: Kinds = layers.iter().fold(0, |all, layer| all | layer.kinds());
    let module = if layers.is_empty() { Module::open()? } else { Some(Module::load(kinds)?) };
    Ok(module.map_or(Ok(()), |module| act(&module, &layers))?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// As the first release stored it.
    fn stored(text: &str) -> Applied {
        let fields = json!({ "name": "a", "file": "/etc/a", "text": text, "monitor": false, "block_layer": false, "filters": [] });
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn stored_text_that_would_now_be_refused_means_what_it_did() {
        for (written, meaning) in [
            ("usb.idVendor == 1 | 2", "usb.idVendor == 3"),
            ("usb.idVendor & ISOCHRONOUS == 0", "usb.idVendor & 0 == 0"),
            ("usb.idProduct != 9/2", "usb.idProduct != 4"),
            ("bt.conn.dst == 00:1b:63:00:00:07/24", "bt.conn.dst == 00:1b:63:00:00:00/24"),
            ("usb.idVendor & 0xf0 in { 0x10, 0x21 }", "usb.idVendor & 0xf0 == 0x10"),
        ] {
            let text = |condition| format!("policy peripherals\ndefault allow\n\ndrop if {condition}\n");
            let fresh = |condition| limen_peripherals::read(&Arc::new(Source::new("new", &text(condition))));
            let rules = Policy::read(&stored(&text(written))).unwrap().rules;
            assert!(fresh(written).is_err(), "{written}");
            assert_eq!(rules.policy.to_string(), fresh(meaning).unwrap().policy.to_string());
            assert_eq!(rules.policy.rules[0].label(&rules.source), "line 4");
            rules.compile().unwrap();
        }
    }

    #[test]
    fn a_stored_policy_that_cannot_be_read_costs_only_itself_and_is_never_put_back() {
        let sound = stored("policy peripherals\ndefault allow\ndrop if usb.idVendor == 1\n");
        let both = [stored("policy peripherals\nnonsense"), sound.clone()];
        let in_force = read_stored(&both);
        assert!(in_force[0].read_error.is_some() && in_force[0].closes_the_gate() && in_force[1].read_error.is_none());
        assert_eq!(read(&both, &in_force).map(|policies| policies.len()), Ok(2));
        assert!(read(&both, &read_stored(&[sound])).is_err());
    }

    #[test]
    fn rules_from_several_files_keep_their_own_file_and_line() {
        let directory = tempfile::tempdir().unwrap();
        let write = |name, text| std::fs::write(directory.path().join(name), text).unwrap();
        write("usbguard-daemon.conf", "# Rules\r\n\r\nRuleFile=rules.conf\r\n");
        write("rules.conf", "\u{feff}# Mine\n\nallow id 1209:0001\n");
        let source = limen_peripherals::gather(directory.path()).unwrap();
        let label = |applied: &Applied| {
            let restarted = serde_json::from_value(json!(applied)).unwrap();
            let rules = Policy::read(&restarted).unwrap().rules;
            rules.policy.rules.last().unwrap().label(&rules.source)
        };
        assert_eq!(label(&Applied { parts: source.parts().to_vec(), ..stored(&source.text) }), "line 3 of rules.conf");
        assert_eq!(label(&stored(&source.text)), "line 7");
    }
}
