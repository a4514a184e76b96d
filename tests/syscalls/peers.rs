//! The corpus's profiles, and what libseccomp and seccompiler make of them. Limen's readers play no part.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Seek};
use std::path::Path;

use libseccomp::{ScmpAction, ScmpArch, ScmpArgCompare, ScmpCompareOp, ScmpFilterContext, ScmpSyscall};
use limen_syscalls::{Abi, Call, Target};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::classic::{Program, RETURN};
use crate::harness::files_under;

/// One filter of one file, for one machine.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub text: String,
    pub target: Target,
    /// The filter, in OCI's terms or Firecracker's.
    pub filter: Value,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Mode {
    Linear = 1,
    Tree = 2,
}

pub fn cases(corpus: &Path) -> Vec<Case> {
    let mut cases = Vec::new();
    for path in files_under(corpus) {
        let (text, file) =
            (fs::read_to_string(&path).unwrap(), path.strip_prefix(corpus).unwrap().display().to_string());
        let filters: Vec<(Option<String>, Value)> = if file.ends_with(".yaml") {
            let documents =
                serde_yaml_ng::Deserializer::from_str(&text).map(|document| Value::deserialize(document).unwrap());
            documents
                .map(|mut resource| (resource["metadata"]["name"].as_str().map(String::from), resource["spec"].take()))
                .collect()
        } else if !file.ends_with(".json") {
            continue;
        } else if file.starts_with("firecracker") {
            let threads: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
            threads.into_iter().map(|(thread, filter)| (Some(thread), filter)).collect()
        } else {
            vec![(None, serde_json::from_str(&text).unwrap())]
        };
        for (name, filter) in filters {
            let mut target = Target::default();
            target.abis = vec![if file.contains("aarch64") { Abi::Aarch64 } else { Abi::X86_64 }];
            target.filter.clone_from(&name);
            target.harden = false;
            let name = name.map_or(file.clone(), |name| format!("{file} ({name})"));
            cases.push(Case { name, text: text.clone(), target, filter });
        }
    }
    cases
}

