//! What Limen asks of Linux: the `bpf` call, [`netlink`], and reading and replacing a [`file`].

#[cfg(feature = "bpf")]
pub mod bpf;
pub mod file;
pub mod netlink;
