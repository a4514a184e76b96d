//! The running kernel's BTF, and perhaps that of one module.

use std::{fs, io, iter};

use aya_obj::btf::{Btf, BtfKind};
use bytemuck::{bytes_of, pod_collect_to_vec};

use super::syscall::found;
use super::{During, Result};

const DIRECTORY: &str = "/sys/kernel/btf";
const ACTION: &str = "read the kernel's BTF";
const HEADER_BYTES: usize = 24;

pub struct KernelTypes {
    pub(super) parsed: Btf,
    types: Vec<u32>,
    strings: Vec<u8>,
}

pub(super) struct Structure {
    pub id: u32,
    pub size: u32,
    /// Each one's name, and its offset in bytes.
    pub members: Vec<(String, u32)>,
}

/// The types and the strings of one file.
fn sections(file: &[u8]) -> io::Result<[&[u8]; 2]> {
    let header: Vec<u32> = pod_collect_to_vec(file.get(..HEADER_BYTES).ok_or(io::ErrorKind::InvalidData)?);
    let section = |at: usize| file.get(header[1] as usize + header[at] as usize..)?.get(..header[at + 1] as usize);
    Ok(section(2).zip(section(4)).ok_or(io::ErrorKind::InvalidData)?.into())
}

impl KernelTypes {
    /// A module must be loaded, or built in.
    pub fn read(module: Option<&str>) -> Result<Self> {
        let kernel = fs::read(format!("{DIRECTORY}/vmlinux")).during(ACTION)?;
        let added =
            module.map_or(Ok(None), |module| found(fs::read(format!("{DIRECTORY}/{module}")))).during(ACTION)?;
        // A module's types and strings are numbered on from the kernel's, so joined they are one file.
        let files = iter::once(&kernel).chain(&added).map(|file| sections(file));
        let files = files.collect::<io::Result<Vec<_>>>().during(ACTION)?;
        let [types, strings] = [0, 1].map(|part| files.iter().map(|file| file[part]).collect::<Vec<_>>().concat());
        let header = [HEADER_BYTES, 0, types.len(), types.len(), strings.len()].map(|number| number as u32);
        let joined = [&kernel[..4], bytes_of(&header), &types, &strings].concat();
        let parsed = Btf::parse(&joined, Default::default()).map_err(io::Error::other).during(ACTION)?;
        Ok(Self { parsed, types: pod_collect_to_vec(&types), strings })
    }

    pub(super) fn function(&self, name: &str) -> Option<u32> {
        self.parsed.id_by_type_name_kind(name, BtfKind::Func).ok()
    }

    /// The parsed form hides a structure's members, so they are read from the file.
    pub(super) fn structure(&self, name: &str) -> Option<Structure> {
        let id = self.parsed.id_by_type_name_kind(name, BtfKind::Struct).ok()?;
        let start = (1..id).try_fold(0, |at, _| Some(at + words_of_type(*self.types.get(at + 1)?)?))?;
        let &[_, info, size, ref rest @ ..] = self.types.get(start..)? else { return None };
        let member = |&[name, _, place]: &[u32; 3]| {
            let name = self.strings.get(name as usize..)?.split(|&byte| byte == 0).next()?;
            Some((String::from_utf8_lossy(name).into_owned(), (place & 0xff_ffff) / 8))
        };
        let members = rest.as_chunks().0.iter().take(info as usize & 0xffff).map(member).collect::<Option<_>>()?;
        Some(Structure { id, size, members })
    }
}

/// The length of a `struct btf_type` with this `info`, and of what follows it.
fn words_of_type(info: u32) -> Option<usize> {
    let items = info as usize & 0xffff;
    Some(match BtfKind::try_from(info >> 24 & 0x1f).ok()? {
        BtfKind::Int | BtfKind::Var | BtfKind::DeclTag => 4,
        BtfKind::Array => 6,
        BtfKind::Enum | BtfKind::FuncProto => 3 + 2 * items,
        BtfKind::Struct | BtfKind::Union | BtfKind::DataSec | BtfKind::Enum64 => 3 + 3 * items,
        _ => 3,
    })
}
