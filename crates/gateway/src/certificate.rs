//! Has a worker read a device's certificate, which comes from outside.

use std::io::{self, BufReader};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_daemon::worker::{TIMEOUT, User, Worker, receive, send};
use limen_error::{Error, Result, cannot};
use limen_trust::Credentials;

use crate::state::{Claim, Via};

pub const ROLE: &str = "certificate";
const MAX_ANSWER_BYTES: u64 = 1 << 16;

pub fn read(user: User, file: &[u8]) -> Result<Claim> {
    let ask = || {
        let worker = Worker::start(ROLE, user, None, true)?;
        worker.channel.set_read_timeout(Some(TIMEOUT))?;
        send(&worker.channel, &STANDARD.encode(file))?;
        receive::<Result<Credentials, String>>(&mut BufReader::new(&worker.channel), MAX_ANSWER_BYTES)
            .ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))
    };
    let Credentials { url, signer } = ask().map_err(cannot("read a certificate"))?.map_err(Error::input)?;
    Ok(Claim { url, via: Via::Certificate, signer })
}
