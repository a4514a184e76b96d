//! The datapath's maps and programs, made new or found on the interfaces.

use std::collections::HashMap;
use std::io::{self, Read};

use bytemuck::Zeroable;
use flate2::bufread::DeflateDecoder;
use limen_linux::bpf::{During, Map, Object, Program, RawMap};

use super::Result;
use super::hooks;
use super::interfaces::Links;
use super::store::Store;
use crate::layout::{Device, Event, FORMAT_VERSION, Lease, Port, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Xdp,
    Ingress,
    Egress,
}

impl Role {
    pub fn program_name(self) -> &'static str {
        ["limen_xdp", "limen_ingress", "limen_egress"][self as usize]
    }

    fn object(self, replaying: bool) -> limen_linux::bpf::Result<Object> {
        let deflated: &[u8] = match self {
            Self::Xdp => include_bytes!(concat!(env!("OUT_DIR"), "/xdp.deflated")),
            Self::Ingress => include_bytes!(concat!(env!("OUT_DIR"), "/ingress.deflated")),
            Self::Egress => include_bytes!(concat!(env!("OUT_DIR"), "/egress.deflated")),
        };
        unpack(deflated, &[("replaying", replaying.into())])
    }
}

fn unpack(deflated: &[u8], constants: &[(&str, u32)]) -> limen_linux::bpf::Result<Object> {
    let mut elf = Vec::new();
    DeflateDecoder::new(deflated).read_to_end(&mut elf).during("unpack the datapath")?;
    Object::parse(&elf, constants)
}

pub struct Datapath {
    pub devices: Map<u64, Device>,
    pub stores: Map<u32, u32>,
    pub owners: Map<[u32; 4], u64>,
    pub leases: Map<[u32; 4], Lease>,
    pub ports: Map<u32, Port>,
    pub events: Map<u32, Event>,
    pub state: Map<u32, State>,
    pub maps: Vec<RawMap>,
    pub programs: HashMap<Role, Program>,
    replaying: bool,
}

pub fn unknown_format() -> limen_linux::bpf::Error {
    let cause = io::Error::new(io::ErrorKind::InvalidData, "they are in a format that this release does not know");
    limen_linux::bpf::Error::new("read the policies in force", cause)
}

pub fn named<'a>(maps: &'a [RawMap], name: &str) -> limen_linux::bpf::Result<&'a RawMap> {
    maps.iter().find(|map| map.name == name).ok_or_else(unknown_format)
}

impl Datapath {
    /// A replaying datapath takes the time, and the frame's length, from a map.
    pub fn create(replaying: bool) -> Result<Self> {
        let maps = Role::Egress.object(replaying)?.create_maps(Some(Store::vacant()?.map()))?;
        named(&maps, "limen_state")?
            .typed()?
            .set(&0u32, &State { version: FORMAT_VERSION.into(), ..State::zeroed() })?;
        Self::new(maps, HashMap::new(), replaying)
    }

    /// The one in force in this network namespace, if any is.
    pub fn find(links: &Links) -> Result<Option<Self>> {
        let mut programs = HashMap::new();
        for link in &links.0 {
            programs.extend(hooks::attachments(link)?.into_iter().map(|found| (found.role, found.program)));
        }
        let Some(maps) = programs.values().next().map(Program::maps).transpose()? else {
            return Ok(None);
        };
        Self::new(maps, programs, false).map(Some)
    }

    fn new(maps: Vec<RawMap>, programs: HashMap<Role, Program>, replaying: bool) -> Result<Self> {
        let state: Map<u32, State> = named(&maps, "limen_state")?.typed().map_err(|_| unknown_format())?;
        if state.get(&0)?.is_none_or(|state| state.version != u64::from(FORMAT_VERSION)) {
            return Err(unknown_format().into());
        }
        Ok(Self {
            devices: named(&maps, "limen_devices")?.typed()?,
            stores: named(&maps, "limen_stores")?.typed()?,
            owners: named(&maps, "limen_owners")?.typed()?,
            leases: named(&maps, "limen_leases")?.typed()?,
            ports: named(&maps, "limen_ports")?.typed()?,
            events: named(&maps, "limen_events")?.typed()?,
            state,
            maps: maps.into_iter().filter(|map| map.name.starts_with("limen_")).collect(),
            programs,
            replaying,
        })
    }

    /// Loads the programs that are missing, side by side, since the verifier takes most of the time.
    pub fn load(&mut self, roles: &[Role]) -> Result<()> {
        let (maps, replaying) = (&self.maps, self.replaying);
        let loaded: Vec<_> = std::thread::scope(|scope| {
            let missing = roles.iter().filter(|role| !self.programs.contains_key(role));
            let threads: Vec<_> =
                missing.map(|&role| (role, scope.spawn(move || role.object(replaying)?.load(maps)))).collect();
            threads.into_iter().map(|(role, thread)| (role, thread.join())).collect()
        });
        for (role, program) in loaded {
            self.programs.insert(role, program.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(())
    }

    pub fn program(&mut self, role: Role) -> Result<&Program> {
        self.load(&[role])?;
        Ok(&self.programs[&role])
    }

    /// It gets scratch memory of its own, since a packet may interrupt it.
    pub fn binder(&self) -> Result<Program> {
        let object = unpack(include_bytes!(concat!(env!("OUT_DIR"), "/binder.deflated")), &[])?;
        let mut maps = object.create_maps(Some(Store::vacant()?.map()))?;
        for map in maps.iter_mut().filter(|map| map.name != "limen_packet") {
            *map = RawMap::open(named(&self.maps, &map.name)?.id)?.ok_or_else(unknown_format)?;
        }
        Ok(object.load(&maps)?)
    }

    /// The array in one place of `stores`.
    pub fn store(&self, index: u32) -> Result<Option<Store>> {
        // A swap may free the array between reading its identifier and opening it.
        for _ in 0..8 {
            let Some(id) = self.stores.get(&index)? else { return Ok(None) };
            if let Some(map) = RawMap::open(id)? {
                return Ok(Store::from_map(&map)?);
            }
        }
        Ok(Err(io::ErrorKind::ResourceBusy).during("read a device's tables")?)
    }
}
