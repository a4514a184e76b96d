//! Random INET-DIAG bytecode, whole and damaged, against the kernel.

use std::net::IpAddr;

use fastrand::Rng;
use limen_jit::diag::{self, Bound, Bytecode, Condition, Fault, Instruction, Side};
use limen_jit::{Mode, SafeProgram, SocketFilter};
use limen_sockets::{Error, Protocol, Socket, dump};

use crate::harness::count;
use crate::runner::{Batch, PROCESSORS, Trial};
use crate::site::Site;

/// One that some of these sockets meet.
fn condition(rng: &mut Rng, sockets: &[Socket]) -> Condition {
    let (socket, side) = (rng.choice(sockets).unwrap(), rng.choice([Side::Source, Side::Destination]).unwrap());
    let end = if rng.bool() { socket.local } else { socket.peer };
    let (address, mask) = (if rng.bool() { end.ip().to_canonical() } else { end.ip() }, rng.u32(..));
    let longest = if matches!(address, IpAddr::V4(_)) { 32 } else { 128 };
    match rng.u32(..12) {
        0 => [Condition::Always, Condition::Never][rng.usize(..2)],
        1 => Condition::Autobound,
        2..5 => Condition::Port(side, rng.choice([Bound::AtLeast, Bound::AtMost, Bound::Exactly]).unwrap(), end.port()),
        5 => Condition::Device(rng.u32(..2)),
        6 => Condition::Mark { value: socket.mark.unwrap() & mask, mask },
        7 => {
            socket.cgroup.map_or(Condition::Always, |id| Condition::Cgroup(id ^ u64::from(rng.bool()) << rng.u32(..64)))
        }
        kind => {
            let bits = [rng.u8(..=longest), longest, longest - 1][rng.usize(..3)];
            Condition::Host {
                side,
                port: (rng.u32(..3) == 0).then_some(end.port().into()),
                prefix: (kind > 8).then_some((address, bits)),
            }
        }
    }
}

fn program(rng: &mut Rng, sockets: &[Socket]) -> Vec<Instruction> {
    // How far before the end each later instruction starts, and the two ways out.
    let (mut labels, mut program) = (vec![-4, 0], Vec::new());
    for _ in 0..rng.u32(1..8) {
        let condition = condition(rng, sockets);
        let here = labels[labels.len() - 1] + i32::from(condition.size());
        program.insert(
            0,
            Instruction { condition, yes: condition.size(), no: (here - rng.choice(&labels).unwrap()) as u16 },
        );
        labels.push(here);
    }
    program
}

#[test]
fn the_safety_check_and_both_jits_agree_with_the_kernel() {
    let Some(site) = Site::new() else { return };
    let (mut rng, mut batches, mut refused) = (Rng::with_seed(9), [Batch::default(), Batch::default()], 0);
    let (rounds, states) = (count(600, 20_000), Vec::from_iter(Protocol::Tcp.states()));
    site.host.run(|| {
        let all = dump(Protocol::Tcp, &states, &[]).unwrap();
        // Only the listeners chose their ports.
        let input = |socket: &Socket| diag::Socket { autobound: socket.peer.port() != 0, ..socket.as_input() };
        for round in 0..rounds {
            let program = program(&mut rng, &all);
            let mut bytes = diag::encode(&program);
            assert_eq!(Bytecode::check(&bytes).unwrap().decode(), program);
            if round % 2 == 1 {
                let at = rng.usize(..bytes.len());
                bytes[at] = [rng.u8(..), rng.u8(..16), bytes[at].wrapping_add(4)][rng.usize(..3)];
                bytes.truncate(bytes.len() - [0, 0, 0, 0, 1, 4][rng.usize(..6)].min(bytes.len() - 1));
            }
            let (bytecode, selected) = match (Bytecode::check(&bytes), dump(Protocol::Tcp, &states, &bytes)) {
                (Ok(bytecode), Ok(selected)) => (bytecode, selected),
                (Err(_), Err(Error::Kernel(_, error))) if error.kind() == std::io::ErrorKind::InvalidInput => {
                    refused += 1;
                    continue;
                }
                (ours, theirs) => panic!("{bytes:02x?}: {ours:?}, but the kernel gives {theirs:?}"),
            };
            for filter in
                [Mode::Native, Mode::Blinded, Mode::Interpreted].map(|mode| SocketFilter::new(&bytecode, mode))
            {
                assert!(
                    all.iter().filter(|socket| filter.selects(&input(socket))).eq(&selected),
                    "{:?}",
                    bytecode.decode()
                );
            }
            let trial = |socket| Trial::of_words(input(socket).words(), selected.contains(socket).into());
            let (safe, trials) = (SafeProgram::for_sockets(&bytecode), Vec::from_iter(all.iter().map(trial)));
            batches
                .iter_mut()
                .zip(PROCESSORS)
                .for_each(|(batch, processor)| batch.add(&safe.compile(processor, &[]), &trials));
        }
    });
    batches.iter().zip(PROCESSORS).for_each(|(batch, processor)| batch.assert_on(processor));
    assert!((rounds / 10..rounds / 2).contains(&refused), "{refused}");
}

#[test]
fn the_longest_bytecode_runs_and_each_flaw_is_named() {
    let step = |index: usize| Instruction {
        condition: Condition::Autobound,
        yes: 4,
        no: (diag::MAX_BYTES + 4 - 4 * index) as u16,
    };
    let longest = diag::encode(&Vec::from_iter((0..diag::MAX_BYTES / 4).map(step)));
    let (safe, address) =
        (SafeProgram::for_sockets(&Bytecode::check(&longest).unwrap()), "127.0.0.1:1".parse().unwrap());
    let trials = [false, true].map(|autobound| {
        let socket = diag::Socket { source: address, destination: address, autobound, device: 0, mark: 0, cgroup: 0 };
        Trial::of_words(socket.words(), autobound.into())
    });
    for processor in PROCESSORS {
        let mut batch = Batch::default();
        batch.add(&safe.compile(processor, &[]), &trials);
        batch.add(&safe.compile(processor, &vec![0x1234_5678; safe.instructions()]), &trials);
        batch.assert_on(processor);
    }
    let flaws: [(&[u8], _); 6] = [
        (&[], Fault::Length),
        (&[&longest[..], &[0, 4, 0, 0]].concat(), Fault::Length),
        (&[0, 4, 0, 0, 99, 4, 4, 0], Fault::Opcode(4)),
        (&[1, 4, 0, 0], Fault::Jump(0)),
        (&[1, 4, 8, 0, 9, 8, 8, 0, 0, 0, 0, 0], Fault::Jump(0)),
        (&[7, 16, 16, 0, 2, 33, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Fault::Prefix(0)),
    ];
    flaws.into_iter().for_each(|(bytes, fault)| assert_eq!(Bytecode::check(bytes), Err(fault)));
}
