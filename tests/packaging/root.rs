//! A copy of the Debian guest's files, in which packages are installed at the host's speed. It loads nothing.

use std::process::Command;

use crate::harness::*;

pub struct Root {
    files: Files,
}

impl Root {
    /// With Limen's packages in `/packages`, and not installed.
    pub fn new() -> Self {
        let cache = tool(repository().join("scripts/guest-system").to_str().unwrap(), &["debian"]);
        let root = Self { files: Files::new() };
        tool("cp", &["-a", &format!("{}/root", cache.trim()), &root.path("")]);
        crate::packages::build(&root.path("packages"), "1.0");
        root
    }

    pub fn path(&self, inside: &str) -> String {
        self.files.path(&format!("root/{inside}"))
    }

    pub fn write(&self, inside: &str, content: &str) {
        std::fs::write(self.path(inside), content).unwrap();
    }

    /// Runs a script with `sh -e`. `$kernel` is the release of the guest's kernel.
    pub fn sh(&self, script: &str) -> Run {
        let mut command = Command::new("unshare");
        command.args(["--mount", "--net", "--pid", "--fork", "--mount-proc", "--root", &self.path("")]);
        command.args(["sh", "-ec", &format!("kernel=$(ls /lib/modules)\n{script}")]).env_clear();
        command.envs([("PATH", "/usr/sbin:/usr/bin"), ("DEBIAN_FRONTEND", "noninteractive")]);
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        self.sh(script).exits(0).out.trim().to_owned()
    }
}
