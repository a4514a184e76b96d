//! Random programs, and random bytes.

use fastrand::Rng;
use limen_jit::{Mode, PacketFilter, SafeProgram};

use crate::classic::Program;
use crate::harness::count;
use crate::programs::{Dialect, packets, program};
use crate::runner::{Batch, PROCESSORS, Trial};

const BATCH: usize = 2_000;
/// The kernel sees one program in so many.
const SAMPLE: usize = 10;

#[derive(Default)]
struct Comparison {
    native: [Batch; 2],
    libpcap: Batch,
    kernel: Batch,
    /// How many runs gave 0, and how many did not.
    outcomes: [usize; 2],
}

impl Comparison {
    /// The interpreter gives the expected values. Each processor gets plain code and blinded code.
    fn add(&mut self, rng: &mut Rng, program: &Program, is_for_kernel: bool) {
        let bytes = program.bytes();
        let safe = SafeProgram::for_packets(&bytes).unwrap_or_else(|fault| panic!("{fault}: {program:x?}"));
        let trials = packets(rng, program).map(|input| {
            let wire_length = input.len() as u32 + if is_for_kernel { 0 } else { rng.u32(..3) * 700 };
            Trial { expected: safe.interpret(&input, wire_length), input, wire_length }
        });
        let keys: Vec<_> = program.0.iter().map(|_| rng.u32(..) >> rng.u32(..32)).collect();
        for (batch, processor) in self.native.iter_mut().zip(PROCESSORS) {
            batch.add(&safe.compile(processor, &[]), &trials);
            batch.add(&safe.compile(processor, &keys), &trials);
        }
        self.libpcap.add(&bytes, &trials);
        if is_for_kernel {
            self.kernel.add(&bytes, &trials);
        }
        trials.iter().for_each(|trial| self.outcomes[usize::from(trial.expected != 0)] += 1);
    }

    fn assert_native(&self) {
        self.native.iter().zip(PROCESSORS).for_each(|(batch, processor)| batch.assert_on(processor));
    }
}

fn compare(dialect: Dialect, programs: usize) {
    for seed in 0..programs / BATCH {
        let (mut rng, mut comparison) = (Rng::with_seed(seed as u64), Comparison::default());
        for index in 0..BATCH {
            let program = program(&mut rng, dialect);
            // A socket has little memory for its filter.
            comparison.add(&mut rng, &program, index % SAMPLE == 0 && program.0.len() < 200);
        }
        comparison.assert_native();
        comparison.kernel.assert_here("kernel");
        if dialect == Dialect::Common {
            comparison.libpcap.assert_here("libpcap");
        }
        let [rejected, accepted] = comparison.outcomes;
        assert!(accepted.min(rejected) > (accepted + rejected) / 3, "{rejected} rejected and {accepted} accepted");
    }
}

#[test]
fn random_programs_agree_across_the_interpreter_both_jits_libpcap_and_the_kernel() {
    compare(Dialect::Common, count(BATCH, 100_000));
}

#[test]
fn in_the_corners_where_libpcap_differs_they_agree_with_the_kernel() {
    compare(Dialect::Linux, count(BATCH, 20_000));
}

#[test]
fn damaged_programs_are_refused_or_run_safely() {
    let (mut rng, mut comparison, mut refused) = (Rng::with_seed(7), Comparison::default(), 0);
    let rounds = count(2_000, 40_000);
    for _ in 0..rounds {
        let mut bytes = program(&mut rng, Dialect::Linux).bytes();
        for _ in 0..rng.u32(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = [rng.u8(..), 0xff, bytes[at] ^ 1 << rng.u32(..8)][rng.usize(..3)];
        }
        match PacketFilter::new(&bytes, Mode::Native) {
            Ok(_) => comparison.add(&mut rng, &Program::from_bytes(&bytes), false),
            Err(fault) => {
                assert!(
                    fault.instruction < bytes.len() / 8 && fault.to_string().starts_with("instruction "),
                    "{fault}"
                );
                refused += 1;
            }
        }
    }
    comparison.assert_native();
    assert!((rounds / 4..rounds * 3 / 4).contains(&refused), "{refused}");
}

#[test]
fn the_longest_jumps_land() {
    let (mut rng, mut comparison) = (Rng::with_seed(1), Comparison::default());
    for filler in [(0x94, 0, 0, 0x1234_5677), (0x48, 0, 0, 1), (0x07, 0, 0, 0)] {
        for skip in (0..=255).chain([4092]) {
            let jump = u8::try_from(skip).map_or((0x05, 0, 0, skip), |skip| (0x45, skip, 0, 1));
            let program =
                [vec![(0x20, 0, 0, 0), jump], vec![filler; skip as usize], vec![(0x04, 0, 0, 1), (0x16, 0, 0, 0)]];
            comparison.add(&mut rng, &Program(program.concat()), false);
        }
    }
    comparison.assert_native();
    comparison.libpcap.assert_here("libpcap");
}
