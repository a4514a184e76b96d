//! NCI packets, from Linux's raw NFC sockets or from a trace in text.

use limen_capture::Frame;

/// Returns the adapter, whether the host received it, and the packet. The link type also carries LLCP and others.
pub fn parse<'a>(frame: &Frame<'a>) -> Option<(u8, bool, &'a [u8])> {
    let [adapter, flags, packet @ ..] = frame.data else { return None };
    (flags >> 1 == 1).then_some((*adapter, flags & 1 == 0, packet))
}

/// Parses a line as NXP's library logs it (`NxpNciX: len = 4 > 20000101`), or `>` for sent or `<` for received, and
/// hexadecimal.
pub fn line(text: &str) -> Option<(bool, Vec<u8>)> {
    let (received, digits) = match text.split_once("NxpNci") {
        Some((_, rest)) => {
            (["X", "R"].iter().position(|mark| rest.starts_with(mark))? == 1, rest.rsplit_once(['>', '='])?.1)
        }
        None => (text.trim_start().starts_with('<'), text.trim_start().strip_prefix(['<', '>'])?),
    };
    let digits: Vec<u32> =
        digits.chars().filter(|&c| !c.is_whitespace() && c != ':').map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    (odd.is_empty() && !pairs.is_empty())
        .then(|| (received, pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect()))
}
