//! From an ELF object to its programs in the kernel.

use std::collections::HashSet;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use aya_obj::btf::BtfFeatures;
use aya_obj::generated::{BPF_F_XDP_HAS_FRAGS, bpf_attach_type, bpf_cmd, bpf_insn, bpf_prog_type};
use aya_obj::{EbpfSectionKind, Function, ProgramSection};

use super::map::{Extras, Shape};
use super::syscall::Attributes;
use super::{During, Error, KernelTypes, Program, RawMap, Result, verifier};

/// An object that is parsed, and whose types the kernel has taken. Needs Linux 5.18.
pub struct Object {
    parsed: aya_obj::Object,
    pub(super) btf: OwnedFd,
    constants: Vec<RawMap>,
}

/// What the kernel is told of where a program will run.
#[derive(Clone, Copy, Default)]
pub(super) struct Purpose {
    pub kind: u32,
    pub flags: u32,
    pub attach_type: u32,
    /// A type in the kernel's BTF.
    pub target: u32,
}

/// A place in the kernel that a program can be loaded for.
#[derive(Clone, Copy, Debug)]
pub enum Hook {
    /// The security hook with this name, such as `file_open`.
    Lsm(&'static str),
    /// The start of the function with this name.
    Entry(&'static str),
    /// A control group's check of each use of a device's number.
    Devices,
}

impl Hook {
    pub(super) fn attach_type(self) -> u32 {
        match self {
            Self::Lsm(_) => bpf_attach_type::BPF_LSM_MAC as u32,
            Self::Entry(_) => bpf_attach_type::BPF_TRACE_FENTRY as u32,
            Self::Devices => bpf_attach_type::BPF_CGROUP_DEVICE as u32,
        }
    }

    /// `None` if this kernel lacks it.
    fn purpose(self, types: &KernelTypes) -> Option<Purpose> {
        let (kind, function) = match self {
            Self::Lsm(name) => (bpf_prog_type::BPF_PROG_TYPE_LSM, types.function(&format!("bpf_lsm_{name}"))?),
            Self::Entry(name) => (bpf_prog_type::BPF_PROG_TYPE_TRACING, types.function(name)?),
            Self::Devices => (bpf_prog_type::BPF_PROG_TYPE_CGROUP_DEVICE, 0),
        };
        Some(Purpose { kind: kind as u32, flags: 0, attach_type: self.attach_type(), target: function })
    }

    pub fn exists(self, types: &KernelTypes) -> bool {
        self.purpose(types).is_some()
    }
}

fn invalid(error: impl ToString) -> Error {
    Error::new("read a BPF object", io::Error::other(error.to_string()))
}

impl Object {
    /// `constants` are values for the object's `const volatile` variables.
    pub fn parse(elf: &[u8], constants: &[(&str, u32)]) -> Result<Self> {
        // The ELF reader wants its input aligned.
        let aligned: Vec<u64> = bytemuck::pod_collect_to_vec(elf);
        let mut parsed = aya_obj::Object::parse(bytemuck::cast_slice(&aligned)).map_err(invalid)?;
        let constants = constants.iter().map(|(name, value)| (*name, (bytemuck::bytes_of(value), true)));
        parsed.patch_map_data(constants.collect()).map_err(invalid)?;
        let features = BtfFeatures::new(true, true, true, false, true, true, true, false);
        let btf = parsed.fixup_and_sanitize_btf(&features).map_err(invalid)?.ok_or_else(|| invalid("it has no BTF"))?;
        let btf = btf.to_bytes();
        let btf = Attributes::new().input(&btf).input(&[]).u32(btf.len() as u32).open(bpf_cmd::BPF_BTF_LOAD);
        Ok(Self { parsed, btf: btf.during("load a BPF program's types")?, constants: Vec::new() })
    }

    /// The bytes of a section of data.
    pub fn section(&self, name: &str) -> Option<&[u8]> {
        self.parsed.maps.get(name).map(aya_obj::Map::data)
    }

    /// Gives one of the maps another capacity than it is declared with.
    pub fn set_capacity(&mut self, map: &str, capacity: u32) -> Result<()> {
        let declared = self.parsed.maps.get_mut(map).ok_or_else(|| invalid(format!("it has no map {map}")))?;
        declared.set_max_entries(capacity);
        Ok(())
    }

    /// Has the programs read the kernel's structures as the running kernel lays them out.
    pub fn fit_to(&mut self, types: &KernelTypes) -> Result<()> {
        let unfit = |error: aya_obj::btf::BtfRelocationError| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            Error::new("fit a BPF program to this kernel", io::Error::other(cause))
        };
        self.parsed.relocate_btf(&types.parsed).map_err(unfit)
    }

    pub(super) fn function(&mut self, name: &str) -> Result<&mut Function> {
        let found = self.parsed.functions.values_mut().find(|function| function.name == name);
        found.ok_or_else(|| invalid(format!("it has no function {name}")))
    }

    /// Replaces a function that has a section to itself. The code is a little-endian array of `struct bpf_insn`.
    pub fn replace_function(&mut self, name: &str, code: &[u8]) -> Result<()> {
        let decode = |&[code, registers, a, b, ref constant @ ..]: &[u8; 8]| bpf_insn {
            code,
            _bitfield_align_1: [],
            _bitfield_1: bpf_insn::new_bitfield_1(registers & 15, registers >> 4),
            off: i16::from_le_bytes([a, b]),
            imm: i32::from_le_bytes(*constant),
        };
        self.function(name)?.instructions = code.as_chunks().0.iter().map(decode).collect();
        Ok(())
    }

    /// Creates the maps that the object declares. A map of maps will hold maps like `inner`.
    pub fn create_maps(&self, inner: Option<&RawMap>) -> Result<Vec<RawMap>> {
        let declared = self.parsed.maps.iter().filter_map(|(name, map)| match map {
            aya_obj::Map::Btf(declared) => Some((name, map, declared.def)),
            aya_obj::Map::Legacy(_) => None,
        });
        let create = |(name, map, definition): (&String, &aya_obj::Map, aya_obj::maps::BtfMapDef)| {
            let extras = if map.map_type() == aya_obj::generated::bpf_map_type::BPF_MAP_TYPE_ARRAY_OF_MAPS as u32 {
                Extras { inner, btf: None }
            } else {
                Extras {
                    inner: None,
                    btf: Some((self.btf.as_fd(), definition.btf_key_type_id, definition.btf_value_type_id)),
                }
            };
            RawMap::create(name, shape(map), map.max_entries(), extras)
        };
        declared.map(create).collect()
    }

    /// Loads the only program, using `maps` by name. It keeps all of them alive, used or not.
    pub fn load(mut self, maps: &[RawMap]) -> Result<Program> {
        self.link(maps)?;
        let (name, program) = self.parsed.programs.iter().next().ok_or_else(|| invalid("it has no program"))?;
        let (kind, flags) = match program.section {
            ProgramSection::Xdp { frags, .. } => {
                (bpf_prog_type::BPF_PROG_TYPE_XDP, u32::from(frags) * BPF_F_XDP_HAS_FRAGS)
            }
            ProgramSection::SchedClassifier => (bpf_prog_type::BPF_PROG_TYPE_SCHED_CLS, 0),
            ProgramSection::SocketFilter => (bpf_prog_type::BPF_PROG_TYPE_SOCKET_FILTER, 0),
            _ => return Err(invalid("its program is not for XDP, tc or a socket")),
        };
        let purpose = Purpose { kind: kind as u32, flags, ..Purpose::default() };
        let fd = verifier::submit(|log| self.verify(name, purpose, log))?;
        for map in maps {
            Attributes::new().fd(&fd).fd(map).call(bpf_cmd::BPF_PROG_BIND_MAP).during("bind a BPF map")?;
        }
        Program::from_fd(fd).during("load a BPF program")
    }

    /// Loads one of the programs, once [`Self::link`] has been called.
    pub fn load_for(&self, name: &str, hook: Hook, types: &KernelTypes) -> Result<Program> {
        let lacking = || Error::new(format!("find {hook:?} in this kernel"), io::ErrorKind::Unsupported.into());
        let purpose = hook.purpose(types).ok_or_else(lacking)?;
        Program::from_fd(verifier::submit(|log| self.verify(name, purpose, log))?).during("load a BPF program")
    }

    /// Gives the programs their `maps` by name, their constants, and the functions that they call.
    pub fn link(&mut self, maps: &[RawMap]) -> Result<()> {
        let declared: Vec<_> = self.parsed.maps.drain().collect();
        let mut descriptors = Vec::new();
        for (name, map) in &declared {
            let fd = if map.section_kind() == EbpfSectionKind::Rodata {
                let frozen = RawMap::create("", shape(map), 1, Extras::default())?;
                frozen.freeze(map.data()).during("set a BPF program's constants")?;
                self.constants.push(frozen);
                self.constants.last()
            } else {
                maps.iter().find(|given| given.name == *name)
            };
            let fd = fd.ok_or_else(|| invalid(format!("it needs the map {name}")))?;
            descriptors.push((name.as_str(), fd.as_fd().as_raw_fd(), map));
        }
        let text: HashSet<_> = self.parsed.functions.keys().map(|&(section, _)| section).collect();
        self.parsed.relocate_maps(descriptors.into_iter(), &text).map_err(invalid)?;
        self.parsed.relocate_calls(&text).map_err(invalid)
    }

    pub(super) fn verify(&self, name: &str, purpose: Purpose, log: &mut [u8]) -> Result<OwnedFd> {
        let program = self.parsed.programs.get(name).ok_or_else(|| invalid(format!("it has no program {name}")))?;
        let function = &self.parsed.functions[&program.function_key()];
        let functions = function.func_info.func_info_bytes();
        let code = Attributes::new().u32(purpose.kind).u32(function.instructions.len() as u32);
        let code = code.instructions(&function.instructions).input(program.license.as_bytes_with_nul());
        let logged = code.u32((!log.is_empty()).into()).u32(log.len() as u32).output(log);
        let named = logged.u32(0).u32(purpose.flags).name(name).u32(0).u32(purpose.attach_type).fd(&self.btf);
        let typed =
            named.u32(function.func_info_rec_size as u32).input(&functions).u32(function.func_info.len() as u32);
        typed.u32(0).input(&[]).u32(0).u32(purpose.target).open(bpf_cmd::BPF_PROG_LOAD).during("load a BPF program")
    }
}

fn shape(map: &aya_obj::Map) -> Shape {
    Shape { kind: map.map_type(), key_size: map.key_size(), value_size: map.value_size(), flags: map.map_flags() }
}
