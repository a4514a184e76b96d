//! Numbers, addresses, strings and rates, read by the type that is wanted.

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, Ipv6Addr};

use super::condition::Parser;
use super::cursor::{Literal, Member};
use super::{Parsed, host_bits};
use crate::{Diagnostic, Field, Limit, Period, Set, Span, Type, Unit, ones};

pub(super) const PERIODS: [(Period, &[&str]); 4] = [
    (Period::Second, &["second", "seconds", "sec", "s"]),
    (Period::Minute, &["minute", "minutes", "min", "m"]),
    (Period::Hour, &["hour", "hours", "h"]),
    (Period::Day, &["day", "days", "d"]),
];

pub(super) const SIZES: [(&str, u64); 4] = [("gb", 1_000_000_000), ("mb", 1_000_000), ("kb", 1_000), ("b", 1)];

/// The units that a limit names with a word, each in the plural.
pub(super) const COUNTED: [(Unit, &str); 2] = [(Unit::Connections, "connections"), (Unit::Peers, "peers")];

/// Reads a number, an address or a prefix as the range of values that it covers. It ignores [`host_bits`].
pub fn parse_value(ty: Type, text: &str) -> Result<(u128, u128), String> {
    let text = text.trim();
    let (address, length) = match (ty, text.split_once('/')) {
        (Type::Ipv4 | Type::Ipv6 | Type::Mac, Some((address, length))) => (address, Some(length)),
        _ => (text, None),
    };
    let (value, what) = match ty {
        Type::Ipv4 => (address.parse().ok().map(|ip: Ipv4Addr| ip.to_bits().into()), "an IPv4 address"),
        Type::Ipv6 => (address.parse().ok().map(Ipv6Addr::to_bits), "an IPv6 address"),
        Type::Class => return class(text).ok_or_else(|| format!("`{text}` is not a class, as in 08:06:50 or 03:*:*")),
        Type::Mac => (mac(address), "a MAC address"),
        Type::Flag if text.eq_ignore_ascii_case("true") => (Some(1), ""),
        Type::Flag if text.eq_ignore_ascii_case("false") => (Some(0), ""),
        Type::Flag => (number(text)?, "true or false"),
        Type::Number(64) if text.starts_with('-') => {
            let magnitude = number(&text[1..])?.filter(|&magnitude| magnitude <= 1 << 63);
            (magnitude.map(|magnitude| (magnitude as u64).wrapping_neg().into()), "a number")
        }
        _ => (number(text)?, "a number"),
    };
    let value = value.ok_or_else(|| format!("`{text}` is not {what}"))?;
    if value > ty.max() {
        return Err(format!("{text} is out of range: the largest value here is {}", ty.max()));
    }
    let Some(length) = length else { return Ok((value, value)) };
    let free_bits = length.parse().ok().and_then(|length| ty.bits()?.checked_sub(length));
    let free = ones(free_bits.ok_or_else(|| format!("`/{length}` is not a prefix length for {what}"))?);
    Ok((value & !free, value | free))
}

fn number(text: &str) -> Result<Option<u128>, String> {
    let digits = text.replace('_', "").to_ascii_lowercase();
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'o', ..] => (&digits[2..], 8),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', b'0'..=b'9', ..] => {
            return Err(format!("`{text}` could be decimal or octal: leave out the 0, or start with 0o"));
        }
        _ => (&digits[..], 10),
    };
    Ok(u128::from_str_radix(digits, radix).ok())
}

fn class(text: &str) -> Option<(u128, u128)> {
    let parts: Vec<_> = text.split(':').collect();
    let named = parts.iter().position(|part| *part == "*").unwrap_or(parts.len());
    let is_byte = |part: &&str| part.len() == 2 && part.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_sound =
        parts.len() == 3 && parts[..named].iter().all(is_byte) && parts[named..].iter().all(|part| *part == "*");
    let free = is_sound.then(|| 8 * (3 - named as u32))?;
    let low = u128::from_str_radix(&format!("0{}", parts[..named].concat()), 16).ok()? << free;
    Some((low, low | ones(free)))
}

fn mac(text: &str) -> Option<u128> {
    let groups: Vec<&str> = text.split([':', '-', '.']).collect();
    let width = 12 / groups.len();
    let even = matches!(width, 2 | 4 | 12) && groups.iter().all(|group| group.len() == width);
    let digits = groups.concat();
    let whole = digits.len() == 12 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u128::from_str_radix(&digits, 16).ok().filter(|_| even && whole)
}

