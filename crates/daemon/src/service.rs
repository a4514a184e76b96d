//! What a boundary must provide to be kept in force.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use limen_error::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::config::Config;
use crate::mailbox::Mailbox;
use crate::runtime::Runtime;

/// For each service, the settings that were last in force.
pub(crate) const LAST_GOOD: &str = "boot/settings";

/// Guards one boundary. It has a thread of its own, which takes tasks from its mailbox and then reconciles.
pub trait Service: Sized + 'static {
    /// Its table in the settings, and its name in requests.
    const NAME: &'static str;
    /// What it enforces belongs to a network namespace, and not to the whole machine.
    const IS_PER_NAMESPACE: bool = false;

    type Request: Serialize + DeserializeOwned + Send + 'static;
    /// Its table, with every file that it names read. The last that were in force are stored, so a new field needs a default.
    type Settings: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Reads its table, and nothing that it names.
    fn parse_settings(config: &Config) -> Result<()>;

    /// Reads and checks its settings, and changes nothing. What is unchanged since `current` need not be checked again.
    fn read_settings(config: &Config, current: &Self::Settings) -> Result<Self::Settings>;

    /// Reads what is stored, and changes nothing on the machine. Whatever is wrong is recorded with the runtime.
    fn open(runtime: Runtime, settings: Arc<Self::Settings>, mailbox: Mailbox<Self>) -> Self;

    /// Makes the machine what the state says, as far as it can. Gives how long it may wait before it must run again.
    fn reconcile(&mut self) -> Option<Duration>;

    /// The reply may wait for later calls of [`Self::reconcile`]. It says success only of what is in force.
    fn answer(&mut self, request: Self::Request, reply: Reply);

    /// Gets ready for new settings, and replies whether they can be put in force. Nothing in force changes.
    fn try_settings(&mut self, _settings: Arc<Self::Settings>, reply: Reply) {
        reply.send(Ok(()));
    }

    /// Puts settings that every service has tried in force, and then replies.
    fn set_settings(&mut self, settings: Arc<Self::Settings>, reply: Reply);

    /// Replies once the work of starting is done, or has taken too long. The daemon then says that it is ready.
    fn finish_starting(&mut self, reply: Reply) {
        reply.send(Ok(()));
    }

    /// Whether it has any policy to keep in force. A daemon with none does not start on settings that are refused.
    fn has_policies(&self) -> bool;

    /// Lifts all that is in force, and keeps what is stored.
    fn suspend(&mut self) -> Result<()>;
}

/// Where the answer to one request goes.
pub struct Reply(SyncSender<Result<Value>>);

impl Reply {
    pub fn channel() -> (Self, Receiver<Result<Value>>) {
        let (sender, receiver) = sync_channel(1);
        (Self(sender), receiver)
    }

    pub fn send(self, answer: Result<impl Serialize>) {
        let answer = answer.map(|value| serde_json::to_value(value).expect("an answer is plain data"));
        // Whoever asked may have gone.
        let _ = self.0.send(answer);
    }
}

/// One turn of a service's loop: reconcile, wait for tasks, and run them.
pub(crate) fn turn<S: Service>(service: &mut S, mailbox: &Mailbox<S>, is_done: impl FnOnce() -> bool) {
    let timeout = service.reconcile();
    if is_done() {
        return;
    }
    for task in mailbox.take(timeout) {
        task(service);
    }
}
