//! One entry in an OCI profile's `syscalls`.

use std::collections::BTreeSet;

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Action, Comparison, Diagnostic, Severity, Span, closest};

use super::comparison::{self, Argument};
use crate::actions::{self, EPERM, MAX_ERRNO};
use crate::profile::parse_version;
use crate::{Abi, Target, language, tables};

/// Past this many in one profile, unknown names and members are only counted.
const MOST_WARNINGS: usize = 100;

pub struct Entry {
    /// The calls that some ABI has.
    pub names: BTreeSet<&'static str>,
    pub action: Action,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

impl Entry {
    /// `None` if the entry is not for this target.
    pub fn read(node: Node<'_>, target: &Target, warnings: &mut Vec<Diagnostic>) -> Read<Option<Self>> {
        let mut entry = node.object()?;
        let action = action(&mut entry, ["action", "errno", "errnoRet"], warnings)?;
        let names = match (
            entry.filled("name")?.filter(|name| name.text().is_ok_and(|name| !name.is_empty())),
            entry.take("names")?,
        ) {
            (Some(name), Some(names)) if !names.is_empty() => {
                return Err(name.error("an entry has `name` or `names`, not both"));
            }
            (Some(name), _) => vec![name],
            (None, Some(names)) if names.is_empty() => Vec::new(),
            (None, Some(names)) => names.list()?,
            (None, None) => vec![entry.require("names")?],
        };
        let arguments = entry.items("args")?.into_iter().map(|node| argument(node, warnings)).collect::<Read<_>>()?;
        let included = tests(&mut entry, "includes", target, warnings)?.into_iter().all(|holds| holds);
        let excluded = tests(&mut entry, "excludes", target, warnings)?.into_iter().any(|holds| holds);
        entry.take("comment")?;
        finish(&entry, &["names", "name", "action", "args", "errnoRet", "errno", "includes", "excludes"], warnings)?;
        if !included || excluded {
            return Ok(None);
        }
        let mut known = BTreeSet::new();
        for node in names {
            let name = node.text()?;
            match tables::call(name.as_bytes()) {
                Some(call) => known.extend(call.is_ours().then_some(call.name)),
                None => warn(warnings, || {
                    let unknown = language::unknown_call(&name).at(node.span());
                    Diagnostic { message: format!("{}, which is ignored", unknown.message), ..unknown }
                }),
            }
        }
        Ok(Some(Self { names: known, action, arguments, span: node.span() }))
    }
}

/// Adds a warning, unless there are already too many to read.
pub fn warn(warnings: &mut Vec<Diagnostic>, warning: impl FnOnce() -> Diagnostic) {
    match warnings.len() {
        ..MOST_WARNINGS => warnings.push(Diagnostic { severity: Severity::Warning, ..warning() }),
        MOST_WARNINGS => warnings.push(Diagnostic::warning(None, "there are more warnings, which are not shown")),
        _ => {}
    }
}

/// Runtimes pass over a member that they do not know. One that looks misspelt is refused here.
pub fn finish(object: &Object<'_>, known: &[&str], warnings: &mut Vec<Diagnostic>) -> Read<()> {
    for member in object.rest() {
        let unknown = Diagnostic::error(member.name_span, format!("unknown member `{}`", member.name));
        match closest(member.name, known.iter().copied()) {
            Some(meant) => return Err(unknown.hint(format!("did you mean `{meant}`?"))),
            None => warn(warnings, || unknown.hint("it is ignored, as runtimes ignore it")),
        }
    }
    Ok(())
}

/// Reads an action from the members for its name, Podman's errno and the standard errno.
pub fn action(object: &mut Object<'_>, members: [&str; 3], warnings: &mut Vec<Diagnostic>) -> Read<Action> {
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
    let named = object.filled(members[1])?.filter(|node| node.text().is_ok_and(|text| !text.is_empty()));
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
    Ok(if [actions::ERRNO, actions::TRACE].contains(&action) { actions::with(action, value) } else { action })
}

fn argument(node: Node<'_>, warnings: &mut Vec<Diagnostic>) -> Read<Argument> {
    let mut object = node.object()?;
    // Go leaves a zero out when it writes a profile.
    let index = object.filled("index")?.map_or(Ok(0), comparison::index)?;
    let [value, second] = ["value", "valueTwo"].map(|name| object.filled(name)?.map_or(Ok(0), comparison::value));
    let (value, second, operator) = (value?, second?, object.require("op")?);
    finish(&object, &["index", "value", "valueTwo", "op"], warnings)?;
    let name = operator.text()?.to_ascii_lowercase();
    match name.strip_prefix("scmp_cmp_").map(|name| (name, comparison::named(name))) {
        Some(("masked_eq", _)) => {
            Ok(Argument { index, comparison: Comparison::Equal, mask: Some(value), value: second })
        }
        Some((_, Some(comparison))) => Ok(Argument { index, comparison, mask: None, value }),
        _ => Err(operator
            .error(format!("unknown operator `{}`", operator.text()?))
            .hint("use SCMP_CMP_ and one of EQ, NE, LT, LE, GT, GE and MASKED_EQ")),
    }
}

/// Whether each test of an `includes` or `excludes` holds. A list of ABIs is one test.
fn tests(entry: &mut Object<'_>, name: &str, target: &Target, warnings: &mut Vec<Diagnostic>) -> Read<Vec<bool>> {
    let Some(mut object) = entry.filled(name)?.map(Node::object).transpose()? else { return Ok(Vec::new()) };
    let mut tests = Vec::new();
    for node in object.items("caps")? {
        match Target::capability(&node.text()?) {
            Ok(capability) => tests.push(target.capabilities.contains(&capability)),
            Err(message) => {
                warn(warnings, || node.error(message).hint("no process has it"));
                tests.push(false);
            }
        }
    }
    let hosts = object
        .items("arches")?
        .into_iter()
        .map(|node| Ok(node.text()?.parse::<Abi>().ok()))
        .collect::<Read<Vec<_>>>()?;
    tests.extend((!hosts.is_empty()).then(|| hosts.contains(&Some(target.abis[0]))));
    if let Some(node) = object.filled("minKernel")?.filter(|node| node.text().is_ok_and(|text| !text.is_empty())) {
        let least = parse_version(&node.text()?).ok_or_else(|| node.error("`minKernel` must be like \"4.8\""))?;
        tests.push(target.kernel >= least);
    }
    finish(&object, &["caps", "arches", "minKernel"], warnings)?;
    Ok(tests)
}
