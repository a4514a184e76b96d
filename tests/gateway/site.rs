//! A home whose gateway runs `limen serve`, and whose cloud has a manufacturer's server.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

#[path = "receiver.rs"]
pub mod receiver;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::frames::{self, End};
use limen_lab::{Daemon, Home, Wire, dns};
use limen_linux::bpf::{Program, TcHook};
use receiver::{Attempt, Inbox};
use serde_json::Value;

use crate::harness::*;
use crate::maker::{Authority, Page, Server};

pub const BACKENDS: [&str; 3] = ["bpf", "nftables", "iptables"];
pub const GATEWAY_MAC: u64 = 0x0200_0000_7701;
pub const CLOUD: &str = "203.0.113.10";
pub const CLOUD6: &str = "2001:db8:c::10";
pub const STRANGER: &str = "203.0.113.66";
pub const STRANGER6: &str = "2001:db8:c::66";

pub fn have_lab() -> bool {
    have_root() && have_tools(&["ip", "nft", "dnsmasq", "openssl", "iptables-restore", "unshare"])
}

pub fn url(name: &str) -> String {
    format!("https://maker.example/{name}.json")
}

/// Tries for a minute. A count of tries would not do, since one can fail at once, as with no route.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let outcome = attempt();
        if outcome.is_some() || start.elapsed().as_secs() >= 60 {
            return outcome;
        }
        thread::sleep(Duration::from_millis(25));
    }
}

#[track_caller]
pub fn until<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    let Some(outcome) = eventually(attempt) else { panic!("it never came about that {what}") };
    outcome
}

pub struct Site {
    pub daemon: Option<Daemon>,
    pub home: Home,
    pub files: Files,
    pub authority: Authority,
    pub server: Server,
}

impl Site {
    /// Every host takes connections on ports 7000 to 7003.
    pub fn new(devices: usize) -> Self {
        Self::with_dnsmasq(devices, |_| Vec::new())
    }

    pub fn with_dnsmasq(devices: usize, more: impl FnOnce(&Files) -> Vec<String>) -> Self {
        let (files, authority) = (Files::new(), Authority::new());
        let names = [
            "maker.example,other.example,203.0.113.80",
            "inside.example,192.168.77.1",
            &format!("cloud.example,{CLOUD},{CLOUD6}"),
        ];
        let leases = (0..devices).map(|n| format!("--dhcp-host={},{}", Home::mac(n), Home::address(n)));
        let ranges = ["--dhcp-range=192.168.77.0,static", "--dhcp-range=fd00:77::100,fd00:77::1ff", "--no-ping"]
            .map(String::from);
        let options: Vec<_> = names
            .map(|name| format!("--host-record={name}"))
            .into_iter()
            .chain(leases)
            .chain(ranges)
            .chain(more(&files))
            .collect();
        let home = Home::new(devices, &options).unwrap();
        for (host, port) in
            home.devices.iter().chain([&home.cloud]).flat_map(|host| (7000..7004).map(move |port| (host, port)))
        {
            let listener = host.run(|| TcpListener::bind(("::", port))).unwrap();
            thread::spawn(move || listener.incoming().for_each(drop));
        }
        files.write("resolv.conf", "nameserver 192.168.77.1\n");
        Self { daemon: None, server: Server::start(&home.cloud, &authority), home, files, authority }
    }

    /// `settings` go under `[network]`.
    pub fn configure(&self, settings: &str) {
        let (here, root) = (self.files.path(""), self.authority.0.path("root.pem"));
        let start = format!(
            "state-directory = '{here}/state'\nruntime-directory = '{here}/run'\n[network]\ninterfaces = 'lan'"
        );
        self.files.write("limen.toml", format!("{start}\nanchors = '{root}'\nhttps-anchors = '{root}'\n{settings}\n"));
    }

    /// Gives the gateway files that the first release stored.
    pub fn copy_stored(&self, files: &[&str]) {
        fs::create_dir_all(self.files.path("state")).unwrap();
        for file in files {
            let stored = repository().join("tests/stored/1").join(file);
            tool("cp", &["-r", stored.to_str().unwrap(), &self.files.path("state")]);
        }
    }

