//! INET-DIAG bytecode, with which Linux selects sockets: `proofs/Limen/Spec/Diag.lean`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::{SafeProgram, lean};

/// The most bytecode that a netlink attribute can carry, in whole instructions.
pub const MAX_BYTES: usize = 65_528;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Source,
    Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast,
    AtMost,
    Exactly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Never,
    /// The kernel chose the socket's port.
    Autobound,
    Port(Side, Bound, u16),
    /// An IPv4 prefix also matches the IPv6 addresses that map it. A port past 65,535 matches nothing.
    Host {
        side: Side,
        port: Option<u32>,
        prefix: Option<(IpAddr, u8)>,
    },
    Device(u32),
    Mark {
        value: u32,
        mask: u32,
    },
    Cgroup(u64),
}

/// An instruction of bytecode. `yes` and `no` count bytes from the instruction's own start. Reaching the end selects a
/// socket, and passing it by four bytes does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub condition: Condition,
    pub yes: u8,
    pub no: u16,
}

/// Bytecode that has passed the safety check, which demands all that the kernel's does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytecode(Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("its length is not from 4 to 65,528 bytes")]
    Length,
    #[error("the instruction at byte {0} is cut short, or has an unknown opcode or address family")]
    Opcode(u32),
    #[error("the instruction at byte {0} has a prefix that is longer than its address")]
    Prefix(u32),
    #[error("the instruction at byte {0} jumps to where no instruction starts")]
    Jump(u32),
}

/// What bytecode can see of a socket. Its two addresses are of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    pub source: SocketAddr,
    pub destination: SocketAddr,
    pub autobound: bool,
    pub device: u32,
    pub mark: u32,
    pub cgroup: u64,
}

impl Bytecode {
    pub fn check(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MAX_BYTES {
            return Err(Fault::Length);
        }
        match SafeProgram::new(|| lean::limen_vet_diag(lean::bytes(bytes))) {
            Ok(_) => Ok(Self(bytes.to_vec())),
            Err((_, 0)) => Err(Fault::Length),
            Err((at, 1)) => Err(Fault::Opcode(at)),
            Err((at, 2)) => Err(Fault::Prefix(at)),
            Err((at, 3)) => Err(Fault::Jump(at)),
            Err(_) => unreachable!("the check of bytecode has no other flaw"),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Decodes the instructions. Each starts `yes` bytes after the one before.
    pub fn decode(&self) -> Vec<Instruction> {
        let words = lean::limen_decode_diag(lean::bytes(&self.0)).to_vec();
        words.as_chunks().0.iter().map(Instruction::from_words).collect()
    }
}

/// Lays the instructions end to end, and checks nothing.
pub fn encode(program: &[Instruction]) -> Vec<u8> {
    let words: Vec<_> = program.iter().flat_map(Instruction::words).collect();
    lean::limen_encode_diag(lean::words(&words)).to_vec()
}

impl Condition {
    /// Returns the bytes that the condition's instruction takes.
    pub fn size(&self) -> u8 {
        match self {
            Self::Always | Self::Never | Self::Autobound => 4,
            Self::Port(..) | Self::Device(_) => 8,
            Self::Host { prefix: None, .. } | Self::Mark { .. } | Self::Cgroup(_) => 12,
            Self::Host { prefix: Some((IpAddr::V4(_), _)), .. } => 16,
            Self::Host { prefix: Some((IpAddr::V6(_), _)), .. } => 28,
        }
    }
}

/// The kernel's opcode for each comparison of a port.
const PORT_OPCODES: [(u32, Side, Bound); 6] = [
    (2, Side::Source, Bound::AtLeast),
    (3, Side::Source, Bound::AtMost),
    (11, Side::Source, Bound::Exactly),
    (4, Side::Destination, Bound::AtLeast),
    (5, Side::Destination, Bound::AtMost),
    (12, Side::Destination, Bound::Exactly),
];

/// Conversions to and from the ten words that `Words.lean` uses for an instruction.
impl Instruction {
    fn words(&self) -> [u32; 10] {
        let (opcode, operands) = match self.condition {
            Condition::Always => (0, vec![]),
            Condition::Never => (1, vec![]),
            Condition::Autobound => (6, vec![]),
            Condition::Port(side, bound, port) => {
                let row = PORT_OPCODES.into_iter().find(|row| row.1 == side && row.2 == bound);
                (row.expect("every side and bound is listed").0, vec![port.into()])
            }
            Condition::Host { side, port, prefix } => {
                let mut operands = vec![port.unwrap_or(u32::MAX)];
                match prefix {
                    Some((IpAddr::V4(address), bits)) => operands.extend([4, bits.into(), address.into()]),
                    Some((IpAddr::V6(address), bits)) => {
                        operands.extend([6, bits.into()].into_iter().chain(split(address)))
                    }
                    None => {}
                }
                (if side == Side::Source { 7 } else { 8 }, operands)
            }
            Condition::Device(index) => (9, vec![index]),
            Condition::Mark { value, mask } => (10, vec![value, mask]),
            Condition::Cgroup(id) => (13, vec![id as u32, (id >> 32) as u32]),
        };
        let mut words = [opcode, self.yes.into(), self.no.into(), 0, 0, 0, 0, 0, 0, 0];
        words[3..3 + operands.len()].copy_from_slice(&operands);
        words
    }

    fn from_words(&[opcode, yes, no, first, second, bits, ref address @ ..]: &[u32; 10]) -> Self {
        let condition = match (opcode, PORT_OPCODES.into_iter().find(|row| row.0 == opcode)) {
            (_, Some((_, side, bound))) => Condition::Port(side, bound, first as u16),
            (0, _) => Condition::Always,
            (6, _) => Condition::Autobound,
            (7 | 8, _) => {
                let address = match second {
                    4 => Some(Ipv4Addr::from(address[0]).into()),
                    6 => Some(Ipv6Addr::from(address.iter().fold(0, |all, &word| all << 32 | u128::from(word))).into()),
                    _ => None,
                };
                let port = (first != u32::MAX).then_some(first);
                let prefix = address.zip(Some(bits as u8));
                let side = if opcode == 7 { Side::Source } else { Side::Destination };
                Condition::Host { side, port, prefix }
            }
            (9, _) => Condition::Device(first),
            (10, _) => Condition::Mark { value: first, mask: second },
            (13, _) => Condition::Cgroup(u64::from(second) << 32 | u64::from(first)),
            _ => Condition::Never,
        };
        Self { condition, yes: yes as u8, no: no as u16 }
    }
}

impl Socket {
    /// Returns the socket as the words of `Socket.words` in `Diag.lean`.
    pub fn words(&self) -> [u32; 16] {
        let endpoint = |endpoint: SocketAddr| match endpoint.ip() {
            IpAddr::V4(address) => (split(address.to_ipv6_mapped()), endpoint.port().into()),
            IpAddr::V6(address) => (split(address), endpoint.port().into()),
        };
        let ([a, b, c, d], source) = endpoint(self.source);
        let ([e, f, g, h], destination) = endpoint(self.destination);
        let ipv6 = self.source.is_ipv6().into();
        let low = self.cgroup as u32;
        let high = (self.cgroup >> 32) as u32;
        [ipv6, self.autobound.into(), self.device, self.mark, low, high, a, b, c, d, source, e, f, g, h, destination]
    }
}

fn split(address: Ipv6Addr) -> [u32; 4] {
    [96, 64, 32, 0].map(|shift| (address.to_bits() >> shift) as u32)
}
