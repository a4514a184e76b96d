//! One confined device, and the two things that read its frames: the listener, and the datapath's model.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, LazyLock};

use limen_lab::frames::{End, tagged};
use limen_network::listen::{Listener, Observation};
use limen_network::model::Model;
use limen_network::{Confinement, Direction, Layer, Mac, Reason, Site};
use limen_policy::Source;

pub const DEVICE: End = End { mac: 0x0200_0000_000a, ip: IpAddr::V4(Ipv4Addr::new(192, 168, 1, 10)) };
pub const GATEWAY: End = End { mac: 0x0200_0000_0001, ip: IpAddr::V4(Ipv4Addr::new(192, 168, 1, 1)) };
pub const DEVICE6: End = End { ip: IpAddr::V6(Ipv6Addr::new(0xfe80, 0, 0, 0, 0, 0, 0, 10)), ..DEVICE };
pub const GATEWAY6: End = End { ip: IpAddr::V6(Ipv6Addr::new(0xfe80, 0, 0, 0, 0, 0, 0, 1)), ..GATEWAY };

/// The device may reach `cloud.example.com`, and little else.
pub fn layer(site: Site) -> Layer {
    let text =
        "policy network\ndefault drop\nallow if peer.name == \"cloud.example.com\"\nallow limit 2/second if icmp";
    let source = Arc::new(Source::new("policy", text));
    Layer::new(source.clone(), limen_network::read(&source).unwrap().0, site)
}

/// What is overheard of these frames, and the verdict on each. A VLAN tag must change neither.
pub fn pass(frames: &[Vec<u8>]) -> (Vec<Observation>, Vec<Reason>) {
    let plain = pass_each(frames.iter().cloned());
    assert_eq!(plain, pass_each(frames.iter().map(|frame| tagged(frame, 0x8100, 7))));
    plain
}

fn pass_each(frames: impl Iterator<Item = Vec<u8>>) -> (Vec<Observation>, Vec<Reason>) {
    static CONFINEMENT: LazyLock<Arc<Confinement>> = LazyLock::new(|| {
        let site = Site { gateways: vec![GATEWAY.ip], lan: vec!["192.168.1.0/24".parse().unwrap()], ..Site::default() };
        Confinement::new(vec![layer(site)]).unwrap().into()
    });
    let (mut listener, mut model) = (Listener::default(), Model::new(&[(Mac(DEVICE.mac), CONFINEMENT.clone())]));
    let (mut heard, mut reasons) = (Vec::new(), Vec::new());
    for frame in frames {
        let is_outgoing = frame[6..12] != DEVICE.mac.to_be_bytes()[2..];
        let direction = if is_outgoing { Direction::ToDevice } else { Direction::FromDevice };
        heard.extend(listener.observe(&frame, is_outgoing, 0));
        reasons.push(model.judge(direction, 0, &frame, frame.len()).reason);
    }
    (heard, reasons)
}
