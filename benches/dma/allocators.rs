//! Allocating a buffer of 2 KiB, writing its first byte and freeing it. `mempool.c` does the same with DPDK.

use std::collections::VecDeque;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use limen_dma::{Allocator, Buffer, Cache, Iommu, Rights, ToDevice};
// For its library.
use mimalloc as _;

use crate::harness::{Files, repository, tool};
use crate::samples::{interleaved, table, target};

const BYTES: usize = 2048;
const BUFFERS: usize = 1 << 19;
const BURST: usize = 32;
const RING: usize = 512;
const HANDED_OVER: usize = 1024;
const WORKLOADS: [&str; 4] = ["One at a time", "Bursts of 32", "A ring of 512", "Freed by another thread"];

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
trait Source: Send {
    type Taken: Send;
    fn take(&mut self) -> Self::Taken;
    fn give(&mut self, taken: Self::Taken);
}

impl<'a> Source for Cache<'a, ToDevice> {
    type Taken = Buffer<'a, ToDevice>;

    #[inline]
    fn take(&mut self) -> Self::Taken {
        let mut buffer = self.alloc(BYTES).unwrap();
        buffer[0] = 1;
        buffer
    }

    #[inline]
    fn give(&mut self, taken: Self::Taken) {
        self.free(taken);
    }
}

struct Mimalloc;

impl Source for Mimalloc {
    type Taken = &'static mut u8;

    #[inline]
    fn take(&mut self) -> Self::Taken {
        // SAFETY: it is fresh memory, or null.
        unsafe { mi_malloc(BYTES).cast::<std::mem::MaybeUninit<u8>>().as_mut() }.unwrap().write(1)
    }

    #[inline]
    fn give(&mut self, taken: Self::Taken) {
        // SAFETY: it came from `take`.
        unsafe { mi_free(taken) }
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
    let mut held: VecDeque<_> = (0..RING).map(|_| source.take()).collect();
    let time = timed(|| {
        for _ in 0..BUFFERS {
            source.give(held.pop_front().unwrap());
            held.push_back(source.take());
        }
    });
    held.into_iter().for_each(|taken| source.give(taken));
    time
}

/// The threads take turns, and their waiting is not counted.
fn across<S: Source>(mut near: S, mut far: S) -> Duration {
    let ((send, receive), (send_back, receive_back)) = (mpsc::channel::<Vec<S::Taken>>(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || {
            for mut held in receive {
                let time = timed(|| held.drain(..).for_each(|taken| far.give(taken)));
                send_back.send((held, time)).unwrap();
            }
        });
        let (send, mut held, mut total) = (send, Vec::with_capacity(HANDED_OVER), Duration::ZERO);
        for _ in 0..BUFFERS / HANDED_OVER / 8 {
            total += timed(|| held.extend((0..HANDED_OVER).map(|_| near.take())));
            send.send(held).unwrap();
            let (emptied, time) = receive_back.recv().unwrap();
            (held, total) = (emptied, total + time);
        }
        total * 8
    })
}

/// In nanoseconds for each buffer.
fn measure<S: Source>(workload: usize, source: impl Fn() -> S) -> f64 {
    let time = match workload {
        0 => bursts::<_, 1>(source()),
        1 => bursts::<_, BURST>(source()),
        2 => ring(source()),
        _ => across(source(), source()),
    };
    time.as_nanos() as f64 / BUFFERS as f64
}

pub fn run() {
    let (files, source) = (Files::new(), repository().join("benches/dma/mempool.c"));
    let program = files.path("mempool");
    let build = format!("cc -O3 -Wall -Werror -o {program} \"$0\" $(pkgconf --cflags --libs libdpdk)");
    tool("sh", &["-c", &build, source.to_str().unwrap()]);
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
        let times = interleaved(3, 101, |which| match which {
            0 => measure(workload, || allocator.cache::<ToDevice>(None).unwrap()),
            1 => ask(workload),
            _ => measure(workload, || Mimalloc),
        });
        println!("| {name} | {} | {} | {} |", times[0], times[1], times[2]);
        ratios.push([1, 2].map(|peer| times[0].median() / times[peer].median()));
    }
    println!("\nWith one call for a whole burst, DPDK takes {}.\n", interleaved(1, 101, |_| ask(WORKLOADS.len()))[0]);
    for (name, [to_dpdk, to_mimalloc]) in WORKLOADS.iter().zip(ratios) {
        target(&format!("{name}, against DPDK"), to_dpdk, 1.0);
        target(&format!("{name}, against mimalloc"), to_mimalloc, 0.5);
    }
    drop(dpdk.stdin.take());
    dpdk.wait().unwrap();
}
