//! One USB transfer's submission or completion, from usbmon or from USBPcap.

use limen_capture::{Frame, link};

use crate::record::number_at;

pub const ISOCHRONOUS: u8 = 0;
pub const INTERRUPT: u8 = 1;
pub const CONTROL: u8 = 2;
pub const BULK: u8 = 3;
const IN_PROGRESS: i32 = -115;

pub struct Transfer<'a> {
    /// The transfer's identifier, which a completion shares with its submission.
    pub id: u64,
    pub bus: u16,
    pub address: u8,
    pub is_root_hub: bool,
    pub transfer_type: u8,
    pub endpoint: u8,
    pub is_completion: bool,
    pub status: i32,
    pub setup: Option<[u8; 8]>,
    pub data: &'a [u8],
    /// How much data there was, of which the capture may have kept less.
    pub data_length: usize,
    /// The bytes asked for in a submission, or moved in a completion, if the capture says.
    pub length: Option<u32>,
    /// The URB's flags, interval and first frame.
    pub urb: Option<[u32; 3]>,
    /// The packets of an isochronous transfer, and their errors.
    pub packets: Option<[u32; 2]>,
    /// The frame holds only the data of an earlier request, as old versions of USBPcap write it.
    pub is_continuation: bool,
}

/// Parses a transfer. Returns `None` for a frame that is no transfer, or is cut short within its header.
pub fn parse<'a>(frame: &Frame<'a>) -> Option<Transfer<'a>> {
    let transfer = if frame.link_type == link::USBPCAP { usbpcap(frame) } else { usbmon(frame) };
    transfer.filter(|transfer| transfer.transfer_type <= BULK)
}

fn usbmon<'a>(frame: &Frame<'a>) -> Option<Transfer<'a>> {
    let (header, rest) = frame.data.split_at_checked(if frame.link_type == link::USB_LINUX { 48 } else { 64 })?;
    // The header is in the order of the host that wrote it. No bus has so high a number.
    let is_swapped = header[12] == 0 && header[13] != 0;
    let word =
        |at| number_at(header, at, 4).map(|word| if is_swapped { (word as u32).swap_bytes() } else { word as u32 });
    let is_completion = header[8] != b'S';
    let transfer_type = header[9];
    let endpoint = header[10];
    let length = word(32)?;
    let listed = if transfer_type == ISOCHRONOUS { word(60).or(word(44))?.min(128) as usize } else { 0 };
    let data = rest.get(16 * listed..).unwrap_or_default();
    let has_data = header[15] == 0 && is_completion == (endpoint & 0x80 != 0);
    Some(Transfer {
        id: number_at(header, 0, 8)?,
        bus: u16::from_le_bytes(if is_swapped { [header[13], 0] } else { [header[12], header[13]] }),
        address: header[11],
        is_root_hub: header[11] == 1,
        transfer_type,
        endpoint,
        is_completion,
        status: word(28)? as i32,
        setup: header[40..].first_chunk().copied().filter(|_| header[14] == 0 && !is_completion),
        data,
        data_length: if has_data && transfer_type != ISOCHRONOUS {
            data.len().max(length as usize)
        } else {
            data.len()
        },
        length: Some(length),
        urb: word(56).and_then(|flags| Some([flags, word(48)?, word(52)?])),
        packets: Some([word(44)?, word(40)?]),
        is_continuation: false,
    })
}

fn usbpcap<'a>(frame: &Frame<'a>) -> Option<Transfer<'a>> {
    let (header, rest) =
        frame.data.split_at_checked(number_at(frame.data, 0, 2)? as usize).filter(|(header, _)| header.len() >= 27)?;
    let word = |at| number_at(header, at, 4).map(|word| word as u32);
    let transfer_type = header[22];
    let endpoint = header[21];
    let stage = header.get(27).filter(|_| header[22] == CONTROL);
    let (setup, data) = match (stage, rest.split_first_chunk()) {
        (Some(0), Some((setup, data))) => (Some(*setup), data),
        _ => (None, rest),
    };
    let is_continuation = stage == Some(&1) && endpoint & 0x80 == 0;
    let is_completion = header[16] & 1 == 1 && !is_continuation;
    let data_length = (word(23)? as usize).saturating_sub(rest.len() - data.len()).max(data.len());
    let carries_data = is_completion == (endpoint & 0x80 != 0);
    Some(Transfer {
        id: number_at(header, 2, 8)?,
        bus: number_at(header, 17, 2)? as u16,
        address: header[19],
        is_root_hub: false,
        transfer_type,
        endpoint,
        is_completion,
        status: if is_completion { errno(word(10)?) } else { IN_PROGRESS },
        setup,
        data,
        data_length,
        length: setup
            .and_then(|setup| Some(number_at(&setup, 6, 2)? as u32))
            .or(carries_data.then_some(data_length as u32)),
        urb: None,
        packets: word(31).zip(word(35)).map(Into::into),
        is_continuation,
    })
}

/// Converts Windows's status to Linux's errno: a stall, a cancellation, or an error of the protocol.
fn errno(status: u32) -> i32 {
    match status {
        0xc000_0004 | 0xc000_0030 => -32,
        0xc001_0000 => -2,
        0x8000_0000.. => -71,
        _ => 0,
    }
}
