//! Drives the modules in `kernel/`, which enforce every kind of event but those of plugging in.
//!
//! [`Module::install`] replaces the whole stack of policies at once. They then stay in force, with no
//! process behind them, until the next install.

mod abi;
#[cfg(test)]
mod agreement;
mod encode;
mod filter;
mod header;
#[allow(unsafe_code)]
mod ioctl;
mod load;
mod status;
mod watch;

use std::fs::File;
use std::io;

pub use filter::Filter;
pub use header::header;
use limen_policy::Kinds;
pub use load::modprobe;
pub use status::{Hook, Installed, InstalledLayer, Tally};
pub use watch::{Dropped, Drops, Process, Reason, UsbIdentity};

use crate::{Kind, Rules};

const NODE: &str = "/dev/limen";
pub const MAX_LAYERS: usize = 64;
const MAX_LAYERS_AT_FIRST: usize = 4;
/// The kinds of event that the modules judge.
pub const KINDS: [Kind; 6] = [Kind::Usb, Kind::Scsi, Kind::Open, Kind::Hci, Kind::L2cap, Kind::Nci];

/// One policy of the stack. It keeps its tallies, limits, flags and counters through an install that
/// changes no more of it than its note.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// The layer's name, of at most 63 bytes.
    pub name: &'a str,
    pub rules: &'a Rules,
    /// The layer's drops are only counted and reported.
    pub monitor: bool,
    /// The layer's filters, which see what the rules allow, and can only drop.
    pub filters: &'a [Filter],
    pub note: &'a [u8],
}

impl Layer<'_> {
    /// Returns the kinds of event for which the layer needs a module.
    pub fn kinds(&self) -> Kinds {
        self.filters.iter().fold(kinds(self.rules), |all, filter| all | filter.kinds)
    }
}

/// A USB device that one layer does not judge, for as long as it stays attached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exemption {
    pub layer: String,
    /// The bus, and the address on it.
    pub address: (u16, u8),
}

/// Returns the kinds that a policy covers and that only a module can enforce.
pub fn kinds(rules: &Rules) -> Kinds {
    KINDS.into_iter().filter(|&kind| rules.covers(kind)).map(Kind::bit).sum()
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] crate::Error),
    /// The request is at fault.
    #[error("{0}")]
    Input(String),
    /// The kernel or the loader refuses a filter in C.
    #[error("filter `{}`: {cause}", limen_policy::printable(.name))]
    Filter { name: String, cause: limen_linux::bpf::Error },
    /// This machine cannot do what was asked.
    #[error("{problem}; {remedy}")]
    Machine { problem: String, remedy: &'static str },
    #[error("cannot {action}: {cause}")]
    Io { action: &'static str, cause: io::Error },
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Rules(error) => error.into(),
            Error::Input(message) => Self::input(message),
            Error::Filter { .. } => {
                // The verifier's log follows the first line.
                let report = error.to_string();
                Self::input(report.lines().next().unwrap_or_default()).report(report).remedy(filter::BUILD_REMEDY)
            }
            Error::Machine { problem, remedy } => Self::machine(problem).remedy(remedy),
            Error::Io { .. } => Self::machine(error),
        }
    }
}

fn failed(action: &'static str) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, cause }
}

/// The core module, which cannot be unloaded while this is held.
#[derive(Debug)]
pub struct Module(File);

