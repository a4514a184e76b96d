//! The worker that fetches files, checks their signatures, reads them and compares them.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_network::listen::{self, resolve};
use limen_network::{BackendKind, Layer, Site, advice};
use limen_policy::{Diagnostic, Source};
use limen_trust::{Anchors, Answer, Fetcher, Url, Validators};
use serde::{Deserialize, Serialize};

use super::{receive, send};
use crate::network::devices::clipped;
use crate::network::enforce;
use crate::network::files::{Fetched, Job, Outcome};

const MAX_THREADS: usize = 32;
/// So that a slow server holds up only its own files.
const MAX_FOR_ONE_SERVER: usize = 8;

/// The first thing that it is sent. Files are in base 64.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub anchors: Vec<String>,
    pub https_anchors: Vec<String>,
    pub seconds: u64,
    pub backend: BackendKind,
}

struct Shop {
    fetcher: Fetcher,
    anchors: Anchors,
    patience: Duration,
    backend: BackendKind,
    queue: Mutex<Queue>,
}

/// Jobs wait in lanes: one for each server, and one for each other kind of job.
#[derive(Default)]
struct Queue {
    waiting: VecDeque<(String, usize, Job)>,
    running: HashMap<String, usize>,
}

impl Queue {
    fn next(&mut self) -> Option<(String, Job)> {
        let has_room =
            |(lane, most, _): &(String, usize, Job)| self.running.get(lane).is_none_or(|running| running < most);
        let at =
            self.waiting.iter().position(has_room).filter(|_| self.running.values().sum::<usize>() < MAX_THREADS)?;
        let (lane, _, job) = self.waiting.remove(at)?;
        *self.running.entry(lane.clone()).or_default() += 1;
        Some((lane, job))
    }

    fn finish(&mut self, lane: String) -> Option<(String, Job)> {
        self.running.entry(lane).and_modify(|running| *running -= 1);
        self.running.retain(|_, running| *running > 0);
        self.next()
    }
}

pub fn run() -> Option<()> {
    // The manager would wait for ever for a thread that has panicked, and it notices a process that has ended.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::exit(101)
    }));
    let mut input = io::stdin().lock();
    let brief: Brief = receive(&mut input, u64::MAX)?;
    let (fetcher, anchors) = (Fetcher::new(&anchors(&brief.https_anchors)?), anchors(&brief.anchors)?);
    let shop = Shop {
        fetcher,
        anchors,
        patience: Duration::from_secs(brief.seconds),
        backend: brief.backend,
        queue: Mutex::default(),
    };
    let shop = &*Box::leak(Box::new(shop));
    loop {
        let job = receive(&mut input, u64::MAX)?;
        let (lane, most) = match &job {
            Job::Reach(reach) => {
                shop.fetcher.set_reach(reach.clone());
                continue;
            }
            Job::Fetch(url, _) => (url.authority(), MAX_FOR_ONE_SERVER),
            Job::Compare { .. } => (" compare".into(), 2),
            Job::Resolve { .. } => (" resolve".into(), 2),
        };
        let mut queue = shop.queue();
        queue.waiting.push_back((lane, most, job));
        if let Some(first) = queue.next() {
            std::thread::spawn(move || {
                let mut next = Some(first);
                while let Some((lane, job)) = next {
                    let _ = shop.outcome(job).map(|outcome| send(io::stdout().lock(), &outcome));
                    next = shop.queue().finish(lane);
                }
            });
        }
    }
}

fn anchors(files: &[String]) -> Option<Anchors> {
    let mut anchors = Anchors::default();
    files.iter().try_for_each(|file| anchors.add(&STANDARD.decode(file).ok()?).ok()).map(|()| anchors)
}

impl Shop {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn outcome(&self, job: Job) -> Option<Outcome> {
        Some(match job {
            Job::Reach(_) => return None,
            Job::Fetch(url, known) => {
                Outcome::Fetched(url.clone(), self.fetch(&url, &known).map_err(|why| clipped(&why)))
            }
            Job::Compare { digests, texts } => Outcome::Compared { digests, widens: widens(&texts).unwrap_or(true) },
            Job::Resolve { devices, servers, names } => {
                Outcome::Resolved { devices, answers: look_up(&servers, &names) }
            }
        })
    }

    fn fetch(&self, url: &Url, known: &Validators) -> Result<Option<Fetched>, String> {
        let deadline = Instant::now() + self.patience;
        let (bytes, validators) =
            match self.fetcher.get(url, "application/mud+json", known, deadline).map_err(|error| error.to_string())? {
                Answer::Body(bytes, validators) => (bytes, validators),
                Answer::Unchanged => return Ok(None),
                Answer::Missing => return Err("the server has no such file".into()),
            };
        let source = Arc::new(Source::decode("the answer".into(), &bytes).map_err(|error| error.to_string())?);
        let placed = |error: Diagnostic| {
            error.span.map_or(error.message.clone(), |span| format!("{}: {}", source.place(span), error.message))
        };
        let particulars = limen_network::particulars(&source).map_err(placed)?;
        let (mut policy, _) = limen_network::read(&source).map_err(placed)?;
        policy.settings.insert("url", url.to_string());
        let mut layer = Layer::new(source.clone(), policy, Site::default());
        self.backend.check(&layer).map_err(|refusal| placed(*refusal.diagnostic))?;
        layer.policy.settings.clear();

        let named = particulars.signature.map(|reference| url.join(&reference));
        let signer = match named.transpose() {
            Ok(named) => {
                self.signer(&bytes, named.map_or_else(|| url.likely_signatures(), |named| vec![named]), deadline)
            }
            Err(error) => Err(format!("its `mud-signature` cannot be fetched: {error}")),
        };
        let signer = signer.map_err(|why| clipped(&why));
        Ok(Some(Fetched {
            text: layer.policy.to_string(),
            signer,
            validators,
            validity_hours: particulars.validity_hours,
        }))
    }

    /// A signature that cannot be had counts as none, so the file can still be approved.
    fn signer(&self, file: &[u8], places: Vec<Url>, deadline: Instant) -> Result<String, String> {
        for place in places {
            return match self.fetcher.get(&place, "application/pkcs7-signature", &Validators::default(), deadline) {
                Ok(Answer::Body(signature, _)) => {
                    self.anchors.verify(file, &signature, SystemTime::now()).map_err(|error| error.to_string())
                }
                Ok(_) => continue,
                Err(error) => Err(format!("its signature cannot be had: {error}")),
            };
        }
        Err("it is not signed".into())
    }
}

/// Both stand under one URL, so that what they say of the device's own manufacturer and controller compares.
fn widens([old, new]: &[String; 2]) -> Option<bool> {
    let url = "https://device.invalid/".parse().ok()?;
    Some(advice::widens(&enforce::fetched(&url, old).ok()?.policy, &enforce::fetched(&url, new).ok()?.policy))
}

/// From the first server that answers, until it stops.
fn look_up(servers: &[IpAddr], names: &[String]) -> Vec<listen::Answer> {
    let from = |&server: &IpAddr| names.iter().map_while(|name| resolve(server, name)).collect::<Vec<_>>();
    servers.iter().map(from).find(|answers| !answers.is_empty()).unwrap_or_default().concat()
}
