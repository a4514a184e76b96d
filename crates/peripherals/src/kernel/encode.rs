//! A stack of policies, as the module takes it.

use std::collections::BTreeMap;
use std::os::fd::{AsFd, AsRawFd};
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::{Zeroable, bytes_of, cast_slice};
use limen_bpf::extended;
use limen_policy::{Change, Diagnostic, Policy, Unit, Update};
use sha2::{Digest, Sha256};

use super::{Error, KINDS, Layer, MAX_LAYERS, abi, kinds};
use crate::fields::{Place, entry};
use crate::layout::{self as at, VARIABLES};
use crate::{Program, Rules, Shortcut};

struct Programs {
    whole: Program,
    shortcut: Option<Shortcut>,
}

/// Checked programs, by the text of their policies.
type Compiled = BTreeMap<String, Arc<Programs>>;

/// Those of the last stack. A change to one policy swaps them all, and need not compile the others again.
static LAST_COMPILED: Mutex<Compiled> = Mutex::new(BTreeMap::new());

#[derive(Default)]
pub struct Stack {
    pub bytes: Vec<u8>,
    /// The programs whose file descriptors are in `bytes`, which must stay open until the install.
    programs: Vec<limen_linux::bpf::Program>,
    compiled: Compiled,
}

pub fn stack(layers: &[Layer<'_>]) -> Result<Stack, Error> {
    if layers.len() > MAX_LAYERS {
        return Err(Error::Input(format!("at most {MAX_LAYERS} policies for peripherals can be in force at once")));
    }
    let mut stack = Stack::default();
    for layer in layers {
        stack.push(layer)?;
    }
    *LAST_COMPILED.lock().unwrap_or_else(PoisonError::into_inner) = std::mem::take(&mut stack.compiled);
    Ok(stack)
}

impl Stack {
    fn compile(&mut self, rules: &Rules) -> Result<Arc<Programs>, Error> {
        let text = rules.policy.to_string();
        let known = LAST_COMPILED.lock().unwrap_or_else(PoisonError::into_inner).get(&text).cloned();
        let programs = match known {
            Some(programs) => programs,
            None => Arc::new(Programs { whole: rules.compile()?, shortcut: rules.compile_shortcut()? }),
        };
        self.compiled.insert(text, programs.clone());
        Ok(programs)
    }

    fn push(&mut self, layer: &Layer<'_>) -> Result<(), Error> {
        let policy = &layer.rules.policy;
        let mut tables = Tables::new(policy);
        if tables.limits.len() > abi::MAX_LIMITS || layer.filters.len() > abi::MAX_FILTERS {
            let limits = abi::MAX_LIMITS;
            let filters = abi::MAX_FILTERS;
            return Err(Error::Input(format!("`{}` has more than {limits} limits or {filters} filters", layer.name)));
        }
        let drops = |&kind: &crate::Kind| policy.defaults[kind as usize].is_some_and(|action| !action.permits);
        let mut header = abi::Layer {
            name: name(layer.name)?,
            program: -1,
            monitor: layer.monitor.into(),
            kinds: kinds(layer.rules),
            drops_by_default: KINDS.into_iter().filter(drops).map(|kind| kind.bit()).sum(),
            rules: tables.rules.len() as u32,
            limits: tables.limits.len() as u32,
            updates: tables.updates.len() as u32,
            filters: layer.filters.len() as u32,
            ..abi::Layer::zeroed()
        };
        let mut digest = Sha256::new().chain_update(bytes_of(&header)).chain_update(tables.bytes());
        // These bits follow from the rest, and stay out of the digest, so that an upgrade keeps a policy's state.
        let verdicts = tables.rules.iter_mut().map(|rule| &mut rule.drops).chain([&mut header.drops_by_default]);
        for (drops, is_alike) in verdicts.zip(layer.rules.drops_writes_alike()) {
            if is_alike {
                *drops |= abi::DROPS_ALIKE;
            }
        }
        if header.kinds != 0 {
            refuse_unknowable(layer.rules)?;
            let programs = self.compile(layer.rules)?;
            let program = &programs.whole;
            digest.update(program.bytes());
            for offset in extended::listing(&program.0).iter().filter_map(|line| line.offset) {
                header.reads[usize::from(offset / 8)] |= 1 << (offset % 8);
            }
            let loaded = program.load()?;
            header.program = loaded.as_fd().as_raw_fd();
            self.programs.push(loaded);
            if let Some(loaded) = programs.shortcut.as_ref().map_or(Ok(None), Shortcut::load)? {
                header.shortcut = loaded.as_fd().as_raw_fd() as u32 + 1;
                self.programs.push(loaded);
            }
        }
        let mut filters = Vec::new();
        for filter in layer.filters {
            let name = name(&filter.name)?;
            let program = filter.program.as_fd().as_raw_fd();
            digest.update(name);
            filters.push(abi::Filter { name, program, kinds: filter.kinds });
        }
        header.digest = digest.finalize().into();
        header.note_bytes = layer.note.len() as u64;
        self.bytes.extend([bytes_of(&header), &tables.bytes(), cast_slice(&filters), layer.note].concat());
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
        Ok(())
    }
}

pub fn name(text: &str) -> Result<abi::Name, Error> {
    abi::name(text).ok_or_else(|| Error::Input(format!("the name `{text}` is not a text of at most 63 bytes")))
}

/// Refuses a rule that the modules enforce if it reads `usb.connect_type`, which the USB core keeps from modules.
fn refuse_unknowable(rules: &Rules) -> Result<(), crate::Error> {
    let is_unknowable = |field| matches!(entry(field).place, Place::Text { slot: at::CONNECT_TYPE, .. });
    let mut enforced = rules.policy.rules.iter().filter(|rule| rule.kinds & kinds(rules) != 0);
    let Some(rule) = enforced.find(|rule| rule.condition.fields().into_iter().any(is_unknowable)) else {
        return Ok(());
    };
    let error = Diagnostic::error(rule.span, "the modules cannot read `usb.connect_type`");
    Err(rules.refuse(error.hint("keep this rule to `on plug` or `on interface`, or use `usb.port_name`")).into())
}

/// What is to be done once the program has named a rule.
#[derive(Default)]
struct Tables {
    rules: Vec<abi::Rule>,
    limits: Vec<abi::Limit>,
    updates: Vec<abi::Update>,
}

impl Tables {
    fn new(policy: &Policy) -> Self {
        let mut tables = Self::default();
        for outcome in policy.rules.iter().map(|rule| &rule.outcome) {
            let first_limit = tables.limits.len();
            let first_update = tables.updates.len();
            tables.limits.extend(outcome.limits.iter().map(|limit| abi::Limit {
                amount: limit.amount,
                seconds: limit.period as u32,
                counts_bytes: (limit.unit == Unit::Bytes).into(),
            }));
            tables.updates.extend(outcome.updates.iter().filter_map(update));
            tables.rules.push(abi::Rule {
                first_limit: first_limit as u32,
                first_update: first_update as u32,
                limits: (tables.limits.len() - first_limit) as u16,
                updates: (tables.updates.len() - first_update) as u16,
                drops: (!outcome.action.permits).into(),
            });
        }
        tables
    }

    fn bytes(&self) -> Vec<u8> {
        [cast_slice::<_, u8>(&self.rules), cast_slice(&self.limits), cast_slice(&self.updates)].concat()
    }
}

fn update(update: &Update) -> Option<abi::Update> {
    let Place::Number { slot, .. } = entry(update.field).place else { return None };
    let (change, all, value) = match update.change {
        Change::Flag(value) => (abi::SET_FLAG, at::FLAGS, value.into()),
        Change::Set(value) => (abi::SET_COUNTER, at::COUNTERS, value),
        Change::Add(value) => (abi::ADD_TO_COUNTER, at::COUNTERS, value),
    };
    Some(abi::Update { change, index: (slot.at - all.at) / (all.size / VARIABLES as u16), value })
}
