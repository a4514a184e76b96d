//! All that the daemon remembers: records by table and key, in one [`journal`] in the state directory.
//!
//! - What the state directory cannot take is kept in the runtime directory, which outlasts a restart of the daemon, and
//!   is moved over as soon as it can be.
//! - Tables whose names start with [`BOOT`] have a copy on the root file system, for before the state directory is mounted.
//! - A damaged file is set aside, and what can be trusted of it is kept. The store then counts as [`damaged`](Store::damage)
//!   until the administrator deletes that file.

mod export;
mod journal;
mod table;
pub mod version1;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use export::{check_export, export};
use journal::{Changes, Journal, Key};
use limen_error::{Error, Result, cannot};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use table::{Batch, Table};

pub const BOOT: &str = "boot/";
pub(crate) const FILE: &str = "store";
const DAMAGED_FILE: &str = "store.damaged";
pub(crate) const UNSAVED_FILE: &str = "unsaved";
/// For each of the first release's files that has been taken in, its checksum.
const IMPORTED: &str = "boot/imported";

/// The directories that a store uses.
#[derive(Clone)]
pub struct Location {
    pub state: PathBuf,
    pub runtime: PathBuf,
    pub boot: Option<PathBuf>,
}

impl Location {
    /// Whether anything has ever been stored here, as far as this user can see.
    pub fn has_state(&self) -> bool {
        let has_any = |directory: &PathBuf| directory.join(FILE).exists() || version1::has_files(directory);
        has_any(&self.state) || self.boot.iter().any(has_any) || self.runtime.join(UNSAVED_FILE).exists()
    }
}

/// Its clones share one store. Whoever opens it must hold the daemon's lock.
#[derive(Clone)]
pub struct Store(Arc<Mutex<Inner>>);

struct Inner {
    location: Location,
    /// The state directory may not be mounted, so the copy for boot is read, and nothing that lasts is written.
    is_early: bool,
    main: Journal,
    /// Why the main file must not be written, if it must not.
    unreadable: Option<Error>,
    /// Records that could not be understood, or files of the first release that could not.
    lost: Option<Error>,
    has_damaged_file: bool,
    /// What the main file lacks.
    unsaved: Changes,
    spill: Journal,
    copy: Option<Journal>,
    is_copied: bool,
    write_error: Option<Error>,
    copy_error: Option<Error>,
    /// The first release's files, to set aside once the main file has what they held.
    imported: Vec<String>,
}

fn all_of(journal: &Journal, prefix: &str) -> Changes {
    let mut changes = Changes::new();
    for key in journal.keys(prefix) {
        if let Ok(Some(value)) = journal.get(key) {
            changes.insert(key.clone(), Some(value));
        }
    }
    changes
}

fn open_or_empty(path: PathBuf) -> Journal {
    Journal::open(path.clone()).unwrap_or_else(|_| Journal::empty(path))
}

impl Store {
    /// It never fails: what cannot be read shows as [`damage`](Self::damage).
    pub fn open(location: Location, is_early: bool) -> Self {
        let copy_path = location.boot.as_ref().map(|directory| directory.join(FILE));
        let has_copy = location.boot.as_ref().is_some_and(|boot| boot.join(FILE).exists() || version1::has_files(boot));
        // Early in a boot, a mount may yet cover an outdated original.
        let path = copy_path.clone().filter(|_| is_early && has_copy).unwrap_or_else(|| location.state.join(FILE));
        let (main, unreadable) = match Journal::open(path.clone()) {
            Ok(main) => (main, None),
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                let error = cannot(format!("read {}", path.display()))(error);
                (Journal::empty(path), Some(error.remedy("use the release of Limen that wrote it")))
            }
            Err(error) => (Journal::empty(path.clone()), Some(cannot(format!("read {}", path.display()))(error))),
        };
        let spill = open_or_empty(location.runtime.join(UNSAVED_FILE));
        let copy = copy_path.filter(|_| !is_early).map(open_or_empty);

