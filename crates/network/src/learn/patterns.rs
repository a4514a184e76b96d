//! Which names rotate, and the pattern that stands for each.

use std::collections::{BTreeMap, BTreeSet};

use super::examples;
use super::owners::{has_one_owner, owner};

/// So many names side by side are a series, below a subdomain.
const SIBLINGS: usize = 3;
/// Directly below the owner's domain it takes more, since that is where each service has its name.
const SIBLINGS_AT_THE_TOP: usize = 5;

#[derive(Default)]
pub struct Patterns<'a> {
    /// For each name that rotates, the name below which it does.
    parents: BTreeMap<&'a str, &'a str>,
    /// For each of those, the names.
    series: BTreeMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Patterns<'a> {
    /// Takes names that exist. Anyone could register the domain of one that does not.
    pub fn new(names: &BTreeSet<&'a str>) -> Self {
        let mut by_shape: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let mut by_parent: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for &name in names.iter().filter(|&&name| name != owner(name)) {
            by_shape.entry(shape(name)).or_default().push(name);
            by_parent.entry(parent(name)).or_default().push(name);
        }
        let mut patterns = Self::default();
        for alike in by_shape.values() {
            match alike[..] {
                [only] => patterns.add(alike, above_number(only)),
                _ => patterns.add(alike, alike.iter().map(|&name| parent(name)).reduce(common_suffix)),
            }
        }
        for (&parent, siblings) in &by_parent {
            if siblings.len() >= if parent == owner(parent) { SIBLINGS_AT_THE_TOP } else { SIBLINGS } {
                patterns.add(siblings, Some(parent));
            }
        }
        patterns
    }

    fn add(&mut self, names: &[&'a str], parent: Option<&'a str>) {
        let Some(parent) = parent.filter(|parent| has_one_owner(parent)) else { return };
        self.series.entry(parent).or_default().extend(names);
        for &name in names {
            self.parents.entry(name).or_insert(parent);
        }
    }

    /// The name's pattern, or else the name.
    pub fn widen(&self, name: &str) -> String {
        self.parents.get(name).map_or_else(|| name.into(), |parent| format!("*.{parent}"))
    }

    /// The evidence for the patterns among these names.
    pub fn why(&self, names: &BTreeSet<String>) -> Option<String> {
        let series = names.iter().filter_map(|name| self.series.get(name.strip_prefix("*.")?));
        let seen: BTreeSet<_> = series.flatten().collect();
        match seen.len() {
            0 => None,
            1 => Some(format!("{} is numbered, as names in a series are.", examples(seen))),
            count => Some(format!("Its names rotate: it used {count}, which are {}.", examples(seen))),
        }
    }
}

fn parent(name: &str) -> &str {
    name.split_once('.').map_or("", |split| split.1)
}

/// What is left of the owner's domain.
fn own_part(name: &str) -> &str {
    &name[..name.len() - owner(name).len()]
}

/// The name without its numbers and its codes for regions, such as `eu` and `b`.
fn shape(name: &str) -> String {
    let word = |word: &'_ str| {
        let stem = word.trim_end_matches(['.', '-']);
        let varies = stem.len() <= 2 || stem.contains(|c: char| c.is_ascii_digit());
        format!("{}{}", if varies { "#" } else { stem }, &word[stem.len()..])
    };
    own_part(name).split_inclusive(['.', '-']).map(word).collect::<String>() + owner(name)
}

/// What follows the first label that has a number in it.
fn above_number(name: &str) -> Option<&str> {
    own_part(name).find(|c: char| c.is_ascii_digit()).map(|at| parent(&name[at..]))
}

/// The labels with which two names of one shape end.
fn common_suffix<'a>(first: &'a str, second: &str) -> &'a str {
    let shared = first.rsplit('.').zip(second.rsplit('.')).take_while(|(own, other)| own == other);
    let length: usize = shared.map(|(label, _)| label.len() + 1).sum();
    &first[first.len() - length.saturating_sub(1)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_takes_evidence_and_is_no_wider_than_that() {
        for (names, expected) in [
            ("n15701.stream.cam.example api.cam.example", "*.stream.cam.example api.cam.example"),
            ("n1.c2.v.example n3.c4.v.example", "*.v.example *.v.example"),
            ("eu.api.v.example us.api.v.example", "*.api.v.example *.api.v.example"),
            ("eu.api.v.example", "eu.api.v.example"),
            ("api.v.example log.v.example www.v.example", "api.v.example log.v.example www.v.example"),
            ("xkq.s.v.example pmd.s.v.example wzt.s.v.example", "*.s.v.example *.s.v.example *.s.v.example"),
            ("a1.example a2.example", "a1.example a2.example"),
            ("a1.co.uk a2.co.uk", "a1.co.uk a2.co.uk"),
            ("d1.cloudfront.net d2.cloudfront.net", "d1.cloudfront.net d2.cloudfront.net"),
            ("a1.iot.eu-west-1.amazonaws.com", "a1.iot.eu-west-1.amazonaws.com"),
            ("n1.me.duckdns.org n2.you.duckdns.org", "*.me.duckdns.org *.you.duckdns.org"),
        ] {
            let patterns = Patterns::new(&names.split(' ').collect());
            assert_eq!(Vec::from_iter(names.split(' ').map(|name| patterns.widen(name))).join(" "), expected);
        }
    }
}
