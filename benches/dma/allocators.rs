//! Allocating a buffer of 2 KiB, writing its first byte and freeing it. `mempool.c` does the same with DPDK.

use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use limen_dma::{Allocator, Buffer, Burst, Cache, Iommu, Rights, ToDevice};
// For its library.
use mimalloc as _;

use crate::harness::{Files, repository, tool};
use crate::samples::{interleaved, table, target};

const BYTES: usize = 2048;
const BUFFERS: usize = 1 << 17;
const BURST: usize = 32;
const RING: usize = 512;
const HANDED_OVER: usize = 1024;
const PLACES: usize = 1024;
const WORKLOADS: [&str; 7] = [
    "One at a time",
    "Bursts of 32",
    "A ring of 512",
    "Freed by another thread",
    "Bursts of 32, each in one call",
    "Any 32 of 512, in one call",
    "Freed by another thread, 32 to a call",
];

unsafe extern "C" {
    safe fn mi_malloc(bytes: usize) -> *mut u8;
    fn mi_free(memory: *mut u8);
}

/// Warm pools make no call to it.
struct NoDevice;

// SAFETY: there is no device.
unsafe impl Iommu for NoDevice {
    unsafe fn map(&self, _: u64, _: *mut [u8], _: Rights) -> io::Result<()> {
        Ok(())
    }

    fn unmap(&self, _: u64, _: usize) -> io::Result<()> {
        Ok(())
    }
}

/// One thread's way to an allocator.
trait Source: Send + Sized {
    type Taken: Send;
    type Burst: Default + Send;
    fn take(&mut self) -> Self::Taken;
    fn give(&mut self, taken: Self::Taken);
    fn take_burst(&mut self, burst: &mut Self::Burst);
    fn give_burst(&mut self, burst: &mut Self::Burst);
    fn swap(burst: &mut Self::Burst, index: usize, taken: &mut Self::Taken);
}

impl<'a> Source for Cache<'a, ToDevice> {
    type Taken = Buffer<'a, ToDevice>;
    type Burst = Burst<'a, ToDevice>;

    #[inline(always)]
    fn take(&mut self) -> Self::Taken {
        let mut buffer = self.alloc(BYTES).unwrap();
        buffer[0] = 1;
        buffer
    }

    #[inline(always)]
    fn give(&mut self, taken: Self::Taken) {
        self.free(taken);
    }

    #[inline(always)]
    fn take_burst(&mut self, burst: &mut Self::Burst) {
        self.alloc_burst(BYTES, BURST, burst).unwrap();
        burst.fill_with(|_, bytes| bytes[0] = 1);
    }

    #[inline(always)]
    fn give_burst(&mut self, burst: &mut Self::Burst) {
        self.free_burst(burst);
    }

    #[inline(always)]
    fn swap(burst: &mut Self::Burst, index: usize, taken: &mut Self::Taken) {
        // As in `mempool.c`, the compiler knows the length.
        assert!(burst.len() == BURST);
        burst.swap(index, taken);
    }
}

struct Mimalloc;

impl Source for Mimalloc {
    type Taken = &'static mut u8;
    type Burst = Vec<Self::Taken>;

    #[inline(always)]
    fn take(&mut self) -> Self::Taken {
        // SAFETY: it is fresh memory, or null.
        unsafe { mi_malloc(BYTES).cast::<std::mem::MaybeUninit<u8>>().as_mut() }.unwrap().write(1)
    }

    #[inline(always)]
    fn give(&mut self, taken: Self::Taken) {
        // SAFETY: it came from `take`.
        unsafe { mi_free(taken) }
    }

    #[inline(always)]
    fn take_burst(&mut self, burst: &mut Self::Burst) {
        burst.extend((0..BURST).map(|_| self.take()));
    }

    #[inline(always)]
    fn give_burst(&mut self, burst: &mut Self::Burst) {
        for taken in burst.drain(..) {
            self.give(taken);
        }
    }

