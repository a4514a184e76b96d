//! The rules of fetched files, on disk by their digests, so that they take no memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::{Error, store};

const WRITERS: usize = 8;

pub struct Shelf {
    directory: PathBuf,
    saved: BTreeSet<String>,
    unsaved: BTreeMap<String, String>,
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Shelf {
    pub fn open(directory: PathBuf) -> Self {
        let names = fs::read_dir(&directory)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        Self { saved: names.collect(), directory, unsaved: BTreeMap::new() }
    }

    /// Gives its digest.
    pub fn put(&mut self, text: String) -> String {
        let digest = digest(&text);
        if !self.saved.contains(&digest) || self.get(&digest).is_err() {
            self.unsaved.insert(digest.clone(), text);
        }
        digest
    }

    pub fn get(&self, wanted: &str) -> Result<String, Error> {
        let path = self.directory.join(wanted);
        let text = self.unsaved.get(wanted).cloned().map_or_else(|| store::load(&path), Ok)?;
        (digest(&text) == wanted)
            .then_some(text)
            .ok_or_else(|| Error::Machine(format!("{} is missing or damaged", path.display())))
    }

    pub fn save(&mut self) -> Result<(), Error> {
        // Each file waits for the disk, which can serve many at once.
        let (files, directory) = (Vec::from_iter(&self.unsaved), &self.directory);
        std::thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(WRITERS).max(1));
            let writers: Vec<_> =
                shares.map(|share| scope.spawn(|| store::save_all(directory, share.iter().copied()))).collect();
            writers
                .into_iter()
                .try_for_each(|writer| writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        self.saved.extend(std::mem::take(&mut self.unsaved).into_keys());
        Ok(())
    }

    /// Only once the state that needs no others is saved.
    pub fn keep_only(&mut self, wanted: &BTreeSet<&String>) {
        self.saved.retain(|name| wanted.contains(name) || fs::remove_file(self.directory.join(name)).is_err());
    }
}
