//! A rule's limits, in the form in which the datapath keeps them, and as `limits.h` applies them.

use bytemuck::{Zeroable, cast, cast_slice, pod_collect_to_vec};
use limen_policy::{Outcome, Unit};

use crate::address::{from_words, to_words};
use crate::layout::{Cell, MAX_PEER_PROBES, PEER_ROOM, PeerSlot, Window, hash_address};

/// The most that a limit on peers can allow, since each takes room.
pub const MAX_PEERS: u64 = 10_000;

fn pair(outcome: &Outcome, units: [Unit; 2]) -> Option<[Window; 2]> {
    let windows = units.map(|unit| match outcome.limits.iter().find(|limit| limit.unit == unit) {
        Some(limit) => Window { amount: limit.amount, period: limit.period as u64 * 1_000_000_000, until: 0, used: 0 },
        None => Window { amount: u64::MAX, ..Window::zeroed() },
    });
    windows.iter().any(|window| window.period != 0).then_some(windows)
}

/// The windows for packets and for bytes, if the outcome limits either.
pub fn windows(outcome: &Outcome) -> Option<[Window; 2]> {
    pair(outcome, [Unit::Events, Unit::Bytes])
}

/// Gives new windows their place in the old ones, where the period is the same.
pub fn carry_over(windows: &mut [Window; 2], old: [Window; 2]) {
    for (window, old) in windows.iter_mut().zip(old).filter(|(window, old)| window.period == old.period) {
        *window = Window { amount: window.amount, ..old };
    }
}

/// Takes a cost out of both windows, if both have room.
pub fn charge(windows: &mut [Window; 2], now: u64, costs: [u64; 2]) -> bool {
    for window in windows.iter_mut().filter(|window| now >= window.until) {
        window.until = now.wrapping_add(window.period);
        window.used = 0;
    }
    let has_room = windows.iter().zip(costs).all(|(window, cost)| cost == 0 || window.used + cost <= window.amount);
    if has_room {
        for (window, cost) in windows.iter_mut().zip(costs) {
            window.used += cost;
        }
    }
    has_room
}

/// The limits on new connections and on new peers.
#[derive(Clone)]
pub struct Openings {
    pub windows: [Window; 2],
    peers: Vec<PeerSlot>,
}

impl Openings {
    /// `None` if the outcome has neither limit.
    pub fn new(outcome: &Outcome) -> Option<Self> {
        pair(outcome, [Unit::Connections, Unit::Peers]).map(Self::empty)
    }

    fn empty(windows: [Window; 2]) -> Self {
        let peers = if windows[1].period == 0 { 0 } else { windows[1].amount.min(MAX_PEERS) };
        Self { windows, peers: vec![PeerSlot::zeroed(); PEER_ROOM as usize * peers as usize] }
    }

    /// Reads them from the start of `cells`. `None` if those are too few.
    pub fn from_cells(cells: &[Cell]) -> Option<Self> {
        let Self { windows, peers } = Self::empty(cast(*cells.first()?));
        Some(Self { windows, peers: cast_slice(&cells[1..]).get(..peers.len())?.to_vec() })
    }

    pub fn cells(&self) -> Vec<Cell> {
        [vec![cast(self.windows)], pod_collect_to_vec(&self.peers)].concat()
    }

    /// The same limits, with nothing counted.
    pub fn cleared(&self) -> Self {
        Self::empty(self.windows.map(|window| Window { until: 0, used: 0, ..window }))
    }

    /// Takes over what an earlier policy's rule has counted, and the peers that it knows.
    pub fn carry_over(&mut self, old: &Self) {
        carry_over(&mut self.windows, old.windows);
        let until = self.windows[1].until;
        for peer in old.peers.iter().filter(|peer| until != 0 && peer.until == until) {
            if let Some(slot) = self.slot_for(from_words(&peer.address), until - 1) {
                self.peers[slot] = *peer;
            }
        }
    }

    /// Where a peer is, or else where there is room for it.
    fn slot_for(&self, address: u128, now: u64) -> Option<usize> {
        let first = u64::from(hash_address(address));
        let slots = (first..).take(MAX_PEER_PROBES).filter_map(|slot| slot.checked_rem(self.peers.len() as u64));
        slots
            .map(|slot| slot as usize)
            .find(|&slot| self.peers[slot].until <= now || self.peers[slot].address == to_words(address))
    }

    /// Counts a new connection, and its peer if that is new too, if both limits have room.
    pub fn admit(&mut self, address: u128, now: u64) -> bool {
        let slot = self.slot_for(address, now);
        let is_known = self.windows[1].period == 0 || slot.is_some_and(|slot| self.peers[slot].until > now);
        let is_admitted = charge(&mut self.windows, now, [1, (!is_known).into()]);
        if let Some(slot) = slot.filter(|_| is_admitted && !is_known) {
            self.peers[slot] = PeerSlot { address: to_words(address), until: self.windows[1].until, unused: 0 };
        }
        is_admitted
    }
}
