//! From the files that were used to the directories that a policy names.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::access::parse_path;
use crate::process::Use;
use crate::{Access, FileRight, Grant};

/// The directories that hold many programs' files, so that using one file there says nothing of the rest.
#[rustfmt::skip]
const SHARED: [&str; 31] = [
    "/", "/bin", "/boot", "/dev", "/dev/shm", "/etc", "/home", "/home/*", "/media", "/mnt", "/opt", "/proc", "/root", "/run",
    "/run/lock", "/run/user", "/run/user/*", "/sbin", "/srv", "/sys", "/tmp", "/usr", "/usr/*", "/usr/local/*", "/var",
    "/var/cache", "/var/lib", "/var/log", "/var/spool", "/var/tmp", "/var/backups",
];

/// The trees that are read as a whole: installed software, and those whose names change from run to run.
const TREES: [&str; 6] = ["/usr/*", "/lib", "/lib64", "/proc/self", "/sys/fs/cgroup", "/dev/pts"];

/// The most uses that are remembered, and the most files that are looked at to see whether a directory holds a secret.
const MAX_FILES: usize = 100_000;

fn matches(path: &Path, pattern: &str) -> bool {
    match pattern.strip_suffix("/*") {
        Some(parent) => path.parent() == Some(Path::new(parent)),
        None => path == Path::new(pattern),
    }
}

fn is_shared(directory: &Path) -> bool {
    SHARED.iter().any(|pattern| matches(directory, pattern))
}

/// Whether a grant reaches what other programs keep.
pub fn is_wide(grant: &Grant) -> bool {
    match grant {
        Grant::File(FileRight::Write, path) => is_shared(path),
        Grant::File(FileRight::Read | FileRight::Execute, path) => {
            is_shared(path) && !path.starts_with("/usr") && path != Path::new("/proc")
        }
        _ => false,
    }
}

#[derive(Default)]
pub struct Files {
    uses: BTreeSet<Use>,
}

impl Files {
    pub fn record(&mut self, used: Use) {
        // Python does without its cache, and a program should not be able to rewrite its own code.
        let is_cache = matches!(used.needs(), Grant::File(FileRight::Write, _))
            && matches!(&used, Use::Made(path) | Use::Removed(path) | Use::Reopened(path) if path.iter().any(|name| name == "__pycache__"));
        if !is_cache && self.uses.len() < MAX_FILES {
            self.uses.insert(used);
        }
    }

    pub fn has_made_any(&self) -> bool {
        self.uses.iter().any(|used| !matches!(used, Use::Of(_)))
    }

    /// Returns the grants for the uses that `known` does not cover.
    pub fn grants(&self, is_exact: bool, known: &Access) -> Vec<Grant> {
        let mut widening = Widening { files: self, has_secret: HashMap::new() };
        let mut grants = BTreeSet::new();
        for used in self.uses.iter().filter(|used| !known.allows(&used.needs())) {
            let Grant::File(right, path) = used.needs() else {
                grants.insert(used.needs());
                continue;
            };
            let path = self.lasting(&path);
            let path = if is_exact { path } else { widening.of(used, right, path) };
            // What a program writes, it may read back on its next start.
            if right == FileRight::Write
                && !is_exact
                && !is_shared(path)
                && !matches!(used, Use::Of(_))
                && path.is_dir()
            {
                grants.insert(Grant::File(FileRight::Read, path.into()));
            }
            // A name that a policy cannot spell is left to a directory above it, unless that is everybody's.
            let can_spell =
                |path: &&Path| path.to_str().is_some_and(|text| parse_path(text).is_ok() && !text.contains(", "));
            let spelled = path.ancestors().find(can_spell).filter(|&above| above == path || !is_shared(above));
            grants.extend(spelled.map(|path| Grant::File(right, path.into())));
        }
        if known.restricts_files && !is_exact {
            grants.extend([FileRight::Read, FileRight::Write].map(|right| Grant::File(right, "/dev/null".into())));
        }
        let is_implied = |grant: &Grant| {
            let Grant::File(_, path) = grant else { return false };
            let above = path.ancestors().flat_map(|above| FileRight::ALL.map(|right| Grant::File(right, above.into())));
            above.filter(|other| other != grant && grants.contains(other)).any(|other| other.includes(grant))
        };
        grants.iter().filter(|grant| !is_implied(grant)).cloned().collect()
    }

    /// Returns the path, or the directory above all of it that the program made or removed. A rule holds for the file that
    /// is there at the start.
    fn lasting<'a>(&self, path: &'a Path) -> &'a Path {
        let is_passing = |path: &&Path| {
            [Use::Made(path.into()), Use::Removed(path.into())].iter().any(|used| self.uses.contains(used))
        };
        path.ancestors().filter(is_passing).last().and_then(Path::parent).unwrap_or(path)
    }
}

struct Widening<'a> {
    files: &'a Files,
    has_secret: HashMap<PathBuf, bool>,
}

impl Widening<'_> {
    fn of<'a>(&mut self, used: &Use, right: FileRight, path: &'a Path) -> &'a Path {
        let tree = path.ancestors().find(|above| TREES.iter().any(|tree| matches(above, tree)));
        let is_of_process = path
            .strip_prefix("/proc")
            .ok()
            .and_then(|rest| rest.iter().next()?.to_str()?.parse::<u32>().ok())
            .is_some();
        let parent = path.parent().filter(|parent| !is_shared(parent) && !path.is_dir());
        match (right, used) {
            (FileRight::Read | FileRight::List, _) if is_of_process => Path::new("/proc"),
            (FileRight::Read | FileRight::List, _) if tree.is_some_and(|tree| !tree.starts_with("/usr/local")) => {
                tree.unwrap_or(path)
            }
            (FileRight::Read, _) => parent.filter(|parent| !self.has_secret(parent)).unwrap_or(path),
            (FileRight::Write, _) if path.starts_with("/dev/pts") => Path::new("/dev/pts"),
            (FileRight::Write, Use::Reopened(_)) => parent
                .filter(|parent| {
                    !parent.starts_with("/proc") && !parent.starts_with("/sys") && !self.has_secret(parent)
                })
                .unwrap_or(path),
            _ => path,
        }
    }

    /// Whether a directory holds something that is kept from other users, and that the program did not use.
    fn has_secret(&mut self, directory: &Path) -> bool {
        let uses = &self.files.uses;
        let is_used = |path: &Path| {
            let as_it_is = FileRight::ALL.map(|right| Use::Of(Grant::File(right, path.into())));
            as_it_is
                .into_iter()
                .chain([Use::Made(path.into()), Use::Reopened(path.into())])
                .any(|used| uses.contains(&used))
        };
        let search = || {
            let (mut pending, mut seen) = (vec![directory.to_owned()], 0);
            while let Some(directory) = pending.pop() {
                for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
                    let Ok(file) = entry.metadata() else { continue };
                    seen += 1;
                    if seen > MAX_FILES || (file.mode() & 0o004 == 0 && !is_used(&entry.path())) {
                        return true;
                    } else if file.is_dir() {
                        pending.push(entry.path());
                    }
                }
            }
            false
        };
        *self.has_secret.entry(directory.into()).or_insert_with(search)
    }
}
