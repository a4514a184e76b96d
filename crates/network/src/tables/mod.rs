//! Compiles a [`Confinement`] into the cells that the datapath walks.
//!
//! The tables promise this: for each policy and direction, the least leaf over its diagrams, and
//! over the peer's names where a diagram tests one, is twice the number of the first rule that
//! matches. The proved checker confirms that, from the cells and the rules, before any are returned.

mod claims;
mod conditions;
#[cfg(test)]
mod damage;
mod encode;
mod forest;
mod names;
mod nodes;
mod order;
#[cfg(test)]
mod size;

use std::collections::BTreeSet;

use bytemuck::{Zeroable, cast, cast_mut, cast_slice};
pub use encode::read_masks;
use encode::{EncodeError, Encoder, LoweringCache, SETS_UNREADABLE, digest, whole_word, words_in};
use forest::merge_rules;
use indexmap::IndexSet;
use limen_policy::diagram::{Diagram, Store};
use limen_policy::{Diagnostic, Policy, Ranges};
use limen_proved::{Claim, RootPlan, TableChecker};
pub use names::Names;
use names::Numbering;
use nodes::Nodes;

use crate::address::to_words;
use crate::builtin::allows_by_default;
use crate::confinement::{reads_identity, reads_names};
use crate::fields::{authority, schema};
use crate::layout::*;
use crate::limits::{Openings, windows};
use crate::model::dns::WireName;
use crate::{Confinement, Direction, Layer, Refusal, Site};

/// The most cells for one device: 64 MiB.
const MAX_CELLS: usize = 1 << 20;
/// The edges that lowering the rules of one policy may visit.
const LOWERING_WORK: usize = 20_000_000;
/// A cache with more edges than this starts afresh.
const MAX_CACHED_EDGES: usize = 150_000;

/// What one compilation can hand on to the next.
#[derive(Default)]
pub struct CompileCache {
    store: Store,
    lowered: Vec<(Site, [LoweringCache; 2])>,
    checker: TableChecker,
}

/// Compiles and checks a device's cells. The header's generation, bindings and record are left for the installer.
pub fn compile(cache: &mut CompileCache, confinement: &Confinement, names: &Names) -> Result<Vec<Cell>, Refusal> {
    let drafted = draft(cache, confinement, names);
    if cache.store.edges() > MAX_CACHED_EDGES {
        *cache = CompileCache::default();
    }
    let (cells, claims) = drafted?;
    if cache.checker.accepts(cast_slice(&cells), claims) { Ok(cells) } else { Err(unconfirmed(confinement)) }
}

/// Returns the unchecked cells, and the claims about them that the checker must confirm.
fn draft(
    cache: &mut CompileCache,
    confinement: &Confinement,
    names: &Names,
) -> Result<(Vec<Cell>, Vec<Claim>), Refusal> {
    let CompileCache { store, lowered, .. } = cache;
    let numbering = Numbering::new(names);
    let mut compiler = Compiler {
        store,
        lowered,
        nodes: Nodes::default(),
        names: &numbering,
        sets: IndexSet::new(),
        plans: Vec::new(),
        may_evict: confinement.may_evict,
    };
    compiler.nodes.cells.resize(CELL_LAYERS + confinement.layers.len(), Cell::zeroed());
    // Rules come first, where a remembered verdict reaches them soonest.
    let first_rules: Vec<_> = confinement.judging().iter().map(|policy| compiler.rules(policy)).collect();
    for (index, (layer, policy)) in confinement.layers.iter().zip(confinement.judging()).enumerate() {
        let mut roots = |direction| compiler.roots(layer, policy, direction).map_err(|error| layer.refuse(error));
        let roots = [roots(Direction::FromDevice)?, roots(Direction::ToDevice)?];
        compiler.nodes.cells[CELL_LAYERS + index] =
            cast(LayerCell { roots, rules: first_rules[index], monitor: layer.monitor.into() });
    }
    let kinds = names.kinds(confinement);
    let fixed = names.dictionary(confinement).and_then(|dictionary| {
        let fixed = (compiler.header(confinement, &dictionary)?, compiler.identity(confinement, &dictionary, &kinds)?);
        compiler.add_openings(confinement.judging(), &first_rules).then_some(fixed)
    });
    let (header, identity) = fixed.ok_or_else(|| confinement.layers[0].refuse(too_large()))?;
    let mut cells = compiler.nodes.cells;
    cells[CELL_HEADER] = cast(header);
    cells[CELL_IDENTITY] = cast(identity);
    let claims = claims::build(confinement, &numbering, &kinds, &compiler.sets, compiler.plans);
    Ok((cells, claims.ok_or_else(|| unconfirmed(confinement))?))
}

