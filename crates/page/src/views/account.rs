//! Logging out, and logging another device in.

use std::net::IpAddr;

use limen_gateway::Invitation;
use maud::html;

use super::layout::{self, Tab};
use super::{Context, words};
use crate::http::Request;

pub fn page(context: &Context<'_>, request: &Request, invitation: Option<&Invitation>) -> String {
    let content = html! {
        h1 { "Account" }
        div.columns {
            section.card {
                h2 { "Log in another device" }
                @if let Some(invitation) = invitation {
                    p { "Open this link there. It works once, for " (words::duration(invitation.seconds)) "." }
                    p.secret #link { (link(request, invitation)) }
                    p { "Or open this page there, and type the code." }
                    p.secret #code { (invitation.code) }
                } @else {
                    p { "Whoever uses the link can see and change all that you can." }
                    (context.form(html! { button.primary name="do" value="invite" { "Make a link" } }))
                }
                @if !request.is_tls {
                    p.quiet {
                        "Only the gateway itself can reach this page. For a phone, set " code { "page" } ", "
                        code { "page-certificate" } " and " code { "page-key" } "."
                    }
                }
            }
            section.card {
                h2 { "This browser" }
                p { "It stays logged in for 30 days, or until you log out." }
                (context.form(html! { button name="do" value="logout" { "Log out" } }))
            }
        }
    };
    layout::for_user(context, Tab::Account, "Account", content)
}

/// The manager knows only the address that it listens on. The name that this browser used is on the certificate.
fn link(request: &Request, invitation: &Invitation) -> String {
    let (host, _) = request.authority();
    let is_loopback = host.trim_matches(['[', ']']).parse().map_or(host == "localhost", |ip: IpAddr| ip.is_loopback());
    match invitation.url.find("/login?") {
        Some(start) if !is_loopback => request.origin() + &invitation.url[start..],
        _ => invitation.url.clone(),
    }
}
