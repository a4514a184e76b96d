//! Compiles the C that Lean generated, with the runtime in `runtime/`.

fn main() {
    println!("cargo::rerun-if-changed=generated");
    println!("cargo::rerun-if-changed=runtime");
    // Always optimised: the stack that a check is given assumes the frames of optimised code.
    let mut build = cc::Build::new();
    build.include("runtime").std("c11").opt_level(2).debug(false).flag("-fno-strict-aliasing");
    let generated = build
        .clone()
        .warnings(false)
        .flag("-Werror=implicit-function-declaration")
        .file("generated/core.c")
        .compile_intermediates();
    build.warnings_into_errors(true).file("runtime/runtime.c").objects(generated).compile("limen_core");
}
