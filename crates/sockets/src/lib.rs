//! Lists the TCP and UDP sockets that an expression in Limen's language selects.
//!
//! [`Selection::compile`] makes checked INET-DIAG bytecode of it, and [`Selection::list`] has the kernel, or
//! the proved JIT, run that on each socket of this network namespace. [`schema`] has the fields.

mod emit;
mod fields;
mod lower;
mod netlink;

use std::io;
use std::sync::Arc;

pub use fields::{Protocol, State, schema};
use limen_jit::diag::{Bytecode, Condition};
use limen_jit::{Mode, SocketFilter};
use limen_policy::{Refusal, Source, parse_condition};
pub use netlink::{Socket, dump};

/// One request to the kernel. Bytecode sees neither protocol nor state, so each may need its own.
#[derive(Debug)]
pub struct Query {
    pub protocol: Protocol,
    pub states: Vec<State>,
    pub bytecode: Bytecode,
}

#[derive(Debug)]
pub struct Selection {
    pub queries: Vec<Query>,
}

pub struct Listing {
    pub sockets: Vec<Socket>,
    /// Why the interpreter stood in for the JIT, if it did.
    pub why_interpreted: Option<String>,
}

/// What runs the bytecode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Kernel,
    /// The JIT runs the bytecode in this process, on every socket that the kernel sends.
    Jit,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("only a process with CAP_NET_ADMIN may see marks")]
    Marks,
    #[error("the kernel does not say who chose a socket's port, so only it can test `autobound`")]
    Autobound,
    #[error("cannot list {0} sockets: {1}")]
    Kernel(Protocol, io::Error),
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match &error {
            Error::Marks => Self::machine(&error).remedy("run as root"),
            Error::Autobound => Self::input(&error).remedy("leave out --jit"),
            Error::Kernel(protocol, _) => {
                Self::machine(&error).remedy(format!("the kernel needs its modules inet_diag and {protocol}_diag"))
            }
        }
    }
}

impl Selection {
    pub fn compile(expression: &Arc<Source>) -> Result<Self, Refusal> {
        let refuse = |diagnostic| Refusal::new(expression, diagnostic);
        let condition = parse_condition(schema(), &expression.text).map_err(refuse)?;
        let mut queries: Vec<Query> = Vec::new();
        for (protocol, state) in Protocol::ALL.into_iter().flat_map(|it| it.states().map(move |state| (it, state))) {
            let formula = lower::lower(&condition, protocol, state).map_err(refuse)?;
            if formula == lower::Formula::FALSE {
                continue;
            }
            let bytecode = emit::bytecode(&formula).map_err(refuse)?;
            match queries.iter_mut().find(|query| query.protocol == protocol && query.bytecode == bytecode) {
                Some(query) => query.states.push(state),
                None => queries.push(Query { protocol, states: vec![state], bytecode }),
            }
        }
        Ok(Self { queries })
    }

    pub fn list(&self, runner: Runner) -> Result<Listing, Error> {
        let mut sockets = Vec::new();
        let mut why_interpreted = None;
        for query in &self.queries {
            sockets.extend(match runner {
                Runner::Kernel => dump(query.protocol, &query.states, query.bytecode.bytes())?,
                Runner::Jit => {
                    let filter = SocketFilter::new(&query.bytecode, Mode::Native);
                    why_interpreted = filter.why_interpreted().map(String::from);
                    query.select_with(&filter)?
                }
            });
        }
        sockets.sort_by_key(|socket| (socket.protocol, socket.local, socket.peer));
        Ok(Listing { sockets, why_interpreted })
    }
}

impl Query {
    fn select_with(&self, filter: &SocketFilter) -> Result<Vec<Socket>, Error> {
        let conditions: Vec<_> = self.bytecode.decode().into_iter().map(|instruction| instruction.condition).collect();
        if conditions.contains(&Condition::Autobound) {
            return Err(Error::Autobound);
        }
        let mut sockets = dump(self.protocol, &self.states, &[])?;
        let tests_marks = conditions.iter().any(|condition| matches!(condition, Condition::Mark { .. }));
        if tests_marks && sockets.iter().any(|socket| socket.mark.is_none() && socket.inode != 0) {
            return Err(Error::Marks);
        }
        sockets.retain(|socket| filter.selects(&socket.as_input()));
        Ok(sockets)
    }
}
