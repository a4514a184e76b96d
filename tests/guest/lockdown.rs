//! Storage and opens under lockdown, where Limen's modules do not load. `lockdown_keys` has the keys.

use std::fs;

use crate::control::writes;
use crate::harness::{files_under, have_tools, repository, shipped};
use crate::pretender::{BULK_PAIR, Pretender};
use crate::rig::{CHECKED, Guest, Transport, in_guest_with};
use crate::storage::image;

pub const LOCKED_DOWN: &str = "lockdown=integrity";

/// What enforces each rule of the policy with this name, and then its default.
pub fn means(guest: &Guest, name: &str) -> Vec<String> {
    let status = guest.sh("limen status --json").json();
    let policies = status["peripherals"]["policies"].as_array().unwrap();
    let rules = policies.iter().find(|policy| policy["name"] == name).unwrap()["rules"].as_array().unwrap();
    let each = |rule: &serde_json::Value| serde_json::from_value::<Vec<String>>(rule["enforced_by"].clone()).unwrap();
    rules.iter().map(|rule| each(rule).join(", ")).collect()
}

fn is_built_with(guest: &Guest, option: &str) -> bool {
    guest.ok("cat /rig/kernel/usr/src/linux-headers-$(uname -r)/.config").contains(&format!("CONFIG_{option}=y"))
}

pub fn has_hid_bpf(guest: &Guest) -> bool {
    is_built_with(guest, "HID_BPF")
}

/// Linux 6.1 for arm64 has BPF LSM, and no way to attach it.
pub fn has_bpf_lsm(guest: &Guest) -> bool {
    is_built_with(guest, "DYNAMIC_FTRACE_WITH_DIRECT_CALLS")
}

pub fn signal_daemon(guest: &Guest, signal: &str) {
    guest.ok(&format!("kill -{signal} $(cat /run/limen/pid)"));
}

