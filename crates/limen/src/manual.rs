//! `limen completions` and `limen man`, which are made from the same words as `--help`.

use std::path::Path;

use clap_complete::Shell;

use crate::destination::{Destination, cannot_write};
use crate::{Answer, Outcome, command};

pub fn completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "limen", &mut script);
    Destination::new(Path::new("-"), &[])?.save(&script).map(|()| Answer::Done)
}

pub fn pages(directory: &Path) -> Outcome {
    let written = std::fs::create_dir_all(directory).and_then(|()| clap_mangen::generate_to(command(), directory));
    written.map(|()| Answer::Done).map_err(|error| cannot_write(directory, &error))
}
