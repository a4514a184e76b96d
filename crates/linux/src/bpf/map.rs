//! Maps, with their keys and values as plain Rust types.

use std::ffi::CString;
use std::io;
use std::marker::PhantomData;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use aya_obj::generated::{BPF_F_INNER_MAP, BPF_NOEXIST, bpf_cmd, bpf_map_type};
use bytemuck::{Pod, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::syscall::{Attributes, describe, found, name_at, pin};
use super::{During, Error, Result};

/// A map of any type.
#[derive(Debug)]
pub struct RawMap {
    fd: OwnedFd,
    pub name: String,
    pub id: u32,
    pub capacity: u32,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub kind: u32,
    pub key_size: u32,
    pub value_size: u32,
    pub flags: u32,
}

/// What some types of map need besides their shape.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    pub inner: Option<&'a RawMap>,
    /// The BTF, and the types of key and value in it.
    pub btf: Option<(BorrowedFd<'a>, u32, u32)>,
}

impl RawMap {
    pub(crate) fn create(name: &str, shape: Shape, capacity: u32, extras: Extras<'_>) -> Result<Self> {
        let sizes = Attributes::new().u32(shape.kind).u32(shape.key_size).u32(shape.value_size).u32(capacity);
        let attributes = sizes.u32(shape.flags);
        let attributes = match extras.inner {
            Some(inner) => attributes.fd(inner),
            None => attributes.u32(0),
        };
        let mut attributes = attributes.u32(0).name(name).u32(0);
        if let Some((btf, key, value)) = extras.btf {
            attributes = attributes.fd(btf).u32(key).u32(value);
        }
        attributes.open(bpf_cmd::BPF_MAP_CREATE).and_then(Self::from_fd).during("create a BPF map")
    }

    /// `None` if the map is gone.
    pub fn open(id: u32) -> Result<Option<Self>> {
        found(Attributes::new().u32(id).open(bpf_cmd::BPF_MAP_GET_FD_BY_ID).and_then(Self::from_fd))
            .during("open a BPF map")
    }

    /// Keeps the map alive, under a path in a BPF file system.
    pub fn pin(&self, path: &Path) -> Result<()> {
        pin(self, path).during("pin a BPF map")
    }

    pub fn pinned(path: &Path) -> Result<Self> {
        let path = CString::new(path.as_os_str().as_bytes()).during("open a BPF map")?;
        let opened = Attributes::new().input(path.as_bytes_with_nul()).open(bpf_cmd::BPF_OBJ_GET);
        opened.and_then(Self::from_fd).during("open a BPF map")
    }

    fn from_fd(fd: OwnedFd) -> io::Result<Self> {
        let mut info = Attributes::new().field([0u32; 6]).name("");
        describe(&fd, &mut info)?;
        let [kind, id, key_size, value_size, capacity, flags] = [0, 4, 8, 12, 16, 20].map(|offset| info.result(offset));
        Ok(Self { fd, name: name_at(&mut info, 24), id, capacity, shape: Shape { kind, key_size, value_size, flags } })
    }

    /// Refuses types of the wrong size, and per-CPU maps, whose values are larger than they say.
    pub fn typed<K: Pod, V: Pod>(&self) -> Result<Map<K, V>> {
        use bpf_map_type::{BPF_MAP_TYPE_ARRAY, BPF_MAP_TYPE_ARRAY_OF_MAPS, BPF_MAP_TYPE_HASH, BPF_MAP_TYPE_LRU_HASH};
        let plain = [BPF_MAP_TYPE_ARRAY, BPF_MAP_TYPE_ARRAY_OF_MAPS, BPF_MAP_TYPE_HASH, BPF_MAP_TYPE_LRU_HASH];
        let fits = (self.shape.key_size as usize, self.shape.value_size as usize) == (size_of::<K>(), size_of::<V>());
        if !fits || !plain.iter().any(|&kind| kind as u32 == self.shape.kind) {
            return Err(Error::new(format!("use the map {}", self.name), io::Error::other("its layout is not known")));
        }
        Ok(Map { raw: self.try_clone()?, types: PhantomData })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { fd: self.fd.try_clone().during("open a BPF map")?, name: self.name.clone(), ..*self })
    }

    /// Gives a one-element array its value, for good.
    pub(crate) fn freeze(&self, value: &[u8]) -> io::Result<()> {
        assert_eq!((self.shape.key_size, self.shape.value_size as usize), (4, value.len()));
        Attributes::new().fd(self).input(&[0; 4]).input(value).call(bpf_cmd::BPF_MAP_UPDATE_ELEM)?;
        Attributes::new().fd(self).call(bpf_cmd::BPF_MAP_FREEZE).map(drop)
    }

    /// The kernel memory that the map takes, in bytes.
    pub fn memory(&self) -> Result<u64> {
        super::program::locked_memory(self.as_fd())
    }
}

