//! The worker that fetches files, checks their signatures and reads them. It also looks names up.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_daemon::worker::{receive, send};
use limen_datapath::Digest;
use limen_network::listen::{self, resolve};
use limen_network::{Layer, Mac, Site};
use limen_policy::{Diagnostic, Source};
use limen_trust::{Anchors, Answer, Fetcher, Reach, Url, Validators};
use serde::{Deserialize, Serialize};

use super::clipped;

const MAX_THREADS: usize = 32;
/// So that a port whose hosts name slow servers holds up only its own files.
const MAX_FOR_ONE_PORT: usize = 24;
/// So that a slow server holds up only its own files.
const MAX_FOR_ONE_SERVER: usize = 8;
/// Reading takes many times a file's size, so files that are larger than this are read one at a time.
const LARGE_FILE_BYTES: usize = 64 << 10;
/// The room for large files that have been read. One that is fetched again for its signature is then not read again.
const MAX_CACHED_BYTES: usize = 8 << 20;

/// The first thing that it is sent. Files are in base 64.
#[derive(Serialize, Deserialize)]
pub struct FetchSettings {
    pub anchors: Vec<String>,
    pub https_anchors: Vec<String>,
    pub seconds: u64,
}

#[derive(Serialize, Deserialize)]
pub enum FetchJob {
    Reach(Reach),
    Fetch { url: Url, known: Validators, port: Option<String>, is_settled: bool },
    Resolve { devices: Vec<Mac>, servers: Vec<IpAddr>, names: Vec<String> },
}

#[derive(Serialize, Deserialize)]
pub enum FetchOutcome {
    /// The file is `None` if it has not changed.
    Fetched {
        url: Url,
        file: Result<Option<Fetched>, String>,
    },
    Resolved {
        devices: Vec<Mac>,
        answers: Vec<listen::Answer>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Fetched {
    /// In Limen's language, with no URL.
    pub text: Arc<str>,
    /// Who signed it, or why its signature does not count.
    pub signer: Result<String, String>,
    pub validators: Validators,
    pub validity_hours: u64,
}

#[derive(Clone)]
struct Parsed {
    text: Arc<str>,
    signature: Option<String>,
    validity_hours: u64,
}

struct FetchPool {
    fetcher: Fetcher,
    anchors: Anchors,
    timeout: Duration,
    queue: Mutex<Queue>,
    /// By the digest of each file as it was served, the newest last.
    large_files: Mutex<VecDeque<(Digest, Result<Parsed, String>)>>,
}

/// Jobs that wait for the same things.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct LaneKey {
    port: Option<String>,
    is_unsettled: bool,
    server: String,
}

#[derive(Default)]
struct Queue {
    /// With when each lane was last served.
    lanes: BTreeMap<LaneKey, (u64, VecDeque<FetchJob>)>,
    by_port: HashMap<Option<String>, usize>,
    by_server: HashMap<String, usize>,
    clock: u64,
}

impl Queue {
    /// From the port that has the fewest running. Its settled hosts come first, and its servers take turns.
    fn next(&mut self) -> Option<(LaneKey, FetchJob)> {
        if self.by_port.values().sum::<usize>() >= MAX_THREADS {
            return None;
        }
        let on_port = |key: &LaneKey| self.by_port.get(&key.port).copied().unwrap_or(0);
        let has_room = |key: &LaneKey| {
            on_port(key) < MAX_FOR_ONE_PORT
                && self.by_server.get(&key.server).is_none_or(|&count| count < MAX_FOR_ONE_SERVER)
        };
        let ready = self.lanes.iter().filter(|(key, _)| has_room(key));
        let key = ready.min_by_key(|(key, (last_served, _))| (on_port(key), key.is_unsettled, *last_served))?.0.clone();
        let (_, mut jobs) = self.lanes.remove(&key)?;
        let job = jobs.pop_front()?;
        self.clock += 1;
        if !jobs.is_empty() {
            self.lanes.insert(key.clone(), (self.clock, jobs));
        }
        *self.by_port.entry(key.port.clone()).or_default() += 1;
        *self.by_server.entry(key.server.clone()).or_default() += 1;
        Some((key, job))
    }

