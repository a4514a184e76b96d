//! Compiles the datapath for each hook, and its binder, and hands its constants to Rust.

#![allow(clippy::print_stdout, reason = "that is how a build script talks to Cargo")]

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use flate2::Compression;
use flate2::write::DeflateEncoder;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=datapath\ncargo::rerun-if-env-changed=CLANG");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("constants.rs"), constants(&fs::read_to_string("datapath/layout.h")?))?;

    let clang = env::var("CLANG").unwrap_or_else(|_| "clang".into());
    let target = if env::var("CARGO_CFG_TARGET_ENDIAN")? == "big" { "bpfeb" } else { "bpfel" };
    // Debian keeps <asm/types.h> in a directory for each processor, where clang does not look for BPF.
    let multiarch = Command::new("cc").arg("-print-multiarch").output().map(|output| output.stdout).unwrap_or_default();
    for (hook, source) in [("xdp", "datapath"), ("ingress", "datapath"), ("egress", "datapath"), ("binder", "binder")] {
        let compiled = Command::new(&clang)
            .args(["-target", target, "-mcpu=v3", "-O2", "-g", "-fno-strict-aliasing", "-ffreestanding"])
            .args(["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror", "-fdebug-compilation-dir=."])
            .arg(format!("-idirafter/usr/include/{}", String::from_utf8_lossy(&multiarch).trim()))
            .arg(format!("-DHOOK_{}", hook.to_uppercase()))
            .args(["-c", &format!("datapath/{source}.c"), "-o", "-"])
            .stderr(Stdio::inherit())
            .output()
            .map_err(|error| format!("cannot run {clang} ({error}): install clang 14 or later, or set CLANG"))?;
        if !compiled.status.success() {
            return Err(format!("{clang} could not compile the datapath").into());
        }
        // Most of an object is debugging information that comes with its BTF, and a router's flash is small.
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::default());
        deflated.write_all(&compiled.stdout)?;
        fs::write(out.join(format!("{hook}.deflated")), deflated.finish()?)?;
    }
    Ok(())
}

/// Each `#define NAME NUMBER` as a constant. Those that index or size arrays are `usize`.
fn constants(header: &str) -> String {
    let constant = |line: &str| {
        let mut words = line.strip_prefix("#define ")?.split_whitespace();
        let (name, value) = (words.next()?, words.next()?);
        let is_size = name.starts_with("MAX_") || name.starts_with("WORD") || name.starts_with("CELL");
        Some(format!("pub const {name}: {} = {value};\n", if is_size { "usize" } else { "u32" }))
    };
    header.lines().filter_map(constant).collect()
}
