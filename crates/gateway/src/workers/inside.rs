//! How a worker starts, and the two that have little to do.

use std::io;
use std::os::fd::AsFd;
use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_network::kernel::Tap;
use limen_network::listen::Listener;
use limen_trust::Credentials;
use rustix::process::{Gid, Signal, Uid, getppid, set_parent_process_death_signal};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};

use super::{MAX_LINE_BYTES, Role, fetcher, page, receive, send};
use crate::{Error, cannot};

/// What `limen worker` runs, while it has only one thread. It returns when its manager has gone.
pub fn work(role: Role, [user, group, parent]: [u32; 3]) -> Result<(), Error> {
    let (user, group) = (Uid::from_raw(user), Gid::from_raw(group));
    // `serve --check` needs no root, and then there is none to give up.
    if rustix::process::geteuid().is_root() {
        let dropped = set_thread_groups(&[]).and_then(|()| set_thread_res_gid(group, group, group));
        dropped.and_then(|()| set_thread_res_uid(user, user, user)).map_err(cannot("give up root"))?;
    }
    set_parent_process_death_signal(Some(Signal::KILL)).map_err(cannot("follow the daemon"))?;
    if getppid().map(|id| id.as_raw_nonzero().get() as u32) != Some(parent) {
        return Ok(());
    }
    let copies = io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|input| Ok((input, io::stdout().as_fd().try_clone_to_owned()?)));
    let (input, output) = copies.map_err(cannot("copy a descriptor"))?;
    let own =
        [include_str!("listener.limen"), include_str!("fetcher.limen"), include_str!("page.limen"), ""][role as usize];
    limen_syscalls::confine_worker(&[include_str!("worker.limen"), own].concat())
        .map_err(|error| Error::Machine(error.to_string()))?;
    match role {
        Role::Listener => listen(&input.into()),
        Role::Fetcher => fetcher::run(),
        Role::Page => page::run(&input.into(), output.into()),
        Role::Certificate => certificate(),
    };
    Ok(())
}

fn listen(tap: &Tap) -> Option<()> {
    let (mut listener, mut buffer, start) = (Listener::default(), vec![0; 1 << 17], Instant::now());
    loop {
        let (frame, is_outgoing) = match tap.receive(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            received => received.ok()?,
        };
        listener
            .hear(frame, is_outgoing, start.elapsed().as_secs())
            .iter()
            .try_for_each(|heard| send(io::stdout(), heard))
            .ok()?;
    }
}

fn certificate() -> Option<()> {
    let file = STANDARD.decode(receive::<String>(&mut io::stdin().lock(), MAX_LINE_BYTES)?).ok()?;
    send(io::stdout(), &Credentials::read(&file).map_err(|error| error.to_string())).ok()
}