    fn finish(&mut self, key: LaneKey) {
        self.by_port.entry(key.port).and_modify(|count| *count -= 1);
        self.by_server.entry(key.server).and_modify(|count| *count -= 1);
        self.by_port.retain(|_, count| *count > 0);
        self.by_server.retain(|_, count| *count > 0);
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
    let settings: FetchSettings = receive(&mut input, u64::MAX)?;
    let pool = Arc::new(FetchPool {
        fetcher: Fetcher::new(&anchors(&settings.https_anchors)),
        anchors: anchors(&settings.anchors),
        timeout: Duration::from_secs(settings.seconds),
        queue: Mutex::default(),
        large_files: Mutex::default(),
    });
    loop {
        let job = receive(&mut input, u64::MAX)?;
        let key = match &job {
            FetchJob::Reach(reach) => {
                pool.fetcher.set_reach(reach.clone());
                continue;
            }
            FetchJob::Fetch { url, port, is_settled, .. } => {
                LaneKey { port: port.clone(), is_unsettled: !is_settled, server: url.authority() }
            }
            FetchJob::Resolve { .. } => LaneKey { port: None, is_unsettled: true, server: String::new() },
        };
        let mut queue = lock(&pool.queue);
        queue.lanes.entry(key).or_default().1.push_back(job);
        if let Some(first) = queue.next() {
            let pool = pool.clone();
            std::thread::spawn(move || pool.serve(first));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that has been spoiled since the settings were read is left out, which only trusts less.
fn anchors(files: &[String]) -> Anchors {
    let mut anchors = Anchors::default();
    for file in files.iter().filter_map(|file| STANDARD.decode(file).ok()) {
        let _ = anchors.add(&file);
    }
    anchors
}

impl FetchPool {
    /// Runs jobs until none is ready.
    fn serve(&self, first: (LaneKey, FetchJob)) {
        let mut next = Some(first);
        while let Some((key, job)) = next {
            if let Some(outcome) = self.outcome(job) {
                // If the manager has gone, this process ends with it.
                let _ = send(io::stdout().lock(), &outcome);
            }
            let mut queue = lock(&self.queue);
            queue.finish(key);
            next = queue.next();
        }
    }

    fn outcome(&self, job: FetchJob) -> Option<FetchOutcome> {
        match job {
            FetchJob::Reach(_) => None,
            FetchJob::Fetch { url, known, .. } => {
                Some(FetchOutcome::Fetched { file: self.fetch(&url, &known).map_err(|why| clipped(&why)), url })
            }
            FetchJob::Resolve { devices, servers, names } => {
                Some(FetchOutcome::Resolved { devices, answers: look_up(&servers, &names) })
            }
        }
    }

    fn fetch(&self, url: &Url, known: &Validators) -> Result<Option<Fetched>, String> {
        let deadline = Instant::now() + self.timeout;
        let (bytes, validators) =
            match self.fetcher.get(url, "application/mud+json", known, deadline).map_err(|error| error.to_string())? {
                Answer::Body(bytes, validators) => (bytes, validators),
                Answer::Unchanged => return Ok(None),
                Answer::Missing => return Err("the server has no such file".into()),
            };
        let Parsed { text, signature, validity_hours } =
            if bytes.len() > LARGE_FILE_BYTES { self.parse_large(&bytes) } else { parse(&bytes) }?;
        let signer = match signature.map(|reference| url.join(&reference)) {
            None => self.signer(&bytes, url.likely_signatures(), deadline),
            Some(Ok(named)) => self.signer(&bytes, vec![named], deadline),
            Some(Err(error)) => Err(format!("its `mud-signature` cannot be fetched: {error}")),
        };
        Ok(Some(Fetched { text, signer: signer.map_err(|why| clipped(&why)), validators, validity_hours }))
    }

    fn parse_large(&self, bytes: &[u8]) -> Result<Parsed, String> {
        let digest = Digest::of_bytes(bytes);
        let mut files = lock(&self.large_files);
        if let Some((_, known)) = files.iter().find(|(other, _)| *other == digest) {
            return known.clone();
        }
        let parsed = parse(bytes).map_err(|why| clipped(&why));
        files.push_back((digest, parsed.clone()));
        let size = |parsed: &Result<Parsed, String>| {
            parsed.as_ref().map_or(0, |parsed| parsed.text.len()).max(LARGE_FILE_BYTES)
        };
        while files.iter().map(|(_, parsed)| size(parsed)).sum::<usize>() > MAX_CACHED_BYTES {
            files.pop_front();
        }
        parsed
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

fn parse(bytes: &[u8]) -> Result<Parsed, String> {
    let source = Arc::new(Source::decode("the answer".into(), bytes).map_err(|error| error.to_string())?);
    let placed = |error: Diagnostic| {
        error.span.map_or(error.message.clone(), |span| format!("{}: {}", source.place(span), error.message))
    };
    let metadata = limen_network::mud_metadata(&source).map_err(placed)?;
    let (policy, _) = limen_network::read(&source).map_err(placed)?;
    let mut policy = Layer::new(source.clone(), policy, Site::default()).policy;
    policy.settings.clear();
    Ok(Parsed {
        text: policy.to_string().into(),
        signature: metadata.signature,
        validity_hours: metadata.validity_hours,
    })
}

/// From the first server that answers, until it stops.
fn look_up(servers: &[IpAddr], names: &[String]) -> Vec<listen::Answer> {
    let from = |&server: &IpAddr| names.iter().map_while(|name| resolve(server, name)).collect::<Vec<_>>();
    servers.iter().map(from).find(|answers| !answers.is_empty()).unwrap_or_default().concat()
}
