//! SCSI commands inside bulk transfers, and the data that belongs to each.

use std::collections::BTreeMap;

use super::transfer::{BULK, Transfer};
use crate::judge::Judgement;
use crate::record::number_at;
use crate::usb::descriptors::{Interface, STORAGE};

const UAS: u32 = 0x62;
/// The most UAS commands whose verdicts are kept for their data.
const MAX_TAGS: usize = 1024;

pub enum Part<'a> {
    Command {
        block: &'a [u8],
        lun: u16,
    },
    /// The data of a command that had this verdict.
    Data(Option<Judgement>),
}

/// The data that a command has yet to move in one direction.
#[derive(Default)]
struct DataPhase {
    /// The verdict on the command.
    verdict: Option<Judgement>,
    bytes_left: usize,
}

#[derive(Default)]
pub struct Storage {
    data_out: DataPhase,
    data_in: DataPhase,
    last_tag: Option<u16>,
    tags: BTreeMap<u16, Option<Judgement>>,
}

impl Storage {
    /// Finds a SCSI command or its data in a transfer. `interface` is `None` where the capture does not say; a command
    /// block wrapper is then known by its signature.
    pub fn follow<'a>(&mut self, transfer: &Transfer<'a>, interface: Option<&Interface>) -> Option<Part<'a>> {
        if transfer.transfer_type != BULK
            || transfer.data_length == 0
            || interface.is_some_and(|known| known.class >> 16 != STORAGE)
        {
            return None;
        }
        match interface.filter(|known| known.class & 0xff == UAS) {
            Some(interface) => self.uas(transfer, interface.pipes),
            None => self.bulk_only(transfer),
        }
    }

    fn phase(&mut self, is_in: bool) -> &mut DataPhase {
        if is_in { &mut self.data_in } else { &mut self.data_out }
    }

    fn end_command(&mut self) {
        self.data_out = DataPhase::default();
        self.data_in = DataPhase::default();
    }

    fn bulk_only<'a>(&mut self, transfer: &Transfer<'a>) -> Option<Part<'a>> {
        let data = transfer.data;
        let is_in = transfer.endpoint >> 7 == 1;
        if is_in && data.len() == 13 && data.starts_with(b"USBS") {
            self.end_command();
        } else if !is_in && data.len() == 31 && data.starts_with(b"USBC") && self.data_out.bytes_left != 31 {
            self.end_command();
            self.last_tag = None;
            self.phase(data[12] >> 7 == 1).bytes_left = number_at(data, 8, 4)? as usize;
            return Some(Part::Command {
                block: &data[15..15 + usize::from(data[14] & 0x1f).min(16)],
                lun: (data[13] & 15).into(),
            });
        }
        let phase = self.phase(is_in);
        if phase.bytes_left == 0 {
            return None;
        }
        phase.bytes_left = phase.bytes_left.saturating_sub(transfer.data_length);
        Some(Part::Data(phase.verdict))
    }

    /// Follows USB Attached SCSI. At SuperSpeed no unit says whose data comes next, and captures lack the stream that
    /// does.
    fn uas<'a>(&mut self, transfer: &Transfer<'a>, pipes: [u8; 4]) -> Option<Part<'a>> {
        let data = transfer.data;
        let tag = number_at(transfer.data, 2, 2).map(|tag| tag as u16);
        match (pipes.iter().position(|&endpoint| endpoint == transfer.endpoint)?, *data.first()?) {
            (0, 1) if data.len() >= 32 => {
                self.last_tag = tag;
                let block = &data[16..data.len().min(32 + usize::from(data[6] & 0xfc))];
                return Some(Part::Command { block, lun: u16::from_be_bytes([data[8] & 0x3f, data[9]]) });
            }
            (1, ready @ (6 | 7)) => self.phase(ready == 6).verdict = self.tags.remove(&tag?).flatten(),
            (pipe @ (2 | 3), _) => return Some(Part::Data(self.phase(pipe == 2).verdict)),
            _ => {}
        }
        None
    }

    /// Records the verdict on the command that was just found.
    pub fn judged(&mut self, verdict: Option<Judgement>) {
        match self.last_tag {
            Some(tag) => {
                if self.tags.len() == MAX_TAGS {
                    self.tags.pop_first();
                }
                self.tags.insert(tag, verdict);
            }
            None => {
                self.data_out.verdict = verdict;
                self.data_in.verdict = verdict;
            }
        }
    }
}
