//! Four real servers, each learned once and then run under `default kill`: alone, in a container, and as a service.

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use rustix::process::{Pid, Signal, kill_process};

use crate::runtimes::{Manager, container, eventually};
use crate::support::*;

const PYTHON_SERVER: &str = "import http.server, os, signal, socket, sys
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        try:
            if self.path.startswith('/to'): socket.create_connection(('127.0.0.1', int(self.path.split('=')[1]))).close()
            else: open(self.path[len('/file'):]).close()
            self.send_response(200)
        except OSError: self.send_response(403)
        self.end_headers()
def serve():
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    server = http.server.ThreadingHTTPServer(('127.0.0.1', int(sys.argv[1])), Handler)
    print(file=open(sys.argv[2] + '/starts', 'a'))
    if 'NOTIFY_SOCKET' in os.environ:
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'READY=1', os.environ['NOTIFY_SOCKET'])
    server.serve_forever()
";

/// A port that answers as a web server would, and counts who came.
struct Peer {
    port: u16,
    visits: Arc<AtomicUsize>,
}

impl Peer {
    fn new() -> Self {
        let (listener, visits) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
        let peer = Self { port: listener.local_addr().unwrap().port(), visits: visits.clone() };
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                visits.fetch_add(1, SeqCst);
                let _ = client.read(&mut [0; 4096]).and_then(|_| client.write_all(b"HTTP/1.0 200 OK\r\n\r\n"));
            }
        });
        peer
    }

    fn visits(&self) -> usize {
        self.visits.load(SeqCst)
    }
}

struct Server {
    files: Files,
    command: Vec<String>,
    port: u16,
    backend: Peer,
    is_redis: bool,
    /// Its `Type=`.
    kind: &'static str,
}

impl Server {
    /// Ports below the ephemeral ones are taken by no other test.
    fn new(port: u16, kind: &'static str, command: impl FnOnce(&Files) -> Vec<String>) -> Self {
        let files = Files::new();
        for name in ["state", "app"] {
            fs::create_dir(files.path(name)).unwrap();
        }
        files.write("app/page", "hello");
        let command = command(&files);
        Self { is_redis: command[0].ends_with("redis-server"), files, command, port, backend: Peer::new(), kind }
    }

    fn output(&self) -> String {
        fs::read_to_string(self.files.path("output")).unwrap_or_default()
    }

    fn ask(&self, request: &str) -> Option<String> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).ok()?;
        let text =
            if self.is_redis { format!("{request}\r\nQUIT\r\n") } else { format!("GET {request} HTTP/1.0\r\n\r\n") };
        stream.write_all(text.as_bytes()).ok()?;
        // nginx takes a half-closed connection for a client that has left.
        if self.kind == "notify" && !self.is_redis {
            stream.shutdown(Shutdown::Write).ok()?;
        }
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).ok()?;
        Some(String::from_utf8_lossy(&answer).lines().next()?.to_owned())
    }

    fn can_read(&self, path: &str) -> bool {
        if !self.is_redis {
            return self.ask(&format!("/file{path}")).is_some_and(|answer| answer.contains(" 200 "));
        }
        // This makes redis read a file, and write none.
        let list = self.files.path("state/users");
        fs::remove_file(&list).ok();
        std::os::unix::fs::symlink(path, &list).unwrap();
        let answer = self.ask("ACL LOAD");
        fs::remove_file(&list).unwrap();
        self.files.write("state/users", "");
        answer.is_some_and(|answer| answer.contains("should start with user keyword"))
    }

    fn reaches(&self, peer: &Peer) -> bool {
        let (before, port) = (peer.visits(), peer.port);
        let answer = self.ask(&if self.is_redis {
            format!("MIGRATE 127.0.0.1 {port} key 0 9000 COPY")
        } else {
            format!("/to?port={port}")
        });
        // A server may answer before the peer has accepted.
        let is_sure = answer.is_some_and(|answer| answer.contains(" 200 "));
        if is_sure {
            eventually(|| self.output(), || (peer.visits() > before).then_some(true))
        } else {
            peer.visits() > before
        }
    }

    /// Waits until the server is up, and has it do its usual work.
    #[track_caller]
    fn work(&self) {
        if self.is_redis {
            eventually(|| self.output(), || self.ask("INCR key").filter(|answer| answer.starts_with(':')));
            assert_eq!(self.ask("SAVE").as_deref(), Some("+OK"), "{}", self.output());
        } else {
            eventually(|| self.output(), || self.can_read(&self.files.path("app/page")).then_some(()));
        }
        assert!(self.reaches(&self.backend), "{}", self.output());
    }

    /// Starts the server, has it work and then `also`, and stops it.
    #[track_caller]
    fn round(&self, mut command: Command, is_cold: bool, also: impl FnOnce()) {
        if is_cold {
            tool("find", &[&self.files.path("state"), "-mindepth", "1", "-delete"]);
            self.files.write("state/users", "");
            fs::remove_dir_all(self.files.path("app/__pycache__")).ok();
        }
        let output = fs::File::create(self.files.path("output")).unwrap();
        let child = command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output).spawn().unwrap();
        let mut running = Running(child);
        self.work();
        also();
        assert!(running.stop() && !self.output().contains("signal 31"), "{}", self.output());
    }

    fn under(&self, wrapper: &[&str]) -> Command {
        let words: Vec<_> = wrapper.iter().copied().chain(self.command.iter().map(String::as_str)).collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir("/");
        command
    }

    fn learn_once_and_run_anywhere(self) {
        if !(have_root() && have_landlock() && have_tools(&["runc"])) {
            return;
        }
        let (policy, stranger) = (self.files.path("app.limen"), Peer::new());
        self.round(self.under(&[LIMEN, "learn", "--files", "-o", &policy, "--"]), true, || ());
        let learned = fs::read_to_string(&policy).unwrap();
        fs::write(&policy, learned.replace("default errno EPERM", "default kill")).unwrap();
        for round in 0..count(4, 200) {
            self.round(self.under(&[LIMEN, "run", &policy, "--"]), round % 2 == 1, || ());
        }
        let can_stray = || [self.can_read("/etc/shadow"), self.reaches(&stranger)];
        self.round(self.under(&[]), true, || assert_eq!(can_stray(), [true; 2], "{}", self.output()));
        self.round(self.under(&[LIMEN, "run", &policy, "--"]), true, || {
            assert_eq!(can_stray(), [false; 2], "{learned}")
        });

        let exported = limen(&["compile", "--target", "oci", "--bare", &policy]).exits(0).out;
        for round in 0..count(2, 20) {
            self.round(container(&self.files, &exported, &self.command, round % 2 == 0), round % 2 == 0, || ());
        }
        self.follows_the_guide(&policy);
    }

    /// `from_a_shell` is a policy that was learned outside systemd.
    fn follows_the_guide(&self, from_a_shell: &str) {
        let Some(manager) = Manager::start(&self.files) else { return };
        let guide = fs::read_to_string(repository().join("docs/guides/service.md")).unwrap();
        let drop_ins = guide.split("```ini\n").skip(1).map(|block| block.split("```").next().unwrap());
        let (command, logs) = (self.command.join(" "), self.files.path("etc/log"));
        let own = |text: &str| {
            let text = text.replace("/usr/local/bin/app", &command).replace("=limen ", &format!("={LIMEN} "));
            text.replace("/var/log", &logs).replace("/etc/limen", &self.files.path(""))
        };
        let [learning, reporting, enforcing] = &drop_ins.map(own).collect::<Vec<_>>()[..] else {
            panic!("the guide has three drop-ins")
        };
        let unit = format!("Type={}\nExecStart={command}\nSystemCallFilter=@system-service\nKillMode=mixed", self.kind);
        let round = |drop_in: &str| {
            manager.start_unit(&unit, drop_in);
            self.work();
            assert!(
                manager.run(&["cat", &format!("/proc/{}/comm", manager.property("MainPID"))]).out.trim() != "limen"
            );
            manager.stop_unit();
        };
        assert_eq!(from_a_shell, self.files.path("app.limen"));
        round(enforcing);
        round(learning);
        round(learning);
        let learned = fs::read_to_string(format!("{logs}/limen-app/app.limen")).unwrap();
        fs::write(from_a_shell, learned.replace("default errno EPERM", "default kill")).unwrap();
        self.files.write("output", "");
        round(reporting);
        assert!(!self.output().contains(": kill ("), "{}", self.output());
        round(enforcing);
    }
}

