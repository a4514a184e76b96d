//! Who a device is, and its way from learning to confined.

use std::fs;
use std::net::{TcpStream, UdpSocket};
use std::thread::sleep;
use std::time::Duration;

use limen_lab::frames::End;
use limen_lab::{Home, Host, dns};
use serde_json::Value;

use crate::harness::*;
use crate::household::{serve, talk};
use crate::site::*;

pub const FAST: &str = "learn-for = '1s'\ntrial-for = '2s'";

/// The cloud answers on ports 8000 to 8002.
pub fn start(devices: usize, settings: &str) -> Site {
    let mut site = Site::new(devices);
    (8000..8003).for_each(|port| serve(&site.home.cloud, port));
    site.start(settings);
    site.await_log("ready", "managing");
    site
}

pub fn call(site: &Site, device: usize, port: u16) -> TcpStream {
    let connect = || TcpStream::connect((dns::resolve(Home::GATEWAY, "cloud.example", dns::A)?, port));
    let mut stream = site.home.devices[device].run(connect).unwrap();
    talk(&mut stream).unwrap();
    stream
}

pub fn portrait(site: &Site, device: usize) -> Value {
    site.limen(&["devices", &Home::mac(device), "--json"]).exits(0).json()
}

/// It calls port 8000 until that has been learned.
pub fn learn(site: &Site, device: usize) {
    until("the call is learned", || {
        call(site, device, 8000);
        let run = site.limen(&["devices", &Home::mac(device)]);
        run.out.contains("reach cloud.example on TCP port 8000").then_some(())
    });
}

#[test]
fn with_no_settings_a_host_is_learned_and_is_confined_only_on_request() {
    if !have_lab() {
        return;
    }
    let (site, mac) = (start(1, ""), Home::mac(0));
    learn(&site, 0);
    let mut open = call(&site, 0, 8000);
    site.limen(&["devices"]).exits(0).says("learning, ready in 7 days");
    site.limen(&["confine", &mac]).exits(2).says("is not ready").says("--force");
    site.limen(&["confine", "nobody"]).exits(2).says("no device is known as `nobody`");
    site.limen(&["confine", "192.168.77.10", "--force"]).exits(0).says("cloud.example").says("confined");
    talk(&mut open).expect("a connection that was open goes on");
    site.expect(&[(0, CLOUD, 8000, true), (0, CLOUD, 8001, false), (0, STRANGER, 8000, false)]);
    site.limen(&["confine", &mac]).exits(2).says("confined already");

    // It cannot get out by naming a file.
    site.publish("wide", &crate::maker::mud(&[8001]), Some("signer"));
    site.announce(0, &url("wide"));
    site.await_device(0, "url", "wide");
    sleep(Duration::from_secs(1));
    site.expect(&[(0, CLOUD, 8001, false)]);
    let metrics = site.get("GET /metrics HTTP/1.0");
    assert!(metrics.contains("limen_rule_packets_total") && !metrics.contains("cloud.example"), "{metrics}");
}

#[test]
fn a_trial_drops_nothing_starts_again_on_news_and_outlasts_a_power_cut() {
    if !have_lab() {
        return;
    }
    let mut site = start(1, FAST);
    learn(&site, 0);
    site.await_log("ready-to-confine", "limen confine");
    call(&site, 0, 8001);
    site.await_log("trial", "on trial again");
    site.await_device(0, "stage", "ready");
    sleep(Duration::from_secs(1));
    site.cut_power();
    site.restart();
    site.await_device(0, "stage", "ready");
    site.limen(&["confine", &Home::mac(0)]).exits(0).says("8000").says("8001");
    site.look_up_the_cloud(0);
    site.expect(&[(0, CLOUD, 8001, true), (0, CLOUD, 8002, false)]);

    site.limen(&["confine", &Home::mac(0), "--lift"]).exits(0);
    site.expect(&[(0, STRANGER, 8002, true)]);
    assert!(!portrait(&site, 0)["life"]["learned"].to_string().contains("8001"));
}

