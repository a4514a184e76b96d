//! Who owns a name, by the Public Suffix List and its private section.

#[cfg(any(test, suffix_table))]
mod table;

use std::cell::Cell;

use psl::{Info, Psl};

struct List;

impl Psl for List {
    /// The library's list is code, of which each type of iterator gets a copy. With `dyn` there is one.
    #[cfg(not(suffix_table))]
    fn find<'a, T: Iterator<Item = &'a [u8]>>(&self, mut labels: T) -> Info {
        psl::List.find(&mut labels as &mut dyn Iterator<Item = &'a [u8]>)
    }

    #[cfg(suffix_table)]
    fn find<'a, T: Iterator<Item = &'a [u8]>>(&self, labels: T) -> Info {
        static TABLE: std::sync::LazyLock<table::Table> =
            std::sync::LazyLock::new(|| table::Table::unpack(include_bytes!(env!("LIMEN_SUFFIXES"))));
        TABLE.find(labels)
    }
}

fn domain(name: &str) -> Option<&str> {
    std::str::from_utf8(List.domain(name.as_bytes())?.as_bytes()).ok()
}

/// The domain that somebody registered. A name that is itself a public suffix stands alone.
pub fn owner(name: &str) -> &str {
    domain(name).unwrap_or(name)
}

/// Whether every name below this one has the same owner. That is not so below a public suffix, nor anywhere in a domain
/// that has such suffixes inside it, as the domains of hosting providers do.
pub fn has_one_owner(parent: &str) -> bool {
    let Some(own) = domain(parent) else { return false };
    // A provider that lists a region's name as a suffix has its services below that, each with many customers.
    let above_suffix = own.splitn(3, '.').nth(2);
    !has_suffixes_below(&List, own) && above_suffix.and_then(domain).is_none()
}

/// The list is a tree of labels, and the search asks for one more only at a node that has branches.
fn has_suffixes_below(list: &impl Psl, domain: &str) -> bool {
    let went_on = Cell::new(false);
    let beyond = std::iter::from_fn(|| {
        went_on.set(true);
        None
    });
    list.find(domain.rsplit('.').map(str::as_bytes).chain(beyond));
    went_on.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_that_holds_other_peoples_has_no_one_owner() {
        for parent in ["example.com", "a.example.co.uk", "cam.example", "someone.github.io", "d1.cloudfront.net"] {
            assert!(has_one_owner(parent), "{parent}");
        }
        let shared = ["com", "co.uk", "github.io", "cloudfront.net", "duckdns.org", "amazonaws.com", "windows.net"];
        for parent in shared.into_iter().chain(["iot.us-east-1.amazonaws.com", "s3.amazonaws.com", "example"]) {
            assert!(!has_one_owner(parent), "{parent}");
        }
    }
}
