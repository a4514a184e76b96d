//! Connections, limits and exempt hosts under nftables and iptables.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::fd::OwnedFd;
use std::time::Duration;

use limen_lab::frames::{self, ACK, End};
use limen_lab::{Home, Host};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{self, AddressFamily, Protocol, RecvFlags, SendFlags, SocketType, ipproto};

use crate::harness::count;
use crate::site::*;

pub const PATIENCE: Duration = Duration::from_secs(30);
pub const FAR: &str = "198.51.100.2";
pub const FAR6: &str = "2001:db8:a::2";
const NEIGHBOUR: &str = "192.168.77.11";
const CLIENT: &str = "allow if from_device and not reply and (tcp.dstport == 8000 or udp.dstport == 8000)
    allow if from_device and (icmp.type == 8 or icmpv6.type == 128)
    allow if to_device and reply";

pub fn tools() -> impl Iterator<Item = &'static str> {
    ["nftables", "iptables"].into_iter().filter(|_| have_lab())
}

pub fn site_under(backend: &str, devices: usize) -> Site {
    let site = Site::new(devices);
    site.configure(&format!("backend = '{backend}'"));
    site
}

pub fn confine(site: &Site, device: usize, rules: &str, flags: &[&str]) {
    let addresses = format!("{},fd00:77::{}", Home::address(device), 10 + device);
    site.apply(device, rules, &[&["--address", &addresses], flags].concat()).exits(0);
}

pub fn at(address: &str, port: u16) -> SocketAddr {
    SocketAddr::new(address.parse().unwrap(), port)
}

