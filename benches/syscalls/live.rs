//! What filters cost on the running kernel.

use crate::filters::{DOCKER, compilers};
use crate::harness::{Files, LIMEN, corpus_of, repository, tool};
use crate::peers::cases;
use crate::samples::{interleaved, milliseconds, on_one_cpu, table};
use crate::sshd::Site;

/// A profile, what the call is, and its number and arguments on x86_64.
const CALLS: [(&str, &str, [&str; 3]); 4] = [
    (DOCKER, "Docker: `getppid`, cached", ["110", "0", "0"]),
    (DOCKER, "Docker: `personality`, by its argument", ["135", "0xffffffff", "0"]),
    (DOCKER, "Docker: `kcmp`, denied", ["312", "0", "0"]),
    ("firecracker/x86_64-unknown-linux-musl.json (vcpu)", "Firecracker: `ioctl(-1, KVM_RUN)`", ["16", "-1", "0xae80"]),
];

pub fn build_timer(files: &Files) -> String {
    let (source, timer) = (repository().join("benches/syscalls/timer.c"), files.path("timer"));
    tool("cc", &["-O2", "-Wall", "-Wextra", "-Werror", source.to_str().unwrap(), "-o", &timer]);
    timer
}

pub fn calls() {
    let (files, cases) = (Files::new(), cases(&corpus_of("syscalls").unwrap()));
    let timer = build_timer(&files);
    table("A call, in ns", &["Call", "No filter", "Limen", "libseccomp", "libseccomp, tree", "seccompiler"]);
    for (profile, what, call) in CALLS {
        let case = cases.iter().find(|case| case.name == profile).unwrap();
        let compiled = compilers(case).into_iter().map(|(name, compile)| files.write(name, compile().bytes()));
        let filters: Vec<_> = ["/dev/null".to_owned()].into_iter().chain(compiled).collect();
        let time = |index: usize| tool(&timer, &[&[&*filters[index]], &call[..]].concat()).trim().parse().unwrap();
        let samples = on_one_cpu(|| interleaved(filters.len(), 61, time));
        println!("| {what} | {} |", samples.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "));
    }
}

pub fn logins() {
    let site = Site::new().unwrap();
    let policy = site.learn("true");
    let servers = [site.start(&[]), site.start(&[LIMEN, "run", &policy, "--"])];
    let logins = interleaved(2, 201, |index| milliseconds(|| drop(servers[index].log_in("true").exits(0))));
    let commands = [vec!["env", "true"], vec![LIMEN, "run", &policy, "--", "true"]];
    let starts = interleaved(2, 201, |index| milliseconds(|| drop(tool(commands[index][0], &commands[index][1..]))));
    table("sshd under a learned policy, in ms", &["Step", "Without", "With", "Added"]);
    for (what, samples) in [("a login", logins), ("starting a command, once", starts)] {
        println!("| {what} | {} | {} | {} |", samples[0], samples[1], samples[1].less(&samples[0]));
    }
}
