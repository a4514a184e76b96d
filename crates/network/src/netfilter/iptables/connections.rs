//! Connections in iptables, which conntrack keeps.

use crate::netfilter::plan::Side;

/// conntrack's table is the whole machine's, so each device gets only so much of it.
const MAX_CONNECTIONS: usize = 4096;
/// conntrack confirms a connection once its first packet has passed every hook.
const IS_FIRST: &str = "-m conntrack --ctstate NEW ! --ctstatus CONFIRMED";
/// A packet that conntrack cannot place counts as opening a connection.
pub const IS_KNOWN: &str = "-m conntrack --ctstatus CONFIRMED";

/// Sends what may be a reply to the chains that decide whether it is.
pub fn classify(side: &Side) -> String {
    let (entry, opening, reply) = (side.entry(), side.opening(), side.reply());
    let [answers, is_about] =
        ["ESTABLISHED --ctdir REPLY", "RELATED"].map(|state| format!("-m conntrack --ctstate {state}"));
    format!(
        "-A {entry} -p tcp ! --tcp-flags SYN,ACK SYN {answers} -g {opening}\n\
         -A {entry} -p udp {answers} -g {opening}\n\
         -4 -A {entry} -p icmp --icmp-type echo-reply {answers} -g {opening}\n\
         -6 -A {entry} -p icmpv6 --icmpv6-type echo-reply {answers} -g {opening}\n\
         -4 -A {entry} -p icmp ! --icmp-type redirect {is_about} -g {reply}\n\
         -6 -A {entry} -p icmpv6 ! --icmpv6-type redirect {is_about} -g {reply}\n"
    )
}

/// Drops a new connection if the device has too many.
pub fn bound(chain: &str) -> String {
    let is_over = format!("-m connlimit --connlimit-above {MAX_CONNECTIONS} --connlimit-mask 0");
    format!("-A {chain} {IS_FIRST} {is_over} -m comment --comment \"guard builtin.connections\" -j DROP\n")
}