/// A socket for both versions of IP.
pub fn udp(host: &Host, port: u16) -> UdpSocket {
    let socket = until("the port is free", || host.run(|| UdpSocket::bind(("::", port))).ok());
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

#[track_caller]
pub fn receive(socket: &UdpSocket) -> (Vec<u8>, SocketAddr) {
    let mut buffer = [0; 1024];
    let (length, from) = socket.recv_from(&mut buffer).unwrap();
    (buffer[..length].into(), from)
}

/// What a socket has got of all that was sent before this call.
pub fn received(site: &Site, socket: &UdpSocket) -> Vec<Vec<u8>> {
    receiver::flush(&site.home);
    let (mut all, mut buffer) = (Vec::new(), [0; 1024]);
    while let Ok((length, _)) = net::recv(socket, &mut buffer[..], RecvFlags::DONTWAIT) {
        all.push(buffer[..length].into());
    }
    all
}

/// iptables tells a sender on the gateway that it has dropped the datagram.
fn send_unasked(socket: &UdpSocket, to: SocketAddr) {
    let sent = socket.send_to(b"unasked", to).map_err(|error| error.kind());
    assert!(matches!(sent, Ok(_) | Err(ErrorKind::PermissionDenied)), "{sent:?}");
}

/// A question and its answer. Returns where the server saw the client.
#[track_caller]
fn exchange(client: &UdpSocket, server: &UdpSocket, address: SocketAddr) -> SocketAddr {
    client.send_to(b"question", address).unwrap();
    let (_, from) = receive(server);
    server.send_to(b"answer", from).unwrap();
    assert_eq!(receive(client).0, b"answer");
    from
}

fn raw(host: &Host, address: IpAddr, protocol: Protocol) -> OwnedFd {
    let family = if address.is_ipv4() { AddressFamily::INET } else { AddressFamily::INET6 };
    let socket = host.run(|| net::socket(family, SocketType::RAW, Some(protocol))).unwrap();
    set_socket_timeout(&socket, Timeout::Recv, Some(PATIENCE)).unwrap();
    socket
}

fn ping(host: &Host, address: &str) {
    let address = at(address, 0);
    let (protocol, request, reply, start) =
        if address.is_ipv4() { (ipproto::ICMP, 8, 0, 20) } else { (ipproto::ICMPV6, 128, 129, 0) };
    let socket = raw(host, address.ip(), protocol);
    net::sendto(&socket, &[request, 0, 0xf7, 0xfd, 0, 1, 0, 1], SendFlags::empty(), &address).unwrap();
    let mut packet = [0xff; 128];
    while packet[start] != reply {
        net::recv(&socket, &mut packet[..], RecvFlags::empty()).unwrap();
    }
}

/// The two ends of a new TCP connection.
pub fn connect(from: &Host, listener: &TcpListener, address: &str) -> [TcpStream; 2] {
    let address = at(address, listener.local_addr().unwrap().port());
    let near = from.run(|| TcpStream::connect_timeout(&address, PATIENCE)).unwrap();
    let ends = [near, listener.accept().unwrap().0];
    for end in &ends {
        end.set_read_timeout(Some(PATIENCE)).unwrap();
    }
    ends
}

pub fn listen(host: &Host, port: u16) -> TcpListener {
    host.run(|| TcpListener::bind(("::", port))).unwrap()
}

#[track_caller]
pub fn carry(mut from: &TcpStream, mut to: &TcpStream) {
    from.write_all(b"x").unwrap();
    to.read_exact(&mut [0]).unwrap();
}

#[test]
fn only_what_the_device_asked_for_comes_back() {
    for backend in tools() {
        let site = site_under(backend, 2);
        confine(&site, 0, CLIENT, &[]);
        let Home { devices, cloud, gateway, .. } = &site.home;
        let peers = [(cloud, FAR), (cloud, FAR6), (&devices[1], NEIGHBOUR), (&devices[1], "fd00:77::11")];
        for (peer, address) in peers.into_iter().chain([(gateway, "192.168.77.1")]) {
            let (client, bystander) = (udp(&devices[0], 0), udp(&devices[0], 0));
            let (server, stranger) = (udp(peer, 8000), udp(peer, 0));
            let mut from = exchange(&client, &server, at(address, 8000));
            send_unasked(&stranger, from);
            from.set_port(bystander.local_addr().unwrap().port());
            send_unasked(&server, from);
            assert!(
                received(&site, &client).is_empty() && received(&site, &bystander).is_empty(),
                "{backend} {address}"
            );
            ping(&devices[0], address);

            // The port now refuses what comes from the bystander.
            server.connect(at(address, 9)).unwrap();
            bystander.connect(at(address, 8000)).unwrap();
            bystander.send(b"").unwrap();
            assert_eq!(
                bystander.recv(&mut [0]).unwrap_err().kind(),
                ErrorKind::ConnectionRefused,
                "{backend} {address}"
            );
        }
        let listener = listen(cloud, 8000);
        for address in [FAR, FAR6] {
            let [near, far] = connect(&devices[0], &listener, address);
            carry(&far, &near);
        }

        let tap = raw(&devices[0], Home::address(0), ipproto::TCP);
        let errors = raw(&devices[0], Home::address(0), ipproto::ICMP);
        let never_sent = end(0).packet(end(1), frames::UDP, &frames::udp((9, 8000), b""));
        site.send(1, &[end(1).tcp(end(0), (8000, 7000), ACK), end(1).icmp(end(0), 3, 3, &never_sent)]);
        receiver::flush(&site.home);
        for socket in [tap, errors] {
            assert!(net::recv(&socket, &mut [0; 64][..], RecvFlags::DONTWAIT).is_err(), "{backend}");
        }
    }
}

#[test]
fn a_device_that_may_only_answer_opens_nothing() {
    for backend in tools() {
        let site = site_under(backend, 2);
        confine(
            &site,
            0,
            "allow if to_device and not reply and (tcp.dstport == 8000 or udp.dstport == 8000)\nallow if from_device and reply",
            &[],
        );
        confine(&site, 1, CLIENT, &[]);
        let [device, neighbour] = &site.home.devices[..] else { unreachable!() };
        let [near, far] = connect(neighbour, &listen(device, 8000), "192.168.77.10");
        for _ in 0..3 {
            carry(&near, &far);
            carry(&far, &near);
        }
        let (client, server, victim) = (udp(neighbour, 0), udp(device, 8000), udp(&site.home.cloud, 8000));
        for _ in 0..3 {
            exchange(&client, &server, at("fd00:77::10", 8000));
        }
        server.send_to(b"unasked", at(FAR, 8000)).unwrap();
        assert!(received(&site, &victim).is_empty(), "{backend}");
    }
}

#[test]
fn a_swap_judges_open_connections_again_and_cuts_none_that_both_policies_allow() {
    for backend in tools() {
        let site = site_under(backend, 1);
        let (device, listener) = (&site.home.devices[0], listen(&site.home.cloud, 8000));
        let [old_near, old_far] = connect(device, &listener, FAR);
        confine(&site, 0, CLIENT, &[]);
        carry(&old_near, &old_far);
        carry(&old_far, &old_near);

        let [near, far] = connect(device, &listener, FAR6);
        let (client, server) = (udp(device, 0), udp(&site.home.cloud, 8000));
        let from = exchange(&client, &server, at(FAR, 8000));
        let is_reply = || {
            server.send_to(b"more", from).unwrap();
            !received(&site, &client).is_empty()
        };
        for port in 0..count(3, 1_000) {
            confine(&site, 0, &format!("drop if udp.dstport == {port}\n{CLIENT}"), &[]);
            carry(&far, &near);
            assert!(is_reply(), "{backend}");
        }

        let no_udp = "drop if from_device and udp.dstport == 8000\nallow";
        confine(&site, 0, no_udp, &["--name", "second", "--monitor"]);
        assert!(is_reply(), "{backend}");
        confine(&site, 0, no_udp, &["--name", "second"]);
        assert!(!is_reply(), "{backend}");
        carry(&far, &near);

        // Someone else's marks change no verdict, and come out as they went in.
        let marks = "table inet marks {
            chain early { type filter hook prerouting priority -300; meta mark set 0xffffffff; }
            chain late { type filter hook postrouting priority 50; iifname \"wan\" meta mark != 0xffffffff drop; }
        }";
        site.home.gateway.feed("nft", &["-f", "-"], marks).unwrap();
        assert!(!is_reply(), "{backend}");
        carry(&old_far, &old_near);
    }
}

#[test]
fn a_question_to_a_group_is_answered_only_at_its_own_port() {
    for backend in tools() {
        let site = site_under(backend, 2);
        confine(&site, 0, "allow if from_device and udp.dstport == 1900\nallow if reply", &[]);
        for (asker, answerer) in [(0, 1), (1, 0)] {
            let [question, other] = [0, 0].map(|port| udp(&site.home.devices[asker], port));
            let server = udp(&site.home.devices[answerer], 1900);
            question.set_broadcast(true).unwrap();
            question.send_to(b"anyone?", at("192.168.77.255", 1900)).unwrap();
            let (_, mut from) = receive(&server);
            server.send_to(b"me", from).unwrap();
            let far = End::new(mac(answerer), FAR);
            site.send(answerer, &[far.udp(end(asker), (1900, from.port()), b"not local")]);
            from.set_port(other.local_addr().unwrap().port());
            server.send_to(b"me", from).unwrap();
            let expected = if backend == "nftables" { vec![b"me".to_vec()] } else { Vec::new() };
            assert_eq!((received(&site, &question), received(&site, &other)), (expected, Vec::new()), "{backend}");
        }
    }
}

#[test]
fn a_flood_of_connections_costs_no_other_device_and_cuts_no_open_one() {
    for backend in tools() {
        let site = site_under(backend, 2);
        let [flooder, other] = &site.home.devices[..] else { unreachable!() };
        for device in [0, 1] {
            confine(&site, device, CLIENT, &[]);
        }
        let [near, far] = connect(flooder, &listen(&site.home.cloud, 8000), FAR);
        let server = udp(&site.home.cloud, 8000);
        let to_nobody = gateway().at("192.168.77.1");
        site.send(0, &Vec::from_iter((10_000..20_000).map(|port| end(0).udp(to_nobody, (port, 8000), b""))));
        let tracked = site.home.gateway.run(|| std::fs::read_to_string("/proc/sys/net/netfilter/nf_conntrack_count"));
        assert!(backend == "nftables" || tracked.unwrap().trim().parse::<u32>().unwrap() < 5000);

        exchange(&udp(other, 0), &server, at(FAR, 8000));
        carry(&far, &near);
        let (unasked, gateway) = (udp(flooder, 9), udp(&site.home.gateway, 8000));
        send_unasked(&gateway, at("192.168.77.10", 9));
        assert!(received(&site, &unasked).is_empty(), "{backend}");
    }
}

#[test]
fn limits_count_new_peers_and_new_connections_and_not_packets() {
    for backend in tools() {
        let site = site_under(backend, 1);
        let rules = "scan: allow limit 3 peers/day if udp.port == 8000\nflood: allow limit 4 connections/day if udp.port == 8001";
        confine(&site, 0, rules, &[]);
        let (device, cloud) = (&site.home.devices[0], &site.home.cloud);
        let (client, by_peer, by_connection) = (udp(device, 0), udp(cloud, 8000), udp(cloud, 8001));
        exchange(&client, &by_peer, at(FAR, 8000));
        exchange(&client, &by_connection, at(FAR, 8001));
        let clients = [0; 6].map(|port| udp(device, port));
        for _ in 0..2 {
            for (number, another) in (0..).zip(&clients) {
                another.send_to(&[number], at(&format!("203.0.113.{}", 1 + number), 8000)).unwrap();
                another.send_to(&[number], at(FAR, 8001)).unwrap();
            }
        }
        assert_eq!(received(&site, &by_peer).concat(), [0, 1, 0, 1], "{backend}");
        assert_eq!(received(&site, &by_connection).concat(), [0, 1, 2, 0, 1, 2], "{backend}");
        exchange(&clients[5], &by_peer, at(FAR, 8000));
        exchange(&client, &by_connection, at(FAR, 8001));
        if backend == "nftables" {
            confine(&site, 0, &format!("drop if tcp\n{rules}"), &[]);
            client.send_to(b"", at(FAR6, 8000)).unwrap();
            assert!(received(&site, &by_peer).is_empty());
        }
    }
}

#[test]
fn an_exempt_host_may_use_any_address_but_a_confined_devices() {
    for backend in tools() {
        let site = site_under(backend, 2);
        confine(&site, 0, "allow", &[]);
        site.apply(1, "allow", &[]).exits(0);
        let (foreign, taken) = (end(1).at("10.1.2.3"), end(1).at("192.168.77.10"));
        assert!(!site.passes(1, foreign, 7001), "{backend}");
        site.apply(1, "exempt\nallow", &[]).exits(0);
        assert!(site.passes(1, foreign, 7001) && site.passes(1, end(1), 68), "{backend}");
        assert!(!site.passes(1, taken, 7001) && site.passes(0, end(0), 7001), "{backend}");
    }
}
