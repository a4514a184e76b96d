//! What seccomp can do with a call, and the value that a filter returns for each.

use limen_policy::{Action, Diagnostic, Operand, Type, parse_value};

use crate::tables::errnos;

const fn denial(name: &'static str, operand: Option<Operand>) -> Action {
    Action { name, permits: false, operand }
}

const ZERO: Option<Operand> = Some(Operand { value: 0, name: None });

pub const ALLOW: Action = Action::ALLOW;
pub const LOG: Action = Action { name: "log", ..ALLOW };
pub const KILL: Action = denial("kill", None);
pub const KILL_THREAD: Action = denial("kill-thread", None);
pub const TRAP: Action = denial("trap", ZERO);
pub const ERRNO: Action = denial("errno", ZERO);
pub const NOTIFY: Action = denial("notify", None);
pub const TRACE: Action = denial("trace", ZERO);

pub const ACTIONS: [Action; 8] = [ALLOW, KILL, ERRNO, LOG, KILL_THREAD, TRAP, NOTIFY, TRACE];
/// The `SECCOMP_RET_` value of each action in [`ACTIONS`].
const CODES: [u32; 8] = [0x7fff_0000, 0x8000_0000, 0x0005_0000, 0x7ffc_0000, 0, 0x0003_0000, 0x7fc0_0000, 0x7ff0_0000];

pub const EPERM: u16 = 1;
pub const ENOSYS: u16 = 38;
/// The largest errno. The kernel returns it in place of any larger one.
pub const MAX_ERRNO: u16 = 4095;

/// Returns the action with this number, if it takes one.
pub fn with(action: Action, value: u16) -> Action {
    let name = || errnos().chain([("0", 0)]).find(|errno| errno.1 == value).map(|errno| errno.0);
    let name = if action.name == ERRNO.name { name() } else { None };
    Action { operand: action.operand.map(|_| Operand { value, name }), ..action }
}

pub fn verdict(action: Action) -> u32 {
    let index = ACTIONS.iter().position(|known| known.name == action.name).expect("an action of this boundary");
    CODES[index] | action.operand.map_or(0, |operand| operand.value.into())
}

/// Returns the action that the kernel takes on a filter's return value. It kills for one that it does not know.
pub fn taken_on(value: u32) -> Action {
    CODES.iter().position(|&code| code == value & 0xffff_0000).map_or(KILL, |at| with(ACTIONS[at], value as u16))
}

/// Returns the action that a filter's return value stands for, or the value if no action gives it.
pub fn describe_verdict(value: u32) -> String {
    let action = taken_on(value);
    if verdict(action) == value { action.to_string() } else { format!("{value:#010x}") }
}

/// Returns `errno` with an error that the program names.
pub fn errno(name: &str) -> Action {
    with(ERRNO, parse_errno(name).expect("the table has this errno"))
}

/// Parses an errno, by name or by number.
pub fn parse_errno(word: &str) -> Result<u16, Diagnostic> {
    let named = errnos().find(|errno| errno.0.eq_ignore_ascii_case(word.trim())).map(|errno| errno.1);
    named.or_else(|| Some(parse_value(Type::Number(16), word).ok()?.0 as u16)).ok_or_else(|| {
        let message = if word.is_empty() { "`errno` needs an error".into() } else { format!("unknown errno `{word}`") };
        Diagnostic::error(None, message)
            .hint("write a name or a number, as in `errno EPERM`")
            .suggest(word, errnos().map(|errno| errno.0))
    })
}

/// Parses an action's operand. `errno` needs its number; `trap` and `trace` may have one.
pub fn operand(action: Action, word: &str) -> Result<Option<Operand>, Diagnostic> {
    let value = match action.name {
        "errno" => parse_errno(word)?,
        _ if !word.starts_with(|c: char| c.is_ascii_digit()) => return Ok(None),
        _ => parse_value(Type::Number(16), word).map_err(|message| Diagnostic::error(None, message))?.0 as u16,
    };
    Ok(with(action, value).operand)
}