/// Each way of writing, with what it says when it is refused.
fn ways_of_writing(guest: &Guest, id: &str) -> [(String, &'static str); 6] {
    let (disk, usbfs) = (guest.disk(id), guest.usbfs_node(id));
    let generic = format!("/dev/$(ls /sys/block/{}/device/scsi_generic)", disk.trim_start_matches("/dev/"));
    let write_10 = "-s 512 -i /dev/urandom";
    [
        (format!("dd if=/dev/urandom of={disk} bs=4k seek=1000 count=1 conv=fsync"), "Read-only file system"),
        (
            format!("mount {disk} /mnt; trap 'umount /mnt' EXIT; date +%N >/mnt/new"),
            "write-protected, mounted read-only",
        ),
        (format!("sg_raw --readonly {write_10} {disk} 2a 00 00 00 30 03 00 00 01 00"), "Read-only file system"),
        (format!("sg_raw --readonly {write_10} {generic} 2a 00 00 00 30 04 00 00 01 00"), "Read-only file system"),
        (format!("blockdev --setrw {disk}; dd if=/dev/urandom of={disk} seek=9000 count=1 conv=fsync"), "Read-only"),
        (format!("usbfs {usbfs} {id} write"), "claim: Operation not permitted"),
    ]
}

fn stays_unchanged(guest: &Guest, id: &str) {
    let (disk, before) = (guest.disk(id), image(guest, id));
    guest.until(&format!("blockdev --getro {disk} | grep -x 1"));
    for (write, complaint) in ways_of_writing(guest, id) {
        assert_ne!(guest.sh(&write).says(complaint).status, 0, "{write}");
    }
    guest.ok(&format!("cmp {disk} {id}.img; sg_raw --readonly -r 512 -o block {disk} 28 00 00 00 00 00 00 00 01 00"));
    guest.ok(&format!("cmp -n 512 block {id}.img; sync"));
    assert!(image(guest, id) == before, "a write got through");
}

fn plug_formatted(guest: &Guest, id: &str, transport: Transport) {
    fs::copy(guest.files.path("dirty.img"), guest.files.path(&format!("{id}.img"))).unwrap();
    guest.plug_drive(id, transport);
}

fn storage_is_read_only(guest: &Guest) {
    let apply = format!("limen apply {} --name storage", shipped("read-only-storage"));
    guest.build("usbfs");
    guest.plug_drive("bulk-only", Transport::BulkOnly);
    let disk = guest.disk("bulk-only");
    guest.ok(&format!(
        "modprobe ext4; mkdir /mnt; mkfs.ext4 -q {disk} 4M; mount {disk} /mnt; echo kept >/mnt/old; sync
        cp bulk-only.img dirty.img; umount /mnt"
    ));

    // A descriptor from before the policy would still take commands, so it loses its drive.
    let stale = guest.sh(&format!("exec 4<>/dev/sg0; {apply}; readlink /proc/$$/fd/4"));
    stale.exits(0).says("BPF enforces `storage`").says("sg0 (deleted)");
    assert_eq!(means(guest, "storage")[..3], ["BPF LSM", "holding back", "sysfs"]);
    guest.ok("limen watch >drops 2>&1 &");
    stays_unchanged(guest, "bulk-only");
    guest.until("grep 'by sg_raw .*: read-only' drops");
    let port = guest.judged("bulk-only")["port"].clone();
    guest.ok(&format!("limen devices {port} | grep 'traffic was dropped: `read-only`'"));

    guest.plug(&format!("usb-mtp,id=phone,serial=phone,rootdir={}", guest.files.path("")));
    let why = guest.judged("phone")["interfaces"][0]["why"].take();
    assert!(why.to_string().contains("no module enforces `read-only-files`"), "{why}");
    guest.pull_out("phone");

    // A disk that appears while the daemon is not looking is not marked, and its journal must not be replayed.
    guest.ok("echo 0 >/sys/bus/scsi/drivers_autoprobe");
    plug_formatted(guest, "uas", Transport::Uas);
    let unit = guest.until(&format!("cd {}/*/host*/target*; ls -d *:*", guest.usb_device("uas")));
    signal_daemon(guest, "STOP");
    guest.ok(&format!("echo 1 >/sys/bus/scsi/drivers_autoprobe; echo {unit} >/sys/bus/scsi/drivers_probe"));
    let unmarked = guest.disk("uas");
    guest.ok(&format!("blockdev --getro {unmarked} | grep -x 0"));
    guest.sh(&format!("mount -t ext4 {unmarked} /mnt")).exits(32).says("temporarily unavailable");
    assert!(!writes(guest, &unmarked, 0) && image(guest, "uas") == image(guest, "dirty"));
    signal_daemon(guest, "CONT");
    guest.until(&format!("mount -o ro,noload {unmarked} /mnt; umount /mnt"));
    guest.pull_out("uas");

    // It all stays in force with no daemon, and is put back if it is tampered with.
    signal_daemon(guest, "KILL");
    assert!(!writes(guest, &guest.disk("bulk-only"), 0));
    assert_eq!(means(guest, "storage")[0], "BPF LSM");
    guest.ok("rm /sys/fs/bpf/limen-1/policies/*/check_access");
    assert_eq!(means(guest, "storage")[0], "nothing");
    guest.ok("limen serve 2>log &");
    guest.until("ls /sys/fs/bpf/limen-1/policies/*/check_access");

    guest.ok(&format!("limen allow {port} --overrule storage"));
    for (write, _) in ways_of_writing(guest, "bulk-only") {
        let before = image(guest, "bulk-only");
        guest.ok(&write);
        assert!(image(guest, "bulk-only") != before, "with the policy overruled, `{write}` changed nothing");
    }
    guest.pull_out("bulk-only");
}

/// The least that `uvcvideo` makes a node for: a camera, a stream, and one size of one format.
fn camera_descriptors() -> Vec<u8> {
    let guid = b"YUY2\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let interval = [0x15, 0x16, 0x05, 0];
    let body = [
        &[9, 4, 0, 0, 0, 0x0e, 1, 0, 0][..],
        &[13, 0x24, 1, 0, 1, 40, 0, 0, 0, 0, 1, 1, 1],
        &[18, 0x24, 2, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0],
        &[9, 0x24, 3, 2, 1, 1, 0, 1, 0],
        &[9, 4, 1, 0, 1, 0x0e, 2, 0, 0],
        &[14, 0x24, 1, 1, 71, 0, 0x81, 0, 2, 0, 0, 0, 1, 0],
        &[27, 0x24, 4, 1, 1],
        guid,
        &[16, 1, 0, 0, 0, 0],
        &[30, 0x24, 5, 1, 0, 64, 0, 48, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 24, 0, 0],
        &interval,
        &[1],
        &interval,
        &[7, 5, 0x81, 2, 0, 2, 0],
    ]
    .concat();
    let device = [18, 1, 0, 2, 0xef, 2, 1, 64, 0x09, 0x12, 4, 0, 0, 1, 1, 2, 3, 1];
    [&device[..], &[9, 2, 9 + body.len() as u8, 0, 2, 1, 0, 0x80, 50], &body].concat()
}

fn plug_camera(guest: &Guest) {
    guest.prepare_pretender(&Pretender::new("camera", (0x1209, 4), &[([0x0e, 1, 0], BULK_PAIR)]));
    guest.files.write("descriptors", camera_descriptors());
    guest.ok(
        "modprobe -a vhci_hcd uvcvideo; cp descriptors /run/camera/; pretend /run/camera & echo $! >/run/camera/pid",
    );
    guest.usb_device("camera");
}

fn opens(guest: &Guest, command: &str) -> bool {
    let run = guest.sh(command);
    run.status == 0 || run.says("Operation not permitted").status == 0
}

fn a_camera_opens_for_one_program(guest: &Guest) {
    guest.ok("mkdir -p /tmp/bin /sys/fs/cgroup/kiosk/screen; cp /usr/bin/head /tmp/bin/viewer");
    let text = fs::read_to_string(shipped("webcam-for-one-program")).unwrap();
    let policy = guest.files.write("camera.limen", text.replace("/usr/lib/firefox-esr/firefox-esr", "/tmp/bin/viewer"));
    let disguised = "unshare -Urm sh -c 'mount --bind /usr/bin/head /tmp/bin/viewer; /tmp/bin/viewer -c0 $0'";
    let who_opens =
        |node: &str| ["/tmp/bin/viewer -c0", "head -c0", disguised].map(|by| opens(guest, &format!("{by} {node}")));
    plug_camera(guest);
    guest.until("test -e /dev/video0");
    assert_eq!(who_opens("/dev/video0"), [true; 3]);

    guest.ok(&format!("limen apply {policy} --name camera"));
    assert_eq!(means(guest, "camera"), ["BPF LSM"; 2]);
    for is_new in [false, true] {
        if is_new {
            guest.stop_pretending("camera");
            plug_camera(guest);
        }
        let video = guest.until("ls /dev/video? | head -1 | grep .");
        for node in [video, guest.usbfs_node("camera")] {
            assert_eq!(who_opens(&node), [true, false, false], "{node}");
        }
    }
    assert_eq!(who_opens("/dev/null"), [true; 3]);

    // The other fields that a program is known by, each of which would refuse it if it were misread.
    let rules = r#"allow on open if process.uid == 1000 and process.euid == 1001 and process.gid == 1002
            and process.egid == 1003 and process.comm == "head" and process.exe == "/usr/bin/head" and not open.write
            and process.cgroup == "/" and process.ppid > 1 and process.pid > 1 and process.pgid == 0
        allow on open if process.cgroup == "/kiosk/screen" and open.write and device.age_ms in { 1..600000 }
            and usb.interface == 0e:01:00 and usb.bInterfaceNumber == 0 and open.subsystem == "video4linux"
        drop on open if usb.serial == "camera""#;
    guest.ok(&format!("chmod 666 /dev/video?; limen apply {} --name camera --force", guest.policy("others", rules)));
    let (user, kiosk) = (
        "setpriv --ruid 1000 --euid 1001 --rgid 1002 --egid 1003 --clear-groups",
        "echo $$ >/sys/fs/cgroup/kiosk/screen/cgroup.procs;",
    );
    let attempts =
        [format!("{user} head -c0 $v"), "head -c0 $v".into(), format!("{kiosk} : >>$v"), format!("{kiosk} : <$v")];
    assert_eq!(
        attempts.map(|attempt| opens(guest, &format!("v=$(ls /dev/video? | head -1); {attempt}"))),
        [true, false, true, false]
    );
    guest.stop_pretending("camera");
    guest.ok("limen remove --name camera");
}

/// The ready-made policies that are refused, each with the line that only a module can enforce.
fn refused_policies(guest: &Guest) -> Vec<String> {
    guest.command("loginctl", "true");
    let files = files_under(&repository().join("policies/peripherals"));
    let refused = files.iter().filter_map(|file| {
        let (run, name) =
            (guest.sh(&format!("limen apply {} --name tried --dry-run", file.display())), file.file_stem()?);
        let name = name.to_str()?.to_owned();
        let place = if name.contains("cards") { "limen_pci".into() } else { format!("{name}.limen:") };
        (run.status != 0).then(|| run.exits(3).says(&place)).map(|_| name)
    });
    let refused: Vec<_> = refused.collect();
    println!("{} of {} ready-made policies work; refused: {refused:?}", files.len() - refused.len(), files.len());
    refused
}

#[test]
fn with_no_module_storage_is_read_only_and_a_camera_opens_for_one_program() {
    if !have_tools(&["sg_raw", "mkfs.ext4"]) {
        return;
    }
    in_guest_with(&format!("{CHECKED} {LOCKED_DOWN}"), &[], |guest| {
        guest.sh("modprobe limen").exits(1);
        if !has_bpf_lsm(guest) {
            guest.sh(&format!("limen apply {}", shipped("read-only-storage"))).exits(3).says("cannot attach");
            return eprintln!("This kernel cannot attach BPF LSM, so only the refusal was tested.");
        }
        storage_is_read_only(guest);
        a_camera_opens_for_one_program(guest);
        guest.ok("limen remove --peripherals; ! ls /sys/fs/bpf/limen-1/*/* | grep check_");
    });
}

#[test]
#[ignore = "it boots four times"]
fn each_boot_has_the_strongest_means_and_holds_back_what_has_none() {
    in_guest_with(CHECKED, &["-audiodev", "none,id=silence"], |guest| {
        let names = ["read-only-storage", "webcam-for-one-program", "microphone-off", "malformed-usb", "blueborne"];
        let first_means = |guest: &Guest| names.map(|name| means(guest, name)[0].replace("sysfs, ", ""));
        let boot = |guest: &mut Guest, arguments: &str| {
            guest.reboot(arguments);
            guest.ok("limen serve 2>>log &");
            guest.until("limen status --json | grep '\"daemon\": *true'");
        };
        guest.ok(&names.map(|name| format!("limen apply {} --name {name}\n", shipped(name))).concat());
        let is_let_in = |guest: &Guest| {
            guest.plug_keyboard("keys");
            guest.plug_drive("stick", Transport::BulkOnly);
            guest.plug("usb-audio,id=speaker,audiodev=silence,serial=speaker");
            plug_camera(guest);
            guest.pretend(&Pretender::new("radio", (0x1209, 5), &[([0xe0, 1, 1], BULK_PAIR)]));
            ["keys", "stick", "camera", "speaker", "radio"].map(|serial| {
                guest.judged(serial)["interfaces"].as_array().unwrap().iter().all(|part| part["allowed"] == true)
            })
        };

        boot(guest, LOCKED_DOWN);
        assert_eq!(first_means(guest), ["BPF LSM", "BPF LSM", "nothing", "nothing", "nothing"]);
        assert_eq!(is_let_in(guest), [true, true, true, false, false]);
        assert!(!writes(guest, &guest.disk("stick"), 0));
        guest.sh("limen status").exits(1).says("held back");
        let refused = refused_policies(guest);
        let has_hid_bpf = has_hid_bpf(guest);
        assert_eq!(
            (refused.len(), refused.contains(&"known-keyboards".into())),
            (13 - usize::from(has_hid_bpf), !has_hid_bpf)
        );

        // Such a kernel still takes the programs, and never runs them.
        boot(guest, &format!("{LOCKED_DOWN} lsm=lockdown,capability"));
        assert_eq!(first_means(guest), ["nothing"; 5]);
        assert_eq!(is_let_in(guest), [true, false, false, false, false]);
        guest.sh(&format!("limen apply {} --name other", shipped(names[0]))).exits(3).says("--block-layer");

        boot(guest, CHECKED);
        assert_eq!((first_means(guest), is_let_in(guest)), (["module"; 5].map(String::from), [true; 5]));
    });
}

#[test]
#[ignore = "long: scripts/test --full guest"]
fn bpf_monitors_stacks_and_holds_back_a_device_that_may_send_nothing() {
    in_guest_with(LOCKED_DOWN, &[], |guest| {
        let read_only = shipped("read-only-storage");
        guest.build("usbfs");
        guest.plug_drive("stick", Transport::BulkOnly);
        let (disk, usbfs) = (guest.disk("stick"), guest.usbfs_node("stick"));
        let dropped =
            || guest.sh("limen status --json").json()["peripherals"]["policies"][0]["rules"][0]["dropped"].take();

        guest
            .sh(&format!("limen apply {read_only} --monitor"))
            .exits(3)
            .says("read-only-storage.limen:9: only a module");
        let writing = guest.policy("writing", "drop if scsi.write");
        guest.ok(&format!("limen apply {writing} --monitor"));
        assert!(writes(guest, &disk, 0) && dropped().as_u64() > Some(0));

        // A policy that a change leaves alone keeps its counts.
        guest.ok(&format!("limen apply {writing}"));
        assert!(!writes(guest, &disk, 0) && dropped() == 1);
        guest.ok(&format!("limen apply {} --name camera", shipped("webcam-for-one-program")));
        assert_eq!(dropped(), 1);

        // Whoever could change a command after it was judged, and could not lift the policy, sends none.
        let reads_as =
            |who: &str| guest.sh(&format!("setpriv {who} sg_raw -R -r 512 {disk} 28 0 0 0 0 0 0 0 1 0")).status == 0;
        guest.ok(&format!("chmod 666 {disk}"));
        assert_eq!(["", "--reuid 1000", "--bounding-set -sys_admin"].map(reads_as), [true, true, false]);

        // Swap could still write, so the drive is taken from under it.
        guest.ok(&format!("limen remove --name default; mkswap {disk}; swapon {disk}"));
        guest.sh(&format!("limen apply {writing}")).exits(2).says("is in use");
        guest.ok(&format!("limen apply {writing} --force; grep deleted /proc/swaps; limen remove --name default"));

        let silent = guest.policy("silent", "drop if usb.serial == \"stick\"");
        guest.sh(&format!("limen apply {silent} --name silent --force")).exits(0).says("(all of it)");
        assert_eq!(means(guest, "silent")[0], "sysfs, BPF LSM, holding back");
        guest.ok(&format!("limen allow {}", guest.judged("stick")["port"]));
        assert_eq!((guest.judged("stick")["allowed"].take(), guest.drivers("stick")), (true.into(), String::new()));
        guest.sh(&format!("usbfs {usbfs} bulk-only read")).exits(1).says("Operation not permitted");

        guest.command("loginctl", "true");
        guest.command("busctl", "exec sleep 1000");
        let setup = guest.sh("limen remove --peripherals; limen setup");
        println!("{}{}", setup.out, setup.err);
        setup.exits(0).says("`malformed-usb` is left out").says("in force: allowlist, storage-is-no-keyboard");

        guest.reboot("lockdown=confidentiality");
        let refused = guest.sh(&format!("limen apply {read_only} --name storage"));
        println!("{}", refused.err);
        refused.exits(3).says("BPF LSM cannot be used").says("--block-layer");
    });
}
