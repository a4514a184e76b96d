//! With nftables, keeps a confined device from claiming another host's static address by ARP.

use limen_network::Mac;
use limen_network::netfilter::nft::TABLE;

use crate::desired::Target;

/// A command that puts the rule first in the chain for frames from devices. It is empty if there is nothing to guard.
///
/// Leased addresses are left out: one may pass to another device while no daemon is there to follow that.
pub fn guard(target: &Target, exempt: &[Mac]) -> String {
    let confined = target.devices.iter().filter(|(mac, device)| !device.stack.only_monitors() && !exempt.contains(mac));
    let confined: Vec<_> = confined.map(|(mac, _)| mac.to_string()).collect();
    let mut addresses = Vec::new();
    let mut claims = Vec::new();
    for (address, owner) in target.owners.iter().filter(|(address, owner)| address.is_ipv4() && !owner.is_assigned) {
        addresses.push(address.to_string());
        claims.push(format!("{} . {address}", owner.mac));
    }
    if confined.is_empty() || addresses.is_empty() {
        return String::new();
    }
    let [confined, addresses, claims] = [confined, addresses, claims].map(|items| items.join(", "));
    format!(
        "insert rule {TABLE} limen-in arp saddr ip {{ {addresses} }} ether saddr {{ {confined} }} \
         ether saddr . arp saddr ip != {{ {claims} }} counter drop\n"
    )
}
