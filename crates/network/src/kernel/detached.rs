//! The real programs and tables, attached to nothing and run one frame at a time.

use std::io;
use std::sync::Arc;

use bytemuck::Zeroable;
use limen_linux::bpf::{During, Map, TestRun};

use super::Result;
use super::datapath::{Datapath, Role, named};
use super::install::{Order, prepare};
use crate::layout::{Port, Replay};
use crate::{Confinement, Direction, Mac, Reason, Verdict};

/// A test run happens on the loopback interface.
const LOOPBACK: u32 = 1;
/// A test run takes no less than an IPv6 header, and no more than a page with its bookkeeping.
const TEST_RUN_BYTES: std::ops::RangeInclusive<usize> = 64..=crate::layout::MAX_FRAME;

pub struct Detached {
    datapath: Datapath,
    replay: Map<u32, Replay>,
    from_device: Role,
}

impl Detached {
    /// The counterpart of [`crate::model::Model::new`].
    pub fn new(devices: &[(Mac, Arc<Confinement>)]) -> Result<Self> {
        Self::with(devices, true)
    }

    /// Exactly as it is attached, on the kernel's clock. For [`Self::time`].
    pub fn live(devices: &[(Mac, Arc<Confinement>)]) -> Result<Self> {
        Self::with(devices, false)
    }

    fn with(devices: &[(Mac, Arc<Confinement>)], replaying: bool) -> Result<Self> {
        let mut datapath = Datapath::create(replaying)?;
        datapath.load(&[Role::Ingress, Role::Egress])?;
        let mut detached =
            Self { replay: named(&datapath.maps, "limen_replay")?.typed()?, datapath, from_device: Role::Ingress };
        detached.install(devices).map(|()| detached)
    }

    /// Adds devices, or swaps their policies.
    pub fn install(&mut self, devices: &[(Mac, Arc<Confinement>)]) -> Result<()> {
        let orders = devices.iter().map(|(mac, confinement)| Order {
            mac: *mac,
            confinement: confinement.clone(),
            interfaces: Vec::new(),
        });
        self.datapath.install(&prepare(Some(&self.datapath), orders.collect())?)?;
        let servers = devices.first().map(|(_, first)| first.layers[0].site.dhcp_servers()).unwrap_or_default();
        Ok(self.datapath.ports.set(&LOOPBACK, &Port { servers, ..Port::zeroed() })?)
    }

    /// Runs frames from devices through the XDP program, or else through the tc one.
    pub fn use_xdp(&mut self, xdp: bool) {
        self.from_device = if xdp { Role::Xdp } else { Role::Ingress };
    }

    /// The counterpart of [`crate::model::Model::judge`].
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
        const XDP_DROP: u32 = 1;
        const TC_ACT_SHOT: u32 = 2;
        let role = if direction == Direction::FromDevice { self.from_device } else { Role::Egress };
        let TestRun { result, nanoseconds } = self.datapath.program(role)?.test_run(frame, repeat)?;
        Ok((result != if role == Role::Xdp { XDP_DROP } else { TC_ACT_SHOT }, nanoseconds))
    }
}
