//! One run of QEMU, and the snapshot that spares most guests their boot.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use serde_json::{Value, json};

use super::{CHECKED, SLEEPING, TIMEOUT, has_alarm};
use crate::harness::{Files, LIMEN, repository};

const X86_64: (&str, &str) = ("qemu-system-x86_64", "-M q35,i8042=off");
const ARM64: (&str, &str) = ("qemu-system-aarch64", "-M virt -cpu cortex-a72");

/// Such a kernel's directory is from `scripts/guest-arm64`.
pub fn is_arm64(kernel: &Path) -> bool {
    kernel.join("system").exists()
}

/// It reads no further than the line's end.
pub fn line(stream: &UnixStream) -> Option<String> {
    BufReader::with_capacity(1, stream).lines().next()?.ok()
}

pub struct Machine {
    pub qemu: Child,
    pub shell: UnixStream,
    monitor: UnixStream,
}

impl Machine {
    /// The usual machine starts from a snapshot, and any other boots.
    pub fn start(kernel: &Path, files: &Files, kernel_arguments: &str, qemu_arguments: &[String]) -> Self {
        if is_full() || kernel_arguments != CHECKED || !qemu_arguments.is_empty() {
            return Self::spawn(kernel, files, kernel_arguments, qemu_arguments);
        }
        let incoming = ["-incoming".to_owned(), format!("exec:cat {}", snapshot(kernel))];
        let machine = Self::spawn(kernel, files, CHECKED, &incoming);
        // `init` is waiting to be told the time.
        writeln!(&machine.shell, "{}", SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()).unwrap();
        machine
    }

