//! Hands the constants of `include/layout.h` to Rust.

#![allow(clippy::print_stdout, reason = "that is how a build script talks to Cargo")]

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=include/layout.h");
    let constants: String = fs::read_to_string("include/layout.h")?.lines().filter_map(constant).collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("constants.rs"), constants)?)
}

/// A `#define NAME NUMBER` as a constant. Those that index or size arrays are `usize`.
fn constant(line: &str) -> Option<String> {
    let mut words = line.strip_prefix("#define ")?.split_whitespace();
    let name = words.next()?;
    let value = words.next()?;
    let is_size =
        ["MAX_", "WORD", "CELL", "PAGE_"].iter().any(|start| name.starts_with(start)) || name.ends_with("_PAGES");
    let ty = match name {
        _ if is_size => "usize",
        _ if name.starts_with("STATE_") => "u8",
        _ => "u32",
    };
    Some(format!("pub const {name}: {ty} = {value};\n"))
}
