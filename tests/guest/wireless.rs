//! Two stations of one access point, on simulated radios.

use std::env;

use crate::harness::{have, have_tools};
use crate::rig::in_guest_with;

#[test]
fn traffic_between_stations_is_reported_as_a_bypass_and_filtered_after_the_remedy() {
    let [Ok(hostapd), Ok(supplicant)] = ["LIMEN_HOSTAPD", "LIMEN_SUPPLICANT"].map(env::var) else {
        have("hostapd and wpa_supplicant (set LIMEN_HOSTAPD and LIMEN_SUPPLICANT)", false);
        return;
    };
    if !have_tools(&["iw", "ip"]) {
        return;
    }
    in_guest_with("", &[], |guest| {
        for (name, program) in [("hostapd", &hostapd), ("wpa_supplicant", &supplicant)] {
            std::fs::copy(program, guest.files.path(name)).unwrap();
        }
        guest.files.write("station.conf", "network={\nssid=\"home\"\nkey_mgmt=NONE\nscan_freq=2412\n}\n");
        guest.files.write(
            "thing.limen",
            "policy network\ndefault drop\nallow if icmp and ip.addr == 10.0.0.12\nallow if icmp and peer.gateway",
        );
        guest.files.write("limen.toml", "[network]\ninterfaces = 'lan'\npage = 'off'\n[[network.device]]\nmatch = '02:00:00:00:01:00'\npolicy = 'thing.limen'");
        guest.command("reaches", "ip netns exec station1 /rig/bin/busybox ping -c 1 -W 3 $1");
        guest.ok("modprobe -a bridge sch_ingress cls_bpf; modprobe mac80211_hwsim radios=3; cp thing.limen limen.toml /etc/limen/
            ip link add lan up type bridge; ip address add 10.0.0.1/24 dev lan
            for n in 1 2; do
                ip netns add station$n; iw phy phy$n set netns name station$n
                ip -n station$n address add 10.0.0.1$n/24 dev wlan$n
                ip netns exec station$n ./wpa_supplicant -B -i wlan$n -c station.conf
            done
            ip -n station2 address add 10.0.0.99/24 dev wlan2");
        let start_access_point = |more: &str| {
            guest
                .files
                .write("hostapd.conf", format!("interface=wlan0\nbridge=lan\nssid=home\nhw_mode=g\nchannel=1\n{more}"));
            guest.ok("./hostapd hostapd.conf >/dev/null & echo $! >/run/hostapd.pid");
            guest.until("[ $(iw dev wlan0 station dump | grep -c 'authorized:.*yes') = 2 ]");
        };
        start_access_point("");
        guest.ok("limen serve 2>log &");
        guest.until("limen status 2>&1 | grep 'access point wlan0 can reach each other unfiltered.*ap_isolate=1'");
        guest.until("reaches 10.0.0.99");

        guest.ok("kill $(cat /run/hostapd.pid); while [ -e /sys/class/net/wlan0/brport ]; do sleep 0.2; done; sleep 1");
        start_access_point("ap_isolate=1\n");
        guest.ok("bridge link set dev wlan0 hairpin on");
        guest.until("limen status 2>warnings | grep 'wlan0: .* in'; [ ! -s warnings ]");
        guest.until("reaches 10.0.0.12");
        guest.sh("reaches 10.0.0.99").exits(1);
    });
}
