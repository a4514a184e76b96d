//! `limen learn`, on peripherals.

use std::path::{Path, PathBuf};

use limen_capture::{Capture, link};
use limen_error::Error;
use limen_peripherals::DEVICES;
use limen_peripherals::replay::Input;

use super::{Options, write_policy};
use crate::output::{Output, warn};
use crate::{Outcome, input};

pub fn run(capture: Option<Capture>, options: &Options, out: &mut Output) -> Outcome {
    let path =
        options.capture.first().map(PathBuf::as_path).or(options.attached.as_deref()).unwrap_or(Path::new(DEVICES));
    let destination = options.destination(&Input::files(path))?;
    let input = match capture {
        // A pipe cannot be opened a second time.
        Some(capture) if !path.is_file() => Input::of(capture),
        _ => Input::open(path),
    };
    let input = input.map_err(|error| {
        if options.attached.as_deref() == Some(Path::new(DEVICES)) {
            Error::machine(format!("{error}; this machine has no USB, or sysfs is not mounted"))
        } else {
            error.into()
        }
    })?;
    let base = options.earlier_text()?.map(|source| input::peripherals(&source)).transpose()?;
    let learned = limen_peripherals::learn(&input, base.as_ref())?;
    for warning in &learned.warnings {
        warn(warning);
    }
    if let (Some(rules), Some(destination)) = (&base, &destination) {
        let lines = format!("# Learned later.\n{}", learned.text);
        return options.add(&rules.source, &rules.policy, &lines, learned.subjects, destination);
    }
    write_policy("peripherals", &learned.text, destination, options, out)
}

/// Whether the first frame of a capture is from a network.
pub fn is_network_capture(capture: &Capture) -> bool {
    let mut first = None;
    let _ = capture.read(&|_| (), |frame| {
        first = Some(frame.link_type);
        // Any error ends the reading.
        Err(Error::new(limen_error::Class::BrokenPipe, ""))
    });
    matches!(first, Some(link::ETHERNET | link::LINUX_SLL | link::LINUX_SLL2))
}
