//! Drives `kernel/dma` through sysfs. A device changes hands only while it has no driver, so its driver is
//! unbound and bound again. Whatever fails in between, the device gets it back.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::pci::{Function, VirtioIommu};
use crate::tree::Tree;
use crate::{Error, Mode, cannot, machine_error};

/// The module's name, for `modprobe`.
pub const NAME: &str = "limen_dma";
const CONTROL: &str = "/sys/kernel/limen_dma";
const VERSION: &str = "1";
/// The PCI class of network controllers.
const CLASS_NETWORK: u32 = 0x02;
/// The PCI class of storage controllers.
const CLASS_STORAGE: u32 = 0x01;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Copy whole frames. Otherwise, with some drivers, a payload stays where the device can still change it.
    pub copies_all: bool,
    /// The promise that no firewall reads more of a frame than this.
    pub inspected_bytes: Option<u16>,
    pub cap_mib: u16,
    /// Pools grow by 2 MiB, which one entry of the IOTLB covers.
    pub huge_pages: bool,
}

#[derive(Debug, Serialize)]
pub struct Status {
    pub address: String,
    pub driver: Option<String>,
    /// What is copied: `headers` or `everything`.
    pub copies: String,
    pub inspected_bytes: Option<u64>,
    pub cap_bytes: u64,
    pub pool_bytes: u64,
    /// Coherent memory, and what the fallback has mapped.
    pub other_bytes: u64,
    pub bytes_copied_to_device: u64,
    pub bytes_copied_from_device: u64,
    /// Whole pages that were sent from where they lay, and payloads that were passed on where the device had put them.
    pub bytes_not_copied: u64,
    /// The mappings that were added to the IOMMU's tables.
    pub maps: u64,
    /// The mappings that were removed. Each removal flushes the IOTLB.
    pub unmaps: u64,
    pub fallbacks: u64,
    pub failures: u64,
}

/// A device that can be protected, and is not in use.
pub struct Candidate(Function);

impl Candidate {
    /// Checks that a device can be protected. This changes nothing, and needs no module. `force` goes ahead with
    /// anything but a disk that is in use.
    pub fn new(name: &str, force: bool) -> Result<Self, Error> {
        let function = Function::named(&Tree::live(), name)?;
        if function.mode == Mode::Protected {
            let problem = format!("{} is protected already", function.address);
            return Err(Error::Refused { problem, remedy: "release it first, to change how" });
        } else if function.is_bridge() {
            let problem = format!("{} is a bridge", function.address);
            return Err(Error::Refused { problem, remedy: "protect the devices behind it" });
        }
        function.isolated_group()?;
        if let Some((_, VirtioIommu::NotNegotiated)) = function.virtio_features(&Tree::live()) {
            return Err(machine_error(function.evidence, "load its driver first"));
        }
        check_idle(&function, force).map(|()| Self(function))
    }

    /// Puts the device under the module's pools. The module must be loaded.
    pub fn protect(self, settings: Settings) -> Result<Status, Error> {
        let Self(function) = self;
        let Settings { copies_all, inspected_bytes, cap_mib, huge_pages } = settings;
        let inspected = inspected_bytes.unwrap_or(0);
        let huge = u8::from(huge_pages);
        let request = format!("{} {} {inspected} {cap_mib} {huge}", function.address, u8::from(copies_all));
        rebind_around(&function, "protect", &request, Some("release"))?;
        read_status(&Function::named(&Tree::live(), &function.address)?)
    }
}

/// Gives a device back to the kernel's own DMA, and returns its address.
pub fn release(name: &str, force: bool) -> Result<String, Error> {
    let function = Function::named(&Tree::live(), name)?;
    if function.mode != Mode::Protected {
        return Err(Error::Input(format!("{} is not protected", function.address)));
    }
    check_idle(&function, force)?;
    rebind_around(&function, "release", &function.address, None).map(|()| function.address)
}

/// Returns the status of each protected device.
pub fn status() -> Result<Vec<Status>, Error> {
    // Listing the functions reads their configuration, which is slow and wakes them.
    if !std::path::Path::new("/sys/module").join(NAME).exists() {
        return Ok(Vec::new());
    }
    Function::all(&Tree::live()).iter().filter(|function| function.mode == Mode::Protected).map(read_status).collect()
}

fn check_version() -> Result<(), Error> {
    match fs::read_to_string(format!("{CONTROL}/version")).map_err(cannot(format!("read {CONTROL}/version")))?.trim() {
        VERSION => Ok(()),
        other => Err(machine_error(
            format!("the module {NAME} is of version {other}, and this is for {VERSION}"),
            "build and load the module that came with this release",
        )),
    }
}

