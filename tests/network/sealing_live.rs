//! Names and sealed DNS on real traffic, with dnsmasq between the devices and a server that records what reaches it.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::process::Stdio;
use std::time::Duration;

use limen_lab::frames::{ACK, End, with_checksum};
use limen_lab::{Daemon, Home, Wire, dns};
use serde_json::{Value, json};

use crate::live::Lab;
use crate::support::*;

const TIMEOUT: Option<Duration> = Some(Duration::from_secs(10));
const REFUSED: u8 = 5;
const TXT: u16 = 16;
const SECRET: &str = "data.other.example";
const CAMERA: &str =
    "out: allow if from_device and tcp.dstport == 443 and peer.name in { cloud.example, \"*.cam.example\" }
                      allow if from_device and (udp.dstport == 53 or tcp.dstport == 53)
                      allow if reply";

fn address(text: &str) -> IpAddr {
    text.parse().unwrap()
}

fn lab() -> Option<Lab> {
    let options = [
        "--server=/other.example/198.51.100.2",
        "--host-record=n1.cam.example,203.0.113.11",
        "--host-record=gateway.cam.example,192.168.77.1",
        "--host-record=laptop.cam.example,192.168.77.11",
        "--host-record=edge.cdn.example,203.0.113.12",
        "--cname=www.cam.example,edge.cdn.example",
        "--host-record=nas.lan,192.168.77.11",
    ];
    Lab::new(2, &options.map(String::from))
}

fn ask(lab: &Lab, device: usize, server: IpAddr, name: &str) -> UdpSocket {
    let socket = lab.home.devices[device].run(|| UdpSocket::bind("[::]:0").unwrap());
    socket.connect((server, 53)).unwrap();
    socket.set_read_timeout(TIMEOUT).unwrap();
    socket.send(&dns::query(7, name, TXT)).unwrap();
    socket
}

/// Writes the length and the query apart, as some resolvers do.
fn ask_over_tcp(lab: &Lab, server: IpAddr, name: &str) -> std::io::Result<Vec<u8>> {
    let mut stream = lab.home.devices[0].run(|| TcpStream::connect((server, 53)))?;
    stream.set_nodelay(true).and_then(|()| stream.set_read_timeout(TIMEOUT))?;
    let query = dns::query(7, name, dns::A);
    stream.write_all(&[0, query.len() as u8]).and_then(|()| stream.write_all(&query))?;
    let mut answer = vec![0; 2];
    stream.read_exact(&mut answer)?;
    answer.resize(answer[1].into(), 0);
    stream.read_exact(&mut answer).map(|()| answer)
}

#[test]
fn no_other_query_leaves_and_the_device_is_told_so_at_every_hook() {
    let Some(lab) = lab() else { return };
    let (upstream, streams) =
        lab.home.cloud.run(|| (UdpSocket::bind("[::]:53").unwrap(), TcpListener::bind("[::]:53").unwrap()));
    upstream.set_read_timeout(TIMEOUT).unwrap();
    let mut buffer = [0; 512];
    for hook in ["tc", "xdp-generic"] {
        lab.apply(0, CAMERA, &["--hook", hook]).exits(0);
        for server in [Home::GATEWAY, address("fd00:77::1"), address("203.0.113.53"), address("2001:db8:c::53")] {
            let length = ask(&lab, 0, server, SECRET).recv(&mut buffer).unwrap_or_else(|_| panic!("{hook} {server}"));
            assert_eq!((buffer[1], buffer[2] >> 7, buffer[3] & 15), (7, 1, REFUSED), "{hook} {server}");
            assert_eq!(buffer[12..length], dns::query(7, SECRET, TXT)[12..]);
            assert_eq!(
                ask_over_tcp(&lab, server, SECRET).unwrap_err().kind(),
                ErrorKind::ConnectionReset,
                "{hook} {server}"
            );
        }
        assert!(ask_over_tcp(&lab, Home::GATEWAY, "cloud.example").unwrap().ends_with(&[203, 0, 113, 10]));
        assert_eq!(lab.resolve(0, "nas.lan", dns::A), Home::address(1));
    }
    for stream in streams.incoming().take(4) {
        let (mut stream, mut got) = (stream.unwrap(), Vec::new());
        stream.set_read_timeout(TIMEOUT).unwrap();
        assert_eq!(stream.read_to_end(&mut got).unwrap_err().kind(), ErrorKind::ConnectionReset);
        assert!(got.len() <= 2, "more than a length got out");
    }

    // What the server sees first is a query that was meant to get out.
    lab.apply(0, CAMERA, &["--any-queries"]).exits(0);
    ask(&lab, 0, Home::GATEWAY, "open.other.example");
    upstream.recv(&mut buffer).unwrap();
    assert!(buffer[12..].starts_with(&dns::name("open.other.example")));
}

#[test]
fn a_refusal_has_the_checksum_that_the_device_would_check() {
    let Some(lab) = lab() else { return };
    lab.apply(0, CAMERA, &[]).exits(0);
    let errors = || lab.home.devices[0].feed("grep", &["Udp6InCsumErrors", "/proc/net/snmp6"], "").unwrap();
    let before = errors();
    let (device, gateway) = (End::new(0x0200_0000_770a, "fd00:77::10"), End::new(lab.gateway_mac(), "fd00:77::1"));
    let socket = lab.home.devices[0].run(|| UdpSocket::bind("[::]:5000").unwrap());
    socket.set_read_timeout(TIMEOUT).unwrap();
    // A socket would leave the checksum to a device that never computes it.
    let frame = with_checksum(device.udp(gateway, (5_000, 53), &dns::query(7, SECRET, TXT)));
    for hook in ["tc", "xdp-generic"] {
        lab.apply(0, CAMERA, &["--hook", hook]).exits(0);
        Wire::open(&lab.home.devices[0], "eth0").unwrap().send(std::slice::from_ref(&frame)).unwrap();
        socket.recv(&mut [0; 512]).expect(hook);
    }
    assert_eq!(errors(), before);
}

