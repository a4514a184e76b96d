//! Classic BPF as tools print it.

/// `struct sock_filter`, which libpcap calls `struct bpf_insn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Instruction {
    pub code: u16,
    pub jt: u8,
    pub jf: u8,
    pub k: u32,
}

impl Instruction {
    pub fn to_bytes(self) -> [u8; 8] {
        let Self { code, jt, jf, k } = self;
        (u64::from(code) | u64::from(jt) << 16 | u64::from(jf) << 24 | u64::from(k) << 32).to_le_bytes()
    }

    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        let all = u64::from_le_bytes(bytes);
        Self { code: all as u16, jt: (all >> 16) as u8, jf: (all >> 24) as u8, k: (all >> 32) as u32 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct SyntaxError {
    pub line: usize,
    pub problem: String,
}

/// Reads what `tcpdump -ddd` or `-dd` prints, or the one line of `bpf_asm` and `nfbpf_compile`, as an array of
/// `struct sock_filter`. A comment runs from `#` to the end of its line.
pub fn parse(text: &str) -> Result<Vec<u8>, SyntaxError> {
    let is_separator = |c: char| c.is_whitespace() || ",;{}\"'\u{feff}".contains(c);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default()).zip(1..);
    let words: Vec<_> = lines
        .flat_map(|(text, line)| text.split(is_separator).filter(|word| !word.is_empty()).map(move |word| (word, line)))
        .collect();
    let numbers = words.iter().map(|&(word, line)| Ok((number(word, line)?, line))).collect::<Result<Vec<_>, _>>()?;
    let fail = |line, problem| Err(SyntaxError { line, problem });
    let (count, fields) = match numbers[..] {
        [] => return fail(1, "there are no instructions".into()),
        [count, ref fields @ ..] if numbers.len() % 4 == 1 || numbers[1].1 > count.1 => (Some(count), fields),
        _ => (None, &numbers[..]),
    };
    let (instructions, rest) = fields.as_chunks();
    let mut bytes = Vec::new();
    for &[(code, line), (jt, _), (jf, _), (k, last_line)] in instructions {
        match (code.try_into(), jt.try_into(), jf.try_into()) {
            _ if line != last_line => return fail(line, INSTRUCTION_FORMAT_HINT.into()),
            (Ok(JUMP), ..) if k.cast_signed() < 0 => {
                let at = bytes.len() / 8;
                return fail(
                    line,
                    format!("instruction {at} jumps backward, as `protochain` does; {FORWARD_JUMPS_HINT}"),
                );
            }
            (Ok(code), Ok(jt), Ok(jf)) => bytes.extend(Instruction { code, jt, jf, k }.to_bytes()),
            _ => return fail(line, "an opcode is at most 65535, and a jump at most 255".into()),
        }
    }
    match (rest, count) {
        (&[(_, line), ..], _) => fail(line, INSTRUCTION_FORMAT_HINT.into()),
        (_, Some((count, line))) if count as usize != instructions.len() => {
            fail(line, format!("the count of instructions is {count}, but {} follow", instructions.len()))
        }
        _ => Ok(bytes),
    }
}

/// `BPF_JMP | BPF_JA`, whose distance libpcap reads as signed.
const JUMP: u16 = 0x05;
const FORWARD_JUMPS_HINT: &str = "a program may only jump forward, so that it ends";
const INSTRUCTION_FORMAT_HINT: &str = "an instruction is four numbers: the opcode, two jumps and a constant";

fn number(word: &str, line: usize) -> Result<u32, SyntaxError> {
    let shown: String = word.chars().take(40).collect();
    let number = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16).ok(),
        _ => word.parse().ok().or_else(|| word.parse().ok().map(i32::cast_unsigned)),
    };
    let problem = match (number, word.as_bytes()) {
        // C reads such a number as octal.
        (Some(8..), [b'0', b'0'..=b'9', ..]) => format!("`{shown}` could be decimal or octal: leave out the 0"),
        (Some(number), _) => return Ok(number),
        (None, _) => format!("`{shown}` is not a number of 32 bits"),
    };
    Err(SyntaxError { line, problem })
}
