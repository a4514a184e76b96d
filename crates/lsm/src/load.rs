//! From a policy to its programs at their hooks.

use std::fs;
use std::os::fd::AsFd;
use std::path::Path;

use limen_error::{Result, cannot};
use limen_linux::bpf::{self, Hook, KernelTypes, Link, Object, Program, RawMap};
use limen_peripherals::{Kind, Rules, kernel};

use crate::layer::{Device, Layer, POLICIES, publish};
use crate::maps::{Maps, Tally};
use crate::{failed, nodes, object, pins};

/// A hook takes 38 programs, and a policy's old and new ones overlap.
pub const MAX_LAYERS: usize = 16;
const PROGRAMS: &[u8] = object!("policy");
/// Where a layer is pinned until it is whole.
const UNFINISHED: &str = "unfinished";
const NOTING: (&str, Hook) = ("note_node", Hook::Entry("device_add"));
/// Older kernels pass the requests of 32-bit programs to `file_ioctl`, and lack this.
const IOCTL_32: Hook = Hook::Lsm("file_ioctl_compat");

/// A policy that suits BPF.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub rules: &'a Rules,
    /// Its drops are only counted and reported.
    pub monitor: bool,
    /// It tells this policy from any other, and has only letters and digits.
    pub digest: &'a str,
}

/// A policy's programs, which the verifier has passed, and which are at no hook yet.
pub struct Loaded<'a> {
    policy: Policy<'a>,
    maps: Vec<RawMap>,
    noting: Program,
    checks: Vec<(&'static str, Hook, Program)>,
}

impl<'a> Policy<'a> {
    /// The name of its layer, which another release's programs do not share.
    pub fn layer_name(&self) -> String {
        format!("{}-{:08x}", self.digest, crc32fast::hash(PROGRAMS))
    }

    /// Its layer, if that is in force and whole.
    pub fn layer(&self) -> Option<Layer> {
        let layer = Layer { name: self.layer_name() };
        let mut needed = self.checks(false).into_iter().chain([NOTING]);
        (needed.all(|(name, _)| layer.directory().join(name).exists()) && layer.knows_every_node()).then_some(layer)
    }

    fn checks(&self, has_ioctl_32: bool) -> Vec<(&'static str, Hook)> {
        let mut checks = Vec::new();
        if self.rules.covers(Kind::Open) {
            checks.push(("check_open", Hook::Lsm("file_open")));
        }
        if self.rules.covers(Kind::Scsi) {
            checks.push(("check_access", Hook::Devices));
        }
        if self.rules.covers(Kind::Scsi) || self.rules.covers(Kind::Usb) {
            checks.push(("check_ioctl", Hook::Lsm("file_ioctl")));
            if has_ioctl_32 {
                checks.push(("check_ioctl_32", IOCTL_32));
            }
        }
        checks
    }

    fn tallies(&self) -> Vec<Tally> {
        let policy = &self.rules.policy;
        let drops_by_default = |&kind: &Kind| policy.defaults[kind as usize].is_some_and(|action| !action.permits);
        let by_default = kernel::KINDS.into_iter().filter(drops_by_default).map(Kind::bit).sum();
        let each = policy.rules.iter().map(|rule| if rule.outcome.action.permits { 0 } else { rule.kinds });
        each.chain([by_default]).map(|drops| Tally { events: 0, dropped: 0, drops: drops.into() }).collect()
    }

    /// `usbcore` must be loaded.
    pub fn load(self) -> Result<Loaded<'a>> {
        let (decide, tallies) = (self.rules.compile_as_function()?, self.tallies());
        let load = || -> bpf::Result<Loaded<'a>> {
            let types = KernelTypes::read(Some("usbcore"))?;
            let mut object = Object::parse(PROGRAMS, &[("monitor", self.monitor.into())])?;
            object.fit_to(&types)?;
            object.replace_function("decide", &decide)?;
            object.set_capacity("tallies", tallies.len() as u32)?;
            let maps = object.create_maps(None)?;
            object.link(&maps)?;
            let load = |(name, hook)| Ok((name, hook, object.load_for(name, hook, &types)?));
            let checks = self.checks(IOCTL_32.exists(&types)).into_iter().map(load).collect::<bpf::Result<_>>()?;
            let loaded = Loaded { policy: self, maps, noting: load(NOTING)?.2, checks };
            loaded.typed_maps()?.tallies.set_all(&Vec::from_iter(0..tallies.len() as u32), &tallies)?;
            Ok(loaded)
        };
        load().map_err(failed)
    }
}

impl Loaded<'_> {
    fn typed_maps(&self) -> bpf::Result<Maps> {
        Maps::find(|name| self.maps.iter().find(|map| map.name == name).expect("the object declares it").try_clone())
    }

    /// Puts the policy in force, beside any others. An error leaves nothing of it.
    pub fn attach(self, devices: &[Device<'_>], is_locked: bool) -> Result<()> {
        let unfinished = pins::path(UNFINISHED);
        // One may be left from a crash.
        let _ = fs::remove_dir_all(&unfinished);
        let place = Layer { name: self.policy.layer_name() }.directory();
        let attached = self.attach_in(&unfinished, devices, is_locked).and_then(|()| {
            pins::create(&pins::path(POLICIES))?;
            // A layer that is no longer whole may be there.
            let _ = fs::remove_dir_all(&place);
            fs::rename(&unfinished, &place).map_err(cannot("pin a policy's programs"))
        });
        let _ = fs::remove_dir_all(&unfinished);
        attached
    }

    fn attach_in(&self, directory: &Path, devices: &[Device<'_>], is_locked: bool) -> Result<()> {
        let maps = self.typed_maps().map_err(failed)?;
        let attach = |name: &str, hook, program| {
            let group = matches!(hook, Hook::Devices).then(pins::root_cgroup).transpose()?;
            let link = Link::attach(program, hook, group.as_ref().map(AsFd::as_fd));
            link.and_then(|link| link.pin(&directory.join(name))).map_err(failed)
        };
        pins::create(directory)?;
        self.maps.iter().try_for_each(|map| map.pin(&directory.join(&map.name))).map_err(failed)?;
        // In this order no node is missed, and no device is refused only for being unknown.
        attach(NOTING.0, NOTING.1, &self.noting)?;
        nodes::existing().try_for_each(|(key, node)| maps.nodes.add(&key, &node)).map_err(failed)?;
        publish(&maps, self.policy.rules, devices, is_locked).map_err(failed)?;
        self.checks.iter().try_for_each(|(name, hook, program)| attach(name, *hook, program))
    }
}
