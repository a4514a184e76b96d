//! The size of the machine code for the filters that Debian's daemons install, beside Jitk's figures.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use limen_jit::{Processor, SafeProgram};
use limen_lab::Daemon;

use crate::classic::Program;
use crate::harness::Files;
use crate::samples::table;
use crate::sshd::Site;

/// Runs a daemon under the command that it is given, until the daemon has confined itself.
type Exercise = fn(&[&str]);

/// With the bytes of BPF, of x86 and of ARM in figure 17 of the paper, whose filters are Ubuntu 14.04's.
const DAEMONS: [(&str, Exercise, [usize; 3]); 3] =
    [("OpenSSH", openssh, [312, 274, 396]), ("vsftpd", vsftpd, [576, 443, 624]), ("QEMU", qemu, [1680, 2037, 2156])];

pub fn run() {
    let columns = ["Filter", "BPF", "x86-64", "AArch64", "Jitk's BPF", "Jitk's x86", "Jitk's ARM"];
    table("Machine code in bytes, and for each byte of BPF", &columns);
    for (name, exercise, [old, x86, arm]) in DAEMONS {
        let files = Files::new();
        let options = "strace -D -f -v -X raw -s 5000 -e trace=seccomp,prctl -o".split(' ');
        exercise(&options.chain([files.path("trace").as_str()]).collect::<Vec<_>>());
        let trace = fs::read_to_string(files.path("trace")).unwrap();
        let bytes = trace.lines().map(filter_in).max_by_key(Vec::len).unwrap();
        let program = SafeProgram::for_calls(&bytes).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        let shown = |code: usize, bpf: usize| format!("{code} ({:.2})", code as f64 / bpf as f64);
        let ours = [Processor::X86_64, Processor::Aarch64].map(|it| shown(program.compile(it, &[]).len(), bytes.len()));
        println!(
            "| {name} | {} | {} | {old} | {} | {} |",
            bytes.len(),
            ours.join(" | "),
            shown(x86, old),
            shown(arm, old)
        );
    }
}

/// strace prints `BPF_STMT(code, k)` and `BPF_JUMP(code, k, jt, jf)`, with `|` between the parts of a number.
fn filter_in(line: &str) -> Vec<u8> {
    let part = |digits: &str| u32::from_str_radix(digits.trim().trim_start_matches("0x"), 16).unwrap();
    let instruction = |text: &str| {
        let mut fields =
            text.split(')').next().unwrap().split(',').map(|field| field.split('|').map(part).sum::<u32>());
        let [code, k, yes, no] = std::array::from_fn(|_| fields.next().unwrap_or(0));
        (code as u16, yes as u8, no as u8, k)
    };
    Program(line.replace("BPF_JUMP(", "BPF_STMT(").split("BPF_STMT(").skip(1).map(instruction).collect()).bytes()
}

fn openssh(tracer: &[&str]) {
    Site::new().unwrap().start(tracer).log_in("true").exits(0);
}

/// Debian leaves its sandbox off unless it is asked for.
fn vsftpd(tracer: &[&str]) {
    let (files, address) = (Files::new(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    fs::create_dir(files.path("empty")).unwrap();
    let place = format!(
        "listen_address=127.0.0.1\nlisten_port={}\nsecure_chroot_dir={}\n",
        address.port(),
        files.path("empty")
    );
    let settings =
        files.write("settings", place + "listen=YES\nanonymous_enable=NO\nlocal_enable=YES\nseccomp_sandbox=YES\n");
    let program = env::var("LIMEN_VSFTPD").unwrap_or("/usr/sbin/vsftpd".into());
    let _server = Daemon(Command::new(tracer[0]).args(&tracer[1..]).args([program, settings]).spawn().unwrap());
    let connect = |_| TcpStream::connect(address).inspect_err(|_| thread::sleep(Duration::from_millis(20))).ok();
    let greeting = BufReader::new((0..500).find_map(connect).unwrap()).lines().next().unwrap().unwrap();
    assert!(greeting.starts_with("220"), "{greeting}");
}

/// With the sandbox that libvirt asks for.
fn qemu(tracer: &[&str]) {
    let (files, sandbox) = (Files::new(), "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny");
    let mut qemu = Command::new(tracer[0]);
    qemu.args(&tracer[1..])
        .args("qemu-system-x86_64 -M none -display none -monitor stdio -sandbox".split(' '))
        .arg(sandbox);
    assert!(qemu.stdin(fs::File::open(files.write("commands", "quit\n")).unwrap()).output().unwrap().status.success());
}
