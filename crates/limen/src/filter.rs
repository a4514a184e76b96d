//! `limen filter`.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use limen_capture::{Capture, Writer, link};
use limen_error::Error;
use limen_jit::{Instruction, Mode, PacketFilter};
use limen_policy::Source;
use serde_json::json;

use crate::destination::{Destination, cannot_write};
use crate::libpcap::{self, Failure};
use crate::output::{Output, counted, note, warn};
use crate::{Answer, Outcome};

/// Far more than the text of the longest program.
const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// An array ends in one of these opcodes, and no text has them.
const RETURNS: [char; 2] = ['\x06', '\x16'];

#[derive(clap::Args)]
pub struct Options {
    /// An expression of tcpdump's, if libpcap is installed. Or a file of classic BPF: what `tcpdump -ddd` or `-dd`
    /// prints, or a bare array of `struct sock_filter`
    program: PathBuf,
    capture: PathBuf,
    /// Where to write the frames that match, as pcap; without it, they are only counted
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Hide the program's constants in the machine code, against JIT spraying
    #[arg(long)]
    blind: bool,
    /// Use the proved interpreter, and make no machine code
    #[arg(long, conflicts_with = "blind")]
    interpret: bool,
}

#[derive(Default)]
struct Counts {
    frames: u64,
    matched: u64,
    is_truncated: bool,
    is_interpreted: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_piped = |path: &Path| path == Path::new("-");
    let fills_stdout = options.output.as_deref().is_some_and(is_piped);
    if is_piped(&options.program) && is_piped(&options.capture) {
        return Err(Error::input("the program and the capture cannot both be standard input"));
    } else if fills_stdout && out.json {
        return Err(Error::input("--json and `-o -` cannot both have standard output"));
    }
    let is_expression = !is_piped(&options.program) && !options.program.exists();
    let given = if is_expression { None } else { Some(load(&read(&options.program)?, options)?) };
    let capture = Capture::open_once(&options.capture)?;
    // What an expression means depends on the link type, which the first frame gives.
    let filter = |link_type| given.map_or_else(|| load(&compile(&options.program, link_type)?, options), Ok);
    let inputs = [options.program.clone(), options.capture.clone()];
    let counts = match &options.output {
        Some(path) => Destination::new(path, &inputs)?.save_with(|file| select(filter, &capture, file, path))?,
        None => select(filter, &capture, &mut io::sink(), Path::new(""))?,
    };
    let summary = format!("{} of {} matched", counts.matched, counted(counts.frames, "frame"));
    if out.json {
        let engine = if counts.is_interpreted { "interpreter" } else { "native" };
        out.value(&json!({ "frames": counts.frames, "matched": counts.matched, "truncated": counts.is_truncated, "engine": engine }))?;
    } else if fills_stdout {
        note(&summary);
    } else {
        out.line(summary)?;
    }
    Ok(Answer::Done)
}

fn compile(expression: &Path, link_type: u32) -> Result<Vec<u8>, Error> {
    let text = expression.to_string_lossy();
    libpcap::compile(&text, link_type).map_err(|failure| match failure {
        Failure::Refused(reason) => {
            Error::input(format!("there is no file `{text}`, and libpcap does not take it as an expression: {reason}"))
        }
        Failure::Unavailable(reason) => {
            Error::machine(format!("there is no file `{text}`, and an expression needs libpcap: {reason}"))
                .remedy("install libpcap, or make a program elsewhere with `tcpdump -r CAPTURE -ddd EXPRESSION`")
        }
    })
}

