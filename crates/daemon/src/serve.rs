//! Runs the daemon. It enforces what is stored first, then takes up the settings, and then answers requests.

use std::convert::Infallible;
use std::io::Read;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener, UnixStream};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{fs, thread};

use limen_error::{Error, Result, cannot};
use serde_json::Value;
use signal_hook::consts::{SIGHUP, SIGTERM};

use crate::backup::pause;
use crate::clock::Now;
use crate::config::Config;
use crate::control::{self, CONTROL, EVENTS, PID, Request};
use crate::event::{Event, Level, Sink};
use crate::registry::{Registration, Running};
use crate::runtime::{Mode, Runtime};
use crate::settings::OwnSettings;

/// Holds the boot's identifier once the daemon proper has run.
const STARTED: &str = "started";
const RETRY_DELAY: Duration = Duration::from_secs(1);
/// How long a daemon that is told to stop may take to save its history.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

struct Daemon {
    runtime: Runtime,
    services: Vec<(&'static str, Box<dyn Running>)>,
    /// Held during a reload, so that two do not mix.
    reloading: Mutex<()>,
}

/// Reads the settings and all that they name, and changes nothing.
pub fn check(config: &Config, services: &[Registration]) -> Result<()> {
    OwnSettings::read(config)?;
    services.iter().try_for_each(|service| (service.check)(config))
}

/// Runs until it is killed, which loses nothing.
pub fn serve(config: &Config, services: &[Registration], sink: Sink) -> Result<Infallible> {
    let hangups = signals(SIGHUP).map_err(cannot("handle signals"))?;
    let config = &pause::await_restore(config);
    if let Some(refusal) = config.refusal.as_ref().filter(|_| !config.is_located()) {
        return Err(refusal.clone());
    }
    let _locks = control::take_over(config, Error::machine("the daemon is running already"))?;
    let daemon = Daemon::start(config, services, Mode::Daemon, sink);
    let _ = fs::write(config.runtime_directory.join(STARTED), boot_id());
    if let Err(refusal) = daemon.reload()
        && daemon.runtime.status(()).settings_problem.is_some()
        && !daemon.services.iter().any(|(_, service)| service.has_policies())
    {
        return Err(refusal);
    }
    let stops = signals(SIGTERM).map_err(cannot("handle signals"))?;
    let runtime = daemon.runtime.clone();
    thread::spawn(move || stop_on(stops, runtime));
    for task in [Runtime::keep_history, Runtime::send_alerts] {
        let runtime = daemon.runtime.clone();
        thread::spawn(move || task(&runtime));
    }
    let own = daemon.clone();
    thread::spawn(move || own.reload_on(hangups));
    daemon.listen()
}

/// Enforces the copy for boot while the state directory may not be mounted, until [`serve`] takes over. It returns at
/// once if this boot is past that.
pub fn serve_early(config: &Config, services: &[Registration], sink: Sink) -> Result<()> {
    let has_run = fs::read_to_string(config.runtime_directory.join(STARTED)).is_ok_and(|id| id == boot_id());
    if has_run || control::is_running(config) {
        tell_systemd();
        return Ok(());
    }
    let _hangups = signals(SIGHUP).map_err(cannot("handle signals"))?;
    let _locks = control::take_over(config, Error::machine("the daemon is running already"))?;
    let _early = control::become_early(config).map_err(cannot("take the early daemon's lock"))?;
    let daemon = Daemon::start(config, services, Mode::Early, sink);
    match daemon.listen()? {}
}

impl Daemon {
    fn start(config: &Config, services: &[Registration], mode: Mode, sink: Sink) -> Arc<Self> {
        let runtime = Runtime::open(config, mode, sink);
        let services = services.iter().map(|service| (service.name, (service.start)(&runtime))).collect();
        // Only the early daemon's successor needs this, and says so if it is missing.
        let _ = fs::write(config.runtime_directory.join(PID), format!("{}\n", std::process::id()));
        Arc::new(Self { runtime, services, reloading: Mutex::new(()) })
    }

    /// No service gets its new settings until all of them can.
    fn reload(&self) -> Result<()> {
        self.runtime.require_store()?;
        let _alone = self.reloading.lock().unwrap_or_else(PoisonError::into_inner);
        let config = self.runtime.config.read_again();
        let tried = self.refuse_moves(&config).and_then(|()| {
            let own = OwnSettings::read(&config)?;
            let services = self.services.iter().map(|(_, service)| service.try_settings(&config));
            Ok((own, services.collect::<Result<Vec<_>>>()?))
        });
        let refusal = tried
            .as_ref()
            .err()
            .map(|error| error.clone().context("the settings are refused, and the last good ones stay in force"));
        self.runtime.record_settings(&refusal.map_or(Ok(()), Err));
        let (own, services) = tried?;
        own.put_in_force(&self.runtime);
        let outcomes: Vec<_> = services.into_iter().map(|put_in_force| put_in_force()).collect();
        let saved = self.runtime.sync_store();
        outcomes.into_iter().collect::<Result<()>>()?;
        saved.map_err(|error| error.context("the settings are in force, but no copy of them was kept"))
    }