fn flag_if(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

fn too_large() -> Diagnostic {
    Diagnostic::error(None, "this policy does not fit the datapath's tables").hint(
        "shorten its sets, or if its rules cross many unrelated fields, put those that read the same fields into sets",
    )
}

fn unconfirmed(confinement: &Confinement) -> Refusal {
    let error = Diagnostic::error(None, "the proved checker rejected the tables compiled from this policy");
    confinement.layers[0].refuse(error.hint("this is a bug in Limen, and nothing was installed: please report it"))
}

struct Compiler<'a> {
    store: &'a mut Store,
    lowered: &'a mut Vec<(Site, [LoweringCache; 2])>,
    nodes: Nodes,
    names: &'a Numbering<'a>,
    sets: IndexSet<Ranges>,
    /// For each layer and direction in turn, which rules went into each root.
    plans: Vec<Vec<RootPlan>>,
    may_evict: bool,
}

impl Compiler<'_> {
    /// Places the cells of a policy's rules and its default, and returns the first.
    fn rules(&mut self, policy: &Policy) -> u32 {
        let cells = &mut self.nodes.cells;
        let mut rules = Vec::new();
        for rule in &policy.rules {
            let flags =
                flag_if(rule.outcome.action.permits, RULE_ALLOWS) | flag_if(reads_names(rule), RULE_READS_NAMES);
            let limits = windows(&rule.outcome).map_or(0, |windows| {
                cells.push(cast(windows));
                cells.len() as u32 - 1
            });
            rules.push(RuleCell { flags, limits, ..RuleCell::zeroed() });
        }
        rules.push(RuleCell { flags: flag_if(allows_by_default(policy), RULE_ALLOWS), ..RuleCell::zeroed() });
        let first = cells.len() as u32;
        cells.extend(rules.into_iter().map(cast::<_, Cell>));
        first
    }

    /// Places the limits on connections and peers, which are large and seldom read. Returns whether everything fits.
    fn add_openings(&mut self, policies: &[Policy], first_rules: &[u32]) -> bool {
        let cells = &mut self.nodes.cells;
        for (rule, at) in policies.iter().zip(first_rules).flat_map(|(policy, &first)| policy.rules.iter().zip(first..))
        {
            if let Some(openings) = Openings::new(&rule.outcome).filter(|_| cells.len() <= MAX_CELLS) {
                cast_mut::<_, RuleCell>(&mut cells[at as usize]).openings = cells.len() as u32;
                cells.extend(openings.cells());
            }
        }
        cells.len() <= MAX_CELLS
    }

    fn roots(&mut self, layer: &Layer, policy: &Policy, direction: Direction) -> Result<[u32; MAX_ROOTS], Diagnostic> {
        let site = self.lowered.iter().position(|lowered| lowered.0 == layer.site).unwrap_or_else(|| {
            self.lowered.push((layer.site.clone(), Default::default()));
            self.lowered.len() - 1
        });
        let mut encoder = Encoder::new(
            &layer.site,
            direction,
            self.names,
            &mut self.sets,
            &mut self.lowered[site].1[direction as usize],
        );
        encoder.may_evict = self.may_evict;
        let store = &mut *self.store;
        store.allow(LOWERING_WORK);
        let default = policy.rules.len() as u32;
        let (mut plain, mut named, mut unmatchable) =
            (vec![(Diagram::leaf(2 * default), default)], Vec::new(), Vec::new());
        for (rule, number) in policy.rules.iter().zip(0..) {
            let numbered = encoder.rule(store, rule).and_then(|matches| {
                let decides = store.and(matches.surely, Diagram::leaf(2 * number))?;
                if matches.possibly == matches.surely {
                    return Ok(decides);
                }
                let unreadable = store.and(matches.possibly, Diagram::leaf(2 * number + 1))?;
                Ok(store.or(decides, unreadable)?)
            });
            match numbered {
                Ok(Diagram::FALSE) => unmatchable.push((Diagram::FALSE, number)),
                Ok(diagram) if reads_names(rule) => named.push((diagram, number)),
                Ok(diagram) => plain.push((diagram, number)),
                Err(EncodeError::TooLarge) => return Err(Diagnostic { span: rule.span, ..too_large() }),
                Err(EncodeError::Unsupported(atom, hint)) => {
                    let message = format!("the datapath cannot test `{}`", atom.text(schema()));
                    return Err(Diagnostic::error(rule.span, message).hint(hint));
                }
            }
        }
        // Names and addresses multiply; keep them apart.
        let forest = merge_rules(store, &[plain, named, unmatchable]);
        let (trees, plans): (Vec<_>, _) = forest.ok_or_else(too_large)?.into_iter().unzip();
        self.plans.push(plans);
        let is_hot = |leaf: u32| policy.rules.get(leaf as usize / 2).is_some_and(|rule| rule.span.is_some());
        let mut roots = [REF_NONE; MAX_ROOTS];
        for (root, diagram) in roots.iter_mut().zip(trees) {
            let placed = self.nodes.place(self.store, diagram, &is_hot);
            let fits = placed.depth <= MAX_DEPTH && self.nodes.cells.len() <= MAX_CELLS;
            *root = Some(placed.reference).filter(|_| fits).ok_or_else(too_large)?;
        }
        self.forget_if_large();
        Ok(roots)
    }

    fn header(&mut self, confinement: &Confinement, dictionary: &[(WireName, u32)]) -> Option<Header> {
        self.store.allow(LOWERING_WORK);
        let mut rules = confinement.effective.iter().flat_map(|policy| &policy.rules);
        let flags = [
            (HEADER_MONITOR, confinement.layers.iter().all(|layer| layer.monitor)),
            (HEADER_PEERS, rules.any(reads_identity)),
            (HEADER_FORGETFUL, confinement.may_evict),
            (HEADER_SEALED, confinement.lookups.is_some()),
            (HEADER_REMEMBERS, confinement.has_connections()),
            (HEADER_EXEMPT, confinement.is_exempt),
            (HEADER_UNFILTERED, confinement.is_unfiltered()),
            (HEADER_ROUTES, !confinement.routes.as_slice().is_empty()),
        ];
        let (seed, dictionary) = self.dictionary(dictionary)?;
        Some(Header {
            flags: flags.into_iter().map(|(flag, set)| flag_if(set, flag)).sum(),
            layers: confinement.layers.len() as u32,
            addresses: self.classifier(&confinement.sources)?,
            resolvers: self.classifier(&confinement.resolver_classes())?,
            name_sets: if self.sets.is_empty() {
                REF_NONE
            } else {
                self.bits_by_name(&Vec::from_iter(self.sets.clone()))
            },
            dictionary,
            seed,
            ..Header::zeroed()
        })
    }

    fn identity(
        &mut self,
        confinement: &Confinement,
        dictionary: &[(WireName, u32)],
        kinds: &[Ranges],
    ) -> Option<Identity> {
        let url = confinement.url.as_deref();
        let [maker, model] = [url.and_then(|url| authority(url).ok()).as_deref(), url]
            .map(|text| to_words(text.map_or(0, |text| digest(text.as_bytes()))));
        let parents = dictionary.iter().filter_map(|(wire, _)| wire.strip_prefix(b"\x01*"));
        let routes = confinement.route_ranges();
        Some(Identity {
            maker,
            model,
            name_kinds: self.bits_by_name(kinds),
            routes: self.classifier(&routes)?,
            longest_parent: parents.map(<[u8]>::len).max().unwrap_or(0) as u32,
            ..Identity::zeroed()
        })
    }

    /// Places a diagram that maps an address to the number of the first set that has it.
    fn classifier(&mut self, sets: &[Ranges]) -> Option<u32> {
        let mut diagram = Diagram::FALSE;
        for (set, number) in sets.iter().zip(0..) {
            let member = words_in(self.store, WORD_ADDRESS, 4, set);
            diagram =
                self.store.and(member, Diagram::leaf(number)).and_then(|class| self.store.or(diagram, class)).ok()?;
        }
        let placed = self.nodes.place(self.store, diagram, &|_| false);
        self.forget_if_large();
        Some(placed.reference)
    }

    /// Lets go of every diagram, so that large ones do not take memory together.
    fn forget_if_large(&mut self) {
        if self.store.edges() > MAX_CACHED_EDGES {
            *self.store = Store::default();
            self.store.allow(LOWERING_WORK);
            self.lowered.clear();
            self.nodes.forget_diagrams();
        }
    }

    /// Places a diagram that maps `WORD_NAME` to a leaf. `edges` gives the first value of each leaf.
    fn by_name(&mut self, edges: Vec<(u128, Diagram)>) -> u32 {
        let diagram = self.store.branch(whole_word(WORD_NAME), edges);
        let reference = self.nodes.place(self.store, diagram, &|_| false).reference;
        if reference & REF_LEAF == 0 { reference & !REF_NAMES } else { reference }
    }

    /// Places a diagram that maps a name to a bit for each set that has it.
    fn bits_by_name(&mut self, sets: &[Ranges]) -> u32 {
        let bits = |name: u128| sets.iter().zip(0..).map(|(set, bit)| u32::from(set.contains(name)) << bit).sum();
        let cuts = sets.iter().flat_map(Ranges::as_slice).flat_map(|&(low, high)| [low, high + 1]);
        let cuts: BTreeSet<_> = cuts.chain([0]).filter(|&name| name < NAME_UNREADABLE.into()).collect();
        let edges = cuts.into_iter().map(|name| (name, Diagram::leaf(bits(name))));
        self.by_name(edges.chain([(NAME_UNREADABLE.into(), Diagram::leaf(SETS_UNREADABLE))]).collect())
    }

    /// Stores each name's number and text, and a diagram that maps its hash to them. Returns the hash's seed and the
    /// diagram's root. The datapath compares the text too, so a hash need only tell the policy's own names apart.
    fn dictionary(&mut self, dictionary: &[(WireName, u32)]) -> Option<(u32, u32)> {
        let mut entries = Vec::new();
        for (wire, number) in dictionary {
            entries.push((hash_name(wire), Diagram::leaf(self.nodes.cells.len() as u32)));
            let text = [&u64::from(*number).to_ne_bytes()[..], wire].concat();
            self.nodes.cells.extend(bytemuck::pod_collect_to_vec::<u8, Cell>(&text));
        }
        (0..64).find_map(|seed: u32| {
            let key = |hash: u64| u128::from((hash ^ u64::from(seed)).wrapping_mul(GOLDEN) >> 32);
            let mut edges: Vec<_> = entries.iter().map(|&(hash, cell)| (key(hash), cell)).collect();
            edges.sort_unstable();
            if edges.windows(2).any(|pair| pair[0].0 == pair[1].0) {
                return None;
            }
            let Some(first) = edges.first_mut() else { return Some((seed, REF_NONE)) };
            first.0 = 0;
            Some((seed, self.by_name(edges)))
        })
    }
}
