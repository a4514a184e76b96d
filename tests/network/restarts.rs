//! What `apply` stores, and how it comes back.

use std::fs;
use std::net::IpAddr;
use std::time::Duration;

use limen_lab::{Daemon, Home};
use serde_json::{Value, json};

use crate::live::Lab;
use crate::support::*;

const WEB: &str = "allow if tcp.port == 443";

struct Keeper(Lab);

impl Keeper {
    fn new() -> Option<Self> {
        let lab = Lab::new(2, &[])?;
        lab.files.write(
            "limen.toml",
            format!("state-directory = '{0}/state'\nruntime-directory = '{0}/run'", lab.files.path("")),
        );
        Some(Self(lab))
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = self.0.home.gateway.command(LIMEN).unwrap();
        command.args(arguments.split(' ')).env("LIMEN_CONFIG", self.0.files.path("limen.toml"));
        command
    }

    fn limen(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    fn apply(&self, device: usize, rules: &str, flags: &str) {
        self.limen(&format!("apply {} -d {} {flags}", self.0.files.policy("policy", rules), Home::mac(device)))
            .exits(0);
    }

    /// As a restart does.
    fn lose_the_kernels(&self) {
        self.0.home.rebuild_lan().unwrap();
    }

    fn in_force(&self) -> Value {
        let status = self.limen("status --json").json();
        let each = |key: &str, of_one: &dyn Fn(&Value) -> Value| {
            status[key].as_array().unwrap().iter().map(of_one).collect::<Value>()
        };
        let policy = |policy: &Value| json!([policy["name"], policy["text"], policy["monitor"], policy["site"]]);
        let policies = |device: &Value| device["policies"].as_array().unwrap().iter().map(policy).collect::<Value>();
        // Not its count of refused frames: a host that has just got its link sends some of its own accord.
        let hooks = |port: &Value| json!([port["name"], port["ingress"], port["egress"], port["closed"]]);
        json!([
            each("devices", &|device| json!([device["device"], device["interfaces"], policies(device)])),
            each("interfaces", &hooks)
        ])
    }
}

fn cloud() -> IpAddr {
    "203.0.113.10".parse().unwrap()
}

#[test]
fn what_is_restored_is_what_any_run_of_changes_left_in_force() {
    let Some(keeper) = Keeper::new() else { return };
    let mut rng = fastrand::Rng::with_seed(9);
    for step in 0..count(24, 400) {
        let (device, name) = (rng.usize(..2), rng.choice(["a", "b"]).unwrap());
        let port = format!("lan{}", rng.usize(..2));
        match rng.u8(..8) {
            0 => drop(keeper.limen(&format!("remove -d {}", Home::mac(device)))),
            1 => drop(keeper.limen(&format!("remove --name {name}"))),
            2 => drop(keeper.limen(&format!("remove -i {port}"))),
            _ => {
                let flag = rng.choice(["", "", " --monitor", " --closed", " --open"]).unwrap();
                keeper.apply(
                    device,
                    &format!("allow if tcp.port == {step}"),
                    &format!("-i {port} --name {name}{flag}"),
                );
            }
        }
        if step % 4 == 3 {
            let before = keeper.in_force();
            keeper.lose_the_kernels();
            keeper.limen("restore").exits(0);
            assert_eq!(keeper.in_force(), before, "after step {step}");
        }
    }
}

#[test]
fn the_daemon_puts_it_back_until_it_is_removed() {
    let Some(keeper) = Keeper::new() else { return };
    keeper.apply(0, WEB, "-i lan");
    keeper.limen("remove --all --keep").exits(0);
    keeper.0.assert_reach(0, cloud(), 23, true);
    keeper.limen("status").exits(0).says("lan are stored, and not in force");

    let daemon = Daemon(keeper.command("serve").spawn().unwrap());
    let has_ports = |ports: usize| {
        let has_them = |_| {
            std::thread::sleep(Duration::from_millis(50));
            keeper.limen("status --json").json()["interfaces"].as_array().unwrap().len() == ports
        };
        (0..600).any(has_them)
    };
    assert!(has_ports(2));
    keeper.0.assert_reach(0, cloud(), 23, false);
    keeper.0.assert_reach(0, cloud(), 443, true);
    keeper.0.home.gateway.ip("link add late master lan type veth").unwrap();
    assert!(has_ports(3));
    keeper.limen("remove --all --keep").exits(3).says("stop it first");
    drop(daemon);

    keeper.lose_the_kernels();
    keeper.limen(&format!("remove -d {}", Home::mac(0))).exits(0).says("1 device");
    keeper.limen("restore").exits(0).says("no interface lacks");
    keeper.0.assert_reach(0, cloud(), 23, true);
}

#[test]
fn a_store_that_is_damaged_or_newer_is_kept_and_the_kernel_is_left_alone() {
    let Some(keeper) = Keeper::new() else { return };
    keeper.apply(0, WEB, "-i lan");
    let path = keeper.0.files.path("state/store");
    let stored = fs::read_to_string(&path).unwrap();
    for damaged in [stored.replacen('2', "3", 1), stored[..40].into()] {
        fs::write(&path, &damaged).unwrap();
        keeper.limen("restore").exits(3);
        keeper.limen(&format!("apply {} -i lan -d {}", example("camera.limen"), Home::mac(0))).exits(3);
        let remains = fs::read_to_string(format!("{path}.damaged")).or_else(|_| fs::read_to_string(&path));
        assert_eq!(remains.unwrap(), damaged);
        keeper.0.assert_reach(0, cloud(), 23, false);
        keeper.0.assert_reach(0, cloud(), 443, true);
    }
}
