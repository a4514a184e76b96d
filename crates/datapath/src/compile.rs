//! From a device's policies to what a back end installs. It needs no kernel, so a worker without root can do it.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_error::{Error, Result};
use limen_network::address::to_ip;
use limen_network::layout::Cell;
use limen_network::names::is_pattern;
use limen_network::netfilter::{Peer, Ruleset, Tool};
use limen_network::tables::{self, CompileCache, Names};
use limen_network::{Confinement, Layer, Mac, RuleCount, advice};
use limen_policy::{LoadedPolicy, Refusal, Source};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::backend::{BackendKind, Identity};
use crate::desired::{LayerSpec, Stack};
use crate::digest::Digest;
use crate::status::PolicyStatus;

/// How many of a policy's names are looked up when it comes into force.
const MAX_LOOKED_UP_NAMES: usize = 256;

/// What the result depends on besides the policies.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub enum Variant {
    /// The numbers of the names in the device's present tables, and those numbers that its bindings hold.
    Tables {
        names: Names,
        bound: BTreeSet<u16>,
    },
    Rules {
        backend: BackendKind,
        mac: Mac,
        burst: Option<u32>,
    },
}

impl Variant {
    /// For a device that has no tables yet.
    pub fn fresh() -> Self {
        Self::Tables { names: Names::default(), bound: BTreeSet::new() }
    }
}

/// A policy as Limen prints it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PolicyText {
    pub text: Arc<str>,
    /// The same, if this process has read it already. A refusal then names the line of the original file.
    #[serde(skip)]
    pub loaded: Option<Arc<LoadedPolicy>>,
}

