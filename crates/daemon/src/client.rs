//! What a command does to reach a service: it asks the daemon, or runs the service itself while there is none.

use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use limen_error::{Error, Result, cannot};
use serde::de::DeserializeOwned;

use crate::config::Config;
use crate::control::{self, Access, EVENTS, Request};
use crate::event::Event;
use crate::mailbox::Mailbox;
use crate::namespace::Namespace;
use crate::runtime::{Mode, Runtime};
use crate::service::{LAST_GOOD, Reply, Service, turn};

fn settings_for<S: Service>(config: &Config) -> Config {
    if S::IS_PER_NAMESPACE { Namespace::current().settings(config) } else { config.clone() }
}

/// With the settings that were last in force, since only the daemon takes up new ones.
fn open<S: Service>(config: &Config, mailbox: &Mailbox<S>) -> S {
    let runtime = Runtime::open(config, Mode::Command, |_| ()).for_service(S::NAME);
    let settings = Arc::new(runtime.store.get(LAST_GOOD, S::NAME).unwrap_or_default());
    S::open(runtime, settings, mailbox.clone())
}

pub fn ask<S: Service, T: DeserializeOwned>(config: &Config, request: S::Request) -> Result<T> {
    let config = settings_for::<S>(config);
    let answer = match control::access(&config)? {
        Access::Daemon(daemon) => control::exchange(daemon, &Request::Service { name: S::NAME.into(), body: request })?,
        Access::Own(_locks) => {
            let mailbox = Mailbox::default();
            let mut service = open::<S>(&config, &mailbox);
            let (reply, answers) = Reply::channel();
            service.answer(request, reply);
            // A question that is answered at once changes nothing.
            let mut answer = answers.try_recv().ok();
            while answer.is_none() {
                turn(&mut service, &mailbox, || {
                    answer = answers.try_recv().ok();
                    answer.is_some()
                });
            }
            answer.expect("the loop ends with an answer")?
        }
    };
    serde_json::from_value(answer).map_err(control::other_release)
}

/// Has the daemon take up its settings, and the files that they name: all of them, or none.
pub fn reload(config: &Config) -> Result<()> {
    match control::access(config)? {
        Access::Daemon(daemon) => control::exchange(daemon, &Request::<()>::Reload).map(drop),
        Access::Own(_) => Err(Error::machine("the daemon is not running").remedy("start it with `limen serve`")),
    }
}

pub(crate) fn suspend_one<S: Service>(config: &Config) -> Result<()> {
    let config = settings_for::<S>(config);
    let _locks =
        control::take_over(&config, Error::machine("the daemon would put it all back").remedy("stop it first"))?;
    open::<S>(&config, &Mailbox::default()).suspend()
}

/// Each event that the daemon publishes from now on, until it stops.
pub fn events(config: &Config) -> Result<impl Iterator<Item = Event> + use<>> {
    let daemon = UnixStream::connect(config.runtime_directory.join(EVENTS)).map_err(cannot("listen to the daemon"))?;
    Ok(BufReader::new(daemon).lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok()))
}
