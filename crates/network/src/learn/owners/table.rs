//! The library's list as data, for routers: as code it takes 600 KB more of their flash.

use std::collections::HashSet;
use std::io;

use flate2::bufread::GzDecoder;
use psl::{Info, Psl};

pub struct Table {
    rules: HashSet<String>,
    /// The names that have some rule below them.
    branches: HashSet<String>,
}

impl Table {
    /// `packed` is what `scripts/suffixes` prints.
    pub fn unpack(packed: &[u8]) -> Self {
        let text = io::read_to_string(GzDecoder::new(packed)).expect("the list is gzipped text");
        let parents = text.lines().flat_map(|rule| rule.match_indices('.').map(|(at, _)| rule[at + 1..].into()));
        Self { rules: text.lines().map(String::from).collect(), branches: parents.collect() }
    }
}

impl Psl for Table {
    fn find<'a, T: Iterator<Item = &'a [u8]>>(&self, labels: T) -> Info {
        let (mut parent, mut len) = (String::new(), 0);
        for label in labels.map(String::from_utf8_lossy) {
            let name = if parent.is_empty() { label.into() } else { format!("{label}.{parent}") };
            if self.rules.contains(&format!("!{name}")) {
                len = parent.len();
            } else if parent.is_empty() || self.rules.contains(&name) || self.rules.contains(&format!("*.{parent}")) {
                len = name.len();
            }
            if !self.branches.contains(&name) {
                break;
            }
            parent = name;
        }
        Info { len, typ: None }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::super::{List, has_suffixes_below};
    use super::*;

    #[test]
    #[ignore = "it installs idn, and fetches every crate; `scripts/test --full` runs it"]
    fn it_agrees_with_the_library_around_every_rule() {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/suffixes");
        let table = Table::unpack(&Command::new(script).env("CARGO", env!("CARGO")).output().unwrap().stdout);
        assert!(table.rules.len() > 9_000 && table.rules.iter().all(|rule| rule.is_ascii()));
        assert!(table.branches.iter().all(|name| has_suffixes_below(&table, name) && has_suffixes_below(&List, name)));
        for rule in &table.rules {
            for below in ["", "a.", "b.a."] {
                let name = format!("{below}{}", rule.replace('*', "x").replace('!', ""));
                let [own, theirs] = [table.domain(name.as_bytes()), List.domain(name.as_bytes())];
                assert_eq!(own.map(|own| own.as_bytes()), theirs.map(|theirs| theirs.as_bytes()), "{name}");
                assert_eq!(has_suffixes_below(&table, &name), has_suffixes_below(&List, &name), "{name}");
            }
        }
    }
}