    /// A program on the gateway, which asks the gateway's dnsmasq for names.
    pub fn command(&self, program: &str) -> Command {
        let mut command = self.home.gateway.command("unshare").unwrap();
        command.args([
            "--mount",
            "sh",
            "-c",
            "mount --bind \"$0\" /etc/resolv.conf && exec \"$@\"",
            &self.files.path("resolv.conf"),
            program,
        ]);
        command.env("LIMEN_CONFIG", self.files.path("limen.toml"));
        command
    }

    /// It does not wait.
    pub fn launch(&mut self) {
        self.daemon = None;
        let log = File::options().create(true).append(true).open(self.files.path("log")).unwrap();
        self.daemon = Some(Daemon(self.command(LIMEN).args(["serve", "--json"]).stderr(log).spawn().unwrap()));
    }

    pub fn restart(&mut self) {
        self.launch();
        until("the daemon listens", || {
            assert!(self.daemon.as_mut().unwrap().0.try_wait().unwrap().is_none(), "the daemon has stopped");
            std::os::unix::net::UnixStream::connect(self.files.path("run/control")).ok()
        });
    }

    /// It leaves only what is stored: there is a new bridge, no rule, no neighbour, and nothing under `/run`.
    pub fn cut_power(&mut self) {
        self.daemon = None;
        self.home.rebuild_lan().unwrap();
        let lift = "nft delete table netdev limen; for tool in iptables ip6tables; do $tool -t mangle -F; $tool -t mangle -X; done";
        let _ = self.home.gateway.feed("sh", &["-c", lift], "");
        let namespace = self.home.gateway.run(|| limen_daemon::namespace::Namespace::current().directory);
        for directory in [namespace, self.files.path("run").into()] {
            let _ = fs::remove_dir_all(directory);
        }
        assert!(self.passes(0, end(0), 7999), "the power cut has left a policy in force");
    }

    /// Changes BPF or nftables behind Limen's back, in one of two ways, so that a device gets through.
    pub fn tamper(&self, backend: &str, device: usize, is_whole: bool) {
        if backend == "nftables" {
            let script = if is_whole { "delete table netdev limen" } else { "flush table netdev limen" };
            return drop(self.home.gateway.feed("nft", &[script], ""));
        }
        let port = Wire::open(&self.home.gateway, &format!("lan{device}")).unwrap().ifindex;
        self.home.gateway.run(|| {
            for id in TcHook::Ingress.programs(port).unwrap().unwrap_or_default() {
                let program = Program::open(id).unwrap().unwrap();
                if is_whole {
                    program.detach_tcx(port, TcHook::Ingress).unwrap();
                } else {
                    let devices = program.maps().unwrap().into_iter().find(|map| map.name == "limen_devices").unwrap();
                    devices.typed::<u64, limen_network::layout::Device>().unwrap().remove(&mac(device)).unwrap();
                }
            }
        });
    }

    /// Whether a datagram that a device's port sends in the name of `from` reaches a stranger in the cloud.
    pub fn passes(&self, device: usize, from: End, port: u16) -> bool {
        let inbox = Inbox::open(&self.home, [port]);
        self.send(device, &[datagram(from, port, b"probe")]);
        !inbox.take(&self.home).is_empty()
    }

    /// `limen apply`, of a policy with these rules, for one device.
    pub fn apply(&self, device: usize, rules: &str, flags: &[&str]) -> Run {
        let file = self.files.write("applied.limen", policy(rules));
        self.limen(&[&["apply", &file, "-i", "lan", "-d", &Home::mac(device)], flags].concat())
    }

    pub fn hang_up(&self) {
        let daemon = rustix::process::Pid::from_child(&self.daemon.as_ref().unwrap().0);
        rustix::process::kill_process(daemon, rustix::process::Signal::HUP).unwrap();
    }

    /// Waits for an entry of the log with this event, whose message has this in it.
    #[track_caller]
    pub fn await_log(&self, event: &str, text: &str) -> Value {
        let is_it = |entry: &Value| entry["event"] == event && entry["message"].as_str().unwrap().contains(text);
        until(&format!("`{event}` is logged with `{text}`"), || self.log().into_iter().find(is_it))
    }

    pub fn start(&mut self, settings: &str) {
        self.configure(settings);
        self.restart();
    }

