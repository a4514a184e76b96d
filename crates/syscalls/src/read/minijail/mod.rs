//! minijail's policies, with the meaning that its `compile_seccomp_policy` gives them.

mod files;
mod tokens;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use files::Files;
use limen_policy::document::Read;
use limen_policy::{Action, Diagnostic, Expr, MAX_RULES, Policy, Rule, Span};
use tokens::{Line, Lines};
use values::Values;

use super::warnings::warn;
use crate::actions::{self, ALLOW, ERRNO, KILL, KILL_THREAD, LOG, MAX_ERRNO, NOTIFY, TRACE, TRAP};
use crate::language::{self, CALL, OTHER_ABIS};
use crate::profile::Remarks;
use crate::{Abi, Target, tables};

/// The deepest chain of files, as in minijail.
const MAX_DEPTH: usize = 9;
/// The most lines that are read, counting a file each time that it is included.
const MAX_LINES: usize = 5 * MAX_RULES;

const DIRECTIVES: [&str; 4] = ["@include", "@frequency", "@default", "@denylist"];

#[rustfmt::skip]
const ACTIONS: [(&str, Action); 9] = [
    ("kill", KILL_THREAD), ("kill-thread", KILL_THREAD), ("kill-process", KILL), ("trap", TRAP), ("user-notify", NOTIFY),
    ("1", ALLOW), ("allow", ALLOW), ("log", LOG), ("trace", TRACE),
];
/// How many of the first [`ACTIONS`] may be the default.
const DEFAULTS: usize = 5;

/// Whether a file's first statement is minijail's, even if it has a mistake.
pub fn recognises(first_line: &str) -> bool {
    let line = first_line.to_ascii_lowercase();
    let Some((calls, filter)) = line.split_once(':') else {
        return DIRECTIVES.iter().any(|directive| line.starts_with(directive));
    };
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let name = calls.trim_start_matches(['{', ' ']).split(|c| !is_name(c)).next().unwrap_or_default();
    let mut words = filter.split('#').next().unwrap_or_default().split(|c| !is_name(c)).filter(|word| !word.is_empty());
    let is_filter = match (words.next(), words.next()) {
        (Some("1"), None) | (Some("return"), Some(_)) => true,
        (Some(first), _) if first.strip_prefix("arg").is_some_and(|index| index.parse::<u8>().is_ok()) => true,
        // A rule of Limen's can start so too, with a name of its own and more words.
        (Some(first), None) => {
            ACTIONS.iter().any(|action| action.0 == first) && tables::call(name.as_bytes()).is_some()
        }
        (None, _) => filter.ends_with('\\'),
        _ => false,
    };
    is_filter && !name.is_empty() && !calls.contains(['"', '#'])
}

pub fn read(files: &Files, target: &Target, remarks: &mut Remarks) -> Read<Policy> {
    let abi = target.abis[0];
    remarks.warnings.extend(files.warnings.iter().cloned());
    let values = Values::new(abi, files.constants.as_ref())?;
    let mut reader = Reader {
        files,
        abi,
        values,
        remarks,
        rules: Vec::new(),
        settled: BTreeMap::new(),
        default: None,
        is_denylist: false,
        lines: 0,
    };
    reader.file(0, 1)?;
    let Reader { rules, default, is_denylist, .. } = reader;
    let default = if is_denylist { ALLOW } else { default.unwrap_or(KILL_THREAD) };
    // minijail takes the calls of x32 for unknown ones of x86_64. That is kept only where it denies them.
    let has_x32 = target.abis == [Abi::X86_64] && !is_denylist && default != KILL_THREAD;
    let mut policy = language::policy(default, &target.with(has_x32.then_some(Abi::X32)));
    policy.settings.insert(OTHER_ABIS, KILL_THREAD.name.into());
    policy.rules = has_x32
        .then(|| language::built_in("x32", default, language::on([Abi::X32])))
        .into_iter()
        .chain(rules)
        .collect();
    Ok(policy)
}

struct Reader<'a> {
    files: &'a Files,
    abi: Abi,
    values: Values,
    remarks: &'a mut Remarks,
    rules: Vec<Rule>,
    /// The calls that have had an action without a condition, and where.
    settled: BTreeMap<&'static str, Span>,
    default: Option<Action>,
    is_denylist: bool,
    lines: usize,
}

