//! The datapath's maps and programs, made new or found on the interfaces.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::LazyLock;

use bytemuck::Zeroable;
use flate2::bufread::DeflateDecoder;
use limen_error::{Error, Result};
use limen_linux::bpf::{self, During, Map, Object, Program, RawMap};
use limen_network::layout::{Device, Event, FORMAT_VERSION, Lease, Port, RefusedName, State};

use super::pages::Pages;

const XDP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/xdp.deflated"));
const INGRESS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/ingress.deflated"));
const EGRESS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/egress.deflated"));
const BINDER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/binder.deflated"));

/// A device has one place in `stores` for its tables, and two that take turns at holding its bindings.
pub const PLACES: u32 = 3;
const SCRATCH: &str = "limen_packet";

/// Each program is bound to a map of this name, by which a later build knows that it is not its own.
static BUILD_MARK: LazyLock<String> = LazyLock::new(|| {
    let mut checksum = crc32fast::Hasher::new();
    for program in [XDP, INGRESS, EGRESS] {
        checksum.update(program);
    }
    format!("build_{:08x}", checksum.finalize())
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Xdp,
    Ingress,
    Egress,
}

impl Role {
    pub fn program_name(self) -> &'static str {
        match self {
            Self::Xdp => "limen_xdp",
            Self::Ingress => "limen_ingress",
            Self::Egress => "limen_egress",
        }
    }

    fn object(self, replaying: bool) -> bpf::Result<Object> {
        let deflated = match self {
            Self::Xdp => XDP,
            Self::Ingress => INGRESS,
            Self::Egress => EGRESS,
        };
        unpack(deflated, &[("replaying", replaying.into())])
    }

    fn load(self, maps: &[RawMap], replaying: bool) -> bpf::Result<Program> {
        let program = self.object(replaying)?.load(maps)?;
        program.bind(&Map::<u32, u32>::inner_array(&BUILD_MARK, 1)?.raw)?;
        Ok(program)
    }
}

pub(super) fn unpack(deflated: &[u8], constants: &[(&str, u32)]) -> bpf::Result<Object> {
    let mut elf = Vec::new();
    DeflateDecoder::new(deflated).read_to_end(&mut elf).during("unpack the datapath")?;
    Object::parse(&elf, constants)
}

pub struct Maps {
    pub devices: Map<u64, Device>,
    pub stores: Map<u32, u32>,
    pub memories: Map<u32, u32>,
    pub owners: Map<[u32; 4], u64>,
    pub leases: Map<[u32; 4], Lease>,
    pub ports: Map<u32, Port>,
    pub events: Map<u32, Event>,
    pub refusals: Map<u32, RefusedName>,
    pub state: Map<u32, State>,
    pub all: Vec<RawMap>,
    /// This build's programs on these maps, as far as they have been loaded or found.
    pub programs: HashMap<Role, Program>,
    replaying: bool,
}

pub fn unknown_format() -> Error {
    Error::machine("the policies in force are in a format that this release does not know")
        .remedy("use the release of Limen that applied the policies, and remove them with that")
}

pub fn named<'a>(maps: &'a [RawMap], name: &str) -> Result<&'a RawMap> {
    maps.iter().find(|map| map.name == name).ok_or_else(unknown_format)
}

impl Maps {
    /// A replaying datapath takes the time, and the frame's length, from a map.
    pub fn create(replaying: bool) -> Result<Self> {
        let maps = Role::Egress.object(replaying)?.create_maps(Some(Pages::vacant()?.map()))?;
        named(&maps, "limen_state")?
            .typed()?
            .set(&0u32, &State { version: FORMAT_VERSION.into(), ..State::zeroed() })?;
        Self::new(maps, replaying)
    }

    /// Those that an attached program uses, whichever release it is of. Another release's get the maps that they lack,
    /// and this one's scratch memory.
    pub fn of(program: &Program) -> Result<Self> {
        let mut maps = program.maps()?;
        if !maps.iter().any(|map| map.name == *BUILD_MARK) {
            maps.retain(|map| map.name != SCRATCH);
            let mut fresh = Role::Egress.object(false)?.create_maps(Some(Pages::vacant()?.map()))?;
            named(&maps, "limen_state")?;
            fresh.retain(|new| named(&maps, &new.name).is_err());
            maps.extend(fresh);
        }
        Self::new(maps, false)
    }

