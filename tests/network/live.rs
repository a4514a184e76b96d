//! Real traffic in namespaces, under policies that `limen apply` left behind when it exited.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream, UdpSocket};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use limen_lab::{Daemon, Home, Host, dns};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::*;

pub const CLOUD: &str = "cloud: allow if peer.name == \"cloud.example\" and tcp.port == 443";

pub struct Lab {
    pub home: Home,
    pub files: Files,
    _listeners: Vec<TcpListener>,
}

impl Lab {
    /// Every host listens on ports 443 and 23.
    pub fn new(devices: usize, names: &[String]) -> Option<Self> {
        let names = [names, &["--host-record=cloud.example,203.0.113.10,2001:db8:c::10".into()]].concat();
        let home = have_root().then(|| Home::new(devices, &names).unwrap())?;
        let listen =
            |host: &Host| host.run(|| ["[::]:443", "[::]:23"].map(|address| TcpListener::bind(address).unwrap()));
        let listeners = home.devices.iter().chain([&home.cloud]).flat_map(listen).collect();
        Some(Self { home, files: Files::new(), _listeners: listeners })
    }

    pub fn limen(&self, arguments: &[&str]) -> Run {
        self.home.gateway.command(LIMEN).unwrap().args(arguments).output().unwrap().into()
    }

    pub fn apply(&self, device: usize, rules: &str, flags: &[&str]) -> Run {
        self.limen(
            &[
                &["apply", &self.files.policy("policy", rules), "--interface", "lan", "--device", &Home::mac(device)],
                flags,
            ]
            .concat(),
        )
    }

    pub fn status(&self) -> Value {
        self.limen(&["status", "--json"]).exits(0).json()
    }

    /// A rule of the first device's first policy; null is the default.
    pub fn counts(&self, rule: Value) -> Value {
        self.status()["devices"][0]["policies"][0]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .find(|counted| counted["rule"] == rule)
            .unwrap()
            .clone()
    }

    pub fn gateway_mac(&self) -> u64 {
        let links: Value =
            serde_json::from_str(&self.home.gateway.feed("ip", &["-j", "link", "show", "lan"], "").unwrap()).unwrap();
        links[0]["address"].as_str().unwrap().parse::<limen_network::Mac>().unwrap().0
    }

    pub fn resolve(&self, device: usize, name: &str, kind: u16) -> IpAddr {
        self.home.devices[device].run(|| dns::resolve(Home::GATEWAY, name, kind)).unwrap()
    }

    #[track_caller]
    pub fn assert_reach(&self, device: usize, ip: IpAddr, port: u16, expected: bool) {
        let patience = Duration::from_millis(if expected { 10_000 } else { 250 });
        let result = self.home.devices[device].run(|| TcpStream::connect_timeout(&(ip, port).into(), patience));
        assert_eq!(result.is_ok(), expected, "device {device} to {ip}:{port}: {result:?}");
    }
}

#[test]
fn every_hook_confines_both_directions_and_both_ip_versions() {
    let Some(lab) = Lab::new(2, &[]) else { return };
    for hook in ["clsact", "xdp", "xdp-generic", "tc"] {
        lab.apply(0, CLOUD, &["--hook", hook]).exits(0).says("--closed stops that");
        assert!(hook == "tc" || lab.status()["interfaces"][0]["ingress"] == hook);
        for kind in [dns::A, dns::AAAA] {
            let cloud = lab.resolve(0, "cloud.example", kind);
            lab.assert_reach(0, cloud, 443, true);
            lab.assert_reach(0, cloud, 23, false);
            lab.assert_reach(1, cloud, 23, true);
        }
        lab.assert_reach(1, Home::address(0), 443, false);
        if hook == "clsact" {
            lab.limen(&["remove", "--interface", "lan"]).exits(0);
        }
    }
    lab.limen(&["status"]).says("cloud.example is 203.0.113.10, 2001:db8:c::10");
    lab.limen(&["remove", "--device", &Home::mac(0)]).exits(0);
    lab.assert_reach(1, Home::address(0), 443, true);
    assert_eq!(lab.status()["interfaces"], json!([]));
    lab.limen(&["remove", "--device", &Home::mac(0)]).exits(2);
}

#[test]
fn a_refused_file_leaves_the_running_policy() {
    let Some(lab) = Lab::new(2, &[]) else { return };
    lab.apply(0, CLOUD, &[]).exits(0).says("next DNS lookup");
    let cloud = lab.resolve(0, "cloud.example", dns::A);
    lab.apply(0, "allow if tcp.srcport == tcp.dstport", &[]).exits(2).says("policy:3:1");
    let (good, bad) = (lab.files.policy("good", "allow"), lab.files.policy("bad", "allow if count(peer.name) > 1"));
    lab.limen(&["apply", &good, &bad, "-i", "lan", "-d", &Home::mac(0), "-d", &Home::mac(1)]).exits(2);
    lab.assert_reach(0, cloud, 443, true);
    lab.assert_reach(0, cloud, 23, false);
}

