//! The proved core, through its Rust face. The theorems cover the Lean; these cover what they cannot:
//! that the checker decides, within its bounds, and that the compiled code and its runtime behave.

mod assembly;
mod bounds;
mod faults;
mod random;
mod samples;
mod spellings;

fn count(small: u64, full: u64) -> u64 {
    if std::env::var_os("LIMEN_FULL").is_some() { full } else { small }
}
