//! What every service answers when it is asked how it is.

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Status<Details> {
    /// Whether a daemon answered.
    pub daemon: bool,
    /// Each thing that keeps a policy from being in force as written, with its remedy. Any makes `limen status` exit 1.
    pub problems: Vec<String>,
    /// That one of the problems which says why the settings as they are written are not in force.
    pub settings_problem: Option<String>,
    /// What the administrator should know, though all that was asked for is in force.
    pub warnings: Vec<String>,
    pub details: Details,
}