#[test]
fn time_counts_only_together_with_its_evidence() {
    if !have_lab() {
        return;
    }
    let mut site = start(1, FAST);
    learn(&site, 0);
    site.await_device(0, "stage", "ready");
    let file = site.files.path("state/learning/02000000770a.json");
    until("the evidence is stored", || fs::metadata(&file).ok());
    sleep(Duration::from_secs(1));
    site.daemon = None;
    fs::write(file, r#"{"version":1,"evidence":"damaged"}"#).unwrap();
    site.start("");
    site.await_device(0, "stage", "learning");
}

#[test]
fn each_interface_has_its_own_unknown_hosts_and_may_confine_unasked() {
    if !have_lab() {
        return;
    }
    let (mut site, guest) = (start(1, ""), Host::new().unwrap());
    site.home.gateway.connect("guests", &guest, "eth0", "02:00:00:00:88:0a").unwrap();
    site.home.gateway.ip("address add 192.168.88.1/24 dev guests").unwrap();
    guest.ip("address add 192.168.88.10/24 dev eth0\nroute add default via 192.168.88.1").unwrap();
    let configure = |site: &Site, zones: &str| {
        site.configure(&format!("{FAST}\n{zones}"));
        let text = fs::read_to_string(site.files.path("limen.toml")).unwrap();
        site.files.write("limen.toml", text.replace("'lan'", "['lan', 'guests']"));
        site.limen(&["reload"])
    };
    configure(&site, "[network.interface.guest]\nlearn = false").exits(2).says("no interface that is managed");
    configure(&site, "unknown = 'local'\nconfine-when-ready = true").exits(2).says("learn its way out");
    let zones = "[network.interface.lan]\nconfine-when-ready = true\n[network.interface.guests]\nunknown = 'gateway'";
    configure(&site, zones).exits(0);
    learn(&site, 0);
    site.await_device(0, "state", "confined");
    site.expect(&[(0, CLOUD, 8000, true), (0, CLOUD, 8001, false)]);

    let reaches = |site: &Site, address: &str| receiver::connect(&site.home, &guest, address, 7000);
    assert_eq!(reaches(&site, STRANGER), receiver::Attempt::Blocked);
    site.await_mac("02:00:00:00:88:0a", "state", "unknown");
    assert_eq!(reaches(&site, STRANGER), receiver::Attempt::Blocked);

    // Their frames come through the gateway, so each is known to the other by its address.
    site.await_mac("02:00:00:00:88:0a", "addresses", "192.168.88.10");
    site.limen(&["allow", "192.168.88.10", "02:00:00:00:77:0a:7000"]).exits(0);
    site.limen(&["allow", "192.168.77.10", "02:00:00:00:88:0a:7000"]).exits(0);
    until("the guest reaches the device", || {
        (reaches(&site, "192.168.77.10") == receiver::Attempt::Connected).then_some(())
    });

    site.limen(&["confine", &Home::mac(0), "--lift"]).exits(0);
    learn(&site, 0);
    site.await_device(0, "stage", "ready");
    site.restart();
    call(&site, 0, 8000);
    sleep(Duration::from_secs(2));
    assert_eq!(portrait(&site, 0)["network"][0]["state"], "free", "what the owner has lifted stays lifted");
}

#[test]
fn a_device_is_known_by_its_names_its_maker_and_its_addresses() {
    if !have_lab() || !have("ieee-data", fs::exists("/usr/share/ieee-data/oui.txt").unwrap()) {
        return;
    }
    let site = start(2, "");
    // The IANA's own prefix, with an address that is kept for documentation.
    let iana = End::new(0x0000_5e00_5301, "192.168.77.53");
    site.send(0, &[iana.arp(gateway(), 1), discover(iana.mac, "", "lamp\x1b[2J")]);
    let lamp = site.await_mac("00:00:5e:00:53:01", "maker", "IANA");
    assert!(lamp["has_random_address"] == false && lamp["first_seen"].as_u64() > Some(0));
    assert!(!site.limen(&["devices"]).out.contains('\x1b'));

    let notice = b"NOTIFY * HTTP/1.1\r\nSERVER: Linux/4 UPnP/1.0 Speaker/2\r\n\r\n";
    for device in 0..2 {
        site.look_up_the_cloud(device);
        site.home.devices[device]
            .run(|| UdpSocket::bind("0.0.0.0:0")?.send_to(notice, "239.255.255.250:1900"))
            .unwrap();
        assert_eq!(site.await_device(device, "name", "Speaker")["has_random_address"], true);
    }
    site.limen(&["quarantine", "speaker"]).exits(2).says("could be");
    site.limen(&["name", "192.168.77.11", " Speaker "]).exits(0);
    site.limen(&["name", "192.168.77.10", "SPEAKER"]).exits(2).says("already");
    site.limen(&["name", "192.168.77.10", "192.168.77.11"]).exits(2).says("not a name");
    assert_eq!(site.limen(&["quarantine", "speaker", "--json"]).exits(0).json()["network"][0]["device"], Home::mac(1));
    site.limen(&["allow", "speaker"]).exits(2).says("needs a PEER");
    site.limen(&["forget", "speaker"]).exits(0).says(&Home::mac(1));
}

#[test]
fn a_storm_of_flows_and_names_stays_within_its_share() {
    if !have_lab() {
        return;
    }
    let site = start(2, "");
    learn(&site, 1);
    site.look_up_the_cloud(0);
    let before = site.memory("Pss");
    for batch in 0..200_u32 {
        let frames = (500 * batch..500 * batch + 500).flat_map(|n| {
            let peer = gateway().at(&std::net::Ipv4Addr::from(0xc612_0000 + n).to_string());
            let lookup = dns::query(n as u16, &format!("n{n}.tunnel-{}.test", n % 997), dns::A);
            [
                end(0).udp(peer, (40_000, 1 + n as u16 % 30_000), b"storm"),
                end(0).udp(gateway(), (n as u16 | 1024, 53), &lookup),
            ]
        });
        site.send(0, &frames.collect::<Vec<_>>());
        sleep(Duration::from_millis(20));
    }
    call(&site, 1, 8001);
    until("the other device is still learned", || {
        portrait(&site, 1)["life"]["learned"].to_string().contains("8001").then_some(())
    });
    assert!(site.memory("Pss") < before + 8.0, "{before} MiB became {}", site.memory("Pss"));
    let stored: u64 =
        files_under(site.files.path("state").as_ref()).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(stored < 100_000, "{stored}");
    assert!(crate::history::history(&site, &[&Home::mac(0)]).len() < 40);
}
