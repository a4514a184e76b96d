//! Speaks HTTP to the page, as a browser would or would not.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::mock::Mock;

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.content());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.body.contains(text), "no `{text}` in {}", self.content());
        self
    }

    fn content(&self) -> &str {
        self.body.rsplit("</style>").next().unwrap()
    }
}

pub struct Client {
    pub mock: Mock,
    pub cookie: String,
    pub token: String,
}

impl Client {
    pub fn new() -> Self {
        let mock = Mock::start(TcpListener::bind("127.0.0.1:0").unwrap());
        Self { mock, cookie: String::new(), token: String::new() }
    }

    pub fn logged_in() -> Self {
        let mut client = Self::new();
        client.log_in("first");
        client
    }

    pub fn log_in(&mut self, code: &str) -> Answer {
        let answer = self.post("/login", &format!("code={code}")).is(303);
        self.cookie = answer.header("Set-Cookie").unwrap().split(';').next().unwrap().into();
        let page = self.get("/account").is(200).body;
        self.token = page.split("name=\"token\" value=\"").nth(1).unwrap().split('"').next().unwrap().into();
        answer
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.mock.port)).unwrap()
    }

    pub fn send(&self, request: &str) -> Answer {
        let (mut socket, mut text) = (self.connect(), String::new());
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// Each of `headers` ends in CRLF.
    pub fn request(&self, start: &str, headers: &str, body: &str) -> Answer {
        let (port, cookie, length) = (self.mock.port, &self.cookie, body.len());
        self.send(&format!(
            "{start} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: other=1; {cookie}\r\n\
             Content-Length: {length}\r\n{headers}\r\n{body}"
        ))
    }

    pub fn get(&self, path: &str) -> Answer {
        self.request(&format!("GET {path}"), "", "")
    }

    pub fn post(&self, path: &str, fields: &str) -> Answer {
        let headers = format!("Origin: http://127.0.0.1:{}\r\nSec-Fetch-Site: same-origin\r\n", self.mock.port);
        self.request(&format!("POST {path}"), &headers, &format!("token={}&{fields}", self.token))
    }
}
