//! A manufacturer: its certificates, which OpenSSL makes, its MUD files, and its HTTPS server.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use limen_lab::Host;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

use crate::harness::{Files, Run};

pub const P256: &str = "ec -pkeyopt ec_paramgen_curve:P-256";
pub const SIGNS: &str = "-addext keyUsage=digitalSignature -addext basicConstraints=CA:false";
pub const ISSUES: &str = "-addext keyUsage=keyCertSign";

/// `root` has issued `server` and `signer`. Each is `NAME.pem` and `NAME.key`.
pub struct Authority(pub Files);

impl Authority {
    pub fn new() -> Self {
        let authority = Self(Files::new());
        authority.issue("root", None, P256, ISSUES);
        let names = "-addext subjectAltName=DNS:maker.example,DNS:other.example,DNS:inside.example,IP:203.0.113.80";
        authority.issue("server", Some("root"), P256, &format!("{SIGNS} {names}"));
        authority.issue("signer", Some("root"), P256, SIGNS);
        authority
    }

    pub fn openssl(&self, arguments: &str) -> Run {
        Command::new("openssl").args(arguments.split_whitespace()).current_dir(self.0.path("")).output().unwrap().into()
    }

    pub fn issue(&self, name: &str, issuer: Option<&str>, key: &str, extensions: &str) -> String {
        let issuer = issuer.map(|issuer| format!("-CA {issuer}.pem -CAkey {issuer}.key")).unwrap_or_default();
        self.openssl(&format!("req -x509 -nodes -subj /O=Example/CN={name} -newkey {key} -keyout {name}.key -out {name}.pem {issuer} {extensions}")).exits(0);
        self.0.path(&format!("{name}.pem"))
    }

    /// For a device, with `id-pe-mud-url` and `id-pe-mudsigner`.
    pub fn issue_to_device(&self, url: &str, signer: &str) -> String {
        let part = |name: &str, value: &str| {
            format!(
                "[{name}]\nset=SET:{name}s\n[{name}s]\npair=SEQUENCE:{name}p\n[{name}p]\nt=OID:{name}\nv=UTF8:{value}\n"
            )
        };
        let extensions = format!(
            "1.3.6.1.5.5.7.1.25=ASN1:IA5STRING:{url}\n1.3.6.1.5.5.7.1.30=ASN1:SEQUENCE:name\n[name]\no=SET:Os\ncn=SET:CNs\n"
        );
        self.0.write(
            "device.cnf",
            format!(
                "[req]\nx509_extensions=mud\ndistinguished_name=mud\n[mud]\n{extensions}{}{}",
                part("O", "Example"),
                part("CN", signer)
            ),
        );
        self.issue("device", Some("root"), P256, "-config device.cnf")
    }

    pub fn sign(&self, file: &[u8], signer: &str) -> Vec<u8> {
        let [certificate, key] =
            ["pem", "key"].map(|ending| fs::read(self.0.path(&format!("{signer}.{ending}"))).unwrap());
        limen_trust::sign(file, &[certificate], &key).unwrap()
    }
}

/// A file that lets a device open TCP to these ports of `cloud.example`, and talk on port 7000 with its manufacturer's others.
pub fn mud(ports: &[u16]) -> String {
    let list = |family: &str, side: &str| {
        let (short, long) = if side == "from" { ("dst", "destination") } else { ("src", "source") };
        let ace = |name: String, matches: Value| json!({ "name": name, "matches": matches, "actions": { "forwarding": "accept" } });
        let cloud = ports.iter().map(|port| {
            let tcp = json!({ "ietf-mud:direction-initiated": "from-device", format!("{long}-port"): { "operator": "eq", "port": port } });
            ace(format!("cloud-{port}-{side}-{family}"), json!({ family: { format!("ietf-acldns:{short}-dnsname"): "cloud.example" }, "tcp": tcp }))
        });
        let kin = ["source", "destination"].map(|end| {
            let matches = json!({ "ietf-mud:mud": { "same-manufacturer": [null] }, "tcp": { format!("{end}-port"): { "operator": "eq", "port": 7000 } } });
            ace(format!("kin-{end}-{side}-{family}"), matches)
        });
        json!({ "name": format!("{side}-{family}"), "type": format!("{family}-acl-type"), "aces": { "ace": cloud.chain(kin).collect::<Vec<_>>() } })
    };
    let policy = |side| json!({ "access-lists": { "access-list": [{ "name": format!("{side}-ipv4") }, { "name": format!("{side}-ipv6") }] } });
    let about = json!({
        "mud-version": 1, "mud-url": "https://elsewhere.example/", "cache-validity": 2,
        "from-device-policy": policy("from"), "to-device-policy": policy("to"),
    });
    let lists = [list("ipv4", "from"), list("ipv6", "from"), list("ipv4", "to"), list("ipv6", "to")];
    format!("{:#}", json!({ "ietf-mud:mud": about, "ietf-access-control-list:acls": { "acl": lists } }))
}