    #[inline(always)]
    fn swap(burst: &mut Self::Burst, index: usize, taken: &mut Self::Taken) {
        std::mem::swap(&mut burst[index], taken);
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The compiler may not see from the allocations to the frees.
fn bursts<S: Source, const SIZE: usize>(mut source: S) -> Duration {
    let mut held: [Option<S::Taken>; SIZE] = [const { None }; SIZE];
    timed(|| {
        for _ in 0..BUFFERS / SIZE {
            // The place is empty, and there is no need to look.
            held.iter_mut().for_each(|place| std::mem::forget(place.replace(source.take())));
            black_box(&mut held).iter_mut().filter_map(Option::take).for_each(|taken| source.give(taken));
        }
    })
}

/// The oldest is freed first, as by a card's driver.
fn ring<S: Source>(mut source: S) -> Duration {
    let mut held: [_; RING] = std::array::from_fn(|_| Some(source.take()));
    let time = timed(|| {
        for turn in 0..BUFFERS {
            let place = &mut held[turn % RING];
            source.give(place.take().unwrap());
            std::mem::forget(place.replace(source.take()));
        }
    });
    held.into_iter().flatten().for_each(|taken| source.give(taken));
    time
}

fn whole_bursts<S: Source>(mut source: S) -> Duration {
    let mut burst = S::Burst::default();
    timed(|| {
        for _ in 0..BUFFERS / BURST {
            source.take_burst(&mut burst);
            source.give_burst(black_box(&mut burst));
        }
    })
}

/// Each new buffer takes the place of a random one of those that are held, and those are freed together.
fn mixed_bursts<S: Source>(mut source: S) -> Duration {
    let mut state = 1u32;
    let places: [u16; PLACES] = std::array::from_fn(|_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as u16
    });
    let (mut held, mut burst) = (std::array::from_fn::<_, RING, _>(|_| source.take()), S::Burst::default());
    let time = timed(|| {
        for places in places.as_chunks::<BURST>().0.iter().cycle().take(BUFFERS / BURST) {
            source.take_burst(&mut burst);
            for (index, &place) in places.iter().enumerate() {
                S::swap(&mut burst, index, &mut held[usize::from(place) % RING]);
            }
            source.give_burst(black_box(&mut burst));
        }
    });
    held.into_iter().for_each(|taken| source.give(taken));
    time
}

/// One thread fills `held`, and another empties it. They take turns, and their waiting is not counted.
fn across<H: Send>(mut held: H, mut fill: impl FnMut(&mut H), mut empty: impl FnMut(&mut H) + Send) -> Duration {
    let ((send, receive), (send_back, receive_back)) = (mpsc::channel(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || {
            for mut held in receive {
                let time = timed(|| empty(&mut held));
                send_back.send((held, time)).unwrap();
            }
        });
        let (send, mut total) = (send, Duration::ZERO);
        for _ in 0..BUFFERS / HANDED_OVER / 8 {
            total += timed(|| fill(&mut held));
            send.send(held).unwrap();
            let (emptied, time) = receive_back.recv().unwrap();
            (held, total) = (emptied, total + time);
        }
        total * 8
    })
}

fn singly_across<S: Source>(mut near: S, mut far: S) -> Duration {
    across(
        Vec::with_capacity(HANDED_OVER),
        move |held| held.extend((0..HANDED_OVER).map(|_| near.take())),
        move |held| held.drain(..).for_each(|taken| far.give(taken)),
    )
}

fn bursts_across<S: Source>(mut near: S, mut far: S) -> Duration {
    across(
        Vec::from_iter((0..HANDED_OVER / BURST).map(|_| S::Burst::default())),
        move |held| held.iter_mut().for_each(|burst| near.take_burst(burst)),
        move |held| held.iter_mut().for_each(|burst| far.give_burst(burst)),
    )
}

/// In nanoseconds for each buffer.
fn measure<S: Source>(workload: usize, source: impl Fn() -> S) -> f64 {
    let time = match workload {
        0 => bursts::<_, 1>(source()),
        1 => bursts::<_, BURST>(source()),
        2 => ring(source()),
        3 => singly_across(source(), source()),
        4 => whole_bursts(source()),
        5 => mixed_bursts(source()),
        _ => bursts_across(source(), source()),
    };
    time.as_nanos() as f64 / BUFFERS as f64
}

fn build_dpdk(files: &Files) -> String {
    let (program, source) = (files.path("mempool"), repository().join("benches/dma/mempool.c"));
    let build = format!("cc -O3 -Wall -Werror -o {program} \"$0\" $(pkgconf --cflags --libs libdpdk)");
    tool("sh", &["-c", &build, source.to_str().unwrap()]);
    program
}

