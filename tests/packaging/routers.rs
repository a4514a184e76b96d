//! The static builds, which guard only the network.

use std::fs;
use std::process::Command;

use crate::harness::*;
use crate::{assert_runs_the_demo, built};

fn router(processor: &str) -> String {
    let program = built(&format!("limen-{processor}"));
    let bytes = fs::metadata(&program).unwrap().len();
    println!("{processor}: {bytes} bytes");
    assert!(bytes < 8 << 20 && !tool("readelf", &["--program-headers", &program]).contains("INTERP"));
    program
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn the_one_for_x86_confines_a_device_and_refuses_other_boundaries() {
    let program = router("x86_64");
    assert_runs_the_demo(&program);
    let run = |arguments: &[&str]| Run::from(Command::new(&program).args(arguments).output().unwrap());
    run(&["audit"]).exits(3).says("only the network");
    run(&["check", &shipped("read-only-storage")]).exits(2).says("only the network");
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn the_one_for_aarch64_confines_a_device_and_serves_on_an_arm64_kernel() {
    let program = router("aarch64");
    if !have_root() {
        return;
    }
    let (files, repository) = (Files::new(), repository().display().to_string());
    let guest = tool(&format!("{repository}/scripts/guest-system"), &["arm64"]);
    let script = "cd \"$0\"; cp \"$2\" limen; cp \"$3/tests/packaging/init\" .
        ls limen init | cpio --quiet -o -H newc | cat \"$1/initrd\" - >initrd
        timeout 900 qemu-system-aarch64 -M virt -cpu cortex-a57 -m 1024 -nic none -nographic -no-reboot \\
            -kernel \"$1/vmlinuz\" -initrd initrd -append 'quiet panic=-1 cryptomgr.notests' </dev/null";
    let console = tool("sh", &["-ec", script, &files.path(""), guest.trim(), &program, &repository]);
    assert!(console.contains("All went well on aarch64"), "{console}");
}
