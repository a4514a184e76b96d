//! What is in the Debian packages.

use std::path::Path;
use std::process::Command;

use crate::harness::*;

/// The paths of `limen-dkms` and `limen`.
pub fn build(directory: &str, version: &str) -> [String; 2] {
    let mut command = Command::new(repository().join("scripts/package"));
    let program = [LIMEN.into(), crate::built("release/limen")];
    command.arg(directory).env("LIMEN_VERSION", version).env("LIMEN_PROGRAM", &program[count(0, 1)]);
    command.env("DPKG_DEB_COMPRESSOR_LEVEL", "1");
    let mut paths: Vec<_> = Run::from(command.output().unwrap()).exits(0).out.lines().map(String::from).collect();
    paths.sort();
    paths.try_into().unwrap()
}

#[test]
fn they_pass_lintian_and_their_program_runs_the_demo() {
    if !have_tools(&["dh", "lintian"]) {
        return;
    }
    let files = Files::new();
    let (packages, root) = (build(&files.path("packages"), env!("CARGO_PKG_VERSION")), files.path("root"));
    println!("{}", tool("lintian", &["--fail-on", "error", &packages[0], &packages[1]]));
    packages.iter().for_each(|package| _ = tool("dpkg", &["-x", package, &root]));
    for path in [
        "lib/systemd/system/limen-early.service",
        "lib/systemd/system/limen.service",
        "lib/udev/rules.d/90-limen.rules",
        "usr/libexec/limen/limen-hook",
        "usr/share/bash-completion/completions/limen",
        "usr/share/initramfs-tools/hooks/limen",
        "usr/share/limen/policies/peripherals/read-only-storage.limen",
        "usr/share/man/man1/limen-dma-protect.1.gz",
        concat!("usr/src/limen-", env!("CARGO_PKG_VERSION"), "/dkms.conf"),
    ] {
        assert!(Path::new(&root).join(path).metadata().is_ok_and(|found| found.len() > 0), "{path}");
    }
    // A file that the package leaves out would show only when DKMS builds, on a user's machine.
    let sources = tool("git", &["-C", repository().join("kernel").to_str().unwrap(), "ls-files"]);
    for source in
        sources.lines().filter(|source| ![".gitignore", "COPYING"].contains(source) && !source.starts_with("examples/"))
    {
        let packaged = format!("{root}/usr/src/limen-{}/{source}", env!("CARGO_PKG_VERSION"));
        assert!(Path::new(&packaged).exists(), "{source}");
    }
    crate::assert_runs_the_demo(&format!("{root}/usr/bin/limen"));
}
