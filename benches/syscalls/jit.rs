//! The JIT beside libpcap's interpreter, the kernel's JIT and libseccomp's compiler.

use std::hint::black_box;

use limen_jit::{CallFilter, Mode};
use limen_syscalls::{Abi, Call};

use crate::filters::{DOCKER, compilers};
use crate::harness::{Files, corpus_of, files_under, tool};
use crate::linking::build_with_the_jit;
use crate::live::build_timer;
use crate::peers::cases;
use crate::samples::{Samples, interleaved, milliseconds, on_one_cpu, table, target};

const EXPRESSIONS: [&str; 6] = [
    "udp",
    "host 10.10.10.1",
    "tcp port 443",
    "tcp[tcpflags] & (tcp-syn|tcp-ack) = tcp-syn",
    "port 53 or port 67 or port 123 or port 1900",
    "tcp and ip[2:2] - ((ip[0] & 0xf) << 2) - ((tcp[12] & 0xf0) >> 2) != 0",
];
/// How many more copies of a seccomp filter make its cost stand out from a call's.
const COPIES: usize = 24;

pub fn run() {
    on_one_cpu(|| {
        packets();
        docker();
    });
}

fn ratios(ours: &Samples, theirs: &Samples) -> f64 {
    Samples(ours.0.iter().zip(&theirs.0).map(|(ours, theirs)| ours / theirs).collect()).median()
}

fn packets() {
    let (files, paths) = (Files::new(), files_under(&corpus_of("network").unwrap()));
    let timer = build_with_the_jit(&files, "benches/syscalls/packets.c");
    let captures = paths.iter().filter_map(|path| path.to_str()).filter(|path| path.contains(".pcap"));
    let columns = ["Filter", "libpcap", "JIT", "Blinded", "Interpreter", "Speed-up", "Chained: JIT", "Chained: kernel"];
    table("A packet, in ns", &columns);
    let rows = EXPRESSIONS.map(|expression| {
        let rounds = tool(&timer, &[expression].into_iter().chain(captures.clone()).collect::<Vec<_>>());
        let column =
            |index| Samples(rounds.lines().map(|line| line.split(' ').nth(index).unwrap().parse().unwrap()).collect());
        let [libpcap, jit, blinded, interpreter, chained, kernel] = std::array::from_fn(column);
        let (name, speed_up) = (expression.replace('|', "\\|"), ratios(&libpcap, &jit));
        let (blinded, interpreter) = (blinded.median(), interpreter.median());
        println!(
            "| `{name}` | {libpcap} | {jit} | {blinded:.1} | {interpreter:.0} | {speed_up:.1} | {chained} | {kernel} |"
        );
        [1.0 / speed_up, ratios(&chained, &kernel)]
    });
    println!();
    for (index, (peer, most)) in [("libpcap", 0.333), ("the kernel's JIT", 1.0)].into_iter().enumerate() {
        let all = Samples(rows.map(|row| row[index]).into());
        let mean = all.0.iter().product::<f64>().powf(1.0 / rows.len() as f64);
        target(&format!("against {peer}, geometric mean"), mean, most);
        target(&format!("against {peer}, at worst"), all.quantile(1.0), most);
    }
}

fn docker() {
    let (files, cases) = (Files::new(), cases(&corpus_of("syscalls").unwrap()));
    let (timer, compilers) = (build_timer(&files), compilers(cases.iter().find(|case| case.name == DOCKER).unwrap()));
    let call = Call::named(Abi::X86_64, "personality", [0xffff_ffff, 0, 0, 0, 0, 0]).unwrap().words();
    let columns = ["Compiled by", "Instructions", "JIT, ms", "libseccomp, ms", "`personality`: JIT, ns", "Kernel, ns"];
    table("Docker's filter", &columns);
    let rows = Vec::from_iter(compilers[..2].iter().map(|(name, compile)| {
        let bytes = compile().bytes();
        let (path, jit) = (files.write("filter", &bytes), || CallFilter::new(&bytes, Mode::Native).unwrap());
        let making =
            interleaved(2, 41, |index| milliseconds(|| if index == 0 { drop(jit()) } else { drop(compilers[1].1()) }));
        let filters: Vec<_> = (0..COPIES).map(|_| jit()).collect();
        let run_all = || filters.iter().for_each(|filter| _ = black_box(filter.run(black_box(&call))));
        let stacked =
            |copies: usize| tool(&timer, &[&path, "135", "0xffffffff", "0", &copies.to_string()]).trim().parse::<f64>();
        let running = interleaved(2, 21, |index| match index {
            0 => milliseconds(|| (0..50_000).for_each(|_| run_all())) * 20.0 / COPIES as f64,
            _ => (stacked(1 + COPIES).unwrap() - stacked(1).unwrap()) / COPIES as f64,
        });
        let [jit, libseccomp] = [0, 1].map(|index| making[index].median());
        println!("| {name} | {} | {jit:.2} | {libseccomp:.2} | {} | {} |", bytes.len() / 8, running[0], running[1]);
        [ratios(&making[0], &making[1]), ratios(&running[0], &running[1])]
    }));
    println!();
    target("time to JIT against libseccomp's to compile, at worst", rows[0][0].max(rows[1][0]), 1.0);
    target("a call against the kernel's JIT, at worst", rows[0][1].max(rows[1][1]), 1.0);
}
