//! Has `modprobe` load the modules.

use std::path::Path;
use std::process::Command;

use limen_policy::Kinds;

use super::Error;
use crate::Kind;

const MODULES: [(Kind, &str); 6] = [
    (Kind::Usb, "limen_usb"),
    (Kind::Scsi, "limen_scsi"),
    (Kind::Open, "limen_open"),
    (Kind::Hci, "limen_bluetooth"),
    (Kind::L2cap, "limen_bluetooth"),
    (Kind::Nci, "limen_nfc"),
];

pub fn modules(kinds: Kinds) -> Result<(), Error> {
    modprobe("limen")?;
    for (kind, module) in MODULES {
        if kinds & kind.bit() != 0 {
            modprobe(module)?;
        }
    }
    Ok(())
}

/// Loads one of Limen's modules, unless it is loaded.
pub fn modprobe(module: &str) -> Result<(), Error> {
    if Path::new("/sys/module").join(module).exists() {
        return Ok(());
    }
    let program = ["/sbin/modprobe", "/usr/sbin/modprobe"].into_iter().find(|path| Path::new(path).exists());
    let (message, remedy) = match Command::new(program.unwrap_or("modprobe")).arg(module).env("LC_ALL", "C").output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => {
            let message = String::from_utf8_lossy(&output.stderr).trim().lines().collect::<Vec<_>>().join("; ");
            let remedy = remedy(&message);
            (message, remedy)
        }
        Err(error) => (format!("cannot run modprobe: {error}"), "install kmod"),
    };
    Err(Error::Machine { problem: format!("cannot load the module {module}: {message}"), remedy })
}

fn remedy(message: &str) -> &'static str {
    if message.contains("Key was rejected") || message.contains("Required key") {
        "Secure Boot takes only signed modules: sign Limen's, and enrol the key with `mokutil --import`"
    } else if message.contains("not permitted") {
        "run as root, outside any container; under Secure Boot, sign the modules and enrol the key with `mokutil --import`"
    } else {
        "build the modules for this kernel: install its headers, and limen-dkms"
    }
}
