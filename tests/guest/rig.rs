//! Debian's own kernels in QEMU, with two processors and no network.
//!
//! A guest has the host's `/usr` and this repository, read-only, and `limen` on its path. Scripts run as root in
//! the directory of [`Guest::files`], which has the same path on both sides. That directory, `/etc/limen` and
//! `/var/lib/limen` last through a reboot. There is no udev, so a case loads any driver but the usual ones itself.
//!
//! Each case has a QEMU and a directory of its own, so it sees nothing of any other. With [`in_guest`] it starts from
//! a snapshot of a guest that has just booted. Arguments of its own cost it a boot.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

#[path = "machine.rs"]
mod machine;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};

use self::machine::{Machine, is_arm64, line};
use crate::harness::{Files, LIMEN, Run, count, have_tools, repository, tool};

const SERIES: [&str; 3] = ["6.1", "6.12", "newest"];
const USUAL_DRIVERS: &str = include_str!("drivers");
const TIMEOUT: Duration = Duration::from_secs(180);
const ALARMS: [&str; 6] = ["WARNING:", "BUG", "Oops", "Call Trace", "Kernel panic", "rcu: INFO"];
/// Freed memory is poisoned and checked, so that a use of it shows.
pub const CHECKED: &str = "slub_debug=ZP,kmalloc-*";
/// The kernel argument of a guest that will call [`Guest::after_sleep`].
pub const SLEEPING: &str = "mem_sleep_default=deep";

/// Runs a case in a fresh guest: on the first kernel, on all under `LIMEN_FULL`, or on that of `LIMEN_KERNEL`.
pub fn in_guest(case: impl Fn(&mut Guest)) {
    in_guest_with(CHECKED, &[], case);
}

pub fn in_guest_with(kernel_arguments: &str, qemu_arguments: &[&str], case: impl Fn(&mut Guest)) {
    let chosen = env::var("LIMEN_KERNEL").ok();
    let series = chosen.as_deref().map_or(SERIES[..count(1, SERIES.len())].to_vec(), |series| vec![series]);
    in_guests_of(&series, kernel_arguments, qemu_arguments, case);
}

/// For a case that only some kernels can run.
pub fn in_guests_of(series: &[&str], kernel_arguments: &str, qemu_arguments: &[&str], case: impl Fn(&mut Guest)) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if !have_tools(&["qemu-system-x86_64", "apt-get", "make"]) {
        return;
    }
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for series in series {
        println!("on Linux {series}");
        let mut guest = Guest::new(series, kernel_arguments, qemu_arguments);
        case(&mut guest);
        guest.assert_calm();
    }
}

/// Runs `scripts/guest-kernel` once for each series, as it takes seconds even with nothing to do.
fn prepare_kernel(series: &str) -> PathBuf {
    static PREPARED: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let (script, argument) = series.strip_suffix("-arm64").map_or(("kernel", series), |series| ("arm64", series));
    let script = repository().join(format!("scripts/guest-{script}"));
    let prepare = || PathBuf::from(tool(script.to_str().unwrap(), &[argument]).trim());
    let mut prepared = PREPARED.lock().unwrap_or_else(PoisonError::into_inner);
    prepared.entry(series.to_owned()).or_insert_with(prepare).clone()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    BulkOnly,
    Uas,
}

pub struct Guest {
    machine: Machine,
    pub files: Files,
    /// How long one script may take.
    pub patience: Duration,
    kernel: PathBuf,
    qemu_arguments: Vec<String>,
    scripts: Cell<u32>,
}

impl Guest {
    /// A case has [`in_guest`] call this.
    pub fn new(series: &str, kernel_arguments: &str, qemu_arguments: &[&str]) -> Self {
        Self::of(prepare_kernel(series), Files::new(), kernel_arguments, qemu_arguments)
    }

    /// `kernel` is a directory with `vmlinuz` and `initrd`, which must come to answer as `init` does.
    pub fn of(kernel: PathBuf, files: Files, kernel_arguments: &str, qemu_arguments: &[&str]) -> Self {
        fs::create_dir_all(files.path(".rig/bin")).unwrap();
        fs::set_permissions(files.path(""), fs::Permissions::from_mode(0o755)).unwrap();
        symlink(LIMEN, files.path(".rig/bin/limen")).unwrap();
        fs::copy("/etc/ld.so.cache", files.path(".rig/ld.so.cache")).unwrap();
        let qemu_arguments: Vec<_> = qemu_arguments.iter().map(|&argument| argument.to_owned()).collect();
        let machine = Machine::start(&kernel, &files, kernel_arguments, &qemu_arguments);
        let guest = Self { machine, files, patience: TIMEOUT, kernel, qemu_arguments, scripts: Cell::new(0) };
        guest.finish_booting();
        guest
    }