impl<'a> Reader<'a> {
    fn lines(&self, file: usize) -> Lines<'a> {
        Lines::new(&self.files.joined.text, self.files.parts[file].clone())
    }

    fn count(&mut self, line: Read<Line<'a>>) -> Read<Line<'a>> {
        self.lines += 1;
        line.and_then(|line| match self.lines {
            ..=MAX_LINES => Ok(line),
            _ => Err(Diagnostic::error(
                line.span,
                format!("a policy has at most {MAX_LINES} lines with all that it includes"),
            )),
        })
    }

    fn file(&mut self, file: usize, depth: usize) -> Read<()> {
        for line in self.lines(file) {
            let mut line = self.count(line)?;
            if line.eat("@include") {
                let (path, span) = line.path()?;
                if depth == MAX_DEPTH {
                    return Err(Diagnostic::error(
                        span,
                        format!("files include each other in a circle, or more than {MAX_DEPTH} deep"),
                    ));
                }
                self.file(self.files.named[&(file, path.into())], depth + 1)?;
            } else if line.eat("@frequency") {
                self.frequencies(self.files.named[&(file, line.path()?.0.into())])?;
            } else if line.eat("@default") {
                let action = ACTIONS[..DEFAULTS].iter().find(|action| line.eat(action.0));
                self.default = Some(
                    action
                        .ok_or_else(|| line.expected("`kill`, `kill-thread`, `kill-process`, `trap` or `user-notify`"))?
                        .1,
                );
            } else if line.eat("@denylist") {
                self.is_denylist = true;
            } else {
                self.statement(&mut line)?;
            }
            line.finish()?;
            if self.is_denylist
                && (self.default.is_some()
                    || self.rules.last().is_some_and(|rule| rule.outcome.action.name != ERRNO.name))
            {
                return Err(Diagnostic::error(
                    line.span,
                    "a denylist allows all else, and each of its lines must `return` an errno",
                ));
            }
        }
        Ok(())
    }

    fn frequencies(&mut self, file: usize) -> Read<()> {
        for line in self.lines(file) {
            let mut line = self.count(line)?;
            let name = self.call(&mut line)?;
            line.expect(":")?;
            let (word, span) = line.word("a count")?;
            let count = values::number(word).and_then(|count| u64::try_from(count).ok());
            let count = count.ok_or_else(|| Diagnostic::error(span, format!("`{word}` is not a count")))?;
            line.finish()?;
            if let Some(name) = name {
                let total = self.remarks.frequencies.entry(name).or_default();
                *total = total.saturating_add(count);
            }
        }
        Ok(())
    }

    /// Parses a call's name, and returns it unless it is marked as another machine's.
    fn call(&self, line: &mut Line<'_>) -> Read<Option<&'static str>> {
        let (word, span) = line.word("a system call")?;
        let mut is_here = true;
        let mut has_more = line.eat("[");
        while has_more {
            let (key, place) = line.word("`arch`")?;
            if !key.eq_ignore_ascii_case("arch") {
                return Err(Diagnostic::error(place, format!("unknown key `{key}`, which minijail ignores"))
                    .hint("write `arch`"));
            }
            line.expect("=")?;
            is_here = false;
            loop {
                is_here |= line.word("a machine")?.0.parse() == Ok(self.abi);
                if !line.eat(",") {
                    break;
                }
            }
            has_more = line.eat(";") || line.expect("]").map(|()| false)?;
        }
        // ARM's private calls have this prefix in minijail.
        match tables::call(word.strip_prefix("ARM_").unwrap_or(word).as_bytes()) {
            _ if !is_here => Ok(None),
            Some(call) if call.on(self.abi).is_some() => Ok(Some(call.name)),
            Some(_) => Err(Diagnostic::error(span, format!("{} has no call `{word}`", self.abi))
                .hint("if the file is for another machine, say so with --arch")),
            None => Err(language::unknown_call(word).at(span)),
        }
    }

    fn statement(&mut self, line: &mut Line<'_>) -> Read<()> {
        let names: BTreeSet<_> = listed(line, |line| self.call(line))?.into_iter().flatten().collect();
        line.expect(":")?;
        for (condition, action) in listed(line, |line| self.filter(line))? {
            if let Some((name, place)) = names.iter().find_map(|name| self.settled.get_key_value(name)) {
                let message = format!(
                    "`{name}` already has an action without a condition, at {}",
                    self.files.joined.place(*place)
                );
                return Err(Diagnostic::error(line.span, message).hint("this one would never be reached"));
            } else if self.rules.len() == MAX_RULES {
                return Err(Diagnostic::error(line.span, format!("a policy holds at most {MAX_RULES} rules")));
            }
            if condition.is_none() {
                self.settled.extend(names.iter().map(|&name| (name, line.span)));
            } else if action.name == ERRNO.name && !self.is_denylist {
                warn(&mut self.remarks.warnings, || {
                    Diagnostic::warning(line.span, format!("where this condition holds, the call gets {action}"))
                        .hint("so minijail's compiler has it, but libminijail allows it there, and returns the errno elsewhere")
                });
            }
            if !names.is_empty() {
                let condition = Expr::all([Expr::text_in(CALL, names.iter().copied())].into_iter().chain(condition));
                self.rules.push(language::rule(action, condition, Some(line.span)));
            }
        }
        Ok(())
    }

    fn filter(&self, line: &mut Line<'_>) -> Read<(Option<Expr>, Action)> {
        if !line.peek().to_ascii_lowercase().starts_with("arg") {
            return Ok((None, self.action(line)?));
        }
        let condition = self.values.condition(line)?;
        Ok((Some(condition), if line.eat(";") { self.action(line)? } else { ALLOW }))
    }

    fn action(&self, line: &mut Line<'_>) -> Read<Action> {
        if !line.eat("return") {
            let action = ACTIONS.iter().find(|action| line.eat(action.0));
            return Ok(action.ok_or_else(|| line.expected("`1`, a condition, `return` or an action"))?.1);
        }
        match self.values.constant(line)? {
            (errno, _) if errno <= MAX_ERRNO.into() => Ok(actions::with(ERRNO, errno as u16)),
            (_, span) => Err(Diagnostic::error(span, format!("an errno is at most {MAX_ERRNO}"))),
        }
    }
}

/// Parses one item, or several in braces.
fn listed<T>(line: &mut Line<'_>, item: impl Fn(&mut Line<'_>) -> Read<T>) -> Read<Vec<T>> {
    let is_list = line.eat("{");
    let mut items = vec![item(line)?];
    while is_list && line.eat(",") {
        items.push(item(line)?);
    }
    if is_list { line.expect("}").map(|()| items) } else { Ok(items) }
}
