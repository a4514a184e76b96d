//! Reads a capture record by record.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use pcap_parser::nom::Err::Incomplete;
use pcap_parser::{Block, InterfaceDescriptionBlock, OptionCode, PcapHeader};

use crate::btsnoop::{self, Btsnoop};
use crate::{Error, Frame, MAX_RECORD_BYTES};

const PACKET_FLAGS: OptionCode = OptionCode(2);
const CHUNK_BYTES: usize = 256 << 10;
/// The most interfaces in one section of a pcapng file.
const MAX_INTERFACES: usize = 1 << 16;

pub struct Capture {
    pub name: String,
    file: File,
}

/// Where and why a capture ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Truncation {
    /// The number of whole frames.
    pub frames: u64,
    /// Where the record that could not be read starts, after any decompression.
    pub offset: u64,
    pub cause: &'static str,
}

impl Truncation {
    pub fn message(&self, capture: &str) -> String {
        format!("{capture} is truncated after frame {}, at byte {}: {}", self.frames, self.offset, self.cause)
    }
}

impl Capture {
    /// Opens a capture, where `-` is standard input. A pipe is first copied to a temporary file, to be read twice.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut capture = Self::open_once(path)?;
        if capture.is_pipe() {
            let copy = tempfile::tempfile().and_then(|mut copy| io::copy(&mut capture.file, &mut copy).map(|_| copy));
            capture.file = copy.map_err(|error| Error::Read(capture.name.clone(), error))?;
        }
        Ok(capture)
    }

    /// Opens a capture that will be [read](Self::read) only once. The frames of a pipe are then visited as they come.
    pub fn open_once(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let file = File::open(if name == "-" { Path::new("/dev/stdin") } else { path });
        Ok(Self { file: file.map_err(|error| Error::Read(name.clone(), error))?, name })
    }

    fn is_pipe(&self) -> bool {
        (&self.file).stream_position().is_err()
    }

    /// Returns the file's size on disk.
    pub fn size(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Visits every frame from the start. `progress` is called before each wait for more, with the number of bytes on
    /// disk that have been read.
    pub fn read<E: From<Error>>(
        &self,
        progress: &dyn Fn(u64),
        mut visit: impl FnMut(&Frame<'_>) -> Result<(), E>,
    ) -> Result<Option<Truncation>, E> {
        let failed = |error| Error::Read(self.name.clone(), error);
        let mut input = self.input().map_err(failed)?;
        let mut decoder = Decoder::default();
        let mut buffer = Vec::new();
        let mut scratch = Vec::new();
        let mut offset = 0;
        let is_pipe = self.is_pipe();
        let cause = loop {
            progress((&self.file).stream_position().unwrap_or(0));
            // A gzip stream that breaks off has still given what came before.
            let wanted = if is_pipe { input.fill_buf().map(<[u8]>::len) } else { Ok(CHUNK_BYTES.max(buffer.len())) };
            let read = wanted.and_then(|wanted| input.by_ref().take(wanted as u64).read_to_end(&mut buffer));
            let mut rest = &buffer[..];
            let is_damaged = loop {
                let window = &rest[..rest.len().min(MAX_RECORD_BYTES)];
                match decoder.record(window, &mut scratch) {
                    Ok((after, frame)) => {
                        if let Some(frame) = &frame {
                            visit(frame)?;
                        }
                        rest = &rest[window.len() - after.len()..];
                    }
                    Err(error) => break error == DecodeError::Damaged,
                }
            };
            let used = buffer.len() - rest.len();
            offset += used as u64;
            buffer.drain(..used);
            if is_damaged {
                break Some("a record is damaged");
            }
            if buffer.len() > MAX_RECORD_BYTES {
                break Some("a record is larger than the limit of 16 MiB");
            }
            match read {
                Ok(0) => break (!buffer.is_empty()).then_some("the file ends inside a record"),
                Ok(_) => {}
                Err(error) if error.raw_os_error().is_some() => return Err(failed(error).into()),
                Err(_) => break Some("the compressed data is cut short or damaged"),
            }
        };
        if decoder.format.is_none() && buffer.starts_with(btsnoop::MAGIC) && buffer.len() >= btsnoop::HEADER_BYTES {
            return Err(Error::OtherBtsnoop(self.name.clone()).into());
        } else if decoder.format.is_none() {
            return Err(Error::NotACapture(self.name.clone()).into());
        }
        Ok(cause.map(|cause| Truncation { frames: decoder.frames, offset, cause }))
    }

    /// Returns the first bytes, after any decompression, for a file that turns out to be no capture.
    pub fn bytes(&self, max_bytes: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let read = self.input().and_then(|input| input.take(max_bytes as u64).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| Error::Read(self.name.clone(), error))
    }

    fn input(&self) -> io::Result<Box<dyn BufRead + '_>> {
        if !self.is_pipe() {
            (&self.file).rewind()?;
        }
        let mut input = BufReader::with_capacity(1 << 16, &self.file);
        Ok(if input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
            Box::new(BufReader::new(MultiGzDecoder::new(input)))
        } else {
            Box::new(input)
        })
    }
}

#[derive(PartialEq)]
pub(crate) enum DecodeError {
    Incomplete,
    Damaged,
}

impl<E> From<pcap_parser::nom::Err<E>> for DecodeError {
    fn from(error: pcap_parser::nom::Err<E>) -> Self {
        if matches!(error, Incomplete(_)) { Self::Incomplete } else { Self::Damaged }
    }
}

enum Format {
    Btsnoop(Btsnoop),
    Pcap(PcapHeader),
    Pcapng { big_endian: bool, interfaces: Vec<Interface> },
}

