//! What is in force.

use std::io;
use std::sync::Arc;

use bytemuck::Pod;
use limen_policy::Kinds;

use super::{Error, Filter, abi, failed};

#[derive(Clone, Debug, Default)]
pub struct Installed {
    pub layers: Vec<InstalledLayer>,
    /// The hooks that the layers need.
    pub hooks: Vec<Hook>,
    pub is_locked: bool,
}

#[derive(Clone, Debug)]
pub struct InstalledLayer {
    pub name: String,
    pub note: Vec<u8>,
    pub monitor: bool,
    /// The running programs, which keep their maps if they are installed again.
    pub filters: Vec<Filter>,
    /// A tally for each rule, and then one for the default.
    pub tallies: Vec<Tally>,
    pub filter_tallies: Vec<Tally>,
    /// How many of the tallies' events passed on a decision that had been made ahead, and so ran no program.
    pub unjudged: u64,
}

/// The events that a rule or a filter decided. Under `monitor`, `dropped` counts what would have been dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub events: u64,
    pub bytes: u64,
    pub dropped: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hook {
    /// The hooked function, as in `uas:uas_queuecommand`.
    pub function: String,
    pub kinds: Kinds,
    /// The hook is in place. That is false while its driver is not loaded, and the hook is armed before the driver
    /// starts.
    pub is_armed: bool,
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn many<T: Pod>(&mut self, count: usize) -> io::Result<Vec<T>> {
        let bytes = self.0.split_off(..(count * size_of::<T>()).next_multiple_of(8));
        let items = bytes.ok_or(io::ErrorKind::UnexpectedEof)?.chunks_exact(size_of::<T>());
        Ok(items.take(count).map(bytemuck::pod_read_unaligned).collect())
    }

    fn layer(&mut self) -> io::Result<InstalledLayer> {
        let header = self.many::<abi::Layer>(1)?[0];
        self.many::<abi::Rule>(header.rules as usize)?;
        self.many::<abi::Limit>(header.limits as usize)?;
        self.many::<abi::Update>(header.updates as usize)?;
        let filters = self.many(header.filters as usize)?.into_iter().map(filter).collect::<io::Result<_>>()?;
        Ok(InstalledLayer {
            name: abi::text(&header.name),
            monitor: header.monitor != 0,
            filters,
            note: self.many(header.note_bytes as usize)?,
            tallies: self.tallies(header.rules + 1)?,
            filter_tallies: self.tallies(header.filters)?,
            unjudged: header.unjudged,
        })
    }

    fn tallies(&mut self, count: u32) -> io::Result<Vec<Tally>> {
        let tally = |abi::Tally { events, bytes, dropped }| Tally { events, bytes, dropped };
        Ok(self.many(count as usize)?.into_iter().map(tally).collect())
    }

    fn installed(&mut self) -> io::Result<Installed> {
        let status = self.many::<abi::Status>(1)?[0];
        let hook = |hook: abi::Hook| Hook {
            function: abi::text(&hook.function),
            kinds: hook.kinds,
            is_armed: hook.armed != 0,
        };
        Ok(Installed {
            hooks: self.many(status.hooks as usize)?.into_iter().map(hook).collect(),
            layers: (0..status.layers).map(|_| self.layer()).collect::<io::Result<_>>()?,
            is_locked: status.locked != 0,
        })
    }
}

fn filter(filter: abi::Filter) -> io::Result<Filter> {
    let program = limen_linux::bpf::Program::open(filter.program as u32).map_err(io::Error::other)?;
    let program = program.ok_or_else(|| io::Error::other("the policies changed meanwhile"))?;
    Ok(Filter { name: abi::text(&filter.name), kinds: filter.kinds, program: Arc::new(program) })
}

pub fn parse(bytes: &[u8]) -> Result<Installed, Error> {
    Cursor(bytes).installed().map_err(failed("read the module's status"))
}
