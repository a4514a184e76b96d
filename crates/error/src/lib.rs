//! The error that every part of Limen reports. Its class decides the exit status, and its remedy is shown apart.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// A file or a request is at fault.
    Input,
    /// This machine cannot do it.
    Machine,
    /// Whoever was reading the results has stopped.
    BrokenPipe,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub class: Class,
    /// What went wrong, in one line.
    pub cause: String,
    /// What the user can do about it.
    pub remedy: Option<String>,
    /// A longer form to print in a terminal, such as the faulty line with its place underlined.
    pub report: Option<String>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(class: Class, cause: impl ToString) -> Self {
        Self { class, cause: cause.to_string(), remedy: None, report: None }
    }

    pub fn input(cause: impl ToString) -> Self {
        Self::new(Class::Input, cause)
    }

    pub fn machine(cause: impl ToString) -> Self {
        Self::new(Class::Machine, cause)
    }

    pub fn remedy(self, remedy: impl ToString) -> Self {
        Self { remedy: Some(remedy.to_string()), ..self }
    }

    pub fn report(self, report: impl ToString) -> Self {
        Self { report: Some(report.to_string()), ..self }
    }

    /// Puts what the error led to in front of its cause.
    pub fn context(self, consequence: impl fmt::Display) -> Self {
        Self { cause: format!("{consequence}: {}", self.cause), report: None, ..self }
    }

    /// The cause and the remedy, for a log or a table.
    pub fn one_line(&self) -> String {
        match &self.remedy {
            Some(remedy) => format!("{}; {remedy}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.as_ref().unwrap_or(&self.cause))?;
        match &self.remedy {
            Some(remedy) => write!(f, "\n{remedy}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// For `map_err`: says what was being done when the machine refused.
pub fn cannot<E: Into<io::Error>>(action: impl fmt::Display) -> impl FnOnce(E) -> Error {
    move |cause| {
        let cause: io::Error = cause.into();
        let error = Error::machine(format!("cannot {action}: {cause}"));
        match cause.kind() {
            io::ErrorKind::PermissionDenied => error.remedy("run as root"),
            io::ErrorKind::StorageFull => error.remedy("free some space"),
            _ => error,
        }
    }
}
