//! Runs the manual's commands, in the order of each page.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use limen_lab::{Daemon, Home, dns};

use crate::harness::*;
use crate::maker::mud;
use crate::manual::pages;
use crate::rig::{Transport, in_guest_with};
use crate::site::{Site, have_lab, until, url};

/// These load modules, or change what the machine lets in.
const IN_A_GUEST: [&str; 5] =
    ["docs/enforcing.md", "docs/dma.md", "guides/storage.md", "guides/dock.md", "guides/laptop.md"];
/// These install. The suite for packaging does as they do.
const INSTALLING: [&str; 6] = ["scripts/", "sudo systemctl ", "cargo ", "sudo apt ", "sudo install ", "sudo mokutil "];

fn commands(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let lines = text.split("```sh\n").skip(1).flat_map(|rest| rest.lines().take_while(|line| *line != "```"));
    let wanted = lines.filter(|line| !line.is_empty() && !INSTALLING.iter().any(|start| line.starts_with(start)));
    let adapt = |line: &str| {
        let line = line.replace("sudo ", "").replace("/usr/share/limen/", "").replace("--for 30m", "--for 2s");
        line.replace("limen watch", "timeout 1 limen watch").replace("/mnt/stick/", "")
    };
    wanted.map(adapt).collect()
}

fn is_for_a_guest(page: &Path) -> bool {
    IN_A_GUEST.iter().any(|ending| page.ends_with(ending))
}

#[track_caller]
fn assert_went_well(command: &str, run: Run) {
    let may_say_no = ["limen diff", "limen audit"].iter().any(|verb| command.starts_with(verb));
    let is_fine =
        run.status == 0 || (run.status == 1 && may_say_no) || (run.status == 124 && command.contains("watch"));
    assert!(is_fine, "{command}: {run:?}");
}

/// The files that the pages speak of.
fn furnish(files: &Files) {
    let script = "cp -r \"$0\"/examples \"$0\"/policies . && cp examples/thermostat.json camera.json && cp camera.json plug.json
        sed s/5684/5685/ camera.json >camera-2.json; cp policies/peripherals/read-only-storage.limen mine.limen
        for name in camera monday tuesday wednesday in; do cp examples/thermostat.pcap $name.pcap; done
        cp policies/peripherals/malformed-nfc.limen rules.limen; echo '> 20 00 01 01' >capture.pcapng; cp /bin/true app";
    tool("sh", &["-ec", &format!("cd {}; {script}", files.path("")), repository().to_str().unwrap()]);
}

/// The home that the pages on a device's life speak of, with a camera that is ready.
fn settle(site: &mut Site) {
    site.start("learn-for = '1s'\ntrial-for = '1s'");
    for (device, name) in ["camera", "printer", "laptop", "tv"].into_iter().enumerate() {
        site.look_up_the_cloud(device);
        site.await_device(device, "addresses", "192.168.77");
        site.limen(&["name", &Home::mac(device), name]).exits(0);
    }
    until("the camera is ready, and that is stored", || {
        site.look_up_the_cloud(0);
        fs::metadata(site.files.path("state/learning/02000000770a.json")).ok()?;
        (site.devices()[0]["stage"] == "ready").then_some(())
    });
}

#[test]
fn the_commands_for_networks_programs_and_files_work() {
    if !have_lab() || !have_tools(&["tcpdump"]) {
        return;
    }
    let mut ran = 0;
    for page in pages().iter().filter(|page| !is_for_a_guest(page) && !commands(page).is_empty()) {
        let has_camera = commands(page).iter().any(|command| command.split(' ').any(|word| word == "camera"));
        let mut site = Site::new(if has_camera { 4 } else { 1 });
        furnish(&site.files);
        site.configure("");
        site.publish("camera", &mud(&[7001]), None);
        for (from, to) in [
            ("signer.pem", "signer.pem"),
            ("signer.key", "signer.key"),
            ("root.pem", "root.pem"),
            ("root.pem", "issuer.pem"),
        ] {
            fs::copy(site.authority.0.path(from), site.files.path(to)).unwrap();
        }
        fs::copy(repository().join("tests/samples/descriptors/lsusb.txt"), site.files.path("device")).unwrap();
        let launcher = site.files.write("limen", format!("#!/bin/sh\nexec {LIMEN} \"$@\""));
        fs::set_permissions(launcher, fs::Permissions::from_mode(0o755)).unwrap();
        if has_camera {
            settle(&mut site);
        }
        for command in commands(page) {
            let command = command.replace("192.168.1.23", "192.168.77.10");
            let command = command.replace("br-lan", "lan").replace("02:00:00:00:00:0a", &Home::mac(0));
            let command = command.replace("/sys/bus/usb/devices/1-2", "device").replace("--attached", "device");
            let command = command.replace("app.limen other.bpf", "app.limen app.bpf");
            let exec = if command.starts_with("limen serve") { "exec" } else { "" };
            let script = format!("cd {}; PATH=$PWD:$PATH; {exec} {command}", site.files.path(""));
            let mut shell = site.command("sh");
            shell.args(["-c", &script]);
            if command.starts_with("limen serve") && has_camera {
                site.daemon = None;
                site.daemon = Some(Daemon(shell.spawn().unwrap()));
                until("the camera is ready", || {
                    site.look_up_the_cloud(0);
                    let is_running = site.limen(&["suggestions"]).status == 0;
                    (is_running && site.devices()[0]["stage"] == "ready").then_some(())
                });
                continue;
            } else if command.starts_with("limen suggestions") {
                until("the camera lacks a name", || {
                    let _ = site.home.devices[0].run(|| dns::resolve(Home::GATEWAY, "firmware.example.com", dns::A));
                    site.limen(&["suggestions"]).out.contains("firmware").then_some(())
                });
            } else if command.starts_with("limen serve") {
                site.daemon = Some(Daemon(shell.spawn().unwrap()));
                until("it serves", || fs::metadata(site.files.path("run/control")).ok());
                site.announce(0, &url("camera"));
                site.await_device(0, "awaits", "not signed");
                continue;
            }
            let run = std::thread::scope(|scope| {
                let running = scope.spawn(|| shell.output().unwrap());
                while command.contains("--for") && !has_camera && !running.is_finished() {
                    site.connect(0, crate::site::CLOUD, 7001);
                    std::thread::sleep(std::time::Duration::from_millis(100));
                }
                running.join().unwrap()
            });
            assert_went_well(&command, run.into());
            ran += 1;
        }
    }
    assert!(ran > 40, "{ran}");
}

#[test]
fn the_commands_for_peripherals_and_dma_work() {
    let machine = "-accel tcg,thread=single -device intel-iommu,aw-bits=48 -device e1000,romfile=";
    in_guest_with("intel_iommu=on", &machine.split(' ').collect::<Vec<_>>(), |guest| {
        furnish(&guest.files);
        guest.ok("modprobe e1000");
        guest.plug("usb-kbd,port=2,serial=keys");
        guest.plug_drive("stick", Transport::BulkOnly);
        guest.disk("stick");
        for command in pages().iter().filter(|page| is_for_a_guest(page)).flat_map(|page| commands(page)) {
            assert_went_well(&command, guest.sh(&command));
        }
    });
}
