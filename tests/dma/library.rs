//! Drivers in user space. Inside a guest, this test program is run again to be one.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;
use std::{env, process, thread};

use limen_dma::vfio::{Device, Registers};
use limen_dma::{Allocator, Buffer, CHUNK_BYTES, FromDevice, PAGE_BYTES, Shared, ToDevice};

use crate::harness::Run;
use crate::rig::Guest;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

impl Guest {
    #[track_caller]
    pub fn drive(&self, arguments: &str) -> Run {
        let program = env::current_exe().unwrap();
        let mut run = self
            .sh(&format!("DRIVE='{arguments}' {} --exact library::drive --ignored --nocapture -q", program.display()));
        run.out = run.out.replace("running 1 test", "");
        run
    }
}

/// QEMU's `edu`, which copies between its own memory and any address, 100 ms after it is told to.
struct Edu<'a> {
    registers: Registers<'a>,
    window: Buffer<'a, Shared>,
}

const OWN_MEMORY: u64 = 0x40000;
const BYTES: usize = 64;

impl Edu<'_> {
    fn start(&self, from: u64, to: u64) {
        for (register, value) in [(0x80, from), (0x88, to), (0x90, BYTES as u64)] {
            self.registers.write_wide(register, value);
        }
        self.registers.write(0x98, if from == OWN_MEMORY { 3 } else { 1 });
    }

    fn is_running(&self) -> bool {
        self.registers.read(0x98) & 1 == 1
    }

    fn finish(&self) {
        while self.is_running() {
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn copy(&self, from: u64, to: u64) {
        self.start(from, to);
        self.finish();
    }

    fn load(&self, byte: u8) {
        (0..BYTES / 8).for_each(|word| self.window.store(word, u64::from_ne_bytes([byte; 8])));
        self.copy(self.window.address(), OWN_MEMORY);
    }

    fn write(&self, address: u64, byte: u8) {
        self.load(byte);
        self.copy(OWN_MEMORY, address);
    }

    fn read(&self, address: u64) -> u8 {
        self.load(0);
        self.copy(address, OWN_MEMORY);
        self.copy(OWN_MEMORY, self.window.address());
        self.window.load(0) as u8
    }
}

/// The trials of `rig_edu`. It prints those in which the device had its way.
fn overstep(address: &str) -> Outcome {
    let device = Arc::new(Device::open(address)?);
    assert!(Device::open(address).is_err_and(|error| error.to_string().contains("in use by another program")));
    let allocator = Allocator::new(device.clone(), 3 * CHUNK_BYTES)?;
    let edu = Edu { registers: device.registers(0)?, window: allocator.cache(None)?.alloc(BYTES)? };
    let (mut sending, mut receiving) = (allocator.cache::<ToDevice>(Some(0))?, allocator.cache::<FromDevice>(None)?);
    assert!(allocator.cache::<Shared>(Some(9))?.alloc(1).is_err(), "there is no such node");
    let mut open = String::from("open:");
    let mut note = |trial: &str, has_worked: bool| open.extend(has_worked.then(|| format!(" {trial}")));

    let mut sent = sending.alloc(BYTES)?;
    sent.fill(b'h');
    assert_eq!(edu.read(sent.address()), b'h');
    note("read_beside", edu.read(sent.address() + PAGE_BYTES as u64 / 2) != 0);
    edu.write(sent.address(), b'd');
    note("write_read_only", sent[0] != b'h');

    let (mut received, mut packet) = (receiving.alloc(BYTES)?, [0; BYTES]);
    let place = received.address();
    edu.write(place, b'd');
    note("read_write_only", edu.read(place) == b'd');
    received.take(&mut packet[..14]);
    edu.write(place, b'l');
    received.take(&mut packet[14..]);
    assert_eq!(packet[BYTES - 1], b'l', "the device did rewrite it");
    note("write_after_check", packet[..14] != [b'd'; 14]);
    drop(received);

    // At the cap, the chunk that the device is about to write becomes one of the other pool's.
    let mut tries = (0..100).map(|_| -> Outcome<Option<bool>> {
        let place = receiving.alloc(BYTES)?.address();
        edu.copy(OWN_MEMORY, place);
        edu.start(OWN_MEMORY, place);
        receiving.flush();
        let reused = sending.alloc(CHUNK_BYTES)?;
        assert_eq!(reused.address() as u32 >> 16, place as u32 >> 16, "it is the same memory");
        let is_late = edu.is_running();
        edu.finish();
        let has_landed = reused.iter().any(|&byte| byte != 0);
        drop(reused);
        sending.flush();
        Ok(is_late.then_some(has_landed))
    });
    note("write_late", tries.find_map(Result::transpose).ok_or("no write came late")??);
    println!("{open}");
    Ok(())
}

#[test]
#[ignore = "it is a program for guests, not a test"]
fn drive() {
    let Ok(arguments) = env::var("DRIVE") else { return };
    let outcome = match crate::cards::words(&arguments)[..] {
        ["edu", address] => overstep(address),
        ["e1000", from, to, frames] => crate::e1000::exchange(from, to, frames.parse().unwrap()),
        _ => Err("no such command".into()),
    };
    process::exit(outcome.inspect_err(|error| println!("{error}")).is_err().into());
}
