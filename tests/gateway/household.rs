//! A home with real servers, and devices that behave as their kinds do.

use std::io::{self, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, thread};

use limen_lab::{Daemon, Home, Host, dns};

use crate::clients::{apart, dhclient};
use crate::harness::*;
use crate::maker::{Authority, Server};
use crate::site::{Site, until};

pub const CAMERA: usize = 0;
pub const PLUG: usize = 1;
pub const TV: usize = 2;
pub const PRINTER: usize = 3;
pub const SENSOR: usize = 4;
pub const DOORBELL: usize = 5;
pub const PHONES: [usize; 2] = [6, 7];
/// It has a static address, and is the resolver and the broker.
const SERVER: usize = 8;
const OWN_RESOLVER: &str = "198.18.0.53";
const TIMEOUT: Duration = Duration::from_secs(3);

pub fn have_household() -> bool {
    have_tools(&["dhclient", "mosquitto_pub"])
        && ["LIMEN_AVAHI", "LIMEN_MOSQUITTO"].iter().all(|name| have(name, env::var_os(name).is_some()))
}

pub struct Household {
    pub site: Site,
    /// Each lasts until the addresses next change.
    servers: Vec<Daemon>,
    _broker: Daemon,
    /// Counts those changes.
    era: usize,
    random: fastrand::Rng,
}

/// Answers each connection's first bytes.
pub fn serve(host: &Host, port: u16) {
    let listener = host.run(|| TcpListener::bind(("::", port))).unwrap();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            thread::spawn(
                move || while stream.read(&mut [0; 2048]).is_ok_and(|n| n > 0 && stream.write(b"k").is_ok()) {},
            );
        }
    });
}

pub fn talk(stream: &mut TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(&[0; 600]).and_then(|()| stream.read_exact(&mut [0]))
}

fn call(address: IpAddr, port: u16) -> io::Result<()> {
    talk(&mut TcpStream::connect_timeout(&(address, port).into(), TIMEOUT)?)
}

fn dnsmasq(host: &Host, options: &str) -> Daemon {
    let mut command = host.command("dnsmasq").unwrap();
    command
        .args("--no-daemon --conf-file=/dev/null --no-resolv --no-hosts".split(' '))
        .args(options.split_whitespace());
    Daemon(command.stderr(Stdio::null()).spawn().unwrap())
}

impl Household {
    pub fn new() -> Self {
        let (home, files, authority) = (Home::new(SERVER + 1, &[]).unwrap(), Files::new(), Authority::new());
        files.write("resolv.conf", "");
        files.write("mosquitto.conf", "listener 1883\nallow_anonymous true\nuser root\n");
        for (device, port) in [(CAMERA, 554), (TV, 8009), (PRINTER, 631)] {
            serve(&home.devices[device], port);
        }
        for port in [80, 8443, 8883] {
            serve(&home.cloud, port);
        }
        let site = Site { daemon: None, server: Server::start(&home.cloud, &authority), home, files, authority };
        let broker = apart(&site, SERVER, "exec \"$LIMEN_MOSQUITTO\" -c mosquitto.conf").spawn().unwrap();
        Self { site, servers: Vec::new(), _broker: Daemon(broker), era: 0, random: fastrand::Rng::with_seed(19) }
    }

    pub fn address(&self, device: usize) -> IpAddr {
        format!("192.168.77.{}", 20 * self.era + 20 + device).parse().unwrap()
    }

    /// Gives every device a new lease, the LAN a new prefix, and every server in the cloud a new address.
    pub fn renumber(&mut self) {
        self.servers.clear();
        self.era += 1;
        let (era, Home { gateway, cloud, devices, .. }) = (self.era, &self.site.home);
        gateway
            .ip(&format!("address flush dev lan to 2001:db8::/32\naddress add 2001:db8:{era}0::1/64 dev lan"))
            .unwrap();
        cloud.ip(&format!("route add 2001:db8:{era}0::/64 via 2001:db8:a::1")).unwrap();
        let names = ["edge.camera.example", "camera.example", "plug.example", "tv.example", "bell.example", "test"];
        let record = |(number, name)| {
            format!("--address=/{name}/203.0.113.{0} --address=/{name}/2001:db8:c::{0} ", 20 * era + number)
        };
        let pool = (0..4).map(|number| format!("--address=/{number}.pool.time.example/198.19.{era}.{} ", number + 1));
        let records = String::from_iter(names.iter().enumerate().map(record).chain(pool));
        let leases = (0..SERVER).map(|device| format!("--dhcp-host={},{} ", Home::mac(device), self.address(device)));
        let dhcp = format!(
            "--port=0 --no-ping --dhcp-authoritative --leasefile-ro --dhcp-range=192.168.77.0,static --dhcp-option=6,{} \
             --enable-ra --dhcp-range=2001:db8:{era}0::,ra-only {}",
            Home::address(SERVER),
            String::from_iter(leases)
        );
        self.servers.push(dnsmasq(cloud, &format!("--local=/#/ --local-ttl=60 {records}")));
        self.servers.push(dnsmasq(&devices[SERVER], "--server=198.51.100.2 --cache-size=0"));
        self.servers.push(dnsmasq(gateway, &dhcp));
        for (number, device) in devices.iter().enumerate().take(SERVER) {
            device.ip("link set eth0 down\naddress flush dev eth0\nlink set eth0 up").unwrap();
            let _ = fs::remove_file(self.site.files.path(&format!("{number}.leases")));
            self.servers.push(dhclient(&self.site, number, "-4", ""));
        }
        for device in &devices[..SERVER] {
            let has_route = || device.feed("ip", &["-6", "route"], "").unwrap().contains("default");
            until("the device has the new prefix", || has_route().then_some(()));
        }
        self.servers.extend([self.avahi(TV, "tv", "_googlecast", 8009), self.avahi(PRINTER, "printer", "_ipp", 631)]);
        for service in ["_googlecast", "_ipp"] {
            until("avahi answers", || self.on(PHONES[0], || discover(service)).ok());
        }
    }

