//! A real sshd on loopback, with keys, accounts and a `/run` of its own.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

pub struct Site {
    pub files: Files,
    program: String,
}

pub struct Server<'a> {
    site: &'a Site,
    child: Child,
    port: String,
}

impl Site {
    pub fn new() -> Option<Self> {
        let (files, program) = (Files::new(), env::var("LIMEN_SSHD").unwrap_or("/usr/sbin/sshd".into()));
        if !(have_root() && have("sshd (set LIMEN_SSHD)", Path::new(&program).is_file()) && have_tools(&["ssh"])) {
            return None;
        }
        for key in ["host", "user"] {
            tool("ssh-keygen", &["-q", "-t", "ed25519", "-N", "", "-f", &files.path(key)]);
        }
        let (host, user) = (files.path("host"), files.path("user.pub"));
        let mut settings = format!(
            "ListenAddress 127.0.0.1\nHostKey {host}\nAuthorizedKeysFile {user}\nStrictModes no\nUsePAM no\nPidFile none\n"
        );
        // Newer versions are in several programs, which an unpacked one must be shown.
        for (setting, part) in [("SshdSessionPath", "sshd-session"), ("SshdAuthPath", "sshd-auth")] {
            let path = Path::new(&program).with_file_name("../lib/openssh").join(part);
            settings.extend(path.is_file().then(|| format!("{setting} {}\n", path.display())));
        }
        files.write("settings", settings + "KexAlgorithms curve25519-sha256\n");
        files.write(
            "passwd",
            format!("root:*:0:0::{}:/bin/sh\nsshd:*:65534:65534::/run/sshd:/bin/false\n", files.path("")),
        );
        Some(Self { files, program })
    }

    /// `wrapper` comes before sshd on its command line.
    pub fn start(&self, wrapper: &[&str]) -> Server<'_> {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let script =
            r#"mount --bind "$0" /etc/passwd && mount -t tmpfs tmpfs /run && mkdir -m 755 /run/sshd && exec "$@""#;
        let (mut command, port) = (Command::new("unshare"), address.port().to_string());
        command.args(["--mount", "sh", "-c", script, &self.files.path("passwd")]).args(wrapper);
        command.args([&self.program, "-D", "-e", "-p", &port, "-f", &self.files.path("settings")]);
        let child =
            command.stdin(Stdio::null()).stderr(fs::File::create(self.files.path("log")).unwrap()).spawn().unwrap();
        let server = Server { site: self, child, port };
        let is_up = |_| TcpStream::connect(address).inspect_err(|_| thread::sleep(Duration::from_millis(20))).is_ok();
        assert!((0..1000).any(is_up), "{}", fs::read_to_string(self.files.path("log")).unwrap());
        server
    }

    /// The policy that `learn` makes of a few logins, each running this command.
    pub fn learn(&self, command: &str) -> String {
        let policy = self.files.path("sshd.limen");
        let server = self.start(&[LIMEN, "learn", "-o", &policy, "--"]);
        (0..3).for_each(|_| drop(server.log_in(command).exits(0)));
        policy
    }
}

impl Server<'_> {
    pub fn log_in(&self, command: &str) -> Run {
        let options = ["BatchMode=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"];
        let mut ssh = Command::new("ssh");
        ssh.args(["-F", "none", "-i", &self.site.files.path("user"), "-p", &self.port]);
        ssh.args(options.map(|option| format!("-o{option}"))).args(["root@127.0.0.1", command]).output().unwrap().into()
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).and(Ok(self.child.wait())).ok();
    }
}
