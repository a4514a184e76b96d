//! Has Landlock enforce a policy's rules on files and ports, or refuses the policy.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, NetPort, PathBeneath, RestrictSelfAttr,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
};
use limen_policy::Diagnostic;
use rustix::fs::{FileType, Mode, OFlags};

use crate::actions::errno;
use crate::harden::{closing, with_denials};
use crate::{Error, FileRight, Grant, PortRight, Profile, language};

/// What empties a file without opening it for writing. Landlock sees that only from Linux 6.2 on, so before that the
/// filter denies it.
const TRUNCATING: [(&str, &str); 2] = [
    (
        "EACCES",
        "call in { truncate, truncate64 } or call in { open, openat, open_by_handle_at } and flags & (O_TRUNC | O_ACCMODE) in { 0x200, 0x203 }",
    ),
    ("ENOSYS", "call in { openat2, io_uring_setup, io_uring_enter, io_uring_register }"),
];

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// Whether this kernel can enforce `bind` and `connect`.
pub fn can_restrict_ports() -> bool {
    strict().handle_access(AccessNet::ConnectTcp).is_ok()
}

/// Rules that are ready to be put in force.
pub struct Domain(RulesetCreated);

impl Domain {
    /// Opens all that a profile names. Also returns the profile, with what this kernel leaves to the filter.
    pub fn prepare(profile: Profile, has_one_thread: fn() -> bool) -> Result<(Profile, Option<Self>), Error> {
        let access = profile.access();
        if !access.restricts_anything() {
            return Ok((profile, None));
        }
        let cannot = |what: &str, needs: &str| {
            Error::Machine(format!(
                "this kernel cannot enforce the rules on {what} in {}: that needs {needs}",
                limen_policy::printable(&profile.source.name)
            ))
        };
        let sees_truncation = strict().handle_access(AccessFs::Truncate).is_ok();
        let known = AccessFs::from_all(if sees_truncation { ABI::V3 } else { ABI::V2 });
        let mut ruleset = strict();
        if access.restricts_files {
            ruleset = ruleset
                .handle_access(known)
                .map_err(|_| cannot("files", "Linux 5.19, with Landlock among its security modules"))?;
        }
        if access.restricts_ports {
            let handled = ruleset.handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp);
            ruleset = handled.map_err(|_| cannot("ports", "Linux 6.7, with Landlock among its security modules"))?;
        }
        let mut created = ruleset.create().map_err(failed)?;
        if !has_one_thread() {
            created = created
                .all_threads(true)
                .map_err(|_| cannot("files and ports", "Linux 7.0, or a process with one thread"))?;
        }
        for grant in &access.grants {
            created = match grant {
                Grant::Port(PortRight::Bind, port) => created.add_rule(NetPort::new(*port, AccessNet::BindTcp)),
                Grant::Port(PortRight::Connect, port) => created.add_rule(NetPort::new(*port, AccessNet::ConnectTcp)),
                Grant::File(right, path) => {
                    let unopened = |cause| {
                        profile.refuse(Diagnostic::error(None, format!("cannot open the path of `{grant}`: {cause}")))
                    };
                    match beneath(path, rights(*right) & known).map_err(unopened)? {
                        Some(rule) => created.add_rule(rule),
                        None => Ok(created),
                    }
                }
            }
            .map_err(failed)?;
        }
        if sees_truncation || !access.restricts_files {
            return Ok((profile, Some(Self(created))));
        }
        let denials = TRUNCATING
            .map(|(error, condition)| closing("truncate", errno(error), language::schema().condition(condition)));
        let stricter = profile.revised(with_denials(&profile.policy, denials))?;
        Ok((Profile { written: Some(profile.as_written().clone().into()), ..stricter }, Some(Self(created))))
    }

    pub fn enter(self) -> Result<(), Error> {
        self.0.restrict_self().map(drop).map_err(failed)
    }
}

fn failed(cause: RulesetError) -> Error {
    Error::Machine(format!("cannot restrict files and ports: {cause}"))
}

/// No right makes a device, through which any file could be reached.
fn rights(right: FileRight) -> BitFlags<AccessFs> {
    match right {
        FileRight::Read => AccessFs::ReadFile | AccessFs::ReadDir,
        FileRight::List => AccessFs::ReadDir.into(),
        FileRight::Write => AccessFs::from_write(ABI::V3) & !(AccessFs::MakeChar | AccessFs::MakeBlock),
        FileRight::Execute => AccessFs::from_read(ABI::V3),
    }
}

/// Returns the rule for a path, or `None` if nothing is there that this user could reach.
fn beneath(path: &Path, rights: BitFlags<AccessFs>) -> io::Result<Option<PathBeneath<OwnedFd>>> {
    use rustix::io::Errno;
    let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => return Ok(None),
        opened => opened?,
    };
    // A path such as /dev/stdout can lead to a pipe or a socket, which Landlock neither guards nor takes.
    let link = std::fs::read_link(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file)));
    let is_directory = FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode) == FileType::Directory;
    let rights = if is_directory { rights } else { rights & AccessFs::from_file(ABI::V3) };
    Ok((!rights.is_empty() && !link.is_ok_and(|link| link.is_relative())).then(|| PathBeneath::new(file, rights)))
}