#[test]
fn policies_stack_and_one_on_trial_drops_nothing() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    lab.apply(0, "", &["--monitor"]).exits(0);
    let cloud = lab.resolve(0, "cloud.example", dns::A);
    lab.assert_reach(0, cloud, 23, true);
    assert!(lab.counts(Value::Null)["dropped"].as_u64() >= Some(3));

    lab.apply(0, CLOUD, &["--name", "maker"]).exits(0);
    lab.resolve(0, "cloud.example", dns::A);
    lab.assert_reach(0, cloud, 443, true);
    lab.assert_reach(0, cloud, 23, false);
    lab.apply(0, "allow if udp", &["--name", "site"]).exits(0);
    lab.assert_reach(0, cloud, 443, false);
    lab.apply(0, "allow", &["--name", "fourth"]).exits(0);
    lab.apply(0, "allow", &["--name", "fifth"]).exits(2).says("at most 4 policies");
    lab.limen(&["remove", "--name", "site"]).exits(0);
    lab.assert_reach(0, cloud, 443, true);
}

#[test]
fn classes_follow_the_devices_that_are_applied() {
    let Some(lab) = Lab::new(3, &[]) else { return };
    let made_by =
        |maker: &str| format!("url \"https://{maker}/thing\"\nallow if peer.same_manufacturer or peer.my_controller");
    lab.apply(0, &made_by("a.example"), &[]).exits(0).says("nobody has bound");
    lab.assert_reach(0, Home::address(1), 443, false);
    lab.apply(1, &made_by("a.example"), &[]).exits(0);
    lab.assert_reach(0, Home::address(1), 443, true);
    lab.assert_reach(2, Home::address(0), 443, false);
    lab.apply(0, &made_by("a.example"), &["--controller", &format!("my-controller={}", Home::address(2))]).exits(0);
    lab.assert_reach(2, Home::address(0), 443, true);
    lab.apply(1, "url \"https://b.example/thing\"\nallow", &[]).exits(0);
    lab.assert_reach(0, Home::address(1), 443, false);
}

#[test]
fn a_device_gains_nothing_by_taking_anothers_address() {
    let Some(lab) = Lab::new(2, &[]) else { return };
    let cloud = lab.resolve(1, "cloud.example", dns::A);
    lab.apply(1, "allow", &[]).exits(0);
    lab.apply(0, CLOUD, &[]).exits(0);
    lab.resolve(0, "cloud.example", dns::A);
    lab.assert_reach(0, cloud, 443, true);
    let thief = &lab.home.devices[0];
    thief
        .ip("address flush dev eth0\naddress add 192.168.77.11/24 dev eth0\nroute add default via 192.168.77.1")
        .unwrap();
    lab.assert_reach(0, cloud, 23, false);
    thief.ip("neighbour replace 192.168.77.1 lladdr 02:00:00:00:77:01 dev eth0").unwrap();
    lab.assert_reach(0, cloud, 23, false);
    lab.assert_reach(0, cloud, 443, false);
    assert!(lab.status()["devices"][0]["guards"]["builtin.address"].as_u64() >= Some(3));
    assert!(lab.home.gateway.feed("ip", &["neighbour", "show", "192.168.77.11"], "").unwrap().contains(&Home::mac(1)));
    lab.assert_reach(1, cloud, 23, true);
}

#[test]
fn a_new_mac_gains_nothing_on_a_closed_interface() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    let cloud = "203.0.113.10".parse().unwrap();
    lab.apply(0, CLOUD, &["--closed"]).exits(0).says("802.1X");
    let device = &lab.home.devices[0];
    device
        .ip("link set eth0 address 02:00:00:00:99:99\nneighbour replace 192.168.77.1 lladdr 02:00:00:00:77:01 dev eth0")
        .unwrap();
    lab.assert_reach(0, cloud, 23, false);
    assert!(lab.status()["interfaces"][0]["refused"].as_u64() >= Some(1));
    lab.limen(&["remove", "--device", &Home::mac(0)]).exits(0).says("still closed");
    lab.assert_reach(0, cloud, 23, false);
    lab.apply(0, CLOUD, &["--open"]).exits(0);
    lab.assert_reach(0, cloud, 23, true);
}

