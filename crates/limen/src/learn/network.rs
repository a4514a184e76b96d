//! `limen learn`, on a network.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use limen_capture::Capture;
use limen_datapath::Topology;
use limen_error::Error;
use limen_network::learn::{self, Base, Profile, RateMethod, Recording, Scope, Statistic, Trial, Widening};
use limen_network::{Mac, Site, replay};
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Format, Options, note_added};
use crate::destination::Destination;
use crate::input::{self, SiteOptions};
use crate::output::{Output, counted, listed, note, print_error, table, warn};
use crate::{Answer, Outcome};

#[derive(clap::Args)]
#[command(next_help_heading = "For a network")]
pub struct NetworkOptions {
    /// Watch this interface, or this bridge's ports, in place of a capture; can be repeated
    #[arg(long, short, value_name = "IF", requires = "duration")]
    interface: Vec<String>,
    /// For how long, as in 90s, 10m or 2h; Ctrl-C ends it sooner, and keeps what was seen
    #[arg(long = "for", visible_alias = "duration", value_name = "TIME", requires = "interface", value_parser = duration)]
    duration: Option<Duration>,
    /// A device to learn; by default the busiest, or with -o DIRECTORY all; can be repeated
    #[arg(long, short, value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// The URL at which the file will be published
    #[arg(long, conflicts_with = "update")]
    url: Option<limen_trust::Url>,
    /// Write RFC 8520 with no extension, for other managers, and say what that loses
    #[arg(long, conflicts_with = "update")]
    plain: bool,
    /// Limit what the device sends to its busiest minute, or to its average over the minutes in which it sends
    #[arg(long, value_enum, conflicts_with = "update")]
    rates: Option<Rates>,
    /// What a rate is measured over; a category is all the devices that are learned together
    #[arg(long, value_enum, default_value = "entry", requires = "rates")]
    per: Per,
    /// Raise each rate by so many per cent
    #[arg(long, value_name = "PERCENT", default_value = "0", requires = "rates", value_parser = percent)]
    headroom: u32,
    #[command(flatten)]
    site: SiteOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rates {
    Peaks,
    Averages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Per {
    Entry,
    Device,
    Category,
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    text.trim().parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}

fn percent(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|&percent| percent <= 100_000)
        .ok_or("give a whole number up to 100000")
}

impl NetworkOptions {
    pub fn is_given(&self) -> bool {
        !self.interface.is_empty()
            || !self.device.is_empty()
            || self.url.is_some()
            || self.rates.is_some()
            || self.plain
            || self.site.is_given()
    }
}

pub fn run(mut captures: Vec<Capture>, common: &Options, out: &mut Output) -> Outcome {
    let (options, path) = (&common.network, common.output.as_deref());
    let directory = path.filter(|path| path.is_dir() || path.to_string_lossy().ends_with('/'));
    let is_named_mud = path
        .and_then(Path::extension)
        .is_some_and(|end| ["json", "mud"].iter().any(|mud| end.eq_ignore_ascii_case(mud)));
    let is_mud =
        common.format.map_or(is_named_mud || directory.is_some() || options.plain, |format| format == Format::Mud);
    if options.plain && !is_mud {
        return Err(Error::input("--plain is for a MUD file").remedy("leave out --format"));
    } else if common.update.is_some() && directory.is_some() {
        return Err(Error::input("--update is for one device's policy").remedy("give -o a file, or leave it out"));
    }
    let base =
        common.update.as_deref().map(input::load).transpose()?.map(input::warned).map_or_else(Base::empty, Base::new);
    // The output is checked first, since recording may take long.
    if let Some(directory) = directory {
        let made = if directory.is_dir() {
            tempfile::tempfile_in(directory).map(drop)
        } else {
            std::fs::create_dir(directory)
        };
        made.map_err(|error| Error::input(format!("cannot write into {}: {error}", directory.display())))?;
    } else {
        common.destination(&common.capture)?;
    }
    let all = if base.is_empty() { ", or give -o DIRECTORY/" } else { "" };
    let several = || Error::input(format!("there are several devices: choose one with --device{all}"));
    let mut site = options.site.site()?;
    if options.device.len() > 1 && directory.is_none() {
        return Err(several());
    } else if let Some(duration) = options.duration {
        site = Topology::read()?.discover_site(&options.interface, site)?;
        captures.push(record(options, duration)?);
    }
    let recordings = recordings(&captures, &options.device, directory.is_some(), &site)?;
    if recordings.len() > 1 && directory.is_none() {
        return Err(several());
    }
    let widening = if common.exact { Widening::Exact } else { Widening::OnEvidence };
    let mut profiles: Vec<_> =
        recordings.into_iter().map(|(mac, own)| Profile::learn(mac, own, &base, widening)).collect::<Result<_, _>>()?;
    let choice = options.rates.map(|rates| RateMethod {
        statistic: match rates {
            Rates::Peaks => Statistic::Peaks,
            Rates::Averages => Statistic::Averages,
        },
        scope: match options.per {
            Per::Entry => Scope::Entry,
            Per::Device => Scope::Device,
            Per::Category => Scope::Category,
        },
        headroom: options.headroom,
    });
    let trials = choice.map(|choice| learn::add_rates(&mut profiles, choice)).transpose()?.unwrap_or_default();
    print_trials(&trials);

    // All are made first, so that a fault in one replaces no file.
    let url = options.url.as_ref().map(ToString::to_string);
    let mut results = Vec::new();
    for profile in &profiles {
        let (text, losses) = match is_mud && base.is_empty() {
            true if options.plain => profile.plain_mud(url.as_deref(), choice.is_some()),
            true => (profile.mud(url.as_deref()), Vec::new()),
            false => (profile.text(url.as_deref())?, Vec::new()),
        };
        let name =
            format!("{}.{}", profile.device.to_string().replace(':', "-"), if is_mud { "json" } else { "limen" });
        let destination = match directory {
            Some(directory) => Some(Destination::new(&directory.join(name), &common.capture)?),
            None => common.destination(&common.capture)?,
        };
        results.push((profile, text, losses, destination));
    }
    for (profile, text, losses, destination) in results {
        let is_same = !base.is_empty() && profile.draft.is_empty();
        if let Some(file) = &destination {
            common.save(file, &text, is_same)?;
        }
        let file = destination.as_ref().map(Destination::path);
        match &file {
            _ if out.json && (file.is_some() || !is_mud || choice.is_some()) => {
                let mut settled = json!(profile.settling);
                settled["verdict"] = json!(profile.settling.verdict());
                let file = file.map(|file| file.display().to_string());
                out.value(&json!({
                    "policy": "network", "device": profile.device, "file": file, "text": text, "held_out": trials,
                    "settling": settled, "losses": losses,
                }))?
            }
            Some(file) if base.is_empty() => note(&format!("{} is in {}", profile.device, file.display())),
            Some(_) => {}
            None => out.lines(text.lines())?,
        }
        report(profile, &base, &losses);
    }
    Ok(Answer::Done)
}

/// Says what was left out and what was added, and ends with how settled the device is.
fn report(profile: &Profile<'_>, base: &Base, losses: &[String]) {
    for left_out in &profile.draft.notes {
        note(&format!("{}: {left_out}", profile.device));
    }
    for warning in &profile.warnings {
        warn(warning);
    }
    for loss in losses {
        warn(&format!("in plain RFC 8520, {loss}"));
    }
    if !base.is_empty() {
        let rules = profile.draft.allowances().map(|allowance| format!("`{}`", allowance.name));
        let lookups = profile.draft.queries.iter().map(|name| format!("the lookup of {name}"));
        let routes = profile.draft.routes.iter().map(|prefix| format!("routing for {prefix}"));
        note_added(rules.chain(lookups).chain(routes).collect());
    }
    let verdict = format!("{} {}", profile.device, profile.settling);
    if profile.settling.too_varied.is_some() { warn(&verdict) } else { note(&verdict) }
}

fn record(options: &NetworkOptions, duration: Duration) -> Result<Capture, Error> {
    let file = tempfile::NamedTempFile::new()
        .map_err(|error| Error::machine(format!("cannot make a temporary file: {error}")))?;
    // The file is unlinked at once, so an interruption leaves no traffic lying about.
    let (mut capture, file) = (Capture::open(file.path())?, file.into_file());
    capture.name = format!("the traffic on {}", listed(&options.interface));
    let ports: Vec<_> = Topology::read()?.ports(&options.interface)?.iter().map(|port| port.index).collect();
    // A second signal does not end the process either: `timeout` and `sudo` can deliver one twice.
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_stopped.clone())
            .map_err(|error| Error::machine(format!("cannot handle signals: {error}")))?;
    }
    let notice = format!(
        "watching {} for {}, or until Ctrl-C; restart the devices, so that their lookups are seen",
        listed(&options.interface),
        humantime::format_duration(duration)
    );
    limen_datapath::record(&ports, &options.device, duration, &is_stopped, BufWriter::new(file), || note(&notice))?;
    Ok(capture)
}