fn read_status(function: &Function) -> Result<Status, Error> {
    check_version()?;
    let text = |name: &str| {
        let path = function.path(&format!("{NAME}/{name}"));
        fs::read_to_string(&path).map(|text| text.trim().to_owned()).map_err(cannot(format!("read {path}")))
    };
    let number = |name| text(name)?.parse().map_err(io::Error::other).map_err(cannot(format!("read `{name}`")));
    Ok(Status {
        address: function.address.clone(),
        driver: function.driver.clone(),
        copies: text("copies")?,
        inspected_bytes: Some(number("inspected_bytes")?).filter(|&bytes| bytes > 0),
        cap_bytes: number("cap_bytes")?,
        pool_bytes: number("pool_bytes")?,
        other_bytes: number("other_bytes")?,
        bytes_copied_to_device: number("bytes_copied_to_device")?,
        bytes_copied_from_device: number("bytes_copied_from_device")?,
        bytes_not_copied: number("bytes_not_copied")?,
        maps: number("maps")?,
        unmaps: number("unmaps")?,
        fallbacks: number("fallbacks")?,
        failures: number("failures")?,
    })
}

fn write(path: &str, text: &str) -> io::Result<()> {
    File::options().write(true).open(path)?.write_all(text.as_bytes())
}

/// Unbinds the driver, writes `request` to the module's file `verb`, and binds the driver again. `undo` is the verb to
/// use if the driver does not take the device afterwards.
fn rebind_around(function: &Function, verb: &str, request: &str, undo: Option<&str>) -> Result<(), Error> {
    let address = &function.address;
    let failed = |error: io::Error| match error.raw_os_error().unwrap_or(0) {
        libc::EACCES => machine_error(format!("only root can {verb} a device"), "run it with sudo"),
        libc::EADDRINUSE => {
            machine_error(format!("the firmware keeps memory mapped for {address}"), "it cannot be protected")
        }
        libc::EBUSY => machine_error(format!("{address} still has a driver, or memory mapped"), "close what uses it"),
        _ => cannot(format!("{verb} {address}"))(error),
    };
    let write_to_driver = |verb: &str| match &function.driver {
        Some(driver) => write(&format!("/sys/bus/pci/drivers/{driver}/{verb}"), address),
        None => Ok(()),
    };
    check_version()?;
    write_to_driver("unbind").map_err(failed)?;
    let changed = write(&format!("{CONTROL}/{verb}"), request).map_err(failed);
    let Err(error) = write_to_driver("bind") else { return changed };
    let is_restored = changed.is_ok()
        && undo.is_some_and(|undo| {
            write(&format!("{CONTROL}/{undo}"), address).is_ok() && write_to_driver("bind").is_ok()
        });
    let outcome = if is_restored { "it works as it did, unprotected" } else { "it has no driver now" };
    Err(machine_error(
        format!("the driver did not take {address} again: {error}"),
        format!("{outcome}; `dmesg` may say why"),
    ))
}

fn check_idle(function: &Function, force: bool) -> Result<(), Error> {
    let Some(driver) = &function.driver else { return Ok(()) };
    let in_use =
        |how: String, remedy: &str| Err(machine_error(format!("{} is in use: {how}", function.address), remedy));
    let below = directories_below(Path::new(&function.path("")));
    if function.mode == Mode::Vfio {
        return in_use(format!("it is bound to {driver}"), "unbind it, or use the library in that program");
    } else if let Some(disk) = below.iter().filter_map(|path| disk(path)).find(|disk| is_claimed(disk)) {
        return in_use(format!("{disk} is mounted, is swap or is part of another device"), "stop using it first");
    } else if force {
        return Ok(());
    }
    let remedy = "add --force to go ahead: its driver starts afresh, and an interface loses its settings";
    for directory in below.iter().filter(|path| path.ends_with("net")) {
        let interfaces: Vec<_> = below.iter().filter(|path| path.parent() == Some(directory)).collect();
        if let Some(interface) = interfaces.iter().find(|interface| is_up(interface)) {
            return in_use(format!("{} is up", interface.file_name().unwrap_or_default().display()), remedy);
        } else if interfaces.is_empty() {
            return in_use("its interface is in another network namespace".into(), remedy);
        }
    }
    match function.class.map(|class| class >> 8) {
        Some(CLASS_NETWORK | CLASS_STORAGE) => Ok(()),
        _ => in_use(format!("it is bound to {driver}"), remedy),
    }
}

fn directories_below(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let children = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path());
    children.flat_map(|child| directories_below(&child).into_iter().chain([child])).collect()
}

fn is_up(interface: &Path) -> bool {
    let flags = fs::read_to_string(interface.join("flags")).unwrap_or_default();
    i32::from_str_radix(flags.trim().trim_start_matches("0x"), 16).is_ok_and(|flags| flags & libc::IFF_UP != 0)
}

/// Returns the node of a block device. With NVMe's multipath, `nvme0c1n2` is a hidden way to `nvme0n2`.
fn disk(directory: &Path) -> Option<String> {
    fs::read_link(directory.join("subsystem")).ok().filter(|subsystem| subsystem.ends_with("block"))?;
    let name = directory.file_name()?.to_str()?;
    let path = name.split_once('c').filter(|_| name.starts_with("nvme"));
    let name = path.and_then(|(head, rest)| Some(format!("{head}n{}", rest.split_once('n')?.1))).unwrap_or(name.into());
    Some(format!("/dev/{name}"))
}

fn is_claimed(disk: &str) -> bool {
    let opened = File::options().read(true).custom_flags(libc::O_EXCL | libc::O_NONBLOCK).open(disk);
    opened.is_err_and(|error| error.kind() == io::ErrorKind::ResourceBusy)
}
