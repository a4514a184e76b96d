//! Random commands and mishaps, with the traffic and `status` held to a simple model after each.
//!
//! Every device sends to every port throughout each step, so a packet that is denied both before and after a step shows
//! if it gets through in between. `LIMEN_SEED` and `LIMEN_STEPS` choose another run.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use limen_lab::{Home, Wire};

use crate::harness::*;
use crate::site::receiver::Inbox;
use crate::site::*;

const DEVICES: usize = 3;
const PORTS: [u16; 3] = [7001, 7002, 7003];
const NAMES: [&str; 2] = ["a", "b"];

type Ports = BTreeSet<u16>;
/// Each device and port between which a packet gets through.
type Traffic = BTreeSet<(usize, u16)>;
/// The policy that the settings give each device, if any.
type Settings = [Option<Ports>; DEVICES];

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    settings: Settings,
    applied: BTreeMap<(usize, &'static str), Ports>,
    quarantined: BTreeSet<usize>,
    is_closed: bool,
}

impl State {
    fn policies(&self, device: usize) -> Vec<&Ports> {
        let applied = self.applied.iter().filter(|(key, _)| key.0 == device).map(|(_, ports)| ports);
        self.settings[device].iter().chain(applied).collect()
    }

    fn traffic(&self) -> Traffic {
        let passes = |&(device, port): &(usize, u16)| {
            let policies = self.policies(device);
            !self.quarantined.contains(&device)
                && policies.iter().all(|ports| ports.contains(&port))
                && !(self.is_closed && policies.is_empty())
        };
        (0..DEVICES).flat_map(|device| PORTS.map(|port| (device, port))).filter(passes).collect()
    }

    /// What `limen devices` should call each that is not free.
    fn standings(&self) -> BTreeMap<String, &'static str> {
        let standing = |device| match () {
            () if self.quarantined.contains(&device) => Some((Home::mac(device), "quarantined")),
            () if !self.policies(device).is_empty() => Some((Home::mac(device), "confined")),
            () => None,
        };
        (0..DEVICES).filter_map(standing).collect()
    }
}

/// What is in force, and what a power cut would leave.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Model {
    live: State,
    stored: State,
}

#[derive(Clone, Debug)]
enum Step {
    Apply {
        device: usize,
        name: &'static str,
        ports: Ports,
        closed: Option<bool>,
    },
    Remove {
        device: usize,
        name: &'static str,
    },
    RemoveAll,
    Quarantine {
        device: usize,
        lift: bool,
    },
    WriteSettings(Settings),
    /// A typo in the settings, or in a policy that they name.
    BreakFile {
        is_settings: bool,
    },
    Reload,
    Kill,
    /// It is killed this many milliseconds after it was started, and then started again.
    KillWhileStarting(u64),
    Restart,
    PowerCut,
    FillOrFreeDisk,
    Tamper {
        device: usize,
        is_whole: bool,
    },
    FlapPort(usize),
    ReplacePort(usize),
    AddOrRemovePort,
    AddOrRemovePrefix,
    RenameBridgeAndBack,
}

impl Step {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let mut ports = || PORTS.into_iter().filter(|_| rng.bool()).collect::<Ports>();
        let (first, second, third) = (ports(), ports(), ports());
        let (device, name) = (rng.usize(..DEVICES), NAMES[rng.usize(..2)]);
        match rng.u8(..40) {
            0..=6 => Self::Apply {
                device,
                name,
                ports: first,
                closed: [None, None, Some(true), Some(false)][rng.usize(..4)],
            },
            7..=10 => Self::Remove { device, name },
            11 => Self::RemoveAll,
            12..=16 => Self::Quarantine { device, lift: rng.u8(..3) > 0 },
            17..=19 => {
                Self::WriteSettings([Some(first), rng.bool().then_some(second), (rng.u8(..4) == 0).then_some(third)])
            }
            20 => Self::BreakFile { is_settings: rng.bool() },
            21..=24 => Self::Reload,
            25 => Self::Kill,
            26 => Self::KillWhileStarting(rng.u64(..150)),
            27..=29 => Self::Restart,
            30 => Self::PowerCut,
            31 => Self::FillOrFreeDisk,
            32..=34 => Self::Tamper { device, is_whole: rng.bool() },
            35 => Self::FlapPort(device),
            36 => Self::ReplacePort(device),
            37 => Self::AddOrRemovePort,
            38 => Self::AddOrRemovePrefix,
            _ => Self::RenameBridgeAndBack,
        }
    }

    /// Whether it takes the filter off a port, which is then open until Limen has noticed.
    fn removes_the_filter(&self) -> bool {
        matches!(self, Self::PowerCut | Self::Tamper { .. } | Self::ReplacePort(_))
    }
}

