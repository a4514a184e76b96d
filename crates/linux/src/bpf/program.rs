//! Programs that the kernel holds.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use aya_obj::generated::{BPF_F_BEFORE, BPF_F_REPLACE, bpf_attach_type, bpf_cmd, bpf_prog_type};
use bytemuck::cast_slice_mut;

use super::syscall::{Attributes, describe, found, name_at};
use super::{During, RawMap, Result, verifier};

/// The most maps that a program can use, and the most programs at a hook.
const MOST: usize = 64;

#[derive(Debug)]
pub struct Program {
    fd: OwnedFd,
    pub name: String,
    pub id: u32,
    map_ids: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TcHook {
    Ingress,
    Egress,
}

#[derive(Clone, Copy, Debug)]
pub struct TestRun {
    pub result: u32,
    /// The mean over the repeats.
    pub nanoseconds: u32,
}

impl TcHook {
    fn attach_type(self) -> u32 {
        match self {
            Self::Ingress => bpf_attach_type::BPF_TCX_INGRESS as u32,
            Self::Egress => bpf_attach_type::BPF_TCX_EGRESS as u32,
        }
    }

    /// The identifiers of the programs at this tcx hook, or `None` before Linux 6.6.
    pub fn programs(self, ifindex: u32) -> Result<Option<Vec<u32>>> {
        let mut ids = [0u32; MOST];
        let query = Attributes::new().u32(ifindex).u32(self.attach_type()).u32(0).u32(0);
        let mut query = query.output(cast_slice_mut(&mut ids)).u32(MOST as u32);
        let count = match query.call(bpf_cmd::BPF_PROG_QUERY) {
            Err(error) if error.raw_os_error() == Some(libc::EINVAL) => return Ok(None),
            Err(error) if error.raw_os_error() == Some(libc::ENODEV) => 0,
            other => other.map(|_| query.result(24)).during("list an interface's programs")?,
        };
        Ok(Some(ids[..count as usize].to_vec()))
    }
}

impl Program {
    /// `None` if the program is gone.
    pub fn open(id: u32) -> Result<Option<Self>> {
        let opened = Attributes::new().u32(id).open(bpf_cmd::BPF_PROG_GET_FD_BY_ID).and_then(Self::from_fd);
        found(opened).during("open a BPF program")
    }

    /// Loads instructions as XDP, for [`Self::test_run`] or a module to run.
    pub fn load_xdp(bytes: &[u8]) -> Result<Self> {
        let fd = verifier::submit(|log| {
            let code = Attributes::new().u32(bpf_prog_type::BPF_PROG_TYPE_XDP as u32).u32((bytes.len() / 8) as u32);
            let logged = code.input(bytes).input(b"Dual MIT/GPL\0").u32((!log.is_empty()).into());
            let mut named = logged.u32(log.len() as u32).output(log).u32(0).u32(0).name("limen_policy");
            named.open(bpf_cmd::BPF_PROG_LOAD).during("load a BPF program")
        })?;
        Self::from_fd(fd).during("load a BPF program")
    }

    pub(crate) fn from_fd(fd: OwnedFd) -> io::Result<Self> {
        let mut map_ids = vec![0u32; MOST];
        let mut info =
            Attributes::new().field([0u32; 13]).u32(MOST as u32).output(cast_slice_mut(&mut map_ids)).name("");
        describe(&fd, &mut info)?;
        let (id, maps, name) = (info.result(4), info.result(52), name_at(&mut info, 64));
        map_ids.truncate(maps as usize);
        Ok(Self { fd, name, id, map_ids })
    }

    /// Keeps a map alive for as long as the program is, and lists it among [`Self::maps`] once it is opened again.
    pub fn bind(&self, map: &RawMap) -> Result<()> {
        Attributes::new().fd(self).fd(map).call(bpf_cmd::BPF_PROG_BIND_MAP).map(drop).during("bind a BPF map")
    }

    pub fn maps(&self) -> Result<Vec<RawMap>> {
        self.map_ids.iter().filter_map(|&id| RawMap::open(id).transpose()).collect()
    }

    /// What the kernel's JIT made of it. `None` if there is no such code, or this process may not see it.
    pub fn native_code(&self) -> Result<Option<Vec<u8>>> {
        let read = |code: &mut [u8]| {
            let mut info = Attributes::new().field([0u32; 4]).u32(code.len() as u32).u32(0).output(code);
            describe(self, &mut info).during("read a BPF program's machine code")?;
            // The kernel clears the pointer to code that it withholds.
            Ok((info.result(16) as usize, info.result(24) | info.result(28) != 0))
        };
        let mut code = vec![0; read(&mut [])?.0];
        Ok(read(&mut code)?.1.then_some(code))
    }

    /// Runs the program on a frame that goes nowhere.
    pub fn test_run(&self, frame: &[u8], repeat: u32) -> Result<TestRun> {
        let sizes = Attributes::new().fd(self).u32(0).u32(frame.len() as u32).u32(0);
        let mut attributes = sizes.input(frame).input(&[]).u32(repeat);
        attributes.call(bpf_cmd::BPF_PROG_TEST_RUN).during("test-run a BPF program")?;
        Ok(TestRun { result: attributes.result(4), nanoseconds: attributes.result(36) })
    }

    /// Puts the program first at a tcx hook. It stays until it is detached or the interface goes.
    pub fn attach_tcx(&self, ifindex: u32, hook: TcHook) -> Result<()> {
        let mut attributes = Attributes::new().u32(ifindex).fd(self).u32(hook.attach_type()).u32(BPF_F_BEFORE);
        attributes.call(bpf_cmd::BPF_PROG_ATTACH).map(drop).during("attach a tcx program")
    }

    /// Takes the place of `old` at a tcx hook, so that every packet meets one of the two.
    pub fn replace_tcx(&self, old: &Self, ifindex: u32, hook: TcHook) -> Result<()> {
        let mut attributes = Attributes::new().u32(ifindex).fd(self).u32(hook.attach_type()).u32(BPF_F_REPLACE).fd(old);
        attributes.call(bpf_cmd::BPF_PROG_ATTACH).map(drop).during("replace a tcx program")
    }

    pub fn detach_tcx(&self, ifindex: u32, hook: TcHook) -> Result<()> {
        let mut attributes = Attributes::new().u32(ifindex).fd(self).u32(hook.attach_type());
        attributes.call(bpf_cmd::BPF_PROG_DETACH).map(drop).during("detach a tcx program")
    }

    /// The kernel memory that the instructions take, in bytes.
    pub fn memory(&self) -> Result<u64> {
        locked_memory(self.as_fd())
    }
}

impl AsFd for Program {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

pub(crate) fn locked_memory(fd: BorrowedFd<'_>) -> Result<u64> {
    let action = "measure a BPF object";
    let info = std::fs::read_to_string(format!("/proc/self/fdinfo/{}", fd.as_raw_fd())).during(action)?;
    let bytes = info.lines().find_map(|line| line.strip_prefix("memlock:")?.trim().parse().ok());
    bytes.ok_or(io::ErrorKind::InvalidData).during(action)
}
