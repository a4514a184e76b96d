//! Learns one device from captures.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use limen_capture::Capture;
use limen_policy::{Refusal, Source};

use super::base::{Base, Treatment};
use super::draft::Draft;
use super::evidence::Evidence;
use super::questions::Questions;
use super::tracker::{Passing, Tracker};
use super::trial::{self, Cut, Settling};
use super::widen::{self, Widening};
use super::{SECOND, counted, plain};
use crate::mud::write::{self, Heading};
use crate::replay::{Error, Inferred, JudgedPacket, Replay};
use crate::{Layer, Mac, Reason};

/// The most connections, contacts and names that are kept of one device.
const ROOM: usize = 32_768;

/// A capture, and what it shows of one device.
pub type Recording<'a> = (&'a Capture, Inferred);

pub struct Profile<'a> {
    pub device: Mac,
    pub draft: Draft,
    pub settling: Settling,
    /// What the policy still drops of the recordings, in sentences.
    pub warnings: Vec<String>,
    pub(super) base: &'a Base,
    pub(super) recordings: Vec<Recording<'a>>,
}

pub(super) fn replay(base: &Base, inferred: &Inferred) -> Result<Replay, Error> {
    Replay::new(inferred, Layer::new(base.source.clone(), base.policy.clone(), inferred.site.clone()), &[], None)
}

impl<'a> Profile<'a> {
    /// Learns what `base` lacks from recordings, all of which must be of this device.
    pub fn learn(
        device: Mac,
        recordings: Vec<Recording<'a>>,
        base: &'a Base,
        widening: Widening,
    ) -> Result<Self, Error> {
        let cut = Cut::new(&recordings);
        let (mut early, mut whole) = gather(&recordings, &base.watching(&BTreeSet::new()), cut)?;
        if !whole.routes.is_empty() {
            let routes = (early.routes, whole.routes);
            (early, whole) = gather(&recordings, &base.watching(&routes.1), cut)?;
            (early.routes, whole.routes) = routes;
        }
        let draft = widen::draft(&whole, base, widening);
        let settling = Settling { too_varied: draft.too_varied.clone(), ..Settling::default() };
        let mut profile = Self { device, draft, settling, warnings: Vec::new(), base, recordings };
        let learned = profile.read(&profile.draft).map_err(|refusal| match &profile.draft.too_varied {
            Some(why) => Error::Unsuitable(format!("{device} is too varied for any policy to hold: {why}")),
            None => refusal.into(),
        })?;
        if profile.draft.too_varied.is_none() {
            let early = profile.read(&widen::draft(&early, base, widening))?;
            let outcome = trial::run(&profile.recordings, cut, &learned, &early)?;
            profile.settling = outcome.settling;
            for (reason, packets) in outcome.dropped {
                let packets = counted(packets as usize, "packet", "packets");
                profile.warnings.push(format!("the policy drops {packets} of {device}: {reason}"));
            }
        }
        Ok(profile)
    }

    /// The base with a draft's rules.
    pub(super) fn read(&self, draft: &Draft) -> Result<Base, Refusal> {
        let name = if self.base.is_empty() {
            format!("the policy learned for {}", self.device)
        } else {
            self.base.source.name.clone()
        };
        crate::load(Arc::new(Source::new(name, &self.added(draft)?))).map(Base::new)
    }

    fn added(&self, draft: &Draft) -> Result<String, Refusal> {
        if limen_policy::document::is_json(&self.base.source.text) {
            write::extend(&self.base.source, draft.grants(), &self.last_seen())
        } else {
            Ok(draft.added_to(self.base, &self.about()))
        }
    }

    /// The policy in the base's own format, which for a new one is Limen's language.
    pub fn text(&self, url: Option<&str>) -> Result<String, Refusal> {
        let text = self.added(&self.draft)?;
        Ok(match url {
            Some(url) => {
                text.replacen("\ndefault", &format!("\nurl {}\ndefault", limen_policy::quote(url.as_bytes())), 1)
            }
            None => text,
        })
    }

    /// A new policy as a MUD file, with Limen's extension.
    pub fn mud(&self, url: Option<&str>) -> String {
        write::extended(&self.heading(url), self.draft.grants())
    }

    /// A new policy as a MUD file with no extension, and what that loses, in sentences. `has_rates` keeps the limits on
    /// packets and bytes, in the form that Feraudo et al. gave them.
    pub fn plain_mud(&self, url: Option<&str>, has_rates: bool) -> (String, Vec<String>) {
        let (allowances, losses) = plain::narrow(&self.draft, has_rates);
        (write::plain(&self.heading(url), &allowances), losses)
    }

    fn heading(&self, url: Option<&str>) -> Heading {
        Heading {
            url: url.map_or_else(|| format!("https://{:012x}.invalid/mud.json", self.device.0), String::from),
            updated: self.last_seen(),
            about: format!("Learned from the traffic of {}", self.device),
        }
    }

    fn last_seen(&self) -> String {
        // The year 9999 is the last that the format has.
        let latest =
            self.recordings.iter().map(|recording| recording.1.span.1 / SECOND).max().unwrap_or(0).min(253_402_300_799);
        humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(latest)).to_string()
    }

    fn about(&self) -> String {
        let spans = self.recordings.iter().map(|(_, inferred)| (inferred.span.1 - inferred.span.0) / SECOND);
        let time = match spans.sum::<u64>() as usize {
            seconds @ ..120 => counted(seconds, "second", "seconds"),
            seconds @ ..7_200 => format!("{} minutes", seconds / 60),
            seconds => format!("{} hours", seconds / 3_600),
        };
        let recordings = counted(self.recordings.len(), "recording", "recordings");
        format!("Learned from {time} of {}, in {recordings}, up to {}.", self.device, &self.last_seen()[..10])
    }
}

/// Returns the evidence without what `cut` holds out, and with it.
fn gather(recordings: &[Recording<'_>], base: &Base, cut: Cut) -> Result<(Evidence, Evidence), Error> {
    let mut tracker = Tracker::new(Evidence::new(ROOM), recordings.iter().all(|recording| !recording.1.is_cooked));
    let mut early = None;
    for (number, (capture, inferred)) in recordings.iter().enumerate() {
        tracker.begin(&inferred.site);
        let (mut replay, mut questions) = (replay(base, inferred)?, Questions::default());
        capture.read(&|_| (), |frame| {
            let follow = |judged: JudgedPacket<'_>| {
                let JudgedPacket { now, direction, packet, reason, .. } = judged;
                if early.is_none() && cut.holds_out(number, now) {
                    early = Some(tracker.evidence());
                }
                if packet.is_question() {
                    questions.add(now, packet);
                }
                let treatment = base.treatment(&judged);
                let is_by_chance = || {
                    tracker.name(packet.peer(direction), now).is_some_and(|name| base.allows_by_chance(&judged, name))
                };
                let is_new = treatment == Treatment::New || treatment == Treatment::Allowed && is_by_chance();
                if reason != Reason::Skipped {
                    tracker.add(
                        Passing { now, direction, packet, packets: 1, bytes: packet.size() },
                        &treatment,
                        is_new,
                        &questions,
                    );
                }
            };
            replay.observe(frame, follow).map(drop)
        })?;
    }
    let whole = tracker.evidence();
    Ok((early.unwrap_or_else(|| whole.clone()), whole))
}
