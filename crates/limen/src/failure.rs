//! Why a verb stopped, and the exit status that says so.

use limen_network::{kernel, replay};
use limen_policy::{Refusal, SourceError, printable};

use crate::output::aside;

pub enum Failure {
    Input(String),
    /// With the remedy.
    Machine(String),
    /// Whoever was reading the results has stopped.
    Unread,
}

impl Failure {
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::Input(message) => (message, 2),
            Self::Machine(message) => (message, 3),
            // What a shell reports for a process that SIGPIPE ended.
            Self::Unread => return 141,
        };
        let mut lines: Vec<_> = message.lines().map(printable).collect();
        // A last line of plain words is the remedy, and is set off as a diagnostic's hint is.
        if let [_, .., remedy] = &mut lines[..]
            && remedy.starts_with(|c: char| c.is_alphabetic() || c == '`')
        {
            remedy.to_mut().insert_str(0, "  = ");
        }
        aside(&format!("error: {}", lines.join("\n")));
        status
    }
}

/// Reports an error and exits, where nothing can be returned to.
pub fn fail(error: limen_syscalls::Error) -> ! {
    std::process::exit(Failure::from(error).report().into())
}

impl From<limen_syscalls::Error> for Failure {
    fn from(error: limen_syscalls::Error) -> Self {
        use limen_syscalls::Error::{Bug, Machine};
        if matches!(error, Bug(_) | Machine(_)) {
            Self::Machine(error.to_string())
        } else {
            Self::Input(error.to_string())
        }
    }
}

impl From<limen_peripherals::Error> for Failure {
    fn from(error: limen_peripherals::Error) -> Self {
        use limen_peripherals::Error::{Bug, Input, Kernel, NoNativeCode};
        match error {
            Bug(_) | Kernel(_) | NoNativeCode(_) => Self::Machine(error.to_string()),
            Input(message) => Self::Input(printable(&message).into()),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<limen_daemon::Error> for Failure {
    fn from(error: limen_daemon::Error) -> Self {
        if matches!(error, limen_daemon::Error::Machine(_)) {
            Self::Machine(error.to_string())
        } else {
            Self::Input(error.to_string())
        }
    }
}

impl From<limen_peripherals::kernel::Error> for Failure {
    fn from(error: limen_peripherals::kernel::Error) -> Self {
        limen_daemon::Error::from(error).into()
    }
}

impl From<limen_dma::Error> for Failure {
    fn from(error: limen_dma::Error) -> Self {
        if let limen_dma::Error::Input(message) = error {
            Self::Input(message)
        } else {
            Self::Machine(error.to_string())
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Input(refusal.to_string())
    }
}

impl From<SourceError> for Failure {
    fn from(error: SourceError) -> Self {
        match error {
            SourceError::Refused(refusal) => refusal.into(),
            other => Self::Input(printable(&other.to_string()).into()),
        }
    }
}

impl From<limen_capture::Error> for Failure {
    fn from(error: limen_capture::Error) -> Self {
        Self::Input(printable(&error.to_string()).into())
    }
}

impl From<kernel::Error> for Failure {
    fn from(error: kernel::Error) -> Self {
        let message = error.to_string();
        if matches!(error, kernel::Error::Machine(_) | kernel::Error::Tool(_)) {
            Self::Machine(message)
        } else {
            Self::Input(message)
        }
    }
}

impl From<replay::Error> for Failure {
    fn from(error: replay::Error) -> Self {
        match error {
            replay::Error::Kernel(error) => error.into(),
            other => Self::Input(other.to_string()),
        }
    }
}
