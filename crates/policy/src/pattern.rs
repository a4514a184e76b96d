//! Patterns for names: `*.example.com` is any name below `example.com`, at any depth, and not that name itself.

/// Whether a name or a pattern stands for this name, or for every name of this pattern.
pub fn covers(pattern_or_name: &[u8], name: &[u8]) -> bool {
    pattern_or_name == name
        || suffix(pattern_or_name).is_some_and(|suffix| name.len() > suffix.len() && name.ends_with(suffix))
}

/// Returns what follows the `*` of a pattern, from the dot on.
pub(crate) fn suffix(pattern: &[u8]) -> Option<&[u8]> {
    pattern.strip_prefix(b"*").filter(|suffix| suffix.starts_with(b"."))
}

/// Returns every pattern that covers a name, the narrowest first.
pub(crate) fn above(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (1..name.len()).filter(|&at| name[at] == b'.').map(|dot| [b"*", &name[dot..]].concat())
}
