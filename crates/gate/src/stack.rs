//! The applied policies, read and ready, and their way into the module.

use std::sync::Arc;

use base64::Engine;
use limen_peripherals::kernel::{self, Filter, Layer, MAX_LAYERS, Module};
use limen_peripherals::{Kind, Rules};
use limen_policy::{Kinds, Source};

use super::state::Applied;
use crate::Error;

pub struct Policy {
    pub applied: Applied,
    pub rules: Rules,
    /// Its rules on traffic should be in force, and are not.
    pub lacks_its_module: bool,
}

impl Policy {
    pub fn read(applied: &Applied) -> Result<Self, Error> {
        let rules = limen_peripherals::read(&Arc::new(Source::stored(&applied.file, &applied.text, &applied.parts)))?;
        rules.keeps_its_state_apart()?;
        if applied.block_layer {
            rules.suits_the_block_layer()?;
        }
        Ok(Self { applied: applied.clone(), rules, lacks_its_module: false })
    }

    pub fn closes_the_gate(&self) -> bool {
        let holds_drives_back = self.lacks_its_module && (self.enforces(Kind::Scsi) || self.enforces(Kind::Usb));
        holds_drives_back || self.enforces(Kind::Plug) || self.enforces(Kind::Interface)
    }

    pub fn enforces(&self, kind: Kind) -> bool {
        !self.applied.monitor && self.rules.covers(kind)
    }

    pub fn needs_the_module(&self) -> bool {
        !self.applied.filters.is_empty() || (!self.applied.block_layer && kernel::kinds(&self.rules) != 0)
    }

    fn filters(&self) -> Result<Vec<Filter>, Error> {
        let load = |(name, object): &(String, String)| {
            let bytes = base64::engine::general_purpose::STANDARD
                .decode(object)
                .map_err(|error| Error::Input(format!("the filter {name} is damaged: {error}")))?;
            Ok(Filter::from_object(name, &bytes)?)
        };
        self.applied.filters.iter().map(load).collect()
    }
}

pub fn read(applied: &[Applied]) -> Result<Vec<Policy>, Error> {
    if applied.len() > MAX_LAYERS {
        return Err(Error::Input(format!(
            "at most {MAX_LAYERS} policies for peripherals can be in force\nremove one, or join two"
        )));
    }
    applied.iter().map(Policy::read).collect()
}

/// Makes these the module's policies, all at once. After an error it has the old ones.
pub fn install(needy: &[&Policy]) -> Result<(), Error> {
    let filters = needy.iter().map(|policy| policy.filters()).collect::<Result<Vec<_>, _>>()?;
    let layers: Vec<_> = needy
        .iter()
        .zip(&filters)
        .map(|(policy, filters)| Layer {
            name: &policy.applied.name,
            rules: &policy.rules,
            monitor: policy.applied.monitor,
            filters,
            note: policy.applied.file.as_bytes(),
        })
        .collect();
    let kinds: Kinds = layers.iter().fold(0, |all, layer| all | layer.kinds());
    let module = if layers.is_empty() {
        Module::open()?
    } else {
        Some(Module::load(kinds).map_err(|error| offer_the_block_layer(error, needy))?)
    };
    Ok(module.map_or(Ok(()), |module| module.install(&layers))?)
}

fn offer_the_block_layer(error: kernel::Error, needy: &[&Policy]) -> Error {
    let suits = |policy: &&Policy| policy.applied.filters.is_empty() && policy.rules.suits_the_block_layer().is_ok();
    let offer = "\nor add --block-layer, which needs no module but is weaker: it only marks disks read-only";
    Error::Machine(format!("{error}{}", if needy.iter().all(suits) { offer } else { "" }))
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
