//! Samples of the flows on some ports, which `c/sampler.c` takes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::os::fd::{AsFd, OwnedFd};

use bytemuck::{Pod, Zeroable, pod_read_unaligned};
use limen_error::{Result, cannot};
use limen_linux::bpf::{Program, RawMap, Ring};
use limen_network::learn::Sample;

use super::maps::{named, unpack};
use crate::tap::Tap;

const SAMPLER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sampler.deflated"));
const RING: &str = "limen_samples";
const RING_BYTES: usize = 1 << 20;

/// What comes before the frame in a `struct sample`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Heading {
    time: u64,
    bytes: u64,
    packets: u32,
    length: u32,
    is_outgoing: u32,
    unused: u32,
}

/// It stops when this is dropped.
pub struct Sampler {
    program: Program,
    maps: Vec<RawMap>,
    taps: BTreeMap<u32, Tap>,
}

impl Sampler {
    pub fn load() -> Result<Self> {
        let object = unpack(SAMPLER, &[])?;
        let maps = object.create_maps(None)?;
        Ok(Self { program: object.load(&maps)?, maps, taps: BTreeMap::new() })
    }

    /// Samples just these ports.
    pub fn follow(&mut self, ports: &[u32]) -> Result<()> {
        self.taps.retain(|port, _| ports.contains(port));
        for &port in ports {
            if let Entry::Vacant(place) = self.taps.entry(port) {
                place.insert(Tap::open_for(&self.program, port)?);
            }
        }
        Ok(())
    }

    /// What [`Samples::open`] takes.
    pub fn descriptor(&self) -> Result<OwnedFd> {
        named(&self.maps, RING)?.as_fd().try_clone_to_owned().map_err(cannot("copy a descriptor"))
    }
}

pub struct Samples(Ring);

impl Samples {
    pub fn open(descriptor: impl AsFd) -> Result<Self> {
        Ok(Self(Ring::open(descriptor, RING_BYTES)?))
    }

    /// Visits those that have come since the last call. Their times are by the monotonic clock.
    pub fn drain(&mut self, mut visit: impl FnMut(Sample<'_>)) {
        self.0.drain(|record| {
            let Some((heading, frame)) = record.split_at_checked(size_of::<Heading>()) else { return };
            let Heading { time, bytes, packets, length, is_outgoing, .. } = pod_read_unaligned(heading);
            let (packets, length) = (packets.into(), length as usize);
            visit(Sample { time, is_outgoing: is_outgoing != 0, frame, length, packets, bytes });
        });
    }
}
