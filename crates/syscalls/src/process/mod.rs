//! Puts processes under filters, and watches the calls that they make.

mod landlock;
mod listener;
mod notify;
#[allow(unsafe_code)]
mod raw;
#[allow(unsafe_code)]
mod signals;
#[allow(unsafe_code)]
mod trace;
mod uses;

use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{env, io};

use limen_policy::{Diagnostic, Source};
use listener::Listener;
use notify::NotifySocket;
use raw::{Arguments, Program};
use rustix::fs::{Access, access};
pub use signals::exit_with;
pub use trace::{Event, filters_of, trace};
pub use uses::{Use, Uses};

use self::landlock::Domain;
pub use self::landlock::can_restrict_ports;
use crate::actions::NOTIFY;
use crate::language::{FLAG_VALUES, FLAGS, LISTENER, default_of};
use crate::{Abi, Call, Error, FileRight, Filter, Grant, Profile, Target};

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
        let stated = |name: &&str| Some(format!("{name} {}", self.policy.settings.get(name)?));
        [FLAGS, LISTENER].iter().filter_map(stated).collect()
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

/// This process has put itself under a filter, which may forbid looking at /proc.
static IS_CONFINED: AtomicBool = AtomicBool::new(false);

fn has_one_thread() -> bool {
    let status = || std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    !IS_CONFINED.load(SeqCst) && status().lines().any(|line| line == "Threads:\t1")
}

/// Puts every thread under a profile's filter.
pub(crate) fn confine_calls(profile: Profile) -> Result<(), Error> {
    install_everywhere(profile, || Ok(()))
}

/// Puts every thread under a policy, with its rules on files and ports.
pub(crate) fn confine(source: Arc<Source>) -> Result<(), Error> {
    let profile = crate::read(&source, &Target::default())?;
    drop(source);
    let (profile, domain) = Domain::prepare(profile, has_one_thread)?;
    install_everywhere(profile, || domain.map_or(Ok(()), Domain::enter))
}

fn install_everywhere(profile: Profile, first: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    profile.listener_path(false)?;
    let program = Program::new(&Filter::compile(&profile)?);
    let flags = profile.flags() & !WAIT_KILLABLE & !ALL_THREADS;
    let flags = if raw::is_filtered() && has_one_thread() { flags } else { flags | ALL_THREADS };
    // Freeing memory can make a call that the policy forbids, so all of it is freed first.
    drop(profile);
    first()?;
    program.install(flags).map(|_| IS_CONFINED.store(true, SeqCst))
}

/// Refuses a call of Limen's own for which a filter that is in force would kill it, with no word said.
fn require_call(name: &str, purpose: &str) -> Result<(), Error> {
    let call = Abi::native().and_then(|abi| Call::named(abi, name, [0; 6]));
    if call.is_none_or(|call| raw::survives(call.number as libc::c_long)) {
        return Ok(());
    }
    Err(Error::Machine(format!(
        "a filter that is already in force kills a process for `{name}`, which {purpose} needs; in a unit, drop that filter with an empty `SystemCallFilter=`"
    )))
}

/// A command that is ready to take this process's place.
pub struct Launch {
    name: String,
    path: PathBuf,
    arguments: Arguments,
    stdout_to_stderr: bool,
    notify: Option<NotifySocket>,
    confinement: Option<Confinement>,
}

/// A filter, with what `seccomp(2)` needs to install it.
struct Confinement {
    program: Box<Program>,
    flags: u32,
    listener: Option<Listener>,
    domain: Option<Domain>,
}

impl Launch {
    /// Finds the command as a shell would. All that can go wrong is tried now, while it can be reported.
    pub fn new(words: &[OsString]) -> Result<Self, Error> {
        let name = words.first().map_or(OsStr::new(""), OsString::as_os_str);
        let shown = limen_policy::printable(&name.to_string_lossy()).into_owned();
        let text = |word: &OsStr| CString::new(word.as_bytes()).map_err(io::Error::from);
        let failed = |cause| Error::Command(shown.clone(), cause);
        let path = find(name).map_err(failed)?;
        let words = words.iter().map(|word| text(word)).collect::<Result<_, _>>().map_err(failed)?;
        let arguments = Arguments::new(text(path.as_os_str()).map_err(failed)?, words);
        Ok(Self { name: shown, path, arguments, stdout_to_stderr: false, notify: None, confinement: None })
    }

    /// Returns the file that will be executed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives a traced command a socket for its reports to a service manager, if it has none, so that it makes the calls
    /// that it will make under one.
    pub fn as_if_a_service(mut self) -> Self {
        self.notify = env::var_os(notify::VARIABLE).is_none().then(NotifySocket::new).and_then(Result::ok);
        if let Some(socket) = &self.notify {
            let variables = env::vars_os().chain([(notify::VARIABLE.into(), socket.path().into())]);
            let joined =
                variables.map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()));
            self.arguments.set_environment(joined.flatten().collect());
        }
        self
    }

    /// Redirects the command's standard output to standard error.
    pub fn with_stdout_to_stderr(self) -> Self {
        Self { stdout_to_stderr: true, ..self }
    }

    /// Puts the command under a policy.
    pub fn under(self, profile: &Profile) -> Result<Self, Error> {
        let executed = Grant::File(FileRight::Execute, self.path.canonicalize().unwrap_or_default());
        if !profile.access().resolved().allows(&executed) {
            let error = Diagnostic::error(None, format!("this policy does not let {} be executed", self.name));
            return Err(profile
                .refuse(error.hint(format!("add `{executed}`, and the same for its loader or interpreter")))
                .into());
        }
        if profile.access().restricts_anything() {
            require_call("landlock_create_ruleset", "a rule on files or ports")?;
        }
        // Only the thread that goes on to the command need enter.
        let (profile, domain) = &mut Domain::prepare(profile.clone(), || true)?;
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
        if flags != 0 {
            require_call("seccomp", "a policy with flags or a listener")?;
        }
        Ok(Self { confinement: Some(Confinement { program, flags, listener, domain: domain.take() }), ..self })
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
            Some(Confinement { program, flags, listener, domain }) => {
                domain.take().map_or(Ok(()), Domain::enter).and_then(|()| match listener.take() {
                    Some(listener) => listener.hand_over(|| program.install(*flags), fail),
                    None => program.install(*flags).map(drop),
                })
            }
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
