//! The Security Profiles Operator's `SeccompProfile`, whose `spec` is an OCI profile.

use limen_policy::Policy;
use limen_policy::document::{Node, Object, Read};

use super::{ParsedFilter, members, oci, within_limit};
use crate::Target;
use crate::profile::{Origin, Remarks};

/// The longest chain of base profiles.
const MAX_BASE_DEPTH: usize = 15;

const PLACE: &str = "`spec`: indent it to stand beside `defaultAction`";

struct Resource<'a> {
    name: Option<String>,
    spec: Node<'a>,
}

/// Reads the profiles among some resources. Resources of other kinds are passed over.
pub fn read(documents: &[Node<'_>], target: &Target) -> Read<Vec<ParsedFilter>> {
    let mut resources = Vec::new();
    for &document in documents {
        gather(document, &mut resources)?;
    }
    within_limit(resources.len())?;
    let read = |resource: &Resource<'_>| {
        ParsedFilter::reading(resource.name.clone(), Origin::Oci, |remarks| {
            profile(resource, &resources, target, remarks)
        })
    };
    Ok(resources.iter().map(read).collect())
}

fn gather<'a>(document: Node<'a>, resources: &mut Vec<Resource<'a>>) -> Read<()> {
    let mut object = document.object()?;
    let kind = object.require("kind")?;
    match &*kind.keyword()? {
        "list" | "seccompprofilelist" => {
            for item in object.items("items")? {
                gather(item, resources)?;
            }
            name_and_finish(object, "items")?;
        }
        "seccompprofile" => {
            let spec = object.require("spec")?;
            resources.push(Resource { name: name_and_finish(object, "spec")?, spec });
        }
        _ if members::find_action(document).is_some() => {
            let message = format!("this resource holds seccomp rules, but its kind is `{}`", kind.text()?);
            return Err(kind.error(message).hint("rules are read only from the kind `SeccompProfile`"));
        }
        _ => {}
    }
    Ok(())
}

/// Returns a resource's name, and refuses what wrong indentation has put outside its `content`.
fn name_and_finish(mut resource: Object<'_>, content: &str) -> Read<Option<String>> {
    resource.take("apiVersion")?;
    let mut name = None;
    if let Some(metadata) = resource.filled("metadata")? {
        let mut metadata = metadata.object()?;
        name = metadata.filled("name")?.map(Node::text).transpose()?.map(String::from);
        members::refuse_strays(&metadata, PLACE)?;
    }
    if let Some(status) = resource.filled("status")?.and_then(|status| status.object().ok()) {
        members::refuse_strays(&status, PLACE)?;
    }
    members::refuse_strays(&resource, PLACE)?;
    resource.finish("member", &["apiVersion", "metadata", "status", content])?;
    Ok(name)
}

/// Returns a `spec` without the operator's own members, and the name of its base.
fn spec<'a>(resource: &Resource<'a>) -> Read<(Object<'a>, Option<Node<'a>>)> {
    let mut spec = resource.spec.object()?;
    // Whether the operator installs a profile is no part of what it means.
    for name in ["disabled", "state"] {
        spec.filled(name)?.map(Node::text).transpose()?;
    }
    let base = spec.filled("baseProfileName")?;
    Ok((spec, base))
}

fn profile(resource: &Resource<'_>, all: &[Resource<'_>], target: &Target, remarks: &mut Remarks) -> Read<Policy> {
    let (own, mut base) = spec(resource)?;
    let mut inherited = Vec::new();
    for depth in 1.. {
        let Some(reference) = base else { break };
        if depth > MAX_BASE_DEPTH {
            return Err(
                reference.error(format!("base profiles go round in a circle, or more than {MAX_BASE_DEPTH} deep"))
            );
        }
        let (mut other, next) = spec(find_base(reference, all)?)?;
        inherited.splice(0..0, other.items("syscalls")?);
        members::finish(&other, &members::PROFILE, &mut remarks.warnings)?;
        base = next;
    }
    oci::read(own, inherited, target, remarks)
}

fn find_base<'a, 'b>(reference: Node<'_>, all: &'b [Resource<'a>]) -> Read<&'b Resource<'a>> {
    let name = reference.text()?;
    let mut found = all.iter().filter(|other| other.name.as_deref() == Some(&name));
    match (found.next(), found.next()) {
        (Some(base), None) => Ok(base),
        (Some(_), Some(_)) => {
            Err(reference.error(format!("this file has several profiles named `{name}`")).hint("keep one"))
        }
        (None, _) => Err(reference
            .error(format!("the base profile `{name}` is not in this file"))
            .hint("add it, after a line of `---`")),
    }
}