    fn avahi(&self, device: usize, name: &str, service: &str, port: u16) -> Daemon {
        let text = if device == TV { "<txt-record>fn=Living room</txt-record>" } else { "" };
        let service = format!("<service><type>{service}._tcp</type><port>{port}</port>{text}</service>");
        self.site
            .files
            .write(&format!("{name}.service"), format!("<service-group><name>{name}</name>{service}</service-group>"));
        self.site.files.write(&format!("{name}.conf"), format!("[server]\nhost-name={name}\nenable-dbus=no\n"));
        let script = format!(
            "mount -t tmpfs etc /etc\nmkdir -p /etc/avahi/services\ncp {name}.service /etc/avahi/services\n\
             echo avahi:x:0:0::/: >/etc/passwd\necho avahi:x:0: >/etc/group\n\
             exec \"$LIMEN_AVAHI\" -f $PWD/{name}.conf --no-drop-root --no-chroot --no-rlimits"
        );
        Daemon(apart(&self.site, device, &script).spawn().unwrap())
    }

    fn on<T: Send>(&self, device: usize, work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        self.site.home.devices[device].run(work)
    }

    /// By the LAN's resolver, over either version of IP.
    pub fn reach(&self, device: usize, name: &str, kind: u16, port: u16) -> io::Result<()> {
        self.on(device, || call(dns::resolve(Home::address(SERVER), name, kind)?, port))
    }

    /// A few datagrams, each of which the cloud answers.
    fn exchange(&self, device: usize, server: SocketAddr, count: usize) -> io::Result<()> {
        let far = self.site.home.cloud.run(|| UdpSocket::bind(server))?;
        let near = self.on(device, || UdpSocket::bind("0.0.0.0:0"))?;
        far.set_read_timeout(Some(TIMEOUT)).and(near.set_read_timeout(Some(TIMEOUT)))?;
        (0..count).try_for_each(|_| {
            near.send_to(&[0; 48], server)?;
            far.send_to(&[0; 48], far.recv_from(&mut [0; 48])?.1)?;
            near.recv(&mut [0; 48]).map(drop)
        })
    }

    /// One day of each device's, with `phone` at home. Gives what failed.
    pub fn day(&mut self, phone: usize) -> Vec<String> {
        let mut random = self.random.fork();
        let mut done: Vec<(&str, io::Result<()>)> = Vec::new();
        for kind in [dns::A, dns::AAAA] {
            let edge = format!("ingest-{:04x}.edge.camera.example", random.u16(..));
            done.push(("the camera uploads", self.reach(CAMERA, &edge, kind, 8443)));
            done.push(("the TV streams", self.reach(TV, "video.tv.example", kind, 8443)));
        }
        done.push(("the camera checks in", self.reach(CAMERA, "api.camera.example", dns::A, 8883)));
        let own = |name: String| self.on(PLUG, || dns::resolve(OWN_RESOLVER.parse().unwrap(), &name, dns::A));
        done.push((
            "the plug checks in",
            own("hub.plug.example".into()).and_then(|hub| self.on(PLUG, || call(hub, 8883))),
        ));
        let clock = own(format!("{}.pool.time.example", random.usize(0..4)));
        done.push(("the plug sets its clock", clock.and_then(|clock| self.exchange(PLUG, (clock, 123).into(), 1))));
        let broker = Home::address(SERVER).to_string();
        let reading = ["5", "mosquitto_pub", "-h", &broker, "-q", "1", "-t", "hall", "-m", "21"];
        done.push(("the sensor publishes", self.site.home.devices[SENSOR].feed("timeout", &reading, "").map(drop)));
        done.push(("the doorbell rings", self.reach(DOORBELL, "ring.bell.example", dns::A, 8443)));
        let caller = SocketAddr::from(([198, 18, random.u8(1..), random.u8(1..255)], random.u16(33_000..60_000)));
        done.push(("the doorbell streams to a peer", self.exchange(DOORBELL, caller, 6)));
        done.push(("a phone casts", self.on(phone, || call(discover("_googlecast")?, 8009))));
        done.push(("a phone prints", self.on(phone, || call(discover("_ipp")?, 631))));
        let camera = self.address(CAMERA);
        done.push(("the owner's phone watches", self.on(PHONES[0], || call(camera, 554))));
        for _ in 0..15 {
            done.push(("a phone browses", self.reach(phone, &format!("www.site-{}.test", random.u32(..)), dns::A, 80)));
        }
        done.into_iter().filter_map(|(what, outcome)| Some(format!("{what}: {}", outcome.err()?))).collect()
    }
}

/// Who answers for a service, by mDNS.
fn discover(service: &str) -> io::Result<IpAddr> {
    const PTR: u16 = 12;
    let socket = UdpSocket::bind("0.0.0.0:0")?;
    socket.set_read_timeout(Some(TIMEOUT))?;
    let mut query = dns::query(7, &format!("{service}._tcp.local"), PTR);
    query[2] = 0;
    socket.send_to(&query, "224.0.0.251:5353")?;
    Ok(socket.recv_from(&mut [0; 1500])?.1.ip())
}
