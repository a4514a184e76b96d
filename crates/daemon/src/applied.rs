//! Policies that `limen apply` puts on a network. They are stored, and put back whenever their interface appears.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;

use limen_network::kernel::{self, Application, Applied, Kept, Monitor, News, Removal, Removed};
use rustix::fs::FlockOperation;

use crate::log::Sink;
use crate::{Config, Entry, Error, Level, boot, cannot, control, store};

const FILE: &str = "network-applied.json";

/// The stored policies, which nothing else can change while this lives.
struct Held {
    kept: Kept,
    _lock: File,
}

impl Held {
    fn open(config: &Config) -> Result<Self, Error> {
        let lock = control::lock(config, "applied.lock", FlockOperation::LockExclusive);
        let _lock = lock.map_err(cannot(format!("lock {}", config.runtime_directory.display())))?;
        Ok(Self { kept: store::load(&boot::source(config, FILE))?, _lock })
    }

    fn open_to_change(config: &Config) -> Result<Self, Error> {
        boot::refuse_if_early(config)?;
        Self::open(config)
    }

    fn save(&self, config: &Config) -> Result<(), Error> {
        store::save(&config.state_directory.join(FILE), &self.kept)?;
        // The change has been made, and `status` reports a copy that is behind.
        let _ = boot::save_copy(config, FILE, &self.kept);
        Ok(())
    }
}

/// The usual state is of the machine's own network. Another namespace has one only if `LIMEN_CONFIG` gives it one.
pub fn are_kept(config: &Config) -> bool {
    let namespace = |path| fs::metadata(path).ok().map(|found| found.ino());
    config.named_file.is_some()
        || namespace("/proc/1/ns/net").is_some_and(|first| namespace("/proc/thread-self/ns/net") == Some(first))
}

pub(crate) fn are_any(config: &Config) -> bool {
    are_kept(config) && boot::source(config, FILE).exists()
}

pub fn apply(config: &Config, application: &Application) -> Result<Applied, Error> {
    let held = are_kept(config).then(|| Held::open_to_change(config)).transpose()?;
    let applied = kernel::apply(application)?;
    if let Some(mut held) = held {
        held.kept.add(application);
        held.save(config)
            .map_err(|error| Error::Machine(format!("the policy is in force, but only until a restart: {error}")))?;
    }
    Ok(applied)
}

/// It also lifts a policy that is waiting for its interface.
pub fn remove(config: &Config, removal: &Removal) -> Result<Removed, Error> {
    let Some(mut held) = are_any(config).then(|| Held::open_to_change(config)).transpose()? else {
        return Ok(kernel::remove(removal)?);
    };
    let before = held.kept.clone();
    let (devices, was_kept) = (held.kept.remove(removal), held.kept != before);
    let is_whole = removal.devices.iter().all(|mac| devices.contains(mac));
    let mut removed = match kernel::remove(removal) {
        Err(kernel::Error::Request(_)) if was_kept && is_whole => {
            // Those of them that are in force still go.
            let each = |&mac| Removal { devices: vec![mac], interfaces: Vec::new(), name: removal.name.clone() };
            removal.devices.iter().for_each(|mac| _ = kernel::remove(&each(mac)));
            Removed::default()
        }
        outcome => outcome?,
    };
    if was_kept {
        held.save(config)?;
    }
    removed.devices.extend(devices);
    removed.devices.sort_unstable();
    removed.devices.dedup();
    Ok(removed)
}

fn stored(config: &Config) -> Result<Kept, Error> {
    if are_any(config) { store::load(&boot::source(config, FILE)) } else { Ok(Kept::default()) }
}

/// The interfaces that have stored policies.
pub fn interfaces(config: &Config) -> Result<Vec<String>, Error> {
    Ok(stored(config)?.interfaces().map(String::from).collect())
}

/// Whether the next boot will have the stored policies from its start.
pub fn are_copied_for_boot(config: &Config) -> Result<bool, Error> {
    Ok(!are_any(config) || boot::is_copied(config, FILE, &stored(config)?))
}

fn copy_for_boot(config: &Config) -> Result<(), Error> {
    if !are_any(config) || boot::is_early(config) {
        return Ok(());
    }
    let held = Held::open(config)?;
    boot::save_copy(config, FILE, &held.kept)
}

/// Gives the interfaces that lacked their policies. One that fails stops no other.
pub fn restore(config: &Config) -> Result<Vec<String>, Error> {
    if !are_any(config) || crate::is_off() {
        return Ok(Vec::new());
    }
    let (held, mut restored, mut failure) = (Held::open(config)?, Vec::new(), None);
    for name in held.kept.interfaces() {
        match held.kept.restore(name) {
            Ok(was_lacking) => restored.extend(was_lacking.then(|| name.into())),
            Err(error) => failure = Some(Error::Machine(format!("the policies for {name} are not in force: {error}"))),
        }
    }
    failure.map_or(Ok(restored), Err)
}

/// Restores now, and then on a thread whenever the interfaces change.
pub(crate) fn follow(config: &Config, sink: Sink) -> Result<(), Error> {
    let (monitor, own, mut problem) = (Monitor::open()?, config.clone(), None);
    let mut attend = move || {
        let outcome = restore(&own).map_err(|error| error.to_string());
        for name in outcome.iter().flatten() {
            sink(&Entry::new(Level::Info, "restored", format!("the policies for {name} are in force")));
        }
        let earlier = std::mem::replace(&mut problem, outcome.err());
        problem
            .iter()
            .filter(|_| problem != earlier)
            .for_each(|problem| sink(&Entry::new(Level::Error, "problem", problem)));
    };
    attend();
    if let Err(error) = copy_for_boot(config) {
        sink(&Entry::new(Level::Error, "problem", error));
    }
    std::thread::spawn(move || {
        std::iter::repeat_with(|| monitor.wait()).filter(|&news| news == News::Interfaces).for_each(|_| attend())
    });
    Ok(())
}
