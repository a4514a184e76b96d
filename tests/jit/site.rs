//! A network namespace that holds the sockets of `opener.c`, and nothing else.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use limen_lab::{Daemon, Host};

use crate::harness::*;

/// Seven pairs, each with three sockets of TCP and two of UDP.
pub const SOCKETS: usize = 35;

pub struct Site {
    pub host: Host,
    _opener: Daemon,
}

impl Site {
    pub fn new() -> Option<Self> {
        if !(have_root() && have_tools(&["ip", "ss"])) {
            return None;
        }
        let (files, host, source) = (Files::new(), Host::new().unwrap(), repository().join("tests/jit/opener.c"));
        tool("cc", &["-Wall", "-Wextra", "-Werror", source.to_str().unwrap(), "-o", &files.path("opener")]);
        host.ip("address add fd00::1:5/128 dev lo nodad").unwrap();
        let mut opener = Daemon(host.command(&files.path("opener")).unwrap().stdout(Stdio::piped()).spawn().unwrap());
        assert_eq!(BufReader::new(opener.0.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "open");
        Some(Self { host, _opener: opener })
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Run {
        self.host.command(program).unwrap().args(arguments).output().unwrap().into()
    }
}
