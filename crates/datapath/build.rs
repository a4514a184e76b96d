//! Compiles the datapath for each hook, its binder and the sampler.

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
    let hooks = ["xdp", "ingress", "egress"].map(|hook| (hook, "datapath"));
    for (hook, source) in hooks.into_iter().chain(["binder", "sampler"].map(|name| (name, name))) {
        let compiled = Command::new(&clang)
            .args(["-target", target, "-mcpu=v3", "-O2", "-g", "-fno-strict-aliasing", "-ffreestanding"])
            .args(["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"])
            // If clang finds the source, it copies each line into the BTF.
            .arg("-fdebug-compilation-dir=/limen")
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
        deflated.write_all(&without_lines(&compiled.stdout)?)?;
        fs::write(out.join(format!("{hook}.deflated")), deflated.finish()?)?;
    }
    Ok(())
}

/// clang writes BTF only together with DWARF and a table of lines, which nothing reads. Zeroes in their place compress to
/// nothing.
fn without_lines(elf: &[u8]) -> Result<Vec<u8>, object::Error> {
    let (file, mut blanked) = (object::File::parse(elf)?, elf.to_vec());
    for section in file.sections() {
        let Some((start, size)) = section.file_range() else { continue };
        let bytes = &mut blanked[start as usize..][..size as usize];
        match section.name()? {
            ".BTF.ext" => blank_lines(bytes, file.is_little_endian()),
            name if name.starts_with(".debug_") => bytes.fill(0),
            // The loader parses these and applies none, so each can be a copy of the first.
            name if name.starts_with(".rel.debug_") || name == ".rel.BTF.ext" => {
                if let [first, rest @ ..] = bytes.as_chunks_mut::<16>().0 {
                    rest.fill(*first);
                }
            }
            _ => {}
        }
    }
    Ok(blanked)
}

/// Empties the table of lines, which a `struct btf_ext_header` places.
fn blank_lines(section: &mut [u8], is_little_endian: bool) {
    let read = if is_little_endian { u32::from_le_bytes } else { u32::from_be_bytes };
    let [header, offset, length] = [1, 4, 5].map(|word| read(section.as_chunks().0[word]) as usize);
    section[header + offset..][..length].fill(0);
    section[20..24].fill(0);
}
