//! Typed records, and a map that knows which of its entries have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Deref;

use serde::Serialize;

use super::journal::Changes;

/// Changes that are stored together or not at all.
#[derive(Default)]
pub struct Batch(pub(super) Changes);

impl Batch {
    pub fn put(&mut self, table: &str, key: impl Display, value: &impl Serialize) {
        let value = serde_json::to_vec(value).expect("a record is plain data");
        self.0.insert((table.into(), key.to_string()), Some(value));
    }

    pub fn delete(&mut self, table: &str, key: impl Display) {
        self.0.insert((table.into(), key.to_string()), None);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A table of the store, held in memory. It reads as a [`BTreeMap`].
pub struct Table<K, V> {
    name: &'static str,
    rows: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K, V> Deref for Table<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

impl<K: Clone + Ord + Display, V: Serialize> Table<K, V> {
    pub fn new(name: &'static str, rows: BTreeMap<K, V>) -> Self {
        Self { name, rows, changed: BTreeSet::new() }
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.changed.insert(key.clone());
        self.rows.insert(key, value);
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let old = self.rows.remove(key)?;
        self.changed.insert(key.clone());
        Some(old)
    }

    /// The entry counts as changed.
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let value = self.rows.get_mut(key)?;
        self.changed.insert(key.clone());
        Some(value)
    }

    /// For a change that is not worth a write of its own. It is stored with the next one that is.
    pub fn get_mut_unsaved(&mut self, key: &K) -> Option<&mut V> {
        self.rows.get_mut(key)
    }

    /// Only the entries that differ count as changed.
    pub fn replace_all(&mut self, rows: BTreeMap<K, V>)
    where
        V: PartialEq,
    {
        let keys = self.rows.keys().chain(rows.keys());
        self.changed.extend(keys.filter(|key| self.rows.get(key) != rows.get(key)).cloned());
        self.rows = rows;
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Adds what has changed since the last call.
    pub fn save(&mut self, batch: &mut Batch) {
        self.save_if(batch, |_, _| true);
    }

    /// The same, but an entry that is not worth storing stays in memory alone.
    pub fn save_if(&mut self, batch: &mut Batch, is_worth_storing: impl Fn(&K, &V) -> bool) {
        for key in std::mem::take(&mut self.changed) {
            match self.rows.get(&key).filter(|value| is_worth_storing(&key, value)) {
                Some(value) => batch.put(self.name, key, value),
                None => batch.delete(self.name, key),
            }
        }
    }
}