fn recordings<'a>(
    captures: &'a [Capture],
    chosen: &[Mac],
    all: bool,
    site: &Site,
) -> Result<BTreeMap<Mac, Vec<Recording<'a>>>, Error> {
    let mut recordings: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for capture in captures {
        if let Some(end) = capture.read(&|_| (), |_| Ok::<_, Error>(()))? {
            warn(&end.message(&capture.name));
        }
        let devices = if chosen.is_empty() && all { replay::devices(capture)? } else { chosen.to_vec() };
        // `None` stands for the busiest device.
        let devices = if devices.is_empty() { vec![None] } else { devices.into_iter().map(Some).collect() };
        for device in devices {
            let inferred = replay::infer(capture, device, site.clone(), &|_| ())?;
            if inferred.is_in_capture {
                for assumption in &inferred.assumptions {
                    note(assumption);
                }
                recordings.entry(inferred.device).or_default().push((capture, inferred));
            }
        }
    }
    match chosen.iter().find(|mac| !recordings.contains_key(mac)) {
        Some(mac) => {
            Err(Error::input(format!("{mac} is not in {}", listed(captures.iter().map(|capture| &capture.name)))))
        }
        None => Ok(recordings),
    }
}

fn print_trials(trials: &[Trial]) {
    let Some(first) = trials.first() else { return };
    note(&format!(
        "learned from the first three quarters of the time, each choice would drop this of the {} ({}) sent in the last:",
        counted(first.packets, "packet"),
        counted(first.bytes, "byte")
    ));
    let share = |part: u64, whole: u64| format!("{part} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64);
    let row = |trial: &Trial| {
        let [rates, per] = [format!("{:?}", trial.choice.statistic), format!("{:?}", trial.choice.scope)]
            .map(|name| name.to_lowercase());
        [rates, per, share(trial.dropped_packets, trial.packets), share(trial.dropped_bytes, trial.bytes)]
    };
    let rows: Vec<_> = trials.iter().map(row).collect();
    for line in table("  ", ["--rates", "--per", "packets", "bytes"], &rows) {
        print_error(&line);
    }
}