impl<T: Into<Arc<str>>> From<T> for PolicyText {
    fn from(text: T) -> Self {
        Self { text: text.into(), loaded: None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The result is handed back under this.
    pub key: Digest,
    /// As in [`Device::origin`](crate::Device::origin).
    pub origin: Option<String>,
    pub stack: Arc<Stack>,
    /// The reconciler leaves these for its caller to fill in.
    pub texts: BTreeMap<Digest, PolicyText>,
    pub(crate) variant: Variant,
    pub(crate) peers: Peers,
}

/// The devices that have a MUD URL, which netfilter's rules about manufacturers must list.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Peers {
    pub list: Arc<Vec<Peer>>,
    pub digest: Digest,
}

#[derive(Serialize, Deserialize)]
pub struct Compiled {
    pub(crate) identity: Identity,
    pub(crate) output: Output,
    /// Some of its names, if it has any that the device's last policies lacked.
    pub(crate) new_names: Vec<String>,
    /// The servers at which to look those up.
    pub(crate) resolvers: Vec<IpAddr>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Output {
    Tables(Tables),
    Rules(Rules),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Tables {
    #[serde(serialize_with = "encode_cells", deserialize_with = "decode_cells")]
    pub cells: Vec<Cell>,
    pub names: Names,
    pub binding_pages: usize,
    /// A server whose answers bind names, if there is one.
    pub resolver: Option<IpAddr>,
    pub labels: Vec<Labels>,
}

/// What reports call a policy and its effective rules.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Labels {
    pub name: String,
    pub file: String,
    pub monitor: bool,
    pub rules: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rules {
    pub ruleset: Ruleset,
    /// The ranges of addresses whose DNS answers count.
    pub trusted_resolvers: Vec<(u128, u128)>,
    /// With nothing counted yet.
    pub policies: Vec<PolicyStatus>,
}

impl Compiled {
    /// Roughly, in bytes.
    pub(crate) fn size(&self) -> usize {
        const BYTES_FOR_A_LABEL: usize = 64;
        match &self.output {
            Output::Tables(tables) => {
                let labels: usize = tables.labels.iter().map(|labels| labels.rules.len()).sum();
                size_of_val(&tables.cells[..]) + BYTES_FOR_A_LABEL * (labels + tables.names.0.len())
            }
            Output::Rules(rules) => 2 * rules.ruleset.text.len(),
        }
    }
}

/// It keeps what one job can hand on to the next.
#[derive(Default)]
pub struct Compiler(CompileCache);

impl Compiler {
    pub fn run(&mut self, job: &Job) -> Result<Compiled> {
        let layers = job.stack.layers.iter().map(|spec| read(spec, &job.texts)).collect::<Result<_>>()?;
        let confinement = Confinement::new(layers)?;
        let mut identity = Identity { stack: job.stack.digest, files: job.stack.files(), burst: None, peers: None };
        let mut has_new_names = true;
        let output = match &job.variant {
            Variant::Tables { names, bound } => {
                has_new_names = confinement.names.iter().any(|name| names.number(name).is_none());
                Output::Tables(self.tables(&confinement, names.renewed(&confinement, bound))?)
            }
            Variant::Rules { backend, mac, burst } => {
                let tool = backend.tool().ok_or_else(|| Error::machine("BPF has no rules in text"))?;
                let reads_peers = confinement.layers.iter().any(|layer| {
                    advice::reads_peers(&layer.policy)
                        || *backend == BackendKind::Iptables && advice::reads_macs(&layer.policy)
                });
                identity.burst = *burst;
                identity.peers = reads_peers.then_some(job.peers.digest);
                Output::Rules(rules(tool, &confinement, *mac, &job.peers.list, *burst)?)
            }
        };
        let names = confinement.names.iter().filter(|name| !is_pattern(name));
        let names = names.take(if has_new_names { MAX_LOOKED_UP_NAMES } else { 0 });
        Ok(Compiled {
            identity,
            output,
            new_names: names.map(|name| String::from_utf8_lossy(name).into()).collect(),
            resolvers: confinement.layers[0].resolvers().to_vec(),
        })
    }

    pub(crate) fn tables(&mut self, confinement: &Confinement, names: Names) -> Result<Tables, Refusal> {
        let labels = confinement.layers.iter().zip(&confinement.effective).map(|(layer, effective)| Labels {
            name: layer.name.clone(),
            file: layer.source.name.clone(),
            monitor: layer.monitor,
            rules: effective.rules.iter().map(|rule| rule.name.clone().unwrap_or_default()).collect(),
        });
        Ok(Tables {
            cells: tables::compile(&mut self.0, confinement, &names)?,
            names,
            binding_pages: confinement.binding_pages(),
            resolver: confinement.resolvers.as_slice().first().map(|range| to_ip(range.0)),
            labels: labels.collect(),
        })
    }
}

fn rules(tool: Tool, confinement: &Confinement, mac: Mac, peers: &[Peer], burst: Option<u32>) -> Result<Rules> {
    let policies = confinement.layers.iter().zip(&confinement.effective).map(|(layer, effective)| PolicyStatus {
        name: layer.name.clone(),
        file: layer.source.name.clone(),
        monitor: layer.monitor,
        rules: RuleCount::blanks(effective),
        ..PolicyStatus::default()
    });
    Ok(Rules {
        ruleset: tool.ruleset(confinement, Some(mac), peers, burst)?,
        trusted_resolvers: confinement.resolvers.as_slice().to_vec(),
        policies: policies.collect(),
    })
}

fn read(spec: &LayerSpec, texts: &BTreeMap<Digest, PolicyText>) -> Result<Layer> {
    let find = |digest| texts.get(&digest).ok_or_else(|| Error::machine(format!("the text of {} is lost", spec.file)));
    let LoadedPolicy { source, mut policy, .. } = match &find(spec.text)?.loaded {
        Some(loaded) if spec.above.is_empty() && !spec.any_queries && loaded.source.name == spec.file => {
            LoadedPolicy::clone(loaded)
        }
        _ => {
            let text = spec.join(|digest| find(digest).map(|found| &found.text))?;
            limen_network::load(Arc::new(Source::stored(&spec.file, &text, &[])))?
        }
    };
    if let Some(url) = &spec.url {
        policy.settings.insert("url", url.clone());
    }
    Ok(Layer {
        name: spec.name.clone(),
        addresses: spec.addresses.clone(),
        monitor: spec.monitor,
        listed_queries: spec.listed_queries,
        ..Layer::new(source, policy, (*spec.site.site).clone())
    })
}

/// Refuses what a back end could not enforce, with the line of the layer's own file.
pub fn check(backend: BackendKind, layer: Layer) -> Result<(), Refusal> {
    const ANY_DEVICE: Mac = Mac(0x0200_0000_0000);
    let confinement = Confinement::new(vec![layer])?;
    match backend.tool() {
        Some(tool) => tool.ruleset(&confinement, Some(ANY_DEVICE), &[], None).map(drop),
        None => confinement.verify(),
    }
}

fn encode_cells<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&STANDARD.encode(bytemuck::cast_slice::<Cell, u8>(cells)))
}

fn decode_cells<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    let bytes = STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}
