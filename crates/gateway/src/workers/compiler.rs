//! The worker that compiles policies and compares versions of a file. Both can take much time and memory.

use std::io;
use std::sync::Arc;

use limen_daemon::worker::{receive, send};
use limen_datapath::{Compiled, Compiler, Digest, Job};
use limen_error::Result;
use limen_network::advice;
use limen_policy::{Policy, Source};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Task {
    Compile(Job),
    /// Whether the second text allows anything that the first does not.
    Compare {
        digests: [Digest; 2],
        texts: [Arc<str>; 2],
    },
}

#[derive(Serialize, Deserialize)]
pub enum Done {
    Compiled { key: Digest, result: Box<Result<Compiled>> },
    Compared { digests: [Digest; 2], widens: bool },
}

impl Task {
    pub fn run(&self, compiler: &mut Compiler) -> Done {
        match self {
            Self::Compile(job) => Done::Compiled { key: job.key, result: compiler.run(job).into() },
            Self::Compare { digests, texts: [old, new] } => {
                let widens = read(old).zip(read(new)).is_none_or(|(old, new)| advice::widens(&old, &new));
                Done::Compared { digests: *digests, widens }
            }
        }
    }

    /// What stands for the result if there is none. A comparison then errs on the side of asking.
    pub fn fail(&self, error: limen_error::Error) -> Done {
        match self {
            Self::Compile(job) => Done::Compiled { key: job.key, result: Box::new(Err(error)) },
            Self::Compare { digests, .. } => Done::Compared { digests: *digests, widens: true },
        }
    }
}

/// Both versions stand under one URL, so that what they say of the device's own manufacturer and controller compares.
fn read(text: &str) -> Option<Policy> {
    let (mut policy, _) = limen_network::read(&Source::stored("", text, &[])).ok()?;
    policy.settings.insert("url", "https://device.invalid/".into());
    Some(policy)
}

pub fn run() -> Option<()> {
    let mut input = io::stdin().lock();
    let mut compiler = Compiler::default();
    loop {
        let task: Task = receive(&mut input, u64::MAX)?;
        send(io::stdout().lock(), &task.run(&mut compiler)).ok()?;
    }
}
