//! A policy together with the file that it was read from.

use std::sync::Arc;

use crate::{Diagnostic, Policy, Source};

#[derive(Clone, Debug)]
pub struct LoadedPolicy {
    pub source: Arc<Source>,
    pub policy: Policy,
    /// What is odd in the file, though it is not refused for that.
    pub warnings: Vec<Diagnostic>,
}
