//! A copy of the settings with which the daemon last started, and of the files that they name.
//!
//! It stands in for settings that are refused, since a daemon that stopped would leave every device free after a restart.

use std::path::{self, PathBuf};

use limen_policy::Source;
use serde::{Deserialize, Serialize};
use toml::de::DeTable;

use crate::network::NamedFiles;
use crate::{Config, Error, applied, boot, network, peripherals, store};

const FILE: &str = "settings.json";

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct LastGood {
    /// The file that `LIMEN_CONFIG` named, if it did.
    named_by: Option<String>,
    text: String,
    files: NamedFiles,
}

/// Marks settings that stand in for refused ones.
#[derive(Clone, Debug)]
pub struct Fallback {
    /// What was refused and why, in one line.
    pub problem: String,
    pub files: NamedFiles,
}

fn named_by(config: &Config) -> Option<String> {
    let path = config.named_file.as_ref()?;
    Some(path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string())
}

/// Call it once `config` and `files` are in force. It writes only what has changed.
pub fn save(config: &Config, files: NamedFiles) -> Result<(), Error> {
    let (good, path) =
        (LastGood { named_by: named_by(config), text: config.text.clone(), files }, config.state_directory.join(FILE));
    if store::load::<Option<LastGood>>(&path).ok().flatten().as_ref() != Some(&good) {
        store::save(&path, &good)?;
    }
    boot::save_copy(config, FILE, &good)
}

/// The settings to use in place of those that met `refusal`. `None` if none were in force, or nothing is stored.
pub fn find(named_file: Option<PathBuf>, refusal: &Error) -> Option<Config> {
    let mut located = Config::defaults(named_file);
    let refused = Source::read_stored(located.file()).ok();
    if let Some(directory) = refused.as_ref().and_then(state_directory) {
        located.state_directory = directory;
    }
    if !network::has_state(&located) && !peripherals::has_state(&located) && !applied::are_any(&located) {
        return None;
    }
    let (source, files, remark) = match store::load::<Option<LastGood>>(&boot::source(&located, FILE)) {
        Ok(Some(good)) if good.named_by == named_by(&located) => {
            let source = Source::stored(located.file().display().to_string(), &good.text, &[]);
            (source, good.files, "the last good settings stay in force")
        }
        // The first release kept no copy. What it had in force is what the files literally say.
        Ok(None) => (refused?, NamedFiles::default(), "the settings keep their literal meaning"),
        _ => return None,
    };
    let fallback = Fallback { problem: format!("{}; meanwhile {remark}", refusal.one_line()), files };
    Config::parse(source, located.named_file, Some(fallback)).ok()
}

/// Each line is read by itself, so that a fault in another does not hide it.
fn state_directory(settings: &Source) -> Option<PathBuf> {
    let mut lines = settings.text.lines().filter_map(|line| DeTable::parse(line).ok());
    lines.find_map(|line| line.get_ref().get("state-directory")?.get_ref().as_str().map(PathBuf::from))
}