    fn spawn(kernel: &Path, files: &Files, kernel_arguments: &str, qemu_arguments: &[String]) -> Self {
        let [shell, monitor] = [".rig/shell", ".rig/monitor"].map(|name| files.path(name));
        let listeners = [&shell, &monitor].map(|path| {
            fs::remove_file(path).ok();
            UnixListener::bind(path).unwrap()
        });
        let (program, board) = if is_arm64(kernel) { ARM64 } else { X86_64 };
        let mut command = Command::new(program);
        command.args(board.split(' '));
        command.args("-smp 2 -m 768 -nodefaults -nic none -display none".split(' '));
        command.args("-no-reboot -device qemu-xhci,p2=8,p3=8 -device virtio-serial".split(' '));
        command.args(boot_arguments(kernel, kernel_arguments));
        command.args(["-serial", &format!("file:{}", files.path(".rig/console"))]);
        command.args(["-chardev", &format!("socket,id=shell,path={shell}"), "-device", "virtserialport,chardev=shell"]);
        command.args(["-qmp", &format!("unix:{monitor}")]).args(shares(kernel, files)).args(qemu_arguments);
        // The first accelerator counts, so a case can give its own. Processors that share a thread cost half as much.
        command.args(["-accel", if is_full() { "tcg" } else { "tcg,thread=single" }]);
        let complaints = File::create(files.path(".rig/qemu")).unwrap();
        let mut qemu = command.stdin(Stdio::null()).stderr(complaints).spawn().unwrap();
        let [shell, monitor] = listeners.map(|listener| {
            listener.set_nonblocking(true).unwrap();
            loop {
                if let Ok((stream, _)) = listener.accept() {
                    return stream;
                }
                assert!(qemu.try_wait().unwrap().is_none(), "{}", fs::read_to_string(files.path(".rig/qemu")).unwrap());
                thread::sleep(Duration::from_millis(10));
            }
        });
        writeln!(&monitor, r#"{{"execute": "qmp_capabilities"}}"#).unwrap();
        let failed = || panic!("QEMU did not start: {}", fs::read_to_string(files.path(".rig/qemu")).unwrap());
        while !line(&monitor).unwrap_or_else(failed).contains("\"return\"") {}
        Self { qemu, shell, monitor }
    }

    #[track_caller]
    pub fn qmp(&self, command: &str, arguments: Value) -> Value {
        writeln!(&self.monitor, "{}", json!({ "execute": command, "arguments": arguments })).unwrap();
        loop {
            let mut reply: Value = serde_json::from_str(&line(&self.monitor).expect("QEMU answers")).unwrap();
            assert!(reply.get("error").is_none(), "{command}: {reply}");
            if let Some(value) = reply.get_mut("return") {
                return value.take();
            }
        }
    }

    pub fn stop(&mut self) {
        self.qemu.kill().ok();
        self.qemu.wait().ok();
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The path of a kernel's snapshot, which is taken once. Its file has no name, and so ends with this process.
fn snapshot(kernel: &Path) -> String {
    static SNAPSHOTS: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());
    let mut snapshots = SNAPSHOTS.lock().unwrap_or_else(PoisonError::into_inner);
    path_of(snapshots.entry(kernel.to_owned()).or_insert_with(|| take_snapshot(kernel)))
}

fn path_of(file: &File) -> String {
    format!("/proc/{}/fd/{}", process::id(), file.as_raw_fd())
}

/// QEMU cannot save a guest that has mounted the host's files, so `init` stops just short of that.
fn take_snapshot(kernel: &Path) -> File {
    let (files, snapshot) = (Files::new(), tempfile::tempfile().unwrap());
    fs::create_dir(files.path(".rig")).unwrap();
    let machine = Machine::spawn(kernel, &files, &format!("{CHECKED} snapshot=1"), &[]);
    machine.shell.set_read_timeout(Some(TIMEOUT)).unwrap();
    let said = line(&machine.shell);
    let console = String::from_utf8_lossy(&fs::read(files.path(".rig/console")).unwrap()).into_owned();
    assert!(said.as_deref() == Some("waiting") && !has_alarm(&console), "the guest did not boot well:\n{console}");

    machine.qmp("migrate-set-parameters", json!({ "max-bandwidth": 1u64 << 40 }));
    machine.qmp("migrate", json!({ "uri": format!("exec:cat >{}", path_of(&snapshot)) }));
    loop {
        let progress = machine.qmp("query-migrate", json!({}));
        assert_ne!(progress["status"], "failed", "{progress}");
        if progress["status"] == "completed" {
            return snapshot;
        }
        thread::sleep(Duration::from_millis(50));
    }
}

/// Under `LIMEN_FULL` a guest takes no short cut: it boots, with random addresses, and a thread for each processor.
fn is_full() -> bool {
    env::var_os("LIMEN_FULL").is_some()
}

/// QEMU's arguments for the kernel that it starts.
fn boot_arguments(kernel: &Path, kernel_arguments: &str) -> [String; 6] {
    // `vmlinux` need not unpack itself. But QEMU loads it again over a guest that wakes from sleep.
    let is_unpacked = !is_full() && !kernel_arguments.contains(SLEEPING) && kernel.join("vmlinux").exists();
    let image = if is_unpacked { "vmlinux" } else { "vmlinuz" };
    // QEMU translates code anew for each address, so with random ones it would translate libc for each process.
    let addresses = if is_full() { "" } else { "norandmaps" };
    let console = if is_arm64(kernel) { "ttyAMA0" } else { "ttyS0" };
    let line = format!(
        "console={console} loglevel=5 panic=-1 no_timer_check cryptomgr.notests {addresses} {kernel_arguments}"
    );
    let path = |name| kernel.join(name).display().to_string();
    ["-kernel".into(), path(image), "-initrd".into(), path("initrd"), "-append".into(), line]
}

/// The guest finds its own build of this test program under this one's name.
fn programs_for_arm64(kernel: &Path) -> PathBuf {
    let programs = kernel.join("programs").canonicalize().unwrap();
    let link = programs.join("deps").join(env::current_exe().unwrap().file_name().unwrap());
    if !link.exists() {
        std::os::unix::fs::symlink("../guest", link).unwrap();
    }
    programs
}

/// QEMU's arguments for what the guest mounts, of which `init` is left a list.
fn shares(kernel: &Path, files: &Files) -> Vec<String> {
    let export = |tag: &str, path: &Path, options: &str| {
        let path = path.display();
        [
            "-virtfs".to_owned(),
            format!("local,mount_tag={tag},path={path},security_model=none,multidevs=remap{options}"),
        ]
    };
    let (repository, own) = (repository(), PathBuf::from(files.path("")));
    let (usr, programs) = (Path::new("/usr"), Path::new(LIMEN).parent().unwrap());
    let (guests_usr, guests_programs) = match is_arm64(kernel) {
        true => (kernel.join("system/usr"), programs_for_arm64(kernel)),
        false => (usr.into(), programs.into()),
    };
    let fixed = [
        ("usr", &*guests_usr, usr),
        ("kernel", kernel, Path::new("/rig/kernel")),
        ("repository", &repository, &repository),
        ("programs", &guests_programs, programs),
    ];
    let list = fixed.map(|(tag, _, inside)| format!("{tag} {} ro,cache=loose\n", inside.display())).concat();
    files.write(".rig/shares", format!("{list}own {} cache=mmap\n", own.display()));
    let writable = ["files", "own"].map(|tag| export(tag, &own, ""));
    fixed.map(|(tag, outside, _)| export(tag, outside, ",readonly=on")).into_iter().chain(writable).flatten().collect()
}
