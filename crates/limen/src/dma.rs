//! `limen dma protect`, `release` and `status`.

use limen_dma::module::{self, Candidate, Settings, Status};
use limen_error::Error;
use limen_peripherals::kernel::modprobe;
use serde_json::json;

use crate::boundaries::{Run, StatusPart};
use crate::output::{Output, counted};
use crate::{Answer, Outcome, audit};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Say which devices can reach which memory, what else is open, and what to change
    Audit(audit::Options),
    /// Protect memory from a device that does DMA
    #[command(subcommand)]
    Dma(Action),
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Audit(options) => audit::run(&options, out),
            Self::Dma(action) => run(action, out),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Confine a device to pools that hold only its own data, until the machine restarts
    Protect(Protect),
    /// Give a device back to the kernel's own DMA
    Release(Which),
    /// Show the protected devices, with their counters
    Status,
}

#[derive(clap::Args)]
pub struct Which {
    /// Its PCI address, such as 0000:03:00.0, or its network interface
    device: String,
    /// Go ahead even if it is in use. Its driver starts afresh, so an interface loses its settings
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Protect {
    #[command(flatten)]
    which: Which,
    /// Copy every byte that is received. This is the default
    #[arg(long, conflicts_with_all = ["inspect", "headers_only"])]
    copy_all: bool,
    /// With e1000 and e1000e, leave TCP payloads where they arrive. A program that reads one twice may see two versions
    #[arg(long)]
    headers_only: bool,
    /// As --headers-only, with the promise that no firewall reads more of a frame than this. Otherwise any firewall has
    /// whole frames copied
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u16).range(1..))]
    inspect: Option<u16>,
    /// The most that its pools may hold. Past that, each buffer is copied, mapped and unmapped by itself
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = clap::value_parser!(u16).range(0..=512))]
    cap: u16,
    /// Grow the pools by huge pages of the IOMMU
    #[arg(long)]
    huge_pages: bool,
}

fn run(action: Action, out: &mut Output) -> Outcome {
    match action {
        Action::Protect(Protect { which, copy_all: _, headers_only, inspect, cap, huge_pages }) => {
            let candidate = Candidate::new(&which.device, which.force)?;
            modprobe(module::NAME)?;
            let copies_all = !headers_only && inspect.is_none();
            let settings = Settings { copies_all, inspected_bytes: inspect, cap_mib: cap, huge_pages };
            let status = candidate.protect(settings)?;
            if out.json { out.value(&json!({ "device": status })) } else { out.line(heading(&status)) }
        }
        Action::Release(which) => {
            let address = module::release(&which.device, which.force)?;
            if out.json {
                out.value(&json!({ "released": address }))
            } else {
                out.line(format!("{address} is released"))
            }
        }
        Action::Status => print_all(&module::status()?, out),
    }?;
    Ok(Answer::Done)
}

fn print_all(devices: &[Status], out: &mut Output) -> Result<(), Error> {
    if out.json {
        return out.value(&json!({ "devices": devices }));
    }
    if devices.is_empty() {
        out.line("no device is protected")?;
    }
    for status in devices {
        print(status, out)?;
    }
    Ok(())
}

/// The protected devices, for `limen status`.
pub fn status(is_wanted: bool) -> Result<StatusPart, Error> {
    let protected = if is_wanted { module::status()? } else { Vec::new() };
    Ok(StatusPart {
        json: json!(protected),
        lines: protected.iter().map(|device| format!("dma: {}", heading(device))).collect(),
        has_policies: !protected.is_empty(),
        ..StatusPart::default()
    })
}

/// Releases every device, and returns their addresses. A device that is in use stays protected, and is an error.
pub fn release_all() -> Result<Vec<String>, Error> {
    let release = |status: &Status| {
        module::release(&status.address, false).map_err(|error| {
            let address = &status.address;
            Error::from(error)
                .context(format!("all else is lifted, but {address} stays protected"))
                .remedy(format!("run `limen dma release --force {address}`"))
        })
    };
    // Every device is tried before the first error is returned.
    let outcomes: Vec<_> = module::status()?.iter().map(release).collect();
    outcomes.into_iter().collect()
}

fn heading(status: &Status) -> String {
    let copies = match (status.copies.as_str(), status.inspected_bytes) {
        ("headers", Some(bytes)) => format!("the headers of what it receives, and at least {}", counted(bytes, "byte")),
        ("headers", None) => "the headers of what it receives, and all that a firewall could read".into(),
        (other, _) => other.into(),
    };
    format!("{} ({}) is protected, copying {copies}", status.address, status.driver.as_deref().unwrap_or("no driver"))
}

fn print(status: &Status, out: &mut Output) -> Result<(), Error> {
    let [pools, cap, other] = [status.pool_bytes, status.cap_bytes, status.other_bytes].map(|bytes| bytes >> 10);
    let Status { bytes_copied_to_device: to, bytes_copied_from_device: from, bytes_not_copied: spared, .. } = status;
    let Status { maps, unmaps, fallbacks, failures, .. } = status;
    out.line(heading(status))?;
    out.line(format!("  KiB held: {pools} in pools, of at most {cap}; {other} outside them"))?;
    out.line(format!("  bytes: {to} copied to it, {from} copied from it, {spared} not copied"))?;
    out.line(format!("  IOMMU: {maps} maps, {unmaps} unmaps; {fallbacks} fallbacks, {failures} failures"))
}
