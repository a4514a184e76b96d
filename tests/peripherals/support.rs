//! The harness, with what only the tests of peripherals need.

use std::path::PathBuf;
use std::sync::Arc;

use limen_peripherals::Rules;
use limen_policy::Source;

pub use crate::harness::*;

pub fn corpus() -> Option<PathBuf> {
    corpus_of("peripherals")
}

/// The corpus's files whose paths hold one of these.
pub fn corpus_files(parts: &[&str]) -> Option<Vec<String>> {
    let all = files_under(&corpus()?).into_iter().map(|path| path.display().to_string());
    Some(all.filter(|path| parts.iter().any(|part| path.contains(part))).collect())
}

#[track_caller]
pub fn rules(text: &str) -> Rules {
    limen_peripherals::read(&Arc::new(Source::new("test", text))).unwrap_or_else(|refusal| panic!("{refusal}"))
}

impl Files {
    /// A policy that allows by default.
    pub fn policy(&self, rules: &str) -> String {
        self.write("policy.limen", format!("policy peripherals\ndefault allow\n{rules}\n"))
    }
}

/// The frames that a policy drops. As root, the kernel must say the same of every frame.
#[track_caller]
pub fn dropped(policy: &str, capture: &str, flags: &[&str]) -> Vec<u64> {
    let replay = |extra: &[&str]| limen(&[&["test", "--json", policy, capture], flags, extra].concat()).replay().0;
    let frames = replay(&[]);
    if rustix::process::geteuid().is_root() {
        assert!(frames == replay(&["--kernel"]), "the kernel disagrees on {capture} under {policy}");
    }
    frames_with("drop", &frames)
}

/// Whether a device with these descriptors would be let in.
#[track_caller]
pub fn admits(policy: &str, descriptors: &[u8], flags: &[&str]) -> bool {
    dropped(policy, &Files::new().write("device", descriptors), flags).is_empty()
}
