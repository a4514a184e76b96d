//! USBFILTER's rules: a file of `usbtables` command lines, taken in turn.

use limen_policy::{Action, Diagnostic, Expr, Policy, Source, Span, quote};

use super::{Read, add, condition, lines};
use crate::{Kind, schema};

type Table = &'static [(&'static str, &'static str)];

/// Each table's option, and the field for each of its keys. USBFILTER compares text in any letter case.
#[rustfmt::skip]
const TABLES: [(char, Table); 3] = [
    ('o', &[
        ("pid", "process.pid"), ("ppid", "process.ppid"), ("pgid", "process.pgid"), ("uid", "process.uid"), ("euid", "process.euid"),
        ("gid", "process.gid"), ("egid", "process.egid"), ("comm", "process.comm.nocase"),
    ]),
    ('v', &[
        ("busnum", "usb.bus_id"), ("devnum", "usb.device_address"), ("portnum", "usb.port"), ("ifnum", "usb.bInterfaceNumber"),
        ("devpath", "usb.devpath"), ("product", "usb.product.nocase"), ("manufacturer", "usb.manufacturer.nocase"), ("serial", "usb.serial.nocase"),
    ]),
    ('k', &[
        ("type", "usb.transfer_type"), ("direction", "usb.endpoint_address.direction"), ("endpoint", "usb.endpoint_address.number"),
        ("address", "usb.device_address"),
    ]),
];
/// Each option's letter and name, and whether it takes a value.
#[rustfmt::skip]
const OPTIONS: [(char, &str, bool); 13] = [
    ('a', "add", true), ('r', "remove", true), ('b', "behave", true), ('t', "act", true), ('o', "proc", true), ('v', "dev", true),
    ('k', "pkt", true), ('l', "lum", true), ('d', "debug", false), ('i', "ignore", false), ('e', "enable", false), ('s', "sync", false),
    ('p', "dump", false),
];
const WRITE_BLOCKER: &str = "name=block_scsi_write";

fn is_program(word: &str) -> bool {
    word.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case("usbtables"))
}

pub fn recognises(text: &str) -> bool {
    lines(text).any(|(_, line)| line.split_whitespace().take(2).any(is_program))
}

pub fn read(source: &Source, _: &mut Vec<Diagnostic>) -> Read<Policy> {
    let mut policy = Policy::new(schema());
    let mut lines = lines(&source.text);
    policy.defaults[Kind::Usb as usize] = Some(Action::ALLOW);
    while let Some((start, mut last)) = lines.next() {
        let mut end = start + last.len();
        while last.ends_with('\\')
            && let Some((at, line)) = lines.next()
        {
            end = at + line.len();
            last = line;
        }
        let span = Span { start, end };
        let words = shlex::split(&source.text[start..end].replace("\\\n", ""))
            .ok_or_else(|| Diagnostic::error(span, "a quotation on this line has no end"))?;
        let from = words
            .iter()
            .take(2)
            .position(|word| is_program(word))
            .ok_or_else(|| Diagnostic::error(span, "this is not a `usbtables` command"))?;
        command(&mut policy, &options(&words[from + 1..], span)?, span)?;
    }
    // The module's work is done on SCSI commands, where the rules that allow come before it too.
    if policy.rules.iter().any(|rule| rule.kinds == Kind::Scsi.bit()) {
        policy.defaults[Kind::Scsi as usize] = Some(Action::ALLOW);
        for rule in policy.rules.iter_mut().filter(|rule| rule.outcome.action.permits) {
            rule.kinds |= schema().kinds_of(&rule.condition) & Kind::Scsi.bit();
        }
    }
    Ok(policy)
}

fn options(words: &[String], span: Span) -> Read<Vec<(char, &str)>> {
    let mut found = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let (given, attached) = word
            .split_once('=')
            .filter(|_| word.starts_with("--"))
            .map_or((&**word, None), |(name, value)| (name, Some(value)));
        let option = OPTIONS
            .into_iter()
            .find(|(letter, name, _)| given == format!("-{letter}") || given.strip_prefix("--") == Some(name));
        let (letter, _, has_value) = option
            .ok_or_else(|| Diagnostic::error(span, format!("`{word}` is not an option that Limen can honour")))?;
        let value = if has_value { attached.or_else(|| words.next().map(String::as_str)) } else { Some("") };
        if found.iter().any(|earlier: &(char, &str)| earlier.0 == letter) {
            return Err(Diagnostic::error(span, format!("`{given}` is given twice")));
        }
        found.push((letter, value.ok_or_else(|| Diagnostic::error(span, format!("`{word}` needs a value")))?));
    }
    Ok(found)
}

fn command(policy: &mut Policy, options: &[(char, &str)], span: Span) -> Read<()> {
    let value = |wanted| options.iter().find(|option| option.0 == wanted).map(|option| option.1);
    let error = |message: String| Diagnostic::error(span, message);
    let action = |letter| {
        let named = [Action::ALLOW, Action::DROP]
            .into_iter()
            .find(|action| value(letter).is_some_and(|word| word.eq_ignore_ascii_case(action.name)));
        named.ok_or_else(|| error(format!("this needs `-{letter} allow` or `-{letter} drop`")))
    };
    let place = |policy: &Policy, name: &str| policy.rules.iter().position(|rule| rule.name.as_deref() == Some(name));
    if value('b').is_some() {
        policy.defaults[Kind::Usb as usize] = Some(action('b')?);
    }
    if let Some(name) = value('r') {
        policy.rules.remove(place(policy, name).ok_or_else(|| error(format!("there is no rule `{name}` to remove")))?);
    }
    let Some(name) = value('a') else {
        let is_stray = options.iter().any(|option| "tovkl".contains(option.0));
        return if is_stray { Err(error("a rule needs `-a NAME`".into())) } else { Ok(()) };
    };
    let mut parts = Vec::new();
    for (pair, keys) in TABLES.into_iter().flat_map(|(letter, keys)| {
        value(letter).into_iter().flat_map(|table| table.split(',')).map(move |pair| (pair, keys))
    }) {
        let (key, given) = pair.split_once('=').unwrap_or((pair, ""));
        let unknown = || error(format!("unknown key `{key}`")).suggest(key, keys.iter().map(|known| known.0));
        let (_, field) = keys.iter().find(|known| known.0.eq_ignore_ascii_case(key.trim())).ok_or_else(unknown)?;
        let is_text = field.ends_with("nocase") || field.ends_with("devpath");
        let number = || {
            given
                .trim()
                .parse::<u32>()
                .map(|number| number.to_string())
                .map_err(|_| error(format!("`{key}` needs a number")))
        };
        parts.push(condition(
            policy,
            &format!("{field} == {}", if is_text { quote(given.as_bytes()) } else { number()? }),
            span,
        )?);
    }
    let kind = match value('l') {
        None => Kind::Usb,
        Some(WRITE_BLOCKER) if value('k').is_none() && !action('t')?.permits => Kind::Scsi,
        Some(module) => {
            return Err(error(format!("the module `{module}` cannot be honoured here"))
                .hint(format!("only `-l {WRITE_BLOCKER} -t drop`, without `-k`, has an equivalent")));
        }
    };
    if kind == Kind::Scsi {
        parts.push(schema().condition("scsi.write"));
    }
    add(policy, Some(name.into()), action('t')?, kind.bit(), Expr::all(parts), Some(span))
}
