//! Drives the modules from inside a guest, where this test program is run again as the command `drive`.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::{env, process};

use limen_peripherals::Rules;
use limen_peripherals::kernel::{Dropped, Exemption, Filter, Layer, Module, Reason, Tally};
use limen_policy::{Cause, Source};
use serde_json::{Value, json};

use crate::harness::Run;
use crate::rig::Guest;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

impl Guest {
    /// Runs `drive`, which it leaves on the path.
    #[track_caller]
    pub fn drive(&self, arguments: &str) -> Run {
        let program = env::current_exe().unwrap();
        let arguments_of_tests = "--exact driver::drive --ignored --nocapture";
        self.command("drive", &format!("DRIVE=$* exec {} {arguments_of_tests} 3>&1 >/dev/null", program.display()));
        self.sh(&format!("drive {arguments}"))
    }

    /// Each layer is a policy's path, then `,monitor` or `,FILTER` any number of times. None lifts them all.
    #[track_caller]
    pub fn install(&self, layers: &str) {
        self.drive(&format!("install {layers}")).exits(0);
    }

    /// Writes a policy that allows by default, and gives its path.
    pub fn policy(&self, name: &str, rules: &str) -> String {
        self.files.write(&format!("{name}.limen"), format!("policy peripherals\ndefault allow\n{rules}\n"))
    }

    pub fn status(&self) -> Value {
        self.drive("status").exits(0).json()
    }

    /// Gathers drops in a file, a line for each.
    pub fn watch(&self, file: &str, options: &str) {
        self.ok(&format!(": >{file}; drive watch {options} >{file} &"));
        self.until(&format!("grep -q watching {file}"));
    }
}

struct Owned {
    name: String,
    rules: Rules,
    monitor: bool,
    filters: Vec<Filter>,
}

impl Owned {
    fn read(argument: &str) -> Outcome<Self> {
        let parts: Vec<_> = argument.split(',').map(Path::new).collect();
        let filters = parts[1..]
            .iter()
            .filter(|&&part| part != "monitor")
            .map(|part| Filter::read(part).map_err(limen_error::Error::from));
        Ok(Self {
            name: parts[0].file_stem().unwrap().display().to_string(),
            rules: limen_peripherals::read(&Arc::new(Source::read(parts[0])?))?,
            monitor: parts.contains(&Path::new("monitor")),
            filters: filters.collect::<Result<_, _>>()?,
        })
    }

    fn layer(&self) -> Layer<'_> {
        let Self { name, rules, monitor, filters } = self;
        Layer { name, rules, monitor: *monitor, filters, note: rules.source.text.as_bytes() }
    }
}

fn install(stack: &[Owned]) -> Outcome {
    let layers: Vec<_> = stack.iter().map(Owned::layer).collect();
    Ok(Module::load(layers.iter().fold(0, |kinds, layer| kinds | layer.kinds()))?.install(&layers)?)
}

fn status(module: &Module) -> Outcome<Value> {
    let installed = module.installed()?;
    let tallies = |tallies: &[Tally]| -> Value {
        let tally = |tally: &Tally| json!({ "packets": tally.events, "bytes": tally.bytes, "dropped": tally.dropped });
        tallies.iter().map(tally).collect()
    };
    let layers = installed.layers.iter().map(|layer| {
        let filters = layer.filters.iter().map(|filter| filter.name.as_str());
        json!({
            "name": layer.name, "note": String::from_utf8_lossy(&layer.note), "monitor": layer.monitor,
            "rules": tallies(&layer.tallies), "filters": filters.collect::<Value>(),
            "filtered": tallies(&layer.filter_tallies), "unjudged": layer.unjudged,
        })
    });
    let hooks = installed.hooks.iter().map(|hook| (hook.function.as_str(), hook.is_armed));
    Ok(json!({ "layers": layers.collect::<Value>(), "hooks": hooks.collect::<Value>() }))
}

/// What a capture also knows of a dropped transfer.
fn frame(dropped: &Dropped) -> Value {
    let (Reason::Policy(Cause::Rule(rule)) | Reason::OverLimit(rule)) = dropped.reason else { return Value::Null };
    let flow = dropped.usb.map(|usb| json!([usb.bus, usb.address, dropped.from_device]));
    json!({ "layer": dropped.layer, "flow": flow, "rule": rule, "payload": dropped.payload, "lost": dropped.lost })
}

fn run(arguments: &[&str]) -> Outcome {
    let mut out = File::options().append(true).open("/dev/fd/3")?;
    let read = |layers: &[&str]| layers.iter().map(|layer| Owned::read(layer)).collect::<Outcome<Vec<_>>>();
    let module = || Module::open()?.ok_or_else(|| Box::<dyn std::error::Error>::from("not loaded"));
    match arguments {
        ["install", layers @ ..] => install(&read(layers)?),
        ["swap", times, policies @ ..] => read(policies)?.chunks(1).cycle().take(times.parse()?).try_for_each(install),
        ["status"] => Ok(writeln!(out, "{}", status(&module()?)?)?),
        ["lock", is_locked] => Ok(module()?.set_locked(is_locked.parse()?)?),
        ["exempt"] => Ok(module()?.exempt(&[])?),
        ["exempt", layer, bus, address] => {
            Ok(module()?.exempt(&[Exemption { layer: (*layer).into(), address: (bus.parse()?, address.parse()?) }])?)
        }
        ["watch", "frames"] => {
            let mut drops = module()?.drops(true)?;
            writeln!(out, "watching")?;
            drops.try_for_each(|dropped| Ok(out.write_all(format!("{}\n", frame(&dropped?)).as_bytes())?))
        }
        ["watch", options @ ..] => {
            let mut drops = module()?.drops(options == ["payload"])?;
            writeln!(out, "watching")?;
            drops.try_for_each(|dropped| Ok(out.write_all(format!("{:?}\n", dropped?).as_bytes())?))
        }
        _ => Err("no such command".into()),
    }
}

/// Does not return if this program was started as `drive`.
#[allow(clippy::print_stderr, reason = "it is a command")]
pub fn serve() {
    let Ok(arguments) = env::var("DRIVE") else { return };
    let outcome = run(&arguments.split_whitespace().collect::<Vec<_>>());
    process::exit(outcome.inspect_err(|error| eprintln!("{error}")).is_err().into());
}

#[test]
#[ignore = "it is a program for guests, not a test"]
fn drive() {
    serve();
}
