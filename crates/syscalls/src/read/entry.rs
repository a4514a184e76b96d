//! One entry in an OCI profile's `syscalls`.

use std::collections::BTreeSet;

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Action, Comparison, Diagnostic, Span};

use super::comparison::{self, Argument};
use super::warnings::{unknown_call, warn};
use super::{architectures, members};
use crate::actions::{self, EPERM, MAX_ERRNO};
use crate::profile::parse_version;
use crate::{Target, tables};

#[derive(Clone, Debug)]
pub struct Entry {
    /// The entry's calls, with those that only other processors have.
    pub names: BTreeSet<&'static str>,
    pub action: Action,
    pub arguments: Vec<Argument>,
    pub includes: Gate,
    pub excludes: Gate,
    pub span: Span,
}

impl Entry {
    pub fn read(node: Node<'_>, target: &Target, warnings: &mut Vec<Diagnostic>) -> Read<Self> {
        let mut entry = node.object()?;
        let (action, errno) = action(&mut entry, ["action", "errno", "errnoRet"], warnings)?;
        if let Some(errno) = errno.filter(|errno| action.permits && errno.text().is_ok_and(|text| text != "0")) {
            let message = format!("`{}` has no effect, since this entry lets its calls through", errno.name);
            return Err(errno.error(message).hint("leave it out, or make the action SCMP_ACT_ERRNO"));
        }
        let names = match (text_member(&mut entry, "name")?, entry.take("names")?) {
            (Some(name), Some(names)) if !names.is_empty() => {
                return Err(name.error("an entry has `name` or `names`, not both"));
            }
            (Some(name), _) => vec![name],
            (None, Some(names)) if names.is_empty() => Vec::new(),
            (None, Some(names)) => names.list()?,
            (None, None) => vec![entry.require("names")?],
        };
        let arguments = entry.items("args")?.into_iter().map(|node| argument(node, warnings)).collect::<Read<_>>()?;
        let includes = Gate::read(&mut entry, "includes", warnings)?;
        let excludes = Gate::read(&mut entry, "excludes", warnings)?;
        members::finish(&entry, &members::ENTRY, warnings)?;
        let mut read = Self { names: BTreeSet::new(), action, arguments, includes, excludes, span: node.span() };
        let applies = read.applies(target);
        for node in names {
            let name = node.text()?;
            match tables::call(name.as_bytes()) {
                Some(call) => drop(read.names.insert(call.name)),
                // A denial must hold wherever the profile is used, and not only on this target.
                None if applies || !action.permits => unknown_call(&name, node.span(), !action.permits, warnings)?,
                None => {}
            }
        }
        Ok(read)
    }

    pub fn applies(&self, target: &Target) -> bool {
        self.includes.outcomes(target).all(|holds| holds) && !self.excludes.outcomes(target).any(|holds| holds)
    }
}

/// Returns a member that holds text, unless it is absent or, as Go writes that, empty.
fn text_member<'a>(object: &mut Object<'a>, name: &str) -> Read<Option<Node<'a>>> {
    match object.filled(name)? {
        Some(node) if !node.text()?.is_empty() => Ok(Some(node)),
        _ => Ok(None),
    }
}

