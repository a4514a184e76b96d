//! minijail's policies, against its own compiler.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use limen_policy::Source;
use limen_syscalls::{Abi, Profile, Verification, verify};

use crate::support::*;

/// Compiles each policy in one run of Python, to a file beside it.
fn compile_with_minijail(library: &str, constants: &Path, policies: &[String]) {
    const SCRIPT: &str = "import sys
from minijail import compile_seccomp_policy as compiler
for path in sys.argv[2:]:
    compiler.main(['--arch-json', sys.argv[1], path, path + '.bpf'] + ['--denylist'] * ('@denylist' in open(path).read()))";
    let ran = Command::new(PYTHON)
        .args(["-B", "-c", SCRIPT])
        .arg(constants)
        .args(policies)
        .env("PYTHONPATH", library)
        .output();
    Run::from(ran.unwrap()).exits(0);
}

#[track_caller]
fn read(path: &Path) -> Profile {
    limen_syscalls::read(&Source::read(path).unwrap().into(), &target(&[Abi::X86_64]))
        .unwrap_or_else(|refusal| panic!("{refusal}"))
}

#[test]
fn every_policy_of_the_corpus_is_equal_to_what_minijail_compiles() {
    let (Some(corpus), Some(library)) = (corpus_of("minijail"), unpacked("LIMEN_MINIJAIL")) else { return };
    let (files, all) = (Files::new(), files_under(&corpus));
    // minijail looks for includes only where they will be installed.
    let copy = |path: &Path| {
        let text = fs::read_to_string(path).unwrap().replace("/usr/share/policy/crosvm/", "./");
        files.write(path.file_name().unwrap().to_str().unwrap(), text)
    };
    let copies: Vec<_> =
        all.iter().map(|path| (path, copy(path))).filter(|(_, copy)| copy.ends_with(".policy")).collect();
    assert!(copies.len() >= 46, "only {} policies", copies.len());
    compile_with_minijail(
        &library,
        Path::new(&files.path("constants.json")),
        &Vec::from_iter(copies.iter().map(|pair| pair.1.clone())),
    );
    fs::remove_file(files.path("constants.json")).unwrap();
    for (path, copy) in copies {
        let theirs = fs::read(format!("{copy}.bpf")).unwrap();
        assert_eq!(verify(&read(path), &theirs), Verification::Equal, "{}", path.display());
        assert_eq!(
            verify(&read(Path::new(&copy)), &theirs),
            Verification::Equal,
            "{} with Limen's constants",
            path.display()
        );
        limen(&["compile", path.to_str().unwrap(), "--arch", "x86_64", "-o", &files.path("filter")]).exits(0);
    }
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn condition(random: &mut Rng) -> String {
    let values = ["0", "017", "0x100000000", "-1", "O_CREAT|O_EXCL", "~PROT_EXEC", "~(1 | 0X10)", "EPERM", "AF_INET"];
    let mut text = String::new();
    for index in 0..random.usize(1..5) {
        text += if index == 0 { "" } else { pick(random, &[" && ", " || ", " || \\\n    "]) };
        text += &format!(
            "arg{} {} {}",
            random.u8(..3),
            pick(random, &["==", "!=", "<", "<=", ">", ">=", "&", "in"]),
            pick(random, &values)
        );
    }
    text
}

#[test]
fn random_policies_are_equal_to_what_minijail_compiles() {
    let (Some(corpus), Some(library)) = (corpus_of("minijail"), unpacked("LIMEN_MINIJAIL")) else { return };
    let (files, mut random) = (Files::new(), Rng::with_seed(20));
    let denials = ["kill", "kill-process", "kill-thread", "trap", "return 13", "return ENOENT"];
    let mut policy = |index| {
        let mut lines = vec![pick(&mut random, &["# nothing", "@default trap", "@default kill-process"]).to_owned()];
        for name in ["read", "{ kill, dup }", "write[arch=x86_64,arm]", "nice[arch=arm]", "ioctl"] {
            for _ in 0..random.usize(..3) {
                let actions = ["", "", "; log", "; trace", "; return EIO"];
                lines.push(format!("{name}: {}{}", condition(&mut random), pick(&mut random, &actions)));
            }
            lines.push(format!("{name}: {{ {}, {} }} # the rest", condition(&mut random), pick(&mut random, &denials)));
        }
        files.write(&format!("{index}.policy"), lines.join("\n") + "\nclose: 1\nexit: allow\n")
    };
    let mut policies: Vec<_> = (0..count(30, 1000)).map(&mut policy).collect();
    policies
        .push(files.write("denying.policy", "@denylist\nmount: return EPERM\nsocket: arg0 == AF_INET; return 13\n"));
    compile_with_minijail(&library, &corpus.join("crosvm/constants.json"), &policies);
    for path in &policies[..policies.len() - 1] {
        let theirs = fs::read(format!("{path}.bpf")).unwrap();
        assert_eq!(
            verify(&read(Path::new(path)), &theirs),
            Verification::Equal,
            "{}",
            fs::read_to_string(path).unwrap()
        );
    }
    // For a denylist, minijail answers the calls of other ABIs with EPERM.
    let report =
        limen(&["verify", "--json", "--no-harden", &files.path("denying.policy"), &files.path("denying.policy.bpf")])
            .json();
    let differences = report["differences"].as_array().unwrap();
    assert!(differences.iter().all(|found| found["policy"]["rule"] == "other-arch"), "{report}");
}

#[test]
fn frequent_calls_get_the_shortest_paths() {
    let files = Files::new();
    let calls = "read: 1\nstat: 1\npoll: 1\nbrk: 1\nioctl: arg1 == 1\npipe: 1\ndup: 1\nalarm: 1\nsocket: 1\nbind: 1\nfork: 1\nkill: 1\nflock: 1\n";
    files.write("counts", "# measured\nioctl: 900000\nread: 1\n");
    let steps = |start: &str| {
        compiled(&read(Path::new(&files.write("p", format!("{start}{calls}")))))
            .run(&call(Abi::X86_64, "ioctl", &[0, 1]))
            .steps
    };
    assert!(steps("@frequency ./counts\n") < steps(""));
}

#[test]
fn a_mistake_is_refused_with_its_own_file_and_line() {
    let files = Files::new();
    files.write("included", "read: 1\nwrite: arg0 == NO_SUCH\n");
    files.write("good", "\u{feff}READ: 1\r\n");
    for (text, place, message) in [
        ("@include /etc/elsewhere/included", "included:2:", "unknown constant `NO_SUCH`"),
        ("close: 1\n@include ./missing", "p:2:", "no file ./missing"),
        ("@include ./p", "p:1:", "in a circle"),
        ("@include ./good\nread: return EPERM", "p:2:", "at line 1 of good"),
        ("raed: 1", "p:1:", "did you mean `read`"),
        ("close: 1\nmmap2: 1", "p:2:", "--arch"),
        ("close: 1\nread: arg6 == 0", "p:2:", "`arg0` to `arg5`"),
        ("read: arg0 == 1 \\ \n || arg0 == 2", "p:1:", "very last character"),
        ("read: arg0 == 09", "p:1:", "not a number"),
        ("@default allow", "p:1:", "expected `kill`"),
        ("@denylist\nread: 1", "p:2:", "must `return`"),
        ("close: 1\nread[arhc=arm]: 1", "p:2:", "unknown key"),
    ] {
        limen(&["check", "--arch", "x86_64", &files.write("p", text)]).exits(2).says(place).says(message);
    }
    limen(&["check", &files.write("p", "read: arg0 == 0; return EBADF")]).exits(0).says("libminijail allows it there");
    files.write("constants.json", r#"{"arch_name": "x86_64", "constants": {"NO_SUCH": 7}}"#);
    assert_verdicts_of(&read(Path::new(&files.path("included"))), &["write 7 => allow", "write 1 => kill-thread"]);
    limen(&["check", "--arch", "aarch64", &files.path("included")]).exits(2).says("are for x86_64");
    limen(&["compile", &files.write("p", "@include ./good"), "-o", &files.path("good")])
        .exits(2)
        .says("would destroy the input");
}
