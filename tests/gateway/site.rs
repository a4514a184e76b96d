//! A home whose gateway runs `limen serve`, and whose cloud has a manufacturer's server.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::frames::{self, End};
use limen_lab::{Daemon, Home, Host, Wire, dns};
use serde_json::Value;

use crate::harness::*;
use crate::maker::{Authority, Page, Server};

pub const BACKENDS: [&str; 3] = ["bpf", "nftables", "iptables"];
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

#[track_caller]
pub fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(outcome) => return outcome,
            None => assert!(start.elapsed().as_secs() < 60, "it never came about that {what}"),
        }
        thread::sleep(Duration::from_millis(25));
    }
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

    /// It leaves only what is stored, so that device 0 is free.
    pub fn cut_power(&mut self) {
        self.daemon = None;
        self.limen(&["remove", "--all"]).exits(0);
        self.expect(&[(0, STRANGER, 7001, true)]);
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
        self.home.devices[device].run(|| dns::resolve(Home::GATEWAY, "gateway.home.arpa", dns::A)).unwrap();
    }

    pub fn look_up_the_cloud(&self, device: usize) {
        self.home.devices[device].run(|| dns::resolve(Home::GATEWAY, "cloud.example", dns::A)).unwrap();
    }

    pub fn reaches(&self, device: usize, address: &str, port: u16) -> bool {
        connects(&self.home.devices[device], address, port)
    }

    /// Each probe is a device, an address, a port and whether it should get through. They are tried until all agree.
    #[track_caller]
    pub fn expect(&self, probes: &[(usize, &str, u16, bool)]) {
        for attempt in 0.. {
            let wrong: Vec<_> = thread::scope(|scope| {
                let tries: Vec<_> = probes
                    .iter()
                    .map(|probe| (probe, scope.spawn(|| self.reaches(probe.0, probe.1, probe.2))))
                    .collect();
                tries
                    .into_iter()
                    .filter_map(|(probe, outcome)| (outcome.join().unwrap() != probe.3).then_some(probe))
                    .collect()
            });
            // What gets through wrongly has no excuse.
            assert!(wrong.iter().all(|probe| probe.3 && attempt < 20), "not as expected: {wrong:?}");
            if wrong.is_empty() {
                return;
            }
        }
    }

    pub fn get(&self, request: &str) -> String {
        let mut page =
            until("the page is served", || self.home.gateway.run(|| TcpStream::connect("127.0.0.1:8520")).ok());
        let mut answer = String::new();
        page.write_all(format!("{request}\r\n\r\n").as_bytes())
            .and_then(|()| page.read_to_string(&mut answer))
            .unwrap();
        answer
    }

    /// The daemon's, and then its workers'.
    pub fn processes(&self) -> Vec<u32> {
        let id = self.daemon.as_ref().unwrap().0.id();
        let tasks = fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten();
        let children: String =
            tasks.map(|task| fs::read_to_string(task.path().join("children")).unwrap_or_default()).collect();
        [id].into_iter().chain(children.split_whitespace().map(|child| child.parse().unwrap())).collect()
    }

    /// Of all those processes, in MiB. A key is one of `smaps_rollup`.
    pub fn memory(&self, key: &str) -> f64 {
        let of_one = |id: &u32| {
            let text = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
            text.lines().find_map(|line| {
                line.strip_prefix(key)?.strip_prefix(':')?.split_whitespace().next()?.parse::<f64>().ok()
            })
        };
        self.processes().iter().filter_map(of_one).sum::<f64>() / 1024.0
    }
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

pub fn connects(host: &Host, address: &str, port: u16) -> bool {
    let address = SocketAddr::new(address.parse::<IpAddr>().unwrap(), port);
    host.run(|| TcpStream::connect_timeout(&address, Duration::from_millis(400))).is_ok()
}

pub fn discover(mac: u64, url: &str, name: &str) -> Vec<u8> {
    let option = |code: u8, text: &str| {
        text.as_bytes().chunks(255).flat_map(|part| [&[code, part.len() as u8], part].concat()).collect::<Vec<_>>()
    };
    let request = frames::dhcp(1, mac, &[vec![53, 1, 1], option(161, url), option(12, name)].concat());
    End::new(mac, "0.0.0.0").udp(End::new(0xffff_ffff_ffff, "255.255.255.255"), (68, 67), &request)
}
