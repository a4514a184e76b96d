//! What is overheard of devices.

use fastrand::Rng;
use limen_capture::Capture;
use limen_lab::frames::{self, End};
use limen_network::listen::{Listener, Observation};

use crate::rig::*;
use crate::support::*;

fn urls(frames: &[Vec<u8>]) -> Vec<String> {
    let mut listener = Listener::default();
    let said = |heard| match heard {
        Observation::Announced(announcement) => Some(format!("{} {}", announcement.device, announcement.url?)),
        _ => None,
    };
    let mut urls: Vec<_> = frames.iter().flat_map(|frame| listener.observe(frame, false, 0)).filter_map(said).collect();
    urls.dedup();
    urls
}

fn request(options: &[u8]) -> Vec<u8> {
    DEVICE.udp(EVERYONE, (68, 67), &frames::dhcp(1, DEVICE.mac, options))
}

fn samples() -> Vec<Vec<u8>> {
    let option6 = |code: u8, value: &[u8]| [&[0, code, 0, value.len() as u8], value].concat();
    let solicit = [&[1, 0, 0, 0][..], &option6(112, b"https://a.example/6")].concat();
    let relayed = [&[12; 34][..], &option6(79, &[0, 1, 2, 0, 0, 0, 0, 0xb]), &option6(9, &solicit)].concat();
    vec![
        request(b"\xa1\x0ahttps://a.\x0c\x01x\xa1\x0eexample/4 more"),
        DEVICE6.udp(GATEWAY6, (546, 547), &solicit),
        End { mac: LAPTOP.mac, ..DEVICE6 }.udp(GATEWAY6, (547, 547), &[&[12; 34][..], &option6(9, &relayed)].concat()),
        DEVICE.ethernet(EVERYONE, 0x88cc, b"\xfe\x04\0\0\x5e\x02\xfe\x17\0\0\x5e\x01https://a.example/l\0\0"),
    ]
}

#[test]
fn a_url_is_read_in_parts_through_relays_and_up_to_a_space() {
    let expected = ["a https://a.example/4", "a https://a.example/6", "b https://a.example/6", "a https://a.example/l"];
    assert_eq!(urls(&samples()), expected.map(|end| format!("02:00:00:00:00:0{end}")));
}

#[test]
fn a_url_past_the_bytes_that_the_datapath_reads_is_heard_whole() {
    for filler in 2_700..3_100 {
        let dhcp = request(&[&b"\xa1\x0ahttps://a."[..], &vec![0; filler], b"\xa1\x09example/4"].concat());
        let others = [8, 1, 0].repeat(filler / 3);
        let lldp =
            DEVICE.ethernet(EVERYONE, 0x88cc, &[&others[..], b"\xfe\x17\0\0\x5e\x01https://a.example/l"].concat());
        assert_eq!(urls(&[dhcp, lldp]), ["4", "l"].map(|end| format!("02:00:00:00:00:0a https://a.example/{end}")));
    }
}

#[test]
fn the_corpus_gives_the_urls_that_tcpdump_prints() {
    let Some(corpus) = corpus() else { return };
    let pi = "https://mudctl.example.com/.well-known/mud/v1/rasbp101";
    let lldp = "https://imright.mud.example.com/.well-known/mud/v1/vomitv2.0";
    for (name, url) in [("dhcp-mud", pi), ("dhcpv6-mud", pi), ("lldp_mudurl", lldp)] {
        let mut frames = Vec::new();
        let keep = |frame: &limen_capture::Frame<'_>| {
            frames.push(frame.data.to_vec());
            Ok::<_, limen_capture::Error>(())
        };
        Capture::open(&corpus.join(format!("tcpdump/{name}.pcap"))).unwrap().read(&|_| (), keep).unwrap();
        let found = urls(&frames);
        assert!(found.len() == 1 && found[0].ends_with(url), "{name}: {found:?}");
    }
}

#[test]
fn damaged_frames_are_passed_over() {
    let (mut rng, mut listener, mut heard) = (Rng::with_seed(161), Listener::default(), 0);
    let query = limen_lab::dns::query(1, "a.example", 1);
    let segment = [&frames::tcp((9, 53), frames::ACK)[..], &[0, query.len() as u8], &query].concat();
    let samples = [samples(), vec![DEVICE.ip(GATEWAY, frames::TCP, &segment), GATEWAY.dhcp_ack(DEVICE, 9)]].concat();
    for time in 0..count(200_000, 5_000_000) {
        let mut frame =
            if time % 2 == 0 { rng.choice(&samples).cloned() } else { crate::random::exchange(&mut rng).pop() }
                .unwrap_or_default();
        for _ in 0..rng.usize(..4).min(frame.len()) {
            let at = rng.usize(..frame.len());
            frame[at] = rng.u8(..);
        }
        frame.truncate(if rng.u8(..8) == 0 { rng.usize(..=frame.len()) } else { usize::MAX });
        heard += listener.observe(&frame, rng.bool(), time as u64 / 1000).len();
    }
    assert!(heard > 10_000);
}
