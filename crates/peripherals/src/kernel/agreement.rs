//! The parsers in `kernel/parse` agree with this crate's.