fn allowing(ports: &Ports) -> String {
    ports.iter().map(|port| format!("allow if udp.dstport == {port}\n")).collect()
}

struct Lab {
    site: Site,
    disk: Disk,
    /// Closing one takes a grace period, so they last until their ports are replaced.
    wires: Arc<Vec<Wire>>,
    backend: &'static str,
    /// A full disk may or may not have room for a change, so more than one model can fit what has been seen.
    models: BTreeSet<Model>,
    /// What the files say. `None` while one has a typo.
    written: Option<Settings>,
    has_typo_in_settings: bool,
    /// The daemon has refused the files, and has not read good ones since.
    has_refused: bool,
    is_full: bool,
    /// The last change was answered with an error, since the disk had no room for it.
    has_failed_to_save: bool,
    has_extra_port: bool,
    has_extra_prefix: bool,
}

impl Lab {
    fn change(&mut self, status: i32, change: impl Fn(&mut State)) {
        assert!(status == 0 || (status == 3 && self.is_full), "exit status {status}");
        self.has_failed_to_save = status == 3;
        let mut models = BTreeSet::new();
        for mut model in std::mem::take(&mut self.models) {
            change(&mut model.live);
            if self.is_full {
                models.insert(model.clone());
            }
            models.insert(Model { stored: model.live.clone(), ..model });
        }
        self.models = models;
    }

    fn command(&mut self, arguments: &[&str], change: impl Fn(&mut State)) {
        let run = self.site.limen(arguments);
        let is_moot = ["no such policy", "is not known"].iter().any(|cause| run.err.contains(cause));
        if run.status != 2 || !is_moot {
            assert!(run.status == 0 || run.err.contains("No space left"), "{run:?}");
            return self.change(run.status, change);
        }
        self.models.retain(|model| {
            let mut changed = model.live.clone();
            change(&mut changed);
            changed == model.live
        });
    }

    fn take_up_files(&mut self, status: i32) {
        self.has_refused = self.written.is_none();
        let written = self.written.clone();
        self.change(status, |state| state.settings = written.clone().unwrap_or(state.settings.clone()));
    }

    fn start(&mut self) {
        self.site.restart();
        self.take_up_files(0);
    }

    fn write_settings(&mut self, settings: Settings) {
        let mut text = format!("backend = '{}'\n", self.backend);
        for (device, ports) in settings.iter().enumerate() {
            let Some(ports) = ports else { continue };
            self.site.files.write(&format!("{device}.limen"), policy(&allowing(ports)));
            text += &binding(device, &format!("policy = '{device}.limen'"));
        }
        self.site.configure(&text);
        self.written = Some(settings);
        self.has_typo_in_settings = false;
    }

    /// `limen status` has a daemon look at once. With none, it is for the administrator to run `limen restore`.
    fn let_limen_notice(&mut self) {
        if self.site.daemon.is_some() {
            self.site.limen(&["status"]);
        } else {
            self.command(&["restore"], |_| ());
        }
    }