    fn finish_booting(&self) {
        assert_eq!(self.answer("booting"), "ready");
        let drivers = USUAL_DRIVERS.trim();
        self.ok(&format!("modprobe -a {drivers}; echo 0 >/sys/module/usb_storage/parameters/delay_use"));
    }

    /// Cuts the power, and starts again with these kernel arguments and nothing plugged in.
    pub fn reboot(&mut self, kernel_arguments: &str) {
        self.assert_calm();
        self.restart(kernel_arguments);
    }

    /// Suspends to memory, wakes, and gives the first line that a script for busybox then prints. The host's
    /// files do not outlast sleep, so it ends as [`Self::reboot`] does.
    pub fn after_sleep(&mut self, script: &str) -> String {
        assert!(self.ok("cat /proc/cmdline").contains(SLEEPING), "a guest wakes only if it was booted with {SLEEPING}");
        let sleep =
            "echo deep >/sys/power/mem_sleep; echo +5 >/sys/class/rtc/rtc0/wakealarm; echo mem >/sys/power/state";
        self.files.write("sleep", format!("cd /; sleep 1; {sleep}; echo \"awake: $({script})\" >/dev/ttyS0"));
        self.ok("cp sleep /run/; PATH= /rig/bin/busybox sh -e /run/sleep >/dev/null 2>&1 &");
        let start = Instant::now();
        let said = loop {
            thread::sleep(Duration::from_millis(200));
            if let Some((said, _)) =
                self.read(".rig/console").split("awake: ").nth(1).and_then(|rest| rest.split_once('\n'))
            {
                break said.trim().to_owned();
            }
            assert!(start.elapsed() < self.patience, "the guest did not wake");
        };
        self.assert_no_alarm();
        self.restart(CHECKED);
        said
    }

    fn restart(&mut self, kernel_arguments: &str) {
        self.machine.stop();
        self.machine = Machine::start(&self.kernel, &self.files, kernel_arguments, &self.qemu_arguments);
        self.finish_booting();
    }

    /// Runs a script with `sh -e`. What it starts with `&` goes on running.
    #[track_caller]
    pub fn sh(&self, script: &str) -> Run {
        let name = format!(".rig/{}", self.scripts.replace(self.scripts.get() + 1));
        let path = self.files.write(&name, format!("cd {}\n{script}\n", self.files.path("")));
        writeln!(&self.machine.shell, "{path}").unwrap();
        let status = self.answer(script).parse().unwrap();
        Run { status, out: self.read(&format!("{name}.out")), err: self.read(&format!("{name}.err")) }
    }

