//! Entries in the form of USBGuard's, for whatever reads its file or the kernel's audit log.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::SystemTime;

use limen_error::{Result, cannot};
use limen_peripherals::AuditBackend;
use rustix::net::netlink::{AUDIT, SocketAddrNetlink};
use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType};

use crate::messages::DeviceStatus;

/// The type of audit message for a change that user space makes to a device.
const AUDIT_USER_DEVICE: u16 = 1137;
const REQUEST_WITH_ACKNOWLEDGEMENT: u16 = 1 | 4;
const MAX_AUDIT_TEXT: usize = 8000;

pub enum Record<'a> {
    /// `Present`, `Insert` or `Remove`.
    Device {
        change: &'static str,
        device: &'a DeviceStatus,
    },
    Verdict {
        device: &'a DeviceStatus,
        was_allowed: bool,
        by: u32,
    },
    /// A decision that lasts, or with no verdict its end.
    Rule {
        device: &'a DeviceStatus,
        allows: Option<bool>,
        by: u32,
    },
}

fn target(allows: bool) -> &'static str {
    if allows { "allow" } else { "block" }
}

/// A string of USBGuard's rules. It has no quote of either kind, so it stays within its own and the entry's.
fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn rule(device: &DeviceStatus, allows: bool, hides_identities: bool) -> String {
    let classes: Vec<_> = device.interfaces.iter().map(|part| part.class.as_str()).collect();
    let attributes = [
        (!hides_identities).then(|| format!("serial {}", string(&device.serial))),
        Some(format!("name {}", string(&device.product))),
        device.hash.as_ref().filter(|_| !hides_identities).map(|hash| format!("hash {}", string(hash))),
        (!device.port.is_empty()).then(|| format!("via-port {}", string(&device.port))),
        (!classes.is_empty()).then(|| format!("with-interface {{ {} }}", classes.join(" "))),
    ];
    format!("{} id {} {}", target(allows), device.id, attributes.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// Returns the user, and the entry's keys with their values.
fn keys(record: &Record<'_>, hides_identities: bool) -> (u32, Vec<(&'static str, String)>) {
    let of_device = |device: &DeviceStatus, kind: String| {
        let rule = rule(device, device.allowed, hides_identities);
        vec![("device.rule", rule), ("device.system_name", device.path.clone()), ("type", kind)]
    };
    match *record {
        Record::Device { change, device } => (0, of_device(device, format!("Device.{change}"))),
        Record::Verdict { device, was_allowed, by } => {
            let targets = [("target.old", target(was_allowed).into()), ("target.new", target(device.allowed).into())];
            (by, [of_device(device, "Policy.Device.Update".into()), targets.into()].concat())
        }
        Record::Rule { device, allows, by } => {
            let kind = if allows.is_some() { "Policy.Insert" } else { "Policy.Remove" };
            (
                by,
                vec![("rule", rule(device, allows.unwrap_or(device.allowed), hides_identities)), ("type", kind.into())],
            )
        }
    }
}

pub fn write(backend: &AuditBackend, record: &Record<'_>, hides_identities: bool) -> Result<()> {
    let (user, keys) = keys(record, hides_identities);
    match backend {
        AuditBackend::File(path) => {
            let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
            let keys: String = keys.iter().map(|(key, value)| format!(" {key}='{value}'")).collect();
            let line = format!("[{time:.3}] (A) uid={user} pid={} result='SUCCESS'{keys}\n", std::process::id());
            append(Path::new(path), &line).map_err(cannot(format!("add to the audit file {path}")))
        }
        AuditBackend::Linux => {
            // The audit system's own way with a value that has a blank or a quote is hexadecimal.
            let field = |(key, value): &(&str, String)| {
                let is_plain = value.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"'".contains(&byte));
                let hex = || value.bytes().map(|byte| format!("{byte:02X}")).collect();
                let key = if *key == "type" { "op".into() } else { key.replace('.', "_") };
                format!("{key}={} ", if is_plain { format!("\"{value}\"") } else { hex() })
            };
            let text = format!("user_id={user} res=success {}", keys.iter().rev().map(field).collect::<String>());
            tell_the_kernel(text.trim_end()).map_err(cannot("add to the kernel's audit log"))
        }
    }
}

/// The file is opened for each entry, so that it can be rotated.
fn append(path: &Path, line: &str) -> io::Result<()> {
    if let Some(directory) = path.parent() {
        fs::create_dir_all(directory)?;
    }
    let flags = rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK;
    let mut options = fs::File::options();
    options
        .append(true)
        .create(true)
        .mode(0o600)
        .custom_flags(flags.bits() as i32)
        .open(path)?
        .write_all(line.as_bytes())
}

fn tell_the_kernel(text: &str) -> io::Result<()> {
    let socket = rustix::net::socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, Some(AUDIT))?;
    let text = &text.as_bytes()[..text.len().min(MAX_AUDIT_TEXT)];
    let length = (16 + text.len() + 1) as u32;
    let types = [AUDIT_USER_DEVICE, REQUEST_WITH_ACKNOWLEDGEMENT].map(u16::to_ne_bytes).concat();
    let message = [&length.to_ne_bytes()[..], &types, &[0; 8], text, &[0]].concat();
    rustix::net::sendto(&socket, &message, SendFlags::empty(), &SocketAddrNetlink::new(0, 0))?;
    // The kernel has answered by now, with a header and then 0 or an error.
    let mut answer = [0; 20];
    rustix::net::recv(&socket, &mut answer[..], RecvFlags::DONTWAIT)?;
    match i32::from_ne_bytes([answer[16], answer[17], answer[18], answer[19]]) {
        0 => Ok(()),
        error => Err(io::Error::from_raw_os_error(-error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_devices_strings_stay_within_one_value_of_one_line() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("logs/audit").display().to_string();
        let product = "x' result='FAILURE\n\"\\".into();
        let device = DeviceStatus { id: "1209:0001".into(), product, serial: "S1".into(), ..DeviceStatus::default() };
        for hides in [false, true] {
            write(&AuditBackend::File(path.clone()), &Record::Device { change: "Insert", device: &device }, hides)
                .unwrap();
        }
        let written = fs::read_to_string(path).unwrap();
        let rules: Vec<_> = written.lines().map(|line| line.split('\'').nth(3).unwrap()).collect();
        let name = r#"name "x\x27 result=\x27FAILURE\x0a\x22\x5c""#;
        assert_eq!(rules, [format!(r#"block id 1209:0001 serial "S1" {name}"#), format!("block id 1209:0001 {name}")]);
    }
}