#[test]
fn patterns_and_aliases_bind_and_a_public_name_does_not_open_the_lan() {
    let Some(lab) = lab() else { return };
    let _listener = lab.home.gateway.run(|| TcpListener::bind("[::]:443").unwrap());
    lab.apply(0, CAMERA, &[]).exits(0);
    assert!(lab.home.devices[0].run(|| dns::resolve(Home::GATEWAY, "edge.cdn.example", dns::A)).is_err());
    for (name, is_reached) in [
        ("n1.cam.example", true),
        ("www.cam.example", true),
        ("edge.cdn.example", true),
        ("gateway.cam.example", false),
        ("laptop.cam.example", false),
    ] {
        lab.assert_reach(0, lab.resolve(0, name, dns::A), 443, is_reached);
    }
    lab.apply(0, &CAMERA.replace("out: allow if", "out: allow if peer.local and"), &[]).exits(0);
    lab.assert_reach(0, Home::GATEWAY, 443, true);
}

#[test]
fn a_server_reaches_only_the_port_that_asked() {
    let Some(lab) = lab() else { return };
    lab.apply(0, "allow if from_device and (udp.dstport == 123 or tcp.dstport == 443)\nallow if reply", &[]).exits(0);
    let server = lab.home.gateway.run(|| UdpSocket::bind("0.0.0.0:123").unwrap());
    let [client, other] =
        lab.home.devices[0].run(|| [5_000, 161].map(|port| UdpSocket::bind(("0.0.0.0", port)).unwrap()));
    client.send_to(b"time", (Home::GATEWAY, 123)).unwrap();
    let (_, asker) = server.recv_from(&mut [0; 8]).unwrap();
    let bare_ack =
        End::new(lab.gateway_mac(), "203.0.113.10").tcp(End::new(0x0200_0000_770a, "192.168.77.10"), (443, 23), ACK);
    let segments = || lab.home.devices[0].feed("grep", &["^Tcp:", "/proc/net/snmp"], "").unwrap();
    let before = segments();
    Wire::open(&lab.home.gateway, "lan").unwrap().send(&[bare_ack]).unwrap();
    for to in [SocketAddr::new(asker.ip(), 161), asker] {
        server.send_to(b"noon", to).unwrap();
    }
    client.set_read_timeout(TIMEOUT).and_then(|()| client.recv(&mut [0; 8])).unwrap();
    assert!(other.set_nonblocking(true).and_then(|()| other.recv(&mut [0; 8])).is_err());
    assert_eq!((segments(), &lab.counts(Value::Null)["dropped"]), (before, &json!(2)));
}

#[test]
fn each_refused_lookup_and_each_drop_is_an_event_with_its_name() {
    const LOOKUPS: usize = 30;
    let Some(lab) = lab() else { return };
    lab.apply(0, CAMERA, &[]).exits(0);
    let camera = lab.resolve(0, "n1.cam.example", dns::A);
    let mut command = lab.home.gateway.command(LIMEN).unwrap();
    command
        .args(["watch", "--json", "--count", &(LOOKUPS + 1).to_string()])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut watcher = Daemon(command.spawn().unwrap());
    BufReader::new(watcher.0.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let mut expected = Vec::new();
    for n in 0..LOOKUPS {
        ask(&lab, 0, Home::GATEWAY, &format!("{n}\x1b.other.example")).recv(&mut [0; 512]).unwrap();
        expected.push(json!(["query", format!("{n}\\027.other.example")]));
    }
    lab.assert_reach(0, camera, 23, false);
    expected.push(json!(["rule", "n1.cam.example"]));
    let events = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map(|line| {
        let event: Value = serde_json::from_str(&line.unwrap()).unwrap();
        json!([event["reason"], event["name"]])
    });
    assert_eq!(events.collect::<Vec<_>>(), expected);
}

#[test]
fn a_connection_goes_on_when_a_name_takes_the_place_of_its_address_or_pattern() {
    let Some(lab) = lab() else { return };
    let listener = lab.home.cloud.run(|| TcpListener::bind("0.0.0.0:80").unwrap());
    for (before, name) in [("peer.name == \"*.cam.example\"", "n1.cam.example"), ("not peer.local", "cloud.example")] {
        lab.apply(0, &format!("allow if from_device and {before}\nallow if reply"), &[]).exits(0);
        let server = lab.resolve(0, name, dns::A);
        let mut client = lab.home.devices[0].run(|| TcpStream::connect((server, 80)).unwrap());
        let (mut accepted, _) = listener.accept().unwrap();
        lab.apply(0, &format!("allow if from_device and peer.name == \"{name}\"\nallow if reply"), &[]).exits(0);
        accepted.write_all(b"!").unwrap();
        client.set_read_timeout(TIMEOUT).and_then(|()| client.read_exact(&mut [0])).expect(before);
    }
}
