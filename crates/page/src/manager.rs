//! The channel to the manager, which is all that the worker can reach.

use std::io::{BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, PoisonError};

use limen_daemon::worker::{receive, send};
use limen_error::{Error, Result};
use limen_gateway::{Errand, PageRequest, PageSettings, Query};
use serde::de::DeserializeOwned;

pub struct Manager(Mutex<BufReader<UnixStream>>);

impl Manager {
    pub fn connect(channel: UnixStream) -> Option<(Self, PageSettings)> {
        let mut channel = BufReader::new(channel);
        let settings = receive(&mut channel, u64::MAX)?;
        Some((Self(Mutex::new(channel)), settings))
    }

    pub fn ask<T: DeserializeOwned>(&self, request: &PageRequest) -> Result<T> {
        let mut line = Vec::new();
        if send(&mut line, request).is_err() || line.len() > PageRequest::MAX_BYTES {
            return Err(Error::input("that is too long"));
        }
        let mut channel = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = channel.get_mut().write_all(&line).ok().and_then(|()| receive(&mut *channel, u64::MAX));
        answer.unwrap_or_else(|| Err(Error::machine("the daemon does not answer").remedy("see its log")))
    }
}

/// Why a page cannot be shown.
pub enum Failure {
    NoSession,
    NotFound,
    Manager(Error),
}

/// Whoever sent a request with a cookie. Only an errand tells whether its session is good.
pub struct User<'a> {
    pub manager: &'a Manager,
    pub session: &'a str,
}

impl User<'_> {
    pub fn send<T: DeserializeOwned>(&self, errand: Errand) -> Result<T, Failure> {
        let request = PageRequest::AsUser { session: self.session.into(), errand };
        self.manager.ask::<Option<T>>(&request).map_err(Failure::Manager)?.ok_or(Failure::NoSession)
    }

    pub fn query<T: DeserializeOwned>(&self, query: Query) -> Result<T, Failure> {
        self.send(Errand::Query(query))
    }

    /// For pages that need nothing else of the manager.
    pub fn check_session(&self) -> Result<(), Failure> {
        self.query::<serde::de::IgnoredAny>(Query::Details(Vec::new())).map(drop)
    }
}
