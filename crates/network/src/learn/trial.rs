//! Tries what was learned on the recordings: all of it on all of them, and the early part on the rest.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::base::{Base, Treatment};
use super::counted;
use super::profile::{Recording, replay};
use crate::replay::{Error, JudgedPacket};
use crate::{Direction, Flow, Reason};

/// The most flows that are told apart.
const MAX_FLOWS: usize = 100_000;

/// Where the part that is held out begins: the last quarter of the recordings, or of the only one.
#[derive(Clone, Copy)]
pub struct Cut {
    pub recording: usize,
    pub time: u64,
}

impl Cut {
    pub fn new(recordings: &[Recording<'_>]) -> Self {
        match recordings {
            [(_, only)] => Self { recording: 0, time: only.span.1 - (only.span.1 - only.span.0) / 4 },
            _ => Self { recording: recordings.len() - recordings.len().div_ceil(4), time: 0 },
        }
    }

    pub fn holds_out(self, recording: usize, now: u64) -> bool {
        (recording, now) > (self.recording, self.time)
    }
}

/// How settled a device is.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Settling {
    /// The flows in the part that was held out, and those of them that a policy learned from the rest would cut.
    pub flows: usize,
    pub cut_flows: usize,
    pub packets: u64,
    pub dropped_packets: u64,
    /// Why no policy will hold the device, if none will.
    pub too_varied: Option<String>,
}

impl Settling {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self { too_varied: Some(_), .. } => "too-varied",
            Self { flows: 0, .. } => "unknown",
            Self { cut_flows: 0, .. } => "settled",
            _ => "unsettled",
        }
    }
}

impl fmt::Display for Settling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TRIAL: &str = "a policy learned without the last quarter of the recordings";
        let flows = counted(self.flows, "flow", "flows");
        match (&self.too_varied, self.flows, self.cut_flows) {
            (Some(why), ..) => write!(f, "is too varied to confine by a list: {why}. `include internet` may suit it"),
            (_, 0, _) => write!(f, "did too little to tell how settled it is: record it for longer"),
            (_, _, 0) => write!(f, "is settled: {TRIAL} drops nothing of that quarter, which has {flows}"),
            (_, _, cut) => write!(
                f,
                "is not settled: {TRIAL} cuts {cut} of that quarter's {flows}, and {} of its {} packets. Record more, and add it with --update",
                self.dropped_packets, self.packets
            ),
        }
    }
}

/// What a learned policy does to its recordings.
#[derive(Default)]
pub struct Outcome {
    pub settling: Settling,
    /// The packets that no rule of the learner's could let through, by the reason.
    pub dropped: BTreeMap<String, u64>,
}

/// `early` was learned without what `cut` holds out. Only what `whole` allows counts against it, so a scan does not.
pub fn run(recordings: &[Recording<'_>], cut: Cut, whole: &Base, early: &Base) -> Result<Outcome, Error> {
    let mut outcome = Outcome::default();
    let mut flows: FxHashMap<(usize, Flow), bool> = FxHashMap::default();
    for (number, (capture, inferred)) in recordings.iter().enumerate() {
        let mut under_whole = replay(whole, inferred)?;
        let mut under_early = (number >= cut.recording).then(|| replay(early, inferred)).transpose()?;
        capture.read(&|_| (), |frame| {
            let is_cut = under_early
                .as_mut()
                .map(|early| early.frame(frame))
                .transpose()?
                .is_some_and(|judged| judged.reason.drops());
            let count = |judged: JudgedPacket<'_>| match whole.treatment(&judged) {
                _ if judged.reason == Reason::Skipped => {}
                Treatment::Denied(rule) => {
                    *outcome.dropped.entry(judged.reason.explain(Some(&rule.label(&whole.source)))).or_default() += 1;
                }
                Treatment::Guarded if judged.reason.guard().is_some() && judged.reason != Reason::Fragment => {
                    *outcome.dropped.entry(judged.reason.explain(None)).or_default() += 1;
                }
                Treatment::Allowed if judged.reason == Reason::Allowed && cut.holds_out(number, judged.now) => {
                    outcome.settling.packets += 1;
                    outcome.settling.dropped_packets += u64::from(is_cut);
                    let flow = Flow {
                        direction: Direction::FromDevice,
                        icmp_type: None,
                        ..judged.packet.flow(judged.direction)
                    };
                    if flows.len() < MAX_FLOWS {
                        *flows.entry((number, flow)).or_default() |= is_cut;
                    }
                }
                _ => {}
            };
            under_whole.observe(frame, count).map(drop)
        })?;
    }
    outcome.settling.flows = flows.len();
    outcome.settling.cut_flows = flows.values().filter(|&&is_cut| is_cut).count();
    Ok(outcome)
}
