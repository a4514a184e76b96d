//! A PCI device in the hands of this process, through VFIO's type 1 interface.

use std::ffi::CString;
use std::fs::File;
use std::marker::PhantomData;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{Ordering, fence};
use std::{io, ptr};

use vfio_bindings::bindings::vfio as abi;

use crate::pci::Function;
use crate::tree::Tree;
use crate::{Error, Iommu, Rights, cannot, machine_error};

/// The numbers of VFIO's requests, as offsets from `VFIO_BASE`.
const SET_IOMMU: u32 = 2;
const SET_CONTAINER: u32 = 4;
const GET_DEVICE: u32 = 6;
const GET_REGION: u32 = 8;
const MAP: u32 = 13;
const UNMAP: u32 = 14;

const COMMAND: u64 = 4;
const MEMORY_AND_MASTER: u8 = 0b110;

/// A device that is alone in an address space, which starts empty. Dropping this stops the device.
pub struct Device {
    device: File,
    _group: File,
    container: File,
    node: Option<u8>,
}

/// # Safety
/// The argument must be what the request takes.
unsafe fn ioctl<T>(file: &File, request: u32, argument: *const T) -> io::Result<i32> {
    // SAFETY: the caller's promise.
    let result =
        unsafe { libc::ioctl(file.as_raw_fd(), libc::_IO(abi::VFIO_TYPE.into(), abi::VFIO_BASE + request), argument) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn argsz<T>() -> u32 {
    size_of::<T>() as u32
}

impl Device {
    /// Opens a device that is bound to `vfio-pci`, by its address, and lets it master the bus.
    pub fn open(address: &str) -> Result<Self, Error> {
        let function = Function::named(&Tree::live(), address)?;
        let address = &function.address;
        let number = function.isolated_group()?;
        if function.driver.as_deref() != Some("vfio-pci") {
            let holder = function.driver.as_ref().map_or("has no driver".into(), |it| format!("is in use by {it}"));
            let remedy = format!("bind it to vfio-pci, as `driverctl set-override {address} vfio-pci` does");
            return Err(machine_error(format!("{address} {holder}"), remedy));
        }
        let open = |name: &str| {
            let path = format!("/dev/vfio/{name}");
            File::options().read(true).write(true).open(&path).map_err(|error| match error.kind() {
                io::ErrorKind::ResourceBusy => {
                    machine_error(format!("{address} is in use by another program"), "stop it")
                }
                _ => cannot(format!("open {path}"))(error),
            })
        };
        let container = open("vfio")?;
        let group = open(number)?;
        let name = CString::new(address.as_str()).expect("it names a directory");
        let kind = ptr::without_provenance::<()>(abi::VFIO_TYPE1v2_IOMMU as usize);
        // SAFETY: these take a descriptor's address, a number and a string. The last gives a new descriptor.
        let device = unsafe {
            ioctl(&group, SET_CONTAINER, &container.as_raw_fd()).map_err(cannot("join a VFIO container"))?;
            ioctl(&container, SET_IOMMU, kind).map_err(cannot("have an IOMMU that also remaps interrupts"))?;
            File::from_raw_fd(ioctl(&group, GET_DEVICE, name.as_ptr()).map_err(cannot(format!("open {address}")))?)
        };
        let device = Self { device, _group: group, container, node: function.node };
        device.enable().map_err(cannot(format!("enable {address}"))).map(|()| device)
    }

    /// Returns the NUMA node that is nearest to the device, if the firmware says.
    pub fn node(&self) -> Option<u8> {
        self.node
    }

    /// Maps the registers behind one of the device's BARs.
    pub fn registers(&self, bar: u32) -> Result<Registers<'_>, Error> {
        let failed = || cannot(format!("map BAR {bar}"));
        let region = self.region(bar).map_err(failed())?;
        let bytes = region.size as usize;
        let rights = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the kernel chooses the place.
        let start = unsafe {
            libc::mmap(ptr::null_mut(), bytes, rights, libc::MAP_SHARED, self.device.as_raw_fd(), region.offset as _)
        };
        if start == libc::MAP_FAILED {
            return Err(failed()(io::Error::last_os_error()));
        }
        Ok(Registers { start: start.cast(), bytes, device: PhantomData })
    }

    fn region(&self, index: u32) -> io::Result<abi::vfio_region_info> {
        let mut region = abi::vfio_region_info { argsz: argsz::<abi::vfio_region_info>(), index, ..Default::default() };
        // SAFETY: the kernel fills in no more than `argsz`.
        unsafe { ioctl(&self.device, GET_REGION, &raw mut region) }.map(|_| region)
    }

    fn enable(&self) -> io::Result<()> {
        let at = self.region(abi::VFIO_PCI_CONFIG_REGION_INDEX)?.offset + COMMAND;
        let mut command = [0];
        self.device.read_exact_at(&mut command, at)?;
        self.device.write_all_at(&[command[0] | MEMORY_AND_MASTER], at)
    }
}

// SAFETY: the IOMMU enforces the rights, and `open` refuses a device that gets round it. VFIO undoes a mapping that
// fails, flushes before an unmap returns, and pins what is mapped.
unsafe impl Iommu for Device {
    unsafe fn map(&self, address: u64, memory: *mut [u8], rights: Rights) -> io::Result<()> {
        let flags = match rights {
            Rights::Read => abi::VFIO_DMA_MAP_FLAG_READ,
            Rights::Write => abi::VFIO_DMA_MAP_FLAG_WRITE,
            Rights::Both => abi::VFIO_DMA_MAP_FLAG_READ | abi::VFIO_DMA_MAP_FLAG_WRITE,
        };
        // Pinned for reading, untouched memory could be the shared page of zeroes, which later writes would miss.
        // SAFETY: the advice changes no byte.
        if unsafe { libc::madvise(memory.cast(), memory.len(), libc::MADV_POPULATE_WRITE) } < 0 {
            return Err(io::Error::last_os_error());
        }
        let argsz = argsz::<abi::vfio_iommu_type1_dma_map>();
        let vaddr = memory.expose_provenance() as u64;
        let map = abi::vfio_iommu_type1_dma_map { argsz, flags, vaddr, iova: address, size: memory.len() as u64 };
        // SAFETY: the request takes that, and the caller answers for the memory.
        unsafe { ioctl(&self.container, MAP, &map) }.map(drop)
    }

    fn unmap(&self, address: u64, bytes: usize) -> io::Result<()> {
        let argsz = argsz::<abi::vfio_iommu_type1_dma_unmap>();
        let size = bytes as u64;
        let mut unmap = abi::vfio_iommu_type1_dma_unmap { argsz, iova: address, size, ..Default::default() };
        // SAFETY: the request takes that, and writes back how much it unmapped.
        unsafe { ioctl(&self.container, UNMAP, &raw mut unmap) }?;
        if unmap.size == size { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

/// A device's registers, addressed by their offset in bytes. An offset that is misaligned, or past the end, causes a
/// panic.
pub struct Registers<'a> {
    start: *mut u8,
    bytes: usize,
    device: PhantomData<&'a Device>,
}

// SAFETY: they are not memory, and any thread may reach them.
unsafe impl Send for Registers<'_> {}
// SAFETY: as above.
unsafe impl Sync for Registers<'_> {}

impl Registers<'_> {
    pub fn read(&self, offset: usize) -> u32 {
        // SAFETY: it is within the mapping.
        u32::from_le(unsafe { self.at::<u32>(offset).read_volatile() })
    }

    /// Writes a register of 32 bits. The write is ordered after earlier writes to buffers.
    pub fn write(&self, offset: usize, value: u32) {
        self.store(offset, value.to_le());
    }

    /// Writes a register of 64 bits. The write is ordered after earlier writes to buffers.
    pub fn write_wide(&self, offset: usize, value: u64) {
        self.store(offset, value.to_le());
    }

    fn store<T>(&self, offset: usize, value: T) {
        fence(Ordering::SeqCst);
        // SAFETY: it is within the mapping. Whatever the device then does, it reaches only its pools.
        unsafe { self.at::<T>(offset).write_volatile(value) }
    }

    fn at<T>(&self, offset: usize) -> *mut T {
        let size = size_of::<T>();
        assert!(
            offset.is_multiple_of(size) && offset / size < self.bytes / size,
            "there is no register at {offset:#x}"
        );
        self.start.wrapping_add(offset).cast()
    }
}

impl Drop for Registers<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else points into the mapping.
        unsafe { libc::munmap(self.start.cast(), self.bytes) };
    }
}