struct Interface {
    link_type: u32,
    snap_length: u32,
    ticks_per_second: u128,
    offset_seconds: i64,
}

#[derive(Default)]
struct Decoder {
    format: Option<Format>,
    frames: u64,
    time: u64,
}

/// The input after a record, and that record if it is a frame.
pub(crate) type Decoded<'a, 'b> = Result<(&'a [u8], Option<Frame<'b>>), DecodeError>;

impl Decoder {
    /// Decodes one record. A frame may be put together in `scratch`.
    fn record<'a: 'b, 'b>(&mut self, input: &'a [u8], scratch: &'b mut Vec<u8>) -> Decoded<'a, 'b> {
        let (rest, frame) = match &mut self.format {
            None | Some(Format::Pcapng { .. }) if input.starts_with(b"\n\r\r\n") => {
                let (rest, section) = pcap_parser::parse_sectionheaderblock(input)?;
                self.format = Some(Format::Pcapng { big_endian: section.big_endian(), interfaces: Vec::new() });
                (rest, None)
            }
            None if input.starts_with(btsnoop::MAGIC) => {
                let (rest, format) = Btsnoop::header(input)?;
                self.format = Some(Format::Btsnoop(format));
                (rest, None)
            }
            Some(Format::Btsnoop(format)) => format.record(input, scratch)?,
            None => {
                let (rest, header) = pcap_parser::parse_pcap_header(input)?;
                self.format = Some(Format::Pcap(header));
                (rest, None)
            }
            Some(Format::Pcap(header)) => pcap_record(header, input)?,
            Some(Format::Pcapng { big_endian, interfaces }) => pcapng_block(*big_endian, interfaces, self.time, input)?,
        };
        let Some(frame) = frame else { return Ok((rest, None)) };
        self.frames += 1;
        self.time = frame.time;
        Ok((rest, Some(Frame { number: self.frames, length: frame.length.max(frame.data.len() as u32), ..frame })))
    }
}

fn pcap_record<'a>(header: &PcapHeader, input: &'a [u8]) -> Decoded<'a, 'a> {
    let (rest, record) = if header.is_modified_format() {
        pcap_parser::parse_pcap_frame_modified(input)?
    } else if header.is_bigendian() {
        pcap_parser::parse_pcap_frame_be(input)?
    } else {
        pcap_parser::parse_pcap_frame(input)?
    };
    let fraction = u64::from(record.ts_usec) * if header.is_nanosecond_precision() { 1 } else { 1_000 };
    let time = u64::from(record.ts_sec) * 1_000_000_000 + fraction;
    // The upper bits of the link type say whether frames end in a checksum.
    let link_type = header.network.0 as u32 & 0xffff;
    Ok((rest, Some(Frame { number: 0, time, link_type, data: record.data, length: record.origlen, received: None })))
}

fn pcapng_block<'a>(
    big_endian: bool,
    interfaces: &mut Vec<Interface>,
    last_time: u64,
    input: &'a [u8],
) -> Decoded<'a, 'a> {
    let (rest, block) =
        if big_endian { pcap_parser::parse_block_be(input)? } else { pcap_parser::parse_block_le(input)? };
    let mut received = None;
    let (interface, ticks, data, length) = match block {
        Block::InterfaceDescription(description) if interfaces.len() < MAX_INTERFACES => {
            interfaces.push(Interface::new(&description, big_endian));
            return Ok((rest, None));
        }
        Block::EnhancedPacket(packet) => {
            let flags = packet.options.iter().find(|option| option.code == PACKET_FLAGS);
            let direction =
                flags.and_then(|flags| flags.value().get(if big_endian { 3 } else { 0 })).map_or(0, |low| low & 3);
            received = (direction != 0).then_some(direction == 1);
            let ticks = u64::from(packet.ts_high) << 32 | u64::from(packet.ts_low);
            (packet.if_id, Some(ticks), packet.data.get(..packet.caplen as usize), packet.origlen)
        }
        Block::SimplePacket(packet) => {
            let snap_length = interfaces.first().map_or(0, |interface| interface.snap_length);
            let captured = if snap_length == 0 { packet.origlen } else { packet.origlen.min(snap_length) };
            (0, None, packet.data.get(..captured as usize), packet.origlen)
        }
        _ => return Ok((rest, None)),
    };
    let (interface, data) = interfaces.get(interface as usize).zip(data).ok_or(DecodeError::Damaged)?;
    let time = ticks.map_or(last_time, |ticks| {
        let nanoseconds = (u128::from(ticks) * 1_000_000_000 / interface.ticks_per_second) as u64;
        nanoseconds.saturating_add_signed(interface.offset_seconds.saturating_mul(1_000_000_000))
    });
    Ok((rest, Some(Frame { number: 0, time, link_type: interface.link_type, data, length, received })))
}

impl Interface {
    fn new(description: &InterfaceDescriptionBlock<'_>, big_endian: bool) -> Self {
        let base = if description.if_tsresol < 0x80 { 10u128 } else { 2 };
        let exponent = description.if_tsresol & 0x7f;
        let offset = description.options.iter().find(|option| option.code == OptionCode::IfTsoffset);
        let offset = offset.and_then(|option| option.value().first_chunk().copied()).unwrap_or_default();
        Self {
            link_type: description.linktype.0 as u32,
            snap_length: description.snaplen,
            ticks_per_second: base.saturating_pow(exponent.into()),
            offset_seconds: if big_endian { i64::from_be_bytes(offset) } else { i64::from_le_bytes(offset) },
        }
    }
}