    fn new(maps: Vec<RawMap>, replaying: bool) -> Result<Self> {
        let state: Map<u32, State> = named(&maps, "limen_state")?.typed().map_err(|_| unknown_format())?;
        if state.get(&0)?.is_none_or(|state| state.version != u64::from(FORMAT_VERSION)) {
            return Err(unknown_format());
        }
        Ok(Self {
            devices: named(&maps, "limen_devices")?.typed()?,
            stores: named(&maps, "limen_stores")?.typed()?,
            memories: named(&maps, "limen_memories")?.typed()?,
            owners: named(&maps, "limen_owners")?.typed()?,
            leases: named(&maps, "limen_leases")?.typed()?,
            ports: named(&maps, "limen_ports")?.typed()?,
            events: named(&maps, "limen_events")?.typed()?,
            refusals: named(&maps, "limen_refusals")?.typed()?,
            state,
            all: maps.into_iter().filter(|map| map.name.starts_with("limen_")).collect(),
            programs: HashMap::new(),
            replaying,
        })
    }

    /// Whether an attached program is this build's, and uses these maps. If so, it is used for other ports too.
    pub fn recognise(&mut self, role: Role, program: &Program) -> Result<bool> {
        if self.programs.get(&role).is_some_and(|own| own.id == program.id) {
            return Ok(true);
        }
        let maps = program.maps()?;
        let is_own =
            maps.iter().any(|map| map.name == *BUILD_MARK) && maps.iter().any(|map| map.id == self.memories.raw.id);
        if is_own && !self.programs.contains_key(&role) {
            self.programs.extend(Program::open(program.id)?.map(|program| (role, program)));
        }
        Ok(is_own)
    }

    /// Loads the programs that are missing, side by side, since the verifier takes most of the time.
    pub fn load(&mut self, roles: &[Role]) -> Result<()> {
        let missing: Vec<_> = roles.iter().copied().filter(|role| !self.programs.contains_key(role)).collect();
        let loaded = limen_network::in_parallel(&missing, |(), role| role.load(&self.all, self.replaying));
        for (role, program) in missing.into_iter().zip(loaded) {
            self.programs.insert(role, program?);
        }
        Ok(())
    }

    pub fn program(&mut self, role: Role) -> Result<&Program> {
        self.load(&[role])?;
        Ok(&self.programs[&role])
    }

    /// The program that binds names. It gets scratch memory of its own, since a packet may interrupt it.
    pub fn load_binder(&self) -> Result<Program> {
        let object = unpack(BINDER, &[])?;
        let mut maps = object.create_maps(Some(Pages::vacant()?.map()))?;
        for map in maps.iter_mut().filter(|map| map.name != SCRATCH) {
            *map = RawMap::open(named(&self.all, &map.name)?.id)?.ok_or_else(unknown_format)?;
        }
        Ok(object.load(&maps)?)
    }

    /// The array in one place of `stores`.
    pub fn store(&self, index: u32) -> Result<Option<Pages>> {
        array_in(&self.stores, index)
    }

    /// The memory of the device whose tables are in this place of `stores`.
    pub fn memory(&self, store: u32) -> Result<Option<Pages>> {
        array_in(&self.memories, store / PLACES)
    }
}

fn array_in(arrays: &Map<u32, u32>, index: u32) -> Result<Option<Pages>> {
    // A swap may free the array between reading its identifier and opening it.
    for _ in 0..8 {
        let Some(id) = arrays.get(&index)? else { return Ok(None) };
        if let Some(map) = RawMap::open(id)? {
            return Ok(Pages::from_map(&map)?);
        }
    }
    Ok(Err(io::ErrorKind::ResourceBusy).during("read a device's tables")?)
}

/// The clock that the datapath reads, in nanoseconds.
pub fn now() -> u64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}