impl Module {
    /// Opens the core module, or returns `None` if it is not loaded.
    pub fn open() -> Result<Option<Self>, Error> {
        let file = match File::options().read(true).write(true).open(NODE) {
            Ok(file) => file,
            Err(error) if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ENODEV | libc::ENXIO)) => {
                return Ok(None);
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return Err(Error::Machine { problem: format!("cannot open {NODE}: {error}"), remedy: "run as root" });
            }
            Err(error) => return Err(failed("open /dev/limen")(error)),
        };
        let version = ioctl::version(&file).map_err(failed("ask the module for its version"))?;
        if version != [abi::VERSION, header::fingerprint()] {
            return Err(Error::Machine {
                problem: "the loaded module is of another version of Limen".into(),
                remedy: "install the modules that came with this program, and reboot",
            });
        }
        Ok(Some(Self(file)))
    }

    /// Loads the core, and whichever other modules these kinds need.
    pub fn load(kinds: Kinds) -> Result<Self, Error> {
        load::modules(kinds)?;
        Self::open()?.ok_or_else(|| Error::Machine {
            problem: format!("the module is loaded, but there is no {NODE}"),
            remedy: "run this outside any container, with devtmpfs on /dev",
        })
    }

    /// Fails if the module is of an earlier release, as it is from an upgrade until the next restart.
    pub fn require_current(&self) -> Result<(), Error> {
        if ioctl::revision(&self.0) >= abi::REVISION {
            return Ok(());
        }
        Err(Error::Machine {
            problem: "the loaded modules are of an earlier release, which holds four policies, cannot be overruled for a device, and misses some keys".into(),
            remedy: "restart the machine",
        })
    }

    fn prepare(&self, layers: &[Layer<'_>]) -> Result<encode::Stack, Error> {
        if layers.len() > MAX_LAYERS_AT_FIRST {
            self.require_current()?;
        }
        encode::stack(layers)
    }

    /// Does all of [`Self::install`] that changes nothing: it compiles the layers, and has the verifier pass them.
    pub fn check(&self, layers: &[Layer<'_>]) -> Result<(), Error> {
        self.prepare(layers).map(drop)
    }

    /// Replaces all the exemptions. They outlast an install.
    pub fn exempt(&self, exemptions: &[Exemption]) -> Result<(), Error> {
        if let Err(error) = self.require_current() {
            return if exemptions.is_empty() { Ok(()) } else { Err(error) };
        }
        let encode = |Exemption { layer, address: (bus, address) }: &Exemption| {
            Ok(abi::Exemption { layer: encode::name(layer)?, bus: *bus, address: (*address).into() })
        };
        let encoded = exemptions.iter().map(encode).collect::<Result<Vec<_>, Error>>()?;
        ioctl::exempt(&self.0, &encoded).map_err(failed("tell the module which policies are overruled"))
    }

    /// Makes these the policies in force, of which any can drop an event. An error leaves the old ones.
    pub fn install(&self, layers: &[Layer<'_>]) -> Result<(), Error> {
        let stack = self.prepare(layers)?;
        ioctl::install(&self.0, &stack.bytes).map_err(|(cause, fault)| match cause.raw_os_error() {
            _ if fault.is_empty() => failed("install the policies")(cause),
            Some(libc::EINVAL) => Error::Input(fault),
            Some(libc::ENOPKG) => Error::Machine { problem: fault, remedy: "load Limen's module for it" },
            Some(libc::ENOEXEC) => {
                Error::Machine { problem: fault, remedy: "use a kernel that was compiled otherwise" }
            }
            _ => Error::Machine {
                problem: format!("{fault}: {cause}"),
                remedy: "hooks need `sysctl kernel.ftrace_enabled=1`, and a function that no live patch has taken",
            },
        })
    }

    pub fn installed(&self) -> Result<Installed, Error> {
        status::parse(&ioctl::status(&self.0).map_err(failed("read the module's status"))?)
    }

    /// Sets `screen.locked`.
    pub fn set_locked(&self, is_locked: bool) -> Result<(), Error> {
        ioctl::set_locked(&self.0, is_locked).map_err(failed("tell the module of the screen's lock"))
    }

    /// Subscribes to every drop from now on. Each reader gets all of them. Only `with_payload` shows any of a packet.
    pub fn drops(&self, with_payload: bool) -> Result<Drops, Error> {
        let file = File::open(NODE).map_err(failed("open /dev/limen"))?;
        ioctl::watch(&file, with_payload).map_err(failed("watch for drops"))?;
        Ok(Drops(file))
    }
}
