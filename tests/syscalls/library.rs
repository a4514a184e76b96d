//! A C program confines itself, with all its threads. The crate's own documentation tests the same in Rust.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use crate::kernel::build;
use crate::support::*;

#[test]
fn a_c_program_confines_every_thread_under_the_shipped_policies() {
    let files = Files::new();
    let (libraries, headers) = (Path::new(LIMEN).with_file_name("deps"), repository().join("crates/sandbox/include"));
    let flags = [
        format!("-I{}", headers.display()),
        format!("-L{}", libraries.display()),
        format!("-Wl,-rpath,{}", libraries.display()),
    ];
    let program = build(&files, "tests/syscalls/confined.c", &[&flags[0], &flags[1], &flags[2], "-llimen_sandbox"]);

    let denied = "getpid: done\nopen: Operation not permitted\nsocket: Operation not permitted\n";
    assert_eq!(tool(&program, &[&shipped("compute")]), denied);
    let killed = Command::new(&program).arg(shipped("openssh")).current_dir(files.path("")).output().unwrap();
    assert_eq!(killed.status.signal(), Some(rustix::process::Signal::SYS.as_raw()));
    assert_eq!(killed.stdout, b"getpid: done\nopen: Permission denied\n");
    if have("Linux 7.0, whose Landlock takes all threads at once", limen_syscalls::Target::default().kernel >= (7, 0)) {
        let no_files = tool(&program, &[&files.policy("p", "default allow\nread none")]);
        assert_eq!(no_files, "getpid: done\nopen: Permission denied\nsocket: done\n");
    }
    let refused = tool(&program, &[&files.policy("p", "default kill\nallow raed")]);
    assert!(
        refused.contains("unknown system call `raed`") && refused.ends_with("open: done\nsocket: done\n"),
        "{refused}"
    );
}