/// Instructions, and misses in the first and second caches, of a program that reads workloads' numbers.
fn simulate(files: &Files, program: &[&str], workloads: &str) -> [f64; 3] {
    // The caches of Intel's Skylake Xeons.
    let script = r#"counts=$0 workloads=$1; shift
        echo "$workloads" | LIMEN_UNDER_CACHEGRIND=1 valgrind -q --tool=cachegrind --cache-sim=yes \
            --D1=32768,8,64 --LL=1048576,16,64 --cachegrind-out-file="$counts" "$@" >/dev/null
        sed -n 's/^summary: //p' "$counts""#;
    let summary = tool("sh", &[&["-ec", script, &files.path("counts"), workloads], program].concat());
    let counts: Vec<f64> = summary.split_whitespace().map(|count| count.parse().unwrap()).collect();
    let [instructions, _, _, _, first_reads, last_reads, _, first_writes, last_writes] = counts[..] else {
        panic!("cachegrind said: {summary}");
    };
    [instructions, first_reads + first_writes, last_reads + last_writes]
}

/// What no other load on the machine changes. A first round is left out, with the start of the program.
pub fn count() {
    if env::var_os("LIMEN_UNDER_CACHEGRIND").is_some() {
        let allocator = Allocator::new(Arc::new(NoDevice), 64 << 20).unwrap();
        for workload in io::read_to_string(io::stdin()).unwrap().split_whitespace() {
            measure(workload.parse().unwrap(), || allocator.cache::<ToDevice>(None).unwrap());
        }
        return;
    }
    let (files, own) = (Files::new(), env::current_exe().unwrap());
    let programs: [&[&str]; 2] = [&[own.to_str().unwrap(), "counts"], &[&build_dpdk(&files)]];
    let columns = ["Workload", "Limen's instructions", "DPDK's", "Misses in L1", "DPDK's", "Misses in L2", "DPDK's"];
    table("For each buffer, by cachegrind", &columns);
    for (workload, name) in WORKLOADS.iter().enumerate() {
        let buffers = if name.contains("another thread") { BUFFERS / 8 } else { BUFFERS } as f64;
        let [own, dpdk] = programs.map(|program| {
            let [once, twice] = [1, 2].map(|rounds| simulate(&files, program, &format!("{workload} ").repeat(rounds)));
            [0, 1, 2].map(|count| (twice[count] - once[count]).max(0.0) / buffers)
        });
        let misses = [1, 2].map(|cache| format!("{:.2} | {:.2}", own[cache], dpdk[cache])).join(" | ");
        println!("| {name} | {:.1} | {:.1} | {misses} |", own[0], dpdk[0]);
    }
}

pub fn run() {
    let files = Files::new();
    let program = build_dpdk(&files);
    let mut dpdk = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(dpdk.stdout.take().unwrap()).lines();
    let mut ask = |workload: usize| {
        writeln!(dpdk.stdin.as_ref().unwrap(), "{workload}").unwrap();
        answers.next().expect("DPDK runs").unwrap().parse().unwrap()
    };
    let allocator = Allocator::new(Arc::new(NoDevice), 64 << 20).unwrap();

    table("Allocating and freeing 2 KiB, ns", &["Workload", "Limen", "DPDK's mempool", "mimalloc"]);
    let mut ratios = Vec::new();
    for (workload, name) in WORKLOADS.iter().enumerate() {
        let times = interleaved(3, 201, |which| match which {
            0 => measure(workload, || allocator.cache::<ToDevice>(None).unwrap()),
            1 => ask(workload),
            _ => measure(workload, || Mimalloc),
        });
        println!("| {name} | {} | {} | {} |", times[0], times[1], times[2]);
        ratios.push([1, 2].map(|peer| times[0].median() / times[peer].median()));
    }
    println!();
    for (name, [to_dpdk, to_mimalloc]) in WORKLOADS.iter().zip(ratios) {
        target(&format!("{name}, against DPDK"), to_dpdk, 1.0);
        target(&format!("{name}, against mimalloc"), to_mimalloc, 0.5);
    }
    drop(dpdk.stdin.take());
    dpdk.wait().unwrap();
}
