//! From an ELF object with one program to that program in the kernel.

use std::collections::HashSet;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use aya_obj::btf::BtfFeatures;
use aya_obj::generated::{BPF_F_XDP_HAS_FRAGS, bpf_cmd, bpf_prog_type};
use aya_obj::{EbpfSectionKind, ProgramSection};

use super::map::{Extras, Shape};
use super::syscall::Attributes;
use super::{During, Error, Program, RawMap, Result, verifier};

/// An object that is parsed, and whose types the kernel has taken. Needs Linux 5.18.
pub struct Object {
    parsed: aya_obj::Object,
    btf: OwnedFd,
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
        Ok(Self { parsed, btf: btf.during("load a BPF program's types")? })
    }

    /// The bytes of a section of data.
    pub fn section(&self, name: &str) -> Option<&[u8]> {
        self.parsed.maps.get(name).map(aya_obj::Map::data)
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

    /// Loads the program, using `maps` by name. It keeps all of them alive, used or not.
    pub fn load(mut self, maps: &[RawMap]) -> Result<Program> {
        let declared: Vec<_> = self.parsed.maps.drain().collect();
        let mut constants = Vec::new();
        let mut descriptors = Vec::new();
        for (name, map) in &declared {
            let fd = if map.section_kind() == EbpfSectionKind::Rodata {
                let frozen = RawMap::create("", shape(map), 1, Extras::default())?;
                frozen.freeze(map.data()).during("set a BPF program's constants")?;
                constants.push(frozen);
                constants.last()
            } else {
                maps.iter().find(|given| given.name == *name)
            };
            let fd = fd.ok_or_else(|| invalid(format!("it needs the map {name}")))?;
            descriptors.push((name.as_str(), fd.as_fd().as_raw_fd(), map));
        }
        let text: HashSet<_> = self.parsed.functions.keys().map(|&(section, _)| section).collect();
        self.parsed.relocate_maps(descriptors.into_iter(), &text).map_err(invalid)?;
        self.parsed.relocate_calls(&text).map_err(invalid)?;

        let fd = verifier::submit(|log| self.verify(log))?;
        for map in maps {
            Attributes::new().fd(&fd).fd(map).call(bpf_cmd::BPF_PROG_BIND_MAP).during("bind a BPF map")?;
        }
        Program::from_fd(fd).during("load a BPF program")
    }

    fn verify(&self, log: &mut [u8]) -> Result<OwnedFd> {
        let (name, program) = self.parsed.programs.iter().next().ok_or_else(|| invalid("it has no program"))?;
        let function = &self.parsed.functions[&program.function_key()];
        let (kind, flags) = match program.section {
            ProgramSection::Xdp { frags, .. } => {
                (bpf_prog_type::BPF_PROG_TYPE_XDP, u32::from(frags) * BPF_F_XDP_HAS_FRAGS)
            }
            ProgramSection::SchedClassifier => (bpf_prog_type::BPF_PROG_TYPE_SCHED_CLS, 0),
            ProgramSection::SocketFilter => (bpf_prog_type::BPF_PROG_TYPE_SOCKET_FILTER, 0),
            _ => return Err(invalid("its program is not for XDP, tc or a socket")),
        };
        let functions = function.func_info.func_info_bytes();
        let code = Attributes::new().u32(kind as u32).u32(function.instructions.len() as u32);
        let code = code.instructions(&function.instructions).input(program.license.as_bytes_with_nul());
        let logged = code.u32((!log.is_empty()).into()).u32(log.len() as u32).output(log);
        let named = logged.u32(0).u32(flags).name(name).u32(0).u32(0).fd(&self.btf);
        let mut typed =
            named.u32(function.func_info_rec_size as u32).input(&functions).u32(function.func_info.len() as u32);
        typed.open(bpf_cmd::BPF_PROG_LOAD).during("load a BPF program")
    }
}

fn shape(map: &aya_obj::Map) -> Shape {
    Shape { kind: map.map_type(), key_size: map.key_size(), value_size: map.value_size(), flags: map.map_flags() }
}