fn load(program: &[u8], options: &Options) -> Result<PacketFilter, Error> {
    let name = options.program.display();
    let mode = match (options.interpret, options.blind) {
        (true, _) => Mode::Interpreted,
        (_, true) => Mode::Blinded,
        _ => Mode::Native,
    };
    let filter =
        PacketFilter::new(program, mode).map_err(|fault| Error::input(format!("{name} is refused: {fault}")))?;
    if let Some(reason) = filter.why_interpreted().filter(|_| !options.interpret) {
        note(&format!("using the proved interpreter, since {reason}"));
    }
    // Linux's own offsets: the link and network headers, and then its extensions.
    let asks_the_kernel = |Instruction { code, k, .. }| matches!(code, 0x20 | 0x28 | 0x30) && k >= 0xffe0_0000;
    if let Some(at) = program.as_chunks().0.iter().position(|&bytes| asks_the_kernel(Instruction::from_bytes(bytes))) {
        warn(&format!(
            "instruction {at} loads what only a live kernel knows, and so rejects each frame that reaches it; make the program with `tcpdump -r CAPTURE -ddd`"
        ));
    }
    Ok(filter)
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let name = path.display().to_string();
    let path = if name == "-" { Path::new("/dev/stdin") } else { path };
    let bytes = limen_linux::file::read(path, MAX_PROGRAM_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Error::input(format!("{name} is past the limit of 1 MiB for a program")),
        _ => Error::input(format!("cannot read {name}: {error}")),
    })?;
    match Source::decode(name.clone(), &bytes) {
        Ok(source) if !source.text.contains(RETURNS) => limen_jit::parse(&source.text).map_err(|error| {
            Error::input(format!("{name}, {error}")).remedy("make a program with `tcpdump -r CAPTURE -ddd EXPRESSION`")
        }),
        Err(error) if !bytes.iter().any(|byte| RETURNS.contains(&char::from(*byte))) => Err(error.into()),
        _ => Ok(bytes),
    }
}

/// The filter and the output, once the link type is known.
struct Started<'a> {
    link_type: u32,
    filter: PacketFilter,
    writer: Writer<BufWriter<&'a mut dyn Write>>,
}

fn select(
    filter: impl FnOnce(u32) -> Result<PacketFilter, Error>,
    capture: &Capture,
    file: &mut dyn Write,
    path: &Path,
) -> Result<Counts, Error> {
    let failed = |error| cannot_write(path, &error);
    let mut start = Some(move |link_type| {
        let filter = filter(link_type)?;
        Ok::<_, Error>(Started {
            link_type,
            filter,
            writer: Writer::new(BufWriter::with_capacity(1 << 16, file), link_type).map_err(failed)?,
        })
    });
    let (started, unwritten, mut counts) = (RefCell::new(None::<Started<'_>>), Cell::new(None), Counts::default());
    // Whoever reads a live capture's frames should not wait for the next ones.
    let flush = |_| {
        if let Some(Err(error)) = started.borrow_mut().as_mut().map(|started| started.writer.flush()) {
            unwritten.set(Some(error));
        }
    };
    let ending = capture.read(&flush, |frame| {
        let mut started = started.borrow_mut();
        if let Some(error) = unwritten.take() {
            return Err(failed(error));
        } else if let Some(start) = start.take() {
            *started = Some(start(frame.link_type)?);
        }
        let Some(Started { filter, writer, .. }) =
            started.as_mut().filter(|started| started.link_type == frame.link_type)
        else {
            return Err(Error::input(format!(
                "frame {} of {} has another link type than the first, and a program is for only one",
                frame.number, capture.name
            ))
            .remedy("split the capture by interface"));
        };
        counts.frames += 1;
        if filter.run(frame.data, frame.length) != 0 {
            counts.matched += 1;
            writer.write(frame.time, frame.data, frame.length as usize).map_err(failed)?;
        }
        Ok(())
    })?;
    let empty = start.map(|start| start(link::ETHERNET)).transpose()?;
    if let Some(Started { filter, writer, .. }) = started.into_inner().or(empty) {
        counts.is_interpreted = filter.why_interpreted().is_some();
        writer.finish().map_err(failed)?;
    }
    if let Some(ending) = &ending {
        warn(&ending.message(&capture.name));
    }
    Ok(Counts { is_truncated: ending.is_some(), ..counts })
}
