//! Which kind of policy the daemon gives a host. It only decides.

use std::collections::BTreeMap;

use limen_network::Mac;
use serde::{Deserialize, Serialize};

use crate::setup::{Binding, Setup};
use crate::state::Host;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// Under its MUD file, a learned policy, or a policy of the administrator's.
    Confined,
    /// It has named a file that is not in force yet.
    Waiting,
    Quarantined,
    /// It has named none, and is under the policy for such hosts.
    Unknown,
    /// It has named none, and is left alone.
    Free,
}

impl Standing {
    pub const ALL: [Self; 5] = [Self::Confined, Self::Waiting, Self::Quarantined, Self::Unknown, Self::Free];

    pub fn name(self) -> &'static str {
        match self {
            Self::Confined => "confined",
            Self::Waiting => "waiting",
            Self::Quarantined => "quarantined",
            Self::Unknown => "unknown",
            Self::Free => "free",
        }
    }

    /// Whether the host has a policy that is its own, which it would escape by being forgotten.
    pub fn is_own_policy(self) -> bool {
        matches!(self, Self::Confined | Self::Waiting | Self::Quarantined)
    }
}

/// The hosts under some settings.
#[derive(Clone, Copy)]
pub struct Roster<'a> {
    pub setup: &'a Setup,
    pub hosts: &'a BTreeMap<Mac, Host>,
    /// The store has lost something.
    pub is_damaged: bool,
}

impl<'a> Roster<'a> {
    /// The first that matches.
    pub fn binding(&self, mac: Mac, host: &Host) -> Option<&'a Binding> {
        let addresses = host.bound_at.as_ref().map_or(&host.addresses[..], std::slice::from_ref);
        self.setup.bindings.iter().find(|binding| binding.selector.matches(mac, addresses))
    }

    /// The host whose policies this one is under: the one that it inherits from, or else itself.
    pub fn principal<'h>(&self, mac: Mac, host: &'h Host) -> (Mac, &'h Host)
    where
        'a: 'h,
    {
        host.inherits.and_then(|other| Some((other, self.hosts.get(&other)?))).unwrap_or((mac, host))
    }

    pub fn standing(&self, mac: Mac, own: &Host) -> Standing {
        let (mac, host) = self.principal(mac, own);
        let binding = self.binding(mac, host);
        if own.is_quarantined || host.is_quarantined {
            Standing::Quarantined
        } else if host.url.is_some()
            || host.own.learned.is_some()
            || binding.is_some_and(|binding| binding.policy.is_some())
        {
            Standing::Confined
        } else if host.claim.is_some()
            || host.fault.is_some()
            || binding.is_some_and(|binding| binding.claim.is_some())
            || (host.is_doubtful && self.is_damaged)
        {
            Standing::Waiting
        } else if self.setup.restricts_unknown_hosts(host.interface.as_ref())
            || host.own.has_blocks()
            || binding.is_some_and(|binding| binding.rules.is_some())
        {
            Standing::Unknown
        } else {
            Standing::Free
        }
    }
}