    fn refuse_moves(&self, new: &Config) -> Result<()> {
        let old = &self.runtime.config;
        let has_moved =
            (&old.state_directory, &old.runtime_directory) != (&new.state_directory, &new.runtime_directory);
        match &new.refusal {
            Some(refusal) => Err(refusal.clone()),
            None if has_moved => {
                Err(Error::input("`state-directory` or `runtime-directory` has changed").remedy("restart the daemon"))
            }
            None => Ok(()),
        }
    }

    fn reload_on(&self, mut hangups: UnixStream) {
        while hangups.read(&mut [0; 64]).is_ok() {
            // A failure is recorded as a problem.
            let _ = self.handle(Request::Reload);
        }
    }

    fn handle(&self, request: Request) -> Result<Value> {
        match request {
            Request::Reload => {
                self.reload()?;
                self.runtime.log(Event::new(Level::Info, "reloaded", "the settings are in force"));
                Ok(Value::Null)
            }
            Request::Restart => self.runtime.require_store().and_then(|()| Err(pause::restart())),
            Request::Service { name, body } => match self.services.iter().find(|(own, _)| *own == name) {
                Some((_, service)) => service.ask(body),
                None => Err(Error::machine(format!("the daemon was built without the part for `{name}`"))),
            },
        }
    }

    /// Each client has a thread, so one that is slow holds up no other.
    fn listen(self: Arc<Self>) -> Result<Infallible> {
        for (_, service) in &self.services {
            service.finish_starting();
        }
        let requests = self.socket(CONTROL);
        tell_systemd();
        loop {
            let Ok((client, _)) = requests.accept() else {
                thread::sleep(RETRY_DELAY);
                continue;
            };
            let daemon = self.clone();
            // If there is no thread to be had, the client finds its connection closed.
            let _ = thread::Builder::new().spawn(move || {
                if let Err(error) = control::answer(client, |request| daemon.handle(request)) {
                    daemon.runtime.log(Event::new(
                        Level::Warning,
                        "problem",
                        format!("a request was not answered: {error}"),
                    ));
                }
            });
        }
    }

    /// The policies stay in force for as long as this has to wait for room.
    fn socket(&self, name: &'static str) -> UnixListener {
        loop {
            let made = control::listen(&self.runtime.config, name, 0o600).map_err(cannot("make the control socket"));
            self.runtime.record(name, &made.as_ref().map(drop).map_err(Error::clone));
            match made {
                Ok(listener) => return listener,
                Err(_) => thread::sleep(RETRY_DELAY),
            }
        }
    }
}

impl Runtime {
    /// Opens a socket to which any local user can connect. The service must find out who has.
    pub fn open_public_socket(&self, name: &str) -> Result<UnixListener> {
        control::listen(&self.config, name, 0o666).map_err(cannot(format!("make the socket `{name}`")))
    }

    /// Opens the socket on which published events can be heard: by any local user, or by root alone. A second call
    /// replaces the socket, and those who are listening stay.
    pub fn open_event_socket(&self, is_public: bool) -> Result<()> {
        let socket = control::listen(&self.config, EVENTS, if is_public { 0o666 } else { 0o600 });
        let socket = socket.map_err(cannot("make the socket for events"))?;
        let runtime = self.clone();
        thread::spawn(move || {
            for listener in socket.incoming().flatten() {
                runtime.add_listener(listener);
            }
        });
        Ok(())
    }
}

/// A stop may be that of the machine, which empties the runtime directory, so the history is saved first.
fn stop_on(mut stops: UnixStream, runtime: Runtime) {
    let _ = stops.read_exact(&mut [0]);
    // A successor then waits for the lock, and does not take this for a daemon that is running.
    let _ = fs::remove_file(runtime.config.runtime_directory.join(control::CONTROL));
    let (done, saved) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || done.send(runtime.history.save(Now::read()).is_ok()));
    let _ = saved.recv_timeout(STOP_TIMEOUT);
    let _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
}

/// Has a byte to read after each such signal.
fn signals(signal: i32) -> std::io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal, writer)?;
    Ok(reader)
}

fn boot_id() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default()
}

fn tell_systemd() {
    let Ok(path) = std::env::var("NOTIFY_SOCKET") else { return };
    let address =
        path.strip_prefix('@').map_or_else(|| SocketAddr::from_pathname(&path), SocketAddr::from_abstract_name);
    // If this fails, systemd gives up waiting and says so.
    let _ = address.and_then(|address| UnixDatagram::unbound()?.send_to_addr(b"READY=1", &address));
}
