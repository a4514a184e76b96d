//! Limen as it is installed. The long cases need optimised builds, which `scripts/test --full` makes first.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

mod boot;
mod desktop;
mod dkms;
#[path = "../harness.rs"]
mod harness;
mod packages;
#[path = "../guest/rig.rs"]
mod rig;
mod root;
mod routers;
mod system;

use harness::*;

fn built(path: &str) -> String {
    format!("{}/target/{path}", repository().display())
}

/// With no checkout in sight.
fn assert_runs_the_demo(program: &str) {
    if have_root() {
        let files = Files::new();
        std::fs::copy(program, files.path("limen")).unwrap();
        let script = "cd \"$0\" && mount -t tmpfs none \"$1\" && exec ./limen demo";
        let story = tool("unshare", &["--mount", "sh", "-c", script, &files.path(""), repository().to_str().unwrap()]);
        assert!(story.contains("blocked"), "{story}");
    }
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn what_cargo_installs_from_git_runs_the_demo() {
    assert_runs_the_demo(&built("installed/bin/limen"));
}