    fn ip(&mut self, commands: &str) {
        self.site.home.gateway.ip(commands).unwrap();
        self.let_limen_notice();
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Apply { device, name, ports, closed } => {
                let file = self.site.files.write("applied.limen", policy(&allowing(&ports)));
                let mac = Home::mac(device);
                let mut arguments = vec!["apply", &file, "-i", "lan", "-d", &mac, "--name", name];
                arguments.extend(closed.map(|closed| if closed { "--closed" } else { "--open" }));
                self.command(&arguments, |state| {
                    state.applied.insert((device, name), ports.clone());
                    state.is_closed = closed.unwrap_or(state.is_closed);
                });
            }
            Step::Remove { device, name } => {
                self.command(&["remove", "-d", &Home::mac(device), "--name", name], |state| {
                    drop(state.applied.remove(&(device, name)))
                });
            }
            // With no daemon, that would lift the daemon's own policies too.
            Step::RemoveAll if self.site.daemon.is_none() => {}
            Step::RemoveAll => self.command(&["remove", "--all"], |state| {
                state.applied.clear();
                state.is_closed = false;
            }),
            Step::Quarantine { device, lift: true } => {
                self.command(&["quarantine", "--lift", &Home::mac(device)], |state| {
                    _ = state.quarantined.remove(&device)
                });
            }
            Step::Quarantine { device, lift: false } => {
                self.command(&["quarantine", &Home::mac(device)], |state| _ = state.quarantined.insert(device));
            }
            Step::WriteSettings(settings) => self.write_settings(settings),
            Step::BreakFile { is_settings } => {
                let path = self.site.files.path(if is_settings { "limen.toml" } else { "0.limen" });
                fs::write(&path, fs::read_to_string(&path).unwrap() + "oops\n").unwrap();
                self.written = None;
                self.has_typo_in_settings |= is_settings;
            }
            Step::Reload if self.site.daemon.is_none() => drop(self.site.limen(&["reload"]).exits(3)),
            Step::Reload if self.written.is_none() => {
                self.site.limen(&["reload"]).exits(2).says("oops");
                self.has_refused = true;
            }
            Step::Reload => {
                let status = self.site.limen(&["reload"]).status;
                self.take_up_files(status);
            }
            Step::Kill => self.site.daemon = None,
            Step::KillWhileStarting(milliseconds) => {
                self.site.launch();
                thread::sleep(Duration::from_millis(milliseconds));
                self.start();
            }
            Step::Restart => self.start(),
            Step::PowerCut => {
                self.site.cut_power();
                self.wires = open_wires(&self.site);
                self.has_extra_prefix = false;
                self.models =
                    self.models.iter().map(|model| Model { live: model.stored.clone(), ..model.clone() }).collect();
                self.start();
            }
            Step::FillOrFreeDisk => {
                if self.is_full {
                    self.disk.free()
                } else {
                    self.disk.fill()
                }
                self.is_full = !self.is_full;
                self.command(&["restore"], |_| ());
            }
            Step::Tamper { device, is_whole } => {
                self.site.tamper(self.backend, device, is_whole);
                self.let_limen_notice();
            }
            Step::FlapPort(device) => self.ip(&format!("link set lan{device} down\nlink set lan{device} up")),
            Step::ReplacePort(device) => {
                self.site.home.plug_in_again(device).unwrap();
                self.wires = open_wires(&self.site);
                self.let_limen_notice();
            }
            Step::AddOrRemovePort => {
                self.has_extra_port = !self.has_extra_port;
                self.ip(if self.has_extra_port { "link add extra master lan type veth" } else { "link del extra" });
            }
            Step::AddOrRemovePrefix => {
                self.has_extra_prefix = !self.has_extra_prefix;
                self.ip(&format!(
                    "address {} 192.168.99.1/24 dev lan",
                    if self.has_extra_prefix { "add" } else { "del" }
                ));
            }
            Step::RenameBridgeAndBack => {
                self.ip("link set lan name other");
                self.ip("link set other name lan");
            }
        }
    }

    fn allowed(&self) -> Traffic {
        self.models.iter().flat_map(|model| model.live.traffic()).collect()
    }

    fn received(&self, inbox: &Inbox) -> Traffic {
        inbox.take(&self.site.home).into_iter().map(|(port, payload)| (usize::from(payload[0]), port)).collect()
    }

    /// Takes a step under traffic, and gives what got through meanwhile.
    fn take_under_traffic(&mut self, step: Step, inbox: &Inbox) -> Traffic {
        let (wires, is_over) = (self.wires.clone(), AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                for _ in (0..200_000).take_while(|_| !is_over.load(Ordering::Relaxed)) {
                    send_everything(&wires);
                    thread::sleep(Duration::from_millis(1));
                }
            });
            let _stop = Stop(&is_over);
            self.take(step);
        });
        self.received(inbox)
    }

    fn check(&mut self, inbox: &Inbox, waits_for_a_port: bool) {
        // A bridge takes a moment to forward on a port that has just come up.
        let mut traffic = Traffic::new();
        for _ in 0..if waits_for_a_port { 200 } else { 1 } {
            send_everything(&self.wires);
            traffic.extend(self.received(inbox));
            if !waits_for_a_port || self.allowed().is_subset(&traffic) {
                break;
            }
            thread::sleep(Duration::from_millis(10));
        }
        let status = self.site.limen(&["status", "--json"]);
        let listed = if self.site.daemon.is_some() {
            status.json()["manager"]["devices"].as_array().unwrap().clone()
        } else {
            self.site.devices()
        };
        let shown = listed.iter().filter(|device| device["state"] != "free");
        let shown: BTreeMap<_, _> = shown
            .map(|device| (device["device"].as_str().unwrap().to_owned(), device["state"].as_str().unwrap()))
            .collect();
        let candidates = self.models.clone();
        self.models.retain(|model| model.live.traffic() == traffic && model.live.standings() == shown);
        assert!(!self.models.is_empty(), "{traffic:?} and {shown:?} fit none of {candidates:?}\n{}", status.err);
        assert!(listed.iter().all(|device| device["in_force"] == true), "{listed:?}");
        let in_kernel: BTreeSet<_> = status.json()["devices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|device| device["device"].as_str().unwrap().to_owned())
            .collect();
        assert!(in_kernel.iter().eq(shown.keys()), "{in_kernel:?}");

        let is_refused = self.has_typo_in_settings || (self.has_refused && self.site.daemon.is_some());
        if is_refused || self.has_failed_to_save {
            status.exits(1);
        } else if !self.is_full {
            status.exits(0);
        }
    }
}

