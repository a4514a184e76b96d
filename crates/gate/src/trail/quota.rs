//! How many entries each port may add. It goes by the port, since a device can call itself something new each time.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use limen_daemon::TokenBucket;

/// So many at once, and so many more each minute.
const EACH_PORT: (u64, u64) = (60, 1);
/// For all that is behind one of the machine's own sockets, since a device can be a hub with any number of ports.
const EACH_SOCKET: (u64, u64) = (240, 2);
/// How long a count of what was left out waits for more.
const GATHERING: Duration = Duration::from_secs(60);
/// Past this many, the ports' own buckets start afresh. The sockets' still hold.
const MAX_PORTS: usize = 4096;

struct LeftOut {
    since: Instant,
    port: String,
    id: String,
    count: u64,
}

#[derive(Default)]
pub struct Quota {
    ports: BTreeMap<String, TokenBucket>,
    sockets: BTreeMap<String, TokenBucket>,
    /// By socket, with the last port and id that were turned away.
    left_out: BTreeMap<String, LeftOut>,
}

fn socket(port: &str) -> &str {
    if port.contains(':') { port } else { port.split('.').next().unwrap_or(port) }
}

fn take(buckets: &mut BTreeMap<String, TokenBucket>, key: &str, (burst, each_minute): (u64, u64)) -> bool {
    buckets.entry(key.into()).or_insert_with(|| TokenBucket::new(burst, each_minute, Duration::from_secs(60))).take()
}

impl Quota {
    /// Whether the port may add one more. One that it may not is counted.
    pub fn take(&mut self, port: &str, id: &str) -> bool {
        if self.ports.len() > MAX_PORTS {
            self.ports.clear();
        }
        if take(&mut self.ports, port, EACH_PORT) && take(&mut self.sockets, socket(port), EACH_SOCKET) {
            return true;
        }
        let (since, count) = self.left_out.get(socket(port)).map_or((Instant::now(), 0), |old| (old.since, old.count));
        self.left_out
            .insert(socket(port).into(), LeftOut { since, port: port.into(), id: id.into(), count: count + 1 });
        false
    }

    pub fn has_left_out(&self) -> bool {
        !self.left_out.is_empty()
    }

    /// Takes the port, id and count of what was left out: at this port, and wherever it has been gathered for long enough.
    pub fn take_left_out(&mut self, port: Option<&str>) -> Vec<(String, String, u64)> {
        let is_due = |(_, left): &(String, LeftOut)| Some(&*left.port) == port || left.since.elapsed() >= GATHERING;
        let (due, waiting): (BTreeMap<_, _>, _) = std::mem::take(&mut self.left_out).into_iter().partition(is_due);
        self.left_out = waiting;
        due.into_values().map(|left| (left.port, left.id, left.count)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_storm_costs_only_its_own_port_and_a_hub_only_its_own_socket() {
        let mut quota = Quota::default();
        let taken = (0..10_000).filter(|id| quota.take("1-2.1", &format!("1209:{id:04x}"))).count() as u64;
        assert!((60..70).contains(&taken) && quota.take("1-2.2", "0781:5581"));
        assert_eq!(quota.take_left_out(Some("1-2.1")), [("1-2.1".into(), "1209:270f".into(), 10_000 - taken)]);

        let taken = (0..10_000).filter(|port| quota.take(&format!("1-3.{port}"), "1209:0001")).count();
        assert!((240..260).contains(&taken) && quota.take("1-4", "0781:5581"));
        assert_eq!(quota.left_out.len(), 1);
    }
}