        let mut unsaved = Changes::new();
        if let Some(copy) = copy.as_ref().filter(|_| !main.exists() || main.is_damaged) {
            unsaved = all_of(copy, BOOT);
            unsaved.retain(|key, _| !main.contains(key));
        }
        // The spill file wraps each value in a list, since it must also remember deletions.
        for (key, value) in all_of(&spill, "") {
            let inside = value.as_deref().and_then(|value| value.strip_prefix(b"[")?.strip_suffix(b"]"));
            unsaved.insert(key, inside.filter(|inside| !inside.is_empty()).map(Vec::from));
        }
        Self(Arc::new(Mutex::new(Inner {
            has_damaged_file: location.state.join(DAMAGED_FILE).exists(),
            location,
            is_early,
            main,
            unreadable,
            lost: None,
            unsaved,
            spill,
            copy,
            is_copied: false,
            write_error: None,
            copy_error: None,
            imported: Vec::new(),
        })))
    }

    fn inner(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A record that cannot be read or understood is `None` too, and shows as [`damage`](Self::damage).
    pub fn get<T: DeserializeOwned>(&self, table: &str, key: impl Display) -> Option<T> {
        let mut inner = self.inner();
        let key = (table.to_owned(), key.to_string());
        let parse = |bytes: Option<Vec<u8>>| bytes.map(|bytes| serde_json::from_slice(&bytes)).transpose();
        inner.get(&key).and_then(|bytes| Ok(parse(bytes)?)).unwrap_or_else(|error| {
            let cause = format!("the record `{}` of {table} in {} is lost ({error})", key.1, inner.main.path.display());
            inner.lost = Some(Error::machine(cause).remedy("restart the daemon, or use the release that wrote it"));
            None
        })
    }

    pub fn keys(&self, table: &str) -> BTreeSet<String> {
        let inner = self.inner();
        let mut keys: BTreeSet<_> =
            inner.main.keys(table).filter(|key| key.0 == table).map(|key| key.1.clone()).collect();
        for ((_, key), value) in inner.unsaved.iter().filter(|(key, _)| key.0 == table) {
            if value.is_some() {
                keys.insert(key.clone());
            } else {
                keys.remove(key);
            }
        }
        keys
    }

    pub fn table<K, V>(&self, name: &'static str) -> Table<K, V>
    where
        K: Clone + Ord + Display + FromStr,
        V: Serialize + DeserializeOwned,
    {
        // `collect` would link in a sort for each type of table, which the router's binary has no room for.
        let mut rows = BTreeMap::<K, V>::new();
        rows.extend(self.keys(name).iter().filter_map(|key| Some((key.parse().ok()?, self.get(name, key)?))));
        Table::new(name, rows)
    }

    /// From now on the changes are read back, and they outlast this process. [`Self::sync`] says if they outlast the boot.
    pub fn write(&self, batch: Batch) {
        self.inner().write(batch.0);
    }

    /// Succeeds once all that was written outlasts a power cut. It also tries again what has failed before.
    pub fn sync(&self) -> Result<()> {
        self.inner().sync()
    }

    /// Takes in one of the first release's files, if it is there and has not been taken in. `convert` is given its
    /// content and its directory. `companions` are set aside with it.
    pub fn import<T: DeserializeOwned>(
        &self,
        name: &str,
        companions: &[&str],
        convert: impl FnOnce(T, &Path, &mut Batch),
    ) {
        let Some(directory) = self.inner().directory_with(name) else { return };
        match version1::read(&directory.join(name)) {
            Ok(Some((state, checksum))) if self.get(IMPORTED, name) != Some(checksum) => {
                let mut batch = Batch::default();
                convert(state, &directory, &mut batch);
                batch.put(IMPORTED, name, &checksum);
                self.write(batch);
            }
            Ok(_) => {}
            Err(error) => return self.inner().lost = Some(error),
        }
        self.inner().imported.extend(companions.iter().chain([&name]).map(ToString::to_string));
    }

    /// Takes in all the records of the store in another state directory, and deletes that once they are safe.
    pub fn absorb(&self, directory: &Path) -> Result<()> {
        let mut other = open_or_empty(directory.join(FILE));
        self.inner().write(all_of(&other, ""));
        self.sync()?;
        other.remove().map_err(cannot(format!("remove the store in {}", directory.display())))
    }

    /// Why some of what was stored may be missing. Nothing should be lifted merely because the store does not have it.
    pub fn damage(&self) -> Option<Error> {
        let inner = self.inner();
        let damaged = (inner.has_damaged_file || inner.main.is_damaged).then(|| {
            let remains = inner.location.state.join(DAMAGED_FILE);
            Error::machine(format!("{} is damaged, and some of it is lost", inner.main.path.display())).remedy(format!(
                "restore it from a backup or accept what `limen devices` shows, and then delete {}",
                remains.display()
            ))
        });
        inner.unreadable.clone().or_else(|| inner.lost.clone()).or(damaged)
    }

    /// All that is wrong with it, by subject.
    pub(crate) fn problems(&self) -> [(&'static str, Option<Error>); 3] {
        let damage = self.damage();
        let inner = self.inner();
        let unsaved = inner.write_error.clone().or_else(|| {
            (inner.spill.exists() && !inner.is_early)
                .then(|| Error::machine("the state directory could not be written"))
        });
        let unsaved = unsaved.filter(|_| inner.unreadable.is_none());
        let uncopied = inner.copy_error.clone();
        [
            ("store", damage),
            ("unsaved", unsaved.map(|error| error.context("the latest changes last only until the machine restarts"))),
            ("copy", uncopied.map(|error| error.context("the next boot may begin without the current policies"))),
        ]
    }
}

impl Inner {
    fn get(&self, key: &Key) -> io::Result<Option<Vec<u8>>> {
        self.unsaved.get(key).map_or_else(|| self.main.get(key), |value| Ok(value.clone()))
    }

    /// Where one of the first release's files is. Either directory stands in for the other.
    fn directory_with(&self, name: &str) -> Option<PathBuf> {
        let mut directories: Vec<_> =
            [Some(&self.location.state), self.location.boot.as_ref()].into_iter().flatten().collect();
        if self.is_early {
            directories.reverse();
        }
        let is_outdated = |directory| {
            // A copy that could not be deleted must not undo what has happened since.
            let is_copy = directory != &self.location.state;
            let reads_the_copy =
                self.is_early && self.location.boot.as_ref().is_some_and(|boot| self.main.path.starts_with(boot));
            if is_copy { self.main.contains(&(IMPORTED.into(), name.into())) } else { reads_the_copy }
        };
        directories.into_iter().find(|&directory| directory.join(name).exists() && !is_outdated(directory)).cloned()
    }

    fn write(&mut self, mut changes: Changes) {
        changes.retain(|key, value| self.get(key).ok().as_ref() != Some(value));
        if changes.is_empty() {
            return;
        }
        self.is_copied &= !changes.keys().any(|key| key.0.starts_with(BOOT));
        if self.unsaved.is_empty() && !self.is_early {
            match self.append(&changes) {
                Ok(()) => return,
                Err(error) => self.write_error = Some(error),
            }
        }
        // What the early daemon makes of its copy must not overwrite the original.
        let lasting = changes.iter().filter(|(key, _)| !self.is_early || !key.0.starts_with(BOOT));
        let wrap = |value: &Option<Vec<u8>>| Some([b"[", value.as_deref().unwrap_or_default(), b"]"].concat());
        let mut wrapped = Changes::new();
        wrapped.extend(lasting.map(|(key, value)| (key.clone(), wrap(value))));
        // If this fails too, the changes last as long as this process, and the error above is reported.
        let _ = self.spill.append(&wrapped);
        self.unsaved.extend(changes);
    }

    fn append(&mut self, changes: &Changes) -> Result<()> {
        if let Some(error) = &self.unreadable {
            return Err(error.clone());
        }
        let action = format!("write {}", self.main.path.display());
        self.repair().and_then(|()| self.main.append(changes)).map_err(cannot(action))
    }

    /// Puts a whole file in the place of one that is damaged, or that has been taken away.
    fn repair(&mut self) -> io::Result<()> {
        if self.main.is_damaged {
            let remains = self.location.state.join(DAMAGED_FILE);
            if !remains.exists() {
                fs::hard_link(&self.main.path, &remains).or_else(|_| fs::copy(&self.main.path, &remains).map(drop))?;
            }
            self.has_damaged_file = true;
        }
        if self.main.is_damaged || (self.main.exists() && !self.main.is_at_its_path()) {
            self.main.rewrite()?;
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        if self.is_early {
            return Ok(());
        }
        if self.has_damaged_file {
            self.has_damaged_file = self.location.state.join(DAMAGED_FILE).exists();
        }
        let unsaved = std::mem::take(&mut self.unsaved);
        let action = format!("write {}", self.main.path.display());
        let saved = self
            .append(&unsaved)
            .and_then(|()| self.main.sync().and_then(|()| self.spill.remove()).map_err(cannot(action)));
        self.write_error = saved.clone().err();
        if saved.is_err() {
            self.unsaved = unsaved;
            return saved;
        }
        self.is_copied &= unsaved.is_empty();
        self.update_copy();
        for name in std::mem::take(&mut self.imported) {
            version1::archive(&self.location.state, &name);
            if let Some(boot) = self.location.boot.as_ref().filter(|_| self.is_copied) {
                let _ = fs::remove_file(boot.join(name));
            }
        }
        Ok(())
    }

    fn update_copy(&mut self) {
        let Some(copy) = self.copy.as_mut().filter(|_| !self.is_copied) else { return };
        let differences = || -> io::Result<Changes> {
            let mut changes = Changes::new();
            for key in self.main.keys(BOOT).chain(copy.keys(BOOT)).filter(|key| !self.main.agrees_with(copy, key)) {
                changes.insert(key.clone(), self.main.get(key)?);
            }
            Ok(changes)
        };
        let copied = differences().and_then(|changes| copy.append(&changes)).and_then(|()| copy.sync());
        self.is_copied = copied.is_ok();
        self.copy_error = copied.map_err(cannot(format!("write {}", copy.path.display()))).err();
        if !self.is_copied {
            // With no copy, a boot reads the original if that is mounted, which is better than an outdated one.
            let _ = copy.remove();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn location(root: &Path) -> Location {
        Location { state: root.join("state"), runtime: root.join("run"), boot: Some(root.join("boot")) }
    }

    fn put(store: &Store, table: &str, key: &str, value: Option<u32>) {
        let mut batch = Batch::default();
        match value {
            Some(value) => batch.put(table, key, &value),
            None => batch.delete(table, key),
        }
        store.write(batch);
    }

    #[test]
    fn the_early_daemon_reads_the_copy_and_hands_over_only_what_it_did_in_this_boot() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::open(location(root.path()), false);
        put(&store, "boot/policies", "a", Some(1));
        put(&store, "devices", "b", Some(2));
        store.sync().unwrap();

        let early = Store::open(location(root.path()), true);
        assert_eq!([early.get("boot/policies", "a"), early.get("devices", "b")], [Some(1), None]);
        put(&early, "boot/policies", "a", None);
        put(&early, "this-boot", "c", Some(3));
        early.sync().unwrap();

        let store = Store::open(location(root.path()), false);
        assert_eq!([store.get("boot/policies", "a"), store.get("this-boot", "c")], [Some(1), Some(3)]);
        store.sync().unwrap();
        assert!(store.problems().iter().all(|(_, problem)| problem.is_none()));
    }

    #[test]
    fn the_copy_for_boot_makes_up_for_damage_which_is_reported_until_its_file_is_deleted() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::open(location(root.path()), false);
        put(&store, "boot/policies", "a", Some(1));
        store.sync().unwrap();
        fs::write(root.path().join("state/store"), "?").unwrap();
        for _ in 0..2 {
            let store = Store::open(location(root.path()), false);
            store.sync().unwrap();
            assert!(store.get("boot/policies", "a") == Some(1) && store.damage().is_some());
        }
        assert_eq!(fs::read(root.path().join("state/store.damaged")).unwrap(), b"?");
        fs::remove_file(root.path().join("state/store.damaged")).unwrap();
        assert_eq!(Store::open(location(root.path()), false).damage(), None);
    }
}
