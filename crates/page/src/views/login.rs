//! The one page that needs no session.

use limen_error::Error;
use maud::html;

use super::{hidden, layout};

/// With a `code`, it is what a link leads to. That takes a press of a button, since programs fetch links to preview them.
pub fn page(code: &str, error: Option<&Error>) -> String {
    let content = html! {
        @if let Some(error) = error { (layout::error(error)) }
        @if code.is_empty() {
            p { "Run " code { "sudo limen login" } " on the gateway. Then open the link that it prints, or type its code here." }
            form method="post" action="/login" {
                label.grow {
                    "Code"
                    input name="code" required autofocus autocomplete="one-time-code" autocapitalize="none" spellcheck="false";
                }
                button.primary { "Log in" }
            }
        } @else {
            p { "This link works once. It logs this browser in for 30 days." }
            form method="post" action="/login" { (hidden("code", code)) button.primary.grow autofocus { "Log in" } }
        }
    };
    layout::for_anyone("Log in", content)
}
