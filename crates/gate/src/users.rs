//! Who is asking.

use std::process::{Command, Stdio};
use std::{env, fs};

/// The user behind this command: the one who ran `pkexec` or `sudo`, or else the one who logged in.
pub fn caller() -> u32 {
    let own = rustix::process::getuid();
    let told = ["PKEXEC_UID", "SUDO_UID"].into_iter().filter_map(|name| env::var(name).ok());
    let mut candidates = told.chain(fs::read_to_string("/proc/self/loginuid")).filter(|_| own.is_root());
    candidates.find_map(|text| text.trim().parse().ok().filter(|&id| id != u32::MAX)).unwrap_or(own.as_raw())
}

/// The name of a local user, and the number of any other. It asks no directory on the network, which could hang.
pub fn user_name(id: u32) -> String {
    let users = fs::read_to_string("/etc/passwd").unwrap_or_default();
    let number = id.to_string();
    let own = users.lines().find(|line| line.split(':').nth(2) == Some(&number));
    own.and_then(|line| line.split(':').next()).map_or(number, String::from)
}

/// A user's names and numbers, and those of the user's groups, from every source that the machine has.
pub struct Membership {
    pub user: Vec<String>,
    pub groups: Vec<String>,
}

impl Membership {
    pub fn of(id: u32) -> Self {
        // Only a NUL parts the names safely, since a group's can have a blank.
        let ask = |flags: &str| -> Vec<String> {
            let ran = Command::new("id").args([flags, "--", &id.to_string()]).stdin(Stdio::null()).output();
            let listed = ran.map(|ran| ran.stdout).unwrap_or_default();
            String::from_utf8_lossy(&listed).split_terminator('\0').map(String::from).collect()
        };
        Self { user: [ask("-zun"), vec![id.to_string()]].concat(), groups: [ask("-zGn"), ask("-zG")].concat() }
    }
}
