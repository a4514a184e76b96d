//! The words of a setting's value. systemd skips one that it cannot read, and the restriction with it.

use limen_policy::document::Read;
use limen_policy::{Action, Diagnostic};

use super::file::{Assignment, Text};
use crate::actions::{self, ERRNO, KILL, MAX_ERRNO};
use crate::read::warnings::unknown_call;
use crate::{Abi, tables};

/// systemd's name for each ABI, and for those of other processors.
#[rustfmt::skip]
const ARCHITECTURES: [(&str, Option<Abi>); 20] = [
    ("x86-64", Some(Abi::X86_64)), ("x86", Some(Abi::X86)), ("x32", Some(Abi::X32)), ("arm64", Some(Abi::Aarch64)),
    ("arm", Some(Abi::Arm)), ("riscv64", Some(Abi::Riscv64)), ("loongarch64", None), ("mips", None), ("mips64", None),
    ("mips64-n32", None), ("mips-le", None), ("mips64-le", None), ("mips64-le-n32", None), ("parisc", None),
    ("parisc64", None), ("ppc", None), ("ppc64", None), ("ppc64-le", None), ("s390", None), ("s390x", None),
];

/// Returns the calls of a call's or a group's name. An unknown one is refused if it `denies`, and else only warned of.
pub fn calls(name: Text<'_>, denies: bool, warnings: &mut Vec<Diagnostic>) -> Read<Vec<&'static str>> {
    refuse_punctuation(name)?;
    let known = if name.text.starts_with('@') {
        tables::members(name.text)
    } else {
        tables::call(name.text.as_bytes()).map(|call| if call.is_supported() { vec![call.name] } else { Vec::new() })
    };
    match known {
        Some(_) if name.text.contains(|c: char| c.is_ascii_uppercase()) => Err(name
            .error(format!("systemd does not know `{}`, and ignores it", name.text))
            .hint(format!("letter case matters to it: write `{}`", name.text.to_ascii_lowercase()))),
        Some(calls) => Ok(calls),
        None => unknown_call(name.text, name.span(), denies, warnings).map(|()| Vec::new()),
    }
}

/// Refuses what can be no name at all, since it may have been meant to deny.
fn refuse_punctuation(name: Text<'_>) -> Read<()> {
    let is_group = name.text.starts_with('@');
    let is_odd = |c: &char| !(c.is_ascii_alphanumeric() || *c == '_' || (is_group && *c == '-'));
    let hint = match name.text.strip_prefix('@').unwrap_or(name.text).chars().find(is_odd) {
        None if !name.text.is_empty() => return Ok(()),
        None => "put a call's name before the `:`, with no blank",
        Some('~' | '!' | '-') if name.text.starts_with(['~', '!', '-']) => {
            "one `~` at the start of the value denies all of its calls"
        }
        Some('#' | ';') if name.text.starts_with(['#', ';']) => "a comment needs a line of its own",
        Some('"' | '\'') => "leave out the quotes",
        Some('\\') => "a `\\` continues a line only as its very last character",
        Some(_) => "a name has only letters, digits and `_`, and plain spaces part the names",
    };
    Err(name.error(format!("systemd cannot read `{}` as a call, and ignores it", name.text)).hint(hint))
}

/// Parses `NAME` or `NAME:ACTION`.
pub fn name_and_action(word: Text<'_>, denies: bool) -> Read<(Text<'_>, Option<Action>)> {
    match word.text.split_once(':') {
        None => Ok((word, None)),
        Some(_) if !denies => Err(word
            .error(format!("systemd ignores `{}`, since this line allows its calls", word.text))
            .hint("move it to a line whose value starts with `~`")),
        Some((name, action)) => Ok((word.part(name), Some(denial(word.part(action))?))),
    }
}

/// Parses `kill`, or an errno by name or by number.
fn denial(word: Text<'_>) -> Read<Action> {
    if word.text == "kill" {
        return Ok(KILL);
    }
    let named = tables::errnos().find(|errno| errno.0.eq_ignore_ascii_case(word.text)).map(|errno| errno.1);
    let errno = named.or_else(|| number(word.text)).filter(|&errno| errno <= MAX_ERRNO).ok_or_else(|| {
        word.error(format!("unknown errno `{}`, so systemd ignores what it stands in", word.text))
            .hint(format!("write `kill`, a name such as EPERM, or a number up to {MAX_ERRNO}"))
            .suggest(word.text, tables::errnos().map(|errno| errno.0).chain(["kill"]))
    })?;
    Ok(actions::with(ERRNO, errno))
}

/// Parses a number. As in C, a leading 0 makes it octal.
fn number(text: &str) -> Option<u16> {
    let text = text.strip_prefix('+').unwrap_or(text).to_ascii_lowercase();
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ if text.starts_with('0') => (&*text, 8),
        _ => (&*text, 10),
    };
    u16::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// Parses the value of `SystemCallErrorNumber=`.
pub fn error_number(assignment: &Assignment<'_>) -> Read<Action> {
    let mut words = assignment.words();
    match (words.next(), words.next()) {
        (None, _) => Ok(KILL),
        (Some(word), None) => match denial(word)? {
            action if action == actions::with(ERRNO, 0) => {
                Err(word.error("systemd ignores an errno of 0 here").hint("write `:0` after a denied call instead"))
            }
            action => Ok(action),
        },
        (_, Some(extra)) => Err(extra
            .error("systemd ignores a `SystemCallErrorNumber=` of more than one word")
            .hint("give one errno, and a comment a line of its own")),
    }
}

/// Parses a word of `SystemCallArchitectures=`. Returns `None` for a processor that Limen has no ABI for.
pub fn architecture(word: Text<'_>, native: Abi) -> Read<Option<Abi>> {
    let name = unquoted(word);
    let known = || ARCHITECTURES.into_iter().chain([("native", Some(native))]);
    if let Some((_, abi)) = known().find(|known| known.0 == name) {
        return Ok(abi);
    }
    let same = name.parse::<Abi>().ok().and_then(|abi| known().find(|known| known.1 == Some(abi)));
    Err(word
        .error(format!("unknown architecture `{name}`, which systemd ignores"))
        .hint("use systemd's names, such as native, x86-64, x86 and arm64, with spaces between them")
        .suggest(same.map_or(name, |same| same.0), known().map(|known| known.0)))
}

/// Returns systemd's name for an ABI.
pub fn abi_name(abi: Abi) -> &'static str {
    ARCHITECTURES.into_iter().find(|known| known.1 == Some(abi)).map_or("native", |known| known.0)
}

/// Returns a word without the quotes that systemd takes off in some settings.
pub fn unquoted(word: Text<'_>) -> &str {
    ['"', '\''].iter().find_map(|&quote| word.text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word.text)
}

/// Parses a value that is one of systemd's words for yes and no.
pub fn boolean(assignment: &Assignment<'_>) -> Option<bool> {
    let [word] = assignment.words().collect::<Vec<_>>()[..] else { return None };
    match &*word.text.to_ascii_lowercase() {
        "1" | "yes" | "y" | "true" | "t" | "on" => Some(true),
        "0" | "no" | "n" | "false" | "f" | "off" => Some(false),
        _ => None,
    }
}
