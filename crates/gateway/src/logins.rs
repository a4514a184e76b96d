//! Who may use the page. The manager holds this, so that the page's worker cannot let itself in.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use limen_daemon::store::Table;
use limen_datapath::Digest;
use limen_error::{Error, Result};

use crate::state::{DAY, now};

pub const INVITATION_TIME: Duration = Duration::from_secs(600);
const SESSION_SECONDS: u64 = 30 * DAY;
const MAX_INVITATIONS: usize = 16;
const MAX_SESSIONS: usize = 32;

/// Only digests of the secrets are kept, so neither the store nor a backup lets anyone in.
pub struct Logins {
    invitations: Vec<(Digest, Instant)>,
    /// When each began.
    pub sessions: Table<Digest, u64>,
}

fn secret() -> Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|error| Error::machine(format!("cannot get random bytes: {error}")))?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}

impl Logins {
    pub fn new(sessions: Table<Digest, u64>) -> Self {
        Self { invitations: Vec::new(), sessions }
    }

    /// Gives a code that logs in once.
    pub fn invite(&mut self) -> Result<String> {
        let code = secret()?;
        self.invitations.insert(0, (Digest::of_bytes(&code), Instant::now()));
        self.invitations.truncate(MAX_INVITATIONS);
        Ok(code)
    }

    /// Gives the secret of a new session, if the code is good.
    pub fn log_in(&mut self, code: &str) -> Result<Option<String>> {
        self.invitations.retain(|(_, time)| time.elapsed() < INVITATION_TIME);
        let digest = Digest::of_bytes(code);
        let Some(place) = self.invitations.iter().position(|(own, _)| *own == digest) else { return Ok(None) };
        self.invitations.remove(place);
        let oldest = self.sessions.iter().min_by_key(|(_, began)| **began).map(|(digest, _)| *digest);
        if let Some(oldest) = oldest.filter(|_| self.sessions.len() >= MAX_SESSIONS) {
            self.sessions.remove(&oldest);
        }
        let session = secret()?;
        self.sessions.insert(Digest::of_bytes(&session), now());
        Ok(Some(session))
    }

    pub fn is_valid(&self, session: &str) -> bool {
        self.sessions.get(&Digest::of_bytes(session)).is_some_and(|began| now().abs_diff(*began) < SESSION_SECONDS)
    }

    pub fn log_out(&mut self, session: &str) {
        self.sessions.remove(&Digest::of_bytes(session));
    }

    pub fn log_out_all(&mut self) {
        self.invitations.clear();
        self.sessions.replace_all(Default::default());
    }
}
