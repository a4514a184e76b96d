//! Puts processes under filters, and watches the calls that they make.

mod listener;
#[allow(unsafe_code)]
mod raw;
#[allow(unsafe_code)]
mod signals;
#[allow(unsafe_code)]
mod trace;

use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use limen_policy::{Diagnostic, Refusal, Source};
use listener::Listener;
use raw::{Arguments, Program};
use rustix::fs::{Access, access};
pub use signals::exit_with;
pub use trace::trace;

use crate::actions::NOTIFY;
use crate::language::{FLAG_VALUES, FLAGS, LISTENER, default_of};
use crate::{Abi, Call, Error, Filter, Profile, Target};

const ALL_THREADS: u32 = libc::SECCOMP_FILTER_FLAG_TSYNC as u32;
const NEW_LISTENER: u32 = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as u32;
const WAIT_KILLABLE: u32 = libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV as u32;

/// Ends the process with an error, where there is no caller to return it to.
pub type Fail = fn(Error) -> !;

impl Profile {
    fn flags(&self) -> u32 {
        let named = |name: &str| {
            self.policy.settings.get(FLAGS).is_some_and(|flags| flags.split(", ").any(|flag| flag == name))
        };
        FLAG_VALUES.iter().filter(|flag| named(flag.0)).map(|flag| flag.1).sum()
    }

    /// Returns the settings that act when a filter is installed, which its instructions cannot carry.
    pub fn loader_settings(&self) -> Vec<String> {
        [FLAGS, LISTENER]
            .iter()
            .filter_map(|name| Some(format!("{name} {}", self.policy.settings.get(name)?)))
            .collect()
    }

    /// Returns the path of the agent's socket, if the policy notifies. Refuses a policy whose notifications nobody
    /// would get.
    fn listener_path(&self, can_listen: bool) -> Result<Option<&str>, Error> {
        let notifying = self.policy.rules.iter().find(|rule| rule.outcome.action == NOTIFY);
        let path = self.policy.settings.get(LISTENER).filter(|_| can_listen);
        if notifying.is_none() && default_of(&self.policy) != NOTIFY {
            return Ok(None);
        }
        match path { Some(path) => Ok(Some(path)), None => Err(Error::Policy(self.refuse(
                Diagnostic::error(notifying.and_then(|rule| rule.span), "nobody would be notified of these calls").hint(
                    "name an agent's socket with `listener` or `listenerPath`, and start the program with `limen run`",
                ),
            ))),
        }
    }
}

pub(crate) fn confine(
    source: Arc<Source>,
    read: fn(&Arc<Source>, &Target) -> Result<Profile, Refusal>,
) -> Result<(), Error> {
    // Freeing memory can make a call that the policy forbids, so all of it is freed first.
    let (program, flags) = {
        let profile = read(&source, &Target::default())?;
        drop(source);
        profile.listener_path(false)?;
        (Program::new(&Filter::compile(&profile)?), profile.flags() & !WAIT_KILLABLE | ALL_THREADS)
    };
    program.install(flags).map(drop)
}

/// A command that is ready to take this process's place.
pub struct Launch {
    name: String,
    arguments: Arguments,
    stdout_to_stderr: bool,
    confinement: Option<Confinement>,
}

/// A filter, with what `seccomp(2)` needs to install it.
struct Confinement {
    program: Box<Program>,
    flags: u32,
    listener: Option<Listener>,
}

impl Launch {
    /// Finds the command as a shell would. All that can go wrong is tried now, while it can be reported.
    pub fn new(words: &[OsString]) -> Result<Self, Error> {
        let name = words.first().map_or(OsStr::new(""), OsString::as_os_str);
        let shown = limen_policy::printable(&name.to_string_lossy()).into_owned();
        let text = |word: &OsStr| CString::new(word.as_bytes()).map_err(io::Error::from);
        let arguments = find(name).and_then(|path| {
            Ok(Arguments::new(text(path.as_os_str())?, words.iter().map(|word| text(word)).collect::<Result<_, _>>()?))
        });
        Ok(Self {
            arguments: arguments.map_err(|cause| Error::Command(shown.clone(), cause))?,
            name: shown,
            stdout_to_stderr: false,
            confinement: None,
        })
    }

    /// Redirects the command's standard output to standard error.
    pub fn with_stdout_to_stderr(self) -> Self {
        Self { stdout_to_stderr: true, ..self }
    }

    /// Puts the command under a policy.
    pub fn under(self, profile: &Profile) -> Result<Self, Error> {
        let program = Box::new(Program::new(&Filter::compile(profile)?));
        let listener = profile.listener_path(true)?;
        let native = Abi::native().filter(|native| profile.abis.contains(native));
        let start = native.and_then(|abi| Call::named(abi, "execve", self.arguments.registers())).ok_or_else(|| {
            profile.refuse(Diagnostic::error(
                None,
                "this policy does not cover this machine's ABI, so no command can start",
            ))
        })?;
        let (action, rule) = profile.decide(&start);
        if !action.permits && action != NOTIFY {
            let by = rule.map_or("the default".into(), |rule| format!("rule `{rule}`"));
            let message = format!("this policy forbids `execve` ({action}, by {by}), so no command can start under it");
            let hint = "allow `execve`; to forbid it, have the program confine itself with Limen's library";
            return Err(profile.refuse(Diagnostic::error(profile.verdict(&start).1, message).hint(hint)).into());
        }
        let listener = listener.map(|path| Listener::connect(path, profile)).transpose()?;
        // One thread goes on to the command, and the listener's must stay free until then.
        let flags = profile.flags() & !ALL_THREADS;
        let flags = if listener.is_some() { flags | NEW_LISTENER } else { flags & !WAIT_KILLABLE };
        Ok(Self { confinement: Some(Confinement { program, flags, listener }), ..self })
    }

    /// Becomes the command. Between installing the filter and `execve` it makes no call.
    pub fn exec(mut self, fail: Fail) -> ! {
        signals::restore_inherited();
        if self.stdout_to_stderr
            && let Err(cause) = rustix::stdio::dup2_stdout(io::stderr())
        {
            fail(Error::Command(self.name, cause.into()));
        }
        let installed = match &mut self.confinement {
            None => raw::forbid_new_privileges(),
            Some(Confinement { program, flags, listener }) => match listener.take() {
                Some(listener) => listener.hand_over(|| program.install(*flags), fail),
                None => program.install(*flags).map(drop),
            },
        };
        fail(installed.err().unwrap_or_else(|| Error::Command(self.name, self.arguments.exec())))
    }
}

fn find(name: &OsStr) -> io::Result<PathBuf> {
    let runnable = |path: &Path| {
        access(path, Access::EXEC_OK)?;
        if path.is_file() { Ok(path.to_owned()) } else { Err(io::ErrorKind::IsADirectory.into()) }
    };
    if name.as_bytes().contains(&b'/') {
        return runnable(Path::new(name));
    }
    let directories = env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    let found =
        env::split_paths(&directories).find_map(|directory| runnable(&Path::new(".").join(directory).join(name)).ok());
    found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such command is on the PATH"))
}
