//! Real runc and real systemd, to run programs under.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::*;

/// Waits for something that is sure to come unless there is a fault.
#[track_caller]
pub fn eventually<T>(what: impl Fn() -> String, mut attempt: impl FnMut() -> Option<T>) -> T {
    let end = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < end, "{}", what());
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns the command that runs a container in the foreground. It sees the machine's programs, loopback and these files.
pub fn container(files: &Files, seccomp: &str, command: &[String], no_new_privileges: bool) -> Command {
    let bundle = files.path("bundle");
    fs::create_dir_all(format!("{bundle}/root")).unwrap();
    let bind =
        |path: &str, how| json!({ "destination": path, "source": path, "type": "bind", "options": ["rbind", how] });
    let built = repository().join("target").display().to_string();
    let shown = ["/usr", "/etc", "/bin", "/lib", "/lib64", &built].into_iter().filter(|path| Path::new(path).exists());
    let own = [
        json!({ "destination": "/proc", "type": "proc" }),
        json!({ "destination": "/dev", "type": "tmpfs" }),
        bind(&files.path(""), "rw"),
    ];
    let capabilities = ["CAP_CHOWN", "CAP_SETUID", "CAP_SETGID", "CAP_DAC_OVERRIDE", "CAP_KILL"];
    let configuration = json!({
        "ociVersion": "1.0.2", "root": { "path": "root" },
        "mounts": shown.map(|path| bind(path, "ro")).chain(own).collect::<Vec<_>>(),
        "process": {
            "args": command, "cwd": files.path(""), "env": ["PATH=/usr/bin:/bin"], "user": { "uid": 0, "gid": 0 },
            "noNewPrivileges": no_new_privileges,
            "capabilities": { "bounding": capabilities, "effective": capabilities, "permitted": capabilities },
        },
        "linux": { "namespaces": [{ "type": "pid" }, { "type": "mount" }], "seccomp": serde_json::from_str::<Value>(seccomp).unwrap() },
    });
    fs::write(format!("{bundle}/config.json"), configuration.to_string()).unwrap();
    let name = format!("limen{}", Path::new(&files.path("")).file_name().unwrap().to_str().unwrap());
    let mut runc = Command::new("runc");
    runc.args(["--root", &files.path("runc"), "run", "--bundle", &bundle, "--pid-file", &files.path("pid"), &name])
        .stdin(Stdio::null());
    runc
}

/// A systemd of the test's own, with the units in `units` among some files.
pub struct Manager<'a> {
    files: &'a Files,
    process: Child,
    /// The first process of its namespaces.
    first: String,
    group: PathBuf,
}

impl<'a> Manager<'a> {
    pub fn start(files: &'a Files) -> Option<Self> {
        let mounts = fs::read_to_string("/proc/mounts").unwrap();
        let groups =
            mounts.lines().map(|line| line.split(' ').collect::<Vec<_>>()).find(|fields| fields[2] == "cgroup2");
        if !(have_root() && have_tools(&["systemctl", "unshare", "nsenter"]) && have("cgroup v2", groups.is_some())) {
            return None;
        }
        let own = fs::read_to_string("/proc/self/cgroup")
            .unwrap()
            .lines()
            .find_map(|line| Some(line.strip_prefix("0::/")?.to_owned()))?;
        let group =
            Path::new(groups?[1]).join(own).join(format!("limen{}", Path::new(&files.path("")).file_name()?.to_str()?));
        fs::create_dir(&group).unwrap();
        fs::create_dir_all(files.path("units")).unwrap();
        let enter = r#"echo $$ >"$0/cgroup.procs" && exec unshare --mount --pid --cgroup --fork --kill-child --mount-proc "$@""#;
        let mut command = Command::new("sh");
        command.args(["-c", enter]).arg(&group).arg(repository().join("tests/syscalls/manager")).arg(files.path(""));
        let log = fs::File::create(files.path("manager.log")).unwrap();
        let process = command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let failed = || fs::read_to_string(files.path("manager.log")).unwrap();
        let children = format!("/proc/{0}/task/{0}/children", process.id());
        let first = eventually(failed, || {
            Some(fs::read_to_string(&children).ok()?.trim().to_owned()).filter(|pid| !pid.is_empty())
        });
        let manager = Self { files, process, first, group };
        eventually(failed, || {
            Path::new(&format!("/proc/{}/root/run/manager/systemd/private", manager.first)).exists().then_some(())
        });
        Some(manager)
    }

    pub fn run(&self, command: &[&str]) -> Run {
        let mut inside = Command::new("nsenter");
        inside
            .args(["--target", &self.first, "--mount", "--pid", "--cgroup"])
            .args(command)
            .env("XDG_RUNTIME_DIR", "/run/manager");
        inside.output().unwrap().into()
    }

    #[track_caller]
    pub fn systemctl(&self, arguments: &[&str]) -> String {
        let ran = self.run(&[&["systemctl", "--user"], arguments].concat());
        let logs = ["manager.log", "output"].map(|name| fs::read_to_string(self.files.path(name)).unwrap_or_default());
        assert_eq!(ran.status, 0, "{arguments:?}: {}{}", ran.err, logs.concat());
        ran.out.trim().into()
    }

    /// Writes `app.service` and its drop-in, and starts it.
    #[track_caller]
    pub fn start_unit(&self, unit: &str, drop_in: &str) {
        let output =
            format!("StandardOutput=append:{}\nStandardError=inherit\nTimeoutSec=60", self.files.path("output"));
        self.files.write("units/app.service", format!("[Service]\n{output}\n{unit}\n"));
        fs::create_dir_all(self.files.path("units/app.service.d")).unwrap();
        self.files.write("units/app.service.d/override.conf", drop_in);
        self.systemctl(&["daemon-reload"]);
        self.systemctl(&["start", "app"]);
    }

    pub fn property(&self, name: &str) -> String {
        self.systemctl(&["show", "--value", "--property", name, "app"])
    }

    #[track_caller]
    pub fn stop_unit(&self) {
        self.systemctl(&["stop", "app"]);
        assert_eq!(self.property("Result"), "success", "{}", fs::read_to_string(self.files.path("output")).unwrap());
    }
}

impl Drop for Manager<'_> {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
        let remove = || {
            Command::new("find")
                .arg(&self.group)
                .args(["-depth", "-type", "d", "-delete"])
                .stderr(Stdio::null())
                .status()
        };
        eventually(|| "the manager's processes do not end".into(), || remove().unwrap().success().then_some(()));
    }
}