pub fn udp_mud(ports: &[u16]) -> String {
    mud(ports).replace("\"tcp\"", "\"udp\"").replace("\"ietf-mud:direction-initiated\": \"from-device\",", "")
}

#[derive(Clone)]
pub enum Page {
    File(Vec<u8>),
    Redirect(String),
    Status(u16),
    /// A byte every so often, for a minute.
    Slow,
    /// As much as the client takes, up to 64 MiB.
    Huge,
}

#[derive(Default)]
struct Shop {
    pages: HashMap<String, Page>,
    /// Each path that was asked for, and the status that it got.
    requests: Vec<(String, u16)>,
    round_trip: Duration,
}

#[derive(Clone)]
pub struct Server(Arc<Mutex<Shop>>);

impl Server {
    /// On port 443 of all the host's addresses.
    pub fn start(host: &Host, authority: &Authority) -> Self {
        let chain =
            CertificateDer::pem_file_iter(authority.0.path("server.pem")).unwrap().map(Result::unwrap).collect();
        let key = PrivateKeyDer::from_pem_file(authority.0.path("server.key")).unwrap();
        #[allow(deprecated, reason = "it is the provider that the product has")]
        let config = Arc::new(ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key).unwrap());
        let (server, listener) = (Self(Arc::default()), host.run(|| TcpListener::bind("[::]:443")).unwrap());
        let shared = server.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (server, connection) = (shared.clone(), ServerConnection::new(config.clone()).unwrap());
                client.set_nodelay(true).unwrap();
                thread::spawn(move || server.answer(StreamOwned::new(connection, client)));
            }
        });
        server
    }

    pub fn put(&self, path: &str, page: Page) {
        self.0.lock().unwrap().pages.insert(path.into(), page);
    }

    pub fn requests(&self) -> Vec<(String, u16)> {
        self.0.lock().unwrap().requests.clone()
    }

    /// Each request then takes one of these, and each connection two more, as over a distance.
    pub fn set_round_trip(&self, time: Duration) {
        self.0.lock().unwrap().round_trip = time;
    }

    fn answer(&self, client: StreamOwned<ServerConnection, TcpStream>) -> io::Result<()> {
        let (mut client, round_trip) = (BufReader::new(client), self.0.lock().unwrap().round_trip);
        thread::sleep(2 * round_trip);
        loop {
            let head: Vec<_> =
                (&mut client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
            let page = self.0.lock().unwrap().pages.get(path).cloned().unwrap_or(Page::Status(404));
            let (status, header, body) = match &page {
                Page::File(bytes) => {
                    match format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)) {
                        tag if head.contains(&format!("if-none-match: {tag}")) => {
                            (304, format!("ETag: {tag}"), &[][..])
                        }
                        tag => (200, format!("ETag: {tag}\r\nContent-Length: {}", bytes.len()), &bytes[..]),
                    }
                }
                Page::Redirect(to) => (302, format!("Location: {to}\r\nContent-Length: 0"), &[][..]),
                Page::Status(status) => (*status, "Content-Length: 0".into(), &[][..]),
                Page::Slow | Page::Huge => (200, "Connection: close".into(), &[][..]),
            };
            self.0.lock().unwrap().requests.push((path.into(), status));
            thread::sleep(round_trip);
            let client = client.get_mut();
            client.write_all(&[format!("HTTP/1.1 {status} -\r\n{header}\r\n\r\n").as_bytes(), body].concat())?;
            match page {
                Page::Slow => {
                    return (0..600)
                        .try_for_each(|_| client.write_all(b" ").map(|()| thread::sleep(Duration::from_millis(100))));
                }
                Page::Huge => return (0..1024).try_for_each(|_| client.write_all(&[b' '; 1 << 16])),
                _ => {}
            }
        }
    }
}
