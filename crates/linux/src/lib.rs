//! What Limen asks of Linux: the `bpf` call, [`netlink`], the network [`namespace`], and reading and replacing a [`file`].

#[cfg(feature = "bpf")]
pub mod bpf;
pub mod file;
#[allow(unsafe_code)]
pub mod namespace;
pub mod netlink;

/// It differs from each boot to the next.
pub fn boot_id() -> String {
    std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().into()
}
