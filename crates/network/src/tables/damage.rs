//! Damaged cells are rejected, unless the damage changes no decision.

use std::collections::HashSet;
use std::sync::Arc;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fastrand::Rng;
use limen_policy::Source;

use super::{CompileCache, Names, draft};
use crate::layout::*;
use crate::{Confinement, Layer, Site};

const POLICIES: [&str; 2] = [
    "default drop
     allow limit 5/second if tcp.dstport in { 80, 443, 8000..8080 } and peer.name in { a.example, b.example }
     allow if udp and ip.dst == 203.0.113.0/24 and ip.ttl > 3
     drop if tcp.flags & 0x15 == 4 or ipv6.dst == 2001:db8::/48
     allow if peer.local and peer.manufacturer == \"c.example\"",
    "default allow
     drop if peer.name == \"a.example\" and not (peer.name == \"b.example\")
     drop if udp.port == 9 and peer.name == \"c.example\"",
];

type Words = [u32; WORDS];

fn confinement(policies: &[&str]) -> Confinement {
    let layer = |text| {
        let source = Source::new("test", &format!("policy network\n{text}"));
        let policy = crate::read(&source).unwrap().0;
        let (gateways, lan) = (vec!["192.168.1.1".parse().unwrap()], vec!["192.168.1.0/24".parse().unwrap()]);
        Layer::new(Arc::new(source), policy, Site { gateways, lan, ..Site::default() })
    };
    Confinement::new(policies.iter().map(layer).collect()).unwrap()
}

fn node(cells: &[Cell], reference: u32) -> Option<(Node, usize)> {
    let node = cast(*cells.get((reference & REF_CELL) as usize)?);
    Some((node, (reference >> REF_WORD_SHIFT) as usize % WORDS))
}

/// Follows a diagram to its leaf, as `walk.h` does.
fn walk(cells: &[Cell], words: &Words, mut at: u32) -> u32 {
    for _ in 0..MAX_DEPTH {
        if at >= REF_NAMES {
            break;
        }
        let Some((node, word)) = node(cells, at) else { return REF_NONE };
        at = node.next[node.bounds.iter().filter(|&&bound| bound < words[word] & node.mask).count()];
    }
    at
}

fn classifiers(cells: &[Cell]) -> [u32; 3] {
    let header: Header = cast(cells[CELL_HEADER]);
    [header.addresses, header.resolvers, header.name_sets]
}

/// For each layer and direction, the roots in use and the first rule's cell.
fn searches(cells: &[Cell], layers: usize) -> impl Iterator<Item = (Vec<u32>, u32)> {
    cells[CELL_LAYERS..][..layers].iter().flat_map(|&cell| {
        let layer: LayerCell = cast(cell);
        let used =
            |roots: [u32; MAX_ROOTS]| roots[..1 + roots[1..].iter().take_while(|&&at| at != REF_NONE).count()].to_vec();
        layer.roots.map(|roots| (used(roots), layer.rules))
    })
}

/// Each class, and each deciding leaf with its action, as `rules.h` finds them for a peer with one name.
fn decisions(cells: &[Cell], layers: usize, words: &Words) -> Vec<(u32, Option<bool>)> {
    let decide = |(roots, rules): (Vec<u32>, u32)| {
        let named = |at: u32| if at >> 30 == REF_NAMES >> 30 { walk(cells, words, at ^ REF_NAMES) } else { at };
        let leaf = roots.iter().map(|&root| named(walk(cells, words, root))).min().unwrap() ^ REF_LEAF;
        let rule = cells.get(rules.wrapping_add(leaf / 2) as usize);
        (leaf, rule.map(|&rule| cast::<_, RuleCell>(rule).flags & RULE_ALLOWS != 0))
    };
    let classes = classifiers(cells).map(|root| (walk(cells, words, root), None));
    searches(cells, layers).map(decide).chain(classes).collect()
}

/// Inputs that come to each node, and are on either side of each of its bounds.
fn probes(cells: &[Cell], layers: usize) -> Vec<Words> {
    let roots = searches(cells, layers).flat_map(|search| search.0).chain(classifiers(cells));
    let (mut open, mut seen): (Vec<_>, _) = (roots.map(|root| (root, [0; WORDS])).collect(), HashSet::new());
    let mut probes = Vec::new();
    while let Some((at, mut words)) = open.pop() {
        probes.push(words);
        let Some((node, word)) = node(cells, at).filter(|_| at < REF_LEAF && seen.insert(at)) else { continue };
        let step = node.mask & node.mask.wrapping_neg();
        let sides = node
            .bounds
            .into_iter()
            .filter(|&bound| bound < u32::MAX)
            .flat_map(|bound| [bound, bound.saturating_add(step)]);
        for value in sides.map(|value| value & node.mask) {
            words[word] = words[word] & !node.mask | value;
            open.push((node.next[node.bounds.iter().filter(|&&bound| bound < value).count()], words));
        }
    }
    probes
}

fn damage(rng: &mut Rng, words: &mut [u32]) {
    let at = rng.usize(..words.len());
    match rng.u8(..5) {
        0 | 1 => words[at] ^= 1 << rng.u8(..32),
        2 => words[at] = words[at].wrapping_add(if rng.bool() { 1 } else { u32::MAX }),
        3 => words[at] = words[rng.usize(..words.len() / 16) * 16 + at % 16],
        _ => words.swap(at, at ^ 1),
    }
}

#[test]
fn damage_is_rejected_or_changes_no_decision() {
    let rounds = if std::env::var_os("LIMEN_FULL").is_some() { 10_000 } else { 300 };
    for policies in [&POLICIES[..1], &POLICIES] {
        let (confinement, layers, cache) = (confinement(policies), policies.len(), &mut CompileCache::default());
        let (good, claims) =
            draft(cache, &confinement, &Names::default().renewed(&confinement, &Default::default())).unwrap();
        assert!(cache.checker.accepts(cast_slice(&good), &claims));
        let (mut rejected, mut shown) = (0, 0);
        for seed in 0..rounds {
            let mut cells = good.clone();
            damage(&mut Rng::with_seed(seed), cast_slice_mut(&mut cells));
            let differs = |words: &Words| decisions(&cells, layers, words) != decisions(&good, layers, words);
            let is_changed =
                [&good, &cells].into_iter().flat_map(|cells| probes(cells, layers)).any(|words| differs(&words));
            let is_accepted = cache.checker.accepts(cast_slice(&cells), &claims);
            assert!(!(is_accepted && is_changed), "seed {seed}");
            rejected += u64::from(!is_accepted);
            shown += u64::from(is_changed);
        }
        // The second figure shows that the probes would notice.
        assert!(rejected > rounds / 4 && shown > rejected / 3, "{rejected} rejected, {shown} shown to differ");
    }
}
