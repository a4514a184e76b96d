//! A table of functions that the kernel lets BPF fill, which it calls `struct_ops`.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use aya_obj::generated::{BPF_F_LINK, BPF_PSEUDO_KFUNC_CALL, bpf_attach_type, bpf_cmd, bpf_map_type, bpf_prog_type};

use super::object::Purpose;
use super::syscall::Attributes;
use super::types::Structure;
use super::{During, Error, KernelTypes, Link, Object, Result, verifier};

const CALL: u8 = 0x85;
/// A program calls a helper with this number to mean a function of the kernel's.
const PLACEHOLDER: i32 = i32::MAX;

/// A table in which one program fills one place.
pub struct Operations {
    object: Object,
    program: OwnedFd,
    place: &'static str,
    table: Structure,
    /// The table, as a map holds it.
    value: Structure,
}

fn lacking(name: &str) -> Error {
    Error::new(format!("find {name} in this kernel"), io::ErrorKind::Unsupported.into())
}

impl Structure {
    /// A member's number, and its offset.
    fn member(&self, name: &str) -> Result<(u32, u32)> {
        let found = (0..).zip(&self.members).find(|(_, member)| member.0 == name);
        found.map(|(index, member)| (index, member.1)).ok_or_else(|| lacking(name))
    }
}

impl Operations {
    /// Loads a program for a place in a table. `callee` is the one function of the kernel's that it calls.
    pub fn load(
        (mut object, program): (Object, &str),
        (table, place): (&str, &'static str),
        callee: &str,
        types: &KernelTypes,
    ) -> Result<Self> {
        let structure = |name: &str| types.structure(name).ok_or_else(|| lacking(name));
        let (value, table) = (structure(&format!("bpf_struct_ops_{table}"))?, structure(table)?);
        let callee = types.function(callee).ok_or_else(|| lacking(callee))?;
        object.link(&[])?;
        let code = &mut object.function(program)?.instructions;
        for call in code.iter_mut().filter(|instruction| (instruction.code, instruction.imm) == (CALL, PLACEHOLDER)) {
            call.set_src_reg(BPF_PSEUDO_KFUNC_CALL as u8);
            call.imm = callee as i32;
        }
        let kind = bpf_prog_type::BPF_PROG_TYPE_STRUCT_OPS as u32;
        let purpose = Purpose { kind, flags: 0, attach_type: table.member(place)?.0, target: table.id };
        let program = verifier::submit(|log| object.verify(program, purpose, log))?;
        Ok(Self { object, program, place, table, value })
    }

    /// Hands the kernel a table with the program in it, and with this number in one other member.
    pub fn register(&self, (member, number): (&str, u32)) -> Result<Link> {
        let mut value = vec![0; self.value.size as usize];
        let mut put = |member, bytes: &[u8]| -> Result<()> {
            let offset = self.value.member("data")?.1 + self.table.member(member)?.1;
            value[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            Ok(())
        };
        put(member, &number.to_ne_bytes())?;
        put(self.place, &(self.program.as_raw_fd() as usize).to_ne_bytes())?;

        let kind = bpf_map_type::BPF_MAP_TYPE_STRUCT_OPS as u32;
        let shaped = Attributes::new().field([kind, 4, self.value.size, 1, BPF_F_LINK, 0, 0]).name(self.place).u32(0);
        let mut attributes = shaped.fd(&self.object.btf).field([0, 0, self.value.id]);
        let map = attributes.open(bpf_cmd::BPF_MAP_CREATE).during("create a BPF map")?;
        let mut update = Attributes::new().fd(&map).input(&[0; 4]).input(&value);
        update.call(bpf_cmd::BPF_MAP_UPDATE_ELEM).during("write a BPF map")?;
        Link::create(&map, 0, bpf_attach_type::BPF_STRUCT_OPS as u32)
    }
}
