//! A text is refused with a message that is safe to print. Or else it prints as a text that reads back the
//! same, and the checker passes whatever is compiled from it.

use std::sync::Arc;

use limen_network::{Confinement, Layer, Site};
use limen_policy::{Diagnostic, Policy, Source, is_unprintable};
use limen_syscalls::{Abi, Filter, Target};

pub fn source(bytes: &[u8]) -> Option<Arc<Source>> {
    Source::decode("input".into(), bytes).ok().map(Arc::new)
}

pub fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_unprintable(c)), "{text:?}");
}

fn show<'a>(source: &Source, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for text in diagnostics.into_iter().map(|diagnostic| diagnostic.render(source)) {
        assert_printable(&text);
        assert!(!text.contains("this is a bug in Limen"), "{text}");
    }
}

fn assert_reads_back(policy: &Policy, boundary: &'static limen_policy::Schema) {
    let shown = Source::new("shown", &policy.to_string());
    assert_printable(&shown.text);
    let again = limen_policy::parse(&shown, &[boundary]).unwrap_or_else(|error| panic!("{}", error.render(&shown)));
    assert_eq!(again.to_string(), shown.text);
    assert_eq!((&again.rules, &again.defaults), (&policy.rules, &policy.defaults), "{}", shown.text);
}

pub fn network(source: &Arc<Source>) {
    let (policy, warnings) = match limen_network::read(source) {
        Ok(read) => read,
        Err(error) => return show(source, [&error]),
    };
    show(source, &warnings);
    assert_reads_back(&policy, limen_network::fields::schema());
    let layer = Layer::new(source.clone(), policy, Site::default());
    if let Err(refusal) = Confinement::new(vec![layer]).and_then(|confinement| confinement.verify()) {
        show(source, [&*refusal.diagnostic]);
    }
}

pub fn syscalls(source: &Arc<Source>) {
    let mut target = Target::default();
    (target.abis, target.kernel) = (vec![Abi::X86_64], (6, 1));
    for read in limen_syscalls::read_all(source, &target).unwrap_or_else(|refusal| vec![Err(refusal)]) {
        let compiled = read.map_err(Into::into).and_then(|profile| {
            show(source, profile.warnings());
            assert_reads_back(profile.policy(), limen_syscalls::schema());
            Filter::compile(&profile)
        });
        match compiled {
            Ok(_) => {}
            Err(limen_syscalls::Error::Policy(refusal)) => show(source, [&*refusal.diagnostic]),
            Err(error) => panic!("{error}"),
        }
    }
}

pub fn peripherals(source: &Arc<Source>) {
    let compiled = limen_peripherals::read(source).map_err(Into::into).and_then(|rules| {
        show(source, &rules.warnings);
        assert_reads_back(&rules.policy, limen_peripherals::schema());
        rules.compile()
    });
    match compiled {
        Ok(_) => {}
        Err(limen_peripherals::Error::Policy(refusal)) => show(source, [&*refusal.diagnostic]),
        Err(error) => panic!("{error}"),
    }
}

pub fn sockets(source: &Arc<Source>) {
    if let Err(refusal) = limen_sockets::Selection::compile(source) {
        show(source, [&*refusal.diagnostic]);
    }
}

/// Whatever parses can be laid out, and doing so again changes nothing.
pub fn tidy(source: &Source) {
    let schemas = [limen_network::fields::schema(), limen_syscalls::schema(), limen_peripherals::schema()];
    let format = |source: &Source| limen_policy::format(source, &schemas).map_err(|error| error.render(source));
    if limen_policy::parse(source, &schemas).is_ok() {
        let once = format(source).unwrap();
        assert_eq!(format(&Source::new("once", &once)), Ok(once));
    }
}
