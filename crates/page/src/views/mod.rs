//! The pages, as pure functions of what the manager said. Maud escapes all text, and whatever a device may have
//! chosen also goes through `printable`.

pub mod account;
mod attention;
mod chart;
mod controls;
pub mod device;
mod diff;
pub mod front;
pub mod history;
mod layout;
pub mod login;
mod technical;
pub mod versions;
mod words;

use limen_error::Error;
use limen_network::Mac;
use maud::{Markup, html};

use crate::forms::Verb;
use crate::http::Fields;
pub use layout::{CONTENT_SECURITY_POLICY, failure};

/// What every page of a session needs.
pub struct Context<'a> {
    pub token: String,
    /// In seconds since 1970.
    pub now: u64,
    pub notice: Option<Notice>,
    /// The form that failed, if one did.
    pub posted: &'a Fields,
}

pub enum Notice {
    Done(&'static str),
    Failed(Error),
}

impl Context<'_> {
    /// It is posted to the page that it is on.
    fn form(&self, content: Markup) -> Markup {
        html! { form method="post" { (hidden("token", &self.token)) (content) } }
    }

    fn device_form(&self, device: Mac, content: Markup) -> Markup {
        self.form(html! { (hidden("device", &device.to_string())) (content) })
    }
}

pub fn device_path(device: Mac) -> String {
    format!("/device/{device}")
}

fn hidden(name: &str, value: &str) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

fn button(verb: Verb, label: &str) -> Markup {
    let is_primary = matches!(verb, Verb::Confine | Verb::Accept | Verb::Allow | Verb::Approve | Verb::Resume);
    let is_drastic = matches!(verb, Verb::Block | Verb::Quarantine | Verb::Release);
    html! { button.primary[is_primary].drastic[is_drastic] name="do" value=(verb.name()) { (label) } }
}
