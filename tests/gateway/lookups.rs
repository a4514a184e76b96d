//! What the settings and the DHCP server say of lookups and of border routers.

use limen_lab::frames::End;
use limen_lab::{Home, Wire, dns};

use crate::clients::*;
use crate::site::*;

fn resolves(site: &Site, device: usize, name: &str) -> bool {
    site.home.devices[device].run(|| dns::resolve(Home::GATEWAY, name, dns::A)).is_ok()
}

#[test]
fn the_settings_unseal_one_device_or_all_but_one() {
    if !have_lab() {
        return;
    }
    for (all, own, expected) in
        [("", "any-queries = 'True'", [true, false]), ("any-queries = true", "any-queries = false", [false, true])]
    {
        let mut site = Site::new(2);
        let devices = binding(0, &format!("policy = 'gateway'\n{own}")) + &binding(1, "policy = 'local'");
        site.start(&format!("{all}\n{devices}"));
        site.limen(&["status"]).exits(0);
        assert_eq!([0, 1].map(|device| resolves(&site, device, "cloud.example")), expected, "{all}");
    }
}

#[test]
fn the_domain_that_dhcp_hands_out_is_the_sites() {
    if !have_lab() || !have_clients() {
        return;
    }
    let options = ["--domain=house.example", "--host-record=nas.house.example,192.168.77.11"];
    let mut site = Site::with_dnsmasq(2, |_| options.map(String::from).into());
    site.start(&binding(0, "policy = 'gateway'"));
    let _client = dhclient(&site, 0, "-4", "");
    until("the domain is known", || resolves(&site, 0, "nas.house.example").then_some(()));
    assert!(!resolves(&site, 0, "cloud.example"));
}

#[test]
fn local_rules_make_a_border_router_and_anything_needs_none() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(4);
    site.files.write("hub.limen", "policy network\ndefault drop\nroutes fd11::/16");
    let policies = ["policy = 'local'", "policy = 'local'\nrules = 'hub.limen'", "policy = 'anything'"];
    site.start(&policies.iter().enumerate().map(|(device, policy)| binding(device, policy)).collect::<String>());
    site.limen(&["status"]).exits(0);
    let laptop = &site.home.devices[3];
    laptop.sysctl("ipv6/conf/eth0/accept_ra_rt_info_max_plen", "64").unwrap();
    laptop.sysctl("ipv6/conf/eth0/accept_ra", "1").unwrap();
    for device in 0..3u8 {
        let router = End::new(0x0200_0000_770a + u64::from(device), &format!("fe80::{}", 10 + device));
        let everyone = End::new(0x3333_0000_0001, "ff02::1");
        let route = [24, 2, 64, 0, 0, 0, 7, 8, 0xfd, 0x11, 0, 1 + device, 0, 0, 0, 0];
        let frame = limen_lab::frames::with_checksum(router.icmp(everyone, 134, 0, &[&[0; 8][..], &route].concat()));
        Wire::open(&site.home.devices[usize::from(device)], "eth0").unwrap().send(&[frame]).unwrap();
    }
    let routes = until("the routes are taken", || {
        laptop
            .feed("ip", &["-6", "route"], "")
            .ok()
            .filter(|routes| routes.contains("fd11:2::/64") && routes.contains("fd11:3::/64"))
    });
    assert!(!routes.contains("fd11:1::/64"), "{routes}");
}
