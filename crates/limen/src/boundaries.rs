//! The registry of boundaries, and the one place that recognises which boundary a file is for.
//!
//! The verbs that all boundaries share, the daemon and the settings learn of a boundary only from [`ALL`].

mod network;
mod peripherals;
mod registration;
mod syscalls;

use std::path::Path;
use std::sync::Arc;

use limen_daemon::{Registration, Service};
use limen_policy::{Diagnostic, Schema, Source, SourceError};
pub use registration::{Boundary, Language, Release, Run, StatusPart, Verbs};

/// Every boundary, whether or not this build guards it.
pub static ALL: &[Boundary] = &[NETWORK, SYSCALLS, PERIPHERALS, DMA, SOCKETS];

/// The verbs in the order of `--help`, where any other comes last. One that is listed here and left out of the build
/// is refused with [`LEFT_OUT`].
#[rustfmt::skip]
pub const VERB_ORDER: &[&str] = &[
    "check", "show", "fmt", "diff", "test", "learn", "compile", "verify", "run", "apply", "setup", "confirm", "remove",
    "restore", "backup", "reload", "status", "watch", "history", "devices", "decisions", "name", "confine", "suggestions", "accept",
    "dismiss", "allow", "block", "pause", "versions", "undo", "forget", "approve", "quarantine", "refresh", "announce",
    "dnsmasq", "sign", "serve", "login", "worker", "notify", "filter", "sockets", "audit", "dma", "fields", "demo",
    "completions", "man",
];

/// The answer to a verb or a policy that needs a boundary which the build leaves out.
pub const LEFT_OUT: &str =
    if cfg!(any(feature = "syscalls", feature = "peripherals", feature = "dma", feature = "sockets")) {
        "this build leaves that boundary out"
    } else {
        "this build guards only the network"
    };

const NETWORK: Boundary = Boundary {
    language: Some(&network::Network),
    verbs: Some(Verbs::of::<network::Verb>()),
    section: Some(limen_gateway::Manager::NAME),
    service: Some(Registration::of::<limen_gateway::Manager>()),
    ..Boundary::named("network")
};

const SYSCALLS: Boundary = Boundary {
    is_guarded: cfg!(feature = "syscalls"),
    language: Some(&syscalls::Syscalls),
    #[cfg(feature = "syscalls")]
    verbs: Some(Verbs::of::<crate::run::Verb>()),
    ..Boundary::named("syscalls")
};

const PERIPHERALS: Boundary = Boundary {
    is_guarded: cfg!(feature = "peripherals"),
    language: Some(&peripherals::Peripherals),
    #[cfg(feature = "peripherals")]
    verbs: Some(Verbs::of::<crate::attached::Verb>()),
    section: Some("peripherals"),
    #[cfg(feature = "peripherals")]
    service: Some(Registration::of::<limen_gate::Manager>()),
    #[cfg(feature = "peripherals")]
    status: Some(crate::attached::status),
    #[cfg(not(feature = "peripherals"))]
    status: Some(peripherals::empty_status),
    ..Boundary::named("peripherals")
};

#[cfg(feature = "dma")]
const DMA: Boundary = Boundary {
    verbs: Some(Verbs::of::<crate::dma::Verb>()),
    status: Some(crate::dma::status),
    release: Some(Release { heading: "released from `dma protect`", run: crate::dma::release_all }),
    ..Boundary::named("dma")
};

/// Reports in JSON have the same keys in every build.
#[cfg(not(feature = "dma"))]
const DMA: Boundary = Boundary {
    is_guarded: false,
    status: Some(|_| Ok(StatusPart { json: serde_json::json!([]), ..StatusPart::default() })),
    release: Some(Release { heading: "", run: || Ok(Vec::new()) }),
    ..Boundary::named("dma")
};

const SOCKETS: Boundary = Boundary {
    is_guarded: cfg!(feature = "sockets"),
    #[cfg(feature = "sockets")]
    verbs: Some(Verbs::of::<crate::sockets::Verb>()),
    ..Boundary::named("sockets")
};

pub fn languages() -> impl Iterator<Item = &'static dyn Language> {
    ALL.iter().filter_map(|boundary| boundary.language)
}

pub fn schemas() -> Vec<&'static Schema> {
    languages().map(Language::schema).collect()
}

pub fn services() -> Vec<Registration> {
    ALL.iter().filter_map(|boundary| boundary.service).collect()
}

/// Reads a policy's text. USBGuard spreads one policy over a directory, or over the files that its settings name.
pub fn read_source(path: &Path) -> Result<Arc<Source>, SourceError> {
    limen_peripherals::gather(path).map(Arc::new)
}

/// The boundary that claims a file by its content. Later entries of [`ALL`] are asked first.
pub fn claimant(source: &Arc<Source>) -> Option<(&'static Boundary, &'static dyn Language)> {
    let mut candidates = ALL.iter().rev().filter_map(|boundary| Some((boundary, boundary.language?)));
    candidates.find(|(_, language)| language.recognises(source))
}

/// The language in which to read a file. The network's reader takes, and refuses, what no guarded boundary claims.
pub fn language_of(source: &Arc<Source>) -> &'static dyn Language {
    match claimant(source) {
        Some((boundary, language)) if boundary.is_guarded => language,
        _ => &network::Network,
    }
}

/// Whether a file is to be read in the language with this name.
#[cfg(feature = "peripherals")]
pub fn is_for(name: &str, source: &Arc<Source>) -> bool {
    language_of(source).schema().boundary.name == name
}

/// The error for a file that is in Limen's language but for its heading. USBGuard's rules start with `allow` too, so a
/// file is taken for whichever language reads more of it.
pub fn missing_heading(source: &Arc<Source>) -> Option<Diagnostic> {
    let (error, reach) = limen_policy::missing_heading(source, &schemas())?;
    let foreign_reach = languages().filter_map(|language| language.foreign_reach(source)).max();
    foreign_reach.is_none_or(|foreign| foreign < reach).then_some(error)
}
