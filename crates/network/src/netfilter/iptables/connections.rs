//! Connections in iptables, which conntrack keeps.

use crate::netfilter::plan::Side;

/// conntrack's table is the whole machine's, so each device gets only so much of it.
const MAX_CONNECTIONS: usize = 4096;
/// conntrack confirms a connection once its first packet has passed every hook.
const IS_FIRST: &str = "-m conntrack --ctstate NEW ! --ctstatus CONFIRMED";
/// A packet that conntrack cannot place counts as opening a connection.
pub const IS_KNOWN: &str = "-m conntrack --ctstatus CONFIRMED";

/// The bit of a packet's mark that says, between two of Limen's rules, that its connection is barred.
const BARRED: &str = "0x8000000";

pub fn chain_names(side: &Side) -> [String; 4] {
    [side.barred(), side.opening(), side.chain("known"), side.chain("marked")]
}

/// Sends a packet of a connection that the other side opened to `reply` or to `other`, with the mark that it came with.
fn judge_opening(side: &Side) -> String {
    let [barred, opening, known, marked] = chain_names(side);
    let (reply, other) = (side.reply(), side.other());
    let policies: String = side.openings.iter().map(|policy| format!("-A {opening} -j {}\n", policy.name)).collect();
    let (is_set, flip) = (format!("--mark {BARRED}/{BARRED}"), format!("-j MARK --xor-mark {BARRED}"));
    format!(
        "{policies}-A {barred} -j MARK --or-mark {BARRED}\n\
         -A {known} -m mark {is_set} -g {marked}\n\
         -A {known} -j {opening}\n\
         -A {known} -m mark ! {is_set} -g {reply}\n\
         -A {known} {flip}\n\
         -A {known} -g {other}\n\
         -A {marked} {flip}\n\
         -A {marked} -j {opening}\n\
         -A {marked} -m mark {is_set} -g {other}\n\
         -A {marked} {flip}\n\
         -A {marked} -g {reply}\n"
    )
}

/// Sends what may be a reply to the chains that decide whether it is.
pub fn classify(side: &Side) -> String {
    let (entry, known, reply) = (side.entry(), side.chain("known"), side.reply());
    let [answers, is_about] =
        ["ESTABLISHED --ctdir REPLY", "RELATED"].map(|state| format!("-m conntrack --ctstate {state}"));
    judge_opening(side)
        + &format!(
            "-A {entry} -p tcp ! --tcp-flags SYN,ACK SYN {answers} -g {known}\n\
         -A {entry} -p udp {answers} -g {known}\n\
         -4 -A {entry} -p icmp --icmp-type echo-reply {answers} -g {known}\n\
         -6 -A {entry} -p icmpv6 --icmpv6-type echo-reply {answers} -g {known}\n\
         -4 -A {entry} -p icmp ! --icmp-type redirect {is_about} -g {reply}\n\
         -6 -A {entry} -p icmpv6 ! --icmpv6-type redirect {is_about} -g {reply}\n"
        )
}

/// Drops a new connection if the device has too many.
pub fn bound(chain: &str) -> String {
    let is_over = format!("-m connlimit --connlimit-above {MAX_CONNECTIONS} --connlimit-mask 0");
    format!("-A {chain} {IS_FIRST} {is_over} -m comment --comment \"guard builtin.connections\" -j DROP\n")
}
