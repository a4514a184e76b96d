//! A stand-in for the socket on which a service tells systemd that it is ready.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;

use tempfile::TempDir;

pub const VARIABLE: &str = "NOTIFY_SOCKET";

pub struct NotifySocket {
    directory: TempDir,
    socket: UnixDatagram,
}

impl NotifySocket {
    pub fn new() -> io::Result<Self> {
        let directory = tempfile::Builder::new().prefix("limen-notify-").tempdir()?;
        let path = directory.path().join("socket");
        let socket = UnixDatagram::bind(&path)?;
        socket.set_nonblocking(true)?;
        // The command may change its user first. Nothing that it sends is read.
        fs::set_permissions(path, Permissions::from_mode(0o777))?;
        fs::set_permissions(directory.path(), Permissions::from_mode(0o711))?;
        Ok(Self { directory, socket })
    }

    pub fn path(&self) -> PathBuf {
        self.directory.path().join("socket")
    }

    /// Throws a message away, so that the sender never waits for room. One call sends no more than one.
    pub fn drain(&self) {
        let _ = self.socket.recv(&mut [0]);
    }
}
