//! Runs `nft` and the programs of iptables.

use std::io::{Seek, Write};
use std::process::Command;

use limen_error::{Error, Result};

/// Gives what the program printed. Its input is a file, so that one which outlives its caller never reads half of it.
pub fn run(program: &str, arguments: &[&str], input: &str) -> Result<String> {
    let start = || {
        let mut file = std::fs::File::from(rustix::fs::memfd_create("rules", rustix::fs::MemfdFlags::CLOEXEC)?);
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let path = format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap_or_default());
        Command::new(program).args(arguments).env("PATH", path).stdin(file).output()
    };
    let output =
        start().map_err(|error| Error::machine(format!("cannot run {program}: {error}")).remedy("install it"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(Error::machine(format!("{program} failed: {}", said.lines().take(2).collect::<Vec<_>>().join(" ")))
        .remedy("it needs root, and the kernel's parts that the manual lists for this back end"))
}

pub fn nft(script: &str) -> Result<()> {
    run("nft", &["-f", "-"], script).map(drop)
}

/// Fails unless the kernel would take a table with this in it. It changes nothing.
pub fn nft_check(contents: &str) -> Result<()> {
    run("nft", &["--check", "-f", "-"], &format!("table netdev limen-probe {{\n{contents}\n}}\n")).map(drop)
}

/// The mangle table of each version of IP, with counters.
pub fn iptables_listings() -> Result<[String; 2]> {
    let save = |program| run(program, &["-c", "-t", "mangle"], "");
    Ok([save("iptables-save")?, save("ip6tables-save")?])
}

/// Loads a script for each version of IP.
pub fn iptables_restore([ipv4, ipv6]: &[String; 2]) -> Result<()> {
    // The second must not fail once the first is in force.
    run("ip6tables-restore", &["--noflush", "--wait", "--test"], ipv6)?;
    run("iptables-restore", &["--noflush", "--wait"], ipv4)?;
    run("ip6tables-restore", &["--noflush", "--wait"], ipv6).map(drop)
}