impl AsFd for RawMap {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

/// In a map of maps, the values written are descriptors and those read are identifiers.
#[derive(Debug)]
pub struct Map<K, V> {
    pub raw: RawMap,
    types: PhantomData<(K, V)>,
}

impl<V: Pod> Map<u32, V> {
    /// An array of zeroes that can go in a map of maps beside arrays of other lengths.
    pub fn inner_array(name: &str, length: u32) -> Result<Self> {
        let kind = bpf_map_type::BPF_MAP_TYPE_ARRAY as u32;
        let shape = Shape { kind, key_size: 4, value_size: size_of::<V>() as u32, flags: BPF_F_INNER_MAP };
        Ok(Self { raw: RawMap::create(name, shape, length, Extras::default())?, types: PhantomData })
    }

    pub fn values(&self) -> Result<Vec<V>> {
        Ok(self.batch(&[], &mut [0; 4], self.raw.capacity as usize)?.1)
    }
}

impl<K: Pod, V: Pod> Map<K, V> {
    pub fn get(&self, key: &K) -> Result<Option<V>> {
        let mut value = V::zeroed();
        let call = self.keyed(key).output(bytes_of_mut(&mut value)).call(bpf_cmd::BPF_MAP_LOOKUP_ELEM);
        Ok(found(call).during("read a BPF map")?.map(|_| value))
    }

    pub fn set(&self, key: &K, value: &V) -> Result<()> {
        self.keyed(key).input(bytes_of(value)).call(bpf_cmd::BPF_MAP_UPDATE_ELEM).map(drop).during("write a BPF map")
    }

    /// Like [`Self::set`], but an entry that is there already stays as it is.
    pub fn add(&self, key: &K, value: &V) -> Result<()> {
        let mut attributes = self.keyed(key).input(bytes_of(value)).field(u64::from(BPF_NOEXIST));
        match attributes.call(bpf_cmd::BPF_MAP_UPDATE_ELEM) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            other => other.map(drop).during("write a BPF map"),
        }
    }

    /// One call for all, which a map of maps also ends with one wait for running programs.
    pub fn set_all(&self, keys: &[K], values: &[V]) -> Result<()> {
        assert_eq!(keys.len(), values.len());
        let buffers = Attributes::new().input(&[]).input(&[]).input(cast_slice(keys)).input(cast_slice(values));
        let call = buffers.u32(keys.len() as u32).fd(&self.raw).call(bpf_cmd::BPF_MAP_UPDATE_BATCH);
        call.map(drop).during("write a BPF map")
    }

    pub fn remove(&self, key: &K) -> Result<()> {
        found(self.keyed(key).call(bpf_cmd::BPF_MAP_DELETE_ELEM)).map(drop).during("write a BPF map")
    }

    pub fn entries(&self) -> Result<Vec<(K, V)>> {
        let (mut entries, mut position) = (Vec::new(), Vec::new());
        loop {
            let mut next = vec![0; size_of::<K>().max(8)];
            let (keys, values, finished) = self.batch(&position, &mut next, 512)?;
            entries.extend(keys.into_iter().zip(values));
            if finished {
                return Ok(entries);
            }
            position = next;
        }
    }

    /// Cheaper than [`Self::entries`] where values are large.
    pub fn keys(&self) -> Result<Vec<K>> {
        let mut keys = Vec::new();
        while let Some(key) = self.key_after(keys.last())? {
            keys.push(key);
        }
        Ok(keys)
    }

    /// The first key, or the one after another.
    pub fn key_after(&self, key: Option<&K>) -> Result<Option<K>> {
        let mut next = K::zeroed();
        let attributes = Attributes::new().fd(&self.raw).input(key.map_or(&[], bytes_of));
        let call = attributes.output(bytes_of_mut(&mut next)).call(bpf_cmd::BPF_MAP_GET_NEXT_KEY);
        Ok(found(call).during("read a BPF map")?.map(|_| next))
    }

    fn keyed<'a>(&self, key: &'a K) -> Attributes<'a> {
        Attributes::new().fd(&self.raw).input(bytes_of(key))
    }

    /// Up to `most` entries after a position, and whether they are the last.
    fn batch(&self, position: &[u8], next: &mut [u8], most: usize) -> Result<(Vec<K>, Vec<V>, bool)> {
        let (mut keys, mut values) = (vec![K::zeroed(); most], vec![V::zeroed(); most]);
        let buffers = Attributes::new().input(position).output(next).output(cast_slice_mut(&mut keys));
        let mut attributes = buffers.output(cast_slice_mut(&mut values)).u32(most as u32).fd(&self.raw);
        let finished = found(attributes.call(bpf_cmd::BPF_MAP_LOOKUP_BATCH)).during("read a BPF map")?.is_none();
        let count = attributes.result(32) as usize;
        keys.truncate(count);
        values.truncate(count);
        Ok((keys, values, finished))
    }
}
