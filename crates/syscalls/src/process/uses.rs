//! The files and ports that a traced call uses, in Landlock's terms.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::Event;
use crate::{Call, FileRight, Grant, PortRight};

const MAX_PATH: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Of a file or a directory as it is, or of a port.
    Of(Grant),
    /// An open for writing that would have made the file, had it not been there.
    Reopened(PathBuf),
    Made(PathBuf),
    Removed(PathBuf),
}

impl Use {
    /// Returns the least that a policy must grant for it.
    pub fn needs(&self) -> Grant {
        match self {
            Self::Of(grant) => grant.clone(),
            Self::Reopened(path) => Grant::File(FileRight::Write, path.clone()),
            Self::Made(path) | Self::Removed(path) => {
                Grant::File(FileRight::Write, path.parent().unwrap_or(path).into())
            }
        }
    }
}

/// Follows a tracer's events. A path is read as its call starts, when the file may not be there yet, or still is.
#[derive(Default)]
pub struct Uses {
    /// What each thread's present call would use.
    pending: HashMap<u32, Vec<Use>>,
    /// The first process, whose own files in /proc a policy can name.
    command: Option<u32>,
    /// Some process hid its memory, as one does that changes its user when the tracer is not root.
    pub has_missed_some: bool,
}

impl Uses {
    /// Returns what an event used, or tried to.
    pub fn of(&mut self, event: &Event<'_>) -> Vec<Use> {
        let mut uses = match *event {
            Event::Entered { thread, call } => {
                let uses = Thread(thread).uses(call).unwrap_or_else(|cause| {
                    self.has_missed_some |=
                        cause.kind() == io::ErrorKind::PermissionDenied && !Thread(thread).shows_memory();
                    Vec::new()
                });
                self.pending.insert(thread, uses);
                return Vec::new();
            }
            Event::Returned { thread, call, result } => {
                let uses = self.pending.remove(&thread).unwrap_or_default();
                match result {
                    Ok(descriptor) if open_flags(call).is_some() || call.name() == Some("openat2") => {
                        Thread(thread).opened(descriptor, uses)
                    }
                    _ => uses,
                }
            }
            Event::Executed { thread } => {
                self.command.get_or_insert(thread);
                Thread(thread).mapped_programs().unwrap_or_default()
            }
            Event::Ending(_) => Vec::new(),
        };
        for used in &mut uses {
            if let Use::Of(Grant::File(_, path)) | Use::Reopened(path) = used
                && let Some(own) = self.command.and_then(|pid| path.strip_prefix(format!("/proc/{pid}")).ok())
            {
                *path = Path::new("/proc/self").join(own);
            }
        }
        uses
    }
}

