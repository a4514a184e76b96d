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
        let rules = limen_peripherals::read(&Arc::new(Source::new(&applied.file, &applied.text)))?;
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