/// Reads `50/second`, `20 peers/day` or `40kb/minute`. A size makes it a limit on bytes.
pub fn parse_limit(text: &str) -> Result<Limit, String> {
    let compact: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let (quantity, period) = compact.split_once('/').ok_or("a rate needs a period, as in `50/second`")?;
    let (period, _) = PERIODS
        .into_iter()
        .find(|(_, names)| names.contains(&period))
        .ok_or_else(|| format!("`{period}` is not a period: use second, minute, hour or day"))?;
    let (digits, size) = quantity.split_at(quantity.find(|c: char| c.is_alphabetic()).unwrap_or(quantity.len()));
    let counted = COUNTED.into_iter().find(|&(_, plural)| plural == size || plural.strip_suffix('s') == Some(size));
    let (unit, scale) = match (size, SIZES.into_iter().find(|&(name, _)| name == size), counted) {
        ("", ..) => (Unit::Events, 1),
        (_, Some((_, scale)), _) => (Unit::Bytes, scale),
        (_, _, Some((unit, _))) => (unit, 1),
        _ => {
            return Err(format!(
                "`{size}` is not a size: use b, kb, mb or gb, which count in thousands of bytes, or connections or peers"
            ));
        }
    };
    let amount = digits.replace('_', "").parse().ok().and_then(|amount: u64| amount.checked_mul(scale));
    let amount = amount.filter(|&amount| amount < 1 << 62);
    Ok(Limit { unit, amount: amount.ok_or_else(|| format!("`{digits}` is not a whole number below 2^62"))?, period })
}

/// What a literal is compared with.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub ty: Type,
    /// The length in bytes, for a slice.
    pub slice: Option<u32>,
    pub field: Option<&'static Field>,
    pub parser: &'a Parser<'a>,
}

impl Target<'_> {
    pub fn set(self, members: &[Member]) -> Parsed<Set> {
        if self.ty.bits().is_none() {
            let mut strings = BTreeSet::new();
            for (first, last) in members {
                if last.is_some() {
                    return Err(Diagnostic::error(first.span, "only numbers and addresses have ranges"));
                }
                if let Some(words) = self.field.and_then(|field| field.words) {
                    let found = words(&String::from_utf8_lossy(&first.bytes)).map_err(|error| error.at(first.span))?;
                    strings.extend(found.into_iter().map(Vec::from));
                } else {
                    strings.insert(self.string(first)?);
                }
            }
            return Ok(Set::Strings(strings));
        }
        let ranges = members.iter().map(|(first, last)| {
            let last = last.as_deref().unwrap_or(first);
            let (low, high) = (self.range(first)?.0, self.range(last)?.1);
            if low > high {
                let span = Span { start: first.span.start, end: last.span.end };
                return Err(Diagnostic::error(span, "this range is empty").hint("put the smaller end first"));
            }
            Ok((low, high))
        });
        ranges.collect::<Parsed<_>>().map(Set::Numbers)
    }

    pub fn range(self, literal: &Literal) -> Parsed<(u128, u128)> {
        if self.slice.is_some() && (literal.quoted || literal.bytes.contains(&b':')) {
            let value = self.string(literal)?.into_iter().fold(0, |value, byte| value << 8 | u128::from(byte));
            return Ok((value, value));
        }
        let text = String::from_utf8_lossy(&literal.bytes);
        if let Some((address, prefix)) = host_bits(self.ty, &text)
            && !self.parser.is_stored
        {
            return Err(Diagnostic::error(literal.span, format!("`{text}` has host bits set"))
                .hint(format!("write `{address}` for the one address, or `{prefix}` for the whole prefix")));
        }
        let named = self.parser.constant(text.trim(), literal.span).transpose()?;
        named.map_or_else(|| parse_value(self.ty, &text), |value| parse_value(self.ty, &value.to_string())).map_err(
            |message| {
                let error = Diagnostic::error(literal.span, message);
                let error = match self.field {
                    Some(field) => error.hint(format!("`{}`: {}", field.name, field.doc)),
                    None => error,
                };
                error.suggest(&text, (self.parser.schema.boundary.constant_names)())
            },
        )
    }

    fn string(self, literal: &Literal) -> Parsed<Vec<u8>> {
        let error = |message: String| Diagnostic::error(literal.span, message);
        let text = String::from_utf8_lossy(&literal.bytes);
        let bytes = if let Some(normalize) = self.field.and_then(|field| field.normalize) {
            normalize(&text).map_err(error)?.into_bytes()
        } else if literal.quoted {
            literal.bytes.clone()
        } else if self.ty == Type::Text {
            return Err(error("text needs quotes".into()).hint(format!("write \"{text}\"")));
        } else {
            let bytes = text.split(':').map(|pair| u8::from_str_radix(pair, 16).ok().filter(|_| pair.len() == 2));
            bytes.collect::<Option<_>>().ok_or_else(|| error("expected bytes, as in 55:53:42:43".into()))?
        };
        match (self.slice, self.ty) {
            (Some(length), _) if bytes.len() != length as usize => {
                Err(error(format!("these are {} bytes, but the slice has {length}", bytes.len())))
            }
            (_, Type::Bytes(max)) if bytes.len() > max as usize => {
                Err(error(format!("the field holds at most {max} bytes")))
            }
            _ => Ok(bytes),
        }
    }
}
