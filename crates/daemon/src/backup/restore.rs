//! Puts a backup in place: check all of it, unpack it beside its place, pause the daemon, and rename.
//!
//! Nothing here touches the kernel, so the policies that are in force stay until the daemon replaces them.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use limen_error::{Error, Result, cannot};
use serde::Serialize;

use super::archive::{Access, Archive, Entry, Part};
use super::files::{self, Places, REPLACED, STAGING, real};
use super::pause::Pause;
use crate::store::{self, Store};
use crate::{Config, control, history};

#[derive(Serialize)]
pub struct Restored {
    pub files: usize,
    /// The directory with what was there before, if anything was.
    pub replaced: Option<PathBuf>,
    /// Whether a daemon was running, and now serves what was restored.
    pub daemon: bool,
    /// Why the restored settings are not in force, if they are not.
    pub settings_problem: Option<String>,
}

/// `file` is the backup at `path`, to be read from its start. `own_tables` are the store's tables that say what has been
/// done to this machine since it started, and so stay as they are.
pub fn restore(current: &Config, path: &Path, file: File, own_tables: &[&str]) -> Result<Restored> {
    let plan = Plan::new(current, path, file)
        .map_err(|error| error.context(format!("{} is refused, and nothing was changed", path.display())))?;
    let mut pause = Pause::prepare(&plan.config)?;
    let staging = Staging(&plan.places);
    plan.unpack().map_err(|error| cannot("unpack the backup")(error).context("nothing was changed"))?;
    pause.begin(&plan.config)?;
    let replaced = plan.swap(current, own_tables).map_err(|error| {
        let kept = plan.places.state.join(REPLACED);
        error
            .context("the backup is only partly restored")
            .remedy(format!("mend that and restore it again; what was there before is in {}", kept.display()))
    })?;
    drop(staging);
    let daemon = pause.end(&plan.config)?;
    let checked = if daemon { crate::reload(&plan.config).err() } else { plan.config.refusal.clone() };
    let settings_problem = checked.map(|error| error.one_line());
    Ok(Restored { files: plan.archive.entries.len(), replaced, daemon, settings_problem })
}

/// A backup that has been checked against this machine.
struct Plan {
    archive: Archive,
    /// The settings as they will be.
    config: Config,
    places: Places,
}

/// Removes what was unpacked and has not been put in place.
struct Staging<'a>(&'a Places);

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        for directory in [&self.0.state, &self.0.settings] {
            let _ = fs::remove_dir_all(directory.join(STAGING));
        }
    }
}

impl Plan {
    fn new(current: &Config, path: &Path, file: File) -> Result<Self> {
        let archive = Archive::check(file)?;
        let only = |what: &str, is_it: &dyn Fn(&Entry) -> bool| match archive
            .entries
            .iter()
            .filter(|entry| is_it(entry))
            .collect::<Vec<_>>()[..]
        {
            [entry] => archive.content(entry).map_err(cannot("read it")),
            _ => Err(Error::input(format!("it does not have one {what}"))),
        };
        store::check_export(&only("store", &|entry| {
            entry.part == Part::State && entry.name == Path::new(store::FILE)
        })?)?;
        let config = current.with_text(&only("file of settings", &|entry| entry.part == Part::Settings)?);
        if let Some(refusal) = config.refusal.clone().filter(|_| !config.is_located()) {
            return Err(refusal.context("its settings do not say where the state goes"));
        }
        let places = Places::new(&config, path);
        refuse_move(current, &config, &places)?;
        let is_misplaced = |entry: &&Entry| match entry.part {
            Part::Settings => false,
            Part::Beside => !places.is_beside(entry.name.parent().unwrap_or(&entry.name)),
            Part::State => !places.is_state(&entry.name),
        };
        if let Some(entry) = archive.entries.iter().find(is_misplaced) {
            return Err(Error::input(format!("its file {:?} would land outside its directory", entry.name)));
        }
        let plan = Self { archive, config, places };
        let mut targets = BTreeSet::new();
        for target in plan.archive.entries.iter().map(|entry| plan.target(entry)) {
            let is_blocked = target.is_dir() || target.ancestors().skip(1).any(Path::is_file);
            if is_blocked || target == real(path) || !targets.insert(target.clone()) {
                return Err(Error::input(format!("something is in the way of {}", target.display())));
            }
        }
        Ok(plan)
    }

    fn directory(&self, entry: &Entry) -> &Path {
        if entry.part == Part::State { &self.places.state } else { &self.places.settings }
    }

    fn target(&self, entry: &Entry) -> PathBuf {
        match entry.part {
            Part::Settings => self.places.settings_file.clone(),
            Part::Beside | Part::State => self.directory(entry).join(&entry.name),
        }
    }

    /// Each entry, with where it waits. That is on the file system of its target.
    fn drafts(&self) -> impl DoubleEndedIterator<Item = (&Entry, PathBuf)> {
        let entries = self.archive.entries.iter().enumerate();
        entries.map(|(number, entry)| (entry, self.directory(entry).join(STAGING).join(number.to_string())))
    }

