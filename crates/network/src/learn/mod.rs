//! Makes a policy of what a device was seen to do.
//!
//! - `tracker` follows packets, and tells `evidence` how each connection ended. Both have bounded memory, and can
//!   be fed for as long as one likes.
//! - `uses` leaves out scans, refusals and strays. `widen` makes rules of the rest, and a [`Draft`] is those as text.
//! - A [`Profile`] does all that for captures. `trial` tries it on a part that was held out, and `rates` adds the
//!   limits of Feraudo et al. A [`Learner`] does it for samples of a live network.
//!
//! Learning always adds to a [`Base`], which is the empty policy unless one is being updated.

mod adverts;
mod base;
mod draft;
mod evidence;
mod live;
mod load;
mod owners;
mod patterns;
mod plain;
mod profile;
mod questions;
mod rates;
mod told;
mod tracker;
mod trial;
mod uses;
mod widen;

pub use base::Base;
pub use draft::Draft;
pub use evidence::{Contact, Evidence, FIRST_EPHEMERAL_PORT, Outcome, Peer};
pub use live::{Lan, Learner, Sample};
pub use owners::owner;
pub use profile::{Profile, Recording};
pub use rates::{RateMethod, Scope, Statistic, Trial, add_rates};
pub use trial::Settling;
pub use widen::Widening;

const SECOND: u64 = 1_000_000_000;

/// As in `3 addresses`.
fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The first few items, for a comment.
pub(crate) fn examples(items: impl IntoIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 3;
    let first: Vec<_> = items.into_iter().take(SHOWN + 1).map(|item| item.to_string()).collect();
    match &first[..] {
        [] => String::new(),
        [only] => only.clone(),
        _ if first.len() > SHOWN => format!("{} and more", first[..SHOWN].join(", ")),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}