    pub fn limen(&self, arguments: &[&str]) -> Run {
        let mut command = self.home.gateway.command(LIMEN).unwrap();
        command.args(arguments).env("LIMEN_CONFIG", self.files.path("limen.toml")).output().unwrap().into()
    }

    pub fn log(&self) -> Vec<Value> {
        fs::read_to_string(self.files.path("log"))
            .unwrap_or_default()
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    }

    pub fn devices(&self) -> Vec<Value> {
        self.limen(&["devices", "--json"]).exits(0).json()["network"].as_array().unwrap().clone()
    }

    /// Waits until a key of the device's line in `limen devices` has this in it, and gives the line.
    #[track_caller]
    pub fn await_mac(&self, mac: &str, key: &str, wanted: &str) -> Value {
        let is_it = |device: &Value| {
            device["device"] == mac && !device[key].is_null() && device[key].to_string().contains(wanted)
        };
        until(&format!("`{key}` of {mac} has `{wanted}`"), || self.devices().into_iter().find(is_it))
    }

    #[track_caller]
    pub fn await_device(&self, device: usize, key: &str, wanted: &str) -> Value {
        self.await_mac(&Home::mac(device), key, wanted)
    }

    /// As `/NAME.json`, with `/NAME.p7s` beside it if there is a signer.
    pub fn publish(&self, name: &str, file: &str, signer: Option<&str>) {
        self.server.put(&format!("/{name}.json"), Page::File(file.into()));
        let signature = signer.map(|signer| Page::File(self.authority.sign(file.as_bytes(), signer)));
        self.server.put(&format!("/{name}.p7s"), signature.unwrap_or(Page::Status(404)));
    }

    pub fn send(&self, device: usize, frames: &[Vec<u8>]) {
        Wire::open(&self.home.devices[device], "eth0").unwrap().send(frames).unwrap();
    }

    /// With a hand-made DHCP request, and then a word with the gateway, which so learns its address.
    pub fn announce(&self, device: usize, url: &str) {
        self.send(device, &[discover(0x0200_0000_770a + device as u64, url, "")]);
        // With netfilter a device gets nothing through while its first rules are compiled, so it asks again.
        let ask = || self.home.devices[device].run(|| dns::resolve(Home::GATEWAY, "gateway.home.arpa", dns::A));
        ask().or_else(|_| ask()).unwrap();
    }

    pub fn look_up_the_cloud(&self, device: usize) {
        self.home.devices[device].run(|| dns::resolve(Home::GATEWAY, "cloud.example", dns::A)).unwrap();
    }

    pub fn connect(&self, device: usize, address: &str, port: u16) -> Attempt {
        receiver::connect(&self.home, &self.home.devices[device], address, port)
    }

    /// Each probe is a device, an address, a port and whether it should get through. One that should is tried until it does.
    #[track_caller]
    pub fn expect(&self, probes: &[(usize, &str, u16, bool)]) {
        let is_as_expected = |&(device, address, port, should): &(usize, &str, u16, bool)| {
            if should {
                eventually(|| (self.connect(device, address, port) == Attempt::Connected).then_some(())).is_some()
            } else {
                self.connect(device, address, port) == Attempt::Blocked
            }
        };
        let wrong: Vec<_> = thread::scope(|scope| {
            let tries: Vec<_> = probes.iter().map(|probe| (probe, scope.spawn(|| is_as_expected(probe)))).collect();
            tries.into_iter().filter_map(|(probe, outcome)| (!outcome.join().unwrap()).then_some(probe)).collect()
        });
        assert!(wrong.is_empty(), "not as expected: {wrong:?}");
    }

    /// Logs in, and gives a function that gets a page as that user.
    pub fn visitor(&self) -> impl Fn(&str) -> String {
        let form = format!("code={}", self.limen(&["login", "--json"]).exits(0).json()["code"].as_str().unwrap());
        let kind = "Content-Type: application/x-www-form-urlencoded";
        let answer = self.post(&format!("POST /login HTTP/1.0\r\n{kind}\r\nContent-Length: {}", form.len()), &form);
        let cookie =
            answer.split("Set-Cookie: ").nth(1).and_then(|rest| rest.split(';').next()).expect(&answer).to_owned();
        move |path| self.get(&format!("GET {path} HTTP/1.0\r\nCookie: {cookie}"))
    }