/// Returns an open's directory, the index of its path, and its flags.
fn open_flags(call: &Call) -> Option<(Option<usize>, usize, i32)> {
    match call.name()? {
        "open" => Some((None, 0, call.arguments[1] as i32)),
        "openat" => Some((Some(0), 1, call.arguments[2] as i32)),
        "creat" => Some((None, 0, libc::O_CREAT | libc::O_WRONLY | libc::O_TRUNC)),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Thread(u32);

impl Thread {
    fn file(self, name: impl std::fmt::Display) -> PathBuf {
        format!("/proc/{}/{name}", self.0).into()
    }

    fn shows_memory(self) -> bool {
        File::open(self.file("mem")).is_ok()
    }

    /// Reads up to so many bytes. It stops short at memory that is not mapped.
    fn read(self, address: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let length = File::open(self.file("mem"))?.read_at(&mut bytes, address)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// Returns a path of the thread's as the tracer would have to write it.
    fn located(self, directory: Option<u64>, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = Path::new(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next().unwrap_or_default()));
        if let Some(own) = ["/proc/self", "/proc/thread-self"].iter().find_map(|own| path.strip_prefix(own).ok()) {
            return Ok(self.file("").join(own));
        }
        let start = match directory.map(|descriptor| descriptor as i32) {
            _ if path.is_absolute() => "root".into(),
            None | Some(libc::AT_FDCWD) => "cwd".into(),
            Some(descriptor) => format!("fd/{descriptor}"),
        };
        Ok(fs::read_link(self.file(start))?.join(path.strip_prefix("/").unwrap_or(path)).components().collect())
    }

    fn uses(self, call: &Call) -> io::Result<Vec<Use>> {
        let path = |directory: Option<usize>, index: usize| {
            self.located(
                directory.map(|index| call.arguments[index]),
                &self.read(call.argument_as_read(index), MAX_PATH)?,
            )
        };
        let made = |directory, index| Ok::<_, io::Error>(Use::Made(entry(&path(directory, index)?)?));
        let removed = |directory, index| Ok::<_, io::Error>(Use::Removed(entry(&path(directory, index)?)?));
        let of = |right, directory, index| {
            Ok::<_, io::Error>(Use::Of(Grant::File(right, path(directory, index)?.canonicalize()?)))
        };
        if let Some((directory, index, flags)) = open_flags(call) {
            return opening(&path(directory, index)?, flags);
        }
        Ok(match call.name().unwrap_or_default() {
            "openat2" => {
                let flags = self.read(call.argument_as_read(2), 4)?.try_into().map_or(libc::O_PATH, i32::from_le_bytes);
                opening(&path(Some(0), 1)?, flags)?
            }
            "execve" => vec![of(FileRight::Execute, None, 0)?],
            "execveat" => vec![of(FileRight::Execute, Some(0), 1)?],
            "truncate" | "truncate64" => vec![of(FileRight::Write, None, 0)?],
            "mkdir" | "mknod" => vec![made(None, 0)?],
            "mkdirat" | "mknodat" => vec![made(Some(0), 1)?],
            "symlink" => vec![made(None, 1)?],
            "symlinkat" => vec![made(Some(1), 2)?],
            "unlink" | "rmdir" => vec![removed(None, 0)?],
            "unlinkat" => vec![removed(Some(0), 1)?],
            // A link takes the same right in its source's directory as a move does.
            "rename" | "link" => vec![removed(None, 0)?, made(None, 1)?],
            "renameat" | "renameat2" | "linkat" => vec![removed(Some(0), 1)?, made(Some(2), 3)?],
            "bind" => self.address(PortRight::Bind, call)?,
            "connect" => self.address(PortRight::Connect, call)?,
            _ => Vec::new(),
        })
    }

    fn address(self, right: PortRight, call: &Call) -> io::Result<Vec<Use>> {
        let address = self.read(call.argument_as_read(1), (call.argument_as_read(2) as usize).min(128))?;
        let [low, high, first, second, ..] = address[..] else { return Ok(Vec::new()) };
        match i32::from(u16::from_le_bytes([low, high])) {
            libc::AF_INET | libc::AF_INET6 => {
                let mut protocol = [0; 32];
                rustix::fs::getxattr(
                    self.file(format!("fd/{}", call.argument_as_read(0))),
                    "system.sockprotoname",
                    &mut protocol,
                )?;
                let port = Use::Of(Grant::Port(right, u16::from_be_bytes([first, second])));
                Ok(if protocol.starts_with(b"TCP") { vec![port] } else { Vec::new() })
            }
            libc::AF_UNIX if right == PortRight::Bind && first != 0 => {
                Ok(vec![Use::Made(entry(&self.located(None, &address[2..])?)?)])
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Corrects an open's uses to the file that it got, since links in /proc and /dev lead elsewhere for each process.
    fn opened(self, descriptor: u64, mut uses: Vec<Use>) -> Vec<Use> {
        let Ok(file) = fs::read_link(self.file(format!("fd/{descriptor}"))) else { return uses };
        if file.is_relative() {
            return Vec::new();
        }
        for used in &mut uses {
            if let Use::Of(Grant::File(_, path)) | Use::Reopened(path) = used
                && file.exists()
            {
                path.clone_from(&file);
            }
        }
        uses
    }

    /// Returns the program and its loader, which are all that a new program has mapped.
    fn mapped_programs(self) -> io::Result<Vec<Use>> {
        let maps = fs::read(self.file("maps"))?;
        let paths = maps
            .split(|&byte| byte == b'\n')
            .filter_map(|line| Some(&line[line.iter().position(|&byte| byte == b'/')?..]));
        let existing = paths.map(|path| PathBuf::from(OsStr::from_bytes(path))).filter(|path| path.exists());
        Ok(existing.map(|path| Use::Of(Grant::File(FileRight::Execute, path))).collect())
    }
}

/// Returns a name in a directory, with the links that lead to that directory followed.
fn entry(path: &Path) -> io::Result<PathBuf> {
    let (directory, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(directory.canonicalize()?.join(name))
}

fn opening(path: &Path, flags: i32) -> io::Result<Vec<Use>> {
    if flags & libc::O_PATH != 0 {
        return Ok(Vec::new());
    }
    let existing = path.canonicalize();
    let file = existing.as_ref().map_or_else(|_| entry(path), |file| Ok(file.clone()))?;
    let of = |right| Use::Of(Grant::File(right, file.clone()));
    let mode = flags & libc::O_ACCMODE;
    let mut uses = Vec::new();
    if mode != libc::O_WRONLY {
        uses.push(of(if mode == libc::O_RDONLY && file.is_dir() { FileRight::List } else { FileRight::Read }));
    }
    let writes = mode != libc::O_RDONLY || flags & libc::O_TRUNC != 0;
    match (flags & libc::O_CREAT != 0, existing.is_ok() || path.is_symlink()) {
        (true, false) => uses.push(Use::Made(file)),
        (true, true) if writes => uses.push(Use::Reopened(file)),
        _ if writes => uses.push(of(FileRight::Write)),
        _ => {}
    }
    Ok(uses)
}
