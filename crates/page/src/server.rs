//! The worker that serves the page and the metrics. It can only ask the manager questions.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::net::{IpAddr, Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use limen_daemon::worker::{receive, send};
use limen_error::Error;
use limen_network::page::CONTENT_SECURITY_POLICY;
use serde::de::DeserializeOwned;

use crate::{metrics, overview};
use limen_gateway::{Detail, Overview, Query};

/// Past this many, the one that has been there longest is cut off. So clients that say nothing delay no other.
const MAX_CLIENTS: usize = 64;
const MAX_REQUEST_BYTES: usize = 8 << 10;
const TIMEOUT: Duration = Duration::from_secs(3);
/// Devices whose counters are asked for at a time.
const BATCH: usize = 32;
const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// The status, the media type and the body.
type Response = (&'static str, &'static str, String);

struct Manager(BufReader<UnixStream>);

pub fn run(socket: &TcpListener, manager: UnixStream) -> Option<()> {
    let manager = &Mutex::new(Manager(BufReader::new(manager)));
    let is_private = socket.local_addr().ok()?.ip().is_loopback();
    let mut clients: VecDeque<Weak<TcpStream>> = VecDeque::new();
    std::thread::scope(|scope| {
        for client in socket.incoming().flatten().map(Arc::new) {
            clients.retain(|other| other.strong_count() > 0);
            if clients.len() >= MAX_CLIENTS
                && let Some(oldest) = clients.pop_front().and_then(|oldest| oldest.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            clients.push_back(Arc::downgrade(&client));
            // A thread for each client, so that its memory goes with it. With none to be had, it is cut off.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || exchange(&client, is_private, manager));
        }
    });
    None
}

fn exchange(mut client: &TcpStream, is_private: bool, manager: &Mutex<Manager>) -> Option<()> {
    let mut bytes = [0; MAX_REQUEST_BYTES];
    let mut length = 0;
    let deadline = Instant::now() + TIMEOUT;
    let refusal = |status: &'static str| (status, TEXT, format!("{status}\n"));
    let ((status, kind, body), is_head) = loop {
        client.set_read_timeout(Some(deadline.checked_duration_since(Instant::now())?)).ok()?;
        length += client.read(&mut bytes[length..]).ok().filter(|&read| read > 0)?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let response = match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Partial) if length < MAX_REQUEST_BYTES => continue,
            Ok(httparse::Status::Partial) | Err(_) => refusal("400 Bad Request"),
            _ if !matches!(request.method, Some("GET" | "HEAD")) => refusal("405 Method Not Allowed"),
            _ if is_private && !request.headers.iter().all(names_this_machine) => refusal("421 Misdirected Request"),
            _ => {
                let page =
                    manager.lock().unwrap_or_else(PoisonError::into_inner).page(request.path?.split('?').next()?);
                page.map_or_else(
                    |error| ("503 Service Unavailable", TEXT, error.to_string()),
                    |page| page.unwrap_or(refusal("404 Not Found")),
                )
            }
        };
        break (response, request.method == Some("HEAD"));
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\nCache-Control: no-store\r\n\
         Content-Security-Policy: {CONTENT_SECURITY_POLICY}; frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    client.set_write_timeout(Some(TIMEOUT)).ok()?;
    client.write_all((head + if is_head { "" } else { &body }).as_bytes()).ok()
}

/// A site that points its own name at 127.0.0.1 must not get to read the page through a browser here.
fn names_this_machine(header: &httparse::Header<'_>) -> bool {
    let value = String::from_utf8_lossy(header.value).to_lowercase();
    let host = value.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(&*value, |(host, _)| host);
    !header.name.eq_ignore_ascii_case("host")
        || host == "localhost"
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

impl Manager {
    fn ask<T: DeserializeOwned>(&mut self, query: &Query) -> Result<T, Error> {
        let answer = send(self.0.get_mut(), query).ok().and_then(|()| receive(&mut self.0, u64::MAX));
        answer.unwrap_or_else(|| Err(Error::machine("the manager does not answer")))
    }

    fn each_detail(&mut self, status: &Overview, mut visit: impl FnMut(&Detail)) -> Result<(), Error> {
        for batch in status.devices.chunks(BATCH) {
            let details: Vec<Detail> =
                self.ask(&Query::Details(batch.iter().map(|summary| summary.device).collect()))?;
            for detail in &details {
                visit(detail);
            }
        }
        Ok(())
    }

    fn page(&mut self, path: &str) -> Result<Option<Response>, Error> {
        let (kind, body) = match path.strip_prefix("/device/").map(|mac| mac.replace("%3A", ":").parse()) {
            Some(Ok(mac)) => (HTML, self.ask::<Vec<Detail>>(&Query::Details(vec![mac]))?.first().map(overview::device)),
            None if path == "/" => {
                let status = self.ask(&Query::Overview)?;
                let mut rows = Vec::new();
                self.each_detail(&status, |detail| rows.push(overview::row(detail)))?;
                (HTML, Some(overview::network(&status, &rows)))
            }
            None if path == "/metrics" => {
                let status = self.ask(&Query::Overview)?;
                let mut metrics = metrics::Metrics::new(&status);
                self.each_detail(&status, |detail| metrics.add(detail))?;
                ("text/plain; version=0.0.4; charset=utf-8", Some(metrics.text()))
            }
            _ => (TEXT, None),
        };
        Ok(body.map(|body| ("200 OK", kind, body)))
    }
}
