//! The Security Profiles Operator's `SeccompProfile`, whose `spec` is an OCI profile.

use limen_policy::document::{Node, Read};
use limen_policy::{Diagnostic, Policy};

use super::{Found, oci, within_limit};
use crate::Target;

/// The longest chain of base profiles.
const MOST_BASES: usize = 15;

struct Resource<'a> {
    name: Option<String>,
    spec: Node<'a>,
}

/// Resources of other kinds are passed over.
pub fn read(documents: &[Node<'_>], target: &Target) -> Read<Vec<Found>> {
    let mut resources = Vec::new();
    documents.iter().try_for_each(|&document| gather(document, &mut resources))?;
    within_limit(resources.len())?;
    let read = |resource: &Resource<'_>| {
        Found::reading(resource.name.clone(), |warnings| profile(resource, &resources, target, warnings))
    };
    Ok(resources.iter().map(read).collect())
}

fn gather<'a>(document: Node<'a>, resources: &mut Vec<Resource<'a>>) -> Read<()> {
    let mut object = document.object()?;
    match &*object.require("kind")?.keyword()? {
        "list" | "seccompprofilelist" => {
            object.items("items")?.into_iter().try_for_each(|item| gather(item, resources))?
        }
        "seccompprofile" => {
            let name =
                object.filled("metadata")?.map(|metadata| metadata.object()?.filled("name")).transpose()?.flatten();
            let name = name.map(Node::text).transpose()?.map(String::from);
            resources.push(Resource { name, spec: object.require("spec")? });
        }
        _ => {}
    }
    Ok(())
}

fn profile(
    resource: &Resource<'_>,
    all: &[Resource<'_>],
    target: &Target,
    warnings: &mut Vec<Diagnostic>,
) -> Read<Policy> {
    let mut spec = resource.spec.object()?;
    // Whether the operator installs a profile is no part of what it means.
    spec.take("disabled")?;
    spec.take("state")?;
    let (mut base, mut inherited) = (spec.filled("baseProfileName")?, Vec::new());
    for depth in 1.. {
        let Some(reference) = base else { break };
        let name = reference.text()?;
        if depth > MOST_BASES {
            return Err(reference.error(format!("base profiles go round in a circle, or more than {MOST_BASES} deep")));
        }
        let found = all.iter().find(|other| other.name.as_deref() == Some(&name)).ok_or_else(|| {
            reference
                .error(format!("the base profile `{name}` is not in this file"))
                .hint("add it, after a line of `---`")
        })?;
        let mut other = found.spec.object()?;
        inherited.splice(0..0, other.items("syscalls")?);
        base = other.filled("baseProfileName")?;
    }
    oci::read(spec, inherited, target, warnings)
}
