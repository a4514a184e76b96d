//! The network boundary: confines each device on a LAN to its MUD file, or to a `policy network`.
//!
//! - [`read`] takes either format, with the [`fields`] that rules can test.
//! - A [`Layer`] is a policy at a [`Site`]; a device's layers make its [`Confinement`], which adds
//!   the [`builtin`] rules.
//! - [`tables`] compiles that for the BPF datapath, and [`netfilter`] for kernels without BPF. The crate
//!   `limen-datapath` puts either in force.
//! - [`model`] is the same datapath on the reference evaluator; [`replay`] runs a capture through
//!   either, and [`learn`] makes a policy of one.
//! - [`listen`] reads what a gateway overhears, and [`page`] shows a device.

pub mod address;
pub mod advice;
pub mod allowance;
pub mod builtin;
mod confinement;
pub mod fields;
pub mod layout;
pub mod learn;
pub mod limits;
pub mod listen;
mod lookups;
pub mod model;
mod mud;
pub mod names;
pub mod netfilter;
mod packet;
pub mod page;
mod rebinding;
pub mod replay;
mod site;
pub mod tables;
mod verdict;
pub mod words;

use std::sync::{Arc, LazyLock};

pub use address::{Mac, parse_interface_address, parse_prefix, refuse_host_bits};
pub use confinement::{Confinement, Layer};
use limen_policy::{Diagnostic, LoadedPolicy, Policy, Refusal, Source};
pub use lookups::AllowedLookups;
pub use mud::{MudMetadata, mud_metadata};
pub use site::Site;
pub use verdict::{Direction, Flow, NameStatus, Reason, RuleCount, Usage, Verdict};

/// Reads a MUD file or Limen's language, whichever the text is. Also returns what was odd about it.
pub fn read(source: &Source) -> Result<(Policy, Vec<Diagnostic>), Diagnostic> {
    if limen_policy::document::is_json(&source.text) {
        return mud::read(source);
    }
    Ok((limen_policy::parse(source, &[fields::schema()])?, Vec::new()))
}

/// [`read`], with the source kept beside the policy.
pub fn load(source: Arc<Source>) -> Result<LoadedPolicy, Refusal> {
    let (policy, warnings) = read(&source).map_err(|error| Refusal::new(&source, error))?;
    Ok(LoadedPolicy { source, policy, warnings })
}

/// Maps items on as many threads as there are processors, keeping their order. Each thread has a
/// state of its own.
pub fn in_parallel<S: Default, T: Sync, U: Send>(items: &[T], work: impl Fn(&mut S, &T) -> U + Sync) -> Vec<U> {
    /// The proved checker would otherwise map a stack of its own for each policy.
    const STACK_BYTES: usize = 32 << 20;
    static THREADS: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    let threads = if items.len() > 1 { *THREADS } else { 1 };
    let mut shares = items.chunks(items.len().div_ceil(threads).max(1));
    let run = |share: &[T]| share.iter().scan(S::default(), |state, item| Some(work(state, item))).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let own = shares.next().unwrap_or_default();
        let others: Vec<_> = shares
            .map(|share| {
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || run(share))
                    .expect("a thread can be started")
            })
            .collect();
        let joined = others
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        run(own).into_iter().chain(joined).collect()
    })
}
