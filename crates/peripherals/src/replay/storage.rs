//! SCSI commands inside bulk transfers, and the data that belongs to each.

use std::collections::BTreeMap;

use super::transfer::{BULK, Transfer};
use crate::judge::Judgement;
use crate::record::number_at;
use crate::usb::descriptors::{Interface, STORAGE};

const UAS: u32 = 0x62;
/// UAS commands whose verdicts are kept for their data.
const MAX_TAGS: usize = 1024;

pub enum Part<'a> {
    Command {
        block: &'a [u8],
        lun: u16,
    },
    /// Of a command with this verdict.
    Data(Option<Judgement>),
}

#[derive(Default)]
pub struct Storage {
    /// In each direction, OUT and then IN: the verdict on the command whose data is due, and how much is left.
    due: [(Option<Judgement>, usize); 2],
    last_tag: Option<u16>,
    tags: BTreeMap<u16, Option<Judgement>>,
}

impl Storage {
    /// `interface` is `None` where the capture does not say; a command block wrapper is then known by its signature.
    pub fn follow<'a>(&mut self, transfer: &Transfer<'a>, interface: Option<&Interface>) -> Option<Part<'a>> {
        if transfer.sort != BULK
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

    fn bulk_only<'a>(&mut self, transfer: &Transfer<'a>) -> Option<Part<'a>> {
        let (data, is_in) = (transfer.data, transfer.endpoint >> 7 == 1);
        if is_in && data.len() == 13 && data.starts_with(b"USBS") {
            self.due = Default::default();
        } else if !is_in && data.len() == 31 && data.starts_with(b"USBC") && self.due[0].1 != 31 {
            (self.due, self.last_tag) = (Default::default(), None);
            self.due[usize::from(data[12] >> 7)].1 = number_at(data, 8, 4)? as usize;
            return Some(Part::Command {
                block: &data[15..15 + usize::from(data[14] & 0x1f).min(16)],
                lun: (data[13] & 15).into(),
            });
        }
        let (verdict, left) = &mut self.due[usize::from(is_in)];
        (std::mem::replace(left, left.saturating_sub(transfer.data_length)) > 0).then_some(Part::Data(*verdict))
    }

    /// At SuperSpeed no unit says whose data comes next, and captures lack the stream that does.
    fn uas<'a>(&mut self, transfer: &Transfer<'a>, pipes: [u8; 4]) -> Option<Part<'a>> {
        let (data, tag) = (transfer.data, number_at(transfer.data, 2, 2).map(|tag| tag as u16));
        match (pipes.iter().position(|&endpoint| endpoint == transfer.endpoint)?, *data.first()?) {
            (0, 1) if data.len() >= 32 => {
                self.last_tag = tag;
                let block = &data[16..data.len().min(32 + usize::from(data[6] & 0xfc))];
                return Some(Part::Command { block, lun: u16::from_be_bytes([data[8] & 0x3f, data[9]]) });
            }
            (1, ready @ (6 | 7)) => self.due[usize::from(ready == 6)].0 = self.tags.remove(&tag?).flatten(),
            (pipe @ (2 | 3), _) => return Some(Part::Data(self.due[usize::from(pipe == 2)].0)),
            _ => {}
        }
        None
    }

    /// The verdict on the command that was just found.
    pub fn judged(&mut self, verdict: Option<Judgement>) {
        match self.last_tag {
            Some(tag) => {
                if self.tags.len() == MAX_TAGS {
                    self.tags.pop_first();
                }
                self.tags.insert(tag, verdict);
            }
            None => self.due.iter_mut().for_each(|due| due.0 = verdict),
        }
    }
}
