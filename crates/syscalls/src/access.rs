//! What a policy says of files and ports. Landlock enforces it, and no proof covers that.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use limen_policy::{Settings, parse_value, quote};

/// The value that grants nothing, for a policy that restricts files or ports and needs none.
pub(crate) const NONE: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileRight {
    /// To read files, and list directories.
    Read,
    List,
    /// To write, create, rename and remove.
    Write,
    /// To execute files, and read them.
    Execute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PortRight {
    Bind,
    Connect,
}

/// A right to all that is beneath a path, or to a TCP port.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grant {
    File(FileRight, PathBuf),
    Port(PortRight, u16),
}

impl FileRight {
    pub(crate) const ALL: [Self; 4] = [Self::Read, Self::List, Self::Write, Self::Execute];

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::List => "list",
            Self::Write => "write",
            Self::Execute => "execute",
        }
    }

    fn includes(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Read, Self::List) | (Self::Execute, Self::Read | Self::List))
    }
}

impl PortRight {
    pub(crate) const ALL: [Self; 2] = [Self::Bind, Self::Connect];

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Bind => "bind",
            Self::Connect => "connect",
        }
    }
}

impl Grant {
    pub(crate) fn includes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(right, path), Self::File(wanted, beneath)) => {
                right.includes(*wanted) && beneath.starts_with(path)
            }
            _ => self == other,
        }
    }
}

/// A grant prints as its statement.
impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(right, path) => {
                let text = path.to_string_lossy();
                let is_bare =
                    text.chars().all(|c| c.is_ascii_alphanumeric() || "/_-.".contains(c)) && !text.contains("..");
                write!(f, "{} {}", right.keyword(), if is_bare { text.into_owned() } else { quote(text.as_bytes()) })
            }
            Self::Port(right, port) => write!(f, "{} {port}", right.keyword()),
        }
    }
}

/// One statement on files restricts all use of files, and one on ports all use of TCP ports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Access {
    pub restricts_files: bool,
    pub restricts_ports: bool,
    pub grants: BTreeSet<Grant>,
}

impl Access {
    pub(crate) fn of(settings: &Settings) -> Self {
        let mut access = Self::default();
        let values = |keyword| settings.get(keyword).into_iter().flat_map(|values| values.split(", "));
        for right in FileRight::ALL {
            access.restricts_files |= settings.contains_key(right.keyword());
            let paths = values(right.keyword()).filter(|&path| path != NONE);
            access.grants.extend(paths.map(|path| Grant::File(right, path.into())));
        }
        for right in PortRight::ALL {
            access.restricts_ports |= settings.contains_key(right.keyword());
            let ports = values(right.keyword()).filter_map(|port| port.parse().ok());
            access.grants.extend(ports.map(|port| Grant::Port(right, port)));
        }
        access
    }

    pub fn restricts_anything(&self) -> bool {
        self.restricts_files || self.restricts_ports
    }

    pub fn allows(&self, wanted: &Grant) -> bool {
        let is_restricted = match wanted {
            Grant::File(..) => self.restricts_files,
            Grant::Port(..) => self.restricts_ports,
        };
        !is_restricted || self.grants.iter().any(|grant| grant.includes(wanted))
    }

    /// Returns the same with each path followed to the file that it names now, as the kernel will follow it.
    pub fn resolved(&self) -> Self {
        let followed = |grant: &Grant| match grant {
            Grant::File(right, path) if !path.starts_with("/proc/self") => {
                Grant::File(*right, path.canonicalize().unwrap_or_else(|_| path.clone()))
            }
            other => other.clone(),
        };
        Self { grants: self.grants.iter().map(followed).collect(), ..*self }
    }
}

pub(crate) fn parse_path(text: &str) -> Result<String, String> {
    let path = Path::new(text);
    if text.eq_ignore_ascii_case(NONE) {
        Ok(NONE.into())
    } else if !path.is_absolute() {
        Err(format!("`{text}` is not a whole path: start it with `/`, or write `{NONE}`"))
    } else if text.contains('*') {
        Err(format!(
            "`{text}` has a `*`, and a path is no pattern: name the directory, which stands for all beneath it"
        ))
    } else if path.components().any(|part| part == Component::ParentDir) {
        Err(format!("`{text}` has `..` in it: write the path that it leads to"))
    } else if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        Err("a path must be UTF-8 text: name a directory above it".into())
    } else {
        Ok(path.components().collect::<PathBuf>().display().to_string())
    }
}

pub(crate) fn parse_port(text: &str) -> Result<String, String> {
    if text.eq_ignore_ascii_case(NONE) {
        return Ok(NONE.into());
    }
    match parse_value(limen_policy::Type::Number(16), text) {
        Ok((port, _)) => Ok(port.to_string()),
        Err(_) => {
            Err(format!("`{text}` is not a port: write a number up to 65535, or `{NONE}`; no address can be given"))
        }
    }
}
