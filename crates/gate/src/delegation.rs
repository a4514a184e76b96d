//! A second socket, for the users and groups that USBGuard's settings let list devices and decide on them.

use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use limen_daemon::{Config, Mailbox, Reply};
use limen_error::{Error, Result, cannot};
use limen_peripherals::Grant;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::manager::Manager;
use crate::messages::Request;
use crate::users::Membership;

const SOCKET: &str = "peripherals";
const MAX_REQUEST_BYTES: usize = 4096;
/// Clients are served in turn, so one that is slow may hold up the next for this long.
const TIMEOUT: Duration = Duration::from_secs(2);

/// The grants in force. There is no socket until there has been one.
#[derive(Default)]
pub struct Delegation(Option<Arc<Mutex<Vec<Grant>>>>);

impl Manager {
    pub(crate) fn follow_grants(&mut self) {
        let enforced = self.state.policies.iter().filter(|policy| !policy.monitor);
        let grants: Vec<_> = enforced.flat_map(|policy| &policy.usbguard).flat_map(|own| own.grants.clone()).collect();
        if let Some(shared) = &self.delegation.0 {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = grants;
        } else if !grants.is_empty() {
            let (shared, mailbox) = (Arc::new(Mutex::new(grants)), self.mailbox.clone());
            let opened = self.runtime.open_public_socket(SOCKET).map(|socket| {
                self.delegation.0 = Some(shared.clone());
                thread::spawn(move || serve(&socket, &shared, &mailbox));
            });
            self.runtime.record("delegation", &opened);
        }
    }
}

fn serve(socket: &UnixListener, grants: &Mutex<Vec<Grant>>, mailbox: &Mailbox<Manager>) {
    for mut client in socket.incoming().flatten() {
        let answer = receive(&mut client).map_err(cannot("read the request")).and_then(|(user, request)| {
            let grants = grants.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let request = permit(request, user, &Membership::of(user), &grants)?;
            let (reply, answers) = Reply::channel();
            mailbox.request(|manager: &mut Manager| reply.send(manager.handle(request)));
            answers.recv().unwrap_or_else(|_| Err(Error::machine("the request was dropped")))
        });
        // The client may have gone.
        let _ = client.write_all(&serde_json::to_vec(&answer).expect("an answer is plain data"));
    }
}

/// A request comes in one write, so that nobody can hold the socket by sending a byte at a time.
fn receive(client: &mut UnixStream) -> io::Result<(u32, Request)> {
    client.set_read_timeout(Some(TIMEOUT))?;
    client.set_write_timeout(Some(TIMEOUT))?;
    let user = rustix::net::sockopt::socket_peercred(&*client)?.uid.as_raw();
    let mut buffer = [0; MAX_REQUEST_BYTES];
    let length = client.read(&mut buffer)?;
    Ok((user, serde_json::from_slice(&buffer[..length])?))
}

/// Returns the request as that of the user whom the kernel names, if that user may make it.
fn permit(request: Request, user: u32, membership: &Membership, grants: &[Grant]) -> Result<Request> {
    let is_own =
        |grant: &&Grant| if grant.is_group { &membership.groups } else { &membership.user }.contains(&grant.name);
    let mut own = grants.iter().filter(is_own);
    match request {
        Request::Devices | Request::Decisions if own.any(|grant| grant.may_list) => Ok(request),
        Request::Decide { choice, .. }
            if !choice.force && choice.overrules.is_empty() && own.any(|grant| grant.may_decide) =>
        {
            Ok(Request::Decide { choice, by: user })
        }
        _ => Err(Error::machine("this user may not do that").remedy("run as root")),
    }
}

/// Asks as a user who is not root. Returns `None` if the daemon takes no such requests.
pub fn ask_as_user<T: DeserializeOwned>(config: &Config, request: &Request) -> Option<Result<T>> {
    let mut daemon = UnixStream::connect(config.runtime_directory.join(SOCKET)).ok()?;
    let mut talk = || -> io::Result<Result<T>> {
        daemon.write_all(&serde_json::to_vec(request)?)?;
        let answer: Result<Value> = serde_json::from_reader(io::BufReader::new(&daemon))?;
        Ok(match answer {
            Ok(value) => Ok(serde_json::from_value(value)?),
            Err(refusal) => Err(refusal),
        })
    };
    Some(talk().map_err(cannot("talk to the daemon")).and_then(|answer| answer))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::Choice;

    #[test]
    fn a_grant_reaches_only_what_it_names() {
        let grant =
            |name: &str, is_group, may_decide| Grant { name: name.into(), is_group, may_list: true, may_decide };
        let grants = [grant("plugdev", true, true), grant("ann", false, false)];
        let may = |request, user: &str, group: &str| {
            permit(request, 1000, &Membership { user: vec![user.into()], groups: vec![group.into()] }, &grants).ok()
        };
        let decide = |choice| Request::Decide { choice, by: 0 };
        assert!(matches!(may(decide(Choice::default()), "bob", "plugdev"), Some(Request::Decide { by: 1000, .. })));
        assert!(may(Request::Devices, "ann", "users").is_some() && may(Request::Devices, "plugdev", "ann").is_none());
        assert!(may(decide(Choice::default()), "ann", "users").is_none());
        for request in [
            decide(Choice { force: true, ..Choice::default() }),
            decide(Choice { overrules: vec!["storage".into()], ..Choice::default() }),
            Request::Remove { name: None, by: 0 },
            Request::Policies,
        ] {
            assert!(may(request, "bob", "plugdev").is_none());
        }
    }
}