/// A server that is stopped even if its test fails.
struct Running(std::process::Child);

impl Running {
    fn stop(&mut self) -> bool {
        if self.0.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        }
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
fn nginx() {
    let Some(program) = unpacked("LIMEN_NGINX") else { return };
    let command = |files: &Files| {
        let state = files.path("state");
        let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|name| format!("{name}_temp_path {state}/{name};"))
            .concat();
        let site = "listen 127.0.0.1:28081; location /file/ { alias /; } location /to { proxy_pass http://127.0.0.1:$arg_port/; }";
        let text = format!(
            "daemon off; user root; pid {state}/pid; events {{}} http {{ access_log {state}/log; {paths} server {{ {site} }} }}"
        );
        vec![program, "-e".into(), "stderr".into(), "-c".into(), files.write("app/nginx.conf", text)]
    };
    Server::new(28081, "exec", command).learn_once_and_run_anywhere();
}

#[test]
fn redis() {
    let Some(program) = unpacked("LIMEN_REDIS") else { return };
    let command = |files: &Files| {
        std::os::unix::fs::symlink(program, files.path("app/redis-server")).unwrap();
        let text =
            format!("bind 127.0.0.1\nport 28082\ndir {0}\naclfile {0}/users\nsupervised auto\n", files.path("state"));
        vec![files.path("app/redis-server"), files.write("app/redis.conf", text)]
    };
    Server::new(28082, "notify", command).learn_once_and_run_anywhere();
}

#[test]
fn python() {
    let command = |files: &Files| {
        files.write("app/server.py", PYTHON_SERVER);
        vec![
            PYTHON.into(),
            "-E".into(),
            files.write("app/main.py", "import server; server.serve()"),
            "28083".into(),
            files.path("state"),
        ]
    };
    if have_python() {
        Server::new(28083, "notify", command).learn_once_and_run_anywhere();
    }
}

#[test]
fn go() {
    let command = |files: &Files| {
        let mut build = Command::new("go");
        build.args(["build", "-o", &files.path("app/server")]).arg(repository().join("tests/syscalls/server.go"));
        Run::from(build.env("CGO_ENABLED", "0").output().unwrap()).exits(0);
        let program = files.path("app/server");
        limen(&["run", &shipped("compute"), "--", &program]).exits(0).says("hello");
        // Its threads and signals come by chance, and its policy must not.
        let policies = (0..12).map(|_| limen(&["learn", "--", &program]).exits(0).out);
        assert_eq!(policies.collect::<std::collections::BTreeSet<_>>().len(), 1);
        vec![program, "28084".into(), files.path("state")]
    };
    if have_tools(&["go"]) {
        Server::new(28084, "notify", command).learn_once_and_run_anywhere();
    }
}
