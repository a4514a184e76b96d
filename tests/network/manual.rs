//! The files that are made from the code are current. `LIMEN_UPDATE=1` rewrites them.

use limen_capture::link;

use crate::support::*;

#[test]
fn the_example_capture_is_current() {
    assert_current("examples/thermostat.pcap", &pcap(link::ETHERNET, &crate::captures::thermostat()));
}
