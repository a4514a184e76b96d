//! The conditions of a minijail policy, and the constants in them.

use std::collections::HashMap;

use limen_policy::document::Read;
use limen_policy::{Comparison, Diagnostic, Expr, MAX_NESTING, Source, Span};

use super::tokens::Line;
use crate::language::{ARGUMENTS, Width};
use crate::read::comparison::Argument;
use crate::{Abi, tables};

pub struct Values {
    abi: Abi,
    /// Those of `constants.json`, which come before Limen's own.
    given: HashMap<String, i128>,
}

impl Values {
    pub fn new(abi: Abi, file: Option<&Source>) -> Read<Self> {
        let Some(file) = file else { return Ok(Self { abi, given: HashMap::new() }) };
        let wrong = |cause: String| Diagnostic::error(None, format!("{}: {cause}", file.name));
        let json: serde_json::Value = serde_json::from_str(&file.text).map_err(|error| wrong(error.to_string()))?;
        if let Some(machine) = json["arch_name"].as_str().filter(|name| name.parse() != Ok(abi)) {
            return Err(wrong(format!("these constants are for {machine}, and not for {abi}"))
                .hint("say which machine with --arch"));
        }
        let constants = json["constants"].as_object().ok_or_else(|| wrong("it has no `constants`".into()))?;
        let number = |(name, value): (&String, &serde_json::Value)| {
            let number = value.as_number().and_then(serde_json::Number::as_i128);
            Ok((name.to_ascii_uppercase(), number.ok_or_else(|| wrong(format!("`{name}` is not a whole number")))?))
        };
        Ok(Self { abi, given: constants.iter().map(number).collect::<Read<_>>()? })
    }

    fn all_ones(&self) -> u64 {
        if self.abi.has_wide_pointers() { u64::MAX } else { u32::MAX.into() }
    }

    pub fn condition(&self, line: &mut Line<'_>) -> Read<Expr> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || line.eat("||") {
            let mut parts = vec![self.comparison(line)?];
            while line.eat("&&") {
                parts.push(self.comparison(line)?);
            }
            alternatives.push(Expr::all(parts));
        }
        Ok(Expr::any(alternatives))
    }

    fn comparison(&self, line: &mut Line<'_>) -> Read<Expr> {
        #[rustfmt::skip]
        const OPERATORS: [(&str, Comparison); 8] = [
            ("==", Comparison::Equal), ("!=", Comparison::NotEqual), ("<", Comparison::Less), ("<=", Comparison::LessOrEqual),
            (">", Comparison::Greater), (">=", Comparison::GreaterOrEqual), ("&", Comparison::NotEqual), ("in", Comparison::Equal),
        ];
        let index = (0..ARGUMENTS)
            .find(|index| line.eat(&format!("arg{index}")))
            .ok_or_else(|| line.expected("one of `arg0` to `arg5`"))?;
        let (operator, comparison) =
            OPERATORS.into_iter().find(|known| line.eat(known.0)).ok_or_else(|| line.expected("a comparison"))?;
        let (mask, value) = match (operator, self.value(line, 0)?) {
            ("&", bits) => (Some(bits), 0),
            ("in", bits) => (Some(!bits & self.all_ones()), 0),
            (_, value) => (None, value),
        };
        if mask == Some(0) {
            return Ok(Expr::Const(operator == "in"));
        }
        let width = if self.abi.has_wide_pointers() { Width::Raw } else { Width::Low };
        Ok(Argument { index, comparison, mask, value }.condition(width))
    }

    fn value(&self, line: &mut Line<'_>, depth: usize) -> Read<u64> {
        let mut value = 0;
        loop {
            let flipped = if line.eat("~") { self.all_ones() } else { 0 };
            let part = if depth < MAX_NESTING && line.eat("(") {
                let inner = self.value(line, depth + 1)?;
                line.expect(")").map(|()| inner)?
            } else {
                self.constant(line)?.0
            };
            value |= part ^ flipped;
            if !line.eat("|") {
                return Ok(value);
            }
        }
    }

    pub fn constant(&self, line: &mut Line<'_>) -> Read<(u64, Span)> {
        let (word, span) = line.word("a number or a constant")?;
        let value = if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            number(word).ok_or_else(|| Diagnostic::error(span, format!("`{word}` is not a number")))?
        } else {
            self.named(word).ok_or_else(|| {
                Diagnostic::error(span, format!("unknown constant `{word}`"))
                    .hint("write its number, or put minijail's constants.json beside this file")
                    .suggest(word, self.given.keys().map(String::as_str).chain(tables::constant_names()))
            })?
        };
        let max = i128::from(self.all_ones());
        if !(-max / 2 - 1..=max).contains(&value) {
            return Err(Diagnostic::error(span, format!("`{word}` does not fit a register of {}", self.abi)));
        }
        Ok(((value & max) as u64, span))
    }

    fn named(&self, name: &str) -> Option<i128> {
        let own =
            || tables::constant(name)?.into_iter().find(|on| on.0 == self.abi).map(|on| on.1.cast_signed().into());
        let errno = || tables::errnos().find(|errno| errno.0.eq_ignore_ascii_case(name)).map(|errno| errno.1.into());
        self.given.get(&name.to_ascii_uppercase()).copied().or_else(own).or_else(errno)
    }
}

/// Parses a number as C does: a leading 0 makes it octal.
pub fn number(word: &str) -> Option<i128> {
    let lower = word.to_ascii_lowercase();
    let (sign, digits) = lower.strip_prefix('-').map_or((1, &*lower), |digits| (-1, digits));
    let (digits, radix) =
        digits.strip_prefix("0x").map_or((digits, if digits.starts_with('0') { 8 } else { 10 }), |digits| (digits, 16));
    u64::from_str_radix(digits, radix).ok().map(|value| sign * i128::from(value))
}
