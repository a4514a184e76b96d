//! Finds a unit's seccomp settings, and refuses those that systemd would pass over.

use std::path::Path;

use limen_policy::document::Read;
use limen_policy::{Diagnostic, closest};

use super::file::{Assignment, Text, UnitFile};
use crate::read::warnings::warn;
use crate::tables;

/// The sections in which systemd reads these settings.
pub const SECTIONS: [&str; 4] = ["Service", "Socket", "Mount", "Swap"];

#[derive(Clone, Copy)]
pub enum Setting {
    Filter,
    Log,
    ErrorNumber,
    Architectures,
    Families,
    Namespaces,
    /// A setting that is on or off, for which systemd installs a further filter.
    Switch,
    Personality,
}

const SETTINGS: [(&str, Setting); 18] = [
    ("SystemCallFilter", Setting::Filter),
    ("SystemCallLog", Setting::Log),
    ("SystemCallErrorNumber", Setting::ErrorNumber),
    ("SystemCallArchitectures", Setting::Architectures),
    ("RestrictAddressFamilies", Setting::Families),
    ("RestrictNamespaces", Setting::Namespaces),
    ("RestrictRealtime", Setting::Switch),
    ("RestrictSUIDSGID", Setting::Switch),
    ("MemoryDenyWriteExecute", Setting::Switch),
    ("LockPersonality", Setting::Switch),
    ("PrivateDevices", Setting::Switch),
    ("ProtectClock", Setting::Switch),
    ("ProtectHostname", Setting::Switch),
    ("ProtectKernelLogs", Setting::Switch),
    ("ProtectKernelModules", Setting::Switch),
    ("ProtectKernelTunables", Setting::Switch),
    ("DynamicUser", Setting::Switch),
    ("Personality", Setting::Personality),
];

/// A key within this edit distance of one of [`SETTINGS`] is taken for a typo. Every other key of systemd's is further
/// away.
const MAX_EDIT_DISTANCE: usize = 2;

pub fn is_key(key: &str) -> bool {
    SETTINGS.iter().any(|known| known.0.eq_ignore_ascii_case(key))
}

fn named(key: &str) -> Option<Setting> {
    SETTINGS.iter().find(|known| known.0 == key).map(|known| known.1)
}

/// Returns each seccomp setting, in order. `name` is the file's, which tells the kind of unit.
pub fn find<'a>(
    file: &'a UnitFile<'a>,
    name: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Read<Vec<(Setting, &'a Assignment<'a>)>> {
    let kind = Kind::of(Path::new(name));
    let has = |section: &&str| file.sections.iter().any(|own| own.text == *section);
    let expected = kind.map(|kind| kind.section).or(SECTIONS.into_iter().find(has)).unwrap_or(SECTIONS[0]);
    let mut found = Vec::new();
    for assignment in &file.assignments {
        refuse_swallowed(assignment)?;
        let Some(setting) = named(assignment.key.text) else {
            refuse_misspelt(assignment)?;
            continue;
        };
        match assignment.section {
            Some(section) if section.text == expected => {}
            Some(section) => return Err(misplaced(assignment.key, section, expected)),
            None if !file.sections.is_empty() || kind.is_some_and(|kind| kind.is_drop_in) => {
                return Err(outside(assignment.key, expected));
            }
            // A few lines of a unit are a policy too, though systemd could not use this file as it is.
            None if kind.is_some() && found.is_empty() => warn(warnings, || outside(assignment.key, expected)),
            None => {}
        }
        found.push((setting, assignment));
    }
    Ok(found)
}

/// What a file's path says of it.
#[derive(Clone, Copy)]
struct Kind {
    section: &'static str,
    is_drop_in: bool,
}

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let is_drop_in = extension == "conf";
        let suffix = if is_drop_in {
            path.parent()?.file_name()?.to_str()?.strip_suffix(".d")?.rsplit('.').next()?
        } else {
            extension
        };
        let section = SECTIONS.into_iter().find(|section| section.eq_ignore_ascii_case(suffix))?;
        Some(Self { section, is_drop_in })
    }
}

fn outside(key: Text<'_>, expected: &str) -> Diagnostic {
    key.error(format!("systemd ignores `{}=` outside a section", key.text)).hint(format!("put it below `[{expected}]`"))
}

fn misplaced(key: Text<'_>, section: Text<'_>, expected: &str) -> Diagnostic {
    if closest(section.text, [expected]).is_some() {
        let message = format!("unknown section `[{}]`, in which systemd ignores `{}=`", section.text, key.text);
        return section.error(message).hint(format!("did you mean `[{expected}]`?"));
    }
    key.error(format!("systemd ignores `{}=` in `[{}]`", key.text, section.text))
        .hint(format!("move it to `[{expected}]`"))
}

/// Refuses a setting that has become part of another's value.
fn refuse_swallowed(assignment: &Assignment<'_>) -> Read<()> {
    let key = assignment.key.text;
    let is_free_text =
        key.starts_with("Exec") || key.starts_with("X-") || ["Description", "Environment"].contains(&key);
    for (index, line) in assignment.lines.iter().enumerate().filter(|(_, line)| line.text.contains('=')) {
        for (position, word) in line.words().enumerate() {
            let name = word.text.split('=').next().unwrap_or_default();
            let hint = match (index, position) {
                _ if named(name).is_none() => continue,
                (1.., 0) => "remove the `\\` that ends the line above",
                _ if is_free_text => continue,
                _ => "give it a line of its own",
            };
            return Err(word.error(format!("systemd reads `{name}=` here as part of `{key}=`")).hint(hint));
        }
    }
    Ok(())
}

/// Refuses an unknown key that was meant as a seccomp setting. Any other is no business of a filter.
fn refuse_misspelt(assignment: &Assignment<'_>) -> Read<()> {
    let key = assignment.key;
    if key.text.starts_with("X-") {
        return Ok(());
    }
    let letters = key.text.chars().filter(char::is_ascii_alphanumeric).take(100).collect::<String>().to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&letters, &name.to_lowercase());
    let is_near =
        |name: &&str| name.len().abs_diff(letters.len()) <= MAX_EDIT_DISTANCE && distance(name) <= MAX_EDIT_DISTANCE;
    let names = SETTINGS.map(|known| known.0);
    let hint = match names.into_iter().find(is_near) {
        Some(name) if name.eq_ignore_ascii_case(key.text) => format!("letter case matters to it: write `{name}`"),
        Some(name) => format!("did you mean `{name}`?"),
        None if ["systemcall", "syscall", "seccomp"].iter().any(|word| letters.contains(word))
            || lists_calls(assignment) =>
        {
            format!("did you mean `{}`?", closest(&letters, names).unwrap_or(names[0]))
        }
        None => return Ok(()),
    };
    Err(key.error(format!("unknown setting `{}`, which systemd ignores", key.text)).hint(hint))
}

/// Whether the value reads as that of `SystemCallFilter=`, under a key that takes no such list.
fn lists_calls(assignment: &Assignment<'_>) -> bool {
    const WITH_SUCH_VALUES: [&str; 5] = ["Restrict", "Listen", "LogFilter", "Description", "Exec"];
    let first = assignment.words().next().map_or("", |word| word.text);
    let name = first.trim_start_matches('~').split(':').next().unwrap_or_default();
    let is_list = if name.starts_with('@') {
        tables::group_names().any(|group| group == name)
    } else {
        first.starts_with('~') && tables::call(name.as_bytes()).is_some()
    };
    is_list && !WITH_SUCH_VALUES.iter().any(|start| assignment.key.text.starts_with(start))
}
