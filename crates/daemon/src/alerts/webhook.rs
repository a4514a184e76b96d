//! Posts a message. A worker does that, since the answer comes from outside. Each try has a worker of its own.

use std::io::{self, BufReader};
use std::time::Duration;

use limen_error::Result;
use limen_trust::{Anchors, PostFailure, Webhook};

use crate::worker::{User, Worker, drop_privileges, receive, send};

pub const WEBHOOK_ROLE: &str = "webhook";
const TIMEOUT: Duration = Duration::from_secs(10);
/// The wait before each further try.
const RETRY_DELAYS: [Duration; 3] = [Duration::from_secs(1), Duration::from_secs(10), Duration::from_secs(60)];
const MAX_MEMORY_BYTES: u64 = 256 << 20;
const MAX_ANSWER_BYTES: u64 = 4096;
const SYSTEM_ANCHORS: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

/// The error says what went wrong at the last try, and never has the URL.
pub(super) fn post(webhook: &Webhook, user: User, json: &str) -> Result<(), String> {
    let mut delays = RETRY_DELAYS.into_iter();
    loop {
        let unanswered = |error| Err(PostFailure { cause: format!("its worker failed: {error}"), is_temporary: true });
        let Err(failure) = ask_a_worker(webhook, user, json).unwrap_or_else(unanswered) else { return Ok(()) };
        match delays.next().filter(|_| failure.is_temporary) {
            Some(delay) => std::thread::sleep(delay),
            None => return Err(failure.cause),
        }
    }
}

fn ask_a_worker(webhook: &Webhook, user: User, json: &str) -> io::Result<Result<(), PostFailure>> {
    let worker = Worker::start(WEBHOOK_ROLE, user, None, false)?;
    worker.channel.set_read_timeout(Some(2 * TIMEOUT))?;
    send(&worker.channel, &(webhook, json))?;
    receive(&mut BufReader::new(&worker.channel), MAX_ANSWER_BYTES).ok_or_else(|| io::Error::other("it gave no answer"))
}

/// What `limen worker webhook` runs, while it has only one thread. `confine` installs its seccomp filter.
pub fn post_as_worker(user: User, parent: u32, confine: impl FnOnce() -> Result<()>) -> Result<()> {
    drop_privileges(user, parent, MAX_MEMORY_BYTES)?;
    confine()?;
    let Some((webhook, json)) = receive::<(Webhook, String)>(&mut io::stdin().lock(), u64::MAX) else { return Ok(()) };
    let mut roots = Anchors::default();
    let mut files = SYSTEM_ANCHORS.iter().filter_map(|path| std::fs::read(path).ok());
    let outcome = if webhook.is_https() && !files.any(|file| roots.add(&file).is_ok()) {
        Err(PostFailure { cause: "this machine has no certificates of authorities".into(), is_temporary: false })
    } else {
        webhook.post(&json, &roots, TIMEOUT)
    };
    // The daemon may have stopped waiting.
    let _ = send(io::stdout(), &outcome);
    Ok(())
}