pub fn arch(abi: Abi) -> ScmpArch {
    format!("SCMP_ARCH_{}", abi.name().to_uppercase()).parse().unwrap()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn words(value: &Value) -> impl Iterator<Item = &str> {
    list(value).map(|word| word.as_str().unwrap())
}

/// A call, its action and its conditions, as a runtime hands them to libseccomp.
pub type Rule = (String, ScmpAction, Vec<ScmpArgCompare>);

pub struct Rules {
    pub abis: Vec<Abi>,
    pub default: ScmpAction,
    pub rules: Vec<Rule>,
}

impl Case {
    pub fn is_firecracker(&self) -> bool {
        self.filter.get("default_action").is_some()
    }

    pub fn rules(&self) -> Rules {
        if self.is_firecracker() { self.firecracker_rules() } else { self.oci_rules() }
    }

    fn oci_rules(&self) -> Rules {
        let (profile, host) = (&self.filter, self.target.abis[0]);
        let action = |name: &Value, errno: &Value| {
            ScmpAction::from_str(name.as_str().unwrap(), Some(errno.as_i64().unwrap_or(1) as i32)).unwrap()
        };
        let mapped = list(&profile["archMap"]).filter(|row| row["architecture"].as_str().unwrap().parse() == Ok(host));
        let listed = words(&profile["architectures"]).chain(mapped.flat_map(|row| words(&row["subArchitectures"])));
        let others = listed.filter_map(|name| name.parse().ok()).filter(|&abi| abi != host);
        let has = |capability: &str| self.target.capabilities.iter().any(|own| own == capability);
        let is_host = |name: &str| name.parse() == Ok(host);
        let mut rules = Vec::new();
        for entry in list(&profile["syscalls"]) {
            let (includes, excludes) = (&entry["includes"], &entry["excludes"]);
            let is_elsewhere = words(&includes["arches"]).count() > 0 && !words(&includes["arches"]).any(is_host);
            let is_excluded = words(&excludes["caps"]).any(has) || words(&excludes["arches"]).any(is_host);
            if is_elsewhere || is_excluded || !words(&includes["caps"]).all(has) {
                continue;
            }
            let comparisons: Vec<_> = list(&entry["args"]).map(oci_comparison).collect();
            let indexes: BTreeSet<_> = list(&entry["args"]).map(|argument| argument["index"].as_u64()).collect();
            let ways: Vec<_> = if indexes.len() < comparisons.len() {
                comparisons.chunks(1).collect()
            } else {
                vec![&comparisons[..]]
            };
            for name in words(&entry["names"]).chain(entry["name"].as_str()) {
                rules.extend(
                    ways.iter()
                        .map(|way| (name.to_owned(), action(&entry["action"], &entry["errnoRet"]), way.to_vec())),
                );
            }
        }
        let default = action(&profile["defaultAction"], &profile["defaultErrnoRet"]);
        Rules { abis: [host].into_iter().chain(others).collect(), default, rules }
    }

    fn firecracker_rules(&self) -> Rules {
        let action = |name: &Value| {
            ScmpAction::from_str(&format!("SCMP_ACT_{}", name.as_str().unwrap().to_uppercase()), None).unwrap()
        };
        let comparison = |argument: &Value| {
            let all = if argument["type"] == "dword" { u32::MAX.into() } else { u64::MAX };
            assert!(argument["op"] == "eq" || argument["op"]["masked_eq"].is_u64(), "the corpus has only these");
            let mask = argument["op"]["masked_eq"].as_u64().unwrap_or(all) & all;
            ScmpArgCompare::new(
                argument["index"].as_u64().unwrap() as u32,
                ScmpCompareOp::MaskedEqual(mask),
                argument["val"].as_u64().unwrap(),
            )
        };
        let rule = |entry: &Value| {
            (
                entry["syscall"].as_str().unwrap().to_owned(),
                action(&self.filter["filter_action"]),
                list(&entry["args"]).map(comparison).collect(),
            )
        };
        Rules {
            abis: self.target.abis.clone(),
            default: action(&self.filter["default_action"]),
            rules: list(&self.filter["filter"]).map(rule).collect(),
        }
    }

    /// For each rule with conditions, a call with the values that it names.
    pub fn calls_of_rules(&self) -> Vec<Call> {
        let entries = list(&self.filter["syscalls"]).chain(list(&self.filter["filter"]));
        let calls = |entry: &Value| {
            let mut registers = [0; 6];
            for argument in list(&entry["args"]) {
                let value =
                    if argument["op"] == "SCMP_CMP_MASKED_EQ" { &argument["valueTwo"] } else { &argument["value"] };
                registers[argument["index"].as_u64().unwrap() as usize] =
                    value.as_u64().or(argument["val"].as_u64()).unwrap_or(0);
            }
            let names = words(&entry["names"]).chain(entry["name"].as_str()).chain(entry["syscall"].as_str());
            names.filter_map(|name| Call::named(self.target.abis[0], name, registers)).collect::<Vec<_>>()
        };
        entries.flat_map(calls).filter(|call| call.arguments != [0; 6]).collect()
    }

    /// seccompiler reads only Firecracker's format, in its own dialect.
    pub fn for_seccompiler(&self) -> Option<String> {
        let filter = self.filter.get("filter")?;
        let dialect = json!({ "mismatch_action": self.filter["default_action"], "match_action": self.filter["filter_action"], "filter": filter });
        Some(json!({ "only": dialect }).to_string())
    }
}

fn oci_comparison(argument: &Value) -> ScmpArgCompare {
    let [index, value, second] = ["index", "value", "valueTwo"].map(|key| argument[key].as_u64().unwrap_or(0));
    match argument["op"].as_str().unwrap() {
        "SCMP_CMP_MASKED_EQ" => ScmpArgCompare::new(index as u32, ScmpCompareOp::MaskedEqual(value), second),
        operator => ScmpArgCompare::new(index as u32, operator.parse().unwrap(), value),
    }
}

pub fn libseccomp_knows(name: &str) -> bool {
    ScmpSyscall::from_name(name).is_ok()
}

impl Rules {
    pub fn libseccomp(&self, mode: Mode) -> Program {
        let mut context = ScmpFilterContext::new(self.default).unwrap();
        for &abi in &self.abis {
            context.add_arch(arch(abi)).unwrap();
        }
        if !self.abis.contains(&Abi::native().unwrap()) {
            context.remove_arch(ScmpArch::Native).unwrap();
        }
        // A tree needs a rule.
        if self.rules.iter().any(|rule| rule.1 != self.default) {
            context.set_ctl_optimize(mode as u32).unwrap();
        }
        // libseccomp refuses an errno past this, so it stands in for the one such that the corpus has.
        const LARGEST: i32 = 4094;
        let mut large = LARGEST;
        for (name, action, comparisons) in self.rules.iter().filter(|rule| rule.1 != self.default) {
            let mut action = *action;
            if let ScmpAction::Errno(errno @ LARGEST..) = &mut action {
                large = std::mem::replace(errno, LARGEST);
            }
            if let Ok(call) = ScmpSyscall::from_name(name) {
                context
                    .add_rule_conditional(action, call, comparisons)
                    .unwrap_or_else(|error| panic!("{name}: {error}"));
            }
        }
        let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
        context.export_bpf(&file).unwrap();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        let mut program = Program::from_bytes(&bytes);
        let stand_ins = program.0.iter_mut().filter(|found| **found == (RETURN, 0, 0, 0x5_0000 | LARGEST as u32));
        stand_ins.for_each(|found| found.3 = 0x5_0000 | large as u32);
        program
    }
}

pub fn seccompiler(dialect: &str, abi: Abi) -> Program {
    let filters = seccompiler::compile_from_json(dialect.as_bytes(), abi.name().try_into().unwrap()).unwrap();
    Program(
        filters["only"]
            .iter()
            .map(|instruction| (instruction.code, instruction.jt, instruction.jf, instruction.k))
            .collect(),
    )
}
