//! Tells the datapath of the DNS answers that it could not read itself.

use limen_linux::bpf::Program;

use super::Result;
use super::apply::lock;
use super::datapath::Datapath;
use super::interfaces::Links;
use crate::address::{from_ip, to_words};
use crate::layout::{BINDING_TICKS, LONGEST_TICKS, TOLD_OFFSET, Told};
use crate::listen::Lookup;

/// Keeps its program for as long as the datapath that it was loaded for is the one in force.
#[derive(Default)]
pub struct Binder(Option<(u32, Program)>);

impl Binder {
    /// An answer counts as it would in the datapath: for the policy's names, and from a resolver that it trusts.
    pub fn bind(&mut self, lookups: &[Lookup]) -> Result<()> {
        let _lock = lock()?;
        let Some(datapath) = Datapath::find(&Links::read()?)? else { return Ok(()) };
        let id = datapath.state.raw.id;
        let (_, program) = match self.0.take_if(|(loaded_for, _)| *loaded_for == id) {
            Some(loaded) => self.0.insert(loaded),
            None => self.0.insert((id, datapath.binder()?)),
        };
        for lookups in lookups.chunk_by(|first, second| first.device == second.device) {
            let Some(installed) = datapath.installed(lookups[0].device)? else { continue };
            for Lookup { device, answer } in lookups {
                for name in answer.names.iter().filter_map(|name| installed.record.names.number(name.as_bytes())) {
                    for &(address, ttl) in &answer.addresses {
                        let [server, address] = [answer.server, address].map(|ip| to_words(from_ip(ip)));
                        let ticks = ttl.clamp(BINDING_TICKS, LONGEST_TICKS);
                        let told = Told { mac: device.0, server, address, name: name.into(), ticks };
                        program.test_run(&[&[0; TOLD_OFFSET as usize], bytemuck::bytes_of(&told)].concat(), 1)?;
                    }
                }
            }
        }
        Ok(())
    }
}
