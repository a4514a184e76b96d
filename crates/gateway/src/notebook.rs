//! The learner's evidence on disk: a file for each host, so that deleting one leaves no trace of where that host went.

use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use limen_daemon::{Event, Level, Runtime};
use limen_error::cannot;
use limen_network::Mac;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Page {
    version: u32,
    /// As the learner packed it. Only the learner reads it.
    evidence: String,
}

/// A thread of its own writes, since flash can be slow to sync.
pub struct Notebook {
    directory: PathBuf,
    writer: Sender<(Mac, Option<String>)>,
}

fn path(directory: &Path, mac: Mac) -> PathBuf {
    directory.join(format!("{:012x}.json", mac.0))
}

fn write(directory: &Path, mac: Mac, evidence: Option<String>) -> io::Result<()> {
    let Some(evidence) = evidence else {
        return if path(directory, mac).exists() { fs::remove_file(path(directory, mac)) } else { Ok(()) };
    };
    DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
    limen_linux::file::replace(&path(directory, mac), &serde_json::to_vec(&Page { version: VERSION, evidence })?)
}

impl Notebook {
    pub fn open(runtime: Runtime) -> Self {
        let directory = runtime.config.state_directory.join("learning");
        let (writer, changes) = channel();
        let place = directory.clone();
        thread::spawn(move || {
            let mut was_failing = false;
            for (mac, evidence) in changes {
                let written = write(&place, mac, evidence).map_err(cannot("store what was learned"));
                if let Some(error) = written.as_ref().err().filter(|_| !was_failing) {
                    runtime.log(Event::new(Level::Warning, "no-learning", error.one_line()));
                }
                was_failing = written.is_err();
            }
        });
        Self { directory, writer }
    }

    /// The hosts that have a file.
    pub fn hosts(&self) -> Vec<Mac> {
        let paths = fs::read_dir(&self.directory).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter_map(|path| u64::from_str_radix(path.file_stem()?.to_str()?, 16).ok().map(Mac)).collect()
    }

    pub fn read(&self, mac: Mac) -> Option<String> {
        let bytes = limen_linux::file::read(&path(&self.directory, mac), MAX_FILE_BYTES).ok()?;
        serde_json::from_slice(&bytes).ok().filter(|page: &Page| page.version == VERSION).map(|page| page.evidence)
    }

    /// `None` deletes the file.
    pub fn write(&self, mac: Mac, evidence: Option<String>) {
        // The thread ends only when this does.
        let _ = self.writer.send((mac, evidence));
    }
}
