//! Compiles the BPF programs.

#![allow(clippy::print_stdout, reason = "that is how a build script talks to Cargo")]

use std::env;
use std::error::Error;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "cargo::rerun-if-changed=c\ncargo::rerun-if-changed=../../kernel/include\ncargo::rerun-if-env-changed=CLANG"
    );
    let (out, clang) = (env::var("OUT_DIR")?, env::var("CLANG").unwrap_or_else(|_| "clang".into()));
    // Debian keeps <asm/types.h> where clang does not look for BPF.
    let system = Command::new("cc").arg("-print-multiarch").output().map(|output| output.stdout).unwrap_or_default();
    let system = format!("-idirafter/usr/include/{}", String::from_utf8_lossy(&system).trim());
    for name in ["policy", "probe", "keys"] {
        let status = Command::new(&clang)
            .args(["--target=bpfel", "-mcpu=v3", "-O2", "-g", "-fdebug-compilation-dir=/limen", "-ffreestanding"])
            .args(["-fno-strict-aliasing", "-Werror", "-Wall", "-Wextra", "-Wno-unused-parameter"])
            .args(["-Wno-missing-field-initializers", "-I../../kernel/include", &system])
            .args(["-c", &format!("c/{name}.c"), "-o", &format!("{out}/{name}.o")])
            .status()
            .map_err(|error| format!("cannot run {clang} ({error}): install clang 14 or later, or set CLANG"))?;
        if !status.success() {
            return Err(format!("{clang} could not compile {name}.c").into());
        }
    }
    Ok(())
}
