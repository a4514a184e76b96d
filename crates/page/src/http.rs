//! As much of HTTP/1.1 as a page of forms needs: one request to a connection, and bodies of a stated length.

use std::io::Read;

use percent_encoding::percent_decode_str;

use crate::views::CONTENT_SECURITY_POLICY;

const MAX_HEAD_BYTES: usize = 16 << 10;
/// The largest form approves one change for some thousands of devices.
const MAX_BODY_BYTES: usize = 128 << 10;
const MAX_FIELDS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Get,
    Head,
    Post,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Ok,
    SeeOther,
    BadRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    LengthRequired,
    TooLarge,
    Misdirected,
    Unprocessable,
    Unavailable,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::SeeOther => "303 See Other",
            Self::BadRequest => "400 Bad Request",
            Self::Unauthorized => "401 Unauthorized",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::MethodNotAllowed => "405 Method Not Allowed",
            Self::LengthRequired => "411 Length Required",
            Self::TooLarge => "413 Content Too Large",
            Self::Misdirected => "421 Misdirected Request",
            Self::Unprocessable => "422 Unprocessable Content",
            Self::Unavailable => "503 Service Unavailable",
        }
    }
}

/// The fields of a query or a form.
#[derive(Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn parse(text: &str) -> Self {
        let pairs = text.split('&').filter_map(|pair| pair.split_once('=')).take(MAX_FIELDS);
        Self(pairs.map(|(name, value)| (name.into(), decode(&value.replace('+', " ")))).collect())
    }

    /// A field that is missing is empty.
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|field| field.0 == name).map_or("", |field| &field.1)
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

pub struct Request {
    pub method: Method,
    pub path: String,
    pub query: Fields,
    pub form: Fields,
    pub is_tls: bool,
    headers: Vec<(String, String)>,
}

impl Request {
    /// `name` is in lower case.
    pub fn headers(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |header| header.0 == name).map(|header| header.1.as_str())
    }

    /// The host and the port, as the browser has them.
    pub fn authority(&self) -> (&str, Option<u16>) {
        let whole = self.headers("host").next().unwrap_or("localhost");
        let split = whole.rsplit_once(':').and_then(|(host, port)| Some((host, Some(port.parse().ok()?))));
        split.unwrap_or((whole, None))
    }

    pub fn origin(&self) -> String {
        let scheme = if self.is_tls { "https" } else { "http" };
        format!("{scheme}://{}", self.headers("host").next().unwrap_or("localhost"))
    }

    fn body_length(&self) -> Result<usize, Status> {
        if self.headers("transfer-encoding").next().is_some() {
            return Err(Status::LengthRequired);
        }
        match self.headers("content-length").next().map_or(Ok(0), str::parse) {
            Ok(length) if length <= MAX_BODY_BYTES => Ok(length),
            Ok(_) => Err(Status::TooLarge),
            Err(_) => Err(Status::BadRequest),
        }
    }
}

pub enum ReadError {
    /// The client has gone, or has taken too long.
    Closed,
    Refused(Status),
}

pub fn read(client: &mut impl Read, is_tls: bool) -> Result<Request, ReadError> {
    let mut bytes = vec![0; MAX_HEAD_BYTES];
    let mut length = 0;
    let (mut request, head_length) = loop {
        length += client.read(&mut bytes[length..]).ok().filter(|&read| read > 0).ok_or(ReadError::Closed)?;
        if let Some(parsed) = parse_head(&bytes[..length], is_tls).map_err(ReadError::Refused)? {
            break parsed;
        }
    };
    let end = head_length + request.body_length().map_err(ReadError::Refused)?;
    bytes.resize(end, 0);
    client.read_exact(&mut bytes[length.min(end)..]).map_err(|_| ReadError::Closed)?;
    request.form = Fields::parse(&String::from_utf8_lossy(&bytes[head_length..]));
    Ok(request)
}

/// Gives the request without its form, and the length of its head. `None` if there is more to come.
fn parse_head(bytes: &[u8], is_tls: bool) -> Result<Option<(Request, usize)>, Status> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut head = httparse::Request::new(&mut headers);
    let length = match head.parse(bytes) {
        Ok(httparse::Status::Complete(length)) => length,
        Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD_BYTES => return Ok(None),
        _ => return Err(Status::BadRequest),
    };
    let method = match head.method {
        Some("GET") => Method::Get,
        Some("HEAD") => Method::Head,
        Some("POST") => Method::Post,
        _ => return Err(Status::MethodNotAllowed),
    };
    let target = head.path.ok_or(Status::BadRequest)?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let headers =
        head.headers.iter().map(|header| (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into()));
    let request = Request {
        method,
        path: decode(path),
        query: Fields::parse(query),
        form: Fields::default(),
        is_tls,
        headers: headers.collect(),
    };
    if ["host", "content-length"].into_iter().any(|name| request.headers(name).count() > 1) {
        return Err(Status::BadRequest);
    }
    Ok(Some((request, length)))
}

pub struct Response {
    status: Status,
    headers: Vec<(&'static str, String)>,
    body: String,
}

impl Response {
    pub fn new(status: Status, media_type: &str, body: String) -> Self {
        Self { status, headers: vec![("Content-Type", format!("{media_type}; charset=utf-8"))], body }
    }

    pub fn html(status: Status, body: String) -> Self {
        Self::new(status, "text/html", body)
    }

    pub fn plain(status: Status) -> Self {
        let response = Self::new(status, "text/plain", format!("{}\n", status.line()));
        if status == Status::MethodNotAllowed { response.with("Allow", "GET, HEAD, POST".into()) } else { response }
    }

    pub fn redirect(location: String) -> Self {
        Self::plain(Status::SeeOther).with("Location", location)
    }

    pub fn with(mut self, header: &'static str, value: String) -> Self {
        self.headers.push((header, value));
        self
    }

    pub fn into_bytes(self, is_head: bool) -> Vec<u8> {
        let length = self.body.len().to_string();
        let always = [
            ("Content-Length", length.as_str()),
            ("Cache-Control", "no-store"),
            ("Content-Security-Policy", &CONTENT_SECURITY_POLICY),
            ("Cross-Origin-Opener-Policy", "same-origin"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            // With `no-referrer`, browsers would give the origin of our own forms as `null`.
            ("Referrer-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
            ("Connection", "close"),
        ];
        let mut text = format!("HTTP/1.1 {}\r\n", self.status.line());
        for (name, value) in self.headers.iter().map(|(name, value)| (*name, value.as_str())).chain(always) {
            text += &format!("{name}: {value}\r\n");
        }
        text += "\r\n";
        if !is_head {
            text += &self.body;
        }
        text.into_bytes()
    }
}
