//! Tells the datapath of the DNS answers that it could not read itself.

use limen_error::Result;
use limen_linux::bpf::Program;
use limen_network::address::{from_ip, to_words};
use limen_network::layout::{ANSWER_OFFSET, Answer, BINDING_TICKS, LONGEST_TICKS};
use limen_network::listen::Lookup;

use super::maps::Maps;

/// Runs `binder` on each answer. One counts as it would in the datapath: for the policy's names, and from a resolver
/// that it trusts.
pub fn bind(maps: &Maps, binder: &Program, lookups: &[Lookup]) -> Result<()> {
    for lookups in lookups.chunk_by(|first, second| first.device == second.device) {
        let Some(installed) = maps.installed(lookups[0].device)? else { continue };
        for Lookup { device, answer } in lookups {
            for name in answer.names.iter().filter_map(|name| installed.record.names.number(name.as_bytes())) {
                for &(address, ttl) in &answer.addresses {
                    let input = Answer {
                        mac: device.0,
                        server: to_words(from_ip(answer.server)),
                        address: to_words(from_ip(address)),
                        name: name.into(),
                        ticks: ttl.clamp(BINDING_TICKS, LONGEST_TICKS),
                    };
                    binder.test_run(&[&[0; ANSWER_OFFSET as usize], bytemuck::bytes_of(&input)].concat(), 1)?;
                }
            }
        }
    }
    Ok(())
}
