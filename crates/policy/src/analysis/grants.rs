//! The settings that allow something, whatever the rules say: each flag, and each value in a list of values.

use indexmap::IndexSet;

use crate::Policy;
use crate::schema::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grant<'a> {
    pub setting: &'static str,
    /// Empty for a flag.
    pub value: &'a str,
}

/// Returns what `new` grants and `old` does not. Values are compared as text, so one that is narrowed counts as new.
pub fn newly_granted<'a>(old: &Policy, new: &'a Policy) -> Vec<Grant<'a>> {
    let before = grants(old);
    grants(new).into_iter().filter(|grant| !before.contains(grant)).collect()
}

fn grants(policy: &Policy) -> IndexSet<Grant<'_>> {
    let mut grants = IndexSet::new();
    for setting in policy.schema.boundary.settings {
        if let (Form::Flag | Form::Values(_), Some(values)) = (setting.form, policy.settings.get(setting.name)) {
            grants.extend(values.split(", ").map(|value| Grant { setting: setting.name, value }));
        }
    }
    grants
}
