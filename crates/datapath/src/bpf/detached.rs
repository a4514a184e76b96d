//! The real programs and tables, attached to nothing and run one frame at a time.

use std::io;
use std::sync::Arc;

use bytemuck::Zeroable;
use limen_error::Result;
use limen_linux::bpf::{During, Map, TestRun};
use limen_network::layout::{MAX_FRAME, Port, Replay};
use limen_network::replay::KernelJudge;
use limen_network::{Confinement, Direction, Mac, Reason, Verdict};

use super::install::Update;
use super::maps::{Maps, Role, named};
use super::numbering;
use crate::compile::Compiler;

/// A test run happens on the loopback interface.
const LOOPBACK: u32 = 1;
/// A test run takes no less than an IPv6 header, and no more than a page with its bookkeeping.
const TEST_RUN_BYTES: std::ops::RangeInclusive<usize> = 64..=MAX_FRAME;

pub struct Detached {
    maps: Maps,
    replay: Map<u32, Replay>,
    from_device: Role,
}

impl Detached {
    /// The counterpart of [`limen_network::model::Model::new`].
    pub fn new(devices: &[(Mac, Arc<Confinement>)]) -> Result<Self> {
        Self::with(devices, true)
    }

    /// The same, for [`limen_network::replay::Replay`].
    pub fn for_replay(devices: &[(Mac, Arc<Confinement>)]) -> Result<KernelJudge> {
        let mut detached = Self::new(devices)?;
        Ok(Box::new(move |direction, now, data, length| detached.judge(direction, now, data, length)))
    }

    /// Exactly as it is attached, on the kernel's clock. For [`Self::time`].
    pub fn live(devices: &[(Mac, Arc<Confinement>)]) -> Result<Self> {
        Self::with(devices, false)
    }

    fn with(devices: &[(Mac, Arc<Confinement>)], replaying: bool) -> Result<Self> {
        let mut maps = Maps::create(replaying)?;
        maps.load(&[Role::Ingress, Role::Egress])?;
        let mut detached =
            Self { replay: named(&maps.all, "limen_replay")?.typed()?, maps, from_device: Role::Ingress };
        detached.install(devices).map(|()| detached)
    }

    /// Adds devices, or swaps their policies.
    pub fn install(&mut self, devices: &[(Mac, Arc<Confinement>)]) -> Result<()> {
        let mut compiler = Compiler::default();
        let mut compiled = Vec::new();
        for (mac, confinement) in devices {
            let (names, bound) = numbering(&self.maps, *mac)?;
            let tables = compiler.tables(confinement, names.renewed(confinement, &bound))?;
            compiled.push((*mac, tables));
        }
        let updates: Vec<_> =
            compiled.iter().map(|(mac, tables)| Update { mac: *mac, tables, identity: None }).collect();
        // The binder would be on the wrong clock.
        drop(self.maps.install(&updates)?);
        let servers = devices.first().map(|(_, first)| first.layers[0].site.dhcp_servers()).unwrap_or_default();
        Ok(self.maps.ports.set(&LOOPBACK, &Port { servers, ..Port::zeroed() })?)
    }

    /// Runs frames from devices through the XDP program, or else through the tc one.
    pub fn use_xdp(&mut self, xdp: bool) {
        self.from_device = if xdp { Role::Xdp } else { Role::Ingress };
    }

    /// The counterpart of [`limen_network::model::Model::judge`].
    pub fn judge(&mut self, direction: Direction, now: u64, data: &[u8], length: usize) -> Result<Verdict> {
        if data.len() < 14 {
            return Ok(Reason::Skipped.into());
        }
        let mut frame = data[..data.len().min(*TEST_RUN_BYTES.end())].to_vec();
        self.replay
            .set(&0, &Replay { now, length: length as u32, captured: frame.len() as u32, ..Replay::zeroed() })?;
        frame.resize(frame.len().max(*TEST_RUN_BYTES.start()), 0);
        let (passed, _) = self.time(direction, &frame, 1)?;
        let verdict = Verdict::from(self.replay.get(&0)?.unwrap_or_else(Replay::zeroed).outcome);
        if passed == verdict.reason.drops() {
            return Ok(Err(io::Error::other("its result and its reason differ, which is a bug in Limen"))
                .during("run the datapath")?);
        }
        Ok(verdict)
    }

    /// Whether the frame passed the last of so many runs, and their mean time in nanoseconds.
    pub fn time(&mut self, direction: Direction, frame: &[u8], repeat: u32) -> Result<(bool, u32)> {
        const XDP_PASS: u32 = 2;
        const TC_ACT_UNSPEC: u32 = u32::MAX;
        let role = if direction == Direction::FromDevice { self.from_device } else { Role::Egress };
        let TestRun { result, nanoseconds } = self.maps.program(role)?.test_run(frame, repeat)?;
        Ok((result == if role == Role::Xdp { XDP_PASS } else { TC_ACT_UNSPEC }, nanoseconds))
    }
}
