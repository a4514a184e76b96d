//! What every boundary's tests need from the machine, and running `limen`.

#![allow(dead_code, reason = "each suite uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use limen_capture::Writer;
use serde_json::Value;
use tempfile::TempDir;

pub const LIMEN: &str = env!("CARGO_BIN_EXE_limen");
pub const SECOND: u64 = 1_000_000_000;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

pub fn count(small: usize, full: usize) -> usize {
    if env::var_os("LIMEN_FULL").is_some() { full } else { small }
}

/// Says loudly what is not being tested, past the harness's capture. In CI that is a failure.
pub fn have(what: &str, present: bool) -> bool {
    if !present {
        assert!(env::var_os("CI").is_none(), "CI must have {what}");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        std::io::stderr().write_all(format!("\n*** NOT TESTED: {test} needs {what} ***\n").as_bytes()).unwrap();
    }
    present
}

pub fn have_root() -> bool {
    have("root", rustix::process::geteuid().is_root())
}

pub fn have_tools(tools: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    tools.iter().all(|tool| have(tool, env::split_paths(&path).any(|directory| directory.join(tool).is_file())))
}

pub fn have_wireshark() -> bool {
    have_tools(&["tshark", "editcap"])
}

pub fn corpus_of(boundary: &str) -> Option<PathBuf> {
    let root = env::var_os("LIMEN_CORPUS").map_or_else(|| repository().join("../shared/corpus"), PathBuf::from);
    have("the corpus (set LIMEN_CORPUS)", root.join(boundary).is_dir()).then(|| root.join(boundary))
}

/// Every file under a directory, in order.
pub fn files_under(directory: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// A file that is made from the code must be current. `LIMEN_UPDATE=1` rewrites it.
#[track_caller]
pub fn assert_current(path: &str, content: &[u8]) {
    let path = repository().join(path);
    if env::var_os("LIMEN_UPDATE").is_some() {
        fs::write(&path, content).unwrap();
    }
    assert!(fs::read(&path).unwrap() == content, "{} is stale: run the tests with LIMEN_UPDATE=1", path.display());
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
        Self { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "no `{text}` in:\n{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// The frames and the summary of `test --json`.
    #[track_caller]
    pub fn replay(self) -> (Vec<Value>, Value) {
        let mut lines: Vec<Value> = self.exits(0).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let summary = lines.pop().unwrap()["summary"].take();
        assert!(lines.iter().zip(1..).all(|(line, number)| line["frame"] == number));
        (lines, summary)
    }
}

pub fn limen(arguments: &[&str]) -> Run {
    Command::new(LIMEN).args(arguments).output().unwrap().into()
}

pub fn tool(program: &str, arguments: &[&str]) -> String {
    Run::from(Command::new(program).args(arguments).output().unwrap()).exits(0).out
}

pub fn frames_with(verdict: &str, frames: &[Value]) -> Vec<u64> {
    frames.iter().filter(|frame| frame["verdict"] == verdict).map(|frame| frame["frame"].as_u64().unwrap()).collect()
}

pub fn shipped(name: &str) -> String {
    let all = files_under(&repository().join("policies"));
    all.iter().find(|path| path.file_stem().unwrap() == name).unwrap().display().to_string()
}

pub fn example(name: &str) -> String {
    repository().join("examples").join(name).display().to_string()
}

/// A pcap file whose frames are a millisecond apart.
pub fn pcap(link_type: u32, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), link_type).unwrap();
    for (frame, number) in frames.iter().zip(0..) {
        writer.write(1_798_156_800 * SECOND + number * 1_000_000, frame, frame.len()).unwrap();
    }
    writer.finish().unwrap()
}

pub struct Files(TempDir);

impl Files {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
