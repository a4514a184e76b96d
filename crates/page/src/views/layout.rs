//! What is around every page.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_error::Error;
use limen_policy::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use ring::digest::{SHA256, digest};

use super::words::sentence;
use super::{Context, Notice};

const STYLE: &str = include_str!("page.css");

/// The browser may apply our one style sheet and post our forms to us, and nothing else.
pub static CONTENT_SECURITY_POLICY: LazyLock<String> = LazyLock::new(|| {
    let style = STANDARD.encode(digest(&SHA256, STYLE.as_bytes()));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
});

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Devices,
    History,
    Account,
}

pub fn for_user(context: &Context<'_>, tab: Tab, title: &str, content: Markup) -> String {
    let tabs =
        [(Tab::Devices, "/", "Devices"), (Tab::History, "/history", "History"), (Tab::Account, "/account", "Account")];
    let navigation = html! {
        nav { @for (other, path, label) in tabs { a href=(path) aria-current=[(other == tab).then_some("page")] { (label) } } }
    };
    let main = html! {
        main {
            @match &context.notice {
                Some(Notice::Done(text)) => p.notice.good role="status" { (text) },
                Some(Notice::Failed(cause)) => (error(cause)),
                None => {}
            }
            (content)
        }
    };
    document(title, &navigation, &main)
}

pub fn for_anyone(title: &str, content: Markup) -> String {
    document(title, &html! {}, &html! { main.narrow { section.card { h1 { (title) } (content) } } })
}

pub fn failure(title: &str, cause: &Error) -> String {
    for_anyone(title, html! { (error(cause)) a.button href="/" { "All devices" } })
}

pub fn error(error: &Error) -> Markup {
    html! {
        div.notice.bad role="alert" {
            p { b { (sentence(&error.cause)) } }
            @if let Some(remedy) = &error.remedy { p { (sentence(remedy)) } }
        }
    }
}

fn document(title: &str, navigation: &Markup, main: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) " · Limen" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    div {
                        a.brand href="/" {
                            svg viewBox="0 0 24 24" aria-hidden="true" { path d="M6 20V10a6 6 0 0 1 12 0v10M2 20h20" {} }
                            "Limen"
                        }
                        (navigation)
                    }
                }
                (main)
            }
        }
    };
    page.into_string()
}