#[test]
fn interfaces_are_independent_and_a_new_port_is_noticed() {
    let Some(lab) = Lab::new(2, &[]) else { return };
    let policy = lab.files.policy("nothing", "");
    for device in [0, 1] {
        lab.limen(&["apply", &policy, "-i", &format!("lan{device}"), "-d", &Home::mac(device)]).exits(0);
    }
    lab.limen(&["remove", "-i", "lan0"]).exits(0).says("1 device");
    let cloud = "203.0.113.10".parse().unwrap();
    lab.assert_reach(0, cloud, 23, true);
    lab.assert_reach(1, cloud, 23, false);
    lab.apply(0, "", &[]).exits(0);
    lab.home.gateway.ip("link add lan9 master lan type veth peer name spare").unwrap();
    lab.limen(&["status"]).says("lan9 is new");
    lab.limen(&["remove", "--all"]).exits(0).says("2 devices");
}

#[test]
fn segmented_packets_count_as_their_segments() {
    const BYTES: u64 = 2 << 20;
    let Some(lab) = Lab::new(1, &[]) else { return };
    lab.apply(0, "up: allow if from_device and tcp\ndown: allow if tcp", &[]).exits(0);
    let listener = lab.home.cloud.run(|| TcpListener::bind("0.0.0.0:80").unwrap());
    let near = lab.home.devices[0].run(|| TcpStream::connect("203.0.113.10:80").unwrap());
    let far = listener.accept().unwrap().0;
    for (mut sender, receiver, rule) in [(&near, &far, "up"), (&far, &near, "down")] {
        thread::scope(|scope| {
            scope.spawn(move || sender.write_all(&vec![0; BYTES as usize]).unwrap());
            assert_eq!(std::io::copy(&mut receiver.take(BYTES), &mut std::io::sink()).unwrap(), BYTES);
        });
        let [packets, bytes] = ["packets", "bytes"].map(|key| lab.counts(rule.into())[key].as_u64().unwrap());
        assert!(
            packets >= BYTES / 1_448 && bytes >= BYTES + 52 * (BYTES / 1_448) && bytes <= 1_500 * packets,
            "{packets} packets, {bytes} bytes"
        );
    }
}

#[test]
fn watchers_each_see_drops_and_a_flood_makes_few_events() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    lab.apply(0, "chatter: drop if udp.dstport == 9", &[]).exits(0);
    let watchers = [(); 2].map(|()| {
        let mut command = lab.home.gateway.command(LIMEN).unwrap();
        let mut watcher = Daemon(
            command
                .args(["watch", "--json", "--count", "11"])
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        BufReader::new(watcher.0.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        watcher
    });
    let socket = lab.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0").unwrap());
    for _ in 0..3 {
        (0..5_000).for_each(|_| assert!(socket.send_to(b"x", "203.0.113.10:9").is_ok()));
        thread::sleep(Duration::from_millis(1_100));
    }
    for mut watcher in watchers {
        let events: Vec<Value> = BufReader::new(watcher.0.stdout.take().unwrap())
            .lines()
            .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
            .collect();
        let first = &events[0];
        assert_eq!(
            json!([first["device"], first["interface"], first["rule"], first["peer"], first["peer_port"]]),
            json!([Home::mac(0), "lan0", "chatter", "203.0.113.10", 9])
        );
        assert!(events.iter().map(|event| event["unreported"].as_u64().unwrap()).sum::<u64>() > 0);
    }
    assert_eq!(lab.counts("chatter".into())["dropped"], 15_000);
}

#[test]
fn the_demo_tells_its_story_and_leaves_nothing_even_on_ctrl_c() {
    if !have_root() {
        return;
    }
    let steps = limen(&["demo", "--json"]).exits(0).json()["steps"].take();
    let results: Vec<_> = steps.as_array().unwrap().iter().map(|step| &step["result"]).collect();
    assert_eq!(results, ["reached", "reached", "blocked", "blocked", "reached", "0 reached"]);

    let mut demo = Daemon(Command::new(LIMEN).arg("demo").stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(demo.0.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("2. ")));
    let parent = format!("PPid:\t{}\n", demo.0.id());
    let statuses = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path().join("status"));
    let children: Vec<_> =
        statuses.filter(|path| fs::read_to_string(path).is_ok_and(|status| status.contains(&parent))).collect();
    assert!(children.len() >= 2, "dnsmasq and the daemon");
    kill_process(Pid::from_child(&demo.0), Signal::INT).unwrap();
    demo.0.wait().unwrap();
    let has_ended =
        || children.iter().all(|child| fs::read_to_string(child).map_or(true, |status| status.contains("zombie")));
    assert!((0..1_000).any(|_| has_ended() || (thread::sleep(Duration::from_millis(10)), false).1));
}