    pub fn get(&self, request: &str) -> String {
        self.post(request, "")
    }

    fn post(&self, request: &str, body: &str) -> String {
        let mut page =
            until("the page is served", || self.home.gateway.run(|| TcpStream::connect("127.0.0.1:8520")).ok());
        let mut answer = String::new();
        page.write_all(format!("{request}\r\n\r\n{body}").as_bytes())
            .and_then(|()| page.read_to_string(&mut answer))
            .unwrap();
        answer
    }

    pub fn processes(&self) -> Vec<u32> {
        family(self.daemon.as_ref().unwrap().0.id())
    }

    pub fn memory(&self, key: &str) -> f64 {
        memory_of(&self.processes(), key)
    }
}

/// A process, and then its children.
pub fn family(id: u32) -> Vec<u32> {
    let tasks = fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten();
    let children: String =
        tasks.map(|task| fs::read_to_string(task.path().join("children")).unwrap_or_default()).collect();
    [id].into_iter().chain(children.split_whitespace().map(|child| child.parse().unwrap())).collect()
}

/// In MiB. A key is one of `smaps_rollup`.
pub fn memory_of(processes: &[u32], key: &str) -> f64 {
    let of_one = |id: &u32| {
        let text = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix(':')?.split_whitespace().next()?.parse::<f64>().ok())
    };
    processes.iter().filter_map(of_one).sum::<f64>() / 1024.0
}

impl Drop for Site {
    fn drop(&mut self) {
        let log = fs::read_to_string(self.files.path("log")).unwrap_or_default();
        let last: Vec<_> = log.lines().rev().take(30).collect();
        assert!(thread::panicking() || !log.contains("panicked"), "{log}");
        if thread::panicking() {
            let _ = writeln!(std::io::stderr(), "{}", last.into_iter().rev().collect::<Vec<_>>().join("\n"));
        }
    }
}

/// The state directory as a small file system of its own, for as long as this lives.
pub struct Disk(String);

impl Disk {
    pub fn mount(site: &Site) -> Self {
        let directory = site.files.path("state");
        fs::create_dir_all(&directory).unwrap();
        tool("mount", &["-t", "tmpfs", "-o", "size=4m,mode=700", "limen-test", &directory]);
        Self(directory)
    }

    pub fn fill(&self) {
        assert!(fs::write(format!("{}/filler", self.0), vec![0; 4 << 20]).is_err());
    }

    pub fn free(&self) {
        fs::remove_file(format!("{}/filler", self.0)).unwrap();
    }

    pub fn remount(&self, mode: &str) {
        tool("mount", &["-o", &format!("remount,{mode}"), &self.0]);
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount").args(["--lazy", &self.0]).status();
    }
}

/// Stops the threads that look at its flag, even in a panic.
pub struct Stop<'a>(pub &'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub fn policy(rules: &str) -> String {
    format!("policy network\ndefault drop\n{rules}\n")
}

/// A device's table in the settings.
pub fn binding(device: usize, setting: &str) -> String {
    format!("[[network.device]]\nmatch = '{}'\n{setting}\n", Home::mac(device))
}

pub fn mac(device: usize) -> u64 {
    0x0200_0000_770a + device as u64
}

pub fn end(device: usize) -> End {
    End::new(mac(device), &Home::address(device).to_string())
}

pub fn gateway() -> End {
    End::new(GATEWAY_MAC, "192.168.77.1")
}

/// To a stranger in the cloud.
pub fn datagram(from: End, port: u16, payload: &[u8]) -> Vec<u8> {
    from.udp(gateway().at(STRANGER), (40_000, port), payload)
}

pub fn discover(mac: u64, url: &str, name: &str) -> Vec<u8> {
    let option = |code: u8, text: &str| {
        text.as_bytes().chunks(255).flat_map(|part| [&[code, part.len() as u8], part].concat()).collect::<Vec<_>>()
    };
    let request = frames::dhcp(1, mac, &[vec![53, 1, 1], option(161, url), option(12, name)].concat());
    End::new(mac, "0.0.0.0").udp(End::new(0xffff_ffff_ffff, "255.255.255.255"), (68, 67), &request)
}