    /// The output of a script that must succeed, trimmed.
    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        self.sh(script).exits(0).out.trim().to_owned()
    }

    /// Runs a script again and again until it succeeds.
    #[track_caller]
    pub fn until(&self, script: &str) -> String {
        let start = Instant::now();
        loop {
            let run = self.sh(script);
            if run.status == 0 {
                return run.out.trim().to_owned();
            }
            assert!(start.elapsed().as_secs() < 60, "`{script}` never succeeded:\n{}{}", run.out, run.err);
            thread::sleep(Duration::from_millis(100));
        }
    }

    /// A file of [`Self::files`], as text.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.files.path(name)).unwrap()).into_owned()
    }

    /// Builds `tests/guest/tools/NAME.c`, and puts it on the guest's path.
    pub fn build(&self, name: &str) {
        let source = repository().join(format!("tests/guest/tools/{name}.c"));
        let program = self.files.path(&format!(".rig/bin/{name}"));
        let include = format!("-I{}/kernel/include", repository().display());
        let cc = if is_arm64(&self.kernel) { "aarch64-linux-gnu-gcc" } else { "cc" };
        tool(cc, &["-O1", "-Wall", "-Werror", "-D_GNU_SOURCE", &include, "-o", &program, source.to_str().unwrap()]);
    }

    /// Puts a shell script on the guest's path.
    pub fn command(&self, name: &str, script: &str) {
        let path = self.files.write(&format!(".rig/bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[track_caller]
    pub fn qmp(&self, command: &str, arguments: Value) -> Value {
        self.machine.qmp(command, arguments)
    }

    /// What QEMU has used of the host's processors, in all its threads.
    pub fn processor_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.machine.qemu.id())).unwrap();
        let ticks = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2);
        ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    }

    /// A device as `-device` takes it, such as `usb-kbd,id=keyboard`. It does not wait for the guest.
    #[track_caller]
    pub fn plug(&self, device: &str) {
        self.human(&format!("device_add {device}"));
    }

    #[track_caller]
    pub fn unplug(&self, id: &str) {
        self.qmp("device_del", json!({ "id": id }));
    }

    /// A drive whose medium is the file `ID.img` of [`Self::files`], made of 8 MiB of noise if there is none.
    /// Its serial number is its id.
    pub fn plug_drive(&self, id: &str, transport: Transport) {
        self.plug_drive_with_switch(id, transport, false);
    }

    pub fn plug_drive_with_switch(&self, id: &str, transport: Transport, is_protected: bool) {
        let (image, node) = (format!("{id}.img"), format!("medium{}", fastrand::u32(..)));
        if !Path::new(&self.files.path(&image)).exists() {
            self.files.write(&image, std::iter::repeat_with(|| fastrand::u8(..)).take(8 << 20).collect::<Vec<_>>());
        }
        let path = self.files.path(&image);
        let file = json!({
            "driver": "file", "node-name": node, "filename": path, "locking": "off", "read-only": is_protected,
        });
        self.qmp("blockdev-add", file);
        if transport == Transport::BulkOnly {
            return self.plug(&format!("usb-storage,id={id},serial={id},drive={node}"));
        }
        self.plug(&format!("usb-uas,id={id},serial={id}"));
        self.plug(&format!("scsi-hd,bus={id}.0,scsi-id=0,lun=0,drive={node}"));
        self.qmp("qom-set", json!({ "path": id, "property": "attached", "value": true }));
    }

    /// Waits for the USB device with this serial number, and gives its directory in sysfs.
    #[track_caller]
    pub fn usb_device(&self, serial: &str) -> String {
        self.until(&format!("grep -lx {serial} /sys/bus/usb/devices/*/serial")).replace("/serial", "")
    }

    /// Waits for a drive's disk, and gives its node.
    #[track_caller]
    pub fn disk(&self, id: &str) -> String {
        let device = self.usb_device(id);
        self.until(&format!("disk=/dev/$(ls {device}/*/host*/target*/*/block); head -c1 $disk >/dev/null; echo $disk"))
    }

    /// Presses and releases keys of a `usb-kbd`, by QEMU's names for them, with a pause after each.
    pub fn type_keys(&self, keys: &[&str], pause: Duration) {
        for key in keys {
            let event =
                |down| json!({ "type": "key", "data": { "down": down, "key": { "type": "qcode", "data": key } } });
            self.qmp("input-send-event", json!({ "events": [event(true), event(false)] }));
            thread::sleep(pause);
        }
    }

    #[track_caller]
    fn human(&self, command: &str) {
        assert_eq!(self.qmp("human-monitor-command", json!({ "command-line": command })), "", "{command}");
    }

    #[track_caller]
    fn answer(&self, to: &str) -> String {
        self.machine.shell.set_read_timeout(Some(self.patience)).unwrap();
        line(&self.machine.shell).unwrap_or_else(|| panic!("the guest did not come back from: {to}"))
    }

    pub fn assert_calm(&self) {
        self.ok("true");
        self.assert_no_alarm();
        self.assert_lockdep_is_on();
    }

    /// Lockdep turns itself off at its first report, and also when its tables are full.
    fn assert_lockdep_is_on(&self) {
        if self.kernel.to_string_lossy().ends_with("-lockdep") {
            assert_eq!(self.ok("sed -n 's/^ *debug_locks: *//p' /proc/lockdep_stats"), "1", "lockdep has stopped");
        }
    }

    fn assert_no_alarm(&self) {
        assert!(!has_alarm(&self.read(".rig/console")), "the kernel complained");
    }
}

fn has_alarm(console: &str) -> bool {
    ALARMS.iter().any(|alarm| console.contains(alarm))
}

impl Drop for Guest {
    fn drop(&mut self) {
        if thread::panicking() {
            println!("The guest's console:\n{}{}", self.read(".rig/console"), self.read(".rig/qemu"));
        }
    }
}