/// Reads an action from the members for its name, Podman's errno and the standard errno.
/// Also returns the member that gave an errno.
pub fn action<'a>(
    object: &mut Object<'a>,
    members: [&str; 3],
    warnings: &mut Vec<Diagnostic>,
) -> Read<(Action, Option<Node<'a>>)> {
    const NAMES: [(&str, Action); 9] = [
        ("SCMP_ACT_ALLOW", actions::ALLOW),
        ("SCMP_ACT_LOG", actions::LOG),
        ("SCMP_ACT_ERRNO", actions::ERRNO),
        ("SCMP_ACT_TRAP", actions::TRAP),
        ("SCMP_ACT_TRACE", actions::TRACE),
        ("SCMP_ACT_NOTIFY", actions::NOTIFY),
        ("SCMP_ACT_KILL", actions::KILL_THREAD),
        ("SCMP_ACT_KILL_THREAD", actions::KILL_THREAD),
        ("SCMP_ACT_KILL_PROCESS", actions::KILL),
    ];
    let node = object.require(members[0])?;
    let name = node.text()?;
    let (_, action) = NAMES
        .into_iter()
        .find(|known| known.0.eq_ignore_ascii_case(&name))
        .ok_or_else(|| node.error(format!("unknown action `{name}`")).suggest(&name, NAMES.map(|known| known.0)))?;
    let named = text_member(object, members[1])?;
    let numbered = object.filled(members[2])?;
    let value = match (named, numbered) {
        (Some(node), _) => actions::parse_errno(&node.text()?).map_err(|error| error.at(node.span()))?,
        (None, Some(node)) => node.number(u16::MAX.into())? as u16,
        (None, None) => EPERM,
    };
    let place = named.or(numbered).map(|node| node.span());
    if action == actions::ERRNO && value > MAX_ERRNO {
        warn(warnings, || Diagnostic::warning(place, format!("the kernel returns {MAX_ERRNO} for any larger errno")));
    }
    let action = if [actions::ERRNO, actions::TRACE].contains(&action) { actions::with(action, value) } else { action };
    Ok((action, named.or(numbered)))
}

fn argument(node: Node<'_>, warnings: &mut Vec<Diagnostic>) -> Read<Argument> {
    let mut object = node.object()?;
    // Go leaves a zero out when it writes a profile.
    let index = object.filled("index")?.map_or(Ok(0), comparison::index)?;
    let value = object.filled("value")?.map_or(Ok(0), comparison::value)?;
    let second_node = object.filled("valueTwo")?;
    let second = second_node.map_or(Ok(0), comparison::value)?;
    let operator = object.require("op")?;
    members::finish(&object, &members::ARGUMENT, warnings)?;
    let name = operator.text()?.to_ascii_lowercase();
    match name.strip_prefix("scmp_cmp_").map(|name| (name, comparison::named(name))) {
        Some(("masked_eq", _)) => {
            Ok(Argument { index, comparison: Comparison::Equal, mask: Some(value), value: second })
        }
        Some((_, Some(comparison))) => match second_node.filter(|_| second != 0) {
            Some(node) => Err(node
                .error("`valueTwo` has no effect with this operator")
                .hint("only SCMP_CMP_MASKED_EQ reads it; give another value an entry of its own")),
            None => Ok(Argument { index, comparison, mask: None, value }),
        },
        _ => Err(operator
            .error(format!("unknown operator `{}`", operator.text()?))
            .hint("use SCMP_CMP_ and one of EQ, NE, LT, LE, GT, GE and MASKED_EQ")),
    }
}

/// An `includes` or an `excludes`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gate {
    pub capabilities: Vec<String>,
    pub machines: Vec<&'static str>,
    pub kernel: Option<(u32, u32)>,
}

impl Gate {
    fn read(entry: &mut Object<'_>, name: &str, warnings: &mut Vec<Diagnostic>) -> Read<Self> {
        let Some(mut object) = entry.filled(name)?.map(Node::object).transpose()? else { return Ok(Self::default()) };
        let capability = |node: Node<'_>| Target::capability(&node.text()?).map_err(|message| node.error(message));
        let version =
            |node: Node<'_>| parse_version(&node.text()?).ok_or_else(|| node.error("`minKernel` must be like \"4.8\""));
        let gate = Self {
            capabilities: object.items("caps")?.into_iter().map(capability).collect::<Read<_>>()?,
            machines: object.items("arches")?.into_iter().map(architectures::name).collect::<Read<_>>()?,
            kernel: text_member(&mut object, "minKernel")?.map(version).transpose()?,
        };
        members::finish(&object, &members::TESTS, warnings)?;
        Ok(gate)
    }

    /// Returns whether each test holds. A list of machines is one test.
    fn outcomes(&self, target: &Target) -> impl Iterator<Item = bool> {
        let machine = (!self.machines.is_empty()).then(|| self.machines.contains(&target.abis[0].name()));
        let capabilities = self.capabilities.iter().map(|capability| target.capabilities.contains(capability));
        capabilities.chain(machine).chain(self.kernel.map(|least| target.kernel >= least))
    }
}
