//! The eBPF back end, against the specification and the kernel.

mod large;
mod machine;
mod random;
mod refusals;
mod samples;

use limen_proved::{CheckedProgram, Interpreter, RecordPolicy};

/// Asserts that the program gives the policy's verdicts, in the kernel too if this is root. Returns the verdicts.
fn assert_agrees(policy: &RecordPolicy, program: &CheckedProgram, records: &[Vec<u8>], in_kernel: bool) -> Vec<u32> {
    let decide = policy.decider();
    let interpreter = Interpreter::new(program.bytes());
    let kernel = in_kernel.then(|| limen_bpf::load_checked(program).unwrap_or_else(|error| panic!("{error}")));
    let verdict = |record: &Vec<u8>| {
        let wanted = decide(record);
        assert_eq!(interpreter.run(record), Ok(wanted));
        if let Some(kernel) = &kernel {
            assert_eq!(kernel.test_run(record, 1).unwrap().result, wanted);
        }
        wanted
    };
    records.iter().map(verdict).collect()
}
