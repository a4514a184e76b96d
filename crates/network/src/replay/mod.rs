//! Runs a capture through one device's policy: [`infer`] who is who, then [`Replay`] frame by
//! frame, which builds a [`Report`].

mod explain;
mod frames;
mod infer;
mod report;

use std::sync::Arc;

pub(crate) use explain::question;
use frames::Frames;
pub use infer::{Inferred, devices, infer};
use limen_capture::Frame;
use limen_policy::Source;
pub use report::{DroppedFlow, Report};

use crate::layout::WORD_TRANSPORT;
use crate::model::Model;
use crate::packet::{Fault, IPV6, Packet, TCP, UDP};
use crate::tables::read_masks;
use crate::{Confinement, Direction, Layer, Mac, Reason, Refusal, Verdict};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Capture(#[from] limen_capture::Error),
    #[error(transparent)]
    Kernel(#[from] limen_error::Error),
    #[error(transparent)]
    Policy(#[from] Refusal),
    /// The capture cannot answer the question.
    #[error("{0}")]
    Unsuitable(String),
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Kernel(error) => error,
            Error::Policy(refusal) => refusal.into(),
            Error::Capture(_) | Error::Unsuitable(_) => Self::input(limen_policy::printable(&error.to_string())),
        }
    }
}

/// Judges a frame in the kernel, with the arguments of [`Model::judge`].
pub type KernelJudge = Box<dyn FnMut(Direction, u64, &[u8], usize) -> limen_error::Result<Verdict>>;

/// Loads the real programs for these devices.
pub type LoadKernel = fn(&[(Mac, Arc<Confinement>)]) -> limen_error::Result<KernelJudge>;

enum Engine {
    Model(Box<Model>),
    Kernel(KernelJudge),
}

/// What became of one frame.
pub struct Judged<'a> {
    pub reason: Reason,
    /// `None` for the default, and for a frame that was skipped.
    pub rule: Option<&'a str>,
    pub direction: Option<Direction>,
}

/// A packet and its verdict, as [`Replay::observe`] passes them to its observer.
pub(crate) struct JudgedPacket<'a> {
    pub now: u64,
    pub direction: Direction,
    pub packet: &'a Packet<'a>,
    pub reason: Reason,
    /// The rule's place among the effective ones.
    pub place: usize,
}

/// The name under which a frame is dropped when the capture did not keep its headers.
const CUT_SHORT: &str = "builtin.cut-short";

pub struct Replay {
    engine: Engine,
    device: Mac,
    confinement: Arc<Confinement>,
    frames: Frames,
    /// The latest time so far, since a capture's clock may step back.
    now: u64,
    /// Whether the last six bytes of a TCP header matter.
    reads_window: bool,
    report: report::Builder,
}

impl Replay {
    /// `peers` are other devices and their MUD URLs, for the rules about manufacturers and models.
    /// `kernel` runs the real BPF programs instead of the reference evaluator.
    pub fn new(
        inferred: &Inferred,
        layer: Layer,
        peers: &[(Mac, String)],
        kernel: Option<LoadKernel>,
    ) -> Result<Self, Error> {
        let others: Vec<_> =
            peers.iter().map(|(mac, url)| Ok((*mac, bystander(&layer, url)?))).collect::<Result<_, Refusal>>()?;
        let frames = Frames::new(inferred, &layer.policy)?;
        let confinement = Arc::new(Confinement::new(vec![layer])?);
        let devices: Vec<_> = [(inferred.device, confinement.clone())]
            .into_iter()
            .chain(others.into_iter().filter(|peer| peer.0 != inferred.device))
            .collect();
        let engine = if let Some(load) = kernel {
            Engine::Kernel(load(&devices)?)
        } else {
            confinement.verify()?;
            Engine::Model(Box::new(Model::new(&devices)))
        };
        let reads_window = read_masks(&confinement.effective)[WORD_TRANSPORT + 3..][..2]
            .iter()
            .zip([0xffff, u32::MAX])
            .any(|(mask, tail)| mask & tail != 0);
        let report = report::Builder::new(confinement.clone(), inferred);
        Ok(Self { engine, device: inferred.device, confinement, frames, now: 0, reads_window, report })
    }

