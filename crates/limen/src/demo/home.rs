//! The demo's home: a camera, a printer and a phone behind a gateway that runs the daemon.
//!
//! Its namespaces have no names and its processes die with it, so however it ends, nothing is left running.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Shutdown, TcpListener, TcpStream, UdpSocket};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use limen_lab::{Daemon, Home, Host, dns};
use tempfile::TempDir;

pub const CAMERA: usize = 0;
pub const PRINTER: usize = 1;
pub const PHONE: usize = 2;
pub const CLOUD: &str = "video.example.com";
pub const FIRMWARE: &str = "firmware.example.com";
pub const BOTNET: &str = "botnet.example.net";
const NAMES: [&str; 3] = ["camera", "printer", "phone"];
/// What should get through is given long enough for a busy machine.
pub const PATIENT: Duration = Duration::from_secs(5);
pub const BRIEF: Duration = Duration::from_millis(300);

pub struct DemoHome {
    daemon: Daemon,
    pub home: Home,
    directory: TempDir,
}

/// Answers each connection's first bytes with a few of its own.
fn serve(host: &Host, port: u16) -> io::Result<()> {
    let listener = host.run(|| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port)))?;
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.set_read_timeout(Some(BRIEF)).and_then(|()| stream.read(&mut [0; 1024]));
            let _ = stream.write_all(b"ok");
        }
    });
    Ok(())
}

impl DemoHome {
    /// The page is at `page_port`, on the gateway's loopback.
    pub fn new(page_port: u16) -> io::Result<Self> {
        let records = [(CLOUD, 10), (FIRMWARE, 20), (BOTNET, 66)];
        let mut options = records.map(|(name, last)| format!("--host-record={name},203.0.113.{last}")).to_vec();
        options.push("--address=/test/203.0.113.200".into());
        let home = Home::new(NAMES.len(), &options)?;
        for (host, port) in
            [(&home.cloud, 443), (&home.cloud, 23), (&home.devices[CAMERA], 554), (&home.devices[PRINTER], 631)]
        {
            serve(host, port)?;
        }
        let directory = tempfile::Builder::new().prefix("limen-demo").tempdir()?;
        let lease = |(number, name)| format!("0 {} {} {name} *\n", Home::mac(number), Home::address(number));
        fs::write(directory.path().join("leases"), String::from_iter(NAMES.iter().enumerate().map(lease)))?;
        let place = directory.path().display();
        let settings = format!(
            "state-directory = '{place}/state'\nruntime-directory = '{place}/run'\n[network]\ninterfaces = 'lan'\n\
             backend = 'bpf'\nlearn-for = '2s'\ntrial-for = '2s'\nlease-files = 'leases'\npage = {page_port}\n"
        );
        fs::write(directory.path().join("limen.toml"), settings)?;
        let daemon = limen(&home, &directory)?.arg("serve").stderr(Stdio::null()).spawn()?;
        Ok(Self { daemon: Daemon(daemon), home, directory })
    }

    /// Runs `limen` on the gateway, and gives what it prints.
    pub fn limen(&self, arguments: &[&str]) -> io::Result<String> {
        let output = limen(&self.home, &self.directory)?.args(arguments).output()?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into()),
            false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
        }
    }

    /// Whether a device gets an answer from a name or an address.
    pub fn reaches(&self, device: usize, peer: &str, port: u16, patience: Duration) -> bool {
        let exchange = || {
            let address: IpAddr = peer.parse().or_else(|_| dns::resolve(Home::GATEWAY, peer, dns::A))?;
            let mut stream = TcpStream::connect_timeout(&(address, port).into(), patience)?;
            stream.set_read_timeout(Some(patience))?;
            stream.write_all(&[0; 900]).and_then(|()| stream.read_exact(&mut [0; 2]))
        };
        self.home.devices[device].run(exchange).is_ok()
    }

    /// What the devices do all day. The phone goes somewhere new each time.
    pub fn live(&self, round: usize) {
        self.reaches(CAMERA, CLOUD, 443, BRIEF);
        self.reaches(PHONE, &Home::address(CAMERA).to_string(), 554, BRIEF);
        self.reaches(PHONE, &Home::address(PRINTER).to_string(), 631, BRIEF);
        for site in 0..20 {
            self.reaches(PHONE, &format!("site{}.test", 20 * round + site), 443, BRIEF);
        }
    }

    /// How many of so many hosts a packet from the camera reaches.
    pub fn scan(&self, hosts: u8) -> io::Result<usize> {
        let receiver = self.home.cloud.run(|| UdpSocket::bind("0.0.0.0:161"))?;
        let socket = self.home.devices[CAMERA].run(|| UdpSocket::bind("0.0.0.0:0"))?;
        for host in 0..hosts {
            socket.send_to(b"?", (Ipv4Addr::new(198, 18, 0, host), 161))?;
            thread::sleep(Duration::from_millis(10));
        }
        receiver.set_read_timeout(Some(BRIEF))?;
        Ok((0..hosts).take_while(|_| receiver.recv(&mut [0; 16]).is_ok()).count())
    }

    /// Carries one connection from this machine to the same port on the gateway's loopback.
    pub fn relay(&self, outer: TcpStream) -> io::Result<()> {
        let address = outer.local_addr()?;
        let inner = self.home.gateway.run(|| TcpStream::connect(address))?;
        for (mut from, mut to) in [(outer.try_clone()?, inner.try_clone()?), (inner, outer)] {
            thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
        }
        Ok(())
    }
}

impl Drop for DemoHome {
    /// The machine keeps a note of who owns a namespace's policies until they are lifted.
    fn drop(&mut self) {
        let _ = self.daemon.0.kill().and_then(|()| self.daemon.0.wait());
        let _ = self.limen(&["remove", "--all"]);
    }
}

fn limen(home: &Home, directory: &TempDir) -> io::Result<Command> {
    let mut command = home.gateway.command(&env::current_exe()?.to_string_lossy())?;
    command.env("LIMEN_CONFIG", directory.path().join("limen.toml")).stdin(Stdio::null());
    Ok(command)
}
