//! Assembly in the syntax of the kernel's `bpf_asm`, with what each number stands for.

use limen_bpf::classic::{Instruction, Test};

use crate::{Abi, Call, describe_verdict, seccomp_data};

/// What is the same on every path to an instruction.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// The word that the accumulator holds in full.
    word: Option<u32>,
    arch: Option<u32>,
}

pub fn lines(program: &[Instruction]) -> Vec<String> {
    let mut known: Vec<Option<Facts>> = vec![None; program.len()];
    let mut lines = Vec::new();
    for (at, &instruction) in program.iter().enumerate() {
        let facts = known[at].unwrap_or_default();
        let mut reach = |skipped: usize, facts: Facts| {
            let target = at + 1 + skipped;
            let before = known[target].unwrap_or(facts);
            let agreed = |a: Option<u32>, b| a.filter(|_| a == b);
            known[target] =
                Some(Facts { word: agreed(before.word, facts.word), arch: agreed(before.arch, facts.arch) });
            target
        };
        let (code, comment) = match instruction {
            Instruction::Load { word } => {
                reach(0, Facts { word: Some(word), ..facts });
                (format!("ld [{}]", 4 * word), word_name(word))
            }
            Instruction::And(mask) => {
                reach(0, Facts { word: None, ..facts });
                (format!("and #{mask:#x}"), String::new())
            }
            Instruction::Jump(skipped) => (format!("ja l{}", reach(skipped as usize, facts)), String::new()),
            Instruction::Return(value) => (format!("ret #{value:#010x}"), describe_verdict(value)),
            Instruction::Branch { test, yes, no } => {
                let (mnemonic, value) = match test {
                    Test::Equals(value) => ("jeq", value),
                    Test::AtLeast(value) => ("jge", value),
                    Test::HasAnyOf(mask) => ("jset", mask),
                };
                let fixes_arch =
                    facts.word == Some(seccomp_data::word(seccomp_data::ARCH)) && test == Test::Equals(value);
                let yes = reach(yes.into(), if fixes_arch { Facts { arch: Some(value), ..facts } } else { facts });
                let no = reach(no.into(), facts);
                let number = if value < 0x1000 { value.to_string() } else { format!("{value:#x}") };
                (format!("{mnemonic} #{number}, l{yes}, l{no}"), meaning(test, facts).unwrap_or_default())
            }
        };
        let line = format!("{:<7}{code:<32}; {comment}", format!("l{at}:"));
        lines.push(line.trim_end_matches([' ', ';']).to_owned());
    }
    lines
}

fn word_name(word: u32) -> String {
    let name = seccomp_data::schema().field(seccomp_data::field_of(word)).name;
    let half = match word {
        0 | 1 => "",
        _ if word.is_multiple_of(2) => ", low half",
        _ => ", high half",
    };
    format!("{name}{half}")
}

fn meaning(test: Test, facts: Facts) -> Option<String> {
    let (value, suffix) = match test {
        Test::Equals(value) => (value, ""),
        Test::AtLeast(value) => (value, " and above"),
        Test::HasAnyOf(_) => return None,
    };
    if facts.word? == seccomp_data::word(seccomp_data::ARCH) {
        return Some(format!("{}{suffix}", Abi::of(value, 0)?));
    }
    let call = Call { number: value, arch: facts.arch.filter(|_| facts.word == Some(0))?, ..Call::default() };
    let abi = if call.abi() == Some(Abi::X32) { "x32 " } else { "" };
    Some(format!("{abi}{}{suffix}", call.name()?))
}
