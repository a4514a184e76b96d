//! `limen test`, on peripherals.

use std::collections::{BTreeMap, HashMap};

use limen_error::Error;
use limen_peripherals::Rules;
use limen_peripherals::replay::{DeviceReport, Input, Outcome as Verdict, Replay, Report, RuleCount};

use super::{Options, progress};
use crate::output::{Output, counted, listed, to_json, warn};
use crate::{Answer, Outcome};

/// The dropped frames that the summary lists.
const LISTED_DROPS: usize = 20;

pub fn run(rules: &Rules, options: &Options, out: &mut Output) -> Outcome {
    // It is compiled even without --kernel, since a policy that could not be enforced is not worth testing.
    let program = rules.compile()?;
    let (input, mut replay) = (Input::open(&options.capture)?, Replay::new(rules, &options.assume)?);
    if options.kernel {
        replay.in_kernel(&program)?;
    }
    let bar = progress(if let Input::Capture(capture) = &input { capture.size() } else { 0 }, "replaying");
    // Most lines differ only in their number.
    let (mut lines, mut drops) = (HashMap::new(), Vec::new());
    let report = replay.run(&input, &|read| bar.set_position(read), |frame, judgement| {
        if drops.len() <= LISTED_DROPS && judgement.is_some_and(|judgement| judgement.drops()) {
            drops.push(frame);
        }
        if !out.json {
            return Ok(());
        }
        let key = judgement.map(|judgement| (judgement.kind as u8, judgement.cause, judgement.is_over_limit));
        let line = lines.entry(key).or_insert_with(|| to_json(&Verdict::new(&rules.policy, &rules.source, judgement)));
        out.json_text(format_args!("{{\"frame\":{frame},{}", &line[1..]))
    })?;
    drop(bar);

    warn_of_gaps(&report);
    if out.json {
        out.value(&BTreeMap::from([("summary", report)]))?;
    } else if let Input::Devices(_) = input {
        for device in &report.devices {
            print_device(device, out)?;
        }
    } else {
        print(&report, &drops, out)?;
    }
    Ok(Answer::Done)
}

fn warn_of_gaps(report: &Report) {
    if let Some(message) = &report.truncated {
        warn(message);
    }
    let mut by_field: BTreeMap<_, (Vec<_>, u64)> = BTreeMap::new();
    for unknown in &report.unknown {
        let (rules, events) = by_field.entry(unknown.field).or_default();
        rules.push(format!("`{}`", unknown.rule));
        *events += unknown.events;
    }
    for (field, (rules, events)) in by_field {
        let more = if rules.len() > 3 { format!(" and {} more", rules.len() - 3) } else { String::new() };
        let (rules, events) = (listed(rules.iter().take(3)), counted(events, "event"));
        warn(&format!(
            "this capture cannot give `{field}` for {events}, where {rules}{more} needed it; it counted as absent (see --assume)"
        ));
    }
    if report.cut_short > 0 {
        warn(&format!(
            "the capture cut short the payload of {} that rules read: use a longer snap length",
            counted(report.cut_short, "event")
        ));
    }
    if report.frames > 0 && report.skipped == report.frames {
        warn("nothing here is an event of a kind that the policy covers");
    }
}

fn print(report: &Report, drops: &[u64], out: &mut Output) -> Result<(), Error> {
    let Report { allowed, dropped, skipped, .. } = report;
    out.line(format!("{}: {allowed} allowed, {dropped} dropped, {skipped} skipped", counted(report.frames, "frame")))?;
    if !drops.is_empty() {
        let more = if drops.len() > LISTED_DROPS { ", …" } else { "" };
        out.line(format!("dropped: {}{more}", listed(drops.iter().take(LISTED_DROPS))))?;
    }
    let row = |rule: &RuleCount| {
        let [events, bytes, dropped] = [rule.packets, rule.bytes, rule.dropped].map(|count| count.to_string());
        [rule.rule.clone().unwrap_or_else(|| "(default)".into()), rule.action.into(), events, bytes, dropped]
    };
    let rows: Vec<_> = report.rules.iter().filter(|rule| rule.packets > 0).map(row).collect();
    if !rows.is_empty() {
        out.line("")?;
        out.table("", ["rule", "action", "events", "bytes", "dropped"], &rows)?;
    }
    if !report.devices.is_empty() {
        out.line("")?;
    }
    for device in &report.devices {
        print_device(device, out)?;
    }
    Ok(())
}

pub fn print_device(device: &DeviceReport, out: &mut Output) -> Result<(), Error> {
    let describe = |verdict: &Verdict| match (verdict.verdict, verdict.rule.as_deref().unwrap_or("the default")) {
        ("skip", _) => String::new(),
        (word, rule) if verdict.reason == Some("unreadable") => format!(": {word} ({rule} needs what cannot be read)"),
        (word, rule) => format!(": {word} ({rule})"),
    };
    let words = [device.at.as_deref(), device.id.as_deref().or(Some("(not enumerated here)")), Some(&device.name)];
    out.line(
        words.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned() + &describe(&device.verdict),
    )?;
    if let Some(fault) = &device.malformed {
        out.line(format!("  malformed: {fault}"))?;
    }
    for interface in device.interfaces.iter().filter(|interface| interface.verdict.verdict != "skip") {
        out.line(format!("  interface {}, {}{}", interface.number, interface.class, describe(&interface.verdict)))?;
    }
    Ok(())
}
