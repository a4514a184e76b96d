//! Devices on a bridge, a NAT gateway with dnsmasq, and a cloud.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::process::Stdio;
use std::time::Duration;

use crate::{Daemon, Host, dns};

const BRIDGE: &str = "link add lan up address 02:00:00:00:77:01 type bridge mcast_snooping 0
    address add 192.168.77.1/24 dev lan
    address add fd00:77::1/64 dev lan
    address add fe80::ff:fe00:7701/64 dev lan";

/// Device `n` is `eth0` in its own host, on the gateway's port `lanN` of the bridge `lan`. The
/// cloud answers on all of 203.0.113.0/24, 198.18.0.0/15 and 2001:db8:c::/64.
pub struct Home {
    pub devices: Vec<Host>,
    pub gateway: Host,
    pub cloud: Host,
    _dnsmasq: Daemon,
}

impl Home {
    pub const GATEWAY: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 168, 77, 1));

    pub fn mac(device: usize) -> String {
        format!("02:00:00:00:77:{:02x}", 10 + device)
    }

    pub fn address(device: usize) -> IpAddr {
        Ipv4Addr::new(192, 168, 77, 10 + device as u8).into()
    }

    /// Builds the home. `options` are for dnsmasq, and say which names it knows.
    pub fn new(devices: usize, options: &[String]) -> io::Result<Self> {
        let gateway = Host::new()?;
        let cloud = Host::new()?;
        gateway.connect("wan", &cloud, "eth0", "02:00:00:00:cc:01")?;
        gateway.ip(BRIDGE)?;
        gateway.ip("address add 198.51.100.1/24 dev wan
             address add 2001:db8:a::1/64 dev wan
             route add default via 198.51.100.2
             route add default via 2001:db8:a::2")?;
        cloud.ip("address add 198.51.100.2/24 dev eth0
             address add 2001:db8:a::2/64 dev eth0
             route add local 203.0.113.0/24 dev lo
             route add local 198.18.0.0/15 dev lo
             route add local 2001:db8:c::/64 dev lo
             route add fd00:77::/64 via 2001:db8:a::1")?;
        gateway.sysctl("ipv4/ip_forward", "1")?;
        gateway.sysctl("ipv6/conf/all/forwarding", "1")?;
        let nat =
            "table ip nat { chain out { type nat hook postrouting priority srcnat; oifname \"wan\" masquerade; }; }";
        gateway.feed("nft", &["-f", "-"], nat)?;
        let devices: Vec<_> = (0..devices).map(|_| Host::new()).collect::<io::Result<_>>()?;
        for (number, device) in devices.iter().enumerate() {
            plug_in(&gateway, device, number)?;
        }
        Ok(Self { _dnsmasq: dnsmasq(&gateway, options)?, devices, gateway, cloud })
    }

    /// Replaces a device's port by a new one.
    pub fn plug_in_again(&self, device: usize) -> io::Result<()> {
        self.gateway.ip(&format!("link del lan{device}"))?;
        plug_in(&self.gateway, &self.devices[device], device)
    }

    /// Replaces the bridge and all its ports, as a restart of the gateway does.
    pub fn rebuild_lan(&self) -> io::Result<()> {
        self.gateway.ip(&format!("link del lan\n{BRIDGE}"))?;
        (0..self.devices.len()).try_for_each(|device| self.plug_in_again(device))
    }
}

fn plug_in(gateway: &Host, device: &Host, number: usize) -> io::Result<()> {
    gateway.connect(&format!("lan{number}"), device, "eth0", &Home::mac(number))?;
    // The port's own link-local address would come at some later moment, and change the site.
    gateway.sysctl(&format!("ipv6/conf/lan{number}/disable_ipv6"), "1")?;
    gateway.ip(&format!("link set lan{number} master lan"))?;
    device.ip(&format!(
        "address add {}/24 dev eth0
         address add fd00:77::{}/64 dev eth0
         route add default via {}
         route add default via fd00:77::1",
        Home::address(number),
        10 + number,
        Home::GATEWAY,
    ))
}

fn dnsmasq(gateway: &Host, options: &[String]) -> io::Result<Daemon> {
    let mut command = gateway.command("dnsmasq")?;
    command.args([
        "--no-daemon",
        "--conf-file=/dev/null",
        "--no-resolv",
        "--no-hosts",
        "--leasefile-ro",
        "--local=/#/",
    ]);
    command.args(["--host-record=gateway.home.arpa,192.168.77.1", "--local-ttl=7"]).args(options);
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let daemon = Daemon(child.map_err(|error| io::Error::new(error.kind(), format!("dnsmasq: {error}")))?);
    for _ in 0..1_000 {
        if gateway.run(|| dns::resolve(Home::GATEWAY, "gateway.home.arpa", dns::A)).is_ok() {
            return Ok(daemon);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Err(io::Error::other("dnsmasq did not start"))
}
