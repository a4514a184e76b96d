//! Limen as it is installed. Under `LIMEN_FULL`, `scripts/test` first makes the optimised builds that these use.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

#[path = "../harness.rs"]
mod harness;
mod packages;
#[path = "../guest/rig.rs"]
mod rig;
mod routers;
mod system;

use std::io::Write;

use harness::*;

/// A file under `target` that only `--full` builds.
fn built(path: &str) -> Option<String> {
    if count(0, 1) == 0 {
        let _ = writeln!(std::io::stderr(), "\n*** NOT TESTED: {path} is built by `scripts/test --full packaging` ***");
        return None;
    }
    Some(format!("{}/target/{path}", repository().display()))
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
fn what_cargo_installs_from_git_runs_the_demo() {
    built("installed/bin/limen").inspect(|program| assert_runs_the_demo(program));
}
