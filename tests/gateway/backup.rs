//! `limen backup` and `limen restore FILE`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use limen_lab::Home;

use crate::harness::*;
use crate::history::has_entry;
use crate::site::*;

#[test]
fn a_backup_comes_back_under_a_running_daemon_and_on_a_fresh_machine() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    let allow = |site: &Site, port| site.files.write("plug.limen", policy(&format!("allow if udp.dstport == {port}")));
    let read = |site: &Site, name| fs::read_to_string(site.files.path(name)).ok();
    allow(&site, 7000);
    site.start(&binding(0, "policy = 'plug.limen'"));
    site.limen(&["quarantine", &Home::mac(1)]).exits(0);
    fs::create_dir_all(site.files.path("state/learning")).unwrap();
    site.files.write("state/learning/sample", "then");
    let elsewhere = Files::new();
    let backup = elsewhere.write("backup", "an earlier one, which anyone may read");
    site.limen(&["backup", &backup]).exits(0).says("root.pem");
    assert_eq!(fs::metadata(&backup).unwrap().permissions().mode() & 0o777, 0o600);
    site.limen(&["backup", &site.files.path("plug.limen")]).exits(2).says("would destroy");

    allow(&site, 7001);
    site.limen(&["reload"]).exits(0);
    site.limen(&["quarantine", &Home::mac(1), "--lift"]).exits(0);
    site.limen(&["quarantine", &Home::mac(2)]).exits(0);
    site.files.write("state/learning/sample", "since");
    site.files.write("state/since", "");
    let is_done = AtomicBool::new(false);
    let restored = thread::scope(|scope| {
        let _stop = Stop(&is_done);
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                assert!(!site.passes(0, end(0), 7002), "the device was free for a moment");
            }
        });
        site.limen(&["restore", &backup, "--json"]).exits(0).json()
    });
    let is_as_it_was = |site: &Site| {
        let passing =
            [(0, 7000), (0, 7001), (1, 7000), (2, 7000)].map(|(device, port)| site.passes(device, end(device), port));
        assert_eq!(passing, [true, false, false, true]);
        assert!(has_entry(site, 1, "quarantined") && !has_entry(site, 2, "quarantined"));
        assert_eq!(read(site, "state/learning/sample").unwrap(), "then");
        site.limen(&["status"]).exits(0);
    };
    is_as_it_was(&site);
    assert!(restored["daemon"] == true && site.daemon.as_mut().unwrap().0.try_wait().unwrap().is_none());
    let is_zombie =
        |id: &u32| fs::read_to_string(format!("/proc/{id}/status")).is_ok_and(|status| status.contains("zombie"));
    until("the earlier workers are reaped", || (!site.processes().iter().any(is_zombie)).then_some(()));
    assert_eq!(read(&site, "state/since"), None);
    assert!(read(&site, "state/replaced/1/settings/plug.limen").unwrap().contains("7001"));
    assert!(read(&site, "state/replaced/1/state/store").unwrap().contains(&Home::mac(2)));

    site.cut_power();
    fs::remove_dir_all(site.files.path("state")).unwrap();
    for name in ["limen.toml", "plug.limen"] {
        fs::remove_file(site.files.path(name)).unwrap();
    }
    site.limen(&["restore", &backup]).exits(0).says("not running");
    assert_eq!(fs::metadata(site.files.path("state")).unwrap().permissions().mode() & 0o777, 0o700);
    site.restart();
    is_as_it_was(&site);
}

#[test]
fn a_backup_that_is_not_whole_or_not_for_here_is_refused_and_changes_nothing() {
    let (files, outside) = (Files::new(), Files::new());
    let settings = |state: &str| {
        let directories =
            format!("state-directory = '{}'\nruntime-directory = '{}'", files.path(state), files.path("run"));
        files.write("limen.toml", format!("{directories}\n[network]\nrules = 'rules/site.limen'"))
    };
    let (config, backup) = (settings("state"), outside.path("backup"));
    let limen = |arguments: &[&str]| {
        Run::from(Command::new(LIMEN).args(arguments).env("LIMEN_CONFIG", &config).output().unwrap())
    };
    fs::create_dir(files.path("rules")).unwrap();
    files.write("rules/site.limen", policy(""));
    limen(&["backup", &backup]).exits(0);
    let whole = fs::read_to_string(&backup).unwrap();
    let refusals = [
        (whole.replace("default drop", "default DROP"), "damaged"),
        (whole[..whole.len() - 20].into(), "cut short"),
        (whole.replace("limen backup 1", "limen backup 2"), "version 2"),
        ("\u{1f}something else\n".into(), "not a backup"),
        (String::new(), "empty"),
    ];
    for (content, cause) in refusals {
        limen(&["restore", &outside.write("bad", content)]).exits(2).says(cause).says("nothing was changed");
    }
    limen(&["restore", &outside.path("missing")]).exits(2).says("missing");
    settings("other");
    limen(&["restore", &backup]).exits(2).says("this machine's are others");
    settings("state");
    fs::remove_dir_all(files.path("rules")).unwrap();
    std::os::unix::fs::symlink(outside.path(""), files.path("rules")).unwrap();
    limen(&["restore", &backup]).exits(2).says("outside its directory");
    assert!(
        [files.path("state"), files.path("other"), outside.path("site.limen")]
            .iter()
            .all(|path| !Path::new(path).exists())
    );
}

/// The machine's own directories are those of a mount namespace here.
#[test]
fn the_copy_for_boot_is_restored_too() {
    if !have_lab() {
        return;
    }
    let site = Site::new(1);
    site.files.write("plug.limen", policy("allow if udp.dstport == 7123"));
    site.files.write("usual.toml", "version = 1");
    let script = r#"set -e; cd "$1"; unset LIMEN_CONFIG
        for directory in /etc /var/lib /run; do mount -t tmpfs limen-test $directory; done
        mkdir /etc/limen; cp usual.toml /etc/limen/limen.toml
        LIMEN_CONFIG=/etc/limen/limen.toml "$0" apply plug.limen -i lan -d "$2"
        "$0" backup - >backup
        rm -r /etc/limen /var/lib/limen
        "$0" restore - <backup
        grep -q 7123 /etc/limen/boot/store; cmp usual.toml /etc/limen/limen.toml"#;
    let mut command = site.command("sh");
    command.args(["-c", script, LIMEN, &site.files.path(""), &Home::mac(0)]);
    Run::from(command.output().unwrap()).exits(0);
}
