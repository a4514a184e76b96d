//! Events that need someone's attention. Each is logged, remembered and counted, and sent if the settings say where.
//!
//! `quota` bounds what is logged. `digest` gathers alerts into few messages, which the daemon's own thread hands to the
//! `command` and to the `webhook`.

mod command;
mod digest;
mod quota;
mod webhook;

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use digest::{Digest, Pace};
use quota::LogQuota;
pub use webhook::{WEBHOOK_ROLE, post_as_worker};

use crate::clock::Now;
use crate::settings::AlertSettings;
use crate::{Event, Level, Mode, Runtime};

/// In the runtime directory, so that a daemon that keeps restarting makes no storm either.
const PACE_FILE: &str = "alert-pace";

pub(crate) struct Alerts {
    state: Mutex<State>,
    has_alerts: Condvar,
}

#[derive(Default)]
struct State {
    settings: AlertSettings,
    counts: BTreeMap<String, u64>,
    quota: LogQuota,
    digest: Digest,
}

impl Alerts {
    pub fn new(settings: AlertSettings) -> Self {
        Self { state: Mutex::new(State { settings, ..State::default() }), has_alerts: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_settings(&self, settings: AlertSettings) {
        self.state().settings = settings;
    }

    /// Waits until there is something to send, and `pace` lets it go.
    fn next_digest(&self, pace: &Pace) -> (Digest, AlertSettings) {
        drop(self.has_alerts.wait_while(self.state(), |state| state.digest.is_empty()));
        std::thread::sleep(pace.next().saturating_sub(Now::read().uptime));
        let mut state = self.state();
        (std::mem::take(&mut state.digest), state.settings.clone())
    }
}

impl Runtime {
    /// Logs an event, keeps it, counts it, and sends it to whoever the settings name.
    pub fn alert(&self, event: Event) {
        let mut state = self.alerts.state();
        *state.counts.entry(event.event.clone()).or_default() += 1;
        let entry = state.quota.entry_for(&event, Now::read().uptime);
        if self.mode == Mode::Daemon && (!state.settings.command.is_empty() || state.settings.webhook.is_some()) {
            state.digest.add(&event);
            self.alerts.has_alerts.notify_one();
        }
        drop(state);
        self.remember(event);
        if let Some(entry) = entry {
            self.log_only(&entry);
        }
    }

    /// By [`Event::event`], since the daemon started.
    pub fn alert_counts(&self) -> BTreeMap<String, u64> {
        self.alerts.state().counts.clone()
    }

    /// The alerts' own thread.
    pub(crate) fn send_alerts(&self) {
        let file = self.config.runtime_directory.join(PACE_FILE);
        let saved = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok());
        let mut pace = Pace::resume(Duration::from_secs(saved.unwrap_or(0)), Now::read().uptime);
        let (mut command_has_failed, mut webhook_has_failed) = (false, false);
        loop {
            let (digest, settings) = self.alerts.next_digest(&pace);
            pace.count(Now::read().uptime);
            // Without the file, only this process keeps the pace.
            let _ = fs::write(&file, pace.clear_at().as_secs().to_string());
            let json = digest.to_json(&rustix::system::uname().nodename().to_string_lossy());
            if let [program, arguments @ ..] = &settings.command[..] {
                let outcome = command::run(program, arguments, settings.user, &json, command::TIMEOUT);
                self.log_delivery("command", outcome, &mut command_has_failed);
            }
            if let Some(webhook) = &settings.webhook {
                self.log_delivery("webhook", webhook::post(webhook, settings.user, &json), &mut webhook_has_failed);
            }
        }
    }

    /// A failure is logged once, until a delivery has succeeded. It is no alert, since that would fail too.
    fn log_delivery(&self, receiver: &str, outcome: Result<(), String>, has_failed: &mut bool) {
        if let (Err(cause), false) = (&outcome, *has_failed) {
            let message = format!("alerts did not reach the {receiver}: {cause}");
            self.log_only(&Event::new(Level::Warning, "alert-failed", message));
        }
        *has_failed = outcome.is_err();
    }
}