    pub fn frame(&mut self, frame: &Frame<'_>) -> Result<Judged<'_>, Error> {
        self.observe(frame, |_| ())
    }

    /// Also shows `observer` a frame that is the device's, or another host's question to a group, which is skipped.
    pub(crate) fn observe(
        &mut self,
        frame: &Frame<'_>,
        observer: impl FnOnce(JudgedPacket<'_>),
    ) -> Result<Judged<'_>, Error> {
        self.now = self.now.max(frame.time);
        let (mut data, length) = self.frames.ethernet(frame)?;
        let ends =
            [6, 0].map(|at| data.get(at..).filter(|_| data.len() >= 14).map(Mac::from_bytes) == Some(self.device));
        let direction =
            [Direction::FromDevice, Direction::ToDevice].into_iter().find(|&direction| ends[direction as usize]);
        let is_cut = |data: &[u8]| {
            data.len() < length && Packet::parse(data, length).is_some_and(|packet| lacks_headers(&packet))
        };
        if is_cut(&data)
            && !self.reads_window
            && Packet::parse(&data, length).is_some_and(|packet| packet.protocol() == TCP)
        {
            let padded = (data.len() + 6).min(length);
            data.to_mut().resize(padded, 0);
        }
        if direction.is_some() && is_cut(&data) {
            self.report.cut_short();
            return Ok(Judged { reason: Reason::Unreadable, rule: Some(CUT_SHORT), direction });
        }
        let Some(mut packet) = Packet::parse(&data, length) else {
            self.report.skip();
            return Ok(Judged { reason: Reason::Skipped, rule: None, direction });
        };
        // A frame passes both hooks, as on a bridge; the one that is not the device's only learns from it.
        let mut verdict = Verdict::from(Reason::Skipped);
        for hook in [Direction::FromDevice, Direction::ToDevice] {
            let outcome = match &mut self.engine {
                // Only a fragment or an ICMP error is changed by being judged.
                Engine::Model(model) if packet.ports(TCP).or(packet.ports(UDP)).is_some() => {
                    model.judge_packet(hook, self.now, &mut packet)
                }
                Engine::Model(model) => model.judge_packet(hook, self.now, &mut packet.clone()),
                Engine::Kernel(judge) => judge(hook, self.now, &data, length)?,
            };
            verdict = if direction == Some(hook) { outcome } else { verdict };
            if verdict.reason.drops() {
                break;
            }
        }
        match direction {
            Some(direction) => self.report.add(frame.number, self.now, direction, &packet, verdict),
            None => self.report.skip(),
        }
        if let Some(direction) = direction.or(packet.is_question().then_some(Direction::ToDevice)) {
            observer(JudgedPacket {
                now: self.now,
                direction,
                packet: &packet,
                reason: verdict.reason,
                place: verdict.rule,
            });
        }
        Ok(Judged { reason: verdict.reason, rule: self.confinement.decider(verdict), direction })
    }

    pub fn finish(self) -> Report {
        self.report.finish()
    }
}

fn lacks_headers(packet: &Packet<'_>) -> bool {
    packet.fault == Some(Fault::Short) || (matches!(packet.icmp(IPV6), Some((136, _))) && packet.body().len() < 16)
}

/// A device that may do anything, and is there only to be recognised.
fn bystander(beside: &Layer, url: &str) -> Result<Arc<Confinement>, Refusal> {
    let source = Arc::new(Source::new(url, "policy network\ndefault allow"));
    let (mut policy, _) = crate::read(&source).map_err(|error| beside.refuse(error))?;
    policy.settings.insert("url", url.into());
    Confinement::new(vec![Layer::new(source, policy, beside.site.clone())]).map(Arc::new)
}
