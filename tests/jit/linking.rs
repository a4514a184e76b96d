//! C programs that use the JIT's shared library beside libpcap.

use std::path::Path;

use crate::harness::{Files, LIMEN, repository, tool};

pub fn build_with_the_jit(files: &Files, source: &str) -> String {
    let libraries = Path::new(LIMEN).with_file_name("deps").display().to_string();
    let (root, program) = (repository().display().to_string(), files.path("linked"));
    let paths = [format!("{root}/{source}"), format!("-I{root}/crates/jit/include"), format!("-Wl,-rpath,{libraries}")];
    let flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-o", &program, "-L", &libraries, "-llimen_jit", "-lpcap"];
    tool("cc", &[&paths.each_ref().map(String::as_str)[..], &flags].concat());
    program
}
