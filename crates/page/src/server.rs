//! Takes connections, within bounds on their number and their time.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rustls::{ServerConfig, ServerConnection};

use crate::http::{self, ReadError, Request, Response};
use crate::manager::Manager;
use crate::routes;

/// Past this many, the one that has been there longest is cut off. So clients that say nothing delay no other.
const MAX_CLIENTS: usize = 64;
/// A client that was cut off keeps its thread for as long as that waits for the manager.
const MAX_THREADS: usize = 2 * MAX_CLIENTS;
/// For the handshake and the whole request.
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_DISCARDED_BYTES: u64 = 1 << 20;

/// Serves for good. It returns only if it cannot start.
pub fn run(socket: &TcpListener, manager: UnixStream) -> Option<()> {
    let (manager, settings) = Manager::connect(manager)?;
    let is_loopback = socket.local_addr().ok()?.ip().is_loopback();
    let tls = match settings.tls.map(|(certificates, key)| limen_trust::server_config(&certificates, &key)).transpose()
    {
        Ok(tls) => tls,
        Err(error) => {
            let _ = writeln!(io::stderr(), "the page is not served: {}", error.one_line());
            return None;
        }
    };
    let respond = if is_loopback || tls.is_some() { routes::respond } else { routes::respond_in_the_open };
    accept(socket, |client| serve(client, tls.as_ref(), |request| respond(request, &manager)));
    None
}

fn accept(socket: &TcpListener, serve: impl Fn(&TcpStream) -> io::Result<()> + Sync) {
    let serve = &serve;
    let mut clients: VecDeque<Weak<TcpStream>> = VecDeque::new();
    let mut cut_off: Vec<Weak<TcpStream>> = Vec::new();
    std::thread::scope(|scope| {
        for client in socket.incoming().flatten().map(Arc::new) {
            clients.retain(|other| other.strong_count() > 0);
            cut_off.retain(|other| other.strong_count() > 0);
            if clients.len() + cut_off.len() >= MAX_THREADS {
                continue;
            }
            if clients.len() >= MAX_CLIENTS
                && let Some(oldest) = clients.pop_front().and_then(|oldest| oldest.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Both);
                cut_off.push(Arc::downgrade(&oldest));
            }
            clients.push_back(Arc::downgrade(&client));
            // A thread for each client, so that its memory goes with it. With none to be had, it is cut off.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || serve(&client));
        }
    });
}

fn serve(
    socket: &TcpStream,
    tls: Option<&Arc<ServerConfig>>,
    respond: impl Fn(&Request) -> Response,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut client = Client {
        socket: TimedSocket { socket, deadline: Instant::now() + READ_TIMEOUT },
        tls: tls.cloned().map(ServerConnection::new).transpose().map_err(io::Error::other)?,
    };
    let (response, is_head) = match http::read(&mut client, tls.is_some()) {
        Ok(request) => (respond(&request), request.method == http::Method::Head),
        Err(ReadError::Refused(status)) => (Response::plain(status), false),
        Err(ReadError::Closed) => return Ok(()),
    };
    client.socket.deadline = Instant::now() + WRITE_TIMEOUT;
    client.write_all(&response.into_bytes(is_head))?;
    client.close()
}

struct Client<'a> {
    socket: TimedSocket<'a>,
    tls: Option<ServerConnection>,
}

impl Client<'_> {
    fn close(mut self) -> io::Result<()> {
        if let Some(tls) = &mut self.tls {
            tls.send_close_notify();
        }
        self.flush()?;
        self.socket.socket.shutdown(Shutdown::Write)?;
        // Closing with bytes unread would reset the connection, and the client might lose the response.
        self.socket.deadline = Instant::now() + READ_TIMEOUT;
        io::copy(&mut self.socket.take(MAX_DISCARDED_BYTES), &mut io::sink()).map(drop)
    }
}

impl Read for Client<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match &mut self.tls {
            Some(tls) => rustls::Stream::new(tls, &mut self.socket).read(bytes),
            None => self.socket.read(bytes),
        }
    }
}

impl Write for Client<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.tls {
            Some(tls) => rustls::Stream::new(tls, &mut self.socket).write(bytes),
            None => self.socket.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.tls {
            Some(tls) => rustls::Stream::new(tls, &mut self.socket).flush(),
            None => Ok(()),
        }
    }
}

/// A timeout for each call would let a client stay for good, by a byte at a time.
struct TimedSocket<'a> {
    socket: &'a TcpStream,
    deadline: Instant,
}

impl TimedSocket<'_> {
    fn time_left(&self) -> io::Result<Duration> {
        self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut.into())
    }
}

impl Read for TimedSocket<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.socket.set_read_timeout(Some(self.time_left()?))?;
        self.socket.read(bytes)
    }
}

impl Write for TimedSocket<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.set_write_timeout(Some(self.time_left()?))?;
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