    fn unpack(&self) -> io::Result<()> {
        // Other users must be able to read what is above the state directory.
        fs::create_dir_all(self.places.state.parent().unwrap_or(&self.places.state))?;
        fs::create_dir_all(&self.places.settings)?;
        drop(Staging(&self.places));
        for (entry, draft) in self.drafts() {
            make_parent(&draft, 0o700)?;
            let mut file = File::options().write(true).create_new(true).mode(0o600).open(draft)?;
            file.write_all(&self.archive.content(entry)?)?;
            if entry.part != Part::State {
                let Access { mode, owner, group } = entry.access;
                // Only root can give a file away.
                let _ = fchown(&file, Some(owner), Some(group));
                file.set_permissions(Permissions::from_mode(mode & 0o775))?;
            }
            file.sync_all()?;
        }
        Ok(())
    }

    /// Gives where what it has replaced is. The caller must hold the daemon's lock.
    fn swap(&self, current: &Config, own_tables: &[&str]) -> Result<Option<PathBuf>> {
        let location = self.config.store_location();
        let own_records = Store::open(location.clone(), false).records_of(own_tables);
        let old = self.old_files(current).map_err(cannot("list what is there"))?;
        let numbered = (1..).map(|number: u32| self.places.state.join(REPLACED).join(number.to_string()));
        let kept = numbered.into_iter().find(|path| !path.exists()).unwrap_or_default();
        for file in &old {
            keep(&file.path, &kept.join(&file.kept_as)).map_err(cannot(format!("keep {}", file.path.display())))?;
        }
        // Each rename replaces a whole file, so a power cut never finds the machine with no store or no settings.
        let mut targets = BTreeSet::new();
        for (entry, draft) in self.drafts().rev() {
            let target = self.target(entry);
            let mode = if entry.part == Part::State { 0o700 } else { 0o755 };
            let moved = make_parent(&target, mode).and_then(|()| fs::rename(draft, &target));
            moved.map_err(cannot(format!("write {}", target.display())))?;
            targets.insert(target);
        }
        for file in old.iter().filter(|file| file.is_outdated && !targets.contains(&file.path)) {
            fs::remove_file(&file.path).map_err(cannot(format!("remove {}", file.path.display())))?;
        }
        for directory in [&self.places.state, &self.places.settings] {
            File::open(directory).and_then(|open| Ok(rustix::fs::syncfs(open)?)).map_err(cannot("sync the disk"))?;
        }
        // This also brings the copy for boot up to date.
        let store = Store::open(location, false);
        store.replace_tables(own_tables, own_records);
        store.sync()?;
        store.problems().into_iter().find_map(|(_, problem)| problem).map_or(Ok(()), Err)?;
        Ok((!old.is_empty()).then_some(kept))
    }

    fn old_files(&self, current: &Config) -> io::Result<Vec<OldFile>> {
        let places = &self.places;
        let (mut old, mut seen) = (Vec::new(), BTreeSet::new());
        let mut add = |directory: &Path, kept_in: &str, name: &Path, is_outdated| {
            let path = directory.join(name);
            if path.is_file() && seen.insert(path.clone()) {
                old.push(OldFile { path, kept_as: Path::new(kept_in).join(name), is_outdated });
            }
        };
        // An anchor that was added since the backup must not stay trusted.
        for name in &places.named_by(&self.config)?.beside {
            add(&places.settings, "settings", name, true);
        }
        for entry in self.archive.entries.iter().filter(|entry| entry.part != Part::State) {
            let target = self.target(entry);
            add(&places.settings, "settings", target.strip_prefix(&places.settings).unwrap_or(&entry.name), false);
        }
        for name in places.state_files(&places.named_by(current)?)? {
            add(&places.state, "state", &name, true);
        }
        add(&places.runtime, "runtime", store::UNSAVED_FILE.as_ref(), true);
        let spool = Path::new(history::SPOOL);
        for name in files::below(&places.runtime.join(spool), &|_| false)? {
            add(&places.runtime, "runtime", &spool.join(name), true);
        }
        Ok(old)
    }
}

struct OldFile {
    path: PathBuf,
    kept_as: PathBuf,
    /// It is to go even if the backup has no file of its name.
    is_outdated: bool,
}

/// The backup's settings choose the directories only on a machine that has chosen none, and only ones that are unused.
fn refuse_move(current: &Config, restored: &Config, places: &Places) -> Result<()> {
    if (real(&current.state_directory), real(&current.runtime_directory))
        == (places.state.clone(), places.runtime.clone())
    {
        return Ok(());
    }
    let (state, runtime) = (restored.state_directory.display(), restored.runtime_directory.display());
    if current.file().exists() || (current.is_located() && control::is_running(current)) {
        return Err(Error::input(format!("its directories are {state} and {runtime}, and this machine's are others"))
            .remedy(format!("stop the daemon, move {} away, and restore again", current.file().display())));
    }
    let is_empty =
        fs::read_dir(&places.state).into_iter().flatten().flatten().all(|entry| entry.file_name() == "lost+found");
    if !is_empty && !places.state.join(store::FILE).exists() {
        return Err(Error::input(format!("its state directory is {state}, which has other files on this machine"))
            .remedy("move them away"));
    }
    Ok(())
}

fn make_parent(path: &Path, mode: u32) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(mode).create(path.parent().unwrap_or(path))
}

/// A link takes no room. That will do, since the original is then replaced or removed, and never written to.
fn keep(path: &Path, copy: &Path) -> io::Result<()> {
    make_parent(copy, 0o700)?;
    fs::hard_link(real(path), copy).or_else(|_| fs::copy(path, copy).map(drop))
}
