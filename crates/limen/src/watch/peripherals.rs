//! The kernel's drops and the daemon's refusals, as they happen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use limen_error::Error;
use limen_gate::{Applied, Notice, Request};
use limen_lsm::{Drops, Layer};
use limen_peripherals::Rules;
use limen_peripherals::kernel::{Dropped, Module, Reason};
use limen_policy::Cause;
use serde_json::json;

use super::{Event, MAX_EVENTS_PER_POLL, time_of_day};
use crate::daemon;

const REFRESH: Duration = Duration::from_secs(1);
const BPF_POLL: Duration = Duration::from_millis(200);

/// Subscribes to the drops of peripherals. Returns `None` if there is no module, BPF program or daemon to watch.
pub fn watch(with_payload: bool) -> Result<Option<Receiver<Event>>, Error> {
    let (config, (sender, receiver)) = (daemon::config()?, sync_channel(MAX_EVENTS_PER_POLL));
    let open = move || Module::open()?.map(|module| module.drops(with_payload)).transpose();
    let (drops, notices) = (open()?, limen_daemon::events(config).ok());
    if drops.is_none() && notices.is_none() && Layer::all().is_empty() {
        return Ok(None);
    }
    if let Some(notices) = notices {
        let sender = sender.clone();
        thread::spawn(move || {
            for notice in notices.filter_map(Notice::from_event) {
                if sender.send(describe_refusal(&notice)).is_err() {
                    return;
                }
            }
        });
    }
    let bpf_sender = sender.clone();
    thread::spawn(move || poll_bpf(&bpf_sender));
    let (mut policies, mut read_at) = (stored()?, Instant::now());
    // A later policy may bring the module.
    let once_loaded = move || loop {
        thread::sleep(REFRESH);
        if let Ok(Some(drops)) = open() {
            break drops;
        }
    };
    thread::spawn(move || {
        for dropped in drops.unwrap_or_else(once_loaded).map_while(Result::ok) {
            if read_at.elapsed() > REFRESH {
                policies = stored().unwrap_or_default();
                read_at = Instant::now();
            }
            if sender.send(describe_drop(&dropped, policies.get(&dropped.layer))).is_err() {
                return;
            }
        }
    });
    Ok(Some(receiver))
}

/// Ends when nobody listens. Drops from before the first round are not news.
fn poll_bpf(sender: &SyncSender<Event>) -> Option<()> {
    let (mut reader, started) = (Drops::default(), SystemTime::now());
    let (mut layers, mut policies) = (BTreeSet::new(), Vec::new());
    loop {
        let now = Layer::all();
        if now != layers {
            let stored: Vec<Applied> = daemon::ask(Request::Policies).unwrap_or_default();
            policies = stored
                .into_iter()
                .filter_map(|policy| Some((policy.digest(), policy.rules().ok()?, policy.name)))
                .collect();
            layers = now;
        }
        for layer in &layers {
            let Some((_, rules, name)) = policies.iter().find(|(digest, ..)| digest == layer.digest()) else {
                continue;
            };
            for dropped in reader.take(layer, rules, name).iter().filter(|dropped| dropped.time >= started) {
                sender.send(describe_drop(dropped, Some(rules))).ok()?;
            }
        }
        thread::sleep(BPF_POLL);
    }
}

/// The stored policies by name, to put names to the module's drops.
fn stored() -> Result<BTreeMap<String, Rules>, Error> {
    let policies: Vec<Applied> = daemon::ask(Request::Policies)?;
    Ok(policies.iter().filter_map(|policy| Some((policy.name.clone(), policy.rules().ok()?))).collect())
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

fn line(time: f64, device: &str, monitor: bool, what: &str, why: &str) -> String {
    format!("{} {device} {} {what}: {why}", time_of_day(time), if monitor { "would drop" } else { "drop" })
}

fn describe_refusal(notice: &Notice) -> Event {
    let (time, event) = (seconds(SystemTime::now()), &notice.event);
    let device = notice.instance.split('@').next().unwrap_or_default();
    let what = format!(
        "{event} {}{} {}",
        notice.interface.map(|number| format!("{number} of ")).unwrap_or_default(),
        notice.id,
        notice.name
    );
    let value = json!({
        "time": time, "device": device, "event": event, "id": notice.id, "name": notice.name, "interface": notice.interface,
        "policy": notice.policy, "rule": notice.rule, "reason": if notice.rule.is_some() { "rule" } else { "default" }, "monitor": notice.monitor,
    });
    let why = notice.rule.as_deref().unwrap_or("the default");
    Event { json: value, line: line(time, device, notice.monitor, what.trim_end(), why) }
}

fn describe_drop(dropped: &Dropped, rules: Option<&Rules>) -> Event {
    let (reason, rule) = match dropped.reason {
        Reason::Policy(Cause::Rule(rule)) => ("rule", Some(rule)),
        Reason::Policy(Cause::Unreadable(rule)) => ("unreadable", Some(rule)),
        Reason::Policy(Cause::Default) => ("default", None),
        Reason::OverLimit(rule) => ("limit", Some(rule)),
        Reason::Filter(_) => ("filter", None),
        Reason::NoMemory => ("no-memory", None),
    };
    let rule = rules.and_then(|rules| Some(rules.policy.rules.get(rule?)?.label(&rules.source)));
    let hex =
        |bytes: &[u8], between: &str| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(between);
    let id = dropped
        .usb
        .map(|usb| format!("{:04x}:{:04x}", usb.vendor, usb.product))
        .or(dropped.peer.map(|peer| hex(&peer, ":")));
    let (time, payload) = (seconds(dropped.time), (!dropped.payload.is_empty()).then(|| hex(&dropped.payload, "")));
    let process = dropped.process.as_ref();
    let what = [
        Some(format!("{} {}", dropped.kind.name(), if dropped.from_device { "from" } else { "to" })),
        id.clone().or(Some("it".into())),
        process.map(|process| format!("by {} ({})", process.comm, process.pid)),
        payload.clone(),
    ];
    let mut why = match &rule {
        Some(rule) if reason == "rule" => rule.clone(),
        Some(rule) => format!("{rule} ({reason})"),
        None => reason.into(),
    };
    if dropped.lost > 0 {
        why += &format!(" (after {} unreported)", dropped.lost);
    }
    let value = json!({
        "time": time, "device": dropped.device, "event": dropped.kind.name(), "id": id, "from_device": dropped.from_device,
        "policy": dropped.layer, "rule": rule, "reason": reason, "monitor": dropped.monitor, "length": dropped.length, "payload": payload,
        "process": process.map(|process| json!({ "pid": process.pid, "uid": process.uid, "comm": process.comm })), "unreported": dropped.lost,
    });
    let what = what.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Event { json: value, line: line(time, &dropped.device, dropped.monitor, &what, &why) }
}
