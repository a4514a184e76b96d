//! The store as one file for a backup, and what a restore needs of it.

use limen_error::{Error, Result, cannot};

use super::journal::{self, Changes};
use super::{Batch, Location, Store, UNSAVED_FILE};

/// What the store holds at one moment. It takes no lock and writes nothing: a reader sees only whole transactions.
pub fn export(location: &Location) -> Result<Vec<u8>> {
    let store = loop {
        // The daemon may move what was unsaved to the main file between the reading of the two.
        let had_spill = location.runtime.join(UNSAVED_FILE).exists();
        let store = Store::open(location.clone(), false);
        if had_spill == location.runtime.join(UNSAVED_FILE).exists() {
            break store;
        }
    };
    store.damage().map_or(Ok(()), Err)?;
    let inner = store.inner();
    let mut records = Changes::new();
    for key in inner.main.keys("").chain(inner.unsaved.keys()) {
        records.insert(key.clone(), inner.get(key).map_err(cannot(format!("read {}", inner.main.path.display())))?);
    }
    Ok(journal::whole_file(&records))
}

/// Whether this release can use what [`export`] gave.
pub fn check_export(bytes: &[u8]) -> Result<()> {
    match journal::read_heading(bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default()) {
        Ok(Some(length)) if length == bytes.len() as u64 => Ok(()),
        Ok(_) => Err(Error::input("its store is damaged")),
        Err(error) => Err(Error::input(format!("its store cannot be read, since {error}"))
            .remedy("use the release of Limen that wrote it")),
    }
}

impl Store {
    /// The changes that would give an empty store these tables as they are here.
    pub(crate) fn records_of(&self, tables: &[&str]) -> Batch {
        let mut batch = Batch::default();
        for table in tables {
            for key in self.keys(table) {
                if let Some(value) = self.get::<serde_json::Value>(table, &key) {
                    batch.put(table, key, &value);
                }
            }
        }
        batch
    }

    /// Leaves these tables with just the given records.
    pub(crate) fn replace_tables(&self, tables: &[&str], mut records: Batch) {
        for &table in tables {
            for key in self.keys(table) {
                records.0.entry((table.into(), key)).or_insert(None);
            }
        }
        self.write(records);
    }
}
