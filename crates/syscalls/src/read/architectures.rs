//! The names of processors in an OCI profile.

use limen_policy::document::{Node, Read};

use crate::Abi;

/// Processors that Limen has no ABI for, as libseccomp, Go, Docker and Podman name them.
#[rustfmt::skip]
const OTHER_PROCESSORS: [&str; 29] = [
    "loong64", "loongarch64", "m68k", "mips", "mips3l64n32", "mips64", "mips64le", "mips64n32", "mips64p32",
    "mips64p32le", "mipsel", "mipsel64", "mipsel64n32", "mipsle", "parisc", "parisc64", "ppc", "ppc64", "ppc64el",
    "ppc64le", "riscv", "riscv32", "s390", "s390x", "sh", "sheb", "sparc", "sparc64", "wasm",
];

/// Reads an architecture's name. It is that of an [`Abi`], if Limen has one for the processor.
pub fn name(node: Node<'_>) -> Read<&'static str> {
    let text = node.text()?;
    let lower = text.to_ascii_lowercase();
    let name = lower.strip_prefix("scmp_arch_").unwrap_or(&lower);
    match name.parse().map(Abi::name).ok().or(OTHER_PROCESSORS.into_iter().find(|&other| other == name)) {
        Some(name) => Ok(name),
        None => {
            let known = Abi::ALL.into_iter().flat_map(|abi| abi.names().iter().copied()).chain(OTHER_PROCESSORS);
            let hint = match limen_policy::closest(name, known) {
                Some(near) if name == lower => format!("did you mean `{near}`?"),
                Some(near) => format!("did you mean `SCMP_ARCH_{}`?", near.to_ascii_uppercase()),
                None => "name one processor, such as amd64 in `arches` or SCMP_ARCH_X86_64 elsewhere".into(),
            };
            Err(node.error(format!("unknown architecture `{text}`")).hint(hint))
        }
    }
}