fn open_wires(site: &Site) -> Arc<Vec<Wire>> {
    Arc::new(site.home.devices.iter().map(|device| Wire::open(device, "eth0").unwrap()).collect())
}

/// A port that is down refuses frames, which is no failure.
fn send_everything(wires: &[Wire]) {
    for (device, wire) in wires.iter().enumerate() {
        let _ = wire.send(&PORTS.map(|port| datagram(end(device), port, &[device as u8])));
    }
}

/// Prints the last steps if the test fails.
struct History(Vec<Step>);

impl Drop for History {
    fn drop(&mut self) {
        for (number, step) in
            self.0.iter().enumerate().skip(self.0.len().saturating_sub(12)).filter(|_| thread::panicking())
        {
            let _ = writeln!(std::io::stderr(), "step {number}: {step:?}");
        }
    }
}

fn run(backend: &'static str) {
    if !have_lab() {
        return;
    }
    let number = |name| env::var(name).ok().map(|text| text.parse::<usize>().unwrap());
    let steps = number("LIMEN_STEPS").unwrap_or(count(200, 10_000));
    let mut rng = fastrand::Rng::with_seed(number("LIMEN_SEED").unwrap_or(16) as u64);
    let site = Site::new(DEVICES);
    let mut lab = Lab {
        disk: Disk::mount(&site),
        wires: open_wires(&site),
        site,
        backend,
        models: [Model::default()].into(),
        written: None,
        has_typo_in_settings: false,
        has_refused: false,
        is_full: false,
        has_failed_to_save: false,
        has_extra_port: false,
        has_extra_prefix: false,
    };
    lab.write_settings([Some([7001].into()), None, None]);
    lab.start();
    let inbox = Inbox::open(&lab.site.home, PORTS);
    let mut history = History(Vec::new());
    for _ in 0..steps {
        let step = Step::random(&mut rng);
        history.0.push(step.clone());
        let before = lab.allowed();
        let meanwhile = lab.take_under_traffic(step.clone(), &inbox);
        let excused = before.union(&lab.allowed()).copied().collect();
        let leaked: Vec<_> = meanwhile.difference(&excused).collect();
        assert!(leaked.is_empty() || step.removes_the_filter(), "{leaked:?} got through in between");
        lab.check(&inbox, matches!(step, Step::FlapPort(_) | Step::ReplacePort(_) | Step::PowerCut));
    }
    let _ = writeln!(std::io::stderr(), "{backend}: {steps} steps agree with the model");
}

#[test]
fn random_steps_agree_with_the_model_under_bpf() {
    run("bpf");
}

#[test]
fn random_steps_agree_with_the_model_under_nftables() {
    run("nftables");
}
