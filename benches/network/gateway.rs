//! A LAN, a router and a cloud. Only the first flow's server answers; the rest is counted and dropped.

use std::fs;

use limen_lab::{Host, Wire};
use limen_network::Mac;
use tempfile::TempDir;

use crate::LIMEN;
use crate::workload::{self, CLOUD_MAC, DEVICES, FLOWS, Flow, GATEWAY, WAN_MAC};

pub struct Gateway {
    pub lan: Host,
    pub router: Host,
    pub cloud: Host,
    files: TempDir,
}

impl Gateway {
    pub fn new() -> Self {
        let [lan, router, cloud] = [(); 3].map(|()| Host::new().expect("the benchmark needs root"));
        for host in [&lan, &router, &cloud] {
            host.sysctl("ipv6/conf/default/disable_ipv6", "1").unwrap();
        }
        let (first, device) = (&workload::flows(0, 1)[0], workload::mac(0));
        router.connect("lan", &lan, "eth0", &device).unwrap();
        router.connect("wan", &cloud, "eth0", &Mac(CLOUD_MAC).to_string()).unwrap();
        router.sysctl("ipv4/ip_forward", "1").unwrap();
        let (gateway, own, server) = (GATEWAY.ip, first.device.ip, first.server.ip);
        let wan = Mac(WAN_MAC);
        let routes = format!(
            "link set lan address 02:00:00:00:00:01
             link set wan address {wan}
             address add {gateway}/16 dev lan
             address add 198.51.100.1/24 dev wan
             neighbour add 198.51.100.3 lladdr 02:00:00:00:cc:03 dev wan
             route add default via 198.51.100.3
             route add {server} via 198.51.100.2"
        );
        router.ip(&routes).unwrap();
        lan.ip(&format!("address add {own}/16 dev eth0\nroute add default via {gateway}")).unwrap();
        cloud
            .ip(&format!(
                "address add 198.51.100.2/24 dev eth0\naddress add {server} dev lo\nroute add default via 198.51.100.1"
            ))
            .unwrap();
        let files = TempDir::new().unwrap();
        for number in 0..=DEVICES {
            fs::write(files.path().join(number.to_string()), workload::mud_file(&workload::flows(number, FLOWS), "0"))
                .unwrap();
        }
        Self { lan, router, cloud, files }
    }

    pub fn limen(&self, arguments: &[&str]) -> String {
        self.router.feed(LIMEN, arguments, "").unwrap()
    }

    /// One command, with a file of its own for each device.
    pub fn apply(&self, devices: std::ops::Range<usize>, flags: &[&str]) {
        let files = devices.clone().map(|number| self.files.path().join(number.to_string()).display().to_string());
        let arguments: Vec<_> =
            files.chain(devices.map(|number| format!("--device={}", workload::mac(number)))).collect();
        self.limen(
            &[&["apply", "--interface", "lan"], flags, &arguments.iter().map(String::as_str).collect::<Vec<_>>()]
                .concat(),
        );
    }

    pub fn nft(&self, script: &str) {
        self.router.feed("nft", &["-f", "-"], script).unwrap();
    }

    pub fn look_up(&self, flows: &[Flow]) {
        let wires = [Wire::open(&self.lan, "eth0").unwrap(), Wire::open(&self.router, "lan").unwrap()];
        for (wire, frame) in flows.iter().filter_map(Flow::lookup).flat_map(|frames| wires.iter().zip(frames)) {
            wire.send(&[frame]).unwrap();
        }
    }

    /// Sends a packet of each flow, and its answer.
    pub fn establish(&self, flows: &[Flow]) {
        let neighbour = |number| {
            format!("neighbour replace {} lladdr {} dev lan\n", workload::device(number).ip, workload::mac(number))
        };
        self.router.ip(&(0..DEVICES).map(neighbour).collect::<String>()).unwrap();
        let [lan, cloud] = [&self.lan, &self.cloud].map(|host| Wire::open(host, "eth0").unwrap());
        let before = received(&self.lan);
        for flow in flows {
            lan.send(&[flow.allowed()]).unwrap();
            cloud.send(&[flow.answer()]).unwrap();
        }
        assert!(received(&self.lan) - before >= flows.len(), "some answers were dropped");
    }

    /// How many frames have reached the cloud.
    pub fn delivered(&self) -> usize {
        received(&self.cloud)
    }

    /// What Limen holds in the kernel.
    pub fn kernel_mebibytes(&self) -> f64 {
        let status: serde_json::Value = serde_json::from_str(&self.limen(&["status", "--json"])).unwrap();
        status["kernel_bytes"].as_f64().unwrap() / f64::from(1 << 20)
    }
}

fn received(host: &Host) -> usize {
    let counters = host.run(|| fs::read_to_string("/proc/thread-self/net/dev")).unwrap();
    counters.split("eth0:").nth(1).unwrap().split_whitespace().nth(1).unwrap().parse().unwrap()
}
