//! Large policies make tables in proportion to their size, which the checker accepts.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use bytemuck::cast_slice;
use fastrand::Rng;
use limen_policy::Source;
use limen_proved::Claim;

use super::{CompileCache, Names, draft};
use crate::{Confinement, Layer, Site};

#[derive(Debug)]
struct Measured {
    cells: usize,
    /// The most for one direction.
    roots: usize,
}

fn measure(rules: impl IntoIterator<Item = String>) -> Measured {
    let text = format!("policy network\ndefault drop\n{}", Vec::from_iter(rules).join("\n"));
    let source = Source::new("test", &text);
    let policy = crate::read(&source).unwrap().0;
    let confinement = Confinement::new(vec![Layer::new(Arc::new(source), policy, Site::default())]).unwrap();
    let names = Names::default().renewed(&confinement, &Default::default());
    let cache = &mut CompileCache::default();
    let (cells, claims) = draft(cache, &confinement, &names).unwrap();
    assert!(cache.checker.accepts(cast_slice(&cells), &claims));
    let roots = claims.iter().map(|claim| if let Claim::Enforce { plans, .. } = claim { plans.len() } else { 0 });
    Measured { cells: cells.len(), roots: roots.max().unwrap() }
}

fn prefix(rng: &mut Rng, length: u32) -> String {
    format!("{}/{length}", Ipv4Addr::from_bits(rng.u32(..) & u32::MAX << (32 - length)))
}

fn ports(rng: &mut Rng) -> String {
    let (a, b) = (rng.u16(..), rng.u16(..));
    format!("{}..{}", a.min(b), a.max(b))
}

fn action(rng: &mut Rng) -> &'static str {
    if rng.bool() { "allow" } else { "drop" }
}

#[test]
fn an_ordinary_policy_has_one_root() {
    let rule = |host| format!("allow if from_device and ip.dst == 203.0.113.{host} and tcp.dstport == {}", 400 + host);
    assert_eq!(measure((0..100).map(rule)).roots, 1);
}

#[test]
fn a_large_set_is_not_copied_for_each_built_in_rule() {
    let rng = &mut Rng::with_seed(1);
    let members = Vec::from_iter((0..50_000).map(|_| prefix(rng, 32))).join(", ");
    let measured = measure([format!("drop if from_device and ip.dst in {{ {members} }}")]);
    // Two edges for each member, and seven to a cell.
    assert!(measured.cells < 16_000, "{measured:?}");
}

#[test]
fn a_large_set_may_mix_addresses_prefixes_and_ranges() {
    let rng = &mut Rng::with_seed(2);
    let member = |index| {
        let low = 0x2001_0db8 << 96 | rng.u128(..1 << 96);
        match index % 3 {
            0 => Ipv6Addr::from_bits(low).to_string(),
            1 => format!("{}/56", Ipv6Addr::from_bits(low >> 72 << 72)),
            _ => format!("{}..{}", Ipv6Addr::from_bits(low), Ipv6Addr::from_bits(low + rng.u128(..1 << 70))),
        }
    };
    let members = Vec::from_iter((0..6_000).map(member)).join(", ");
    let measured = measure([format!("drop if from_device and ipv6.dst not in {{ {members} }}")]);
    assert!(measured.cells < 30_000, "{measured:?}");
}

#[test]
fn rules_on_different_pairs_of_fields_do_not_multiply() {
    let rng = &mut Rng::with_seed(3);
    let measured = measure((0..1_000).map(|_| {
        let mut tests = vec![
            format!("ip.dst == {}", prefix(rng, 16)),
            format!("tcp.srcport in {}", ports(rng)),
            format!("tcp.dstport in {}", ports(rng)),
        ];
        tests.remove(rng.usize(..3));
        format!("allow if from_device and {}", tests.join(" and "))
    }));
    assert!(measured.cells < 8_000, "{measured:?}");
}

#[test]
fn ranges_of_ports_do_not_repeat_prefixes_or_names() {
    let rng = &mut Rng::with_seed(4);
    let measured = measure((0..4_000).map(|index| {
        let length = rng.u32(12..=24);
        let peer = if index % 2 == 0 {
            format!("ip.dst == {}", prefix(rng, length))
        } else {
            format!("peer.name == h{index}.example")
        };
        format!("{} if from_device and {peer} and tcp.dstport in {}", action(rng), ports(rng))
    }));
    assert!(measured.cells < 16_000, "{measured:?}");
}
