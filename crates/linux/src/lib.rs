//! What Limen asks of Linux: the `bpf` call, [`netlink`], the network [`namespace`], and reading and replacing a [`file`].

#[cfg(feature = "bpf")]
pub mod bpf;
pub mod file;
#[allow(unsafe_code)]
pub mod namespace;
pub mod netlink;
