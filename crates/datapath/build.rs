//! Compiles the datapath for each hook, and its binder.

#![allow(clippy::print_stdout, reason = "that is how a build script talks to Cargo")]

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use object::{Object, ObjectSection};

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "cargo::rerun-if-changed=c\ncargo::rerun-if-changed=../network/include\ncargo::rerun-if-env-changed=CLANG"
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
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
            .args(["-I../network/include", "-c", &format!("c/{source}.c"), "-o", "-"])
            .stderr(Stdio::inherit())
            .output()
            .map_err(|error| format!("cannot run {clang} ({error}): install clang 14 or later, or set CLANG"))?;
        if !compiled.status.success() {
            return Err(format!("{clang} could not compile the datapath").into());
        }
        // A router's flash is small.
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::default());
        deflated.write_all(&without_dwarf(&compiled.stdout)?)?;
        fs::write(out.join(format!("{hook}.deflated")), deflated.finish()?)?;
    }
    Ok(())
}

/// clang writes BTF only together with DWARF, which nothing reads. Zeroes in its place compress to nothing.
fn without_dwarf(elf: &[u8]) -> Result<Vec<u8>, object::Error> {
    let mut blanked = elf.to_vec();
    for section in object::File::parse(elf)?.sections() {
        if section.name()?.starts_with(".debug_")
            && let Some((start, size)) = section.file_range()
        {
            blanked[start as usize..][..size as usize].fill(0);
        }
    }
    Ok(blanked)
}
