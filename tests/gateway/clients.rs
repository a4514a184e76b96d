//! The real programs by which a device names its file.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::{env, fs};

use limen_lab::Daemon;

use crate::harness::*;
use crate::site::{Site, until};

pub fn have_clients() -> bool {
    have_tools(&["dhclient"]) && have("lldpd (set LIMEN_LLDPD)", env::var_os("LIMEN_LLDPD").is_some())
}

pub fn script(files: &Files, name: &str, text: &str) -> String {
    let path = files.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// With its own `/run` and processes, so that it leaves nothing behind and takes nothing else with it.
pub fn apart(site: &Site, device: usize, script: &str) -> Command {
    let mut command = site.home.devices[device].command("unshare").unwrap();
    command.args([
        "--mount",
        "--pid",
        "--fork",
        "--kill-child",
        "sh",
        "-ec",
        &format!("mount -t tmpfs run /run\n{script}"),
    ]);
    command.current_dir(site.files.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// `flags` are such as `-4`, `-6`, and `-r` to give the lease up. With `-4` alone, it returns once the lease is in use.
pub fn dhclient(site: &Site, device: usize, flags: &str, url: &str) -> Daemon {
    let option = if flags.contains("-6") { ("dhcp6.limen-url", 112) } else { ("limen-url", 161) };
    site.files.write(
        &format!("{device}.conf"),
        format!(
            "option {0} code {1} = text;\nsend {0} \"{url}\";\nsend host-name \"thing-{device}\";\n",
            option.0, option.1
        ),
    );
    let take = "[ -z \"$new_ip_address\" ] || ip address replace $new_ip_address/24 dev eth0\n\
        [ -z \"$new_routers\" ] || ip route replace default via $new_routers\n\
        [ -z \"$new_ip6_address\" ] || ip address replace $new_ip6_address/64 dev eth0 preferred_lft 0";
    let bound = site.files.path(&format!("{device}.bound"));
    let take = format!("{take}\n[ -z \"$new_ip_address\" ] || : > {bound}");
    let take = script(&site.files, &format!("{device}.sh"), &take);
    let _ = fs::remove_file(&bound);
    // AppArmor may confine it to its usual files, by its path.
    let run = format!(
        "cp \"$(command -v dhclient)\" /run/; exec /run/dhclient -d {flags} -cf {device}.conf -lf $PWD/{device}.leases -sf {take} eth0"
    );
    let client = Daemon(apart(site, device, &run).spawn().unwrap());
    if flags == "-4" {
        until("the device uses its lease", || fs::metadata(&bound).ok());
    }
    client
}

pub fn lldpd(site: &Site, device: usize, url: &str) -> Daemon {
    let (program, bytes) =
        (env::var("LIMEN_LLDPD").unwrap(), url.bytes().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(","));
    site.files.write(
        "lldpd.conf",
        format!("configure lldp custom-tlv oui 00,00,5e subtype 1 oui-info {bytes}\nconfigure lldp tx-interval 1\n"),
    );
    site.files.write("passwd", "_lldpd:x:64000:64000::/run/lldpd:/bin/false\n");
    site.files.write("group", "_lldpd:x:64000:\n");
    let client = program.replace("sbin/lldpd", "sbin/lldpcli");
    let run = format!(
        "mount --bind passwd /etc/passwd; mount --bind group /etc/group; export LD_LIBRARY_PATH=$(dirname {program})/../lib/$(uname -m)-linux-gnu
         cp {client} lldpd.conf /run/; cp $LD_LIBRARY_PATH/liblldpctl* /run/; LD_LIBRARY_PATH=/run {program} -d -I eth0 -L /run/lldpcli -O /run/lldpd.conf & wait"
    );
    Daemon(apart(site, device, &run).spawn().unwrap())
}
